/* A mode ties a world to commands, settings, tools and a picture. The rest of the program sees only these tables.
 *
 * Every `world` here is the mode's own struct, which begins with a WorldCore; `rules` and `looks` are the structs that
 * its tables of settings describe. Members marked "optional" may be left out. */
#pragma once

#include "base/error.h"
#include "base/vec.h"
#include "formats/scanner.h"
#include "modes/tools.h"
#include "platform/watch.h"
#include "sim/world.h"

/* Totals over the bodies of a world. A body without a mass counts as 1. */

typedef struct {
    double mass;
    double kinetic;     /* of moving, not of turning */
    double turning;     /* only where collisions can trade it: for rough faces */
    double potential;   /* 0 for a body that rests on the floor */
    double temperature; /* kT: the mean energy of moving, times 2 over the number of dimensions */
    Vec3 momentum, centre;
    int64_t top_generation;
} Measures;

/* What the totals depend on, besides the bodies. */
typedef struct {
    double gravity, floor, fraction;
    bool turns;
} Weighing;

static inline double measures_mass_of(const Body *body) {
    return body->mass > 0 ? body->mass : 1;
}

/* The centre is left as a sum of moments. */
static inline void measures_add(Measures *sum, const Body *body, Weighing weighing) {
    double mass = measures_mass_of(body);
    sum->mass += mass;
    sum->kinetic += mass * vec3_dot(body->velocity, body->velocity) / 2;
    sum->turning += weighing.turns ? mass * square(body->radius * body->spin) / 4 : 0;
    sum->potential += mass * weighing.gravity * (body->position.y - body->radius - weighing.floor);
    sum->momentum = vec3_add_scaled(sum->momentum, body->velocity, mass);
    sum->centre = vec3_add_scaled(sum->centre, body->shown, mass);
    sum->top_generation = body->generation > sum->top_generation ? body->generation : sum->top_generation;
}

typedef Body BodyReader(const void *world, const void *rules, size_t index, double fraction);

/* This runs for every body at every tick. Where a mode calls it with its own reader, the compiler makes one loop of the
 * two, which is several times quicker. */
__attribute__((always_inline)) static inline Measures
measures_add_up(BodyReader *read, const void *world, const void *rules, size_t count, Weighing weighing) {
    Measures sum = {0};
    for (size_t i = 0; i < count; i++) {
        Body body = read(world, rules, i, weighing.fraction);
        measures_add(&sum, &body, weighing);
    }
    return sum;
}

/* ---- What a mode has found out about a file that it plays, in a form that the screens can show ---- */

typedef enum { TONE_PLAIN, TONE_DIM, TONE_GOOD, TONE_BAD } Tone;

typedef struct {
    Tone tone;
    bool is_heading;
    char text[320];
} Finding;

enum { FINDINGS_MARKS = 512, FINDINGS_WARNINGS = 5 };

typedef struct {
    Finding headline; /* empty if there is nothing to say */
    Error warnings[FINDINGS_WARNINGS];
    bool marks[FINDINGS_MARKS]; /* each equal part of the timeline: whether something is wrong there */
    bool has_place;             /* the first such thing: */
    double place_ticks;
    uint32_t place_body;
    char place_name[48];
    const char *curve_title;

    ARRAY(Finding) paragraphs;
    ARRAY(Vec2) curve; /* against seconds */
} Findings;

/* A body's way to the frame that is shown. */
typedef struct {
    Vec3 expected, actual;            /* the mean force on it; both 0 unless `is_of_force` */
    Vec3 positions[2], velocities[2]; /* that it comes to: expected, and actual */
    bool is_of_force;                 /* it has taken a step and met no wall, so the force is what can be wrong */
    bool is_wrong, is_vague;
} Judgement;

/* Their colours, wherever they are shown. */
#define EXPECTED_COLOUR 0x8CFFC0
#define WRONG_COLOUR 0xFF6A8A
#define RIGHT_COLOUR 0x58A8FF

/* Of the actual force. */
static inline uint32_t judgement_colour(const Judgement *judgement) {
    return judgement->is_wrong ? WRONG_COLOUR : RIGHT_COLOUR;
}

