#include "screens/arena/overlays.h"

enum { MOST_ARROWS = 3000, MOST_BOLD_ARROWS = 200 };

double marks_arrow_scale(const Frame *frame) {
    return ARROW_SECONDS * (frame->mode->instruments->pace ? frame->mode->instruments->pace(&frame->setup.rules) : 1);
}

Vec3 marks_arrow_tail(const Frame *frame, const Body *body) {
    return vec3_add_scaled(body->shown, body->velocity,
                           lesson_is_done(frame->lesson) ? body->radius / vec3_length(body->velocity) : 0);
}

static void draw_arrows(const Frame *frame, const Stage *stage) {
    size_t count = frame_count(frame), every = count / MOST_ARROWS + 1;
    double scale = marks_arrow_scale(frame), width = stage->line * (count > MOST_BOLD_ARROWS ? 0.6 : 1.3);
    for (size_t i = 0; i < count; i++) {
        Body body = frame_body(frame, i, stage->fraction);
        double speed = vec3_length(body.velocity);
        if (body.id % every != 0 || speed == 0)
            continue;
        Vec3 tail = marks_arrow_tail(frame, &body),
             tip = vec3_add_scaled(tail, body.velocity, lesser(scale, frame_yardstick(frame) / speed));
        Projected from = camera_project(stage->camera, tail), to = camera_project(stage->camera, tip);
        if (from.scale > 0 && to.scale > 0 && count <= MOST_BOLD_ARROWS) /* an edge, to show against a pale body */
            draw_line(stage->list, from.at, vec2_add_scaled(from.at, vec2_sub(to.at, from.at), 0.8), 2.2 * width,
                      colour_faded(stage->palette->background, 0.7));
        if (from.scale > 0 && to.scale > 0)
            draw_arrow(stage->list, from.at, to.at, width, stage->palette->good);
    }
}

/* The engineer's mark: a circle in quarters. */
static void draw_centre_of_mass(const Frame *frame, const Stage *stage) {
    Vec2 at = camera_project(stage->camera,
                             measures_take(frame->mode, frame->world, &frame->setup.rules, stage->fraction).centre)
                  .at;
    double radius = 5.5 * stage->line;
    draw_disc(stage->list, at, radius + 1.5 * stage->line, stage->palette->background);
    draw_ring(stage->list, at, radius, stage->line, stage->palette->accent);
    for (int side = -1; side <= 1; side += 2) {
        Vec2 reach = {side * radius, side * radius};
        Vec2 corners[] = {at, {at.x + reach.x, at.y}, vec2_add_scaled(at, reach, 0.72), {at.x, at.y + reach.y}};
        draw_polygon(stage->list, corners, 4, stage->palette->accent);
    }
}

void marks_draw(const ViewModel *model, const Stage *stage) {
    if (stage->looks->lab.arrows)
        draw_arrows(model->frame, stage);
    if (stage->looks->lab.centre && frame_count(model->frame) > 0 &&
        !lesson_hides_any(model->frame->lesson, KIND_BIT(QUANTITY_MASS)))
        draw_centre_of_mass(model->frame, stage);
}

#define RULER_SLACK 10.0 /* points */

enum { GRID_LINES_PER_LABEL = 5, MOST_LABELS = 64 };

/* The metres between lines of the grid: a power of ten, and 0.1 in an arena of the usual size. */
static double grid_step(const Frame *frame) {
    Vec3 half = frame_framing(frame).half;
    return pow(10, ceil(log10(greater(half.x, half.y) / 40)));
}

int ruler_part_at(const Ruler *ruler, const ViewModel *model, const Camera *camera, Vec2 pixel) {
    if (!camera->flat || !model_looks(model)->lab.ruler)
        return RULER_NOWHERE;
    Vec2 from = camera_pixel(camera, ruler->ends[0]), to = camera_pixel(camera, ruler->ends[1]);
    Vec2 along = vec2_sub(to, from), offset = vec2_sub(pixel, from);
    double slack = display_slack(model->display, RULER_SLACK);
    if (vec2_length(offset) <= slack || vec2_length(vec2_sub(pixel, to)) <= slack)
        return vec2_length(offset) > vec2_length(vec2_sub(pixel, to));
    double part = clamp(vec2_dot(offset, along) / greater(vec2_dot(along, along), 1), 0, 1);
    return vec2_length(vec2_add_scaled(offset, along, -part)) <= 0.6 * slack ? RULER_WHOLE : RULER_NOWHERE;
}

