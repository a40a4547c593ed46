/* Whole frames in a real window on two threads, today and in 1.0.0. */
#include "base/caps.h"
#include "bench/bench.h"

#define WINDOW "1600x1000" /* which leaves today's arena the most room between its panels */
enum { FRAMES = 300 };

static const struct {
    const char *name, *title, *scene, *rest;
    size_t count;
} timed[] = {
    {"frames-few", "30 faces", "faces", WINDOW, 30},
    {"frames-faces", "50,000 faces", "faces", WINDOW, 50000},
    {"frames-4k", "16 faces of generation 15 at 3840 x 2160", "large-faces", "3840x2160", 16},
};

static const struct {
    const char *name, *title, *scene;
    double guess; /* where the search of 1.0.0 begins; today's begins at half as much again as that finds */
    int frames;   /* spheres are at their slowest as their pile forms, after five seconds */
} searched[] = {
    {"largest-faces", "faces", "faces", 50000, 200},
    {"largest-spheres", "spheres, gravity 0.5", "spheres", 11000, 300},
    {"largest-balls", "balls, SPEED 1", "balls", 35000, 200},
    {"largest-boids", "boids, 30 in the radius", "boids", 20000, 200},
};

static double worst_percent(const Trial *trial, int run) {
    return strtod(trial->remarks[run], NULL);
}

/* A stall of the machine can fail a count but never pass one, so each gets a second chance. */
static bool keeps_up(Version version, const char *scene, int frames, size_t count) {
    Trial trial = trial_of(version, 2, "frames %s %zu %d " WINDOW " strict", scene, count, frames);
    for (int chance = 0; chance < 2; chance++) {
        trial_run(&trial, 0);
        if (worst_percent(&trial, 0) <= 1000 * TICK_SECONDS)
            return true;
    }
    return false;
}

typedef struct {
    double passes, fails;
} Bracket;

/* Goes up or down by a third until it has seen both outcomes, and then closes in to about a twelfth. */
static Bracket find_largest(Version version, const char *scene, int frames, double count) {
    enum { LEAST = 200 };
    Bracket bracket = {0};
    while (count >= LEAST && (bracket.fails == 0 || bracket.fails > 1.09 * bracket.passes)) {
        count = 100 * round(count / 100);
        if (count == bracket.passes || count == bracket.fails)
            break;
        *(keeps_up(version, scene, frames, (size_t)count) ? &bracket.passes : &bracket.fails) = count;
        count = bracket.fails == 0    ? count * 4 / 3
                : bracket.passes == 0 ? count * 3 / 4
                                      : sqrt(bracket.passes * bracket.fails);
    }
    return bracket;
}

void bench_frames(void) {
    for (size_t i = 0; i < COUNT_OF(timed); i++) {
        if (!bench_wants(timed[i].name))
            continue;
        Trial t[VERSIONS];
        double worst[VERSIONS][RUNS];
        for (Version v = 0; v < VERSIONS; v++)
            t[v] = trial_of(v, 2, "frames %s %zu %d %s", timed[i].scene, timed[i].count, FRAMES, timed[i].rest);
        trials_run(t, VERSIONS);
        for (int run = 0; run < VERSIONS * RUNS; run++)
            worst[run / RUNS][run % RUNS] = worst_percent(&t[run / RUNS], run % RUNS);
        heading("| whole frames | median ms | 99th percentile | median in 1.0.0 | 99th percentile | 1.0.0 over ours |");
        printf("| %s | %.1f | %s | %.1f | %s | %s |\n", timed[i].title, median_of(t[TODAY].values),
               spread_of(worst[TODAY]).text, median_of(t[RELEASED].values), spread_of(worst[RELEASED]).text,
               spread_of_ratios(t[RELEASED].values, t[TODAY].values).text);
    }
    for (size_t i = 0; i < COUNT_OF(searched); i++) {
        if (!bench_wants(searched[i].name))
            continue;
        Bracket old = find_largest(RELEASED, searched[i].scene, searched[i].frames, searched[i].guess);
        Bracket now = find_largest(TODAY, searched[i].scene, searched[i].frames,
                                   old.passes > 0 ? 3 * old.passes / 2 : searched[i].guess);
        heading(
            "| 99 % of frames in 16.7 ms | largest count | first that failed | in 1.0.0 | first that failed | ratio |");
        printf("| %s | %.0f | %.0f | %.0f | %.0f | %.1f |\n", searched[i].title, now.passes, now.fails, old.passes,
               old.fails, now.passes / old.passes);
    }
}
