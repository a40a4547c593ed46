/* Pinball as a hand meets it: in the game, and in the workbench. */
#include "unit/play_rig.h"

enum { TARGETS = 5 }; /* on the shipped table */

#define SCORES ".state/bounce/scores.txt"
/* Its ball passes a lamp, for 500 points, and drains within a second. */
#define SHORT_TABLE                                                                                                    \
    "mode faces\nclear\ntitle Short\nplunger -0.5 0 1 0.05 2 0\nzone a 0 -0.1 0.2 0.1\ndrain out 0.7 -1 1 1\n"

static const Pinball *game(void) {
    assert_non_null(frame_pinball(frame()));
    return frame_pinball(frame());
}

static const Rotor *flipper(const char *name) {
    FOR_EACH (const Fixture, fixture, &((const Faces *)frame()->world)->fixtures)
        if (fixture->kind == FIXTURE_FLIPPER && strcmp(fixture->rotor.name, name) == 0)
            return &fixture->rotor;
    FAIL("there is no flipper named %s", name);
}

/* From 0 at rest to 1. */
static double lift(const char *name) {
    return remainder(flipper(name)->angle - flipper(name)->rest, 360) / flipper_swing(flipper(name));
}

#define assert_lifts(left, right)                                                                                      \
    (toy_play(toy, 2 * FLIPPER_TICKS + 2), assert_vec2(((Vec2){lift("left"), lift("right")}), left, right, 1e-9))

static void plunge(void) {
    toy_hold(toy, "Down", 30);
    toy_play(toy, 2);
}

static void begin_in_play(void) {
    begin("play pinball");
    plunge();
    assert_int_equal(game()->state.ball_count, 1);
}

static void finger(int id, Vec2 at, bool down) {
    toy_send(toy, (InputEvent){down ? EVENT_FINGER_DOWN : EVENT_FINGER_UP, .finger = {at, id}});
}

static void play_to_the_end(void) {
    while (!pinball_is_over(game())) {
        plunge();
        await_that(game()->state.ball_count == 0);
    }
    toy_play(toy, TICKS_PER_SECOND);
}

TEST(a_key_moves_its_flipper_in_the_next_frame_and_holds_it) {
    begin("play pinball");
    toy_play(toy, 3);
    toy_step(toy, (InputEvent[]){toy_key_event("Left", true)}, 1, TICK_SECONDS);
    assert_near(lift("left"), 1.0 / FLIPPER_TICKS, 1e-9);
    assert_lifts(1, 0);
    toy_key(toy, "Right", true);
    assert_lifts(1, 1);
    toy_step(toy, (InputEvent[]){toy_key_event("Left", false)}, 1, TICK_SECONDS);
    assert_near(lift("left"), 1 - 1.0 / FLIPPER_TICKS, 1e-9);
    assert_lifts(0, 1);
}

TEST(the_quickest_tap_is_a_whole_flip) {
    double highest = 0;
    begin("play pinball");
    toy_step(toy, (InputEvent[]){toy_key_event("Right", true), toy_key_event("Right", false)}, 2, 0);
    for (int i = 0; i < 2 * FLIPPER_TICKS; i++, toy_play(toy, 1))
        highest = greater(lift("right"), highest);
    assert_near(highest, 1, 1e-9);
    assert_lifts(0, 0);
}

TEST(flipper_keys_can_be_rebound_to_keys_that_have_other_uses) {
    begin("--set=keys.flip_left=Z play pinball");
    toy_key(toy, "Left", true);
    assert_lifts(0, 0);
    toy_key(toy, "Z", true);
    assert_lifts(1, 0);
    assert_contains(words(), "Flip with Z and Right");
}

