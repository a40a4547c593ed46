#include "formats/command.h"

#include "formats/scanner.h"
#include "formats/tank_file.h"

#include <string.h>
#include <strings.h>

typedef enum {
    AS_DOUBLE,
    AS_UINT32,
    AS_INT64,
    AS_SIZE,
    AS_BOOL,
    AS_OWN_MASS /* a bit of a face, which has no offset */
} Storage;

/* One number of a command, and the member that it goes to. */
typedef struct {
    NumberRange range;
    size_t offset;
    Storage storage;
    double usual; /* where an optional one is left out; it may lie outside the range, to mean "not given" */
} Field;

typedef struct {
    const char *name;
    const Field *fields;
    int most, least;
    const char *text; /* what the text is, for a command that has one instead of numbers */
    size_t name_at;   /* where in the Command a name goes that comes before its numbers; 0 for none */
} CommandSpec;

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): `member` is a designator */
#define FIELD(name, member, low, high, storage, usual) \
    {{name, low, high, (storage) != AS_DOUBLE}, offsetof(Command, member), storage, usual}
#define NUMBER(name, member, low, high) FIELD(name, member, low, high, AS_DOUBLE, 0)
#define WITHIN(name, member, most) NUMBER(name, member, -(most), most)
#define ANY(name, member) WITHIN(name, member, MAX_MAGNITUDE)
#define POSITIVE(name, member) NUMBER(name, member, 0, MAX_MAGNITUDE)
#define ID(name, member, most) FIELD(name, member, 0, most, AS_UINT32, 0)
#define DENSITY(member) FIELD("DENSITY", member, MIN_DENSITY, MAX_DENSITY, AS_DOUBLE, 1)
#define RADIUS(member) NUMBER("RADIUS", member, MIN_RADIUS, 1)
#define POINT(member) ANY("X", member.x), ANY("Y", member.y)
#define MOTION(member) POINT(member.position), ANY("Z", member.position.z), \
    ANY("VX", member.velocity.x), ANY("VY", member.velocity.y), ANY("VZ", member.velocity.z)
#define STRIP(member) FIELD("LEFT", member.left, -MAX_ARENA / 2, MAX_ARENA / 2, AS_DOUBLE, -MAX_ARENA / 2), \
    FIELD("RIGHT", member.right, -MAX_ARENA / 2, MAX_ARENA / 2, AS_DOUBLE, MAX_ARENA / 2)
#define CROWD FIELD("COUNT", fill.count, 0, MAX_BODIES, AS_SIZE, 0), RADIUS(fill.radius), \
    FIELD("SPEED", fill.speed, 0, MAX_SPEED, AS_DOUBLE, -1), DENSITY(fill.density), STRIP(fill)
#define MODEL(member, ...) {{__VA_ARGS__}, offsetof(Command, tank.member), AS_DOUBLE, 0},
#define COUNT(name, low, high) {{name, low, high, true}, offsetof(Command, numbers), AS_DOUBLE, 0}
#define MOST_ID 4e9
#define PLACE(x_name, y_name, member) NEAR(x_name, y_name, fixture.member)
#define REGION PLACE("X1", "Y1", region.box.low), PLACE("X2", "Y2", region.box.high)
#define REGION_NAME offsetof(Command, fixture.region.name)
#define REACH(name, member) NUMBER(name, fixture.member, MIN_RADIUS, MAX_FIXTURE_REACH)
#define DEGREES(name, member) WITHIN(name, fixture.member, 3600)
#define STALL ID("WAIT", fixture.rotor.wait, TICKS_PER_SECOND)
#define MAKER PLACE("X", "Y", source.at), DENSITY(fixture.source.recipe.density), RADIUS(fixture.source.recipe.radius), \
    WITHIN("VX", fixture.source.recipe.velocity.x, MAX_SPEED), WITHIN("VY", fixture.source.recipe.velocity.y, MAX_SPEED)
#define NEAR(x_name, y_name, member) \
    WITHIN(x_name, member.x, MAX_FIXTURE_REACH), WITHIN(y_name, member.y, MAX_FIXTURE_REACH)
