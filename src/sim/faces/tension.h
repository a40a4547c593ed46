/* How hard strings and bonds pull.
 *
 * A tie gives its faces impulses along itself, and between those they fly freely. Each impulse is just enough for the
 * tie to be no more than taut one step later, so a swinging face makes tiny hops from one place on its circle to the
 * next. That keeps energy and angular momentum, and does not rebound; it is the method known as SHAKE. Ties that share
 * faces are solved together, as one banded linear system, so that a chain bears any load at once. */
#pragma once

#include "sim/faces/tie.h"

enum { TIE_STEPS = 16 }; /* in a tick */
#define TIE_STEP_SECONDS (TICK_SECONDS / TIE_STEPS)
#define NO_TIE UINT32_MAX

/* Its second end as seen from its first, at a time in the tick. The reach is left 0. */
DiscFlight tie_flight(const Tie *tie, const Face *faces, double time, double gravity);

/* What a tick knows of one tie. */
typedef struct {
    uint32_t older[2]; /* the next in the list of the ties of the face at each end, or NO_TIE */
    uint32_t batch;
    double limit;   /* the distance at which it pulls without waiting for the next step */
    double due;     /* when it will reach that */
    double horizon; /* how far ahead its last pull looked, in seconds */
    double pulled_at;
    unsigned extra_pulls; /* since the last step */
} TieState;

/* Ties that are solved together: all that hang together, unless they branch too widely. */
typedef struct {
    uint32_t first, count; /* of the places in the order */
    unsigned extra_pulls;  /* since the last step */
} TieBatch;

typedef struct {
    uint32_t tie;
    uint32_t reach; /* the first place of its batch whose tie shares a face with it */
} TiePlace;

/* Zeroed to begin with. All of it is worked out afresh in each tick. */
typedef struct {
    Face *faces; /* these three are the world's */
    size_t face_count;
    const Ties *ties;
    ARRAY(TieState) states; /* by tie */
    Indices newest;         /* by face: the head of the list of its ties */
    ARRAY(TiePlace) order;
    ARRAY(TieBatch) batches;
    bool has_grown; /* since the batches were made */
    double next_step;
    Indices tugged; /* faces that a pull has given another velocity; one may be listed twice */

    Indices first_places; /* by face, while the batches are made */
    ARRAY(struct Pull) pulls;
    DoubleArray factors;
} Tension;

void tension_free(Tension *tension);
/* Lists the ties of each face, and makes the batches. */
void tension_begin(Tension *tension, Face *faces, size_t face_count, const Ties *ties);
/* For a tie that the world has just been given. It is in a batch by itself until tension_regroup. */
void tension_add(Tension *tension);
void tension_regroup(Tension *tension);

/* The tie after this one in the list of one of its faces. */
static inline uint32_t tension_older(const Tension *tension, uint32_t tie, uint32_t face) {
    return tension->states.items[tie].older[tension->ties->items[tie].ends[0] != face];
}

/* Advances the faces of a batch to `now`, and pulls on them. It adds to `tugged`, and returns its work, in looks. */
size_t tension_pull(Tension *tension, const TieBatch *batch, double now, const FaceRules *rules);
/* The same for one tie, as if there were no others. */
size_t tension_pull_one(Tension *tension, uint32_t tie, double now, const FaceRules *rules);
