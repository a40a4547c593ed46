#include "pinball/pinball_mode.h"

#include "modes/faces/faces_commands.h"

enum { ENCORE_TICKS = 10 * TICKS_PER_SECOND }; /* that the table goes on for after the game */

static bool flip(Change *change, const Command *command) {
    return mode_command(&faces_mode, command->kind)->apply(change, command);
}

/* A hand cannot know just when a ball will come or go, so with none to send this does nothing. */
static bool plunge(Change *change, const Command *command) {
    pinball_plunge(change->world, command->numbers[0]);
    return true;
}

static bool restart(Change *change, const Command *command) {
    (void)command;
    pinball_begin(change->world);
    return true;
}

static const ModeCommand commands[] = {
    {COMMAND_PRESS, flip, .is_play = true},
    {COMMAND_RELEASE, flip, .is_play = true},
    {COMMAND_PLUNGE, plunge, .is_play = true},
    {COMMAND_RESTART, .apply = restart},
};

static bool is_idle(const void *world) {
    const Pinball *game = world;
    return pinball_is_over(game) && game->state.ticks - game->state.turn_ended >= ENCORE_TICKS;
}

static bool tick(void *world, const void *rules, Error *error) {
    (void)rules, (void)error;
    Pinball *game = world;
    if (is_idle(game))
        game->world.contacts.count = 0;
    else
        pinball_tick(game);
    return true;
}

static void stop(void *world) {
    pinball_free(world);
}

static void copy(void *to, const void *from) {
    pinball_copy(to, from);
}

static void describe(const void *world, CommandSink sink) {
    table_describe(&((const Pinball *)world)->table, sink);
    command_send(sink, (Command){.kind = COMMAND_PINBALL});
}

static const ModeWorld world_table = {
    .size = sizeof(Pinball),
    .commands = TABLE(commands),
    .stop = stop,
    .tick = tick,
    .copy = copy,
    .describe = describe,
    .is_idle = is_idle,
};

const Mode pinball_mode = {
    .name = "faces",
    .title = "Pinball",
    .noun = "face",
    .nouns = "faces",
    .framing = {{1, 1, 0}, 0, 0},
    .world = &world_table,
    .instruments = &faces_instruments,
    .picture = &faces_picture, /* for a preview; its screen has a picture of its own */
    .tools = &(const ModeTools){0},
};
