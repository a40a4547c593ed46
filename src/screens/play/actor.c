#include "screens/play/actor.h"

#include "formats/number.h"
#include "modes/faces/face_picture.h"
#include "screens/play/ornaments.h"

/* Radii in pixels, from which there is more to see. */
#define LEAST_DOTTED 2.5
#define LEAST_WITH_HAT 5.0
#define LEAST_WITH_WORDS 13.0

enum { MOST_COUNTED_DOWN = 7 }; /* a goal of more hits than this shows those that it has had */

Part goal_part(const Goal *goal) {
    Wish wish = goal_wish(goal);
    if (wish == WISH_SLEEP)
        return PART_SLEEPER;
    if (goal->zone != NO_ZONE)
        return PART_TRAVELLER;
    if (goal->face == THE_SHOT)
        return PART_SHOT;
    if (goal->twin != NO_BODY)
        return PART_TWIN;
    return wish == WISH_EXACT ? PART_EXACT : wish == WISH_WAKE ? PART_WAKER : PART_EXTRA;
}

Colour part_colour(Part part) {
    static const uint32_t colours[] = {
        [PART_EXTRA] = 0x8E96B0, [PART_SHOT] = 0xFFFFFF,      [PART_WAKER] = 0xFFD24A,  [PART_EXACT] = 0xC59BFF,
        [PART_TWIN] = 0xFF9CCB,  [PART_TRAVELLER] = 0x63E6A4, [PART_SLEEPER] = 0x8FC4FF};
    return colour_hex(colours[part]);
}

static Colour colour_of(const Actor *actor, const Palette *palette) {
    Colour colour = part_colour(actor->part);
    if (actor->is_angry)
        return colour_mix(palette->anger, colour_hex(0xFFFFFF), 0.12);
    return actor->part == PART_WAKER && !actor->is_content ? colour_mix(colour, colour_hex(0x8A7A66), 0.5) : colour;
}

/* A point of a face on the screen, in radii from its centre, with y up. */
typedef struct {
    Vec2 centre, right;
    double radius;
} Axes;

static Axes axes_of(const Actor *actor, const DrawContext *context) {
    return (Axes){context_pixel(context, vec2_from_vec3(actor->body.shown)), vec2_from_angle(-actor->body.shown_angle),
                  context_pixels(context, actor->body.radius)};
}

static Vec2 point_on(Axes axes, double x, double y) {
    return vec2_add_scaled(vec2_add_scaled(axes.centre, axes.right, x * axes.radius), vec2_perpendicular(axes.right),
                           -y * axes.radius);
}

static Axes eye_of(Axes face, int side) {
    return (Axes){point_on(face, side - 0.5, 0), face.right, face.radius / 2};
}

static void draw_dotted_face(Axes face, double dot, Colour ink, DrawList *list) {
    Vec2 mouth[] = {point_on(face, -0.25, -0.52), point_on(face, 0.25, -0.52), point_on(face, 0, -0.78)};
    for (int side = 0; side < 2; side++)
        draw_dotted_ring(list, eye_of(face, side).centre, 0.42 * face.radius, dot, ink);
    for (int i = 0; i < 3; i++)
        draw_dotted_line(list, mouth[i], mouth[(i + 1) % 3], dot, ink);
}

/* Goes down through the eyes as face_picture.h numbers them, and dots in those that are still to become faces. */
static void draw_missing(const Actor *actor, Axes face, int64_t number, const DrawContext *context) {
    DrawList *list = context->stage.list;
    for (int side = 0; side < 2 && face.radius / 2 >= LEAST_DOTTED && 2 * number + side <= actor->wanted; side++) {
        Axes eye = eye_of(face, side);
        if (!draw_shows(list, eye.centre, eye.radius))
            continue;
        if (2 * number + side > actor->body.generation) {
            Colour ink = context->stage.palette->ink, colour = part_colour(actor->part);
            double dot = clamp(0.05 * eye.radius, 0.6, 2.5 * context->stage.line);
            draw_disc(list, eye.centre, eye.radius - lesser(1.3 * context->stage.line, 0.3 + 0.07 * eye.radius),
                      colour_mix(colour, colour_hex(0xFFFFFF), 2 * number + side < 4 ? 0.85 : 0.35));
            draw_dotted_face(eye, dot, ink, list);
        }
        draw_missing(actor, eye, 2 * number + side, context);
    }
}

