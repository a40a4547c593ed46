/* Clicking, throwing, carrying and looking about in the arena. */
#include "unit/toy_rig.h"

#include "screens/hints.h"

static const char *const solid_modes[] = {"balls", "spheres"};

static Vec2 beside(Vec2 pixel, double x, double y) {
    return vec2_add(pixel, (Vec2){x, y});
}

/* With the pointer at rest before it lets go, so that this is no throw. */
static void carry(Vec2 from, Vec2 to) {
    toy_button(toy, BUTTON_LEFT, from, true);
    toy_move(toy, to);
    toy_play(toy, 12);
    toy_button(toy, BUTTON_LEFT, to, false);
}

/* In a hundredth of the arena's width at each frame. */
static void sweep_right(Vec2 from) {
    toy_button(toy, BUTTON_LEFT, from, true);
    for (int i = 1; i <= 10; i++) {
        toy_play(toy, 1);
        toy_move(toy, beside(from, i * toy->workbench->arena.area.height / 100.0, 0));
    }
    toy_button(toy, BUTTON_LEFT, toy->pointer, false);
}

static Vec2 arrow_tip(uint32_t id) {
    Camera camera = toy_camera(toy);
    Body chosen = body(id);
    return pointer_arrow_tip(toy->model, &camera, &chosen);
}

static void begin_with_one_solid(const char *mode) {
    begin(mode);
    tap("Space");
    drop_scene(test_text("mode %s\nclear\nbody 0 0 0 0 1 0", mode));
    assert_int_equal(count(), 1);
}

static uint32_t only_id(void) {
    return frame_body(frame(), 0, 1).id;
}

TEST(click_makes_a_face_under_the_pointer_from_the_file_as_it_is) {
    begin("");
    make_face(0.5, 0.25, "2 0.2 0.3 -0.1");
    assert_vec3(body(0).position, 0.5, 0.25, 0, 1e-12);
    assert_vec3(body(0).velocity, 0.3, -0.1, 0, 0);
    assert_true(body(0).density == 2 && body(0).radius == 0.2 && body(0).generation == 1);
}

TEST(click_stays_a_click_though_it_is_slow_or_wanders) {
    begin("");
    file_write("p.txt", "1 0.1 0.3 0.2");
    toy_button(toy, BUTTON_LEFT, at(0.5, 0.25), true);
    toy_play(toy, 60);
    toy_button(toy, BUTTON_LEFT, beside(at(0.5, 0.25), 3, -2), false);
    assert_vec3(body(0).position, 0.5, 0.25, 0, 1e-12);
    assert_vec3(body(0).velocity, 0.3, 0.2, 0, 0);
}

TEST(click_on_a_face_is_refused_and_angers_it) {
    begin("");
    toy_click(toy, at(0, 0));
    toy_click(toy, at(0.05, 0));
    assert_int_equal(count(), 1);
    assert_near(body(0).anger, 1, 0);
}

TEST(drag_throws_a_face_from_where_it_began) {
    begin("");
    toy_button(toy, BUTTON_LEFT, at(-0.5, 0), true);
    toy_move(toy, at(-0.1, 0.2));
    assert_int_equal(count(), 0);
    toy_button(toy, BUTTON_LEFT, at(-0.1, 0.2), false);
    assert_vec3(body(0).position, -0.5, 0, 0, 1e-12);
    assert_vec3(body(0).velocity, 1, 0.5, 0, 1e-12);
}

TEST(throw_that_ends_over_a_control_does_not_press_it) {
    begin("");
    toy_drag(toy, at(0, 0), rect_middle(toy_control(toy, "Balls")));
    assert_string_equal(mode_shown(), "faces");
    assert_above(body(0).velocity.y, 2);
}

TEST(shift_drag_flings_and_right_click_pops) {
    begin("");
    toy_move(toy, at(0, 0));
    toy->shift = true;
    toy_wheel(toy, 5);
    toy_button(toy, BUTTON_LEFT, at(0, 0), true);
    toy_move(toy, at(0.2, 0));
    assert_int_equal(count(), 0);
    toy_button(toy, BUTTON_LEFT, at(0.2, 0), false);
    toy->shift = false;
    assert_vec3(body(0).velocity, 0.5, 0, 0, 1e-12);
    assert_near(body(0).radius, 0.2, 1e-12);
    toy_button(toy, BUTTON_RIGHT, at(0.07, -0.03), true);
    assert_int_equal(count(), 0);
    make_face(0, 0, "1 0.05 0 0");
    assert_near(body(1).radius, 0.05, 0);
}

