/* What every mode promises: runs repeat exactly, and looking, saving and rewinding change nothing. */
#include "harness/files.h"

#include "base/threads.h"
#include "formats/command.h"
#include "screens/arena/arena.h"
#include "sim/faces/faces.h"
#include "sim/spheres/spheres.h"
#include "timeline/frame_text.h"
#include "timeline/scene_writer.h"

/* Lines of a script without their times. The large worlds are past the sizes at which threads begin. */
static const char *const small_worlds[] = {
    "set faces.gravity 1\nset faces.rough on\nfill 30\nspawn 0 0 1 0.5 0 0",
    "mode balls\nset balls.speed 9",
    "mode spheres\nset spheres.varied on\nset spheres.reset_seconds 3",
    "mode boids\nfill 40\nfood 0 0.2 0 0 0 0 1\nfood 0.3 0 0\nset boids.predator on\nset boids.fear on\npointer 0 0",
};
static const char *const large_worlds[] = {
    "fill 5000",
    "mode balls\nset balls.count 5000",
    "mode spheres\nset spheres.gravity 9\nset spheres.count 2500",
    "mode boids\nfill 4500\nfood 0 0 0",
    "mode boids\ntank 0.01 0.03 0 0.1 1e-8 0.01 0.1 0.01 1 0.02\nfill 4500\nfood 0 0 0",
};

static Timeline timeline;

static void free_timeline(void) {
    timeline_free(&timeline);
    timeline = (Timeline){0};
}

