/* A faster way to the sums of boids_sums.h, for a large flock that heeds every neighbour and is spread out: a grid
 * gives each pair once, and the pair is added to both its boids. */
#pragma once

#include "sim/boids/boids_sums.h"

/* Fills `gridded`, in the grid's order. Returns false if the grid does not suit this flock. */
bool boids_grid_sum(Boids *world);

LANES_DECLARE(void, boids_sum_pairs, Boids *world, const Pairs *pairs);
