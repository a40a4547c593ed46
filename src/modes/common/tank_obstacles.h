/* The obstacles of the live tank: rocks where they rest on the floor, and moored floats where they do not. */
#pragma once

#include "modes/common/tank_paints.h"
#include "sim/boids/boids_extras.h"

/* An obstacle is tall, so it is sorted among the fish in level slices, numbered from the floor up. */
enum { OBSTACLE_SLICES = 6 };

/* The point to sort a slice by. */
Vec3 tank_slice_centre(const Obstacle *obstacle, int slice);
void tank_draw_slice(const Obstacle *obstacle, int slice, const TankPaints *paints, const Stage *stage);
void tank_draw_shadow(const Obstacle *obstacle, const TankPaints *paints, const Stage *stage);
