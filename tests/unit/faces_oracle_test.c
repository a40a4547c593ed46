/* The grid and the queue must give the very bits of asking about every pair before every event. */
#include "harness/check.h"

#include "base/dispatch.h"
#include "support/scenes.h"

typedef struct {
    double time;
    Face *a, *b; /* b is NULL for a wall */
    Wall wall;
} Next;

/* The faces are in id order, so the first found of several at one instant is the one whose turn it is. */
static Next find_next(Face *faces, size_t count, double now, double gravity) {
    Next next = {INFINITY, faces};
    for (Face *a = faces; a < faces + count; a++) {
        Wall wall;
        double time = greater(face_wall_time(a, gravity, &wall), now);
        if (time < next.time)
            next = (Next){time, a, NULL, wall};
        for (Face *b = a + 1; b < faces + count; b++) {
            time = greater(face_contact_time(a, b, gravity, INFINITY), now);
            if (time < next.time)
                next = (Next){time, a, b, wall};
        }
    }
    return next;
}

static void plain_tick(Face *faces, size_t count, const FaceRules *rules) {
    for (Next next = {0}; (next = find_next(faces, count, next.time, rules->gravity)).time <= TICK_SECONDS;) {
        face_advance(next.a, next.time, rules);
        if (next.b) {
            face_advance(next.b, next.time, rules);
            face_collide(next.a, next.b, rules);
        } else {
            face_bounce_off_wall(next.a, next.wall, rules->gravity);
        }
    }
    for (size_t i = 0; i < count; i++) {
        face_advance(&faces[i], TICK_SECONDS, rules);
        faces[i].time = 0;
    }
}

/* Returns the number of collisions. */
static int64_t compare(Faces *world, const FaceRules *rules, int ticks) {
    size_t count = world->faces.count;
    Face *plain = test_keep(memory_zeroed(count * sizeof(Face)));
    memcpy(plain, world->faces.items, count * sizeof(Face));
    for (int tick = 0; tick < ticks; tick++) {
        faces_tick(world, rules);
        plain_tick(plain, count, rules);
    }
    int64_t generations = 0;
    for (size_t i = 0; i < count; i++) {
        const Face *ours = &world->faces.items[i], *expected = &plain[ours->id];
        assert_memory_equal(ours, expected, offsetof(Face, time));
        assert_int_equal(ours->generation, expected->generation);
        assert_near(ours->angle, expected->angle, 0);
        generations += ours->generation - 1;
    }
    faces_free(world);
    return generations / 2;
}

TEST(random_scenes_match_brute_force) {
    int64_t collisions = 0;
    for (uint64_t seed = 0; seed < 48; seed++) {
        Random random = random_stream(seed, 0);
        FaceRules rules = {
            .spin = true, .density = seed % 5 > 0, .rough = seed % 4 == 3, .gravity = seed % 3 ? 0 : 3, .spin_rate = 2};
        double largest = exp(random_between(&random, log(0.03), log(0.5))), range = seed % 2 ? 5 : 0.1;
        double fastest = exp(random_between(&random, 0, 4));
        Faces world = {0};
        for (int i = 0; i < 90; i++) {
            Vec3 place = random_in_box(&random, vec3_splat(1));
            double radius = largest * exp(-random_between(&random, 0, range));
            double speed = fastest * exp(-random_between(&random, 0, 5));
            /* Densities that keep the masses alike, so that nothing jams. */
            FaceRecipe recipe = {exp(place.z) / square(radius), radius, vec2_scale(random_heading(&random), speed)};
            faces_spawn(&world, &rules, vec2_from_vec3(place), recipe, 1);
        }
        dispatch_force_plain(seed % 7 == 0);
        collisions += compare(&world, &rules, 40);
    }
    assert_above(collisions, 5000);
}

TEST(crowd_and_giant_match_brute_force) {
    FaceRules rules = {.spin = true, .density = true};
    Faces world;
    scene_of_faces(&world, 400);
    assert_above(compare(&world, &rules, 20), 500);
    scene_of_giant(&world, 400);
    assert_above(compare(&world, &rules, 20), 300);
}

TEST(lattice_with_simultaneous_contacts_matches_brute_force) {
    FaceRules rules = {.density = true};
    Faces world = {0};
    for (int row = 0; row < 6; row++)
        for (int column = 0; column < 6; column++)
            faces_spawn(&world, &rules, (Vec2){0.125 * column, 0.125 * row},
                        (FaceRecipe){1, 0.0625, {column == 0 ? 1 : 0, row == 0 ? 0.5 : 0}}, 1);
    assert_int_equal(world.faces.count, 36);
    assert_above(compare(&world, &rules, 300), 200);
}

TEST(large_crowd_keeps_energy_and_stays_apart) {
    FaceRules rules = {.density = true};
    Faces world;
    Bodies bodies = {0};
    scene_of_faces(&world, 30000);
    bodies_of_faces(&world, &rules, &bodies);
    double before = bodies_energy(&bodies, 0);
    for (int tick = 0; tick < 40; tick++)
        faces_tick(&world, &rules);
    bodies_of_faces(&world, &rules, &bodies);
    assert_near(bodies_energy(&bodies, 0) / before, 1, 1e-12);
    assert_below(bodies_worst_overlap(&bodies), 1e-9);
    array_free(&bodies);
    faces_free(&world);
}
