#include "modes/faces/fixture_values.h"

#include "modes/faces/faces_commands.h"
#include "modes/faces/fixture_picture.h"
#include "modes/faces/fixture_shift.h"
#include "modes/faces/string_commands.h"

#include <string.h>

/* A table of settings cannot hold a source's count, which has 64 bits, or a flipper's name. */
typedef struct {
    Fixture fixture;
    double left;
    int side; /* in the order of `sides`, which it is past for any other name */
} Values;

_Static_assert(sizeof(Values) <= sizeof((FixtureFacts){0}.values), "the facts have room for them");

#define AT(member) offsetof(Values, fixture.member)
#define PLACE(name, member, words)                                                                                     \
    { NUMBER(name, AT(member), "0", -MAX_FIXTURE_REACH, MAX_FIXTURE_REACH), .label = (words), .unit = "m" }

static const Setting wall_rows[] = {PLACE("x1", wall.from.x, "From x"), PLACE("y1", wall.from.y, "From y"),
                                    PLACE("x2", wall.to.x, "To x"), PLACE("y2", wall.to.y, "To y")};

static const Setting peg_rows[] = {
    {NUMBER("radius", AT(peg.radius), "0.05", MIN_RADIUS, MAX_FIXTURE_REACH), .label = "Radius", .unit = "m",
     .from = 0.005, .to = 0.5},
    {NUMBER("kick", AT(peg.kick), "0", 0, MAX_SPEED), .help = "the speed that it adds; above 0 it is a bumper",
     .label = "Kick", .unit = "m/s", .to = 5},
    {NUMBER("top", AT(peg.top), "usual", 0.001, MAX_SPEED), .choices = "usual",
     .help = "no kick takes a face past this; usually 6 m/s, or three kicks", .label = "Top speed", .unit = "m/s"},
    PLACE("x", peg.centre.x, "x"),
    PLACE("y", peg.centre.y, "y"),
};

static const Setting region_rows[] = {PLACE("x1", region.box.low.x, "Left"), PLACE("x2", region.box.high.x, "Right"),
                                      PLACE("y1", region.box.low.y, "Bottom"), PLACE("y2", region.box.high.y, "Top")};

static const Setting source_rows[] = {
    {NUMBER("rate", AT(source.rate), "2", 1e-6, 1e6), .label = "Faces a second", .from = 0.2, .to = 100},
    {NUMBER("count", offsetof(Values, left), "100", 0, MAX_MAGNITUDE), .help = "how many more it will make",
     .label = "Faces left"},
    {NUMBER("radius", AT(source.recipe.radius), "0.04", MIN_RADIUS, 1), .help = "of the faces that it makes",
     .label = "Radius", .unit = "m", .from = 0.005, .to = 0.3},
    {NUMBER("spread", AT(source.spread), "0", 0, MAX_MAGNITUDE),
     .help = "how far each may turn from the arrow, either way", .label = "Spread", .unit = "rad", .to = PI},
    {NUMBER("vx", AT(source.recipe.velocity.x), "0", -MAX_SPEED, MAX_SPEED), .label = "Speed across", .unit = "m/s"},
    {NUMBER("vy", AT(source.recipe.velocity.y), "0", -MAX_SPEED, MAX_SPEED), .label = "Speed upward", .unit = "m/s"},
    {NUMBER("density", AT(source.recipe.density), "1", MIN_DENSITY, MAX_DENSITY), .label = "Density",
     .unit = "kg/m\u00B2"},
};

#define SIZE(name, member, words)                                                                                      \
    {                                                                                                                  \
        NUMBER(name, AT(member), "0.2", MIN_RADIUS, MAX_FIXTURE_REACH), .label = (words), .unit = "m", .from = 0.02,   \
                                                                        .to = 2                                        \
    }
#define DEGREES(name, member, words)                                                                                   \
    {                                                                                                                  \
        NUMBER(name, AT(member), "0", -3600, 3600), .help = "anticlockwise from the right", .label = (words),          \
                                                    .unit = "\u00B0"                                                   \
    }

static const Setting arc_rows[] = {SIZE("radius", arc.radius, "Radius"), DEGREES("from", arc.from, "From"),
                                   DEGREES("to", arc.to, "To"), PLACE("x", arc.centre.x, "Centre x"),
                                   PLACE("y", arc.centre.y, "Centre y")};

static const Setting spinner_rows[] = {
    {NUMBER("rate", AT(rotor.rate), "3", -MAX_SPINNER_RATE, MAX_SPINNER_RATE), .help = "above 0 it turns anticlockwise",
     .label = "Rate", .unit = "rad/s", .from = -12, .to = 12},
    {WHOLE("blades", AT(rotor.blades), "2", 1, MAX_BLADES), .label = "Blades", .to = MAX_BLADES},
    SIZE("radius", rotor.radius, "Radius"),
    DEGREES("angle", rotor.angle, "Angle"),
    PLACE("x", rotor.pivot.x, "x"),
    PLACE("y", rotor.pivot.y, "y"),
};

