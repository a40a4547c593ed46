#include "sim/faces/arc.h"

Arc arc_of(Vec2 centre, double radius, double from, double to) {
    return (Arc){centre, radius, from, to, vec2_from_angle(from * DEGREE), vec2_from_angle(to * DEGREE)};
}

Arc arc_between(Vec2 start, Vec2 end, double degrees) {
    Vec2 half_chord = vec2_scale(vec2_sub(end, start), 0.5), turn = vec2_from_angle(degrees / 2 * DEGREE);
    Vec2 to_centre = vec2_add_scaled(half_chord, vec2_perpendicular(half_chord), turn.x / turn.y);
    double from = maths_atan2(-to_centre.y, -to_centre.x) / DEGREE;
    return arc_of(vec2_add(start, to_centre), vec2_length(to_centre), from, from + degrees);
}

/* Whether it lies in this direction from its centre. */
static bool spans(const Arc *arc, Vec2 direction) {
    bool is_past_first = vec2_cross(arc->first, direction) >= 0, is_before_last = vec2_cross(direction, arc->last) >= 0;
    double sweep = arc_sweep(arc);
    return sweep <= 180 ? is_past_first && is_before_last : is_past_first || is_before_last || sweep == 360;
}

Vec2 arc_point(const Arc *arc, double part) {
    return vec2_add_scaled(arc->centre, vec2_from_angle((arc->from + part * arc_sweep(arc)) * DEGREE), arc->radius);
}

Box2 arc_bounds(const Arc *arc) {
    Segment ends = arc_ends(arc);
    Box2 bounds = box_between(ends.from, ends.to), whole = box_around(arc->centre, arc->radius);
    bounds.low.x = spans(arc, (Vec2){-1, 0}) ? whole.low.x : bounds.low.x;
    bounds.low.y = spans(arc, (Vec2){0, -1}) ? whole.low.y : bounds.low.y;
    bounds.high.x = spans(arc, (Vec2){1, 0}) ? whole.high.x : bounds.high.x;
    bounds.high.y = spans(arc, (Vec2){0, 1}) ? whole.high.y : bounds.high.y;
    return bounds;
}

Vec2 arc_offset(const Arc *arc, Vec2 point) {
    Vec2 outward = vec2_sub(point, arc->centre);
    double distance = vec2_length(outward);
    if (distance > 0 && spans(arc, outward))
        return vec2_scale(outward, (distance - arc->radius) / distance);
    Segment ends = arc_ends(arc);
    Vec2 from_first = vec2_sub(point, ends.from), from_last = vec2_sub(point, ends.to);
    return vec2_dot(from_first, from_first) <= vec2_dot(from_last, from_last) ? from_first : from_last;
}

double arc_curvature_for(const Arc *arc, const Face *face) {
    Vec2 outward = vec2_sub(face->position, arc->centre);
    if (!spans(arc, outward))
        return -1 / face->radius;
    return vec2_dot(outward, outward) < square(arc->radius)
               ? 1 / greater(arc->radius - face->radius, WEDGE_ROOM * face->radius)
               : -1 / (arc->radius + face->radius);
}

/* The face's centre keeps to a circle on either side of the arc, and may cross that harmlessly through the opening. */
static double time_to_side(const Arc *arc, const Face *face, double pull, double horizon, bool is_inside) {
    double radius = face_radius_to_solids(face);
    DiscFlight flight = {vec2_sub(face->position, arc->centre),
                         face->velocity,
                         {0, -pull},
                         is_inside ? greater(arc->radius - radius, WEDGE_ROOM * radius / 2) : arc->radius + radius};
    double times[DISC_MOST_CROSSINGS];
    for (int i = 0, count = disc_crossings(&flight, is_inside, horizon, times); i < count; i++) {
        Vec2 outward = vec2_sub(face_position_at(face, face->time + times[i], pull), arc->centre);
        if (spans(arc, outward) && (vec2_dot(outward, outward) < square(arc->radius)) == is_inside)
            return times[i];
    }
    return INFINITY;
}

double face_time_to_arc(const Arc *arc, const Face *face, double pull, double horizon) {
    Segment ends = arc_ends(arc);
    bool fits_inside = arc->radius > face->radius * (1 - WEDGE_ROOM) - 1e-12;
    double time = lesser(time_to_side(arc, face, pull, horizon, false),
                         fits_inside ? time_to_side(arc, face, pull, horizon, true) : INFINITY);
    if (arc_sweep(arc) == 360)
        return time;
    return lesser(time, lesser(face_time_to_disc(ends.from, 0, face, pull, horizon),
                               face_time_to_disc(ends.to, 0, face, pull, horizon)));
}
