#include "app/pacer.h"

#include "base/caps.h"
#include "base/vec.h"

enum { SLOWEST = -4, FASTEST = 3 };

void pacer_pass(Pacer *pacer, double seconds) {
    if (!pacer->paused)
        pacer->owed += ldexp(clamp(seconds, 0, LONGEST_CATCH_UP), pacer->doublings) * TICKS_PER_SECOND;
}

bool pacer_take(Pacer *pacer) {
    if (pacer->steps > 0) {
        pacer->steps--;
        return true;
    }
    if (pacer->paused || pacer->owed < 1)
        return false;
    pacer->owed--;
    return true;
}

void pacer_give_up(Pacer *pacer) {
    pacer->owed = lesser(pacer->owed, 1);
}

double pacer_fraction(const Pacer *pacer) {
    return pacer->paused ? 1 : lesser(pacer->owed, 1);
}

void pacer_set_paused(Pacer *pacer, bool paused) {
    pacer->paused = paused;
    pacer->owed = 1; /* a paused picture shows the whole of the last tick, and play goes on from there */
}

void pacer_step(Pacer *pacer) {
    pacer_set_paused(pacer, true);
    pacer->steps++;
}

void pacer_shift(Pacer *pacer, int direction) {
    pacer->doublings = (int)clamp(pacer->doublings + direction, SLOWEST, FASTEST);
}
