/* From a draw list to pixels. The picture is cut into bands, each small enough to stay in the cache while all its
 * shapes are painted, and threads take bands. The pixels are the same for any number of threads. */
#pragma once

#include "base/dispatch.h"
#include "base/image.h"
#include "draw/draw_list.h"

enum { BAND_ROWS = 32 };

/* Some rows of the picture, each with LANES_PADDING spare pixels at its end. */
typedef struct {
    int top, bottom, width;
    ptrdiff_t stride;
    uint32_t *pixels;
    float *nearness; /* of the nearest sphere so far; 0 where there is none */
} Band;

typedef struct {
    Indices pixels;
    FloatArray nearness;
} BandMemory;

/* Scratch, kept from frame to frame. Zeroed to begin with. */
typedef struct {
    ARRAY(Indices) bins;      /* by band: its shapes */
    ARRAY(BandMemory) memory; /* by thread */
} Raster;

/* The image must be the size of the list. */
void raster_paint(Raster *raster, const DrawList *list, Image image);
void raster_free(Raster *raster);

LANES_DECLARE(void, raster_paint_band, const DrawList *list, const Indices *shapes, Band band);
