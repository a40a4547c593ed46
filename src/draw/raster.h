/* From a draw list to pixels. The picture is cut into bands, each small enough to stay in the cache while all its
 * shapes are painted, and threads take bands. The pixels are the same for any number of threads. */
#pragma once

#include "base/dispatch.h"
#include "base/image.h"
#include "draw/draw_list.h"

enum { BAND_ROWS = 32 }; /* so that a set of rows is the bits of an integer */

typedef struct {
    Indices pixels;
    FloatArray nearness;
    Indices hidden, strips; /* for planning the spheres: sets of rows, by column and by strip */
    char apart[64];         /* keeps two threads' counts out of one cache line */
} BandMemory;

/* Where the light comes from, and the direction halfway between that and the eye, where the highlight sits. Each is
 * already multiplied by what its dot product would be. */
typedef struct {
    float x, y, z, half_x, half_y, half_z;
} Light;

/* Some rows of the picture, each with LANES_PADDING spare pixels at its end. */
typedef struct {
    int top, bottom, width;
    ptrdiff_t stride;
    uint32_t *pixels;
    float *nearness; /* of the nearest sphere so far; 0 where there is none */
    BandMemory *memory;
    Light light;
} Band;

/* Scratch, kept from frame to frame. Zeroed to begin with. */
typedef struct {
    ARRAY(Indices) bins;      /* by band: its shapes */
    ARRAY(BandMemory) memory; /* by thread */
} Raster;

/* The image must be the size of the list. */
void raster_paint(Raster *raster, const DrawList *list, Image image);
void raster_free(Raster *raster);

LANES_DECLARE(void, raster_paint_band, const DrawList *list, const Indices *shapes, Band band);

/* Spheres are painted in strips eight pixels wide. The plan says which rows of each strip will show in the end; each
 * sphere in turn is given the plan, and returns what is left of it. */
LANES_DECLARE(const uint32_t *, raster_plan_spheres, const DrawList *list, const Indices *shapes, Band *band);
LANES_DECLARE(const uint32_t *, raster_paint_sphere, const Band *band, const Shape *shape, const uint32_t *plan);
