#include "modes/solids.h"

static void start(void *world, const Settings *settings) {
    balls_restart(world, (size_t)settings->balls.count);
}

static void stop(void *world) {
    balls_free(world);
}

static void retune(void *world, const Settings *before, const Settings *after) {
    if (after->balls.count != before->balls.count)
        start(world, after);
}

static bool add(Balls *world, const Command *command, Error *error) {
    Ball ball = {0};
    /* A saved ball may be outside, where the literal rules can leave it. */
    if (!mode_read_body(&balls_mode, command->numbers, &ball.position, &ball.velocity, error) &&
        command->kind == COMMAND_BODY)
        return false;
    double length = vec3_length(ball.velocity);
    if (length < 1e-100)
        return error_set(error,
                         "a ball's velocity is only a direction, and cannot be zero; set balls.speed to 0 instead");
    if (fabs(length - 1) > 1e-14)
        ball.velocity = vec3_unit(ball.velocity);
    array_push(&world->balls, ball);
    return true;
}

static bool apply(void *any, const Settings *settings, const Command *command, Error *error) {
    Balls *world = any;
    switch (command->kind) {
    case COMMAND_BODY:
    case COMMAND_BALL:
        return add(world, command, error);
    case COMMAND_CLEAR:
        world->balls.count = 0;
        return true;
    case COMMAND_RESTART:
        start(world, settings);
        return true;
    case COMMAND_STATE:
        if (command->numbers[4] < 0.1 || command->numbers[4] > BALLS_HALF_WIDTH / 2)
            return error_set(error, "the radius is %g; expected 0.1 to %g", command->numbers[4], BALLS_HALF_WIDTH / 2);
        mode_restore_core(&world->core, command);
        world->radius = command->numbers[4];
        return true;
    default:
        return mode_refuse(&balls_mode, command, error);
    }
}

static bool tick(void *world, const Settings *settings, Error *error) {
    (void)error;
    balls_tick(world, &settings->balls.rules);
    return true;
}

static void snapshot(const void *world, Bytes *bytes) {
    balls_snapshot(world, bytes);
}

static void restore(void *world, const char *bytes) {
    balls_restore(world, bytes);
}

static void describe(const void *any, CommandSink sink) {
    const Balls *world = any;
    command_send(sink, mode_describe_core(&world->core, world->radius, 0));
    for (size_t i = 0; i < world->balls.count; i++)
        command_send(
            sink, mode_describe_motion(COMMAND_BALL, world->balls.items[i].position, world->balls.items[i].velocity));
}

static size_t count(const void *world) {
    return ((const Balls *)world)->balls.count;
}

static Solid solid(const void *any, size_t index, double fraction) {
    const Balls *world = any;
    const Ball *ball = &world->balls.items[index];
    Vec3 moved = {ball->moved[0], ball->moved[1], ball->moved[2]};
    return (Solid){vec3_add_scaled(ball->position, moved, fraction - 1), world->radius, (uint32_t)index};
}

static Body body(const void *any, const Settings *settings, size_t index, double fraction) {
    (void)settings;
    const Balls *world = any;
    const Ball *ball = &world->balls.items[index];
    return (Body){.id = (uint32_t)index,
                  .position = ball->position,
                  .velocity = ball->velocity,
                  .radius = world->radius,
                  .shown = solid(world, index, fraction).centre};
}

static const Contacts *contacts(const void *world) {
    return &((const Balls *)world)->contacts;
}

static double pace(const Settings *settings) {
    return settings->balls.rules.speed * TICKS_PER_SECOND;
}

static void draw(const void *world, const Stage *stage) {
    stage->list->light = (Vec3){0, 0, 1}; /* at the camera */
    solids_draw_all(world, count(world), solid, BALLS_HALF_WIDTH, stage);
    solids_draw_edges(balls_mode.framing.half, EDGES_ALL, colour_mix(stage->palette->border, stage->palette->text, 0.4),
                      stage);
}

static void status(const void *world, const Settings *settings, char *text, size_t size) {
    text_format(text, size, "speed %g   radius %.3g", settings->balls.rules.speed, ((const Balls *)world)->radius);
}

const Mode balls_mode = {
    .name = "balls",
    .noun = "ball",
    .nouns = "balls",
    .when_empty = "The box is empty",
    .hud_actions = "fewer speed_down literal clear",
    .framing = {{BALLS_HALF_WIDTH, BALLS_HALF_WIDTH, BALLS_HALF_WIDTH}, 0.5, 0.33},
    .world_size = sizeof(Balls),
    .stream = STREAM_BALLS,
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
    .pace = pace,
    .draw = draw,
    .colour = solids_colour,
    .status = status,
};
