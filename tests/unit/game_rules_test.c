/* The rules of the game, and its solver. Equal faces that meet head on trade their velocities, so the expected times
 * and places follow by hand. */
#include "unit/level_rig.h"

#include "game/game.h"
#include "game/solver.h"

#define assert_outcome(level, moves, expected) assert_string_equal(outcome_of(level, moves), expected)

TEST(a_hit_wakes_and_wins_at_once) {
    Attempt *attempt = attempt_at(level_of(STILL(0.005, 0) LEFT_PAD "goal wake"));
    assert_int_equal(attempt_play(attempt, move_shot(0)), VERDICT_WON);
    assert_near(attempt->world.core.clock, 37, 0); /* the gap of 0.605 takes 36.3 ticks */
}

TEST(a_round_ends_on_time) {
    assert_outcome(level_of(STILL(0.5, 0) LEFT_PAD "goal wake\nround 1.2"), "shoot 0", "won 3"); /* a gap of 1.1 */
    assert_outcome(level_of(STILL(0.5, 0) LEFT_PAD "goal wake\nround 1"), "shoot 0", "a face was not woken");
}

TEST(a_sleeper_can_spoil_a_win_until_the_round_is_over) {
    const char *chain = STILL(-0.3, 0) STILL(0.7, 0) LEFT_PAD "goal wake 0\ngoal asleep 1\n"; /* hit at 0.3 and 1.1 s */
    assert_outcome(level_of(test_text("%sround 1", chain)), "shoot 0", "won 3");
    assert_outcome(level_of(test_text("%sround 1.2", chain)), "shoot 0", "a sleeper was woken");
}

/* It is hit at 0.6 s, and comes back from the right side to the stopped shot at 2.4 s. That returns from the left side
 * at 3.8 s. */
TEST(an_exact_generation_is_neither_fewer_nor_more) {
    const char *lines = STILL(0, 0) LEFT_PAD "goal generation 3 0\n";
    assert_outcome(level_of(test_text("%sround 2", lines)), "shoot 0", "a face is short of hits");
    assert_outcome(level_of(test_text("%sround 3", lines)), "shoot 0", "won 3");
    assert_outcome(level_of(test_text("%sround 4", lines)), "shoot 0", "one hit too many");
}

TEST(twins_must_end_alike_and_not_by_being_left_alone) {
    const char *lines = "spawn 0 0 1 0.1 0 0 %d\nspawn 0 0.6 1 0.1 0 0 2\n" LEFT_PAD "goal match 0 1\nround 1";
    assert_outcome(level_of(test_text(lines, 1)), "shoot 0", "won 3");
    assert_outcome(level_of(test_text(lines, 1)), "shoot 270", "the twins do not match");
    assert_outcome(level_of(test_text(lines, 2)), "shoot 270", "the twins do not match");
    assert_outcome(level_of(test_text(lines, 2)), "shoot 0", "the twins do not match");
}

TEST(a_zone_keeps_only_the_face_that_it_waits_for) {
    const char *lines = STILL(0, 0) "zone in 0.5 -0.2 0.9 0.2\nzone up -1 0.5 -0.5 1\n" LEFT_PAD "round 2\n";
    Attempt *attempt = attempt_at(level_of(test_text("%sgoal zone in 0", lines)));
    assert_int_equal(attempt_play(attempt, move_shot(0)), VERDICT_WON);
    assert_null(faces_find(&attempt->world, 0));
    assert_outcome(level_of(test_text("%sgoal zone up 0", lines)), "shoot 90", "a face did not get home");
    assert_outcome(level_of(test_text("%sgoal zone up shot", lines)), "shoot 90", "won 3");
    assert_outcome(level_of(test_text("%sgoal zone in 0\ngoal generation 3 0", lines)), "shoot 0",
                   "a face came home short of hits");
}

TEST(a_home_keeps_a_face_that_would_cross_it_between_two_ticks) {
    const char *lines = "zone home 0 -1 0.05 1\npad -0.545 0 0.05 4\ngoal zone home shot\nround 0.5\n";
    assert_outcome(level_of(lines), "shoot 0", "won 3");
}

TEST(a_drain_loses_a_face_that_is_still_needed) {
    const char *lines = STILL(0, 0) STILL(0, 0.6) "drain out 0.5 -0.2 0.9 0.2\n" LEFT_PAD "round 1.5\nshots 2\npar 2\n";
    assert_outcome(level_of(test_text("%sgoal generation 3 0", lines)), "shoot 0", "a face went down a drain");
    assert_outcome(level_of(test_text("%sgoal wake", lines)), "shoot 0; shoot 36.9", "won 3");
}