static const char *const sides[] = {"left", "right"};

static const Setting flipper_rows[] = {
    SIZE("length", rotor.radius, "Length"),
    DEGREES("rest", rotor.rest, "At rest"),
    DEGREES("raised", rotor.raised, "Raised"),
    PLACE("x", rotor.pivot.x, "x"),
    PLACE("y", rotor.pivot.y, "y"),
    {CHOICE("side", offsetof(Values, side), "left", "left right"), .help = "which key works it", .label = "Side"},
};

static const Setting plunger_rows[] = {
    {NUMBER("radius", AT(source.recipe.radius), "0.04", MIN_RADIUS, 1), .help = "of the faces that it sends",
     .label = "Radius", .unit = "m", .from = 0.005, .to = 0.3},
    {NUMBER("vx", AT(source.recipe.velocity.x), "0", -MAX_SPEED, MAX_SPEED), .label = "Speed across", .unit = "m/s"},
    {NUMBER("vy", AT(source.recipe.velocity.y), "0", -MAX_SPEED, MAX_SPEED), .label = "Speed upward", .unit = "m/s"},
    {NUMBER("density", AT(source.recipe.density), "1", MIN_DENSITY, MAX_DENSITY), .label = "Density",
     .unit = "kg/m\u00B2"},
};

static const struct {
    const char *title;
    SettingTable table;
} kinds[FIXTURE_KINDS] = {
    [FIXTURE_WALL] = {"Wall", TABLE(wall_rows)},          [FIXTURE_PEG] = {"Peg", TABLE(peg_rows)},
    [FIXTURE_ZONE] = {"Zone", TABLE(region_rows)},        [FIXTURE_DRAIN] = {"Drain", TABLE(region_rows)},
    [FIXTURE_SOURCE] = {"Source", TABLE(source_rows)},    [FIXTURE_ARC] = {"Arc", TABLE(arc_rows)},
    [FIXTURE_SPINNER] = {"Spinner", TABLE(spinner_rows)}, [FIXTURE_FLIPPER] = {"Flipper", TABLE(flipper_rows)},
    [FIXTURE_PLUNGER] = {"Plunger", TABLE(plunger_rows)},
};

static Values values_of(const Fixture *fixture) {
    Values values = {*fixture, fixture->kind == FIXTURE_SOURCE ? (double)fixture->source.left : 0, 0};
    while (fixture->kind == FIXTURE_FLIPPER && values.side < (int)COUNT_OF(sides) &&
           strcmp(fixture->rotor.name, sides[values.side]) != 0)
        values.side++;
    return values;
}

static SettingTable table_of(const Values *values) {
    SettingTable table = kinds[values->fixture.kind].table;
    table.count -= values->side == (int)COUNT_OF(sides);
    return table;
}

/* ---- Strings have numbers of their own. As something that is chosen, one has this added to its number. ---- */

#define CHOSEN_STRING (UINT32_C(1) << 31)
#define STRING_WORD "string"

static const Setting string_rows[] = {
    {NUMBER("length", offsetof(StringPlan, length), "0.5", MIN_RADIUS, MAX_STRING_LENGTH),
     .help = "one that is too short draws its face in", .label = "Length", .unit = "m", .from = 0.05, .to = 4},
    {NUMBER("x", offsetof(StringPlan, anchor.x), "0", -MAX_FIXTURE_REACH, MAX_FIXTURE_REACH), .label = "Hung at x",
     .unit = "m"},
    {NUMBER("y", offsetof(StringPlan, anchor.y), "0", -MAX_FIXTURE_REACH, MAX_FIXTURE_REACH), .label = "Hung at y",
     .unit = "m"},
};

static SettingTable table_of_string(const Tie *string) {
    return (SettingTable){string_rows, string->ends[1] == NO_BODY ? COUNT_OF(string_rows) : 1};
}

static const Tie *chosen_string(const Faces *world, uint32_t id) {
    return id > CHOSEN_STRING ? faces_find_string(world, id - CHOSEN_STRING) : NULL;
}

static bool describe_string(const Faces *world, const Tie *string, FixtureFacts *facts) {
    Segment ends = faces_tie_ends(world, string);
    StringPlan plan = faces_plan_of(world, string);
    *facts = (FixtureFacts){"String", .bounds = box_between(ends.from, ends.to), .table = table_of_string(string)};
    text_format(facts->name, sizeof facts->name, STRING_WORD " %u", string->number);
    memcpy(facts->values, &plan, sizeof plan);
    return true;
}

/* ---- Choosing and tuning either ---- */

