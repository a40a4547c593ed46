#include "space/loose_grid.h"

#include "base/sort.h"

#include <string.h>

#define ROUNDING 1e-6      /* covers what floats lose of a position in the arena */
#define SLACK_PER_MOVE 2.2 /* about one disc in fifty moves farther than this times the mean */
#define LEAST_SLACK 0.1    /* in radii, so that a moved disc always has room to roam */
enum { MAX_SIDE = 4096, CELLS_PER_DISC = 2, CROWDED_CELLS_PER_DISC = 128, CROWDED = 12 };

static int cell_along(const GridLevel *level, double coordinate) {
    return (int)clamp((coordinate + 1) * (0.5 * level->side), 0, level->side - 1);
}

static uint32_t cell_index(const GridLevel *level, int column, int row) {
    return level->first_cell + (uint32_t)(row * level->side + column);
}

/* Gives each disc its level, and each level its largest radius and the slack that its discs would like. */
static void sort_into_levels(LooseGrid *grid) {
    enum { MOVE_UNITS = 1024 };
    const Sweep *sweeps = grid->sweeps.items;
    float largest = 0;
    for (size_t i = 0; i < grid->sweeps.count; i++)
        largest = sweeps[i].radius > largest ? sweeps[i].radius : largest;

    /* Moves are summed as integers, so the grid does not depend on the order of the discs. */
    uint64_t moves[LOOSE_GRID_LEVELS] = {0};
    memset(grid->levels, 0, sizeof grid->levels);
    grid->level_count = 0;
    for (size_t i = 0; i < grid->sweeps.count; i++) {
        uint8_t index = 0;
        float scaled = sweeps[i].radius;
        for (; scaled * 4 <= largest && index + 1 < LOOSE_GRID_LEVELS; index++)
            scaled *= 4;
        GridLevel *level = &grid->levels[index];
        level->count++;
        if (sweeps[i].radius > level->radius)
            level->radius = sweeps[i].radius;
        double move = greater(fabsf(sweeps[i].move_x), fabsf(sweeps[i].move_y));
        moves[index] += (uint32_t)(MOVE_UNITS * lesser(move / sweeps[i].radius, 1));
        grid->unsorted_places.items[i].level = index;
    }
    uint32_t slot = 0;
    for (int index = 0; index < LOOSE_GRID_LEVELS; index++) {
        GridLevel *level = &grid->levels[index];
        level->first_slot = slot;
        slot += level->count;
        if (level->count == 0)
            continue;
        double mean_move = (double)moves[index] / MOVE_UNITS / level->count;
        level->radius += ROUNDING;
        level->slack = level->radius * greater(SLACK_PER_MOVE * mean_move, LEAST_SLACK);
        grid->level_count = index + 1;
    }
}

static int finest_side(const GridLevel *level) {
    return (int)clamp(1 / (level->radius + level->slack), 1, MAX_SIDE);
}

/* Sorts with no more than `cells_per_disc`. Returns whether finer cells are both possible and needed. */
static bool sort_into_cells(LooseGrid *grid, int cells_per_disc) {
    uint32_t cells = 0;
    bool could_be_finer = false;
    for (int index = 0; index < grid->level_count; index++) {
        GridLevel *level = &grid->levels[index];
        level->first_cell = cells;
        if (level->count == 0)
            continue;
        level->side = (int)lesser(finest_side(level), sqrt((double)cells_per_disc * level->count));
        could_be_finer |= level->side < finest_side(level);
        cells += (uint32_t)(level->side * level->side);
    }
    size_t count = grid->sweeps.count;
    for (size_t i = 0; i < count; i++) {
        GridPlace *place = &grid->unsorted_places.items[i];
        const GridLevel *level = &grid->levels[place->level];
        int column = cell_along(level, grid->sweeps.items[i].x), row = cell_along(level, grid->sweeps.items[i].y);
        *place = (GridPlace){(uint16_t)column, (uint16_t)row, place->level, false};
        grid->unsorted_cells.items[i] = cell_index(level, column, row);
    }
    sort_into_buckets(grid->unsorted_cells.items, count, cells, &grid->starts, &grid->order);
    array_resize(&grid->first_guest, cells);
    if (!could_be_finer)
        return false;

    uint64_t cellmates = 0;
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint64_t held = grid->starts.items[cell + 1] - grid->starts.items[cell];
        cellmates += held * held;
    }
    return cellmates > CROWDED * count;
}

static void copy_in_sorted_order(LooseGrid *grid) {
    size_t count = grid->sweeps.count;
    FloatArray *columns[] = {&grid->x, &grid->y, &grid->move_x, &grid->move_y, &grid->radius};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        array_resize(columns[i], count + LANES_PADDING);
        memset(columns[i]->items + count, 0, LANES_PADDING * sizeof(float));
    }
    array_resize(&grid->places, count);
    for (size_t slot = 0; slot < count; slot++) {
        uint32_t i = grid->order.items[slot];
        Sweep sweep = grid->sweeps.items[i];
        grid->places.items[slot] = grid->unsorted_places.items[i];
        grid->x.items[slot] = sweep.x;
        grid->y.items[slot] = sweep.y;
        grid->move_x.items[slot] = sweep.move_x;
        grid->move_y.items[slot] = sweep.move_y;
        grid->radius.items[slot] = sweep.radius + (float)ROUNDING * (1 + fabsf(sweep.move_x) + fabsf(sweep.move_y));
    }
}

