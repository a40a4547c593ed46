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

/* The lists of spheres that are near each other, which last for several sub-steps.
 *
 * Cells that fitted a giant would each hold thousands of the others. So the grid makes no pairs for giants, and theirs
 * are in one more layer, after the grid's own. Each of those has a giant first. */

enum { SPHERES_WORTH_THREADS = 1500 };

static inline SphereLayer *spheres_giants_layer(const Spheres *world) {
    return &world->layers.items[world->grid.side];
}

/* Sorts the spheres into the grid, and lists in each layer the pairs with at most `skin` between their surfaces,
 * each with its load from the world's links. Those above `largest_radius` are giants. */
void spheres_make_lists(Spheres *world, double largest_radius, double skin);
/* Moves the loads of the layers' contacts into the world's links, where they outlive the lists. */
void spheres_keep_loads(Spheres *world);

/* For spheres_make_lists: gives the loads of some links to their pairs, unless they are a giant's. */
LANES_DECLARE(void, spheres_restore_loads, const Spheres *world, size_t first, size_t end);
