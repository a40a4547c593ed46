#include "screens/arena/body_labels.h"

#include "formats/number.h"
#include "screens/arena/overlays.h"
#include "space/box.h"

/* Labels keep off the bodies and off each other, which they would not do by themselves when two bodies meet. */
typedef struct {
    const Frame *frame;
    const Stage *stage;
    Pen pen;
    size_t count;
    Box2 taken[4 * MOST_NUMBERED]; /* in pixels: each body, and up to three labels of it */
} Labels;

/* Where it would be drawn, which is never over the edge. */
static Box2 box_of(const Labels *labels, Vec2 at, const char *text) {
    Rect area = labels->stage->area;
    Vec2 half = {text_width(labels->pen, text) / 2.0 + labels->pen.scale, pen_line(labels->pen) / 2.0};
    at = (Vec2){clamp(at.x, area.left + half.x, rect_right(area) - half.x),
                clamp(at.y, area.top + half.y, rect_bottom(area) - half.y)};
    return (Box2){vec2_sub(at, half), vec2_add(at, half)};
}

static bool is_free(const Labels *labels, Vec2 at, const char *text) {
    Box2 box = box_of(labels, at, text);
    FOR_EACH_OF (const Box2, taken, labels->taken, labels->count)
        if (box_meets(*taken, box))
            return false;
    return true;
}

/* At the nearest free place to `at`, or else there. */
static void put_label(Labels *labels, Vec2 at, Colour colour, const char *text) {
    enum { WAYS = 4, MOST_STEPS = 12 }; /* of a quarter of a line each */
    static const Vec2 ways[WAYS] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    Vec2 place = at;
    for (int i = 0; i < WAYS * MOST_STEPS; i++) {
        int steps = i / WAYS;
        Vec2 tried = vec2_add_scaled(at, ways[i % WAYS], steps * pen_line(labels->pen) / 4.0);
        if (is_free(labels, tried, text)) {
            place = tried;
            break;
        }
    }
    labels->taken[labels->count++] = box_of(labels, place, text);
    overlay_label(labels->pen, place, colour, text, labels->stage);
}

/* 0.3125 must be rounded up, as it is in a reading. */
static const char *three_digits(char *text, double value) {
    return number_show(text, value * (1 + 1e-10), 3);
}

static bool hides(const Frame *frame, QuantityKind kind, size_t index) {
    return lesson_hides(frame->lesson, (Quantity){(uint8_t)kind, .number = (uint8_t)(index + 1)});
}

/* Just past the tip of an arrow, or the edge of its body if that is further. */
static Vec2 past_arrow(const Labels *labels, const Body *body, Vec3 arrow, const char *text) {
    const Camera *camera = labels->stage->camera;
    Pen pen = labels->pen;
    Projected from = camera_project(camera, body->shown);
    Vec2 shaft = vec2_sub(camera_project(camera, vec3_add(body->shown, arrow)).at, from.at), way = vec2_unit(shaft);
    double clear = (fabs(way.x) * text_width(pen, text) + fabs(way.y) * pen_line(pen)) / 2 + 3 * pen.scale;
    return vec2_add_scaled(from.at, way, greater(vec2_length(shaft), body->radius * from.scale) + clear);
}

static Vec2 beside_body(const Labels *labels, const Body *body, bool is_under) {
    Projected centre = camera_project(labels->stage->camera, body->shown);
    double clear = body->radius * centre.scale + 0.7 * pen_line(labels->pen);
    return vec2_add(centre.at, (Vec2){0, is_under ? clear : -clear});
}

/* Above it, unless its arrow or another label is there. */
static void label_mass(Labels *labels, const Body *body, size_t index) {
    const Frame *frame = labels->frame;
    const Stage *stage = labels->stage;
    char text[3 * NUMBER_BYTES], number[NUMBER_BYTES];
    text_format(text, sizeof text, body->mass > 0 ? "%zu: %s kg" : "%zu", frame_number_of(frame, body->id),
                hides(frame, QUANTITY_MASS, index) ? "?" : number_show(number, body->mass, 3));
    draw_say(stage->list, "Number %s", text);
    bool goes_under = body->velocity.y > 0.7 * vec3_length(body->velocity) &&
                      (stage->looks->lab.arrows || stage->looks->lab.momentum);
    Vec2 usual = beside_body(labels, body, goes_under), other = beside_body(labels, body, !goes_under);
    bool changes_side = !is_free(labels, usual, text) && is_free(labels, other, text);
    put_label(labels, changes_side ? other : usual, stage->palette->text, text);
}

/* If its arrow ends on another body, it goes under its own, where it cannot be taken for that one's. */
static void label_speed(Labels *labels, const Body *body, size_t index) {
    const Frame *frame = labels->frame;
    char text[2 * NUMBER_BYTES], number[NUMBER_BYTES];
    double speed = vec3_length(body->velocity);
    if (speed < 1e-9 || frame->mode->instruments->pace)
        return;
    text_format(text, sizeof text, "%s m/s", hides(frame, QUANTITY_SPEED, index) ? "?" : three_digits(number, speed));
    draw_say(labels->stage->list, "Speed of %zu: %s", frame_number_of(frame, body->id), text);
    Vec3 arrow = vec3_scale(body->velocity, lesser(marks_arrow_scale(frame), frame_yardstick(frame) / speed));
    Vec2 at = past_arrow(labels, body, vec3_add(vec3_sub(marks_arrow_tail(frame, body), body->shown), arrow), text);
    put_label(labels, is_free(labels, at, text) ? at : beside_body(labels, body, true), labels->stage->palette->good,
              text);
}

