/* When a falling disc will touch one that does not fall.
 *
 * Their squared distance is a quartic in time. Its closed formula loses digits at a graze, so the roots are bracketed
 * instead: between two roots of its derivative a function only rises or only falls, and so has at most one root. */
#include "sim/faces/disc.h"

typedef struct {
    Vec2 offset, velocity, acceleration;
    double reach;
} Flight;

typedef struct {
    double value, slope;
} Sample;

typedef Sample Curve(const Flight *flight, double time);

/* The curves are worked out from these vectors. Expanded into powers of time they would cancel, and lose a small disc
 * that comes from far away. */
static Vec2 offset_at(const Flight *flight, double time) {
    return vec2_add_scaled(flight->offset, vec2_add_scaled(flight->velocity, flight->acceleration, time / 2), time);
}

static Vec2 velocity_at(const Flight *flight, double time) {
    return vec2_add_scaled(flight->velocity, flight->acceleration, time);
}

/* The quartic (distance^2 - reach^2) / 2, which is negative while they overlap. */
static Sample clearance(const Flight *flight, double time) {
    Vec2 offset = offset_at(flight, time);
    return (Sample){(vec2_dot(offset, offset) - square(flight->reach)) / 2,
                    vec2_dot(offset, velocity_at(flight, time))};
}

/* Its derivative, a cubic, which is negative while they close. */
static Sample parting(const Flight *flight, double time) {
    Vec2 offset = offset_at(flight, time), velocity = velocity_at(flight, time);
    return (Sample){vec2_dot(offset, velocity), vec2_dot(velocity, velocity) + vec2_dot(offset, flight->acceleration)};
}

/* The one root of a curve that changes sign between two times: Newton's method, halving where that would leave. */
static inline double root_between(Curve *curve, const Flight *flight, double early, double late) {
    enum { MOST_STEPS = 200 };
    const double precision = 4e-16;
    double time = early;
    Sample sample = curve(flight, time);
    bool starts_negative = sample.value < 0;
    for (int step = 0; step < MOST_STEPS && late - early > precision * late; step++) {
        double next = time - sample.value / sample.slope;
        if (fabs(next - time) <= precision * time)
            break;
        time = next > early && next < late ? next : (early + late) / 2;
        sample = curve(flight, time);
        *((sample.value < 0) == starts_negative ? &early : &late) = time;
    }
    return time;
}

/* The two times at which the cubic turns, in order and kept within [0, horizon]: the roots of a t^2 + 2 b t + c. */
static void find_bends(const Flight *flight, double horizon, double bends[2]) {
    double a = 1.5 * vec2_dot(flight->acceleration, flight->acceleration);
    double b = 1.5 * vec2_dot(flight->velocity, flight->acceleration), c = parting(flight, 0).slope;
    double discriminant = square(b) - a * c;
    bends[0] = bends[1] = 0;
    if (discriminant <= 0)
        return;
    double sum = b > 0 ? -b - sqrt(discriminant) : sqrt(discriminant) - b;
    bends[0] = clamp(lesser(sum / a, c / sum), 0, horizon);
    bends[1] = clamp(greater(sum / a, c / sum), 0, horizon);
}

/* The first contact in a stretch of time over which the cubic only rises or only falls. */
static double contact_between(const Flight *flight, double early, double late) {
    bool closes_early = parting(flight, early).value < 0, closes_late = parting(flight, late).value < 0;
    if (!closes_early && !closes_late)
        return INFINITY;
    if (closes_early != closes_late) /* keep only the part in which they close */
        *(closes_early ? &late : &early) = root_between(parting, flight, early, late);
    if (clearance(flight, late).value >= 0)
        return INFINITY;
    return clearance(flight, early).value <= 0 ? early : root_between(clearance, flight, early, late);
}

/* The terms of the quartic that this leaves out add up to a square, so they can only widen the gap. */
static bool stays_clear(const Flight *flight, double horizon) {
    Sample start = clearance(flight, 0);
    double bend = lesser(vec2_dot(flight->offset, flight->acceleration), 0) / 2;
    return start.value > 0 && start.value + (start.slope + bend * horizon) * horizon > 0;
}

double disc_time_to_contact_falling(Vec2 offset, Vec2 velocity, Vec2 acceleration, double reach, double horizon) {
    Flight flight = {offset, velocity, acceleration, reach};
    if (stays_clear(&flight, horizon))
        return INFINITY;
    double times[] = {0, 0, 0, horizon}, contact = INFINITY;
    find_bends(&flight, horizon, &times[1]);
    for (int i = 0; i < 3 && isinf(contact); i++)
        if (times[i] < times[i + 1])
            contact = contact_between(&flight, times[i], times[i + 1]);
    return contact;
}