TEST(between_shots_the_struck_stand_still_and_the_others_keep_their_motion) {
    Attempt *attempt =
        attempt_at(level_of(STILL(0, 0) "spawn -0.5 0.8 1 0.1 0.25 0\n" LEFT_PAD "goal wake\nround 1\nshots 2"));
    assert_int_equal(attempt_play(attempt, move_shot(0)), VERDICT_OPEN);
    assert_int_equal(attempt->world.faces.count, 2);
    const Face *struck = faces_find(&attempt->world, 0), *other = faces_find(&attempt->world, 1);
    assert_near(struck->position.x, 0.4, 1e-12);
    assert_near(vec2_length(struck->velocity), 0, 0);
    assert_near(other->position.x, -0.25, 1e-12);
    assert_near(other->velocity.x, 0.25, 0);
}

/* With no gravity it goes round at the speed of the shot, which it takes over at 0.6 s. */
TEST(between_shots_a_face_on_a_string_keeps_its_swing) {
    Attempt *attempt =
        attempt_at(level_of(STILL(0, 0) STILL(-0.8, -0.8) "hang 0 0 0.4\n" LEFT_PAD "goal wake\nround 1\nshots 2"));
    assert_int_equal(attempt_play(attempt, move_shot(0)), VERDICT_OPEN);
    const Face *swinging = faces_find(&attempt->world, 0);
    assert_near(swinging->position.x, 0.4 * sin(1), 1e-3);
    assert_near(swinging->velocity.x, cos(1), 3e-3);
    assert_near(swinging->velocity.y, sin(1), 3e-3);
}

TEST(stars_fall_with_each_move_over_par) {
    const Level *level = level_of(STILL(0, 0) LEFT_PAD "goal wake\nround 1\nshots 4\npegs 1 0.05\nsolution shoot 0");
    assert_outcome(level, "shoot 0; shoot 90", "won 3"); /* what follows a win is not played */
    assert_outcome(level, "shoot 90; shoot 360", "won 2");
    assert_outcome(level, "peg 0.5 0.5; shoot 90; shoot 0", "won 1");
    assert_outcome(level, "shoot 90; shoot 90; shoot 90; shoot 0", "won 1");
    assert_outcome(level, "shoot 90; shoot 90; shoot 90; shoot 90; shoot 0", "a face was not woken");
}

TEST(pieces_bounce_the_shot_and_keep_to_their_rules) {
    const Level *level = level_of(STILL(0, 0.7) LEFT_PAD "goal wake\nround 1.5\nshots 2\npar 2\nwalls 1 0.5");
    const char *mirror = "wall 0 -0.1414 0.2828 0.1414"; /* a shot along y = 0 meets it at x = 0 */
    assert_outcome(level, "shoot 0", "a face was not woken");
    assert_outcome(level, test_text("%s; shoot 0", mirror), "won 3");
    assert_outcome(level, test_text("%s; %s", mirror, mirror), "move 2 is not allowed: there is no wall left to place");
    assert_outcome(level, "peg 0 0", "move 1 is not allowed: there is no peg left to place");
    assert_outcome(level, "wall 0 0 0.51 0", "move 1 is not allowed: that wall is too long");
    assert_outcome(level, "wall 0 0 0 0", "move 1 is not allowed: that wall is too short");
    assert_outcome(level, "wall -0.2 0.7 0.2 0.7", "move 1 is not allowed: that would cut a face");
    assert_outcome(level, "wall -0.75 -0.2 -0.75 0.2", "move 1 is not allowed: that would cover the pad");
    assert_outcome(level, "shoot 0; wall 0 0 0.2 0", "move 2 is not allowed: pieces are placed before the first shot");
}

TEST(a_round_that_is_too_much_work_is_lost) {
    const char *lines = STILL(0, 0) "wall -0.5 -1 -0.5 1\n" LEFT_PAD "goal wake 0\nround 30\nshots 9\n";
    const char *const floods[] = {"spawn 0.5 0.5 1 0.1 1e9 1e9",
                                  "set faces.contacts off\nsource 0.5 0.5 1 0.001 1 0 1e6 1e9 3"};
    for (size_t i = 0; i < COUNT_OF(floods); i++)
        assert_outcome(level_of(test_text("wall 0.2 -1 0.2 1\n%s%s", lines, floods[i])), "shoot 0",
                       "the faces are too crowded to go on");
}

