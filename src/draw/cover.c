#include "draw/cover.h"

#include <string.h>

/* Sizes are told apart to a quarter of a pixel, and places to a half. */
enum { SIZES_PER_PIXEL = 4, PLACES = 2, LARGEST = COVER_ROWS / 2 - 2 };

void cover_begin(Cover *cover, int width, int height) {
    cover->width = width;
    cover->height = height;
    cover->stride = (size_t)width / 8 + sizeof(uint64_t);
    array_resize(&cover->bits, cover->stride * (size_t)height);
    memset(cover->bits.items, 0, cover->bits.count);
    while (cover->silhouettes.count < (size_t)LARGEST * SIZES_PER_PIXEL * PLACES * PLACES)
        array_push(&cover->silhouettes, (Silhouette){0});
}

/* From the pixel of a disc's centre to the edge of its silhouette. */
static int reach_of(int size) {
    return size / SIZES_PER_PIXEL + 2;
}

static Silhouette silhouette_of(int size, int x, int y) {
    const double blur = 0.51, doubt = sqrt(0.5) / PLACES; /* of an edge, and of the centre */
    const double least = (double)size / SIZES_PER_PIXEL, most = least + 1.0 / SIZES_PER_PIXEL;
    const Vec2 centre = {reach_of(size) + (x + 0.5) / PLACES, reach_of(size) + (y + 0.5) / PLACES};
    Silhouette silhouette = {2 * reach_of(size) + 1, {0}, {0}};
    for (int row = 0; row < silhouette.rows; row++) {
        for (int column = 0; column < silhouette.rows; column++) {
            double distance = vec2_length(vec2_sub((Vec2){column + 0.5, row + 0.5}, centre));
            silhouette.touched[row] |= (uint32_t)(distance < most + blur + doubt) << column;
            silhouette.filled[row] |= (uint32_t)(distance + doubt < sqrt(greater(least * (least - 2 * blur), 0)))
                                      << column;
        }
    }
    return silhouette;
}

/* So many bytes, with the first as the lowest. Where that is how they lie in memory, this is one instruction. */
static inline uint64_t bits_at(const uint8_t *at) {
    return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 | (uint64_t)at[7] << 56;
}

static inline void put_bits(uint8_t *at, uint64_t bits) {
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        at[i] = (uint8_t)(bits >> 8 * i);
}

bool cover_add(Cover *cover, Vec2 centre, double radius) {
    double margin = radius + 3;
    if (!(radius < LARGEST && centre.x > margin && centre.y > margin && centre.x < cover->width - margin &&
          centre.y < cover->height - margin))
        return true;
    int size = (int)(radius * SIZES_PER_PIXEL), x = (int)(centre.x * PLACES), y = (int)(centre.y * PLACES);
    Silhouette *silhouette = &cover->silhouettes.items[(size * PLACES + y % PLACES) * PLACES + x % PLACES];
    if (silhouette->rows == 0)
        *silhouette = silhouette_of(size, x % PLACES, y % PLACES);
    const size_t left = (size_t)(x / PLACES - reach_of(size)), top = (size_t)(y / PLACES - reach_of(size));
    const size_t stride = cover->stride, rows = (size_t)silhouette->rows, shift = left % 8;
    uint8_t *corner = cover->bits.items + top * stride + left / 8;
    uint64_t shows = 0;
    for (size_t row = 0; row < rows; row++)
        shows |= ~(bits_at(corner + row * stride) >> shift) & silhouette->touched[row];
    for (size_t row = 0; shows && row < rows; row++)
        put_bits(corner + row * stride, bits_at(corner + row * stride) | (uint64_t)silhouette->filled[row] << shift);
    return shows != 0;
}

void cover_free(Cover *cover) {
    array_free(&cover->bits);
    array_free(&cover->silhouettes);
}
