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
    toy_enter(toy, "Title", "It's \"mine\"; 100%s");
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
    assert_true(is_on("editor") && play()->draft.level.solution.count == 0);
    assert_contains(level_as_text(&play()->draft.level), "goal wake 0\ngoal asleep 1\n");
}

TEST(the_editor_gives_every_kind_of_goal_and_keeps_them_when_the_scene_changes) {
    const char *goals = "goal generation 3 0\ngoal match 1 2\ngoal zone home 3\ngoal zone home2 shot\n";
    begin_editing(STILL(0, 0) STILL(0, 0.6) STILL(0.5, 0.6) STILL(0.5, 0));
    use(NULL, 0.05, 0);
    assert_contains(remark(), "no room for the pad");
    use(NULL, -0.8, 0);
    use("Exact", 0, 0);
    use(NULL, 0, 0);
    use("Twins", 0, 0.6);
    use(NULL, 0.5, 0.6);
    use("Home", 0.5, 0);
    use(NULL, 0.5, -0.6);
    toy_drag(toy, spot((Vec2){-0.8, 0}), spot((Vec2){-0.5, -0.6}));
    assert_contains(level_as_text(&play()->draft.level), goals);

    toy_press(toy, "Faces");
    make_face(-0.5, 0.5, "1 0.1 0.25 0");
    toy_press(toy, "Play");
    await_that(is_on("editor"));
    assert_int_equal(play()->draft.level.world.faces.count, 5);
    assert_contains(level_as_text(&play()->draft.level), goals);
    toy_press(toy, "Wake all");
    assert_contains(level_as_text(&play()->draft.level), "goal wake 4\n");
    for (int is_still = 1; is_still >= 0; is_still--) {
        toy_press(toy, "Start still");
        assert_near(faces_find(&play()->draft.level.world, 4)->velocity.x, is_still ? 0 : 0.25, 0);
    }
}

TEST(the_keyboard_alone_makes_a_level) {
    begin("");
    tap("Space Enter Shift+L"); /* a face in the middle */
    await_that(is_on("editor"));
    toy_hold(toy, "Left", 50);
    tap("Enter");
    assert_below(play()->draft.level.pad.at.x, -0.3);
    toy_hold(toy, "Right", 50);
    tap("Enter Tab Tab Tab Tab Tab Tab Tab Tab Enter");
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
        toy_enter(toy, "Radius value", "0.005");
        for (Random random = {1}; !level_has_a_pad(&play()->draft.level);)
            use(NULL, random_between(&random, -0.9, 0.9), random_between(&random, -0.9, 0.9));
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
