/* Walls, pegs and bumpers against closed-form results, and the rules for building with them. */
#include "sim/faces/faces_scratch.h"
#include "unit/faces_rig.h"

TEST(falling_contact_time_solves_the_quartic) {
    const Vec2 down = {0, -2};
    assert_near(disc_time_to_contact_falling((Vec2){0, 1.5}, (Vec2){0, 0}, down, 0.5, 9), 1, 1e-15);
    /* A 3-4-5 triangle after a second: lobbed at the disc, it lands on it. */
    assert_true(isinf(disc_time_to_contact_falling((Vec2){-1.3, 0.4}, (Vec2){1, 1}, down, 0.5, 0.99)));
    assert_near(disc_time_to_contact_falling((Vec2){-1.3, 0.4}, (Vec2){1, 1}, down, 0.5, 9), 1, 1e-15);
    /* Thrown straight up from touching, it comes back after 2 v / g. */
    assert_near(disc_time_to_contact_falling((Vec2){0, 0.5}, (Vec2){0, 0.25}, down, 0.5, 9), 0.25, 1e-15);
    assert_near(disc_time_to_contact_falling((Vec2){0, 0.5}, (Vec2){0, 0}, down, 0.5, 9), 0, 0);
    /* Over the top at more than sqrt(g R), it flies clear. */
    assert_true(isinf(disc_time_to_contact_falling((Vec2){0, 0.5}, (Vec2){1.001, 0}, down, 0.5, 9)));
}

TEST(graze_is_told_from_a_miss_by_a_hair) {
    for (int side = -1; side <= 1; side += 2) {
        double time = disc_time_to_contact_falling((Vec2){0.5 + side * 1e-14, 1}, (Vec2){0, 0}, (Vec2){0, -2}, 0.5, 9);
        assert_true(side > 0 ? isinf(time) : fabs(time - sqrt(1 - 1e-7)) < 1e-9);
    }
}

/* Against small steps along the flight, which know nothing of derivatives. */
TEST(falling_contact_is_the_first_that_stepping_finds) {
    Random random = {3};
    int hits = 0;
    for (int trial = 0; trial < 3000; trial++) {
        Vec3 from = random_in_box(&random, vec3_splat(1)), throw = random_in_box(&random, (Vec3){1, 3, 0});
        Face flier = {.position = vec2_from_vec3(from), .velocity = vec2_from_vec3(throw), .radius = 0.1};
        Fixture peg = {.kind = FIXTURE_PEG, .peg = {{0, 0}, 0.3}};
        Fixture wall = {.kind = FIXTURE_WALL, .wall = {{-0.4, from.z / 2}, {0.4, 0}}},
                *fixture = trial % 2 ? &peg : &wall;
        if (fixture_distance(fixture, flier.position) < flier.radius)
            continue;
        double time = fixture_contact_time(fixture, &flier, 3, 2);
        for (int step = 0; step < 1000 * lesser(time, 2); step++)
            assert_above(fixture_distance(fixture, face_position_at(&flier, step / 1000.0, 3)), 0.1 - 1e-14);
        if (time <= 2)
            assert_near(fixture_distance(fixture, face_position_at(&flier, time, 3)), 0.1, 1e-14);
        hits += time <= 2;
    }
    assert_above(hits, 300);
}

TEST(slanted_wall_is_a_mirror_and_leaves_the_generation) {
    begin(0, 1);
    add_wall(-0.5, -0.5, 0.5, 0.5);
    add(-0.5 - 0.1 * sqrt(2), 0, 0.1, 0.5, 0);
    play(2);
    assert_vec2(face(0)->position, -0.1 * sqrt(2), 0.5, 1e-14);
    assert_vec2(face(0)->velocity, 0, 0.5, 1e-15);
    assert_int_equal(face(0)->generation, 1);
}

TEST(end_of_a_wall_is_a_point) {
    begin(0, 1);
    add_wall(0, 0, 0, -0.5);
    add(-0.58, 0.06, 0.1, 0.5, 0); /* it touches along (-0.8, 0.6) */
    add(-0.9, 0.1000001, 0.1, 0, 0);
    play(1.5);
    assert_vec2(face(0)->velocity, 0.5 - 0.8 * 0.8, 0.8 * 0.6, 1e-14);
}

