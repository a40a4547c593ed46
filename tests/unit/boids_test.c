#include "harness/files.h"

#include "base/threads.h"
#include "formats/tank_file.h"
#include "sim/boids/boids_step.h"
#include "support/scenes.h"

static Boids world;
static BoidRules rules;

static void free_world(void) {
    boids_free(&world);
}

/* No forces, until a test gives them weights. */
static void begin(void) {
    free_world();
    world = (Boids){.model = {.size = 0.01, .radius = 0.25, .mass = 2, .damping = 1, .dt = 0.1}};
    rules = boid_rules_plain();
    test_finally(free_world);
}

static void add(Vec3 position, Vec3 velocity) {
    array_push(&world.boids, (Boid){position, velocity});
}

static void play(int steps) {
    for (int step = 0; step < steps; step++)
        assert_true(boids_step(&world, &rules));
}

TEST(each_rule_gives_its_force) {
    for (int rule = 0; rule < 3; rule++) {
        begin();
        world.model.collision = 0.001;
        world.model.matching = 3;
        world.model.centering = 0.5;
        rules = (BoidRules){.avoid = rule == 0, .match = rule == 1, .centre = rule == 2};
        add((Vec3){0.1, 0, 0}, vec3_splat(0));
        add((Vec3){0.2, 0, 0}, (Vec3){0, 0.2, 0});
        add((Vec3){-0.4, 0, 0}, (Vec3){0, 0, 1}); /* out of sight */
        play(1);
        const Vec3 forces[] = {{-0.001 / 0.01, 0, 0}, {0, 3 * 0.2, 0}, {0.5, 0, 0}};
        assert_vec3(vec3_sub(world.boids.items[0].velocity, vec3_scale(forces[rule], 0.1 / 2)), 0, 0, 0, 1e-15);
    }
}

TEST(reference_divides_by_one_more) {
    begin();
    world.model.matching = 3;
    rules.divides_by_one_more = true;
    add((Vec3){0.1, 0, 0}, vec3_splat(0));
    add((Vec3){0.2, 0, 0}, (Vec3){0, 0.2, 0});
    play(1);
    assert_vec3(world.boids.items[0].velocity, 0, 3 * 0.1 * 0.1 / 2, 0, 1e-15);
}

TEST(lone_boid_is_damped_and_turned_by_the_wall) {
    begin();
    world.model.damping = 0.5;
    world.model.centering = world.model.matching = 9;
    add((Vec3){0.49, 0, 0}, (Vec3){0.4, 0.2, 0});
    play(1);
    assert_vec3(world.boids.items[0].position, 0.5, 0.01, 0, 1e-15);
    assert_vec3(world.boids.items[0].velocity, -0.2, 0.1, 0, 1e-15);
}

typedef struct {
    double distance;
    size_t id;
} Other;

static int nearer_first(const void *first, const void *second) {
    const Other *a = first, *b = second;
    return a->distance != b->distance ? (a->distance > b->distance) - (a->distance < b->distance)
                                      : (a->id > b->id) - (a->id < b->id);
}

/* The velocity that the manual's formula gives a boid, before the walls. */
static Vec3 plain_velocity(size_t id) {
    const TankModel *m = &world.model;
    Boid own = world.boids.items[id];
    Other others[600];
    size_t count = 0;
    for (size_t j = 0; j < world.boids.count; j++) {
        double distance = vec3_length(vec3_sub(own.position, world.boids.items[j].position));
        if (j != id && distance <= m->radius)
            others[count++] = (Other){distance, j};
    }
    qsort(others, count, sizeof(Other), nearer_first);
    count = m->num_neighbors > 0 ? (size_t)lesser((double)count, m->num_neighbors - 1) : count;
    Vec3 force = {0}, middle = {0};
    for (size_t j = 0; j < count; j++) {
        Boid other = world.boids.items[others[j].id];
        force =
            vec3_add_scaled(force, vec3_sub(own.position, other.position), m->collision / pow(others[j].distance, 3));
        force = vec3_add_scaled(force, vec3_sub(other.velocity, own.velocity), m->matching / (double)count);
        middle = vec3_add(middle, vec3_sub(other.position, own.position));
    }
    force = vec3_add_scaled(force, vec3_unit(middle), m->centering);
    return vec3_scale(vec3_add_scaled(own.velocity, force, m->dt / m->mass), m->damping);
}

