/* Whatever a person builds is kept, can be found, and travels whole. */
#include "unit/toy_rig.h"

#include "game/campaign.h"
#include "platform/files.h"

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

static void let_it_save(void) {
    toy_play(toy, 20);
}

static Keeping keeping(void) {
    return keeper_state(&toy->windowed.keeper, frame()->document);
}

static const char *offered(const char *label) {
    const Place *place = toy_find(toy, label);
    return place ? test_text("%s", place->name) : "";
}

static void do_to(const char *title, const char *deed) {
    toy_press(toy, test_text("More for %s", title));
    toy_press(toy, deed);
}

TEST(the_world_of_each_mode_comes_back_to_the_bit) {
    const char *const keys[] = {"4", "1", "3", "2"}, *const titles[] = {"Fish 1", "Faces 1", "Spheres 1", "Balls 1"};
    const char *worlds[COUNT_OF(keys)];
    begin("");
    assert_null(toy_find(toy, "Continue"));
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        tap(test_text("%s G S Enter", keys[i]));
        toy_play(toy, 20);
        worlds[i] = world_text();
    }
    begin("--seed=2");
    assert_string_equal(my_worlds(), "Balls 1, Spheres 1, Faces 1, Fish 1");
    assert_true(strcmp(mode_shown(), "faces") == 0 && count() == 0);
    toy_press(toy, "Continue");
    assert_world(worlds[3]);
    assert_null(toy_find(toy, "Continue"));
    for (size_t i = 0; i + 1 < COUNT_OF(keys); i++) {
        open_exhibit(titles[i]);
        assert_world(worlds[i]);
    }
    toy_play(toy, 30);
    finish_and_replay();
    assert_string_equal(my_worlds(), "Balls 1, Spheres 1, Faces 1, Fish 1"); /* looking is not working */
}

TEST(a_build_outlasts_any_number_of_visits_and_is_the_one_offered) {
    begin("");
    draw_wall(0.5);
    for (int visit = 0; visit < MOST_SCRIBBLES + 5; visit++) {
        begin("");
        toy_click(toy, at(0, 0));
    }
    begin("");
    assert_string_equal(run_well("ls " WORLDS " | wc -l"), test_text("%d\n", MOST_SCRIBBLES + 1));
    assert_true(file_exists(WORLDS "/Faces 7.scene") && !file_exists(WORLDS "/Faces 6.scene"));
    toy_click(toy, at(0, 0));
    toy_play(toy, 30 * TICKS_PER_SECOND); /* the offer does not expire */
    toy_press(toy, "Continue");
    assert_int_equal(fixtures(), 1);
}

TEST(after_a_scribble_the_last_build_is_offered_too) {
    begin("");
    draw_wall(0.5);
    begin("");
    toy_click(toy, at(0, 0));
    toy_click(toy, at(0.5, 0));
    begin("");
    assert_string_equal(offered("Continue"), "Continue Faces 2");
    assert_string_equal(offered("Continue the one before"), "or Faces 1");
    toy_press(toy, "No, thanks");
    assert_null(toy_find(toy, "Continue"));
}

TEST(nothing_with_a_name_or_a_wall_typed_into_it_is_dropped) {
    for (int i = 0; i < 3; i++) {
        begin("--set=faces.fill=150");
        tap("G");
        if (i == 0)
            toy_play(toy, 20), toy_enter(toy, "Name", "Mine");
    }
    finish();
    run_well("cd " WORLDS
             " && mv 'Faces 1.scene' ramp.scene && sed -i 's/^end$/zone A 0 0 1 1\\nend/' 'Faces 2.scene'");
    for (int visit = 0; visit < MOST_SCRIBBLES + 1; visit++) {
        begin("");
        toy_click(toy, at(0, 0));
    }
    finish();
    assert_contains(my_worlds(), "Faces 4, Faces 2, ramp, Mine");
}

