#include "base/lanes.h"
#include "space/loose_grid.h"

#define SLACK_PER_MOVE 1.6 /* few discs then leave their range in a tick, and cells stay small */
#define LEAST_SLACK 0.1    /* in radii, so that a moved disc always has room to roam */
#define MOVE_UNITS 1024.0F
#define MOST_COMPARED 500000000 /* sweeps in crowded cells: some tenths of a second */

static inline Ints belongs(Floats radius, const GridLevel *level) {
    return (radius > level->above) & (radius <= level->up_to);
}

/* Counts a level's discs, and finds its largest radius and the slack that they would like. */
static void survey_level(const LooseGrid *grid, GridLevel *level) {
    Ints counts = {0}, moves = {0}; /* summed as integers, so that the order of the discs does not matter */
    Floats largest = {0};
    for (size_t i = 0; i < grid->count; i += FLOAT_LANES) {
        Floats radius = floats_load(grid->radius.items + i);
        Floats move = floats_max(floats_abs(floats_load(grid->move_x.items + i)),
                                 floats_abs(floats_load(grid->move_y.items + i)));
        Ints here = belongs(radius, level);
        counts -= here;
        moves += here & floats_to_ints(MOVE_UNITS * floats_saturate(move / radius));
        largest = floats_max(largest, (Floats)(here & (Ints)radius));
    }
    double mean_move = 0;
    for (int lane = 0; lane < FLOAT_LANES; lane++) {
        level->count += (uint32_t)counts[lane];
        level->radius = greater(level->radius, largest[lane] + LOOSE_GRID_ROUNDING);
        mean_move += moves[lane];
    }
    mean_move /= MOVE_UNITS * greater(level->count, 1);
    level->slack = level->radius * greater(SLACK_PER_MOVE * mean_move, LEAST_SLACK);
}

void LANES_NAME(loose_grid_find_levels)(LooseGrid *grid) {
    Floats largest = {0};
    for (size_t i = 0; i < grid->count; i += FLOAT_LANES)
        largest = floats_max(largest, floats_load(grid->radius.items + i));
    float up_to = 0;
    for (int lane = 0; lane < FLOAT_LANES; lane++)
        up_to = largest[lane] > up_to ? largest[lane] : up_to;

    uint32_t placed = 0;
    for (grid->level_count = 0; placed < grid->count && grid->level_count < LOOSE_GRID_LEVELS;) {
        GridLevel *level = &grid->levels[grid->level_count++];
        *level = (GridLevel){
            .above = grid->level_count < LOOSE_GRID_LEVELS ? up_to / 4 : 0, .up_to = up_to, .first_slot = placed};
        survey_level(grid, level);
        placed += level->count;
        up_to /= 4;
    }
}

static inline void store_where(Ints where, uint32_t *to, Ints values) {
    ints_store(to, (where & values) | (~where & ints_load(to)));
}

/* Along one axis: which cell each disc is in, and whether its move may end too far from that or at the edge. */
static inline Ints cells_along(const GridLevel *level, Floats at, Floats move, Floats radius, float doubt,
                               Ints *strays) {
    float side = (float)level->side, cell = (float)level->cell;
    Ints cells = floats_to_ints(floats_min(floats_max((at + 1) * (side / 2), floats_splat(0)), floats_splat(side - 1)));
    Floats end = at + move, middle = (__builtin_convertvector(cells, Floats) + 0.5F) * cell - 1;
    *strays |= floats_abs(end - middle) > cell / 2 + (float)level->slack - doubt;
    *strays |= floats_max(floats_abs(at), floats_abs(end)) + radius > 1 - doubt;
    return cells;
}

void LANES_NAME(loose_grid_find_cells)(LooseGrid *shared_grid, int index, float sag) {
    const LooseGrid grid = *shared_grid; /* a copy, which the stores below cannot be suspected of changing */
    const GridLevel level = grid.levels[index];
    uint32_t *stray_list = grid.strays.items + grid.strays.count;
    for (uint32_t i = 0; i < grid.count; i += FLOAT_LANES) {
        Floats radius = floats_load(grid.radius.items + i);
        Ints here = belongs(radius, &level), strays = {0};
        Ints column = cells_along(&level, floats_load(grid.x.items + i), floats_load(grid.move_x.items + i), radius,
                                  LOOSE_GRID_ROUNDING, &strays);
        Ints row = cells_along(&level, floats_load(grid.y.items + i), floats_load(grid.move_y.items + i), radius,
                               LOOSE_GRID_ROUNDING + sag, &strays);
        store_where(here, grid.places.items + i, index << PLACE_LEVEL_SHIFT | row << PLACE_ROW_SHIFT | column);
        store_where(here, grid.cells.items + i, (int32_t)level.first_cell + row * level.side + column);
        stray_list += lanes_append8(stray_list, i, ints_mask(strays & here));
    }
    shared_grid->strays.count = (size_t)(stray_list - grid.strays.items);
}

typedef struct {
    float *x, *y, *radius;
} Sweeps;

