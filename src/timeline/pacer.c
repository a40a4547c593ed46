#include "timeline/pacer.h"

#include "base/caps.h"
#include "base/vec.h"

void pacer_pass(Pacer *pacer, double seconds) {
    double per_second = ldexp(TICKS_PER_SECOND, pacer->doublings);
    if (!pacer->paused)
        pacer->owed = lesser(pacer->owed + greater(seconds, 0) * per_second, greater(LONGEST_CATCH_UP * per_second, 2));
}

long pacer_take(Pacer *pacer) {
    double whole = pacer->paused ? 0 : floor(pacer->owed);
    pacer->owed -= whole;
    return (long)whole;
}

double pacer_fraction(const Pacer *pacer) {
    return pacer->paused ? 1 : lesser(pacer->owed, 1);
}

void pacer_set_paused(Pacer *pacer, bool paused) {
    pacer->paused = paused;
    pacer->owed = 1; /* a paused picture shows the whole of the last tick, and play goes on from there */
}

void pacer_shift(Pacer *pacer, int direction) {
    pacer->doublings = int_clamp(pacer->doublings + direction, PACER_SLOWEST, PACER_FASTEST);
}
