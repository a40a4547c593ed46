/* Finding the balls that touch. */
#pragma once

#include "sim/balls/balls.h"

enum { BALLS_WORTH_THREADS = 2000 };

/* What a tick has taken so far. Work is counted in moves of one ball. */
typedef struct {
    size_t work;
    bool thinned; /* some touching pairs were left out */
} BallEffort;

/* Leaves in `touching` all the pairs that touch, and maybe some that are a hair apart, as {lower id, higher id} in
 * dictionary order. The grid's blobs must be where the balls are. `next_move` is the most that a ball can move before
 * the next call, or 0 if it is not known: then one search of the grid may do for both. */
void balls_find_touching(Balls *world, double next_move, BallEffort *effort);

static inline bool balls_touch(const Balls *world, uint32_t a, uint32_t b) {
    return vec3_distance_squared(world->balls.items[a].position, world->balls.items[b].position) <=
           square(2 * world->radius);
}
