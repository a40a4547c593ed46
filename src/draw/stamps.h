/* Bodies a few pixels wide, worked out once for each size, each pose, and each place within a pixel. */
#pragma once

#include "base/array.h"
#include "base/vec.h"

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
/* A fish leaves most of its stamp empty, so one that is larger is quicker to paint as a limb. */
static inline float stamp_most_reach(StampKind kind) {
    return kind == STAMP_FISH ? 3.5F : 7.5F;
}

/* For a fish whose heading, as a unit vector, has these parts to the right and down. */
static inline uint32_t stamp_pose(float right, float down) {
    const float steps = (STAMP_HEADINGS - 1) / 2.0F;
    return (uint32_t)((int)(down * steps + (steps + 0.5F)) * STAMP_HEADINGS + (int)(right * steps + (steps + 0.5F)));
}

/* Forgets the stamps if they were of another kind, or in another light. */
void stamps_choose(Stamps *stamps, StampKind kind, Vec3 light);
/* Works out those of one size, unless it has them. */
void stamps_need(Stamps *stamps, int size);
void stamps_free(Stamps *stamps);