TEST(flock_matches_the_plain_formula_for_both_headers) {
    const double crowds[] = {0, 1, 2, 16, 1000};
    for (size_t i = 0; i < COUNT_OF(crowds); i++) {
        begin();
        scene_of_boids(&world, 600, crowds[i]);
        world.model.radius = i == 0 ? 0.09 : world.model.radius; /* narrow enough for the grid */
        Vec3 expected[600];
        for (size_t id = 0; id < 600; id++)
            expected[id] = plain_velocity(id);
        play(1);
        assert_int_equal(world.gridded.count, i == 0 ? 600 : 0);
        for (size_t id = 0; id < 600; id++) {
            Boid boid = world.boids.items[id];
            if (vec3_inside(boid.position, vec3_scale(TANK_HALF, 0.9999)))
                assert_below(vec3_length(vec3_sub(boid.velocity, expected[id])), 1e-14);
        }
    }
}

TEST(grid_parts_coincident_boids_as_the_tree_does) {
    Vec3 velocities[2];
    for (int by_tree = 0; by_tree < 2; by_tree++) {
        begin();
        scene_of_boids(&world, 2000, 0);
        world.model.num_neighbors = by_tree ? 1999 : 0;
        world.boids.items[7] = world.boids.items[1500];
        play(1);
        assert_int_equal(world.gridded.count, by_tree ? 0 : 2000);
        assert_above(vec3_distance_squared(world.boids.items[7].position, world.boids.items[1500].position), 1e-10);
        velocities[by_tree] = world.boids.items[7].velocity;
    }
    assert_below(vec3_length(vec3_sub(velocities[0], velocities[1])), 1e-14);
}

TEST(coincident_boids_separate) {
    for (int crowd = 0; crowd <= 16; crowd += 16) {
        begin();
        world.model = (TankModel){0.01, 0.25, crowd, 0.13, 1e-5, 0.01, 0.01, 0, 0.999, 0.01};
        for (int i = 0; i < 50; i++)
            add((Vec3){0.1, 0.1, 0.1}, vec3_splat(0));
        play(20);
        for (size_t a = 0; a < 50; a++)
            for (size_t b = 0; b < a; b++)
                assert_above(vec3_distance_squared(world.boids.items[a].position, world.boids.items[b].position),
                             1e-10);
    }
}

TEST(two_coincident_boids_part_gently) {
    begin();
    world.model = (TankModel){0.01, 0.25, 0, 0.2, 1e-6, 0, 0, 0, 1, 0.01};
    add(vec3_splat(0), vec3_splat(0));
    add(vec3_splat(0), vec3_splat(0));
    play(1);
    assert_near(vec3_length(vec3_sub(world.boids.items[0].position, world.boids.items[1].position)), 1e-3, 1e-15);
    play(50);
    assert_below(vec3_length(world.boids.items[0].velocity), 0.15);
}

TEST(divergence_is_reported_and_leaves_finite_numbers) {
    begin();
    world.model.damping = 1e6;
    add(vec3_splat(0), (Vec3){1, 0, 0});
    assert_true(boids_step(&world, &rules));
    assert_false(boids_step(&world, &rules) && boids_step(&world, &rules));
    assert_true(isfinite(vec3_length(world.boids.items[0].velocity)));
}

TEST(food_enters_on_time_sinks_and_settles) {
    begin();
    array_push(&world.food, (Food){{0, 0.5, 0}, {0, -0.1, 0}, 0.3});
    array_push(&world.food, (Food){{0.2, 0.1, 0}, {0, 1, 0}, 0});
    play(3);
    assert_false(world.food.items[0].entered);
    assert_near(world.food.items[1].position.y, 0.1 - 3 * 0.1 * 0.01, 1e-15);
    play(1);
    assert_true(world.food.items[0].entered);
    assert_near(world.food.items[0].position.y, 0.25, 0.0101);
    assert_near(fabs(world.food.items[0].velocity.x), 0.00025, 0.00025 - 1e-12);
    play(60);
    Vec3 settled = world.food.items[0].position;
    play(10);
    assert_vec3(world.food.items[0].position, settled.x, -0.25, settled.z, 0);
}

