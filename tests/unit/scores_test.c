/* The file of pinball's best scores. progress_test.c has more of what all ledgers do. */
#include "harness/files.h"

#include "game/scores.h"
#include "worlds/bundle.h"

static Scores scores;
static Error error;

static void forget(void) {
    array_free(&scores);
}

static bool load(const char *folder) {
    forget();
    test_finally(forget);
    return ledger_load(&scores_ledger, folder, &scores, &error);
}

TEST(each_table_keeps_its_five_best) {
    assert_true(load("."));
    for (int i = 1; i <= 6; i++)
        assert_int_equal(scores_note(&scores, (Score){0xA, 100L * i, i}), 1);
    assert_int_equal(scores_note(&scores, (Score){0xB, 50, 7}), 1);
    assert_int_equal(scores_note(&scores, (Score){0xA, 200, 8}), 0);
    assert_int_equal(scores_note(&scores, (Score){0xA, 500, 9}), 3);
    assert_int_equal(scores_note(&scores, (Score){0xC, 0, 9}), 0);
    assert_true(scores.count == 6 && scores_best(&scores, 0xA) == 600 && scores_best(&scores, 0xC) == 0);
}

TEST(scores_merge_with_another_windows_and_none_is_counted_twice) {
    file_write("scores.txt", "bounce scores 1\n000000000000000a 300 5\n");
    assert_true(load("."));
    scores_note(&scores, (Score){0xA, 200, 6});
    file_write("scores.txt", "bounce scores 1\nffffffffffffffff 900 7\n000000000000000a 300 5\n");
    assert_true(ledger_save(&scores_ledger, ".", &scores, &error));
    assert_string_equal(file_read("scores.txt"),
                        "bounce scores 1\nffffffffffffffff 900 7\n000000000000000a 300 5\n000000000000000a 200 6\n");
}

TEST(damaged_scores_give_what_they_can_and_are_copied_aside) {
    const char *damaged =
        "bounce scores 1\n000000000000000a lots 5\nxyz 1 1\n000000000000000a 70 5\n000000000000000b 8";
    file_write("scores.txt", damaged);
    assert_false(load("."));
    assert_contains(error.text, "scores.txt:2: the score");
    assert_true(ledger_save(&scores_ledger, ".", &scores, &error));
    assert_string_equal(file_read("scores.txt"), "bounce scores 1\n000000000000000a 70 5\n");
    assert_string_equal(file_read("bounce-0001.damaged-scores.txt"), damaged);
}

TEST(oldest_scores_give_way_when_there_are_too_many) {
    assert_true(load("."));
    for (int i = 1; i <= 5001; i++)
        scores_note(&scores, (Score){(uint64_t)i, 10000 - i, i});
    assert_true(scores.count == 5000 && scores_best(&scores, 1) == 0 && scores_best(&scores, 2) == 9998);
    assert_true(ledger_save(&scores_ledger, ".", &scores, &error) && load(".") && scores.count == 5000);
}

static const char *exported(void) {
    FILE *file = fopen("all.worlds", "w");
    bundle_write(file, "worlds", ".");
    fclose(file);
    return file_read("all.worlds");
}

TEST(scores_go_along_with_exported_worlds) {
    BundleCounts counts;
    assert_string_equal(exported(), "bounce worlds 1\n=== end\n");
    file_write("scores.txt", "bounce scores 1\n000000000000000a 300 5\n");
    assert_contains(exported(), "bounce worlds 2\n=== scores\n");
    assert_true(bundle_take_in("all.worlds", "worlds", "elsewhere", &counts, &error));
    assert_true(load("elsewhere") && scores_best(&scores, 0xA) == 300);
}
