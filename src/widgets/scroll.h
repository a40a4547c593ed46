/* A column of rows that may be taller than its room. */
#pragma once

#include "widgets/ui.h"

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

/* Cuts a row of so many units, and a gap after it, off the top of `*room`. */
Rect ui_row(const Ui *ui, Rect *room, int units);
void ui_heading(const Ui *ui, Rect *room, const char *text);