TEST(boid_seeks_the_nearest_food_and_eats_it) {
    begin();
    world.model.hunger = 0.2;
    add((Vec3){0, -0.25, 0}, vec3_splat(0));
    array_push(&world.food, (Food){{-0.45, -0.25, 0}});
    array_push(&world.food, (Food){{0.4, -0.25, 0}});
    rules.food_range = 0.3;
    play(1);
    assert_vec3(world.boids.items[0].velocity, 0, 0, 0, 0);
    rules.food_range = 0;
    play(1);
    assert_vec3(world.boids.items[0].velocity, 0.01, 0, 0, 1e-15);
    while (world.boids.items[0].position.x < 0.38) {
        assert_int_equal(world.food.count, 2);
        play(1);
    }
    play(1);
    assert_int_equal(world.food.count, 1);
    assert_near(world.food.items[0].position.x, -0.45, 0);
}

TEST(ticks_take_whole_steps_as_the_clock_passes_them) {
    begin();
    for (int tick = 1; tick <= 60; tick++) {
        assert_true(boids_tick(&world, &rules));
        assert_int_equal((int)world.steps, tick / 6);
    }
}

TEST(boids_flee_the_predator_and_the_pointer) {
    for (int fear = 0; fear < 2; fear++) {
        begin();
        rules.predator = !fear;
        rules.fear = world.has_pointer = fear;
        world.predator.position = world.pointer = (Vec3){0.05, 0, 0};
        add(vec3_splat(0), vec3_splat(0));
        play(1);
        assert_below(world.boids.items[0].velocity.x, -0.01);
    }
}

TEST(boids_stay_out_of_obstacles) {
    begin();
    scene_of_boids(&world, 300, 0);
    rules.obstacles = rules.current = true;
    for (int look = 0; look < 100; look++) {
        play(3);
        for (size_t id = 0; id < 300; id++)
            for (int i = 0; i < TANK_OBSTACLES; i++)
                assert_above(vec3_length(vec3_sub(world.boids.items[id].position, extras_obstacles(&world)[i].centre)),
                             0.999 * extras_obstacles(&world)[i].radius);
    }
}

static const TankModel sample_model = {0.01, 0.1, 7, 1, 2e-4, 0.22, 2, 0.06, 0.9997, TICK_SECONDS};

static uint64_t looks_of_last_step(void) {
    uint64_t looks = 0;
    for (size_t i = 0; i < world.workers.count; i++)
        looks += world.workers.items[i].search.looks;
    return looks;
}

TEST(tick_of_tiny_steps_ends_early_and_its_clock_says_where) {
    for (int all_in_sight = 0; all_in_sight < 2; all_in_sight++) {
        begin();
        world.model = sample_model;
        world.model.dt = 1e-6;
        world.model.num_neighbors = all_in_sight ? 0 : 7;
        world.model.radius = 2;
        boids_set_count(&world, all_in_sight ? 3000 : 120);
        assert_true(boids_tick(&world, &rules) && world.core.slowed);
        assert_in_range((int)world.steps, 1, all_in_sight ? 20 : 10000);
        assert_near(world_seconds(&world.core), world.steps * 1e-6, 1e-15);
    }
}

