/* When a disc in free flight will touch something. */
#pragma once

#include "base/vec.h"

/* Seconds until two discs first touch, or INFINITY if they never do. It may also give INFINITY for any time past
 * `horizon`, which is much quicker to tell.
 * `offset` and `velocity` are the second disc's relative to the first; `reach` is the sum of the radii.
 * Discs that touch and are closing give 0, so rounding cannot let one slip inside the other.
 * Closing no faster than `noise` does not count. */
static inline double disc_time_to_contact(Vec2 offset, Vec2 velocity, double reach, double noise, double horizon) {
    /* |offset + velocity t| = reach, which is a t^2 + 2 b t + c = 0 */
    double b = vec2_dot(offset, velocity), c = vec2_dot(offset, offset) - square(reach);
    if (greater(c + 2 * b * (horizon + 1e-9), b + noise * reach) >= 0)
        return INFINITY;
    /* b^2 - a c, in a form that loses no digits */
    double discriminant = vec2_dot(velocity, velocity) * square(reach) - square(vec2_cross(offset, velocity));
    if (discriminant <= 0)
        return INFINITY;
    return c <= 0 ? 0 : c / (sqrt(discriminant) - b);
}

/* The same when the second disc has an `acceleration` relative to the first. `horizon` must be finite, and any time
 * past it gives INFINITY. */
double disc_time_to_contact_falling(Vec2 offset, Vec2 velocity, Vec2 acceleration, double reach, double horizon);

/* A point that flies past a circle of radius `reach`, seen from the circle's centre. */
typedef struct {
    Vec2 offset, velocity, acceleration;
    double reach;
} DiscFlight;

/* A quick test, which may fail though it does: that it will not go into the circle in so many seconds. */
bool disc_stays_clear(const DiscFlight *flight, double seconds);

enum { DISC_MOST_CROSSINGS = 3 };

/* Lists in order the times up to `horizon` at which it goes into the circle or, if `outward`, out of it. A point that
 * is already over the line crosses as soon as it moves further that way. Returns how many there are. `horizon` must be
 * finite if there is an acceleration. */
int disc_crossings(const DiscFlight *flight, bool outward, double horizon, double times[DISC_MOST_CROSSINGS]);

/* Seconds until a body reaches a wall `gap` ahead of it, or INFINITY. `speed` and `acceleration` are toward that
 * wall. A body that is at or past the wall and pressing into it gives 0. */
static inline double disc_time_to_wall(double gap, double speed, double acceleration) {
    gap = greater(gap, 0);
    if (acceleration == 0)
        return speed > 0 ? gap / speed : INFINITY;
    /* acceleration t^2 / 2 + speed t = gap; each branch takes the form of the root that subtracts nothing */
    double discriminant = square(speed) + 2 * acceleration * gap;
    if (speed > 0)
        return discriminant >= 0 ? 2 * gap / (speed + sqrt(discriminant)) : INFINITY;
    return acceleration > 0 ? (sqrt(discriminant) - speed) / acceleration : INFINITY;
}
