#include "screens/arena/body_labels.h"

#include "formats/number.h"
#include "screens/arena/overlays.h"

static bool hides(const Frame *frame, QuantityKind kind, size_t index) {
    return lesson_hides(frame->lesson, (Quantity){(uint8_t)kind, .number = (uint8_t)(index + 1)});
}

/* Just past the tip of an arrow, or the edge of its body if that is further. */
static void label_arrow(const Body *body, Vec3 arrow, Colour colour, const char *text, Pen pen, const Stage *stage) {
    Projected from = camera_project(stage->camera, body->shown);
    Vec2 shaft = vec2_sub(camera_project(stage->camera, vec3_add(body->shown, arrow)).at, from.at),
         way = vec2_unit(shaft);
    double clear = (fabs(way.x) * text_width(pen, text) + fabs(way.y) * pen_line(pen)) / 2 + 3 * pen.scale;
    overlay_label(pen, vec2_add_scaled(from.at, way, greater(vec2_length(shaft), body->radius * from.scale) + clear),
                  colour, text, stage);
}

static void label_body(const Frame *frame, const Body *body, size_t index, Pen pen, const Stage *stage) {
    Projected centre = camera_project(stage->camera, body->shown);
    char text[3 * NUMBER_BYTES], number[NUMBER_BYTES];
    double speed = vec3_length(body->velocity);
    text_format(text, sizeof text, body->mass > 0 ? "%zu \u00B7 %s kg" : "%zu", frame_number_of(frame, body->id),
                hides(frame, QUANTITY_MASS, index) ? "?" : number_show(number, body->mass, 3));
    bool goes_under = body->velocity.y > 0.7 * speed && (stage->looks->lab.arrows || stage->looks->lab.momentum);
    double clear = body->radius * centre.scale + 0.7 * pen_line(pen);
    overlay_label(pen, vec2_add(centre.at, (Vec2){0, goes_under ? clear : -clear}), stage->palette->text, text, stage);
    if (!stage->looks->lab.arrows || stage->looks->lab.momentum || speed < 1e-9 || frame->mode->instruments->pace)
        return;
    text_format(text, sizeof text, "%s m/s", hides(frame, QUANTITY_SPEED, index) ? "?" : number_show(number, speed, 3));
    Vec3 arrow = vec3_scale(body->velocity, lesser(marks_arrow_scale(frame), frame_yardstick(frame) / speed));
    label_arrow(body, vec3_add(vec3_sub(marks_arrow_tail(frame, body), body->shown), arrow), stage->palette->good, text,
                pen, stage);
}

/* The change since the start goes from the tip of the arrow as it was to the tip as it is. */
static void draw_momentum(const Frame *frame, const Body *body, const Motion *start, double scale, Pen pen,
                          const Stage *stage) {
    char text[2 * NUMBER_BYTES], number[NUMBER_BYTES];
    Vec3 momentum = vec3_scale(body->velocity, measures_mass_of(body));
    Vec3 was = start ? vec3_scale(start->velocity, start->mass) : momentum;
    Vec2 centre = camera_project(stage->camera, body->shown).at;
    Vec2 tip = camera_project(stage->camera, vec3_add_scaled(body->shown, momentum, scale)).at;
    Vec2 old_tip = camera_project(stage->camera, vec3_add_scaled(body->shown, was, scale)).at;
    if (vec2_length(vec2_sub(tip, old_tip)) > 4 * stage->line) {
        Vec2 way = vec2_unit(vec2_sub(tip, old_tip)), aside = {0, fabs(way.y) < 0.2 ? 9 * stage->line : 0};
        draw_arrow(stage->list, vec2_add(old_tip, aside), vec2_add(tip, aside), 1.3 * stage->line,
                   stage->palette->anger);
        overlay_label(
            pen, vec2_add_scaled(vec2_scale(vec2_add(tip, old_tip), 0.5), (Vec2){0, 1}, aside.y + 0.7 * pen_line(pen)),
            stage->palette->anger, "\u0394p", stage);
    }
    if (vec2_length(vec2_sub(tip, centre)) < 1)
        return;
    draw_line(stage->list, centre, vec2_add_scaled(centre, vec2_sub(tip, centre), 0.8), 4 * stage->line,
              colour_faded(stage->palette->background, 0.7));
    draw_arrow(stage->list, centre, tip, 2 * stage->line, stage->palette->accent);
    text_format(text, sizeof text, "%s%s", number_show(number, vec3_length(momentum), 3),
                frame->mode->instruments->pace ? "" : " kg m/s");
    if (stage->looks->lab.numbers)
        label_arrow(body, vec3_scale(momentum, scale), stage->palette->accent, text, pen, stage);
}

void body_labels_draw(const Frame *frame, Pen pen, const Stage *stage) {
    Body bodies[MOST_NUMBERED];
    bool is_wanted = (stage->looks->lab.numbers || stage->looks->lab.momentum) && frame_count(frame) <= MOST_NUMBERED;
    size_t count = is_wanted ? frame_oldest_bodies(frame, 0, bodies, MOST_NUMBERED) : 0;
    const Tracker *tracker = &frame->setup.tracker;
    double mean_mass = frame->measures.mass / greater((double)count, 1), largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = greater(measures_mass_of(&bodies[i]) * vec3_length(bodies[i].velocity), largest);
    double scale = lesser(2 * marks_arrow_scale(frame) / mean_mass, frame_yardstick(frame) / largest);
    for (size_t i = 0; i < count; i++) {
        Body body;
        frame_find_body(frame, bodies[i].id, stage->fraction, &body);
        bool is_tracked =
            frame->lesson && frame->origin.start && i < tracker->count && tracker->bodies[i].id == body.id;
        if (camera_project(stage->camera, body.shown).scale <= 0)
            continue;
        if (stage->looks->lab.momentum && largest > 0 && !lesson_hides_any(frame->lesson, KIND_BIT(QUANTITY_MOMENTUM)))
            draw_momentum(frame, &body, is_tracked ? &tracker->bodies[i].start : NULL, scale, pen, stage);
        if (stage->looks->lab.numbers)
            label_body(frame, &body, i, pen, stage);
    }
}
