/* The picture of the arena and all that is in it. */
#include "modes/faces/faces_picture.h"

#include "modes/faces/face_picture.h"
#include "modes/faces/faces_common.h"

/* As much of a box as is in the picture, or just outside it. */
static Rect rect_of(Box2 box, const Stage *stage) {
    Vec2 low = camera_pixel(stage->camera, (Vec2){box.low.x, box.high.y}),
         high = camera_pixel(stage->camera, (Vec2){box.high.x, box.low.y});
    Rect area = rect_inset(stage->area, -20, -20);
    int left = (int)lround(clamp(low.x, area.left, rect_right(area))),
        top = (int)lround(clamp(low.y, area.top, rect_bottom(area)));
    return (Rect){left, top, (int)lround(clamp(high.x, area.left, rect_right(area))) - left,
                  (int)lround(clamp(high.y, area.top, rect_bottom(area))) - top};
}

static void outline_wall(const Fixture *fixture, Colour colour, const Stage *stage) {
    draw_line(stage->list, camera_pixel(stage->camera, fixture->wall.from),
              camera_pixel(stage->camera, fixture->wall.to), 2.2 * stage->line, colour);
}

static void draw_wall(const Fixture *fixture, double fullest, const Stage *stage) {
    (void)fullest;
    outline_wall(fixture, stage->palette->cool, stage);
}

static int wall_ends(const Fixture *fixture, Vec2 *handles) {
    handles[0] = fixture->wall.from;
    handles[1] = fixture->wall.to;
    return 2;
}

static void outline_peg(const Fixture *fixture, Colour colour, const Stage *stage) {
    draw_ring(stage->list, camera_pixel(stage->camera, fixture->peg.centre), fixture->peg.radius * stage->camera->focal,
              1.5 * stage->line, colour);
}

static void draw_peg(const Fixture *fixture, double fullest, const Stage *stage) {
    (void)fullest;
    const Peg *peg = &fixture->peg;
    const Palette *palette = stage->palette;
    Vec2 at = camera_pixel(stage->camera, peg->centre);
    double radius = greater(peg->radius * stage->camera->focal, 0.8);
    Colour colour = peg->kick > 0 ? palette->accent : palette->cool;
    draw_rimmed_disc(stage->list, at, radius, lesser(2 * stage->line, radius), (Vec2){0, 0},
                     colour_mix(colour, palette->background, 0.6), colour);
    if (peg->kick > 0)
        draw_disc(stage->list, at, 0.45 * radius, colour);
}

static int rim(const Fixture *fixture, Vec2 *handles) {
    Box2 box = fixture_bounds(fixture);
    handles[0] = (Vec2){box.high.x, (box.low.y + box.high.y) / 2};
    return 1;
}

static void outline_source(const Fixture *fixture, Colour colour, const Stage *stage) {
    const Source *source = &fixture->source;
    Vec2 at = camera_pixel(stage->camera, source->at),
         way = vec2_unit((Vec2){source->recipe.velocity.x, -source->recipe.velocity.y});
    double radius = source->recipe.radius * stage->camera->focal + 3 * stage->line;
    draw_ring(stage->list, at, radius, 1.5 * stage->line, colour);
    draw_disc(stage->list, at, radius, colour_faded(colour, 0.15));
    draw_arrow(stage->list, at, vec2_add_scaled(at, way, radius + 14 * stage->line), 1.5 * stage->line, colour);
}

static void draw_source(const Fixture *fixture, double fullest, const Stage *stage) {
    (void)fullest;
    outline_source(fixture, fixture->source.left > 0 ? stage->palette->good : stage->palette->dim, stage);
}

static void outline_region(const Fixture *fixture, Colour colour, const Stage *stage) {
    draw_frame(stage->list, rect_of(fixture->region.box, stage), (int)ceil(stage->line), colour);
}

static void draw_zone(const Fixture *fixture, double fullest, const Stage *stage) {
    (void)fullest;
    Rect rect = rect_of(fixture->region.box, stage);
    draw_box(stage->list, rect, colour_faded(stage->palette->good, 0.07));
    draw_frame(stage->list, rect, (int)ceil(0.7 * stage->line), colour_faded(stage->palette->good, 0.5));
}

