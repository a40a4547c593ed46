/* The habits of fish that roam. The plain model has no reason to leave a corner or to keep moving; these give some. */
#pragma once

#include "sim/boids/boids.h"

/* The acceleration that keeps a boid cruising, clear of the glass and on its way round the tank. `hunger` is the plain
 * model's pull toward the nearest food, as an acceleration: a fish that feels one is keener the nearer the food is, and
 * dares to go up to the glass for it. */
Vec3 roam_acceleration(const Boids *world, uint32_t id, Boid boid, Vec3 hunger, double distance_to_food);
