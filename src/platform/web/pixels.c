#include "platform/web/pixels.h"

#include "base/array.h"

Message pixels_message(const char *kind, Image image) {
    static Indices turned;
    array_resize(&turned, (size_t)image.width * (size_t)image.height);
    for (int y = 0; y < image.height; y++) {
        const uint32_t *restrict from = image.pixels + y * image.stride;
        uint32_t *restrict to = turned.items + (ptrdiff_t)y * image.width;
        for (int x = 0; x < image.width; x++)
            to[x] = 0xFF000000U | (from[x] & 0xFF) << 16 | (from[x] & 0xFF00) | (from[x] >> 16 & 0xFF);
    }
    return (Message){kind, {image.width, image.height}, (const char *)turned.items, turned.count * sizeof(uint32_t)};
}