/* A drain fills like a glass, so that a row of them is a bar chart. */
static void draw_drain(const Fixture *fixture, double fullest, const Stage *stage) {
    const Region *drain = &fixture->region;
    const Palette *palette = stage->palette;
    Box2 filled = drain->box;
    filled.high.y = filled.low.y + (filled.high.y - filled.low.y) * (double)drain->drained / fullest;
    Rect rect = rect_of(drain->box, stage);
    draw_box(stage->list, rect, colour_faded(palette->margin, 0.9));
    draw_box(stage->list, rect_of(filled, stage), colour_faded(palette->accent, 0.75));
    draw_frame(stage->list, rect, (int)ceil(0.7 * stage->line), colour_faded(palette->accent, 0.45));
    Vec2 top = {rect.left + rect.width / 2.0, rect.top + 3 * stage->line};
    double size = lesser(lesser(rect.width, rect.height) / 4.0, 6 * stage->line);
    draw_triangle(stage->list, vec2_add(top, (Vec2){-size, 0}), vec2_add(top, (Vec2){size, 0}),
                  vec2_add(top, (Vec2){0, size}), palette->dim);
}

static int corners(const Fixture *fixture, Vec2 *handles) {
    Box2 box = fixture_bounds(fixture);
    handles[0] = box.low;
    handles[1] = box.high;
    handles[2] = (Vec2){box.low.x, box.high.y};
    handles[3] = (Vec2){box.high.x, box.low.y};
    return 4;
}

enum { MOST_HANDLES = 4 };

static const struct {
    void (*draw)(const Fixture *fixture, double fullest, const Stage *stage); /* a drain is full at that count */
    void (*outline)(const Fixture *fixture, Colour colour, const Stage *stage);
    int (*handles)(const Fixture *fixture, Vec2 *handles); /* returns how many */
} pictures[FIXTURE_KINDS] = {
    [FIXTURE_WALL] = {draw_wall, outline_wall, wall_ends}, [FIXTURE_PEG] = {draw_peg, outline_peg, rim},
    [FIXTURE_ZONE] = {draw_zone, outline_region, corners}, [FIXTURE_DRAIN] = {draw_drain, outline_region, corners},
    [FIXTURE_SOURCE] = {draw_source, outline_source, rim},
};

void piston_draw_goal(const Faces *world, double goal, Colour colour, const Stage *stage) {
    enum { DASHES = 25 };
    double x = faces_right(world), top = faces_half(world).y;
    for (int i = 0; i < DASHES; i++)
        draw_line(stage->list, camera_pixel(stage->camera, (Vec2){goal, top * ((2 * i + 0.5) / DASHES - 1)}),
                  camera_pixel(stage->camera, (Vec2){goal, top * ((2 * i + 1.5) / DASHES - 1)}), stage->line, colour);
    if (fabs(goal - x) > 0.03)
        draw_arrow(stage->list, camera_pixel(stage->camera, (Vec2){x, 0}), camera_pixel(stage->camera, (Vec2){goal, 0}),
                   1.5 * stage->line, colour);
}

static void draw_piston(const Faces *world, const Stage *stage) {
    const Piston *piston = &world->piston;
    const Palette *palette = stage->palette;
    Vec2 half = faces_half(world);
    double x = faces_right(world), back = lesser(x + 0.05, half.x);
    Colour metal = piston->stalled ? palette->anger : palette->cool;
    draw_box(stage->list, rect_of((Box2){{x, -half.y}, half}, stage), colour_faded(palette->panel, 0.9));
    draw_box(stage->list, rect_of((Box2){{back, -0.035}, {half.x, 0.035}}, stage),
             colour_mix(metal, palette->panel, 0.5));
    draw_box(stage->list, rect_of((Box2){{x, -half.y}, {back, half.y}}, stage), metal);
    if (piston->speed > 0)
        piston_draw_goal(world, half.x - piston->goal, colour_faded(palette->cool, 0.6), stage);
}

static void draw_all(const Faces *world, bool are_solid, const Stage *stage) {
    const Fixture *fixtures = world->fixtures.items;
    double fullest = 20;
    for (size_t i = 0; i < world->fixtures.count; i++)
        if (fixtures[i].kind == FIXTURE_DRAIN)
            fullest = greater(1.25 * (double)fixtures[i].region.drained, fullest);
    for (size_t i = 0; i < world->fixtures.count; i++)
        if (fixture_is_solid(&fixtures[i]) == are_solid)
            pictures[fixtures[i].kind].draw(&fixtures[i], fullest, stage);
}

