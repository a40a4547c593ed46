#include "space/loose_grid.h"

#include "base/sort.h"

#include <string.h>

enum { CELLS_PER_DISC = 2, CROWDED_CELLS_PER_DISC = 128, CROWDED = 12 };

static int cell_along(const GridLevel *level, double coordinate) {
    return (int)clamp((coordinate + 1) * (0.5 * level->side), 0, level->side - 1);
}

static uint32_t cell_index(const GridLevel *level, int column, int row) {
    return level->first_cell + (uint32_t)(row * level->side + column);
}

void loose_grid_resize(LooseGrid *grid, size_t count) {
    grid->count = count;
    FloatArray *floats[] = {&grid->x,      &grid->y,       &grid->move_x,  &grid->move_y,
                            &grid->radius, &grid->sweep_x, &grid->sweep_y, &grid->sweep_radius};
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        array_resize(floats[i], count + LANES_PADDING);
        memset(floats[i]->items + count, 0, LANES_PADDING * sizeof(float));
    }
    Indices *integers[] = {&grid->places, &grid->cells,       &grid->next_guest,
                           &grid->strays, &grid->sweep_cells, &grid->order};
    for (size_t i = 0; i < COUNT_OF(integers); i++)
        array_reserve(integers[i], count + LANES_PADDING);
    array_reserve(&grid->hits, 2 * count + 2);
}

static int finest_side(const GridLevel *level) {
    return (int)clamp(1 / (level->radius + level->slack), 1, LOOSE_GRID_MAX_SIDE);
}

static bool is_crowded(const LooseGrid *grid, uint32_t cells) {
    uint64_t cellmates = 0;
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint64_t held = grid->starts.items[cell + 1] - grid->starts.items[cell];
        cellmates += held * held;
    }
    return cellmates > CROWDED * grid->count;
}

/* Sorts with no more than `cells_per_disc`. Returns whether finer cells are both possible and needed. */
static bool sort_into_cells(LooseGrid *grid, int cells_per_disc, double sag) {
    uint32_t cells = 0;
    bool could_be_finer = false;
    LANES_CALL(loose_grid_find_levels)(grid);
    grid->strays.count = 0;
    for (int index = 0; index < grid->level_count; index++) {
        GridLevel *level = &grid->levels[index];
        if (level->count == 0)
            continue;
        level->first_cell = cells;
        level->side = (int)lesser(finest_side(level), sqrt((double)cells_per_disc * level->count));
        could_be_finer |= level->side < finest_side(level);
        level->cell = 2.0 / level->side;
        level->slack = greater(level->slack, level->cell / 2 - level->radius);
        uint32_t spare_cells = (uint32_t)level->side + 2; /* so that the top row too has a row above it to look at */
        cells += (uint32_t)(level->side * level->side) + spare_cells;
        LANES_CALL(loose_grid_find_cells)(grid, index, (float)sag);
    }
    sort_into_buckets(grid->cells.items, grid->count, cells, &grid->starts, &grid->order);
    array_resize(&grid->first_guest, cells);
    return could_be_finer && is_crowded(grid, cells);
}

void loose_grid_build(LooseGrid *grid, double sag) {
    int cells_per_disc = CELLS_PER_DISC;
    while (sort_into_cells(grid, cells_per_disc, sag) && cells_per_disc < CROWDED_CELLS_PER_DISC)
        cells_per_disc *= 8;
    memset(grid->first_guest.items, 0, grid->first_guest.count * sizeof(uint32_t));
    memset(grid->order.items + grid->count, 0, LANES_PADDING * sizeof(uint32_t));
}

/* Returns the number of cells. */
static inline size_t list_cells(const LooseGrid *grid, uint32_t first, uint32_t last, Indices *discs) {
    enum { AT_ONCE = LANES_PADDING };
    uint32_t begin = grid->starts.items[first], count = grid->starts.items[last + 1] - begin, done = 0;
    array_reserve(discs, discs->count + count + AT_ONCE);
    /* Copying a few too many is cheaper than a loop whose length cannot be predicted. */
    do {
        memcpy(discs->items + discs->count + done, grid->order.items + begin + done, AT_ONCE * sizeof(uint32_t));
    } while ((done += AT_ONCE) < count);
    discs->count += count;

    /* Guests are rare, and the usual run of up to three cells can be ruled out at a glance. */
    const uint32_t *guests = grid->first_guest.items;
    if (last - first < 3 && !(guests[first] | guests[first + 1] | guests[last]))
        return last - first + 1;
    for (uint32_t cell = first; cell <= last; cell++)
        for (uint32_t guest = guests[cell]; guest; guest = grid->next_guest.items[guest - 1])
            array_push(discs, guest - 1);
    return last - first + 1;
}

