/* Going back: undo, redo, restart, rewind and the timeline. */
#include "unit/toy_rig.h"

static Vec2 along(const char *slider, double part) {
    Rect rect = toy_control(toy, slider);
    return (Vec2){rect.left + part * (rect.width - 1), rect_middle(rect).y};
}

static void click_off_centre(void) {
    double half = frame()->mode->framing.half.x;
    toy_click(toy, at(0.3 * half, 0.4 * half));
}

static void throw_a_face(void) {
    toy_drag(toy, at(-0.5, -0.5), at(-0.3, -0.5));
}

static void carry_the_first(void) {
    toy_drag(toy, pixel_of(body(0).shown), at(0.1, -0.1));
}

static void pop_the_first(void) {
    toy_button(toy, BUTTON_RIGHT, pixel_of(body(0).shown), true);
}

static void type_a_velocity(void) {
    if (!toy_find(toy, "Look at one"))
        toy_press(toy, "Measure");
    toy_press(toy, "Look at one");
    toy_enter(toy, "vx", "0.7");
    toy_press(toy, "Let it go");
}

static void slide_gravity(void) {
    toy_press(toy, "World");
    const char *slider = toy_find(toy, "Gravity#2") ? "Gravity#2" : "Gravity";
    toy_button(toy, BUTTON_LEFT, along(slider, 0.4), true);
    toy_move(toy, along(slider, 0.5));
    toy_button(toy, BUTTON_LEFT, along(slider, 0.7), false);
}

static void open_a_scene(void) {
    drop_scene(test_text("mode %s\nseed 9\nrestart\ncaption Another", mode_shown()));
}

typedef struct {
    void (*function)(void);
    const char *key;
} Step;

/* Each is one step of undo, all the way back and all the way forward again. */
static void check_undone_and_redone(const char *start, const Step *steps, size_t step_count) {
    const char *worlds[16];
    begin(start);
    tap("Space");
    assert_false(frame()->can_undo);
    worlds[0] = world_text();
    for (size_t i = 0; i < step_count; i++) {
        if (steps[i].function)
            steps[i].function();
        else
            tap(steps[i].key);
        worlds[i + 1] = world_text();
        if (strcmp(worlds[i], worlds[i + 1]) == 0)
            FAIL("step %zu changed nothing", i);
    }
    for (size_t i = step_count; i-- > 0;) {
        toy_press(toy, "Undo");
        if (strcmp(world_text(), worlds[i]) != 0)
            FAIL("step %zu was not undone", i);
    }
    assert_false(frame()->can_undo);
    for (size_t i = 0; i < step_count; i++) {
        toy_press(toy, "Redo");
        if (strcmp(world_text(), worlds[i + 1]) != 0)
            FAIL("step %zu was not redone", i);
    }
    assert_false(frame()->can_redo);
    finish_and_replay();
}

TEST(every_edit_of_the_faces_is_undone_and_redone) {
    const Step steps[] = {{click_off_centre}, {throw_a_face},  {carry_the_first}, {type_a_velocity},
                          {NULL, "G"},        {slide_gravity}, {NULL, "S"},       {pop_the_first},
                          {NULL, "F"},        {NULL, "C"},     {open_a_scene}};
    check_undone_and_redone("", steps, COUNT_OF(steps));
}

TEST(every_edit_of_the_balls_is_undone_and_redone) {
    const Step steps[] = {{click_off_centre}, {carry_the_first}, {type_a_velocity}, {pop_the_first},
                          {NULL, "="},        {NULL, "F"},       {NULL, "C"},       {open_a_scene}};
    check_undone_and_redone("balls 3", steps, COUNT_OF(steps));
}

TEST(every_edit_of_the_spheres_is_undone_and_redone) {
    const Step steps[] = {{click_off_centre}, {carry_the_first}, {type_a_velocity}, {slide_gravity},
                          {pop_the_first},    {NULL, "="},       {NULL, "C"},       {open_a_scene}};
    check_undone_and_redone("spheres 3", steps, COUNT_OF(steps));
}

TEST(every_edit_of_the_tank_is_undone_and_redone) {
    const Step steps[] = {{click_off_centre}, {NULL, "="}, {NULL, "E"}, {NULL, "C"}, {open_a_scene}};
    check_undone_and_redone("boids", steps, COUNT_OF(steps));
}