void loose_grid_build(LooseGrid *grid) {
    size_t count = grid->sweeps.count;
    array_resize(&grid->unsorted_places, count);
    array_resize(&grid->unsorted_cells, count);
    array_resize(&grid->next_guest, count);
    sort_into_levels(grid);
    int cells_per_disc = CELLS_PER_DISC;
    while (sort_into_cells(grid, cells_per_disc) && cells_per_disc < CROWDED_CELLS_PER_DISC)
        cells_per_disc *= 8;
    for (int index = 0; index < grid->level_count; index++) {
        GridLevel *level = &grid->levels[index];
        level->cell = level->count > 0 ? 2.0 / level->side : 0;
        level->slack = greater(level->slack, level->cell / 2 - level->radius);
    }
    memset(grid->first_guest.items, 0, grid->first_guest.count * sizeof(uint32_t));
    copy_in_sorted_order(grid);
}

static inline void list_cells(const LooseGrid *grid, uint32_t first, uint32_t last, Indices *slots) {
    enum { AT_ONCE = 4 };
    uint32_t begin = grid->starts.items[first], end = grid->starts.items[last + 1];
    array_reserve(slots, slots->count + (end - begin) + AT_ONCE);
    /* Writing a few too many is cheaper than a loop whose length cannot be predicted. */
    uint32_t *out = slots->items + slots->count, slot = begin;
    do {
        for (int i = 0; i < AT_ONCE; i++)
            *out++ = slot++;
    } while (slot < end);
    slots->count += end - begin;
    for (uint32_t cell = first; cell <= last; cell++)
        for (uint32_t guest = grid->first_guest.items[cell]; guest; guest = grid->next_guest.items[guest - 1])
            array_push(slots, guest - 1);
}

/* A disc that spans many cells can touch only those around its rim. */
static void list_rim(const LooseGrid *grid, const GridLevel *level, Box2 path, double radius, bool solid,
                     Indices *slots) {
    Vec2 centre = vec2_scale(vec2_add(path.low, path.high), 0.5);
    double doubt = vec2_length(vec2_sub(path.high, centre)) + 1.5 * level->slack;
    double outer = radius + level->radius + doubt, inner = solid ? radius - doubt : 0;
    int last_row = cell_along(level, centre.y + outer);
    for (int row = cell_along(level, centre.y - outer); row <= last_row; row++) {
        double rise = fabs((row + 0.5) * level->cell - 1 - centre.y);
        double nearest = greater(rise - level->cell / 2, 0), farthest = rise + level->cell / 2;
        double chord = sqrt(greater(square(outer) - square(nearest), 0));
        double hollow = inner > farthest ? sqrt(square(inner) - square(farthest)) : 0;
        int left = cell_along(level, centre.x - chord), right = cell_along(level, centre.x + chord);
        int left_end = cell_along(level, centre.x - hollow), right_start = cell_along(level, centre.x + hollow);
        list_cells(grid, cell_index(level, left, row), cell_index(level, left_end, row), slots);
        right_start += right_start == left_end;
        if (right_start <= right)
            list_cells(grid, cell_index(level, right_start, row), cell_index(level, right, row), slots);
    }
}

void loose_grid_near(const LooseGrid *grid, int first_level, Box2 path, double radius, bool solid, Indices *slots) {
    slots->count = 0;
    for (int index = first_level; index < grid->level_count; index++) {
        const GridLevel *level = &grid->levels[index];
        if (level->count == 0)
            continue;
        if (radius > 3 * level->cell) {
            list_rim(grid, level, path, radius, solid, slots);
            continue;
        }
        double reach = radius + level->radius + level->slack;
        int left = cell_along(level, path.low.x - reach), right = cell_along(level, path.high.x + reach);
        int last_row = cell_along(level, path.high.y + reach);
        for (int row = cell_along(level, path.low.y - reach); row <= last_row; row++)
            list_cells(grid, cell_index(level, left, row), cell_index(level, right, row), slots);
    }
}

Box2 loose_grid_range(const LooseGrid *grid, uint32_t slot) {
    GridPlace place = grid->places.items[slot];
    const GridLevel *level = &grid->levels[place.level];
    Vec2 corner = {place.column * level->cell - 1, place.row * level->cell - 1};
    double before = level->slack, after = level->cell + level->slack;
    return (Box2){{corner.x - before, corner.y - before}, {corner.x + after, corner.y + after}};
}

void loose_grid_move(LooseGrid *grid, uint32_t slot, Vec2 centre) {
    GridPlace *place = &grid->places.items[slot];
    const GridLevel *level = &grid->levels[place->level];
    uint32_t *next = grid->next_guest.items;
    if (place->guest) {
        uint32_t *link = &grid->first_guest.items[cell_index(level, place->column, place->row)];
        while (*link != slot + 1)
            link = &next[*link - 1];
        *link = next[slot];
    }
    *place =
        (GridPlace){(uint16_t)cell_along(level, centre.x), (uint16_t)cell_along(level, centre.y), place->level, true};
    uint32_t *first = &grid->first_guest.items[cell_index(level, place->column, place->row)];
    next[slot] = *first;
    *first = slot + 1;
}

void loose_grid_free(LooseGrid *grid) {
    void *owned[] = {grid->sweeps.items,        grid->order.items,      grid->starts.items,
                     grid->places.items,        grid->x.items,          grid->y.items,
                     grid->move_x.items,        grid->move_y.items,     grid->radius.items,
                     grid->first_guest.items,   grid->next_guest.items, grid->unsorted_places.items,
                     grid->unsorted_cells.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    *grid = (LooseGrid){0};
}
