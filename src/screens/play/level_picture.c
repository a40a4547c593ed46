#include "screens/play/level_picture.h"

#include "formats/number.h"
#include "modes/faces/face_picture.h"
#include "modes/faces/fixture_picture.h"

typedef struct {
    Part part;
    Body body;
    int64_t start, wanted; /* generations; those from its own up to `wanted` are dotted in */
    bool is_content, is_angry, is_exact;
    double heaviness; /* its density over the shot's */
    Vec2 watched;     /* a place in the arena */
} Actor;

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

/* Dots of this radius, about four radii apart. */
static void draw_dotted_ring(DrawList *list, Vec2 centre, double radius, double dot, Colour colour) {
    int count = (int)clamp(round(2 * PI * radius / (DOT_SPACING * dot)), 5, MOST_DOTS);
    for (int i = 0; i < count; i++)
        draw_disc(list, vec2_add_scaled(centre, vec2_from_angle(2 * PI * i / count - PI / 2), radius), dot, colour);
}

void draw_dotted_line(DrawList *list, Vec2 from, Vec2 to, double dot, Colour colour) {
    int count = (int)clamp(round(vec2_length(vec2_sub(to, from)) / (DOT_SPACING * dot)), 1, MOST_DOTS);
    for (int i = 0; i < count; i++)
        draw_disc(list, vec2_add_scaled(from, vec2_sub(to, from), (double)i / count), dot, colour);
}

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

