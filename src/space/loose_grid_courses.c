#include "space/loose_grid_courses.h"

#include <string.h>

void bends_resize(Bends *bends, size_t count) {
    bends->count = count;
    array_resize(&bends->slots, count + LANES_PADDING);
    array_resize(&bends->hits, count + LANES_PADDING);
    FloatArray *floats[] = {&bends->elapsed, &bends->x, &bends->y, &bends->move_x, &bends->move_y, &bends->radius};
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        array_resize(floats[i], count + LANES_PADDING);
        memset(floats[i]->items + count, 0, LANES_PADDING * sizeof(float));
    }
    memset(bends->slots.items + count, 0, LANES_PADDING * sizeof(uint32_t));
}

void bends_free(Bends *bends) {
    void *owned[] = {bends->slots.items,  bends->elapsed.items, bends->x.items,      bends->y.items,
                     bends->move_x.items, bends->move_y.items,  bends->radius.items, bends->hits.items};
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
