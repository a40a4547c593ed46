#include "space/cube_grid.h"

#include "base/invariant.h"
#include "base/sort.h"
#include "base/threads.h"

#include <string.h>

#define ROUNDING 1e-6 /* covers what floats lose of a position, as a part of the cube's half width */
enum { CELLS_PER_BODY = 4, WORTH_THREADS = 2000, AHEAD = 32 };

static int choose_side(size_t count, double half, double largest_reach) {
    int side = (int)clamp(half / largest_reach, 1, greater(maths_cbrt((double)(CELLS_PER_BODY * count)), 1));
    /* Threads take layers two at a time, and two threads finish together if the pairs of layers divide evenly. */
    return side > 12 ? side - side % 4 : side;
}

static void build(CubeGrid *grid, double half, double largest_reach, bool are_alike) {
    size_t count = grid->blobs.count;
    float padding = (float)(ROUNDING * half);
    int side = grid->side = choose_side(count, half, largest_reach + 2 * padding);
    grid->half = (float)half;
    grid->cells_per_unit = (float)(side / (2 * half));

    const Blob *blobs = grid->blobs.items;
    array_resize(&grid->cells, count);
    array_resize(&grid->first_pairs, count);
    OMP_PARALLEL(for if (count >= WORTH_THREADS))
    for (size_t i = 0; i < count; i++) {
        int row = cube_grid_cell_along(grid, blobs[i].z) * side + cube_grid_cell_along(grid, blobs[i].y);
        grid->cells.items[i] = (uint32_t)(row * side + cube_grid_cell_along(grid, blobs[i].x));
    }
    sort_into_buckets(grid->cells.items, count, (size_t)side * (size_t)side * (size_t)side, &grid->starts,
                      &grid->order);

    INVARIANT(side >= 1 && grid->starts.items[(size_t)side * (size_t)side * (size_t)side] == count);
    FloatArray *columns[] = {&grid->x, &grid->y, &grid->z, &grid->reach};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        array_resize(columns[i], count + LANES_PADDING);
        memset(columns[i]->items + count, 0, LANES_PADDING * sizeof(float));
    }
    OMP_PARALLEL(for if (count >= WORTH_THREADS))
    for (size_t slot = 0; slot < count; slot++) {
        __builtin_prefetch(&blobs[grid->order.items[slot + AHEAD < count ? slot + AHEAD : slot]]);
        Blob blob = blobs[grid->order.items[slot]];
        grid->x.items[slot] = blob.x;
        grid->y.items[slot] = blob.y;
        grid->z.items[slot] = blob.z;
        grid->reach.items[slot] = (are_alike ? (float)largest_reach : blob.reach) + padding;
    }
}

void cube_grid_build(CubeGrid *grid, double half, double largest_reach) {
    build(grid, half, largest_reach, false);
}

void cube_grid_build_alike(CubeGrid *grid, double half, double reach) {
    build(grid, half, reach, true);
}

CellRange cube_grid_cells_around(const CubeGrid *grid, Vec3 centre, double reach) {
    const double along[] = {centre.x, centre.y, centre.z}, padded = reach + ROUNDING * grid->half;
    CellRange range;
    for (int axis = 0; axis < 3; axis++) {
        range.low[axis] = cube_grid_cell_along(grid, (float)(along[axis] - padded));
        range.high[axis] = cube_grid_cell_along(grid, (float)(along[axis] + padded));
    }
    return range;
}

void cube_grid_free(CubeGrid *grid) {
    void *owned[] = {grid->blobs.items, grid->order.items, grid->starts.items, grid->cells.items,      grid->x.items,
                     grid->y.items,     grid->z.items,     grid->reach.items,  grid->first_pairs.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    *grid = (CubeGrid){0};
}
