/* Asking memory early for what the next events will need. No result depends on it.
 *
 * Events come in time order, from all over the arena, so each would wait on memory three times over: for its faces, for
 * their cells, and for the courses in those. So the events that are soon to come go through those three stages. */
#pragma once

#include "sim/faces/faces.h"

enum { FETCHING_STAGES = 3, FETCHING_STAGE_LENGTH = 3, FETCHING_LENGTH = FETCHING_STAGES * FETCHING_STAGE_LENGTH };

/* A ring, with one event of each slice of the queue. */
typedef struct {
    size_t slices[FETCHING_LENGTH]; /* SIZE_MAX when there are no more */
    uint32_t faces[FETCHING_LENGTH][2];
    size_t oldest;
} Fetching;

Fetching fetching_begin(const Faces *world);
void fetching_take_next(Fetching *fetching, const Faces *world);

static inline void fetching_keep_ahead(Fetching *fetching, const Faces *world) {
    while (fetching->slices[fetching->oldest] <= world->queue.slice)
        fetching_take_next(fetching, world);
}
