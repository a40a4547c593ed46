/* Short vectors for the *_lanes.c kernels (see dispatch.h).
 *
 * Floats fill one register: eight with AVX2, and four with SSE2, NEON or WebAssembly. No result may depend on which.
 * Doubles always come in fours, as they often stand for x, y and z, and so take two of the smaller registers.
 * The operators + - * / work lane by lane. So do the comparisons of floats, which give all ones where they hold. */
#pragma once

#include "base/dispatch.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef LANES_AVX2
enum { FLOAT_LANES = 8, DOUBLE_LANES = 4 };
#define FLOAT_RAMP ((Floats){0, 1, 2, 3, 4, 5, 6, 7})
#else
enum { FLOAT_LANES = 4, DOUBLE_LANES = 4 };
#define FLOAT_RAMP ((Floats){0, 1, 2, 3})
#endif

typedef float Floats __attribute__((vector_size(4 * FLOAT_LANES)));
typedef int32_t Ints __attribute__((vector_size(4 * FLOAT_LANES)));
typedef uint16_t Shorts __attribute__((vector_size(4 * FLOAT_LANES)));
typedef float Quad __attribute__((vector_size(16))); /* four floats, of which a vector has one or two */
typedef double Doubles __attribute__((vector_size(8 * DOUBLE_LANES)));
typedef int64_t Longs __attribute__((vector_size(8 * DOUBLE_LANES)));

/* A number that meets a vector is copied to every lane, and taking away 0 changes nothing. */
static inline Floats floats_splat(float v) {
    return v - (Floats){0};
}
static inline Ints ints_splat(int32_t v) {
    return v - (Ints){0};
}
static inline Doubles doubles_splat(double v) {
    return (Doubles){v, v, v, v};
}

static inline Floats floats_load(const float *from) {
    Floats lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}
static inline Ints ints_load(const uint32_t *from) {
    Ints lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}
static inline Doubles doubles_load(const void *from) {
    Doubles lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}
static inline Quad quad_load(const float *from) {
    Quad lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}
static inline void quad_store(float *to, Quad lanes) {
    memcpy(to, &lanes, sizeof lanes);
}
static inline Quad quad_from_doubles(Doubles a) {
    return __builtin_convertvector(a, Quad);
}
/* One value from each of several places. */
static inline Floats floats_at(const float *values, const uint32_t *indices) {
    Floats lanes = {0};
#pragma GCC unroll 8
    for (int lane = 0; lane < FLOAT_LANES; lane++)
        lanes[lane] = values[indices[lane]];
    return lanes;
}
static inline Ints ints_at(const uint32_t *values, const uint32_t *indices) {
    Ints lanes = {0};
#pragma GCC unroll 8
    for (int lane = 0; lane < FLOAT_LANES; lane++)
        lanes[lane] = (int32_t)values[indices[lane]];
    return lanes;
}
static inline void floats_store(float *to, Floats lanes) {
    memcpy(to, &lanes, sizeof lanes);
}
static inline void ints_store(uint32_t *to, Ints lanes) {
    memcpy(to, &lanes, sizeof lanes);
}
static inline void doubles_store(void *to, Doubles lanes) {
    memcpy(to, &lanes, sizeof lanes);
}
/* Rounds toward zero. */
static inline Ints floats_to_ints(Floats a) {
    return __builtin_convertvector(a, Ints);
}
static inline Floats floats_from_ints(Ints a) {
    return __builtin_convertvector(a, Floats);
}
static inline Floats floats_abs(Floats a) {
    return (Floats)((Ints)a & INT32_MAX);
}

/* A mask of the first `count` lanes, or of all of them. */
static inline unsigned lanes_first(uint32_t count) {
    return (1U << (count < FLOAT_LANES ? count : FLOAT_LANES)) - 1;
}

/* The lowest lane that is set in a mask, which must not be empty. */
static inline uint32_t lanes_lowest(uint32_t mask) {
    return (uint32_t)__builtin_ctz(mask);
}

