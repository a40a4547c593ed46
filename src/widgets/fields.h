/* Controls that hold a value. */
#pragma once

#include "formats/number.h"
#include "widgets/ui.h"

/* What the user has done to a value in this pass. A key or a typed value is all three at once. */
typedef struct {
    bool began, changed, finished;
} Adjustment;

/* `*part` is from 0 to 1, and an arrow key moves it by `step`. While it is held it stays under the pointer, whatever
 * the caller makes of that. */
Adjustment ui_slider(Ui *ui, Rect rect, Control control, double *part, double step);

typedef struct {
    NumberRange range;
    double step; /* for each unit dragged */
    const char *unit;
    const char *zero; /* optional: a word to show for 0 */
} NumberField;

/* A number that can be dragged sideways, or clicked and typed. */
Adjustment ui_number(Ui *ui, Rect rect, Control control, const NumberField *field, double *value);
/* Returns true when a new text has been typed, which is then in `ui->typed`. */
bool ui_text_field(Ui *ui, Rect rect, Control control, const char *text);
