#include "draw/text.h"

#include "base/dispatch.h"
#include "base/utf8.h"
#include "platform/typeface.h"

#include <string.h>

enum {
    CACHED_CHARACTERS = 0x530, /* through Greek and Cyrillic */
    BASELINE_UNITS = 9,
    TRUETYPE_UNITS = 9,
};

typedef struct {
    uint8_t *coverage; /* NULL until it is first wanted */
    int width, height, top, advance;
} Glyph;

struct Font {
    Typeface *own, *truetype;
    Glyph *glyphs[TEXT_MAX_SCALE + 1]; /* by scale, then by character */
};

Font *font_open(const char *path, Error *error) {
    Font *font = memory_zeroed(sizeof *font);
    if ((font->own = typeface_open("", error)) && (!*path || (font->truetype = typeface_open(path, error))))
        return font;
    font_close(font);
    return NULL;
}

void font_close(Font *font) {
    if (!font)
        return;
    for (int scale = 0; scale <= TEXT_MAX_SCALE; scale++) {
        for (int i = 0; font->glyphs[scale] && i < CACHED_CHARACTERS; i++) {
            free(font->glyphs[scale][i].coverage);
        }
        free(font->glyphs[scale]);
    }
    typeface_close(font->own);
    typeface_close(font->truetype);
    free(font);
}

/* A TrueType font is rendered at the size wanted, and ours is rendered once and enlarged pixel for pixel. */
static Glyph render(const Font *font, uint32_t character, int scale) {
    bool outlined = font->truetype && character != TYPEFACE_BOX && typeface_has(font->truetype, character);
    Typeface *face = outlined ? font->truetype : font->own;
    Letter letter =
        typeface_render(face, typeface_has(face, character) ? character : TYPEFACE_BOX, TRUETYPE_UNITS * scale);
    int enlarge = outlined ? 1 : scale;
    Glyph glyph = {NULL, letter.width * enlarge, letter.height * enlarge,
                   BASELINE_UNITS * scale - letter.ascent * enlarge, letter.advance * enlarge};
    glyph.coverage = memory_zeroed((size_t)glyph.width * (size_t)glyph.height + LANES_PADDING);
    for (int y = 0; y < glyph.height; y++)
        for (int x = 0; x < glyph.width; x++)
            glyph.coverage[y * glyph.width + x] = letter.coverage[y / enlarge * letter.width + x / enlarge];
    free(letter.coverage);
    return glyph;
}

static const Glyph *next_glyph(Pen pen, const char **text) {
    static const Glyph nothing = {0};
    uint32_t character = utf8_next(text);
    if (character == 0x200C || character == 0x200D || character == 0xFE0F) /* they only shape their neighbours */
        return &nothing;
    if (character >= CACHED_CHARACTERS || character < ' ')
        character = TYPEFACE_BOX;
    Glyph **glyphs = &pen.font->glyphs[pen.scale];
    if (!*glyphs)
        *glyphs = memory_zeroed(CACHED_CHARACTERS * sizeof(Glyph));
    if (!(*glyphs)[character].coverage)
        (*glyphs)[character] = render(pen.font, character, pen.scale);
    return &(*glyphs)[character];
}

int text_width(Pen pen, const char *text) {
    int width = 0;
    while (*text)
        width += next_glyph(pen, &text)->advance;
    return width;
}

int text_draw(Pen pen, int x, int y, Colour colour, const char *text) {
    while (*text) {
        bool blank = *text == ' ';
        const Glyph *glyph = next_glyph(pen, &text);
        if (!blank && pen.list)
            draw_mask(pen.list, (Rect){x, y + glyph->top, glyph->width, glyph->height}, glyph->coverage, colour);
        x += glyph->advance;
    }
    return x;
}

/* The number of bytes, at least a character's and at most `most`, that fit in `width`. */
static size_t bytes_that_fit(Pen pen, const char *text, int width, size_t most) {
    const char *end = text;
    for (const char *next = text; *next; end = next) {
        width -= next_glyph(pen, &next)->advance;
        if ((width < 0 && end > text) || (size_t)(next - text) > most)
            break;
    }
    return (size_t)(end - text);
}

void text_draw_within(Pen pen, int x, int y, int width, Colour colour, const char *text) {
    char cut[512];
    if (text_width(pen, text) > width)
        text = text_format(cut, sizeof cut, "%.*s...",
                           (int)bytes_that_fit(pen, text, width - text_width(pen, "..."), sizeof cut - sizeof "..."),
                           text);
    text_draw(pen, x, y, colour, text);
}

const char *text_wrap(Pen pen, const char *text, int width, char *line, size_t size) {
    size_t length = bytes_that_fit(pen, text, width, size - 1), space = length;
    while (text[length] && space > 0 && text[space] != ' ')
        space--;
    length = space > 0 ? space : length;
    text_format(line, size, "%.*s", (int)length, text);
    return text + length + strspn(text + length, " ");
}
