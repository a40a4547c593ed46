#include "sim/faces/fixture.h"

#include "base/array.h"

#include <string.h>

bool fixture_name_is_valid(const char *name) {
    size_t length = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
    return length > 0 && length <= MAX_NAME_BYTES && !name[length];
}

/* The centre is between the box's sides for one stretch of time, in which it may rise or fall into the box. */
static double time_to_enter(Box2 box, const Face *face, double pull) {
    const Vec2 hair = {1e-12, 1e-12}; /* so that a box has its left and bottom edges, and not the other two */
    Vec2 low = vec2_sub(box.low, hair), high = vec2_sub(box.high, hair);
    double from = 0, until = within(face->position.x, low.x, high.x) ? INFINITY : -1;
    if (face->velocity.x != 0) {
        double left = (low.x - face->position.x) / face->velocity.x,
               right = (high.x - face->position.x) / face->velocity.x;
        from = greater(lesser(left, right), 0);
        until = greater(left, right);
    }
    double y = face->position.y + (face->velocity.y - pull * from / 2) * from, rise = face->velocity.y - pull * from;
    double time = from + (y < low.y    ? disc_time_to_wall(low.y - y, rise, -pull)
                          : y > high.y ? disc_time_to_wall(y - high.y, -rise, pull)
                                       : 0);
    return time <= until ? time : INFINITY;
}

/* ---- A wall ---- */

static bool wall_is_valid(const Fixture *fixture) {
    const Segment *wall = &fixture->wall;
    return vec2_within(wall->from, MAX_FIXTURE_REACH) && vec2_within(wall->to, MAX_FIXTURE_REACH) &&
           vec2_length(vec2_sub(wall->to, wall->from)) >= MIN_RADIUS;
}

static Box2 wall_bounds(const Fixture *fixture) {
    return box_between(fixture->wall.from, fixture->wall.to);
}

static double wall_distance(const Fixture *fixture, Vec2 point) {
    return vec2_length(segment_offset(&fixture->wall, point));
}

static double wall_time(const Fixture *fixture, const Face *face, double pull, double horizon) {
    return face_time_to_segment(&fixture->wall, face, pull, horizon);
}

static Capsule wall_shape(const Fixture *fixture, Vec2 point) {
    (void)point;
    return (Capsule){fixture->wall, 0};
}

static Vec2 wall_normal(const Fixture *fixture, Vec2 point) {
    return vec2_unit(segment_offset(&fixture->wall, point));
}

static Vec2 wall_contact_normal(const Fixture *fixture, const Face *face) {
    return face_normal_at_ends(face, wall_normal(fixture, face->position), fixture->wall);
}

/* ---- A peg ---- */

static bool peg_is_valid(const Fixture *fixture) {
    const Peg *peg = &fixture->peg;
    return vec2_within(peg->centre, MAX_FIXTURE_REACH) && within(peg->radius, MIN_RADIUS, MAX_FIXTURE_REACH) &&
           within(peg->kick, 0, MAX_SPEED) && within(peg->top, 0, MAX_SPEED);
}

static Box2 peg_bounds(const Fixture *fixture) {
    return box_around(fixture->peg.centre, fixture->peg.radius);
}

static double peg_distance(const Fixture *fixture, Vec2 point) {
    return vec2_length(vec2_sub(point, fixture->peg.centre)) - fixture->peg.radius;
}

static double peg_time(const Fixture *fixture, const Face *face, double pull, double horizon) {
    return face_time_to_disc(fixture->peg.centre, fixture->peg.radius, face, pull, horizon);
}

static Capsule peg_shape(const Fixture *fixture, Vec2 point) {
    (void)point;
    return (Capsule){{fixture->peg.centre, fixture->peg.centre}, fixture->peg.radius};
}

static Vec2 peg_normal(const Fixture *fixture, Vec2 point) {
    return vec2_unit(vec2_sub(point, fixture->peg.centre));
}

/* ---- A zone or a drain ---- */

static bool region_is_valid(const Fixture *fixture) {
    const Region *region = &fixture->region;
    Box2 box = region->box;
    return memchr(region->name, 0, sizeof region->name) && fixture_name_is_valid(region->name) &&
           vec2_within(box.low, MAX_FIXTURE_REACH) && vec2_within(box.high, MAX_FIXTURE_REACH) &&
           box.low.x != box.high.x && box.low.y != box.high.y && region->drained >= 0;
}