/* An array and its length, for the tables below. */
#define TABLE(array)                                                                                                   \
    { array, COUNT_OF(array) }

/* Something to flash and sound, that a command has brought about. */
typedef struct {
    enum { OUTCOME_NONE, OUTCOME_BORN, OUTCOME_REFUSED, OUTCOME_ANGERED, OUTCOME_REMOVED, OUTCOME_BURST } kind;
    Vec3 position;
    double radius;
} Outcome;

/* A world, while a command changes it. */
typedef struct {
    void *world;
    const void *rules;
    Error *error; /* gives the cause, and leaves the place to the caller */
    Outcome outcome;
    uint32_t subject; /* what it has worked on, where the command does not name that; for `carry_back` */
    bool renumbers;   /* ids may now mean other bodies */
} Change;

typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding): in the order that rows are written */
    CommandKind kind;
    bool (*apply)(Change *change, const Command *command); /* a failure changes no body */
    bool adds_a_body;
    bool is_a_turn; /* in a game; it is a step of undo without a mark */
    bool builds;    /* it adds or changes something that is not a body */
    bool is_an_act; /* a part of the experiment, such as a squeeze, and not of its setting up: Restart takes it back */
    bool is_play;   /* such an act that changes nothing that was made, as a flip is: it is neither saved nor undone */
    bool follows_the_start; /* such an act that Restart takes back even if it came before time first ran */
} ModeCommand;

/* A file that may be edited while the toy runs. What it holds reaches a world only as commands, so that a recording
 * needs no other file. `contents` is NULL where there has never been a good one. */
typedef struct {
    const char *name; /* in etc; NULL if the mode has none */
    bool is_shared;   /* a fault in it matters whichever mode is shown */
    bool stocks;      /* the world is empty until it gets a `restart`, which it does when it is first shown */
    /* Returns NULL at a fault. The usual file is the one that nobody has named. */
    void *(*read)(Scanner *scanner, bool is_usual, Error *warning, Error *error);
    void (*release)(void *contents);
    CommandKind expands; /* the command that stands for others, made from the file */
    void (*expand)(const void *contents, const Command *command, CommandSink sink);
    void (*set_next)(const void *contents, void *next);     /* optional */
    void (*reload)(const void *contents, CommandSink sink); /* optional: what a save does to the running world */
    const char *reloaded;                                   /* what to say then */
} ModeFile;

/* The frames of a world that is read from a file. */
typedef struct {
    double count, rate; /* and how many a second */
    double wanted;      /* the one that the clock asks for */
    const char *task;   /* what catching up is doing, and how far it has come, from 0 to 1 */
    double progress;
    bool has_fault;
    const Watch
        *files; /* PLAYBACK_FILES of them, as they were when they were opened; `reread` takes up their changes */
} Playback;

enum { PLAYBACK_FILES = 2 };

/* The room that a gas has, and the impulse on each unit of its edge in the last tick. */
typedef struct {
    double area, push;
} Container;

/* Something in a world that counts bodies. */
typedef struct {
    const char *kind, *name;
    double count;
    Box2 box;
} Tally;

typedef struct {
    const char *name;
    uint32_t colour;
} Legend;

/* Something that has been built into a world, with the numbers that `tune` can change. */
typedef struct {
    char title[64];
    char name[32]; /* as `tune` has it */
    Box2 bounds;
    bool makes_bodies; /* which hide it, and so give way to it under a hand */
    SettingTable table;
    double values[20]; /* the struct that the table describes */
} FixtureFacts;

