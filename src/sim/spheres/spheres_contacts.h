/* The phases of one sub-step of the spheres. Each works on one layer of the grid, given by its index.
 *
 * Flights and bounces are exact, in doubles. Overlaps and lasting contacts are only ever nearly solved, and are many,
 * so they work on a rough copy in floats, a vector of contacts at a time. The next flight takes up what they changed.
 */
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

/* Exact parabolic flight. It takes some slots, in place of a layer. */
LANES_DECLARE(void, spheres_fly, const SubStep *step, size_t first, size_t end);
/* After the last sub-step, in place of a flight. */
LANES_DECLARE(void, spheres_take_changes, const SubStep *step, size_t first, size_t end);

/* These touch the spheres of the next layer too. The first finds the contacts, bounces the new ones and undoes overlap.
 * The second gives the lasting ones the impulse that they last needed, and the third corrects that. */
LANES_DECLARE(void, spheres_meet, const SubStep *step, int index);
LANES_DECLARE(void, spheres_repeat_loads, const SubStep *step, int index);
LANES_DECLARE(void, spheres_settle, const SubStep *step, int index);

/* The same for the walls. These touch only the layer's own spheres. */
LANES_DECLARE(void, spheres_meet_walls, const SubStep *step, int index);
LANES_DECLARE(void, spheres_settle_walls, const SubStep *step, int index);
