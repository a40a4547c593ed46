#include "formats/tank_file.h"
#include "modes/boids/boids_picture.h"
#include "modes/common/tank_picture.h"
#include "sim/boids/boids_step.h"

#include <string.h>

#define RULE(member) offsetof(BoidRules, member)
enum { PINCH = 6 }; /* pieces of food */

static const Setting rules_table[] = {
    {SWITCH("boids.avoid", RULE(avoid), "on"), .help = "fish keep away from their neighbours", .label = "Avoid"},
    {SWITCH("boids.match", RULE(match), "on"), .help = "fish match their neighbours' velocity", .label = "Match"},
    {SWITCH("boids.centre", RULE(centre), "on"), .help = "fish head for the middle of their neighbours",
     .label = "Centre"},
    {NUMBER("boids.food_range", RULE(food_range), "0", 0, 10), .help = "how far a fish senses food; 0 for any distance",
     .label = "Smell food within", .unit = "m", .to = 1},
    {SWITCH("boids.predator", RULE(predator), "off"), .help = "a big fish that the school flees", .label = "Predator"},
    {SWITCH("boids.obstacles", RULE(obstacles), "off"), .help = "rocks that the school parts around", .label = "Rocks"},
    {SWITCH("boids.current", RULE(current), "off"), .help = "two eddies that carry the fish along", .label = "Current"},
    {SWITCH("boids.fear", RULE(fear), "off"), .help = "fish flee the pointer", .label = "Fear the pointer"},
};

/* The one look is a bool. */
static const Setting looks_rows[] = {{SWITCH("boids.follow", 0, "off"),
                                      .help = "follow one fish, and show its neighbours and forces",
                                      .label = "Follow a fish"}};

static void start(void *any, const void *rules) {
    (void)rules;
    Boids *world = any;
    world->model = (TankModel){0.01, 0.1, 12, 0.1, 1e-5, 0.01, 0.1, 0.01, 1, TICK_SECONDS};
    boids_clear(world);
}

static void stop(void *world) {
    boids_free(world);
}

static bool add_food(Change *change, const Command *command) {
    Boids *world = change->world;
    if (world->food.count == MAX_BODIES)
        return error_set(change->error, "that would pass the limit of %d pieces of food", MAX_BODIES);
    array_push(&world->food, command->food);
    return true;
}

/* The commands that cannot fail. */
static bool apply(Change *change, const Command *command) {
    Boids *world = change->world;
    switch (command->kind) {
    case COMMAND_TANK:
        boids_set_model(world, command->tank);
        break;
    case COMMAND_BODY:
        array_push(&world->boids, command->motion);
        break;
    case COMMAND_FILL:
        boids_set_count(world, command->fill.count);
        break;
    case COMMAND_ROAM:
        world->roams = true;
        break;
    case COMMAND_POINTER:
        world->has_pointer = isfinite(command->at.x);
        world->pointer = world->has_pointer ? vec3_from_vec2(command->at) : vec3_splat(0);
        break;
    case COMMAND_PREDATOR:
        world->predator = command->motion;
        break;
    case COMMAND_STATE:
        mode_restore_core(&world->core, command);
        world->epoch = command->state.own[0];
        world->steps = command->state.own[1];
        break;
    default:
        boids_clear(world);
    }
    return true;
}

static const ModeCommand commands[] = {
    {COMMAND_BODY, apply, .adds_a_body = true},
    {COMMAND_FOOD, add_food, .is_an_act = true},
    {COMMAND_TANK, .apply = apply},
    {COMMAND_FILL, .apply = apply},
    {COMMAND_ROAM, .apply = apply},
    {COMMAND_POINTER, apply, .is_an_act = true, .is_play = true},
    {COMMAND_PREDATOR, .apply = apply},
    {COMMAND_STATE, .apply = apply},
    {COMMAND_CLEAR, .apply = apply},
};

static void describe_contents(const Boids *world, CommandSink sink) {
    if (world->roams)
        command_send(sink, (Command){.kind = COMMAND_ROAM});
    for (size_t i = 0; i < world->boids.count; i++)
        command_send(sink, (Command){COMMAND_BODY, .motion = world->boids.items[i]});
    for (size_t i = 0; i < world->food.count; i++)
        command_send(sink, (Command){COMMAND_FOOD, .food = world->food.items[i]});
}