static Colour part_colour(Part part) {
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

/* The glow goes under all the faces, and the hat and the count go over them. */
static void actor_draw_glow(const Actor *actor, const DrawContext *context) {
    Axes face = axes_of(actor, context);
    double radius = 1.55 * face.radius + 3 * context->stage.line;
    bool glows = actor->is_angry || (actor->is_content && actor->part != PART_SLEEPER && actor->part != PART_EXTRA);
    if (glows && radius < 200 * context->stage.line)
        draw_glow(context->stage.list, face.centre, (Vec2){radius, radius}, 0,
                  colour_faded(colour_of(actor, context->stage.palette), 0.9));
}

static void actor_draw(const Actor *actor, const DrawContext *context) {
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
    pen.scale = clamp(face.radius / 15, all > MOST_COUNTED_DOWN ? pen.scale : 1.2, 2 * pen.scale);
    pen.style = TYPE_BOLD;
    int height = pen_units(pen, TEXT_LINE_UNITS + 1),
        width = int_greater(text_width(pen, text) + pen_units(pen, 5), height);
    Vec2 at = vec2_add(face.centre, (Vec2){0, -face.radius - (all > MOST_COUNTED_DOWN ? 0.8 : 0.1) * height});
    Rect badge = {(int)(at.x - width / 2.0), (int)greater(at.y - height / 2.0, context->stage.area.top), width, height};
    Colour ink = colour_hex(0xFFFFFF);
    draw_round_box(pen.list, badge, height / 2, colour_hex(actor->is_angry ? 0xB00018 : left ? 0x6A3FC8 : 0x15955A));
    if (all <= MOST_COUNTED_DOWN && (actor->is_angry || left == 0))
        draw_verdict(pen.list, rect_middle(badge), 0.3 * height, !actor->is_angry, ink);
    else
        text_draw(pen, badge.left + (width - text_width(pen, text)) / 2, badge.top + (height - pen_line(pen)) / 2, ink,
                  text);
}

static void actor_draw_extras(const Actor *actor, const DrawContext *context) {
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

#define FARTHEST_PIXEL 30000.0
enum { MOST_WITH_EXTRAS = 400, MOST_WITH_SWINGS = 8, GRID_LINES = 10 };

/* As much of a box as is in the level's arena. */
static Rect rect_of(Box2 box, const Level *level, const DrawContext *context) {
    Vec2 half = faces_half(&level->world);
    Vec2 low = context_pixel(context, (Vec2){greater(box.low.x, -half.x), lesser(box.high.y, half.y)}),
         high = context_pixel(context, (Vec2){lesser(box.high.x, half.x), greater(box.low.y, -half.y)});
    int left = (int)lround(clamp(low.x, -FARTHEST_PIXEL, FARTHEST_PIXEL)),
        top = (int)lround(clamp(low.y, -FARTHEST_PIXEL, FARTHEST_PIXEL));
    return (Rect){left, top, (int)lround(clamp(high.x, left, FARTHEST_PIXEL)) - left,
                  (int)lround(clamp(high.y, top, FARTHEST_PIXEL)) - top};
}

/* Its dots are arrowheads where things fall. */
static void draw_floor(const Level *level, const DrawContext *context) {
    const Palette *palette = context->stage.palette;
    DrawList *list = context->stage.list;
    Vec2 half = faces_half(&level->world);
    Rect floor = rect_of(box_centred(half), level, context);
    bool has_gravity = level->rules.physics.gravity > 0;
    double step = greater(2 * lesser(half.x, half.y), greater(half.x, half.y) / 2) / GRID_LINES;
    int across = (int)(half.x / step - 0.25), down = (int)(half.y / step - 0.25); /* dots, each way from the middle */
    int line = (int)ceil(context->stage.line);
    Colour faint = colour_mix(palette->background, palette->border, 0.55);
    draw_box(list, rect_inset(floor, -line, -line), palette->border);
    draw_box(list, floor, palette->background);
    for (int i = 0; i < (2 * across + 1) * (2 * down + 1) && context_pixels(context, step) > 20; i++) {
        int column = i % (2 * across + 1) - across, row = i / (2 * across + 1) - down;
        Vec2 at = context_pixel(context, (Vec2){column * step, row * step});
        if (!has_gravity)
            draw_disc(list, at, 0.9 * context->stage.line, faint);
        for (int side = -1; side <= 1 && has_gravity; side += 2)
            draw_line(list, at, vec2_add_scaled(at, (Vec2){side, -1}, context_pixels(context, 0.08 * step)),
                      context->stage.line, faint);
    }
}

/* A pit, barred with stripes. */
static void draw_drain(Rect rect, const DrawContext *context) {
    const Palette *palette = context->stage.palette;
    Colour warning = colour_mix(palette->anger, palette->accent, 0.35);
    double spacing = greater(context_pixels(context, 0.07), 4);
    draw_box(context->stage.list, rect, colour_mix(palette->margin, palette->anger, 0.06));
    for (int i = 1; i * spacing < rect.width + rect.height; i++) {
        double along = i * spacing;
        draw_line(context->stage.list,
                  (Vec2){rect.left + lesser(along, rect.width), rect.top + greater(along - rect.width, 0)},
                  (Vec2){rect.left + greater(along - rect.height, 0), rect.top + lesser(along, rect.height)},
                  context->stage.line, colour_faded(warning, 0.3));
    }
    draw_frame(context->stage.list, rect, (int)ceil(0.6 * context->stage.line), colour_faded(warning, 0.55));
}

/* Its edge is dotted, so as not to be taken for a wall. */
static void draw_home(Rect rect, bool is_full, const DrawContext *context) {
    DrawList *list = context->stage.list;
    Colour colour = context->stage.palette->good;
    double size = 0.26 * lesser(lesser(rect.width, rect.height), context_pixels(context, 0.5)),
           width = 0.14 * size + 0.5;
    static const Vec2 house[] = {{-0.8, 0.85}, {-0.8, -0.15}, {0, -0.95}, {0.8, -0.15}, {0.8, 0.85}};
    draw_box(list, rect, colour_faded(colour, is_full ? 0.3 : 0.1 + 0.04 * sin(3 * context->now)));
    const Vec2 corners[] = {{rect.left, rect.top},
                            {rect_right(rect), rect.top},
                            {rect_right(rect), rect_bottom(rect)},
                            {rect.left, rect_bottom(rect)}};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        draw_dotted_line(list, corners[i], corners[(i + 1) % COUNT_OF(corners)], 1.2 * context->stage.line, colour);
    for (size_t i = 0; i < COUNT_OF(house) && !is_full; i++)
        draw_line(list, vec2_add_scaled(rect_middle(rect), house[i], size),
                  vec2_add_scaled(rect_middle(rect), house[(i + 1) % COUNT_OF(house)], size), width,
                  colour_mix(context->stage.palette->background, colour, 0.7));
}

static void draw_pad(const Pad *pad, const DrawContext *context) {
    const Palette *palette = context->stage.palette;
    Vec2 at = context_pixel(context, pad->at);
    double radius = context_pixels(context, pad->radius) + 3.5 * context->stage.line;
    draw_rimmed_disc(context->stage.list, at, radius, 1.6 * context->stage.line, (Vec2){0, 0},
                     colour_mix(palette->background, palette->accent, 0.14), palette->accent);
}

/* Dots join twins and, where there is a choice of homes, a face and its own. */
static void draw_ties(const Attempt *attempt, const DrawContext *context) {
    const Level *level = attempt->level;
    const Goal *goals = level->goals.items;
    size_t first_zone = NO_ZONE;
    bool has_choice = false;
    for (size_t i = 0; i < level->goals.count; i++) {
        has_choice |= goals[i].zone != NO_ZONE && first_zone != NO_ZONE && goals[i].zone != first_zone;
        first_zone = first_zone == NO_ZONE ? goals[i].zone : first_zone;
    }
    for (const Goal *goal = goals; goal < goals + level->goals.count && level->goals.count <= MOST_WITH_EXTRAS;
         goal++) {
        const Face *face = faces_find(&attempt->world, goal->face);
        const Face *twin = face && goal->twin > goal->face ? faces_find(&attempt->world, goal->twin) : NULL;
        if (twin)
            draw_dotted_line(context->stage.list, context_pixel(context, face->position),
                             context_pixel(context, twin->position), 1.3 * context->stage.line,
                             colour_faded(part_colour(PART_TWIN), 0.55));
        if (!has_choice || goal->zone == NO_ZONE || (!face && goal->face != THE_SHOT))
            continue;
        Box2 home = level->world.fixtures.items[goal->zone].region.box;
        draw_dotted_line(context->stage.list, context_pixel(context, face ? face->position : level->pad.at),
                         rect_middle(rect_of(home, attempt->level, context)), 1.1 * context->stage.line,
                         colour_faded(context->stage.palette->good, 0.4));
    }
}

/* Dots go round where a hung face can swing, as far as that is in the arena. */
static void draw_swings(const Faces *world, const DrawContext *context) {
    const Palette *palette = context->stage.palette;
    double dot = 0.9 * context->stage.line;
    for (size_t i = 0; i < world->ties.count && world->ties.count <= MOST_WITH_SWINGS; i++) {
        const Tie *tie = &world->ties.items[i];
        if (tie->ends[1] != NO_BODY)
            continue;
        Box2 room = box_grown(box_centred(faces_half(world)), -world->faces.items[tie->ends[0]].radius);
        int count = (int)lesser(PI * context_pixels(context, tie->length) / (DOT_SPACING * dot), 2 * MOST_DOTS);
        for (int j = 0; j < count; j++) {
            Vec2 at = vec2_add_scaled(tie->anchor, vec2_from_angle(2 * PI * j / count), tie->length);
            if (box_has(room, at))
                draw_disc(context->stage.list, context_pixel(context, at), dot, colour_faded(palette->dim, 0.55));
        }
    }
}

void level_draw_ground(const Attempt *attempt, const DrawContext *context) {
    const Level *level = attempt->level;
    const Fixture *fixtures = attempt->world.fixtures.items;
    draw_floor(level, context);
    for (size_t i = 0; i < attempt->world.fixtures.count; i++) {
        if (fixtures[i].kind == FIXTURE_DRAIN)
            draw_drain(rect_of(fixtures[i].region.box, level, context), context);
        else if (fixtures[i].kind == FIXTURE_SOURCE)
            fixture_draw_outline(&fixtures[i], context->stage.palette->dim, &context->stage);
    }
    for (size_t i = 0; i < level->goals.count; i++)
        if (level->goals.items[i].zone != NO_ZONE)
            draw_home(rect_of(fixtures[level->goals.items[i].zone].region.box, level, context),
                      attempt->standings.items[i].is_home, context);
    draw_swings(&attempt->world, context);
    if (level_has_a_pad(level))
        draw_pad(&level->pad, context);
    draw_ties(attempt, context);
}

static Body upright(Body body, const Level *level) {
    body.shown_angle = level->rules.physics.rough ? body.shown_angle : 0;
    return body;
}

static Actor actor_of(const Attempt *attempt, size_t index, Vec2 watched, double fraction) {
    const Level *level = attempt->level;
    Body body = upright(faces_body(&attempt->world, &level->rules, index, fraction), level);
    Actor actor = {PART_EXTRA,
                   body,
                   body.generation,
                   body.generation,
                   .heaviness = level->rules.physics.density ? body.density / level->pad.density : 1,
                   .watched = watched};
    long at = level_goal_of(level, body.id == attempt->shot ? THE_SHOT : body.id);
    if (vec3_length(body.velocity) > 0 && (attempt->ticks_left > 0 || attempt->verdict != VERDICT_OPEN))
        actor.watched = vec2_from_vec3(vec3_add_scaled(body.shown, vec3_unit(body.velocity), 2));
    if (at < 0)
        return actor;
    const Goal *goal = &level->goals.items[at];
    const Standing *standing = &attempt->standings.items[at];
    actor.part = goal_part(goal);
    if (goal->face == THE_SHOT || actor.part == PART_EXTRA)
        return actor;
    actor.body.generation = standing->generation; /* hits after the verdict do not count */
    actor.start = goal->start;
    actor.wanted = goal_wanted(level, attempt->standings.items, (size_t)at);
    actor.is_exact = goal_wish(goal) == WISH_EXACT;
    actor.is_angry = standing->generation > goal->most;
    actor.wanted = actor.is_angry ? goal->most : actor.wanted;
    actor.is_content = !actor.is_angry && actor.wanted == standing->generation && goal->zone == NO_ZONE &&
                       (goal->twin == NO_BODY ||
                        attempt->standings.items[level_goal_of(level, goal->twin)].generation == actor.wanted);
    return actor;
}

/* One that has come home sits in the middle of it. */
static Actor actor_at_home(const Attempt *attempt, size_t index) {
    const Level *level = attempt->level;
    const Goal *goal = &level->goals.items[index];
    const Face *face = faces_find(&level->world, goal->face);
    Box2 box = level->world.fixtures.items[goal->zone].region.box;
    int64_t generation = attempt->standings.items[index].generation;
    Vec2 at = attempt->standings.items[index].position;
    double radius =
        lesser(face ? face->radius : level->pad.radius, 0.45 * lesser(box.high.x - box.low.x, box.high.y - box.low.y));
    box = box_grown(box, -radius);
    at = (Vec2){clamp(at.x, box.low.x, box.high.x), clamp(at.y, box.low.y, box.high.y)};
    return (Actor){goal_part(goal),    {.radius = radius, .generation = generation, .shown = vec3_from_vec2(at)},
                   generation,         generation,
                   .is_content = true, .watched = at};
}

/* While the world stands still, an arrow shows what is about to move. */
static void draw_motion(const Actor *actor, const DrawContext *context) {
    Vec2 at = vec2_from_vec3(actor->body.shown), velocity = vec2_from_vec3(actor->body.velocity);
    Vec2 edge = vec2_add_scaled(at, vec2_unit(velocity), 1.12 * actor->body.radius);
    if (vec2_length(velocity) > 0.02)
        draw_arrow(
            context->stage.list, context_pixel(context, edge),
            context_pixel(context, vec2_add_scaled(edge, velocity, lesser(ARROW_SECONDS, 0.5 / vec2_length(velocity)))),
            1.8 * context->stage.line, colour_mix(part_colour(actor->part), context->stage.palette->text, 0.3));
}

/* The same for a spinner: a bent arrow leads from each blade, and is longer for a faster one. */
static void draw_turning(const Rotor *spinner, const DrawContext *context) {
    enum { CHORDS = 8, OF_THE_HEAD = 2 };
    const double least_sweep = 0.4, most_sweep = 1.4; /* radians */
    double between = 2 * PI / spinner->blades, radius = 0.8 * spinner->radius, width = 1.5 * context->stage.line;
    double sweep = lesser(clamp(fabs(spinner->rate) * ARROW_SECONDS, least_sweep, most_sweep), 0.6 * between);
    Colour colour = colour_mix(context->stage.palette->accent, context->stage.palette->background, 0.25);
    for (uint32_t blade = 0; blade < spinner->blades && spinner->rate != 0; blade++) {
        Vec2 points[CHORDS + 1];
        for (int i = 0; i <= CHORDS; i++) {
            double angle = spinner->angle * DEGREE + blade * between + copysign(sweep, spinner->rate) * i / CHORDS;
            points[i] = context_pixel(context, vec2_add_scaled(spinner->pivot, vec2_from_angle(angle), radius));
        }
        for (int i = 0; i < CHORDS - OF_THE_HEAD; i++)
            draw_line(context->stage.list, points[i], points[i + 1], width, colour);
        draw_arrow(context->stage.list, points[CHORDS - OF_THE_HEAD], points[CHORDS], width, colour);
    }
}

static void draw_shot_on_pad(const Attempt *attempt, Vec2 watched, const DrawContext *context) {
    const Pad *pad = &attempt->level->pad;
    Actor shot = {goal_part(&attempt->level->goals.items[attempt->level->goals.count - 1]),
                  {NO_BODY, .radius = pad->radius, .generation = 1, .shown = vec3_from_vec2(pad->at)},
                  .watched = watched};
    if (level_has_a_pad(attempt->level))
        actor_draw(&shot, context);
}

void level_draw_cast(const Attempt *attempt, Vec2 watched, const DrawContext *context) {
    const Faces *world = &attempt->world;
    const Face *shot = faces_find(world, attempt->shot);
    bool is_still = attempt->verdict == VERDICT_OPEN && attempt->ticks_left == 0;
    Vec2 seen = shot ? shot->position : level_has_a_pad(attempt->level) ? attempt->level->pad.at : watched;
    void (*const layers[])(const Actor *, const DrawContext *) = {is_still ? draw_motion : NULL, actor_draw_glow,
                                                                  actor_draw, actor_draw_extras};
    for (size_t i = 0; i < attempt->standings.count; i++) {
        if (attempt->standings.items[i].is_home) {
            Actor home = actor_at_home(attempt, i);
            actor_draw_glow(&home, context);
            actor_draw(&home, context);
        }
    }
    ties_draw(world, &context->stage);
    fixtures_draw_over(world, &context->stage);
    for (size_t i = 0; i < world->fixtures.count && world->fixtures.count <= MOST_WITH_EXTRAS && is_still; i++)
        if (world->fixtures.items[i].kind == FIXTURE_SPINNER)
            draw_turning(&world->fixtures.items[i].rotor, context);
    for (size_t i = attempt->level->world.fixtures.count; i < world->fixtures.count; i++)
        fixture_draw_outline(&world->fixtures.items[i], context->stage.palette->accent, &context->stage);
    for (size_t layer = 0; layer < COUNT_OF(layers); layer++) {
        bool is_drawn = layers[layer] && (layers[layer] == actor_draw || world->faces.count <= MOST_WITH_EXTRAS);
        for (size_t i = 0; i < world->faces.count && is_drawn; i++) {
            Actor actor = actor_of(attempt, i, seen, context->stage.fraction);
            layers[layer](&actor, context);
        }
    }
    if (is_still)
        draw_shot_on_pad(attempt, watched, context);
}

void level_draw_small(const Level *level, Attempt *scratch, const Camera *camera, const DrawContext *context) {
    DrawContext small = *context;
    small.stage.camera = camera;
    small.stage.life = NULL;
    small.stage.fraction = 1;
    small.stage.line = clamp(context->stage.palette->line * camera->focal / 250, 0.45, context->stage.line);
    attempt_begin(scratch, level);
    level_draw_ground(scratch, &small);
    level_draw_cast(scratch, (Vec2){0, 0}, &small);
}

Peg level_doorway(const Attempt *attempt) {
    Actor best = {.body = {.radius = 0}};
    double best_score = 0;
    for (size_t i = 0; i < attempt->world.faces.count + attempt->standings.count; i++) {
        size_t home = i - attempt->world.faces.count;
        if (i >= attempt->world.faces.count && !attempt->standings.items[home].is_home)
            continue;
        Actor actor =
            i < attempt->world.faces.count ? actor_of(attempt, i, (Vec2){0, 0}, 1) : actor_at_home(attempt, home);
        double score = actor.body.radius + (actor.is_content && actor.part != PART_SLEEPER);
        score += 1e-12 * (actor.body.id % 1000000); /* so that the order of the faces, which changes, does not count */
        best = score > best_score ? actor : best;
        best_score = greater(score, best_score);
    }
    if (best_score == 0) /* all have gone down a drain */
        return (Peg){attempt->level->pad.at, .radius = attempt->level->pad.radius};
    double radius = best.body.radius / 2;
    return (Peg){vec2_add_scaled(vec2_from_vec3(best.body.shown), vec2_from_angle(best.body.shown_angle), radius),
                 .radius = radius};
}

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
        Vec2 way = heading(game->hinted.from + aim_range_width(game->hinted) * i / SLICES);
        /* As far as the arena goes. */
        Vec2 half = faces_half(&game->level.world);
        double room = lesser((half.x - copysign(1, way.x) * pad.x) / fabs(way.x),
                             (half.y - copysign(1, way.y) * pad.y) / fabs(way.y));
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
    for (uint32_t i = 0; i < flight->spinner.blades; i++) {
        Segment blade = rotor_blade(&flight->spinner, i, 0);
        draw_dotted_line(list, context_pixel(context, blade.to), context_pixel(context, blade.from), 1.1 * line,
                         colour);
    }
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
