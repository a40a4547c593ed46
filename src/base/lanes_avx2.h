/* The functions of lanes.h for AVX2. Only that file includes this. */
#pragma once

#include <immintrin.h>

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
static inline float floats_largest(Floats a) {
    __m128 four = _mm_max_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    __m128 two = _mm_max_ps(four, _mm_movehl_ps(four, four));
    return _mm_max_ss(two, _mm_movehdup_ps(two))[0];
}
static inline Doubles doubles_max(Doubles a, Doubles b) {
    return _mm256_max_pd(a, b);
}
static inline Doubles doubles_sqrt(Doubles a) {
    return _mm256_sqrt_pd(a);
}
static inline Doubles doubles_sums(Doubles a, Doubles b, Doubles c, Doubles d) {
    Doubles ab = _mm256_hadd_pd(a, b), cd = _mm256_hadd_pd(c, d);
    return _mm256_permute2f128_pd(ab, cd, 0x21) + _mm256_blend_pd(ab, cd, 12);
}
static inline Floats floats_of_quad(Quad quad) {
    return (Floats){quad[0], quad[1], quad[2], quad[3], quad[0], quad[1], quad[2], quad[3]};
}
static inline Floats floats_from_quads(const float *first, const float *last) {
    return _mm256_set_m128(quad_load(last), quad_load(first));
}
static inline Quad quad_in(Floats a, int which) {
    return which ? _mm256_extractf128_ps(a, 1) : _mm256_castps256_ps128(a);
}
static inline Floats floats_spread(Floats a, int lane) {
    return _mm256_permutevar_ps(a, (__m256i)ints_splat(lane));
}
static inline Floats floats_fourths(Floats a, Floats b, Floats c, Floats d) {
    return _mm256_shuffle_ps(_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d), 0xEE);
}
/* As _mm256_hadd_ps, which is slower. */
static inline Floats sums_of_twos(Floats a, Floats b) {
    return _mm256_shuffle_ps(a, b, 0x88) + _mm256_shuffle_ps(a, b, 0xDD);
}
static inline Floats floats_sums(Floats a, Floats b, Floats c, Floats d) {
    return sums_of_twos(sums_of_twos(a, b), sums_of_twos(c, d));
}
static inline Doubles doubles_from_quad(Quad a) {
    return _mm256_cvtps_pd(a);
}
static inline Shorts ints_in_both_halves(Ints a) {
    const Ints bytes = {0x01000100, 0x05040504, 0x09080908, 0x0D0C0D0C, 0x01000100, 0x05040504, 0x09080908, 0x0D0C0D0C};
    return (Shorts)_mm256_shuffle_epi8((__m256i)a, (__m256i)bytes);
}
static inline Ints ints_bits_from(Ints first) {
    return (Ints)_mm256_sllv_epi32((__m256i)ints_splat(-1), (__m256i)first);
}
static inline uint32_t ints_any(Ints a) {
    __m128i half = _mm256_castsi256_si128((__m256i)a) | _mm256_extracti128_si256((__m256i)a, 1);
    uint64_t quarter = (uint64_t)_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
    return (uint32_t)(quarter | quarter >> 32);
}
static inline unsigned ints_mask(Ints where) {
    return (unsigned)_mm256_movemask_ps((Floats)where);
}
static inline unsigned longs_mask(Longs where) {
    return (unsigned)_mm256_movemask_pd((Doubles)where);
}
static inline Longs doubles_at_most(Doubles a, Doubles b) {
    return (Longs)(a <= b);
}

static inline uint32_t lanes_keep(double *kept, uint32_t *kept_labels, Doubles values, const uint32_t *labels,
                                  unsigned mask) {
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
    return lanes_counted[mask];
}

static inline uint32_t lanes_append(uint32_t *out, uint32_t first, unsigned mask) {
    __m128i bytes = _mm_loadl_epi64((const __m128i *)&lanes_listed[mask]);
    ints_store(out, (Ints)_mm256_cvtepu8_epi32(bytes) + (int32_t)first);
    return (uint32_t)__builtin_popcount(mask);
}

static inline uint32_t lanes_pick(void *out, const void *values, unsigned mask) {
    __m256i lanes = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&lanes_listed[mask]));
    ints_store(out, (Ints)_mm256_permutevar8x32_epi32((__m256i)ints_load(values), lanes));
    return (uint32_t)__builtin_popcount(mask);
}
