#include "draw/text.h"

#include "base/dispatch.h"
#include "base/utf8.h"
#include "draw/pixel_font.h"

#include <string.h>

#define EM_UNITS 7.0
#define CAPITAL_EMS 0.72
#define PIXELS_TO_THE_EM 10.5 /* of our own font */
#define DIGITS "0123456789"
enum { BUCKETS = 4096, MOST_KEPT_BYTES = 24 << 20, LARGEST_SIZE = 400 };

/* A digit, or the text between digits, in one size and style. */
typedef struct Piece {
    struct Piece *next; /* in its bucket */
    int size, advance;
    TypeStyle style;
    Lettering lettering; /* it has no coverage until it is first drawn */
    size_t length;
    char text[];
} Piece;

struct Font {
    Typeface *typeface;
    bool is_empty;
    Piece *buckets[BUCKETS];
    size_t bytes;
};

Font *font_open(const char *path, Error *error) {
    Typeface *typeface = typeface_open(path, error);
    if (!typeface)
        return NULL;
    Font *font = memory_zeroed(sizeof *font);
    font->typeface = typeface;
    font->is_empty = typeface_is_empty(typeface);
    return font;
}

static void forget_pieces(Font *font) {
    for (size_t i = 0; i < BUCKETS; i++) {
        for (Piece *piece; (piece = font->buckets[i]); free(piece)) {
            font->buckets[i] = piece->next;
            free(piece->lettering.coverage);
        }
    }
    font->bytes = 0;
}

void font_close(Font *font) {
    if (!font)
        return;
    forget_pieces(font);
    typeface_close(font->typeface);
    free(font);
}

bool font_tidy(Font *font) {
    bool is_full = font->bytes > MOST_KEPT_BYTES;
    if (is_full)
        forget_pieces(font);
    return is_full;
}

/* ---- Pieces ---- */

static int size_of(Pen pen) {
    return int_clamp(pen_units(pen, EM_UNITS), 1, LARGEST_SIZE);
}

/* 0 if the piece is not in our own font. */
static double dot_of(const Font *font, const Piece *piece) {
    double dot = piece->size / PIXELS_TO_THE_EM;
    return piece->style == TYPE_PIXELS ? greater(round(dot), 1) : font->is_empty ? dot : 0;
}

static Phrase phrase_of(const Piece *piece) {
    return (Phrase){piece->text, piece->size, piece->style == TYPE_BOLD};
}

static Piece *find_piece(Pen pen, const char *text, size_t length) {
    Font *font = pen.font;
    int size = size_of(pen);
    uint32_t hash = (uint32_t)size * 4 + pen.style;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)text[i]) * 16777619U;
    Piece **bucket = &font->buckets[(hash >> 8) % BUCKETS], *piece = *bucket;
    while (piece && (piece->size != size || piece->style != pen.style || piece->length != length ||
                     memcmp(piece->text, text, length) != 0))
        piece = piece->next;
    if (piece)
        return piece;
    piece = memory_zeroed(sizeof *piece + length + 1);
    *piece = (Piece){*bucket, size, .style = pen.style, .length = length};
    memcpy(piece->text, text, length);
    double dot = dot_of(font, piece);
    piece->advance = dot > 0 ? pixel_font_measure(piece->text, dot)
                             : (int)lround(typeface_measure(font->typeface, phrase_of(piece)));
    font->bytes += sizeof *piece + length;
    return *bucket = piece;
}

static bool is_blank(const uint8_t *row, int width) {
    return width == 0 || (row[0] == 0 && memcmp(row, row + 1, (size_t)width - 1) == 0);
}

