/* A draw list, and its round shapes and boxes. */
#include "draw/draw_list.h"

#define DRAW_FAR_AWAY 1e7 /* pixels; what lies beyond cannot be placed at all */

/* Starts a shape that lies between two heights. Returns NULL if it would not show. */
static inline Shape *draw_add(DrawList *list, ShapeKind kind, double top, double bottom, Colour colour) {
    int first = (int)clamp(top, list->first_row, list->end_row),
        end = (int)clamp(bottom + 0.999, list->first_row, list->end_row);
    if (first >= end || colour.alpha == 0)
        return NULL;
    array_reserve(&list->shapes, list->shapes.count + 1);
    Shape *shape = &list->shapes.items[list->shapes.count++];
    shape->kind = (uint8_t)kind;
    shape->colour = colour;
    shape->top = (int16_t)first;
    shape->bottom = (int16_t)end;
    return shape;
}

#define HUGE_RADIUS 50000.0 /* beyond this a float cannot place a ring's edge well within a pixel */

void draw_begin(DrawList *list, int width, int height, Colour background) {
    list->width = width;
    list->height = list->end_row = height;
    list->first_row = 0;
    list->background = background;
    list->light = (Vec3){0, 0, 1};
    list->has_depth = list->swarm.is_begun = false;
    list->shapes.count = list->order.count = list->words.count = 0;
}

void draw_free(DrawList *list) {
    array_free(&list->shapes);
    array_free(&list->words);
    array_free(&list->order);
    array_free(&list->spare_order);
    array_free(&list->sightings);
    swarm_free(&list->swarm);
    array_free(&list->body_colours.by_id);
    cover_free(&list->cover);
    for (size_t i = 0; i < list->shares.count; i++)
        array_free(&list->shares.items[i]);
    array_free(&list->shares);
}

void draw_say(DrawList *list, const char *format, ...) {
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(line, sizeof line, format, arguments);
    va_end(arguments);
    bytes_format(&list->words, "%s\n", line);
}

/* The part of a huge ring that crosses the picture is all but straight, and a few chords do for it. */
static void draw_huge_ring(DrawList *list, Vec2 centre, double radius, double width, Colour colour) {
    enum { CHORDS = 32 };
    Vec2 middle = {list->width / 2.0, list->height / 2.0}, outward = vec2_unit(vec2_sub(middle, centre));
    double reach = lesser(1.1 * vec2_length(middle), radius);
    Vec2 last = middle;
    for (int i = 0; i <= CHORDS; i++) {
        double aside = reach * (2.0 * i / CHORDS - 1);
        Vec2 point = vec2_add_scaled(vec2_add_scaled(centre, outward, sqrt(square(radius) - square(aside))),
                                     vec2_perpendicular(outward), aside);
        if (i > 0)
            draw_line(list, last, point, width, colour);
        last = point;
    }
}

void draw_ring(DrawList *list, Vec2 centre, double radius, double width, Colour colour) {
    double outer = radius + width / 2;
    if (!draw_shows(list, centre, outer + 1))
        return;
    if (radius > HUGE_RADIUS) {
        draw_huge_ring(list, centre, radius, lesser(width, HUGE_RADIUS), colour);
        return;
    }
    Shape *shape = draw_add(list, SHAPE_RING, centre.y - outer, centre.y + outer, colour);
    if (shape) {
        shape->ring.x = (float)centre.x;
        shape->ring.y = (float)centre.y;
        shape->ring.radius = (float)radius;
        shape->ring.half_width = (float)(width / 2);
    }
}

void draw_eyed_ring(DrawList *list, Vec2 centre, double radius, double width, Vec2 eye, double eye_width,
                    Colour colour) {
    double outer = radius + width / 2;
    Shape *shape = draw_shows(list, centre, outer + 1)
                       ? draw_add(list, SHAPE_EYED_RING, centre.y - outer, centre.y + outer, colour)
                       : NULL;
    if (shape) {
        shape->eyed.x = (float)centre.x;
        shape->eyed.y = (float)centre.y;
        shape->eyed.radius = (float)radius;
        shape->eyed.half_width = (float)(width / 2);
        shape->eyed.eye_x = (float)eye.x;
        shape->eyed.eye_y = (float)eye.y;
        shape->eyed.eye_half_width = (float)(eye_width / 2);
    }
}