TEST(modifier_that_is_heard_of_after_the_press_still_counts) {
    begin("--set=look.effects=off");
    toy_move(toy, at(0, 0));
    toy_wheel(toy, 4);
    Vec2 start = at(0, 0), end = at(0.1, 0);
    toy_button(toy, BUTTON_LEFT, start, true);
    toy->control = true;
    toy_button(toy, BUTTON_LEFT, end, false);
    assert_int_equal(count(), 0);
    assert_near(at(0, 0).x, end.x, 1e-6);

    toy->control = false;
    tap("0");
    toy_click(toy, at(0, 0));
    toy_button(toy, BUTTON_LEFT, at(0, 0), true);
    toy->shift = true;
    toy_button(toy, BUTTON_LEFT, at(0.5, 0), false);
    assert_vec3(body(0).position, 0, 0, 0, 1e-12); /* it was a throw, and so did not carry this one */
}

TEST(right_button_does_not_end_a_left_drag) {
    begin("");
    toy_button(toy, BUTTON_LEFT, at(0, 0), true);
    toy_button(toy, BUTTON_RIGHT, at(0.2, 0), true);
    toy_button(toy, BUTTON_RIGHT, at(0.2, 0), false);
    assert_int_equal(count(), 0);
    toy_button(toy, BUTTON_LEFT, at(0.4, 0), false);
    assert_vec3(body(0).velocity, 1, 0, 0, 1e-12);
}

TEST(escape_gives_up_a_throw_or_a_carry_and_does_not_quit) {
    begin("");
    toy_click(toy, at(0.5, 0.5));
    tap("Space");
    const char *before = world_text();
    const Vec2 starts[] = {at(0, 0), at(0.5, 0.5)};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        toy_button(toy, BUTTON_LEFT, starts[i], true);
        toy_move(toy, at(-0.4, 0));
        tap("Esc");
        toy_button(toy, BUTTON_LEFT, at(-0.4, 0), false);
        assert_false(toy->result.done);
        assert_world(before);
    }
}

TEST(carried_face_holds_the_world_still_and_keeps_its_velocity) {
    begin("");
    make_face(0, 0, "1 0.1 0.3 0.2");
    toy_button(toy, BUTTON_LEFT, at(0.05, 0), true);
    toy_move(toy, at(0.55, -0.4));
    toy_play(toy, 30);
    assert_int_equal(frame()->ticks, 0);
    toy_button(toy, BUTTON_LEFT, at(0.55, -0.4), false);
    assert_int_equal(count(), 1);
    assert_vec3(body(0).shown, 0.5, -0.4, 0, 1e-8);
    assert_vec3(body(0).velocity, 0.3, 0.2, 0, 0);
    toy_play(toy, 30);
    assert_near(age_shown(), 30, 1e-6);
    finish_and_replay();
}

TEST(face_carried_out_of_the_arena_stays_inside_the_wall) {
    begin("");
    toy_click(toy, at(0, 0));
    carry(at(0, 0), at(1.5, 0.3));
    assert_vec3(body(0).position, 0.9, 0.3, 0, 1e-9);
}

TEST(drop_that_would_overlap_is_refused) {
    begin("");
    toy_click(toy, at(-0.5, 0));
    toy_click(toy, at(0.5, 0));
    carry(at(-0.5, 0), at(0.35, 0));
    assert_vec3(body(0).position, -0.5, 0, 0, 1e-12);
    assert_vec3(body(1).position, 0.5, 0, 0, 1e-12);
    assert_contains(remark(), "would not fit");
    tap("Ctrl+Z"); /* the refusal was no step of undo */
    assert_int_equal(count(), 1);
    finish_and_replay();
}

TEST(body_let_go_in_motion_is_thrown_that_way) {
    begin("");
    toy_click(toy, at(0, 0));
    sweep_right(at(0, 0));
    assert_above(body(0).velocity.x, 0.5);
    assert_near(body(0).velocity.y, 0, 1e-12);
    for (size_t i = 0; i < COUNT_OF(solid_modes); i++) {
        begin_with_one_solid(solid_modes[i]);
        sweep_right(at(0, 0));
        assert_near(vec3_dot(vec3_unit(body(only_id()).velocity), toy_camera(toy).right), 1, 1e-9);
    }
}

