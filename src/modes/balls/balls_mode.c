#include "modes/common/solids.h"
#include "sim/balls/balls.h"

#include <string.h>

extern const Mode balls_mode;

static const Setting rules_table[] = {
    {WHOLE("balls.count", offsetof(BallsRules, count), "20", 1, MAX_BODIES), .help = "how many; a change starts again",
     .label = "Balls", .from = 1, .to = 20000, .restarts = true},
    {NUMBER("balls.speed", offsetof(BallsRules, physics.speed), "1", 0, MAX_BALL_SPEED),
     .help = "distance moved in a tick", .label = "Speed", .unit = "m/tick", .to = 10},
    {SWITCH("balls.literal", offsetof(BallsRules, physics.literal), "off"),
     .help = "the three rules with no guards, sticking and all", .label = "Literal rules"},
};

static void start(void *world, const void *rules) {
    balls_restart(world, (size_t)((const BallsRules *)rules)->count);
}

static void stop(void *world) {
    balls_free(world);
}

static double excess(const void *any, Error *error) {
    const BallsRules *rules = any;
    double count = rules->count, radius = balls_radius_for((size_t)rules->count);
    double moves = count * balls_sub_steps(rules->physics.speed, radius);
    if (moves > MAX_BALL_MOVES)
        error_set(error,
                  "SPEED %g is over the limit for a COUNT of %.0f balls; expected 0 to %g, as COUNT x sub-steps may be "
                  "%d at most",
                  rules->physics.speed, count, floor(floor(MAX_BALL_MOVES / count) * radius * 50) / 100,
                  MAX_BALL_MOVES);
    return greater(moves - MAX_BALL_MOVES, 0);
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

static inline Body body(const void *any, const void *rules, size_t index, double fraction) {
    (void)rules;
    const Balls *world = any;
    const Ball *ball = &world->balls.items[index];
    return (Body){.id = (uint32_t)index,
                  .position = ball->position,
                  .velocity = ball->velocity,
                  .radius = world->radius,
                  .shown = solid(world, index, fraction).centre};
}

static bool fits(const void *world, const void *rules, const Body *ball) {
    (void)rules;
    return solids_fit(world, count(world), solid, BALLS_HALF_WIDTH, (Solid){ball->position, ball->radius, ball->id});
}

static bool make_ball(Vec3 position, Vec3 direction, Ball *ball, Error *error) {
    double length = vec3_length(direction);
    *ball = (Ball){position, fabs(length - 1) > 1e-14 ? vec3_unit(direction) : direction, {0}};
    return length >= 1e-100 ||
           error_set(error, "a ball's velocity is only a direction, and cannot be zero; set balls.speed to 0 instead");
}

static bool add(Change *change, const Command *command) {
    Balls *world = change->world;
    Ball ball;
    bool is_saved = command->kind == COMMAND_BALL; /* and so may be outside, where the literal rules can leave it */
    if ((!is_saved && !mode_check_inside(&balls_mode, command->motion.position, change->error)) ||
        !make_ball(command->motion.position, command->motion.velocity, &ball, change->error))
        return false;
    array_push(&world->balls, ball);
    change->outcome = (Outcome){OUTCOME_BORN, ball.position, world->radius};
    return true;
}

static bool edit(Change *change, const Command *command) {
    size_t index;
    Body edited;
    Ball ball;
    if (!mode_edit_body(&balls_mode, change, &command->edit, &index, &edited) ||
        !make_ball(edited.position, edited.velocity, &ball, change->error))
        return false;
    ((Balls *)change->world)->balls.items[index] = ball;
    return true;
}

/* A ball's id is its place, so the last one takes over the id of the one removed. */
static bool remove_by_id(Change *change, const Command *command) {
    Balls *world = change->world;
    size_t index;
    if (!mode_find_body(&balls_mode, change, command->id, &index))
        return false;
    change->outcome = (Outcome){OUTCOME_REMOVED, world->balls.items[index].position, world->radius};
    change->renumbers = true;
    world->balls.items[index] = world->balls.items[--world->balls.count];
    return true;
}

static bool clear(Change *change, const Command *command) {
    ((Balls *)change->world)->balls.count = 0;
    if (command->kind == COMMAND_RESTART)
        start(change->world, change->rules);
    return true;
}

static bool set_state(Change *change, const Command *command) {
    Balls *world = change->world;
    double radius = command->state.own[0];
    if (radius < 0.1 || radius > BALLS_HALF_WIDTH / 2)
        return error_set(change->error, "the radius is %g; expected 0.1 to %g", radius, BALLS_HALF_WIDTH / 2);
    mode_restore_core(&world->core, command);
    world->radius = radius;
    return true;
}

static const ModeCommand commands[] = {
    {COMMAND_BODY, add, .adds_a_body = true},
    {COMMAND_BALL, add, .adds_a_body = true},
    {COMMAND_EDIT, .apply = edit},
    {COMMAND_REMOVE, .apply = remove_by_id},
    {COMMAND_CLEAR, .apply = clear},
    {COMMAND_RESTART, .apply = clear},
    {COMMAND_STATE, .apply = set_state},
};

static const char *place(const ToolUse *use, CommandSink sink) {
    Random random = random_stream((uint64_t)use->ticks + count(use->world), STREAM_LOOKS);
    Command command = {COMMAND_BODY, .motion = {.velocity = random_direction(&random)}};
    const char *refusal = solids_find_place(use, count(use->world), solid, BALLS_HALF_WIDTH,
                                            ((const Balls *)use->world)->radius, &command.motion.position);
    if (!refusal)
        command_send(sink, command);
    return refusal;
}

static const Tool tools[] = {
    {"tool_add", TOOL_PLACE, .use = place}, {"tool_move", .kind = TOOL_PICK}, {"tool_erase", .kind = TOOL_ERASE}};

static const Action actions[] = {
    TOOL_ACTIONS("Ball", ICON_BALLS, "click to add one"),
    {"speed_down", "S", "slower, faster", ACTION_SCALE, "balls.speed", -1, .label = "Slower", .icon = ICON_SLOWER},
    {"speed_up", "F", "slower, faster", ACTION_SCALE, "balls.speed", 1, .label = "Faster", .icon = ICON_FASTER},
    {"literal", "U", "literal rules", ACTION_TOGGLE, "balls.literal", .label = "Literal"},
    SOLIDS_ACTIONS("balls"),
};

static bool tick(void *world, const void *rules, Error *error) {
    (void)error;
    balls_tick(world, &((const BallsRules *)rules)->physics);
    return true;
}

static double tick_work(const void *world) {
    return 3 * (double)((const Balls *)world)->work;
}

static void copy(void *any, const void *original) {
    Balls *to = any;
    const Balls *from = original;
    memcpy(to, from, offsetof(Balls, balls));
    array_copy(&to->balls, &from->balls);
    array_copy(&to->contacts, &from->contacts);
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
            sink, (Command){COMMAND_BALL, .motion = {world->balls.items[i].position, world->balls.items[i].velocity}});
}

