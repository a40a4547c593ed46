/* Short vectors for the *_lanes.c kernels (see dispatch.h): eight floats or four doubles at once.
 * The operators + - * / and the comparisons work lane by lane; a comparison gives all ones where it holds. */
#pragma once

#include "base/dispatch.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef LANES_AVX2
#include <immintrin.h>
#endif

enum { FLOAT_LANES = 8, DOUBLE_LANES = 4 };

typedef float Floats __attribute__((vector_size(32)));
typedef int32_t Ints __attribute__((vector_size(32)));
typedef uint16_t Shorts __attribute__((vector_size(32)));
typedef double Doubles __attribute__((vector_size(32)));
typedef int64_t Longs __attribute__((vector_size(32)));

#define FLOAT_RAMP ((Floats){0, 1, 2, 3, 4, 5, 6, 7})

static inline Floats floats_splat(float v) {
    return (Floats){v, v, v, v, v, v, v, v};
}
static inline Ints ints_splat(int32_t v) {
    return (Ints){v, v, v, v, v, v, v, v};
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
static inline Floats floats_abs(Floats a) {
    return (Floats)((Ints)a & INT32_MAX);
}

#ifdef LANES_AVX2

static inline Floats floats_select(Ints where, Floats a, Floats b) {
    return _mm256_blendv_ps(b, a, (Floats)where);
}
static inline Floats floats_min(Floats a, Floats b) {
    return _mm256_min_ps(a, b);
}
static inline Floats floats_max(Floats a, Floats b) {
    return _mm256_max_ps(a, b);
}
static inline Floats floats_sqrt(Floats a) {
    return _mm256_sqrt_ps(a);
}
static inline Doubles doubles_max(Doubles a, Doubles b) {
    return _mm256_max_pd(a, b);
}
static inline Doubles doubles_sqrt(Doubles a) {
    return _mm256_sqrt_pd(a);
}
/* The sum of the lanes of each of four vectors, as (first + second) + (third + fourth). */
static inline Doubles doubles_sums(Doubles a, Doubles b, Doubles c, Doubles d) {
    Doubles ab = _mm256_hadd_pd(a, b), cd = _mm256_hadd_pd(c, d);
    return _mm256_permute2f128_pd(ab, cd, 0x21) + _mm256_blend_pd(ab, cd, 12);
}
/* Copies the low half of each lane to its high half. */
static inline Shorts ints_in_both_halves(Ints a) {
    const Ints bytes = {0x01000100, 0x05040504, 0x09080908, 0x0D0C0D0C, 0x01000100, 0x05040504, 0x09080908, 0x0D0C0D0C};
    return (Shorts)_mm256_shuffle_epi8((__m256i)a, (__m256i)bytes);
}
/* Each lane with all its bits set from bit `first` up; from 32 or more, none. `first` must not be negative. */
static inline Ints ints_bits_from(Ints first) {
    return (Ints)_mm256_sllv_epi32((__m256i)ints_splat(-1), (__m256i)first);
}
/* The bits that are set in any lane. */
static inline uint32_t ints_any(Ints a) {
    __m128i half = _mm256_castsi256_si128((__m256i)a) | _mm256_extracti128_si256((__m256i)a, 1);
    uint64_t quarter = (uint64_t)_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
    return (uint32_t)(quarter | quarter >> 32);
}
/* Bit i is set where lane i of a comparison holds. */
static inline unsigned ints_mask(Ints where) {
    return (unsigned)_mm256_movemask_ps((Floats)where);
}
static inline unsigned longs_mask(Longs where) {
    return (unsigned)_mm256_movemask_pd((Doubles)where);
}

#else

static inline Floats floats_select(Ints where, Floats a, Floats b) {
    return (Floats)((where & (Ints)a) | (~where & (Ints)b));
}
static inline Floats floats_min(Floats a, Floats b) {
    for (int i = 0; i < FLOAT_LANES; i++)
        a[i] = a[i] < b[i] ? a[i] : b[i];
    return a;
}
static inline Floats floats_max(Floats a, Floats b) {
    for (int i = 0; i < FLOAT_LANES; i++)
        a[i] = a[i] > b[i] ? a[i] : b[i];
    return a;
}
static inline Floats floats_sqrt(Floats a) {
    for (int i = 0; i < FLOAT_LANES; i++)
        a[i] = sqrtf(a[i]);
    return a;
}
static inline Doubles doubles_max(Doubles a, Doubles b) {
    for (int i = 0; i < DOUBLE_LANES; i++)
        a[i] = a[i] > b[i] ? a[i] : b[i];
    return a;
}
static inline Doubles doubles_sqrt(Doubles a) {
    for (int i = 0; i < DOUBLE_LANES; i++)
        a[i] = sqrt(a[i]);
    return a;
}
static inline Doubles doubles_sums(Doubles a, Doubles b, Doubles c, Doubles d) {
    return ((Doubles){a[0], b[0], c[0], d[0]} + (Doubles){a[1], b[1], c[1], d[1]}) +
           ((Doubles){a[2], b[2], c[2], d[2]} + (Doubles){a[3], b[3], c[3], d[3]});
}
static inline Shorts ints_in_both_halves(Ints a) {
    return (Shorts)(a | a << 16);
}
static inline Ints ints_bits_from(Ints first) {
    for (int i = 0; i < FLOAT_LANES; i++)
        first[i] = first[i] < 32 ? (int32_t)(UINT32_MAX << first[i]) : 0;
    return first;
}
static inline uint32_t ints_any(Ints a) {
    return (uint32_t)(a[0] | a[1] | a[2] | a[3] | a[4] | a[5] | a[6] | a[7]);
}
static inline unsigned ints_mask(Ints where) {
    unsigned mask = 0;
    for (int i = 0; i < FLOAT_LANES; i++)
        mask |= (unsigned)where[i] & 1U << i;
    return mask;
}
static inline unsigned longs_mask(Longs where) {
    unsigned mask = 0;
    for (int i = 0; i < DOUBLE_LANES; i++)
        mask |= (unsigned)where[i] & 1U << i;
    return mask;
}

#endif

/* Each lane held to [0, 1]; NaN gives 0. */
static inline Floats floats_saturate(Floats a) {
    return floats_min(floats_max(a, floats_splat(0)), floats_splat(1));
}

/* A mask of the first `count` lanes, or of all eight. */
static inline unsigned lanes_first(uint32_t count) {
    return (1U << (count < FLOAT_LANES ? count : FLOAT_LANES)) - 1;
}

/* The lowest lane that is set in a mask, which must not be empty. */
static inline uint32_t lanes_lowest(uint64_t mask) {
    return (uint32_t)__builtin_ctzll(mask);
}

/* For each four-bit mask: which bits are set, and how many. */
typedef uint32_t Four __attribute__((vector_size(16)));
static const Four lanes_set[16] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                   {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
static const uint8_t lanes_counted[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

/* The same for each eight-bit mask, a byte for each bit that is set. */
extern const uint64_t lanes_listed[256];

/* Writes the lanes of `values` that a mask picks, and the labels that go with them, and returns how many that is.
 * Like the two below, it has no branch, and may store a whole vector. */
static inline uint32_t lanes_keep(double *kept, uint32_t *kept_labels, Doubles values, const uint32_t *labels,
                                  unsigned mask) {
#ifdef LANES_AVX2
#define HALVES(a, b, c, d)                                                                                             \
    { 2 * (a), 2 * (a) + 1, 2 * (b), 2 * (b) + 1, 2 * (c), 2 * (c) + 1, 2 * (d), 2 * (d) + 1 }
    static const Ints halves[16] = {{0},
                                    HALVES(0, 0, 0, 0),
                                    HALVES(1, 0, 0, 0),
                                    HALVES(0, 1, 0, 0),
                                    HALVES(2, 0, 0, 0),
                                    HALVES(0, 2, 0, 0),
                                    HALVES(1, 2, 0, 0),
                                    HALVES(0, 1, 2, 0),
                                    HALVES(3, 0, 0, 0),
                                    HALVES(0, 3, 0, 0),
                                    HALVES(1, 3, 0, 0),
                                    HALVES(0, 1, 3, 0),
                                    HALVES(2, 3, 0, 0),
                                    HALVES(0, 2, 3, 0),
                                    HALVES(1, 2, 3, 0),
                                    HALVES(0, 1, 2, 3)};
#undef HALVES
    doubles_store(kept, (Doubles)_mm256_permutevar8x32_ps((Floats)values, (__m256i)halves[mask]));
    _mm_storeu_ps((float *)kept_labels,
                  _mm_permutevar_ps(_mm_loadu_ps((const float *)labels), (__m128i)lanes_set[mask]));
#else
    for (int i = 0; i < lanes_counted[mask]; i++) {
        kept[i] = values[lanes_set[mask][i]];
        kept_labels[i] = labels[lanes_set[mask][i]];
    }
#endif
    return lanes_counted[mask];
}

/* Writes `first` + i for each bit i of a four-bit mask, and returns how many that is. */
static inline uint32_t lanes_append4(uint32_t *out, uint32_t first, unsigned mask) {
    Four values = lanes_set[mask] + first;
    memcpy(out, &values, sizeof values);
    return lanes_counted[mask];
}

static inline uint32_t lanes_append8(uint32_t *out, uint32_t first, unsigned mask) {
#ifdef LANES_AVX2
    __m128i bytes = _mm_loadl_epi64((const __m128i *)&lanes_listed[mask]);
    ints_store(out, (Ints)_mm256_cvtepu8_epi32(bytes) + (int32_t)first);
    return (uint32_t)__builtin_popcount(mask);
#else
    uint32_t low = lanes_append4(out, first, mask & 15);
    return low + lanes_append4(out + low, first + 4, mask >> 4);
#endif
}
