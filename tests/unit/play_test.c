/* The game, through the same events as a window's. */
#include "unit/play_rig.h"

#include "game/daily.h"
#include "harness/pixels.h"
#include "unit/level_rig.h"

#define OPEN_SHOT STILL(0, 0) LEFT_PAD "goal wake\nround 1\n"

static const char *progress_file(void) {
    await_that(!campaign_is_busy(&play()->campaign));
    return file_read(".state/bounce/progress.txt");
}

/* Each win must lead by itself to the next level. */
static void win_every_level(Verdict (*make)(Move)) {
    const Catalogue *catalogue = &play()->campaign.catalogue;
    for (size_t i = 0; i < catalogue->count; i++) {
        const Moves *solution = &catalogue->items[i].level.solution;
        await_that(play()->source.index == i && play()->hand.deaf_seconds <= 0);
        for (int move = 0; move < solution->count; move++)
            make(solution->items[move]);
        if (attempt()->verdict != VERDICT_WON)
            FAIL("level %zu was not won", i + 1);
        toy_play(toy, 1);
        assert_int_equal(campaign_stars(&play()->campaign, i), 3);
    }
}

TEST(the_mouse_alone_wins_every_level) {
    begin("");
    assert_true(is_on("workbench"));
    toy_press(toy, "Play");
    win_every_level(move_by_mouse);
    toy_press(toy, "More levels");
    assert_true(is_on("map"));
    toy_press(toy, "Faces");
    toy_click(toy, at(0, 0));
    assert_int_equal(count(), 1);
    finish_and_replay();
}

TEST(a_drowsy_lid_shows_no_white_of_the_eye) {
    begin("");
    drop_level("spawn 0.2 0 1 0.6 0 0\n" LEFT_PAD "goal wake\n");
    toy_play(toy, 120);
    Image image = toy_paint(toy);
    Vec2 eye = spot((Vec2){0.5, 0});
    double radius = spot((Vec2){0.8, 0}).x - eye.x;
    assert_true(image_at(image, eye.x + 0.8 * radius, eye.y + 0.2 * radius).blue > 200);
    for (int up = 0; up < radius; up++)
        for (int right = -(int)radius; right < radius; right++)
            assert_true(image_at(image, eye.x + right, eye.y - up).blue < 110);
}

TEST(the_keyboard_alone_wins_every_level_and_finds_the_map) {
    begin("");
    tap("Shift+P");
    win_every_level(move_by_keys);
    tap("Esc");
    toy_places(toy);
    tap("Right Right Enter");
    assert_true(is_on("level") && play()->source.index == 2);
    tap("Esc");
    toy_places(toy);
    tap("Esc");
    assert_true(is_on("workbench") && !toy->result.done);
}

TEST(the_toy_waits_untouched_while_the_game_is_played) {
    begin("--set=faces.fill=20");
    toy_play(toy, 5);
    const char *before = world_text();
    tap("Shift+P G C F 5 Enter");
    toy_click(toy, spot((Vec2){0.5, 0.5}));
    toy_play(toy, 30);
    tap("1");
    assert_world(before);
    tap("Shift+P 2");
    assert_string_equal(mode_shown(), "balls");
    assert_true(is_on("workbench"));
    finish_and_replay();
}

TEST(stars_are_saved_and_a_returning_player_gets_the_map) {
    begin("play 2");
    const Moves solution = play()->game.level.solution;
    for (int i = 0; i < solution.count; i++)
        move_by_mouse(solution.items[i]);
    toy_play(toy, 1);
    const char *line = test_text("bounce progress 1\n%s 3\n", play()->campaign.catalogue.items[1].name);
    assert_string_equal(progress_file(), line);
    begin("play");
    assert_true(is_on("map"));
    assert_int_equal(campaign_stars(&play()->campaign, 1), 3);
    toy_press(toy, "Level 30");
    assert_true(is_on("level") && play()->source.index == 29);
}

TEST(a_win_zooms_into_an_eye_unless_motion_is_off) {
    for (int with_motion = 0; with_motion < 2; with_motion++) {
        begin(with_motion ? "play 1" : "play 1 --set=look.effects=off");
        assert_int_equal(move_by_mouse(play()->game.level.solution.items[0]), VERDICT_WON);
        int zooming = 0;
        await_that(play()->source.index == 1 || !(zooming += play()->ending.zoom > 0, toy_places(toy)));
        assert_true(with_motion ? zooming > 30 : zooming == 0);
    }
}

