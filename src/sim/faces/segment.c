#include "sim/faces/segment.h"

/* Whether the ends of `b` are on different sides of the line through `a`. */
static bool straddles(const Segment *a, const Segment *b) {
    Vec2 along = vec2_sub(a->to, a->from);
    return vec2_cross(along, vec2_sub(b->from, a->from)) * vec2_cross(along, vec2_sub(b->to, a->from)) < 0;
}

static double distance_to_ends(const Segment *a, const Segment *b) {
    return lesser(vec2_length(segment_offset(a, b->from)), vec2_length(segment_offset(a, b->to)));
}

double capsule_gap(Capsule a, Capsule b) {
    bool cross = straddles(&a.spine, &b.spine) && straddles(&b.spine, &a.spine);
    double distance = cross ? 0 : lesser(distance_to_ends(&a.spine, &b.spine), distance_to_ends(&b.spine, &a.spine));
    return distance - a.radius - b.radius;
}

static bool is_beside(const Segment *segment, Vec2 point) {
    Vec2 along = vec2_sub(segment->to, segment->from);
    return within(vec2_dot(vec2_sub(point, segment->from), along), 0, vec2_dot(along, along));
}

/* To the flat side that looks along `normal`. */
static double time_to_flat(const Segment *segment, Vec2 normal, const Face *face, double pull) {
    double height = vec2_dot(vec2_sub(face->position, segment->from), normal),
           gap = height - face_radius_to_solids(face);
    double speed = -vec2_dot(face->velocity, normal), acceleration = pull * normal.y, time = INFINITY;
    double discriminant = square(speed) + 2 * acceleration * gap;
    if (gap >= 0 || (height > 0 && is_beside(segment, face->position)))
        time = disc_time_to_wall(gap, speed, acceleration);
    else if (speed < 0 && acceleration > 0 && discriminant >= 0) /* it may rise past an end, and come down on top */
        time = (sqrt(discriminant) - speed) / acceleration;
    return isfinite(time) && is_beside(segment, face_position_at(face, face->time + time, pull)) ? time : INFINITY;
}

/* The ends are whole pegs of no radius, so nothing can slip between an end and a side, or between two walls. */
double face_time_to_segment(const Segment *segment, const Face *face, double pull, double horizon) {
    Vec2 normal = vec2_perpendicular(vec2_unit(vec2_sub(segment->to, segment->from)));
    return lesser(
        lesser(time_to_flat(segment, normal, face, pull), time_to_flat(segment, vec2_scale(normal, -1), face, pull)),
        lesser(face_time_to_disc(segment->from, 0, face, pull, horizon),
               face_time_to_disc(segment->to, 0, face, pull, horizon)));
}

Vec2 face_normal_at_ends(const Face *face, Vec2 normal, Segment ends) {
    const Vec2 points[] = {ends.from, ends.to};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        Vec2 offset = vec2_sub(face->position, points[i]);
        if (vec2_dot(face->velocity, normal) >= 0 && vec2_dot(face->velocity, offset) < 0 &&
            vec2_length(offset) <= face->radius * (1 + WEDGE_ROOM))
            return vec2_unit(offset);
    }
    return normal;
}
