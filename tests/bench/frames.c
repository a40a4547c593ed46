/* Whole frames of the real toy in a real window, paced at 60 a second: tick, draw and present, one after the other. */
#include "base/threads.h"
#include "bench/bench.h"
#include "support/toy.h"

#include <string.h>

enum { FRAMES = 600, SEARCH_FRAMES = 300 };

typedef struct {
    const char *name, *title;
    size_t count;
    const char *mode, *setting, *size;
    double crowd;
    bool searched; /* for the largest count that keeps up */
} Row;

static const Row rows[] = {
    {"frames-faces", "faces", 50000, "faces", "faces.look=lively", "1000x1000", 0, true},
    {"frames-faces-classic", "faces, classic look", 50000, "faces", "faces.look=classic", "1000x1000", 0, false},
    {"frames-spheres", "spheres, gravity 0.5", 10000, "spheres", "spheres.gravity=0.5", "1000x1000", 0, true},
    {"frames-spheres-heavy", "spheres, gravity 2", 10000, "spheres", "spheres.gravity=2", "1000x1000", 0, false},
    {"frames-balls", "balls, SPEED 1", 20000, "balls", "balls.speed=1", "1000x1000", 0, true},
    {"frames-boids", "boids, 30 in the radius", 20000, "boids", "boids.fear=off", "1000x1000", 0, true},
    {"frames-boids-nearest", "boids, 16 nearest", 10000, "boids", "boids.fear=off", "1000x1000", 16, true},
    {"frames-4k", "generation-15 faces at 3840 x 2160", 16, "faces", "faces.spin=on", "3840x2160", 0, false},
};

static void submit(Toy *toy, Command command) {
    session_request(toy->session, (Request){REQUEST_COMMAND, ANY_MODE, .command = command});
}

static void populate(Toy *toy, const Row *row, size_t count) {
    char text[64];
    if (strcmp(row->mode, "boids") == 0) {
        Boids flock;
        scene_of_boids(&flock, count, row->crowd);
        submit(toy, (Command){.kind = COMMAND_CLEAR});
        submit(toy, (Command){COMMAND_TANK, .tank = flock.model});
        for (size_t i = 0; i < flock.boids.count; i++)
            submit(toy, (Command){COMMAND_BODY, .motion = flock.boids.items[i]});
        boids_free(&flock);
    } else if (strcmp(row->mode, "faces") != 0) {
        session_set(toy->session, text_format(text, sizeof text, "%s.count %zu", row->mode, count));
    } else if (count > 16) {
        submit(toy, (Command){COMMAND_FILL, .fill = crowd_of(count)});
    } else {
        for (int i = 0; i < 16; i++)
            submit(toy, (Command){COMMAND_SPAWN,
                                  .spawn = {{0.5 * (i & 3) - 0.75, 0.5 * (i >> 2) - 0.75}, {1, 0.2, {0.3, 0.2}}, 15}});
    }
    toy_wait(toy);
    if (toy_count(toy) != count)
        toy_fail("the world was not made");
}

typedef struct {
    double median, worst_percent; /* milliseconds */
} Times;

static Times time_frames(const Row *row, size_t count, size_t frames) {
    const char *words[] = {
        "bounce", row->mode, "--seed", "1", "--size", row->size, "--set", row->setting, "--set=hud.panels=off", NULL};
    Toy *toy = toy_open(words);
    Error error;
    Window *window = window_open(preferences_window(&toy->shown->settings->preferences, false), true, &error);
    if (!window)
        toy_fail(error.text);
    populate(toy, row, count);
    double times[FRAMES];
    for (size_t frame = 0; frame < frames; frame++) {
        double began = seconds_now();
        window_step(window, windowed_program(&toy->windowed), TICK_SECONDS * (1 + 1e-9));
        times[frame] = 1000 * (seconds_now() - began);
        sleep_seconds(began + TICK_SECONDS - seconds_now());
    }
    toy_close(toy);
    window_close(window);
    return (Times){bench_percentile(times, frames, 0.5), bench_percentile(times, frames, 0.99)};
}

/* Goes up, or down, by a fifth at a time. Returns 0 if not even an eighth of the row's count keeps up. */
static size_t find_largest(const Row *row, bool keeps_up) {
    size_t count = row->count;
    for (;;) {
        size_t next = (keeps_up ? count * 6 / 5 : count * 5 / 6) / 100 * 100;
        if (next < row->count / 8)
            return 0;
        bool next_keeps_up = time_frames(row, next, SEARCH_FRAMES).worst_percent <= 1000 * TICK_SECONDS;
        if (next_keeps_up != keeps_up)
            return keeps_up ? count : next;
        count = next;
    }
}

static void report_start_up(void) {
    enum { LAUNCHES = 9 };
    double times[LAUNCHES];
    for (int i = 0; i < LAUNCHES; i++) {
        double began = seconds_now();
        if (process_wait(process_start("unset OMP_WAIT_POLICY GOMP_SPINCOUNT; exec ./bounce --seconds 0.017"), 60) != 0)
            exit(EXIT_FAILURE);
        times[i] = 1000 * (seconds_now() - began);
    }
    printf("\nLaunch, first frame, one tick and exit: %.0f ms\n", bench_percentile(times, LAUNCHES, 0.5));
}

void bench_frames(void) {
    const char *heading = "\n| whole frames | count | median ms | 99th percentile | largest count at 60 a second "
                          "|\n|---|---|---|---|---|\n";
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (!bench_wants(row->name))
            continue;
        int runs = bench_wants("ours") ? 1 : RUNS;
        double medians[RUNS], worsts[RUNS];
        for (int run = 0; run < runs; run++) {
            Times times = time_frames(row, row->count, FRAMES);
            medians[run] = times.median;
            worsts[run] = times.worst_percent;
        }
        double worst = bench_percentile(worsts, (size_t)runs, 0.5);
        printf("%s| %s | %zu | %.1f | %.1f |", heading, row->title, row->count,
               bench_percentile(medians, (size_t)runs, 0.5), worst);
        heading = "";
        if (row->searched && runs > 1)
            printf(" %zu", find_largest(row, worst <= 1000 * TICK_SECONDS));
        puts(" |");
    }
    if (bench_wants("start-up"))
        report_start_up();
}
