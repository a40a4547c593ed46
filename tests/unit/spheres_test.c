/* The spheres, and the ways in which such programs usually fail. */
#include "harness/check.h"

#include "base/threads.h"
#include "sim/spheres/spheres_tick.h"
#include "support/scenes.h"

static Spheres world;
static SphereRules rules;
static Bodies bodies;

static void free_world(void) {
    spheres_free(&world);
    array_free(&bodies);
}

static void begin(size_t count, uint64_t seed, bool varied) {
    free_world();
    world = (Spheres){.core.random = random_stream(seed, STREAM_SPHERES), .radius = 0.15};
    rules = (SphereRules){.gravity = 2, .restitution = 0.9, .varied = varied};
    if (count > 0)
        spheres_restart(&world, &rules, count);
    bodies_of_spheres(&world, &bodies);
    test_finally(free_world);
}

static void add(double x, double y, double vx, double vy, double radius) {
    spheres_add(&world, world.core.next_id, (Vec3){x, y, 0}, (Vec3){vx, vy, 0}, radius);
}

static void play(int ticks) {
    for (int tick = 0; tick < ticks; tick++)
        spheres_tick(&world, &rules);
    bodies_of_spheres(&world, &bodies);
}

static Body sphere(uint32_t id) {
    for (size_t i = 0; i < bodies.count; i++)
        if (bodies.items[i].id == id)
            return bodies.items[i];
    FAIL("there is no sphere %u", id);
}

TEST(spheres_start_apart_at_the_classic_size) {
    begin(50, 1, false);
    assert_near(bodies_worst_overlap(&bodies), 0, 0);
    for (uint32_t id = 0; id < 50; id++)
        assert_true(sphere(id).radius == 0.15 && sphere(id).mass == 1 &&
                    vec3_inside(sphere(id).velocity, vec3_splat(1)));
    assert_near(spheres_radius_for(400), 0.075, 1e-15);
}

TEST(varied_spheres_span_five_to_one_with_mass_by_volume) {
    begin(50, 1, true);
    assert_near(sphere(0).radius / sphere(49).radius, 5, 1e-12);
    assert_near(sphere(0).mass / sphere(49).mass, 125, 1e-9);
    assert_near(bodies_worst_overlap(&bodies), 0, 0);
}

TEST(dropped_sphere_rebounds_to_081_of_its_height) {
    const double heights[] = {1.7, 1.23, 0.6, 0.2};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        begin(0, 1, false);
        add(0, heights[i] - 0.85, 0, 0, 0.15);
        do
            play(1);
        while (sphere(0).velocity.y < 0);
        double top = 0;
        for (; sphere(0).velocity.y > 0; play(1))
            top = sphere(0).position.y + 0.85;
        assert_near(top / heights[i], 0.81, 0.02 * 0.81);
    }
}

TEST(spheres_bounce_along_their_centres_weighted_by_mass) {
    begin(0, 1, false);
    rules.gravity = 0;
    add(-0.4, 0, 0.5, 0, 0.2); /* 8 times the mass */
    add(0, 0, 0, 0, 0.1);
    play(30);
    assert_vec3(sphere(0).velocity, 0.5 * (8 - 0.9) / 9, 0, 0, 1e-12);
    assert_vec3(sphere(1).velocity, 0.5 * 8 * 1.9 / 9, 0, 0, 1e-12);
}

TEST(overlapping_spheres_that_are_parting_do_not_cling) {
    begin(0, 1, false);
    rules.gravity = 0;
    add(-0.1, 0, -0.2, 0, 0.15);
    add(0.1, 0, 0.2, 0, 0.15);
    play(60);
    assert_vec3(sphere(1).velocity, 0.2, 0, 0, 1e-12);
    assert_above(sphere(1).position.x, 0.3);
}

TEST(sphere_does_not_cling_to_the_ceiling) {
    begin(0, 1, false);
    add(0, 0.85, 0, 0.01, 0.15);
    play(30);
    assert_near(sphere(0).velocity.y, -1, 0.02);
}