TEST(drop_on_a_peg_flies_off_level) {
    begin(2, 1);
    add_peg(0, -0.5, 0.2, 0);
    double side = 0.3 * sqrt(0.5); /* it lands at 45 degrees, after half a second, at a speed of 1 */
    add(side, -0.5 + side + 0.25, 0.1, 0, 0);
    play(0.75);
    assert_vec2(face(0)->position, side + 0.25, -0.5 + side - 0.0625, 1e-14);
    assert_vec2(face(0)->velocity, 1, -0.5, 1e-14);
}

TEST(bumper_adds_its_kick_and_is_named_in_the_contact) {
    begin(0, 0.5);
    add_wall(0, 0.5, 0.5, 0.5);
    add_peg(0, 0, 0.1, 0.7);
    add(-0.201, 0, 0.1, 0.4, 0);
    play(TICK_SECONDS);
    assert_vec2(face(0)->velocity, -0.9, 0, 1e-15);
    assert_true(world.contacts.count == 1 && world.contacts.items[0].fixture == 2);
    assert_near(world.impulse, 0, 0);
}

TEST(bumper_takes_a_face_up_to_its_top_speed_and_no_further) {
    const double cases[][3] = {{1, 0, 6}, {4, 0, 12}, {1, 2.5, 2.5}}; /* the kick, the top as given, and as it is */
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        begin(0, 1);
        for (int side = -1; side <= 1; side += 2)
            faces_add_fixture(&world,
                              (Fixture){.kind = FIXTURE_PEG, .peg = {{side * 0.5, 0}, 0.05, cases[i][0], cases[i][1]}});
        add(0, 0, 0.1, 0.3, 0);
        play(12);
        assert_near(vec2_length(face(0)->velocity), cases[i][2], 1e-9);
    }
}

TEST(bumper_is_a_peg_to_a_face_that_was_thrown_faster_than_its_top) {
    begin(0, 1);
    add_peg(0.5, 0, 0.05, 1);
    add(0, 0, 0.1, 9, 0);
    play(0.1);
    assert_vec2(face(0)->velocity, -9, 0, 1e-12);
}

TEST(faces_among_bumpers_do_not_heat_up_by_handing_on_their_kicks) {
    begin(0, 1);
    for (int i = -1; i <= 1; i++)
        add_peg(0.5 * i, 0.2 * i, 0.05, 1);
    fill(5, 0.1, 0.3);
    play(600);
    assert_below(sqrt(2 * faces_temperature(&world, &rules)), 1.5 * 6);
}

TEST(face_slides_down_a_ramp_at_g_sine) {
    for (int restitution = 0; restitution <= 1; restitution++) {
        begin(2, restitution);
        add_wall(-0.8, 0.6, 0.8, -0.6); /* the sine is 0.6 */
        assert_int_equal(add(-0.4 + 0.06, 0.3 + 0.08, 0.1, 0, 0), BOUNCE_OK);
        play(1);
        assert_near(vec2_dot(face(0)->velocity, (Vec2){0.8, -0.6}), 1.2, 1e-12);
        assert_vec2(face(0)->position, -0.34 + 0.6 * 0.8, 0.38 - 0.6 * 0.6, 1e-4);
    }
}

TEST(face_slides_off_a_peg_at_two_thirds_of_its_height) {
    begin(0.2, 1);
    add_peg(0, 0, 0.5, 0);
    add(0.6 * sin(0.01), 0.6 * cos(0.01), 0.1, 0, 0);
    double last_touch = 1;
    while (face(0)->position.y > 0) {
        play(TICK_SECONDS);
        if (world.contacts.count > 0)
            last_touch = contact_position(&world.contacts.items[world.contacts.count - 1]).y / 0.5;
    }
    assert_near(last_touch, 2.0 / 3, 0.02);
}