static Command pointer_at(Vec3 at, bool is_present) {
    return (Command){COMMAND_POINTER, .at = is_present ? vec2_from_vec3(at) : (Vec2){INFINITY, 0}};
}

static void describe(const void *any, CommandSink sink) {
    const Boids *world = any;
    command_send(sink, (Command){COMMAND_TANK, .tank = world->model});
    command_send(sink, mode_describe_core(&world->core, world->epoch, world->steps));
    command_send(sink, (Command){COMMAND_PREDATOR, .motion = world->predator});
    command_send(sink, pointer_at(world->pointer, world->has_pointer));
    describe_contents(world, sink);
}

static void release_tank(void *tank) {
    boids_free(tank);
    free(tank);
}

/* A file that someone has named follows the plain model. */
static void *read_tank(Scanner *scanner, bool is_usual, Error *warning, Error *error) {
    Boids *tank = memory_zeroed(sizeof *tank);
    TankExtras extras;
    if (!tank_input_read(scanner, tank, &extras, error)) {
        release_tank(tank);
        return NULL;
    }
    *warning = extras.warning;
    tank->roams = is_usual;
    return tank;
}

static void send_model(const void *tank, CommandSink sink) {
    command_send(sink, (Command){COMMAND_TANK, .tank = ((const Boids *)tank)->model});
}

static void stock(const void *tank, const Command *restart, CommandSink sink) {
    (void)restart;
    command_send(sink, (Command){.kind = COMMAND_CLEAR});
    if (tank) {
        send_model(tank, sink);
        describe_contents(tank, sink);
    }
}

static bool claims(size_t numbers) {
    return numbers >= TANK_MODEL_NUMBERS - 2; /* so that a header that is a little short gets the reader's message */
}

static size_t count(const void *world) {
    return ((const Boids *)world)->boids.count;
}

static Vec3 place_under(const ToolUse *use) {
    return camera_unproject_to_middle(use->camera, use->pixel);
}

static const char *feed(const ToolUse *use, CommandSink sink) {
    Random random = random_stream((uint64_t)use->ticks, STREAM_LOOKS);
    Vec3 centre = vec3_confine(place_under(use), TANK_HALF);
    for (int i = 0; i < PINCH; i++) {
        Vec3 at = vec3_confine(vec3_add(centre, random_in_box(&random, (Vec3){0.02, 0.012, 0.02})), TANK_HALF);
        command_send(sink, (Command){COMMAND_FOOD, .food = {at, {0, -0.02, 0}, .entered = true}});
    }
    return NULL;
}

static void change_school(const ToolUse *use, int direction, CommandSink sink) {
    double now = (double)count(use->world);
    double wanted = direction > 0 ? greater(round(now * 1.5), now + 1) : lesser(round(now / 1.5), now - 1);
    command_send(sink, (Command){COMMAND_FILL, .fill = crowd_of((size_t)clamp(wanted, 0, MAX_BODIES))});
}

static void watch_pointer(const ToolUse *use, CommandSink sink) {
    const double least_move = 0.002;
    const Boids *world = use->world;
    Vec3 at = place_under(use);
    bool moved = use->is_present && vec2_length(vec2_from_vec3(vec3_sub(at, world->pointer))) > least_move;
    if (((const BoidRules *)use->rules)->fear && (moved || use->is_present != world->has_pointer))
        command_send(sink, pointer_at(at, use->is_present));
}

static const Tool tools[] = {{"tool_add", TOOL_PLACE, .use = feed}, {"tool_move", .kind = TOOL_PICK}};

