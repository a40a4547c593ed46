/* Making a level of a scene, and sharing it. */
#include "unit/play_rig.h"

#include "level/level_text.h"
#include "platform/files.h"
#include "unit/level_rig.h"

static void begin_editing(const char *scene) {
    begin("");
    tap("Space");
    drop_scene(test_text("mode faces\nclear\n%s", scene));
    toy_press(toy, "Share");
    toy_press(toy, "Make a level");
    await_that(is_on("editor"));
}

static const Level *draft(void) {
    assert_true(is_on("editor"));
    return frame_draft(frame());
}

static void use(const char *tool, double x, double y) {
    if (tool)
        toy_press(toy, tool);
    toy_click(toy, spot((Vec2){x, y}));
}

TEST(a_scene_becomes_a_level_that_is_shared_only_once_it_is_won) {
    begin_editing(STILL(0, 0) STILL(0, 0.6));
    toy_press(toy, "Try it");
    assert_true(is_on("editor"));
    use(NULL, -0.8, 0);
    use(NULL, 0, 0);
    use("Sleep", 0, 0.6);
    toy_enter(toy, "Name", "It's \"mine\"; 100%s");
    toy_enter(toy, "Round value", "1");
    tap("Ctrl+C");
    assert_contains(remark(), "Win it first");
    toy_press(toy, "Try it");
    move_by_mouse(move_shot(270));
    tap("F5");
    assert_false(file_exists("bounce-0001.level"));
    assert_int_equal(move_by_mouse(move_shot(0)), VERDICT_WON);
    toy_play(toy, 1);
    toy_press(toy, "Save the level");
    toy_press(toy, "Copy a link");
    const char *link = test_text("%s", toy->result.copied);
    assert_string_equal(run_well("bounce play bounce-0001.level --headless --moves 'shoot 0'"), "won 3\n");
    assert_contains(file_read("bounce-0001.level"), "par 2\n");

    toy_press(toy, "Edit it");
    use("Wake", 0, 0.6);
    tap("Ctrl+C");
    assert_contains(remark(), "Win it first");

    begin("");
    toy_send(toy, (InputEvent){EVENT_PASTE, .text = link});
    await_that(is_on("level"));
    assert_string_equal(level_as_text(&play()->game.level), file_read("bounce-0001.level"));
    assert_string_equal(play()->game.level.title, "It's \"mine\"; 100%s");
    tap("Esc");
    toy_press(toy, "bounce-0001.level");
    assert_true(is_on("level") && play()->source.origin == FROM_FILE);
    toy_press(toy, "Edit");
    assert_true(draft()->par == 2); /* nothing has been changed */
    assert_contains(level_as_text(draft()), "goal wake 0\ngoal asleep 1\n");
}

TEST(the_editor_gives_every_kind_of_goal_and_keeps_them_when_the_scene_changes) {
    const char *goals = "goal generation 3 0\ngoal match 1 2\ngoal zone home 3\ngoal zone home2 shot\n";
    begin_editing(STILL(0, 0) STILL(0, 0.6) STILL(0.5, 0.6) STILL(0.5, 0));
    use(NULL, 0.05, 0);
    assert_string_equal(draft_lack(draft()), "The pad does not fit there");
    use(NULL, -0.8, 0);
    use("Exact", 0, 0);
    use(NULL, 0, 0);
    use("Twins", 0, 0.6);
    use(NULL, 0.5, 0.6);
    use("Home", 0.5, 0);
    use(NULL, 0.5, -0.6);
    toy_drag(toy, spot((Vec2){-0.8, 0}), spot((Vec2){-0.5, -0.6}));
    assert_contains(level_as_text(draft()), goals);

    toy_press(toy, "Face");
    make_face(-0.5, 0.5, "1 0.1 0.25 0");
    draw_wall(0.9);
    assert_int_equal(count(), 5);
    assert_contains(level_as_text(draft()), goals);
    toy_press(toy, "Wake all");
    assert_contains(level_as_text(draft()), "goal wake 4\n");
    toy_press(toy, "Stop all");
    assert_near(body(4).velocity.x, 0, 0);
    tap("Ctrl+Z");
    assert_near(body(4).velocity.x, 0.25, 0);
    finish_and_replay();
}

