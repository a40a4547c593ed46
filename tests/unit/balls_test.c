#include "harness/check.h"

#include "sim/balls/balls.h"

static Balls pair(Vec3 a, Vec3 a_velocity, Vec3 b, Vec3 b_velocity) {
    Balls world = {.radius = 10};
    array_push(&world.balls, (Ball){a, a_velocity});
    array_push(&world.balls, (Ball){b, b_velocity});
    return world;
}

TEST(balls_shrink_to_fill_a_tenth_of_the_box) {
    assert_near(balls_radius_for(190), 10, 0);
    assert_near(5000 * 4 * PI / 3 * pow(balls_radius_for(5000), 3), 8e5, 1e-6);
}

TEST(balls_start_apart_with_unit_velocities) {
    Balls world = {0};
    balls_restart(&world, 600);
    for (const Ball *a = world.balls.items; a < world.balls.items + 600; a++) {
        assert_near(vec3_length(a->velocity), 1, 1e-15);
        assert_true(vec3_inside(a->position, vec3_splat(100 - world.radius)));
        for (const Ball *b = world.balls.items; b < a; b++)
            assert_above(vec3_distance_squared(a->position, b->position), square(2 * world.radius));
    }
    balls_free(&world);
}

TEST(ball_reflects_after_moving_and_is_not_put_back) {
    Balls world = pair((Vec3){89.5, 0, 0}, (Vec3){0.6, 0.8, 0}, (Vec3){0, 0, 0}, (Vec3){0, 0, 1});
    balls_tick(&world, &(BallRules){.speed = 2});
    assert_vec3(world.balls.items[0].position, 90.7, 1.6, 0, 1e-13);
    assert_vec3(world.balls.items[0].velocity, -0.6, 0.8, 0, 0);
    assert_vec3(world.balls.items[1].position, 0, 0, 2, 0);
    balls_free(&world);
}

TEST(touching_balls_swap_whole_velocities_once) {
    Balls world = pair((Vec3){-8, 0, 0}, (Vec3){1, 0, 0}, (Vec3){8, 0, 0}, (Vec3){0, 1, 0});
    for (int tick = 0; tick < 2; tick++) {
        balls_tick(&world, &(BallRules){.speed = 1});
        assert_vec3(world.balls.items[0].velocity, 0, 1, 0, 0);
        assert_vec3(world.balls.items[1].velocity, 1, 0, 0, 0);
    }
    balls_free(&world);
}

TEST(literal_balls_stick) {
    Balls world = pair((Vec3){-8, 0, 0}, (Vec3){1, 0, 0}, (Vec3){8, 0, 0}, (Vec3){-1, 0, 0});
    for (int tick = 0; tick < 100; tick++)
        balls_tick(&world, &(BallRules){.speed = 1, .literal = true});
    assert_vec3(world.balls.items[1].position, 8, 0, 0, 0);
    balls_free(&world);
}

TEST(speed_zero_stands_still) {
    Balls world = pair((Vec3){-8, 0, 0}, (Vec3){1, 0, 0}, (Vec3){8, 0, 0}, (Vec3){-1, 0, 0});
    balls_tick(&world, &(BallRules){.speed = 0});
    assert_vec3(world.balls.items[0].position, -8, 0, 0, 0);
    balls_free(&world);
}

TEST(no_centre_leaves_the_box_at_speed_1000) {
    Balls world = {0};
    balls_restart(&world, 60);
    for (int tick = 0; tick < 200; tick++) {
        balls_tick(&world, &(BallRules){.speed = 1000});
        for (size_t i = 0; i < 60; i++) {
            assert_true(vec3_inside(world.balls.items[i].position, vec3_splat(100)));
            assert_near(vec3_length(world.balls.items[i].velocity), 1, 1e-15);
        }
    }
    balls_free(&world);
}

static void reflect(double position, double radius, double *velocity) {
    if (fabs(position) >= 100 - radius && position * *velocity > 0)
        *velocity = -*velocity;
}

