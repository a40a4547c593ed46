/* What a tick of the faces may spend before it ends early.
 *
 * Work is counted, never timed, and no count depends on the threads or on the order of the faces in memory. So a
 * world slows down at the same event on every machine. */
#pragma once

#include "space/loose_grid_courses.h"

typedef struct {
    size_t events; /* carried out; each records at most one contact */
    size_t queued; /* predictions, which stay in memory until the tick ends */
    size_t looks;  /* at a cell or a neighbour */
} FaceWork;

/* The fixed parts come to about a second and 100 MB. The rest grows no faster than the world itself.
 * A pile that is landing needs more events than a gas, though only for a moment. */
static inline FaceWork face_work_allowed(size_t faces, bool may_pile_up) {
    double count = (double)faces, events_each = may_pile_up ? 100 : 20;
    return (FaceWork){.events = (size_t)clamp(events_each * count, 100000, 500000 + count / 2),
                      .queued = 1000000 + 2 * faces,
                      .looks = 50000000 + 50 * faces};
}

/* For the first predictions of a tick. The comparisons take some tenths of a second. */
static inline PairBudget face_pairs_allowed(size_t faces) {
    return (PairBudget){.pairs = 4000000 + 8 * faces, .compared = 500000000};
}

static inline bool face_work_is_spent(FaceWork done, FaceWork allowed) {
    return done.events >= allowed.events || done.queued >= allowed.queued || done.looks >= allowed.looks;
}
