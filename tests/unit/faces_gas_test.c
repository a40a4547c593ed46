/* The faces as a gas, against the textbook: pressure, pistons, heat, sources and drains. */
#include "unit/faces_rig.h"

static double temperature(void) {
    return faces_temperature(&world, &rules);
}

static uint32_t add_region(FixtureKind kind, Box2 box) {
    assert_int_equal(faces_add_fixture(&world, (Fixture){.kind = kind, .region = {box, "name_1"}}), BOUNCE_OK);
    return world.last_fixture_id;
}

static BounceStatus add_source(Source source) {
    return faces_add_fixture(&world, (Fixture){.kind = FIXTURE_SOURCE, .source = source});
}

TEST(thin_gas_obeys_the_ideal_gas_law) {
    for (int ghosts = 0; ghosts < 2; ghosts++) {
        begin(0, 1);
        rules.ghosts = ghosts;
        fill(1000, 0.002, 1);
        assert_near(play(30) * faces_area(&world) / (1000 * temperature()), 1, 0.02);
    }
}

TEST(dense_gas_obeys_the_equation_of_hard_discs) {
    begin(0, 1);
    fill(2000, 0, 0.5);
    play(1);
    double ratio = play(10) * faces_area(&world) / (2000 * temperature());
    assert_near(ratio / ((1 + square(0.3) / 8) / square(1 - 0.3)), 1, 0.04); /* Henderson's, for a coverage of 0.3 */
}

TEST(slow_squeeze_to_half_doubles_the_temperature_and_is_reversible) {
    begin(0, 1);
    fill(1000, 0.002, 1);
    double before = temperature();
    faces_move_piston(&world, 0, 0.02);
    play(51);
    assert_true(faces_area(&world) == 2 && world.piston.speed == 0 && !world.piston.stalled);
    assert_near(temperature() / before, 2, 2 * 0.04);
    assert_int_equal(add(0.5, 0, 0.1, 0, 0), BOUNCE_OUTSIDE);
    faces_move_piston(&world, 1, 0.02);
    play(51);
    assert_near(temperature() / before, 1, 0.04);
}

TEST(piston_adds_twice_its_speed) {
    begin(0, 1);
    add(0.5, 0, 0.1, 0.3, 0);
    faces_move_piston(&world, 0, 0.1); /* they meet after a second */
    play(2);
    assert_vec2(face(0)->velocity, -0.5, 0, 1e-15);
    assert_vec2(face(0)->position, 0.3, 0, 1e-13);
    assert_near(faces_right(&world), 0.8, 1e-13);
}

TEST(piston_stalls_before_it_would_crush) {
    for (int variant = 0; variant < 16; variant++) {
        begin(variant & 4 ? 2 : 0, variant & 8 ? 0.2 : 1);
        if (variant % 4 == 0)
            add(0, 0, 0.2, 0.3, 0.1);
        for (int i = 0; i < 5 && variant % 4 == 1; i++)
            add(-0.8 + 0.3 * i, -0.9, 0.1, 0, 0);
        if (variant % 4 == 2)
            fill(150, 0, 0.5);
        if (variant % 4 == 3) {
            add_wall(0, -1, 0.2, 1);
            add(0.5, 0, 0.1, 0.1, 0.2);
        }
        faces_move_piston(&world, -1, 0.5);
        play(4);
        assert_true(world.piston.stalled);
        double stop = faces_right(&world);
        bool is_pile = variant == 14; /* whose bottom row may lock from side to side at any width */
        assert_below(stop, is_pile ? 1 : variant % 4 == 2 ? 0.1 : 0.45);
        play(0.2);
        assert_near(faces_right(&world), stop, 0);
        assert_below(worst_overlap(), 1e-9);
    }
}

