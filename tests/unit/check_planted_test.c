/* The checker against random programs with planted mistakes. CHECK_CASES sets the number of each kind, and has the
 * counts printed. */
#include "unit/pupil.h"

typedef enum { NAMES_THEM, NAMES_SOME, SAYS_UNKNOWN, SEES_NOTHING, NAMES_WRONGLY, RESULTS } Result;

/* The first few are fine enough to show nearly every mistake. */
static const char *const formats[] = {"%g", "%.6f", "%.9g", "%.17g", "%e", "%.5g", "%.4f", "%.3g"};
enum { FINE_FORMATS = 5 };

typedef struct {
    int fine[RESULTS], coarse[RESULTS];
} Score;

static int below(Random *random, int count) {
    return (int)(random_bits(random) % (uint64_t)count);
}

static Result result_of(Causes planted, Causes named) {
    if (named & ~planted & ~CAUSE_BIT(CAUSE_UNKNOWN))
        return NAMES_WRONGLY;
    return named == planted                   ? NAMES_THEM
           : named & CAUSE_BIT(CAUSE_UNKNOWN) ? SAYS_UNKNOWN
           : named                            ? NAMES_SOME
                                              : SEES_NOTHING;
}

/* With -1 mistakes, it makes one that has no name. */
static void try_case(int mistakes, int seed, Score *score) {
    static const double paces[] = {1, 1, 1, 1, 2, 3, 5.0 / 3, 0.75};
    Random random = random_stream((uint64_t)seed, (uint64_t)mistakes + 100);
    int pace = below(&random, COUNT_OF(paces)), format = below(&random, COUNT_OF(formats));
    Exercise exercise = exercise_random(&random, paces[pace]);
    Pupil pupil = {formats[format], .feeding = below(&random, FEEDINGS)};
    pupil.uses_floats = below(&random, 3) == 0;
    pupil.divides_by_one_more = below(&random, 2);
    pupil.starts_late = below(&random, 3) == 0;
    pupil.moves_food_first = below(&random, 4) == 0;
    pupil.steps_to_a_frame = below(&random, 8) == 0;
    pupil.eats_at_once = seed % 3 == 1;
    pupil.odd = mistakes < 0 ? 1 + seed % (ODDS - 1) : ODD_NONE;
    exercise.neighbours *= below(&random, 5) > 0 || pupil.odd == ODD_FIRST_NOT_NEAREST;
    Causes planted = mistakes < 0 ? CAUSE_BIT(CAUSE_UNKNOWN) : 0;
    while (__builtin_popcount(planted) < mistakes) {
        Cause cause = planted ? below(&random, CAUSE_UNKNOWN) : seed % CAUSE_UNKNOWN;
        if (!(planted & CAUSE_BIT(cause)))
            pupil_plant(&pupil, cause, &exercise, &random);
        planted |= CAUSE_BIT(cause);
    }
    CheckVerdict verdict = pupil_verdict(&pupil, &exercise);
    Result result = result_of(planted, verdict.causes);
    (format < FINE_FORMATS ? score->fine : score->coarse)[result]++;
    if (result == NAMES_WRONGLY)
        print_message("seed %d: planted %#x, named %#x\n", seed, planted, verdict.causes);
}

static int total(const int *counts) {
    return counts[NAMES_THEM] + counts[NAMES_SOME] + counts[SAYS_UNKNOWN] + counts[SEES_NOTHING] +
           counts[NAMES_WRONGLY];
}

static Score try_cases(int mistakes, int cases) {
    const char *asked = getenv("CHECK_CASES");
    Score score = {0};
    cases = asked ? (int)strtol(asked, NULL, 10) : cases;
    for (int seed = 0; seed < cases; seed++)
        try_case(mistakes, seed, &score);
    for (int i = 0; asked && i < 2; i++) {
        const int *counts = i ? score.coarse : score.fine;
        print_message("%s digits, %d cases: %d exact, %d only some, %d unknown, %d match, %d wrong\n",
                      i ? "3 to 5" : "6 to 17", total(counts), counts[NAMES_THEM], counts[NAMES_SOME],
                      counts[SAYS_UNKNOWN], counts[SEES_NOTHING], counts[NAMES_WRONGLY]);
    }
    assert_int_equal(score.fine[NAMES_WRONGLY] + score.coarse[NAMES_WRONGLY], 0);
    return score;
}

TEST(right_programs_raise_no_alarm_under_any_convention) {
    Score score = try_cases(0, 40);
    assert_int_equal(score.fine[NAMES_THEM], total(score.fine));
    assert_int_equal(score.coarse[NAMES_THEM], total(score.coarse));
}

TEST(single_mistakes_are_named) {
    Score score = try_cases(1, 24);
    assert_above(score.fine[NAMES_THEM], 0.9 * total(score.fine));
}

TEST(pairs_of_mistakes_are_named) {
    Score score = try_cases(2, 16);
    assert_above(score.fine[NAMES_THEM], 0.8 * total(score.fine));
}

TEST(triples_of_mistakes_are_named) {
    Score score = try_cases(3, 8);
    assert_above(score.fine[NAMES_THEM], 0.7 * total(score.fine));
}

/* At these few digits, a wrong weight with no-mass does as well as the three mistakes that were made. */
TEST(fitted_weight_does_not_stand_in_for_two_mistakes) {
    Score score = {0};
    try_case(3, 460, &score);
    assert_true(total(score.coarse) == 1 && score.coarse[NAMES_WRONGLY] == 0);
}

TEST(mistakes_without_a_name_are_unknown) {
    Score score = try_cases(-1, ODDS - 1);
    assert_above(score.fine[NAMES_THEM], 0.8 * total(score.fine));
}