static void begin_a_level(void) {
    begin_editing(STILL(0, 0) STILL(0, 0.6));
    use(NULL, -0.8, 0);
    use(NULL, 0, 0);
}

static void win(void) {
    toy_press(toy, "Try it");
    assert_int_equal(move_by_mouse(move_shot(0)), VERDICT_WON);
    toy_play(toy, 1);
}

TEST(a_draft_stands_still_and_outlasts_other_worlds_and_the_window) {
    begin_a_level();
    toy_enter(toy, "Name", "Corner");
    toy_press(toy, "Face");
    make_face(0.5, -0.5, "1 0.1 1 0");
    const char *made = world_text();
    toy_play(toy, 30);
    toy_press(toy, "Faces");
    assert_true(is_on("workbench") && count() == 2);
    tap("Space");
    toy_play(toy, 30);
    toy_press(toy, "Play");
    assert_world(made);
    tap("Esc");
    assert_true(is_on("workbench") && !toy->result.done);
    begin("");
    assert_string_equal(my_worlds(), "Corner");
    toy_press(toy, "Continue");
    assert_true(is_on("editor"));
    assert_world(made);
}

TEST(clear_begins_another_draft_and_undo_returns_to_this_one) {
    begin_a_level();
    const char *made = world_text();
    tap("C");
    assert_true(count() == 0 && !level_has_a_pad(draft()));
    toy_play(toy, 2);
    assert_contains(file_read(WORLDS "/My level.scene"), "\ngoal wake 0\n");
    tap("Ctrl+Z");
    assert_world(made);
    finish_and_replay();
}

TEST(any_change_voids_the_proof_and_nothing_else_does) {
    begin_a_level();
    win();
    toy_press(toy, "Edit it");
    toy_enter(toy, "Name", "Won");
    toy_enter(toy, "Shots value", "2"); /* as it was */
    toy_press(toy, "Face");
    toy_click(toy, at(0.15, 0)); /* refused */
    tap("V K 7");
    toy_click(toy, at(0.8, 0.8)); /* on nothing */
    begin("");
    toy_press(toy, "Continue");
    assert_int_equal(draft()->par, 1);
    for (int change = 0; change < 5; change++) {
        if (change == 0)
            draw_wall(0.5);
        else if (change == 1)
            tap("G");
        else if (change == 2)
            toy_enter(toy, "Round value", "1");
        else if (change == 3)
            use("Sleep", 0, 0.6);
        else
            use("Pad", -0.7, 0);
        assert_int_equal(draft()->solution.count, 0);
        tap("Ctrl+Z");
        assert_int_equal(draft()->solution.count, 1);
    }
}

TEST(an_old_trial_cannot_certify_a_level_that_has_been_walled_off) {
    begin_a_level();
    toy_press(toy, "Try it");
    tap("Esc 8");
    toy_drag(toy, at(-0.4, -0.99), at(-0.4, 0.99));
    session_request(toy->session, (Request){REQUEST_COMMAND, ANY_MODE, .command = {COMMAND_PLAY}});
    toy_wait(toy);
    assert_int_equal(move_by_mouse(move_shot(0)), VERDICT_WON);
    toy_play(toy, 1);
    tap("Esc");
    assert_true(fixtures() == 1 && draft()->solution.count == 0);
}