#define STRING_NUMBER(member) FIELD("NUMBER", member, 1, MAX_STRING_NUMBER, AS_UINT32, 0)
#define STRING NUMBER("LENGTH", string.length, MIN_RADIUS, MAX_STRING_LENGTH), STRING_NUMBER(string.number)
#define PAIR ID("A", pair.a, MOST_ID), ID("B", pair.b, MOST_ID)
#define SLACK FIELD("SLACK", grip.slack, 0, MAX_FIXTURE_REACH, AS_DOUBLE, 0.02)
#define SAVED_FACE ID("ID", face.id, MOST_ID), WITHIN("X", face.position.x, 1e40), WITHIN("Y", face.position.y, 1e40), \
    DENSITY(face.density), \
    RADIUS(face.radius), WITHIN("VX", face.velocity.x, 1e30), WITHIN("VY", face.velocity.y, 1e30), \
    FIELD("GENERATION", face.generation, 1, 9 * MAX_GENERATION, AS_INT64, 1), WITHIN("ANGLE", face.angle, 1e60), \
    WITHIN("SPIN", face.spin, 1e40), ANY("CALM_AT", face.calm_at), FIELD("OWN_MASS", face, 0, 1, AS_OWN_MASS, 0)
/* NOLINTEND(bugprone-macro-parentheses) */
#define FIELDS(...) .fields = (const Field[]){__VA_ARGS__}, .most = sizeof((Field[]){__VA_ARGS__}) / sizeof(Field)