/* Zones, drains and sources go under the faces; walls, pegs and the piston go over them. */
static void fixtures_draw_under(const Faces *world, const Stage *stage) {
    draw_all(world, false, stage);
}

void fixtures_draw_over(const Faces *world, const Stage *stage) {
    draw_all(world, true, stage);
    if (world->piston.inset > 0 || world->piston.speed > 0)
        draw_piston(world, stage);
}

void fixture_draw_outline(const Fixture *fixture, Colour colour, const Stage *stage) {
    pictures[fixture->kind].outline(fixture, colour, stage);
}

void fixture_draw_handles(const Fixture *fixture, const Stage *stage) {
    Vec2 handles[MOST_HANDLES];
    for (int i = 0, count = pictures[fixture->kind].handles(fixture, handles); i < count; i++)
        draw_rimmed_disc(stage->list, camera_pixel(stage->camera, handles[i]), 4 * stage->line, 1.4 * stage->line,
                         (Vec2){0, 0}, stage->palette->background, stage->palette->good);
}

#define BLINK_SECONDS 0.16
#define LEAST_SQUASHED 0.8 /* of its width is left to a face after any hit */
enum { MOST_THAT_FORESEE = 80, MOST_THAT_GLOW = 40 };
enum { LEAST_SWARM = 1000 };

static FaceMood mood_of(const Body *face, const Stage *stage) {
    const Palette *palette = stage->palette;
    const FacesLooks *looks = stage->own_looks;
    bool classic = looks->look == FACES_CLASSIC;
    FaceMood mood = {.colour = classic ? palette->face : palette->skin};
    double saturation = classic ? 0.7 : 0.55, value = classic ? palette->vivid : 1;
    /* Neither scale reaches red, which is kept for anger. */
    if (looks->colour == FACES_BY_GENERATION)
        mood.colour = colour_from_hsv(0.12 + 0.72 * fmod(log2((double)face->generation) / 6, 1), saturation, value);
    else if (looks->colour == FACES_BY_DENSITY)
        mood.colour = colour_from_hsv(0.53 - 0.42 * clamp(log2(face->density) / 2, -0.7, 1), saturation, value);
    if (face->anger > 0)
        mood.colour = colour_mix(mood.colour, palette->anger, face->anger);
    return mood;
}

/* Where the next thing that a face will hit is, if nothing else bounces first. */
static Vec2 next_hit(const Faces *world, const FaceRules *rules, const Face *face) {
    const double foresight = 2; /* seconds */
    Wall wall;
    double soonest = lesser(face_wall_time(face, rules->gravity, faces_sides(world), &wall), foresight);
    Vec2 target = vec2_add_scaled(face->position, vec2_unit(face->velocity), 20 * face->radius);
    for (size_t i = 0; i < world->faces.count && world->faces.count <= MOST_THAT_FORESEE; i++) {
        const Face *other = &world->faces.items[i];
        double time = other == face ? INFINITY : face_contact_time(face, other, rules->gravity, soonest);
        if (time < soonest) {
            soonest = time;
            target = other->position;
        }
    }
    return target;
}

/* Each face blinks every few seconds, at its own pace. */
static double blink_of(uint32_t id, double seconds) {
    double period = 3 + (id * 2654435769U) * 0x1p-32 * 3.5;
    double since = fmod(seconds + 1 + (id * 1779033704U) * 0x1p-32 * (period - 1), period);
    return since < BLINK_SECONDS ? 1 - fabs(2 * since / BLINK_SECONDS - 1) : 0;
}

/* A face watches the pointer when that is near, and otherwise what it is about to hit. */
static void enliven(const Faces *world, size_t index, const Body *face, FaceMood *mood, const Stage *stage) {
    const Liveliness *life = stage->life;
    const double notices_within = 0.6;
    bool sees_pointer = life && life->has_pointer &&
                        vec3_distance_squared(life->pointer, face->shown) < square(face->radius + notices_within);
    mood->watches = true;
    mood->watched = sees_pointer
                        ? vec2_from_vec3(life->pointer)
                        : next_hit(world, (FaceRules[]){faces_physics(stage->rules)}, &world->faces.items[index]);
    mood->blink = blink_of(face->id, world_seconds(&world->core) + (stage->fraction - 1) * TICK_SECONDS);
    if (life && life->squashes[face->id % SQUASHES].id == face->id)
        mood->squash = life->squashes[face->id % SQUASHES].along;
}