TEST(energy_holds_for_a_minute_among_pegs_and_slanted_walls) {
    begin(2, 1);
    rules.density = true;
    add_wall(-1, -0.3, -0.1, -0.8);
    add_wall(0.9, 0.1, 0.2, -0.7);
    for (int i = 0; i < 15; i++)
        add_peg(-0.8 + 0.11 * i, 0.3 * (i % 3) - 0.3, 0.01 + 0.01 * (i % 4), 0);
    fill(20, 0.05, 1);
    fill(60, 0.015, 1);
    double before = energy();
    for (int second = 0; second < 60; second++) {
        play(1);
        assert_below(worst_overlap(), 1e-9);
    }
    assert_near(energy() / before, 1, 1e-9);
}

/* The cage is a star, so it has corners of both kinds. A ray crosses its outline an odd number of times from within. */
static bool is_caged(Vec2 point) {
    bool inside = false;
    for (size_t i = 0; i < world.fixtures.count; i++) {
        Vec2 a = world.fixtures.items[i].wall.from, b = world.fixtures.items[i].wall.to;
        inside ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
    }
    return inside;
}

TEST(nothing_leaks_from_a_cage_at_any_speed) {
    const double speeds[] = {0.1, 30, 1e4, MAX_SPEED}, radii[] = {MIN_RADIUS, 0.02};
    for (int variant = 0; variant < 32; variant++) {
        begin(variant & 8 ? 5 : 0, variant & 16 ? 0.3 : 1);
        Vec2 corners[10];
        for (int i = 0; i < 10; i++)
            corners[i] = vec2_scale(vec2_from_angle(PI * i / 5 - PI / 2), i % 2 ? 0.35 : 0.9);
        for (int i = 0; i < 10; i++)
            add_wall(corners[i].x, corners[i].y, corners[(i + 1) % 10].x, corners[(i + 1) % 10].y);
        for (int i = 0; i < 10; i++) { /* each straight at a corner */
            Vec2 out = vec2_unit(corners[i]), velocity = vec2_scale(out, speeds[variant % 4]);
            assert_int_equal(add(0.2 * out.x, 0.2 * out.y, radii[variant / 4 % 2], velocity.x, velocity.y), BOUNCE_OK);
        }
        for (size_t tick = 0, events = 0; tick < 300 && events < 50000; tick++, events += world.work.events) {
            faces_tick(&world, &rules);
            for (uint32_t id = 0; id < 10; id++)
                assert_true(is_caged(face(id)->position));
            assert_below(worst_overlap(), 1e-4);
        }
        assert_above(world.core.clock, 0);
    }
}

TEST(fixtures_and_faces_refuse_to_cut_each_other) {
    begin(0, 1);
    add(0, 0, 0.1, 0, 0);
    assert_int_equal(add_wall(-0.5, 0.099, 0.5, 0.099), BOUNCE_OVERLAPS);
    assert_int_equal(add_peg(0.01, 0, 0.01, 0), BOUNCE_OVERLAPS);
    assert_int_equal(add_peg(0, 0, 0.9, 0), BOUNCE_OVERLAPS);
    assert_int_equal(add_wall(0.3, 0.3, 0.3, 0.3), BOUNCE_INVALID);
    assert_int_equal(add_peg(NAN, 0.5, 0.1, 0), BOUNCE_INVALID);
    assert_int_equal(world.fixtures.count, 0);
    assert_int_equal(add_wall(-0.5, 0.1, 0.5, 0.1), BOUNCE_OK);
    assert_int_equal(add_peg(0.5, -0.5, 0.3, 0), BOUNCE_OK);
    for (int indexed = 0; indexed < 2; indexed++) {
        assert_int_equal(add(0.59, 0.1, 0.1, 0, 0), BOUNCE_BLOCKED);
        assert_int_equal(add(0.5, -0.5, 0.01, 0, 0), BOUNCE_BLOCKED);
        assert_int_equal(faces_preview(&world, (Vec2){0.3, 0.19}, 0.1), BOUNCE_BLOCKED);
        assert_int_equal(faces_fit(&world, (Vec2){0.6, 0.1}, 0.1, 1e-12), BOUNCE_OK);
        play(TICK_SECONDS);
    }
    fill(500, 0.015, 1);
    assert_below(worst_overlap(), 1e-9);
}

