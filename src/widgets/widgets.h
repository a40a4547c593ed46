/* Buttons, controls that hold a value, a column that scrolls, and a table of numbers. */
#pragma once

#include "formats/number.h"
#include "widgets/ui.h"

/* Controls that are clicked. Each returns whether it was. */

bool ui_button(Ui *ui, Rect rect, Control control);
/* The width that shows all of a button. */
int ui_button_width(const Ui *ui, Control control);
/* A label beside a knob, which is at the right while `is_chosen`. */
bool ui_switch(Ui *ui, Rect rect, Control control);
/* A switch in less room: a rounded label that is lit while `is_chosen`. */
bool ui_chip(Ui *ui, Rect rect, Control control);
int ui_chip_width(const Ui *ui, Control control);
/* A row of buttons that share `rect` in proportion to their widths. Returns the one clicked, or -1. */
int ui_tabs(Ui *ui, Rect rect, const Control *tabs, int count);

/* ---- Controls that hold a value ---- */

/* What the user has done to a value in this pass. A key or a typed value is all three at once. */
typedef struct {
    bool began, changed, finished;
} Adjustment;

/* `*part` is from 0 to 1, and an arrow key moves it by `step`. While it is held it stays under the pointer, whatever
 * the caller makes of that. A flat one leaves the top of `rect` for its label. Follow it with ui_note_value. */
Adjustment ui_slider(Ui *ui, Rect rect, Control control, double *part, double step);

typedef struct {
    NumberRange range;
    double step; /* for each unit dragged */
    const char *unit;
    const char *zero; /* optional: a word to show for 0 */
    int digits;       /* optional: to show more than 3 */
} NumberField;

/* A number that can be dragged sideways, or clicked and typed. */
Adjustment ui_number(Ui *ui, Rect rect, Control control, const NumberField *field, double *value);
/* Returns true when a new text has been typed, which is then in `ui->typed`. A flat one looks like plain writing until
 * it is clicked. */
bool ui_text_field(Ui *ui, Rect rect, Control control, const char *text);
/* As if the field with this label, which must be built later in this pass, had been clicked. */
void ui_begin_typing(Ui *ui, const char *label, const char *text);

/* The height of the area of this name, which grows with what is being typed in it. */
int ui_text_area_height(const Ui *ui, int width, const char *name, const char *text, int least_lines);
/* One paragraph that wraps, with `hint` shown while it is empty. Returns true at every change, with the whole new text
 * in `typed`: at most `size` bytes with the 0, and at most SETTING_TEXT_BYTES. While it is typed in it shows its own
 * copy, so `text` may lag behind. */
bool ui_text_area(Ui *ui, Rect rect, const char *name, const char *hint, const char *text, char *typed, size_t size);

/* ---- A column of rows that may be taller than its room ---- */

/* Zeroed to begin with. */
typedef struct {
    int offset, height; /* in pixels; the height is of all the rows, at the last pass */
} Scroll;

/* Returns the room for the rows, to be cut from its top. Until ui_scroll_end, controls and drawing keep to `view`. */
Rect ui_scroll_begin(Ui *ui, Rect view, Scroll *scroll);
/* `rest` is what is left of that room. */
void ui_scroll_end(Ui *ui, Rect view, Scroll *scroll, Rect rest);
/* Scrolls as little as brings a row into view. */
void ui_scroll_to(Rect view, Scroll *scroll, Rect row);

/* The same in a card that lies over the screen, and keeps the pointer from what is behind it. */
Rect ui_popup_begin(Ui *ui, Rect card, Scroll *scroll);
void ui_popup_end(Ui *ui, Rect card, Scroll *scroll, Rect rest);
/* That would show all the rows of the last pass. */
int ui_popup_height(const Ui *ui, const Scroll *scroll);

/* Cuts a row of so many units, and a gap after it, off the top of `*room`. */
Rect ui_row(const Ui *ui, Rect *room, int units);
void ui_heading(const Ui *ui, Rect *room, const char *text);

/* ---- A few columns of numbers, with a name for each row ---- */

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