static const CommandSpec specs[COMMAND_KINDS] = {
    [COMMAND_SET] = {"set", .text = "SECTION.KEY VALUE"},
    [COMMAND_MODE] = {"mode", .text = "NAME"},
    [COMMAND_SEED] = {"seed", .text = "N"},
    [COMMAND_REWIND] = {"rewind", FIELDS(NUMBER("SECONDS", seconds, 0, MAX_SECONDS)), .least = 1},
    [COMMAND_CAPTION] = {"caption", .text = "TEXT"},
    [COMMAND_END] = {.name = "end"},
    [COMMAND_MARK] = {.name = "mark"},
    [COMMAND_UNDO] = {.name = "undo"},
    [COMMAND_REDO] = {.name = "redo"},
    [COMMAND_RETRY] = {.name = "retry"},
    [COMMAND_SCENE] = {.name = "scene"},
    [COMMAND_END_SCENE] = {.name = "end_scene"},
    [COMMAND_TITLE] = {"title", .text = "TEXT"},
    [COMMAND_LEVEL] = {.name = "level"},
    [COMMAND_PLAY] = {.name = "play"},
    [COMMAND_NEW] = {"new", FIELDS(COUNT("EMPTY", 0, 1))},
    [COMMAND_DRAFT] = {.name = "draft"},
    [COMMAND_PINBALL] = {.name = "pinball"},
    [COMMAND_START] = {"start", FIELDS(COUNT("LEFT_OUT", 0, 1e15))},
    [COMMAND_RUN] = {"run", FIELDS(COUNT("TICKS", 1, MAX_RUN_TICKS)), .least = 1},
    [COMMAND_PACE] = {"pace", FIELDS(NUMBER("FACTOR", numbers[0], 0.0625, 8)), .least = 1},
    [COMMAND_PAUSE] = {.name = "pause"},
    [COMMAND_DATE] = {"date", FIELDS(NUMBER("SECONDS", numbers[0], 0, 1e11)), .least = 1},

    [COMMAND_PAD] = {"pad", FIELDS(WITHIN("X", numbers[0], MAX_ARENA / 2), WITHIN("Y", numbers[1], MAX_ARENA / 2),
        NUMBER("RADIUS", numbers[2], 0.005, 0.5), NUMBER("SPEED", numbers[3], 0.01, 100), DENSITY(numbers[4])),
        .least = 4},
    [COMMAND_ROUND] = {"round", FIELDS(NUMBER("SECONDS", numbers[0], 0.5, MAX_ROUND_SECONDS)), .least = 1},
    [COMMAND_SHOTS] = {"shots", FIELDS(COUNT("COUNT", 1, MAX_SHOTS)), .least = 1},
    [COMMAND_PAR] = {"par", FIELDS(COUNT("MOVES", 1, MAX_SHOTS + 2 * MAX_PIECES)), .least = 1},
    [COMMAND_WALLS] = {"walls", FIELDS(COUNT("COUNT", 0, MAX_PIECES), NUMBER("LENGTH", numbers[1], 0.05, 3)),
        .least = 2},
    [COMMAND_PEGS] = {"pegs", FIELDS(COUNT("COUNT", 0, MAX_PIECES), NUMBER("RADIUS", numbers[1], 0.005, 0.5),
        NUMBER("KICK", numbers[2], 0, 100)), .least = 2},
    [COMMAND_CHAPTER] = {"chapter", .text = "TEXT"},
    [COMMAND_SOLUTION] = {"solution", .text = "MOVES"},
    [COMMAND_GOAL] = {"goal", .text = "KIND ID ..."},

    [COMMAND_LESSON] = {"lesson", .text = "[pupil|writing] [open] [stir]"},
    [COMMAND_KELVIN] = {"kelvin", FIELDS(NUMBER("PER_JOULE", numbers[0], 0, 1e30)), .least = 1},
    [COMMAND_HIDE] = {"hide", .text = "VALUE"},
    [COMMAND_UNHIDE] = {"unhide", .text = "VALUE"},
    [COMMAND_STEP] = {"step", .text = "HEADING"},
    [COMMAND_CHANGE] = {"change", .text = "VALUE FROM TO [LABEL]"},
    [COMMAND_GIVEN] = {"given", .text = "VALUE NUMBER [LABEL]"},
    [COMMAND_READ] = {"read", .text = "VALUE [LABEL]"},
    [COMMAND_COLUMN] = {"column", .text = "VALUE [LABEL]"},
    [COMMAND_BUTTON] = {"button", .text = "KIND NUMBERS... LABEL"},
    [COMMAND_TOOL] = {"tool", .text = "NAME"},
    [COMMAND_CHOICE] = {"choice", .text = "TEXT"},
    [COMMAND_HEADING] = {"heading", .text = "TEXT"},
    [COMMAND_SAY] = {"say", .text = "TEXT"},
    [COMMAND_SHOW] = {"show", .text = "INSTRUMENT [VALUE]"},
    [COMMAND_QUESTION] = {"question", .text = "KIND TEXT"},
    [COMMAND_EXPECT] = {"expect", .text = "NUMBER TOLERANCE [UNIT]"},
    [COMMAND_AMEND] = {"amend", .text = "ITEM ..."},
    [COMMAND_DROP] = {"drop", FIELDS(COUNT("ITEM", 0, 1000)), .least = 1},
    [COMMAND_MOVE_STEP] = {"move_step", FIELDS(COUNT("STEP", 1, 1000)), .least = 1},
    [COMMAND_PUPIL] = {"pupil", .text = "NAME"},
    [COMMAND_ANSWER] = {"answer", .text = "TEXT"},
    [COMMAND_TRIES] = {"tries", FIELDS(COUNT("COUNT", 0, 1e6)), .least = 1},
    [COMMAND_TRIAL] = {"trial", .text = "NUMBERS..."},
    [COMMAND_STRIKE] = {"strike", FIELDS(COUNT("TRIAL", 1, 1000)), .least = 1},
    [COMMAND_PLOT] = {"plot", .text = "COLUMN POWER COLUMN POWER"},
    [COMMAND_ADJUSTED] = {"adjusted", .text = "VALUE NUMBER WAS"},
    [COMMAND_TURN_TO] = {"turn_to", FIELDS(COUNT("STEP", 1, 1000)), .least = 1},
    [COMMAND_ADJUST] = {"adjust", .text = "VALUE NUMBER"},
    [COMMAND_USE] = {"use", FIELDS(COUNT("BUTTON", 1, 1000)), .least = 1},
    [COMMAND_LEAVE] = {.name = "leave"},

    [COMMAND_CLICK] = {"click", FIELDS(POINT(at)), .least = 2},
    [COMMAND_SPAWN] = {"spawn", FIELDS(POINT(spawn.at), DENSITY(spawn.recipe.density), RADIUS(spawn.recipe.radius),
        WITHIN("VX", spawn.recipe.velocity.x, MAX_SPEED), WITHIN("VY", spawn.recipe.velocity.y, MAX_SPEED),
        FIELD("GENERATION", spawn.generation, 1, MAX_GENERATION, AS_INT64, 1)), .least = 6},
    [COMMAND_POP] = {"pop", FIELDS(POINT(at)), .least = 2},
    [COMMAND_REMOVE] = {"remove", FIELDS(ID("ID", id, MOST_ID)), .least = 1},
    [COMMAND_EDIT] = {"edit", FIELDS(ID("ID", edit.id, MOST_ID)), .least = 1},
    [COMMAND_FILL] = {"fill", FIELDS(CROWD), .least = 1},
    [COMMAND_CROWD] = {"crowd", FIELDS(CROWD), .least = 1},
    [COMMAND_CLEAR] = {.name = "clear"},
    [COMMAND_RESTART] = {.name = "restart"},
    [COMMAND_BODY] = {"body", FIELDS(MOTION(motion)), .least = 6},
    [COMMAND_SHAKE] = {.name = "shake"},
    [COMMAND_TANK] = {"tank", FIELDS(TANK_MODEL_FIELDS(MODEL)), .least = TANK_MODEL_NUMBERS},
    [COMMAND_ROAM] = {.name = "roam"},
    [COMMAND_FOOD] = {"food", FIELDS(MOTION(food), ANY("TIME", food.time),
        FIELD("ENTERED", food.entered, 0, 1, AS_BOOL, 0)), .least = 3},
    [COMMAND_POINTER] = {"pointer", FIELDS(FIELD("X", at.x, -MAX_MAGNITUDE, MAX_MAGNITUDE, AS_DOUBLE, INFINITY),
        ANY("Y", at.y))},
    [COMMAND_VIEW] = {"view", .text = "FILE"},
    [COMMAND_SEEK] = {"seek", FIELDS(NUMBER("SECONDS", seconds, 0, 1e12)), .least = 1},
    [COMMAND_COMPARE] = {"compare", .text = "FILE"},
    [COMMAND_REREAD] = {.name = "reread"},
    [COMMAND_WALL] = {"wall", FIELDS(PLACE("X1", "Y1", wall.from), PLACE("X2", "Y2", wall.to)), .least = 4},
    [COMMAND_PEG] = {"peg", FIELDS(PLACE("X", "Y", peg.centre), REACH("RADIUS", peg.radius),
        NUMBER("KICK", fixture.peg.kick, 0, MAX_SPEED), NUMBER("TOP", fixture.peg.top, 0.001, MAX_SPEED)), .least = 3},
    [COMMAND_ZONE] = {"zone", FIELDS(REGION), .least = 4, .name_at = REGION_NAME},
    [COMMAND_DRAIN] = {"drain", FIELDS(REGION, FIELD("DRAINED", fixture.region.drained, 0, 9e15, AS_INT64, 0)),
        .least = 4, .name_at = REGION_NAME},
    [COMMAND_SOURCE] = {"source", FIELDS(MAKER, NUMBER("RATE", fixture.source.rate, 1e-6, 1e6),
        FIELD("COUNT", fixture.source.left, 0, MAX_MAGNITUDE, AS_INT64, 0), POSITIVE("SPREAD", fixture.source.spread),
        POSITIVE("WAIT", fixture.source.wait)), .least = 8},
    [COMMAND_ARC] = {"arc", FIELDS(PLACE("X", "Y", arc.centre), REACH("RADIUS", arc.radius), DEGREES("FROM", arc.from),
        DEGREES("TO", arc.to)), .least = 5},
    [COMMAND_SPINNER] = {"spinner", FIELDS(PLACE("X", "Y", rotor.pivot), REACH("RADIUS", rotor.radius),
        WITHIN("RATE", fixture.rotor.rate, MAX_SPINNER_RATE),
        FIELD("BLADES", fixture.rotor.blades, 1, MAX_BLADES, AS_UINT32, 2), DEGREES("ANGLE", rotor.angle), STALL),
        .least = 4},
    [COMMAND_FLIPPER] = {"flipper", FIELDS(PLACE("X", "Y", rotor.pivot), REACH("LENGTH", rotor.radius),
        DEGREES("REST", rotor.rest), DEGREES("RAISED", rotor.raised),
        FIELD("ANGLE", fixture.rotor.angle, -3780, 3780, AS_DOUBLE, INFINITY),
        FIELD("PRESSED", fixture.rotor.is_pressed, 0, 1, AS_BOOL, 0), STALL),
        .least = 5, .name_at = offsetof(Command, fixture.rotor.name)},
    [COMMAND_PLUNGER] = {"plunger", FIELDS(MAKER), .least = 6},
    [COMMAND_HANG] = {"hang", FIELDS(ID("ID", string.face, MOST_ID), NEAR("X", "Y", string.anchor), STRING), .least = 3},
    [COMMAND_STRING] = {"string", FIELDS(ID("A", string.face, MOST_ID), ID("B", string.other, MOST_ID), STRING),
        .least = 2},
    [COMMAND_CHAIN] = {"chain", FIELDS(NEAR("X1", "Y1", chain.ends.from), NEAR("X2", "Y2", chain.ends.to),
        FIELD("COUNT", chain.count, 1, MAX_CHAIN, AS_UINT32, 1), RADIUS(chain.recipe.radius),
        DENSITY(chain.recipe.density), NUMBER("LAST", chain.last_radius, MIN_RADIUS, 1)), .least = 6},
    [COMMAND_CUT] = {"cut", FIELDS(STRING_NUMBER(id)), .least = 1},
    [COMMAND_SNIP] = {"snip", FIELDS(STRING_NUMBER(id)), .least = 1},
    [COMMAND_SLIDE] = {"slide", FIELDS(STRING_NUMBER(pull.id), ANY("DX", pull.to.x), ANY("DY", pull.to.y)), .least = 3},
    [COMMAND_PULL] = {"pull", FIELDS(ID("ID", pull.id, MOST_ID), NEAR("X", "Y", pull.to),
        WITHIN("VX", pull.velocity.x, MAX_SPEED), WITHIN("VY", pull.velocity.y, MAX_SPEED)), .least = 3},
    [COMMAND_STUCK] = {"stuck", FIELDS(PAIR), .least = 2},
    [COMMAND_BURST] = {"burst", FIELDS(PAIR, POSITIVE("ENERGY", pair.energy)), .least = 3},
    [COMMAND_BLAST] = {"blast", FIELDS(ID("ID", pair.a, MOST_ID), POSITIVE("ENERGY", pair.energy)), .least = 2},
    [COMMAND_PRESS] = {"press", .text = "NAME"},
    [COMMAND_RELEASE] = {"release", .text = "NAME"},
    [COMMAND_PLUNGE] = {"plunge", FIELDS(FIELD("POWER", numbers[0], 0, 1, AS_DOUBLE, 1))},
    [COMMAND_ERASE] = {"erase", FIELDS(POINT(grip.at), SLACK), .least = 2},
    [COMMAND_SHIFT] = {"shift", FIELDS(POINT(grip.at), ANY("DX", grip.by.x), ANY("DY", grip.by.y), SLACK,
        NUMBER("SNAP", grip.snap, 0, 1)), .least = 4},
    [COMMAND_PISTON] = {"piston", FIELDS(WITHIN("X", piston.x, MAX_ARENA / 2),
        NUMBER("SPEED", piston.speed, 0, MAX_SPEED)), .least = 2},
    [COMMAND_PISTON_LOAD] = {"piston_load", FIELDS(POSITIVE("PRESSURE", numbers[0]), POSITIVE("MASS", numbers[1])),
        .least = 1},
    [COMMAND_HEAT] = {"heat", FIELDS(POSITIVE("TEMPERATURE", temperature)), .least = 1},
    [COMMAND_GAS] = {"gas", FIELDS(FIELD("COUNT", gas.count, 0, MAX_BODIES, AS_SIZE, 0), RADIUS(gas.radius),
        NUMBER("MASS", gas.mass, 1e-24, MAX_MAGNITUDE), POSITIVE("KT", gas.temperature), STRIP(gas)), .least = 4},
    [COMMAND_SHUFFLE] = {"shuffle", FIELDS(COUNT("SEED", 0, UINT32_MAX),
        {{"STIR", 0, 1, true}, offsetof(Command, numbers[1]), AS_DOUBLE, 0}), .least = 1},
    [COMMAND_HOIST] = {"hoist", FIELDS(COUNT("N", 1, MAX_FIXTURES)), .least = 1},
    [COMMAND_EMPTY] = {.name = "empty"},
    [COMMAND_ARENA] = {"arena", FIELDS(NUMBER("WIDTH", numbers[0], MIN_ARENA, MAX_ARENA),
        NUMBER("HEIGHT", numbers[1], MIN_ARENA, MAX_ARENA)), .least = 2},
    [COMMAND_TUNE] = {"tune", .text = "NUMBER FIELD VALUE"},
    [COMMAND_SHOOT] = {"shoot", FIELDS(WITHIN("DEGREES", numbers[0], 3600)), .least = 1},
    [COMMAND_PLACE] = {"place", .text = "PIECE"},
    [COMMAND_LIFT] = {"lift", FIELDS(ID("NUMBER", id, 2 * MAX_PIECES)), .least = 1},
    [COMMAND_NO_GOAL] = {"no_goal", .text = "KIND ID ..."},
    [COMMAND_WON] = {"won", .text = "MOVES"},
    [COMMAND_STATE] = {"state", FIELDS(POSITIVE("CLOCK", state.clock), ID("NEXT_ID", state.next_id, MOST_ID),
        ID("RANDOM_HIGH", state.random_high, UINT32_MAX), ID("RANDOM_LOW", state.random_low, UINT32_MAX),
        POSITIVE("A", state.own[0]), POSITIVE("B", state.own[1])), .least = 4},
    [COMMAND_FACE] = {"face", FIELDS(SAVED_FACE), .least = 11},
    [COMMAND_GHOST] = {"ghost", FIELDS(SAVED_FACE), .least = 11},
    [COMMAND_PISTON_STATE] = {"piston_state", FIELDS(NUMBER("INSET", piston_state.inset, 0, MAX_ARENA),
        NUMBER("GOAL", piston_state.goal, 0, MAX_ARENA), NUMBER("SPEED", piston_state.speed, 0, MAX_SPEED),
        FIELD("STALLED", piston_state.stalled, 0, 1, AS_BOOL, 0), POSITIVE("LOAD", piston_state.load),
        POSITIVE("MASS", piston_state.mass), WITHIN("VELOCITY", piston_state.velocity, MAX_ARENA)), .least = 3},
    [COMMAND_BALL] = {"ball", FIELDS(MOTION(motion)), .least = 6},
    [COMMAND_SPHERE] = {"sphere", FIELDS(ID("ID", sphere.id, MOST_ID), MOTION(sphere.motion),
        NUMBER("RADIUS", sphere.radius, 1e-4, 0.5), POSITIVE("LOAD_X", sphere.wall_loads.x),
        POSITIVE("LOAD_Y", sphere.wall_loads.y), POSITIVE("LOAD_Z", sphere.wall_loads.z)), .least = 8},
    [COMMAND_CONTACT] = {"contact", FIELDS(ID("A", contact.a, MAX_BODIES), ID("B", contact.b, MAX_BODIES),
        POSITIVE("LOAD", contact.load)), .least = 3},
    [COMMAND_PREDATOR] = {"predator", FIELDS(MOTION(motion)), .least = 6},
    [COMMAND_COLLISIONS] = {"collisions", FIELDS(FIELD("COUNT", collisions, 0, 9e15, AS_INT64, 0)), .least = 1},
};