void draw_disc(DrawList *list, Vec2 centre, double radius, Colour colour) {
    if (radius < HUGE_RADIUS)
        draw_ring(list, centre, 0, 2 * radius, colour);
}

static Shape *add_disc(DrawList *list, ShapeKind kind, Vec2 centre, double radius, Colour fill) {
    return draw_shows(list, centre, radius + 1) ? draw_add(list, kind, centre.y - radius, centre.y + radius, fill)
                                                : NULL;
}

/* Where a huge disc's edge crosses the picture it is all but straight, and so is that of the largest that we can paint.
 */
void draw_rimmed_disc(DrawList *list, Vec2 centre, double radius, double rim, Vec2 squash, Colour fill, Colour ink) {
    if (radius > HUGE_RADIUS) {
        Vec2 middle = {list->width / 2.0, list->height / 2.0}, offset = vec2_sub(centre, middle);
        double outside = greater(vec2_length(offset) - radius, -HUGE_RADIUS);
        centre = vec2_add_scaled(middle, vec2_unit(offset), HUGE_RADIUS + outside);
        radius = HUGE_RADIUS;
        squash = (Vec2){0, 0};
    }
    Shape *shape = add_disc(list, SHAPE_DISC, centre, radius, fill);
    if (shape) {
        shape->disc.x = (float)centre.x;
        shape->disc.y = (float)centre.y;
        shape->disc.radius = (float)radius;
        shape->disc.rim = (float)rim;
        shape->disc.squash_x = (float)squash.x;
        shape->disc.squash_y = (float)squash.y;
        shape->disc.ink = ink;
    }
}

void draw_eyed_disc(DrawList *list, Vec2 centre, double radius, Vec2 eye, double eye_radius, Colour fill, Colour ink) {
    Shape *shape = add_disc(list, SHAPE_EYED_DISC, centre, radius, fill);
    if (shape) {
        shape->eyed_disc.x = (float)centre.x;
        shape->eyed_disc.y = (float)centre.y;
        shape->eyed_disc.radius = (float)radius;
        shape->eyed_disc.eye_x = (float)eye.x;
        shape->eyed_disc.eye_y = (float)eye.y;
        shape->eyed_disc.eye_radius = (float)eye_radius;
        shape->eyed_disc.ink = ink;
    }
}

void draw_round_box(DrawList *list, Rect rect, int corner, Colour colour) {
    Shape *shape = rect.width > 0 ? draw_add(list, SHAPE_BOX, rect.top, rect.top + rect.height, colour) : NULL;
    if (shape) {
        shape->box.left = rect.left;
        shape->box.right = rect.left + rect.width;
        shape->box.top = rect.top;
        shape->box.bottom = rect.top + rect.height;
        shape->box.corner = int_clamp(corner, 0, (rect.width < rect.height ? rect.width : rect.height) / 2);
    }
}

void draw_box(DrawList *list, Rect rect, Colour colour) {
    draw_round_box(list, rect, 0, colour);
}

void draw_frame(DrawList *list, Rect rect, int width, Colour colour) {
    draw_box(list, (Rect){rect.left, rect.top, rect.width, width}, colour);
    draw_box(list, (Rect){rect.left, rect.top + rect.height - width, rect.width, width}, colour);
    draw_box(list, (Rect){rect.left, rect.top + width, width, rect.height - 2 * width}, colour);
    draw_box(list, (Rect){rect.left + rect.width - width, rect.top + width, width, rect.height - 2 * width}, colour);
}

