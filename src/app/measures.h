/* Totals over the bodies of a world. A body without a mass counts as 1. */
#pragma once

#include "timeline/timeline.h"

typedef struct {
    double mass;
    double kinetic;   /* of moving, not of turning */
    double turning;   /* only where collisions can trade it: for rough faces */
    double potential; /* with heights from the floor */
    Vec3 momentum, centre;
} Measures;

static inline double measures_energy(const Measures *measures) {
    return measures->kinetic + measures->turning + measures->potential;
}
static inline double measures_mass_of(const Body *body) {
    return body->mass > 0 ? body->mass : 1;
}

Measures measures_take(const Timeline *timeline, double fraction);

/* At equilibrium, the density of bodies at a speed of `u` root-mean-square speeds, in two or three dimensions. */
double maxwell_boltzmann(double u, int dimensions);
