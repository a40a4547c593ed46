/* Does an output follow from an input, and if not, why? It works in stages:
 *
 * 1. The frames alone show how the input was read, the move, a limit on speed, and the walls.
 * 2. Allowing for those, a search finds the forces that explain a few legs.
 * 3. That theory, and the model itself, are tried on the whole run. Legs that it fails on join the few, for a better
 * one.
 *
 * Only a bounded part of the run is ever in memory, and the work comes in pieces as small as the caller likes. */
#pragma once

#include "check/verdict.h"

enum { NEW_EVIDENCE = 3 };

/* A leg that is to join the evidence. */
typedef struct {
    size_t frame, fish;
    size_t misses;
} Lead;

/* It points into itself, so it must not be moved. */
typedef struct {
    CheckVerdict verdict; /* once the work is done */
    Boids input;
    Itinerary
        itinerary; /* whose player has any fault or warning about the file; a verdict is of the frames before a fault */

    enum { CHECK_SURVEYING, CHECK_GATHERING, CHECK_SEARCHING, CHECK_PASSING, CHECK_DONE } phase;
    size_t frame;
    Wake wake;
    Evidence evidence;
    Search search;
    int rounds;
    Lead leads[NEW_EVIDENCE];

    enum { FETCHING, BY_BEST, BY_RIGHT } retracing; /* the leg to `frame` */
    bool is_last_pass, has_passed;
    Retrace retrace;
} Checker;

/* Takes over the input and a player that is open, whatever happens. `length` is the input's, and `food_range` is 0 for
 * any distance. Returns NULL if the run is past the limit of steps. */
Checker *checker_open(Boids *input, double length, TankPlayer *player, double food_range, Error *error);
/* NULL is no checker. */
void checker_close(Checker *checker);
/* Goes on while the budget lasts, and tells whether there is a verdict. */
bool checker_work(Checker *checker, Budget *budget);
/* How far the stage that is under way has come, from 0 to 1. */
double checker_progress(const Checker *checker);

/* Once there is a verdict: works toward the leg to a frame, as the model takes it under the program's conventions.
 * Tells whether it has got there; `*retrace` is then the result, or NULL if that leg cannot be retraced. */
bool checker_revisit(Checker *checker, size_t frame, Budget *budget, const Retrace **retrace);
