/* A sorted grid over a cube, which finds the pairs of balls or spheres that are near each other.
 *
 * Bodies are sorted by cell: x fastest, then y, then z. A "slot" is a body's position in that order, and a "layer"
 * is all the cells at one z. The pairs of a layer involve only that layer and the next, so layers two apart can be
 * worked on at the same time. Where the bodies are many, cells are half as long along x, so that a search of a row
 * takes in fewer that are far. */
#pragma once

#include "base/dispatch.h"
#include "base/vec.h"
#include "space/pairs.h"

typedef struct {
    float x, y, z;
    float reach; /* two bodies are near when their distance is at most the sum of these */
} Blob;

typedef struct {
    int side;                  /* rows in a layer, and layers */
    int columns, span;         /* cells in a row, and how many of them apart two bodies that are near can be */
    ARRAY(Blob) blobs;         /* the caller fills these before cube_grid_build */
    Indices order;             /* by slot: which blob it is */
    Indices starts;            /* by cell: its first slot */
    Indices cells;             /* by blob */
    FloatArray x, y, z, reach; /* by slot */
    Indices first_pairs;       /* by slot, once its layer has been listed: where its pairs begin */
    float half, rows_per_unit, columns_per_unit;
} CubeGrid;

/* As a reach: the body is sorted with the rest, but is near none of them. */
#define LEFT_OUT ((double)NAN)

static inline bool cube_grid_leaves_out(const CubeGrid *grid, uint32_t slot) {
    return isnan(grid->reach.items[slot]);
}

static inline Blob blob_at(Vec3 centre, double reach) {
    return (Blob){(float)centre.x, (float)centre.y, (float)centre.z, (float)reach};
}

/* The cube is [-half, half] each way; bodies outside it count as in its outer cells. No reach may exceed
 * `largest_reach`. */
void cube_grid_build(CubeGrid *grid, double half, double largest_reach);
/* The same, but all have this reach in place of their own. */
void cube_grid_build_alike(CubeGrid *grid, double half, double reach);
void cube_grid_free(CubeGrid *grid);

/* The first slots of the cells of a row, and then of the rows after it. */
static inline const uint32_t *cube_grid_row_starts(const CubeGrid *grid, int layer, int row) {
    return grid->starts.items + ((ptrdiff_t)layer * grid->side + row) * grid->columns;
}

/* The first slot of a layer. Asking for layer `side` gives the number of bodies. */
static inline uint32_t cube_grid_layer_start(const CubeGrid *grid, int layer) {
    return *cube_grid_row_starts(grid, layer, 0);
}

static inline int cube_grid_clamp(float cell, int cells) {
    cell = cell > 0 ? cell : 0;
    return (int)(cell < (float)(cells - 1) ? cell : (float)(cells - 1));
}

/* The row that a y falls in, or the layer of a z. */
static inline int cube_grid_row_at(const CubeGrid *grid, float coordinate) {
    return cube_grid_clamp((coordinate + grid->half) * grid->rows_per_unit, grid->side);
}

static inline int cube_grid_column_at(const CubeGrid *grid, float x) {
    return cube_grid_clamp((x + grid->half) * grid->columns_per_unit, grid->columns);
}

/* By axis, the first and last cells that come within `reach` of a point. */
typedef struct {
    int low[3], high[3];
} CellRange;
CellRange cube_grid_cells_around(const CubeGrid *grid, Vec3 centre, double reach);

/* The near pairs of slots (a, b) with a in `layer`, with a < b, in ascending order. Rounding may add a pair that is
 * a hair too far apart, and never loses one. After the last come LANES_PADDING pairs of the layer's first slot with
 * itself. */
LANES_DECLARE(void, cube_grid_pairs, const CubeGrid *grid, int layer, Pairs *pairs);

/* What it took to list a layer. */
typedef struct {
    size_t looks; /* distances worked out */
    bool thinned; /* the layer was too crowded, and only some of its near pairs are listed */
} Listing;

enum {
    /* A layer is allowed so much for each of its bodies, which is more than a dense pile needs, */
    CUBE_GRID_PAIRS_EACH = 16,
    CUBE_GRID_LOOKS_EACH = 512,
    /* and an even share of these, so that a small world may be as crowded as it likes. */
    CUBE_GRID_SPARE_PAIRS = 500000,
    CUBE_GRID_SPARE_LOOKS = 400000000,
    CUBE_GRID_THINNED_PAIRS = 4,
};

/* As cube_grid_pairs, in time and memory in proportion to the bodies wherever they are. In a layer that needs more
 * than it is allowed, each slot is tried only against the CUBE_GRID_THINNED_PAIRS slots that follow it. */
LANES_DECLARE(Listing, cube_grid_affordable_pairs, const CubeGrid *grid, int layer, Pairs *pairs);
