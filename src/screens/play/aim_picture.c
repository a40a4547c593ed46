#include "screens/play/aim_picture.h"

#include "screens/play/ornaments.h"

static Vec2 heading(double degrees) {
    return vec2_from_angle(degrees * (PI / 180));
}

/* The ghost flies beside a new shot, and otherwise waits where it first turned. */
static size_t marker_tick(const Trace *trace, const Game *game) {
    const Vec2 *points = trace->shot.items;
    if (!game_is_aiming(game))
        return game->trace.shot.count > 0 ? game->trace.shot.count - 1 : 0;
    for (size_t i = 2; i < trace->shot.count; i++) {
        Vec2 before = vec2_sub(points[i - 1], points[i - 2]), after = vec2_sub(points[i], points[i - 1]);
        if (vec2_length(vec2_sub(after, before)) > 0.12 * vec2_length(before) + 0.002)
            return i - 1;
    }
    return SIZE_MAX;
}

void aim_draw_trace(const Trace *trace, const Game *game, const DrawContext *context) {
    DrawList *list = context->stage.list;
    const Palette *palette = context->stage.palette;
    Vec2 last = game->level.pad.at;
    for (size_t i = 0; i < trace->others.count; i++)
        draw_disc(list, context_pixel(context, trace->others.items[i]), 1.1 * context->stage.line,
                  colour_faded(palette->dim, 0.4));
    for (size_t i = 0; i < trace->shot.count; last = trace->shot.items[i++])
        draw_line(list, context_pixel(context, last), context_pixel(context, trace->shot.items[i]),
                  1.3 * context->stage.line,
                  colour_mix(palette->background, palette->cool, 0.55 - 0.4 * (double)i / (double)trace->shot.count));
    size_t tick = trace == &game->trace ? SIZE_MAX : marker_tick(trace, game);
    if (tick >= trace->shot.count)
        return;
    Vec2 at = context_pixel(context, trace->shot.items[tick]);
    double radius = context_pixels(context, game->level.pad.radius);
    draw_eyed_ring(list, at, radius, context->stage.line, (Vec2){radius / 2, 0}, context->stage.line,
                   colour_faded(palette->cool, 0.45));
}

void aim_draw_hint(const Game *game, const DrawContext *context) {
    enum { SLICES = 16 };
    DrawList *list = context->stage.list;
    Vec2 pad = game->level.pad.at, centre = context_pixel(context, pad);
    Colour colour = context->stage.palette->good;
    const double reach = 0.9;
    if (game->hint == HINT_SEARCHING)
        draw_line(list, centre,
                  context_pixel(context, vec2_add_scaled(pad, heading(game->searched * SWEEP_STEP), 0.35)),
                  2 * context->stage.line, colour_faded(colour, 0.7));
    if (game->hint != HINT_SHOWN)
        return;
    Vec2 last = centre;
    for (int i = 0; i <= SLICES; i++) {
        Vec2 way = heading(game->hinted.from + arc_width(game->hinted) * i / SLICES);
        /* As far as the arena goes. */
        double room =
            lesser((1 - copysign(1, way.x) * pad.x) / fabs(way.x), (1 - copysign(1, way.y) * pad.y) / fabs(way.y));
        Vec2 rim = context_pixel(context, vec2_add_scaled(pad, way, lesser(reach, room)));
        if (i > 0)
            draw_triangle(list, centre, last, rim, colour_faded(colour, 0.3));
        if (i == 0 || i == SLICES)
            draw_line(list, centre, rim, context->stage.line, colour);
        last = rim;
    }
}

static void draw_dots_along(const Flight *flight, double dot, Colour colour, const DrawContext *context) {
    double spacing = 5.5 * dot, next = spacing * fmod(2 * context->now, 1);
    for (size_t i = 1; i < flight->points.count; i++) {
        Vec2 from = context_pixel(context, flight->points.items[i - 1]);
        Vec2 step = vec2_sub(context_pixel(context, flight->points.items[i]), from);
        while (next < vec2_length(step)) {
            draw_disc(context->stage.list, vec2_add_scaled(from, vec2_unit(step), next), dot, colour);
            next += spacing;
        }
        next -= vec2_length(step);
    }
}

void aim_draw_flight(const Game *game, bool is_held, const DrawContext *context) {
    const Flight *flight = &game->flight;
    DrawList *list = context->stage.list;
    double line = context->stage.line;
    Colour colour = colour_faded(context->stage.palette->accent, is_held ? 1 : 0.55);
    draw_dots_along(flight, 1.9 * line, colour, context);
    if (!flight->has_contact || flight->points.count == 0)
        return;
    Vec2 end = flight->points.items[flight->points.count - 1];
    draw_ring(list, context_pixel(context, end), context_pixels(context, game->level.pad.radius), 1.5 * line, colour);
    if (flight->struck == NO_BODY)
        return;
    const Face *struck = faces_find(&game->attempt.world, flight->struck);
    Vec2 onward = vec2_unit(vec2_sub(flight->struck_at, end));
    Vec2 edge = vec2_add_scaled(flight->struck_at, onward, flight->struck_radius + 0.015);
    if (!struck || vec2_length(vec2_sub(struck->position, flight->struck_at)) > 0.01) /* it will have moved */
        draw_dotted_ring(list, context_pixel(context, flight->struck_at),
                         context_pixels(context, flight->struck_radius), 1.1 * line, colour);
    draw_arrow(list, context_pixel(context, edge), context_pixel(context, vec2_add_scaled(edge, onward, 0.16)),
               1.8 * line, colour);
}

void aim_draw_lesson(const Game *game, const DrawContext *context) {
    const Level *level = &game->level;
    DrawList *list = context->stage.list;
    const Palette *palette = context->stage.palette;
    if (level->solution.count == 0)
        return;
    double age = context->now > 0 ? fmod(context->now, 2.2) : 1.4, part = clamp((age - 0.4) / 0.9, 0, 1);
    double size = 15 * context->stage.line, fade = clamp(lesser(5 * age, 4 * (2 - age)), 0, 1);
    Vec2 from = context_pixel(context, level->pad.at);
    Vec2 tip = context_pixel(context, vec2_add_scaled(level->pad.at, heading(level->solution.items[0].degrees),
                                                      0.55 * part * part * (3 - 2 * part)));
    draw_dotted_line(list, from, tip, 1.9 * context->stage.line, colour_faded(palette->accent, fade));
    if (age > 0.3 && age < 1.6)
        draw_ring(list, tip, 0.7 * size, context->stage.line, colour_faded(palette->accent, fade));
    for (int inner = 0; inner < 2; inner++) {
        Vec2 at = vec2_add_scaled(tip, (Vec2){0.09, 0.22}, size * inner);
        double scale = size * (inner ? 1.12 : 1.5);
        draw_triangle(list, at, vec2_add_scaled(at, (Vec2){0, 1}, scale), vec2_add_scaled(at, (Vec2){0.72, 0.7}, scale),
                      colour_faded(colour_hex(inner ? 0xFFFFFF : 0x000000), fade));
    }
}
