/* A step's readings, as a row of tiles. */
#pragma once

#include "screens/controls.h"

/* A reading with its unit, "hidden", or a dash for one that is not known yet. Returns `text`. */
char *reading_write(const Lesson *lesson, const Apparatus *apparatus, Quantity quantity, char *text, size_t size);

int readout_height(const Ui *ui, const LessonStep *step, int width);
void readout_draw(const Ui *ui, Rect rect, const Lesson *lesson, const Apparatus *apparatus);
