#include "space/loose_grid.h"

#include "base/invariant.h"
#include "base/sort.h"
#include "base/threads.h"

#include <string.h>

enum { CELLS_PER_DISC = 2, CROWDED_CELLS_PER_DISC = 128, CROWDED = 3 };

static int column_at(const GridLevel *level, double x) {
    return (int)clamp((x - level->corner.x) * level->per_cell, 0, level->side - 1);
}

static int row_at(const GridLevel *level, double y) {
    return (int)clamp((y - level->corner.y) * level->per_cell, 0, level->rows - 1);
}

static uint32_t cell_index(const GridLevel *level, int column, int row) {
    return level->first_cell + (uint32_t)(row * level->side + column);
}

void loose_grid_resize(LooseGrid *grid, size_t count) {
    enum { SPARE = 3 * LANES_PADDING }; /* a vector may begin more than a vector past the last disc */
    grid->count = count;
    FloatArray *floats[] = {
        &grid->x,        &grid->y,        &grid->move_x,       &grid->move_y,       &grid->radius,
        &grid->course_x, &grid->course_y, &grid->course_far_x, &grid->course_far_y, &grid->course_radius};
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        array_resize(floats[i], count + SPARE);
        memset(floats[i]->items + count, 0, SPARE * sizeof(float));
    }
    Indices *integers[] = {&grid->places, &grid->cells,      &grid->next_guest,
                           &grid->strays, &grid->slot_cells, &grid->order};
    for (size_t i = 0; i < COUNT_OF(integers); i++)
        array_reserve(integers[i], count + SPARE);
    for (size_t slot = count; slot < count + SPARE; slot++)
        grid->slot_cells.items[slot] = INT32_MAX;
}

static int finest_side(const GridLevel *level, double width) {
    return (int)clamp(width / 2 / (level->radius + level->slack), 1, LOOSE_GRID_MAX_SIDE);
}

static bool is_crowded(const LooseGrid *grid, uint32_t cells) {
    uint64_t cellmates = 0;
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint64_t held = grid->starts.items[cell + 1] - grid->starts.items[cell];
        cellmates += held * held;
    }
    return cellmates > CROWDED * grid->count;
}

/* Square cells, `count` of them along the arena's longer side. A row has three if it can, so that the cells round one
 * are all different. */
static void lay_cells(GridLevel *level, Vec2 half, int count) {
    double length = 2 * greater(half.x, half.y);
    level->corner = vec2_scale(half, -1);
    level->cell = length / count;
    level->per_cell = count / length;
    level->side = (int)clamp(ceil(2 * half.x * level->per_cell), lesser(count, 3), count);
    level->rows = (int)clamp(ceil(2 * half.y * level->per_cell), 1, count);
    level->slack = greater(level->slack, level->cell / 2 - level->radius);
}

/* They go in one more cell, which is next to no other. */
static void set_absent_aside(LooseGrid *grid, uint32_t cell) {
    for (size_t disc = 0; disc < grid->count; disc++) {
        if (grid->radius.items[disc] == 0) {
            grid->cells.items[disc] = cell;
            grid->places.items[disc] = 0;
        }
    }
}

/* Sorts with about `cells_per_disc` at most. Returns whether finer cells are both possible and needed. */
static bool sort_into_cells(LooseGrid *grid, Vec2 half, int cells_per_disc) {
    double length = 2 * greater(half.x, half.y), oblong = greater(half.x, half.y) / lesser(half.x, half.y);
    uint32_t cells = 0;
    bool could_be_finer = false;
    LANES_CALL(loose_grid_find_levels)(grid);
    grid->strays.count = 0;
    for (int index = 0; index < grid->level_count; index++) {
        GridLevel *level = &grid->levels[index];
        if (level->count == 0)
            continue;
        double wanted = lesser(sqrt(oblong * cells_per_disc * level->count), (double)cells_per_disc * level->count);
        int count = (int)lesser(finest_side(level, length), wanted);
        could_be_finer |= count < finest_side(level, length);
        INVARIANT(count >= 1 && count <= LOOSE_GRID_MAX_SIDE);
        lay_cells(level, half, count);
        uint32_t spare_cells = (uint32_t)level->side + 2; /* at each end, so that every cell has eight around it */
        level->first_cell = cells + spare_cells;
        cells = level->first_cell + (uint32_t)(level->rows * level->side) + spare_cells;
        LANES_CALL(loose_grid_find_cells)(grid, index);
    }
    uint32_t in_use = cells;
    if (grid->absent > 0)
        set_absent_aside(grid, cells++);
    sort_again_into_buckets(grid->cells.items, grid->count, cells, &grid->starts, &grid->order);
    INVARIANT(grid->starts.items[cells] == grid->count);
    array_resize(&grid->first_guest, cells);
    return could_be_finer && is_crowded(grid, in_use);
}

