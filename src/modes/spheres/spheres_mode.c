#include "formats/number.h"
#include "modes/common/solids.h"
#include "sim/spheres/spheres_tick.h"

#include <string.h>

#define FULLEST 0.5 /* of the cube, by ordinary spheres; more could not be kept apart */
#define RULE(member) offsetof(SpheresRules, member)

extern const Mode spheres_mode;

static const Setting rules_table[] = {
    {WHOLE("spheres.count", RULE(count), "50", 1, MAX_BODIES), .help = "how many; a change starts again",
     .label = "Spheres", .from = 1, .to = 10000, .restarts = true},
    {NUMBER("spheres.gravity", RULE(physics.gravity), "2", 0, 1000), .help = "downward acceleration",
     .label = "Gravity", .unit = "m/s\u00B2", .to = 10},
    {NUMBER("spheres.restitution", RULE(physics.restitution), "0.9", 0, 1),
     .help = "speed kept in a bounce, at walls and between spheres", .label = "Elasticity", .to = 1},
    {NUMBER("spheres.drag", RULE(physics.drag), "0", 0, 100), .help = "speed lost to the air, per second; try 0.1",
     .label = "Air drag", .unit = "1/s", .to = 2},
    {NUMBER("spheres.reset_seconds", RULE(physics.reset_seconds), "15", 0, MAX_SECONDS),
     .help = "time between fresh starts; 0 never resets", .label = "Scatter every", .unit = "s", .to = 60},
    {SWITCH("spheres.varied", RULE(physics.varied), "off"), .help = "mixed sizes and masses; a change starts again",
     .label = "Varied sizes", .restarts = true},
};

/* The one look is a bool. */
static const Setting looks_rows[] = {
    {SWITCH("spheres.cube", 0, "off"), .help = "show the edges of the cube", .label = "Show the cube"}};

static const SphereRules *physics_of(const void *rules) {
    return &((const SpheresRules *)rules)->physics;
}

static void start(void *world, const void *rules) {
    spheres_restart(world, physics_of(rules), (size_t)((const SpheresRules *)rules)->count);
}

static void stop(void *world) {
    spheres_free(world);
}

static size_t count(const void *world) {
    return ((const Spheres *)world)->spheres.count;
}

static Solid solid(const void *world, size_t index, double fraction) {
    const Sphere *sphere = &((const Spheres *)world)->spheres.items[index];
    Vec3 moved = vec3_sub(sphere->position, (Vec3){sphere->before[0], sphere->before[1], sphere->before[2]});
    return (Solid){vec3_add_scaled(sphere->position, moved, fraction - 1), sphere->radius, sphere->id};
}

static inline Body body(const void *world, const void *rules, size_t index, double fraction) {
    (void)rules;
    const Sphere *sphere = &((const Spheres *)world)->spheres.items[index];
    return (Body){.id = sphere->id,
                  .position = sphere->position,
                  .velocity = sphere->velocity,
                  .radius = sphere->radius,
                  .mass = 1 / sphere->inverse_mass,
                  .shown = solid(world, index, fraction).centre};
}

static bool fits(const void *world, const void *rules, const Body *sphere) {
    (void)rules;
    return solids_fit(world, count(world), solid, 1, (Solid){sphere->position, sphere->radius, sphere->id});
}

static bool add(Change *change, uint32_t id, Boid motion, double radius) {
    Spheres *world = change->world;
    if (!mode_check_inside(&spheres_mode, motion.position, change->error))
        return false;
    if ((double)world->spheres.count * (4 * PI / 3) * maths_power(world->radius, 3) > FULLEST * 8)
        return error_set(change->error, "the cube is full; set spheres.count first, to make the spheres smaller");
    spheres_add(world, id, motion.position, motion.velocity, radius);
    change->outcome = (Outcome){OUTCOME_BORN, motion.position, radius};
    return true;
}

/* So that spheres are not scattered under the hand that is placing them. */
static bool put_off_scattering(Change *change) {
    Spheres *world = change->world;
    world->scattered_at = world->core.clock;
    return true;
}

static bool add_new(Change *change, const Command *command) {
    const Spheres *world = change->world;
    return add(change, world->core.next_id, command->motion, world->radius) && put_off_scattering(change);
}

static bool add_saved(Change *change, const Command *command) {
    Spheres *world = change->world;
    if (!add(change, command->sphere.id, command->sphere.motion, command->sphere.radius))
        return false;
    Vec3 loads = command->sphere.wall_loads;
    memcpy(world->spheres.items[world->spheres.count - 1].wall_load,
           (float[]){(float)loads.x, (float)loads.y, (float)loads.z}, 3 * sizeof(float));
    return true;
}

