/* The mouse and the keyboard, in a real window. */
#include "e2e/desktop.h"

#include "support/toy.h"

TEST(click_edit_click_hotkey_resize_and_fullscreen) {
    desktop_start("us", BARE "--size 600x600 --set faces.look=classic");
    desktop_click(150, 150);
    file_write("p.txt", "2 0.2 0 0\n");
    desktop_click(450, 150);
    run_well("xdotool key d windowsize %s 800 400", desktop.window);
    Image image = desktop_picture(800, 400);
    assert_above(image_brightest_near(image, 500 + 28.3, 100 + 28.3).green, 150); /* still round */
    desktop_click(400, 300);
    run_well("xdotool key F11");
    desktop_picture(1280, 900);
    desktop_click(640 - 225, 450 + 225);
    Dump dump = desktop_quit();
    assert_int_equal(dump.count, 4);
    check_face(dump.rows[0], -0.5, 0.5, 0.1);
    check_face(dump.rows[1], 0.5, 0.5, 0.2);
    check_face(dump.rows[2], 0, -0.5, 0.2);
    check_face(dump.rows[3], -0.5, -0.5, 0.2);
    assert_true(dump.rows[1].density == 2 && dump.rows[1].mass == 1);
}

TEST(first_click_on_an_unfocused_window_counts) {
    desktop_start("us", BARE "--size 600x600");
    desktop_lose_focus();
    desktop_click(90, 90);
    check_face(desktop_quit().rows[0], -0.7, 0.7, 0.1);
}

TEST(clicks_land_when_the_picture_is_smaller_than_the_window) {
    desktop_start("us", BARE "--size 800x600 --set window.max_height=300");
    desktop_picture(400, 300);
    desktop_click(550, 450);
    check_face(desktop_quit().rows[0], 0.5, -0.5, 0.1);
}

TEST(settings_reload_in_a_real_window) {
    desktop_start("us", "");
    run_well("printf '[faces]\\nspin = on\\nrough = on\\n' >new; xdotool key s; mv new s.ini");
    const char *saved = "";
    for (int tries = 0; tries < 100 && !strstr(saved, "faces.rough on"); tries++)
        saved = desktop_scene();
    assert_contains(saved, "faces.rough on");
    assert_contains(saved, "faces.spin off");
    desktop_quit();
}

TEST(hotkeys_work_on_other_layouts_and_with_caps_lock) {
    /* By X key code: 66 is Caps Lock, 11 the second digit key, and 38 and 24 are A and Q on a US keyboard. */
    const char *const layouts[][2] = {{"us", "66 38"}, {"fr", "24"}, {"ru", "38"}, {"gr", "66 38"}};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        desktop_start(layouts[i][0], "--size 300x300");
        run_well("xdotool key %s", layouts[i][1]);
        assert_contains(desktop_scene(), "faces.anger off");
        run_well("xdotool key 11");
        assert_contains(desktop_scene(), "mode balls");
        desktop_quit();
        desktop_stop();
    }
}

static void drag_holding(const char *key, int x, int y, int right) {
    run_well("xdotool keydown %s mousemove --window %s %d %d mousedown 1", key, desktop.window, x, y);
    run_well("xdotool mousemove_relative %d 0 mousemove_relative %d 0 mouseup 1 keyup %s", right / 2, right / 2, key);
    desktop_focus(desktop.window);
    desktop_scene();
}

/* Without its modifier, each of these drags would carry the face away. */
TEST(drag_on_an_unfocused_window_keeps_its_modifier) {
    desktop_start("us", BARE "--size 600x600");
    desktop_click(150, 150);
    desktop_lose_focus();
    drag_holding("ctrl", 150, 150, 120);
    desktop_lose_focus();
    drag_holding("shift", 150, 150, 120);
    Dump dump = desktop_quit();
    assert_int_equal(dump.count, 1);
    check_face(dump.rows[0], -0.5, 0.5, 0.1);
    assert_above(dump.rows[0].anger, 0); /* at the face that Shift tried to throw from where it is */
}

TEST(keypad_arrows_move_the_outline_with_num_lock_off) {
    /* 83 and 88 are the keypad's 4 and 2, and 77 is Num Lock. */
    desktop_start("us", BARE "--size 600x600");
    run_well("xdotool mousemove --window %s 300 300 key 83 88", desktop.window);
    assert_contains(desktop_scene(), "mode faces");
    run_well("xdotool key Return 77 88");
    assert_contains(desktop_scene(), "mode balls");
    run_well("xdotool key 10");
    Dump dump = desktop_quit();
    assert_int_equal(dump.count, 1);
    assert_true(dump.rows[0].x < -0.01 && dump.rows[0].y < -0.01);
}

TEST(minus_and_equals_resize_on_french_and_german_layouts) {
    /* The keys that type - and =, by X key code; 50 is Shift. */
    const char *const layouts[][3] = {{"us", "20", "21"}, {"fr", "15", "21"}, {"de", "61", "50+19"}};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        desktop_start(layouts[i][0], BARE "--size 400x400");
        run_well("xdotool key %s", layouts[i][1]);
        desktop_click(100, 100);
        run_well("xdotool key %s %s", layouts[i][2], layouts[i][2]);
        desktop_click(300, 300);
        Dump dump = desktop_quit();
        assert_int_equal(dump.count, 2);
        assert_near(dump.rows[0].radius, 0.1 * exp2(-0.2), 1e-12);
        assert_near(dump.rows[1].radius, 0.1 * exp2(0.2), 1e-12);
        desktop_stop();
    }
}

TEST(f11_stays_in_step_when_the_window_manager_leaves_fullscreen) {
    desktop_start("us", "--size 600x400");
    run_well("xdotool key F11");
    desktop_picture(1280, 900);
    run_well("xdotool key " MANAGERS_FULLSCREEN_KEY);
    desktop_picture(600, 400);
    run_well("xdotool key F11");
    desktop_picture(1280, 900);
    desktop_quit();
}

TEST(one_click_continues_after_esc) {
    desktop_start("us", BARE "--size 600x600");
    desktop_click(150, 150);
    run_well("xdotool key d");
    desktop_quit();
    desktop_launch("--size 800x600");
    assert_int_equal(desktop_quit().count, 0);

    Toy *twin = toy_open((const char *[]){"bounce", "--settings=s.ini", "--size=800x600", NULL});
    Vec2 button = rect_middle(toy_control(twin, "Continue"));
    toy_close(twin);
    desktop_launch("--size 800x600");
    desktop_click((int)button.x, (int)button.y);
    Dump dump = desktop_quit();
    assert_int_equal(dump.count, 1);
    check_face(dump.rows[0], -0.5, 0.5, 0.1);
    assert_near(dump.rows[0].mass, 1, 0);
}