uint32_t fixtures_pick(const ToolUse *use) {
    Gripped gripped =
        faces_gripped(use->world, vec2_from_vec3(camera_unproject(use->camera, use->pixel)), tool_reach(use));
    return gripped.fixture ? gripped.fixture->id : gripped.string ? CHOSEN_STRING + gripped.string->number : 0;
}

bool fixtures_describe_one(const void *world, uint32_t id, FixtureFacts *facts) {
    if (chosen_string(world, id))
        return describe_string(world, chosen_string(world, id), facts);
    const Fixture *fixture = faces_find_fixture(world, id);
    if (!fixture)
        return false;
    Values values = values_of(fixture);
    *facts = (FixtureFacts){
        .bounds = fixture_bounds(fixture), .makes_bodies = fixture->kind == FIXTURE_SOURCE, .table = table_of(&values)};
    text_format(facts->name, sizeof facts->name, "%u", id);
    memcpy(facts->values, &values, sizeof values);
    text_format(facts->title, sizeof facts->title, "%s",
                fixture_kick(fixture).speed > 0 ? "Bumper" : kinds[fixture->kind].title);
    if (fixture_is_region(fixture))
        text_append(facts->title, sizeof facts->title, " %s", fixture->region.name);
    else if (values.side == (int)COUNT_OF(sides))
        text_append(facts->title, sizeof facts->title, " %s", fixture->rotor.name);
    return true;
}

void fixtures_draw_chosen(const void *world, uint32_t id, const Stage *stage) {
    const Fixture *fixture = faces_find_fixture(world, id);
    const Tie *string = chosen_string(world, id);
    if (string)
        string_draw(faces_tie_ends(world, string), string->length, false, stage->palette->good, stage);
    if (string && string->ends[1] == NO_BODY)
        handle_draw(string->anchor, stage);
    if (!fixture)
        return;
    fixture_draw_outline(fixture, stage->palette->good, stage);
    if (!fixture_is_in_a_curve(world, fixture))
        fixture_draw_handles(fixture, stage);
}

static bool take_number(char **rest, uint32_t *number, Error *error) {
    double value = 0;
    bool good = number_parse(text_take_value(rest), &(NumberRange){"NUMBER", 1, UINT32_MAX, true}, &value, error);
    *number = (uint32_t)value;
    return good;
}

/* Takes "FIELD VALUE", and returns the field's row, or NULL. */
static const Setting *take_field(char *rest, SettingTable table, void *values, Error *error) {
    const char *name = text_take_value(&rest);
    const Setting *found = setting_table_find(table, name);
    if (found)
        return setting_parse(found, values, text_trim(rest), error) ? found : NULL;
    error_set(error, "'%.40s' is not one of its fields; expected", name);
    FOR_EACH_ROW (const Setting, row, &table)
        text_append(error->text, sizeof error->text, " %s", row->name);
    return NULL;
}

bool fixture_tuned(const Faces *world, const Command *tune, Fixture *tuned, Error *error) {
    char words[256], *rest = text_format(words, sizeof words, "%s", tune->text);
    uint32_t id;
    if (!take_number(&rest, &id, error))
        return false;
    const Fixture *fixture = faces_find_fixture(world, id);
    if (!fixture)
        return error_set(error, "there is no fixture %u", id);
    Values values = values_of(fixture);
    const Setting *row = take_field(rest, table_of(&values), &values, error);
    if (!row)
        return false;
    *tuned = values.fixture;
    if (row->offset == offsetof(Values, side))
        text_format(tuned->rotor.name, sizeof tuned->rotor.name, "%s", sides[values.side]);
    if (tuned->kind == FIXTURE_FLIPPER && row->offset == AT(rotor.rest))
        tuned->rotor.angle = flipper_goal(&tuned->rotor);
    if (tuned->kind == FIXTURE_SOURCE) {
        tuned->source.left = llround(values.left);
        /* Or a quicker one would first sit out the wait of its old rate. */
        tuned->source.wait =
            row == source_rows ? lesser(tuned->source.wait, 1 / tuned->source.rate) : tuned->source.wait;
    }
    return true;
}

static bool tune_string(Change *change, char *rest) {
    uint32_t number;
    if (!take_number(&rest, &number, change->error))
        return false;
    const Tie *string = faces_find_string(change->world, number);
    if (!string)
        return error_set(change->error, "there is no string %u", number);
    StringPlan plan = faces_plan_of(change->world, string);
    return take_field(rest, table_of_string(string), &plan, change->error) && strings_tie(change, plan);
}

bool fixtures_apply_tune(Change *change, const Command *command) {
    char words[256], *rest = text_format(words, sizeof words, "%s", command->text);
    Fixture tuned = {0};
    faces_count_sweeps(change->world, 1);
    if (strcmp(text_take_value(&rest), STRING_WORD) == 0)
        return tune_string(change, rest);
    return fixture_tuned(change->world, command, &tuned, change->error) &&
           fixtures_report(change, faces_replace_fixture(change->world, tuned));
}
