/* The toy as a hand meets it, with made-up events and made-up time. */
#include "harness/files.h"
#include "harness/pixels.h"

#include "modes/view_mode.h"
#include "support/toy.h"

#include <unistd.h>

static Toy *toy;
static App *app;

static void finish(void) {
    if (toy)
        toy_close(toy);
    toy = NULL;
}

/* In an 800 x 600 window the arena's middle is at (400, 300), and a unit is 300 pixels. */
static void begin(const char *word) {
    static const char *words[] = {"bounce",
                                  "--size=800x600",
                                  "--seed=1",
                                  "--params=p.txt",
                                  "--settings=s.ini",
                                  "--record=run.txt",
                                  "--dump=live.csv",
                                  NULL,
                                  NULL};
    words[COUNT_OF(words) - 2] = word;
    file_write("p.txt", "1 0.1 0 0\n");
    file_write("s.ini", "[faces]\nspin = on\ngravity = 0\n");
    toy_use_no_display();
    toy = toy_open(words);
    app = &toy->app;
    test_finally(finish);
    toy_frame(toy, 0);
}

static size_t count(void) {
    return timeline_count(&app->timeline);
}

static Body body(uint32_t id) {
    for (size_t i = 0; i < count(); i++)
        if (timeline_body(&app->timeline, i, 1).id == id)
            return timeline_body(&app->timeline, i, 1);
    FAIL("there is no body %u", id);
}

static void hold(SDL_Keycode key, Uint16 modifiers, int frames) {
    toy_key(toy, key, modifiers, true);
    toy_play(toy, frames);
    toy_key(toy, key, 0, false);
}

TEST(face_is_made_on_the_press_under_the_pointer_from_the_file_as_it_is) {
    begin(NULL);
    file_write("p.txt", "2 0.2 0.3 -0.1");
    toy_button(toy, SDL_BUTTON_LEFT, 550, 225, true);
    assert_vec3(body(0).position, 0.5, 0.25, 0, 0.004);
    assert_vec3(body(0).velocity, 0.3, -0.1, 0, 0);
    assert_true(body(0).density == 2 && body(0).radius == 0.2 && body(0).generation == 1);
}

TEST(speed_does_not_depend_on_the_frame_rate) {
    const int rates[] = {24, 60, 144};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        begin(NULL);
        file_write("p.txt", "1 0.1 0.3 0");
        toy_click(toy, 400, 300);
        toy_play(toy, 2);
        double start = timeline_body(&app->timeline, 0, screen_fraction(app)).shown.x;
        for (int frame = 1; frame <= rates[i]; frame++) {
            pacer_pass(&app->pacer, 1.0 / rates[i]);
            while (pacer_take(&app->pacer))
                assert_true(app_tick(app, &toy->error));
            assert_near(timeline_body(&app->timeline, 0, screen_fraction(app)).shown.x - start, 0.3 * frame / rates[i],
                        1e-6);
        }
        finish();
    }
}

TEST(stall_catches_up_a_tenth_of_a_second_at_most) {
    begin("spheres");
    toy_frame(toy, 30);
    assert_in_range(app->timeline.ticks, 1, 6);
}

TEST(pause_step_and_slow_motion_only_pace_the_ticks) {
    begin(NULL);
    toy_tap(toy, SDLK_LEFTBRACKET);
    toy_play(toy, 20);
    assert_int_equal(app->timeline.ticks, 10);
    toy_tap(toy, SDLK_SPACE);
    toy_play(toy, 20);
    toy_tap(toy, SDLK_PERIOD);
    toy_play(toy, 20);
    assert_int_equal(app->timeline.ticks, 11);
}

TEST(shift_drag_flings_and_right_click_pops) {
    begin(NULL);
    toy_key(toy, SDLK_LSHIFT, KMOD_LSHIFT, true);
    toy_wheel(toy, 5);
    toy_button(toy, SDL_BUTTON_LEFT, 400, 300, true);
    toy_move(toy, 460, 300);
    assert_int_equal(count(), 0);
    toy_button(toy, SDL_BUTTON_LEFT, 460, 300, false);
    toy_key(toy, SDLK_LSHIFT, 0, false);
    assert_vec3(body(0).velocity, 0.5, 0, 0, 1e-12);
    assert_near(body(0).radius, 0.2, 1e-12);
    toy_button(toy, SDL_BUTTON_RIGHT, 420, 310, true);
    assert_int_equal(count(), 0);
    file_write("p.txt", "1 0.05 0 0");
    toy_click(toy, 400, 300);
    assert_near(body(1).radius, 0.05, 0);
}

