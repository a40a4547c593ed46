/* Totals over the bodies of a world. A body without a mass counts as 1. */
#pragma once

#include "modes/mode.h"

typedef struct {
    double mass;
    double kinetic;     /* of moving, not of turning */
    double turning;     /* only where collisions can trade it: for rough faces */
    double potential;   /* 0 for a body that rests on the floor */
    double temperature; /* kT: the mean energy of moving, times 2 over the number of dimensions */
    Vec3 momentum, centre;
} Measures;

static inline double measures_energy(const Measures *measures) {
    return measures->kinetic + measures->turning + measures->potential;
}
static inline double measures_mass_of(const Body *body) {
    return body->mass > 0 ? body->mass : 1;
}

Measures measures_of_body(const Mode *mode, const void *rules, const Body *body);
/* `fraction` moves the centre alone. */
Measures measures_take(const Mode *mode, const void *world, const void *rules, double fraction);

/* At equilibrium, the density of bodies at a speed of `u` root-mean-square speeds, in two or three dimensions. */
double maxwell_boltzmann(double u, int dimensions);
