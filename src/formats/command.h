/* A Command is the only way to change a world, whether it comes from a hand, a script, a scene or a test.
 * command.c has the table of their names, fields and ranges. */
#pragma once

#include "formats/number.h"
#include "sim/boids/boids.h"
#include "sim/faces/faces_gas.h"
#include "sim/faces/faces_ties.h"

typedef enum {
    /* Carried out by the timeline. */
    COMMAND_SET,
    COMMAND_MODE,
    COMMAND_SEED,
    COMMAND_REWIND,
    COMMAND_CAPTION,
    COMMAND_END,
    COMMAND_MARK,
    COMMAND_UNDO,
    COMMAND_REDO,
    COMMAND_RETRY,
    COMMAND_SCENE,
    COMMAND_END_SCENE,
    COMMAND_TITLE,
    COMMAND_LEVEL,
    COMMAND_PLAY,
    COMMAND_NEW,
    COMMAND_DRAFT,
    COMMAND_PINBALL,
    /* These have a meaning only while a scene opens. */
    COMMAND_START,
    COMMAND_RUN,
    COMMAND_PACE,
    COMMAND_PAUSE,
    COMMAND_DATE,
    /* What makes a scene a level. */
    COMMAND_PAD,
    COMMAND_ROUND,
    COMMAND_SHOTS,
    COMMAND_PAR,
    COMMAND_WALLS,
    COMMAND_PEGS,
    COMMAND_CHAPTER,
    COMMAND_SOLUTION,
    COMMAND_GOAL,
    /* What makes a scene a lesson. From `change` to `choice` they are the items of a step. */
    COMMAND_LESSON,
    COMMAND_KELVIN,
    COMMAND_HIDE,
    COMMAND_UNHIDE,
    COMMAND_STEP,
    COMMAND_CHANGE,
    COMMAND_GIVEN,
    COMMAND_READ,
    COMMAND_COLUMN,
    COMMAND_BUTTON,
    COMMAND_TOOL,
    COMMAND_CHOICE,
    COMMAND_HEADING,
    COMMAND_SAY,
    COMMAND_SHOW,
    COMMAND_QUESTION,
    COMMAND_EXPECT,
    COMMAND_AMEND,
    COMMAND_DROP,
    COMMAND_MOVE_STEP,
    /* What a pupil does with one. */
    COMMAND_PUPIL,
    COMMAND_ANSWER,
    COMMAND_TRIES,
    COMMAND_TRIAL,
    COMMAND_STRIKE,
    COMMAND_PLOT,
    COMMAND_ADJUSTED,
    COMMAND_TURN_TO,
    COMMAND_ADJUST,
    COMMAND_USE,
    COMMAND_LEAVE,
    /* Carried out by a mode. */
    COMMAND_CLICK,
    COMMAND_SPAWN,
    COMMAND_POP,
    COMMAND_REMOVE,
    COMMAND_EDIT,
    COMMAND_FILL,
    COMMAND_CROWD,
    COMMAND_CLEAR,
    COMMAND_RESTART,
    COMMAND_BODY,
    COMMAND_SHAKE,
    COMMAND_TANK,
    COMMAND_ROAM,
    COMMAND_FOOD,
    COMMAND_POINTER,
    COMMAND_VIEW,
    COMMAND_SEEK,
    COMMAND_COMPARE,
    COMMAND_REREAD,
    COMMAND_WALL, /* these nine are in the order of the kinds of fixture */
    COMMAND_PEG,
    COMMAND_ZONE,
    COMMAND_DRAIN,
    COMMAND_SOURCE,
    COMMAND_ARC,
    COMMAND_SPINNER,
    COMMAND_FLIPPER,
    COMMAND_PLUNGER,
    COMMAND_HANG,
    COMMAND_STRING,
    COMMAND_CHAIN,
    COMMAND_CUT,
    COMMAND_SNIP,
    COMMAND_SLIDE,
    COMMAND_PULL,
    COMMAND_STUCK,
    COMMAND_BURST,
    COMMAND_BLAST,
    COMMAND_PRESS,
    COMMAND_RELEASE,
    COMMAND_PLUNGE,
    COMMAND_ERASE,
    COMMAND_SHIFT,
    COMMAND_PISTON,
    COMMAND_PISTON_LOAD,
    COMMAND_HEAT,
    COMMAND_GAS,
    COMMAND_SHUFFLE,
    COMMAND_HOIST,
    COMMAND_EMPTY,
    COMMAND_ARENA,
    COMMAND_TUNE,
    COMMAND_SHOOT,
    COMMAND_PLACE,
    COMMAND_LIFT,
    COMMAND_NO_GOAL,
    COMMAND_WON,
    /* The exact state of a world, as a saved scene holds it. */
    COMMAND_STATE,
    COMMAND_FACE,
    COMMAND_GHOST,
    COMMAND_PISTON_STATE,
    COMMAND_BALL,
    COMMAND_SPHERE,
    COMMAND_CONTACT,
    COMMAND_PREDATOR,
    COMMAND_COLLISIONS, /* the timeline keeps this count */
    COMMAND_KINDS
} CommandKind;