TEST(heat_scales_every_velocity_alike) {
    begin(0, 1);
    add(0, 0, 0.1, 3, 0);
    add(0.5, 0, 0.1, 0, -1);
    assert_near(temperature(), 2.5, 1e-15);
    faces_heat(&world, &rules, 10);
    assert_vec2(face(0)->velocity, 6, 0, 1e-14);
    assert_vec2(face(1)->velocity, 0, -2, 1e-14);
    faces_heat(&world, &rules, 0);
    assert_vec2(face(0)->velocity, 0, 0, 0);
    faces_heat(&world, &rules, 2);
    assert_near(vec2_length(face(1)->velocity), 2, 1e-14);
}

TEST(warm_sides_give_ghosts_maxwells_speeds_and_the_barometric_law) {
    begin(1, 1);
    rules.ghosts = true;
    rules.wall_temperature = 1;
    fill(4000, 0.001, 0.1);
    const Region *upper = &faces_find_fixture(&world, add_region(FIXTURE_ZONE, (Box2){{-1, 0}, {1, 1}}))->region;
    play(20);
    double heat = 0, high = 0, fast = 0;
    for (int sample = 0; sample < 20; sample++) {
        play(1);
        heat += temperature() / 20;
        high += (double)faces_count_in(&world, upper) / (20 * 4000);
        for (size_t i = 0; i < 4000; i++)
            fast += (vec2_length(world.faces.items[i].velocity) > 2) / (20 * 4000.0);
    }
    assert_near(heat, 1, 0.02);
    assert_near(fast, exp(-2), 0.01);              /* exp(-m v^2 / 2 kT) */
    assert_near(high / (1 - high), exp(-1), 0.02); /* exp(-m g h / kT) */
}

TEST(ghosts_pass_through_each_other_and_not_through_walls) {
    begin(0, 1);
    rules.ghosts = true;
    add_wall(0.6, -1, 0.6, 1);
    add(0, 0, 0.1, 0, 0);
    assert_int_equal(add(-0.05, 0, 0.1, 0.55, 0), BOUNCE_OK);
    assert_int_equal(add(0.55, 0, 0.1, 0, 0), BOUNCE_BLOCKED);
    play(2);
    assert_vec2(face(1)->position, -0.05, 0, 1e-14);
    assert_true(face(0)->generation == 1 && face(0)->position.x == 0);
    assert_int_equal(faces_at(&world, (Vec2){0, 0})->id, 1);
}

TEST(source_spaces_its_faces_evenly_and_a_drain_counts_them) {
    begin(0, 1);
    assert_int_equal(add_source((Source){{-0.99, 0}, {1, 0.1, {1, 0}}, 1, 0, 1}), BOUNCE_OUTSIDE);
    assert_int_equal(add_source((Source){{-0.9, 0}, {1, 0.002, {1, 0}}, 150, 0, 200}), BOUNCE_OK);
    uint32_t drain = add_region(FIXTURE_DRAIN, (Box2){{0.5, -0.1}, {0.7, 0.1}});
    play(0.99);
    for (uint32_t id = 0; id < 148; id++)
        assert_vec2(face(id)->position, -0.9 + 59.0 / 60 - id / 150.0, 0, 1e-13);
    assert_int_equal(world.faces.count, 148);
    play(2);
    assert_true(world.faces.count == 0 && faces_find_fixture(&world, drain)->region.drained == 200);
}

TEST(drain_takes_a_face_that_would_cross_it_between_two_ticks) {
    begin(0, 1);
    uint32_t drain = add_region(FIXTURE_DRAIN, (Box2){{0, -1}, {0.05, 1}});
    add(-0.545, 0, 0.05, 4, 0);
    add(0.13, 0, 0.05, 0, 0); /* it would be struck later in the same tick */
    play(9 * TICK_SECONDS);
    assert_true(world.faces.count == 1 && faces_find_fixture(&world, drain)->region.drained == 1);
    assert_vec2(world.exits.items[0].face.position, 0, 0, 1e-11);
    assert_near(face(1)->velocity.x, 0, 0);
}