TEST(an_untouched_window_keeps_nothing) {
    begin("");
    toy_move(toy, at(0, 0));
    tap("G 2 3 4 T H Esc Shift+R ,");
    open_exhibit("Pinball");
    tap("P Space");
    toy_play(toy, 6 * TICKS_PER_SECOND);
    assert_int_equal(keeping(), KEEPING_NOTHING);
    finish();
    assert_string_equal(my_worlds(), "");
}

TEST(changing_a_shipped_scene_makes_a_copy_and_spares_the_build_before_it) {
    const char *shipped = file_read(project_file("etc/scenes/1-cradle.scene"));
    begin("");
    draw_wall(0.5);
    for (int i = 0; i < 2; i++) {
        toy_press(toy, "Gallery");
        toy_play(toy, 2);
        toy_press(toy, i == 0 ? "Newton's cradle" : "Newton's cradle#2");
        draw_wall(0.8);
    }
    finish();
    assert_string_equal(my_worlds(), "Newton's cradle 2, Newton's cradle, Faces 1");
    assert_string_equal(file_read(project_file("etc/scenes/1-cradle.scene")), shipped);
}

TEST(work_is_on_the_disk_at_once_and_the_title_says_so) {
    begin("");
    for (size_t faces = 1; faces <= 2; faces++) {
        toy_click(toy, at(0.4 * (double)faces, 0));
        assert_int_equal(keeping(), KEEPING_SAVING);
        let_it_save();
        assert_int_equal(keeping(), KEEPING_SAVED);
        assert_int_equal(dump_parse(run_well("bounce --headless --dump - " WORLDS "/*.scene")).count, faces);
    }
    assert_string_equal(toy_find(toy, "Name")->value, "Faces 1");
    toy_enter(toy, "Name", "../50% \"done\": #1");
    let_it_save();
    assert_string_equal(my_worlds(), "../50% \"done\": #1");
    assert_string_equal(run_well("ls " WORLDS), "_50% _done__ #1.scene\n");
}

TEST(a_world_that_is_opened_again_is_saved_in_its_own_place_with_its_start) {
    begin("");
    make_face(0, 0, "1 0.1 0.3 0");
    toy_play(toy, 60);
    draw_wall(0.5);
    begin("");
    toy_press(toy, "Continue");
    draw_wall(-0.5);
    begin("");
    toy_press(toy, "Continue");
    toy_press(toy, "Restart");
    assert_vec3(body(0).position, 0, 0, 0, 0);
    assert_int_equal(fixtures(), 2);
    finish_and_replay();
    assert_string_equal(my_worlds(), "Faces 1");
}

TEST(restart_of_a_world_that_is_opened_again_says_what_it_has_no_room_for) {
    begin("");
    drop_scene("mode faces\nset faces.gravity 2\nset faces.restitution 0.3\nfill 300");
    toy_play(toy, 180);
    make_face(0, 0.6, "1 0.25 0 0");
    assert_int_equal(count(), 301);
    for (int opening = 0; opening < 2; opening++) {
        tap("S"); /* so that it is saved again */
        begin("");
        toy_press(toy, "Continue");
    }
    toy_press(toy, "Restart");
    assert_int_equal(count(), 300);
    assert_contains(remark(), "no room there for 1 of your changes");
    tap("Ctrl+Z");
    assert_int_equal(count(), 301);
}

TEST(two_windows_that_change_one_world_each_keep_theirs) {
    begin("--record=first.txt --dump=first.csv");
    draw_wall(0.5);
    let_it_save();
    set_aside();
    begin("");
    toy_press(toy, "Continue");
    draw_wall(-0.5);
    let_it_save();
    SWAP(Toy *, toy, other);
    toy_play(toy, 6 * TICKS_PER_SECOND); /* time alone is no reason for a second file */
    assert_string_equal(my_worlds(), "Faces 1");
    draw_wall(0);
    draw_wall(0.2);
    let_it_save();
    assert_contains(remark(), "changed elsewhere, so yours goes on by itself, as Faces 2");
    close_other();
    begin("");
    open_exhibit("Faces 1");
    assert_int_equal(fixtures(), 2);
    open_exhibit("Faces 2");
    assert_int_equal(fixtures(), 3);
}