const NumberRange edit_ranges[EDIT_FIELDS] = {
    [EDIT_X] = {"x", -MAX_MAGNITUDE, MAX_MAGNITUDE, false}, [EDIT_VX] = {"vx", -MAX_SPEED, MAX_SPEED, false},
    [EDIT_Y] = {"y", -MAX_MAGNITUDE, MAX_MAGNITUDE, false}, [EDIT_VY] = {"vy", -MAX_SPEED, MAX_SPEED, false},
    [EDIT_Z] = {"z", -MAX_MAGNITUDE, MAX_MAGNITUDE, false}, [EDIT_VZ] = {"vz", -MAX_SPEED, MAX_SPEED, false},
    [EDIT_RADIUS] = {"radius", MIN_RADIUS, 1, false},
    [EDIT_DENSITY] = {"density", MIN_DENSITY, MAX_DENSITY, false},
    [EDIT_MASS] = {"mass", 1e-24, MAX_MAGNITUDE, false},
    [EDIT_GENERATION] = {"generation", 1, MAX_GENERATION, true},
    [EDIT_SPEED] = {"speed", 0, MAX_SPEED, false},
    [EDIT_ANGLE] = {"angle", -3600, 3600, false},
};
/* clang-format on */

const char *command_name(CommandKind kind) {
    return specs[kind].name;
}

