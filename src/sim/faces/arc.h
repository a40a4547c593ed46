/* A part of a circle, with no thickness, that is solid from both sides. */
#pragma once

#include "sim/faces/segment.h"

typedef struct {
    Vec2 centre;
    double radius;
    double from, to;  /* it runs anticlockwise between these, in degrees from +x */
    Vec2 first, last; /* the unit vectors toward its ends, which arc_of works out */
} Arc;

Arc arc_of(Vec2 centre, double radius, double from, double to);
/* The one from `start` to `end` that turns anticlockwise by so many degrees, which are between 0 and 360. */
Arc arc_between(Vec2 start, Vec2 end, double degrees);

/* In degrees, up to 360 for a ring. */
static inline double arc_sweep(const Arc *arc) {
    double sweep = arc->to - arc->from;
    return sweep >= 0 ? lesser(sweep, 360) : 360 - fmod(-sweep, 360);
}

static inline Segment arc_ends(const Arc *arc) {
    return (Segment){vec2_add_scaled(arc->centre, arc->first, arc->radius),
                     vec2_add_scaled(arc->centre, arc->last, arc->radius)};
}

/* `part` runs from 0 at its first end to 1 at its last. */
Vec2 arc_point(const Arc *arc, double part);
Box2 arc_bounds(const Arc *arc);
/* From its nearest point to `point`. */
Vec2 arc_offset(const Arc *arc, Vec2 point);
/* As face_bounce_off_curve wants it, for a face that is touching it. */
double arc_curvature_for(const Arc *arc, const Face *face);
/* As face_time_to_segment. */
double face_time_to_arc(const Arc *arc, const Face *face, double pull, double horizon);