/* A disc that spans many cells can touch only those around its rim. */
static size_t list_rim(const LooseGrid *grid, const GridLevel *level, Box2 path, double radius, bool solid,
                       Indices *discs) {
    Vec2 centre = vec2_scale(vec2_add(path.low, path.high), 0.5);
    double doubt = vec2_length(vec2_sub(path.high, centre)) + 1.5 * level->slack;
    double outer = radius + level->radius + doubt, inner = solid ? radius - doubt : 0;
    size_t searched = 0;
    int last_row = cell_along(level, centre.y + outer);
    for (int row = cell_along(level, centre.y - outer); row <= last_row; row++) {
        double rise = fabs((row + 0.5) * level->cell - 1 - centre.y);
        double nearest = greater(rise - level->cell / 2, 0), farthest = rise + level->cell / 2;
        double chord = sqrt(greater(square(outer) - square(nearest), 0));
        double hollow = inner > farthest ? sqrt(square(inner) - square(farthest)) : 0;
        int left = cell_along(level, centre.x - chord), right = cell_along(level, centre.x + chord);
        int left_end = cell_along(level, centre.x - hollow), right_start = cell_along(level, centre.x + hollow);
        searched += list_cells(grid, cell_index(level, left, row), cell_index(level, left_end, row), discs);
        right_start += right_start == left_end;
        if (right_start <= right)
            searched += list_cells(grid, cell_index(level, right_start, row), cell_index(level, right, row), discs);
    }
    return searched;
}

size_t loose_grid_near(const LooseGrid *grid, int first_level, Box2 path, double radius, bool solid, Indices *discs) {
    size_t searched = 0;
    discs->count = 0;
    for (int index = first_level; index < grid->level_count; index++) {
        const GridLevel *level = &grid->levels[index];
        if (level->count == 0)
            continue;
        if (radius > 3 * level->cell) {
            searched += list_rim(grid, level, path, radius, solid, discs);
            continue;
        }
        double reach = radius + level->radius + level->slack;
        int left = cell_along(level, path.low.x - reach), right = cell_along(level, path.high.x + reach);
        int last_row = cell_along(level, path.high.y + reach);
        for (int row = cell_along(level, path.low.y - reach); row <= last_row; row++)
            searched += list_cells(grid, cell_index(level, left, row), cell_index(level, right, row), discs);
    }
    return searched;
}

static int column_of(uint32_t place) {
    return (int)(place % LOOSE_GRID_MAX_SIDE);
}

static int row_of(uint32_t place) {
    return column_of(place >> PLACE_ROW_SHIFT);
}

static uint32_t level_of(uint32_t place) {
    return (place & ~(uint32_t)PLACE_GUEST) >> PLACE_LEVEL_SHIFT;
}

void loose_grid_fetch(const LooseGrid *grid, uint32_t disc) {
    uint32_t place = grid->places.items[disc];
    const GridLevel *level = &grid->levels[level_of(place)];
    for (int row = row_of(place) - (row_of(place) > 0); row <= row_of(place) + 1; row++) {
        uint32_t cell = cell_index(level, column_of(place), row);
        __builtin_prefetch(&grid->starts.items[cell]);
        __builtin_prefetch(&grid->first_guest.items[cell]);
    }
}

Box2 loose_grid_range(const LooseGrid *grid, uint32_t disc) {
    uint32_t place = grid->places.items[disc];
    const GridLevel *level = &grid->levels[level_of(place)];
    Vec2 corner = {column_of(place) * level->cell - 1, row_of(place) * level->cell - 1};
    double before = level->slack, after = level->cell + level->slack;
    return (Box2){{corner.x - before, corner.y - before}, {corner.x + after, corner.y + after}};
}

void loose_grid_move(LooseGrid *grid, uint32_t disc, Vec2 centre) {
    uint32_t *place = &grid->places.items[disc], *next = grid->next_guest.items;
    const GridLevel *level = &grid->levels[level_of(*place)];
    if (*place & PLACE_GUEST) {
        uint32_t *link = &grid->first_guest.items[cell_index(level, column_of(*place), row_of(*place))];
        while (*link != disc + 1)
            link = &next[*link - 1];
        *link = next[disc];
    }
    int column = cell_along(level, centre.x), row = cell_along(level, centre.y);
    *place = PLACE_GUEST | level_of(*place) << PLACE_LEVEL_SHIFT | (uint32_t)(row << PLACE_ROW_SHIFT | column);
    uint32_t *first = &grid->first_guest.items[cell_index(level, column, row)];
    next[disc] = *first;
    *first = disc + 1;
}

void loose_grid_free(LooseGrid *grid) {
    void *owned[] = {grid->x.items,       grid->y.items,           grid->move_x.items,       grid->move_y.items,
                     grid->radius.items,  grid->places.items,      grid->cells.items,        grid->order.items,
                     grid->starts.items,  grid->first_guest.items, grid->next_guest.items,   grid->strays.items,
                     grid->sweep_x.items, grid->sweep_y.items,     grid->sweep_radius.items, grid->sweep_cells.items,
                     grid->hits.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    *grid = (LooseGrid){0};
}