TEST(drain_follows_the_true_path_with_its_bounces_and_its_arch) {
    const struct {
        double gravity, x, y, vx, vy;
        Box2 drain;
        bool is_taken;
    } cases[] = {
        {0, 0.85, 0, 6, 0, {{0.89, -1}, {1, 1}}, true},          /* in and out again, off the side */
        {0, 0.85, 0, 6, 0, {{0.91, -1}, {1, 1}}, false},         /* it turns at 0.9 */
        {0, 0.85, 0, 6, 6, {{0.84, 0.04}, {0.86, 0.06}}, false}, /* on the chord, and not on the path */
        {60, 0, 0, 0, 0.5, {{-1, 0.002}, {1, 1}}, true},         /* it rises by 0.00208, and is back in a tick */
        {60, 0, 0, 0, 0.5, {{-1, 0.0021}, {1, 1}}, false},
        {0, -0.02, 0.01, 3, -3, {{-0.5, -0.5}, {-0.009, 0}}, true}, /* across a corner */
        {0, 0, 0, 3, 0, {{0.01, 0}, {0.02, 1}}, true},              /* along the bottom edge, which is its own */
        {0, 0, 0, 3, 0, {{0.01, -1}, {0.02, 0}}, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        begin(cases[i].gravity, 1);
        add_region(FIXTURE_DRAIN, cases[i].drain);
        add(cases[i].x, cases[i].y, 0.1, cases[i].vx, cases[i].vy);
        play(TICK_SECONDS);
        assert_int_equal(world.faces.count, !cases[i].is_taken);
    }
}

static void pour_a_pile(void) {
    begin(2, 0.5);
    fill(100, 0, 0.5);
}

/* A hundred faces of 1 kg weigh 200 N, and the sides are 8 m long. */
TEST(pressure_is_the_weight_that_the_floor_bears) {
    for (int build = 0; build < 3; build++) {
        pour_a_pile();
        play(3);
        if (build == 1)
            assert_int_equal(add_peg(0, 0.9, 0.05, 0), BOUNCE_OK);
        if (build == 2) /* a shelf that nothing lies on */
            assert_int_equal(add_wall(-1, 0.8, 1, 0.8), BOUNCE_OK);
        play(7);
        assert_near(play(2), 25, 0.25);
    }
}

TEST(pressure_leaves_out_what_a_shelf_bears_and_nothing_else) {
    begin(2, 0.5);
    add_wall(-1, 0, 1, 0);
    fill(100, 0.06, 0);
    play(12);
    double below = 0;
    for (size_t i = 0; i < world.faces.count; i++)
        below += world.faces.items[i].position.y < 0;
    assert_true(below > 30 && below < 70);
    assert_near(play(2), below * 2 / 8, 0.25);
}

TEST(pressure_counts_a_face_that_bounces_on_a_sleeping_one) {
    begin(2, 1);
    rules.wall_loss = 0.5;
    rules.density = true;
    add_wall(-0.5, -1, -0.5, -0.4);
    add_wall(0.5, -1, 0.5, -0.4);
    add(0, -0.5, 0.5, 0, 0);
    add(0, 0.35, 0.1, 0, 0); /* it falls for 0.5 s */
    double pressure = play(10);
    assert_int_equal(face(0)->rest, FACE_ASLEEP);
    assert_near(pressure, PI * (0.25 + 0.01) * 2 / 8, 1e-6);
}

TEST(source_waits_for_room_and_keeps_within_its_spread) {
    begin(0, 1);
    add(0, 0, 0.1, 0, 0);
    add_source((Source){{0, 0}, {1, 0.001, {0, 0.5}}, 50, 0.3, 50});
    play(1);
    assert_int_equal(world.faces.count, 1);
    faces_remove(&world, face(0));
    play(1.2);
    assert_int_equal(world.faces.count, 50);
    double widest = 0;
    for (uint32_t id = 1; id <= 50; id++) {
        assert_near(vec2_length(face(id)->velocity), 0.5, 1e-15);
        widest = greater(widest, fabs(atan2(face(id)->velocity.x, face(id)->velocity.y)));
    }
    assert_near(widest, 0.28, 0.02);
}

TEST(fast_source_does_not_shoot_through_a_wall) {
    begin(0, 1);
    add_wall(0, -1, 0, 1);
    add_source((Source){{-0.1, 0}, {1, 0.01, {30, 3}}, 1e9, 0, 100});
    const Region *beyond = &faces_find_fixture(&world, add_region(FIXTURE_ZONE, (Box2){{0, -1}, {1, 1}}))->region;
    play(1);
    assert_above(world.faces.count, 30);
    assert_int_equal(faces_count_in(&world, beyond), 0);
}

TEST(flood_from_a_source_is_spread_over_many_ticks) {
    begin(0, 1);
    rules.ghosts = true;
    add_source((Source){{0, 0}, {1, 0.001, {0.1, 0}}, 1e12, PI, MAX_BODIES});
    play(TICK_SECONDS);
    assert_in_range(world.faces.count, 1000, MAX_BODIES / 20);
}

TEST(regions_need_a_proper_name) {
    begin(0, 1);
    Fixture zone = {.kind = FIXTURE_ZONE, .region = {{{0, 0}, {1, 1}}, "a,b"}};
    assert_int_equal(faces_add_fixture(&world, zone), BOUNCE_INVALID);
    memset(zone.region.name, 'a', sizeof zone.region.name);
    assert_int_equal(faces_add_fixture(&world, zone), BOUNCE_INVALID);
    zone.region.name[MAX_NAME_BYTES] = 0;
    assert_int_equal(faces_add_fixture(&world, zone), BOUNCE_OK);
}

TEST(large_gas_of_two_typed_masses_comes_to_one_temperature) {
    begin(0, 1);
    fill(1000, 0.005, 1);
    for (uint32_t id = 0; id < 1000; id += 2)
        assert_int_equal(bounce_set_mass(&world, id, 4), BOUNCE_OK);
    assert_int_equal(bounce_set_mass(&world, 0, 0), BOUNCE_INVALID);
    play(5);
    assert_near(temperature(), (4 + 1) / 4.0, 1e-12);
    double heavy = 0;
    for (uint32_t id = 0; id < 1000; id += 2)
        heavy += 4 * square(vec2_length(face(id)->velocity)) / 2 / 500;
    assert_near(heavy / temperature(), 1, 0.1);
}

/* The sides of the larger arena are never reached, so the two must agree to the bit. */
TEST(open_sides_give_what_a_far_larger_arena_would) {
    for (int variant = 0; variant < 16; variant++) {
        Faces roomy = {0};
        int seconds = variant & 8 ? 1 : 4; /* a crowd must stay within its horizon */
        begin(variant & 1 ? 3 : 0, 1);
        add(0, 0, variant & 2 ? 0.4 : 0.02, 2, 0);
        fill(variant & 8 ? 300 : 90, variant & 8 ? 0.02 : 0.04, 2);
        for (size_t i = 0; i < world.faces.count && variant & 4; i++)
            world.faces.items[i].velocity.x += 6;
        add_wall(3, -5, 6, 4);
        add_peg(-2, -3, 1, 0);
        faces_copy(&roomy, &world);
        assert_true(faces_resize(&roomy, (Vec2){100, 100}));
        for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++)
            faces_tick(&roomy, &rules);
        rules.open_sides = true;
        assert_near(play(seconds), 0, 0);
        FOR_EACH (const Face, expected, &roomy.faces)
            assert_vec2(face(expected->id)->position, expected->position.x, expected->position.y, 0);
        faces_free(&roomy);
    }
}