TEST(live_crowd_is_thinned_alike_on_any_number_of_threads) {
    enum { COUNT = 50000 };
    const struct { double half_width, crowd; } crowds[] = {{0, 0}, {0.02, 0}, {0.02, COUNT / 2.0}};
    for (size_t i = 0; i < COUNT_OF(crowds); i++) {
        Boid *first = test_keep(memory_zeroed(COUNT * sizeof(Boid)));
        for (int threads = 1; threads <= 3; threads += 2) {
            threads_use(threads);
            begin();
            world.model = sample_model;
            world.model.num_neighbors = crowds[i].crowd;
            for (int id = 0; id < COUNT; id++)
                add(random_in_box(&world.core.random, vec3_splat(crowds[i].half_width)), vec3_splat(0));
            assert_true(boids_tick(&world, &rules) && world.core.slowed && world.steps == 1);
            assert_below(looks_of_last_step(), 4000.0 * COUNT); /* an exact step takes over COUNT x COUNT */
            for (int id = 0; id < COUNT; id++)
                assert_above(vec3_length(world.boids.items[id].velocity), 0);
            if (threads == 1)
                memcpy(first, world.boids.items, COUNT * sizeof(Boid));
        }
        threads_use(0);
        assert_memory_equal(first, world.boids.items, COUNT * sizeof(Boid));
    }
}

TEST(plain_step_heeds_every_neighbour_of_a_crowd_that_a_tick_would_thin) {
    enum { COUNT = 12000 };
    begin();
    world.model.radius = 2;
    world.model.matching = 1;
    boids_set_count(&world, COUNT);
    Indices neighbours = {0};
    Vec3 expected = vec3_add_scaled(world.boids.items[5].velocity, boids_explain(&world, &rules, 5, &neighbours).match,
                                    world.model.dt / world.model.mass);
    test_keep(neighbours.items);
    play(1);
    assert_int_equal(neighbours.count, COUNT - 1);
    assert_below(vec3_length(vec3_sub(world.boids.items[5].velocity, expected)), 1e-14);
    world.core.clock = 11; /* a tick before the next step is due */
    assert_true(boids_tick(&world, &rules) && world.core.slowed);
}

TEST(much_food_all_equally_far_is_searched_within_bounds) {
    enum { COUNT = 50000 };
    for (int at_one_point = 0; at_one_point < 2; at_one_point++) {
        begin();
        world.model =
            (TankModel){.size = 0.01, .num_neighbors = 1, .mass = 1, .hunger = 6, .damping = 1, .dt = TICK_SECONDS};
        for (int i = 0; i < COUNT; i++) {
            add(vec3_splat(0), vec3_splat(0));
            Vec3 direction = at_one_point ? (Vec3){1, 0, 0} : random_direction(&world.core.random);
            array_push(&world.food, (Food){vec3_scale(direction, 0.1)});
        }
        assert_true(boids_tick(&world, &rules));
        assert_int_equal(world.core.slowed, !at_one_point);
        assert_below(looks_of_last_step(), 4000.0 * COUNT);
        assert_near(vec3_length(world.boids.items[0].velocity), 6 * TICK_SECONDS, 1e-15);
    }
}

/* The default tank, with `count` fish. */
static void begin_roaming(size_t count) {
    begin();
    TankExtras extras;
    Error error;
    assert_true(tank_input_read(file_scanner(project_file("etc/sample.in")), &world, &extras, &error));
    boids_set_count(&world, count);
    world.roams = true;
}

static void check_clear_of_rocks(Vec3 point) {
    for (const Obstacle *rock = extras_obstacles(&world); rock < extras_obstacles(&world) + TANK_OBSTACLES; rock++)
        assert_above(vec3_length(extras_offset_from(rock, point)), 0.999 * rock->radius);
}

/* Means over all fish and each second of a run. The tank is cut into 4 x 2 parts, as seen from the front. */
typedef struct {
    double share_in[8], share_at_glass;
    double slowest, fastest; /* the mean speed in any one second */
    double agreement;        /* the cosine between the headings of a fish and its nearest neighbour */
} Survey;

static double agreement_of(size_t id) {
    const Boid *boids = world.boids.items, *nearest = &boids[id];
    double least = INFINITY;
    for (size_t other = 0; other < world.boids.count; other++) {
        double distance = vec3_distance_squared(boids[other].position, boids[id].position);
        if (other != id && distance < least) {
            least = distance;
            nearest = &boids[other];
        }
    }
    return vec3_dot(vec3_unit(boids[id].velocity), vec3_unit(nearest->velocity));
}

