/* Thousands of small bodies in one picture, painted with stamps.
 *
 * As shapes they would be sorted over the whole picture, and then fetched from all over memory by each band. Here each
 * is a dot of twelve bytes that goes straight to its band, which sorts its own by depth while they are in the cache. */
#pragma once

#include "base/array.h"
#include "base/dispatch.h"
#include "base/image.h"
#include "base/sort.h"
#include "base/vec.h"
#include "draw/camera.h"
#include "draw/colour.h"

#include <string.h>

/* ---- Bodies a few pixels wide, worked out once for each size, each pose, and each place within a pixel ---- */

typedef enum {
    STAMP_DISC,
    STAMP_SPHERE, /* as draw_sphere */
    STAMP_FISH,   /* as draw_limb, from head to tail */
} StampKind;

enum {
    STAMP_PLACE_BITS = 2,
    STAMP_PLACES = 1 << STAMP_PLACE_BITS, /* in a pixel, each way */
    STAMP_HEADINGS = 7,                   /* of a fish, each way */
    STAMP_SIZES = 120,                    /* at most */
    STAMP_MOST_SIDE = 16,                 /* pixels */
    STAMP_ROW = 8,                        /* a row has a multiple of so many */
};

/* A small fish, in lengths: how far ahead of its middle each end is, and how thick. */
#define FISH_HEAD 0.25
#define FISH_HEAD_RADIUS 0.15
#define FISH_TAIL (-0.45)
#define FISH_TAIL_RADIUS 0.01
#define FISH_REACH 0.46

/* What draw_sphere and draw_limb share with their stamps. */
#define SPHERE_AMBIENT 0.22F
#define SPHERE_GLOSS 0.7F
#define SPHERE_SHARPNESS 10.0F /* of its highlight */
#define LIMB_SHADING 0.25

/* The bytes of a stamp's pixel, from the lowest: how much of it is covered, how much of that is the body's colour, and
 * how much is white. Its top bit is set if its centre is inside the body. */
enum { STAMP_GAIN_SHIFT = 8, STAMP_WHITE_SHIFT = 16 };

/* The stamps of one size: by pose, by place down, by place across, and then row by row. */
typedef struct {
    int side, stride;
    Indices pixels;   /* empty until they are needed */
    Indices outlines; /* for each stamp: the set of rows that it touches in each column, and then that it fills */
} StampSheet;

/* Zeroed to begin with. */
typedef struct {
    StampKind kind;
    Vec3 light;
    StampSheet sheets[STAMP_SIZES];
} Stamps;

/* A body's "reach" is how far from its middle it extends, in pixels. A size stands for the reach in its middle. */
static inline float stamp_sizes_per_pixel(StampKind kind) {
    return kind == STAMP_FISH ? 4 : 16;
}
static inline float stamp_reach(StampKind kind, int size) {
    return ((float)size + 0.5F) / stamp_sizes_per_pixel(kind);
}
#define STAMP_MOST_REACH 7.5F

/* For a fish whose heading, as a unit vector, has these parts to the right and down. */
static inline uint32_t stamp_pose(float right, float down) {
    const float steps = (STAMP_HEADINGS - 1) / 2.0F;
    return (uint32_t)((int)(down * steps + (steps + 0.5F)) * STAMP_HEADINGS + (int)(right * steps + (steps + 0.5F)));
}

/* Forgets the stamps if they were of another kind, or in another light. */
void stamps_choose(Stamps *stamps, StampKind kind, Vec3 light);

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
