#include "check/rough.h"

Rough rough_as_written(Vec3 value, Digits digits) {
    const double least = 1e-12; /* so that a tolerance can always be divided by */
    Vec3 rounding = {number_rounding(value.x, digits), number_rounding(value.y, digits),
                     number_rounding(value.z, digits)};
    return (Rough){value, vec3_add_scaled(vec3_max(rounding, vec3_splat(least)), vec3_abs(value), FLOAT_LOSS / 4)};
}

static int compare_doubles(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double rough_median(DoubleArray *values) {
    if (values->count == 0)
        return 0;
    qsort(values->items, values->count, sizeof(double), compare_doubles);
    return values->items[values->count / 2];
}