static double load(const Command *command, const Field *field) {
    const void *member = (const char *)command + field->offset;
    switch (field->storage) {
    case AS_UINT32:
        return *(const uint32_t *)member;
    case AS_INT64:
        return (double)*(const int64_t *)member;
    case AS_SIZE:
        return (double)*(const size_t *)member;
    case AS_BOOL:
        return *(const bool *)member;
    case AS_OWN_MASS:
        return command->face.has_own_mass;
    default:
        return *(const double *)member;
    }
}

static void store(Command *command, const Field *field, double value) {
    void *member = (char *)command + field->offset;
    if (field->storage == AS_UINT32)
        *(uint32_t *)member = (uint32_t)value;
    else if (field->storage == AS_INT64)
        *(int64_t *)member = (int64_t)value;
    else if (field->storage == AS_SIZE)
        *(size_t *)member = (size_t)value;
    else if (field->storage == AS_BOOL)
        *(bool *)member = value != 0;
    else if (field->storage == AS_OWN_MASS)
        command->face.has_own_mass = value != 0;
    else
        *(double *)member = value;
}

/* Optional fields at the end are left out while they have their usual values, sign and all. */
static int fields_needed(const Command *command) {
    const CommandSpec *spec = &specs[command->kind];
    int count = spec->most;
    for (; count > spec->least; count--) {
        double value = load(command, &spec->fields[count - 1]), usual = spec->fields[count - 1].usual;
        if (value != usual || !signbit(value) != !signbit(usual))
            break;
    }
    return count;
}