void faces_draw_one(const Body *face, const Stage *stage) {
    FaceMood mood = mood_of(face, stage);
    mood.watches = stage->looks->effects;
    mood.watched = vec2_from_vec3(vec3_add_scaled(face->shown, vec3_unit(face->velocity), 20 * face->radius));
    (((const FacesLooks *)stage->own_looks)->look == FACES_CLASSIC ? face_draw_classic : face_draw_lively)(face, &mood,
                                                                                                           stage);
}

void faces_draw_greeters(double seconds, const Stage *stage) {
    static const struct {
        double x, radius, lean, hue; /* the first two in parts of the picture's shorter side */
        int64_t generation;
    } cast[] = {{-0.335, 0.135, 0.28, 0.55, 3}, {0.325, 0.115, -0.3, 0.12, 2}, {0, 0.21, 0, 0, 1}};
    Rect area = stage->area;
    double side = lesser(area.width, area.height), metres = side / stage->camera->focal;
    Vec3 foot = camera_unproject(stage->camera, (Vec2){rect_middle(area).x, rect_bottom(area)});
    const Liveliness *life = stage->life;
    for (uint32_t i = 0; i < COUNT_OF(cast); i++) {
        double sway = sin(1.7 * seconds + 2.1 * i), radius = cast[i].radius * metres;
        Body face = {.id = i,
                     .radius = radius,
                     .density = 1,
                     .generation = cast[i].generation,
                     .shown = {foot.x + cast[i].x * metres, foot.y + radius * (0.8 + 0.05 * sway), 0},
                     .shown_angle = cast[i].lean + 0.06 * sin(1.1 * seconds + i)};
        FaceMood mood = mood_of(&face, stage);
        mood.colour =
            cast[i].hue > 0 ? colour_mix(mood.colour, colour_from_hsv(cast[i].hue, 0.75, 1), 0.7) : mood.colour;
        mood.watches = true;
        mood.watched = life && life->has_pointer && stage->looks->effects
                           ? vec2_from_vec3(life->pointer)
                           : (Vec2){foot.x + 0.4 * metres * sin(0.6 * seconds), foot.y + 0.7 * metres};
        mood.blink = blink_of(i + 1, seconds);
        (((const FacesLooks *)stage->own_looks)->look == FACES_CLASSIC ? face_draw_classic
                                                                       : face_draw_lively)(&face, &mood, stage);
    }
}

static Body body_at(const Faces *world, size_t index, const Stage *stage) {
    return faces_body(world, stage->rules, index, stage->fraction);
}

static void draw_classic(const void *world, size_t index, const Stage *stage) {
    Body face = body_at(world, index, stage);
    FaceMood mood = mood_of(&face, stage);
    face_draw_classic(&face, &mood, stage);
}

static void draw_lively(const void *world, size_t index, const Stage *stage) {
    Body face = body_at(world, index, stage);
    FaceMood mood = mood_of(&face, stage);
    if (stage->looks->effects && face.radius * stage->camera->focal >= FACE_LEAST_WITH_PUPILS)
        enliven(world, index, &face, &mood, stage);
    face_draw_lively(&face, &mood, stage);
}

static Colour speck_colour(const Faces *world, size_t index, const Stage *stage) {
    Body face = body_at(world, index, stage);
    return face_small_colour(mood_of(&face, stage).colour, stage->palette);
}

