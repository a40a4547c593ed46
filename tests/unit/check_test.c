/* The checker, case by case. */
#include "unit/pupil.h"

#include "check/report.h"

static Exercise exercise_with(double steps_to_a_frame) {
    Random random = random_stream(7, 7);
    return exercise_random(&random, steps_to_a_frame);
}

static const char *report_of(const CheckVerdict *verdict) {
    Bytes text = {0};
    report_write(verdict, &text);
    array_push(&text, '\0');
    return test_keep(text.items);
}

static const char *report_on(Pupil pupil, Exercise exercise) {
    CheckVerdict verdict = pupil_verdict(&pupil, &exercise);
    return report_of(&verdict);
}

static CheckVerdict verdict_on(const char *input, const char *output) {
    Checker *checker = checker_of_texts(input, output);
    assert_true(checker_work(checker, &(Budget){INT64_MAX}));
    CheckVerdict verdict = checker->verdict;
    checker_close(checker);
    return verdict;
}

TEST(conventions_are_named) {
    const struct {
        Pupil pupil;
        double steps;
        const char *words;
    } cases[] = {{{.format = "%g"},
                  1,
                  "divide by N\nconvention: frame 0 is before the first step\nconvention: hunger is toward the nearest "
                  "piece\nconvention: 1 step to a frame\nconvention: numbers have 6 digits\n"},
                 {{.divides_by_one_more = true}, 1, "divide by N + 1\n"},
                 {{.starts_late = true}, 2, "frame 0 is after the first step\n"},
                 {{.feeding = FEEDS_NEVER}, 1, "food is ignored\n"},
                 {{.feeding = FEEDS_ON_NEAREST_IN_RANGE}, 2, "hunger is toward the nearest piece within 0."},
                 {{.feeding = FEEDS_ON_FIRST_IN_RANGE}, 1, "hunger is toward any one piece in range"},
                 {{.format = "%.4f"}, 3, "3 steps to a frame\nconvention: numbers have 4 decimals\n"},
                 {{.steps_to_a_frame = 4},
                  1,
                  "4 steps to a frame\nconvention: so it plays at 4 times the speed of real time\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *report = report_on(cases[i].pupil, exercise_with(cases[i].steps));
        assert_contains(report, "The output matches");
        assert_contains(report, cases[i].words);
        assert_null(strstr(report, "cause:"));
    }
}

TEST(wrong_weights_are_measured) {
    const char *report = report_on((Pupil){.extra_weights = {-1, 0, -0.5}}, exercise_with(1));
    assert_contains(report, "\ncause: weights\n");
    assert_contains(report, "leave out the collision force");
    assert_contains(report, "seems: 0.5 * velocity * (mean vj - v)\n");
    assert_contains(report, "\nweights: collision 0.000 centering 1.000 velocity 0.500\n");
    for (int steps = 1; steps <= 2; steps++)
        assert_contains(report_on((Pupil){.extra_weights[3] = 1}, exercise_with(steps)),
                        "seems: 2 * hunger * unit(food - p)\n");
}

/* Only matching acts, and fish 0 heeds one of two that are equally far as far as the digits show. */
#define TIE "0.01 0.2 2 1 0 0 1 0 1 0.1 0.2\n3\n0 0 0 0 0 0\n0.1000001 0 0 0 0.1 0\n-0.1 0 0 0 0 0.1\n0\n"
#define TIE_RUN(first)                                                                                                 \
    "2 10\n3\n0 0 0 0 0 0\n0.1 0 0 0 0.1 0\n-0.1 0 0 0 0 0.1\n0\n3\n" first                                            \
    "\n0.100000 0.009 0 0 0.0900000 0\n-0.1 0 0.009 0 0 0.09\n0\n"

TEST(near_tie_may_fall_either_way_but_is_still_checked) {
    assert_int_equal(verdict_on(TIE, TIE_RUN("0 0.001 0 0 0.01 0")).causes, 0);
    assert_int_equal(verdict_on(TIE, TIE_RUN("0 0 0.001 0 0 0.01")).causes, 0);
    assert_int_equal(verdict_on(TIE, TIE_RUN("0.001 0 0 0.01 0 0")).causes, CAUSE_BIT(CAUSE_UNKNOWN));
}

/* It flies 0.01 in the step. */
static CheckVerdict verdict_at_a_wall(const char *from, const char *to, const char *speed) {
    return verdict_on(test_text("0.01 0.2 1 0 0 0 0 1 0.1 0.2\n1\n%s 0 0 0.1 0 0\n0\n", from),
                      test_text("2 10\n1\n%s 0 0 0.1 0 0\n0\n1\n%s 0 0 %s 0 0\n0\n", from, to, speed));
}

TEST(boid_that_ends_on_a_wall_may_or_may_not_have_bounced) {
    assert_int_equal(verdict_at_a_wall("0.490000", "0.500000", "0.100000").causes, 0);
    assert_int_equal(verdict_at_a_wall("0.490000", "0.500000", "-0.100000").causes, 0);
    assert_int_equal(verdict_at_a_wall("0.490010", "0.500000", "-0.100000").causes, 0);
    CheckVerdict verdict = verdict_at_a_wall("0.490010", "0.500000", "0.100000");
    assert_contains(report_of(&verdict), "Every wrong step meets a wall");
    assert_int_not_equal(verdict_at_a_wall("0.489990", "0.499990", "-0.100000").causes, 0);
}

TEST(rare_stray_step_is_reported_as_just_that) {
    const char *report = report_on((Pupil){.kicked_frame = 9, .feeding = FEEDS_NEVER},
                                   (Exercise){.size = 0.01,
                                              .radius = 0.1,
                                              .mass = 1,
                                              .damping = 0.99,
                                              .dt = 1 / 30.0,
                                              .frames = 300,
                                              .boids = 1,
                                              .boid = {{0, 0, 0, 0.01, 0.02, 0.003}}});
    assert_contains(report, "The output matches, but for 1 stray step.");
    assert_contains(report, "the first at frame 9, fish 0");
    assert_null(strstr(report, "cause:"));

    Exercise exercise = exercise_with(1);
    exercise.frames = 400;
    CheckVerdict verdict = pupil_verdict(&(Pupil){.kicked_frame = 2, .omits_mass = true}, &exercise);
    assert_int_equal(verdict.causes, CAUSE_BIT(CAUSE_NO_MASS));
    assert_contains(report_of(&verdict), "explains all but");
}

TEST(piece_that_one_boid_eats_is_gone_for_the_next_in_the_same_step) {
    Exercise exercise = exercise_with(1);
    exercise.size = 0.025;
    const char *report = report_on((Pupil){.eats_at_once = true}, exercise);
    assert_contains(report, "The output matches: every frame");
    assert_contains(report, "hunger is toward the nearest piece\n");
}

TEST(every_way_of_working_in_place_is_named) {
    Exercise exercise = exercise_with(1);
    for (int order = IN_PLACE; order <= IN_PLACE_WITH_OLD_POSITIONS; order++) {
        CheckVerdict verdict = pupil_verdict(&(Pupil){.order = order}, &exercise);
        assert_true(verdict.causes == CAUSE_BIT(CAUSE_IN_PLACE) && verdict.best.misses[WHERE_ANY] == 0);
    }
}

TEST(factor_that_all_the_forces_share_is_named) {
    Exercise exercise = exercise_with(1);
    exercise.collision /= 30;
    exercise.centering /= 30;
    exercise.velocity /= 30;
    exercise.hunger /= 30;
    assert_contains(report_on((Pupil){.extra_weights = {29, 29, 29, 29}}, exercise),
                    "scale all the forces by 30, which is 1 / dt.");
}

TEST(tolerance_follows_the_digits) {
    Exercise exercise = exercise_with(1);
    assert_int_equal(pupil_verdict(&(Pupil){"%.3g", .extra_weights[1] = 0.002}, &exercise).causes, 0);
    assert_int_equal(pupil_verdict(&(Pupil){"%.9g", .extra_weights[1] = 0.002}, &exercise).causes,
                     CAUSE_BIT(CAUSE_WEIGHTS));
}

TEST(one_longer_number_does_not_tighten_the_tolerance) {
    const char *const formats[] = {"%g", "%.4f"};
    Exercise exercise = exercise_with(1);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *output = test_keep(pupil_run(&(Pupil){.format = formats[i]}, &exercise));
        const char *end = strstr(output + 5000, "] [");
        CheckVerdict verdict =
            verdict_on(test_keep(exercise_text(&exercise)), test_text("%.*s00001%s", (int)(end - output), output, end));
        assert_int_equal(verdict.right.misses[WHERE_ANY], 0);
    }
}