TEST(a_win_over_par_waits_and_a_hurried_key_fires_no_shot) {
    begin("play 1");
    Move best = play()->game.level.solution.items[0];
    assert_int_equal(move_by_mouse(move_shot(0)), VERDICT_OPEN);
    assert_int_equal(move_by_mouse(best), VERDICT_WON);
    toy_play(toy, 300);
    assert_true(play()->source.index == 0 && play()->ending.stars == 2 && play()->game.misses == 1);
    toy_press(toy, "Next");
    toy_play(toy, 5);
    tap("Enter Enter");
    assert_true(play()->source.index == 1 && attempt()->moves.count == 0);
}

TEST(a_level_is_as_it_was_left_after_a_look_at_the_map) {
    begin("play 25");
    move_by_mouse(play()->game.level.solution.items[0]);
    tap("L");
    toy_places(toy);
    tap("Enter");
    assert_true(is_on("level") && play()->source.index == 24 && attempt()->moves.count == 1);
}

TEST(a_round_waits_behind_the_help) {
    begin("");
    drop_level(OPEN_SHOT);
    tap("Enter");
    toy_play(toy, 10);
    tap("H");
    double clock = attempt()->world.core.clock;
    toy_play(toy, 30);
    assert_true(clock > 0 && attempt()->world.core.clock == clock);
    tap("H");
    toy_play(toy, 10);
    assert_above(attempt()->world.core.clock, clock);
}

TEST(nothing_moves_once_time_is_up) {
    begin("");
    drop_level(STILL(0.5, 0) LEFT_PAD "goal wake\nround 1");
    assert_int_equal(move_by_mouse(move_shot(0)), VERDICT_LOST);
    toy_play(toy, 30);
    assert_near(attempt()->world.core.clock, 60, 0);
}

TEST(a_drag_shows_the_path_and_letting_go_on_the_pad_cancels) {
    begin("");
    drop_level(OPEN_SHOT);
    toy_button(toy, BUTTON_LEFT, spot((Vec2){-0.8, 0}), true);
    toy_move(toy, spot((Vec2){0.5, 0}));
    await_that(play()->game.flight.degrees == 0);
    assert_int_equal(play()->game.flight.struck, 0);
    toy_button(toy, BUTTON_LEFT, spot((Vec2){-0.78, 0.02}), false);
    assert_int_equal(attempt()->moves.count, 0);
    toy_button(toy, BUTTON_LEFT, spot((Vec2){0, 0}), true);
    tap("Esc");
    toy_button(toy, BUTTON_LEFT, spot((Vec2){0, 0}), false);
    assert_true(attempt()->moves.count == 0 && is_on("level"));
}

TEST(holding_an_arrow_turns_the_aim_smoothly) {
    begin("");
    drop_level(OPEN_SHOT);
    tap("Left Left Shift+Right");
    assert_near(play()->game.aim, 1.9, 1e-9);
    toy_hold(toy, "Left", 75); /* one step, and then 40 a second after a quarter of a second */
    assert_near(play()->game.aim, 1.9 + 1 + 40, 1.01);
}

TEST(a_miss_comes_back_by_itself_with_its_ghost_and_its_aim) {
    begin("");
    drop_level(OPEN_SHOT);
    assert_int_equal(move_by_keys(move_shot(60)), VERDICT_LOST);
    await_that(game_is_aiming(&play()->game));
    const Trace *ghost = game_earlier_trace(&play()->game);
    assert_true(attempt()->moves.count == 0 && ghost && ghost->shot.count == 60 && play()->game.aim == 60);
    assert_near(ghost->shot.items[59].x, -0.8 + 0.5, 1e-9);

    tap("Enter");
    toy_play(toy, 10);
    tap("R"); /* at once, in the middle of a round */
    assert_true(game_is_aiming(&play()->game) && play()->game.misses == 2);
}