TEST(undo_reaches_past_ticks_and_a_new_edit_ends_redo) {
    begin("");
    make_face(0, 0, "1 0.1 0.3 0.2");
    toy_play(toy, 20);
    const char *before = world_text();
    toy_click(toy, at(-0.5, -0.5));
    toy_play(toy, 20);
    const char *after = world_text();
    tap("Ctrl+Z");
    assert_world(before);
    tap("Ctrl+Shift+Z");
    assert_world(after);
    tap("Ctrl+Z");
    toy_click(toy, at(0.7, -0.5));
    assert_false(frame()->can_redo);
}

TEST(undo_reaches_an_edit_that_a_step_back_went_past) {
    begin("");
    make_face(-0.5, 0, "1 0.1 0.1 0");
    toy_play(toy, 10);
    tap("Space");
    make_face(0.5, 0, "1 0.15 0 0");
    const char *edited = world_text();
    tap(",");
    toy_click(toy, at(0, 0.6));
    tap("Ctrl+Z Ctrl+Z");
    assert_world(edited);
    finish_and_replay();
}

TEST(each_mode_has_its_own_undo) {
    begin("");
    toy_click(toy, at(0, 0));
    tap("2 Ctrl+Z");
    assert_int_equal(count(), 20);
    tap("1");
    assert_int_equal(count(), 1);
    tap("Ctrl+Z");
    assert_int_equal(count(), 0);
}

TEST(restart_goes_back_to_the_start_and_can_be_undone) {
    const char *const starts[] = {"--set=faces.fill=5", "balls 3", "spheres 3", "boids"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        begin(starts[i]);
        const char *first = world_text();
        toy_play(toy, 30);
        const char *later = world_text();
        toy_press(toy, "Restart");
        assert_world(first);
        assert_string_equal(remark(), "Back to the start");
        toy_press(toy, "Restart");
        assert_string_equal(remark(), "This is the start");
        toy_play(toy, 30);
        assert_world(later);
        tap("Shift+R Ctrl+Z");
        assert_world(later);
        finish_and_replay();
    }
}

TEST(restart_keeps_a_body_that_was_added_on_the_way) {
    const char *const starts[] = {"--set=faces.fill=5", "balls 3", "spheres 3"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        begin(starts[i]);
        Body first = body(0);
        size_t bodies = count();
        toy_play(toy, 30);
        for (int x = -4; count() == bodies; x++)
            toy_click(toy, at(0.2 * x * frame()->mode->framing.half.x, 0));
        toy_play(toy, 30);
        toy_press(toy, "Restart");
        assert_int_equal(count(), bodies + 1);
        assert_near(vec3_distance_squared(body(0).position, first.position) + frame_core(frame()).clock, 0, 0);
        finish_and_replay();
    }
}

TEST(restart_takes_back_a_squeeze_and_keeps_what_was_built_and_typed) {
    begin("");
    drop_scene("mode faces\nspawn 0 0 1 0.1 0.2 0\nspawn 0 0.5 1 0.1 0 0\nspawn 0 -0.5 1 0.1 0 0\n"
               "source -0.8 0.8 1 0.02 0 0 10 3\ndrain pit -1 0.7 -0.7 1");
    toy_play(toy, 10);
    tap("Ctrl+P");
    toy_click(toy, at(0.7, 0));
    toy_play(toy, 30);
    draw_wall(-0.3);
    tap("Ctrl+L 6");
    toy_click(toy, pixel_of(body(0).shown));
    toy_enter(toy, "mass", "3");
    toy_button(toy, BUTTON_RIGHT, pixel_of(body(1).shown), true);
    toy_play(toy, 30);
    toy_press(toy, "Restart");
    const Faces *world = frame()->world;
    assert_true(world->piston.inset == 0 && world->piston.speed == 0 && count() == 2 && fixtures() == 3);
    assert_true(world->fixtures.items[0].source.left == 3 && world->fixtures.items[1].region.drained == 0);
    assert_vec3(body(0).position, 0, 0, 0, 0);
    assert_vec3(body(0).velocity, 0.2, 0, 0, 0);
    assert_near(body(0).mass, 3, 1e-12);
    finish_and_replay();
}

