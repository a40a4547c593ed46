#include "modes/faces/fixture_shift.h"

enum { MOST_JOINED = 200 };
#define JOINED_WITHIN 1e-9 /* the end of an arc is worked out, and so rounded */

Gripped faces_gripped(const Faces *world, Vec2 at, double slack) {
    double distance = 0;
    Gripped gripped = {faces_fixture_at(world, at, slack), faces_string_at(world, at, slack, &distance)};
    if (gripped.fixture && gripped.string && !fixture_is_region(gripped.fixture) &&
        fixture_distance(gripped.fixture, at) <= distance)
        gripped.string = NULL;
    gripped.fixture = gripped.string ? NULL : gripped.fixture;
    return gripped;
}

/* ---- One fixture ---- */

static bool is_at_handle(Vec2 handle, const Command *shift) {
    return vec2_length(vec2_sub(shift->grip.at, handle)) <= 2 * shift->grip.slack;
}

static Vec2 dragged(Vec2 point, const Command *shift) {
    return vec2_snapped(vec2_add(point, shift->grip.by), shift->grip.snap);
}

/* Moves the one of two points that is within reach of the grip, or else both. */
static void shift_pair(Vec2 *a, Vec2 *b, const Command *shift) {
    Vec2 at = shift->grip.at, by = shift->grip.by;
    double reach = lesser(2 * shift->grip.slack, vec2_length(vec2_sub(*b, *a)) / 4), snap = shift->grip.snap;
    Vec2 *end = vec2_length(vec2_sub(at, *a)) <= reach ? a : vec2_length(vec2_sub(at, *b)) <= reach ? b : NULL;
    end = vec2_length(vec2_sub(*b, *a)) > 4 * shift->grip.slack ? end : NULL; /* too short to aim at, as in a bend */
    if (end) {
        *end = vec2_snapped(vec2_add(*end, by), snap);
    } else {
        by = vec2_sub(vec2_snapped(vec2_add(*a, by), snap), *a);
        *a = vec2_add(*a, by);
        *b = vec2_add(*b, by);
    }
}

static void shift_disc(Vec2 *centre, double *radius, const Command *shift) {
    Vec2 at = shift->grip.at, by = shift->grip.by;
    if (vec2_length(vec2_sub(at, *centre)) > *radius - lesser(shift->grip.slack, *radius / 4))
        *radius = greater(snapped(vec2_length(vec2_sub(vec2_add(at, by), *centre)), shift->grip.snap / 5), 0.002);
    else
        *centre = vec2_snapped(vec2_add(*centre, by), shift->grip.snap);
}

static void shift_box(Box2 *box, const Command *shift) {
    Vec2 middle = vec2_scale(vec2_add(box->low, box->high), 0.5);
    if ((shift->grip.at.x < middle.x) != (shift->grip.at.y < middle.y)) /* so the other diagonal is nearer */
        SWAP(double, box->low.y, box->high.y);
    shift_pair(&box->low, &box->high, shift);
    *box = box_between(box->low, box->high);
}

static bool has_ends(const Fixture *fixture) {
    return fixture->kind == FIXTURE_WALL || (fixture->kind == FIXTURE_ARC && arc_sweep(&fixture->arc) < 360);
}

static Segment ends_of(const Fixture *fixture) {
    return fixture->kind == FIXTURE_WALL ? fixture->wall : arc_ends(&fixture->arc);
}

static bool same_point(Vec2 a, Vec2 b) {
    return vec2_within(vec2_sub(a, b), JOINED_WITHIN);
}

static bool ends_at(const Fixture *fixture, Vec2 point) {
    return has_ends(fixture) && (same_point(ends_of(fixture).from, point) || same_point(ends_of(fixture).to, point));
}

/* An arc keeps its bend; and its very numbers, if it only moves. */
static void set_ends(Fixture *fixture, Segment ends) {
    Segment old = ends_of(fixture);
    Vec2 by = vec2_sub(ends.from, old.from);
    if (fixture->kind == FIXTURE_WALL)
        fixture->wall = ends;
    else if (same_point(by, vec2_sub(ends.to, old.to)))
        fixture->arc.centre = vec2_add(fixture->arc.centre, by);
    else
        fixture->arc = arc_between(ends.from, ends.to, arc_sweep(&fixture->arc));
}

/* Its middle goes as far from the line between its ends as the hand is. */
static Arc bent(const Arc *arc, const Command *shift) {
    const double least = 2; /* degrees */
    Segment ends = arc_ends(arc);
    Vec2 chord = vec2_sub(ends.to, ends.from);
    double bulge = vec2_cross(vec2_sub(vec2_add(arc_point(arc, 0.5), shift->grip.by), ends.from), vec2_unit(chord));
    double degrees = clamp(round(4 * maths_atan2(2 * fabs(bulge), vec2_length(chord)) / DEGREE), least, 360 - least);
    return bulge > 0 ? arc_between(ends.from, ends.to, degrees) : arc_between(ends.to, ends.from, degrees);
}

static void shift_arc(Fixture *fixture, const Command *shift) {
    Arc *arc = &fixture->arc;
    Segment ends = arc_ends(arc);
    bool has_handles = arc_sweep(arc) * DEGREE * arc->radius > 12 * shift->grip.slack;
    if (!has_ends(fixture) && has_handles && is_at_handle(ends.from, shift)) {
        arc->radius = greater(vec2_length(vec2_sub(dragged(ends.from, shift), arc->centre)), 0.002);
    } else if (!has_ends(fixture)) {
        arc->centre = dragged(arc->centre, shift);
    } else if (has_handles && is_at_handle(arc_point(arc, 0.5), shift)) {
        *arc = bent(arc, shift);
    } else {
        shift_pair(&ends.from, &ends.to, shift);
        set_ends(fixture, ends);
    }
}

