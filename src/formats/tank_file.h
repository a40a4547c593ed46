/* The files of fishtank: reading an input, writing an output, and what their lines have in common. */
#pragma once

#include "formats/number.h"
#include "formats/scanner.h"
#include "sim/boids/boids.h"

#include <stdio.h>

enum { TANK_LINE_NUMBERS = 16 };

typedef struct {
    size_t count;
    double values[TANK_LINE_NUMBERS];
    uint8_t group_size[TANK_LINE_NUMBERS]; /* of the bracket that each is in; 0 outside one */
    Digits digits[TANK_LINE_NUMBERS];
} TankLine;

/* Reads the numbers of the next line that has any. Commas, spaces, brackets and parentheses all part them.
 * Returns false at the end of the file or, with the scanner `failed`, at a fault. */
bool tank_line_read(Scanner *scanner, TankLine *line, Error *error);
/* The same for what a program has worked out, which may be of any size or not a number at all. */
bool tank_line_read_results(Scanner *scanner, TankLine *line, Error *error);
/* Checks that a line is one whole number from 0 to `most`; `name` says what it counts. */
bool tank_line_as_count(Scanner *scanner, const TankLine *line, const char *name, size_t most, size_t *count,
                        Error *error);

/* ---- A fishtank input: the model, the boids and the food ---- */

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

/* ---- Writing a fishtank output, a frame at a time ---- */

/* A `rate` of 0 leaves it out, as the older viewers need. */
void tank_output_header(FILE *file, long frames, int rate);
/* `scratch` is kept by the caller from frame to frame. */
void tank_output_frame(FILE *file, const Boids *world, Bytes *scratch);