static const Contacts *contacts(const void *world) {
    return &((const Balls *)world)->contacts;
}

static double pace(const void *rules) {
    return ((const BallsRules *)rules)->physics.speed * TICKS_PER_SECOND;
}

static void draw(const void *world, const Stage *stage) {
    stage->list->light = (Vec3){0, 0, 1}; /* at the camera */
    solids_draw_all(world, count(world), solid, BALLS_HALF_WIDTH, stage);
    solids_draw_edges(balls_mode.framing.half, EDGES_ALL, colour_mix(stage->palette->border, stage->palette->text, 0.4),
                      stage);
}

static Measures add_up(const void *world, const void *rules, Weighing weighing) {
    return measures_add_up(body, world, rules, count(world), weighing);
}

static void status(const void *world, const void *rules, const Measures *measures, char *text, size_t size) {
    (void)measures;
    text_format(text, size, "speed %.7g, radius %.3g", ((const BallsRules *)rules)->physics.speed,
                ((const Balls *)world)->radius);
}

static const ModeWorld world_table = {
    .size = sizeof(Balls),
    .stream = STREAM_BALLS,
    .commands = TABLE(commands),
    .start = start,
    .stop = stop,
    .excess = excess,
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
    .pace = pace,
    .status = status,
};

static const ModeTools tools_table = {
    .rows = tools,
    .count = COUNT_OF(tools),
    .actions = TABLE(actions),
    .gestures = SOLIDS_GESTURES,
    .touches = SOLIDS_TOUCHES,
    .editable = EDIT_BIT(EDIT_RADIUS) - 1,
    .fits = fits,
};

static const ModePicture picture_table = {
    .draw = draw,
    .draw_body = solids_draw_one,
    .colour = solids_colour,
};

const Mode balls_mode = {
    .name = "balls",
    .title = "Balls",
    .icon = ICON_BALLS,
    .noun = "ball",
    .nouns = "balls",
    .key = "2",
    .when_empty = "Click in the box to add a ball",
    .usage = "balls [COUNT [SPEED]]  unit-speed balls in a box (20, 1)",
    .arguments = {{"COUNT", "balls.count"}, {"SPEED", "balls.speed"}},
    .framing = {{BALLS_HALF_WIDTH, BALLS_HALF_WIDTH, BALLS_HALF_WIDTH}, 0.5, 0.33},
    .rules = TABLE(rules_table),
    .world = &world_table,
    .instruments = &instruments_table,
    .tools = &tools_table,
    .picture = &picture_table,
};
