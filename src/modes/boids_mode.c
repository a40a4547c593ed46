#include "modes/boids_mode.h"

#include "formats/tank_input.h"
#include "modes/boids_picture.h"
#include "modes/tank_picture.h"

/* The tank starts empty. The program stocks it from a file, through commands, so that a recording holds it all. */
static void start(void *any, const Settings *settings) {
    (void)settings;
    Boids *world = any;
    world->model = (TankModel){0.01, 0.1, 12, 0.1, 1e-5, 0.01, 0.1, 0.01, 1, TICK_SECONDS};
    boids_clear(world);
}

static void stop(void *world) {
    boids_free(world);
}

static bool apply(void *any, const Settings *settings, const Command *command, Error *error) {
    (void)settings;
    Boids *world = any;
    const double *n = command->numbers;
    Boid motion = {vec3_from_array(n), vec3_from_array(n + 3)};
    switch (command->kind) {
    case COMMAND_TANK:
        boids_set_model(world, tank_model_from_numbers(n));
        return true;
    case COMMAND_BODY:
        array_push(&world->boids, motion);
        return true;
    case COMMAND_FOOD:
        if (world->food.count == MAX_BODIES)
            return error_set(error, "that would pass the limit of %d pieces of food", MAX_BODIES);
        array_push(&world->food, (Food){motion.position, motion.velocity, n[6], n[7] != 0, false});
        return true;
    case COMMAND_FILL:
        boids_set_count(world, (size_t)n[0]);
        return true;
    case COMMAND_POINTER:
        world->has_pointer = command->count > 0;
        world->pointer = motion.position;
        return true;
    case COMMAND_PREDATOR:
        world->predator = motion;
        return true;
    case COMMAND_CLEAR:
        boids_clear(world);
        return true;
    case COMMAND_STATE:
        mode_restore_core(&world->core, command);
        world->epoch = n[4];
        world->steps = n[5];
        return true;
    default:
        return mode_refuse(&boids_mode, command, error);
    }
}

static bool tick(void *world, const Settings *settings, Error *error) {
    return boids_tick(world, &settings->boids.rules) ||
           error_set(error,
                     "the boids diverged at %g s: speeds grew without bound. Try a smaller dt, weaker forces or a "
                     "damping below 1",
                     boids_time(world));
}

static void snapshot(const void *world, Bytes *bytes) {
    boids_snapshot(world, bytes);
}

static void restore(void *world, const char *bytes) {
    boids_restore(world, bytes);
}

Command boids_describe_model(const TankModel *model) {
    return COMMAND_OF(COMMAND_TANK, model->size, model->radius, model->crowd, model->mass, model->collision,
                      model->centering, model->matching, model->hunger, model->damping, model->dt);
}

void boids_describe_contents(const Boids *world, CommandSink sink) {
    for (size_t i = 0; i < world->boids.count; i++)
        command_send(
            sink, mode_describe_motion(COMMAND_BODY, world->boids.items[i].position, world->boids.items[i].velocity));
    for (size_t i = 0; i < world->food.count; i++) {
        const Food *piece = &world->food.items[i];
        Command command = mode_describe_motion(COMMAND_FOOD, piece->position, piece->velocity);
        command.numbers[command.count++] = piece->time;
        command.numbers[command.count++] = piece->entered;
        command_send(sink, command);
    }
}

static void describe(const void *any, CommandSink sink) {
    const Boids *world = any;
    command_send(sink, boids_describe_model(&world->model));
    command_send(sink, mode_describe_core(&world->core, world->epoch, world->steps));
    command_send(sink, mode_describe_motion(COMMAND_PREDATOR, world->predator.position, world->predator.velocity));
    command_send(sink, world->has_pointer ? COMMAND_OF(COMMAND_POINTER, world->pointer.x, world->pointer.y)
                                          : (Command){.kind = COMMAND_POINTER});
    boids_describe_contents(world, sink);
}

static size_t count(const void *world) {
    return ((const Boids *)world)->boids.count;
}

static Body body(const void *any, const Settings *settings, size_t index, double fraction) {
    (void)settings;
    const Boids *world = any;
    Boid boid = world->boids.items[index];
    return (Body){.id = (uint32_t)index,
                  .position = boid.position,
                  .velocity = boid.velocity,
                  .radius = world->model.size,
                  .mass = world->model.mass,
                  .shown = boids_shown_position(world, boid, fraction)};
}

static const Contacts *contacts(const void *world) {
    return &((const Boids *)world)->contacts;
}

static void status(const void *any, const Settings *settings, char *text, size_t size) {
    (void)settings;
    const Boids *world = any;
    size_t pieces = 0;
    for (size_t i = 0; i < world->food.count; i++)
        pieces += world->food.items[i].entered;
    text_format(text, size, "%zu food   click to feed", pieces);
}

const Mode boids_mode = {
    .name = "boids",
    .noun = "fish",
    .nouns = "fish",
    .when_empty = "The tank is empty",
    .hud_actions = "avoid match centre predator obstacles current",
    .framing = TANK_FRAMING,
    .world_size = sizeof(Boids),
    .stream = STREAM_BOIDS,
    .start = start,
    .stop = stop,
    .apply = apply,
    .tick = tick,
    .snapshot = snapshot,
    .restore = restore,
    .describe = describe,
    .count = count,
    .body = body,
    .contacts = contacts,
    .draw = boids_draw,
    .colour = tank_fish_colour,
    .status = status,
};