/* For each four-bit mask: which bits are set, and how many. */
typedef uint32_t Four __attribute__((vector_size(16)));
static const Four lanes_set[16] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                   {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
static const uint8_t lanes_counted[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

/* The same for each eight-bit mask, a byte for each bit that is set. */
extern const uint64_t lanes_listed[256];

/* Writes `first` + i for each bit i of a four-bit mask, and returns how many that is. Like lanes_append and lanes_keep,
 * it has no branch, and may store a whole vector. */
static inline uint32_t lanes_append4(uint32_t *out, uint32_t first, unsigned mask) {
    Four values = lanes_set[mask] + first;
    memcpy(out, &values, sizeof values);
    return lanes_counted[mask];
}

/* ---- Each kind of processor has its own way to do the rest ---- */

static inline Floats floats_select(Ints where, Floats a, Floats b);
/* As `lesser` and `greater`: a NaN gives `b`. */
static inline Floats floats_min(Floats a, Floats b);
static inline Floats floats_max(Floats a, Floats b);
static inline Floats floats_sqrt(Floats a);
static inline float floats_largest(Floats a);
/* Copies the low half of each lane to its high half, which must be empty. */
static inline Shorts ints_in_both_halves(Ints a);
/* Each lane with all its bits set from bit `first` up; from 32 or more, none. `first` must not be negative. */
static inline Ints ints_bits_from(Ints first);
/* The bits that are set in any lane. */
static inline uint32_t ints_any(Ints a);
/* Bit i is set where lane i of a comparison holds. */
static inline unsigned ints_mask(Ints where);
static inline unsigned longs_mask(Longs where);
/* As lanes_append4, for the mask of a vector of floats. */
static inline uint32_t lanes_append(uint32_t *out, uint32_t first, unsigned mask);
/* The same, but it writes the lanes of `values`, which are floats or integers, that the mask picks. */
static inline uint32_t lanes_pick(void *out, const void *values, unsigned mask);

/* A vector as Quads: all the same; or from two places, which for a vector of one Quad must be the same place. */
static inline Floats floats_of_quad(Quad quad);
static inline Floats floats_from_quads(const float *first, const float *last);
static inline Quad quad_in(Floats a, int which);
/* These work within each Quad: one of its lanes in all four; the last lane of each of four vectors; and the sum of
 * each, as (first + second) + (third + fourth). */
static inline Floats floats_spread(Floats a, int lane);
static inline Floats floats_fourths(Floats a, Floats b, Floats c, Floats d);
static inline Floats floats_sums(Floats a, Floats b, Floats c, Floats d);
static inline Doubles doubles_from_quad(Quad a);

/* a <= b. With the operator, gcc would compare one lane at a time wherever the four do not fit one register. */
static inline Longs doubles_at_most(Doubles a, Doubles b);
static inline Doubles doubles_max(Doubles a, Doubles b);
static inline Doubles doubles_sqrt(Doubles a);
/* The sum of the lanes of each of four vectors, as (first + second) + (third + fourth). */
static inline Doubles doubles_sums(Doubles a, Doubles b, Doubles c, Doubles d);
/* Writes the lanes of `values` that a mask picks, and the labels that go with them, and returns how many that is. */
static inline uint32_t lanes_keep(double *kept, uint32_t *kept_labels, Doubles values, const uint32_t *labels,
                                  unsigned mask);

#ifdef LANES_AVX2
#include "base/lanes_avx2.h"
#else
#include "base/lanes_128.h"
#endif

/* Each lane held to [0, 1]; NaN gives 0. */
static inline Floats floats_saturate(Floats a) {
    return floats_min(floats_max(a, floats_splat(0)), floats_splat(1));
}

static inline Doubles doubles_select(Longs where, Doubles a, Doubles b) {
    return (Doubles)((where & (Longs)a) | (~where & (Longs)b));
}

/* The mask of the lanes that are no more than `limit`. */
static inline unsigned doubles_within(Doubles a, double limit) {
    return longs_mask(doubles_at_most(a, doubles_splat(limit)));
}
