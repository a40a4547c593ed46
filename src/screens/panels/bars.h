/* The bars along the top and the bottom of the workbench. With `is_narrow`, each has two rows. */
#pragma once

#include "screens/controls.h"
#include "timeline/pacer.h"

/* The modes and the sheets. */
void top_bar(const Builder *builder, Rect bar, bool is_narrow, Sheet open);
/* Restart, undo, the steps, pause, the timeline and the pace. */
void time_bar(const Builder *builder, Rect bar, bool is_narrow, Pacer *pacer);
