/* The functions of lanes.h for registers of 128 bits: SSE2, NEON and WebAssembly's SIMD. Only that file includes this.
 */
#pragma once

/* Half of a Doubles. */
typedef double Two __attribute__((vector_size(16)));

static inline Floats floats_select(Ints where, Floats a, Floats b) {
    return (Floats)((where & (Ints)a) | (~where & (Ints)b));
}

#if defined(__wasm_simd128__)

#include <wasm_simd128.h>

static inline Floats floats_min(Floats a, Floats b) {
    return (Floats)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}
static inline Floats floats_max(Floats a, Floats b) {
    return (Floats)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}
static inline Floats floats_sqrt(Floats a) {
    return (Floats)wasm_f32x4_sqrt((v128_t)a);
}
static inline unsigned ints_mask(Ints where) {
    return wasm_i32x4_bitmask((v128_t)where);
}
static inline Two two_max(Two a, Two b) {
    return (Two)wasm_f64x2_pmax((v128_t)b, (v128_t)a);
}
static inline Two two_sqrt(Two a) {
    return (Two)wasm_f64x2_sqrt((v128_t)a);
}

#elif defined(__SSE2__)

#include <emmintrin.h>

static inline Floats floats_min(Floats a, Floats b) {
    return _mm_min_ps(a, b);
}
static inline Floats floats_max(Floats a, Floats b) {
    return _mm_max_ps(a, b);
}
static inline Floats floats_sqrt(Floats a) {
    return _mm_sqrt_ps(a);
}
static inline unsigned ints_mask(Ints where) {
    return (unsigned)_mm_movemask_ps((Floats)where);
}
static inline Two two_max(Two a, Two b) {
    return _mm_max_pd(a, b);
}
static inline Two two_sqrt(Two a) {
    return _mm_sqrt_pd(a);
}

#else

/* NEON's own minimum and maximum treat a NaN differently, so it compares and selects, as any other processor can. */
static inline Floats floats_min(Floats a, Floats b) {
    return floats_select(a < b, a, b);
}
static inline Floats floats_max(Floats a, Floats b) {
    return floats_select(a > b, a, b);
}
static inline Two two_max(Two a, Two b) {
    return (Two)floats_select((Ints)(a > b), (Floats)a, (Floats)b);
}

#ifdef __aarch64__

#include <arm_neon.h>

static inline Floats floats_sqrt(Floats a) {
    return (Floats)vsqrtq_f32((float32x4_t)a);
}
static inline unsigned ints_mask(Ints where) {
    return vaddvq_u32((uint32x4_t)(where & (Ints){1, 2, 4, 8}));
}
static inline Two two_sqrt(Two a) {
    return (Two)vsqrtq_f64((float64x2_t)a);
}

#else