/* The rules as the manual states them. Returns the number of swaps. */
static int plain_tick(Ball *balls, size_t count, double radius, double speed) {
    int swaps = 0, steps = (int)ceil(2 * speed / radius);
    for (int step = 0; step < steps; step++) {
        for (Ball *a = balls; a < balls + count; a++)
            a->position = vec3_add_scaled(a->position, a->velocity, speed / steps);
        for (Ball *a = balls; a < balls + count; a++) {
            for (Ball *b = a + 1; b < balls + count; b++) {
                Vec3 offset = vec3_sub(b->position, a->position);
                if (vec3_dot(offset, offset) <= square(2 * radius) &&
                    vec3_dot(offset, vec3_sub(a->velocity, b->velocity)) > 0) {
                    SWAP(Vec3, a->velocity, b->velocity);
                    swaps++;
                }
            }
        }
        for (Ball *a = balls; a < balls + count; a++) {
            reflect(a->position.x, radius, &a->velocity.x);
            reflect(a->position.y, radius, &a->velocity.y);
            reflect(a->position.z, radius, &a->velocity.z);
        }
    }
    return swaps;
}

TEST(balls_match_the_plain_rules_bit_for_bit) {
    const size_t counts[] = {20, 33, 200, 1200, BALLS_WORTH_THREADS};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Balls world = {.core.random = {i}};
        balls_restart(&world, counts[i]);
        Ball *plain = test_keep(memory_zeroed(counts[i] * sizeof(Ball)));
        memcpy(plain, world.balls.items, counts[i] * sizeof(Ball));
        int swaps = 0;
        for (int tick = 0; tick < 40; tick++) {
            balls_tick(&world, &(BallRules){.speed = 7});
            swaps += plain_tick(plain, counts[i], world.radius, 7);
        }
        assert_above(swaps, 5);
        for (size_t id = 0; id < counts[i]; id++)
            assert_memory_equal(&world.balls.items[id], &plain[id], 2 * sizeof(Vec3));
        balls_free(&world);
    }
}

TEST(heap_of_balls_takes_memory_in_proportion_and_keeps_its_velocities) {
    const struct {
        size_t count;
        double half_width;
        bool literal;
    } heaps[] = {{10000, 0, false}, {10000, 0, true}, {100000, 0, true}, {100000, 3, false}};
    for (size_t i = 0; i < COUNT_OF(heaps); i++) {
        size_t count = heaps[i].count;
        Balls world = {.radius = balls_radius_for(count)};
        Vec3 total = {0};
        for (size_t id = 0; id < count; id++) {
            Vec3 position = random_in_box(&world.core.random, vec3_splat(heaps[i].half_width));
            array_push(&world.balls, (Ball){position, random_direction(&world.core.random)});
            total = vec3_add(total, world.balls.items[id].velocity);
        }
        balls_tick(&world, &(BallRules){.speed = 0.5, .literal = heaps[i].literal});
        assert_true(world.core.slowed);
        assert_near(world.core.clock, 1, 0);
        for (size_t j = 0; j < world.workers.count; j++)
            assert_below(world.workers.items[j].pairs.b.capacity, 32 * count);
        assert_in_range(world.touching.count, count / 2, CUBE_GRID_THINNED_PAIRS * count);
        assert_in_range(world.contacts.count, 0, world.touching.count);
        for (size_t id = 0; id < count; id++)
            total = vec3_sub(total, world.balls.items[id].velocity);
        assert_vec3(total, 0, 0, 0, 1e-9);
        balls_free(&world);
    }
}

TEST(tick_at_speed_a_million_ends_early_and_its_clock_says_where) {
    Balls world = {0};
    balls_restart(&world, 50);
    Ball plain[50];
    memcpy(plain, world.balls.items, sizeof plain);
    balls_tick(&world, &(BallRules){.speed = 1e6});
    assert_true(world.core.slowed);
    assert_below(world.core.clock, 0.5);
    assert_in_range(world.contacts.count, 1000, BALLS_SPARE_CONTACTS);
    plain_tick(plain, 50, world.radius, round(1e6 * world.core.clock));
    for (size_t id = 0; id < 50; id++)
        assert_memory_equal(&world.balls.items[id], &plain[id], 2 * sizeof(Vec3));
    balls_free(&world);
}

TEST(tick_ends_early_rather_than_lose_or_hoard_contacts) {
    Balls world = {.radius = 49}; /* so large that they are always meeting the walls and each other */
    for (int id = 0; id < 30; id++)
        array_push(&world.balls, (Ball){vec3_splat(0), random_direction(&world.core.random)});
    balls_tick(&world, &(BallRules){.speed = 1e6});
    assert_true(world.core.slowed && world.core.clock < 1);
    assert_in_range(world.contacts.count, BALLS_SPARE_CONTACTS, BALLS_SPARE_CONTACTS + 2 * 30 + 30 * 29 / 2 + 3 * 30);
    balls_free(&world);
}