/* How a mode's world is made, changed, ticked and kept. */
typedef struct {
    size_t size;
    uint64_t stream; /* of the seed */
    struct {
        const ModeCommand *rows;
        size_t count;
    } commands;

    /* The world comes zeroed, but for its random numbers. */
    void (*start)(void *world, const void *rules);
    void (*stop)(void *world);
    bool (*tick)(void *world, const void *rules, Error *error);
    /* Copies all that the const functions of a mode read, into a zeroed world or one that was copied into before. */
    void (*copy)(void *to, const void *from);
    /* Optional, together: the state as bytes for a rewind, and as commands for a scene. */
    void (*snapshot)(const void *world, Bytes *bytes);
    void (*restore)(void *world, const char *snapshot);
    void (*describe)(const void *world, CommandSink sink);

    /* Optional: how far rules are over a limit that no single range can state, or 0. Sets the error if they are. */
    double (*excess)(const void *rules, Error *error);
    /* Optional: whether a changed rule that `restarts` really does so. */
    bool (*restarts)(const void *rules);
    /* Optional, for such a change in place of `start`: new bodies, among all that has been built. Returns false,
     * having changed nothing, if there is no room for them. */
    bool (*refill)(void *world, const void *rules);
    /* Optional: how many things the world's edits have looked at so far, beyond those that any edit must. */
    uint64_t (*edit_work)(const void *world);
    /* Optional: the work of the last tick, in looks at one body. Without it, a scene cannot `run` the world. */
    double (*tick_work)(const void *world);
    /* Optional: what an edit that has just been made means for the same world at its start, if that is not the command
     * itself. `first_id` was the world's next id before it. */
    void (*carry_back)(const Change *change, const Command *command, uint32_t first_id, CommandSink sink);
    /* Optional, for an edit that has failed: sends commands that get it done, by moving bodies out of the way. The sink
     * must apply each at once. Returns false if the edit is lost all the same. */
    bool (*make_room)(void *world, const void *rules, const Command *command, CommandSink sink);
    /* Optional: called when a rule has been given another value. */
    void (*follow_rules)(void *world, const void *rules);
    /* Optional: changes rules so that no tick under them has `halted`. */
    void (*lift_halts)(void *rules);
    /* Optional: words for something that the world has had to do unasked, which it gives once. */
    bool (*take_news)(void *world, char *text, size_t size);
    /* Optional: whether a tick would change nothing but the clock. */
    bool (*is_idle)(const void *world);
    /* Only for a world that is played in turns: whether one has been taken. It has no history, and `retry` takes back
     * its turns. */
    bool (*has_turns)(const void *world);
    bool stands_still; /* its ticks do nothing, so it has no history and no start */
} ModeWorld;

/* What can be read off it. */
typedef struct {
    size_t (*count)(const void *world);
    /* The order of the bodies may change at any command or tick. */
    BodyReader *body;
    Measures (*add_up)(const void *world, const void *rules, Weighing weighing); /* calls measures_add_up */
    /* The rest are optional. */
    Vec3 (*half)(const void *world); /* of its box, if each world has its own */
    const Contacts *(*contacts)(const void *world);
    const Collision *(*last_collision)(const void *world);
    double (*gravity)(const void *rules);
    double (*pace)(const void *rules);       /* distance a second for a velocity of 1, if that is not 1 */
    bool (*trades_spin)(const void *rules);  /* whether turning counts as energy */
    bool (*is_furnished)(const void *world); /* whether it holds anything but bodies */
    Container (*container)(const void *world);
    /* Gives the next tally and moves `*cursor`, which begins at 0, past it. Returns false at the end. */
    bool (*next_tally)(const void *world, size_t *cursor, Tally *tally);
    /* A few words to follow the count. */
    void (*status)(const void *world, const void *rules, const Measures *measures, char *text, size_t size);
} ModeInstruments;

/* What it offers to a hand. */
typedef struct {
    const Tool *rows; /* the first is in hand to begin with */
    size_t count;
    ActionTable actions;
    const char *gestures, *touches; /* for the help, of a mouse and of fingers: lines of "gesture\twhat it does" */
    SettingTable next;              /* optional: the values for the next body */
    unsigned editable;              /* optional: the bits of the fields that `edit` can set */
    /* With `editable`: whether the body with this id could be at this position, with this radius. */
    bool (*fits)(const void *world, const void *rules, const Body *body);
    /* Optional, together: whether a body is on a string, and so is carried by `pull`; and, for one in the hand, drawing
     * what comes along. That puts the body where its strings let it go, and tells whether all would fit. */
    bool (*is_tied)(const void *world, uint32_t id);
    bool (*preview_pull)(const void *world, Body *body, const Stage *stage);
    /* Optional, together: the id of the fixture under the pointer, or 0; what it is; and its picture when chosen. */
    uint32_t (*fixture_at)(const ToolUse *use);
    bool (*fixture_facts)(const void *world, uint32_t id, FixtureFacts *facts);
    void (*draw_fixture)(const void *world, uint32_t id, const Stage *stage);
    /* Optional: called as the world runs, for one that reacts to the pointer. */
    void (*watch_pointer)(const ToolUse *use, CommandSink sink);
} ModeTools;

