/* The overlays that lie on the bodies themselves. */
#pragma once

#include "screens/view_model.h"

/* The distance in its space that a body's arrow shows for a velocity of 1. */
double marks_arrow_scale(const Frame *frame);
void marks_draw(const ViewModel *model, const Stage *stage);