TEST(no_faces_keeps_the_build_at_its_start_too) {
    begin("");
    draw_wall(0);
    tap("F");
    toy_play(toy, 2);
    tap("Shift+Delete Shift+R");
    assert_true(count() == 0 && fixtures() == 1);
    finish_and_replay();
}

TEST(restart_moves_aside_what_would_overlap_and_says_so) {
    begin("");
    make_face(-0.75, 0, "1 0.1 1 0");
    toy_play(toy, 20);
    toy_click(toy, at(-0.75, 0));
    toy_play(toy, 30);
    draw_wall(0);
    toy_press(toy, "Restart");
    assert_contains(remark(), "Back to the start; ");
    assert_contains(remark(), " moved aside");
    assert_true(count() == 2 && fixtures() == 1);
    assert_above(vec3_distance_squared(body(0).position, body(1).position), square(0.2) - 1e-12);
    for (uint32_t id = 0; id < 2; id++)
        assert_above(
            fixture_distance(((const Faces *)frame()->world)->fixtures.items, vec2_from_vec3(body(id).position)),
            0.1 - 1e-12);
    finish_and_replay();
}

static double pressure_now(void) {
    const Readings *readings = toy->workbench->readings[0];
    PressureReading reading = readings_pressure(readings, frame(), readings_at(readings, frame(), frame()->age));
    assert_int_equal(reading.ticks, PRESSURE_TICKS);
    return reading.pressure;
}

TEST(undo_and_redo_keep_the_readings_and_the_start) {
    begin("");
    drop_scene("mode faces\nfill 60 0.02 1 1 0 1");
    const char *start = world_text();
    toy_play(toy, 200);
    double before = pressure_now();
    tap("Ctrl+L");
    toy_play(toy, 200);
    double after = pressure_now();
    for (int i = 0; i < 2; i++) {
        tap("Ctrl+Z");
        assert_near(pressure_now(), before, 0);
        toy_play(toy, 5 * i); /* a branch of its own must not write over the other's */
        tap("Ctrl+Y");
        assert_near(pressure_now(), after, 0);
    }
    tap("Ctrl+Z");
    assert_true(frame()->track.first == 0 && readings_at(toy->workbench->readings[0], frame(), 1));
    toy_press(toy, "Restart");
    assert_world(start);
    finish_and_replay();
}

TEST(playing_on_from_the_past_is_a_step_of_undo_and_only_looking_is_undone_first) {
    begin("--set=faces.fill=5");
    toy_play(toy, 200);
    const char *present = world_text();
    tap(", , Ctrl+Z");
    assert_world(present);
    assert_false(frame()->can_undo);
    tap("Space");
    toy_play(toy, 1);
    present = world_text();
    double pressure = pressure_now();
    toy_hold(toy, "R", 60);
    toy_play(toy, 10);
    tap("Ctrl+Z");
    assert_world(present);
    assert_near(pressure_now(), pressure, 0);
    finish_and_replay();
}

TEST(the_timeline_reaches_the_start_however_long_ago_that_was) {
    begin("balls 2");
    const char *start = world_text();
    for (int second = 0; second < 200 / 8; second++) {
        toy->shell->pacer.doublings = 3;
        toy_play(toy, TICKS_PER_SECOND);
    }
    assert_above(frame()->age, 190 * TICKS_PER_SECOND);
    toy_button(toy, BUTTON_LEFT, along("Timeline", 0.25), true);
    assert_near(frame()->age, 0.25 * frame()->track.last, 3 * TICKS_PER_SECOND);
    toy_move(toy, along("Timeline", 0));
    assert_world(start);
}

TEST(clear_and_new_begin_with_the_persons_own_rules) {
    begin("");
    tap("U");
    drop_scene("mode faces\ntitle Gas\ncaption Squeeze it\nset faces.rough off\nset faces.contacts off\n"
               "set faces.wall_temperature 0.5\nset lab.pressure_area on\nfill 100 0.01 1");
    assert_true(count() == 100 && !setting("faces.rough") && setting("lab.pressure_area"));
    tap("C");
    assert_true(count() == 0 && setting("faces.contacts") && setting("faces.rough") &&
                !setting("faces.wall_temperature"));
    assert_true(!setting("lab.pressure_area") && !frame()->heading.title[0] && !frame()->setup.caption[0]);
    open_exhibit("Kaleidoscope");
    tap("C");
    assert_int_equal(count(), 20);
    const char *first = world_text();
    tap("C");
    assert_string_not_equal(world_text(), first);
    tap("Ctrl+Z Ctrl+Z");
    assert_string_equal(frame()->heading.title, "Kaleidoscope");
    finish_and_replay();
}

