#include "widgets/table.h"

#include "formats/number.h"
#include "widgets/fields.h"

enum { NAMES = 48, COLUMN = 38 }; /* units */

int ui_table_columns_within(const Ui *ui, int width) {
    return int_clamp((width - ui_units(ui, NAMES)) / ui_units(ui, COLUMN), 2, TABLE_COLUMNS);
}

int ui_table_height(const Ui *ui, int rows) {
    return (rows + 1) * pen_line(ui->pen);
}

/* With as many digits as fit, clear of the cell before. */
static void draw_cell(const Ui *ui, Rect cell, Colour colour, double value) {
    char text[NUMBER_BYTES];
    int digits = 4;
    while (text_width(ui->pen, number_show(text, value, digits)) > cell.width - ui_units(ui, 2) && digits > 1)
        digits--;
    ui_text(ui, cell, ALIGN_RIGHT, colour, text);
}

/* What is far smaller than the rest of its row is only the rounding of terms that cancel. */
static double cell_value(const Table *table, int row, int column) {
    const double *values = table->rows[row].values;
    for (int i = 0; i < table->column_count; i++)
        if (fabs(values[column]) < table->rounding * fabs(values[i]))
            return 0;
    return values[column];
}

void ui_table(const Ui *ui, Rect rect, const Table *table) {
    const Palette *palette = &ui->palette;
    for (int row = -1; row < table->row_count; row++) {
        Rect line = rect_cut_top(&rect, pen_line(ui->pen));
        if (row % 2 == 0)
            ui_box(ui, line, 0, colour_faded(palette->control, 0.45));
        ui_text(ui, rect_cut_left(&line, ui_units(ui, NAMES)), ALIGN_LEFT, row < 0 ? palette->text : palette->dim,
                row < 0 ? table->title : table->rows[row].name);
        for (int i = 0; i < table->column_count; i++) {
            Rect cell = rect_column(line, i, table->column_count, ui_units(ui, 2));
            if (row < 0)
                ui_text(ui, cell, ALIGN_RIGHT, palette->dim, table->headings[i]);
            else if (!isnan(table->rows[row].values[i]))
                draw_cell(ui, cell, i + 1 == table->column_count ? palette->accent : palette->text,
                          cell_value(table, row, i));
        }
    }
}