/* What `edit` can set. */
typedef enum {
    EDIT_X,
    EDIT_Y,
    EDIT_Z,
    EDIT_VX,
    EDIT_VY,
    EDIT_VZ,
    EDIT_RADIUS,
    EDIT_DENSITY,
    EDIT_MASS,
    EDIT_GENERATION,
    EDIT_SPEED, /* these two set the velocity, after its parts have been */
    EDIT_ANGLE, /* in degrees, anticlockwise from +x */
    EDIT_FIELDS
} EditField;

#define EDIT_BIT(field) (1U << (field))

typedef struct {
    uint32_t id;
    unsigned given; /* a bit for each field */
    double values[EDIT_FIELDS];
} Edit;

static inline void edit_set(Edit *edit, EditField field, double value) {
    edit->given |= EDIT_BIT(field);
    edit->values[field] = value;
}

typedef struct {
    CommandKind kind;
    char *text; /* owned: the name, path, caption, seed or "NAME VALUE" of a kind that has one */
    union {
        double seconds; /* rewind, seek */
        Vec2 at;        /* click, pop; and pointer, whose x is INFINITY once it has left */
        uint32_t id;    /* remove; and cut, snip and lift, as the number of a string or a piece */
        struct {
            Vec2 at;
            FaceRecipe recipe;
            int64_t generation;
        } spawn;
        Edit edit;
        BounceCrowd fill; /* and crowd */
        BounceGas gas;
        Boid motion; /* body, ball, predator */
        TankModel tank;
        Food food;
        struct {
            double clock;
            uint32_t next_id, random_high, random_low;
            double own[2]; /* docs/formats.md says what these are in each mode */
        } state;
        Fixture fixture; /* without its id; its kind is the command's */
        struct {
            Vec2 at, by;        /* erase has no `by` */
            double slack, snap; /* how far from `at` the fixture may be; the grid to land on, or 0 */
        } grip;
        struct {
            double x, speed;
        } piston;
        StringPlan string; /* and hang */
        struct {
            Segment ends;
            uint32_t count;
            FaceRecipe recipe;
            double last_radius; /* 0 for that of the others */
        } chain;
        struct {
            uint32_t id;       /* of a face; for slide, the number of a string */
            Vec2 to, velocity; /* for slide, how far */
        } pull;
        struct {
            uint32_t a, b;
            double energy;
        } pair; /* stuck, burst; and blast, which has no `b` */
        Piston piston_state;
        double temperature;
        double numbers[5]; /* of the kinds that have no member here, in the order that they are written */
        int64_t collisions;
        Face face; /* and ghost */
        struct {
            uint32_t id;
            Boid motion;
            double radius;
            Vec3 wall_loads;
        } sphere;
        struct {
            uint32_t a, b;
            double load;
        } contact;
    };
} Command;

/* A command with a copy of `text`. */
static inline Command command_with_text(CommandKind kind, const char *text) {
    return (Command){kind, .text = memory_copy_text(text)};
}

static inline Command command_arena(Vec2 size) {
    return (Command){COMMAND_ARENA, .numbers = {size.x, size.y}};
}

static inline Command command_copy(const Command *command) {
    Command copy = *command;
    copy.text = command->text ? memory_copy_text(command->text) : NULL;
    return copy;
}

static inline void command_free(Command *command) {
    free(command->text);
    command->text = NULL;
}

/* Where a stream of commands goes: into a file, a queue or a world. */
typedef struct {
    void (*take)(void *context, const Command *command);
    void *context;
} CommandSink;

/* Hands a command over, and then frees it. */
static inline void command_send(CommandSink sink, Command command) {
    sink.take(sink.context, &command);
    command_free(&command);
}

/* ---- Commands as text: the table of their names and fields, which scripts, recordings and scenes share ---- */

const char *command_name(CommandKind kind);

/* By EditField: what each is called, and what it may be. */
extern const NumberRange edit_ranges[EDIT_FIELDS];

/* Parses "NAME NUMBERS..." or "NAME TEXT", with or without a comment. It changes `line`. The error gives the cause and
 * leaves the place to the caller; after one there is nothing to free. */
bool command_parse(char *line, Command *command, Error *error);
/* Checks the numbers of a command that was not parsed, so that what is recorded can always be read back. */
bool command_check(const Command *command, Error *error);
/* Adds one line that reads back to the very same command. */
void command_write(Bytes *text, const Command *command);
/* Adds such a line for each command that it is sent. */
CommandSink command_text_sink(Bytes *text);
