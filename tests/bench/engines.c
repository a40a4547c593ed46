/* Ours against other engines: the same start, and one thread each. */
#include "bench/bench.h"

enum { MOST_PEERS = 2 };

static const struct {
    const char *name, *title, *kind, *ours, *peers[MOST_PEERS];
    size_t count;
    int ticks;
    bool are_peers_slow;
} rows[] = {
    {"faces-10k", "10,000 faces", "engine", "faces", {"chipmunk", "box2d"}, 10000, 300},
    {"faces-100k", "100,000 faces", "engine", "faces", {"chipmunk"}, 100000, 60, true},
    {"pile", "a pile of 10,000", "engine", "pile", {"chipmunk-pile", "box2d-pile"}, 10000, 360, true},
    {"strings", "200 faces on strings", "engine", "strings", {"chipmunk-strings", "box2d-strings"}, 200, 600},
    {"spheres", "10,000 spheres", "engine", "spheres", {"bullet"}, 10000, 240, true},
    {"boids-10k", "10,000 boids in a radius", "engine", "boids", {"nanoflann"}, 10000, 50},
    {"boids-100k", "100,000 boids in a radius", "engine", "boids", {"nanoflann"}, 100000, 6},
    {"boids-nearest", "10,000 boids, 16 nearest", "engine", "nearest", {"nanoflann-nearest"}, 10000, 50},
    {"drawing", "drawing 10,000 spheres", "drawing", "ours", {"software", "opengl"}, 10000, 10},
};

void bench_engines(void) {
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (!bench_wants(rows[i].name))
            continue;
        Trial trials[1 + MOST_PEERS];
        size_t count = 0;
        for (; count == 0 || (count < COUNT_OF(trials) && rows[i].peers[count - 1] && !bench_has_word("ours"));
             count++) {
            const char *engine = count == 0 ? rows[i].ours : rows[i].peers[count - 1];
            trials[count] = trial_of(1, "%s %s %zu %d", rows[i].kind, engine, rows[i].count, rows[i].ticks);
            trials[count].is_slow = count > 0 && rows[i].are_peers_slow;
        }
        trials_run(trials, count);
        heading("| scene | ms a tick | times ours | engine | how right it is |");
        for (size_t j = 0; j < count; j++)
            printf("| %s | %s | %s | %s |\n", j == 0 ? rows[i].title : "", spread_of(trials[j].values).text,
                   j == 0 ? "1" : spread_of_ratios(trials[j].values, trials[0].values).text, trials[j].remarks[0]);
    }
}
