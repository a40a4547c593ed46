#include "screens/arena/marks.h"

enum { MOST_ARROWS = 3000, MOST_BOLD_ARROWS = 200 };

double marks_arrow_scale(const Frame *frame) {
    return ARROW_SECONDS * (frame->mode->instruments->pace ? frame->mode->instruments->pace(&frame->setup.rules) : 1);
}

static void draw_arrows(const Frame *frame, const Stage *stage) {
    size_t count = frame_count(frame), every = count / MOST_ARROWS + 1;
    double scale = marks_arrow_scale(frame), width = stage->line * (count > MOST_BOLD_ARROWS ? 0.6 : 1.3);
    for (size_t i = 0; i < count; i++) {
        Body body = frame_body(frame, i, stage->fraction);
        double speed = vec3_length(body.velocity);
        if (body.id % every != 0 || speed == 0)
            continue;
        Vec3 tip = vec3_add_scaled(body.shown, body.velocity, lesser(scale, frame->mode->framing.half.x / speed));
        Projected from = camera_project(stage->camera, body.shown), to = camera_project(stage->camera, tip);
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
    if (stage->looks->lab.centre && frame_count(model->frame) > 0)
        draw_centre_of_mass(model->frame, stage);
}