/* A tiny face is only a speck, and if it is calm and of the plain colour nothing else about it need be worked out. */
static void add_specks(const void *any, size_t first, size_t end, SwarmShare *share, const Stage *stage) {
    const Faces *world = any;
    const Projected origin = camera_project(stage->camera, vec3_splat(0));
    const double clock = world->core.clock, back = stage->fraction - 1;
    const bool are_plain = ((const FacesLooks *)stage->own_looks)->colour == FACES_PLAIN;
    const uint32_t plain = colour_pixel(face_small_colour(stage->palette->skin, stage->palette));
    const Face *faces = world->faces.items;
    DotBatch batch = {0};
    for (size_t i = 0; i < DOT_BATCH;
         i++) /* which parts neighbours: painting on what has only just been written stalls */
        batch.distance[i] = 1 + (float)(i % 4) / 4;
    for (size_t i = first; i < end;) {
        size_t count = 0;
        for (; i < end && count < DOT_BATCH; i++) {
            double radius = faces[i].radius * origin.scale;
            if (radius >= FACE_LEAST_WITH_DOTS) {
                draw_lively(world, i, stage);
                continue;
            }
            Vec2 shown = vec2_add_scaled(faces[i].position, (Vec2){faces[i].moved_x, faces[i].moved_y}, back);
            batch.x[count] = (float)(origin.at.x + shown.x * origin.scale);
            batch.y[count] = (float)(origin.at.y - shown.y * origin.scale);
            batch.reach[count] = (float)greater(radius, FACE_LEAST);
            batch.colour[count++] =
                are_plain && faces[i].calm_at <= clock ? plain : colour_pixel(speck_colour(world, i, stage));
        }
        batch.count = count;
        LANES_CALL(swarm_add)(&stage->list->swarm, share, &batch, (uint32_t[DOT_BATCH + LANES_PADDING]){0});
    }
}

static void draw_glows(const Faces *world, const Stage *stage) {
    const double largest = 130 * stage->line; /* a wider one would cost more than it is worth */
    for (size_t i = 0; i < world->faces.count; i++) {
        Body face = body_at(world, i, stage);
        Projected centre = camera_project(stage->camera, face.shown);
        double radius = 1.4 * face.radius * centre.scale + 4 * stage->line;
        Colour glow = colour_mix(stage->palette->cool, stage->palette->anger, face.anger);
        draw_halo(stage->list, centre.at, radius, greater(LEAST_SQUASHED * face.radius * centre.scale - 2, 0),
                  colour_faded(glow, 0.5 * lesser(2 - 2 * radius / largest, 1)));
    }
}

/* The border, and the dimmed margins beyond it. */
static void draw_arena(Vec2 half, const Stage *stage) {
    DrawList *list = stage->list;
    Rect area = stage->area;
    int line = (int)ceil(stage->line), beyond = 2 * line;
    Vec2 low = camera_pixel(stage->camera, (Vec2){-half.x, half.y}),
         high = camera_pixel(stage->camera, (Vec2){half.x, -half.y});
    int left = (int)lround(clamp(low.x, area.left - beyond, rect_right(area))),
        right = (int)lround(clamp(high.x, area.left, rect_right(area) + beyond));
    int top = (int)lround(clamp(low.y, area.top - beyond, rect_bottom(area))),
        bottom = (int)lround(clamp(high.y, area.top, rect_bottom(area) + beyond));
    Colour margin = stage->palette->margin;
    draw_box(list, (Rect){area.left, area.top, area.width, top - area.top}, margin);
    draw_box(list, (Rect){area.left, bottom, area.width, rect_bottom(area) - bottom}, margin);
    draw_box(list, (Rect){area.left, top, left - area.left, bottom - top}, margin);
    draw_box(list, (Rect){right, top, rect_right(area) - right, bottom - top}, margin);
    draw_frame(list, (Rect){left, top, right - left, bottom - top}, line, stage->palette->border);
}

void faces_draw(const void *any, const Stage *stage) {
    const Faces *world = any;
    bool classic = ((const FacesLooks *)stage->own_looks)->look == FACES_CLASSIC;
    if (!classic && world->faces.count <= MOST_THAT_GLOW && !colour_is_light(stage->palette->background))
        draw_glows(world, stage);
    fixtures_draw_under(world, stage);
    draw_arena(faces_half(world), stage);
    if (!classic && world->faces.count >= LEAST_SWARM && draw_swarm_begin(stage->list, STAMP_DISC, stage->area, 1, 2)) {
        stage_add_swarm(world->faces.count, add_specks, world, stage);
        draw_swarm(stage->list, 0, SWARM_LEVELS);
    } else {
        stage_draw_each(world->faces.count, classic ? draw_classic : draw_lively, world, stage);
    }
    fixtures_draw_over(world, stage);
}