TEST(keyboard_alone_places_aims_resizes_and_pops) {
    begin(NULL);
    hold(SDLK_RIGHT, 0, 20);
    hold(SDLK_UP, KMOD_LSHIFT, 20);
    toy_tap(toy, SDLK_EQUALS);
    toy_tap(toy, SDLK_RETURN);
    assert_true(body(0).position.x > 0.2 && body(0).velocity.y > 0.2 && body(0).radius > 0.1);
    toy_tap(toy, SDLK_DELETE);
    assert_int_equal(count(), 0);
}

TEST(wheel_zooms_onto_a_face_and_follows_it) {
    begin(NULL);
    file_write("p.txt", "1 0.1 0.3 0.2");
    toy_click(toy, 400, 300);
    toy_wheel(toy, 6);
    toy_play(toy, 90);
    Camera camera = screen_camera(app);
    Projected shown = camera_project(&camera, timeline_body(&app->timeline, 0, screen_fraction(app)).shown);
    assert_near(shown.scale, 8 * 300, 1e-6);
    assert_below(vec2_length(vec2_sub(shown.at, (Vec2){400, 300})), 1);
}

TEST(reload_applies_only_what_changed) {
    begin("--set=faces.anger=off");
    toy_tap(toy, SDLK_s);
    file_write("s.ini", "[faces]\nspin = on\nanger = on\ngravity = 3\n[keys]\ndensity = Y\n");
    toy_play(toy, 15);
    toy_tap(toy, SDLK_y);
    FaceRules rules = app_settings(app)->faces.rules;
    assert_true(!rules.spin && !rules.anger && rules.gravity == 3 && !rules.density);
}

TEST(every_way_of_saving_applies_within_a_quarter_second) {
    begin(NULL);
    for (int save = 1; save <= 6; save++) {
        const char *text = test_text("[faces]\ngravity = %d\n", save);
        if (save % 3 == 0) {
            unlink("s.ini");
            toy_play(toy, 15);
            assert_contains(app->notices.problems[PROBLEM_SETTINGS].text, "s.ini: cannot be read");
        }
        file_write(save % 3 == 1 ? "new" : "s.ini", text);
        if (save % 3 == 1)
            assert_int_equal(rename("new", "s.ini"), 0);
        toy_play(toy, 15);
        assert_near(app_settings(app)->faces.rules.gravity, save, 0);
        assert_string_equal(app->notices.problems[PROBLEM_SETTINGS].text, "");
    }
}

TEST(bad_file_keeps_the_last_good_values_until_it_is_mended) {
    begin(NULL);
    file_write("p.txt", "\n1 0.3");
    file_write("s.ini", "[faces]\ngravity = 5\nspin = o");
    toy_play(toy, 15);
    toy_click(toy, 400, 300);
    assert_true(body(0).radius == 0.1 && app_settings(app)->faces.rules.gravity == 0);
    assert_contains(app->notices.problems[PROBLEM_PARAMETERS].text, "p.txt:2: found 2 numbers");
    assert_contains(app->notices.problems[PROBLEM_SETTINGS].text, "s.ini:3: ");
    file_write("p.txt", "1 0.3 0 0");
    toy_play(toy, 15);
    assert_string_equal(app->notices.problems[PROBLEM_PARAMETERS].text, "");
}

TEST(panel_changes_values_by_keys_typing_and_mouse) {
    begin(NULL);
    toy_tap(toy, SDLK_o);
    toy_tap(toy, SDLK_RIGHT);
    toy_tap(toy, SDLK_DOWN);
    toy_tap(toy, SDLK_RETURN);
    toy_type(toy, "-4.25");
    toy_tap(toy, SDLK_RETURN);
    toy_play(toy, 1);
    toy_click(toy, app->panel.more_at + 5, app->panel.rows.top + 4 * app->panel.row_height + 5);
    FaceRules rules = app_settings(app)->faces.rules;
    assert_true(!rules.spin && rules.spin_rate == -4.25 && rules.gravity == 0.1 && count() == 0);
    toy_tap(toy, SDLK_ESCAPE);
    assert_true(app->sheet == SHEET_NONE && !app->quitting);
    toy_tap(toy, SDLK_ESCAPE);
    assert_true(app->quitting);
}