TEST(mistakes_that_the_file_cannot_tell_apart_are_unknown) {
    Exercise exercise = exercise_with(1);
    exercise.radius = 2; /* so each has 4 neighbours, and counting itself only scales matching by 4 / 5 */
    exercise.neighbours = 5;
    const char *report = report_on((Pupil){.counts_itself = true}, exercise);
    assert_contains(report, "cause: unknown\n  More than one mistake would explain it");
    assert_null(strstr(report, "cause: weights"));
}

TEST(what_is_seen_of_an_unknown_mistake_is_told) {
    assert_contains(report_on((Pupil){.odd = ODD_OLD_VELOCITY_MOVES}, exercise_with(1)),
                    "The velocities are right and the positions are not");
    assert_contains(report_on((Pupil){.odd = ODD_MIRRORS_AT_WALLS}, exercise_with(1)), "Every wrong step meets a wall");
    assert_contains(report_on((Pupil){.odd = ODD_OLD_VELOCITY_MOVES, .feeding = FEEDS_NEVER}, exercise_with(1)),
                    "the positions are not");
    assert_contains(report_on((Pupil){.odd = ODD_NO_DAMPING, .feeding = FEEDS_NEVER}, exercise_with(1)),
                    "the right direction and the wrong length");
    assert_contains(report_on((Pupil){.odd = ODD_FIRST_NOT_NEAREST}, exercise_with(1)),
                    "more boids in sight than it may heed");
    Exercise exercise = exercise_with(1), other = exercise;
    for (int i = 0; i < other.boids; i++)
        other.boid[i][0] /= 2;
    CheckVerdict verdict = verdict_on(test_keep(exercise_text(&exercise)), test_keep(pupil_run(&(Pupil){0}, &other)));
    assert_contains(report_of(&verdict), "Every wrong step is to frame 0");
}

