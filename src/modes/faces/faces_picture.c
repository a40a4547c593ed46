/* The picture of the arena and all that is in it. */
#include "modes/faces/faces_picture.h"

#include "modes/faces/face_picture.h"
#include "modes/faces/fixture_picture.h"

#define BLINK_SECONDS 0.16
#define LEAST_SQUASHED 0.8 /* of its width is left to a face after any hit */
enum { MOST_THAT_FORESEE = 80, MOST_THAT_GLOW = 40 };
enum { LEAST_SWARM = 1000 };

/* From 0 for the lightest face to 1 for the heaviest. Where all are alike, from 1 kg to 4 kg. */
static double heaviness_of(double mass, const FacesLooks *looks) {
    bool differ = looks->heaviest > 1.001 * looks->lightest;
    return clamp(differ ? log2(mass / looks->lightest) / log2(looks->heaviest / looks->lightest) : log2(mass) / 2, 0,
                 1);
}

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
    else if (looks->colour == FACES_BY_MASS)
        mood.colour = colour_from_hsv(0.58 - 0.48 * heaviness_of(face->mass, looks), 0.75, value);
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

/* In pixels. The faces of a gas stay dots that the eye can follow, unless there are too many for that. */
static double least_dot(const Faces *world, const Stage *stage) {
    double side = 2 * faces_half(world).y * stage->camera->focal; /* in a small picture they would fill the arena */
    return lesser(2.2 * stage->line, lesser(70 * stage->line, 0.15 * side) / sqrt((double)world->faces.count));
}

static Body body_at(const Faces *world, size_t index, const Stage *stage) {
    Body face = faces_body(world, stage->rules, index, stage->fraction);
    if (face.has_own_mass)
        face.radius = greater(face.radius, least_dot(world, stage) / stage->camera->focal);
    return face;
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
    const double clock = world->core.clock, back = stage->fraction - 1,
                 least = greater(least_dot(world, stage), FACE_LEAST);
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
            double radius = greater(faces[i].radius * origin.scale, faces[i].has_own_mass ? least : FACE_LEAST);
            if (radius >= FACE_LEAST_WITH_DOTS) {
                draw_lively(world, i, stage);
                continue;
            }
            Vec2 shown = vec2_add_scaled(faces[i].position, (Vec2){faces[i].moved_x, faces[i].moved_y}, back);
            batch.x[count] = (float)(origin.at.x + shown.x * origin.scale);
            batch.y[count] = (float)(origin.at.y - shown.y * origin.scale);
            batch.reach[count] = (float)radius;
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

/* Only dots are left of the border, to show where it was. */
static void draw_open_arena(Vec2 half, const Stage *stage) {
    for (Wall wall = WALL_LEFT; wall <= WALL_CEILING; wall++) {
        Vec2 out = wall_outward(wall), along = vec2_perpendicular(out);
        int dots = (int)ceil(24 * (out.x != 0 ? half.y : half.x) / greater(half.x, half.y));
        for (int i = 0; i < dots; i++) {
            Vec2 at = vec2_add_scaled(out, along, 2.0 * i / dots - 1);
            draw_disc(stage->list, camera_pixel(stage->camera, (Vec2){at.x * half.x, at.y * half.y}), 1.3 * stage->line,
                      stage->palette->border);
        }
    }
}

static void draw_world(const Faces *world, const Stage *stage) {
    bool classic = ((const FacesLooks *)stage->own_looks)->look == FACES_CLASSIC;
    if (!classic && world->faces.count <= MOST_THAT_GLOW && !colour_is_light(stage->palette->background))
        draw_glows(world, stage);
    fixtures_draw_under(world, stage);
    (faces_physics(stage->rules).open_sides ? draw_open_arena : draw_arena)(faces_half(world), stage);
    ties_draw(world, stage);
    if (!classic && world->faces.count >= LEAST_SWARM && draw_swarm_begin(stage->list, STAMP_DISC, stage->area, 1, 2)) {
        stage_add_swarm(world->faces.count, add_specks, world, stage);
        draw_swarm(stage->list, 0, SWARM_LEVELS);
    } else {
        stage_draw_each(world->faces.count, classic ? draw_classic : draw_lively, world, stage);
    }
    fixtures_draw_over(world, stage);
}

void faces_draw(const void *any, const Stage *stage) {
    const Faces *world = any;
    FaceRules rules = faces_physics(stage->rules);
    FacesLooks looks = *(const FacesLooks *)stage->own_looks;
    Stage weighed = *stage;
    weighed.own_looks = &looks;
    for (size_t i = 0; i < world->faces.count && looks.colour == FACES_BY_MASS; i++) {
        double mass = face_mass(&world->faces.items[i], &rules);
        looks.lightest = i > 0 ? lesser(looks.lightest, mass) : mass;
        looks.heaviest = greater(looks.heaviest, mass);
    }
    draw_world(world, &weighed);
}
