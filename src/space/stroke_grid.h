/* A grid over [-1, 1] squared for things that stay put. Each is listed in every cell that it crosses. */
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
    int side;       /* cells each way */
    Indices starts; /* by cell: its first entry */
    Indices entries;
} StrokeGrid;

void stroke_grid_build(StrokeGrid *grid);
void stroke_grid_free(StrokeGrid *grid);

/* The items that may cover a point, in the order of their strokes, and their `count`. */
const uint32_t *stroke_grid_at(const StrokeGrid *grid, Vec2 point, size_t *count);
/* Lists the items that may reach into `box`. One may come many times. Returns the number of rows searched. */
size_t stroke_grid_near(const StrokeGrid *grid, Box2 box, Indices *items);