TEST(fixtures_are_found_moved_and_erased_by_lasting_ids) {
    begin(0, 1);
    faces_add_fixture(&world, (Fixture){.kind = FIXTURE_ZONE, .region = {{{0.6, 0.6}, {-0.6, -0.6}}, "all"}});
    add_wall(0, -0.5, 0, 0.5);
    add_peg(0.5, 0, 0.1, 0);
    add(-0.5, 0, 0.1, 0.5, 0);
    assert_int_equal(faces_fixture_at(&world, (Vec2){0.019, 0}, 0.02)->id, 2);
    assert_int_equal(faces_fixture_at(&world, (Vec2){0.021, 0}, 0.02)->id, 1);
    assert_null(faces_fixture_at(&world, (Vec2){0.7, 0}, 0.02));
    assert_near(faces_time_to_first_hit(&world, &rules, &(Face){{0.2, 0}, {0.1, 0}, 0.1}), 1, 1e-14);
    play(TICK_SECONDS);
    assert_true(faces_erase_fixture(&world, 2) && !faces_erase_fixture(&world, 2));
    Fixture peg = *faces_find_fixture(&world, 3);
    peg.peg.centre.x = -0.4;
    assert_int_equal(faces_preview_fixture(&world, peg), BOUNCE_OVERLAPS);
    assert_int_equal(faces_replace_fixture(&world, peg), BOUNCE_OVERLAPS);
    peg.peg.centre.x = 0.7;
    assert_int_equal(faces_replace_fixture(&world, peg), BOUNCE_OK);
    play(3 - TICK_SECONDS);
    assert_vec2(face(0)->position, 0, 0, 1e-13);
    faces_move_piston(&world, 0.9, 1);
    play(0.5);
    faces_clear(&world);
    assert_true(world.fixtures.count == 0 && faces_area(&world) == 4);
}

TEST(edited_face_ignores_itself_and_nothing_else) {
    begin(0, 1);
    add(0, 0, 0.1, 0, 0);
    add(0.5, 0, 0.1, 0, 0);
    add_peg(-0.5, 0, 0.1, 0);
    const struct {
        Face face;
        BounceStatus fit;
    } edits[] = {{{{0.35, 0}, .radius = 0.1, .density = 1, .generation = 1}, BOUNCE_OVERLAPS},
                 {{{-0.35, 0}, .radius = 0.1, .density = 1, .generation = 1}, BOUNCE_BLOCKED},
                 {{{0, 0.95}, .radius = 0.1, .density = 1, .generation = 1}, BOUNCE_OUTSIDE},
                 {{{0, 0.5}, .radius = 0.1, .density = 1, .generation = 1, .id = 2}, BOUNCE_INVALID},
                 {{{0.05, 0}, .radius = 0.3, .density = 1, .generation = 1}, BOUNCE_OK}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_vec2(face(0)->position, 0, 0, 0);
        assert_int_equal(faces_preview_edit(&world, &rules, edits[i].face), edits[i].fit);
        assert_int_equal(faces_edit(&world, &rules, edits[i].face), edits[i].fit);
    }
    assert_int_equal(add(0.05, 0.39, 0.1, 0, 0), BOUNCE_OVERLAPS);
}

TEST(heap_of_fixtures_stops_at_its_limit_and_bounds_a_tick) {
    begin(2, 1);
    for (int i = 0; i < MAX_FIXTURES; i++)
        assert_int_equal(add_peg(0, 0, 0.7, 0), BOUNCE_OK);
    assert_int_equal(add_peg(0, 0, 0.7, 0), BOUNCE_FULL);
    add(0.8, 0, 0.05, 1e6, 1e6);
    faces_tick(&world, &rules);
    assert_true(world.core.slowed && world.core.clock > 0);
    assert_below(world.work.looks, 1.1 * (double)world.allowed.looks);
    assert_below(world.scratch->fixture_grid.entries.count * sizeof(uint32_t), 10e6);
}
