/* Arenas of other sizes than 2 by 2, and the values of a fixture that is in place. */
#include "unit/toy_rig.h"

static Vec2 size(void) {
    return vec2_scale(faces_half(frame()->world), 2);
}

static const Fixture *fixture(uint32_t id) {
    return faces_find_fixture(frame()->world, id);
}

static const char *failure_of(const char *lines) {
    file_write("script", lines);
    Ran ran = run("bounce --headless --script script");
    assert_int_equal(ran.status, 1);
    return ran.err;
}

static const char *dump_after(const char *lines, double seconds) {
    file_write("script", lines);
    return run_well("bounce --headless --script script --seconds %g --dump -", seconds);
}

TEST(face_bounces_at_the_sides_of_an_oblong_arena) {
    /* 19.9 m to the right side and 10.1 back; 2.4 m up, 4.8 down and 2.8 up again. */
    Dump dump = dump_parse(dump_after("0 arena 40 5\n0 spawn 0 0 1 0.1 3 1", 10));
    assert_near(dump.rows[0].x, 9.8, 1e-11);
    assert_near(dump.rows[0].y, 0.4, 1e-11);
}

TEST(crowd_fills_the_whole_arena_and_height_is_from_its_floor) {
    begin("");
    drop_scene("mode faces\narena 8 4\nset faces.gravity 2\nset faces.density off\nspawn 3 1 1 0.5 0 0");
    assert_near(frame()->measures.potential, 2 * 2.5, 1e-12);
    assert_near(frame_container(frame()).area, 32, 0);
    tap("F");
    int outside_the_square = 0;
    for (uint32_t id = 0; id < count(); id++)
        outside_the_square += fabs(body(id).position.x) > 2;
    assert_near(outside_the_square, 500, 50);
}

TEST(arena_that_would_leave_something_outside_is_refused) {
    assert_contains(failure_of("0 spawn 0.8 0 1 0.1 0 0\n0 arena 1.7 2"), "script:2: an arena of 1.7 by 2 would leave");
    assert_contains(failure_of("0 source 0 0.8 1 0.1 0 0 1 1\n0 arena 2 1"),
                    "script:2: an arena of 2 by 1 would leave");
    assert_contains(failure_of("0 arena 0.1 2"), "script:1: WIDTH is 0.1; expected a number from 0.2 to 200");
    assert_contains(failure_of("0 piston 1.5 1"), "script:1: X is 1.5; expected a number from -0.99 to 1");
    assert_contains(failure_of("0 piston_state 2 0 0"), "script:1: INSET is 2");
    assert_int_equal(dump_parse(dump_after("0 spawn 0.8 0 1 0.1 0 0\n0 arena 1.8 2\n0 piston 0.9 1", 0)).count, 1);
}

TEST(size_is_saved_with_the_world_and_its_start) {
    begin("");
    drop_scene("mode faces\narena 6 3\nfill 50\npiston 2 1");
    toy_play(toy, 30);
    tap("Space F5");
    toy_play(toy, 2);
    const char *world = world_text();
    tap("C");
    assert_vec2(size(), 2, 2, 0);
    toy_drop(toy, "bounce-0001.scene");
    assert_world(world);
    tap("Shift+R");
    assert_vec2(size(), 6, 3, 0);
    finish_and_replay();
}

static void assert_arena_fills_the_stage(void) {
    Vec2 corner = at(size().x / 2, size().y / 2), middle = at(0, 0);
    Rect stage = toy->workbench->arena.area;
    assert_near(lesser(size().x, size().y), 2, 0);
    assert_above(2 * (corner.x - middle.x), 0.95 * stage.width);
    assert_above(2 * (middle.y - corner.y), 0.95 * stage.height);
}

TEST(new_world_follows_the_window_until_it_has_anything_in_it) {
    begin("--set=window.fit=on");
    assert_arena_fills_the_stage();
    assert_above(size().x, 3.5);
    tap("G");
    toy_resize(toy, 500, 900);
    assert_arena_fills_the_stage();
    Vec2 tall = size();
    toy_click(toy, at(0, 1.2));
    toy_resize(toy, 1280, 720);
    assert_vec2(size(), tall.x, tall.y, 0);
    tap("C");
    assert_arena_fills_the_stage();
    tap("Ctrl+Z");
    assert_true(count() == 1 && size().y == tall.y);
    toy_play(toy, 100);
    finish_and_replay();
}

