#include "platform/typeface.h"

#include "base/array.h"
#include "platform/web/baked_font.h"

struct Typeface {
    const BakedLetter *letters;
};

Typeface *typeface_open(const char *path, Error *error) {
    static Typeface ours = {baked_font};
    return !*path || error_at(error, path, 0, "cannot be used in a browser") ? &ours : NULL;
}

void typeface_close(Typeface *typeface) {
    (void)typeface;
}

bool typeface_has(const Typeface *typeface, uint32_t character) {
    return character < BAKED_CHARACTERS && typeface->letters[character].advance > 0;
}

Letter typeface_render(Typeface *typeface, uint32_t character, int size) {
    (void)size;
    const BakedLetter *baked = &typeface->letters[character];
    Letter letter = {memory_zeroed((size_t)baked->advance * BAKED_ROWS), baked->advance, BAKED_ROWS, BAKED_ASCENT,
                     baked->advance};
    for (int y = 0; y < letter.height; y++)
        for (int x = 0; x < letter.width; x++)
            letter.coverage[y * letter.width + x] = baked->rows[y] << x & 0x80 ? UINT8_MAX : 0;
    return letter;
}