TEST(the_longer_the_plunger_is_held_the_harder_it_sends) {
    const char *const keys[] = {"Down", "Space", "Enter"};
    const int frames[] = {0, 27, 100};
    const double powers[] = {0.75, 0.875, 1};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        begin("");
        drop_scene(SHORT_TABLE "pinball");
        assert_contains(words(), "let go to plunge");
        toy_key(toy, keys[i], true);
        toy_play(toy, frames[i]);
        assert_int_equal(count(), 0);
        toy_key(toy, keys[i], false);
        assert_near(body(0).velocity.x, 2 * powers[i], 0.011);
        assert_null(strstr(words(), "let go to plunge"));
    }
}

TEST(a_mouse_plays_with_one_button_or_two) {
    Vec2 middle = {640, 400};
    begin("play pinball");
    toy_click(toy, middle);
    assert_int_equal(game()->state.ball_count, 1);
    toy_button(toy, BUTTON_LEFT, middle, true);
    assert_lifts(1, 1);
    toy_button(toy, BUTTON_LEFT, middle, false);
    toy_button(toy, BUTTON_RIGHT, middle, true);
    assert_lifts(0, 1);
    toy_button(toy, BUTTON_LEFT, middle, true);
    toy_button(toy, BUTTON_RIGHT, (Vec2){5, 5}, false);
    assert_lifts(1, 0);
}

TEST(two_thumbs_work_two_flippers_either_way_up) {
    for (int is_upright = 0; is_upright < 2; is_upright++) {
        int width = is_upright ? 390 : 740, height = is_upright ? 740 : 340;
        Vec2 left = {60, 2 * height - 80}, right = {2 * width - 60, 2 * height - 80};
        begin_on_a_phone(width, height, 2, "play pinball");
        assert_contains(words(), "Hold anywhere");
        assert_above(toy->session->screens.pinball.area.height, 0.84 * 2 * height);
        finger(7, right, true);
        toy_play(toy, 30);
        finger(7, right, false);
        assert_int_equal(game()->state.ball_count, 1);
        finger(8, left, true);
        assert_lifts(1, 0);
        finger(9, right, true);
        toy_send(toy, (InputEvent){EVENT_POINTER_CANCEL, .pointer = {right, BUTTON_LEFT, true}});
        assert_lifts(1, 1);
        finger(8, left, false);
        assert_lifts(0, 1);
        finger(9, right, false);
        finger(10, rect_middle(toy_control(toy, "Pause")), true);
        assert_lifts(0, 0);
        toy_press(toy, "Pause");
        FOR_EACH (const Place, place, toy_places(toy))
            assert_true(place->is_in_view && rect_bottom(place->rect) <= 2 * height);
        toy_press(toy, "Edit the table");
        assert_true(is_on("workbench"));
    }
}

static void assert_held_still(void) {
    long ticks = game()->state.ticks;
    toy_play(toy, 10);
    assert_int_equal(game()->state.ticks, ticks);
}

TEST(losing_the_focus_pauses_and_lets_the_flippers_down) {
    begin_in_play();
    toy_key(toy, "Left", true);
    toy_send(toy, (InputEvent){.kind = EVENT_FOCUS_LOST});
    assert_held_still();
    assert_contains(words(), "PAUSED");
    assert_false(flipper("left")->is_pressed);
    toy_key(toy, "Right", true);
    assert_lifts(0, 1);
}

TEST(a_sheet_pauses_and_the_game_waits_after_it) {
    begin_in_play();
    tap("H");
    assert_contains(words(), "three balls");
    assert_held_still();
    tap("Esc");
    assert_held_still();
    toy_press(toy, "Resume");
    assert_false(toy->shell->pacer.paused);
}

TEST(a_game_waits_beside_the_faces_and_a_level) {
    begin("");
    make_face(0, 0, "1 0.1 0 0");
    tap("Shift+P");
    uint32_t level = frame()->document;
    toy_press(toy, "Pinball");
    plunge();
    toy_key(toy, "Left", true);
    long ticks = game()->state.ticks;
    tap("1");
    toy_key(toy, "Left", false);
    toy_play(toy, 5);
    assert_true(is_on("workbench") && count() == 1 && !toy->shell->pacer.paused && setting("faces.gravity") == 0);
    tap("Shift+P");
    assert_true(is_on("pinball") && game()->state.ticks == ticks && !flipper("left")->is_pressed);
    assert_held_still();
    tap("Esc");
    toy_press(toy, "Level 1");
    assert_int_equal(frame()->document, level);
    tap("Esc");
    toy_press(toy, "Pinball");
    assert_int_equal(game()->state.ticks, ticks);
    finish();
    assert_null(strstr(my_worlds(), "Pinball"));
}

