/* The file of stars. */
#include "harness/files.h"

#include "game/campaign.h"

static Progress progress;
static Error error;

static void forget(void) {
    array_free(&progress);
}

static bool load(void) {
    forget();
    test_finally(forget);
    return ledger_load(&progress_ledger, ".", &progress, &error);
}

TEST(progress_keeps_the_best_and_what_another_window_has_won) {
    assert_true(load());
    assert_true(progress_note(&progress, "one", 2) && !progress_note(&progress, "one", 1));
    progress_note(&progress, "two", 1);
    file_write("progress.txt", "bounce progress 1\ntwo 3\nfrom-a-later-version 2\none 1\n");
    assert_true(ledger_save(&progress_ledger, ".", &progress, &error));
    assert_string_equal(file_read("progress.txt"), "bounce progress 1\none 2\ntwo 3\nfrom-a-later-version 2\n");
}

TEST(progress_reads_the_same_however_it_was_saved) {
    for (int form = 0; form < SAVED_FORMS; form++) {
        Saved saved = text_saved_as("bounce progress 1\none 2\ntwo 3\n", form);
        file_write_bytes("progress.txt", saved.bytes, saved.size);
        assert_true(load());
        assert_true(progress.count == 2 && progress_stars(&progress, "two") == 3);
    }
}

TEST(damaged_progress_gives_what_it_can_and_is_copied_aside) {
    const char *damaged = "bounce progress 1\none 2\ntwo three\nfour 1\nfive";
    file_write("progress.txt", damaged);
    assert_false(load());
    assert_contains(error.text, "progress.txt:3: the stars");
    assert_true(ledger_save(&progress_ledger, ".", &progress, &error));
    assert_string_equal(file_read("progress.txt"), "bounce progress 1\none 2\nfour 1\n");
    assert_string_equal(file_read("bounce-0001.damaged-progress.txt"), damaged);

    file_write_bytes("progress.txt", "bounce progress 1\none 3\n\0\0\0\0", 28);
    assert_false(load());
    assert_true(progress_stars(&progress, "one") == 3 && ledger_save(&progress_ledger, ".", &progress, &error));
    assert_true(file_exists("bounce-0002.damaged-progress.txt"));
}

TEST(newer_progress_is_never_replaced) {
    const char *newer = "bounce progress 2\none gold\n";
    file_write("progress.txt", newer);
    assert_false(load());
    assert_contains(error.text, "progress.txt:1: this is from a newer bounce");
    progress_note(&progress, "one", 1);
    assert_false(ledger_save(&progress_ledger, ".", &progress, &error));
    assert_string_equal(file_read("progress.txt"), newer);
}

TEST(a_streak_lasts_until_a_whole_day_is_missed) {
    const long new_year = 57 * 365 + 14; /* 2027 */
    file_write("progress.txt", "bounce progress 1\ndaily-2026-12-28 3\ndaily-2026-12-30 1\ndaily-2026-12-31 2\n");
    assert_true(load());
    assert_int_equal(progress_streak(&progress, new_year - 1), 2);
    assert_int_equal(progress_streak(&progress, new_year), 2);
    assert_int_equal(progress_streak(&progress, new_year + 1), 0);
}