TEST(two_spheres_at_one_point_part_without_nan) {
    begin(0, 1, false);
    add(0, 0, 0, 0, 0.15);
    add(0, 0, 0, 0, 0.15);
    play(2);
    assert_below(bodies_worst_overlap(&bodies), 0.05);
    assert_below(vec3_length(sphere(0).velocity), 0.1);
}

TEST(fifty_spheres_never_gain_energy_never_sink_and_come_to_rest) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        begin(50, seed, false);
        double start = bodies_energy(&bodies, 2), least = start;
        for (int tick = 0; tick < 120 * TICKS_PER_SECOND; tick++) {
            play(1);
            assert_below(bodies_worst_overlap(&bodies), 0.05);
            assert_below(bodies_energy(&bodies, 2), least + 1e-3 * start);
            least = lesser(least, bodies_energy(&bodies, 2));
        }
        for (uint32_t id = 0; id < 50; id++)
            assert_below(fabs(sphere(id).velocity.y), 0.02);
    }
}

TEST(varied_spheres_do_not_sink_into_each_other) {
    begin(50, 3, true);
    for (int tick = 0; tick < 30 * TICKS_PER_SECOND; tick++) {
        play(1);
        assert_below(bodies_worst_overlap(&bodies), 0.05);
    }
}

TEST(pile_of_ten_thousand_overlaps_under_a_fifth_of_a_radius) {
    begin(10000, 1, false);
    for (int look = 0; look < 30; look++) {
        play(10);
        assert_below(bodies_worst_overlap(&bodies), 0.2);
    }
}

TEST(elastic_spheres_keep_their_energy_for_a_minute) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        begin(seed == 4 ? 500 : 50, seed, seed == 3);
        rules.restitution = 1;
        double before = bodies_energy(&bodies, 2);
        play(60 * TICKS_PER_SECOND);
        assert_near(bodies_energy(&bodies, 2) / before, 1, 0.01);
    }
}

TEST(drag_slows_exponentially) {
    begin(0, 1, false);
    rules = (SphereRules){.drag = 0.5};
    add(-0.5, 0, 0.4, 0, 0.15);
    play(120);
    assert_near(sphere(0).velocity.x, 0.4 * exp(-1), 1e-3);
}

TEST(spheres_scatter_again_when_the_countdown_ends) {
    begin(50, 1, false);
    rules.reset_seconds = 15;
    play(899);
    double settled = bodies_energy(&bodies, 2);
    assert_near(spheres_countdown(&world, &rules), TICK_SECONDS, 1e-12);
    play(1);
    assert_near(spheres_countdown(&world, &rules), 15, 0);
    assert_above(bodies_energy(&bodies, 2), 2 * settled);
}

static void begin_heap(size_t count, double half_width) {
    begin(0, 1, false);
    world.radius = spheres_radius_for(count);
    for (uint32_t id = 0; id < count; id++)
        spheres_add(&world, id, random_in_box(&world.core.random, vec3_splat(half_width)), vec3_splat(0), world.radius);
}

static size_t room_for_pairs(void) {
    size_t room = 0;
    for (size_t i = 0; i < world.layers.count; i++)
        room += world.layers.items[i].pairs.b.capacity;
    return room;
}

TEST(three_thousand_spheres_at_one_point_come_apart) {
    begin_heap(3000, 0);
    play(1);
    assert_true(world.core.slowed);
    play(120);
    assert_false(world.core.slowed);
    assert_below(room_for_pairs(), 2 * (CUBE_GRID_SPARE_PAIRS + CUBE_GRID_PAIRS_EACH * 3000));
    assert_below(bodies_worst_overlap(&bodies), 0.2);
}

