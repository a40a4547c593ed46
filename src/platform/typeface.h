/* The system's typefaces: those that fontconfig finds, or the browser's. Text is UTF-8, in any script. */
#pragma once

#include "base/error.h"

#include <stdint.h>

/* Some text as a mask. `top` is from the baseline, and `left` from where the text begins. */
typedef struct {
    uint8_t *coverage; /* the caller frees it */
    int left, top, width, height;
} Lettering;

/* `size` is of the em, in pixels. */
typedef struct {
    const char *text;
    int size;
    bool is_bold;
} Phrase;

typedef struct Typeface Typeface;

/* The font at `path`, if that is not empty, comes before the system's. Returns NULL if that file cannot be used. */
Typeface *typeface_open(const char *path, Error *error);
/* NULL is no typeface. */
void typeface_close(Typeface *typeface);
/* Whether there is no font at all. The other two then have nothing to give. */
bool typeface_is_empty(const Typeface *typeface);
/* In pixels. */
double typeface_measure(Typeface *typeface, Phrase phrase);
Lettering typeface_render(Typeface *typeface, Phrase phrase);
