/* Colours, and the themes. */
#pragma once

#include "base/array.h"
#include "base/vec.h"

#include <stdint.h>

typedef struct {
    uint8_t red, green, blue, alpha;
} Colour;

/* From 0xRRGGBB, opaque. */
static inline Colour colour_hex(uint32_t rgb) {
    return (Colour){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
}
static inline uint32_t colour_pixel(Colour colour) {
    return (uint32_t)colour.red << 16 | (uint32_t)colour.green << 8 | colour.blue;
}

/* The colour with its alpha multiplied by `opacity`, which is held to [0, 1]. */
static inline Colour colour_faded(Colour colour, double opacity) {
    colour.alpha = (uint8_t)(colour.alpha * clamp(opacity, 0, 1) + 0.5);
    return colour;
}

/* `from` at 0 and `to` at 1, with the alpha of `from`. */
static inline Colour colour_mix(Colour from, Colour to, double part) {
    int share = (int)(256 * clamp(part, 0, 1) + 0.5), rest = 256 - share;
    return (Colour){(uint8_t)((from.red * rest + to.red * share + 128) >> 8),
                    (uint8_t)((from.green * rest + to.green * share + 128) >> 8),
                    (uint8_t)((from.blue * rest + to.blue * share + 128) >> 8), from.alpha};
}

static inline bool colour_is_light(Colour colour) {
    return 2 * colour.red + 5 * colour.green + colour.blue > 8 * 110;
}

/* All from 0 to 1; the hue goes round, red at each whole number. */
Colour colour_from_hsv(double hue, double saturation, double value);
/* A bright colour for body `id`. Ids close together get colours far apart, and `shuffle` changes them all. */
Colour colour_of_body(uint32_t id, uint64_t shuffle);

/* Those colours for the lowest ids, so that a crowd need not work them out at every frame. Zeroed to begin with. */
typedef struct {
    Indices by_id; /* as pixels */
    uint64_t shuffle;
} BodyColours;

void body_colours_need(BodyColours *colours, size_t count, uint64_t shuffle);
static inline uint32_t body_colours_get(const BodyColours *colours, uint32_t id) {
    return id < colours->by_id.count ? colours->by_id.items[id] : colour_pixel(colour_of_body(id, colours->shuffle));
}

typedef struct {
    Colour background, margin; /* inside and outside the arena */
    Colour face, anger, border, text, dim, accent, good, panel, water;
    Colour control, cool; /* a button at rest; sliders and fixtures */
    Colour skin, ink;     /* a filled face, and its features */
    double line;          /* how thick lines are; 1 is usual */
    double vivid;         /* the HSV value of colours that must stand out from the background */
} Palette;

/* In the order of the look.theme setting. */
Palette palette_of_theme(int theme);