static bool find_kind(const char *name, CommandKind *kind, Error *error) {
    CommandKind nearest = 0;
    for (*kind = 0; *kind < COMMAND_KINDS; (*kind)++)
        if (strcasecmp(name, specs[*kind].name) == 0)
            return true;
    for (CommandKind other = 0; other < COMMAND_KINDS; other++)
        if (text_distance(name, specs[other].name) < text_distance(name, specs[nearest].name))
            nearest = other;
    if (!*name)
        return error_set(error, "expected a command, such as click, spawn, set or mode");
    return error_set(error, "unknown command '%.40s'; the nearest is %s", name, specs[nearest].name);
}

static bool explain_usage(const CommandSpec *spec, int found, Error *error) {
    char usage[200];
    text_format(usage, sizeof usage, "%s", spec->name_at ? " NAME" : "");
    for (int i = 0; i < spec->most; i++)
        text_append(usage, sizeof usage, " %s%s%s", i == spec->least ? "[" : "", spec->fields[i].range.name,
                    i + 1 == spec->most && i >= spec->least ? "]" : "");
    return error_set(error, "%s has %d number%s here; expected %s%s", spec->name, found, found == 1 ? "" : "s",
                     spec->name, usage);
}

static bool parse_numbers(const CommandSpec *spec, char *rest, Command *command, Error *error) {
    int found = 0;
    for (const char *word; *(word = text_take_value(&rest)); found++) {
        double value = 0;
        if (found < spec->most && !number_parse(word, &spec->fields[found].range, &value, error))
            return false;
        if (found < spec->most)
            store(command, &spec->fields[found], value);
    }
    for (int i = found; i < spec->most; i++)
        store(command, &spec->fields[i], spec->fields[i].usual);
    return (found >= spec->least && found <= spec->most) || explain_usage(spec, found, error);
}

