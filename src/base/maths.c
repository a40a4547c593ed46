/* Each function moves its argument into a small range by a step that loses nothing, and sums a series there. */
#include "base/maths.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* Constants split so that the leading parts end in zeros, and their products with a whole number are exact. */
static const double quarter_turn[] = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
static const double ln_2[] = {0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

/* terms[0] + terms[1] x + terms[2] x^2 + ..., by Horner's rule. */
#define POLYNOMIAL(terms, x) polynomial(terms, sizeof(terms) / sizeof *(terms), x)
static inline double polynomial(const double *terms, size_t count, double x) {
    double sum = terms[--count];
    while (count > 0)
        sum = sum * x + terms[--count];
    return sum;
}

/* Within an eighth of a turn: sin x = x - x^3 / 3! + x^5 / 5! - ... */
static double small_sin(double x) {
    static const double terms[] = {-1 / 6.0,        1 / 120.0,        -1 / 5040.0,          1 / 362880.0,
                                   -1 / 39916800.0, 1 / 6227020800.0, -1 / 1307674368000.0, 1 / 355687428096000.0};
    return x + x * (x * x) * POLYNOMIAL(terms, x * x);
}

/* Within an eighth of a turn: cos x = 1 - x^2 / 2! + x^4 / 4! - ... */
static double small_cos(double x) {
    static const double terms[] = {-1 / 2.0,       1 / 24.0,        -1 / 720.0,         1 / 40320.0,
                                   -1 / 3628800.0, 1 / 479001600.0, -1 / 87178291200.0, 1 / 20922789888000.0};
    return 1 + x * x * POLYNOMIAL(terms, x * x);
}

/* The sine of an angle and so many more quarter turns. */
static double sin_turned(double radians, int more_quarters) {
    if (!isfinite(radians))
        return NAN;
    if (fabs(radians) > 1e6)
        radians = fmod(radians, 2 * PI);
    int quarters = (int)(radians * (2 / PI) + copysign(0.5, radians));
    double rest = radians - quarters * quarter_turn[0] - quarters * quarter_turn[1] - quarters * quarter_turn[2];
    unsigned quadrant = (unsigned)(quarters + more_quarters) % 4;
    double size = quadrant % 2 == 0 ? small_sin(rest) : small_cos(rest);
    return quadrant < 2 ? size : -size;
}

double maths_sin(double radians) {
    return sin_turned(radians, 0);
}

double maths_cos(double radians) {
    return sin_turned(radians, 1);
}

/* z + s z^3 / 3 + s^2 z^5 / 5 + ... for z up to 0.42 either way: with s = -1 it is atan z, and with 1 atanh z. */
static double odd_series(double z, double s) {
    double sum = 0;
    for (int power = 43; power > 1; power -= 2)
        sum = (sum + 1.0 / power) * (s * z * z);
    return z + z * sum;
}

double maths_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;
    if (x == 0 && y == 0)
        return 0;
    const double tan_of_a_sixteenth_turn = 0.41421356237309503;
    bool is_steep = fabs(y) > fabs(x);
    double slope = fabs(x) == fabs(y) ? 1 : is_steep ? fabs(x / y) : fabs(y / x);
    double angle =
        slope < tan_of_a_sixteenth_turn ? odd_series(slope, -1) : PI / 4 + odd_series((slope - 1) / (slope + 1), -1);
    angle = is_steep ? PI / 2 - angle : angle;
    return copysign(x < 0 ? PI - angle : angle, y);
}

double maths_cbrt(double x) {
    if (x == 0 || !isfinite(x))
        return x;
    int doublings;
    frexp(x, &doublings);
    double rest = ldexp(fabs(x), -(doublings / 3 * 3)); /* from 1/8 to 4 */
    double root = sqrt(sqrt(rest));
    for (int step = 0; step < 6; step++) /* Newton's method */
        root -= (root - rest / (root * root)) / 3;
    return copysign(ldexp(root, doublings / 3), x);
}

/* ln x = 2 atanh((x - 1) / (x + 1)) */
double maths_log(double x) {
    if (!(x > 0 && x < INFINITY))
        return x == 0 ? -INFINITY : x > 0 ? INFINITY : NAN;
    int doublings;
    double rest = frexp(x, &doublings);
    if (rest < 0.75) {
        rest *= 2;
        doublings--;
    }
    return doublings * ln_2[0] + (2 * odd_series((rest - 1) / (rest + 1), 1) + doublings * ln_2[1]);
}

/* For x up to 0.35 either way: e^x = 1 + x (1 + x / 2 (1 + x / 3 (...))) */
static double small_exp(double x) {
    double sum = 1;
    for (int term = 14; term > 0; term--)
        sum = 1 + x / term * sum;
    return sum;
}

enum { MOST_DOUBLINGS = 1100 }; /* past which a double is 0 or infinite */

double maths_exp(double x) {
    if (!(fabs(x) < MOST_DOUBLINGS))
        return x < 0 ? 0 : x * INFINITY;
    double doublings = round(x / ln_2[0]);
    return ldexp(small_exp(x - doublings * ln_2[0] - doublings * ln_2[1]), (int)doublings);
}

double maths_exp2(double x) {
    if (!(fabs(x) < MOST_DOUBLINGS))
        return x < 0 ? 0 : x * INFINITY;
    return ldexp(small_exp((x - round(x)) * (ln_2[0] + ln_2[1])), (int)round(x));
}

double maths_power(double base, int exponent) {
    double power = 1;
    for (unsigned left = exponent < 0 ? -(unsigned)exponent : (unsigned)exponent; left > 0; left /= 2) {
        power *= left % 2 == 1 ? base : 1;
        base *= base;
    }
    return exponent < 0 ? 1 / power : power;
}
