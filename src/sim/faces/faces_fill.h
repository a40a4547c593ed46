/* Filling the arena with a crowd of equal faces. */
#pragma once

#include "sim/faces/faces.h"

typedef struct {
    size_t count;
    double radius; /* 0: the crowd covers 0.3 of its room, with radii of at most 0.1 */
    double speed;  /* in random directions; negative: a quarter of a radius a tick, and at most 0.5 a second */
    double density;
    double left, right; /* the strip of the arena to fill */
} Crowd;

static inline Crowd crowd_of(size_t count) {
    return (Crowd){count, 0, -1, 1, -1, 1};
}

/* Adds the crowd among the faces and fixtures. Returns false, having added none, if there is no room for all. */
bool faces_fill(Faces *world, const FaceRules *rules, Crowd crowd);
/* The same in place of the faces that there are. If it returns false, they are still there. */
bool faces_refill(Faces *world, const FaceRules *rules, Crowd crowd);
