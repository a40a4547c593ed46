#include "modes/solids.h"

#define FULLEST 0.5 /* of the cube, by ordinary spheres; more could not be kept apart */

static void start(void *world, const Settings *settings) {
    spheres_restart(world, &settings->spheres.rules, (size_t)settings->spheres.count);
}

static void stop(void *world) {
    spheres_free(world);
}

static void retune(void *world, const Settings *before, const Settings *after) {
    if (after->spheres.count != before->spheres.count || after->spheres.rules.varied != before->spheres.rules.varied)
        start(world, after);
}

static bool add(Spheres *world, uint32_t id, const double *motion, double radius, Error *error) {
    Vec3 position, velocity;
    if (!mode_read_body(&spheres_mode, motion, &position, &velocity, error))
        return false;
    if ((double)world->spheres.count * (4 * PI / 3) * pow(world->radius, 3) > FULLEST * 8)
        return error_set(error, "the cube is full; set spheres.count first, to make the spheres smaller");
    spheres_add(world, id, position, velocity, radius);
    return true;
}

static bool apply_saved(Spheres *world, const Command *command, Error *error) {
    const double *n = command->numbers;
    if (command->kind == COMMAND_STATE) {
        if (n[4] < 1e-3 || n[4] > 0.5)
            return error_set(error, "the radius is %g; expected 0.001 to 0.5", n[4]);
        mode_restore_core(&world->core, command);
        world->radius = n[4];
        world->scattered_at = n[5];
    } else if (command->kind == COMMAND_SPHERE) {
        if (!add(world, (uint32_t)n[0], n + 1, n[7], error))
            return false;
        for (int axis = 0; axis < 3; axis++)
            world->spheres.items[world->spheres.count - 1].wall_load[axis] = (float)n[8 + axis];
    } else {
        if (greater(n[0], n[1]) >= (double)world->spheres.count)
            return error_set(error, "a contact names sphere line %.0f, but there are only %zu above it",
                             greater(n[0], n[1]), world->spheres.count);
        array_push(&world->links, (SphereLink){(uint32_t)n[0], (uint32_t)n[1], (float)n[2]});
    }
    return true;
}

static bool apply(void *any, const Settings *settings, const Command *command, Error *error) {
    Spheres *world = any;
    switch (command->kind) {
    case COMMAND_BODY:
        return add(world, world->core.next_id, command->numbers, world->radius, error);
    case COMMAND_CLEAR:
        spheres_clear(world);
        return true;
    case COMMAND_RESTART:
        start(world, settings);
        return true;
    case COMMAND_SHAKE:
        spheres_shake(world);
        return true;
    case COMMAND_STATE:
    case COMMAND_SPHERE:
    case COMMAND_CONTACT:
        return apply_saved(world, command, error);
    default:
        return mode_refuse(&spheres_mode, command, error);
    }
}

static bool tick(void *world, const Settings *settings, Error *error) {
    (void)error;
    spheres_tick(world, &settings->spheres.rules);
    return true;
}

static void snapshot(const void *world, Bytes *bytes) {
    spheres_snapshot(world, bytes);
}

static void restore(void *world, const char *bytes) {
    spheres_restore(world, bytes);
}

static void describe(const void *any, CommandSink sink) {
    const Spheres *world = any;
    command_send(sink, mode_describe_core(&world->core, world->radius, world->scattered_at));
    for (size_t i = 0; i < world->spheres.count; i++) {
        const Sphere *s = &world->spheres.items[i];
        command_send(sink, COMMAND_OF(COMMAND_SPHERE, s->id, s->position.x, s->position.y, s->position.z, s->velocity.x,
                                      s->velocity.y, s->velocity.z, s->radius, s->wall_load[0], s->wall_load[1],
                                      s->wall_load[2]));
    }
    for (size_t i = 0; i < world->links.count; i++) {
        SphereLink link = world->links.items[i];
        if (link.load > 0)
            command_send(sink, COMMAND_OF(COMMAND_CONTACT, link.a, link.b, link.load));
    }
}

static size_t count(const void *world) {
    return ((const Spheres *)world)->spheres.count;
}

static Solid solid(const void *world, size_t index, double fraction) {
    const Sphere *sphere = &((const Spheres *)world)->spheres.items[index];
    Vec3 moved = vec3_sub(sphere->position, (Vec3){sphere->before[0], sphere->before[1], sphere->before[2]});
    return (Solid){vec3_add_scaled(sphere->position, moved, fraction - 1), sphere->radius, sphere->id};
}

static Body body(const void *world, const Settings *settings, size_t index, double fraction) {
    (void)settings;
    const Sphere *sphere = &((const Spheres *)world)->spheres.items[index];
    return (Body){.id = sphere->id,
                  .position = sphere->position,
                  .velocity = sphere->velocity,
                  .radius = sphere->radius,
                  .mass = 1 / sphere->inverse_mass,
                  .shown = solid(world, index, fraction).centre};
}

static const Contacts *contacts(const void *world) {
    return &((const Spheres *)world)->contacts;
}

static double gravity(const Settings *settings) {
    return settings->spheres.rules.gravity;
}

static void draw(const void *world, const Stage *stage) {
    stage->list->light = vec3_unit((Vec3){-0.45, -0.65, 0.75});
    solids_draw_all(world, count(world), solid, 1, stage);
    if (stage->settings->spheres.cube)
        solids_draw_edges(spheres_mode.framing.half, EDGES_ALL, stage->palette->border, stage);
}

static void status(const void *world, const Settings *settings, char *text, size_t size) {
    double countdown = spheres_countdown(world, &settings->spheres.rules);
    if (isfinite(countdown))
        text_format(text, size, "reset in %.0f s", ceil(countdown));
    else
        text_format(text, size, "no resets");
}

const Mode spheres_mode = {
    .name = "spheres",
    .noun = "sphere",
    .nouns = "spheres",
    .when_empty = "The cube is empty",
    .hud_actions = "gravity shake varied cube clear",
    .framing = {{1, 1, 1}, 0.35, 0.3},
    .world_size = sizeof(Spheres),
    .stream = STREAM_SPHERES,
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
    .colour = solids_colour,
    .status = status,
};
