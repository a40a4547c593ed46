/* A fishtank input: the model, the boids and the food. */
#pragma once

#include "formats/number.h"
#include "formats/scanner.h"
#include "sim/boids/boids.h"

enum { TANK_MODEL_NUMBERS = 10 };

/* Calls ROW(member, name, low, high, whole) for each member of a TankModel, in their order. */
#define TANK_MODEL_FIELDS(ROW)                                                                                         \
    ROW(size, "size", 0, MAX_MAGNITUDE, false)                                                                         \
    ROW(radius, "neighbor_radius", 0, MAX_MAGNITUDE, false)                                                            \
    ROW(num_neighbors, "num_neighbors", 0, MAX_MAGNITUDE, true)                                                        \
    ROW(mass, "mass", 1 / MAX_MAGNITUDE, MAX_MAGNITUDE, false)                                                         \
    ROW(collision, "collision", -MAX_MAGNITUDE, MAX_MAGNITUDE, false)                                                  \
    ROW(centering, "centering", -MAX_MAGNITUDE, MAX_MAGNITUDE, false)                                                  \
    ROW(matching, "velocity", -MAX_MAGNITUDE, MAX_MAGNITUDE, false)                                                    \
    ROW(hunger, "hunger", -MAX_MAGNITUDE, MAX_MAGNITUDE, false)                                                        \
    ROW(damping, "damping", 0, MAX_MAGNITUDE, false)                                                                   \
    ROW(dt, "dt", MIN_TANK_STEP, MAX_SECONDS, false)

typedef struct {
    double length; /* in seconds */
    long header_line;
    Error warning; /* empty if there is none */
} TankExtras;

/* Fills the model, boids and food of an empty world. Memory is taken as lines arrive, never on a count's word. */
bool tank_input_read(Scanner *scanner, Boids *world, TankExtras *extras, Error *error);
