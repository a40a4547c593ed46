/* What the live tank can add: a predator, obstacles, a current and fear of the pointer. */
#pragma once

#include "sim/boids/boids.h"

typedef struct {
    Vec3 centre;
    double radius;
} Obstacle;

enum { TANK_OBSTACLES = 3 };
extern const Obstacle tank_obstacles[TANK_OBSTACLES];

static inline bool extras_are_on(const BoidRules *rules) {
    return rules->predator || rules->obstacles || rules->current || rules->fear;
}

/* The velocity of the water: two eddies that turn against each other, and never cross a wall. */
Vec3 extras_current_at(Vec3 position);
/* What the extras that are on do to a boid. It is an acceleration, so that they suit tank files of any mass. */
Vec3 extras_acceleration(const Boids *world, const BoidRules *rules, Boid boid);
/* Puts a boid that is inside an obstacle back on its surface. */
void extras_keep_out_of_obstacles(Boid *boid);
/* The predator swims after the nearest boid. It never catches one. */
void extras_move_predator(Boids *world, const BoidRules *rules);
