/* Controls that are clicked. Each returns whether it was. */
#pragma once

#include "widgets/ui.h"

bool ui_button(Ui *ui, Rect rect, Control control);
/* The width that shows all of a button. */
int ui_button_width(const Ui *ui, Control control);
/* A label beside a knob, which is at the right while `is_chosen`. */
bool ui_switch(Ui *ui, Rect rect, Control control);
/* A row of buttons that share `rect` in proportion to their widths. Returns the one clicked, or -1. */
int ui_tabs(Ui *ui, Rect rect, const Control *tabs, int count);
/* A row of a list. It also tells whether the pointer or the focus has just come to it. */
bool ui_list_row(Ui *ui, Rect rect, Control control, bool *is_visited);
