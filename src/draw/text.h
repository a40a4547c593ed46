/* Writing, in our pixel font or a TrueType one. Text is UTF-8; a character that the font lacks shows as a box. */
#pragma once

#include "base/error.h"
#include "draw/draw_list.h"

enum { TEXT_LINE_UNITS = 11, TEXT_MAX_SCALE = 12 };

typedef struct Font Font;

/* An empty path gives our own font. Returns NULL if the file cannot be used. */
Font *font_open(const char *path, Error *error);
void font_close(Font *font);

/* A font at a size. A line is TEXT_LINE_UNITS x scale pixels high. */
typedef struct {
    DrawList *list; /* NULL to measure only */
    Font *font;
    int scale;
} Pen;

static inline int pen_line(Pen pen) {
    return TEXT_LINE_UNITS * pen.scale;
}

int text_width(Pen pen, const char *text);
/* (x, y) is the top left of the line. Returns the x where the text ends. */
int text_draw(Pen pen, int x, int y, Colour colour, const char *text);
/* The same, but what does not fit in `width` is cut and ends in dots. */
void text_draw_within(Pen pen, int x, int y, int width, Colour colour, const char *text);
/* Copies into `line` as much of `text` as fits in `width`, breaking at a space if it can. Returns the rest. */
const char *text_wrap(Pen pen, const char *text, int width, char *line, size_t size);
