/* A step is linear in the weights and the damping, so least squares finds those that a program really uses. */
#pragma once

#include "check/retrace.h"

/* One fish's leg: `error` should be the sum of each effect times the change in its scale. */
typedef struct {
    Vec3 effects[SCALES], error;
    Vec3 tolerance;
    bool is_loose; /* its pull is not known. That error is no noise, so it is left out of the fit, and only judged */
} Observation;

typedef ARRAY(Observation) Observations;

/* Returns false for a leg that says nothing of the forces, such as one that met a wall. */
bool observation_take(const Retrace *retrace, size_t fish, Observation *observation);

/* The normal equations. Zeroed, they have no observations. */
typedef struct {
    double products[SCALES][SCALES], errors[SCALES];
} Equations;

typedef struct {
    double changes[SCALES]; /* to the scales that the observations were made with */
    double spread[SCALES];  /* of each, if every error were a whole tolerance */
    double slack[SCALES];   /* how far each may be from the truth, with no observation the worse for it */
    double loss;            /* the mean logarithm of what is left, in units of the rounding */
} ScaleFit;

/* For an observation that is within its tolerance. */
void equations_add(Equations *equations, const Observation *observation);
ScaleFit equations_solve(const Equations *equations);
/* Trusts an observation less the worse it fits, so that a few wild ones do no harm. */
ScaleFit fit_robustly(const Observations *observations, double rounding);
/* Those that the changes leave out by more than so many tolerances. */
size_t fit_count_misfits(const ScaleFit *fit, const Observations *observations, double leeway);
