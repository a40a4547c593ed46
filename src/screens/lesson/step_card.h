/* What a pupil reads and works with in a step: its words, its values, buttons and tools, and its question. */
#pragma once

#include "screens/arena/pointer.h"
#include "screens/screen.h"

#define PREDICT_FIRST "First predict, and press That is my prediction"

/* Cuts its rows from the top of `*room`. */
void step_card(const Builder *builder, Rect *room, const Apparatus *apparatus, const Pointer *pointer);
/* For a step that awaits one. */
void predict_button(const Builder *builder, Rect rect);
/* The rows of the last page, from which the work is handed in. */
WidgetId hand_in_name_field(const Ui *ui);
void hand_in_card(const Builder *builder, Rect *room);