Ruler ruler_within(Ruler ruler, Vec2 half) {
    for (int i = 0; i < 2; i++)
        ruler.ends[i] = (Vec2){clamp(ruler.ends[i].x, -half.x, half.x), clamp(ruler.ends[i].y, -half.y, half.y)};
    return ruler;
}

Ruler ruler_moved(Ruler ruler, int part, Vec2 by, double snap, Vec2 half) {
    Vec2 lead = ruler.ends[part % 2];
    by = vec2_sub(vec2_snapped(vec2_add(lead, by), snap), lead);
    for (int i = 0; i < 2; i++)
        if (part == i || part == RULER_WHOLE)
            by = (Vec2){clamp(by.x, -half.x - ruler.ends[i].x, half.x - ruler.ends[i].x),
                        clamp(by.y, -half.y - ruler.ends[i].y, half.y - ruler.ends[i].y)};
    for (int i = 0; i < 2; i++)
        if (part == i || part == RULER_WHOLE)
            ruler.ends[i] = vec2_add(ruler.ends[i], by);
    return ruler;
}

void overlay_label(Pen pen, Vec2 at, Colour colour, const char *text, const Stage *stage) {
    Rect area = stage->area, rect = {0, 0, text_width(pen, text) + pen_units(pen, 3), pen_line(pen)};
    if (!rect_holds(rect_inset(area, -rect.height, -rect.height), at))
        return;
    rect.left = (int)clamp(at.x - rect.width / 2.0, area.left, rect_right(area) - rect.width);
    rect.top = (int)clamp(at.y - rect.height / 2.0, area.top, rect_bottom(area) - rect.height);
    draw_round_box(pen.list, rect, pen_units(pen, 2), colour_faded(stage->palette->background, 0.85));
    text_draw(pen, rect.left + pen_units(pen, 1.5), rect.top, colour, text);
}

/* Where the grid counts from. For a pupil, that is where the step's heights and ranges do. */
static Vec2 grid_origin(const Frame *frame) {
    const ModeInstruments *instruments = frame->mode->instruments;
    const Quantity range = {QUANTITY_RANGE, .number = 1};
    if (!lesson_is_done(frame->lesson))
        return (Vec2){0, 0};
    const LessonStep *step = lesson_step(frame->lesson);
    bool has_range = step_find_item(step, COMMAND_READ, range) || step_find_item(step, COMMAND_COLUMN, range);
    bool has_heights = instruments->gravity && instruments->gravity(&frame->setup.rules) > 0;
    return (Vec2){has_range ? frame_apparatus(frame).tracker.bodies[0].start.position.x : 0,
                  has_heights ? -frame_framing(frame).half.y : 0};
}

static void draw_scale(Vec2 half, double step, Vec2 origin, Pen pen, const Stage *stage) {
    char text[16];
    double every = GRID_LINES_PER_LABEL * step;
    every *= every * stage->camera->focal < 1.3 * text_width(pen, "-0.5 m") ? 2 : 1;
    for (int last = (int)(2 * greater(half.x, half.y) / every), i = -last; i <= last; i++) {
        Vec2 at = {origin.x + i * every, origin.y + i * every};
        text_format(text, sizeof text, "%g m", i * every);
        if (fabs(at.x) < half.x - step)
            overlay_label(pen,
                          vec2_add(camera_pixel(stage->camera, (Vec2){at.x, -half.y}), (Vec2){0, -0.7 * pen_line(pen)}),
                          stage->palette->dim, text, stage);
        if (fabs(at.y) < half.y - step)
            overlay_label(pen,
                          vec2_add(camera_pixel(stage->camera, (Vec2){-half.x, at.y}),
                                   (Vec2){text_width(pen, text) / 2.0 + 3 * pen.scale, 0}),
                          stage->palette->dim, text, stage);
    }
}

static void draw_grid(Vec2 half, double step, Vec2 origin, const Stage *stage) {
    const Camera *camera = stage->camera;
    for (int last = (int)(2 * greater(half.x, half.y) / step), i = -last; i <= last; i++) {
        Vec2 at = {origin.x + i * step, origin.y + i * step};
        Colour colour = colour_faded(stage->palette->border, i % GRID_LINES_PER_LABEL == 0 ? 0.75 : 0.3);
        if (fabs(at.x) < half.x - 1e-9)
            draw_line(stage->list, camera_pixel(camera, (Vec2){at.x, -half.y}),
                      camera_pixel(camera, (Vec2){at.x, half.y}), 0.8 * stage->line, colour);
        if (fabs(at.y) < half.y - 1e-9)
            draw_line(stage->list, camera_pixel(camera, (Vec2){-half.x, at.y}),
                      camera_pixel(camera, (Vec2){half.x, at.y}), 0.8 * stage->line, colour);
    }
}