TEST(scenes_and_scripts_stay_square_in_a_window) {
    file_write("script", "1 click 0 0\n");
    begin("--set=window.fit=on --script=script");
    toy_play(toy, 90);
    assert_vec2(size(), 2, 2, 0);
    drop_scene("mode faces");
    toy_resize(toy, 1000, 500);
    assert_vec2(size(), 2, 2, 0);
}

TEST(fitting_the_window_is_no_work_to_keep_or_undo) {
    begin("--set=window.fit=on");
    toy_resize(toy, 900, 500);
    toy_play(toy, 60);
    assert_false(frame()->can_undo);
    finish();
    assert_string_equal(my_worlds(), "");
}

TEST(tuned_bumper_kicks_by_its_new_value) {
    const char *lines = "0 spawn 0 0 1 0.1 0.5 0\n0 wall -1 1 1 1\n0 peg 0.5 0 0.1 0.7\n0.2 tune 2 kick 0.25";
    assert_near(dump_parse(dump_after(lines, 1)).rows[0].vx, -0.75, 1e-12);
    assert_contains(failure_of("0 peg 0 0 0.1\n0 tune 2 kick 1"), "script:2: there is no fixture 2");
    assert_contains(failure_of("0 peg 0 0 0.1\n0 tune 1 rate 1"), "expected radius kick top x y");
    assert_contains(failure_of("0 peg 0 0 0.1\n0 spawn 0.5 0 1 0.1 0 0\n0 tune 1 radius 0.45"), "would cut a face");
}

TEST(source_that_is_made_quicker_does_not_sit_out_its_old_wait) {
    const char *lines = "0 source 0 0 1 0.01 2 1 0.01 5\n1 tune 1 rate 10";
    assert_int_equal(dump_parse(dump_after(lines, 2)).count, 5);
}

TEST(restart_keeps_a_tuned_value_and_a_smaller_arena) {
    file_write("script", "0 spawn 0.8 0 1 0.1 -0.5 0\n0 peg 0 0.5 0.1\n1.5 arena 1 2\n1.5 tune 1 kick 2\n1.5 retry\n");
    begin("--script=script");
    toy_play(toy, 91);
    assert_vec2(size(), 1, 2, 0);
    assert_near(fixture(1)->peg.kick, 2, 0);
    assert_near(body(0).position.x, 0.4, 0.02);
}

TEST(crowds_in_arenas_of_any_shape_keep_their_energy_and_never_overlap) {
    const Vec2 sizes[] = {{0.2, 200}, {200, 0.2}, {0.2, 3}, {9, 0.7}, {1.3, 5}, {0.2, 0.2}, {200, 150}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        double radius = lesser(sqrt(0.2 * sizes[i].x * sizes[i].y / 700 / PI), 1);
        const char *lines = test_text("0 arena %g %g\n0 fill 3 %.3g %.3g\n0 fill 700 %.3g %.3g", sizes[i].x, sizes[i].y,
                                      lesser(1.5 * radius, 1), 20 * radius, radius / 2, 20 * radius);
        Dump before = dump_parse(dump_after(lines, 0)), after = dump_parse(dump_after(lines, 3));
        double energies[2] = {0}, hits = 0;
        for (size_t a = 0; a < after.count; a++) {
            energies[0] += before.rows[a].mass * (square(before.rows[a].vx) + square(before.rows[a].vy));
            energies[1] += after.rows[a].mass * (square(after.rows[a].vx) + square(after.rows[a].vy));
            hits += after.rows[a].generation - 1;
            assert_below(fabs(after.rows[a].x) + after.rows[a].radius, sizes[i].x / 2 + 1e-9);
            assert_below(fabs(after.rows[a].y) + after.rows[a].radius, sizes[i].y / 2 + 1e-9);
            for (size_t b = 0; b < a; b++)
                if (hypot(after.rows[a].x - after.rows[b].x, after.rows[a].y - after.rows[b].y) <
                    after.rows[a].radius + after.rows[b].radius - 1e-9)
                    FAIL("faces %zu and %zu overlap in %g by %g", a, b, sizes[i].x, sizes[i].y);
        }
        assert_above(hits, 100);
        assert_near(energies[1] / energies[0], 1, 1e-12);
    }
}
