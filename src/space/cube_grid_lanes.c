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
            return list + lanes_append(list, begin, hits & ((1U << (end - begin)) - 1));
        list += lanes_append(list, begin, hits);
    }
}

static inline Blob blob_in(const CubeGrid *grid, size_t slot) {
    return (Blob){grid->x.items[slot], grid->y.items[slot], grid->z.items[slot], grid->reach.items[slot]};
}

/* Makes pairs of `slot` with the slots that have been listed in `b`, up to `end`. */
static inline void pair_with(const CubeGrid *grid, Pairs *pairs, uint32_t slot, const uint32_t *end) {
    uint32_t *a = pairs->a.items, *b = pairs->b.items;
    size_t first = pairs->count;
    grid->first_pairs.items[slot] = (uint32_t)first;
    pairs->count = (size_t)(end - b);
    do
        ints_store(a + first, ints_splat((int32_t)slot));
    while (b + (first += FLOAT_LANES) < end);
}

/* Looking only forward finds each pair once: along its own row, the one above, and three in the next layer. */
enum { RUNS = 5 };
typedef struct {
    uint32_t begin[RUNS], end[RUNS], total;
} Runs;

/* The starts of the cells of those rows. One that is beyond the cube has NULL. */
typedef struct {
    const uint32_t *starts[RUNS];
} Rows;

static Rows rows_from(const CubeGrid *grid, int layer, int row) {
    bool has_above = row + 1 < grid->side, has_next = layer + 1 < grid->side;
    return (Rows){{cube_grid_row_starts(grid, layer, row),
                   has_above ? cube_grid_row_starts(grid, layer, row + 1) : NULL,
                   has_next && row > 0 ? cube_grid_row_starts(grid, layer + 1, row - 1) : NULL,
                   has_next ? cube_grid_row_starts(grid, layer + 1, row) : NULL,
                   has_next && has_above ? cube_grid_row_starts(grid, layer + 1, row + 1) : NULL}};
}

/* All that may be near some slots that follow each other in a row. */
static inline Runs runs_around(const CubeGrid *grid, const Rows *rows, uint32_t first, uint32_t last) {
    int left = int_greater(cube_grid_column_at(grid, grid->x.items[first]) - grid->span, 0);
    int right = int_lesser(cube_grid_column_at(grid, grid->x.items[last]) + grid->span + 1, grid->columns);
    Runs runs;
    runs.total = 0;
#pragma GCC unroll 5
    for (int i = 0; i < RUNS; i++) {
        runs.begin[i] = i == 0 ? first + 1 : rows->starts[i] ? rows->starts[i][left] : 0;
        runs.end[i] = rows->starts[i] ? rows->starts[i][right] : 0;
        runs.total += runs.end[i] - runs.begin[i];
    }
    return runs;
}

/* A few slots share their runs, which are first put end to end. Then nearly every lane of a vector is of use. */
enum { GROUP = 6, MOST_GATHERED = 256 };
typedef struct {
    _Alignas(64) float x[MOST_GATHERED + 2 * LANES_PADDING], y[MOST_GATHERED + 2 * LANES_PADDING],
        z[MOST_GATHERED + 2 * LANES_PADDING], reach[MOST_GATHERED + 2 * LANES_PADDING];
    uint32_t slots[MOST_GATHERED + 2 * LANES_PADDING];
} Gathered;

static inline void gather(const CubeGrid *grid, const Runs *runs, Gathered *all) {
    size_t count = 0;
#pragma GCC unroll 5
    for (int i = 0; i < RUNS; i++) {
        size_t from = runs->begin[i], to = count;
        do {
            floats_store(all->x + to, floats_load(grid->x.items + from));
            floats_store(all->y + to, floats_load(grid->y.items + from));
            floats_store(all->z + to, floats_load(grid->z.items + from));
            floats_store(all->reach + to, floats_load(grid->reach.items + from));
            ints_store(all->slots + to, floats_to_ints(FLOAT_RAMP) + (int32_t)from);
            to += FLOAT_LANES;
        } while ((from += FLOAT_LANES) < runs->end[i]);
        count += runs->end[i] - runs->begin[i];
    }
    floats_store(all->reach + count, floats_splat(NAN)); /* which is near nothing */
}