TEST(undo_takes_back_one_shot_of_several) {
    begin("");
    drop_level(OPEN_SHOT STILL(-0.8, 0.6) "shots 3");
    move_by_mouse(move_shot(0));
    move_by_mouse(move_shot(270));
    toy_press(toy, "Undo");
    assert_true(attempt()->moves.count == 1 && attempt()->to_do == 1);
    assert_int_equal(move_by_mouse(move_shot(90)), VERDICT_WON);
}

TEST(the_sound_of_each_hit_in_a_chain_is_higher) {
    begin("");
    drop_level(STILL(-0.4, 0) STILL(-0.1, 0) STILL(0.2, 0) STILL(0.5, 0) LEFT_PAD "goal wake");
    tap("Enter");
    double pitch = 0;
    int hits = 0;
    while (attempt_is_running(attempt())) {
        runner_run(toy->session->runner, 1); /* with no step, which would take the cues */
        toy_wait(toy);
        for (Cue *cue = toy->shell->effects.cues; toy->shell->effects.cue_count > 0;
             toy->shell->effects.cue_count--, cue++) {
            assert_true(cue->kind == CUE_CHIME && synth_pitch(cue->size) > pitch);
            pitch = synth_pitch(cue->size);
            hits++;
        }
    }
    assert_int_equal(hits, 4);
}

static void miss_three_times(void) {
    for (int i = 0; i < MISSES_FOR_A_HINT; i++) {
        toy_press(toy, "Hint");
        tap("/");
        assert_int_equal(play()->game.hint, HINT_OFF);
        tap("5 Enter R");
    }
}

/* From a start that has gone wrong, too. */
TEST(following_the_hints_wins) {
    const char *const levels[] = {OPEN_SHOT, OPEN_SHOT STILL(-0.8, 0.6) "shots 2\nsolution shoot 0; shoot 90",
                                  STILL(0, 0.7) LEFT_PAD
                                  "goal wake\nround 1.5\nwalls 1 0.5\nwall -1 0.3 -0.15 0.3\nwall -0.15 0.3 -0.15 1\n"
                                  "solution wall 0 -0.14 0.28 0.14; shoot 0"};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        begin("");
        drop_level(levels[i]);
        miss_three_times();
        if (i == 1)
            move_by_mouse(move_shot(270));
        toy_press(toy, "Hint");
        for (int shots = 0; shots < 2 && attempt()->verdict == VERDICT_OPEN; shots++) {
            await_that(play()->game.hint == HINT_SHOWN);
            move_by_mouse(move_shot(aim_range_middle(play()->game.hinted)));
        }
        assert_int_equal(attempt()->verdict, VERDICT_WON);
    }
}

TEST(a_level_that_cannot_be_won_gets_no_false_hint) {
    begin("");
    drop_level(OPEN_SHOT "wall -0.5 -1 -0.5 1\nsolution shoot 0");
    miss_three_times();
    tap("/");
    await_that(play()->game.hint == HINT_FAILED);
}

TEST(pieces_are_placed_moved_turned_and_taken_back) {
    begin("");
    drop_level(OPEN_SHOT "walls 1 0.5\npegs 1 0.05");
    const Move *moves = attempt()->moves.items;
    toy_drag(toy, spot((Vec2){0, 0.5}), spot((Vec2){0.9, 0.5}));
    assert_true(moves[0].kind == MOVE_WALL && moves[0].to.x == 0.5); /* no longer than it may be */
    toy_drag(toy, spot((Vec2){0.25, 0.5}), spot((Vec2){0.25, 0.3}));
    assert_true(moves[0].from.y == 0.3 && moves[0].to.y == 0.3);
    toy_drag(toy, spot((Vec2){0.5, 0.3}), spot((Vec2){0, 0.7}));
    assert_true(moves[0].to.x == 0 && moves[0].to.y == 0.7);
    toy_drag(toy, spot((Vec2){0, 0.5}), spot((Vec2){0, 0})); /* onto the face, so it goes back */
    assert_contains(remark(), "that would cut a face");
    assert_true(attempt()->moves.count == 1 && moves[0].from.y == 0.3);

    toy_click(toy, spot((Vec2){0.5, -0.5}));
    assert_true(attempt()->moves.count == 2 && moves[1].kind == MOVE_PEG);
    move_by_mouse(move_shot(270));
    tap("R");
    assert_int_equal(attempt()->moves.count, 2); /* a retry keeps them */
    toy_drag(toy, spot((Vec2){0.5, -0.5}), spot((Vec2){1.2, -0.5}));
    toy_button(toy, BUTTON_RIGHT, spot((Vec2){0, 0.5}), true);
    assert_int_equal(attempt()->world.fixtures.count, 0);
}

