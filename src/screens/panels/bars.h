/* The bars along the top and the bottom of the window. In a narrow one, each has two rows. */
#pragma once

#include "screens/controls.h"
#include "screens/screen.h"
#include "timeline/pacer.h"

/* The modes, the other screens and the sheets. `lit` names the action of the screen's own tab, or is NULL for the
 * mode's. */
void top_bar(const Builder *builder, const Layout *layout, const char *lit, bool with_title);
/* Whether it has the room for the document's title. */
bool top_bar_has_title(const Ui *ui, const Layout *layout);
/* Restart, undo, the steps, pause, the timeline and the pace. */
void time_bar(const Builder *builder, Rect bar, bool is_narrow, Pacer *pacer);

/* For a bar in place of that one. The first draws its ground, and gives its two rows; for a wide bar, they are one. */
void bar_begin(Ui *ui, Rect bar, Rect *first, Rect *second);
void undo_buttons(const Builder *builder, Rect *row, bool is_narrow);
