/* What fixtures cost a tick of faces, and what a pile costs from its fall to its rest. */
#include "base/threads.h"
#include "bench/bench.h"
#include "sim/faces/faces_fixtures.h"

#include <stdio.h>

enum { FACES = 10000, PILE = 2000, TICKS = 300 };

/* The usual crowd, around a lattice of pegs as large as its faces. */
static void build(Faces *world, int columns, int rows) {
    *world = (Faces){.core.random = random_stream(1, STREAM_FACES)};
    Crowd crowd = crowd_of(FACES);
    crowd.radius = sqrt(0.3 * 4 / PI / FACES);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            Vec2 centre = {(2 * column + 1.0) / columns - 1, (2 * row + 1.0) / rows - 1};
            faces_add_fixture(world, (Fixture){.kind = FIXTURE_PEG, .peg = {centre, crowd.radius, 0}});
        }
    }
    if (!faces_fill(world, &(FaceRules){0}, crowd))
        abort();
}

static double time_tick(Faces *world, const FaceRules *rules) {
    double began = seconds_now();
    faces_tick(world, rules);
    return 1000 * (seconds_now() - began);
}

/* The two worlds take turns, so that a busy machine slows both alike. */
static void report_pegs(double gravity) {
    FaceRules rules = {.spin = true, .density = true, .gravity = gravity};
    Faces worlds[2];
    double times[2][TICKS];
    build(&worlds[0], 0, 0);
    build(&worlds[1], 40, 25);
    for (int tick = 0; tick < 2 * TICKS; tick++)
        times[tick % 2][tick / 2] = time_tick(&worlds[tick % 2], &rules);
    double bare = bench_percentile(times[0], TICKS, 0.5), pegged = bench_percentile(times[1], TICKS, 0.5);
    printf("| gravity %g | %.2f | %.2f | %.2f |\n", gravity, bare, pegged, pegged / bare);
    faces_free(&worlds[0]);
    faces_free(&worlds[1]);
}

static void report_pile(double restitution) {
    enum { SECONDS = 8 };
    FaceRules rules = {.density = true, .gravity = 2, .loss = 1 - restitution, .wall_loss = 1 - restitution};
    Faces world;
    scene_of_faces(&world, PILE);
    double worst = 0, mean = 0;
    int slowed = 0;
    for (int second = 0; second < SECONDS; second++) {
        mean = 0;
        for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
            mean += time_tick(&world, &rules) / TICKS_PER_SECOND;
            slowed += world.core.slowed;
        }
        worst = greater(worst, mean);
    }
    printf("| restitution %g | %.2f | %.2f | %d |\n", restitution, worst, mean, slowed);
    faces_free(&world);
}

void bench_fixtures(void) {
    if (!bench_wants("fixtures"))
        return;
    threads_use(1);
    puts("\n| 10,000 faces | ms a tick | among 1,000 pegs | ratio |\n|---|---|---|---|");
    report_pegs(0);
    report_pegs(0.01);
    puts("\n| pile of 2,000 | ms a tick in its worst second | at rest | ticks slowed |\n|---|---|---|---|");
    report_pile(0);
    report_pile(0.5);
    report_pile(0.9);
}