TEST(faces_fall_for_ever_through_open_sides_at_no_more_work) {
    begin(10, 0.5);
    rules.open_sides = true;
    fill(500, 0, 1);
    assert_int_equal(bounce_tie(&world, 0, 1, 0, NULL), BOUNCE_OK);
    for (int second = 0; second < 60; second++) {
        play(1);
        assert_below((double)world.work.looks, 500);
    }
    FOR_EACH (const Face, falling, &world.faces)
        assert_near(falling->position.y / (-10 * 60 * 60 / 2.0), 1, 0.01);
    rules.open_sides = false;
    rules.gravity = 0;
    play(1);
    assert_int_equal(world.faces.count, 500);
    assert_below(worst_overlap(), 1e-9);
}

TEST(gas_in_a_ring_takes_no_notice_of_a_face_that_has_flown_far) {
    begin(0, 1);
    rules.open_sides = true;
    fill(500, 0, 0.5);
    faces_add_fixture(&world, (Fixture){.kind = FIXTURE_ARC, .arc = arc_of((Vec2){0, 0}, 1.5, 0, 360)});
    play(5);
    size_t usual = world.work.looks;
    assert_int_equal(add(3, 0, face(0)->radius, 200, 0), BOUNCE_OK);
    for (int second = 0; second < 10; second++) {
        play(1);
        assert_below((double)world.work.looks, 4.0 * (double)usual);
    }
    assert_vec2(face(500)->position, 2003, 0, 1e-9);
}