TEST(a_whole_game_replays_exactly_and_earns_no_second_score) {
    Random random = random_stream(3, 0);
    begin("play pinball");
    plunge();
    tap("Shift+R");
    while (!pinball_is_over(game())) {
        const char *const keys[] = {"Left", "Right", "Down"};
        toy_key(toy, keys[random_bits(&random) % 3], random_bits(&random) % 2);
        toy_play(toy, (int)(random_bits(&random) % 9));
    }
    toy_play(toy, 5);
    int64_t score = game()->state.score;
    assert_above(score, 0);
    finish_and_replay();
    const char *kept = file_read(SCORES);
    rename("run.txt", "game.txt");
    begin("--script=game.txt");
    toy_play(toy, 1);
    for (int i = 0; i < 600 * TICKS_PER_SECOND && frame()->is_replaying; i++)
        toy_play(toy, 1);
    assert_true(is_on("pinball") && pinball_is_over(game()) && game()->state.score == score);
    assert_int_equal(toy->session->screens.pinball.place, 0);
    finish();
    assert_string_equal(file_read(SCORES), kept);
}

TEST(best_scores_are_kept_for_each_table) {
    begin("");
    drop_scene(SHORT_TABLE "pinball");
    play_to_the_end();
    assert_contains(words(), "A NEW BEST!\n3,000");
    toy_press(toy, "Play again");
    assert_true(game()->state.score == 0 && game()->state.turns_left == 3);
    finish();
    file_write(SCORES, test_text("%s%.16s 4000 0\n", file_read(SCORES), strchr(file_read(SCORES), '\n') + 1));
    begin("");
    drop_scene(SHORT_TABLE "pinball");
    assert_contains(words(), "1970-01-01 1. 4,000");
    assert_contains(words(), "2. 3,000");
    play_to_the_end();
    assert_contains(words(), "GAME OVER");
    drop_scene(SHORT_TABLE "peg 0 0.5 0.1\npinball");
    assert_contains(words(), "1. -");
}

TEST(a_game_that_is_left_keeps_its_score_once) {
    begin("");
    drop_scene(SHORT_TABLE "pinball");
    plunge();
    await_that(game()->state.ball_count == 0);
    toy_play(toy, 60);
    assert_contains(words(), "BALL SAVED");
    plunge();
    await_that(game()->state.score == 1000);
    tap("Shift+R");
    plunge();
    await_that(game()->state.score == 500);
    finish();
    assert_string_equal(run_well("cut -d ' ' -f 2 " SCORES), "scores\n1000\n500\n");
}

TEST(a_copy_that_is_being_edited_is_gone_back_to_and_plays_under_another_name) {
    begin_in_play();
    toy_press(toy, "Edit the table");
    toy_play(toy, 2);
    tap("9");
    toy_click(toy, at(-0.06, -0.65));
    size_t built = fixtures();
    toy_press(toy, "Play");
    toy_press(toy, "Edit the table");
    assert_int_equal(fixtures(), built);
    toy_press(toy, "Play pinball");
    assert_contains(words(), "Home-made");
}

TEST(the_map_shows_the_best_score_on_the_shipped_table) {
    begin("play pinball");
    play_to_the_end();
    char points[NUMBER_BYTES];
    points_text(points, game()->state.score);
    begin("play");
    assert_true(is_on("map"));
    assert_contains(toy_find(toy, "Pinball")->tip, points);
}