TEST(playing_on_from_before_a_wall_leaves_a_copy_until_undo_returns_to_it) {
    for (int undoes = 1; undoes >= 0; undoes--) {
        run_well("rm -rf " WORLDS);
        begin("");
        make_face(0, 0, "1 0.1 0.3 0");
        for (int i = 0; i < 2; i++) {
            toy_play(toy, 60);
            draw_wall(0.5 - i);
        }
        toy_play(toy, 60);
        toy_hold(toy, "R", 80);
        let_it_save();
        assert_int_equal(fixtures(), 0);
        assert_string_equal(my_worlds(), "Faces 1, Faces 1 (before going back)");
        if (undoes) {
            tap("Ctrl+Z");
            assert_int_equal(fixtures(), 2);
        }
        finish_and_replay();
        assert_string_equal(my_worlds(), undoes ? "Faces 1" : "Faces 1, Faces 1 (before going back)");
    }
    begin("");
    open_exhibit("Faces 1 (before going back)");
    assert_int_equal(fixtures(), 2);
}

TEST(a_save_that_was_under_way_at_a_rewind_does_not_cancel_the_copy) {
    begin("");
    toy_play(toy, 10);
    draw_wall(0.5);
    toy_play(toy, 2);
    tap(", , , ,");
    toy_frame(toy, 1); /* the save begins */
    assert_non_null(toy->windowed.keeper.job.kept);
    session_request(toy->session, (Request){REQUEST_COMMAND, ANY_MODE, .command = {COMMAND_MARK}});
    toy_wait(toy);
    finish();
    assert_contains(my_worlds(), "(before going back)");
}

TEST(looking_at_the_past_and_leaving_keeps_the_present) {
    begin("");
    toy_play(toy, 10);
    draw_wall(0.5);
    toy_play(toy, 2);
    tap(", , , , 2 1");
    assert_true(fixtures() == 0 && frame()->is_past);
    begin("");
    assert_string_equal(my_worlds(), "Faces 1");
    toy_press(toy, "Continue");
    assert_int_equal(fixtures(), 1);
}

TEST(an_edit_is_kept_though_another_world_is_opened_in_the_same_batch) {
    const Command commands[] = {{COMMAND_MARK}, {COMMAND_WALL, .fixture.wall = {{0, 0}, {1, 1}}}, {COMMAND_NEW}};
    begin("");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        session_request(toy->session, (Request){REQUEST_COMMAND, ANY_MODE, .command = commands[i]});
    finish();
    assert_contains(file_read(WORLDS "/Faces 1.scene"), "\nwall 0 0 1 1\n");
}

TEST(the_gallery_renames_copies_exports_deletes_and_undeletes) {
    begin("");
    draw_wall(0.5);
    toy_press(toy, "Gallery");
    toy_play(toy, 3);
    do_to("Faces 1", "Rename");
    toy_type(toy, "Ramp");
    tap("Enter");
    do_to("Ramp", "Copy");
    assert_string_equal(my_worlds(), "Ramp copy, Ramp");
    do_to("Ramp", "Export");
    assert_string_equal(file_read("Ramp.scene"), file_read(WORLDS "/Ramp.scene"));
    do_to("Ramp copy", "Delete");
    do_to("Ramp", "Delete");
    assert_string_equal(run_well("ls -A " WORLDS), "");
    toy_press(toy, "Undo delete");
    tap("Ctrl+Z");
    assert_string_equal(my_worlds(), "Ramp copy, Ramp");
    assert_null(toy_find(toy, "Undo delete"));
    toy_press(toy, "Ramp");
    assert_string_equal(frame()->heading.title, "Ramp");
    tap("Ctrl+Z Ctrl+Y"); /* it is the one that was open, and so has its undo */
    draw_wall(0);
    finish();
    assert_string_equal(my_worlds(), "Ramp, Ramp copy");
}

