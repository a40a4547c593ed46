/* The small shapes that the game's pictures share. Units are pixels. */
#pragma once

#include "draw/draw_list.h"

#define COLOUR_GOLD colour_hex(0xFFB81C)

void draw_star(DrawList *list, Vec2 centre, double radius, Colour colour);
/* Three in a row that fills `rect`, the first `lit` of them gold. */
void draw_stars(DrawList *list, Rect rect, int lit, Colour unlit);
/* A tick, or a cross. */
void draw_verdict(DrawList *list, Vec2 centre, double size, bool is_good, Colour colour);
/* A ring with an edge, so that it shows on anything. */
void draw_cursor(DrawList *list, Vec2 centre, double line, Colour colour, Colour edge);

/* Dots of this radius, about four radii apart. */
void draw_dotted_ring(DrawList *list, Vec2 centre, double radius, double dot, Colour colour);
void draw_dotted_line(DrawList *list, Vec2 from, Vec2 to, double dot, Colour colour);
