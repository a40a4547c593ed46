/* The referee of pinball, on small tables that each show one rule; and the tuning of the table that is shipped. */
#include "harness/files.h"

#include "timeline/scene.h"
#include "unit/pinball_rig.h"

static Pinball game;
static Error error;

static void forget(void) {
    pinball_free(&game);
}

static bool open_file(const char *path) {
    forget();
    test_finally(forget);
    bool good = table_read(file_scanner(path), &game.table, &error);
    if (good)
        pinball_begin(&game);
    return good;
}

static bool open_table(const char *lines) {
    file_write("table.scene", test_text("bounce scene 3\nmode faces\nclear\n%s\n", lines));
    return open_file("table.scene");
}

static void begin(const char *lines) {
    if (!open_table(lines))
        FAIL("%s", error.text);
}

/* Ticks until there is a feat of this kind, which must come within a minute. */
static Feat await_feat(FeatKind kind) {
    for (int tick = 0; tick < 60 * TICKS_PER_SECOND; tick++) {
        pinball_tick(&game);
        FOR_EACH_OF (const Feat, feat, game.state.feats, game.state.feat_count)
            if (feat->kind == kind)
                return *feat;
    }
    FAIL("there was no feat of kind %d", kind);
}

static void pass(double seconds) {
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++)
        pinball_tick(&game);
}

static int64_t generation_of(uint32_t id) {
    return faces_find(&game.world, id)->generation;
}

/* Without gravity, a ball goes to and fro along y = 0 at 2 m/s. */
#define ACROSS "plunger -0.5 0 1 0.05 2 0\n"
#define HEAVY_TARGET(generation) "spawn 0.5 0 1e9 0.1 0 0 " #generation "\n"

TEST(a_hit_grows_both_and_pays_by_the_balls_generation) {
    begin(ACROSS HEAVY_TARGET(1));
    assert_true(pinball_plunge(&game, 1) && !pinball_plunge(&game, 1));
    assert_int_equal(await_feat(FEAT_HIT).points, 2 * 100);
    assert_true(generation_of(0) == 2 && generation_of(1) == 2 && pinball_multiplier(&game) == 2);
    assert_int_equal(await_feat(FEAT_HIT).points, 3 * 100);
    assert_int_equal(game.state.score, 500);
}

TEST(a_ball_that_rolls_off_a_face_grows_nothing) {
    begin("set faces.gravity 2\nset faces.restitution 0.3\nspawn 0 -0.5 1e9 0.3 0 0\nhang 0 0 0.9\n"
          "plunger 0.02 -0.15 1 0.05 0 0");
    pinball_plunge(&game, 1);
    int touches = 0;
    for (; game.state.ball_count > 0; pinball_tick(&game))
        FOR_EACH (const Contact, contact, &game.world.contacts)
            touches += contact->kind == CONTACT_BODIES;
    assert_above(touches, 10);
    assert_true(generation_of(0) == 1 && game.state.score == 0);
}

TEST(targets_that_knock_together_grow_nothing) {
    begin("plunger 0 0.8 1 0.05 2 0\nspawn -0.5 0 1 0.1 1 0\nspawn 0.5 0 1 0.1 0 0");
    pass(1);
    assert_near(faces_find(&game.world, 1)->velocity.x, 1, 1e-12);
    assert_true(generation_of(0) == 1 && generation_of(1) == 1 && game.state.score == 0);
}

TEST(a_full_face_lets_its_eyes_out_as_two_balls_and_begins_again) {
    begin(ACROSS HEAVY_TARGET(5));
    pinball_plunge(&game, 1);
    await_feat(FEAT_HIT);
    assert_int_equal(game.state.ball_count, 1);
    assert_int_equal(await_feat(FEAT_FULL).points, 3 * 500);
    assert_true(game.state.ball_count == 3 && game.world.faces.count == 4 && generation_of(0) == 1);
    assert_true(generation_of(2) == 3 && generation_of(3) == 3 && faces_find(&game.world, 2)->radius == 0.05);
    assert_true(faces_find(&game.world, 2)->position.x < 0.5 && faces_find(&game.world, 3)->position.x > 0.5);
}

