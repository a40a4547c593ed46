/* Pixels in memory, wherever they are bound: a window, a PNG or a video. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t *pixels; /* borrowed; 0xRRGGBB in the low three bytes, top row first */
    int width, height;
    ptrdiff_t stride; /* from one row to the next, in pixels */
} Image;

/* A part of an image, up to but not including `right` and `bottom`. */
typedef struct {
    int left, top, right, bottom;
} Area;

typedef struct {
    const Area *items; /* borrowed */
    size_t count;
} Areas;

static inline size_t image_rgb_size(Image image) {
    return 3 * (size_t)image.width * (size_t)image.height;
}

/* Packs the pixels as three bytes each. */
static inline void image_to_rgb(Image image, uint8_t *rgb) {
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            uint32_t pixel = image.pixels[y * image.stride + x];
            *rgb++ = (uint8_t)(pixel >> 16);
            *rgb++ = (uint8_t)(pixel >> 8);
            *rgb++ = (uint8_t)pixel;
        }
    }
}
