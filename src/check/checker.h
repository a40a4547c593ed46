/* Does an output follow from an input, and if not, why?
 *
 * The first few legs give a theory, which is then tried on the whole run. Legs that it fails on join the evidence for a
 * better one. So only a few legs are ever in memory, and the work comes in pieces as small as the caller likes. */
#pragma once

#include "check/diagnosis.h"
#include "check/verdict.h"

enum { MOST_EVIDENCE = 40, NEW_EVIDENCE = 3 };

/* The theories that a pass over the run tries: the best, the model without its mistakes, and its rival. */
enum { BY_BEST, BY_RIGHT, BY_RIVAL, PASS_THEORIES };

/* It points into itself, so it must not be moved. */
typedef struct {
    CheckVerdict verdict; /* once the work is done */
    Boids input;
    Itinerary
        itinerary; /* whose player has any fault or warning about the file; a verdict is of the frames before a fault */

    enum { CHECK_GATHERING, CHECK_DIAGNOSING, CHECK_PASSING, CHECK_DONE } phase;
    size_t frame;
    int rounds;
    Leg evidence[MOST_EVIDENCE];
    size_t evidence_count;
    Diagnosis diagnosis;

    Theory theories[PASS_THEORIES];
    int theory; /* the one that is retracing the leg; -1 while that is being fetched */
    bool is_last_pass, has_passed;
    Retrace retrace;
    Equations equations;
    size_t leg_misses[PASS_THEORIES];
    Leg worst[NEW_EVIDENCE];
    size_t worst_misses[NEW_EVIDENCE];
} Checker;

/* Takes over the input and a player that is open, whatever happens. `food_range` is 0 for any distance. Returns NULL if
 * the run is past the limit of steps. */
Checker *checker_open(Boids *input, TankPlayer *player, double food_range, Error *error);
/* NULL is no checker. */
void checker_close(Checker *checker);
/* Goes on while the budget lasts, and tells whether there is a verdict. */
bool checker_work(Checker *checker, Budget *budget);
/* How far the pass that is under way has come, from 0 to 1. */
double checker_progress(const Checker *checker);

/* Once there is a verdict: works toward the leg to a frame, as the model takes it under the program's conventions.
 * Tells whether it has got there; `*retrace` is then the result, or NULL if that leg cannot be retraced. */
bool checker_revisit(Checker *checker, size_t frame, Budget *budget, const Retrace **retrace);
