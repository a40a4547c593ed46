/* The toy with its workers on threads, as in a real window. These are the tests for ThreadSanitizer. */
#include "unit/toy_rig.h"

#include "harness/pixels.h"

/* As a window does: it paints while the workers are busy. */
static void play_and_paint(int frames) {
    for (int i = 0; i < frames; i++) {
        toy_step(toy, NULL, 0, TICK_SECONDS * (1 + 1e-9));
        toy_paint(toy);
        toy_wait(toy);
    }
}

static void begin_small(const char *more) {
    begin_threaded(test_text("--size=640x400 %s", more));
}

TEST(play_on_a_worker_gives_the_bits_of_play_without) {
    const char *const starts[] = {"--set=faces.fill=30", "balls", "spheres", "boids"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        begin_small(starts[i]);
        tap("W V P U");
        play_and_paint(20);
        const char *on_a_worker = world_text();
        int ticks = (int)frame()->ticks;
        assert_above(ticks, 0);
        finish_and_forget();
        begin(starts[i]);
        tap("U");
        toy_play(toy, ticks);
        assert_world(on_a_worker);
    }
}

TEST(events_that_do_not_wait_for_the_worker_are_recorded_as_they_fell) {
    static const char *const keys[] = {"Enter", "G",       "Ctrl+Z", "Tab", "=",  ",",
                                       "Space", "Shift+R", "U",      "C",   "F5", "F9"};
    Random random = {3};
    begin_small("--set=faces.fill=200");
    for (int i = 0; i < 150; i++) {
        const char *key = keys[random_bits(&random) % COUNT_OF(keys)];
        const InputEvent events[] = {toy_key_event(key, true), toy_key_event(key, false)};
        toy_step(toy, events, COUNT_OF(events), 2 * TICK_SECONDS);
        toy_paint(toy);
    }
    tap("3");
    finish_and_replay();
}

TEST(captures_hold_the_world_of_the_moment_that_they_were_asked_for) {
    begin_small("spheres 300");
    play_and_paint(5);
    double x = body(7).position.x;
    const char *saved = world_text();
    tap("F5 Shift+F5 F12 F12");
    play_and_paint(10);
    begin_small("bounce-0001.scene");
    assert_world(saved);
    assert_near(dump_parse(file_read("bounce-0001.csv")).rows[7].x, x, 0);
    assert_int_equal(image_load("bounce-0002.png").width, 640);
}

TEST(video_is_encoded_beside_the_play) {
    if (run("command -v ffmpeg").status != 0)
        skip();
    begin_small("balls");
    toy_press(toy, "Share");
    toy_press(toy, "Record a video");
    play_and_paint(10);
    assert_true(toy->model->is_filming);
    tap("F10");
    assert_false(toy->model->is_filming);
    finish();
    assert_memory_equal(file_read("bounce-0001.gif"), "GIF89a", 6);
}

TEST(worlds_are_saved_beside_the_play_and_continued) {
    begin_small("spheres");
    tap("Enter 2 Enter");
    for (int i = 0; i < 10; i++) {
        toy_frame(toy, 2);
        play_and_paint(1);
    }
    const char *left = world_text();
    begin_small("");
    toy_press(toy, "Continue");
    assert_world(left);
    open_exhibit("Spheres 1");
    assert_int_equal(count(), 51);
}

TEST(gallery_previews_on_a_worker_of_its_own) {
    begin_small("balls");
    const Gallery *gallery = &toy->session->screens.gallery;
    tap("L Right Right Left"); /* faster than the pictures can be painted */
    const Thumbnail *selected = gallery->exhibits.items[1].thumbnail;
    for (int painted = 0; painted < 20; painted += selected->is_done && gallery->previews.job.of == selected)
        play_and_paint(1);
    assert_above(selected->pixels.count, 1000);
    tap("Enter");
    play_and_paint(2);
    assert_string_equal(frame()->heading.title, "Inelastic collisions");
}

static void wait_for_the_backdrop(void) {
    Backdrop *backdrop = &toy->workbench->arena.backdrop;
    do {
        worker_wait(backdrop->worker, INFINITY);
        play_and_paint(1);
    } while (backdrop->is_painting);
}

TEST(huge_world_is_painted_apart_and_looks_the_same) {
    const char *huge = test_text("--size=640x400 balls %d", BACKDROP_LEAST_BODIES);
    begin_threaded(huge);
    play_and_paint(2);
    tap("Space F2");
    toy_resize(toy, 500, 300);
    wait_for_the_backdrop();
    int ticks = (int)frame()->ticks;
    assert_int_equal(toy->workbench->arena.backdrop.image.width, 500);
    tap("F12 1");
    play_and_paint(2);

    begin(huge);
    toy_play(toy, ticks);
    tap("Space F2");
    toy_resize(toy, 500, 300);
    assert_int_equal(image_differences(toy_paint(toy), image_load("bounce-0001.png")), 0);
}