static Sweeps sort_sweeps(const LooseGrid *grid, float margin) {
    Sweeps sweeps = {grid->sweep_x.items, grid->sweep_y.items, grid->sweep_radius.items};
    const float *x = grid->x.items, *y = grid->y.items, *move_x = grid->move_x.items, *move_y = grid->move_y.items,
                *radius = grid->radius.items;
    const uint32_t *order = grid->order.items, *cells = grid->cells.items;
    uint32_t *sweep_cells = grid->sweep_cells.items;
    for (size_t slot = 0, count = grid->count; slot < count; slot++) {
        uint32_t i = order[slot];
        float half_x = move_x[i] / 2, half_y = move_y[i] / 2,
              extent = 1.001F * sqrtf(half_x * half_x + half_y * half_y);
        sweeps.x[slot] = x[i] + half_x;
        sweeps.y[slot] = y[i] + half_y;
        sweeps.radius[slot] = radius[i] + margin + extent;
        sweep_cells[slot] = cells[i];
    }
    return sweeps;
}

/* Which of the eight sweeps from slot `first` meet that of slot `own`. */
static inline unsigned meeting(Sweeps sweeps, uint32_t own, uint32_t first) {
    Floats x = floats_load(sweeps.x + first) - sweeps.x[own], y = floats_load(sweeps.y + first) - sweeps.y[own];
    Floats reach = floats_load(sweeps.radius + first) + sweeps.radius[own];
    return ints_mask(x * x + y * y <= reach * reach);
}

/* Lanes past the `end` of a run are dropped: which discs they hold depends on the order within their cells. */
static inline void add_pair(const LooseGrid *grid, uint32_t slot, uint32_t other, uint32_t end, Pairs *pairs) {
    if (other >= end)
        return;
    pairs_make_room(pairs, 1);
    pairs->a.items[pairs->count] = grid->order.items[slot];
    pairs->b.items[pairs->count++] = grid->order.items[other];
}

/* Returns the number of sweeps compared. */
static size_t add_crowded(const LooseGrid *grid, Sweeps sweeps, uint32_t slot, uint32_t begin, uint32_t end,
                          Pairs *pairs) {
    for (uint32_t first = begin; first < end; first += FLOAT_LANES)
        for (unsigned hits = meeting(sweeps, slot, first); hits; hits &= hits - 1)
            add_pair(grid, slot, first + lanes_lowest(hits), end, pairs);
    return begin < end ? end - begin : 0;
}

/* Looking only to the right and at the row above finds each pair. Eight slots from the start of each of those two
 * runs nearly always cover it, and looking beyond its end, or round the edge of the grid, does no harm. Few sweeps
 * meet, so they are noted without a branch and listed afterwards. */
static bool list_level(const LooseGrid *grid, Sweeps sweeps, GridLevel level, size_t most, size_t *compared,
                       Pairs *pairs) {
    const uint32_t *starts = grid->starts.items, *cells = grid->sweep_cells.items;
    uint32_t *noted = grid->hits.items, side = (uint32_t)level.side, count = 0;
    for (uint32_t slot = level.first_slot; slot < level.first_slot + level.count; slot++) {
        uint32_t cell = cells[slot], row_end = starts[cell + 2], above = starts[cell + side - 1],
                 above_end = starts[cell + side + 2];
        unsigned hits = meeting(sweeps, slot, slot + 1) | meeting(sweeps, slot, above) << FLOAT_LANES;
        noted[count] = slot;
        noted[count + 1] = hits;
        count += hits ? 2 : 0;
        if (row_end - slot > FLOAT_LANES + 1 || above_end - above > FLOAT_LANES) {
            *compared += add_crowded(grid, sweeps, slot, slot + 1 + FLOAT_LANES, row_end, pairs);
            *compared += add_crowded(grid, sweeps, slot, above + FLOAT_LANES, above_end, pairs);
            if (pairs->count > most || *compared > MOST_COMPARED)
                return false;
        }
    }
    for (uint32_t i = 0; i < count && pairs->count <= most; i += 2) {
        uint32_t slot = noted[i], cell = cells[slot], above = starts[cell + side - 1];
        for (unsigned hits = noted[i + 1]; hits; hits &= hits - 1) {
            uint32_t lane = lanes_lowest(hits);
            bool beside = lane < FLOAT_LANES;
            add_pair(grid, slot, lane + (beside ? slot + 1 : above - FLOAT_LANES),
                     starts[cell + 2 + (beside ? 0 : side)], pairs);
        }
    }
    return pairs->count <= most;
}

bool LANES_NAME(loose_grid_pairs)(LooseGrid *grid, float sag, size_t most, Pairs *pairs) {
    Sweeps sweeps = sort_sweeps(grid, LOOSE_GRID_ROUNDING + sag / 2);
    size_t compared = 0;
    pairs->count = 0;
    for (int index = 0; index < grid->level_count; index++)
        if (!list_level(grid, sweeps, grid->levels[index], most, &compared, pairs))
            return false;
    return true;
}
