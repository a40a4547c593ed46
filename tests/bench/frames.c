/* Whole frames in a real window on two threads. */
#include "base/caps.h"
#include "bench/bench.h"

#define WINDOW "1600x1000" /* which leaves the arena the most room between its panels */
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
    double guess; /* where the search begins */
    int frames;   /* spheres are at their slowest as their pile forms, after five seconds */
} searched[] = {
    {"largest-faces", "faces", "faces", 110000, 200},
    {"largest-spheres", "spheres, gravity 0.5", "spheres", 17000, 300},
    {"largest-balls", "balls, SPEED 1", "balls", 100000, 200},
    {"largest-boids", "boids, 30 in the radius", "boids", 30000, 200},
};

static double worst_percent(const Trial *trial, int run) {
    return strtod(trial->remarks[run], NULL);
}

/* A stall of the machine can fail a count but never pass one, so each gets a second chance. */
static bool keeps_up(const char *scene, int frames, size_t count) {
    Trial trial = trial_of(2, "frames %s %zu %d " WINDOW " strict", scene, count, frames);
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
static Bracket find_largest(const char *scene, int frames, double count) {
    enum { LEAST = 200 };
    Bracket bracket = {0};
    while (count >= LEAST && (bracket.fails == 0 || bracket.fails > 1.09 * bracket.passes)) {
        count = 100 * round(count / 100);
        if (count == bracket.passes || count == bracket.fails)
            break;
        *(keeps_up(scene, frames, (size_t)count) ? &bracket.passes : &bracket.fails) = count;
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
        Trial trial = trial_of(2, "frames %s %zu %d %s", timed[i].scene, timed[i].count, FRAMES, timed[i].rest);
        trials_run(&trial, 1);
        double worst[RUNS];
        for (int run = 0; run < RUNS; run++)
            worst[run] = worst_percent(&trial, run);
        heading("| whole frames | median ms | 99th percentile |");
        printf("| %s | %.1f | %s |\n", timed[i].title, median_of(trial.values), spread_of(worst).text);
    }
    for (size_t i = 0; i < COUNT_OF(searched); i++) {
        if (!bench_wants(searched[i].name))
            continue;
        Bracket found = find_largest(searched[i].scene, searched[i].frames, searched[i].guess);
        heading("| 99 % of frames in 16.7 ms | largest count | first that failed |");
        printf("| %s | %.0f | %.0f |\n", searched[i].title, found.passes, found.fails);
    }
}
