#include "space/stroke_grid.h"

#include "base/invariant.h"

#include <string.h>

enum { MOST_ENTRIES = 2000000 };

#define ROUNDING 1e-12
#define MARGIN 0.01 /* in half widths */

typedef struct {
    int first, last;
} Span;

static Span span_of(const StrokeGrid *grid, double low, double high) {
    return (Span){stroke_grid_cell_along(grid, low), stroke_grid_cell_along(grid, high)};
}

static Span rows_of(const StrokeGrid *grid, const Stroke *stroke) {
    Box2 line = box_between(stroke->from, stroke->to);
    return span_of(grid, line.low.y - stroke->half.y - (grid->margin + ROUNDING),
                   line.high.y + stroke->half.y + (grid->margin + ROUNDING));
}

/* Cuts the line down to the part from which the pen reaches this row. */
static Span columns_of(const StrokeGrid *grid, const Stroke *stroke, int row) {
    Vec2 along = vec2_sub(stroke->to, stroke->from);
    double cell = 2 * grid->half / grid->side, middle = (row + 0.5) * cell - grid->half,
           reach = cell / 2 + stroke->half.y + (grid->margin + ROUNDING);
    double enters = 0, leaves = 1;
    if (along.y != 0) {
        enters = clamp((middle - reach - stroke->from.y) / along.y, 0, 1);
        leaves = clamp((middle + reach - stroke->from.y) / along.y, 0, 1);
    }
    Box2 part = box_between(vec2_add_scaled(stroke->from, along, enters), vec2_add_scaled(stroke->from, along, leaves));
    return span_of(grid, part.low.x - stroke->half.x - (grid->margin + ROUNDING),
                   part.high.x + stroke->half.x + (grid->margin + ROUNDING));
}

static size_t count_entries(const StrokeGrid *grid) {
    size_t count = 0;
    for (size_t i = 0; i < grid->strokes.count; i++) {
        Span rows = rows_of(grid, &grid->strokes.items[i]);
        for (int row = rows.first; row <= rows.last; row++) {
            Span columns = columns_of(grid, &grid->strokes.items[i], row);
            count += (size_t)(columns.last - columns.first) + 1;
        }
    }
    return count;
}

/* Moves on the cursor of each cell that each stroke crosses. With `entries`, it first writes the stroke there. */
static void visit_cells(const StrokeGrid *grid, uint32_t *cursors, uint32_t *entries) {
    for (size_t i = 0; i < grid->strokes.count; i++) {
        const Stroke *stroke = &grid->strokes.items[i];
        Span rows = rows_of(grid, stroke);
        for (int row = rows.first; row <= rows.last; row++) {
            Span columns = columns_of(grid, stroke, row);
            for (int column = columns.first; column <= columns.last; column++) {
                uint32_t place = cursors[row * grid->side + column]++;
                if (entries)
                    entries[place] = (uint32_t)i;
            }
        }
    }
}

static Box2 bounds_of(const Stroke *stroke) {
    Box2 line = box_between(stroke->from, stroke->to);
    return box_grown((Box2){vec2_sub(line.low, stroke->half), vec2_add(line.high, stroke->half)}, ROUNDING);
}

static void set_side(StrokeGrid *grid, int side) {
    grid->side = side;
    grid->per_cell = 0.5 * side / grid->half;
}

void stroke_grid_build(StrokeGrid *grid, Vec2 half, int finest) {
    grid->half = greater(half.x, half.y);
    grid->margin = MARGIN * grid->half;
    array_resize(&grid->bounds, grid->strokes.count);
    for (size_t i = 0; i < grid->strokes.count; i++)
        grid->bounds.items[i] = bounds_of(&grid->strokes.items[i]);

    /* Many large strokes on a fine grid would eat the memory. */
    set_side(grid, grid->strokes.count > 0 ? finest : 1);
    while (grid->side > 1 && count_entries(grid) > MOST_ENTRIES)
        set_side(grid, grid->side / 2);

    /* A counting sort. Cell c's cursor is starts[c + 1], which ends up at the start of the next cell. */
    size_t cells = (size_t)grid->side * (size_t)grid->side;
    array_resize(&grid->starts, cells + 2);
    uint32_t *starts = memset(grid->starts.items, 0, grid->starts.count * sizeof(uint32_t));
    visit_cells(grid, starts + 2, NULL);
    for (size_t i = 1; i < grid->starts.count; i++)
        starts[i] += starts[i - 1];
    array_resize(&grid->entries, starts[cells + 1] + 1);
    grid->entries.items[--grid->entries.count] = 0;
    visit_cells(grid, starts + 1, grid->entries.items);
    INVARIANT(starts[0] == 0 && starts[cells] == grid->entries.count);
}

void stroke_grid_free(StrokeGrid *grid) {
    array_free(&grid->strokes);
    array_free(&grid->starts);
    array_free(&grid->entries);
    array_free(&grid->bounds);
}

/* The entries already allow for the margin, so a search may stop that far short of its ends. */
static Span span_to_search(const StrokeGrid *grid, double low, double high) {
    double middle = (low + high) / 2;
    return span_of(grid, lesser(low + grid->margin, middle), greater(high - grid->margin, middle));
}

size_t stroke_grid_near(const StrokeGrid *grid, Box2 box, Indices *items) {
    items->count = 0;
    if (grid->entries.count == 0)
        return 0;
    Span rows = span_to_search(grid, box.low.y, box.high.y), columns = span_to_search(grid, box.low.x, box.high.x);
    size_t looks = 0;
    uint32_t latest = UINT32_MAX; /* remembering it spares most repeats */
    for (int row = rows.first; row <= rows.last; row++) {
        const uint32_t *starts = grid->starts.items + (ptrdiff_t)row * grid->side;
        uint32_t begin = starts[columns.first], end = starts[columns.last + 1];
        for (uint32_t entry = begin; entry < end; entry++) {
            uint32_t stroke = grid->entries.items[entry];
            if (stroke != latest && box_meets(grid->bounds.items[stroke], box)) {
                array_push(items, grid->strokes.items[stroke].item);
                latest = stroke;
            }
        }
        looks += 1 + end - begin;
    }
    return looks;
}