/* The last sphere takes its place, and the loads that either bore are found afresh. */
static void take_out(Spheres *world, size_t index) {
    size_t kept = 0, last = --world->spheres.count;
    world->spheres.items[index] = world->spheres.items[last];
    for (size_t i = 0; i < world->links.count; i++) {
        SphereLink link = world->links.items[i];
        if (link.a != index && link.b != index && link.a != last && link.b != last)
            world->links.items[kept++] = link;
    }
    world->links.count = kept;
}

static bool remove_by_id(Change *change, const Command *command) {
    Spheres *world = change->world;
    size_t index;
    if (!mode_find_body(&spheres_mode, change, command->id, &index))
        return false;
    change->outcome =
        (Outcome){OUTCOME_REMOVED, world->spheres.items[index].position, world->spheres.items[index].radius};
    take_out(world, index);
    return put_off_scattering(change);
}

/* All spheres have one density, so a mass is a radius. */
static bool edit(Change *change, const Command *command) {
    Spheres *world = change->world;
    Edit wanted = command->edit;
    if (wanted.given & EDIT_BIT(EDIT_MASS))
        edit_set(&wanted, EDIT_RADIUS, world->radius * maths_cbrt(wanted.values[EDIT_MASS]));
    if (wanted.given & EDIT_BIT(EDIT_RADIUS) &&
        !number_check(wanted.values[EDIT_RADIUS], &(NumberRange){"the radius", 1e-4, 0.5, false}, change->error))
        return false;
    size_t index;
    Body edited;
    if (!mode_edit_body(&spheres_mode, change, &wanted, &index, &edited))
        return false;
    take_out(world, index);
    spheres_add(world, edited.id, edited.position, edited.velocity, edited.radius);
    return put_off_scattering(change);
}

static bool add_link(Change *change, const Command *command) {
    Spheres *world = change->world;
    uint32_t a = command->contact.a, b = command->contact.b;
    if (a >= world->spheres.count || b >= world->spheres.count)
        return error_set(change->error, "a contact names sphere line %u, but there are only %zu above it",
                         a > b ? a : b, world->spheres.count);
    array_push(&world->links, (SphereLink){a, b, (float)command->contact.load});
    return true;
}

static bool set_state(Change *change, const Command *command) {
    Spheres *world = change->world;
    double radius = command->state.own[0];
    if (radius < 1e-3 || radius > 0.5)
        return error_set(change->error, "the radius is %g; expected 0.001 to 0.5", radius);
    mode_restore_core(&world->core, command);
    world->radius = radius;
    world->scattered_at = command->state.own[1];
    return true;
}

static bool change_all(Change *change, const Command *command) {
    if (command->kind == COMMAND_SHAKE)
        spheres_shake(change->world);
    else if (command->kind == COMMAND_RESTART)
        start(change->world, change->rules);
    else
        spheres_clear(change->world);
    return true;
}

static const ModeCommand commands[] = {
    {COMMAND_BODY, add_new, .adds_a_body = true},   {COMMAND_SPHERE, add_saved, .adds_a_body = true},
    {COMMAND_REMOVE, .apply = remove_by_id},        {COMMAND_EDIT, .apply = edit},
    {COMMAND_CONTACT, .apply = add_link},           {COMMAND_STATE, .apply = set_state},
    {COMMAND_CLEAR, .apply = change_all},           {COMMAND_RESTART, .apply = change_all},
    {COMMAND_SHAKE, change_all, .is_an_act = true},
};

static const char *place(const ToolUse *use, CommandSink sink) {
    Command command = {.kind = COMMAND_BODY};
    const char *refusal = solids_find_place(use, count(use->world), solid, 1, ((const Spheres *)use->world)->radius,
                                            &command.motion.position);
    if (!refusal)
        command_send(sink, command);
    return refusal;
}

static const Tool tools[] = {
    {"tool_add", TOOL_PLACE, .use = place}, {"tool_move", .kind = TOOL_PICK}, {"tool_erase", .kind = TOOL_ERASE}};

