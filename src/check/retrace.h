/* Takes the steps of one leg as a theory would, from the other program's own frame, and compares the result with its
 * next. Whole runs part by chaos, but this lands within the rounding of the file. */
#pragma once

#include "check/flock.h"
#include "check/itinerary.h"

/* The pull that a convention about food allows. */
typedef struct {
    Rough direction;    /* zero for no hunger */
    const Piece *piece; /* NULL for none, or where it is not known */
    bool is_merged;     /* it stands for several, which its doubt covers */
} Pull;

typedef ARRAY(Pull) Pulls;

/* How a fish's leg came out. */
typedef struct {
    Boid expected;
    Boid tolerance;       /* the rounding of the next frame included */
    double misfit;        /* in tolerances: above 1, the theory does not explain it */
    Vec3 effects[SCALES]; /* what each force adds to the velocity at the file's weight, and what the damping does */
    Vec3 force;           /* the mean over the steps */
    Vec3 flips;           /* -1 on each axis that the walls have negated, and otherwise 1 */
    bool met_a_wall, is_alone, is_crowded, is_hungry, is_limited;
    bool has_loose_hunger; /* over several steps, it may have felt any of several pulls */
    bool is_vague;         /* the tolerance is as large as the change that is to be explained */
    bool blows_up;         /* by the theory itself */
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
    Kinematics motion;
    Theory theory;
    long step;
    size_t followed; /* fish in this step of which something is still known */
    Flock flock;
    Pulls pulls;
} Retrace;

/* A leg can be retraced if it has the same number of fish at both ends, and starts with none lost. */
bool retrace_is_possible(const Leg *leg);
/* The leg and the givens must stay as they are until the work is done. */
void retrace_begin(Retrace *retrace, const Leg *leg, const Givens *givens, Kinematics motion, const Theory *theory);
/* Goes on while the budget lasts, and tells whether it is done. */
bool retrace_work(Retrace *retrace, Budget *budget);
void retrace_free(Retrace *retrace);

/* The mean force that would have given a fish the velocity that the file has. */
Vec3 retrace_actual_force(const Retrace *retrace, size_t fish);