static bool parse_name(const CommandSpec *spec, char **rest, char *name, Error *error) {
    const char *word = text_take_value(rest);
    if (!*word)
        return explain_usage(spec, 0, error);
    if (!fixture_name_is_valid(word))
        return error_set(error, "NAME is '%.40s'; expected at most %d letters, digits and _", word, MAX_NAME_BYTES);
    text_format(name, MAX_NAME_BYTES + 1, "%s", word);
    return true;
}

static bool parse_edit(char *rest, Command *command, Error *error) {
    double value = 0;
    if (!number_parse(text_take_value(&rest), &specs[COMMAND_EDIT].fields[0].range, &value, error))
        return false;
    command->edit.id = (uint32_t)value;
    for (const char *name; *(name = text_take_value(&rest));) {
        EditField field = 0;
        while (field < EDIT_FIELDS && strcasecmp(name, edit_ranges[field].name) != 0)
            field++;
        if (field == EDIT_FIELDS)
            return error_set(
                error, "'%.40s' is not a field; expected x y z vx vy vz speed angle radius density mass or generation",
                name);
        if (!number_parse(text_take_value(&rest), &edit_ranges[field], &value, error))
            return false;
        edit_set(&command->edit, field, value);
    }
    return command->edit.given || error_set(error, "expected edit ID FIELD VALUE ...");
}

/* Words for people, which may be empty, and are quoted. */
static bool is_prose(CommandKind kind) {
    return kind == COMMAND_CAPTION || kind == COMMAND_TITLE || kind == COMMAND_CHAPTER;
}

