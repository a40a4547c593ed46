/* Two- and three-dimensional vectors, passed by value. */
#pragma once

#include "base/maths.h"

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} Vec2;

typedef struct {
    double x, y, z;
} Vec3;

/* Unlike fmin and fmax, these compile to one instruction. A NaN in `a` gives `b`. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}
static inline double greater(double a, double b) {
    return a > b ? a : b;
}
/* False for a NaN. */
static inline bool within(double value, double low, double high) {
    return value >= low && value <= high;
}

static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}
static inline int int_lesser(int a, int b) {
    return a < b ? a : b;
}
static inline int int_greater(int a, int b) {
    return a > b ? a : b;
}
static inline int int_clamp(int value, int low, int high) {
    return int_lesser(int_greater(value, low), high);
}
static inline double square(double value) {
    return value * value;
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}
static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}
static inline Vec2 vec2_scale(Vec2 a, double factor) {
    return (Vec2){a.x * factor, a.y * factor};
}
/* a + b * factor */
static inline Vec2 vec2_add_scaled(Vec2 a, Vec2 b, double factor) {
    return vec2_add(a, vec2_scale(b, factor));
}
/* Whether each part is no larger than this, either way. */
static inline bool vec2_within(Vec2 a, double limit) {
    return fabs(a.x) <= limit && fabs(a.y) <= limit;
}

static inline double vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
static inline double vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
static inline double vec2_length(Vec2 a) {
    return sqrt(vec2_dot(a, a));
}
/* `a` turned a quarter turn, from +x toward +y. */
static inline Vec2 vec2_perpendicular(Vec2 a) {
    return (Vec2){-a.y, a.x};
}
/* `a` scaled to length 1; the zero vector stays zero. */
static inline Vec2 vec2_unit(Vec2 a) {
    double length = vec2_length(a);
    return length > 0 ? (Vec2){a.x / length, a.y / length} : (Vec2){0, 0};
}
static inline Vec2 vec2_from_angle(double radians) {
    return (Vec2){maths_cos(radians), maths_sin(radians)};
}
/* `a` turned from +x toward +y. */
static inline Vec2 vec2_turned(Vec2 a, double radians) {
    return vec2_add_scaled(vec2_scale(a, maths_cos(radians)), vec2_perpendicular(a), maths_sin(radians));
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline Vec3 vec3_scale(Vec3 a, double factor) {
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}
/* a + b * factor */
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, double factor) {
    return vec3_add(a, vec3_scale(b, factor));
}
static inline double vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double vec3_length(Vec3 a) {
    return sqrt(vec3_dot(a, a));
}
static inline double vec3_distance_squared(Vec3 a, Vec3 b) {
    return vec3_dot(vec3_sub(a, b), vec3_sub(a, b));
}
/* `a` scaled to length 1; the zero vector stays zero. */
static inline Vec3 vec3_unit(Vec3 a) {
    double length = vec3_length(a);
    return length > 0 ? (Vec3){a.x / length, a.y / length, a.z / length} : (Vec3){0, 0, 0};
}
static inline Vec3 vec3_min(Vec3 a, Vec3 b) {
    return (Vec3){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}
static inline Vec3 vec3_max(Vec3 a, Vec3 b) {
    return (Vec3){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}
/* The point nearest to `a` in the box from -half to half. */
static inline Vec3 vec3_confine(Vec3 a, Vec3 half) {
    return vec3_min(vec3_max(a, vec3_scale(half, -1)), half);
}
static inline bool vec3_inside(Vec3 a, Vec3 half) {
    return fabs(a.x) <= half.x && fabs(a.y) <= half.y && fabs(a.z) <= half.z;
}
static inline Vec3 vec3_splat(double value) {
    return (Vec3){value, value, value};
}
static inline Vec3 vec3_from_vec2(Vec2 a) {
    return (Vec3){a.x, a.y, 0};
}
static inline Vec2 vec2_from_vec3(Vec3 a) {
    return (Vec2){a.x, a.y};
}
static inline Vec3 vec3_from_array(const double *values) {
    return (Vec3){values[0], values[1], values[2]};
}