static inline Floats floats_sqrt(Floats a) {
    return (Floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}
static inline unsigned ints_mask(Ints where) {
    return ints_any(where & (Ints){1, 2, 4, 8});
}
static inline Two two_sqrt(Two a) {
    return (Two){sqrt(a[0]), sqrt(a[1])};
}

#endif
#endif

static inline Floats floats_of_quad(Quad quad) {
    return quad;
}
static inline Floats floats_from_quads(const float *first, const float *last) {
    (void)last;
    return quad_load(first);
}
static inline Quad quad_in(Floats a, int which) {
    (void)which;
    return a;
}
static inline Floats floats_spread(Floats a, int lane) {
    return floats_splat(a[lane]);
}
static inline Floats floats_fourths(Floats a, Floats b, Floats c, Floats d) {
    return (Floats){a[3], b[3], c[3], d[3]};
}
static inline Floats neighbours_added(Floats a, Floats b) {
    return (Floats){a[0], a[2], b[0], b[2]} + (Floats){a[1], a[3], b[1], b[3]};
}
static inline Floats floats_sums(Floats a, Floats b, Floats c, Floats d) {
    return neighbours_added(neighbours_added(a, b), neighbours_added(c, d));
}
static inline Doubles doubles_from_quad(Quad a) {
    return __builtin_convertvector(a, Doubles);
}

static inline Shorts ints_in_both_halves(Ints a) {
    return (Shorts)(a | a << 16);
}
/* Only NEON shifts each lane by its own count. But the answer is -2^first, which is easy to write as a float. */
static inline Ints ints_bits_from(Ints first) {
    return (first < 32) & floats_to_ints(-(Floats)(((first & 31) + 127) << 23));
}
static inline uint32_t ints_any(Ints a) {
    a |= (Ints){a[2], a[3], a[0], a[1]};
    return (uint32_t)(a[0] | a[1]);
}
static inline uint32_t lanes_append(uint32_t *out, uint32_t first, unsigned mask) {
    return lanes_append4(out, first, mask);
}
/* The lanes of `a` that `lanes` name. SSE2 alone has no instruction for it. */
static inline Four four_shuffled(Four a, Four lanes) {
#if defined(__wasm_simd128__)
    return (Four)wasm_i8x16_swizzle((v128_t)a, (v128_t)(lanes * 0x04040404 + 0x03020100));
#elif defined(__aarch64__)
    return (Four)vqtbl1q_u8((uint8x16_t)a, (uint8x16_t)(lanes * 0x04040404 + 0x03020100));
#else
    return (Four){a[lanes[0]], a[lanes[1]], a[lanes[2]], a[lanes[3]]};
#endif
}
static inline uint32_t lanes_pick(void *out, const void *values, unsigned mask) {
    ints_store(out, (Ints)four_shuffled((Four)ints_load(values), lanes_set[mask]));
    return lanes_counted[mask];
}
static inline float floats_largest(Floats a) {
    a = floats_max(a, (Floats){a[2], a[3], a[0], a[1]});
    return a[0] > a[1] ? a[0] : a[1];
}

typedef union {
    Doubles doubles;
    Two halves[2];
} Halves;

static inline Two half_of(Doubles a, int which) {
    return (Halves){.doubles = a}.halves[which];
}
static inline Doubles doubles_from(Two low, Two high) {
    return (Halves){.halves = {low, high}}.doubles;
}

static inline Longs doubles_at_most(Doubles a, Doubles b) {
    return (Longs)doubles_from((Two)(half_of(a, 0) <= half_of(b, 0)), (Two)(half_of(a, 1) <= half_of(b, 1)));
}
static inline unsigned longs_mask(Longs where) {
    Ints low = (Ints)half_of((Doubles)where, 0), high = (Ints)half_of((Doubles)where, 1);
    return ints_mask((Ints){low[0], low[2], high[0], high[2]});
}
static inline Doubles doubles_max(Doubles a, Doubles b) {
    return doubles_from(two_max(half_of(a, 0), half_of(b, 0)), two_max(half_of(a, 1), half_of(b, 1)));
}
static inline Doubles doubles_sqrt(Doubles a) {
    return doubles_from(two_sqrt(half_of(a, 0)), two_sqrt(half_of(a, 1)));
}
static inline Two two_sums(Doubles a, Doubles b) {
    return ((Two){a[0], b[0]} + (Two){a[1], b[1]}) + ((Two){a[2], b[2]} + (Two){a[3], b[3]});
}
static inline Doubles doubles_sums(Doubles a, Doubles b, Doubles c, Doubles d) {
    return doubles_from(two_sums(a, b), two_sums(c, d));
}
/* Each lane is written, and the next writes over it unless it was picked. */
static inline uint32_t lanes_keep(double *kept, uint32_t *kept_labels, Doubles values, const uint32_t *labels,
                                  unsigned mask) {
    uint32_t count = 0;
#pragma GCC unroll 4
    for (int i = 0; i < DOUBLE_LANES; i++) {
        kept[count] = values[i];
        kept_labels[count] = labels[i];
        count += mask >> i & 1;
    }
    return count;
}