TEST(the_daily_puzzle_is_played_from_the_map_and_remembered) {
    char name[LEVEL_NAME_BYTES];
    begin_threaded("play 1");
    toy_press(toy, "Levels");
    toy_press(toy, "Daily puzzle");
    await_that(!play()->awaits_daily);
    assert_int_equal(move_by_mouse(play()->game.level.solution.items[0]), VERDICT_WON);
    toy_play(toy, 1);
    assert_contains(progress_file(), test_text("%s 3\n", progress_daily_name(play()->source.day, name)));
}

TEST(moves_on_the_command_line_are_shown_in_the_window) {
    file_write("two.level", "bounce level 1\n" OPEN_SHOT STILL(-0.8, 0.6) "shots 2");
    toy = toy_open((const char *const[]){"bounce", "play", "two.level", "--moves=shoot 0; shoot 90", NULL});
    test_finally(finish);
    await_that(attempt()->verdict == VERDICT_WON);
    finish();
}

TEST(a_bad_level_changes_nothing) {
    begin("play 3");
    drop_level(OPEN_SHOT "goal wake 9");
    assert_contains(remark(), "dropped.level:6: there is no face 9");
    assert_true(is_on("level") && play()->source.origin == FROM_CATALOGUE && play()->source.index == 2);
}

TEST(a_threaded_game_survives_hands_that_do_not_wait) {
    static const char *const keys[] = {"Enter", "Left", "R", "Enter", "Ctrl+Z", "/", "Up", "Enter", "Esc", "Shift+P"};
    Random random = {5};
    begin_threaded("--size=640x400 play 5");
    for (int i = 0; i < 300; i++) {
        const char *key = keys[random_bits(&random) % (COUNT_OF(keys) - (i % 20 > 0 ? 2 : 0))];
        const InputEvent events[] = {toy_key_event(key, true), toy_key_event(key, false)};
        toy_step(toy, events, COUNT_OF(events), 4 * TICK_SECONDS);
        toy_places(toy);
        toy->windowed.is_quitting = false;
    }
    drop_level(OPEN_SHOT);
    assert_int_equal(move_by_mouse(move_shot(0)), VERDICT_WON);
}

/* With pieces, a retry, an undo, a look at the toy, and the next level. */
TEST(a_game_is_recorded_and_replays_to_the_same_bits) {
    begin("play 25");
    const Moves solution = play()->game.level.solution;
    move_by_mouse(solution.items[0]);
    move_by_mouse(move_shot(100));
    tap("Enter");
    toy_play(toy, 7);
    tap("Ctrl+Z R 1");
    toy_click(toy, at(0, 0));
    tap("Shift+P");
    assert_int_equal(move_by_mouse(solution.items[1]), VERDICT_WON);
    await_that(play()->source.index == 25 && play()->hand.deaf_seconds <= 0);
    tap("5 Enter");
    toy_play(toy, 20);
    assert_true(attempt_is_running(attempt()));
    finish_and_replay();
}

TEST(a_replayed_game_is_shown_as_one_and_earns_no_stars) {
    run_well("bounce play 1 --headless --moves 'shoot 0; shoot 52' --record game");
    begin("--script=game");
    await_that(is_on("level") && attempt()->verdict == VERDICT_WON);
    toy_play(toy, 200);
    assert_true(attempt()->moves.count == 2 && play()->ending.stars == 2 && play()->campaign.progress.count == 0);
}

TEST(playing_alone_does_not_push_aside_the_worlds_to_continue_from) {
    begin("play 1");
    move_by_mouse(move_shot(0));
    tap("Esc Shift+P R");
    finish();
    assert_string_equal(run_well("find . -name '*.scene'"), "");
}

TEST(a_level_runs_though_the_toy_is_paused_and_leaves_it_so) {
    begin("");
    tap("Space Shift+P");
    assert_int_equal(move_by_mouse(play()->game.level.solution.items[0]), VERDICT_WON);
    tap("1");
    assert_true(toy->shell->pacer.paused);
}
