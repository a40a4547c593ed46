/* The picture of the live tank. */
#pragma once

#include "modes/mode.h"

enum { FOLLOWED_FISH = 0, FORCE_KINDS = 5 };

/* The arrows on a followed fish, in the order of BoidForces. */
extern const Legend force_legend[FORCE_KINDS];

/* Steps may be longer than ticks, so a boid is drawn carried on by its velocity to the time of the picture. */
Vec3 boids_shown_position(const Boids *world, Boid boid, double fraction);
void boids_draw(const void *any, const Stage *stage);
