/* What the picture is seen on. */
#pragma once

#include "base/vec.h"

#include <stdbool.h>

/* Zeroed, it is an ordinary monitor with a mouse. */
typedef struct {
    double ratio;     /* pixels to a point, or 0 for 1 */
    bool has_fingers; /* it is mainly touched */
} DisplayFacts;

static inline double display_pixels(DisplayFacts display, double points) {
    return display.ratio > 0 ? points * display.ratio : points;
}

/* How far from its mark a hand may be, for a distance that suits a mouse. */
static inline double display_slack(DisplayFacts display, double points) {
    return display_pixels(display, display.has_fingers ? 2 * points : points);
}

/* The least height and width of a control. */
static inline int display_least_target(DisplayFacts display) {
    return display.has_fingers ? int_greater((int)ceil(display_pixels(display, 44)), 1) : 1;
}
