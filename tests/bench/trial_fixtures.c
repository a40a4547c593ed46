/* What fixtures cost a tick of faces, and what a pile costs from its fall to its rest. */
#include "bench/trial.h"
#include "sim/faces/faces.h"

/* The usual crowd, around a lattice of pegs as large as its faces. */
static void build(Faces *world, size_t count, int columns, int rows) {
    *world = (Faces){.core.random = random_stream(1, STREAM_FACES)};
    BounceCrowd crowd = crowd_of(count);
    crowd.radius = sqrt(0.3 * 4 / PI / (double)count);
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

static void time_crowd(Question question, bool has_pegs, double gravity) {
    FaceRules rules = {.spin = true, .density = true, .gravity = gravity};
    Faces world;
    double mean = 0;
    build(&world, question.count, has_pegs ? 40 : 0, 25);
    for (int tick = 0; tick < question.ticks; tick++)
        mean += time_tick(&world, &rules) / question.ticks;
    printf("%g\n", mean);
    faces_free(&world);
}

static void time_pile(Question question, double restitution) {
    FaceRules rules = {.density = true, .gravity = 2, .loss = 1 - restitution, .wall_loss = 1 - restitution};
    Faces world;
    scene_of_faces(&world, question.count);
    double worst = 0, mean = 0;
    int slowed = 0;
    for (int second = 0; second < question.ticks / TICKS_PER_SECOND; second++) {
        mean = 0;
        for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
            mean += time_tick(&world, &rules) / TICKS_PER_SECOND;
            slowed += world.core.slowed;
        }
        worst = greater(worst, mean);
    }
    printf("%g %.2f | %d\n", worst, mean, slowed);
    faces_free(&world);
}

/* The further word is the gravity of "bare" and "pegs", or the restitution of "pile". */
bool trial_fixtures(Question question) {
    if (!question.more[0])
        return false;
    if (strcmp(question.name, "pile") == 0)
        time_pile(question, strtod(question.more[0], NULL));
    else
        time_crowd(question, strcmp(question.name, "pegs") == 0, strtod(question.more[0], NULL));
    return true;
}