static const Action actions[] = {
    {"tool_add", "5", "click to drop food", ACTION_TOOL, .label = "Feed", .icon = ICON_FOOD},
    {"tool_move", "6", "pick one", ACTION_TOOL, .label = "Pick", .icon = ICON_MOVE},
    {"avoid", "A", "avoid", ACTION_TOGGLE, "boids.avoid", .label = "Avoid"},
    {"match", "S", "match", ACTION_TOGGLE, "boids.match", .label = "Match"},
    {"centre", "D", "centre", ACTION_TOGGLE, "boids.centre", .label = "Centre"},
    {"predator", "E", "predator", ACTION_TOGGLE, "boids.predator", .label = "Predator"},
    {"obstacles", "U", "rocks", ACTION_TOGGLE, "boids.obstacles", .label = "Rocks"},
    {"current", "G", "current", ACTION_TOGGLE, "boids.current", .label = "Current"},
    {"fear", "F", "fear the pointer", ACTION_TOGGLE, "boids.fear", .label = "Fear"},
    {"follow_fish", "J", "follow a fish", ACTION_TOGGLE, "boids.follow", .label = "Follow"},
    {"fewer_fish", "-", "fewer, more fish", ACTION_SEND, .x = -1, .send = change_school, .label = "Fewer",
     .icon = ICON_MINUS},
    {"more_fish", "=", "fewer, more fish", ACTION_SEND, .x = 1, .send = change_school, .label = "More",
     .icon = ICON_PLUS},
    {"clear", "C", "start afresh", ACTION_SEND, .x = COMMAND_NEW, .send = action_send_plain, .label = "New",
     .icon = ICON_NEW},
    {"feed", "Enter", "use the tool", .kind = ACTION_CLICK},
    ORBIT_ACTIONS,
};

static bool tick(void *world, const void *rules, Error *error) {
    return boids_tick(world, rules) ||
           error_set(error,
                     "the boids diverged at %g s: speeds grew without bound. Try a smaller dt, weaker forces or a "
                     "damping below 1",
                     boids_time(world));
}

static double tick_work(const void *world) {
    return (double)((const Boids *)world)->looks / 4;
}

static void copy(void *any, const void *original) {
    Boids *to = any;
    const Boids *from = original;
    memcpy(to, from, offsetof(Boids, boids));
    array_copy(&to->boids, &from->boids);
    array_copy(&to->food, &from->food);
    array_copy(&to->contacts, &from->contacts);
}

static void snapshot(const void *world, Bytes *bytes) {
    boids_snapshot(world, bytes);
}

static void restore(void *world, const char *bytes) {
    boids_restore(world, bytes);
}

static inline Body body(const void *any, const void *rules, size_t index, double fraction) {
    (void)rules;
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

static long followed(const void *looks) {
    return *(const bool *)looks ? FOLLOWED_FISH : -1;
}

static Measures add_up(const void *world, const void *rules, Weighing weighing) {
    return measures_add_up(body, world, rules, count(world), weighing);
}

static void status(const void *any, const void *rules, const Measures *measures, char *text, size_t size) {
    (void)measures;
    (void)rules;
    const Boids *world = any;
    size_t pieces = 0;
    for (size_t i = 0; i < world->food.count; i++)
        pieces += world->food.items[i].entered;
    text_format(text, size, "%zu piece%s of food", pieces, pieces == 1 ? "" : "s");
}

static const ModeWorld world_table = {
    .size = sizeof(Boids),
    .stream = STREAM_BOIDS,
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
    .status = status,
};

static const ModeTools tools_table = {
    .rows = tools,
    .count = COUNT_OF(tools),
    .actions = TABLE(actions),
    .gestures = "Click\tdrop food\nDrag\torbit\nWheel\tzoom",
    .touches = "Tap\tdrop food\nDrag\tturn the tank\nPinch\tzoom",
    .watch_pointer = watch_pointer,
};

static const ModePicture picture_table = {
    .draw = boids_draw,
    .colour = tank_fish_colour,
    .followed = followed,
    .legend = TABLE(force_legend),
};

const Mode boids_mode = {
    .name = "boids",
    .title = "Fish",
    .icon = ICON_FISH,
    .noun = "fish",
    .nouns = "fish",
    .key = "4",
    .when_empty = "The tank is empty",
    .usage = "boids [FILE.in]        a live fish tank",
    .framing = TANK_FRAMING,
    .rules = TABLE(rules_table),
    .looks = TABLE(looks_rows),
    .file = {"sample.in", .stocks = true, .read = read_tank, .release = release_tank, .expands = COMMAND_RESTART,
             .expand = stock, .reload = send_model,
             .reloaded = "The fish have the new weights. New loads the file's fish and food too"},
    .claims = claims,
    .world = &world_table,
    .instruments = &instruments_table,
    .tools = &tools_table,
    .picture = &picture_table,
};
