/* A fishtank input: the model, the boids and the food. */
#pragma once

#include "formats/number.h"
#include "formats/scanner.h"
#include "sim/boids/boids.h"

enum { TANK_MODEL_NUMBERS = 10 };

/* The ranges of a TankModel's members, in their order. */
extern const NumberRange tank_model_ranges[TANK_MODEL_NUMBERS];
TankModel tank_model_from_numbers(const double *numbers);

typedef struct {
    double length; /* in seconds */
    long header_line;
    Error warning; /* empty if there is none */
} TankExtras;

/* Fills the model, boids and food of an empty world. Memory is taken as lines arrive, never on a count's word. */
bool tank_input_read(Scanner *scanner, Boids *world, TankExtras *extras, Error *error);
bool tank_input_load(const char *path, Boids *world, TankExtras *extras, Error *error);
