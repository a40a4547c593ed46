/* What people stored with version 1.2.0 must open whole. */
#include "unit/toy_rig.h"

#include "game/campaign.h"

#define RELEASED "\"$PROJECT/tests/released/1.2.0\""

static const char *stored(const char *name) {
    return file_read(project_file(test_text("tests/released/1.2.0/%s", name)));
}

/* Every line of one mode of a stored scene must be in the world that is shown, as that would be saved now. */
static void assert_shows_all_of(const char *scene, const char *mode) {
    const char *saved = world_text();
    char *rest = NULL, *lines = strstr(test_text("%s", scene), test_text("mode %s\n", mode));
    size_t checked = 0;
    assert_non_null(lines);
    assert_string_equal(mode_shown(), mode);
    strtok_r(lines, "\n", &rest);
    for (char *line; (line = strtok_r(NULL, "\n", &rest)) && strncmp(line, "mode ", 5) != 0; checked++)
        assert_contains(saved, test_text("\n%s\n", line));
    assert_above(checked, 10);
}

TEST(built_scene_of_1_2_0_opens_whole) {
    begin("");
    tap("Space");
    toy_drop(toy, project_file("tests/released/1.2.0/built.scene"));
    assert_shows_all_of(stored("built.scene"), "faces");
    run_well("bounce " RELEASED "/built.scene --headless --seconds 0 --dump - | cmp - " RELEASED "/built.csv");
}

TEST(link_of_1_2_0_opens_whole) {
    begin("");
    tap("Space");
    toy_send(toy, (InputEvent){EVENT_PASTE, .text = stored("link.txt")});
    toy_frame(toy, 0);
    assert_shows_all_of(stored("built.scene"), "faces");
}

TEST(recording_of_1_2_0_runs_with_its_undo_and_a_notice) {
    Ran ran = run("bounce --headless --script " RELEASED "/undo.recording --dump -");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "recorded by bounce 1.2.0");
    Dump ours = dump_parse(ran.out), theirs = dump_parse(stored("undo.csv"));
    assert_true(ours.count == 2 && theirs.count == 2);
    for (const Row *row = ours.rows, *old = theirs.rows; row < ours.rows + ours.count; row++, old++) {
        assert_vec3(((Vec3){row->x, row->y, row->world_time}), old->x, old->y, old->world_time, 1e-9);
        assert_vec3(((Vec3){row->vx, row->vy, row->generation}), old->vx, old->vy, old->generation, 1e-9);
    }
}

TEST(level_of_1_2_0_keeps_its_goals_and_its_pieces) {
    const char *const games[][2] = {{"shoot 0", "won 3\n"},
                                    {"peg -0.5 0.7; shoot 0", "won 2\n"},
                                    {"wall 0.3 -0.2 0.3 0.2; shoot 0; shoot 90", "lost: a face did not get home\n"}};
    for (size_t i = 0; i < COUNT_OF(games); i++)
        assert_string_equal(run_well("bounce play " RELEASED "/made.level --headless --moves '%s'", games[i][0]),
                            games[i][1]);
}

TEST(state_folder_of_1_2_0_moves_both_worlds_in_and_keeps_the_stars) {
    const char *scene =
        run_well("mkdir -p .state/bounce && cp " RELEASED "/state/* .state/bounce && cat .state/bounce/*.scene");
    begin("");
    assert_string_equal(my_worlds(), "Faces 1, Spheres 1");
    assert_string_equal(run_well("ls .state/bounce"), "hints.txt\nprogress.txt\n");
    assert_int_equal(toy->shell->hints_followed, strtoul(stored("state/hints.txt"), NULL, 10));
    toy_press(toy, "Continue");
    assert_shows_all_of(scene, "faces");
    open_exhibit("Spheres 1");
    assert_shows_all_of(scene, "spheres");
    finish();
    Progress progress = {0};
    Error error;
    assert_true(ledger_load(&progress_ledger, ".state/bounce", &progress, &error));
    test_keep(progress.items);
    assert_true(progress_stars(&progress, "one-hit") == 3 && progress_stars(&progress, "pass-it-on") == 2);
}

TEST(worlds_of_1_2_0_stay_until_they_can_be_moved_and_are_moved_once) {
    run_well("mkdir -p .state/bounce && cp " RELEASED "/state/* .state/bounce && touch .data");
    begin("");
    finish();
    run_well("rm .data && cp -p .state/bounce/*.scene .");
    for (int i = 0; i < 2; i++) { /* the second is as after a crash between writing and removing */
        begin("");
        assert_string_equal(my_worlds(), "Faces 1, Spheres 1");
        run_well("cp -p window-*.scene .state/bounce");
    }
}