void loose_grid_build(LooseGrid *grid, Vec2 half) {
    int cells_per_disc = CELLS_PER_DISC << grid->fineness;
    grid->half_x = (float)half.x;
    grid->half_y = (float)half.y;
    grid->extent = (float)greater(greater(half.x, half.y), greater(grid->beyond, 1));
    while (sort_into_cells(grid, half, cells_per_disc) && cells_per_disc < CROWDED_CELLS_PER_DISC)
        cells_per_disc = CELLS_PER_DISC << (grid->fineness += 2);
    const size_t cells = grid->first_guest.count;
    OMP_FOR_IF(
        grid->count >= LOOSE_GRID_WORTH_THREADS, schedule(static),
        for (size_t part = 0; part < LOOSE_GRID_PARTS; part++) {
            size_t first = cells * part / LOOSE_GRID_PARTS, end = cells * (part + 1) / LOOSE_GRID_PARTS;
            memset(grid->first_guest.items + first, 0, (end - first) * sizeof(uint32_t));
        })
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
    int last_row = row_at(level, centre.y + outer);
    for (int row = row_at(level, centre.y - outer); row <= last_row; row++) {
        double rise = fabs((row + 0.5) * level->cell + level->corner.y - centre.y);
        double nearest = greater(rise - level->cell / 2, 0), farthest = rise + level->cell / 2;
        double chord = sqrt(greater(square(outer) - square(nearest), 0));
        double hollow = inner > farthest ? sqrt(square(inner) - square(farthest)) : 0;
        int left = column_at(level, centre.x - chord), right = column_at(level, centre.x + chord);
        int left_end = column_at(level, centre.x - hollow), right_start = column_at(level, centre.x + hollow);
        searched += list_cells(grid, cell_index(level, left, row), cell_index(level, left_end, row), discs);
        right_start += right_start == left_end;
        if (right_start <= right)
            searched += list_cells(grid, cell_index(level, right_start, row), cell_index(level, right, row), discs);
    }
    return searched;
}

static size_t list_level(const LooseGrid *grid, const GridLevel *level, Box2 path, double radius, bool solid,
                         Indices *discs) {
    if (level->count == 0)
        return 0;
    if (radius > 3 * level->cell && grid->beyond == 0)
        return list_rim(grid, level, path, radius, solid, discs);
    size_t searched = 0;
    double reach = radius + level->radius + level->slack;
    int left = column_at(level, path.low.x - reach), right = column_at(level, path.high.x + reach);
    int last_row = row_at(level, path.high.y + reach);
    for (int row = row_at(level, path.low.y - reach); row <= last_row; row++)
        searched += list_cells(grid, cell_index(level, left, row), cell_index(level, right, row), discs);
    return searched;
}

size_t loose_grid_near(const LooseGrid *grid, int first_level, Box2 path, double radius, bool solid, Indices *discs) {
    size_t searched = 0;
    discs->count = 0;
    for (int index = first_level; index < grid->level_count; index++)
        searched += list_level(grid, &grid->levels[index], path, radius, solid, discs);
    return searched;
}

size_t loose_grid_near_other_sizes(const LooseGrid *grid, uint32_t disc, Box2 path, double radius, Indices *discs) {
    size_t searched = 0;
    for (int index = 0; index < grid->level_count; index++)
        if (index != (int)place_level(grid->places.items[disc]))
            searched += list_level(grid, &grid->levels[index], path, radius, true, discs);
    return searched;
}

Box2 loose_grid_open_range(const GridLevel *level, uint32_t place, Box2 range) {
    const double far = 1e60; /* but finite, so that the time to get there can be worked out */
    int column = (int)place_column(place), row = (int)place_row(place);
    return (Box2){{column > 0 ? range.low.x : -far, row > 0 ? range.low.y : -far},
                  {column < level->side - 1 ? range.high.x : far, row < level->rows - 1 ? range.high.y : far}};
}