/* The top half of an eye, as strokes that each reach from one side of it to the other. Their ends are evenly
 * spaced round the rim, so that they leave no gap there. */
static void draw_drowsy_lid(Axes eye, Colour skin, const DrawContext *context) {
    enum { STROKES = 8 };
    const double half_width = 0.11;
    Colour ink = context->stage.palette->ink;
    if (2 * eye.radius < FACE_LEAST_WITH_PUPILS)
        return;
    for (int i = 0; i < STROKES; i++) {
        Vec2 end = vec2_scale(vec2_from_angle(0.12 + 0.19 * i), 0.95 - half_width);
        draw_line(context->stage.list, point_on(eye, -end.x, end.y), point_on(eye, end.x, end.y),
                  2 * half_width * eye.radius, colour_mix(skin, ink, 0.12));
    }
    draw_ring(context->stage.list, eye.centre, 0.945 * eye.radius, 0.11 * eye.radius, colour_mix(skin, ink, 0.7));
    draw_line(context->stage.list, point_on(eye, -0.92, 0), point_on(eye, 0.92, 0), 0.1 * eye.radius, ink);
}

/* An iron band, with more rivets for more weight. */
static void draw_band(const Actor *actor, Axes face, const DrawContext *context) {
    const double least_heaviness = 2.5;
    if (actor->heaviness < least_heaviness || face.radius < LEAST_WITH_HAT)
        return;
    double width = face.radius * clamp(0.06 + 0.035 * log10(actor->heaviness), 0, 0.17);
    draw_ring(context->stage.list, face.centre, face.radius - width / 2, width, colour_hex(0x4A5268));
    for (int i = 0, count = 8 + 4 * (int)lesser(log10(actor->heaviness), 4); i < count; i++)
        draw_disc(context->stage.list,
                  vec2_add_scaled(face.centre, vec2_from_angle(2 * PI * (i + 0.5) / count), face.radius - width / 2),
                  0.3 * width, colour_hex(0xD5DAE8));
}

void actor_draw_glow(const Actor *actor, const DrawContext *context) {
    Axes face = axes_of(actor, context);
    double radius = 1.55 * face.radius + 3 * context->stage.line;
    bool glows = actor->is_angry || (actor->is_content && actor->part != PART_SLEEPER && actor->part != PART_EXTRA);
    if (glows && radius < 200 * context->stage.line)
        draw_glow(context->stage.list, face.centre, (Vec2){radius, radius}, 0,
                  colour_faded(colour_of(actor, context->stage.palette), 0.9));
}

void actor_draw(const Actor *actor, const DrawContext *context) {
    const Liveliness *life = context->stage.life;
    const Squash *squash = life ? &life->squashes[actor->body.id % SQUASHES] : NULL;
    bool is_asleep = actor->part == PART_SLEEPER && !actor->is_angry;
    FaceMood mood = {colour_of(actor, context->stage.palette), true, actor->watched, .blink = is_asleep};
    if (actor->part == PART_WAKER && !actor->is_content) /* or the lid would hide the pupil */
        mood.watched.y = actor->body.shown.y - 1;
    Body body = actor->body;
    body.anger = actor->is_angry;
    if (squash && squash->id == body.id && actor->wanted <= body.generation)
        mood.squash = squash->along;
    face_draw_lively(&body, &mood, &context->stage);
    if (actor->part == PART_WAKER && !actor->is_content && body.generation < 3)
        draw_drowsy_lid(eye_of(axes_of(actor, context), 1), mood.colour, context);
    draw_band(actor, axes_of(actor, context), context);
    draw_missing(actor, axes_of(actor, context), 1, context);
}