static Box2 region_bounds(const Fixture *fixture) {
    return box_between(fixture->region.box.low, fixture->region.box.high);
}

static double region_distance(const Fixture *fixture, Vec2 point) {
    const Box2 *box = &fixture->region.box;
    return vec2_length(
        vec2_sub(point, (Vec2){clamp(point.x, box->low.x, box->high.x), clamp(point.y, box->low.y, box->high.y)}));
}

static double region_time(const Fixture *fixture, const Face *face, double pull, double horizon) {
    (void)horizon;
    return time_to_enter(fixture->region.box, face, pull);
}

/* ---- A source or a plunger ---- */

static bool plunger_is_valid(const Fixture *fixture) {
    const FaceRecipe *recipe = &fixture->source.recipe;
    return vec2_within(fixture->source.at, MAX_FIXTURE_REACH) && within(recipe->density, MIN_DENSITY, MAX_DENSITY) &&
           within(recipe->radius, MIN_RADIUS, 1) && vec2_within(recipe->velocity, MAX_SPEED);
}

static bool source_is_valid(const Fixture *fixture) {
    const Source *source = &fixture->source;
    return plunger_is_valid(fixture) && within(source->rate, 1 / MAX_MAGNITUDE, MAX_MAGNITUDE) &&
           within(source->spread, 0, MAX_MAGNITUDE) && source->left >= 0 && within(source->wait, 0, 2 * MAX_MAGNITUDE);
}

static Box2 source_bounds(const Fixture *fixture) {
    return box_around(fixture->source.at, fixture->source.recipe.radius);
}

static double source_distance(const Fixture *fixture, Vec2 point) {
    return vec2_length(vec2_sub(point, fixture->source.at)) - fixture->source.recipe.radius;
}

/* ---- An arc ---- */

#define MOST_DEGREES 3600.0

static bool arc_is_valid(const Fixture *fixture) {
    const Arc *arc = &fixture->arc;
    return vec2_within(arc->centre, MAX_FIXTURE_REACH) && within(arc->radius, MIN_RADIUS, MAX_FIXTURE_REACH) &&
           vec2_within((Vec2){arc->from, arc->to}, MOST_DEGREES) && arc_sweep(arc) * DEGREE * arc->radius >= MIN_RADIUS;
}

static Box2 bounds_of_arc(const Fixture *fixture) {
    return arc_bounds(&fixture->arc);
}

static double arc_distance(const Fixture *fixture, Vec2 point) {
    return vec2_length(arc_offset(&fixture->arc, point));
}

static double arc_time(const Fixture *fixture, const Face *face, double pull, double horizon) {
    return face_time_to_arc(&fixture->arc, face, pull, horizon);
}

static Capsule arc_shape(const Fixture *fixture, Vec2 point) {
    Vec2 nearest = vec2_sub(point, arc_offset(&fixture->arc, point));
    return (Capsule){{nearest, nearest}, 0};
}

static Vec2 arc_normal(const Fixture *fixture, Vec2 point) {
    return vec2_unit(arc_offset(&fixture->arc, point));
}

static Vec2 arc_contact_normal(const Fixture *fixture, const Face *face) {
    return face_normal_at_ends(face, arc_normal(fixture, face->position), arc_ends(&fixture->arc));
}

/* ---- A spinner or a flipper. Its distance, shape and normal are those that it has while it stands still. ---- */

static bool rotor_is_valid(const Rotor *rotor) {
    return vec2_within(rotor->pivot, MAX_FIXTURE_REACH) && within(rotor->radius, MIN_RADIUS, MAX_FIXTURE_REACH) &&
           fabs(rotor->angle) <= MOST_DEGREES + 180 && within(rotor->blades, 1, MAX_BLADES);
}

static bool spinner_is_valid(const Fixture *fixture) {
    return rotor_is_valid(&fixture->rotor) && fabs(fixture->rotor.rate) <= MAX_SPINNER_RATE;
}

