/* The sums over a boid's neighbours that its three rules need. */
#pragma once

#include "sim/boids.h"

#define BOIDS_COINCIDENT 1e-6 /* boids nearer than this count as at one point */

typedef struct {
    size_t count;
    Vec3 repulsion; /* the sum of (p - pj) / |p - pj|^3 */
    Vec3 positions, velocities;
} NeighbourSums;

/* The repulsion between boids at one point: as if they were a boid's size apart, in a direction of their own. */
static inline Vec3 boids_parting(const TankModel *model, uint32_t id, uint32_t other_id) {
    return vec3_scale(parting_direction(id, other_id), 1 / square(greater(model->size, 1e-3)));
}

/* Sums over the slots that a search found for `slot`. It uses up the search's distances. */
LANES_DECLARE(NeighbourSums, boids_sum_neighbours, const Boids *world, uint32_t slot, KdSearch *search);
