/* Our own font, for the logo and the scores; and for all writing, on a system that has no fonts. It has Latin-1, a few
 * signs of physics, and a box for any other character. */
#pragma once

#include "platform/typeface.h"

#include <stddef.h>

enum { PIXEL_ROWS = 12 };

typedef struct {
    uint16_t character;
    uint8_t advance;
    uint8_t rows[PIXEL_ROWS]; /* the leftmost pixel is the highest bit */
} PixelLetter;

/* etc/build/font.awk makes these from fonts/bounce.bdf. */
extern const PixelLetter pixel_letters[];
extern const size_t pixel_letter_count;

/* `dot` is the side of one of its pixels on the screen. A whole number keeps them sharp. */
int pixel_font_measure(const char *text, double dot);
Lettering pixel_font_render(const char *text, double dot);
