#include "sim/faces/rotor.h"

Segment rotor_blade(const Rotor *rotor, uint32_t blade, double time) {
    double radians = (rotor->angle + 360.0 * blade / rotor->blades) * DEGREE + rotor->turning * time;
    return (Segment){rotor->pivot, vec2_add_scaled(rotor->pivot, vec2_from_angle(radians), rotor->radius)};
}

Segment rotor_nearest_blade(const Rotor *rotor, Vec2 point) {
    Vec2 offset = vec2_sub(point, rotor->pivot);
    double turns = maths_atan2(offset.y, offset.x) / (2 * PI) - rotor->angle / 360;
    return rotor_blade(rotor, (uint32_t)round((turns - floor(turns)) * rotor->blades) % rotor->blades, 0);
}

/* That a point would have if it turned with the blades. */
static Vec2 velocity_at(const Rotor *rotor, Vec2 point) {
    return vec2_scale(vec2_perpendicular(vec2_sub(point, rotor->pivot)), rotor->turning);
}

/* How a face and one blade stand to each other. */
typedef struct {
    Vec2 normal;
    double gap, parting;
} Approach;

static Approach approach_of(const Rotor *rotor, uint32_t index, const Face *face, double time, double pull) {
    Segment blade = rotor_blade(rotor, index, time);
    Vec2 at = face_position_at(face, time, pull), offset = segment_offset(&blade, at), normal = vec2_unit(offset);
    return (Approach){normal, vec2_length(offset) - face_radius_to_solids(face),
                      vec2_dot(vec2_sub(face_velocity_at(face, time, pull), velocity_at(rotor, at)), normal)};
}

/* A gap that counts as none: more than rounding leaves of a place, or of a time. */
static double touching_gap(const Rotor *rotor, const Face *face) {
    double speed = vec2_length(face->velocity) + fabs(rotor->turning) * rotor->radius;
    return 1e-10 * face->radius + 1e-14 * (vec2_length(face->position) + rotor->radius) + 1e-16 * speed;
}

/* There is no closed form for a turning blade. But seen from the blade, the face accelerates by at most gravity plus
 * the Coriolis and centrifugal terms, so the gap stays above a parabola. Stepping to where that meets zero never passes
 * the contact, and closes in on it as fast as Newton's method. */
static double time_to_turning_blade(const Rotor *rotor, const Face *face, double pull, double start, double horizon) {
    enum { MOST_STEPS = 48 };
    double turning = fabs(rotor->turning), touching = touching_gap(rotor, face), time = start;
    for (int step = 0; step < MOST_STEPS && time <= horizon; step++) {
        double now = face->time + time, span = lesser(horizon - time, TICK_SECONDS), safe = span;
        double speed = vec2_length(face_velocity_at(face, now, pull)) + pull * span;
        double furthest = vec2_length(vec2_sub(face_position_at(face, now, pull), rotor->pivot)) + speed * span;
        double acceleration = pull + turning * (2 * speed + turning * furthest);
        for (uint32_t blade = 0; blade < rotor->blades; blade++) {
            Approach approach = approach_of(rotor, blade, face, now, pull);
            if (approach.gap <= touching && approach.parting < 0)
                return time;
            safe =
                lesser(disc_time_to_wall(greater(approach.gap, touching / 2), -approach.parting, acceleration), safe);
        }
        if (safe >= horizon - time)
            return INFINITY;
        time += safe;
    }
    return time;
}

double face_time_to_rotor(const Rotor *rotor, const Face *face, double pull, double horizon) {
    bool is_within_reach = vec2_length(vec2_sub(face->position, rotor->pivot)) <= rotor->radius + face->radius;
    double start = is_within_reach ? 0 : face_time_to_disc(rotor->pivot, rotor->radius, face, pull, horizon);
    if (start > horizon || isinf(start))
        return INFINITY;
    if (rotor->turning != 0)
        return time_to_turning_blade(rotor, face, pull, start, horizon);
    double soonest = INFINITY;
    for (uint32_t i = 0; i < rotor->blades; i++) {
        Segment blade = rotor_blade(rotor, i, 0);
        soonest = lesser(face_time_to_segment(&blade, face, pull, horizon), soonest);
    }
    return soonest;
}

/* A blade that stands still is a wall, whose time was exact: unless it was worked out across a stall. */
bool rotor_strikes(const Rotor *rotor, const Face *face, Vec2 *normal) {
    bool stands = rotor->turning == 0;
    double touching = 2 * touching_gap(rotor, face) + (stands ? 1e-7 * face->radius : 0);
    double fastest = stands ? INFINITY : 0;
    bool strikes = false;
    for (uint32_t i = 0; i < rotor->blades; i++) {
        Approach approach = approach_of(rotor, i, face, face->time, 0);
        if (approach.gap > touching || approach.parting >= fastest)
            continue;
        *normal = stands ? face_normal_at_ends(face, approach.normal, rotor_blade(rotor, i, 0)) : approach.normal;
        fastest = approach.parting;
        strikes = true;
    }
    return strikes;
}

/* A closed box with a spinner in it would heat up without end. So it speeds no face past this many m/s, or past so
 * many times the speed of its tips if that is more. */
#define TOP_SPEED 12.0
#define TOP_TIP_SPEEDS 4.0

Bounce face_bounce_off_rotor(Face *face, const Rotor *rotor, Vec2 normal, const FaceRules *rules) {
    double turning = fabs(rotor->turning);
    Vec2 own = velocity_at(rotor, face->position);
    /* A face that rides along a blade is pressed onto it by the Coriolis term, and one at its tip by the other. */
    double pressing = turning * (2 * vec2_length(vec2_sub(face->velocity, own)) + turning * face->radius);
    double hop = pressing * lesser(GLIDING_HOP_SECONDS / 2, 0.01 / turning);
    return face_bounce_off_mover(face, normal, vec2_dot(own, normal), hop,
                                 greater(TOP_SPEED, TOP_TIP_SPEEDS * turning * rotor->radius), rules);
}
