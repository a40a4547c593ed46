/* A grid over an arena that is centred on the origin, for things that stay put. Each is listed in every cell that it
 * crosses or comes within a margin of, so a search no wider than that margin reads a single cell. */
#pragma once

#include "base/array.h"
#include "space/box.h"

/* The mark of a rectangular pen drawn along a line. It can stand for a segment, a box, or the box around a disc. */
typedef struct {
    Vec2 from, to;
    Vec2 half;     /* the pen's width and height, halved */
    uint32_t item; /* what the caller knows it by */
} Stroke;

/* Fill in `strokes`, then build it. */
typedef struct {
    ARRAY(Stroke) strokes;
    double half, per_cell, margin; /* of the square that it covers */
    int side;                      /* cells each way */
    Indices starts;                /* by cell: its first entry */
    Indices entries;               /* each an index into `strokes`; a spare 0 follows the last */
    ARRAY(Box2) bounds;            /* by stroke */
} StrokeGrid;

/* It has at most `finest` cells each way: many for thin strokes, and fewer for broad ones. */
void stroke_grid_build(StrokeGrid *grid, Vec2 half, int finest);
void stroke_grid_free(StrokeGrid *grid);

static inline int stroke_grid_cell_along(const StrokeGrid *grid, double coordinate) {
    return (int)clamp((coordinate + grid->half) * grid->per_cell, 0, grid->side - 1);
}

/* The entries that may come within the margin of a point, in order, and their `count`. */
static inline const uint32_t *stroke_grid_at(const StrokeGrid *grid, Vec2 point, size_t *count) {
    int cell = stroke_grid_cell_along(grid, point.y) * grid->side + stroke_grid_cell_along(grid, point.x);
    *count = grid->starts.items[cell + 1] - grid->starts.items[cell];
    return grid->entries.items + grid->starts.items[cell];
}

/* A quick way to rule out a search of the square that reaches this far from a point. It is never wrongly false. The
 * grid must have a stroke. Whether a cell is empty cannot be guessed, so a first entry is tested either way. */
static inline bool stroke_grid_may_reach(const StrokeGrid *grid, Vec2 point, double reach) {
    size_t count = 0;
    const uint32_t *entries = stroke_grid_at(grid, point, &count);
    Box2 box = box_around(point, reach);
    bool reaches = (reach > grid->margin) | ((count > 0) & box_meets(grid->bounds.items[entries[0]], box));
    for (size_t i = 1; i < count; i++)
        reaches |= box_meets(grid->bounds.items[entries[i]], box);
    return reaches;
}

/* Lists the items that may reach into `box`. One may come many times. Returns the rows and entries looked at. */
size_t stroke_grid_near(const StrokeGrid *grid, Box2 box, Indices *items);
