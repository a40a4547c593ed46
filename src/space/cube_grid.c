#include "space/cube_grid.h"

#include "base/invariant.h"
#include "base/sort.h"
#include "base/threads.h"

#include <string.h>

#define ROUNDING 1e-6 /* covers what floats lose of a position, as a part of the cube's half width */
enum { CELLS_PER_BODY = 4, WORTH_THREADS = 2000, AHEAD = 32 };

static void lay_cells(CubeGrid *grid, double half, double largest_reach) {
    double finest = half / largest_reach, most_cells = (double)(CELLS_PER_BODY * grid->blobs.count);
    int side = (int)clamp(finest, 1, greater(maths_cbrt(most_cells), 1));
    /* Threads take layers two at a time, and two threads finish together if the pairs of layers divide evenly. */
    grid->side = side > 12 ? side - side % 4 : side;
    bool may_halve = 2 * finest * square(grid->side) <= most_cells;
    grid->span = may_halve ? 2 : 1;
    grid->columns = may_halve ? (int)greater(2 * finest, 1) : side;
    grid->half = (float)half;
    grid->rows_per_unit = (float)(grid->side / (2 * half));
    grid->columns_per_unit = (float)(grid->columns / (2 * half));
}

static void build(CubeGrid *grid, double half, double largest_reach, bool are_alike) {
    float padding = (float)(ROUNDING * half);
    lay_cells(grid, half, largest_reach + 2 * padding);
    const size_t count = grid->blobs.count, cells = (size_t)grid->side * (size_t)grid->side * (size_t)grid->columns;

    const Blob *blobs = grid->blobs.items;
    array_resize(&grid->cells, count);
    array_resize(&grid->first_pairs, count);
    OMP_PARALLEL(for if (count >= WORTH_THREADS))
    for (size_t i = 0; i < count; i++) {
        int row = cube_grid_row_at(grid, blobs[i].z) * grid->side + cube_grid_row_at(grid, blobs[i].y);
        grid->cells.items[i] = (uint32_t)(row * grid->columns + cube_grid_column_at(grid, blobs[i].x));
    }
    sort_into_buckets(grid->cells.items, count, cells, &grid->starts, &grid->order);

    INVARIANT(cells >= 1 && grid->starts.items[cells] == count);
    FloatArray *floats[] = {&grid->x, &grid->y, &grid->z, &grid->reach};
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        array_resize(floats[i], count + LANES_PADDING);
        memset(floats[i]->items + count, 0, LANES_PADDING * sizeof(float));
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
    const Vec3 padded = vec3_splat(reach + ROUNDING * grid->half);
    const Blob low = blob_at(vec3_sub(centre, padded), 0), high = blob_at(vec3_add(centre, padded), 0);
    return (CellRange){
        {cube_grid_column_at(grid, low.x), cube_grid_row_at(grid, low.y), cube_grid_row_at(grid, low.z)},
        {cube_grid_column_at(grid, high.x), cube_grid_row_at(grid, high.y), cube_grid_row_at(grid, high.z)}};
}

void cube_grid_free(CubeGrid *grid) {
    void *owned[] = {grid->blobs.items, grid->order.items, grid->starts.items, grid->cells.items,      grid->x.items,
                     grid->y.items,     grid->z.items,     grid->reach.items,  grid->first_pairs.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    *grid = (CubeGrid){0};
}
