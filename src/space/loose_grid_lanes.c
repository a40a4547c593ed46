/* Sorting the discs into the levels and cells of a loose grid. */
#include "space/loose_grid_lanes.h"

#define SLACK_PER_MOVE 1.6 /* few discs then leave their range in a tick, and cells stay small */
#define LEAST_SLACK 0.1    /* in radii, so that a moved disc always has room to roam */
#define MOVE_UNITS 1024.0F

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
        level->radius = greater(level->radius, largest[lane] + LOOSE_GRID_ROUNDING * grid->extent);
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

void LANES_NAME(loose_grid_find_cells)(LooseGrid *shared_grid, int index, float sag) {
    const LooseGrid grid = *shared_grid; /* a copy, which the stores below cannot be suspected of changing */
    const GridLevel level = grid.levels[index];
    uint32_t *stray_list = grid.strays.items + grid.strays.count;
    for (uint32_t i = 0; i < grid.count; i += FLOAT_LANES) {
        Floats radius = floats_load(grid.radius.items + i);
        Ints here = belongs(radius, &level), strays = {0};
        Floats x = floats_load(grid.x.items + i), y = floats_load(grid.y.items + i);
        Ints column = cells_along(&level, (float)level.corner.x, grid.half_x, x, x + floats_load(grid.move_x.items + i),
                                  radius, floats_splat(LOOSE_GRID_ROUNDING * grid.extent), &strays);
        Ints row = cells_along(&level, (float)level.corner.y, grid.half_y, y, y + floats_load(grid.move_y.items + i),
                               radius, floats_splat(LOOSE_GRID_ROUNDING * grid.extent + sag), &strays);
        store_where(here, grid.places.items + i, index << PLACE_LEVEL_SHIFT | row << PLACE_ROW_SHIFT | column);
        store_where(here, grid.cells.items + i, (int32_t)level.first_cell + row * level.side + column);
        stray_list += lanes_append(stray_list, i, ints_mask(strays & here));
    }
    shared_grid->strays.count = (size_t)(stray_list - grid.strays.items);
}