TEST(closing_the_sides_counts_the_faces_that_have_no_room) {
    begin(0, 1);
    rules.open_sides = true;
    play(0.1);
    add(5, 0, 0.9, 0, 0);
    add(9, 0, 0.9, 0, 0);
    rules.open_sides = false;
    play(0.1);
    assert_true(world.faces.count == 1 && world.strays.returned == 1 && world.strays.lost == 1);
}

static int count_halts(double seconds) {
    int halts = 0;
    for (double until = world_seconds(&world.core) + seconds; world_seconds(&world.core) < until && halts < 100000;) {
        faces_tick(&world, &rules);
        halts += world.core.halted;
    }
    return halts;
}

TEST(bouncing_face_halts_at_each_landing_until_it_lies) {
    begin(9.8, 0.5);
    rules.halts_at_landing = true;
    add(0, 0.1, 0.1, 0.2, 0);
    assert_int_equal(count_halts(10), 4); /* at 4.4, 2.2, 1.1 and 0.55 m/s */
}

TEST(faces_that_rest_or_slide_do_not_halt) {
    for (int variant = 0; variant < 8; variant++) {
        begin(variant & 1 ? 9.8 : 2, variant & 2 ? 0.5 : 0);
        fill(variant & 4 ? 60 : 1, 0.08, 0.5);
        play(variant & 4 ? 15 : 5);
        rules.halts_at_landing = rules.halts_at_collision = true;
        assert_int_equal(count_halts(5), 0);
    }
}

TEST(bobs_that_lean_on_each_other_do_not_halt) {
    begin(9.8, 0);
    rules.halts_at_collision = true;
    for (uint32_t id = 0; id < 2; id++) {
        add(id ? 0.1 : -0.1, 0, 0.1, 0, 0);
        assert_int_equal(bounce_hang(&world, id, (BounceVec2){0, 0.5}, 0, NULL), BOUNCE_OK);
    }
    assert_int_equal(count_halts(5), 0);
}

TEST(large_gas_halts_at_each_of_its_collisions) {
    begin(0, 1);
    fill(600, 0.005, 1);
    rules.halts_at_collision = true;
    int64_t halts = count_halts(0.1), collided = 0;
    FOR_EACH (const Face, each, &world.faces)
        collided += each->generation - 1;
    assert_above((double)halts, 10);
    assert_int_equal(collided, 2 * halts);
}

static void add_gas(size_t count, double mass, double kt) {
    assert_int_equal(bounce_add_gas(&world, &(BounceGas){count, 0.003, mass, kt, -100, 100}), BOUNCE_OK);
}

