/* A flock part of the way through a step, and the three forces that a theory gives one of its boids. */
#pragma once

#include "check/rough.h"
#include "check/theory.h"

typedef struct {
    uint32_t id;
    double distance, doubt;
    double beyond;    /* the edge of the range; 0 or less for one that is in it */
    double rank;      /* the lowest in range are heeded */
    bool is_doubtful; /* the digits cannot tell whether it is a neighbour */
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
    const Form *pick_form, *range_form; /* that they were found by */
} Flock;

/* Call once `before` is filled. */
void flock_begin_step(Flock *flock);
/* Collision, centering and velocity for the next boid to move, without their weights. The doubts allow for the rounding
 * of all that they come from, and for any way that a near tie between neighbours may have fallen. */
void flock_forces(Flock *flock, const TankModel *model, const Theory *theory, Rough forces[TERMS]);
/* The next boid's state after the step, and its velocity before the walls had their say. */
void flock_move(Flock *flock, RoughBoid moved, Rough flown);
void flock_free(Flock *flock);
