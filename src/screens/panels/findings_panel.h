/* What a mode has found out about its file: under Measure, and along the timeline. */
#pragma once

#include "screens/arena/pointer.h"
#include "screens/controls.h"

/* Cuts its rows from the top of `*room`; none for a world without findings. */
void findings_panel(const Builder *builder, Rect *room, Choice *choice);
/* Under the slider whose knob travels along `track`. */
void findings_draw_marks(const Ui *ui, Rect track, const Findings *findings);
Colour findings_colour(const Ui *ui, Tone tone);
/* The colour of one of the two forces, as text. */
Colour findings_force_colour(const Ui *ui, uint32_t colour);
