/* Finding the aims that win, by trying them. The engine repeats exactly, so what wins here wins for the player. */
#pragma once

#include "level/attempt.h"

enum { SWEEP_AIMS = 720 };

#define SWEEP_STEP (360.0 / SWEEP_AIMS) /* degrees */
#define FAIR_ROOM 1.0                   /* degrees either way that a shot must be allowed to be off by */

/* A range of aims in degrees, anticlockwise from the first. */
typedef struct {
    double from, to;
} AimRange;

static inline double aim_range_width(AimRange arc) {
    return arc.to - arc.from;
}
static inline double aim_range_middle(AimRange arc) {
    return (arc.from + arc.to) / 2;
}

/* What one more shot comes to, at every aim. It is done a piece at a time. Zeroed to begin with. */
typedef struct {
    Attempt from, trial;
    int done;                 /* of the aims */
    int64_t left[SWEEP_AIMS]; /* to do after each: 0 is a win, and SWEEP_LOST a loss */
} Sweep;

void sweep_begin(Sweep *sweep, const Attempt *from);
/* Does about so many ticks of a small world, or fewer of a large one. Tells whether it has finished. */
bool sweep_continue(Sweep *sweep, int ticks);
void sweep_free(Sweep *sweep);

/* The run of aims round this one that all leave the same to do. */
AimRange sweep_range_at(const Sweep *sweep, int aim);

/* The unbroken range of aims round `degrees` that win, tried `step` apart and up to `most` either way. Its width is
 * negative if that aim does not win. */
AimRange solver_window(const Attempt *from, double degrees, double step, double most);
/* The part of so many games that are won by firing all the shots that are left at random. */
double solver_luck(const Attempt *from, int games, Random *random);

/* ---- Whether a level is fair: its solution leaves room for a human hand, and luck seldom wins it ---- */

#define FAIR_LUCK 0.35 /* the most for any level but the first few */

typedef struct {
    bool is_solved; /* its solution wins, with its last move and no sooner */
    Error reason;   /* if not */
    /* The next two are in degrees. */
    AimRange window; /* of the last shot's aims that win, from the solution's own */
    double room;     /* how far either way each earlier shot may be off, and the rest still win; the least of them */
    /* The part of games that random aims win: with no pieces, random pieces or the solution's, whichever is most. */
    double luck;
} Fairness;

/* How closely to look. */
typedef struct {
    double step;        /* between the last shot's aims */
    double most_window; /* either way */
    double most_room;
    int games;
} Scrutiny;

Fairness fairness_measure(const Level *level, Scrutiny scrutiny);

static inline bool fairness_has_room(const Fairness *fairness) {
    const double least = FAIR_ROOM - 1e-9;
    return fairness->is_solved && -fairness->window.from >= least && fairness->window.to >= least &&
           fairness->room >= least;
}

/* ---- What the solver tells a player who is stuck ---- */

typedef struct {
    enum {
        ADVICE_NONE,       /* it has found nothing */
        ADVICE_AIM,        /* within `arc` */
        ADVICE_START_OVER, /* with the solution's pieces, and ask again */
    } kind;
    AimRange arc;
} Advice;

/* From a sweep that has finished. */
Advice hint_advice(const Sweep *sweep);
