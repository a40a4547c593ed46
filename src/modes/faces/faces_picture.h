/* The picture of a world of faces. */
#pragma once

#include "modes/faces/faces_common.h"

void faces_draw(const void *any, const Stage *stage);
/* Three who peer over the bottom of the picture, and watch the pointer. */
void faces_draw_greeters(double seconds, const Stage *stage);
void faces_draw_one(const Body *face, const Stage *stage);
