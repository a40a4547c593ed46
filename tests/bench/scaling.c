/* Ours against itself: more bodies, more threads, fixtures, memory, and writing numbers. */
#include "bench/bench.h"

typedef struct {
    const char *name, *title, *words;
    size_t count;
    int ticks;
    bool is_slow; /* so the larger world is run only once */
} Row;

/* Each row is timed at its count and at ten times that, over the same ticks. */
static const Row sizes[] = {
    {"sizes-faces", "faces", "world faces", 10000, 100},
    {"sizes-giant", "one huge face among tiny ones", "world giant", 10000, 30},
    {"sizes-balls", "balls", "world balls", 10000, 30},
    {"sizes-spheres-floating", "spheres, floating", "world floating", 10000, 20},
    {"sizes-spheres-piling", "spheres, piling up", "world spheres", 10000, 200, true},
    {"sizes-boids", "boids in a radius", "world boids", 10000, 5},
    {"sizes-boids-nearest", "boids, 16 nearest", "world nearest", 10000, 5},
    {"sizes-boids-cornered", "boids, 16 nearest, packed in a corner", "world cornered", 10000, 5},
};

static const Row threaded[] = {
    {"threads-spheres", "10,000 spheres, piling up", "world spheres", 10000, 180},
    {"threads-balls", "20,000 balls", "world balls", 20000, 100},
    {"threads-boids", "10,000 boids in a radius", "world boids", 10000, 240},
    {"threads-boids-nearest", "10,000 boids, 16 nearest", "world nearest", 10000, 240},
    {"threads-drawing", "drawing 10,000 spheres", "drawing ours", 10000, 200},
};

static const Row weighed[] = {
    {"memory-faces", "faces", "memory faces", 1000000, 3},
    {"memory-balls", "balls", "memory balls", 1000000, 1},
    {"memory-spheres", "spheres", "memory floating", 1000000, 1},
    {"memory-boids", "boids in a radius", "memory boids", 1000000, 1},
};

static Trial trial_for(const Row *row, int threads, size_t times) {
    return trial_of(threads, "%s %zu %d", row->words, times * row->count, row->ticks);
}

static void report_sizes(const Row *row) {
    Trial t[] = {trial_for(row, 1, 1), trial_for(row, 1, 10)};
    t[1].is_slow = row->is_slow;
    trials_run(t, COUNT_OF(t));
    heading("| one thread | ms for 10,000 | ms for 100,000 | ratio |");
    printf("| %s | %.2f | %.2f | %s |\n", row->title, median_of(t[0].values), median_of(t[1].values),
           spread_of_ratios(t[1].values, t[0].values).text);
}

static void report_threads(const Row *row) {
    Trial t[] = {trial_for(row, 1, 1), trial_for(row, 2, 1)};
    trials_run(t, COUNT_OF(t));
    heading("| scene | ms on one thread | ms on two | gain |");
    printf("| %s | %.2f | %.2f | %s |\n", row->title, median_of(t[0].values), median_of(t[1].values),
           spread_of_ratios(t[0].values, t[1].values).text);
}

static void report_memory(const Row *row) {
    Trial trial = trial_for(row, 2, 1);
    trial_run(&trial, 0);
    heading("| a million | bytes each |");
    printf("| %s | %.0f |\n", row->title, trial.values[0]);
}

static void report_writing(void) {
    Trial trial = trial_of(2, "writing boids 10000 50");
    trials_run(&trial, 1);
    heading("| fishtank on two threads | ms to write a frame | share of the run |");
    printf("| 10,000 boids | %s | %s |\n", spread_of(trial.values).text, trial.remarks[0]);
}

static void report_fixtures(void) {
    static const char *const gravities[] = {"0", "0.01"}, *const restitutions[] = {"0", "0.5", "0.9"};
    for (size_t i = 0; i < COUNT_OF(gravities); i++) {
        Trial t[] = {trial_of(1, "fixtures bare 10000 200 %s", gravities[i]),
                     trial_of(1, "fixtures pegs 10000 200 %s", gravities[i])};
        trials_run(t, COUNT_OF(t));
        heading("| 10,000 faces | ms a tick | among 1,000 pegs | ratio |");
        printf("| gravity %s | %.2f | %.2f | %s |\n", gravities[i], median_of(t[0].values), median_of(t[1].values),
               spread_of_ratios(t[1].values, t[0].values).text);
    }
    for (size_t i = 0; i < COUNT_OF(restitutions); i++) {
        Trial pile = trial_of(1, "fixtures pile 2000 480 %s", restitutions[i]);
        trials_run(&pile, 1);
        heading("| pile of 2,000 | ms a tick in its worst second | at rest | ticks slowed |");
        printf("| restitution %s | %s | %s |\n", restitutions[i], spread_of(pile.values).text, pile.remarks[0]);
    }
    const int links[] = {1, 200};
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        Trial chains = trial_of(1, "fixtures chains 200 600 %d", links[i]);
        trials_run(&chains, 1);
        heading("| 200 faces on strings | ms a tick in its worst second | in its last | ticks slowed |");
        printf("| %d to a chain | %s | %s |\n", links[i], spread_of(chains.values).text, chains.remarks[0]);
    }
}

static void report_pinball(void) {
    Trial trial = trial_of(1, "pinball games 40 0");
    trials_run(&trial, 1);
    heading("| pinball | µs a tick | times real time |");
    printf("| 40 games on the shipped table | %s | %s |\n", spread_of(trial.values).text, trial.remarks[0]);
}

static void report_each(const Row *rows, size_t count, void (*report)(const Row *row)) {
    for (size_t i = 0; i < count; i++)
        if (bench_wants(rows[i].name))
            report(&rows[i]);
}

void bench_scaling(void) {
    report_each(sizes, COUNT_OF(sizes), report_sizes);
    report_each(threaded, COUNT_OF(threaded), report_threads);
    report_each(weighed, COUNT_OF(weighed), report_memory);
    if (bench_wants("writing"))
        report_writing();
    if (bench_wants("fixtures"))
        report_fixtures();
    if (bench_wants("pinball"))
        report_pinball();
}
