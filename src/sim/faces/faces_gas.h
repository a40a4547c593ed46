/* The faces as a gas: its temperature, the room that it has, and the piston that squeezes it.
 * Pressure is the world's `impulse`, summed over some ticks, per unit of perimeter and per second. */
#pragma once

#include "sim/faces/faces.h"

/* ---- Filling the arena with a crowd of equal faces ---- */

/* As the `fill` command has it. */
static inline BounceCrowd crowd_of(size_t count) {
    return (BounceCrowd){count, 0, -1, 1, -MAX_ARENA / 2, MAX_ARENA / 2};
}

/* Adds the crowd among the faces and fixtures. Returns false, having added none, if there is no room for all. */
bool faces_fill(Faces *world, const FaceRules *rules, BounceCrowd crowd);
/* The same in place of the faces that there are. If it returns false, they are still there. */
bool faces_refill(Faces *world, const FaceRules *rules, BounceCrowd crowd);
/* For a crowd that has just been added, from index `first`: makes their masses their own, and gives them Maxwell's
 * velocities at exactly this kT. */
void faces_make_gas(Faces *world, size_t first, double temperature);

/* Inside the four sides; fixtures are not subtracted. */
static inline double faces_area(const Faces *world) {
    return 2 * faces_half(world).y * (faces_half(world).x + faces_right(world));
}

static inline double faces_perimeter(const Faces *world) {
    return 4 * faces_half(world).y + 2 * (faces_half(world).x + faces_right(world));
}

/* kT, which in two dimensions is the mean energy of motion, without spin. 0 if there are no faces. */
double faces_temperature(const Faces *world, const FaceRules *rules);
/* Scales all velocities to a kT of 0 or more. Faces that all stand still set off in random directions. */
void faces_heat(Faces *world, const FaceRules *rules, double temperature);
/* Turns each face that is neither tied nor stuck to a random direction, at its own speed. */
void faces_scatter(Faces *world);

/* Sends the right side toward `x`, which is kept inside the arena. A speed of 0 stops it.
 * Going in, it stalls rather than crush the faces, and then stands until it is sent again. */
void faces_move_piston(Faces *world, double x, double speed);
/* Frees it, with a pressure behind it; or with 0, holds it where it is. One that has stalled waits until the faces push
 * harder than its load. */
void faces_load_piston(Faces *world, double pressure, double mass);

#define PISTON_LEFTMOST (-0.99) /* in half widths */

/* For the tick: */

/* How the right side is to move in this tick. */
Sides piston_begin_tick(const Faces *world);
/* Whether a piston that is going in, or a rotor, must stall as it meets a face `now` seconds into the tick. */
bool faces_is_crushing(const Faces *world, const Face *face, double now);
/* Stops it where it is `now`. */
void piston_stall(Piston *piston, Sides *sides, double now);
void piston_end_tick(Faces *world, Sides sides, double reached);
/* Follows that for a piston with a load, once the faces have been moved. They have given it the impulse `pushed`. */
void piston_yield(Faces *world, const FaceRules *rules, double pushed, double reached);
