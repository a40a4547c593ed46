/* The phases of one sub-step of the spheres. Each works on one layer of the grid, given by its index. */
#pragma once

#include "sim/spheres/spheres.h"

#define SPHERES_HOLD 0.005 /* a loaded contact survives a gap of this part of the sum of the radii */

typedef struct {
    Spheres *world;
    double seconds;
    double gravity, restitution, drag;
    double settling_speed; /* contacts that close more slowly than this do not bounce */
    int number;            /* in its tick */
} SubStep;

/* Exact parabolic flight. Returns the square of the farthest that a sphere now is from where it was listed. */
double spheres_fly(const SubStep *step, int index);

/* These touch the spheres of the next layer too. */
void spheres_meet(const SubStep *step, int index);         /* find contacts, bounce the new ones, undo overlap */
void spheres_repeat_loads(const SubStep *step, int index); /* give the lasting ones the impulse that they last needed */
void spheres_settle(const SubStep *step, int index);       /* correct those impulses */

/* The same for the walls. These touch only the layer's own spheres. */
void spheres_meet_walls(const SubStep *step, int index);
void spheres_settle_walls(const SubStep *step, int index);

/* For spheres_meet: lists in `close` the pairs that touch, or nearly. */
LANES_DECLARE(void, spheres_find_close, const Sphere *spheres, SphereLayer *layer);