TEST(restart_keeps_a_dial_so_that_the_experiment_can_be_tried_with_it) {
    begin("");
    toy_click(toy, at(0, 0.5));
    toy_play(toy, 10);
    tap("G");
    toy_play(toy, 10);
    tap("Shift+R");
    assert_vec3(body(0).position, 0, 0.5, 0, 1e-12);
    assert_setting("faces.gravity", 2);
}

TEST(timeline_scrubs_back_and_forth_and_play_goes_on_from_there) {
    begin("balls");
    const char *worlds[101];
    worlds[0] = world_text();
    for (int tick = 1; tick <= 100; tick++) {
        toy_play(toy, 1);
        worlds[tick] = world_text();
    }
    toy_button(toy, BUTTON_LEFT, along("Timeline", 0), true);
    assert_true(toy->shell->pacer.paused);
    assert_world(worlds[0]);
    toy_move(toy, along("Timeline", 1));
    assert_world(worlds[100]);
    toy_button(toy, BUTTON_LEFT, along("Timeline", 0.5), false);
    assert_world(worlds[50]);
    toy_press(toy, "Step back");
    assert_world(worlds[49]);
    toy_press(toy, "Step on");
    toy_press(toy, "Step on");
    assert_world(worlds[51]);
    toy_press(toy, "Pause");
    toy_play(toy, 20);
    assert_near(age_shown(), 71, 1e-6);
    assert_world(worlds[frame()->age]);
    finish_and_replay();
}

TEST(rewind_key_goes_back_at_twice_the_pace) {
    begin("balls");
    toy_play(toy, 100);
    toy_hold(toy, "R", 20);
    assert_near(age_shown(), 100 - 1 - 2 * 20, 1e-6);
}

TEST(rewind_takes_back_a_count_and_varied_sizes_but_leaves_a_dial) {
    begin("spheres");
    toy_play(toy, 30);
    toy_press(toy, "World");
    toy_press(toy, "Varied sizes");
    toy_play(toy, 5);
    toy_enter(toy, "Spheres value", "7");
    toy_enter(toy, "Gravity value", "5");
    toy_play(toy, 5);
    assert_int_equal(count(), 7);
    toy_hold(toy, "R", 10);
    for (int playing = 0; playing < 2; playing++) {
        assert_int_equal(count(), 50);
        assert_near(body(0).radius, body(1).radius, 0);
        assert_setting("spheres.count", 50);
        assert_setting("spheres.varied", false);
        assert_setting("spheres.gravity", 5);
        toy_play(toy, 5);
    }
    finish_and_replay();
}

TEST(rewind_stays_in_a_scene_and_undo_takes_its_caption_rules_and_looks_away) {
    begin("");
    toy_click(toy, at(0, 0));
    toy_play(toy, 30);
    drop_scene("mode faces\nset faces.gravity 9\nset look.trails on\nclear\ncaption Rain\nfill 10");
    toy_play(toy, 5);
    assert_string_equal(frame()->setup.caption, "Rain");
    toy_hold(toy, "R", 8);
    assert_true(count() == 10 && frame()->age <= 1); /* it plays on as the key is let go */
    tap("Ctrl+Z Ctrl+Z");
    for (int playing = 0; playing < 2; playing++) {
        assert_int_equal(count(), 1);
        assert_string_equal(frame()->setup.caption, "");
        assert_setting("faces.gravity", 0);
        assert_setting("look.trails", false);
        toy_play(toy, 5);
    }
    finish_and_replay();
}

TEST(loading_with_a_fill_set_can_be_undone) {
    begin("--set=faces.fill=10");
    tap("F5");
    toy_click(toy, at(0.85, 0.85));
    toy_play(toy, 30);
    const char *before = world_text();
    tap("F9");
    assert_int_equal(count(), 10);
    tap("Ctrl+Z");
    assert_world(before);
}
