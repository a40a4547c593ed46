#include "base/lanes.h"
#include "space/loose_grid.h"

/* Adds the slots in [begin, end) that come within reach of slot `a` at some time during the move. */
static inline void sieve(const LooseGrid *grid, uint32_t a, uint32_t begin, uint32_t end, Pairs *pairs) {
    do {
        Floats x = floats_load(grid->x.items + begin) - grid->x.items[a];
        Floats y = floats_load(grid->y.items + begin) - grid->y.items[a];
        Floats move_x = floats_load(grid->move_x.items + begin) - grid->move_x.items[a];
        Floats move_y = floats_load(grid->move_y.items + begin) - grid->move_y.items[a];
        Floats reach = floats_load(grid->radius.items + begin) + grid->radius.items[a];
        Floats closest = floats_saturate(-(x * move_x + y * move_y) / (move_x * move_x + move_y * move_y));
        x += move_x * closest;
        y += move_y * closest;
        unsigned hits = ints_mask(x * x + y * y <= reach * reach) & lanes_first(end - begin);

        pairs_make_room(pairs, LANES_PADDING);
        ints_store(pairs->a.items + pairs->count, ints_splat((int32_t)a));
        pairs->count += lanes_append8(pairs->b.items + pairs->count, begin, hits);
        begin += FLOAT_LANES;
    } while (begin < end);
}

void LANES_NAME(loose_grid_pairs)(const LooseGrid *shared_grid, Pairs *pairs) {
    const LooseGrid grid = *shared_grid; /* a copy, which the stores below cannot be suspected of changing */
    pairs->count = 0;
    for (int index = 0; index < grid.level_count; index++) {
        GridLevel level = grid.levels[index];
        for (uint32_t slot = level.first_slot; slot < level.first_slot + level.count; slot++) {
            /* Looking only to the right and at the row above finds each pair once. */
            GridPlace place = grid.places.items[slot];
            const uint32_t *row = grid.starts.items + level.first_cell + (ptrdiff_t)place.row * level.side;
            int left = place.column - (place.column > 0), right = place.column + (place.column + 1 < level.side);
            sieve(&grid, slot, slot + 1, row[right + 1], pairs);
            if (place.row + 1 < level.side)
                sieve(&grid, slot, row[level.side + left], row[level.side + right + 1], pairs);
        }
    }
}
