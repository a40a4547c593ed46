/* The grids and the queue must give the very bits of asking about every pair before every event. */
#include "harness/check.h"

#include "base/dispatch.h"
#include "sim/faces/face.h"
#include "sim/faces/faces.h"
#include "sim/faces/faces_gas.h"
#include "sim/faces/faces_rest.h"
#include "sim/faces/faces_scratch.h"
#include "support/scenes.h"

typedef struct {
    double time;
    Face *a, *b; /* with neither b nor a fixture, it is a side */
    const Fixture *fixture;
    Wall wall;
} Next;

static void keep_sooner(Next *next, Next other, double now) {
    other.time = greater(other.time, now);
    if (other.time < next->time)
        *next = other;
}

/* The faces are in id order, so the first found of several at one instant is the one whose turn it is. */
static Next find_next(Faces *world, const FaceRules *rules, Sides sides, double now) {
    Face *faces = world->faces.items, *end = faces + world->faces.count;
    double gravity = rules->gravity;
    Next next = {INFINITY, faces};
    for (Face *a = faces; a < end; a++) {
        Wall wall;
        double time = face_wall_time(a, gravity, sides, &wall);
        keep_sooner(&next, (Next){time, a, .wall = wall}, now);
        for (size_t i = 0; i < world->fixtures.count; i++) {
            const Fixture *fixture = &world->fixtures.items[i];
            keep_sooner(&next, (Next){fixture_contact_time(fixture, a, gravity, TICK_SECONDS), a, NULL, fixture}, now);
        }
        for (Face *b = a + 1; b < end && !rules->ghosts; b++) {
            double horizon = a->rest == FACE_FLYING && b->rest == FACE_FLYING ? INFINITY : TICK_SECONDS;
            keep_sooner(&next, (Next){face_contact_time(a, b, gravity, horizon), a, b}, now);
        }
    }
    return next;
}

static size_t fixture_hits, sleepers, dozers, later_legs; /* so that a test can tell that it has tried them */

static void plain_tick(Faces *world, const FaceRules *rules) {
    Sides sides = piston_begin_tick(world);
    world->work = (FaceWork){0};
    world->allowed = face_work_allowed(world->faces.count, face_rules_lose_energy(rules));
    faces_index_fixtures(world);
    bool may_rest = faces_settle(world, rules);
    for (Next next = {0}; (next = find_next(world, rules, sides, next.time)).time <= TICK_SECONDS;) {
        const Tick tick = {.rules = *rules, .now = next.time, .may_rest = may_rest};
        if (face_rules_lose_energy(rules) &&
            face_stop_if_stuck(&tick, next.a) + (next.b && face_stop_if_stuck(&tick, next.b)) > 0)
            continue;
        if (next.b) {
            bool one_is_awake = next.a->rest != FACE_ASLEEP || next.b->rest != FACE_ASLEEP;
            face_collide(next.a, next.b, next.time, rules);
            dozers += one_is_awake && next.a->rest == FACE_ASLEEP && next.b->rest == FACE_ASLEEP;
            continue;
        }
        face_advance(next.a, next.time, rules);
        if (next.fixture)
            face_bounce_off_fixture(next.a, fixture_contact_normal(next.fixture, next.a), fixture_kick(next.fixture),
                                    rules);
        else
            face_bounce_off_wall(next.a, next.wall, sides.velocity, rules, &world->core.random);
    }
    FOR_EACH (Face, face, &world->faces) {
        face_advance(face, TICK_SECONDS, rules);
        face->time = 0;
        face->stamp = face->may_doze = 0;
    }
    piston_end_tick(world, sides, TICK_SECONDS);
}

/* Returns the number of collisions. */
static int64_t compare(Faces *world, const FaceRules *rules, int ticks) {
    Faces plain = {0};
    faces_copy(&plain, world);
    for (int tick = 0; tick < ticks; tick++) {
        faces_tick(world, rules);
        assert_false(world->core.slowed || world->piston.stalled);
        plain_tick(&plain, rules);
        later_legs += world->scratch->queue.start > 0;
        for (size_t i = 0; i < world->contacts.count; i++)
            fixture_hits += world->contacts.items[i].fixture > 0;
    }
    int64_t generations = 0;
    for (size_t i = 0; i < world->faces.count; i++) {
        const Face *ours = &world->faces.items[i], *expected = &plain.faces.items[ours->id];
        assert_memory_equal(ours, expected, offsetof(Face, time));
        assert_int_equal(ours->generation, expected->generation);
        assert_near(ours->angle, expected->angle, 0);
        generations += ours->generation - 1;
        sleepers += ours->rest == FACE_ASLEEP;
    }
    faces_free(&plain);
    faces_free(world);
    return generations / 2;
}

