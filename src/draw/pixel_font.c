#include "draw/pixel_font.h"

#include "base/array.h"
#include "base/utf8.h"
#include "base/vec.h"

enum { ASCENT = 10, BOX = 0x7F };

static const PixelLetter *find_letter(uint32_t character) {
    for (size_t i = 0; i < pixel_letter_count; i++)
        if (pixel_letters[i].character == character)
            return &pixel_letters[i];
    return NULL;
}

static const PixelLetter *next_letter(const char **text) {
    static const PixelLetter nothing = {0};
    uint32_t character = utf8_next(text);
    if (character == 0x200C || character == 0x200D || character == 0xFE0F) /* they only shape their neighbours */
        return &nothing;
    const PixelLetter *letter = find_letter(character);
    return letter ? letter : find_letter(BOX);
}

int pixel_font_measure(const char *text, double dot) {
    int dots = 0;
    while (*text)
        dots += next_letter(&text)->advance;
    return (int)ceil(dots * dot);
}

/* Each pixel gets the part of it that the square covers. */
static void add_square(Lettering *lettering, double left, double top, double side) {
    for (int y = (int)top; y < top + side && y < lettering->height; y++) {
        for (int x = (int)left; x < left + side && x < lettering->width; x++) {
            double part =
                (lesser(x + 1, left + side) - greater(x, left)) * (lesser(y + 1, top + side) - greater(y, top));
            uint8_t *pixel = &lettering->coverage[y * lettering->width + x];
            *pixel = (uint8_t)lesser(*pixel + round(UINT8_MAX * part), UINT8_MAX);
        }
    }
}

Lettering pixel_font_render(const char *text, double dot) {
    Lettering lettering = {.top = -(int)ceil(ASCENT * dot),
                           .width = pixel_font_measure(text, dot),
                           .height = (int)ceil(PIXEL_ROWS * dot) + 1};
    lettering.coverage = memory_zeroed((size_t)lettering.width * (size_t)lettering.height + 1);
    for (int column = 0; *text;) {
        const PixelLetter *letter = next_letter(&text);
        for (int row = 0; row < PIXEL_ROWS; row++)
            for (int x = 0; x < letter->advance; x++)
                if (letter->rows[row] << x & 0x80)
                    add_square(&lettering, (column + x) * dot, (row - ASCENT) * dot - lettering.top, dot);
        column += letter->advance;
    }
    return lettering;
}
