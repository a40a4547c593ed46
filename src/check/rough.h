/* Numbers that were read from a file are only roughly known, and so is all that is worked out from them. */
#pragma once

#include "base/vec.h"
#include "formats/number.h"

#include <stdint.h>

/* What a few operations in single precision can lose, as a part of the result. Many programs use floats. */
#define FLOAT_LOSS 2.4e-7
/* The doubt of something that is not known at all. */
#define NO_IDEA 1e6

typedef struct {
    Vec3 value;
    Vec3 doubt; /* the most that the truth can be from it, on each axis */
} Rough;

typedef struct {
    Rough position, velocity;
} RoughBoid;

/* What a caller will allow to be done before it wants control back. One is about the work of reading a byte. */
typedef int64_t Budget;

static inline Vec3 vec3_abs(Vec3 a) {
    return (Vec3){fabs(a.x), fabs(a.y), fabs(a.z)};
}
static inline Vec3 vec3_times(Vec3 a, Vec3 b) {
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}
/* The size of its largest component. */
static inline double vec3_largest(Vec3 a) {
    return greater(greater(fabs(a.x), fabs(a.y)), fabs(a.z));
}
static inline double vec3_on_axis(Vec3 a, int axis) {
    return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}

/* A vector of a frame, with the doubt that its digits leave. */
Rough rough_as_written(Vec3 value, Digits digits);
/* Sorts the values. It is 0 for none. */
double rough_median(DoubleArray *values);

/* An error in tolerances, on the worst axis: above 1, it is not explained. */
static inline double rough_misfit(Vec3 error, Vec3 tolerance) {
    return greater(greater(fabs(error.x) / tolerance.x, fabs(error.y) / tolerance.y), fabs(error.z) / tolerance.z);
}

/* The direction of an offset that may be out by `doubt` in length. */
static inline Rough rough_unit(Vec3 offset, double doubt) {
    double length = vec3_length(offset);
    return (Rough){vec3_unit(offset), vec3_splat(length > 1.5 * doubt ? doubt / (length - doubt) : 2)};
}