/* The change since the start goes from the tip of the arrow as it was, which is faint, to the tip as it is. */
static void draw_momentum(Labels *labels, const Body *body, const Motion *start, double scale) {
    const Stage *stage = labels->stage;
    char text[2 * NUMBER_BYTES], number[NUMBER_BYTES];
    Vec3 momentum = vec3_scale(body->velocity, measures_mass_of(body));
    Vec3 was = start ? vec3_scale(start->velocity, start->mass) : momentum;
    Vec2 centre = camera_project(stage->camera, body->shown).at;
    Vec2 tip = camera_project(stage->camera, vec3_add_scaled(body->shown, momentum, scale)).at;
    Vec2 old_tip = camera_project(stage->camera, vec3_add_scaled(body->shown, was, scale)).at;
    Vec2 change = vec2_sub(tip, old_tip), way = vec2_unit(change), across = {-way.y, way.x};
    bool has_changed = vec2_length(change) > 4 * stage->line;
    double off_line = vec2_dot(vec2_sub(tip, centre), across);
    Vec2 outward = vec2_scale(across, (fabs(off_line) > 1 ? off_line : across.y) < 0 ? -1 : 1);
    Vec2 aside =
        vec2_scale(outward, fabs(off_line) < 5 * stage->line ? 7 * stage->line : 0); /* or it would be hidden */
    if (has_changed && vec2_length(vec2_sub(old_tip, centre)) >= 1)
        draw_arrow(stage->list, centre, old_tip, stage->line, colour_faded(stage->palette->accent, 0.45));
    if (has_changed)
        draw_arrow(stage->list, vec2_add(old_tip, aside), vec2_add(tip, aside), 1.3 * stage->line,
                   stage->palette->good);
    if (vec2_length(vec2_sub(tip, centre)) >= 1) {
        draw_line(stage->list, centre, vec2_add_scaled(centre, vec2_sub(tip, centre), 0.8), 4 * stage->line,
                  colour_faded(stage->palette->background, 0.7));
        draw_arrow(stage->list, centre, tip, 2 * stage->line, stage->palette->accent);
        text_format(text, sizeof text, "%s%s", three_digits(number, vec3_length(momentum)),
                    labels->frame->mode->instruments->pace ? "" : " kg m/s");
        draw_say(stage->list, "Momentum of %zu: %s", frame_number_of(labels->frame, body->id), text);
        if (stage->looks->lab.numbers)
            put_label(labels, past_arrow(labels, body, vec3_scale(momentum, scale), text), stage->palette->accent,
                      text);
    }
    if (has_changed)
        put_label(labels,
                  vec2_add_scaled(vec2_add_scaled(vec2_add(old_tip, aside), change, 0.6), outward,
                                  0.9 * pen_line(labels->pen)),
                  stage->palette->good, "\u0394p");
}

void body_labels_draw(const Frame *frame, Pen pen, const Stage *stage) {
    Body bodies[MOST_NUMBERED];
    const LabLooks *lab = &stage->looks->lab;
    bool is_wanted = (lab->numbers || lab->momentum) && frame_count(frame) <= MOST_NUMBERED;
    size_t count = is_wanted ? frame_oldest_bodies(frame, 0, bodies, MOST_NUMBERED) : 0;
    const Tracker *tracker = &frame->setup.tracker;
    const Motion *starts[MOST_NUMBERED] = {0};
    Labels labels = {frame, stage, pen, .count = 0};
    double mean_mass = frame->measures.mass / greater((double)count, 1), largest = 0;
    for (size_t i = 0; i < count; i++) {
        frame_find_body(frame, bodies[i].id, stage->fraction, &bodies[i]);
        Projected centre = camera_project(stage->camera, bodies[i].shown);
        if (centre.scale > 0)
            labels.taken[labels.count++] = box_around(centre.at, 0.85 * bodies[i].radius * centre.scale);
        if (frame->lesson && frame->origin.start && i < tracker->count && tracker->bodies[i].id == bodies[i].id)
            starts[i] = &tracker->bodies[i].start;
        largest = greater(measures_mass_of(&bodies[i]) * vec3_length(bodies[i].velocity), largest);
        largest = greater(starts[i] ? starts[i]->mass * vec3_length(starts[i]->velocity) : 0, largest);
    }
    double scale = lesser(3.5 * marks_arrow_scale(frame) / mean_mass, frame_yardstick(frame) / largest);
    for (size_t i = 0; i < count; i++)
        if (lab->numbers && camera_project(stage->camera, bodies[i].shown).scale > 0)
            label_mass(&labels, &bodies[i], i);
    for (size_t i = 0; i < count; i++) {
        if (camera_project(stage->camera, bodies[i].shown).scale <= 0)
            continue;
        if (lab->momentum && largest > 0 && !lesson_hides_any(frame->lesson, KIND_BIT(QUANTITY_MOMENTUM)))
            draw_momentum(&labels, &bodies[i], starts[i], scale);
        else if (lab->numbers && lab->arrows && !lab->momentum)
            label_speed(&labels, &bodies[i], i);
    }
}
