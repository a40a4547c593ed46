/* The lists of spheres that are near each other, which last for several sub-steps.
 *
 * Cells that fitted a giant would each hold thousands of the others. So the grid makes no pairs for giants, and theirs
 * are in one more layer, after the grid's own. Each of those has a giant first. */
#pragma once

#include "sim/spheres/spheres.h"

enum { SPHERES_WORTH_THREADS = 1500 };

static inline SphereLayer *spheres_giants_layer(const Spheres *world) {
    return &world->layers.items[world->grid.side];
}

/* Sorts the spheres into the grid, and lists in each layer the pairs with at most `skin` between their surfaces,
 * each with its load from the world's links. Those above `largest_radius` are giants. */
void spheres_make_lists(Spheres *world, double largest_radius, double skin);
/* Moves the loads of the layers' contacts into the world's links, where they outlive the lists. */
void spheres_keep_loads(Spheres *world);

/* For spheres_make_lists: gives some links their new slots, and their loads to their pairs unless they are a giant's.
 */
LANES_DECLARE(void, spheres_restore_loads, const Spheres *world, size_t first, size_t end);
/* Whether a sphere in some slots is over `limit` from where it was listed. */
LANES_DECLARE(bool, spheres_have_strayed, const Spheres *world, size_t first, size_t end, float limit);
