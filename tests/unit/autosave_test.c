/* The worlds that a window leaves, and continuing from them. */
#include "unit/toy_rig.h"

#include "platform/files.h"

static const char *const folder = ".state/bounce";

static size_t saved_count(void) {
    Names names = folder_list(folder, ".scene");
    size_t saved = names.count;
    names_free(&names);
    return saved;
}

static Toy *other;

static void close_other(void) {
    Toy *closing = other;
    other = NULL;
    if (closing)
        toy_close(closing);
}

/* Leaves the toy open as another window, so that one more can begin. */
static void set_aside(void) {
    other = toy;
    toy = NULL;
    test_finally(close_other);
}

TEST(next_start_is_as_ever_and_one_click_continues_every_world) {
    const char *const keys[] = {"4", "1", "3", "2"}, *worlds[COUNT_OF(keys)];
    begin("");
    assert_null(toy_find(toy, "Continue"));
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        tap(test_text("%s G S Enter", keys[i]));
        toy_play(toy, 20);
        worlds[i] = world_text();
    }
    begin("--seed=2");
    assert_string_equal(mode_shown(), "faces");
    assert_int_equal(count(), 0);
    toy_press(toy, "Continue");
    assert_string_equal(mode_shown(), "balls");
    assert_null(toy_find(toy, "Continue"));
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        tap(keys[i]);
        assert_world(worlds[i]);
    }
    finish_and_replay();
}

TEST(escape_quits_and_the_world_is_kept) {
    begin("");
    toy_click(toy, at(0.5, 0));
    const char *left = world_text();
    tap("Esc");
    assert_true(toy->result.done);
    begin("");
    toy_press(toy, "Continue");
    assert_world(left);
}

TEST(work_is_on_the_disk_within_a_few_seconds) {
    begin("");
    for (size_t faces = 1; faces <= 2; faces++) {
        toy_click(toy, at(0.4 * (double)faces, 0));
        toy_play(toy, 4 * TICKS_PER_SECOND);
        const char *dump = run_well("bounce --headless --dump - %s/*.scene", folder);
        assert_int_equal(dump_parse(dump).count, faces);
    }
}

TEST(untouched_window_saves_nothing_and_leaves_the_offer_standing) {
    begin("");
    toy_move(toy, at(0, 0));
    tap("2 3 4 T H Esc");
    toy_play(toy, 4 * TICKS_PER_SECOND);
    finish();
    assert_int_equal(saved_count(), 0);

    begin("");
    toy_click(toy, at(0.5, 0));
    begin("balls");
    toy_play(toy, 4 * TICKS_PER_SECOND);
    begin("");
    assert_int_equal(saved_count(), 1);
    toy_press(toy, "Continue");
    assert_vec3(body(0).position, 0.5, 0, 0, 1e-12);
}

TEST(offer_can_be_turned_down_and_continuing_can_be_undone) {
    begin("");
    toy_click(toy, at(0.5, 0));
    begin("");
    toy_press(toy, "No, thanks");
    assert_null(toy_find(toy, "Continue"));
    assert_int_equal(count(), 0);
    begin("");
    toy_click(toy, at(-0.5, 0));
    toy_press(toy, "Continue");
    assert_vec3(body(0).position, 0.5, 0, 0, 1e-12);
    tap("Ctrl+Z");
    assert_vec3(body(0).position, -0.5, 0, 0, 1e-12);
}

TEST(two_windows_do_not_spoil_each_others_worlds) {
    begin("--record=first.txt --dump=first.csv");
    toy_click(toy, at(0.5, 0));
    toy_play(toy, 4 * TICKS_PER_SECOND);
    const char *first_path = test_text("%s", toy->windowed.autosave.path), *first_scene = file_read(first_path);
    set_aside();
    begin("");
    assert_null(toy_find(toy, "Continue")); /* the first is still using its own */
    toy_click(toy, at(-0.5, 0));
    toy_play(toy, 4 * TICKS_PER_SECOND);
    const char *second_path = test_text("%s", toy->windowed.autosave.path);
    begin("");
    assert_string_equal(file_read(first_path), first_scene);
    close_other();
    toy_press(toy, "Continue");
    assert_vec3(body(0).position, -0.5, 0, 0, 1e-12);
    toy_drop(toy, first_path);
    assert_vec3(body(0).position, 0.5, 0, 0, 1e-12);
    assert_true(file_exists(second_path));
}

TEST(old_saves_do_not_pile_up) {
    for (int i = 0; i < 10; i++) {
        begin("");
        toy_click(toy, at(0, 0));
    }
    finish();
    assert_in_range(saved_count(), 1, 6);
}

TEST(damaged_save_is_reported_and_changes_nothing) {
    begin("");
    toy_click(toy, at(0.5, 0));
    const char *path = test_text("%s", toy->windowed.autosave.path);
    finish();
    const char *scene = file_read(path);
    file_write_bytes(path, scene, strlen(scene) - strlen("0\nend\n"));
    begin("");
    toy_press(toy, "Continue");
    assert_true(toy->shell->notices.remark_is_bad);
    assert_int_equal(count(), 0);
}

TEST(state_folder_that_cannot_be_made_is_reported_and_play_goes_on) {
    file_write(".state", "a file in the way");
    begin("");
    toy_click(toy, at(0.5, 0));
    toy_play(toy, 20);
    assert_contains(remark(), "will not be there to continue from");
    assert_int_equal(frame()->ticks, 20);
}

TEST(headless_run_neither_reads_nor_writes_them) {
    file_write("script.txt", "0 spawn 0 0 1 0.1 0 0\n");
    const char *dump = run_well("bounce --headless --script script.txt --seconds 5 --dump -");
    assert_false(file_exists(folder));
    begin("");
    toy_click(toy, at(0.5, 0));
    finish();
    assert_string_equal(run_well("bounce --headless --script script.txt --seconds 5 --dump -"), dump);
    assert_int_equal(saved_count(), 1);
}
