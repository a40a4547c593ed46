#include "e2e/desktop.h"

#include <signal.h>

Desktop desktop;

/* As it usually is, a plain click gives a window the focus and a click with a modifier does not. */
static const char manager_settings[] =
    "<openbox_config xmlns='http://openbox.org/3.4/rc'>"
    "<keyboard><keybind key='" MANAGERS_FULLSCREEN_KEY "'><action name='ToggleFullscreen'/></keybind></keyboard>"
    "<mouse><context name='Client'><mousebind button='Left' action='Press'>"
    "<action name='Focus'/><action name='Raise'/></mousebind></context></mouse></openbox_config>";

void desktop_stop(void) {
    const pid_t started[] = {desktop.toy, desktop.other, desktop.manager};
    for (size_t i = 0; i < COUNT_OF(started); i++)
        if (started[i] > 0 && kill(started[i], SIGKILL) == 0)
            process_wait(started[i], 10);
    display_stop(desktop.display);
    desktop = (Desktop){0};
}

const char *await(const char *command) {
    for (double deadline = seconds_now() + 60; seconds_now() < deadline; sleep_seconds(0.02)) {
        Ran ran = run("%s", command);
        if (ran.status == 0)
            return test_text("%.*s", (int)strcspn(ran.out, "\n"), ran.out);
    }
    FAIL("this never came true: %s", command);
}

static void skip_without_a_desktop(void) {
    const char *const programs[] = {"Xvfb", "xdotool", "setxkbmap", "openbox"};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        if (run("command -v %s", programs[i]).status != 0) {
            print_message("This test needs a real window, and is skipped: there is no %s.\n", programs[i]);
            skip();
        }
    }
}

static const char *window_of(pid_t process) {
    return await(test_text("xdotool search --all --onlyvisible --pid %d --name '^bounce$'", process));
}

void desktop_launch(const char *options) {
    desktop.toy =
        process_start(test_text("exec bounce --params p.txt --settings s.ini --dump dump.csv %s 2>said", options));
    desktop.window = window_of(desktop.toy);
    await(test_text("test \"$(xdotool getwindowfocus)\" = %s", desktop.window));
}

void desktop_start(const char *layout, const char *options) {
    skip_without_a_desktop();
    test_finally(desktop_stop);
    desktop.display = display_start(1280, 900);
    assert_true(desktop.display > 0);
    run_well("rm -f bounce-* managed; setxkbmap %s", layout);
    file_write("rc.xml", manager_settings);
    desktop.manager = process_start("HOME=$PWD XDG_CACHE_HOME=$PWD exec openbox --sm-disable --config-file rc.xml "
                                    "--startup 'touch managed' >/dev/null 2>&1");
    await("test -f managed");
    file_write("p.txt", "1 0.1 0 0\n");
    file_write("s.ini", "[faces]\nspin = on\n");
    desktop_launch(options);
}

void desktop_focus(const char *window) {
    await(test_text("xdotool windowactivate %s; test \"$(xdotool getwindowfocus)\" = %s", window, window));
}

void desktop_lose_focus(void) {
    if (!desktop.other)
        desktop.other = process_start("exec bounce --size 100x100 --seconds 600");
    const char *other = window_of(desktop.other);
    run_well("xdotool windowmove %s 0 0", other);
    desktop_focus(other);
}

const char *desktop_scene(void) {
    const char *name = test_text("bounce-%04d.scene", ++desktop.saves);
    run_well("xdotool key F5");
    await(test_text("test -f %s", name));
    return file_read(name);
}

Image desktop_picture(int width, int height) {
    for (int tries = 0; tries < 100; tries++, sleep_seconds(0.1)) {
        const char *name = test_text("bounce-%04d.png", ++desktop.shots);
        run_well("xdotool key F12");
        await(test_text("test -f %s", name));
        Image image = image_load(name);
        if (image.width == width && image.height == height)
            return image;
    }
    FAIL("the picture never became %d x %d", width, height);
}

void desktop_click(int x, int y) {
    run_well("xdotool mousemove --window %s %d %d click 1", desktop.window, x, y);
    desktop_scene();
}

int desktop_wait(void) {
    int status = process_wait(desktop.toy, 60);
    desktop.toy = 0;
    return status;
}

Dump desktop_quit(void) {
    run_well("xdotool key Escape");
    int status = desktop_wait();
    if (status != 0)
        FAIL("status %d: %s", status, file_read("said"));
    return dump_parse(file_read("dump.csv"));
}

void check_face(Row row, double x, double y, double radius) {
    assert_vec3(((Vec3){row.x, row.y, 0}), x, y, 0, 0.01);
    assert_near(row.radius, radius, 0);
}
