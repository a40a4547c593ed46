#include "level/level_mode.h"

#include "formats/parameters.h"
#include "level/level_text.h"
#include "modes/faces/faces_commands.h"
#include "settings/settings.h"

static void begin(LevelWorld *world) {
    attempt_begin(&world->attempt, &world->level);
    world->encore = 0;
    world->has_moved = false;
}

LevelWorld *level_world_make(const Level *level) {
    LevelWorld *world = memory_zeroed(sizeof *world);
    level_copy(&world->level, level);
    begin(world);
    return world;
}

static bool make_move(Change *change, Move move) {
    Attempt *attempt = change->world;
    const char *refusal = attempt_refusal(attempt, move);
    if (!refusal)
        attempt_move(attempt, move);
    return !refusal || error_set(change->error, "%s", refusal);
}

static bool shoot(Change *change, const Command *command) {
    return make_move(change, move_shot(command->numbers[0]));
}

static bool place(Change *change, const Command *command) {
    Moves moves;
    if (!moves_parse(command->text, &moves, change->error))
        return false;
    return moves.count == 1 && moves.items[0].kind != MOVE_SHOOT
               ? make_move(change, moves.items[0])
               : error_set(change->error, "expected place wall X1 Y1 X2 Y2, or place peg X Y");
}

static bool lift(Change *change, const Command *command) {
    LevelWorld *world = change->world;
    Moves pieces = world->attempt.moves;
    if (attempt_shots_fired(&world->attempt) > 0 || command->id >= (uint32_t)pieces.count)
        return error_set(change->error, "there is no piece %u to lift; they count from 0, until the first shot",
                         command->id);
    begin(world);
    for (int i = 0; i < pieces.count; i++)
        if (i != (int)command->id)
            attempt_move(&world->attempt, pieces.items[i]);
    return true;
}

static bool restart(Change *change, const Command *command) {
    (void)command;
    begin(change->world);
    return true;
}

static const ModeCommand commands[] = {
    {COMMAND_SHOOT, shoot, .is_a_turn = true},
    {COMMAND_PLACE, .apply = place},
    {COMMAND_LIFT, .apply = lift},
    {COMMAND_RESTART, .apply = restart},
};

static bool is_idle(const void *any) {
    const LevelWorld *world = any;
    return !attempt_is_running(&world->attempt) && world->encore == 0;
}

static bool tick(void *any, const void *rules, Error *error) {
    (void)rules, (void)error;
    LevelWorld *world = any;
    Attempt *attempt = &world->attempt;
    bool was_running = attempt_is_running(attempt);
    world->has_moved = !is_idle(world);
    if (!world->has_moved) {
        attempt->world.contacts.count = attempt->world.exits.count = 0;
        attempt->world.impulse = 0;
        return true;
    }
    attempt_tick(attempt);
    /* When time runs out nothing more is shown, or a face might be seen to do what it has just failed to. */
    bool has_encore = attempt->verdict == VERDICT_WON || (attempt->verdict == VERDICT_LOST && attempt->ticks_left > 0);
    world->encore = !has_encore ? 0 : was_running ? ENCORE_TICKS : world->encore - 1;
    return true;
}

static bool has_turns(const void *world) {
    return attempt_shots_fired(world) > 0;
}

static void stop(void *any) {
    LevelWorld *world = any;
    attempt_free(&world->attempt);
    level_free(&world->level);
}

static void copy(void *any, const void *other) {
    LevelWorld *to = any;
    const LevelWorld *from = other;
    level_copy(&to->level, &from->level);
    attempt_copy(&to->attempt, &from->attempt);
    to->attempt.level = &to->level;
    to->encore = from->encore;
    to->has_moved = from->has_moved;
}

/* The level never changes, so a snapshot leaves it out. */
static void snapshot(const void *any, Bytes *bytes) {
    const Attempt *attempt = any;
    bytes_append(bytes, (const char *)attempt + offsetof(Attempt, moves), ATTEMPT_PLAIN_BYTES);
    bytes_append_array(bytes, &attempt->standings);
    bytes_append_array(bytes, &attempt->world.homes);
    faces_snapshot(&attempt->world, bytes);
}

static void restore(void *any, const char *bytes) {
    LevelWorld *world = any;
    Attempt *attempt = &world->attempt;
    bytes_take(&bytes, (char *)attempt + offsetof(Attempt, moves), ATTEMPT_PLAIN_BYTES);
    bytes_take_array(&bytes, &attempt->standings);
    bytes_take_array(&bytes, &attempt->world.homes);
    faces_restore(&attempt->world, bytes);
    world->encore = 0;
    world->has_moved = false;
}

static const ModeWorld world_table = {
    .size = sizeof(LevelWorld),
    .commands = TABLE(commands),
    .stop = stop,
    .tick = tick,
    .copy = copy,
    .snapshot = snapshot,
    .restore = restore,
    .describe = faces_describe,
    .is_idle = is_idle,
    .has_turns = has_turns,
};

const Mode level_mode = {
    .name = "faces",
    .title = "Play",
    .noun = "face",
    .nouns = "faces",
    .framing = {{1, 1, 0}, 0, 0},
    .world = &world_table,
    .instruments = &faces_instruments,
    .picture = &faces_picture, /* for a preview; its screen has pictures of its own */
    .tools = &(const ModeTools){0},
};

/* How many faces a command may leave. */
static size_t faces_after(const Faces *world, const Command *command) {
    Assignment assignment;
    Error unused;
    if (command->kind == COMMAND_FILL || command->kind == COMMAND_CROWD)
        return world->faces.count + command->fill.count;
    if (command->kind == COMMAND_GAS)
        return world->faces.count + command->gas.count;
    if (command->kind == COMMAND_CHAIN)
        return world->faces.count + command->chain.count;
    if (command->kind == COMMAND_SET && assignment_parse(command->text, &assignment, &unused) &&
        assignment.entry == settings_named("faces.fill"))
        return strtoul(assignment.value, NULL, 10);
    const ModeCommand *handler = mode_command(&faces_mode, command->kind);
    return world->faces.count + (handler && handler->adds_a_body);
}

bool level_admits(const Faces *world, const Command *command, Error *error) {
    return command->kind == COMMAND_END_SCENE
               ? error_set(error, "%s has no meaning in a level", command_name(command->kind))
               : level_check_count(faces_after(world, command), error);
}

bool level_check_made(const Faces *world, const Command *command, size_t faces_before, Error *error) {
    if ((command->kind != COMMAND_SPAWN && command->kind != COMMAND_CLICK) || world->faces.count > faces_before)
        return true;
    BounceStatus fit = command->kind == COMMAND_SPAWN
                           ? faces_preview(world, command->spawn.at, command->spawn.recipe.radius)
                           : faces_preview(world, command->at, DEFAULT_RECIPE.radius);
    return error_set(error, "this face overlaps %s", level_obstacle(fit));
}