static void add_glow(DrawList *list, Vec2 centre, Vec2 radii, double nearness, double hole, Colour colour) {
    bool shows = radii.x > 0.1 && radii.y > 0.1 && radii.x < DRAW_FAR_AWAY &&
                 draw_shows(list, centre, greater(radii.x, radii.y));
    Shape *shape =
        shows ? draw_add(list, SHAPE_GLOW, centre.y - radii.y + 0.5, centre.y + radii.y - 0.5, colour) : NULL;
    if (shape) {
        shape->glow.x = (float)centre.x;
        shape->glow.y = (float)centre.y;
        shape->glow.width = (float)radii.x;
        shape->glow.height = (float)radii.y;
        shape->glow.nearness = list->has_depth ? (float)nearness : 0;
        shape->glow.hole = (float)hole;
    }
}

void draw_glow(DrawList *list, Vec2 centre, Vec2 radii, double nearness, Colour colour) {
    add_glow(list, centre, radii, nearness, 0, colour);
}

void draw_halo(DrawList *list, Vec2 centre, double radius, double hole, Colour colour) {
    add_glow(list, centre, (Vec2){radius, radius}, 0, hole, colour);
}

void draw_sphere(DrawList *list, Vec2 centre, double radius, double nearness, double bulge, Colour colour) {
    bool shows = radius > 0 && radius < HUGE_RADIUS && draw_shows(list, centre, radius + 1);
    Shape *shape = shows ? draw_add(list, SHAPE_SPHERE, centre.y - radius, centre.y + radius, colour) : NULL;
    if (shape) {
        shape->sphere.x = (float)centre.x;
        shape->sphere.y = (float)centre.y;
        shape->sphere.radius = (float)radius;
        shape->sphere.nearness = (float)nearness;
        shape->sphere.bulge = (float)bulge;
        list->has_depth = true;
    }
}

void draw_mask(DrawList *list, Rect rect, const uint8_t *coverage, Colour colour) {
    Shape *shape = draw_add(list, SHAPE_MASK, rect.top, rect.top + rect.height, colour);
    if (shape) {
        shape->mask.coverage = coverage;
        shape->mask.left = rect.left;
        shape->mask.top = rect.top;
        shape->mask.width = rect.width;
    }
}

void draw_image(DrawList *list, Rect rect, const Image *image) {
    Shape *shape = rect.width > 0 ? draw_add(list, SHAPE_IMAGE, rect.top, rect.top + rect.height, colour_hex(0)) : NULL;
    if (shape) {
        shape->image.source = image;
        shape->image.left = rect.left;
        shape->image.top = rect.top;
        shape->image.width = rect.width;
        shape->image.height = rect.height;
    }
}

void draw_order_add(DrawList *list, uint32_t item, double distance) {
    array_push(&list->order, (Keyed){key_of_distance((float)clamp(distance, 0, 1e30)), item});
}

void draw_order_sort(DrawList *list) {
    sort_by_key(&list->order, &list->spare_order);
}

bool draw_swarm_begin(DrawList *list, StampKind kind, Rect area, double nearest, double farthest) {
    if (list->swarm.is_begun)
        return false;
    Area room = {int_greater(area.left, 0), int_greater(area.top, list->first_row),
                 int_lesser(rect_right(area), list->width), int_clamp(rect_bottom(area), 0, list->end_row)};
    stamps_choose(&list->swarm.stamps, kind, list->light);
    swarm_begin(&list->swarm, room, key_of_distance((float)farthest), key_of_distance((float)nearest));
    return true;
}

void draw_swarm(DrawList *list, int first_level, int end_level) {
    const Swarm *swarm = &list->swarm;
    Shape *shape = first_level < end_level
                       ? draw_add(list, SHAPE_SWARM, swarm->extent.top, swarm->extent.bottom, colour_hex(0))
                       : NULL;
    if (!shape)
        return;
    shape->swarm.left = swarm->extent.left;
    shape->swarm.right = swarm->extent.right;
    shape->swarm.first_level = first_level;
    shape->swarm.end_level = end_level;
    list->has_depth |= swarm->stamps.kind == STAMP_SPHERE;
}

/* ---- Strokes and polygons ---- */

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