/* Only the rows that have any ink are kept. */
static void render(Font *font, Piece *piece) {
    double dot = dot_of(font, piece);
    Lettering whole = dot > 0 ? pixel_font_render(piece->text, dot) : typeface_render(font->typeface, phrase_of(piece));
    int first = 0, end = whole.height;
    while (first < end && is_blank(whole.coverage + (ptrdiff_t)first * whole.width, whole.width))
        first++;
    while (first < end && is_blank(whole.coverage + (ptrdiff_t)(end - 1) * whole.width, whole.width))
        end--;
    size_t bytes = (size_t)(end - first) * (size_t)whole.width;
    piece->lettering =
        (Lettering){memory_zeroed(bytes + LANES_PADDING), whole.left, whole.top + first, whole.width, end - first};
    memcpy(piece->lettering.coverage, whole.coverage + (ptrdiff_t)first * whole.width, bytes);
    free(whole.coverage);
    font->bytes += bytes;
}

/* Whether it has Hebrew, Arabic or their like. Such a line is set whole, as its words must change places. */
static bool runs_leftward(const char *text, size_t length) {
    for (const char *end = text + length; text < end;) {
        uint32_t character = (uint8_t)*text < 0x80 ? (uint8_t)*text++ : utf8_next(&text);
        if ((character >= 0x590 && character < 0x900) || (character >= 0xFB1D && character < 0xFE00) ||
            (character >= 0xFE70 && character < 0xFF00))
            return true;
    }
    return false;
}

/* Draws if the pen has a list. Returns the x where the text ends. */
static int set_line(Pen pen, int x, int baseline, Colour colour, const char *text, size_t length) {
    bool is_whole = runs_leftward(text, length);
    for (size_t done = 0, part; done < length; done += part) {
        size_t words = is_whole ? length : strcspn(text + done, DIGITS);
        part = words == 0 ? 1 : words < length - done ? words : length - done;
        Piece *piece = find_piece(pen, text + done, part);
        int advance = words == 0 ? find_piece(pen, "0", 1)->advance : piece->advance;
        if (pen.list && !piece->lettering.coverage)
            render(pen.font, piece);
        const Lettering *ink = &piece->lettering;
        if (pen.list && ink->height > 0)
            draw_mask(
                pen.list,
                (Rect){x + (advance - piece->advance) / 2 + ink->left, baseline + ink->top, ink->width, ink->height},
                ink->coverage, colour);
        x += advance;
    }
    return x;
}

/* ---- Lines ---- */

int text_part_width(Pen pen, const char *text, size_t length) {
    pen.list = NULL;
    return set_line(pen, 0, 0, (Colour){0}, text, length);
}

int text_width(Pen pen, const char *text) {
    return text_part_width(pen, text, strlen(text));
}

Pen pen_fitted(Pen pen, const char *text, int width, double least) {
    double smallest = least * pen.scale;
    while (pen.scale - 1 / EM_UNITS >= smallest && text_width(pen, text) > width)
        pen.scale -= 1 / EM_UNITS;
    return pen;
}

int text_draw(Pen pen, int x, int y, Colour colour, const char *text) {
    double capital =
        pen.style == TYPE_PIXELS ? 7 * greater(round(size_of(pen) / PIXELS_TO_THE_EM), 1) : CAPITAL_EMS * size_of(pen);
    return set_line(pen, x, y + (int)lround((pen_line(pen) + capital) / 2), colour, text, strlen(text));
}

/* The number of bytes, at least a character's and at most `most`, that fit in `width`. */
static size_t bytes_that_fit(Pen pen, const char *text, int width, size_t most) {
    const char *second = text;
    if (*text)
        utf8_next(&second);
    size_t fits = (size_t)(second - text), too_many = strnlen(text, most) + 1;
    if (text_part_width(pen, text, utf8_whole_length(text, too_many - 1)) <= width)
        return utf8_whole_length(text, too_many - 1);
    while (fits + 1 < too_many) {
        size_t middle = (fits + too_many) / 2;
        *(text_part_width(pen, text, utf8_whole_length(text, middle)) <= width ? &fits : &too_many) = middle;
    }
    return fits > (size_t)(second - text) ? utf8_whole_length(text, fits) : fits;
}

void text_draw_within(Pen pen, int x, int y, int width, Colour colour, const char *text) {
    char cut[512];
    if (strlen(text) >= sizeof cut || text_width(pen, text) > width)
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
