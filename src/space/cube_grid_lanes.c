#include "base/lanes.h"
#include "space/cube_grid.h"

/* Adds the slots in [begin, end) that are near slot `a`. */
static inline void sieve(const CubeGrid *grid, uint32_t a, uint32_t begin, uint32_t end, Pairs *pairs) {
    do {
        Floats x = floats_load(grid->x.items + begin) - grid->x.items[a];
        Floats y = floats_load(grid->y.items + begin) - grid->y.items[a];
        Floats z = floats_load(grid->z.items + begin) - grid->z.items[a];
        Floats reach = floats_load(grid->reach.items + begin) + grid->reach.items[a];
        unsigned hits = ints_mask(x * x + y * y + z * z <= reach * reach) & lanes_first(end - begin);
        ints_store(pairs->a.items + pairs->count, ints_splat((int32_t)a));
        pairs->count += lanes_append8(pairs->b.items + pairs->count, begin, hits);
        begin += FLOAT_LANES;
    } while (begin < end);
}

void LANES_NAME(cube_grid_pairs)(const CubeGrid *shared_grid, int layer, Pairs *pairs) {
    const CubeGrid grid = *shared_grid; /* a copy, which the stores below cannot be suspected of changing */
    const int side = grid.side;
    pairs->count = 0;
    for (int row = 0; row < side; row++) {
        /* Looking only forward (this row, the one above, and three in the next layer) finds each pair once. */
        const uint32_t *own = grid.starts.items + (ptrdiff_t)(layer * side + row) * side, *others[4];
        int other_count = 0;
        if (row + 1 < side)
            others[other_count++] = own + side;
        for (int rise = -1; rise <= 1 && layer + 1 < side; rise++)
            if (row + rise >= 0 && row + rise < side)
                others[other_count++] = own + (ptrdiff_t)(side + rise) * side;
        size_t most_per_slot = own[side] - own[0] + LANES_PADDING;
        for (int i = 0; i < other_count; i++)
            most_per_slot += others[i][side] - others[i][0];

        for (uint32_t slot = own[0]; slot < own[side]; slot++) {
            int column = cube_grid_cell_along(&grid, grid.x.items[slot]);
            int left = column - (column > 0), right = column + (column + 1 < side);
            pairs_make_room(pairs, most_per_slot);
            Pairs found = *pairs;
            sieve(&grid, slot, slot + 1, own[right + 1], &found);
            for (int i = 0; i < other_count; i++)
                sieve(&grid, slot, others[i][left], others[i][right + 1], &found);
            pairs->count = found.count;
        }
    }
}
