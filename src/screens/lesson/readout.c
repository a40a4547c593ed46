#include "screens/lesson/readout.h"

#include <string.h>

enum { TILE_HEIGHT = 22, LEAST_TILE = 44, WIDEST_TILE = 110, TILE_GAP = 2 }; /* units */

char *reading_write(const Lesson *lesson, const Apparatus *apparatus, Quantity quantity, char *text, size_t size) {
    if (lesson_hides(lesson, quantity))
        return text_format(text, size, "hidden");
    const char *unit = lesson_unit(lesson, quantity);
    char number[NUMBER_BYTES];
    double value = apparatus_read(apparatus, quantity);
    if (isnan(value))
        return text_format(text, size,
                           quantity_traits(quantity.kind) & OF_A_GAS && !quantity.group &&
                                   apparatus->tracker.now > apparatus->tracker.began
                               ? "measuring"
                               : "-");
    return text_format(text, size, "%s%s%s", decimals_write(number, value, quantity_decimals(quantity, fabs(value))),
                       *unit && strcmp(unit, "\u00B0") != 0 ? " " : "", unit);
}

static int rows_for(const Ui *ui, int count, int width) {
    int most = int_greater(width / ui_units(ui, LEAST_TILE), 1);
    return (count + most - 1) / most;
}

int readout_height(const Ui *ui, const LessonStep *step, int width) {
    return rows_for(ui, (int)step_count_items(step, COMMAND_READ), width) * ui_units(ui, TILE_HEIGHT + TILE_GAP);
}

static void draw_fitted(const Ui *ui, Rect rect, Pen pen, Colour colour, const char *text) {
    Ui fitted = *ui;
    fitted.pen = pen_fitted(pen, text, rect.width, 0.7);
    ui_text(&fitted, rect, ALIGN_MIDDLE, colour, text);
}

void readout_draw(const Ui *ui, Rect rect, const Lesson *lesson, const Apparatus *apparatus) {
    const LessonStep *step = lesson_step(lesson);
    int count = (int)step_count_items(step, COMMAND_READ), gap = ui_units(ui, TILE_GAP), index = 0;
    if (count == 0 || !ui_draws(ui))
        return;
    int rows = rows_for(ui, count, rect.width), columns = (count + rows - 1) / rows;
    rect = rect_centred(rect, int_lesser(columns * ui_units(ui, WIDEST_TILE), rect.width), rect.height);
    Rect row = rect;
    FOR_EACH_ITEM (item, step, COMMAND_READ) {
        char text[QUANTITY_TEXT_BYTES];
        if (index % columns == 0) {
            rect_cut_top(&rect, gap);
            row = rect_cut_top(&rect, ui_units(ui, TILE_HEIGHT));
        }
        Rect tile = rect_column(row, index++ % columns, columns, gap);
        ui_box(ui, tile, UI_CORNER, ui->palette.panel);
        tile = rect_inset(tile, gap, ui_units(ui, 1));
        draw_fitted(ui, rect_cut_top(&tile, ui_units(ui, 9)), pen_styled(ui->pen, 0.85, TYPE_PLAIN), ui->palette.dim,
                    item_label(item, text));
        draw_fitted(ui, tile, pen_styled(ui->pen, 1.1, TYPE_BOLD), ui->palette.text,
                    reading_write(lesson, apparatus, item->quantity, text, sizeof text));
    }
}
