/* Which pixels are already wholly covered, as a bit each. In a crowd of small solid discs, taken from front to back,
 * most turn out to be hidden, and it is much quicker to find that out than to draw them. */
#pragma once

#include "base/array.h"
#include "base/vec.h"

enum { COVER_ROWS = 32 }; /* of the largest disc that is looked at */

/* The pixels, row by row, that any disc of about one size and place in a pixel may touch, and that all of them fill. */
typedef struct {
    int rows; /* 0 until it has been worked out */
    uint32_t touched[COVER_ROWS], filled[COVER_ROWS];
} Silhouette;

/* Zeroed to begin with. */
typedef struct {
    int width, height;
    size_t stride; /* in bytes */
    ARRAY(uint8_t) bits;
    ARRAY(Silhouette) silhouettes;
} Cover;

/* With nothing covered. */
void cover_begin(Cover *cover, int width, int height);
/* Adds a disc behind those so far. Returns false only if none of it can show. */
bool cover_add(Cover *cover, Vec2 centre, double radius);
void cover_free(Cover *cover);