TEST(a_face_that_fills_while_eyes_are_out_is_a_jackpot) {
    begin(ACROSS HEAVY_TARGET(6) "spawn -0.8 0 1e9 0.1 0 0 6");
    pinball_plunge(&game, 1);
    await_feat(FEAT_FULL);
    Feat jackpot = await_feat(FEAT_JACKPOT);
    assert_true(jackpot.points == 1000L * jackpot.generation && generation_of(1) == 1 && game.state.ball_count == 3);
}

TEST(bumpers_and_lamps_pay_and_plain_pegs_do_not) {
    begin(ACROSS "peg 0.6 0 0.1 0.1\npeg -0.8 0 0.1\nzone a -0.2 -0.1 0 0.1\nzone b 0.1 -0.1 0.3 0.1");
    pinball_plunge(&game, 1);
    assert_int_equal(await_feat(FEAT_LAMP).points, 20);
    assert_int_equal(game.state.lit, 1);
    assert_int_equal(await_feat(FEAT_ALL_LAMPS).points, 500);
    assert_int_equal(game.state.lit, 0);
    assert_int_equal(await_feat(FEAT_BUMPER).points, 10);
    await_feat(FEAT_BUMPER); /* after passing both lamps twice more, and the plain peg */
    assert_int_equal(game.state.score, 3 * 520 + 2 * 10);
}

TEST(a_weak_plunge_that_falls_back_is_no_lost_ball) {
    begin("set faces.gravity 2\nplunger 0.9 -0.9 1 0.05 0 3\nzone lane 0.8 -0.8 1 -0.7");
    for (int i = 0; i < 5; i++) {
        assert_true(pinball_plunge(&game, 0.5));
        await_feat(FEAT_RETURN);
    }
    assert_true(pinball_is_waiting(&game) && game.state.turns_left == 3 && game.world.faces.count == 0);
    assert_above(game.state.score, 0);
}

TEST(three_balls_make_a_game_and_each_is_saved_once) {
    begin(ACROSS "zone a 0 -0.1 0.2 0.1\ndrain out 0.7 -1 1 1");
    for (int left = 3; left > 0; left--) {
        assert_true(game.state.turns_left == left && pinball_plunge(&game, 1));
        await_feat(FEAT_RETURN);
        assert_true(game.state.turns_left == left && pinball_plunge(&game, 1));
        await_feat(FEAT_LOSS);
    }
    assert_true(pinball_is_over(&game) && !pinball_plunge(&game, 1) && game.state.score == 6 * 500L);
}

TEST(a_lost_ball_takes_its_multiplier_along_and_the_floor_is_a_drain) {
    begin("plunger -0.5 0 1 0.05 2 -0.1\nspawn 0.5 -0.0425 1e9 0.1 0 0");
    pinball_plunge(&game, 1);
    await_feat(FEAT_HIT);
    await_feat(FEAT_RETURN);
    assert_above(pinball_multiplier(&game), 1);
    pinball_plunge(&game, 1);
    assert_near(await_feat(FEAT_LOSS).at.y, -0.95, 1e-6);
    assert_true(pinball_multiplier(&game) == 1 && game.state.turns_left == 2);
}

#define CUP                                                                                                            \
    "set faces.gravity 2\nset faces.wall_restitution 0.2\nplunger 0 0.5 1 0.05 0 0\nwall -0.1 0.1 0 0\nwall 0 0 0.1 "  \
    "0.1\nflipper left -0.9 -0.8 0.2 -30 30\n"

TEST(a_ball_that_lies_still_is_shaken_loose_unless_a_flipper_is_held) {
    begin(CUP);
    pinball_flip(&game, "left", true);
    pinball_plunge(&game, 1);
    pass(100);
    assert_true(game.state.shakes == 0 && game.state.ball_count == 1);
    pinball_flip(&game, "left", false);
    long released = game.state.ticks;
    await_feat(FEAT_SHAKE);
    assert_below(game.state.ticks - released, 3 * TICKS_PER_SECOND + 2);
    pass(0.2);
    assert_above(faces_find(&game.world, 0)->position.y, 0.15);
}

TEST(a_ball_that_never_comes_back_is_given_up) {
    begin(ACROSS);
    pinball_plunge(&game, 1);
    await_feat(FEAT_LOSS);
    assert_true(game.state.timeouts == 1 && game.state.ticks == 45 * TICKS_PER_SECOND + 1);
}

