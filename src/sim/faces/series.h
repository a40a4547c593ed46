/* Functions from their series. The C library's own round differently from one system to the next, and a world must
 * have the same bits everywhere. Each is good to a few parts in 1e16. */
#pragma once

#include "base/vec.h"

/* The natural logarithm of a positive number, from ln x = 2 (z + z^3 / 3 + ...) with z = (x - 1) / (x + 1). */
static inline double series_log(double x) {
    const double ln_2 = 0.6931471805599453;
    int doublings = 0;
    for (; x < 0.75; doublings--)
        x *= 2;
    for (; x > 1.5; doublings++)
        x /= 2;
    double z = (x - 1) / (x + 1), sum = 0;
    for (int power = 25; power > 0; power -= 2)
        sum = sum * square(z) + 1.0 / power;
    return 2 * z * sum + doublings * ln_2;
}

/* `a` turned anticlockwise by up to pi either way, from exp(i angle) = 1 + i angle (1 + i angle / 2 (1 + ...)). */
static inline Vec2 series_turn(Vec2 a, double radians) {
    Vec2 turned = a;
    for (int term = 30; term > 0; term--)
        turned = vec2_add_scaled(a, vec2_perpendicular(turned), radians / term);
    return turned;
}
