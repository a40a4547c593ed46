/* The editor behind every typed field. One field at a time has it: `ui->typing` says which, and `ui->typed` holds its
 * text, which is one paragraph of UTF-8. */
#pragma once

#include "widgets/ui.h"

/* Where a field's text goes. One that does not wrap is a single line, set at the right, and takes only the first line
 * of a paste. */
typedef struct {
    Rect room;
    bool wraps;
} TextBox;

/* What a pass has done. `is_dropped` is an ending by Esc. */
typedef struct {
    bool changed, ended, is_dropped;
} Typing;

/* All of the text is selected. It may grow to `size` bytes with its 0, and at most to SETTING_TEXT_BYTES. */
void typing_begin(Ui *ui, WidgetId id, const char *text, size_t size);
/* Puts the caret after the text, with nothing selected. */
void typing_go_to_end(Ui *ui);
/* Takes the event for the field that has the editor. What ends the typing from outside is left for other controls. */
Typing typing_take(Ui *ui, TextBox box, Touch touch);
/* Call it in each pass without an event. It also tells a scrolling column where the caret has gone. */
void typing_show(Ui *ui, TextBox box);
