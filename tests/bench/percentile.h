#pragma once

#include <math.h>
#include <stdlib.h>

static inline int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The value that this part of the others lie below. It sorts them. */
static inline double percentile(double *values, size_t count, double part) {
    qsort(values, count, sizeof *values, ascending);
    return values[(size_t)ceil(part * (double)count) - 1];
}