TEST(gallery_opens_each_of_its_six_scenes_with_a_caption) {
    begin(NULL);
    for (int scene = 0; scene < 6; scene++) {
        toy_tap(toy, SDLK_l);
        assert_int_equal(app->gallery.exhibits.count, 6);
        if (scene > 0)
            toy_tap(toy, SDLK_DOWN);
        toy_tap(toy, SDLK_RETURN);
        assert_string_equal(app->timeline.slots[0].caption, app->gallery.exhibits.items[scene].caption);
        assert_above(count(), 4);
    }
}

TEST(keys_save_under_new_names_and_dropped_files_open) {
    begin("balls");
    toy_tap(toy, SDLK_F5);
    Body saved = body(3);
    toy_play(toy, 5);
    toy_tap(toy, SDLK_F5);
    toy_tap(toy, SDLK_F12);
    assert_true(file_exists("bounce-0002.scene") && image_load("bounce-0001.png").width == 800);
    toy_tap(toy, SDLK_1);
    toy_drop(toy, "bounce-0001.scene");
    assert_true(app_mode(app) == &balls_mode && body(3).position.x == saved.position.x);

    file_write("cut", test_text("%.600s", file_read("bounce-0002.scene")));
    toy_drop(toy, "cut");
    assert_true(app->notices.remark_is_bad && count() == 20 && body(3).position.x == saved.position.x);
    toy_drop(toy, project_file("etc/sample.in"));
    assert_ptr_equal(app_mode(app), &boids_mode);
    file_write("film", "1\n1\n[0,0,0] [1,0,0]\n0\n");
    toy_drop(toy, "film");
    assert_true(app_mode(app) == &view_mode && count() == 1);
}

TEST(edited_tank_file_gives_the_swimming_fish_new_weights) {
    file_write("t.in", "0.01 0.2 1 0 0 0 0 1 0.01 9\n1\n[0,0,0] [0.1,0,0]\n0\n");
    begin("t.in");
    toy_play(toy, 60);
    file_write("t.in", "0.01 0.2 1 0 0 0 0 0 0.01 9\n1\n[0,0,0] [0.1,0,0]\n0\n");
    toy_play(toy, 15);
    assert_vec3(body(0).velocity, 0, 0, 0, 0);
    assert_near(body(0).position.x, 0.11, 0.015);
    toy_click(toy, 400, 200);
    assert_above(((Boids *)timeline_world(&app->timeline))->food.count, 0);
}

TEST(viewer_steps_both_ways_and_scrubs) {
    FILE *file = fopen("film", "w");
    fputs("101\n", file);
    for (int i = 0; i <= 100; i++)
        fprintf(file, "1\n[%d,0,0] [0,0,0]\n0\n", i);
    fclose(file);
    begin("film");
    const struct {
        SDL_Keycode key;
        int frame;
    } steps[] = {{SDLK_PERIOD, 1}, {SDLK_COMMA, 0}, {SDLK_COMMA, 100}, {SDLK_PERIOD, 0}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        toy_tap(toy, steps[i].key);
        toy_play(toy, 3);
        assert_near(body(0).position.x, steps[i].frame, 0);
    }
    toy_click(toy, 400, 590);
    toy_play(toy, 1);
    assert_near(body(0).position.x, 50, 0);
}

TEST(recording_replays_to_the_same_bits_whatever_the_files_hold) {
    const char *const endings[] = {"1", "2", "3", "4"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        begin(NULL);
        for (const char *key = "fg2f=3sd4ef=1u"; *key; key++) {
            file_write("p.txt", test_text("1 0.004 0.%d 0.2", *key));
            file_write("s.ini", test_text("[spheres]\ngravity = 0.%d", *key));
            toy_tap(toy, *key);
            toy_click(toy, 200 + 3 * *key, 300);
            toy_play(toy, 12);
            hold(SDLK_r, 0, 2);
        }
        toy_tap(toy, *endings[i]);
        toy_play(toy, 10);
        finish();
        file_write("p.txt", "spoilt");
        file_write("s.ini", "[faces]\ndensity = off\n");
        assert_above(dump_parse(file_read("live.csv")).count, 19);
        run_well("bounce --headless --params p.txt --settings s.ini --script run.txt --dump - | cmp - live.csv");
    }
}
