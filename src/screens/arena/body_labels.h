/* In a world of a few bodies: the number and mass of each, the size of its arrow, and its momentum. */
#pragma once

#include "draw/text.h"
#include "timeline/frame.h"

enum { MOST_NUMBERED = 12 };

void body_labels_draw(const Frame *frame, Pen pen, const Stage *stage);
