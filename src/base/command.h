/* Everything that changes a world is a Command, whether it came from a hand, a script, a scene or a test.
 * formats/command_text.c has the table of their names, numbers and ranges. */
#pragma once

#include <stddef.h>

typedef enum {
    /* Carried out by the timeline. */
    COMMAND_SET,
    COMMAND_MODE,
    COMMAND_SEED,
    COMMAND_REWIND,
    COMMAND_CAPTION,
    COMMAND_END,
    /* Turned into a spawn, with the values in the parameters file, before a timeline sees it. */
    COMMAND_CLICK,
    /* Carried out by a mode. */
    COMMAND_SPAWN,
    COMMAND_POP,
    COMMAND_FILL,
    COMMAND_CLEAR,
    COMMAND_RESTART,
    COMMAND_BODY,
    COMMAND_SHAKE,
    COMMAND_TANK,
    COMMAND_FOOD,
    COMMAND_POINTER,
    COMMAND_VIEW,
    COMMAND_SEEK,
    /* The exact state of a world, as a saved scene holds it. */
    COMMAND_STATE,
    COMMAND_FACE,
    COMMAND_BALL,
    COMMAND_SPHERE,
    COMMAND_CONTACT,
    COMMAND_PREDATOR,
    COMMAND_KINDS
} CommandKind;

enum { COMMAND_MAX_NUMBERS = 12 };

typedef struct {
    CommandKind kind;
    int count; /* of the numbers given; the others are 0 */
    double numbers[COMMAND_MAX_NUMBERS];
    const char *text; /* borrowed: a name, a path, a caption or "NAME VALUE"; NULL where the kind has none */
} Command;

/* A command from its numbers, as in COMMAND_OF(COMMAND_POP, x, y). */
#define COMMAND_OF(kind, ...)                                                                                          \
    ((Command){kind, (int)(sizeof((double[]){__VA_ARGS__}) / sizeof(double)), {__VA_ARGS__}, NULL})

/* Where a stream of commands goes: into a file, or into a world. */
typedef struct {
    void (*take)(void *context, const Command *command);
    void *context;
} CommandSink;

static inline void command_send(CommandSink sink, Command command) {
    sink.take(sink.context, &command);
}
