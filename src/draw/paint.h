/* What the painting of all shapes shares. Only the *_lanes.c files include this. */
#pragma once

#include "base/lanes.h"
#include "draw/raster.h"

/* A colour, spread out so that red and blue can be multiplied at once, in the two halves of a lane. */
typedef struct {
    Shorts red_blue, green;
    float weight; /* its alpha, out of 256 */
} Paint;

/* The columns from `left` up to, but not including, `right`. */
typedef struct {
    int left, right;
} Span;

/* The rows of a band that a shape may touch. */
typedef struct {
    int top, bottom;
} Rows;

static inline float least(float a, float b) {
    return a < b ? a : b;
}
static inline float most(float a, float b) {
    return a > b ? a : b;
}

static inline Paint paint_of(Colour colour) {
    return (Paint){(Shorts)ints_splat(colour.red << 16 | colour.blue), (Shorts)ints_splat(colour.green),
                   (float)colour.alpha * (256.0F / 255)};
}

/* The pixels that the stretch from `from` to `to` of a row touches. */
static inline Span span_of(const Band *band, float from, float to) {
    float left = (float)band->left, right = (float)band->right;
    return (Span){(int)least(most(from, left), right), (int)least(most(to + 1, left), right)};
}

static inline Floats centres_from(int x) {
    return FLOAT_RAMP + ((float)x + 0.5F);
}

static inline ptrdiff_t offset_of(const Band *band, int x, int y) {
    return (y - band->top) * band->stride + x;
}

static inline Shorts in_both_halves(Floats weight) {
#ifdef __wasm_simd128__
    /* Its conversion costs seven instructions on x86. Added to 2^23, a whole number is the low bits of the sum. */
    Shorts sum = (Shorts)((Floats)wasm_f32x4_trunc((v128_t)weight) + 0x1p23F);
    return __builtin_shufflevector(sum, sum, 0, 0, 2, 2, 4, 4, 6, 6);
#else
    return ints_in_both_halves(floats_to_ints(weight));
#endif
}

/* pixels = (pixels x (256 - cover) + paint x gain + 255 x white) / 256, where gain + white <= cover <= 256 */
static inline void mix(uint32_t *pixels, const Paint *paint, Shorts cover, Shorts gain, Shorts white) {
    Shorts under = (Shorts)ints_load(pixels), keep = 256 - cover, shine = (white << 8) - white;
    Shorts red_blue = (under & 0xFF) * keep + paint->red_blue * gain + shine;
    Shorts green = (under >> 8) * keep + paint->green * gain + shine;
    ints_store(pixels, (Ints)(red_blue >> 8) | ((Ints)green & 0xFF00));
}

static inline void blend(uint32_t *pixels, const Paint *paint, Floats coverage) {
    Shorts cover = in_both_halves(coverage * paint->weight);
    mix(pixels, paint, cover, cover, (Shorts){0});
}

static inline Rows rows_of(const Band *band, const Shape *shape) {
    return (Rows){shape->top > band->top ? shape->top : band->top,
                  shape->bottom < band->bottom ? shape->bottom : band->bottom};
}
