/* The totals of a world, and of one body in it. */
#pragma once

#include "modes/mode.h"

static inline double measures_energy(const Measures *measures) {
    return measures->kinetic + measures->turning + measures->potential;
}

Measures measures_of_body(const Mode *mode, const void *rules, const Body *body);
/* `fraction` moves the centre alone. */
Measures measures_take(const Mode *mode, const void *world, const void *rules, double fraction);

/* At equilibrium, the density of bodies at a speed of `u` root-mean-square speeds, in two or three dimensions. */
double maxwell_boltzmann(double u, int dimensions);
