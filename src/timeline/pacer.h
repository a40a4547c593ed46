/* How many ticks the time that has passed is worth. Pause, slow motion and fast forward live here alone, which is why
 * they cannot change what a run computes. */
#pragma once

#include <stdbool.h>

#define LONGEST_CATCH_UP 0.1 /* seconds; the rest of a stall is dropped */
enum { PACER_SLOWEST = -4, PACER_FASTEST = 3 };

/* Zeroed, it runs at the ordinary pace. */
typedef struct {
    bool paused;
    int doublings; /* of the pace */
    double owed;   /* ticks that are due; what is left below 1 is how far the picture is into the last */
} Pacer;

void pacer_pass(Pacer *pacer, double seconds);
/* Takes the whole ticks that are due. */
long pacer_take(Pacer *pacer);
double pacer_fraction(const Pacer *pacer);

void pacer_set_paused(Pacer *pacer, bool paused);
/* Twice (1) or half (-1) the pace. */
void pacer_shift(Pacer *pacer, int direction);
