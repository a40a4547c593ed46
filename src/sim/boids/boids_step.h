/* The motion of the boids, of their food and of what the live tank can add. */
#pragma once

#include "sim/boids/boids.h"

/* One step of dt. Returns false if the run has diverged: the boids are then stopped, and all numbers stay finite. */
bool boids_step(Boids *world, const BoidRules *rules);

/* Moves the clock on a tick, and takes the whole steps that it passes, in time in proportion to the boids and food.
 * If it has to stop early, which puts the clock back to the last step, or to thin a step, it sets `core.slowed`. */
bool boids_tick(Boids *world, const BoidRules *rules);

/* The forces on one boid now and the ids of its neighbours, found without the tree or any change to the world. */
BoidForces boids_explain(const Boids *world, const BoidRules *rules, uint32_t id, Indices *neighbours);

/* ---- What the live tank can add: a predator, obstacles, a current and fear of the pointer ---- */

/* A ball, drawn out upward into an egg. */
typedef struct {
    Vec3 centre;
    double radius;
    double stretch; /* its height over its width */
} Obstacle;

enum { TANK_OBSTACLES = 3 };
/* Round floats in mid-water; or, in a tank that roams, rocks sunk to their middles in the floor. */
const Obstacle *extras_obstacles(const Boids *world);
/* From an obstacle's centre to a point, with the stretch undone: shorter than the radius if the point is inside. */
Vec3 extras_offset_from(const Obstacle *obstacle, Vec3 point);

/* The velocity of the water: two eddies that turn against each other, and never cross a wall. */
Vec3 extras_current_at(Vec3 position);