TEST(dragging_the_arrow_sets_the_velocity_and_its_middle_stops_it) {
    begin("");
    toy_click(toy, at(0, 0));
    tap("Space 6");
    toy_click(toy, at(0, 0));
    toy_drag(toy, arrow_tip(0), at(-0.2, 0.4));
    assert_vec3(body(0).velocity, -0.2 / ARROW_SECONDS, 0.4 / ARROW_SECONDS, 0, 1e-9);
    assert_vec3(body(0).position, 0, 0, 0, 1e-12);
    assert_below(vec2_length(vec2_sub(arrow_tip(0), at(-0.2, 0.4))), 1e-6);
    toy_drag(toy, arrow_tip(0), beside(at(0, 0), 2, 1));
    assert_vec3(body(0).velocity, 0, 0, 0, 0);
    finish_and_replay();
}

TEST(ball_or_sphere_is_carried_and_aimed_across_the_view) {
    for (size_t i = 0; i < COUNT_OF(solid_modes); i++) {
        begin_with_one_solid(solid_modes[i]);
        Camera camera = toy_camera(toy);
        Vec3 there = vec3_scale(camera.right, 0.4 * frame()->mode->framing.half.x);
        carry(at(0, 0), pixel_of(there));
        assert_vec3(body(only_id()).position, there.x, there.y, there.z, 1e-6);
        toy_drag(toy, arrow_tip(only_id()), at(0, 0));
        assert_near(vec3_dot(vec3_unit(body(only_id()).velocity), camera.right), -1, 1e-9);
        finish_and_replay();
    }
}

TEST(click_adds_a_ball_or_sphere_where_it_points_and_a_drag_orbits) {
    for (size_t i = 0; i < COUNT_OF(solid_modes); i++) {
        begin_with_one_solid(solid_modes[i]);
        double half = frame()->mode->framing.half.x;
        Vec2 pixel = at(0.5 * half, 0.4 * half), empty = at(-0.5 * half, -0.4 * half);
        uint32_t first = only_id();
        toy_click(toy, pixel);
        assert_int_equal(count(), 2);
        assert_below(vec2_length(vec2_sub(pixel_of(body(first + 1).position), pixel)), 0.01);
        const char *before = world_text();
        Vec3 right = toy_camera(toy).right;
        toy_drag(toy, empty, beside(empty, 100, 0));
        assert_below(vec3_dot(toy_camera(toy).right, right), 0.95);
        assert_world(before);
    }
}

TEST(typed_values_edit_the_chosen_face) {
    begin("");
    toy_click(toy, at(0, 0));
    toy_click(toy, at(-0.5, 0));
    toy_press(toy, "Move");
    toy_click(toy, at(-0.5, 0));
    const char *const typed[][2] = {{"x", "0.5"},      {"y", "-0.25"},   {"vx", "1,5"},      {"vy", "-2"},
                                    {"radius", "0.2"}, {"density", "3"}, {"generation", "7"}};
    for (size_t i = 0; i < COUNT_OF(typed); i++)
        toy_enter(toy, typed[i][0], typed[i][1]);
    assert_vec3(body(1).position, 0.5, -0.25, 0, 0);
    assert_vec3(body(1).velocity, 1.5, -2, 0, 0);
    assert_true(body(1).radius == 0.2 && body(1).density == 3 && body(1).generation == 7);
    toy_enter(toy, "mass", "2");
    assert_near(body(1).density, 2 / (PI * 0.04), 1e-12);

    const char *before = world_text();
    const char *const refused[][3] = {
        {"x", "0.1", "would not fit"}, {"x", "0.95", "would not fit"}, {"vx", "fast", "'fast'"}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        toy->shell->notices = (Notices){0};
        toy_enter(toy, refused[i][0], refused[i][1]);
        assert_contains(remark(), refused[i][2]);
        assert_world(before);
    }
    finish_and_replay();
}

TEST(choice_goes_round_the_bodies_and_ends_with_its_body) {
    begin("");
    for (int i = 0; i < 3; i++)
        toy_click(toy, at(0.4 * i, 0));
    const Choice *choice = &toy->workbench->arena.pointer.choice;
    toy_press(toy, "Measure");
    toy_press(toy, "Look at one");
    assert_int_equal(choice->id, 0);
    toy_press(toy, "Previous one");
    assert_int_equal(choice->id, 2);
    toy_press(toy, "Next one");
    toy_press(toy, "Next one");
    tap("Delete");
    assert_int_equal(count(), 2);
    assert_true(body(0).position.x < body(2).position.x && !choice->is_made);
}