void guides_draw_under(const ViewModel *model, Pen pen, const Stage *stage) {
    const Looks *looks = model_looks(model);
    Vec2 half = vec2_from_vec3(frame_framing(model->frame).half);
    if (!stage->camera->flat)
        return;
    if (looks->lab.grid)
        draw_grid(half, grid_step(model->frame), grid_origin(model->frame), stage);
    if (looks->lab.line)
        draw_line(stage->list, camera_pixel(stage->camera, (Vec2){-half.x, 0}),
                  camera_pixel(stage->camera, (Vec2){half.x, 0}), 2.5 * stage->line, stage->palette->border);
    if (looks->lab.grid && looks->hud.visible)
        draw_scale(half, grid_step(model->frame), grid_origin(model->frame), pen, stage);
}

static void draw_ruler(const Ruler *ruler, double step, Pen pen, const Stage *stage) {
    const Palette *palette = stage->palette;
    Vec2 from = camera_pixel(stage->camera, ruler->ends[0]), to = camera_pixel(stage->camera, ruler->ends[1]);
    Vec2 along = vec2_unit(vec2_sub(to, from)), across = vec2_perpendicular(along),
         span = vec2_sub(ruler->ends[1], ruler->ends[0]);
    char text[64];
    draw_line(stage->list, from, to, 1.5 * stage->line, palette->accent);
    for (int i = 0; i <= vec2_length(span) / step + 1e-9; i++) {
        Vec2 tick = vec2_add_scaled(from, along, i * stage->camera->focal * step);
        draw_line(stage->list, tick, vec2_add_scaled(tick, across, (i % GRID_LINES_PER_LABEL ? 4 : 8) * stage->line),
                  stage->line, palette->accent);
    }
    for (int i = 0; i < 2; i++)
        draw_rimmed_disc(stage->list, i ? to : from, 4.5 * stage->line, 1.5 * stage->line, (Vec2){0, 0},
                         palette->background, palette->accent);
    text_format(text, sizeof text, "%.3f m", vec2_length(span));
    if (span.x != 0 && span.y != 0)
        text_append(text, sizeof text, " at %.1f\u00B0", atan2(span.y, span.x) * 180 / PI);
    draw_say(stage->list, "Ruler: %s", text);
    overlay_label(pen, vec2_add_scaled(vec2_scale(vec2_add(from, to), 0.5), across, -pen_line(pen)), palette->accent,
                  text, stage);
}

/* A narrow one has only its count, in smaller writing; and where even that is too wide, neighbours take turns in rows.
 */
static void draw_tallies(const Frame *frame, Pen pen, const Stage *stage) {
    Tally tally;
    char text[96];
    if (frame_draft(frame)) /* where nothing moves, there is nothing to count */
        return;
    for (size_t i = 0, cursor = 0; i < MOST_LABELS && frame_next_tally(frame, &cursor, &tally); i++) {
        int width = (int)clamp((tally.box.high.x - tally.box.low.x) * stage->camera->focal, 1, stage->area.width);
        int room = width - pen_units(pen, 3);
        if (lesson_hides(frame->lesson, (Quantity){QUANTITY_ZONE, .number = (uint8_t)(i + 1)}))
            continue;
        draw_say(stage->list, "%s: %.0f", tally.name, tally.count);
        if (text_width(pen, text_format(text, sizeof text, "%s: %.0f", tally.name, tally.count)) > room ||
            room < pen_units(pen, 30))
            text_format(text, sizeof text, "%.0f", tally.count);
        Pen own = pen_fitted(pen, "0000", room, 0.7);
        size_t rows =
            (size_t)ceil((double)(text_width(own, tally.count < 1000 ? "000" : "00000") + pen_units(own, 3)) / width);
        Vec2 top = camera_pixel(stage->camera, (Vec2){(tally.box.low.x + tally.box.high.x) / 2,
                                                      lesser(tally.box.high.y, frame_framing(frame).half.y)});
        double height = (tally.box.high.y - tally.box.low.y) * stage->camera->focal;
        top.y += lesser(pen_line(own) / 2.0 + 10 * stage->line, height / 2) - (double)(i % rows) * pen_line(own);
        overlay_label(own, top, stage->palette->text, text, stage);
    }
}

void guides_draw_over(const ViewModel *model, const Ruler *ruler, Pen pen, const Stage *stage) {
    if (!stage->camera->flat)
        return;
    draw_tallies(model->frame, pen, stage);
    if (model_looks(model)->lab.ruler)
        draw_ruler(ruler, grid_step(model->frame), pen, stage);
}
