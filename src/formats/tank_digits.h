/* How finely a fishtank output is written. */
#pragma once

#include "formats/number.h"

enum { MOST_COUNTED_DIGITS = 23 };

/* How many numbers have had so many digits. */
typedef struct {
    double significant[MOST_COUNTED_DIGITS + 1], decimals[MOST_COUNTED_DIGITS + 1];
} DigitCounts;

/* A program may print each kind of number in its own way. */
typedef struct {
    DigitCounts position, velocity, food;
} TankDigitCounts;

typedef struct {
    Digits position, velocity, food;
} TankDigits;

void digit_counts_add_vector(DigitCounts *counts, const Digits vector[3]);
/* Adds a frame's counts to those so far, and gives the digits of the longest numbers. A few that are longer than all
 * the rest, as after an edit by hand, are left out. */
TankDigits tank_digits_learn(TankDigitCounts *so_far, const TankDigitCounts *frame);