#define LONE(dt) "0.01 0.2 1 0 0 0 0 1 " dt " 1\n1\n0 0 0 0.123456 0 0\n0\n"
#define AT_START "1\n0.000000 0 0 0.123456 0 0\n0\n"

TEST(frozen_lost_and_miscounted_runs_do_not_match) {
    assert_int_not_equal(verdict_on(LONE("0.05"), "6\n" AT_START AT_START AT_START AT_START AT_START AT_START).causes,
                         0);
    CheckVerdict verdict = verdict_on(LONE("0.0333333"), "2\n" AT_START "1\nnan nan nan nan nan nan\n0\n");
    assert_int_equal(verdict.causes, CAUSE_BIT(CAUSE_UNKNOWN));
    assert_contains(report_of(&verdict), "Fish 0 is lost at frame 1");
    assert_contains(report_of(&verdict), "It has no neighbours");
    verdict = verdict_on(LONE("0.0333333"), "2\n" AT_START "0\n0\n");
    assert_contains(report_of(&verdict), "frame 1 has 0 fish, and the input has 1");
}

TEST(small_pieces_of_work_reach_the_same_verdict) {
    enum { PIECE = 2000 };
    Exercise exercise = exercise_with(2);
    Pupil pupil = {.order = IN_PLACE, .flips_all = true, .feeding = FEEDS_NEVER};
    Checker *checker = checker_of_texts(test_keep(exercise_text(&exercise)), test_keep(pupil_run(&pupil, &exercise)));
    int pieces = 0;
    for (Budget budget = PIECE; !checker_work(checker, &budget); budget = PIECE, pieces++)
        assert_above(budget, -20 * PIECE);
    CheckVerdict verdict = checker->verdict;
    checker_close(checker);
    assert_above(pieces, 1000);
    assert_int_equal(verdict.causes, CAUSE_BIT(CAUSE_IN_PLACE) | CAUSE_BIT(CAUSE_WALL_FLIPS_ALL));
    assert_string_equal(report_of(&verdict), report_on(pupil, exercise));
}