/* All the masks are worked out before any is used, so that no store waits for its address. */
static inline void list_group(const CubeGrid *grid, const Gathered *all, size_t count, uint32_t first, uint32_t end,
                              Pairs *pairs) {
    uint8_t masks[GROUP][MOST_GATHERED / FLOAT_LANES];
    const size_t vectors = (count + FLOAT_LANES - 1) / FLOAT_LANES;
    for (size_t vector = 0, i = 0; vector < vectors; vector++, i += FLOAT_LANES) {
        Floats xs = floats_load(all->x + i), ys = floats_load(all->y + i), zs = floats_load(all->z + i);
        Floats reaches = floats_load(all->reach + i);
#pragma GCC unroll 8
        for (int own = 0; own < GROUP; own++) {
            Blob blob = blob_in(grid, first + (size_t)own);
            Floats x = xs - blob.x, y = ys - blob.y, z = zs - blob.z, reach = reaches + blob.reach;
            masks[own][vector] = (uint8_t)ints_mask(x * x + y * y + z * z <= reach * reach);
        }
    }
    /* The first that were gathered are the group itself, from its second slot on. */
    for (uint32_t own = 1; own < end - first; own++)
        for (uint32_t vector = 0; vector < vectors && vector * FLOAT_LANES < own; vector++)
            masks[own][vector] &= (uint8_t)~lanes_first(own - vector * FLOAT_LANES);
    for (uint32_t slot = first; slot < end; slot++) {
        uint32_t *list = pairs->b.items + pairs->count;
        for (size_t vector = 0; vector < vectors; vector++)
            list += lanes_pick(list, all->slots + vector * FLOAT_LANES, masks[slot - first][vector]);
        pair_with(grid, pairs, slot, list);
    }
}

/* For a slot with too much around it to gather. */
static void list_alone(const CubeGrid *grid, const Runs *runs, uint32_t slot, Pairs *pairs) {
    uint32_t *list = pairs->b.items + pairs->count;
    for (int i = 0; i < RUNS; i++)
        list = sieve(grid, blob_in(grid, slot), runs->begin[i], runs->end[i], list);
    pair_with(grid, pairs, slot, list);
}

/* Gives up, with `thinned` set, on passing either limit. */
static Listing list_all(const CubeGrid *shared_grid, int layer, size_t most_looks, size_t most_pairs,
                        Pairs *shared_pairs) {
    const CubeGrid grid = *shared_grid; /* copies, which the stores below cannot be suspected of changing */
    Pairs pairs = *shared_pairs;
    Listing listing = {0};
    Gathered gathered = {0};
    pairs.count = 0;
    for (int row = 0; row < grid.side && !listing.thinned; row++) {
        const Rows rows = rows_from(&grid, layer, row);
        const uint32_t row_end = rows.starts[0][grid.columns];
        for (uint32_t first = rows.starts[0][0], end; first < row_end && !listing.thinned; first = end) {
            end = row_end - first > GROUP ? first + GROUP : row_end;
            Runs runs = runs_around(&grid, &rows, first, end - 1);
            if (runs.total <= MOST_GATHERED) {
                pairs_make_room(&pairs, GROUP * runs.total + LANES_PADDING);
                gather(&grid, &runs, &gathered);
                list_group(&grid, &gathered, runs.total, first, end, &pairs);
            } else {
                end = first + 1;
                runs = runs_around(&grid, &rows, first, first);
                pairs_make_room(&pairs, runs.total + LANES_PADDING);
                list_alone(shared_grid, &runs, first, &pairs);
            }
            listing.looks += (size_t)(end - first) * runs.total;
            listing.thinned = listing.looks > most_looks || pairs.count > most_pairs;
        }
    }
    *shared_pairs = pairs;
    return listing;
}

/* Bodies in one cell have slots side by side, so the few slots that follow one are the likeliest to be near it. */
static void list_few(const CubeGrid *grid, uint32_t begin, uint32_t end, Pairs *pairs) {
    pairs->count = 0;
    for (uint32_t slot = begin; slot < end; slot++) {
        uint32_t next = slot + 1, stop = end - next > CUBE_GRID_THINNED_PAIRS ? next + CUBE_GRID_THINNED_PAIRS : end;
        pairs_make_room(pairs, LANES_PADDING);
        pair_with(grid, pairs, slot, sieve(grid, blob_in(grid, slot), next, stop, pairs->b.items + pairs->count));
    }
}

static void pad(const CubeGrid *grid, int layer, Pairs *pairs) {
    pairs_make_room(pairs, LANES_PADDING);
    for (size_t i = pairs->count; i < pairs->count + LANES_PADDING; i++)
        pairs->a.items[i] = pairs->b.items[i] = cube_grid_layer_start(grid, layer);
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
