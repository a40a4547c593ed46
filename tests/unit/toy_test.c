/* The toy's time, and the files that it watches, saves and is given. */
#include "unit/toy_rig.h"

#include "harness/pixels.h"

#include <unistd.h>

static const char *problem(int kind) {
    return toy->shell->notices.problems[kind].text;
}

TEST(speed_does_not_depend_on_the_frame_rate) {
    const int rates[] = {24, 60, 144};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        begin("");
        make_face(0, 0, "1 0.1 0.3 0");
        toy_play(toy, 2);
        double start = body(0).shown.x;
        for (int frames = 1; frames <= rates[i]; frames++) {
            toy_frame(toy, 1.0 / rates[i]);
            assert_near(body(0).shown.x - start, 0.3 * frames / rates[i], 1e-6);
        }
    }
}

TEST(stall_catches_up_a_tenth_of_a_second_at_most) {
    begin("spheres");
    toy_frame(toy, 30);
    assert_in_range(frame()->ticks, 1, 6);
}

TEST(pause_step_and_slow_motion_only_pace_the_ticks) {
    begin("");
    tap("[");
    toy_play(toy, 20);
    assert_int_equal(frame()->ticks, 10);
    tap("Space");
    toy_play(toy, 20);
    tap(".");
    toy_play(toy, 20);
    assert_int_equal(frame()->ticks, 11);
}

TEST(minimised_window_stands_still_and_paints_nothing) {
    begin("balls");
    toy->hidden = true;
    toy_play(toy, 10);
    assert_true(frame()->ticks == 0 && !toy->result.has_picture && toy->result.next == NEXT_WHEN_ASKED);
    toy->hidden = false;
    toy_play(toy, 10);
    assert_near(age_shown(), 10, 1e-6);
    assert_true(toy->result.has_picture);
}

TEST(paused_window_comes_to_rest) {
    begin("balls");
    tap("Space");
    toy_play(toy, 10 * TICKS_PER_SECOND);
    assert_true(!toy->result.has_picture && toy->result.next == NEXT_WHEN_ASKED);
}

TEST(fullscreen_key_keeps_in_step_with_the_window_manager) {
    begin("");
    tap("F11");
    assert_true(toy->result.wish.fullscreen);
    toy->fullscreen = true;
    toy_play(toy, 1);
    toy->fullscreen = false;
    toy_play(toy, 1);
    assert_false(toy->result.wish.fullscreen);
    tap("F11");
    assert_true(toy->result.wish.fullscreen);
}

TEST(two_numbers_on_the_command_line_are_the_balls_count_and_speed) {
    begin("30 2");
    assert_string_equal(mode_shown(), "balls");
    assert_int_equal(count(), 30);
    assert_setting("balls.speed", 2);
}

TEST(reload_applies_only_what_changed) {
    begin("--set=faces.anger=off");
    tap("S");
    file_write("s.ini", "[faces]\nspin = on\nanger = on\ngravity = 3\n[keys]\ndensity = Y\n");
    toy_play(toy, 15);
    tap("Y");
    assert_setting("faces.spin", false);
    assert_setting("faces.anger", false);
    assert_setting("faces.gravity", 3);
    assert_setting("faces.density", false);
}

TEST(every_way_of_saving_applies_within_a_quarter_second) {
    begin("");
    for (int save = 1; save <= 6; save++) {
        const char *text = test_text("[faces]\ngravity = %d\n", save);
        if (save % 3 == 0) {
            unlink("s.ini");
            toy_play(toy, 15);
            assert_contains(problem(PROBLEM_SETTINGS), "s.ini: cannot be read");
        }
        file_write(save % 3 == 1 ? "new" : "s.ini", text);
        if (save % 3 == 1)
            assert_int_equal(rename("new", "s.ini"), 0);
        toy_play(toy, 15);
        assert_setting("faces.gravity", save);
        assert_string_equal(problem(PROBLEM_SETTINGS), "");
    }
}

TEST(bad_file_keeps_the_last_good_values_until_it_is_mended) {
    begin("");
    file_write("p.txt", "\n1 0.3");
    file_write("s.ini", "[faces]\ngravity = 5\nspin = o");
    toy_play(toy, 15);
    toy_click(toy, at(0, 0));
    assert_near(body(0).radius, 0.1, 0);
    assert_setting("faces.gravity", 0);
    assert_contains(problem(PROBLEM_MODE), "p.txt:2: found 2 numbers");
    assert_contains(problem(PROBLEM_SETTINGS), "s.ini:3: ");
    file_write("p.txt", "1 0.3 0 0");
    toy_play(toy, 15);
    assert_string_equal(problem(PROBLEM_MODE), "");
}

TEST(limit_on_the_balls_holds_for_keys_typing_and_reload_and_blocks_nothing_else) {
    begin("balls 200000");
    tap("Space");
    toy_press(toy, "World");
    toy_enter(toy, "Speed value", "50");
    assert_contains(remark(), "SPEED 50 is over the limit");
    assert_setting("balls.speed", 1);
    file_write("s.ini", "[balls]\nspeed = 40\n"); /* which the file's own count of 20 would allow */
    toy_play(toy, 15);
    assert_contains(remark(), "SPEED 40 is over the limit");
    assert_setting("balls.speed", 1);
    tap("F F F F F F F F F F F F");
    assert_contains(remark(), "is over the limit");
    assert_below(setting("balls.speed"), 40);
    tap("U");
    assert_setting("balls.literal", true);
}

