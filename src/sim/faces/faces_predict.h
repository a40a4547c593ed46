/* The half of a tick that looks ahead: what will touch, and when.
 *
 * A face is moved only when something happens to it, so each has its own `time`. The grids only decide which pairs
 * are asked about; the result is, bit for bit, what asking about every pair would give. */
#pragma once

#include "sim/faces/faces.h"

/* An event's `b` is the other face's index, or one of these plus a Wall or a fixture's index. Leaving its range in the
 * grid is an event too. */
#define LEAVES_RANGE UINT32_MAX
#define FIRST_WALL (UINT32_MAX - 4)
#define FIRST_FIXTURE (FIRST_WALL - MAX_FIXTURES)

static inline bool is_face_index(uint32_t b) {
    return b < FIRST_FIXTURE;
}

typedef struct {
    Faces *world;
    Face *faces;
    FaceRules rules;
    double now, end; /* seconds into the tick */
    RightSide right;
    bool has_solids;
    bool may_rest; /* so that gravity may not pull all faces alike */
} Tick;

/* Fills the queue at the start of a tick. Returns false if that alone is too much work. */
bool tick_predict_all(Tick *tick);
/* Adds what a face will do next, now that something has happened to it. */
void tick_predict(Tick *tick, uint32_t index);

/* Asks memory early for a face that will soon be needed. */
static inline void tick_fetch_face(const Tick *tick, uint32_t index) {
    __builtin_prefetch(&tick->faces[index].position);
    __builtin_prefetch(&tick->faces[index].density);
}