TEST(the_workbench_plays_a_table_as_it_was_built_and_gets_it_back) {
    begin("play pinball");
    uint64_t shipped = game()->table.key;
    toy_press(toy, "Edit the table");
    assert_true(is_on("workbench") && !toy->shell->pacer.paused);
    plunge();
    toy_play(toy, 150);
    assert_int_equal(count(), TARGETS + 1);
    toy_press(toy, "Play pinball");
    assert_true(is_on("pinball") && game()->table.key == shipped && count() == TARGETS);

    toy_press(toy, "Edit the table");
    uint32_t bench = frame()->document;
    size_t built = fixtures();
    tap("Shift+R 9");
    toy_click(toy, at(-0.06, -0.65));
    toy_press(toy, "Play pinball");
    assert_true(game()->table.key != shipped && fixtures() == built + 1);
    toy_press(toy, "Edit the table");
    tap("Ctrl+Z");
    assert_true(frame()->document == bench && fixtures() == built);
    finish_and_replay();
}

TEST(the_gallerys_table_is_the_games) {
    begin("");
    open_exhibit("Pinball");
    toy_play(toy, 20);
    toy_press(toy, "Play pinball");
    assert_true(game()->table.key == play()->table.key);
}

TEST(workbench_flippers_take_keys_while_it_runs_and_are_no_edit) {
    begin("");
    assert_null(toy_find(toy, "Left flipper"));
    open_exhibit("Pinball");
    toy_key(toy, "Left", true);
    assert_lifts(1, 0);
    toy_key(toy, "Left", false);
    assert_lifts(0, 0);
    toy_hold(toy, "R", 8); /* back to when it was up */
    assert_lifts(0, 0);
    tap("Space");
    toy_key(toy, "Right", true);
    assert_false(flipper("right")->is_pressed);
    assert_false(frame()->setup.is_edited);
}

TEST(workbench_buttons_take_two_thumbs_and_do_not_zoom) {
    begin_on_a_phone(390, 740, 2, "");
    toy_drop(toy, project_file("etc/scenes/8-pinball.scene"));
    Vec2 left = rect_middle(toy_control(toy, "Left flipper")), right = rect_middle(toy_control(toy, "Right flipper"));
    finger(1, left, true);
    finger(2, right, true);
    toy_send(toy, (InputEvent){EVENT_PINCH, .pinch = {vec2_scale(vec2_add(left, right), 0.5), .doublings = 1}});
    assert_lifts(1, 1);
    assert_near(arena_viewpoint(&toy->workbench->arena, toy->model)->zoom_goal, 0, 0);
    finger(1, left, false);
    assert_lifts(0, 1);
    toy_press(toy, "Plunge");
    assert_int_equal(count(), TARGETS + 1);
}

TEST(a_shared_table_opens_as_a_new_game_on_it) {
    begin("--save=table.scene");
    drop_scene(SHORT_TABLE "pinball");
    uint64_t key = game()->table.key;
    plunge();
    toy_press(toy, "Share the table");
    for (int i = 0; i < 100 && !toy->result.copied; i++)
        toy_play(toy, 1);
    const char *link = test_text("%s", toy->result.copied);
    begin("");
    toy_send(toy, (InputEvent){EVENT_PASTE, .text = link});
    await_that(is_on("pinball"));
    assert_true(game()->table.key == key && game()->state.plunges == 0);
    assert_string_equal(frame()->heading.title, "Short");
    begin("table.scene");
    assert_true(is_on("pinball") && game()->table.key == key);
}

TEST(a_game_takes_no_edits) {
    file_write("cheat.txt", "0 plunge\n1 wall -1 -1 1 -1\n");
    assert_contains(run("bounce play pinball --headless --script cheat.txt").err,
                    "cheat.txt:2: wall has no meaning in a game of pinball");
    file_write("none.txt", "0 pinball\n");
    assert_contains(run("bounce --headless --script none.txt").err, "no game of pinball has been opened");
    assert_string_equal(run_well("bounce play pinball --headless --seconds 1"), "score 0, balls left 3\n");
}
