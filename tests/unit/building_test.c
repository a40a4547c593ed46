/* Building with the mouse and the keys. */
#include "unit/toy_rig.h"

#include "sim/faces/faces_gas.h"

static const Faces *world(void) {
    return frame()->world;
}

static const Fixture *only_fixture(FixtureKind kind) {
    assert_int_equal(world()->fixtures.count, 1);
    assert_int_equal(world()->fixtures.items[0].kind, kind);
    return &world()->fixtures.items[0];
}

static void assert_at(Vec2 point, double x, double y) {
    assert_vec3(vec3_from_vec2(point), x, y, 0, 1e-9);
}

static void begin_building(const char *tool) {
    begin("");
    toy_press(toy, "Pause");
    reach(tool);
}

TEST(wall_is_drawn_moved_stretched_erased_and_brought_back) {
    begin_building("Wall");
    toy_drag(toy, at(-0.5, 0.2), at(0.3, -0.1));
    assert_at(only_fixture(FIXTURE_WALL)->wall.from, -0.5, 0.2);
    assert_at(only_fixture(FIXTURE_WALL)->wall.to, 0.3, -0.1);
    toy_press(toy, "Move");
    toy_drag(toy, at(-0.1, 0.05), at(0, 0.25));
    assert_at(only_fixture(FIXTURE_WALL)->wall.from, -0.4, 0.4);
    toy_drag(toy, at(0.4, 0.1), at(0.8, 0.4));
    assert_at(only_fixture(FIXTURE_WALL)->wall.from, -0.4, 0.4);
    assert_at(only_fixture(FIXTURE_WALL)->wall.to, 0.8, 0.4);
    const char *built = world_text();
    toy_press(toy, "Erase");
    toy_click(toy, at(0, -0.5));
    assert_world(built);
    toy_click(toy, at(0, 0.4));
    assert_int_equal(world()->fixtures.count, 0);
    toy_press(toy, "Undo");
    assert_world(built);
    finish_and_replay();
}

TEST(bumper_takes_its_values_and_is_resized_by_its_rim) {
    begin_building("Bumper");
    toy_enter(toy, "Radius value", "0.2");
    toy_enter(toy, "Kick value", "1.5");
    toy_click(toy, at(0.1, 0.1));
    assert_true(only_fixture(FIXTURE_PEG)->peg.radius == 0.2 && only_fixture(FIXTURE_PEG)->peg.kick == 1.5);
    toy_press(toy, "Move");
    toy_drag(toy, at(0.3, 0.1), at(0.5, 0.1));
    assert_near(only_fixture(FIXTURE_PEG)->peg.radius, 0.4, 1e-9);
    toy_drag(toy, at(0.2, 0.1), at(0, 0));
    assert_at(only_fixture(FIXTURE_PEG)->peg.centre, -0.1, 0);
    toy_button(toy, BUTTON_RIGHT, at(-0.1, 0), true);
    assert_int_equal(world()->fixtures.count, 0);
    finish_and_replay();
}

TEST(zone_is_resized_by_any_corner) {
    begin_building("Zone");
    toy_drag(toy, at(0.4, 0.3), at(-0.2, -0.3));
    assert_string_equal(only_fixture(FIXTURE_ZONE)->region.name, "A");
    toy_press(toy, "Move");
    toy_drag(toy, at(-0.2, 0.3), at(-0.6, 0.5));
    toy_drag(toy, at(0.4, 0.5), at(0.7, 0.6));
    assert_at(only_fixture(FIXTURE_ZONE)->region.box.low, -0.6, -0.3);
    assert_at(only_fixture(FIXTURE_ZONE)->region.box.high, 0.7, 0.6);
}

TEST(source_fills_a_drain_and_a_rewind_takes_the_count_back) {
    begin_building("Source");
    toy_enter(toy, "Faces in all value", "3");
    toy_enter(toy, "Spread value", "0");
    toy_drag(toy, at(-0.6, 0), at(-0.2, 0));
    assert_at(only_fixture(FIXTURE_SOURCE)->source.recipe.velocity, 1, 0);
    reach("Drain");
    toy_click(toy, at(0.6, 0));
    tap("Space");
    toy_play(toy, 180);
    assert_int_equal(count(), 0);
    assert_int_equal(world()->fixtures.items[1].region.drained, 3);
    tap("Shift+R");
    assert_int_equal(world()->fixtures.items[1].region.drained, 0);
    assert_int_equal(world()->fixtures.items[0].source.left, 3);
    finish_and_replay();
}