typedef struct {
    void (*draw)(const void *world, const Stage *stage);
    void (*draw_body)(const Body *body, const Stage *stage); /* with `editable`: one that is being carried */
    Colour (*colour)(const Body *body, const Stage *stage);  /* of its trail */
    /* Optional: someone to greet a person who is looking at an empty world. `seconds` is of watching. */
    void (*draw_greeter)(double seconds, const Stage *stage);
    /* Optional: the index of the body that the camera stays with, or -1, and what the arrows on it mean. */
    long (*followed)(const void *looks);
    struct {
        const Legend *rows;
        size_t count;
    } legend;
} ModePicture;

/* For a world that is read from a file. */
typedef struct {
    /* Brings the bodies up to the clock, reading about `bytes` at most, and tells whether it got there. A fault in the
     * file sets the error. */
    bool (*catch_up)(void *world, int64_t bytes, Error *error);
    Playback (*playback)(const void *world);
    /* What has been found out about the file, and about one body in the frame that is shown. */
    const Findings *(*findings)(const void *world);
    bool (*judge)(const void *world, uint32_t id, Judgement *judgement);
} ModePlayer;

typedef struct {
    const char *name; /* also its section of the settings */
    const char *title, *noun, *nouns;
    Icon icon;
    const char *key;        /* optional: that shows it; without one it has a tab only once it has been opened */
    const char *when_empty; /* what to tell someone looking at no bodies */
    const char *usage;      /* its line of --help */
    struct {
        const char *word, *setting;
    } arguments[2]; /* optional: what may follow its name on the command line */
    Framing framing;
    SettingTable rules, looks; /* optional */
    ModeFile file;             /* optional */
    /* Optional: whether a file that begins with so many numbers is this mode's. It then takes the place of the mode's
     * own file or, if there is none, is opened by `view`. */
    bool (*claims)(size_t numbers);

    const ModeWorld *world;
    const ModeInstruments *instruments;
    const ModeTools *tools;
    const ModePicture *picture;
    const ModePlayer *player; /* optional */
} Mode;

static inline bool mode_is_flat(const Mode *mode) {
    return mode->framing.half.z == 0;
}

/* `world` may be NULL. */
static inline Framing mode_framing(const Mode *mode, const void *world) {
    Framing framing = mode->framing;
    framing.half = world && mode->instruments->half ? mode->instruments->half(world) : framing.half;
    return framing;
}

/* NULL if the mode has no such command. */
const ModeCommand *mode_command(const Mode *mode, CommandKind kind);

/* ---- What the modes share ---- */

/* A `state` command holds the core and two numbers of the mode's own. */
Command mode_describe_core(const WorldCore *core, double a, double b);
void mode_restore_core(WorldCore *core, const Command *command);
bool mode_check_inside(const Mode *mode, Vec3 position, Error *error);
/* Finds the index of a body, or says that there is none. */
bool mode_find_body(const Mode *mode, const Change *change, uint32_t id, size_t *index);
/* Finds the body that an edit names, and gives it the new values, but for what its mass, speed and angle imply. Fails
 * if it lacks one of the fields, or would not fit. */
bool mode_edit_body(const Mode *mode, Change *change, const Edit *edit, size_t *index, Body *body);
double body_field(const Body *body, EditField field);
/* A velocity with the speed and the angle that an edit gives, if it gives any. */
Vec2 edit_aim(const Edit *edit, Vec2 velocity);
