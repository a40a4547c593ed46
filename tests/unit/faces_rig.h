/* One world of faces for a test file to work on, and short words for building and measuring it. */
#pragma once

#include "harness/check.h"

#include "sim/faces/faces.h"
#include "sim/faces/faces_gas.h"
#include "support/scenes.h"

static Faces world;
static FaceRules rules;

static inline void free_world(void) {
    faces_free(&world);
}

/* Every mass is 1, until a test turns density on. */
static inline void begin(double gravity, double restitution) {
    free_world();
    world = (Faces){.core.random = random_stream(1, STREAM_FACES)};
    rules = (FaceRules){.gravity = gravity, .loss = 1 - restitution, .wall_loss = 1 - restitution};
    test_finally(free_world);
}

static inline BounceStatus add(double x, double y, double radius, double vx, double vy) {
    return faces_spawn(&world, &rules, (Vec2){x, y}, (FaceRecipe){1, radius, {vx, vy}}, 1);
}

static inline void fill(size_t count, double radius, double speed) {
    assert_true(faces_fill(&world, &rules, (BounceCrowd){count, radius, speed, 1, -1, 1}));
}

static inline BounceStatus add_wall(double x1, double y1, double x2, double y2) {
    return faces_add_fixture(&world, (Fixture){.kind = FIXTURE_WALL, .wall = {{x1, y1}, {x2, y2}}});
}

static inline BounceStatus add_peg(double x, double y, double radius, double kick) {
    return faces_add_fixture(&world, (Fixture){.kind = FIXTURE_PEG, .peg = {{x, y}, radius, kick}});
}

/* No tick may end early. Returns the mean pressure. */
static inline double play(double seconds) {
    double pressure = 0;
    for (long tick = lround(seconds * TICKS_PER_SECOND); tick > 0; tick--) {
        faces_tick(&world, &rules);
        assert_false(world.core.slowed);
        pressure += world.impulse / faces_perimeter(&world) / seconds;
    }
    return pressure;
}

static inline const Face *face(uint32_t id) {
    const Face *found = faces_find(&world, id);
    if (!found)
        FAIL("there is no face %u", id);
    return found;
}

static inline double energy(void) {
    Bodies bodies = {0};
    bodies_of_faces(&world, &rules, &bodies);
    double sum = bodies_energy(&bodies, rules.gravity);
    array_free(&bodies);
    return sum;
}

/* Of a face and another, a side or a fixture, in radii. */
static inline double worst_overlap(void) {
    Bodies bodies = {0};
    bodies_of_faces(&world, &rules, &bodies);
    double worst = bodies_worst_overlap(&bodies);
    array_free(&bodies);
    FOR_EACH (const Face, f, &world.faces) {
        worst = greater(worst, 1 - (faces_right(&world) - f->position.x) / f->radius);
        for (size_t i = 0; i < world.fixtures.count; i++)
            if (fixture_is_solid(&world.fixtures.items[i]))
                worst = greater(worst, 1 - fixture_distance(&world.fixtures.items[i], f->position) / f->radius);
    }
    return worst;
}