static Survey survey(int seconds) {
    Survey found = {.slowest = INFINITY};
    Random sampler = {1};
    double count = (double)world.boids.count, weight = 1 / (count * seconds);
    for (int second = 0; second < seconds; second++) {
        play(TICKS_PER_SECOND);
        double speed = 0;
        for (size_t id = 0; id < world.boids.count; id++) {
            Vec3 at = world.boids.items[id].position;
            found.share_in[(at.x > -0.25) + (at.x > 0) + (at.x > 0.25) + 4 * (at.y > 0)] += weight;
            found.share_at_glass += weight * !vec3_inside(at, vec3_sub(TANK_HALF, vec3_splat(0.005)));
            speed += vec3_length(world.boids.items[id].velocity) / count;
            if (rules.obstacles)
                check_clear_of_rocks(at);
        }
        found.agreement += agreement_of((size_t)random_between(&sampler, 0, count)) / seconds;
        found.slowest = lesser(found.slowest, speed);
        found.fastest = greater(found.fastest, speed);
    }
    return found;
}

static void check_lively(Survey found, double least_share) {
    for (int part = 0; part < 8; part++)
        assert_above(found.share_in[part], least_share);
    assert_below(found.share_at_glass, 0.05);
    assert_above(found.slowest, 0.04);
    assert_below(found.fastest, 0.25);
    assert_above(found.agreement, 0.6);
}

TEST(roaming_school_tours_the_whole_tank_and_eats_all_its_food) {
    for (int rocks = 0; rocks < 2; rocks++) {
        begin_roaming(120);
        rules.obstacles = rocks;
        check_lively(survey(60), 0.03);
        check_lively(survey(190), 0.06);
        assert_int_equal(world.food.count, 0);
        check_lively(survey(200), 0.06);
    }
}

TEST(one_fish_and_three_thousand_roam_too) {
    begin_roaming(1);
    world.food.count = 0;
    check_lively(survey(300), 0.03);
    begin_roaming(3000);
    check_lively(survey(30), 0.03);
}

TEST(roaming_fish_find_food_in_corners_and_where_a_rock_stands) {
    for (size_t count = 1; count <= 120; count += 119) {
        begin_roaming(count);
        rules.obstacles = true;
        world.food.count = 0;
        for (int corner = 0; corner < 4; corner++)
            array_push(&world.food, (Food){{corner & 1 ? 0.5 : -0.5, -0.25, corner & 2 ? 0.125 : -0.125}});
        for (int i = 0; i < TANK_OBSTACLES; i++) {
            assert_near(extras_obstacles(&world)[i].centre.y, -TANK_HALF.y, 0);
            array_push(&world.food, (Food){vec3_add(extras_obstacles(&world)[i].centre, (Vec3){0.01, 0, 0})});
        }
        play(1);
        for (size_t i = 0; i < world.food.count; i++)
            check_clear_of_rocks(world.food.items[i].position);
        play((count == 1 ? 120 : 30) * TICKS_PER_SECOND);
        assert_int_equal(world.food.count, 0);
    }
}

TEST(roaming_school_comes_for_dropped_food_before_it_lands) {
    for (int side = -1; side <= 1; side++) {
        begin_roaming(120);
        world.food.count = 0;
        play(10 * TICKS_PER_SECOND);
        array_push(&world.food, (Food){{0.45 * side, 0.2, 0}, {0, -0.02, 0}});
        play(12 * TICKS_PER_SECOND);
        assert_int_equal(world.food.count, 0);
    }
}

TEST(roaming_is_kept_in_a_snapshot_of_the_same_size_and_ends_with_clear) {
    begin_roaming(3);
    Bytes bytes = {0};
    boids_snapshot(&world, &bytes);
    test_keep(bytes.items);
    boids_clear(&world);
    assert_false(world.roams);
    boids_restore(&world, bytes.items);
    assert_true(world.roams);
    assert_int_equal(offsetof(Boids, boids), offsetof(Boids, has_pointer) + sizeof(double));
}
