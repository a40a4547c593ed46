#include "screens/play/ornaments.h"

#define DOT_SPACING 3.8 /* in radii */
enum { MOST_DOTS = 120 };

/* Five triangles that overlap in the middle, so that no seam shows. */
void draw_star(DrawList *list, Vec2 centre, double radius, Colour colour) {
    const double waist = 0.5, fifth = 2 * PI / 5;
    for (int i = 0; i < 5; i++) {
        double tip = fifth * i - PI / 2;
        draw_triangle(list, vec2_add_scaled(centre, vec2_from_angle(tip), radius),
                      vec2_add_scaled(centre, vec2_from_angle(tip - fifth / 2), waist * radius),
                      vec2_add_scaled(centre, vec2_from_angle(tip + fifth / 2), waist * radius), colour);
    }
    draw_disc(list, centre, waist * radius, colour);
}

void draw_stars(DrawList *list, Rect rect, int lit, Colour unlit) {
    double radius = lesser(rect.height / 2.0, rect.width / 6.3);
    for (int i = 0; i < 3; i++)
        draw_star(list, vec2_add(rect_middle(rect), (Vec2){2.1 * radius * (i - 1), 0.08 * radius}), radius,
                  i < lit ? COLOUR_GOLD : unlit);
}

void draw_verdict(DrawList *list, Vec2 centre, double size, bool is_good, Colour colour) {
    Vec2 foot = vec2_add_scaled(centre, (Vec2){-0.25, 0.6}, size);
    double width = 0.45 * size;
    if (is_good) {
        draw_line(list, vec2_add_scaled(centre, (Vec2){-0.85, 0}, size), foot, width, colour);
        draw_line(list, foot, vec2_add_scaled(centre, (Vec2){0.85, -0.6}, size), width, colour);
    } else {
        draw_cross(list, centre, 0.65 * size, width, colour);
    }
}

void draw_cursor(DrawList *list, Vec2 centre, double line, Colour colour, Colour edge) {
    draw_ring(list, centre, 8 * line, 4.5 * line, edge);
    draw_ring(list, centre, 8 * line, 2 * line, colour);
}

void draw_dotted_ring(DrawList *list, Vec2 centre, double radius, double dot, Colour colour) {
    int count = (int)clamp(round(2 * PI * radius / (DOT_SPACING * dot)), 5, MOST_DOTS);
    for (int i = 0; i < count; i++)
        draw_disc(list, vec2_add_scaled(centre, vec2_from_angle(2 * PI * i / count - PI / 2), radius), dot, colour);
}

void draw_dotted_line(DrawList *list, Vec2 from, Vec2 to, double dot, Colour colour) {
    int count = (int)clamp(round(vec2_length(vec2_sub(to, from)) / (DOT_SPACING * dot)), 1, MOST_DOTS);
    for (int i = 0; i < count; i++)
        draw_disc(list, vec2_add_scaled(from, vec2_sub(to, from), (double)i / count), dot, colour);
}
