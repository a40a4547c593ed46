#include "base/lanes.h"
#include "space/cube_grid.h"

/* Lists the slots in [begin, end) that are near a blob, and returns the end of the list. */
static inline uint32_t *sieve(const CubeGrid *grid, Blob own, uint32_t begin, uint32_t end, uint32_t *list) {
    for (;; begin += FLOAT_LANES) {
        Floats x = floats_load(grid->x.items + begin) - own.x;
        Floats y = floats_load(grid->y.items + begin) - own.y;
        Floats z = floats_load(grid->z.items + begin) - own.z;
        Floats reach = floats_load(grid->reach.items + begin) + own.reach;
        unsigned hits = ints_mask(x * x + y * y + z * z <= reach * reach);
        if (end - begin <= FLOAT_LANES)
            return list + lanes_append8(list, begin, hits & ((1U << (end - begin)) - 1));
        list += lanes_append8(list, begin, hits);
    }
}

static inline Blob blob_in(const CubeGrid *grid, uint32_t slot) {
    return (Blob){grid->x.items[slot], grid->y.items[slot], grid->z.items[slot], grid->reach.items[slot]};
}

/* Makes pairs of `slot` with the slots that have been listed in `b`, up to `end`. */
static inline void pair_with(Pairs *pairs, uint32_t slot, const uint32_t *end) {
    uint32_t *a = pairs->a.items, *b = pairs->b.items;
    size_t first = pairs->count;
    pairs->count = (size_t)(end - b);
    do
        ints_store(a + first, ints_splat((int32_t)slot));
    while (b + (first += FLOAT_LANES) < end);
}

/* Gives up, with `thinned` set, on passing either limit. */
static Listing list_all(const CubeGrid *shared_grid, int layer, size_t most_looks, size_t most_pairs, Pairs *pairs) {
    const CubeGrid grid = *shared_grid; /* a copy, which the stores below cannot be suspected of changing */
    const int side = grid.side;
    size_t looks = 0;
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
            Blob blob = blob_in(&grid, slot);
            int column = cube_grid_cell_along(&grid, blob.x);
            int left = column - (column > 0), right = column + (column + 1 < side);
            pairs_make_room(pairs, most_per_slot);
            uint32_t *end = sieve(&grid, blob, slot + 1, own[right + 1], pairs->b.items + pairs->count);
            looks += own[right + 1] - (slot + 1);
            for (int i = 0; i < other_count; i++) {
                end = sieve(&grid, blob, others[i][left], others[i][right + 1], end);
                looks += others[i][right + 1] - others[i][left];
            }
            pair_with(pairs, slot, end);
            if (looks > most_looks || pairs->count > most_pairs)
                return (Listing){looks, true};
        }
    }
    return (Listing){looks, false};
}

/* Bodies in one cell have slots side by side, so the few slots that follow one are the likeliest to be near it. */
static void list_few(const CubeGrid *grid, uint32_t begin, uint32_t end, Pairs *pairs) {
    pairs->count = 0;
    for (uint32_t slot = begin; slot < end; slot++) {
        uint32_t next = slot + 1, stop = end - next > CUBE_GRID_THINNED_PAIRS ? next + CUBE_GRID_THINNED_PAIRS : end;
        pairs_make_room(pairs, LANES_PADDING);
        pair_with(pairs, slot, sieve(grid, blob_in(grid, slot), next, stop, pairs->b.items + pairs->count));
    }
}

static void pad(const CubeGrid *grid, int layer, Pairs *pairs) {
    pairs_make_room(pairs, LANES_PADDING);
    Ints first_slot = ints_splat((int32_t)cube_grid_layer_start(grid, layer));
    ints_store(pairs->a.items + pairs->count, first_slot);
    ints_store(pairs->b.items + pairs->count, first_slot);
}

void LANES_NAME(cube_grid_pairs)(const CubeGrid *grid, int layer, Pairs *pairs) {
    list_all(grid, layer, SIZE_MAX, SIZE_MAX, pairs);
    pad(grid, layer, pairs);
}

Listing LANES_NAME(cube_grid_affordable_pairs)(const CubeGrid *grid, int layer, Pairs *pairs) {
    uint32_t begin = cube_grid_layer_start(grid, layer), end = cube_grid_layer_start(grid, layer + 1);
    size_t bodies = end - begin, layers = (size_t)grid->side;
    Listing listing = list_all(grid, layer, CUBE_GRID_LOOKS_EACH * bodies + CUBE_GRID_SPARE_LOOKS / layers,
                               CUBE_GRID_PAIRS_EACH * bodies + CUBE_GRID_SPARE_PAIRS / layers, pairs);
    if (listing.thinned)
        list_few(grid, begin, end, pairs);
    pad(grid, layer, pairs);
    return listing;
}