static bool flipper_is_valid(const Fixture *fixture) {
    const Rotor *flipper = &fixture->rotor;
    return rotor_is_valid(flipper) && vec2_within((Vec2){flipper->rest, flipper->raised}, MOST_DEGREES) &&
           memchr(flipper->name, 0, sizeof flipper->name) && fixture_name_is_valid(flipper->name);
}

static Box2 rotor_bounds(const Fixture *fixture) {
    return box_around(fixture->rotor.pivot, fixture->rotor.radius);
}

static Capsule rotor_shape(const Fixture *fixture, Vec2 point) {
    return (Capsule){rotor_nearest_blade(&fixture->rotor, point), 0};
}

static Vec2 rotor_offset(const Fixture *fixture, Vec2 point) {
    Segment blade = rotor_nearest_blade(&fixture->rotor, point);
    return segment_offset(&blade, point);
}

static double rotor_distance(const Fixture *fixture, Vec2 point) {
    return vec2_length(rotor_offset(fixture, point));
}

static double rotor_time(const Fixture *fixture, const Face *face, double pull, double horizon) {
    return face_time_to_rotor(&fixture->rotor, face, pull, horizon);
}

static Vec2 rotor_normal(const Fixture *fixture, Vec2 point) {
    return vec2_unit(rotor_offset(fixture, point));
}

const FixtureType fixture_types[FIXTURE_KINDS] = {
    [FIXTURE_WALL] = {wall_is_valid, wall_bounds, wall_distance, wall_time, wall_shape, wall_normal,
                      wall_contact_normal},
    [FIXTURE_PEG] = {peg_is_valid, peg_bounds, peg_distance, peg_time, peg_shape, .normal = peg_normal},
    [FIXTURE_ZONE] = {region_is_valid, region_bounds, region_distance, .time = region_time},
    [FIXTURE_DRAIN] = {region_is_valid, region_bounds, region_distance, .time = region_time},
    [FIXTURE_SOURCE] = {source_is_valid, source_bounds, .distance = source_distance},
    [FIXTURE_ARC] = {arc_is_valid, bounds_of_arc, arc_distance, arc_time, arc_shape, arc_normal, arc_contact_normal},
    [FIXTURE_SPINNER] = {spinner_is_valid, rotor_bounds, rotor_distance, rotor_time, rotor_shape,
                         .normal = rotor_normal},
    [FIXTURE_FLIPPER] = {flipper_is_valid, rotor_bounds, rotor_distance, rotor_time, rotor_shape,
                         .normal = rotor_normal},
    [FIXTURE_PLUNGER] = {plunger_is_valid, source_bounds, .distance = source_distance},
};

Fixture fixture_completed(Fixture fixture) {
    if (fixture_is_region(&fixture) && fixture_is_valid(&fixture))
        fixture.region.box = fixture_bounds(&fixture);
    if (fixture.kind == FIXTURE_ARC)
        fixture.arc = arc_of(fixture.arc.centre, fixture.arc.radius, fixture.arc.from, fixture.arc.to);
    if (fixture.kind == FIXTURE_FLIPPER) {
        Rotor *flipper = &fixture.rotor;
        double raised = flipper->rest + flipper_swing(flipper);
        flipper->blades = 1;
        if (!within(flipper->angle, lesser(flipper->rest, raised), greater(flipper->rest, raised)))
            flipper->angle = flipper_goal(flipper);
    }
    return fixture;
}

double fixture_grip_distance(const Fixture *fixture, Vec2 point) {
    if (!fixture_is_rotor(fixture))
        return fixture_distance(fixture, point);
    Rotor rotor = fixture->rotor;
    Vec2 offset = vec2_sub(point, rotor.pivot);
    if (fixture->kind == FIXTURE_SPINNER)
        return vec2_length(offset) - rotor.radius;
    double swing = flipper_swing(&rotor), middle = rotor.rest + swing / 2;
    double aside = remainder(maths_atan2(offset.y, offset.x) / DEGREE - middle, 360);
    rotor.angle = middle + clamp(aside, -fabs(swing) / 2, fabs(swing) / 2);
    Segment blade = rotor_blade(&rotor, 0, 0);
    return vec2_length(segment_offset(&blade, point));
}
