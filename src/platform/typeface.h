/* The shapes of letters. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { TYPEFACE_BOX = 0x7F }; /* where our font keeps the sign for a character that it lacks */

typedef struct {
    uint8_t *coverage; /* the caller frees it */
    int width, height, ascent, advance;
} Letter;

typedef struct Typeface Typeface;

/* An empty path gives our own font, which has one size. Returns NULL if the file cannot be used. */
Typeface *typeface_open(const char *path, Error *error);
/* NULL is no typeface. */
void typeface_close(Typeface *typeface);
bool typeface_has(const Typeface *typeface, uint32_t character);
Letter typeface_render(Typeface *typeface, uint32_t character, int size);
