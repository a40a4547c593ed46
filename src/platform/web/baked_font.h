/* fonts/bounce.bdf, which etc/web/font.awk turns into a table. */
#pragma once

#include <stdint.h>

enum { BAKED_CHARACTERS = 256, BAKED_ROWS = 12, BAKED_ASCENT = 10 };

typedef struct {
    uint8_t advance;          /* 0 if the font lacks it */
    uint8_t rows[BAKED_ROWS]; /* the leftmost pixel is the highest bit */
} BakedLetter;

extern const BakedLetter baked_font[BAKED_CHARACTERS];