TEST(keys_save_under_new_names_and_dropped_files_open) {
    begin("balls");
    tap("F5");
    Body saved = body(3);
    toy_play(toy, 5);
    tap("F5 F12");
    assert_true(file_exists("bounce-0002.scene") && image_load("bounce-0001.png").width == 1280);
    tap("1");
    toy_drop(toy, "bounce-0001.scene");
    assert_string_equal(mode_shown(), "balls");
    assert_near(body(3).position.x, saved.position.x, 0);

    file_write("cut", test_text("%.600s", file_read("bounce-0002.scene")));
    toy_drop(toy, "cut");
    assert_true(toy->shell->notices.remark_is_bad && count() == 20 && body(3).position.x == saved.position.x);
    toy_drop(toy, project_file("etc/sample.in"));
    assert_string_equal(mode_shown(), "boids");
    file_write("fish.out", "1\n1\n[0,0,0] [1,0,0]\n0\n");
    toy_frame(toy, 2); /* or the two would be taken as dropped together */
    toy_drop(toy, "fish.out");
    assert_string_equal(mode_shown(), "view");
    assert_int_equal(count(), 1);
}

TEST(edited_tank_file_gives_the_swimming_fish_new_weights) {
    file_write("t.in", "0.01 0.2 1 0 0 0 0 1 0.01 9\n1\n[0,0,0] [0.1,0,0]\n0\n");
    begin("t.in");
    toy_play(toy, 60);
    file_write("t.in", "0.01 0.2 1 0 0 0 0 0 0.01 9\n1\n[0,0,0] [0.1,0,0]\n0\n");
    toy_play(toy, 15);
    assert_vec3(body(0).velocity, 0, 0, 0, 0);
    assert_near(body(0).position.x, 0.11, 0.015);
    toy_click(toy, at(0, 0.1));
    assert_above(((const Boids *)frame()->world)->food.count, 0);
}

TEST(usual_school_roams_and_a_named_one_keeps_to_the_plain_model) {
    begin("boids");
    toy_play(toy, 10 * TICKS_PER_SECOND);
    size_t in_corners = 0;
    for (uint32_t id = 0; id < count(); id++)
        in_corners += fabs(body(id).position.x) > 0.8 * TANK_HALF.x && fabs(body(id).position.y) > 0.6 * TANK_HALF.y;
    assert_below(in_corners, count() / 4.0);
    toy_drop(toy, project_file("etc/sample.in"));
    assert_false(((const Boids *)frame()->world)->roams);
}

TEST(viewer_steps_both_ways_and_scrubs) {
    FILE *file = fopen("fish.out", "w");
    fputs("101\n", file);
    for (int i = 0; i <= 100; i++)
        fprintf(file, "1\n[%d,0,0] [0,0,0]\n0\n", i);
    fclose(file);
    begin("fish.out");
    const struct {
        const char *key;
        int frame;
    } steps[] = {{".", 1}, {",", 0}, {",", 100}, {".", 0}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        tap(steps[i].key);
        toy_play(toy, 3);
        assert_near(body(0).position.x, steps[i].frame, 0);
    }
    toy_press(toy, "Timeline");
    toy_play(toy, 1);
    assert_near(body(0).position.x, 50, 0);
}

TEST(recording_replays_to_the_same_bits_whatever_the_files_hold) {
    const char *const endings[] = {"1", "2", "3", "4"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        begin("");
        for (const char *key = "fg2f=3sd4ef=1u"; *key; key++) {
            file_write("p.txt", test_text("1 0.004 0.%d 0.2", *key));
            file_write("s.ini", test_text("[spheres]\ngravity = 0.%d", *key));
            tap((char[]){*key, '\0'});
            toy_click(toy, at((*key - 80) / 150.0, 0));
            toy_play(toy, 12);
            toy_hold(toy, "R", 2);
        }
        tap(endings[i]);
        toy_play(toy, 10);
        assert_above(count(), 19);
        finish_and_replay();
    }
}

static void do_one_thing(Random *random) {
    static const char *const keys[] = {"Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Shift+R", "G", "U", "C", "=",     "Tab",
                                       ",",      ".",      "F5",     "F9",      "5", "6", "7", "Space", "Delete"};
    Vec2 place = pixel_of(random_in_box(random, frame()->mode->framing.half));
    Rect timeline = toy_control(toy, "Timeline");
    Vec2 time = {timeline.left + random_between(random, 0, timeline.width), rect_middle(timeline).y};
    size_t bodies = count();
    double choice = random_between(random, 0, 1);
    if (choice < 0.5)
        tap(keys[random_bits(random) % COUNT_OF(keys)]);
    else if (choice < 0.65)
        toy_click(toy, place);
    else if (choice < 0.8 && bodies > 0)
        toy_drag(toy, pixel_of(frame_body(frame(), random_bits(random) % bodies, toy->model->fraction).shown), place);
    else if (choice < 0.87)
        toy_hold(toy, "R", 3);
    else if (choice < 0.94)
        toy_click(toy, time);
    else
        drop_scene(choice < 0.97 ? "mode faces\nseed 7\nset faces.gravity 1\nset look.trails on\nfill 12"
                                 : "mode spheres\nset spheres.count 9\nmode faces\nfill 300 0.2");
}

TEST(recording_with_edits_undo_scenes_and_rewinds_replays_to_the_same_bits) {
    const char *const starts[] = {"--set=faces.fill=15", "balls", "spheres", "boids"};
    for (uint64_t seed = 0; seed < 12; seed++) {
        Random random = random_stream(seed, 0);
        begin(starts[seed % COUNT_OF(starts)]);
        for (int i = 0; i < 80; i++) {
            do_one_thing(&random);
            toy_play(toy, (int)(random_bits(&random) % 4));
        }
        finish_and_replay();
    }
}
