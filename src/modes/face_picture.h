/* The picture of a face, and of the arena around it. */
#pragma once

#include "modes/mode.h"

/* The colour of a face: plain or by generation or density, and toward red by its anger. */
Colour face_colour(const Body *face, const Stage *stage);
/* Generation g shows g faces: the head is 1, the eyes of face k are 2k and 2k + 1, and eye n is a face if n <= g. */
void face_draw(const Body *face, Colour colour, const Stage *stage);
/* The border, and the dimmed margins beyond it. */
void arena_draw(const Stage *stage);
