/* The checker, case by case. */
#include "unit/check_rig.h"

static Exercise exercise_with(double steps_to_a_frame) {
    Random random = random_stream(7, 7);
    return exercise_random(&random, steps_to_a_frame);
}

static Exercise course(void) {
    Random random = random_stream(7, 7);
    return exercise_of_the_course(&random, 90);
}

static const char *report_on(const char *habits, Exercise exercise) {
    CheckVerdict verdict = pupil_verdict(habits, &exercise);
    return report_of(&verdict);
}

static Causes causes_of(const char *habits, Exercise exercise) {
    return pupil_verdict(habits, &exercise).list.causes;
}

TEST(conventions_are_named) {
    const struct {
        const char *habits;
        double steps;
        const char *words;
    } cases[] = {{"", 1,
                  "divide by N\nconvention: frame 0 is before the first step\nconvention: hunger is toward the nearest "
                  "piece\nconvention: 1 step to a frame\nconvention: numbers have 6 digits\n"},
                 {"n+1", 1, "divide by N + 1\n"},
                 {"late", 2, "frame 0 is after the first step\n"},
                 {"no-food", 1, "food is ignored\n"},
                 {"food-in-range", 2, "hunger is toward the nearest piece within 0."},
                 {"food-any", 1, "hunger is toward any one piece in range"},
                 {"format=%.4f", 3, "3 steps to a frame\nconvention: numbers have 4 decimals\n"},
                 {"steps=4", 1, "4 steps to a frame\nconvention: so it plays at 4 times the speed of real time\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *report = report_on(cases[i].habits, exercise_with(cases[i].steps));
        assert_contains(report, "The output matches");
        assert_contains(report, cases[i].words);
        assert_true(!strstr(report, "cause:") && !strstr(report, ": wrong"));
    }
}

TEST(wrong_weights_are_measured) {
    const char *report = report_on("no-collision match-half", exercise_with(1));
    assert_contains(report, "\npart collision: wrong\ncause: weights\n");
    assert_contains(report, "leave out the collision force");
    assert_contains(report, "seems: 0.5 * velocity * (mean vj - v)\n");
    assert_contains(report, "\nweights: collision 0.000 centering 1.000 velocity 0.500\n");
    assert_contains(report, "\nTo mend first: collision. Then: matching.\n");
    for (int steps = 1; steps <= 2; steps++)
        assert_contains(report_on("hunger=2", exercise_with(steps)), "seems: 2 * hunger * unit(food - p)\n");
}

TEST(released_causes_are_named_with_one_or_several_steps_to_a_frame) {
    const struct {
        const char *habit;
        Cause cause;
    } cases[] = {
        {"in-place", CAUSE_IN_PLACE},        {"steers-in-place", CAUSE_IN_PLACE}, {"in-place-old-map", CAUSE_IN_PLACE},
        {"one-more", CAUSE_NEIGHBOUR_COUNT}, {"itself", CAUSE_NEIGHBOUR_COUNT},   {"not-unit", CAUSE_CENTERING_LENGTH},
        {"power-2", CAUSE_COLLISION_POWER},  {"no-mass", CAUSE_NO_MASS},          {"damp-first", CAUSE_DAMPING_FIRST},
        {"flip-all", CAUSE_WALL_FLIPS_ALL},  {"attracts", CAUSE_WEIGHTS}};
    for (int steps = 1; steps <= 3; steps += 2) {
        Exercise exercise = exercise_with(steps);
        exercise.neighbours = 4; /* so that the limit often matters */
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            if (causes_of(cases[i].habit, exercise) != CAUSE_BIT(cases[i].cause))
                FAIL("%s, %d steps: %s", cases[i].habit, steps, strstr(report_on(cases[i].habit, exercise), "part"));
    }
}

TEST(program_that_applies_no_force_is_told_so) {
    const char *report = report_on("no-force flip-all not-put-back late", course());
    assert_contains(report, "part acceleration: wrong\ncause: weights\n  The program seems to apply no force at all");
    assert_contains(report, "cause: wall-not-put-back\n");
    assert_contains(report, "cause: wall-flips-all\n");
    assert_contains(report, "part damping: ok\n");
    assert_contains(report, "part collision: unclear\n");
}

TEST(misread_input_is_a_mistake_and_no_convention) {
    const char *report = report_on("vx-zero", course());
    assert_contains(report, "part reading: wrong\ncause: misread\n  The program seems to read every vx as 0.");
    assert_contains(report, "frame 0 is before the first step");
    report = report_on("vx-zero late", course());
    assert_contains(report, "read every vx as 0.");
    assert_contains(report, "frame 0 is after the first step");

    Exercise exercise = course(), other = exercise;
    other.boid[7][4] = 0.07; /* one number in 300, as when an exponent is dropped */
    CheckVerdict verdict = verdict_on(exercise_text(&exercise), pupil_output("", &other));
    assert_true(!verdict.matches && verdict.list.causes == CAUSE_BIT(CAUSE_MISREAD));
    assert_contains(report_of(&verdict), "Fish 7 has vy = ");
}

TEST(move_walls_and_limit_are_judged_where_the_forces_are_a_riddle) {
    const char *report = report_on("push-softened pull-each move-twice small-tank flip-all top-speed", course());
    const char *const lines[] = {"seems: p = p + 2 * dt * v\n",
                                 "The fish turn at x = 0.48, y = 0.23, z = 0.105.",
                                 "cause: wall-flips-all\n",
                                 "hold the speed to 0.15.",
                                 "part reading: ok\n",
                                 "part collision: unclear\n",
                                 "part centering: unclear\n",
                                 "cause: unknown\n",
                                 "weights: collision n/a centering n/a velocity n/a\n"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_contains(report, lines[i]);
}

TEST(mistake_without_a_name_is_placed_where_its_steps_are) {
    assert_contains(report_on("farthest", exercise_with(1)), "part neighbours: wrong\ncause: unknown\n");
}

TEST(walls_are_judged_with_several_steps_to_a_frame) {
    Exercise exercise = exercise_with(2);
    exercise.frames = 200;
    assert_int_equal(causes_of("mirror no-mass", exercise),
                     CAUSE_BIT(CAUSE_WALL_NOT_PUT_BACK) | CAUSE_BIT(CAUSE_NO_MASS));
}

/* Only matching acts, and fish 0 heeds one of two that are equally far as far as the digits show. */
#define TIE "0.01 0.2 2 1 0 0 1 0 1 0.1 0.2\n3\n0 0 0 0 0 0\n0.1000001 0 0 0 0.1 0\n-0.1 0 0 0 0 0.1\n0\n"
#define TIE_RUN(first)                                                                                                 \
    "2 10\n3\n0 0 0 0 0 0\n0.1 0 0 0 0.1 0\n-0.1 0 0 0 0 0.1\n0\n3\n" first                                            \
    "\n0.100000 0.009 0 0 0.0900000 0\n-0.1 0 0.009 0 0 0.09\n0\n"

TEST(near_tie_may_fall_either_way_but_is_still_checked) {
    assert_true(verdict_on(TIE, TIE_RUN("0 0.001 0 0 0.01 0")).matches);
    assert_true(verdict_on(TIE, TIE_RUN("0 0 0.001 0 0 0.01")).matches);
    assert_int_equal(verdict_on(TIE, TIE_RUN("0.001 0 0 0.01 0 0")).list.causes, CAUSE_BIT(CAUSE_UNKNOWN));
}

/* It flies 0.01 in the step. */
static CheckVerdict verdict_at_a_wall(const char *from, const char *to, const char *speed) {
    return verdict_on(test_text("0.01 0.2 1 0 0 0 0 1 0.1 0.2\n1\n%s 0 0 0.1 0 0\n0\n", from),
                      test_text("2 10\n1\n%s 0 0 0.1 0 0\n0\n1\n%s 0 0 %s 0 0\n0\n", from, to, speed));
}

TEST(boid_that_ends_on_a_wall_may_or_may_not_have_bounced) {
    assert_true(verdict_at_a_wall("0.490000", "0.500000", "0.100000").matches);
    assert_true(verdict_at_a_wall("0.490000", "0.500000", "-0.100000").matches);
    assert_true(verdict_at_a_wall("0.490010", "0.500000", "-0.100000").matches);
    assert_int_equal(verdict_at_a_wall("0.490010", "0.500000", "0.100000").list.statuses[PART_WALLS], STATUS_WRONG);
    assert_false(verdict_at_a_wall("0.489990", "0.499990", "-0.100000").matches);
}

TEST(rare_stray_step_is_reported_as_just_that) {
    const char *report = report_on("kick=9", (Exercise){.size = 0.01,
                                                        .radius = 0.1,
                                                        .mass = 1,
                                                        .damping = 0.99,
                                                        .dt = 1 / 30.0,
                                                        .frames = 300,
                                                        .boids = 1,
                                                        .boid = {{0, 0, 0, 0.01, 0.02, 0.003}}});
    assert_contains(report, "The output matches, but for 1 stray step.");
    assert_contains(report, "the first at frame 9, fish 0");
    assert_contains(report, "part walls: unclear\n");
    assert_null(strstr(report, "cause:"));

    Exercise exercise = exercise_with(1);
    exercise.frames = 400;
    assert_int_equal(causes_of("kick=2 no-mass", exercise), CAUSE_BIT(CAUSE_NO_MASS));
}

TEST(fish_outside_the_tank_is_never_a_stray) {
    Exercise exercise = {.radius = 0.01, .mass = 1, .damping = 0.99, .dt = 1 / 30.0, .frames = 2000, .boids = 2};
    memcpy(exercise.boid, (double[2][6]){{0.49, 0.24, 0, 0.4, 0.4, 0}, {0, 0, 0, 0, 0, 0.5}}, sizeof(double[2][6]));
    CheckVerdict verdict = pupil_verdict("else-if", &exercise);
    assert_true(verdict.right.misses[WHERE_ANY] == 1 && !verdict.matches);
    assert_int_equal(verdict.list.statuses[PART_WALLS], STATUS_WRONG);
}

TEST(piece_that_one_boid_eats_is_gone_for_the_next_in_the_same_step) {
    Exercise exercise = exercise_with(1);
    exercise.size = 0.025;
    const char *report = report_on("eats-at-once", exercise);
    assert_contains(report, "The output matches: every frame");
    assert_contains(report, "hunger is toward the nearest piece\n");
}

TEST(tolerance_follows_the_digits) {
    assert_int_equal(causes_of("format=%.3g centering=1.002", exercise_with(1)), 0);
    assert_int_equal(causes_of("format=%.9g centering=1.002", exercise_with(1)), CAUSE_BIT(CAUSE_WEIGHTS));
}

TEST(one_longer_number_does_not_tighten_the_tolerance) {
    const char *const formats[] = {"format=%g", "format=%.4f"};
    Exercise exercise = exercise_with(1);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *output = pupil_output(formats[i], &exercise), *end = strstr(output + 5000, "] [");
        CheckVerdict verdict =
            verdict_on(exercise_text(&exercise), test_text("%.*s00001%s", (int)(end - output), output, end));
        assert_int_equal(verdict.right.misses[WHERE_ANY], 0);
    }
}

TEST(mistakes_that_the_file_cannot_tell_apart_are_unclear) {
    Exercise exercise = exercise_with(1);
    exercise.radius = 2; /* so each has 4 neighbours, and counting itself only scales matching by 4 / 5 */
    exercise.neighbours = 5;
    const char *report = report_on("itself", exercise);
    assert_contains(report, "cause: unknown\n  More than one mistake would explain it");
    assert_true(strstr(report, "part neighbours: unclear\n") && strstr(report, "part matching: unclear\n"));
    assert_null(strstr(report, "cause: weights"));
}

TEST(output_of_another_input_is_put_down_to_the_reading) {
    Exercise exercise = exercise_with(1), other = exercise;
    for (int i = 0; i < other.boids; i++)
        for (int k = 0; k < 6; k++)
            other.boid[i][k] = exercise.boid[(i + 1) % other.boids][k];
    other.dt /= 2;
    other.mass *= 2;
    CheckVerdict verdict = verdict_on(exercise_text(&exercise), pupil_output("steps=1", &other));
    assert_contains(report_of(&verdict), "Is this the input that it was made from?");
    assert_int_equal(verdict.list.causes, CAUSE_BIT(CAUSE_MISREAD));
}

#define LONE(dt) "0.01 0.2 1 0 0 0 0 1 " dt " 1\n1\n0 0 0 0.123456 0 0\n0\n"
#define AT_START "1\n0.000000 0 0 0.123456 0 0\n0\n"

TEST(frozen_lost_and_miscounted_runs_do_not_match) {
    CheckVerdict verdict = verdict_on(LONE("0.0333333"), "6\n" AT_START AT_START AT_START AT_START AT_START AT_START);
    assert_contains(report_of(&verdict), "they never move");
    assert_false(verdict_on(LONE("0.05"), "6\n" AT_START AT_START AT_START AT_START AT_START AT_START).matches);
    verdict = verdict_on(LONE("0.0333333"), "2\n" AT_START "1\nnan nan nan nan nan nan\n0\n");
    assert_int_equal(verdict.list.causes, CAUSE_BIT(CAUSE_NOT_A_NUMBER));
    assert_contains(report_of(&verdict), "part neighbours: wrong\ncause: not-a-number\n  Fish 0 is lost at frame 1");
    verdict = verdict_on(LONE("0.0333333"), "2\n" AT_START "0\n0\n");
    assert_contains(report_of(&verdict), "frame 1 has 0 fish, and the input has 1");
    assert_int_equal(verdict.list.statuses[PART_FRAMES], STATUS_WRONG);
}

static Budget work_of(const char *habits, Exercise exercise, Budget piece, CheckVerdict *verdict) {
    Checker *checker = checker_of_texts(exercise_text(&exercise), pupil_output(habits, &exercise));
    Budget spent = 0;
    for (Budget budget = piece; !checker_work(checker, &budget); budget = piece) {
        assert_above(budget, -100 * 1000);
        spent += piece - budget;
    }
    *verdict = checker->verdict;
    checker_close(checker);
    return spent;
}

TEST(small_pieces_of_work_reach_the_same_verdict) {
    CheckVerdict verdict;
    assert_above(work_of("in-place flip-all no-food", exercise_with(2), 2000, &verdict), 2000 * 1000);
    assert_int_equal(verdict.list.causes, CAUSE_BIT(CAUSE_IN_PLACE) | CAUSE_BIT(CAUSE_WALL_FLIPS_ALL));
    assert_string_equal(report_of(&verdict), report_on("in-place flip-all no-food", exercise_with(2)));
}
