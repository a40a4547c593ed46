#include "sim/faces/fixture.h"

#include "base/array.h"

#include <string.h>

bool region_name_is_valid(const char *name) {
    size_t length = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
    return length > 0 && length <= MAX_NAME_BYTES && !name[length];
}

/* From the nearest point of a wall to `point`. Beside the wall it is made square to it, so that a level wall pushes
 * straight up. */
static Vec2 offset_from_wall(const Segment *wall, Vec2 point) {
    Vec2 along = vec2_sub(wall->to, wall->from), offset = vec2_sub(point, wall->from);
    double length_squared = vec2_dot(along, along), progress = vec2_dot(offset, along);
    if (progress <= 0 || progress >= length_squared)
        return progress <= 0 ? offset : vec2_sub(point, wall->to);
    return vec2_scale(vec2_perpendicular(along), vec2_cross(along, offset) / length_squared);
}

/* Whether the ends of `b` are on different sides of the line through `a`. */
static bool straddles(const Segment *a, const Segment *b) {
    Vec2 along = vec2_sub(a->to, a->from);
    return vec2_cross(along, vec2_sub(b->from, a->from)) * vec2_cross(along, vec2_sub(b->to, a->from)) < 0;
}

static double distance_to_ends(const Segment *a, const Segment *b) {
    return lesser(vec2_length(offset_from_wall(a, b->from)), vec2_length(offset_from_wall(a, b->to)));
}

double capsule_gap(Capsule a, Capsule b) {
    bool cross = straddles(&a.spine, &b.spine) && straddles(&b.spine, &a.spine);
    double distance = cross ? 0 : lesser(distance_to_ends(&a.spine, &b.spine), distance_to_ends(&b.spine, &a.spine));
    return distance - a.radius - b.radius;
}

/* The rest give seconds from the face's own time. */
static double time_to_disc(Vec2 centre, double radius, const Face *face, double pull, double horizon) {
    Vec2 offset = vec2_sub(face->position, centre);
    double reach = face_radius_to_solids(face) + radius;
    return pull == 0 ? disc_time_to_contact(offset, face->velocity, reach, 0, horizon)
                     : disc_time_to_contact_falling(offset, face->velocity, (Vec2){0, -pull}, reach, horizon);
}

static bool is_beside(const Segment *wall, Vec2 point) {
    Vec2 along = vec2_sub(wall->to, wall->from);
    return within(vec2_dot(vec2_sub(point, wall->from), along), 0, vec2_dot(along, along));
}

/* To the flat side of a wall that looks along `normal`. */
static double time_to_flat(const Segment *wall, Vec2 normal, const Face *face, double pull) {
    double height = vec2_dot(vec2_sub(face->position, wall->from), normal), gap = height - face_radius_to_solids(face);
    double speed = -vec2_dot(face->velocity, normal), acceleration = pull * normal.y, time = INFINITY;
    double discriminant = square(speed) + 2 * acceleration * gap;
    if (gap >= 0 || (height > 0 && is_beside(wall, face->position)))
        time = disc_time_to_wall(gap, speed, acceleration);
    else if (speed < 0 && acceleration > 0 && discriminant >= 0) /* it may rise past an end, and come down on top */
        time = (sqrt(discriminant) - speed) / acceleration;
    return isfinite(time) && is_beside(wall, face_position_at(face, face->time + time, pull)) ? time : INFINITY;
}

/* The ends are whole pegs of no radius, so nothing can slip between an end and a side, or between two walls. */
static double time_to_wall(const Segment *wall, const Face *face, double pull, double horizon) {
    Vec2 normal = vec2_perpendicular(vec2_unit(vec2_sub(wall->to, wall->from)));
    return lesser(
        lesser(time_to_flat(wall, normal, face, pull), time_to_flat(wall, vec2_scale(normal, -1), face, pull)),
        lesser(time_to_disc(wall->from, 0, face, pull, horizon), time_to_disc(wall->to, 0, face, pull, horizon)));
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
    return vec2_length(offset_from_wall(&fixture->wall, point));
}

static double wall_time(const Fixture *fixture, const Face *face, double pull, double horizon) {
    return time_to_wall(&fixture->wall, face, pull, horizon);
}

static Capsule wall_shape(const Fixture *fixture) {
    return (Capsule){fixture->wall, 0};
}

static Vec2 wall_normal(const Fixture *fixture, Vec2 point) {
    return vec2_unit(offset_from_wall(&fixture->wall, point));
}

/* A face that glides along a wall, a hair inside it, meets the end just before it is level with that. */
static Vec2 wall_contact_normal(const Fixture *fixture, const Face *face) {
    Vec2 normal = wall_normal(fixture, face->position);
    const Vec2 ends[] = {fixture->wall.from, fixture->wall.to};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        Vec2 offset = vec2_sub(face->position, ends[i]);
        if (vec2_dot(face->velocity, normal) >= 0 && vec2_dot(face->velocity, offset) < 0 &&
            vec2_length(offset) <= face->radius * (1 + WEDGE_ROOM))
            return vec2_unit(offset);
    }
    return normal;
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
    return time_to_disc(fixture->peg.centre, fixture->peg.radius, face, pull, horizon);
}

static Capsule peg_shape(const Fixture *fixture) {
    return (Capsule){{fixture->peg.centre, fixture->peg.centre}, fixture->peg.radius};
}

static Vec2 peg_normal(const Fixture *fixture, Vec2 point) {
    return vec2_unit(vec2_sub(point, fixture->peg.centre));
}

/* ---- A zone or a drain ---- */

static bool region_is_valid(const Fixture *fixture) {
    const Region *region = &fixture->region;
    Box2 box = region->box;
    return memchr(region->name, 0, sizeof region->name) && region_name_is_valid(region->name) &&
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

/* ---- A source ---- */

static bool source_is_valid(const Fixture *fixture) {
    const Source *source = &fixture->source;
    const FaceRecipe *recipe = &source->recipe;
    return vec2_within(source->at, MAX_FIXTURE_REACH) && within(recipe->density, MIN_DENSITY, MAX_DENSITY) &&
           within(recipe->radius, MIN_RADIUS, 1) && vec2_within(recipe->velocity, MAX_SPEED) &&
           within(source->rate, 1 / MAX_MAGNITUDE, MAX_MAGNITUDE) && within(source->spread, 0, MAX_MAGNITUDE) &&
           source->left >= 0 && within(source->wait, 0, 2 * MAX_MAGNITUDE);
}

static Box2 source_bounds(const Fixture *fixture) {
    return box_around(fixture->source.at, fixture->source.recipe.radius);
}

static double source_distance(const Fixture *fixture, Vec2 point) {
    return vec2_length(vec2_sub(point, fixture->source.at)) - fixture->source.recipe.radius;
}

const FixtureType fixture_types[FIXTURE_KINDS] = {
    [FIXTURE_WALL] = {wall_is_valid, wall_bounds, wall_distance, wall_time, wall_shape, wall_normal,
                      wall_contact_normal},
    [FIXTURE_PEG] = {peg_is_valid, peg_bounds, peg_distance, peg_time, peg_shape, .normal = peg_normal},
    [FIXTURE_ZONE] = {region_is_valid, region_bounds, region_distance, .time = region_time},
    [FIXTURE_DRAIN] = {region_is_valid, region_bounds, region_distance, .time = region_time},
    [FIXTURE_SOURCE] = {source_is_valid, source_bounds, .distance = source_distance},
};
