/* The sums over a boid's neighbours that its three rules need. */
#pragma once

#include "sim/boids/boids.h"

#define BOIDS_COINCIDENT 1e-6 /* boids nearer than this count as at one point */

typedef struct {
    size_t count;
    Vec3 repulsion; /* the sum of (p - pj) / |p - pj|^3 */
    Vec3 positions, velocities;
} NeighbourSums;

/* The repulsion between boids at one point, in a direction of their own. It is that of the distance d which it
 * carries them apart in one step, d^3 = 2 collision dt^2 / mass; any weaker, and the next step would fire them off. */
static inline Vec3 boids_parting(const TankModel *model, uint32_t id, uint32_t other_id) {
    double distance = maths_cbrt(2 * fabs(model->collision) * square(model->dt) / model->mass);
    return vec3_scale(parting_direction(id, other_id), 1 / square(greater(distance, BOIDS_COINCIDENT)));
}

/* Sums over the slots that a search found for `slot`. It uses up the search's distances, and adds to its
 * looks. If those are limited, so is the number of boids at the same point that it is parted from. */
LANES_DECLARE(NeighbourSums, boids_sum_neighbours, const Boids *world, uint32_t slot, KdSearch *search);

/* A faster way to those sums, for a large flock that heeds every neighbour and is spread out: a grid
 * gives each pair once, and the pair is added to both its boids. */

/* Steps the boids in some slots of `gridded`, whose sums are complete. Returns false if any has diverged. */
typedef bool GriddedStepper(Boids *world, const BoidRules *rules, size_t first, size_t end, BoidWorker *worker);

/* Returns false if the grid does not suit this flock. */
bool boids_grid_build(Boids *world);
/* Follows that. It fills `gridded` layer by layer, and has each stepped while it is still in the cache. */
bool boids_grid_step(Boids *world, const BoidRules *rules, GriddedStepper *step);

LANES_DECLARE(void, boids_sum_pairs, Boids *world, const Pairs *pairs);