static void shift_flipper(Rotor *flipper, const Command *shift) {
    Vec2 tip = vec2_add_scaled(flipper->pivot, vec2_from_angle(flipper->rest * DEGREE), flipper->radius);
    if (flipper->radius <= 4 * shift->grip.slack || !is_at_handle(tip, shift)) {
        flipper->pivot = dragged(flipper->pivot, shift);
        return;
    }
    Vec2 blade = vec2_sub(dragged(tip, shift), flipper->pivot);
    double swing = flipper_swing(flipper);
    flipper->radius = vec2_length(blade);
    flipper->angle = flipper->rest = maths_atan2(blade.y, blade.x) / DEGREE;
    flipper->raised = flipper->rest + swing;
}

static Fixture fixture_shifted(Fixture fixture, const Command *shift) {
    if (fixture.kind == FIXTURE_WALL)
        shift_pair(&fixture.wall.from, &fixture.wall.to, shift);
    else if (fixture.kind == FIXTURE_PEG)
        shift_disc(&fixture.peg.centre, &fixture.peg.radius, shift);
    else if (fixture_makes_faces(&fixture))
        shift_disc(&fixture.source.at, &fixture.source.recipe.radius, shift);
    else if (fixture_is_region(&fixture))
        shift_box(&fixture.region.box, shift);
    else if (fixture.kind == FIXTURE_ARC)
        shift_arc(&fixture, shift);
    else if (fixture.kind == FIXTURE_SPINNER)
        shift_disc(&fixture.rotor.pivot, &fixture.rotor.radius, shift);
    else
        shift_flipper(&fixture.rotor, shift);
    return fixture;
}

/* ---- Those that are joined to it ---- */

static bool holds(const Fixtures *fixtures, uint32_t id) {
    FOR_EACH (const Fixture, fixture, fixtures)
        if (fixture->id == id)
            return true;
    return false;
}

/* Where a joint has gone to, if one of those that have been shifted ends there: a loop must close to the last bit. */
static Vec2 moved_joint(const Faces *world, const Fixtures *shifted, Vec2 joint, Vec2 otherwise) {
    FOR_EACH (const Fixture, fixture, shifted) {
        Segment was = ends_of(faces_find_fixture(world, fixture->id)), now = ends_of(fixture);
        otherwise = same_point(was.from, joint) ? now.from : same_point(was.to, joint) ? now.to : otherwise;
    }
    return otherwise;
}

/* Adds the others that end at a joint, with that end moved; or, if `is_rigid`, both. */
static void add_joined(const Faces *world, Vec2 joint, Vec2 moved_to, bool is_rigid, Fixtures *shifted) {
    for (size_t i = 0; i < world->fixtures.count && shifted->count < MOST_JOINED; i++) {
        Fixture other = world->fixtures.items[i];
        if (!ends_at(&other, joint) || holds(shifted, other.id))
            continue;
        Segment ends = ends_of(&other);
        bool starts_there = same_point(ends.from, joint);
        Vec2 *near = starts_there ? &ends.from : &ends.to, *far = starts_there ? &ends.to : &ends.from;
        *near = moved_to;
        if (is_rigid)
            *far = moved_joint(world, shifted, *far, vec2_add(*far, vec2_sub(moved_to, joint)));
        set_ends(&other, ends);
        array_push(shifted, other);
    }
}

/* Adds all that are joined to the first, which has moved without turning. */
static void carry_along(const Faces *world, Fixtures *shifted) {
    for (size_t i = 0; i < shifted->count; i++) {
        Segment was = ends_of(faces_find_fixture(world, shifted->items[i].id)), now = ends_of(&shifted->items[i]);
        add_joined(world, was.from, now.from, true, shifted);
        add_joined(world, was.to, now.to, true, shifted);
    }
}

Fixtures fixtures_joined(const Faces *world, const Fixture *fixture) {
    Fixtures joined = {0};
    array_push(&joined, *fixture);
    carry_along(world, &joined);
    return joined;
}

bool fixture_is_in_a_curve(const Faces *world, const Fixture *fixture) {
    for (size_t i = 0; i < world->fixtures.count && has_ends(fixture); i++) {
        const Fixture *other = &world->fixtures.items[i];
        if (other->id != fixture->id && (other->kind == FIXTURE_ARC || fixture->kind == FIXTURE_ARC) &&
            (ends_at(other, ends_of(fixture).from) || ends_at(other, ends_of(fixture).to)))
            return true;
    }
    return false;
}

Fixtures fixtures_shifted(const Faces *world, const Command *shift) {
    Fixtures shifted = {0};
    const Fixture *gripped = faces_fixture_at(world, shift->grip.at, shift->grip.slack);
    if (!gripped)
        return shifted;
    Command drag = *shift;
    drag.grip.slack = fixture_is_in_a_curve(world, gripped) ? -1 : drag.grip.slack; /* so it reaches no handle */
    array_push(&shifted, fixture_shifted(*gripped, &drag));
    if (!has_ends(gripped))
        return shifted;
    Segment was = ends_of(gripped), now = ends_of(&shifted.items[0]);
    bool first_moves = !same_point(was.from, now.from), last_moves = !same_point(was.to, now.to);
    if (first_moves && last_moves)
        carry_along(world, &shifted);
    else if (first_moves || last_moves)
        add_joined(world, first_moves ? was.from : was.to, first_moves ? now.from : now.to, false, &shifted);
    return shifted;
}
