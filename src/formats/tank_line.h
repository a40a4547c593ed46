/* What the lines of tank inputs and outputs have in common. */
#pragma once

#include "formats/number.h"
#include "formats/scanner.h"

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
