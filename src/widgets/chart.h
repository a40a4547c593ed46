/* A chart with ticks, units, and the values under the pointer. */
#pragma once

#include "widgets/ui.h"

/* Lines differ in pattern as well as in colour. */
typedef enum { SERIES_SOLID, SERIES_DASHED, SERIES_DOTTED, SERIES_BARS, SERIES_POINTS } SeriesStyle;

typedef struct {
    const char *name; /* NULL leaves it out of the legend */
    Colour colour;
    SeriesStyle style;
    const Vec2 *points; /* bars are evenly spaced, two or more, and these are the middles of their tops;
                           separate points come newest first */
    size_t count;
} Series;

typedef struct {
    const char *title, *x_unit;
    double left, right; /* the range of x; that of y takes in 0 and all the points */
    const Series *series;
    int series_count;
    bool are_trials; /* so all its separate points are as large as the newest */
} Chart;

/* The point that is read at `x`, or NULL if there are none. It is the nearest; but of separate points that lie within
 * `about` of that, it is the newest. */
const Vec2 *series_point_at(const Series *series, double x, double about);
void ui_chart(const Ui *ui, Rect rect, const Chart *chart);