static void apply(const char *lines) {
    char *rest = NULL;
    for (char *line = strtok_r(test_text("%s", lines), "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        Command command = {0};
        Error error;
        if (!command_parse(line, &command, &error) || !timeline_apply(&timeline, &command, &error))
            FAIL("%s: %s", line, error.text);
        command_free(&command);
    }
}

static void begin(const char *lines, uint64_t seed) {
    Settings settings = settings_defaults();
    free_timeline();
    timeline_init(&timeline, &settings.rules, seed, 0, true);
    timeline_begin(&timeline);
    test_finally(free_timeline);
    apply(lines);
}

static void play(int ticks) {
    Error error;
    for (int tick = 0; tick < ticks; tick++)
        assert_true(timeline_tick(&timeline, &error));
}

/* It borrows the world, and so is good until that next changes. */
static Frame borrowed_frame(void) {
    Frame frame = {0};
    frame_make(&frame, &timeline, timeline.shown, false);
    return frame;
}

/* The dump, with the count of ticks left out. */
static const char *state(void) {
    Frame timeless = borrowed_frame();
    timeless.ticks = 0;
    FILE *file = fopen("dump", "w");
    frame_write_dump(file, &timeless);
    fclose(file);
    assert_above(frame_count(&timeless), 0);
    return file_read("dump");
}

#define assert_same(a, b) assert_true(strcmp(a, b) == 0)

TEST(threads_and_processor_change_no_bit) {
    for (size_t i = 0; i < COUNT_OF(large_worlds); i++) {
        const char *states[3];
        for (int threads = 1; threads <= 3; threads++) {
            threads_use(threads);
            dispatch_force_plain(threads == 1);
            begin(large_worlds[i], 1);
            play(30);
            states[threads - 1] = state();
        }
        assert_same(states[0], states[1]);
        assert_same(states[0], states[2]);
    }
}

TEST(seed_decides_the_world) {
    for (size_t i = 0; i < COUNT_OF(small_worlds); i++) {
        begin(small_worlds[i], 1);
        const char *first = state();
        begin(small_worlds[i], 2);
        assert_string_not_equal(state(), first);
    }
}

TEST(drawing_dumping_and_restoring_leave_later_bits_unchanged) {
    for (size_t i = 0; i < COUNT_OF(small_worlds); i++) {
        begin(small_worlds[i], 1);
        play(240);
        const char *undisturbed = state();
        begin(small_worlds[i], 1);
        Settings settings = settings_defaults();
        settings_put(&settings, &(Assignment){settings_named("boids.follow"), "on"});
        const Mode *mode = timeline.shown->mode;
        Rect area = {0, 0, 200, 200};
        DrawList list = {0};
        Bytes snapshot = {0};
        Camera camera = camera_for(mode->framing, (View){0}, area);
        Palette palette = palette_of_theme(0);
        for (int tick = 0; tick < 240; tick++) {
            draw_begin(&list, 200, 200, palette.background);
            Frame frame = borrowed_frame();
            Stage stage = stage_for(&frame, &settings.looks, &palette, &camera, area, &list);
            stage.fraction = 0.4;
            mode->picture->draw(frame.world, &stage);
            state();
            snapshot.count = 0;
            mode->world->snapshot(timeline.shown->world, &snapshot);
            play(3);
            mode->world->restore(timeline.shown->world, snapshot.items);
            play(1);
        }
        assert_same(state(), undisturbed);
        array_free(&snapshot);
        draw_free(&list);
    }
}

TEST(saved_scene_continues_as_the_original_does) {
    for (size_t i = 0; i < COUNT_OF(small_worlds) + COUNT_OF(large_worlds); i++) {
        bool small = i < COUNT_OF(small_worlds);
        begin(small ? small_worlds[i] : large_worlds[i - COUNT_OF(small_worlds)], 5);
        play(small ? 170 : 40);
        FILE *file = fopen("scene", "w");
        const Frame frame = borrowed_frame();
        Settings settings = settings_defaults();
        scene_write(file, &frame, &(Viewing){settings.looks});
        fclose(file);
        play(small ? 200 : 10);
        const char *original = state();
        begin(test_text("scene%send_scene", strchr(file_read("scene"), '\n')), 99);
        play(small ? 200 : 10);
        assert_same(state(), original);
    }
}

TEST(rewind_goes_back_thirty_seconds_and_play_continues_from_there) {
    for (size_t i = 0; i < COUNT_OF(small_worlds); i++) {
        begin(small_worlds[i], 1);
        play(100);
        const char *early = state();
        play(30 * TICKS_PER_SECOND);
        const char *late = state();
        apply("rewind 30");
        assert_same(state(), early);
        play(30 * TICKS_PER_SECOND);
        assert_same(state(), late);
    }
}

TEST(rewind_undoes_a_clear_and_a_pop) {
    const char *const commands[] = {"clear", "pop 0 0"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        begin("spawn 0 0 1 0.1 0 0 9\nspawn 0.1 0 1 0.1 0 0", 1);
        play(10);
        const char *before = state();
        apply(commands[i]);
        assert_int_equal(modes[0]->instruments->count(timeline.shown->world), 0);
        apply("rewind 0");
        assert_same(state(), before);
    }
}

TEST(large_world_reaches_thirty_seconds_within_the_budget) {
    begin("fill 3000", 1);
    play(45 * TICKS_PER_SECOND);
    assert_below(timeline.latest[0]->history.bytes, HISTORY_BYTES + 1);
    apply("rewind 30");
    assert_near(world_seconds(timeline.shown->world), 14.9, 0.1);
}

TEST(new_crowd_takes_the_place_of_the_faces_and_leaves_what_was_built) {
    begin("wall -0.5 0 0.5 0\npeg 0 0.5 0.1\npiston_state 0.3 0.3 0\nspawn 0 -0.5 1 0.2 0 0\nset faces.fill 10", 1);
    const Faces *world = timeline.shown->world;
    assert_true(world->faces.count == 10 && world->fixtures.count == 2 && world->piston.inset == 0.3);
    apply("clear\nspawn 0.99 0.99 1 0.005 0 0\npeg 0 0 1.39");
    Error error;
    Command too_many = command_with_text(COMMAND_SET, "faces.fill 20");
    test_keep(too_many.text);
    assert_false(timeline_apply(&timeline, &too_many, &error));
    assert_contains(error.text, "no room for 20 faces");
    assert_true(world->faces.count == 1 && world->fixtures.count == 1);
}

TEST(edit_by_hand_starts_the_countdown_of_the_spheres_again) {
    const char *const edits[] = {"body 0 0.5 0 0 0 0", "remove 0", "edit 0 vx 0", "shake"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        Error error;
        begin("mode spheres\nclear\nbody 0 0 0 0 0 0", 1);
        for (int tick = 0; tick < 14 * TICKS_PER_SECOND; tick++)
            assert_true(timeline_tick(&timeline, &error));
        apply(edits[i]);
        SphereRules rules = {.reset_seconds = 15};
        assert_near(spheres_countdown(timeline.shown->world, &rules), i < 3 ? 15 : 1, 1e-12);
    }
}

TEST(hidden_world_waits) {
    begin(small_worlds[2], 1);
    play(20);
    const char *before = state();
    apply("mode balls");
    play(20);
    apply("mode spheres");
    assert_same(state(), before);
    assert_int_equal(timeline.ticks, 40);
}
