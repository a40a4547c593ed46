/* When a falling disc will touch one that does not fall, or the inside of a circle.
 *
 * Their squared distance is a quartic in time. Its closed formula loses digits at a graze, so the roots are bracketed
 * instead: between two roots of its derivative a function only rises or only falls, and so has at most one root. */
#include "sim/faces/disc.h"

typedef struct {
    double value, slope;
} Sample;

typedef Sample Curve(const DiscFlight *flight, double time);

/* The curves are worked out from these vectors. Expanded into powers of time they would cancel, and lose a small disc
 * that comes from far away. */
static Vec2 offset_at(const DiscFlight *flight, double time) {
    return vec2_add_scaled(flight->offset, vec2_add_scaled(flight->velocity, flight->acceleration, time / 2), time);
}

static Vec2 velocity_at(const DiscFlight *flight, double time) {
    return vec2_add_scaled(flight->velocity, flight->acceleration, time);
}

/* The quartic (distance^2 - reach^2) / 2, which is negative while they overlap. */
static Sample clearance(const DiscFlight *flight, double time) {
    Vec2 offset = offset_at(flight, time);
    return (Sample){(vec2_dot(offset, offset) - square(flight->reach)) / 2,
                    vec2_dot(offset, velocity_at(flight, time))};
}

/* Its derivative, a cubic, which is negative while they close. */
static Sample parting(const DiscFlight *flight, double time) {
    Vec2 offset = offset_at(flight, time), velocity = velocity_at(flight, time);
    return (Sample){vec2_dot(offset, velocity), vec2_dot(velocity, velocity) + vec2_dot(offset, flight->acceleration)};
}

/* The one root of a curve that changes sign between two times: Newton's method, halving where that would leave. */
static inline double root_between(Curve *curve, const DiscFlight *flight, double early, double late) {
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
static void find_bends(const DiscFlight *flight, double horizon, double bends[2]) {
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

/* The first contact in a stretch of time over which the cubic only rises or only falls. `side` is 1 for the outside of
 * the circle, and -1 for the inside. */
static inline double contact_between(const DiscFlight *flight, double side, double early, double late) {
    bool closes_early = side * parting(flight, early).value < 0, closes_late = side * parting(flight, late).value < 0;
    if (!closes_early && !closes_late)
        return INFINITY;
    if (closes_early != closes_late) /* keep only the part in which they close */
        *(closes_early ? &late : &early) = root_between(parting, flight, early, late);
    if (side * clearance(flight, late).value >= 0)
        return INFINITY;
    return side * clearance(flight, early).value <= 0 ? early : root_between(clearance, flight, early, late);
}

/* The terms of the quartic that this leaves out add up to a square, so they can only widen the gap. */
static bool stays_clear(const DiscFlight *flight, double horizon) {
    Sample start = clearance(flight, 0);
    double bend = lesser(vec2_dot(flight->offset, flight->acceleration), 0) / 2;
    return start.value > 0 && start.value + (start.slope + bend * horizon) * horizon > 0;
}

/* One that has only just bounced is not yet clear, but may be sure to go on parting. */
bool disc_stays_clear(const DiscFlight *flight, double seconds) {
    Sample start = parting(flight, 0);
    double bend = 1.5 * lesser(vec2_dot(flight->velocity, flight->acceleration), 0);
    return (start.value + (lesser(start.slope, 0) + bend * seconds) * seconds > 0) || stays_clear(flight, seconds);
}

double disc_time_to_contact_falling(Vec2 offset, Vec2 velocity, Vec2 acceleration, double reach, double horizon) {
    DiscFlight flight = {offset, velocity, acceleration, reach};
    if (stays_clear(&flight, horizon))
        return INFINITY;
    double times[] = {0, 0, 0, horizon}, contact = INFINITY;
    find_bends(&flight, horizon, &times[1]);
    for (int i = 0; i < 3 && isinf(contact); i++)
        if (times[i] < times[i + 1])
            contact = contact_between(&flight, 1, times[i], times[i + 1]);
    return contact;
}

/* Without an acceleration the quartic is a quadratic, and the way out is its later root. */
static double time_to_leave(const DiscFlight *flight) {
    Sample start = clearance(flight, 0);
    double speed_squared = vec2_dot(flight->velocity, flight->velocity);
    double root = sqrt(greater(square(start.slope) - 2 * speed_squared * start.value, 0));
    if (speed_squared == 0)
        return INFINITY;
    return start.slope > 0 ? greater(-2 * start.value / (root + start.slope), 0) : (root - start.slope) / speed_squared;
}

static bool stays_within(const DiscFlight *flight, double horizon) {
    double arch = vec2_length(flight->acceleration) * square(horizon) / 8; /* the most that it strays from its chord */
    return greater(vec2_length(flight->offset), vec2_length(offset_at(flight, horizon))) + arch < flight->reach;
}

int disc_crossings(const DiscFlight *flight, bool outward, double horizon, double times[DISC_MOST_CROSSINGS]) {
    if (flight->acceleration.x == 0 && flight->acceleration.y == 0) {
        times[0] = outward ? time_to_leave(flight)
                           : disc_time_to_contact(flight->offset, flight->velocity, flight->reach, 0, horizon);
        return times[0] <= horizon && isfinite(times[0]);
    }
    if (outward ? stays_within(flight, horizon) : stays_clear(flight, horizon))
        return 0;
    double bends[] = {0, 0, 0, horizon};
    int count = 0;
    find_bends(flight, horizon, &bends[1]);
    for (int i = 0; i < DISC_MOST_CROSSINGS; i++) {
        times[count] =
            bends[i] < bends[i + 1] ? contact_between(flight, outward ? -1 : 1, bends[i], bends[i + 1]) : INFINITY;
        count += isfinite(times[count]);
    }
    return count;
}
