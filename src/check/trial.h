/* One theory, tried on a few legs that are kept as evidence. */
#pragma once

#include "check/fit.h"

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
