/* What the live tank can add: a predator, obstacles, a current and fear of the pointer. */
#pragma once

#include "sim/boids/boids.h"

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

static inline bool extras_are_on(const BoidRules *rules) {
    return rules->predator || rules->obstacles || rules->current || rules->fear;
}

/* The velocity of the water: two eddies that turn against each other, and never cross a wall. */
Vec3 extras_current_at(Vec3 position);
/* What the extras that are on do to a boid. It is an acceleration, so that they suit tank files of any mass. */
Vec3 extras_acceleration(const Boids *world, const BoidRules *rules, Boid boid);
/* Puts a boid that is inside an obstacle back on its surface. */
Boid extras_keep_out_of_obstacles(const Boids *world, Boid boid);
/* The predator swims after the nearest boid. It never catches one. */
void extras_move_predator(Boids *world, const BoidRules *rules);