/* It is as dense at every height, so nothing warns that a thick skin will hold too many pairs. */
TEST(packed_slab_with_a_fast_sphere_beside_it_misses_no_pair) {
    enum { ACROSS = 60, DEEP = 8 };
    begin(0, 1, false);
    rules.gravity = 0;
    world.radius = 1.0 / (ACROSS + 1);
    for (int i = 0; i < ACROSS * ACROSS * DEEP; i++) {
        int column = i % ACROSS, row = i / ACROSS % ACROSS, layer = i / ACROSS / ACROSS;
        Vec3 place = {column - (ACROSS - 1) / 2.0, row - (ACROSS - 1) / 2.0, layer};
        spheres_add(&world, world.core.next_id, vec3_scale(place, 2.01 * world.radius), vec3_splat(0), world.radius);
    }
    spheres_add(&world, world.core.next_id, (Vec3){0, 0, -0.5}, (Vec3){3, 0, 0}, world.radius);
    play(1);
    assert_false(world.core.slowed);
}

TEST(heap_of_spheres_is_cut_short_alike_on_any_number_of_threads) {
    enum { COUNT = 100000 };
    for (int clump = 0; clump < 2; clump++) {
        Bytes states[2] = {0};
        for (int run = 0; run < 2; run++) {
            threads_use(1 + 2 * run);
            begin_heap(COUNT, 0.01 * clump);
            rules.gravity = 20;
            play(1);
            assert_true(world.core.slowed && world.core.clock > 0 && world.core.clock < 1);
            assert_below(room_for_pairs(), 100 * COUNT);
            for (size_t i = 0; i < COUNT; i++) {
                assert_true(vec3_inside(world.spheres.items[i].position, vec3_splat(1)));
                bytes_append(&states[run], &world.spheres.items[i], offsetof(Sphere, wall_load));
            }
            test_keep(states[run].items);
        }
        threads_use(0);
        assert_memory_equal(states[0].items, states[1].items, states[0].count);
    }
}

TEST(sphere_falls_by_the_clock_in_a_tick_that_is_cut_short) {
    begin_heap(50000, 0);
    rules.gravity = 100;
    spheres_add(&world, 50000, vec3_splat(0.95), vec3_splat(0), world.radius);
    play(1);
    assert_below(world.core.clock, 1);
    assert_vec3(sphere(50000).velocity, 0, -100 * world_seconds(&world.core), 0, 1e-12);
}

static size_t spheres_inside(Body giant) {
    size_t inside = 0;
    FOR_EACH (const Body, body, &bodies)
        inside += body->id != giant.id && vec3_distance_squared(body->position, giant.position) < square(giant.radius);
    return inside;
}

TEST(huge_sphere_sweeps_tiny_ones_aside_and_takes_none_in) {
    enum { COUNT = 33000 };
    begin(0, 1, false);
    rules.gravity = 0;
    world.radius = 0.004;
    for (int i = 0; i < COUNT; i++)
        add(0, 0, 0, 0, world.radius);
    add(0, 0, 0, 0, 0.5);
    spheres_scatter(&world);
    for (int tick = 0; tick < 18; tick++) {
        play(1);
        assert_false(world.core.slowed);
        assert_int_equal(spheres_inside(sphere(COUNT)), 0);
    }
}

TEST(giants_bounce_off_each_other_and_come_to_rest_among_small_spheres) {
    begin(1100, 1, false);
    rules.restitution = 0.3;
    for (int i = 0; i < 12; i++)
        add(0, 0, 0, 0, 0.2);
    spheres_scatter(&world);
    play(300);
    assert_int_equal(world.giants.count, 12);
    assert_below(bodies_worst_overlap(&bodies), 0.2);
    for (uint32_t id = 1100; id < 1112; id++)
        assert_below(vec3_length(sphere(id).velocity), 0.05);
}

TEST(heap_of_giants_is_ticked_within_bounds) {
    enum { COUNT = 20000 };
    begin(COUNT, 1, false);
    for (int i = 0; i < COUNT; i++)
        add(0, 0, 0, 0, 0.5);
    play(1);
    assert_true(world.core.slowed && world.core.clock > 0);
    assert_below(room_for_pairs(), 100 * COUNT);
}
