/* Whole frames of the real toy in a real window, paced at 60 a second: tick, draw and present. */
#include "bench/bench.h"
#include "modes/boids_mode.h"
#include "support/toy.h"

enum { FRAMES = 600, SEARCH_FRAMES = 300 };

typedef struct {
    const char *name, *title;
    size_t count;
    const char *mode, *setting, *size;
    double crowd;
    bool searched; /* for the largest count that keeps up */
} Row;

static const Row rows[] = {
    {"frames-faces", "faces", 50000, "faces", "faces.spin=on", "1000x1000", 0, true},
    {"frames-spheres", "spheres, gravity 0.5", 10000, "spheres", "spheres.gravity=0.5", "1000x1000", 0, true},
    {"frames-spheres-heavy", "spheres, gravity 2", 10000, "spheres", "spheres.gravity=2", "1000x1000", 0, false},
    {"frames-balls", "balls, SPEED 1", 20000, "balls", "balls.speed=1", "1000x1000", 0, true},
    {"frames-boids", "boids, 30 in the radius", 20000, "boids", "boids.fear=off", "1000x1000", 0, true},
    {"frames-boids-nearest", "boids, 16 nearest", 10000, "boids", "boids.fear=off", "1000x1000", 16, true},
    {"frames-4k", "generation-15 faces at 3840 x 2160", 16, "faces", "faces.spin=on", "3840x2160", 0, false},
};

static void submit_to(void *app, const Command *command) {
    app_do(app, *command);
}

static void populate(App *app, const Row *row, size_t count) {
    char text[64];
    if (app_mode(app) == &boids_mode) {
        Boids flock;
        scene_of_boids(&flock, count, row->crowd);
        app_do(app, (Command){.kind = COMMAND_CLEAR});
        app_do(app, boids_describe_model(&flock.model));
        boids_describe_contents(&flock, (CommandSink){submit_to, app});
        boids_free(&flock);
    } else if (app_mode(app) != &faces_mode) {
        app_do(app, (Command){COMMAND_SET, .text = text_format(text, sizeof text, "%s.count %zu", row->mode, count)});
    } else if (count > 16) {
        app_do(app, COMMAND_OF(COMMAND_FILL, (double)count));
    } else {
        for (int i = 0; i < 16; i++)
            app_do(app, COMMAND_OF(COMMAND_SPAWN, 0.5 * (i & 3) - 0.75, 0.5 * (i >> 2) - 0.75, 1, 0.2, 0.3, 0.2, 15));
    }
}

typedef struct {
    double median, worst_percent; /* milliseconds */
} Times;

static Times time_frames(const Row *row, size_t count, size_t frames) {
    const char *words[] = {"bounce", row->mode, "--seed", "1", "--size", row->size, "--set", row->setting, NULL};
    Toy *toy = toy_open(words);
    populate(&toy->app, row, count);
    double times[FRAMES];
    for (size_t frame = 0; frame < frames; frame++) {
        double began = seconds_now();
        toy_play(toy, 1);
        times[frame] = 1000 * (seconds_now() - began);
        sleep_seconds(began + TICK_SECONDS - seconds_now());
    }
    toy_close(toy);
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
        if (process_wait(process_start("unset OMP_WAIT_POLICY; exec ./bounce --seconds 0.017"), 60) != 0)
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