TEST(a_target_on_the_plunger_gives_way) {
    begin(ACROSS "spawn -0.5 0.3 1 0.1 0 -0.3\nspawn -0.5 0.02 1 0.02 0 0");
    assert_int_equal(game.world.faces.count, 1);
    pass(1);
    assert_true(pinball_plunge(&game, 1) && game.world.faces.count == 1);
}

TEST(a_target_that_falls_to_the_floor_is_gone) {
    begin("set faces.gravity 2\n" ACROSS "spawn 0.5 0 1 0.1 0 0\nchain 0 0.9 0 0.5 1 0.1");
    pass(2);
    assert_true(game.world.faces.count == 1 && faces_find(&game.world, 1));
}

TEST(a_source_cannot_flood_a_table) {
    begin(ACROSS "set faces.contacts off\nsource 0 0.5 1 0.001 1 1 10000 1000000000 3");
    pinball_plunge(&game, 1);
    for (int tick = 0; tick < 120; tick++) {
        pinball_tick(&game);
        assert_below(game.world.faces.count, 2 * MAX_TABLE_FACES + 1);
    }
    assert_int_equal(game.state.ball_count, 1);
}

TEST(a_table_that_cannot_be_played_says_why) {
    const char *const cases[][2] = {{"wall 0 0 1 1", "needs a plunger"},
                                    {ACROSS "wall -0.5 -1 -0.5 1", "the plunger has no room"},
                                    {ACROSS "fill 201 0.01", "over the limit of 200 faces"},
                                    {ACROSS "draft", "only once, in a scene of faces"},
                                    {ACROSS "pinball\nset faces.gravity 9", "table.scene:6: set must come before"},
                                    {"mode balls", "in a scene of faces"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(open_table(cases[i][0]));
        assert_contains(error.text, cases[i][1]);
    }
}

static uint64_t key_of(const char *lines) {
    begin(lines);
    return game.table.key;
}

TEST(a_tables_key_follows_how_it_plays_and_not_what_it_is_called) {
    uint64_t key = key_of(ACROSS "drain out 0 0 1 1");
    assert_true(key_of("seed 9\ntitle Mine\ncaption Hello\n" ACROSS "drain out 0 0 1 1 17") == key);
    assert_true(key_of(ACROSS "drain out 0 0 1 0.9") != key);
    assert_true(key_of(ACROSS "drain out 0 0 1 1\nset faces.gravity 1") != key);
}

static PlayerRecord measure(PlayerKind player, int games) {
    static const char *const names[] = {
        [PLAYER_RANDOM] = "random", [PLAYER_FRANTIC] = "frantic", [PLAYER_SIMPLE] = "simple"};
    PlayerRecord record = pinball_play_games(&game.table, player, games, 1);
    if (getenv("PINBALL_GAMES"))
        fprintf(stderr,
                "%s: score %.0f, median %.0f; seconds %.0f, median %.0f, longest %.0f; eyes out %.1f times a game; "
                "%d shaken, %d given up\n",
                names[player], record.mean_score, record.median_score, record.mean_seconds, record.median_seconds,
                record.longest_seconds, (double)record.feats[FEAT_FULL] / games, record.shakes, record.timeouts);
    assert_true(record.shakes == 0 && record.timeouts == 0 && record.unfinished == 0);
    return record;
}

/* PINBALL_GAMES=1000 gives the figures of docs/pinball.md. */
TEST(shipped_table_never_traps_a_ball_and_rewards_skill) {
    skip_if_sanitized();
    const char *wanted = getenv("PINBALL_GAMES");
    int games = wanted ? (int)clamp(strtod(wanted, NULL), 1, 1e6) : 30;
    if (!open_file(project_file("etc/scenes/8-pinball.scene")))
        FAIL("%s", error.text);
    PlayerRecord simple = measure(PLAYER_SIMPLE, games), random = measure(PLAYER_RANDOM, games);
    assert_above(simple.mean_score, 5 * random.mean_score);
    assert_above(simple.median_score, 5 * random.median_score);
    assert_above(simple.mean_score, 2 * measure(PLAYER_FRANTIC, games).mean_score);
    const double spread = 70; /* seconds, from game to game */
    assert_near(simple.mean_seconds, 120, 20 + 2 * spread / sqrt(games));
}