TEST(a_deleted_world_that_is_still_running_does_not_come_back_by_itself) {
    begin("");
    make_face(0, 0, "1 0.1 0.3 0");
    tap("L");
    toy_play(toy, 3);
    tap("Delete Esc");
    toy_play(toy, 6 * TICKS_PER_SECOND);
    assert_int_equal(keeping(), KEEPING_NOTHING);
    finish();
    assert_string_equal(my_worlds(), "");
}

TEST(export_all_gives_one_file_that_is_taken_in_whole_and_once) {
    begin("");
    draw_wall(0.5);
    open_exhibit("Newton's cradle");
    draw_wall(0.8);
    toy_play(toy, 2);
    file_write(".state/bounce/progress.txt", "bounce progress 1\none-hit 2\n");
    toy_press(toy, "Gallery");
    toy_play(toy, 2);
    toy_press(toy, "Export all");
    assert_contains(remark(), "/bounce-0001.worlds, with 2 worlds");
    finish();
    const char *all = run_well("cat " WORLDS "/*"), *bundle = file_read("bounce-0001.worlds");
    for (int form = 0; form < SAVED_FORMS - 1; form++) /* the last changes the titles */ {
        run_well("rm -r .data .state");
        Saved saved = text_saved_as(bundle, form);
        file_write_bytes("sent.txt", saved.bytes, saved.size);
        begin("");
        toy_drop(toy, "sent.txt");
        assert_string_equal(remark(), "Added 2 to My worlds");
        assert_true(is_on("gallery"));
        assert_string_equal(my_worlds(), "Newton's cradle, Faces 1");
        finish();
    }
    run_well("rm -r .data");
    begin("bounce-0001.worlds");
    toy_drop(toy, "bounce-0001.worlds");
    assert_contains(remark(), "Added 0 to My worlds, which had the other 2");
    assert_string_equal(run_well("cat " WORLDS "/*"), all);
    assert_contains(file_read(".state/bounce/progress.txt"), "one-hit 2");
}

TEST(a_bad_file_of_worlds_adds_nothing_and_a_name_in_one_cannot_leave_the_folder) {
    const char *world = "bounce scene 3\nmode faces\n",
               *const cases[][2] = {
                   {"bounce worlds 3\n", "all:1: these worlds have format version 3"},
                   {test_text("bounce worlds 1\n=== world A\n%s", world), "all:4: the file is cut short"},
                   {"bounce worlds 1\nmode faces\n=== end\n", "all:2: expected '=== world NAME'"}};
    begin("");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        file_write("all", cases[i][0]);
        toy_drop(toy, "all");
        assert_contains(remark(), cases[i][1]);
        assert_string_equal(my_worlds(), "");
    }
    file_write("all", test_text("bounce worlds 1\n=== world ../../x\n%s=== end\n", world));
    toy_drop(toy, "all");
    assert_string_equal(run_well("find .data -name '*.scene'"), WORLDS "/_.._x.scene\n");
    assert_contains(run("bounce --headless all").err, "only a window has");
}

TEST(a_scene_that_someone_has_typed_into_the_folder_is_never_written_over) {
    const char *typed = "bounce scene 3\nmode faces # mine\nwall 0 0 1 1\n";
    folder_make(WORLDS);
    file_write(WORLDS "/typed.scene", typed);
    begin("");
    open_exhibit("typed");
    draw_wall(0.5);
    finish();
    assert_string_equal(file_read(WORLDS "/typed.scene"), typed);
    assert_contains(file_read(WORLDS "/Faces 1.scene"), "\nwall 0 0 1 1\n");
}

TEST(a_damaged_save_gives_way_to_the_one_before_it) {
    const char *const damage[] = {"truncate -s -5 %s", "truncate -s 0 %s", "sed -i 's/^wall -0.9/wall x/' %s"};
    for (size_t i = 0; i < COUNT_OF(damage); i++) {
        run_well("rm -rf " WORLDS);
        begin("");
        draw_wall(0.5);
        let_it_save();
        draw_wall(0);
        finish();
        run_well(damage[i], WORLDS "/*.scene");
        begin("");
        toy_press(toy, "Continue");
        assert_contains(remark(), "opening the save before it");
        assert_int_equal(fixtures(), 1);
        finish();
    }
}

