/* What the four worlds have in common. */
#pragma once

#include "base/array.h"
#include "base/caps.h"
#include "base/random.h"

/* The first member of every world. */
typedef struct {
    double clock; /* in ticks; whole, unless the world has ever had to slow down */
    Random random;
    uint32_t next_id;
    bool slowed; /* the last tick ran out of its budget and ended early */
} WorldCore;

/* Each world draws from its own stream of the seed, and what is only for looks from another. */
enum { STREAM_FACES, STREAM_BALLS, STREAM_SPHERES, STREAM_BOIDS, STREAM_LOOKS };

static inline double world_seconds(const WorldCore *core) {
    return core->clock / TICKS_PER_SECOND;
}

/* A body of any world, as the dump and the lab see it. What a world lacks is 0. */
typedef struct {
    uint32_t id;
    Vec3 position, velocity;
    double radius, mass, density;
    int64_t generation;
    double angle, spin, anger;
    Vec3 shown; /* where it is drawn, which may be between two ticks */
    double shown_angle;
} Body;

typedef enum {
    IMPACT_WALL,
    IMPACT_BODIES,
    IMPACT_NEW_LEVEL, /* a face has begun a deeper level of recursion */
    IMPACT_MEAL,
} ImpactKind;

/* Something to flash and sound. Nothing in a world depends on these. */
typedef struct {
    ImpactKind kind;
    Vec3 position;
    double radius;   /* of the smaller body */
    double strength; /* impulse over reduced mass, in half widths of the space per second */
} Impact;

/* The first few impacts of the last tick: more could be neither seen nor heard. */
typedef struct {
    Impact items[64];
    size_t count;
} Impacts;

static inline bool impacts_have_room(const Impacts *impacts) {
    return impacts->count < COUNT_OF(impacts->items);
}

static inline void impacts_add(Impacts *impacts, Impact impact) {
    if (impacts_have_room(impacts))
        impacts->items[impacts->count++] = impact;
}

/* A unit vector that parts two bodies at one point. It depends only on their ids, and reverses with their order. */
static inline Vec3 parting_direction(uint32_t id, uint32_t other_id) {
    Random random = id < other_id ? random_stream(id, other_id) : random_stream(other_id, id);
    return vec3_scale(random_direction(&random), id < other_id ? 1 : -1);
}
