/* Food: particles that enter on time, sink, drift and settle. */
#pragma once

#include "sim/boids/boids.h"

/* Lets in the pieces that are due, and builds the tree of all that are in the tank. */
void food_begin_step(Boids *world);
/* Removes what the workers' boids have eaten, and moves the rest. Food slides off rocks. */
void food_end_step(Boids *world, const BoidRules *rules);
