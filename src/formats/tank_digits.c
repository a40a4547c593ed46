#include "formats/tank_digits.h"

#include "base/vec.h"

#define OUTLIERS 0.02

void digit_counts_add_vector(DigitCounts *counts, const Digits vector[3]) {
    for (int i = 0; i < 3; i++) {
        counts->significant[int_clamp(vector[i].significant, 0, MOST_COUNTED_DIGITS)]++;
        counts->decimals[int_clamp(vector[i].decimals, 0, MOST_COUNTED_DIGITS)]++;
    }
}

/* A number with none, such as 0, says nothing. */
static int learn_longest(double *so_far, const double *more) {
    double all = 0, longer = 0;
    int digits = MOST_COUNTED_DIGITS;
    for (int i = 1; i <= MOST_COUNTED_DIGITS; i++)
        all += so_far[i] += more[i];
    while (digits > 0 && (longer += so_far[digits]) <= OUTLIERS * all)
        digits--;
    return digits;
}

static Digits learn(DigitCounts *so_far, const DigitCounts *more) {
    return (Digits){learn_longest(so_far->significant, more->significant),
                    learn_longest(so_far->decimals, more->decimals)};
}

TankDigits tank_digits_learn(TankDigitCounts *so_far, const TankDigitCounts *frame) {
    return (TankDigits){learn(&so_far->position, &frame->position), learn(&so_far->velocity, &frame->velocity),
                        learn(&so_far->food, &frame->food)};
}
