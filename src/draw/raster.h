/* From a draw list to pixels. The picture is cut into bands, each small enough to stay in the cache while all its
 * shapes are painted, and threads take bands. The pixels are the same for any number of threads. */
#pragma once

#include "base/dispatch.h"
#include "base/image.h"
#include "draw/draw_list.h"

/* What must be painted again. A band is cut into tiles, and a tile whose shapes hash as they did last time is left. */

/* What a band held when it was last repainted, and which parts of it that changed. */
typedef struct {
    ARRAY(uint64_t) hashes;
    ARRAY(Area) changed;
} BandRecord;

/* The tiles that a shape may touch, and the size of its own fields. */
typedef struct {
    uint16_t first, last, size;
} TileSpan;

/* Scratch, for one thread. Zeroed to begin with. */
typedef struct {
    ARRAY(uint64_t) hashes; /* by tile */
    ARRAY(TileSpan) spans;  /* by shape of the band */
    Indices chosen;
} ChangeSearch;

typedef struct {
    Indices pixels;
    FloatArray nearness;
    Indices hidden, strips; /* for planning the spheres: sets of rows, by column and by strip */
    ChangeSearch changes;
    BandDots dots;
    char apart[64]; /* keeps two threads' counts out of one cache line */
} BandMemory;

/* Where the light comes from, and the direction halfway between that and the eye, where the highlight sits. Each is
 * already multiplied by what its dot product would be. */
typedef struct {
    float x, y, z, half_x, half_y, half_z;
} Light;

/* Some rows of the picture, of which only the columns from `left` up to `right` matter. Each row has STAMP_MOST_SIDE
 * spare pixels at its end, and as many come before the first. */
typedef struct {
    int top, bottom, left, right;
    ptrdiff_t stride;
    uint32_t *pixels;
    float *nearness; /* of the nearest sphere so far; 0 where there is none */
    BandMemory *memory;
    Light light;
} Band;

/* Scratch, kept from frame to frame. Zeroed to begin with. */
typedef struct {
    ARRAY(Indices) bins;      /* by share of the shapes, and then by band */
    ARRAY(BandMemory) memory; /* by thread */
    Image last;               /* that was repainted */
    ARRAY(BandRecord) records;
    ARRAY(Area) changed;
} Raster;

/* The image must be the size of the list. */
void raster_paint(Raster *raster, const DrawList *list, Image image);
/* Gives the same pixels, and returns where it painted; that lasts until the next call. `is_kept` promises that the
 * image is as the last call left it, and then only what differs is painted. */
Areas raster_repaint(Raster *raster, const DrawList *list, Image image, bool is_kept);
/* Masks are told apart by their addresses, so call this when any is freed. */
void raster_forget(Raster *raster);
void raster_free(Raster *raster);

LANES_DECLARE(void, raster_paint_band, const DrawList *list, const Indices *shapes, Band shared);

/* Spheres are painted in strips a vector wide. The plan says which rows of each strip will show in the end; each
 * sphere in turn is given the plan, and returns what is left of it. */
LANES_DECLARE(const uint32_t *, raster_plan_spheres, const DrawList *list, const Indices *shapes, Band *band);
LANES_DECLARE(const uint32_t *, raster_paint_sphere, const Band *band, const Shape *shape, const uint32_t *plan);

/* Likewise, the plan of a swarm leaves in `memory` the dots that show in a band, and their rows that do. */
LANES_DECLARE(void, raster_plan_swarm, const Swarm *swarm, int band_top, BandMemory *memory);
LANES_DECLARE(void, raster_paint_swarm, const Band *band, const Shape *shape, const Swarm *swarm);
