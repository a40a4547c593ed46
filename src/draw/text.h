/* Writing, in the system's typefaces or our pixel font. Text is UTF-8. Figures are all one width, so that they line up
 * in columns and hold still as they change. */
#pragma once

#include "base/error.h"
#include "draw/draw_list.h"

enum { TEXT_LINE_UNITS = 10 };

/* The typefaces, and all that has been drawn with them. */
typedef struct Font Font;

/* The font at `path`, if that is not empty, comes before the system's. Returns NULL if that file cannot be used. */
Font *font_open(const char *path, Error *error);
void font_close(Font *font);
/* Forgets what it has drawn, if that has become too much, and tells whether it did. No list may still be in use. */
bool font_tidy(Font *font);

typedef enum { TYPE_PLAIN, TYPE_BOLD, TYPE_PIXELS } TypeStyle;

/* A font at a size. A line is TEXT_LINE_UNITS high. */
typedef struct {
    DrawList *list; /* NULL to measure only */
    Font *font;
    double scale; /* pixels to a unit */
    TypeStyle style;
} Pen;

static inline int pen_units(Pen pen, double units) {
    return (int)lround(units * pen.scale);
}
static inline int pen_line(Pen pen) {
    return pen_units(pen, TEXT_LINE_UNITS);
}
/* The same pen, so many times as large. */
static inline Pen pen_styled(Pen pen, double factor, TypeStyle style) {
    return (Pen){pen.list, pen.font, factor * pen.scale, style};
}
/* The same pen, made smaller if `text` would not fit in `width`, but by no more than the factor `least`. */
Pen pen_fitted(Pen pen, const char *text, int width, double least);

int text_width(Pen pen, const char *text);
/* Of its first `length` bytes. */
int text_part_width(Pen pen, const char *text, size_t length);
/* (x, y) is the top left of the line. Returns the x where the text ends. */
int text_draw(Pen pen, int x, int y, Colour colour, const char *text);
/* The same, but what does not fit in `width` is cut and ends in dots. */
void text_draw_within(Pen pen, int x, int y, int width, Colour colour, const char *text);
/* Copies into `line` as much of `text` as fits in `width`, breaking at a space if it can. Returns the rest. */
const char *text_wrap(Pen pen, const char *text, int width, char *line, size_t size);