static void draw_nightcap(Axes face, DrawList *list) {
    Colour cloth = colour_hex(0x4F6BE0), trim = colour_hex(0xDDE4FF);
    draw_triangle(list, point_on(face, -0.66, 0.68), point_on(face, 0.66, 0.68), point_on(face, 0.3, 1.42), cloth);
    draw_triangle(list, point_on(face, 0.1, 1.1), point_on(face, 0.3, 1.42), point_on(face, 0.92, 1.08), cloth);
    draw_line(list, point_on(face, -0.66, 0.68), point_on(face, 0.66, 0.68), 0.22 * face.radius, trim);
    draw_disc(list, point_on(face, 0.92, 1.08), 0.15 * face.radius, trim);
}

static void draw_snores(const Actor *actor, Axes face, const DrawContext *context) {
    for (int i = 0; i < 2; i++) {
        double age = fmod(0.35 * context->now + 0.37 * actor->body.id + 0.5 * i + 0.25, 1);
        double size = face.radius * (0.08 + 0.1 * age);
        Vec2 at = point_on(face, -0.85 - 0.3 * age, 0.75 + 0.75 * age);
        const Vec2 corners[] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
        for (int stroke = 0; stroke < 3; stroke++)
            draw_line(context->stage.list, vec2_add_scaled(at, corners[stroke], size),
                      vec2_add_scaled(at, corners[stroke + 1], size), 0.4 * size,
                      colour_mix(context->stage.palette->background, context->stage.palette->text, sin(PI * age)));
    }
}

static void draw_count(const Actor *actor, Axes face, const DrawContext *context) {
    int64_t left = actor->wanted - actor->body.generation, all = actor->wanted - actor->start;
    Pen pen = context->pen;
    char text[2 * NUMBER_BYTES];
    if (all > MOST_COUNTED_DOWN)
        text_format(text, sizeof text, "%lld of %lld", (long long)(actor->body.generation - actor->start),
                    (long long)all);
    else
        text_format(text, sizeof text, "%lld", (long long)left);
    pen.scale = int_clamp((int)(face.radius / 16), all > MOST_COUNTED_DOWN ? pen.scale : 1, 2 * pen.scale);
    int height = pen_line(pen) + pen.scale, width = (int)greater(text_width(pen, text) + 4 * pen.scale, height);
    Vec2 at = vec2_add(face.centre, (Vec2){0, -face.radius - (all > MOST_COUNTED_DOWN ? 0.8 : 0.1) * height});
    Rect badge = {(int)(at.x - width / 2.0), (int)greater(at.y - height / 2.0, context->stage.area.top), width, height};
    Colour ink = colour_hex(0xFFFFFF);
    draw_round_box(pen.list, badge, height / 2, colour_hex(actor->is_angry ? 0xB00018 : left ? 0x6A3FC8 : 0x15955A));
    if (all <= MOST_COUNTED_DOWN && (actor->is_angry || left == 0))
        draw_verdict(pen.list, rect_middle(badge), 0.3 * height, !actor->is_angry, ink);
    else
        text_draw(pen, badge.left + (width - text_width(pen, text) + pen.scale) / 2, badge.top + pen.scale, ink, text);
}

void actor_draw_extras(const Actor *actor, const DrawContext *context) {
    Axes face = axes_of(actor, context);
    if (face.radius < LEAST_WITH_HAT || !draw_shows(context->stage.list, face.centre, 2 * face.radius))
        return;
    if (actor->part == PART_SLEEPER && !actor->is_angry)
        draw_nightcap(face, context->stage.list);
    if (actor->part == PART_SLEEPER && !actor->is_angry && face.radius >= LEAST_WITH_WORDS)
        draw_snores(actor, face, context);
    if (actor->is_exact && face.radius >= LEAST_WITH_WORDS && context->pen.font)
        draw_count(actor, face, context);
}

void part_draw_icon(Part part, Rect rect, const DrawContext *context) {
    Camera camera = camera_for((Framing){.half = {1, 1, 0}}, (View){0}, rect);
    DrawContext small = {.stage = context->stage};
    small.stage.camera = &camera;
    small.stage.life = NULL;
    Actor actor = {part, {.radius = 0.85, .generation = 1}, .start = 1, .wanted = 1, .watched = {9, 0}};
    actor.is_content = true;
    actor.body.shown.y = part == PART_SLEEPER ? -0.15 : 0;
    actor_draw(&actor, &small);
    if (part == PART_SLEEPER)
        draw_nightcap(axes_of(&actor, &small), context->stage.list);
}
