/* A few columns of numbers, with a name for each row. */
#pragma once

#include "widgets/ui.h"

enum { TABLE_COLUMNS = 5, TABLE_ROWS = 12 };

typedef struct {
    const char *name;
    double values[TABLE_COLUMNS]; /* NAN leaves a cell empty */
} TableRow;

/* The last column stands out, as the total. */
typedef struct {
    const char *title;
    char headings[TABLE_COLUMNS][16];
    int column_count, row_count;
    double rounding; /* of its values, as a part of the largest in a row */
    TableRow rows[TABLE_ROWS];
} Table;

int ui_table_columns_within(const Ui *ui, int width);
int ui_table_height(const Ui *ui, int rows);
void ui_table(const Ui *ui, Rect rect, const Table *table);
