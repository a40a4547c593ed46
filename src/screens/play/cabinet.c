#include "screens/play/cabinet.h"

enum { CELL_SHUT, CELL_WALL, CELL_OPEN };

typedef struct {
    int column, row;
} Cell;

static Cell cell_at(const Cabinet *cabinet, Vec2 point) {
    Vec2 offset = vec2_scale(vec2_sub(point, cabinet->corner), 1 / cabinet->side);
    return (Cell){(int)clamp(offset.x, 0, cabinet->columns - 1), (int)clamp(offset.y, 0, cabinet->rows - 1)};
}

static Vec2 point_at(const Cabinet *cabinet, double column, double row) {
    return vec2_add_scaled(cabinet->corner, (Vec2){column, row}, cabinet->side);
}

/* Of two neighbours that a wall runs between, one has its centre within half a cell of it. So no flood gets through. */
static void mark_wall(Cabinet *cabinet, const Fixture *wall) {
    Box2 bounds = box_grown(fixture_bounds(wall), cabinet->side);
    Cell low = cell_at(cabinet, bounds.low), high = cell_at(cabinet, bounds.high);
    for (int row = low.row; row <= high.row; row++)
        for (int column = low.column; column <= high.column; column++)
            if (fixture_distance(wall, point_at(cabinet, column + 0.5, row + 0.5)) < 0.55 * cabinet->side)
                cabinet->cells[row][column] = CELL_WALL;
}

static void flood(Cabinet *cabinet, Cell from) {
    ARRAY(Cell) waiting = {0};
    array_push(&waiting, from);
    cabinet->cells[from.row][from.column] = CELL_SHUT;
    while (waiting.count > 0) {
        Cell cell = waiting.items[--waiting.count];
        if (cell.column < 0 || cell.column >= cabinet->columns || cell.row < 0 || cell.row >= cabinet->rows ||
            cabinet->cells[cell.row][cell.column] != CELL_SHUT)
            continue;
        cabinet->cells[cell.row][cell.column] = CELL_OPEN;
        for (int way = -1; way <= 1; way += 2) {
            array_push(&waiting, (Cell){cell.column + way, cell.row});
            array_push(&waiting, (Cell){cell.column, cell.row + way});
        }
    }
    array_free(&waiting);
}

void cabinet_find(Cabinet *cabinet, const PinballTable *table) {
    Vec2 half = faces_half(&table->world);
    double side = 2 * greater(half.x, half.y) / CABINET_CELLS;
    *cabinet = (Cabinet){vec2_scale(half, -1), side, .columns = (int)clamp(round(2 * half.x / side), 1, CABINET_CELLS),
                         .rows = (int)clamp(round(2 * half.y / side), 1, CABINET_CELLS)};
    FOR_EACH (const Fixture, fixture, &table->world.fixtures)
        if (fixture->kind == FIXTURE_WALL || fixture->kind == FIXTURE_ARC)
            mark_wall(cabinet, fixture);
    flood(cabinet, cell_at(cabinet, faces_plunger(&table->world)->source.at));
}

void cabinet_draw(const Cabinet *cabinet, Colour colour, const Stage *stage) {
    for (int row = 0; row < cabinet->rows; row++) {
        for (int first = 0, end = 0; first < cabinet->columns; first = ++end) {
            while (end < cabinet->columns && cabinet->cells[row][end] == CELL_SHUT)
                end++;
            if (end == first)
                continue;
            Vec2 from = camera_pixel(stage->camera, point_at(cabinet, first, row + 1));
            Vec2 to = camera_pixel(stage->camera, point_at(cabinet, end, row));
            int left = (int)floor(from.x), top = (int)floor(from.y);
            draw_box(stage->list, (Rect){left, top, (int)ceil(to.x) - left, (int)ceil(to.y) - top}, colour);
        }
    }
}