TEST(the_flight_ends_at_the_first_contact_even_with_a_moving_face) {
    Flight flight = {0};
    flight_follow(&flight, attempt_at(level_of("spawn 0.2 0 1 0.1 -1 0\n" LEFT_PAD "goal wake")), 0);
    test_keep(flight.points.items);
    assert_true(flight.has_contact && flight.struck == 0);
    assert_near(flight.points.items[flight.points.count - 1].x, -0.4, 1e-6);
    assert_near(flight.struck_at.x, -0.2, 1e-6);

    flight_follow(&flight, attempt_at(level_of(STILL(0.5, 0.5) LEFT_PAD "goal wake")), 180);
    assert_true(flight.has_contact && flight.struck == NO_BODY);
    assert_near(flight.points.items[flight.points.count - 1].x, -0.9, 1e-6);
}

/* The shot meets a half ring at its foot, at x = 0, and leaves it 0.8 higher and going back. */
TEST(the_flight_follows_a_glide_to_its_end_where_walls_do_not_bounce) {
    const char *lines = "set faces.wall_restitution %d\narc 0 0.4 0.5 -90 90\n" STILL(-0.8, -0.8) LEFT_PAD "goal wake";
    for (int bounces = 0; bounces < 2; bounces++) {
        Flight flight = {0};
        flight_follow(&flight, attempt_at(level_of(test_text(lines, bounces))), 0.1);
        test_keep(flight.points.items);
        Vec2 end = flight.points.items[flight.points.count - 1];
        assert_true(flight.has_contact && flight.struck == NO_BODY);
        assert_near(end.x, 0, 0.04);
        assert_near(end.y, bounces ? 0 : 0.8, 0.005);
    }
}

/* The blade has turned from 0 to 90 degrees by 0.7 s, which is when the shot is a radius from where it then stands. */
TEST(the_flight_shows_a_spinner_as_it_will_be_met) {
    const char *lines = test_text("spinner 0 -0.3 0.5 %.9f 1 0\n" STILL(-0.8, -0.8) LEFT_PAD "goal wake", PI / 2 / 0.7);
    Flight flight = {0};
    flight_follow(&flight, attempt_at(level_of(lines)), 0);
    test_keep(flight.points.items);
    assert_int_equal(flight.spinner.blades, 1);
    assert_near(flight.spinner.angle, 90, 0.01);
}

/* From the middle, with too little time to bounce: it is hit by the aims within asin(0.2 / 0.6) of its own. */
#define OPEN_SHOT STILL(0, 0.6) "pad 0 0 0.1 1\ngoal wake\nround 0.7\n"
#define HALF_WINDOW 19.4712

TEST(the_solver_finds_the_window_that_geometry_gives) {
    Attempt *attempt = attempt_at(level_of(OPEN_SHOT));
    AimRange window = solver_window(attempt, 100, 0.05, 45);
    assert_near(window.from, 90 - HALF_WINDOW, 0.05);
    assert_near(window.to, 90 + HALF_WINDOW, 0.05);
    assert_below(aim_range_width(solver_window(attempt, 0, 0.05, 45)), 0);

    Sweep sweep = {0};
    sweep_begin(&sweep, attempt);
    while (!sweep_continue(&sweep, 7))
        continue;
    Advice advice = hint_advice(&sweep);
    sweep_free(&sweep);
    assert_int_equal(advice.kind, ADVICE_AIM);
    assert_near(aim_range_middle(advice.arc), 90, 1e-9);
    assert_near(aim_range_width(advice.arc), 2 * HALF_WINDOW, 2 * SWEEP_STEP);
}

TEST(luck_counts_every_shot_that_is_allowed) {
    const double once = 2 * HALF_WINDOW / 360;
    Random random = {1};
    assert_near(solver_luck(attempt_at(level_of(OPEN_SHOT)), 720, &random), once, 0.003);
    assert_near(solver_luck(attempt_at(level_of(OPEN_SHOT "shots 3")), 2000, &random), 1 - pow(1 - once, 3), 0.03);
}

TEST(fairness_fails_a_solution_that_loses_or_has_no_room) {
    const Scrutiny scrutiny = {0.1, 2, 1, 0};
    const char *two = OPEN_SHOT STILL(0, -0.6) "shots 2\nsolution shoot %g; shoot 270";
    const struct {
        const char *lines;
        bool is_fair;
    } cases[] = {{OPEN_SHOT "solution shoot 108.4", true},
                 {OPEN_SHOT "solution shoot 108.6", false},
                 {OPEN_SHOT "solution shoot 0", false},
                 {OPEN_SHOT "shots 2\nsolution shoot 90; shoot 0", false},
                 {test_text(two, 108.4), true},
                 {test_text(two, 108.6), false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fairness fairness = fairness_measure(level_of(cases[i].lines), scrutiny);
        assert_int_equal(fairness_has_room(&fairness), cases[i].is_fair);
    }
}
