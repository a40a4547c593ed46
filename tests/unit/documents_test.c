/* Opening makes a new document, and the one that was there is put away whole. */
#include "unit/toy_rig.h"

#define THROWN "mode faces\nspawn 0 0 1 0.1 0.5 0\nfill 5 0.02\n"

TEST(a_scene_runs_the_same_whatever_was_open_before) {
    begin("");
    drop_scene(THROWN);
    toy_play(toy, 30);
    const char *fresh = world_text();
    drop_scene("mode faces\nset faces.gravity 9\nset faces.rough on\nwall -1 0.5 1 0.5\nfill 9 0.02");
    toy_play(toy, 17);
    tap("S");
    drop_scene(THROWN);
    toy_play(toy, 30);
    assert_world(fresh);
    finish_and_replay();
}

TEST(a_scene_starts_from_the_persons_own_rules) {
    begin("--set=faces.rough=on");
    tap("G");
    drop_scene("mode faces\nset faces.gravity 9");
    drop_scene(THROWN);
    assert_setting("faces.gravity", 2);
    assert_setting("faces.rough", true);
    finish_and_replay();
}

TEST(undo_goes_back_through_documents_and_redo_returns_to_each_as_it_was_left) {
    const char *left[3];
    begin("");
    tap("Space");
    for (int i = 0; i < 3; i++) {
        if (i > 0)
            drop_scene(test_text("mode faces\ntitle Number %d\nfill %d 0.02 0 1 -1 0", i, i));
        toy_click(toy, at(0.5, 0.3 * i));
        left[i] = world_text();
    }
    assert_contains(left[2], "\ntitle \"Number 2\"\n");
    for (int i = 1; i >= 0; i--) {
        tap("Ctrl+Z Ctrl+Z"); /* the click, and the opening */
        assert_world(left[i]);
    }
    for (int i = 1; i < 3; i++) {
        tap("Ctrl+Y Ctrl+Y");
        assert_world(left[i]);
    }
    assert_false(frame()->can_redo);
    finish_and_replay();
}

TEST(a_document_keeps_its_own_pause_and_readings) {
    begin("--set=faces.fill=5");
    toy_play(toy, 40);
    tap("Space 2 Space");
    toy_play(toy, 100);
    tap("1");
    toy_play(toy, 5);
    assert_true(toy->shell->pacer.paused && frame()->age == 40);
    assert_non_null(readings_at(toy->workbench->readings[0], frame(), 10));
}

TEST(documents_that_are_put_away_keep_to_the_limits_of_undo) {
    Timeline timeline;
    Error error;
    Settings settings = settings_defaults();
    timeline_init(&timeline, &settings.rules, 1, 0, true);
    timeline_begin(&timeline);
    for (int i = 0; i < UNDO_STEPS + 20; i++) {
        size_t count = i < UNDO_STEPS + 10 ? 1 : 100000; /* over 10 MB each */
        const Command commands[] = {
            {.kind = COMMAND_SCENE}, {COMMAND_FILL, .fill = crowd_of(count)}, {.kind = COMMAND_END_SCENE}};
        for (size_t j = 0; j < COUNT_OF(commands); j++)
            assert_true(timeline_apply(&timeline, &commands[j], &error));
        assert_true(timeline.put_away.count <= UNDO_STEPS);
    }
    assert_int_equal(timeline.put_away.count, UNDO_BYTES / (100000 * sizeof(Face)));
    timeline_free(&timeline);
}

TEST(an_older_recording_runs_to_its_end_though_a_line_no_longer_fits) {
    file_write("old", "bounce recording 2 1.2.0\n0 remove 7\n1 spawn 0 0 1 0.1 0 0\n");
    Ran ran = run("bounce --headless --script old --dump -");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "old:2: there is no face 7");
    assert_contains(ran.out, "\n1,0,0,0,");
}
