/* What fixtures cost a tick of faces, what a pile costs from its fall to its rest, and what strings cost. */
#include "bench/trial.h"
#include "sim/faces/faces_ties.h"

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

/* Prints the mean of its worst second and of its last, and frees it. */
static void time_seconds(Question question, Faces world, FaceRules rules) {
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

static void time_pile(Question question, double restitution) {
    Faces world;
    scene_of_faces(&world, question.count);
    time_seconds(question, world,
                 (FaceRules){.density = true, .gravity = 2, .loss = 1 - restitution, .wall_loss = 1 - restitution});
}

/* Chains of so many links, side by side, that are let go at 30 degrees and swing into each other and the sides. */
static void time_chains(Question question, size_t links) {
    const FaceRules rules = {.density = true, .gravity = 2};
    Faces world = {0};
    size_t chains = question.count / links;
    double apart = 1 / (double)chains, link = 1.5 / (double)links;
    for (uint32_t id = 0; id < question.count; id++) {
        size_t chain = id / links, place = id % links;
        Vec2 top = {-0.9 + (double)chain * apart, 0.95};
        Vec2 at = vec2_add_scaled(top, vec2_from_angle(-60 * DEGREE), link * (double)(place + 1));
        if (faces_spawn(&world, &rules, at, (FaceRecipe){.density = 1, .radius = 0.4 * lesser(apart, link)}, 1) !=
                BOUNCE_OK ||
            faces_tie(&world, (StringPlan){id, place > 0 ? id - 1 : NO_BODY, .anchor = top}, NULL) != BOUNCE_OK)
            abort();
    }
    time_seconds(question, world, rules);
}

/* The further word is the gravity of "bare" and "pegs", the restitution of "pile", or the links of "chains". */
bool trial_fixtures(Question question) {
    if (!question.more[0])
        return false;
    if (strcmp(question.name, "pile") == 0)
        time_pile(question, strtod(question.more[0], NULL));
    else if (strcmp(question.name, "chains") == 0)
        time_chains(question, strtoul(question.more[0], NULL, 10));
    else
        time_crowd(question, strcmp(question.name, "pegs") == 0, strtod(question.more[0], NULL));
    return true;
}