static const Action actions[] = {
    TOOL_ACTIONS("Sphere", ICON_SPHERE, "click to add one"),
    {"gravity", "G", "gravity", ACTION_TOGGLE, "spheres.gravity", 2, .label = "Gravity"},
    {"varied", "D", "varied sizes", ACTION_TOGGLE, "spheres.varied", .label = "Varied"},
    {"cube", "U", "cube", ACTION_TOGGLE, "spheres.cube", .label = "Cube"},
    SOLIDS_ACTIONS("spheres"),
    {"shake", "S", "shake", ACTION_SEND, .x = COMMAND_SHAKE, .send = action_send_plain, .label = "Shake",
     .icon = ICON_SHAKE},
};

static bool tick(void *world, const void *rules, Error *error) {
    (void)error;
    spheres_tick(world, physics_of(rules));
    return true;
}

static double tick_work(const void *world) {
    return (double)((const Spheres *)world)->work;
}

static void copy(void *any, const void *original) {
    Spheres *to = any;
    const Spheres *from = original;
    memcpy(to, from, offsetof(Spheres, spheres));
    array_copy(&to->spheres, &from->spheres);
    array_copy(&to->links, &from->links);
    to->last_collision = from->last_collision;
    array_copy(&to->contacts, &from->contacts);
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
        const Sphere *sphere = &world->spheres.items[i];
        Vec3 loads = {sphere->wall_load[0], sphere->wall_load[1], sphere->wall_load[2]};
        command_send(sink,
                     (Command){COMMAND_SPHERE,
                               .sphere = {sphere->id, {sphere->position, sphere->velocity}, sphere->radius, loads}});
    }
    for (size_t i = 0; i < world->links.count; i++) {
        SphereLink link = world->links.items[i];
        if (link.load > 0)
            command_send(sink, (Command){COMMAND_CONTACT, .contact = {link.a, link.b, link.load}});
    }
}

static const Collision *last_collision(const void *world) {
    return &((const Spheres *)world)->last_collision;
}

static const Contacts *contacts(const void *world) {
    return &((const Spheres *)world)->contacts;
}

static double gravity(const void *rules) {
    return physics_of(rules)->gravity;
}

static void draw(const void *world, const Stage *stage) {
    stage->list->light = vec3_unit((Vec3){-0.45, -0.65, 0.75});
    solids_draw_all(world, count(world), solid, 1, stage);
    if (*(const bool *)stage->own_looks)
        solids_draw_edges(spheres_mode.framing.half, EDGES_ALL, stage->palette->border, stage);
}

static Measures add_up(const void *world, const void *rules, Weighing weighing) {
    return measures_add_up(body, world, rules, count(world), weighing);
}

static void status(const void *world, const void *rules, const Measures *measures, char *text, size_t size) {
    (void)measures;
    double countdown = spheres_countdown(world, physics_of(rules));
    if (isfinite(countdown))
        text_format(text, size, "scatter in %.0f s", ceil(countdown));
}

static const ModeWorld world_table = {
    .size = sizeof(Spheres),
    .stream = STREAM_SPHERES,
    .commands = TABLE(commands),
    .start = start,
    .stop = stop,
    .tick = tick,
    .tick_work = tick_work,
    .copy = copy,
    .snapshot = snapshot,
    .restore = restore,
    .describe = describe,
};

static const ModeInstruments instruments_table = {
    .count = count,
    .body = body,
    .add_up = add_up,
    .contacts = contacts,
    .last_collision = last_collision,
    .gravity = gravity,
    .status = status,
};

static const ModeTools tools_table = {
    .rows = tools,
    .count = COUNT_OF(tools),
    .actions = TABLE(actions),
    .gestures = SOLIDS_GESTURES,
    .touches = SOLIDS_TOUCHES,
    .editable = (EDIT_BIT(EDIT_DENSITY) - 1) | EDIT_BIT(EDIT_MASS),
    .fits = fits,
};

static const ModePicture picture_table = {
    .draw = draw,
    .draw_body = solids_draw_one,
    .colour = solids_colour,
};

const Mode spheres_mode = {
    .name = "spheres",
    .title = "Spheres",
    .icon = ICON_SPHERE,
    .noun = "sphere",
    .nouns = "spheres",
    .key = "3",
    .when_empty = "Click to add a sphere",
    .usage = "spheres [COUNT]        spheres under gravity (50)",
    .arguments = {{"COUNT", "spheres.count"}},
    .framing = {{1, 1, 1}, 0.35, 0.3},
    .rules = TABLE(rules_table),
    .looks = TABLE(looks_rows),
    .world = &world_table,
    .instruments = &instruments_table,
    .tools = &tools_table,
    .picture = &picture_table,
};