TEST(fixture_that_would_cut_a_face_is_refused_with_the_cause) {
    begin("");
    tap("Space");
    make_face(0, 0, "1 0.1 0 0");
    const char *before = world_text();
    tap("8");
    toy_drag(toy, at(-0.5, 0), at(0.5, 0));
    assert_contains(remark(), "would cut a face");
    assert_world(before);
    toy_drag(toy, at(-0.5, 0.5), at(0.5, 0.5));
    before = world_text();
    tap("6");
    toy_drag(toy, at(0, 0.5), at(0, 0.05));
    assert_world(before);
    tap("5");
    toy_click(toy, at(0, 0.5));
    assert_int_equal(count(), 1);
}

TEST(piston_goes_where_it_is_sent_and_heat_doubles_the_temperature) {
    begin("");
    drop_scene("mode faces\nclear\nfill 50 0.02 1");
    double before = frame()->measures.temperature;
    reach("Heat");
    assert_near(frame()->measures.temperature / before, 2, 1e-12);
    reach("Cool");
    reach("Piston");
    toy_enter(toy, "Speed value", "0.5");
    toy_click(toy, at(0.25, 0));
    toy_play(toy, 120);
    assert_near(faces_right(world()), 0.25, 1e-9);
    assert_above(frame()->measures.temperature, 1.3 * before);
    finish_and_replay();
}

TEST(snap_and_the_line_guide_the_hand) {
    begin_building("Wall");
    toy_press(toy, "Snap to the grid");
    toy_press(toy, "Measure");
    toy_press(toy, "Instruments");
    toy_press(toy, "Keep to one line");
    toy_drag(toy, at(-0.31, 0.69), at(0.29, 0.51));
    const Segment *wall = &only_fixture(FIXTURE_WALL)->wall;
    assert_true(wall->from.x == -0.3 && wall->from.y == 0.7 && wall->to.x == 0.3 && wall->to.y == 0.5);
    toy_press(toy, "Face");
    toy_drag(toy, at(-0.52, -0.4), at(-0.318, -0.1));
    assert_vec3(body(0).position, -0.5, 0, 0, 0);
    assert_vec3(body(0).velocity, 0.5, 0, 0, 0);
}

TEST(keys_alone_draw_a_wall) {
    begin("");
    tap("8 Shift+Enter");
    toy_hold(toy, "Right", 20);
    tap("Enter");
    const Segment *wall = &only_fixture(FIXTURE_WALL)->wall;
    assert_near(wall->from.x, 0, 0.01);
    assert_above(wall->to.x, 0.2);
    assert_near(wall->to.y, wall->from.y, 1e-9);
}

TEST(faces_wait_while_a_wall_is_drawn_in_their_way) {
    begin("");
    make_face(-0.5, 0, "1 0.1 1 0");
    tap("8");
    toy_button(toy, BUTTON_LEFT, at(0, 0.5), true);
    toy_move(toy, at(0, -0.5));
    toy_play(toy, 30);
    toy_button(toy, BUTTON_LEFT, at(0, -0.5), false);
    toy_play(toy, 40);
    assert_near(body(0).velocity.x, -1, 1e-12);
}

TEST(walls_that_meet_stay_joined_when_one_is_moved_or_its_end_is) {
    begin("");
    tap("Space 6");
    drop_scene(
        "mode faces\nclear\nwall 0.1 0.1 0.7 0.1\nwall 0.3 0.7 0.7 0.1\nwall 0.3 0.7 0.1 0.1\nwall -0.9 0 -0.9 0.5");
    toy_drag(toy, at(0.4, 0.1), at(0.17, -0.33));
    const Fixture *walls = world()->fixtures.items;
    assert_at(walls[1].wall.from, 0.07, 0.27);
    assert_memory_equal(&walls[1].wall.from, &walls[2].wall.from, sizeof(Vec2));
    assert_at(walls[3].wall.from, -0.9, 0);
    toy_drag(toy, at(0.07, 0.27), at(0, 0.8));
    walls = world()->fixtures.items;
    assert_at(walls[1].wall.from, 0, 0.8);
    assert_at(walls[2].wall.from, 0, 0.8);
    assert_at(walls[2].wall.to, -0.13, -0.33);
    finish_and_replay();
}
