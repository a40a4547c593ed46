/* A real window under Xvfb and a window manager, driven by xdotool. */
#include "harness/files.h"
#include "harness/pixels.h"

#include "support/process.h"

#include <signal.h>
#include <unistd.h>

static pid_t display, manager, toy;
static const char *window;
static int saves, shots;

static void stop_all(void) {
    const pid_t started[] = {toy, manager};
    for (size_t i = 0; i < COUNT_OF(started); i++)
        if (started[i] > 0 && kill(started[i], SIGKILL) == 0)
            process_wait(started[i], 10);
    display_stop(display);
    display = manager = toy = saves = shots = 0;
}

static const char *await(const char *command) {
    for (int tries = 0; tries < 1200; tries++, sleep_seconds(0.05)) {
        Ran ran = run("%s", command);
        if (ran.status == 0)
            return test_text("%.*s", (int)strcspn(ran.out, "\n"), ran.out);
    }
    FAIL("this never came true: %s", command);
}

static void start(const char *layout, const char *options) {
    test_finally(stop_all);
    display = display_start(1280, 900);
    assert_true(display > 0);
    run_well("setxkbmap %s", layout);
    manager = process_start(
        "HOME=$PWD XDG_CACHE_HOME=$PWD exec openbox --sm-disable --startup 'touch managed' >/dev/null 2>&1");
    await("test -f managed");
    file_write("p.txt", "1 0.1 0 0\n");
    file_write("s.ini", "[faces]\nspin = on\n");
    toy = process_start(test_text("exec bounce --params p.txt --settings s.ini --dump dump.csv %s 2>said", options));
    window = await("xdotool search --onlyvisible --name '^bounce$'");
    await(test_text("test \"$(xdotool getwindowfocus)\" = %s", window));
}

/* Has the toy save its scene, which also shows that it has handled all that came before. */
static const char *scene(void) {
    const char *name = test_text("bounce-%04d.scene", ++saves);
    run_well("xdotool key F5");
    await(test_text("test -f %s", name));
    return file_read(name);
}

/* Takes screenshots until one has this size. */
static Image await_picture(int width, int height) {
    for (int tries = 0; tries < 100; tries++, sleep_seconds(0.1)) {
        const char *name = test_text("bounce-%04d.png", ++shots);
        run_well("xdotool key F12");
        await(test_text("test -f %s", name));
        Image image = image_load(name);
        if (image.width == width && image.height == height)
            return image;
    }
    FAIL("the picture never became %d x %d", width, height);
}

static void click(int x, int y) {
    run_well("xdotool mousemove --window %s %d %d click 1", window, x, y);
    scene();
}

static Dump quit(void) {
    run_well("xdotool key Escape");
    int status = process_wait(toy, 60);
    toy = 0;
    if (status != 0)
        FAIL("status %d: %s", status, file_read("said"));
    return dump_parse(file_read("dump.csv"));
}

static void check_face(Row row, double x, double y, double radius) {
    assert_vec3(((Vec3){row.x, row.y, 0}), x, y, 0, 0.01);
    assert_near(row.radius, radius, 0);
}

TEST(click_edit_click_hotkey_resize_and_fullscreen) {
    start("us", "--size 600x600");
    click(150, 150);
    file_write("p.txt", "2 0.2 0 0\n");
    click(450, 150);
    run_well("xdotool key d windowsize %s 800 400", window);
    Image image = await_picture(800, 400);
    assert_above(image_brightest_near(image, 500 + 28.3, 100 + 28.3).green, 150); /* still round */
    click(400, 300);
    run_well("xdotool key F11");
    await_picture(1280, 900);
    click(640 - 225, 450 + 225);
    Dump dump = quit();
    assert_int_equal(dump.count, 4);
    check_face(dump.rows[0], -0.5, 0.5, 0.1);
    check_face(dump.rows[1], 0.5, 0.5, 0.2);
    check_face(dump.rows[2], 0, -0.5, 0.2);
    check_face(dump.rows[3], -0.5, -0.5, 0.2);
    assert_true(dump.rows[1].density == 2 && dump.rows[1].mass == 1);
}

TEST(first_click_on_an_unfocused_window_counts) {
    start("us", "--size 600x600");
    pid_t other = process_start("exec bounce --size 100x100 --seconds 120");
    await(test_text("test \"$(xdotool getwindowfocus)\" != %s", window));
    click(90, 90);
    kill(other, SIGKILL);
    process_wait(other, 10);
    check_face(quit().rows[0], -0.7, 0.7, 0.1);
}

TEST(clicks_land_when_the_picture_is_smaller_than_the_window) {
    start("us", "--size 800x600 --set window.max_height=300");
    await_picture(400, 300);
    click(550, 450);
    check_face(quit().rows[0], 0.5, -0.5, 0.1);
}

TEST(settings_reload_in_a_real_window) {
    start("us", "");
    run_well("printf '[faces]\\nspin = on\\nrough = on\\n' >new; xdotool key s; mv new s.ini");
    const char *saved = "";
    for (int tries = 0; tries < 100 && !strstr(saved, "faces.rough on"); tries++)
        saved = scene();
    assert_contains(saved, "faces.rough on");
    assert_contains(saved, "faces.spin off");
    quit();
}

TEST(hotkeys_work_on_other_layouts_and_with_caps_lock) {
    /* By X key code: 66 is Caps Lock, 11 the second digit key, and 38 and 24 are A and Q on a US keyboard. */
    const char *const layouts[][2] = {{"us", "66 38"}, {"fr", "24"}, {"ru", "38"}, {"gr", "66 38"}};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        start(layouts[i][0], "--size 300x300");
        run_well("xdotool key %s", layouts[i][1]);
        assert_contains(scene(), "faces.anger off");
        run_well("xdotool key 11");
        assert_contains(scene(), "mode balls");
        quit();
        stop_all();
        run_well("rm bounce-* managed");
    }
}

TEST(interrupted_window_keeps_its_recording) {
    start("us", "--size 400x400 --record run.txt");
    click(200, 200);
    kill(toy, SIGINT);
    assert_int_equal(process_wait(toy, 60), 1);
    toy = 0;
    assert_int_equal(dump_parse(file_read("dump.csv")).count, 1);
    run_well("bounce --headless --script run.txt --dump - | cmp - dump.csv");
}