TEST(erase_tool_removes_what_it_clicks) {
    const char *const starts[] = {"--set=faces.fill=5", "balls", "spheres"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        begin(starts[i]);
        size_t before = count();
        toy_press(toy, "Erase");
        toy_click(toy, pixel_of(body(2).shown));
        assert_int_equal(count(), before - 1);
    }
}

TEST(keyboard_alone_places_aims_resizes_and_pops) {
    begin("");
    toy_hold(toy, "Right", 20);
    toy_hold(toy, "Shift+Up", 20);
    tap("= Enter");
    assert_true(body(0).position.x > 0.2 && body(0).velocity.y > 0.2 && body(0).radius > 0.1);
    tap("Delete");
    assert_int_equal(count(), 0);
}

TEST(losing_the_focus_lets_go_of_held_keys) {
    begin("balls");
    toy_play(toy, 30);
    toy_key(toy, "R", true);
    toy_send(toy, (InputEvent){.kind = EVENT_FOCUS_LOST});
    toy_play(toy, 30);
    assert_near(age_shown(), 30 - 1 + 30, 1e-6);
}

TEST(wheel_zooms_onto_a_face_and_follows_it_and_a_button_goes_back) {
    begin("");
    Camera whole = toy_camera(toy);
    assert_null(toy_find(toy, "Whole view"));
    make_face(0, 0, "1 0.1 0.3 0.2");
    toy_wheel(toy, 6);
    toy_play(toy, 90);
    Camera camera = toy_camera(toy);
    Projected shown = camera_project(&camera, body(0).shown);
    assert_near(shown.scale, 8 * whole.focal, 1e-6);
    assert_below(vec2_length(vec2_sub(shown.at, whole.middle)), 1);
    toy_press(toy, "Whole view");
    assert_near(toy_camera(toy).focal, whole.focal, 0);
    assert_vec3(toy_camera(toy).target, 0, 0, 0, 0);
}

TEST(crowd_joins_the_players_own_faces_and_is_out_of_step) {
    begin("");
    make_face(0.3, 0.2, "2 0.15 0 0");
    tap("F");
    assert_int_equal(count(), 1001);
    assert_true(body(0).radius == 0.15 && body(0).density == 2);
    assert_vec3(body(0).position, 0.3, 0.2, 0, 1e-12);
    Vec2 heading = {0, 0};
    int clockwise = 0;
    for (uint32_t id = 1; id <= 1000; id++) {
        heading = vec2_add(heading, vec2_from_angle(body(id).angle));
        clockwise += body(id).spin < 0;
    }
    assert_below(vec2_length(heading), 100);
    assert_in_range(clockwise, 400, 600);
}

TEST(camera_keeps_to_its_own_face_and_never_takes_a_stranger) {
    begin("--set=look.effects=off");
    make_face(0.3, 0.2, "1 0.1 0.1 0");
    tap("J F");
    toy_play(toy, 20);
    assert_below(vec3_length(vec3_sub(toy_camera(toy).target, body(0).shown)), 1e-9);
    Vec3 left_at = toy_camera(toy).target;
    tap("C F");
    toy_play(toy, 20);
    assert_above(vec3_length(vec3_sub(body(0).shown, left_at)), 0.01);
    assert_below(vec3_length(vec3_sub(toy_camera(toy).target, left_at)), 1e-9);
}

TEST(hints_lead_on_to_anger_the_eye_and_the_game_and_stay_gone) {
    begin("");
    assert_contains(words(), "Click anywhere to make a face");
    toy_click(toy, at(0, 0));
    assert_contains(words(), "Drag to throw");
    toy_drag(toy, at(-0.5, 0.5), at(-0.3, 0.5));
    assert_contains(words(), "make it angry");
    toy_click(toy, at(0, 0));
    assert_contains(words(), "zoom into its eye");
    toy_wheel(toy, 1);
    assert_contains(words(), "Press Play");
    toy_press(toy, "Play");
    tap("1");
    assert_contains(words(), "from the Gallery");
    tap("L");
    begin("");
    assert_null(hint_next(toy->shell->hints_followed, (DisplayFacts){0}));
}
