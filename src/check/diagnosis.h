/* The search for the simplest theory that explains some evidence.
 *
 * Mistakes of form are tried none, one, two and three at a time, under every convention. For each such form the
 * weights are fitted, and then explained in turn: as the file's, as all scaled by the mass or the damping, or as wrong.
 */
#pragma once

#include "check/itinerary.h"
#include "check/trial.h"

/* A small part of a large flock's leg, on which a theory can be tried quickly. Zeroed to begin with. */
typedef struct {
    Leg leg;              /* a few fish that are near each other, and all those that can affect them, in order */
    ARRAY(bool) is_inner; /* by fish of the patch: the others lack neighbours, so their steps mean nothing */
} Patch;

typedef struct {
    Theory theory;
    size_t misfits;
    double score; /* the lowest is the best */
} Candidate;

/* Zeroed to begin with. */
typedef struct {
    /* The results. */
    Candidate best;
    bool is_hopeless;      /* even the best explains little */
    Causes sure;           /* those of the best's causes that every theory as good and as simple has too */
    Theory rival;          /* one that lacks some, if that is not all of them; otherwise the best */
    double weights[TERMS]; /* that fit best without any mistake of form; NAN for one that cannot be told */

    Evidence evidence, glimpse; /* a form must explain the first few legs, or a patch, before it is tried on all */
    bool has_many_misses, has_food, glimpse_has_food, has_odd_pace, glimpse_has_failed;
    enum { STAGE_GLIMPSE, STAGE_FIT, STAGE_VERIFY } stage;
    int mistakes, form, refits;
    double found_weights[TERMS], least_median; /* of the last fit; of the one that gave `weights` */
    Patch patch;
    Trial trial;
    ARRAY(Candidate) waiting, tried;
} Diagnosis;

/* The evidence must stay as it is until the work is done. `has_many_misses` is whether the last best theory left
 * more than strays in the whole run. */
void diagnosis_begin(Diagnosis *diagnosis, Evidence evidence, bool has_many_misses);
/* Goes on while the budget lasts, and tells whether it is done. */
bool diagnosis_work(Diagnosis *diagnosis, Budget *budget);
void diagnosis_free(Diagnosis *diagnosis);
