/* Finding the aims that win, by trying them. The engine repeats exactly, so what wins here wins for the player. */
#pragma once

#include "level/attempt.h"

enum { SWEEP_AIMS = 720 };

#define SWEEP_STEP (360.0 / SWEEP_AIMS) /* degrees */
#define FAIR_ROOM 1.0                   /* degrees either way that a shot must be allowed to be off by */

/* A range of aims in degrees, anticlockwise from the first. */
typedef struct {
    double from, to;
} Arc;

static inline double arc_width(Arc arc) {
    return arc.to - arc.from;
}
static inline double arc_middle(Arc arc) {
    return (arc.from + arc.to) / 2;
}

/* What one more shot comes to, at every aim. It is done a piece at a time. Zeroed to begin with. */
typedef struct {
    Attempt from, trial;
    int done;                 /* of the aims */
    int64_t left[SWEEP_AIMS]; /* to do after each: 0 is a win, and SWEEP_LOST a loss */
} Sweep;

#define SWEEP_LOST INT64_MAX

void sweep_begin(Sweep *sweep, const Attempt *from);
/* Does about so many ticks of a small world, or fewer of a large one. Tells whether it has finished. */
bool sweep_continue(Sweep *sweep, int ticks);
void sweep_free(Sweep *sweep);

/* What is left to do after the aim that is nearest to this. */
int64_t sweep_left_at(const Sweep *sweep, double degrees);
/* The run of aims round this one that all leave the same to do. */
Arc sweep_arc_at(const Sweep *sweep, int aim);
/* Of the runs at least `least_width` wide, the widest of those that leave least to do. Returns false if none of them
 * gets anything done. */
bool sweep_best(const Sweep *sweep, double least_width, Arc *arc);

/* The unbroken range of aims round `degrees` that win, tried `step` apart and up to `most` either way. Its width is
 * negative if that aim does not win. */
Arc solver_window(const Attempt *from, double degrees, double step, double most);
/* Whether so many more shots can win, the last of them with FAIR_ROOM. Each is looked for outward from its guess. */
bool solver_can_finish(const Attempt *from, const Move *guesses, int shots);
/* The part of so many games that are won by firing all the shots that are left at random. */
double solver_luck(const Attempt *from, int games, Random *random);
