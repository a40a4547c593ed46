/* Whether a level is fair: its solution leaves room for a human hand, and luck seldom wins it. */
#pragma once

#include "game/solver.h"

#define FAIR_LUCK 0.35 /* the most for any level but the first few */

typedef struct {
    bool is_solved; /* its solution wins, with its last move and no sooner */
    Error reason;   /* if not */
    /* The next two are in degrees. */
    Arc window;  /* of the last shot's aims that win, from the solution's own */
    double room; /* how far either way each earlier shot may be off, and the rest still win; the least of them */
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
