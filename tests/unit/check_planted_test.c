/* The checker against random programs with planted mistakes. CHECK_CASES sets the number of each kind, and has the
 * counts printed; CHECK_VERBOSE lists each part that is not found. */
#include "unit/check_rig.h"

typedef enum { ON_THE_COURSE, ON_ANY_INPUT, WITH_FEW_DIGITS } Setting;

static int below(Random *random, int count) {
    return (int)(random_bits(random) % (uint64_t)count);
}

static void try_case(Setting setting, Rarity rarest, int mistakes, unsigned seed, PupilScore *score) {
    static const double paces[] = {1, 1, 1, 1, 2, 3, 5.0 / 3, 0.75};
    static const char *const paces_of_its_own[] = {"steps=1", "steps=2", "steps=4"};
    static const char *const formats[] = {"format=%.5g", "format=%.4f", "format=%.3g"};
    Random random = random_stream(seed, (uint64_t)mistakes + 100);
    char drawn[256];
    pupil_draw(seed, mistakes, rarest, drawn, sizeof drawn);
    double pace = setting == ON_THE_COURSE ? 1 : paces[below(&random, COUNT_OF(paces))];
    Exercise exercise =
        setting == ON_THE_COURSE ? exercise_of_the_course(&random, 120) : exercise_random(&random, pace);
    const char *habits = test_text("%s %s %s seed=%u pace=%.2g", setting == WITH_FEW_DIGITS ? formats[seed % 3] : "",
                                   setting != ON_THE_COURSE && below(&random, 8) == 0 ? paces_of_its_own[seed % 3] : "",
                                   drawn, seed, pace);
    if (mistakes == 0 && below(&random, 5) == 0)
        exercise.neighbours = 0;
    CheckVerdict verdict = pupil_verdict(habits, &exercise);
    pupil_score(habits, report_of(&verdict), getenv("CHECK_VERBOSE"), score);
    if (mistakes == 0 && !verdict.matches)
        fprintf(stderr, "a false alarm: %s\n", habits);
    score->blamed += mistakes == 0 && !verdict.matches;
}

static PupilScore try_cases(const char *title, Setting setting, Rarity rarest, int fewest, int most, int cases) {
    const char *asked = getenv("CHECK_CASES");
    PupilScore score = {0};
    cases = asked ? (int)strtol(asked, NULL, 10) : cases;
    for (int seed = 0; seed < cases; seed++)
        try_case(setting, rarest, fewest + seed % (most - fewest + 1), (unsigned)seed, &score);
    if (asked)
        pupil_print_score(title, &score);
    assert_int_equal(score.blamed + score.false_causes, 0);
    return score;
}

TEST(right_programs_raise_no_alarm_under_any_convention) {
    PupilScore score = try_cases("right, the course's input", ON_THE_COURSE, UNUSUAL, 0, 0, 8);
    assert_int_equal(score.exact, score.programs);
    try_cases("right, any input", ON_ANY_INPUT, UNUSUAL, 0, 0, 24);
    try_cases("right, 3 to 5 digits", WITH_FEW_DIGITS, UNUSUAL, 0, 0, 12);
}

TEST(single_mistakes_are_found) {
    PupilScore score = try_cases("one, any input", ON_ANY_INPUT, UNUSUAL, 1, 1, 24);
    assert_above(score.found, 0.7 * score.planted);
}

TEST(many_usual_mistakes_at_once_are_found) {
    PupilScore score = try_cases("4 to 8 usual ones, the course's input", ON_THE_COURSE, USUAL, 4, 8, 15);
    assert_above(score.found, 0.8 * score.planted);
}

TEST(many_mistakes_on_the_input_of_the_course_bring_no_false_cause) {
    PupilScore score = try_cases("4 to 8, the course's input", ON_THE_COURSE, UNUSUAL, 4, 8, 15);
    assert_above(score.found, 0.35 * score.planted);
}

TEST(many_mistakes_on_any_input_bring_no_false_cause) {
    PupilScore score = try_cases("4 to 8, any input", ON_ANY_INPUT, UNUSUAL, 4, 8, 15);
    assert_above(score.found, 0.3 * score.planted);
}

TEST(many_mistakes_with_few_digits_bring_no_false_cause) {
    PupilScore score = try_cases("4 to 8, 3 to 5 digits", WITH_FEW_DIGITS, UNUSUAL, 4, 8, 15);
    assert_above(score.found, 0.3 * score.planted);
}
