/* Our own sine, logarithm and the rest, against the C library's, and that no world uses the library's. */
#include "base/maths.h"
#include "base/random.h"
#include "harness/files.h"

#include <float.h>

enum { TRIALS = 20000 };

/* Allows a few units in the last place. */
#define assert_close(ours, theirs) assert_near(ours, theirs, 3 * DBL_EPSILON * fabs(theirs))

/* Of either sign, and as likely to have one exponent as another. */
static double any_size(Random *random, int least_exponent, int most_exponent) {
    int exponent = (int)floor(random_between(random, least_exponent, most_exponent));
    return ldexp(random_between(random, -1, 1), exponent);
}

TEST(sine_and_cosine_agree_with_the_library) {
    Random random = {1};
    for (int i = 0; i < TRIALS; i++) {
        double angle = i % 2 ? any_size(&random, -40, 20) : i * PI / 8;
        assert_close(maths_sin(angle), sin(angle));
        assert_close(maths_cos(angle), cos(angle));
        double huge = any_size(&random, 20, 1000);
        assert_near(square(maths_sin(huge)) + square(maths_cos(huge)), 1, 1e-15);
        assert_near(maths_sin(huge), sin(huge), 1e-16 * fabs(huge) + 1e-15);
    }
    assert_true(maths_sin(0) == 0 && maths_cos(0) == 1 && maths_sin(PI / 2) == 1 && maths_cos(PI) == -1);
    assert_true(isnan(maths_sin(INFINITY)) && isnan(maths_cos(NAN)));
    assert_near(vec2_length(vec2_sub(vec2_turned((Vec2){3, 4}, PI / 2), (Vec2){-4, 3})), 0, 1e-15);
}

TEST(atan2_agrees_with_the_library_in_every_quadrant) {
    Random random = {2};
    for (int i = 0; i < TRIALS; i++) {
        int range = i % 2 ? 2 : 300;
        double y = any_size(&random, -range, range), x = any_size(&random, -range, range);
        assert_close(maths_atan2(y, x), atan2(y, x));
    }
    assert_true(maths_atan2(0, 0) == 0 && maths_atan2(0, -1) == PI && maths_atan2(-1, 0) == -PI / 2);
    assert_true(maths_atan2(INFINITY, INFINITY) == PI / 4 && isnan(maths_atan2(NAN, 1)));
}

TEST(cube_root_agrees_with_the_library_and_is_exact_for_cubes) {
    Random random = {3};
    for (int i = 0; i < TRIALS; i++) {
        double x = any_size(&random, -1070, 1023);
        assert_close(maths_cbrt(x), cbrt(x));
        assert_near(maths_cbrt((double)i * i * i), i, 0);
    }
    assert_true(maths_cbrt(-0.125) == -0.5 && maths_cbrt(INFINITY) == INFINITY && isnan(maths_cbrt(NAN)));
}

TEST(logarithm_and_powers_agree_with_the_library) {
    Random random = {4};
    for (int i = 0; i < TRIALS; i++) {
        double x = i % 2 ? fabs(any_size(&random, -1000, 1023)) : 1 + any_size(&random, -50, 0);
        assert_close(maths_log(x), log(x));
        double power = any_size(&random, -20, 10);
        assert_close(maths_exp(power), exp(power));
        assert_close(maths_exp2(power), exp2(power));
    }
    assert_true(maths_log(1) == 0 && maths_log(0) == -INFINITY && maths_log(INFINITY) == INFINITY);
    assert_true(isnan(maths_log(-1)) && isnan(maths_exp(NAN)) && isnan(maths_exp2(NAN)));
    assert_true(maths_exp(0) == 1 && maths_exp(-1e9) == 0 && maths_exp(800) == INFINITY && maths_exp2(-3) == 0.125);
    assert_true(maths_power(10, 22) == 1e22 && maths_power(10, -3) == 1e-3 && maths_power(-2, 3) == -8);
}

/* Pictures and sounds may use the library's. A comment may name one. */
TEST(nothing_that_decides_a_world_calls_the_librarys_own) {
    const char *deciders =
        "^(base|space|sim|formats|pinball|timeline|game|check|fishtank)/|^draw/camera|^modes/common/solids|"
        "^modes/.*_(mode|commands|tools|moves|shift)\\.c";
    const char *inexact = "a?(sin|cos|tan)h?|sincos|atan2|cbrt|hypot|pow|exp(2|10|m1)?|log(2|10|1p)?|erfc?|[lt]gamma";
    const char *search = "cd \"$PROJECT/src\" && grep -rnE '(^|[^a-z_0-9.>])(%s)[fl]?\\(' * | grep -E '%s' | "
                         "grep -vE ':[0-9]+: *(/\\*|\\* )' || true";
    assert_string_equal(run_well(search, inexact, deciders), "");
    assert_contains(run_well(search, inexact, "^screens/"), "sin("); /* so the search can find one */
}
