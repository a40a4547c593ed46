#include "modes/face_picture.h"
#include "sim/faces/faces_fill.h"

#define SAVED_OVERLAP 1e-8 /* more than a run ever leaves */

static void refill(Faces *world, const Settings *settings) {
    faces_clear(world);
    faces_fill(world, &settings->faces.rules, crowd_of((size_t)settings->faces.fill));
}

static void start(void *world, const Settings *settings) {
    refill(world, settings);
}

static void stop(void *world) {
    faces_free(world);
}

static void retune(void *world, const Settings *before, const Settings *after) {
    if (after->faces.fill != before->faces.fill && after->faces.fill > 0)
        refill(world, after);
}

static bool fill(Faces *world, const FaceRules *rules, const Command *command, Error *error) {
    Crowd crowd = crowd_of((size_t)command->numbers[0]);
    double *optional[] = {&crowd.radius, &crowd.speed, &crowd.density, &crowd.left, &crowd.right};
    for (int i = 1; i < command->count; i++)
        *optional[i - 1] = command->numbers[i];
    if (world->faces.count + crowd.count > MAX_BODIES)
        return error_set(error, "that would pass the limit of %d faces", MAX_BODIES);
    return faces_fill(world, rules, crowd) || error_set(error, "there is no room for %zu such faces", crowd.count);
}

static bool add_saved(Faces *world, const double *n, Error *error) {
    Face face = {.id = (uint32_t)n[0],
                 .position = {n[1], n[2]},
                 .density = n[3],
                 .radius = n[4],
                 .velocity = {n[5], n[6]},
                 .generation = (int64_t)n[7],
                 .angle = n[8],
                 .spin = n[9],
                 .calm_at = n[10]};
    Fit fit = faces_fit(world, face.position, face.radius, SAVED_OVERLAP);
    if (fit != FIT_YES)
        return error_set(error, "this face overlaps %s", fit == FIT_OUTSIDE ? "the boundary" : "another");
    faces_add(world, face);
    return true;
}

static bool apply(void *any, const Settings *settings, const Command *command, Error *error) {
    Faces *world = any;
    const double *n = command->numbers;
    const Face *face = NULL;
    switch (command->kind) {
    case COMMAND_SPAWN:
        faces_spawn(world, &settings->faces.rules, (Vec2){n[0], n[1]}, (FaceRecipe){n[2], n[3], {n[4], n[5]}},
                    (int64_t)greater(n[6], 1));
        return true;
    case COMMAND_POP:
        face = faces_at(world, (Vec2){n[0], n[1]});
        if (face)
            faces_remove(world, face);
        return true;
    case COMMAND_FILL:
        return fill(world, &settings->faces.rules, command, error);
    case COMMAND_CLEAR:
        faces_clear(world);
        return true;
    case COMMAND_RESTART:
        refill(world, settings);
        return true;
    case COMMAND_STATE:
        mode_restore_core(&world->core, command);
        return true;
    case COMMAND_FACE:
        return add_saved(world, n, error);
    default:
        return mode_refuse(&faces_mode, command, error);
    }
}

static bool tick(void *world, const Settings *settings, Error *error) {
    (void)error;
    faces_tick(world, &settings->faces.rules);
    return true;
}

static void snapshot(const void *world, Bytes *bytes) {
    faces_snapshot(world, bytes);
}

static void restore(void *world, const char *bytes) {
    faces_restore(world, bytes);
}

static void describe(const void *any, CommandSink sink) {
    const Faces *world = any;
    command_send(sink, mode_describe_core(&world->core, 0, 0));
    for (size_t i = 0; i < world->faces.count; i++) {
        const Face *face = &world->faces.items[i];
        command_send(sink, COMMAND_OF(COMMAND_FACE, face->id, face->position.x, face->position.y, face->density,
                                      face->radius, face->velocity.x, face->velocity.y, (double)face->generation,
                                      face->angle, face->spin, face->calm_at));
    }
}

static size_t count(const void *world) {
    return ((const Faces *)world)->faces.count;
}

static inline Body body(const void *any, const Settings *settings, size_t index, double fraction) {
    const Faces *world = any;
    const Face *face = &world->faces.items[index];
    Vec2 shown = vec2_add_scaled(face->position, (Vec2){face->moved_x, face->moved_y}, fraction - 1);
    double turned = settings->faces.rules.spin ? face->spin * TICK_SECONDS : 0;
    return (Body){face->id,
                  vec3_from_vec2(face->position),
                  vec3_from_vec2(face->velocity),
                  face->radius,
                  face_mass(face, &settings->faces.rules),
                  face->density,
                  face->generation,
                  face->angle,
                  face->spin,
                  faces_anger(world, face, &settings->faces.rules),
                  vec3_from_vec2(shown),
                  face->angle + turned * (fraction - 1)};
}

static const Contacts *contacts(const void *world) {
    return &((const Faces *)world)->contacts;
}

static double gravity(const Settings *settings) {
    return settings->faces.rules.gravity;
}

static void draw_one(const void *world, size_t index, const Stage *stage) {
    Body face = body(world, stage->settings, index, stage->fraction);
    face_draw(&face, face_colour(&face, stage), stage);
}

static void draw(const void *world, const Stage *stage) {
    arena_draw(stage);
    mode_draw_each(count(world), draw_one, world, stage);
}

static void status(const void *any, const Settings *settings, char *text, size_t size) {
    (void)settings;
    const Faces *world = any;
    int64_t top = 0;
    for (size_t i = 0; i < world->faces.count; i++)
        top = world->faces.items[i].generation > top ? world->faces.items[i].generation : top;
    text_format(text, size, "top generation %lld", (long long)top);
}

const Mode faces_mode = {
    .name = "faces",
    .noun = "face",
    .nouns = "faces",
    .when_empty = "Click anywhere to make a face",
    .hud_actions = "spin anger density gravity rough",
    .framing = {{1, 1, 0}, 0, 0},
    .world_size = sizeof(Faces),
    .stream = STREAM_FACES,
    .start = start,
    .stop = stop,
    .apply = apply,
    .retune = retune,
    .tick = tick,
    .snapshot = snapshot,
    .restore = restore,
    .describe = describe,
    .count = count,
    .body = body,
    .contacts = contacts,
    .gravity = gravity,
    .draw = draw,
    .colour = face_colour,
    .status = status,
};