static void scatter_fixtures(Faces *world, Random *random) {
    for (int i = 0; i < 6; i++) {
        Vec3 peg = random_in_box(random, vec3_splat(1));
        Vec2 from = vec2_from_vec3(random_in_box(random, vec3_splat(1)));
        Vec2 to = vec2_add_scaled(from, i == 0 ? (Vec2){1, 0} : random_heading(random), 0.6);
        faces_add_fixture(world, (Fixture){.kind = FIXTURE_WALL, .wall = {from, to}});
        faces_add_fixture(world, (Fixture){.kind = FIXTURE_PEG,
                                           .peg = {vec2_from_vec3(peg), 0.02 * exp(2 * peg.z), i == 0 ? 0.3 : 0}});
    }
}

TEST(fixtures_losses_and_pistons_match_brute_force) {
    int64_t collisions = 0;
    fixture_hits = 0;
    for (uint64_t seed = 0; seed < 48; seed++) {
        Random random = random_stream(seed, 1);
        FaceRules rules = {.spin = true,
                           .rough = seed % 7 == 3,
                           .gravity = seed % 4 ? 3 : 0,
                           .loss = 0.5 * (double)(seed % 3),
                           .wall_loss = seed % 5 < 2 ? 0.4 : 0,
                           .wall_temperature = seed % 9 == 4 ? 2 : 0,
                           .ghosts = seed % 11 == 5};
        Faces world = {.core.random = random};
        scatter_fixtures(&world, &random);
        double fastest = exp(random_between(&random, 0, 4));
        for (int i = 0; i < 70; i++) {
            Vec3 place = random_in_box(&random, vec3_splat(1));
            FaceRecipe recipe = {1, 0.02 * exp((seed % 2 ? 1.5 : 0.1) * place.z),
                                 vec2_scale(random_heading(&random), fastest * exp(-random_between(&random, 0, 3)))};
            faces_spawn(&world, &rules, vec2_from_vec3(place), recipe, 1);
        }
        if (seed % 8 == 0)
            faces_move_piston(&world, 0.93, 0.2);
        collisions += compare(&world, &rules, 70);
    }
    assert_above(collisions, 5000);
    assert_above(fixture_hits, 5000);
}

/* A crowd in one corner, where floats are coarsest; the larger ones are played early. */
TEST(arenas_of_any_size_match_brute_force) {
    const Vec2 halves[] = {{0.1, 0.1}, {0.1, 3}, {1.7, 1}, {100, 0.4}, {100, 100}};
    for (uint64_t seed = 0; seed < 3 * COUNT_OF(halves); seed++) {
        Vec2 half = halves[seed % COUNT_OF(halves)];
        FaceRules rules = {.density = true, .gravity = seed % 3 ? 3 : 0, .loss = seed % 3 == 2 ? 0.5 : 0};
        Faces world = {.half = half};
        Random random = random_stream(seed, 2);
        double room = lesser(lesser(half.x, half.y), 0.2);
        Vec2 middle = {half.x - room, room - half.y};
        faces_add_fixture(&world, (Fixture){.kind = FIXTURE_PEG, .peg = {middle, room / 9}});
        for (int i = 0; i < (seed == 4 ? 800 : 80); i++) {
            Vec2 place = vec2_add(middle, vec2_from_vec3(random_in_box(&random, vec3_splat(room))));
            FaceRecipe recipe = {1, room / (seed == 4 ? 70 : 20), vec2_scale(random_heading(&random), 3 * room)};
            faces_spawn(&world, &rules, place, recipe, 1);
        }
        assert_above(compare(&world, &rules, seed == 4 ? 4 : 40), 40);
    }
}

TEST(pile_falling_asleep_matches_brute_force) {
    FaceRules rules = {.spin = true, .density = true, .gravity = 4, .spin_rate = 2, .loss = 0.6, .wall_loss = 0.6};
    Faces world = {0};
    faces_add_fixture(&world, (Fixture){.kind = FIXTURE_WALL, .wall = {{-1, -0.5}, {-0.3, -1}}});
    assert_true(faces_fill(&world, &rules, crowd_of(50)));
    sleepers = 0;
    compare(&world, &rules, 200);
    assert_above(sleepers, 25);
}

/* Heavy faces press light ones down, so that these bear a load and doze off in the middle of a tick. */
TEST(busy_ticks_played_in_legs_match_brute_force) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        bool piles = seed % 2;
        FaceRules rules = {.density = true, .rough = seed == 3, .gravity = piles ? 20 : 0, .loss = piles ? 0.5 : 0};
        rules.wall_loss = rules.loss;
        Faces world = {.core.random = random_stream(seed, 3), .half = {0.3, 0.3}};
        faces_add_fixture(&world, (Fixture){.kind = FIXTURE_PEG, .peg = {{0.1, -0.2}, 0.02}});
        assert_true(faces_fill(&world, &rules, (BounceCrowd){60, 0.028, piles ? 1 : 12, 1, -1, 1}));
        FOR_EACH (Face, face, &world.faces) {
            face->density = face->position.y > 0.15 ? 10 : 1;
            face->radius /= seed >= 6 && face->id % 4 == 0 ? 5 : 1;
        }
        if (seed == 2)
            faces_move_piston(&world, 0.25, 0.1);
        later_legs = dozers = 0;
        compare(&world, &rules, piles ? 14 : 6);
        assert_above(later_legs, 2);
        assert_true(piles == (dozers > 0));
    }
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