TEST(a_damaged_world_with_no_save_before_it_does_not_hide_the_others) {
    for (int i = 0; i < 2; i++) {
        begin("");
        draw_wall(0.5);
    }
    finish();
    run_well("truncate -s -5 '" WORLDS "/Faces 2.scene'");
    begin("");
    assert_string_equal(offered("Continue"), "Continue Faces 1");
    open_exhibit("Faces 2");
    assert_contains(remark(), "cut short");
}

TEST(a_write_that_fails_is_said_and_tried_again_even_for_a_world_that_has_been_left) {
    file_write(".data", "a file in the way");
    begin("");
    draw_wall(0.5);
    let_it_save();
    assert_int_equal(keeping(), KEEPING_FAILED);
    assert_contains(remark(), "will be tried again");
    tap("C");
    draw_wall(0);
    draw_wall(0.3);
    let_it_save();
    tap("Esc");
    assert_true(!toy->result.done && strstr(remark(), "quit again to lose it"));
    run_well("rm .data");
    toy_play(toy, 3 * TICKS_PER_SECOND);
    assert_int_equal(keeping(), KEEPING_SAVED);
    assert_string_equal(run_well("grep -c '^wall' " WORLDS "/* | cut -d: -f2 | sort"), "2\n4\n"); /* with the starts' */
}

TEST(what_a_killed_window_left_half_written_is_cleared_away) {
    folder_make(WORLDS);
    run_well("cd " WORLDS " && touch -d yesterday .unfinished-1-0 .gone.before .own && touch .unfinished-2-0");
    begin("");
    draw_wall(0);
    finish();
    assert_string_equal(run_well("LC_ALL=C ls -A " WORLDS), ".own\n.unfinished-2-0\nFaces 1.scene\n");
}

TEST(a_world_of_over_200000_faces_is_kept_whole) {
    begin("");
    tap("Space");
    drop_scene("mode faces\nwall -1 0 1 0.1\nfill 200001");
    tap("G");
    finish();
    assert_string_equal(run_well("grep -c '^face ' " WORLDS "/*; grep '^wall' " WORLDS "/*"),
                        "200001\nwall -1 0 1 0.1\n");
}

TEST(headless_run_neither_reads_nor_writes_them) {
    file_write("script.txt", "0 mark\n0 wall 0 0 1 1\n0 spawn -0.5 0 1 0.1 0 0\n");
    run_well("bounce --headless --script script.txt --seconds 5 --dump -");
    assert_false(file_exists(".data") || file_exists(".state"));
}

/* ---- Looks and preferences ---- */

static void begin_with_settings(const char *settings, const char *more) {
    file_write("own.ini", settings);
    begin(test_text("--settings=own.ini %s", more));
}

TEST(looks_and_preferences_are_remembered_and_the_settings_file_is_not_written) {
    begin_with_settings("[look]\ntheme = night\n", "");
    tap("T M P G F2");
    double theme = setting("look.theme");
    assert_above(theme, 0);
    finish();
    assert_string_equal(file_read("own.ini"), "[look]\ntheme = night\n");
    begin("--settings=own.ini");
    assert_setting("look.theme", theme);
    assert_setting("sound.enabled", false);
    assert_true(!setting("lab.plots") && !setting("faces.gravity") && setting("hud.visible"));
    begin("--settings=own.ini --set=sound.enabled=on");
    assert_setting("sound.enabled", true);
    finish();
    begin_with_settings("[look]\ntheme = sunset\n", ""); /* the later choice wins */
    assert_setting("look.theme", 3);
    assert_setting("sound.enabled", false);
}

TEST(two_windows_remember_each_others_choices) {
    begin("--record=first.txt --dump=first.csv");
    set_aside();
    begin("");
    tap("M");
    SWAP(Toy *, toy, other);
    tap("W");
    close_other();
    begin("");
    assert_true(!setting("sound.enabled") && setting("look.trails"));
}
