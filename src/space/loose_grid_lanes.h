/* What the vector parts of a loose grid share. */
#pragma once

#include "base/lanes.h"
#include "space/loose_grid_courses.h"

enum { GLANCE = 8 }; /* slots that one disc is tried against at a time, however wide a vector is */

/* By slot. */
typedef struct {
    float *x, *y, *far_x, *far_y, *radius;
} Courses;

/* One for each lane. */
typedef struct {
    Floats x, y, far_x, far_y, radius;
} Several;

static inline Courses courses_of(const LooseGrid *grid) {
    return (Courses){grid->course_x.items, grid->course_y.items, grid->course_far_x.items, grid->course_far_y.items,
                     grid->course_radius.items};
}

static inline Several several_from(Courses all, size_t first) {
    return (Several){floats_load(all.x + first), floats_load(all.y + first), floats_load(all.far_x + first),
                     floats_load(all.far_y + first), floats_load(all.radius + first)};
}

/* The one in a slot, in every lane. */
static inline Several several_in(Courses all, size_t slot) {
    return (Several){floats_splat(all.x[slot]), floats_splat(all.y[slot]), floats_splat(all.far_x[slot]),
                     floats_splat(all.far_y[slot]), floats_splat(all.radius[slot])};
}

static inline Several several_moving(Floats x, Floats y, Floats move_x, Floats move_y, Floats radius, float extent) {
    return (Several){x, y, x + 2 * move_x, y + 2 * move_y,
                     WITH_ROOM_FOR_ROUNDING(radius, floats_abs(move_x) + floats_abs(move_y), extent)};
}

/* A squared distance is a parabola in time, which never dips below its tangent. So two discs at `offset`, with `move`
 * still to go, can touch only if offset . (offset + 2 move) is less than their reach squared; or, if one of them stands
 * for a bend and so is too large, if they overlap already. */
static inline Ints may_touch(Floats x, Floats y, Floats far_x, Floats far_y, Floats reach, bool has_bends) {
    Floats least = x * far_x + y * far_y;
    return (has_bends ? floats_min(least, x * x + y * y) : least) <= reach * reach;
}

static inline Ints may_meet(Several a, Several b, bool has_bends) {
    return may_touch(a.x - b.x, a.y - b.y, a.far_x - b.far_x, a.far_y - b.far_y, a.radius + b.radius, has_bends);
}

/* The same from twice `half_elapsed` of the way through the move. */
static inline Ints may_yet_meet(Several a, Several b, Floats half_elapsed) {
    Floats x = a.x - b.x, y = a.y - b.y, far_x = a.far_x - b.far_x, far_y = a.far_y - b.far_y;
    Floats gone_x = half_elapsed * (far_x - x), gone_y = half_elapsed * (far_y - y);
    return may_touch(x + gone_x, y + gone_y, far_x - gone_x, far_y - gone_y, a.radius + b.radius, true);
}

/* Along one axis: which cell each disc begins in, and whether it may `end` too far from that or at the edge. */
static inline Ints cells_along(const GridLevel *level, float low, float edge, Floats at, Floats end, Floats radius,
                               Floats doubt, Ints *strays) {
    float side = (float)level->side, cell = (float)level->cell;
    Ints cells = floats_to_ints(
        floats_min(floats_max((at - low) * (float)level->per_cell, floats_splat(0)), floats_splat(side - 1)));
    Floats middle = (floats_from_ints(cells) + 0.5F) * cell + low;
    *strays |= floats_abs(end - middle) > cell / 2 + (float)level->slack - doubt;
    *strays |= floats_max(floats_abs(at), floats_abs(end)) + radius > edge - doubt;
    return cells;
}