TEST(a_home_can_be_moved_and_goes_when_it_is_abandoned) {
    begin_a_level();
    use("Home", 0, 0);
    use(NULL, 0.5, -0.5);
    toy_drag(toy, at(0.5, -0.5), at(-0.5, -0.5));
    assert_int_equal(fixtures(), 1);
    toy_press(toy, "Move");
    toy_drag(toy, at(-0.5, -0.5), at(0.5, 0.5));
    assert_true(box_has(draft()->world.fixtures.items[draft()->goals.items[0].zone].region.box, (Vec2){0.5, 0.5}));
    use("Home", 0, 0);
    use(NULL, 0, 0);
    assert_int_equal(fixtures(), 0);
    tap("Ctrl+Z");
    toy_button(toy, BUTTON_RIGHT, at(0, 0), true);
    assert_true(count() == 1 && fixtures() == 0);
}

TEST(a_draft_takes_every_edit_that_the_faces_do) {
    FOR_EACH_ROW (const ModeCommand, row, &modes[0]->world->commands)
        if (row->kind < COMMAND_STATE && !row->is_play && !mode_command(&draft_mode, row->kind))
            FAIL("it lacks %s", command_name(row->kind));
}

TEST(the_keyboard_alone_makes_a_level) {
    begin("");
    tap("Space Enter Shift+L"); /* a face in the middle */
    await_that(is_on("editor"));
    toy_hold(toy, "Left", 50);
    tap("Enter");
    assert_below(draft()->pad.at.x, -0.3);
    toy_hold(toy, "Right", 50);
    tap("Enter F6");
    for (int tabs = 0; tabs < 80 && toy->shell->ui.focused != toy_find(toy, "Try it")->id; tabs++)
        tap("Tab");
    tap("Enter");
    assert_true(is_on("level") && play()->source.origin == FROM_DRAFT);
    assert_int_equal(move_by_keys(move_shot(0)), VERDICT_WON);
    toy_play(toy, 1);
    tap("F5");
    assert_contains(file_read("bounce-0001.level"), "solution shoot 0\n");
}

/* A crowd may leave no room for the usual pad, but does for a small one. */
TEST(every_scene_of_faces_in_the_gallery_can_become_a_level) {
    Names names = folder_list(project_file("etc/scenes"), ".scene");
    int made = 0;
    for (size_t i = 0; i < names.count && names.items[i][0] <= '9'; i++) {
        begin("");
        toy_drop(toy, project_file(test_text("etc/scenes/%s", names.items[i])));
        toy_play(toy, 40);
        tap("Shift+L");
        await_that(is_on("editor"));
        use("Pad", 0, 0);
        toy_enter(toy, "Shot radius value", "0.005");
        for (Random random = {1}; level_pad_fits(draft(), draft()->pad) != BOUNCE_OK;)
            use("Pad", random_between(&random, -0.9, 0.9), random_between(&random, -0.9, 0.9));
        toy_press(toy, "Wake all");
        toy_press(toy, "Try it");
        assert_true(is_on("level"));
        assert_int_equal(attempt()->world.faces.count, count());
        tap("Enter");
        toy_play(toy, 3);
        toy_paint(toy);
        made++;
    }
    names_free(&names);
    assert_above(made, 7);
}

TEST(level_of_a_wide_arena_is_made_won_and_shared_at_that_size) {
    begin("--set=window.fit=on");
    make_face(1.5, 0, "1 0.2 0 0");
    tap("Shift+L");
    toy_click(toy, at(-1.5, 0));
    toy_click(toy, at(1.5, 0));
    toy_press(toy, "Try it");
    assert_string_equal(screens_name(&toy->session->screens), "level");
    toy_paint(toy);
    assert_above(play()->area.width, 1.8 * play()->area.height);
    tap("Enter");
    toy_play(toy, 3 * TICKS_PER_SECOND);
    assert_int_equal(play()->game.attempt.verdict, VERDICT_WON);
    tap("F5");
    toy_play(toy, 2);
    assert_contains(file_read("bounce-0001.level"), "arena 3.9 2\n");
    run_well("bounce play bounce-0001.level --headless --moves 'shoot 0'");
}
