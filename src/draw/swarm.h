/* Thousands of small bodies in one picture, painted with stamps.
 *
 * As shapes they would be sorted over the whole picture, and then fetched from all over memory by each band. Here each
 * is a dot of twelve bytes that goes straight to its band, which sorts its own by depth while they are in the cache. */
#pragma once

#include "base/dispatch.h"
#include "base/image.h"
#include "base/sort.h"
#include "draw/camera.h"
#include "draw/colour.h"
#include "draw/stamps.h"

#include <string.h>

enum { BAND_ROWS = 32 };      /* of the picture, that are painted together: a set of them is the bits of an integer */
enum { SWARM_LEVELS = 1024 }; /* of depth, from the farthest */

/* Its parts are packed in pairs, as a vector makes them. */
typedef struct {
    uint32_t corner; /* the column of its stamp, and 65536 times its row; each plus BAND_ROWS */
    uint32_t stamp;  /* which of its size, and 65536 times its level */
    uint32_t paint;  /* 0xRRGGBB, with its size above that */
} Dot;
typedef ARRAY(Dot) Dots;

static inline uint32_t dot_level(const Dot *dot) {
    return dot->stamp >> 16;
}

/* What one thread has added. */
typedef struct {
    ARRAY(Dots) bands;         /* with a spare one above and below */
    Area used;                 /* by the corners of its stamps; the right and bottom are included */
    int least_size, most_size; /* likewise */
    KeyedArray too_large;      /* those that the drawer must draw as shapes, as for a draw list's order */
    char apart[64];            /* keeps two threads' counts out of one cache line */
} SwarmShare;

/* Zeroed to begin with. */
typedef struct {
    bool is_begun;
    Area room; /* where the corner of a stamp may be and still show */
    uint32_t far_key;
    float levels_per_key;
    Stamps stamps;
    ARRAY(SwarmShare) shares;
    Area extent; /* the pixels that it may touch */
} Swarm;

/* Sorts from far to near. The bits of positive floats sort as the floats do, and the lowest byte is not worth having.
 */
static inline uint32_t key_of_distance(float distance) {
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return ~bits >> 8;
}

static inline float distance_of_key(uint32_t key) {
    uint32_t bits = ~(key << 8);
    float distance;
    memcpy(&distance, &bits, sizeof distance);
    return distance;
}

static inline int swarm_level(const Swarm *swarm, uint32_t key) {
    return (int)clamp(((float)key - (float)swarm->far_key) * swarm->levels_per_key, 0, SWARM_LEVELS - 1);
}

/* `room` is the part of the picture in which dots matter, and the keys are those of the farthest and the nearest that
 * are likely. There is a share for each thread; of dots on one level, those of a later share are painted later. */
void swarm_begin(Swarm *swarm, Area room, uint32_t far_key, uint32_t near_key);

/* Bodies on their way to being dots. It must be zeroed before it is first used. */
enum { DOT_BATCH = 128 };
typedef struct {
    size_t count;
    float x[DOT_BATCH], y[DOT_BATCH], z[DOT_BATCH], reach[DOT_BATCH];
    float distance[DOT_BATCH]; /* in the measure of the swarm's keys */
    uint32_t pose[DOT_BATCH], colour[DOT_BATCH];
} DotBatch;

/* As camera_project. Their places and reaches are in the world before, and in pixels after; z is then their distance
 * along the line of sight. The reach of one that is behind the eye is INFINITY. */
LANES_DECLARE(void, swarm_project, const Camera *camera, DotBatch *batch);
/* Drops those that would not show. Returns how many are too large for a stamp, and lists them in `too_large`. */
LANES_DECLARE(size_t, swarm_add, const Swarm *swarm, SwarmShare *share, const DotBatch *batch,
              uint32_t too_large[DOT_BATCH + LANES_PADDING]);

/* Makes the stamps that its dots need, and finds its extent. */
void swarm_finish(Swarm *swarm);
void swarm_free(Swarm *swarm);

/* The dots of one band, from far to near. Zeroed to begin with. */
typedef struct {
    Dots dots;
    size_t first; /* those before it do not show */
    Indices rows; /* by dot: the rows of the band in which it shows */
} BandDots;

/* The band must have rows of the room. */
void swarm_sort_band(const Swarm *swarm, size_t band, Dots *sorted);
