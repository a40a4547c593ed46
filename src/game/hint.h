/* What the solver tells a player who is stuck. */
#pragma once

#include "game/solver.h"

typedef struct {
    enum {
        ADVICE_NONE,       /* it has found nothing */
        ADVICE_AIM,        /* within `arc` */
        ADVICE_START_OVER, /* with the solution's pieces, and ask again */
    } kind;
    Arc arc;
} Advice;

/* From a sweep that has finished. */
Advice hint_advice(const Sweep *sweep);
