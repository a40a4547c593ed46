/* A straight piece with no thickness, and when a face will touch it. Walls and blades are made of these. */
#pragma once

#include "sim/faces/face.h"

typedef struct {
    Vec2 from, to;
} Segment;

/* All the points within `radius` of a segment: the shape of a wall, a side, a peg or a face. */
typedef struct {
    Segment spine;
    double radius;
} Capsule;

/* From its nearest point to `point`. Beside it this is made square to it, so that a level wall pushes straight up. */
static inline Vec2 segment_offset(const Segment *segment, Vec2 point) {
    Vec2 along = vec2_sub(segment->to, segment->from), offset = vec2_sub(point, segment->from);
    double length_squared = vec2_dot(along, along), progress = vec2_dot(offset, along);
    if (progress <= 0 || progress >= length_squared)
        return progress <= 0 ? offset : vec2_sub(point, segment->to);
    return vec2_scale(vec2_perpendicular(along), vec2_cross(along, offset) / length_squared);
}

/* The least distance between two shapes; 0 or less if they meet. */
double capsule_gap(Capsule a, Capsule b);

/* These two give seconds from the face's own time, as it falls by `pull`; or INFINITY, which they may also give for any
 * time past `horizon`. */
static inline double face_time_to_disc(Vec2 centre, double radius, const Face *face, double pull, double horizon) {
    Vec2 offset = vec2_sub(face->position, centre);
    double reach = face_radius_to_solids(face) + radius;
    return pull == 0 ? disc_time_to_contact(offset, face->velocity, reach, 0, horizon)
                     : disc_time_to_contact_falling(offset, face->velocity, (Vec2){0, -pull}, reach, horizon);
}
double face_time_to_segment(const Segment *segment, const Face *face, double pull, double horizon);

/* A face that glides along something, a hair inside it, meets an end just before it is level with that. This gives the
 * normal of such an end, or else `normal`. */
Vec2 face_normal_at_ends(const Face *face, Vec2 normal, Segment ends);
