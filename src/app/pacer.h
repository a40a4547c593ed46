/* How many ticks the time that has passed is worth. Pause, step, slow motion and fast forward live here alone,
 * which is why they cannot change what a run computes. */
#pragma once

#include <stdbool.h>

#define LONGEST_CATCH_UP 0.1 /* seconds; the rest of a stall is dropped */

/* Zeroed, it runs at the ordinary pace. */
typedef struct {
    bool paused;
    int doublings; /* of the pace */
    int steps;     /* single steps asked for */
    double owed;   /* ticks that are due; what is left below 1 is how far the picture is into the last */
} Pacer;

void pacer_pass(Pacer *pacer, double seconds);
/* Takes a tick if one is due. */
bool pacer_take(Pacer *pacer);
/* Forgets the ticks that a slow machine did not get to. */
void pacer_give_up(Pacer *pacer);
double pacer_fraction(const Pacer *pacer);

void pacer_set_paused(Pacer *pacer, bool paused);
void pacer_step(Pacer *pacer);
/* Twice (1) or half (-1) the pace, from 1/16 to 8. */
void pacer_shift(Pacer *pacer, int direction);