/* Words that another part of the program takes apart. */
static bool has_its_own_words(CommandKind kind) {
    return kind == COMMAND_SOLUTION || kind == COMMAND_WON || kind == COMMAND_PLACE || kind == COMMAND_GOAL ||
           kind == COMMAND_NO_GOAL || kind == COMMAND_TUNE || kind == COMMAND_PRESS || kind == COMMAND_RELEASE;
}

/* A lesson's words may say "cart #2", so there only a # that stands alone, after any quotes, begins a comment. */
static void cut_lesson_comment(char *text) {
    for (char *at = strrchr(text, '"') ? strrchr(text, '"') : text; (at = strchr(at, '#')); at++) {
        if ((at == text || at[-1] == ' ') && (!at[1] || at[1] == ' ')) {
            *at = '\0';
            return;
        }
    }
}

static bool parse_text(const CommandSpec *spec, char *rest, Command *command, Error *error) {
    const char *text;
    if (command->kind >= COMMAND_LESSON && command->kind <= COMMAND_LEAVE) {
        cut_lesson_comment(rest);
        command->text = memory_copy_text(text_trim(rest));
        return true;
    }
    if (command->kind == COMMAND_SET) {
        char *value = rest + strcspn(rest, " =");
        text_cut_ini_comment(value + strspn(value, " ="));
        text = text_trim(rest);
    } else if (has_its_own_words(command->kind)) {
        text_cut_comment(rest);
        text = text_trim(rest);
    } else {
        text = text_unquote(text_cut_ini_comment(rest));
    }
    uint64_t seed;
    if (!*text && !is_prose(command->kind) && command->kind != COMMAND_SOLUTION)
        return error_set(error, "expected %s %s", spec->name, spec->text);
    if (command->kind == COMMAND_SEED && !number_parse_seed(text, &seed, error))
        return false;
    command->text = memory_copy_text(text);
    return true;
}

bool command_parse(char *line, Command *command, Error *error) {
    memset(command, 0, sizeof *command);
    size_t name_length = strcspn(line, " #");
    if (line[name_length] == '#')
        line[name_length] = '\0';
    if (!find_kind(text_take_word(&line), &command->kind, error))
        return false;
    const CommandSpec *spec = &specs[command->kind];
    if (spec->text)
        return parse_text(spec, line, command, error);
    text_cut_comment(line);
    if (spec->name_at && !parse_name(spec, &line, (char *)command + spec->name_at, error))
        return false;
    return command->kind == COMMAND_EDIT ? parse_edit(line, command, error) : parse_numbers(spec, line, command, error);
}

bool command_check(const Command *command, Error *error) {
    const CommandSpec *spec = &specs[command->kind];
    for (int i = 0, count = fields_needed(command); i < count; i++)
        if (!number_check(load(command, &spec->fields[i]), &spec->fields[i].range, error))
            return false;
    for (EditField field = 0; command->kind == COMMAND_EDIT && field < EDIT_FIELDS; field++)
        if (command->edit.given & EDIT_BIT(field) &&
            !number_check(command->edit.values[field], &edit_ranges[field], error))
            return false;
    return true;
}

static void write_word(Bytes *text, const char *word) {
    array_push(text, ' ');
    bytes_append(text, word, strlen(word));
}

void command_write(Bytes *text, const Command *command) {
    const CommandSpec *spec = &specs[command->kind];
    bytes_append(text, spec->name, strlen(spec->name));
    if (spec->name_at)
        write_word(text, (const char *)command + spec->name_at);
    for (int i = 0, count = fields_needed(command); i < count; i++)
        number_add_word(text, load(command, &spec->fields[i]));
    for (EditField field = 0; command->kind == COMMAND_EDIT && field < EDIT_FIELDS; field++) {
        if (command->edit.given & EDIT_BIT(field)) {
            write_word(text, edit_ranges[field].name);
            number_add_word(text, command->edit.values[field]);
        }
    }
    if (command->kind == COMMAND_VIEW || command->kind == COMMAND_COMPARE || is_prose(command->kind)) {
        text_add_quoted(text, command->text);
    } else if (command->text && *command->text) {
        write_word(text, command->text);
    }
    array_push(text, '\n');
}

static void add_line(void *text, const Command *command) {
    command_write(text, command);
}

CommandSink command_text_sink(Bytes *text) {
    return (CommandSink){add_line, text};
}
