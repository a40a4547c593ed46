/* A faster way to the sums of boids_sums.h, for a large flock that heeds every neighbour and is spread out: a grid
 * gives each pair once, and the pair is added to both its boids. */
#pragma once

#include "sim/boids/boids_sums.h"

/* Steps the boids in some slots of `gridded`, whose sums are complete. Returns false if any has diverged. */
typedef bool GriddedStepper(Boids *world, const BoidRules *rules, size_t first, size_t end, BoidWorker *worker);

/* Returns false if the grid does not suit this flock. */
bool boids_grid_build(Boids *world);
/* Follows that. It fills `gridded` layer by layer, and has each stepped while it is still in the cache. */
bool boids_grid_step(Boids *world, const BoidRules *rules, GriddedStepper *step);

LANES_DECLARE(void, boids_sum_pairs, Boids *world, const Pairs *pairs);
