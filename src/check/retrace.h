/* Takes the steps of one leg as a theory would, from the other program's own frame, and compares the result with its
 * next. Whole runs part by chaos, but this lands within the rounding of the file. */
#pragma once

#include "check/itinerary.h"
#include "check/rough.h"
#include "check/theory.h"
#include "sim/boids/boids.h"

/* ---- A flock part of the way through a step, and the three forces that a theory gives one of its boids ---- */

typedef struct {
    uint32_t id;
    bool is_doubtful; /* the digits cannot tell whether it is a neighbour */
    double distance, doubt;
} Nearby;

typedef ARRAY(RoughBoid) RoughBoids;

/* Zeroed to begin with. */
typedef struct {
    RoughBoids before, after; /* the step; `after` has only those that have moved */
    ARRAY(Rough) flown;       /* their velocities before the walls had their say */
    KdTree tree;
    KdSearch search;
    double most_doubt, longest_move;
    size_t wanted; /* from the tree, the last time that it was enough */

    /* Around the last boid that was asked about: its neighbours, and then some that are not. */
    ARRAY(Nearby) nearby;
    size_t neighbours;
} Flock;

/* The pull that a convention about food allows. */
typedef struct {
    Rough direction;    /* zero for no hunger */
    const Piece *piece; /* NULL for none, or where it is not known */
} Pull;

typedef ARRAY(Pull) Pulls;

/* How a fish's leg came out. */
typedef struct {
    Boid expected;
    Boid tolerance;      /* the rounding of the next frame included */
    double misfit;       /* in tolerances: above 1, the theory does not explain it */
    Vec3 effects[TERMS]; /* what each force adds to the velocity, at the file's weight */
    Vec3 force;          /* the mean over the steps */
    Vec3 flips;          /* -1 on each axis that the walls have negated, and otherwise 1 */
    bool met_a_wall, is_alone, is_crowded, is_hungry;
    bool is_vague; /* the tolerance is as large as the change that is to be explained */
    bool blows_up; /* by the theory itself */
} Arrival;

/* One step of one fish. */
typedef struct {
    long step;
    const Flock *flock; /* with its neighbours */
    Boid before, flown; /* the second is before the walls have their say */
    Boid after;
    Vec3 forces[TERMS]; /* with their weights */
    Pull pull;
} Working;

/* Zeroed to begin with. */
typedef struct {
    ARRAY(Arrival) arrivals; /* by fish, once the work is done */
    long steps;
    /* Optional: is shown each step of one fish. */
    void (*watcher)(void *context, const Working *working);
    void *context;
    size_t watched;

    const Leg *leg;
    const Givens *givens;
    Theory theory;
    long step;
    size_t followed; /* fish in this step of which something is still known */
    Flock flock;
    Pulls pulls;
} Retrace;

/* A leg can be retraced if it has the same number of fish at both ends, and starts with none lost. */
bool retrace_is_possible(const Leg *leg);
/* The leg and the givens must stay as they are until the work is done. */
void retrace_begin(Retrace *retrace, const Leg *leg, const Givens *givens, const Theory *theory);
/* Goes on while the budget lasts, and tells whether it is done. */
bool retrace_work(Retrace *retrace, Budget *budget);
void retrace_free(Retrace *retrace);

/* The mean force that would have given a fish the velocity that the file has. */
Vec3 retrace_actual_force(const Retrace *retrace, size_t fish);