void loose_grid_move(LooseGrid *grid, uint32_t disc, Vec2 centre) {
    INVARIANT(disc < grid->count && isfinite(centre.x + centre.y));
    uint32_t *place = &grid->places.items[disc], *next = grid->next_guest.items;
    const GridLevel *level = &grid->levels[place_level(*place)];
    if (*place & PLACE_GUEST) {
        uint32_t *link = &grid->first_guest.items[place_cell(level, *place)];
        while (*link != disc + 1)
            link = &next[*link - 1];
        *link = next[disc];
    }
    int column = column_at(level, centre.x), row = row_at(level, centre.y);
    *place = PLACE_GUEST | place_level(*place) << PLACE_LEVEL_SHIFT | (uint32_t)(row << PLACE_ROW_SHIFT | column);
    uint32_t *first = &grid->first_guest.items[cell_index(level, column, row)];
    next[disc] = *first;
    *first = disc + 1;
}

void loose_grid_free(LooseGrid *grid) {
    void *owned[] = {grid->x.items,
                     grid->y.items,
                     grid->move_x.items,
                     grid->move_y.items,
                     grid->radius.items,
                     grid->places.items,
                     grid->cells.items,
                     grid->order.items,
                     grid->starts.items,
                     grid->first_guest.items,
                     grid->next_guest.items,
                     grid->strays.items,
                     grid->course_x.items,
                     grid->course_y.items,
                     grid->course_far_x.items,
                     grid->course_far_y.items,
                     grid->course_radius.items,
                     grid->slot_cells.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    *grid = (LooseGrid){0};
}

void bends_resize(Bends *bends, size_t count) {
    bends->count = count;
    Indices *integers[] = {&bends->discs, &bends->slots, &bends->hits};
    for (size_t i = 0; i < COUNT_OF(integers); i++) {
        array_resize(integers[i], count + LANES_PADDING);
        memset(integers[i]->items + count, 0, LANES_PADDING * sizeof(uint32_t));
    }
    FloatArray *floats[] = {&bends->elapsed, &bends->x, &bends->y, &bends->move_x, &bends->move_y, &bends->radius};
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        array_resize(floats[i], count + LANES_PADDING);
        memset(floats[i]->items + count, 0, LANES_PADDING * sizeof(float));
    }
}

void bends_free(Bends *bends) {
    void *owned[] = {bends->discs.items,  bends->slots.items,  bends->elapsed.items, bends->x.items,   bends->y.items,
                     bends->move_x.items, bends->move_y.items, bends->radius.items,  bends->hits.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    *bends = (Bends){0};
}

enum { ROWS_AROUND = 4 };

/* Two that touch are nearly always in one row or in two that are neighbours. This gives the first cell of each of the
 * four rows around those. */
static inline void find_rows_around(const LooseGrid *grid, const uint32_t discs[2], size_t cells[ROWS_AROUND]) {
    uint32_t a = grid->cells.items[discs[0]], b = grid->cells.items[discs[1]];
    size_t side = (size_t)grid->levels[place_level(grid->places.items[discs[a > b]])].side;
    size_t lower = (a < b ? a : b) - 1, upper = (a < b ? b : a) - 1;
    cells[0] = lower - side;
    cells[1] = lower;
    cells[2] = lower + side;
    cells[3] = upper + side < grid->first_guest.count ? upper + side : upper;
}

void loose_grid_fetch_cells(const LooseGrid *grid, const uint32_t discs[2]) {
    size_t cells[ROWS_AROUND];
    find_rows_around(grid, discs, cells);
    for (size_t row = 0; row < ROWS_AROUND; row++) {
        __builtin_prefetch(&grid->starts.items[cells[row]]);
        __builtin_prefetch(&grid->starts.items[cells[row]] + 3);
        __builtin_prefetch(&grid->first_guest.items[cells[row]] + 1);
    }
}

void loose_grid_fetch_courses(const LooseGrid *grid, const uint32_t discs[2]) {
    size_t cells[ROWS_AROUND];
    find_rows_around(grid, discs, cells);
    for (size_t row = 0; row < ROWS_AROUND; row++) {
        for (size_t end = 0, slot = grid->starts.items[cells[row]]; end < 2; end++, slot += LANES_PADDING - 1) {
            __builtin_prefetch(&grid->course_x.items[slot]);
            __builtin_prefetch(&grid->course_y.items[slot]);
            __builtin_prefetch(&grid->course_far_x.items[slot]);
            __builtin_prefetch(&grid->course_far_y.items[slot]);
            __builtin_prefetch(&grid->course_radius.items[slot]);
            __builtin_prefetch(&grid->order.items[slot]);
        }
    }
}
