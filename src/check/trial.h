/* One theory, tried on a few legs that are kept as evidence. */
#pragma once

#include "check/retrace.h"

/* ---- The force is linear in its weights, so least squares finds the weights that a program really uses ---- */

/* One fish's leg, in tolerances: `error` should be the sum of each effect times the change in its weight. */
typedef struct {
    Vec3 effects[TERMS], error;
} Observation;

typedef ARRAY(Observation) Observations;

/* Returns false for a leg that says nothing of the weights, such as one that met a wall. */
bool observation_take(const Retrace *retrace, size_t fish, Observation *observation);

/* The normal equations. Zeroed, they have no observations. */
typedef struct {
    double products[TERMS][TERMS], errors[TERMS];
} Equations;

void equations_add(Equations *equations, const Observation *observation, double trust);

typedef struct {
    double changes[TERMS]; /* to the weights that the observations were made with */
    double spread[TERMS];  /* of each free one, if every error were a whole tolerance; otherwise 0 */
} WeightFit;

#define ALL_TERMS ((1U << TERMS) - 1)
#define UNSEEN_SPREAD 0.25 /* above this, a force is too weak in the run for its weight to be told */

/* Finds the changes of the terms that have a bit in `free`; the others keep those in `fit`. */
void equations_solve(const Equations *equations, unsigned free, WeightFit *fit);

/* Frees every weight, and trusts an observation less the worse it fits, so that a few wild ones do no harm. */
WeightFit fit_robustly(const Observations *observations, Equations *equations);
size_t fit_count_misfits(const Observations *observations, const WeightFit *fit);
double fit_median_misfit(const Observations *observations, const WeightFit *fit);

typedef struct {
    const Givens *givens;
    const Leg *legs;
    size_t count;
    const bool *is_judged; /* by fish; NULL for all */
} Evidence;

/* Zeroed to begin with. */
typedef struct {
    Theory theory;
    size_t steps, misfits, vague; /* counted by the fish */
    bool takes_several_steps;
    Observations observations;

    Evidence evidence;
    size_t leg;
    Retrace retrace;
} Trial;

/* There must be a leg, and every leg must be possible to retrace. */
void trial_begin(Trial *trial, Evidence evidence, const Theory *theory);
/* Goes on while the budget lasts, and tells whether it is done. */
bool trial_work(Trial *trial, Budget *budget);
void trial_free(Trial *trial);
