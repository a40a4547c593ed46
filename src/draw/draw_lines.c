/* The strokes and polygons of draw_list.h. */
#include "draw/draw_list.h"

/* Narrows [*enter, *leave] to the part of start + t x change that lies from `low` to `high`. */
static void clip_axis(double start, double change, double low, double high, double *enter, double *leave) {
    if (change == 0) {
        *leave = start >= low && start <= high ? *leave : -1;
        return;
    }
    double at_low = (low - start) / change, at_high = (high - start) / change;
    *enter = greater(*enter, lesser(at_low, at_high));
    *leave = lesser(*leave, greater(at_low, at_high));
}

typedef struct {
    Vec2 at;
    double radius, nearness;
} StrokeEnd;

static StrokeEnd between(StrokeEnd from, StrokeEnd to, double part) {
    return (StrokeEnd){vec2_add_scaled(from.at, vec2_sub(to.at, from.at), part),
                       from.radius + part * (to.radius - from.radius),
                       from.nearness + part * (to.nearness - from.nearness)};
}

static inline void add_stroke(DrawList *list, StrokeEnd from, StrokeEnd to, double shading, Colour colour) {
    double radius = greater(from.radius, to.radius), margin = radius + 2;
    if (!draw_shows(list, from.at, margin) || !draw_shows(list, to.at, margin)) {
        double enter = 0, leave = 1;
        clip_axis(from.at.x, to.at.x - from.at.x, -margin, list->width + margin, &enter, &leave);
        clip_axis(from.at.y, to.at.y - from.at.y, -margin, list->height + margin, &enter, &leave);
        StrokeEnd start = between(from, to, enter);
        to = between(from, to, leave);
        from = start;
        if (!(enter <= leave) || !draw_shows(list, from.at, DRAW_FAR_AWAY) || !draw_shows(list, to.at, DRAW_FAR_AWAY))
            return;
    }
    Shape *shape =
        draw_add(list, SHAPE_STROKE, lesser(from.at.y, to.at.y) - radius, greater(from.at.y, to.at.y) + radius, colour);
    if (!shape)
        return;
    shape->stroke.x = (float)from.at.x;
    shape->stroke.y = (float)from.at.y;
    shape->stroke.dx = (float)(to.at.x - from.at.x);
    shape->stroke.dy = (float)(to.at.y - from.at.y);
    shape->stroke.radius = (float)from.radius;
    shape->stroke.taper = (float)(to.radius - from.radius);
    shape->stroke.nearness = list->has_depth ? (float)from.nearness : 0;
    shape->stroke.nearing = (float)(to.nearness - from.nearness);
    shape->stroke.shading = (float)shading;
}

void draw_line(DrawList *list, Vec2 from, Vec2 to, double width, Colour colour) {
    draw_edge(list, from, to, 0, 0, width, colour);
}

void draw_edge(DrawList *list, Vec2 from, Vec2 to, double from_nearness, double to_nearness, double width,
               Colour colour) {
    add_stroke(list, (StrokeEnd){from, width / 2, from_nearness}, (StrokeEnd){to, width / 2, to_nearness}, 0, colour);
}

void draw_limb(DrawList *list, Vec2 from, Vec2 to, double from_radius, double to_radius, Colour colour) {
    add_stroke(list, (StrokeEnd){from, from_radius, 0}, (StrokeEnd){to, to_radius, 0}, LIMB_SHADING, colour);
}

void draw_cross(DrawList *list, Vec2 centre, double arm, double width, Colour colour) {
    for (int side = -1; side <= 1; side += 2) {
        Vec2 end = {arm, arm * side};
        draw_line(list, vec2_sub(centre, end), vec2_add(centre, end), width, colour);
    }
}

void draw_arrow(DrawList *list, Vec2 from, Vec2 to, double width, Colour colour) {
    Vec2 shaft = vec2_sub(to, from);
    Vec2 head = vec2_scale(vec2_unit(shaft), lesser(3 * width + 4, 0.6 * vec2_length(shaft)));
    Vec2 neck = vec2_sub(to, head), barb = vec2_scale(vec2_perpendicular(head), 0.5);
    draw_line(list, from, neck, width, colour);
    draw_triangle(list, to, vec2_add(neck, barb), vec2_sub(neck, barb), colour);
}

void draw_polygon(DrawList *list, const Vec2 *corners, int count, Colour colour) {
    double top = INFINITY, bottom = -INFINITY;
    for (int i = 0; i < count; i++) {
        if (!draw_shows(list, corners[i], DRAW_FAR_AWAY))
            return;
        top = lesser(top, corners[i].y);
        bottom = greater(bottom, corners[i].y);
    }
    double turn = vec2_cross(vec2_sub(corners[1], corners[0]), vec2_sub(corners[2], corners[0]));
    Shape *shape = fabs(turn) > 0.01 ? draw_add(list, SHAPE_POLYGON, top, bottom, colour) : NULL;
    for (int i = 0; shape && i < 4; i++) { /* a triangle's fourth is its first again, so that no field is left unset */
        Vec2 corner = corners[turn > 0 ? i % count : count - 1 - i % count];
        shape->polygon.x[i] = (float)corner.x;
        shape->polygon.y[i] = (float)corner.y;
        shape->polygon.corners = count;
    }
}

void draw_triangle(DrawList *list, Vec2 a, Vec2 b, Vec2 c, Colour colour) {
    draw_polygon(list, (Vec2[]){a, b, c}, 3, colour);
}
