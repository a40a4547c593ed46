/* The controls of time and the mode's switches. */
#pragma once

#include "screens/panels/panels.h"
#include "screens/screen.h"

/* Draws the ground of a bar, and gives the room for its controls. */
Rect bar_begin(const Ui *ui, Rect bar);
/* The room for a button that is only an icon, from the left. */
Rect bar_cut_button(const Ui *ui, Rect *row);

void undo_buttons(const Builder *builder, Rect *row);
/* Restart, pause, the steps, the timeline and the pace, whose card goes in `stage`. */
void time_controls(const Builder *builder, Rect row, Rect stage, Panels *panels);
int time_controls_least_width(const Ui *ui);
/* As many as fit in `most` pixels, at the right of `row`. */
void switch_chips(const Builder *builder, Rect row, int most);
int switch_chips_width(const Builder *builder, int most);
