/* The search for the forces that explain some evidence.
 *
 * It changes one aspect at a time, fits the scales, and keeps a change that leaves less unexplained. So its work grows
 * with the sum of the variants, and not with their product. At the end it tries two changes together:
 * any two if it is stuck, and otherwise those that take back a mistake, which another may have stood in for. */
#pragma once

#include "check/evidence.h"
#include "check/fit.h"

typedef struct {
    Theory theory;
    bool explains; /* all but a few steps; the theory then has the simplest account of its scales */
    double score;  /* the lowest is the best */
} Candidate;

typedef struct {
    Aspect aspect;
    int form;
} Variant;

/* Zeroed to begin with. */
typedef struct {
    Candidate best;
    ARRAY(Candidate) rivals; /* others that explain the evidence, and suppose little more */

    const Evidence *evidence;
    const Givens *givens;
    Kinematics motion;
    Theory start;
    Budget spent; /* on mistakes, in all the rounds so far; it gives up at a limit */
    bool has_food;
    double rounding; /* of a velocity */
    ARRAY(Variant) variants;
    size_t next, tried; /* the variant that is on trial; how many changes have been since the best last did */

    Theory trying;
    bool tries_a_convention;
    int refits;
    bool is_linear; /* no leg takes several steps */
    double last_loss;
    size_t excerpt, vague, blunt;
    size_t idle_misses; /* fish that have moved in a leg that the theory gives no step */
    Observations observations;
    Retrace retrace;
} Search;

/* Starts from a theory. The evidence must have a leg, and it and the givens must stay as they are until the end. */
void search_begin(Search *search, const Evidence *evidence, const Givens *givens, Kinematics motion, Theory start);
/* Goes on while the budget lasts, and tells whether it is done. */
bool search_work(Search *search, Budget *budget);
void search_free(Search *search);