TEST(new_gas_has_maxwells_speeds_its_exact_temperature_and_no_momentum) {
    begin(0, 1);
    add_gas(10000, 4, 0.7);
    assert_near(temperature(), 0.7, 1e-13);
    Vec2 momentum = {0, 0};
    double below[3] = {0};
    FOR_EACH (const Face, each, &world.faces) {
        momentum = vec2_add_scaled(momentum, each->velocity, 4);
        for (int i = 0; i < 3; i++)
            below[i] += 4 * vec2_dot(each->velocity, each->velocity) / 2 < ldexp(0.7, 2 * i - 2);
    }
    assert_vec2(momentum, 0, 0, 1e-10);
    for (int i = 0; i < 3; i++) /* in two dimensions the energies are exponential */
        assert_near(below[i] / 10000, 1 - exp(-ldexp(1, 2 * i - 2)), 0.015);
    assert_int_equal(bounce_add_gas(&world, &(BounceGas){50, 0.5, 1, 1, -1, 1}), BOUNCE_FULL);
    assert_int_equal(bounce_add_gas(&world, &(BounceGas){50, 0.003, 0, 1, -1, 1}), BOUNCE_INVALID);
    begin(0, 1);
    add_gas(1, 2, 9);
    assert_near(vec2_length(face(0)->velocity), 3, 1e-14);
}

TEST(thermostat_gives_boyles_law_through_a_squeeze_to_half) {
    begin(0, 1);
    rules.thermostat = 2;
    add_gas(200, 1, 0.5);
    for (int stage = 0; stage < 3; stage++) {
        faces_move_piston(&world, 1 - stage / 2.0, 0.25);
        play(3);
        assert_near(temperature(), 2, 1e-12);
        assert_near(faces_area(&world), 4 - stage, 1e-12);
        double ratio = play(100) * faces_area(&world) / (200 * 2);
        assert_near(ratio, 1, 0.02);
    }
}

static double mean_area(int seconds) {
    double sum = 0;
    for (int i = 0; i < 10 * seconds; i++) {
        play(0.1);
        sum += faces_area(&world);
    }
    return sum / (10 * seconds);
}

TEST(loaded_piston_gives_charless_law) {
    begin(0, 1);
    assert_true(faces_resize(&world, (Vec2){2, 1}));
    add_gas(400, 1, 1);
    faces_load_piston(&world, 100, 0);
    for (int stage = 0; stage < 3; stage++) {
        rules.thermostat = 0.75 + 0.5 * stage;
        double expected = 400 * rules.thermostat / 100;
        play(8);
        double area = mean_area(100), pressure = play(50);
        assert_near(area / expected, 1, 0.02);
        assert_near(pressure / 100, 1, 0.02);
    }
    rules.thermostat = 4;
    play(5);
    assert_near(faces_area(&world), 8, 0.01); /* at the edge */
    assert_int_equal(faces_count_in(&world, &(Region){.box = {{-2, -1}, {faces_right(&world), 1}}}), 400);
    faces_move_piston(&world, 1, 1);
    play(2);
    assert_true(world.piston.load == 0 && faces_area(&world) == 6);
}

/* The work of the load all goes into the gas, so N kT + P A stays as it was. At rest the two are equal. */
TEST(sudden_load_on_a_gas_with_no_thermostat_keeps_its_enthalpy) {
    begin(0, 1);
    add_gas(400, 1, 1);
    faces_load_piston(&world, 300, 0);
    play(10);
    for (int turn = 0; turn < 2; turn++) {
        assert_near(mean_area(60) * 300 / ((400 + 300 * 4) / 2.0), 1, 0.02);
        assert_near((400 * temperature() + 300 * faces_area(&world)) / (400 + 300 * 4), 1, 0.01);
    }
}

TEST(loaded_piston_crushes_nothing_and_lets_nothing_by) {
    for (int variant = 0; variant < 16; variant++) {
        begin(variant & 1 ? 2 : 0, variant & 2 ? 0.2 : 1);
        rules.thermostat = variant % 3 == 0 ? 0.01 : 0;
        fill(variant & 4 ? 30 : 1, 0.1, 0.3);
        faces_load_piston(&world, 1e6, variant & 8 ? 1e-9 : 0);
        for (int tick = 0; tick < 4 * TICKS_PER_SECOND; tick++) {
            faces_tick(&world, &rules);
            assert_false(world.core.slowed);
            assert_below(worst_overlap(), 1e-6);
        }
        assert_below(faces_area(&world), 3);
    }
}
