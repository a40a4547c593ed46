/* Our own font, for the logo and the scores; and for all writing, on a system that has no fonts. It has Latin-1, and a
 * box for any other character. */
#pragma once

#include "platform/typeface.h"

enum { PIXEL_LETTERS = 256, PIXEL_ROWS = 12 };

typedef struct {
    uint8_t advance;          /* 0 if the font lacks it */
    uint8_t rows[PIXEL_ROWS]; /* the leftmost pixel is the highest bit */
} PixelLetter;

/* etc/build/font.awk makes this from fonts/bounce.bdf. */
extern const PixelLetter pixel_letters[PIXEL_LETTERS];

/* `dot` is the side of one of its pixels on the screen. A whole number keeps them sharp. */
int pixel_font_measure(const char *text, double dot);
Lettering pixel_font_render(const char *text, double dot);
