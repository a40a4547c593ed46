#include "modes/faces/fixture_values.h"

#include "modes/faces/faces_commands.h"
#include "modes/faces/faces_picture.h"

#include <string.h>

/* A table of settings cannot hold a source's count, which has 64 bits. */
typedef struct {
    Fixture fixture;
    double left;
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

static const struct {
    const char *title;
    SettingTable table;
} kinds[FIXTURE_KINDS] = {
    [FIXTURE_WALL] = {"Wall", TABLE(wall_rows)},       [FIXTURE_PEG] = {"Peg", TABLE(peg_rows)},
    [FIXTURE_ZONE] = {"Zone", TABLE(region_rows)},     [FIXTURE_DRAIN] = {"Drain", TABLE(region_rows)},
    [FIXTURE_SOURCE] = {"Source", TABLE(source_rows)},
};

static Values values_of(const Fixture *fixture) {
    return (Values){*fixture, fixture->kind == FIXTURE_SOURCE ? (double)fixture->source.left : 0};
}

uint32_t fixtures_pick(const ToolUse *use) {
    const Fixture *fixture =
        faces_fixture_at(use->world, vec2_from_vec3(camera_unproject(use->camera, use->pixel)), tool_reach(use));
    return fixture ? fixture->id : 0;
}

bool fixtures_describe_one(const void *world, uint32_t id, FixtureFacts *facts) {
    const Fixture *fixture = faces_find_fixture(world, id);
    if (!fixture)
        return false;
    Values values = values_of(fixture);
    *facts = (FixtureFacts){.bounds = fixture_bounds(fixture),
                            .makes_bodies = fixture->kind == FIXTURE_SOURCE,
                            .table = kinds[fixture->kind].table};
    memcpy(facts->values, &values, sizeof values);
    text_format(facts->title, sizeof facts->title, "%s",
                fixture_kick(fixture).speed > 0 ? "Bumper" : kinds[fixture->kind].title);
    if (fixture_is_region(fixture))
        text_append(facts->title, sizeof facts->title, " %s", fixture->region.name);
    return true;
}

void fixtures_draw_chosen(const void *world, uint32_t id, const Stage *stage) {
    const Fixture *fixture = faces_find_fixture(world, id);
    if (!fixture)
        return;
    fixture_draw_outline(fixture, stage->palette->good, stage);
    fixture_draw_handles(fixture, stage);
}

static bool complain_of_field(const char *name, SettingTable table, Error *error) {
    error_set(error, "'%.40s' is not one of its fields; expected", name);
    FOR_EACH_ROW (const Setting, row, &table)
        text_append(error->text, sizeof error->text, " %s", row->name);
    return false;
}

bool fixture_tuned(const Faces *world, const Command *tune, Fixture *tuned, Error *error) {
    char words[256], *rest = text_format(words, sizeof words, "%s", tune->text);
    double id = 0;
    if (!number_parse(text_take_value(&rest), &(NumberRange){"NUMBER", 1, UINT32_MAX, true}, &id, error))
        return false;
    const Fixture *fixture = faces_find_fixture(world, (uint32_t)id);
    if (!fixture)
        return error_set(error, "there is no fixture %.0f", id);
    const char *name = text_take_value(&rest);
    const Setting *row = setting_table_find(kinds[fixture->kind].table, name);
    if (!row)
        return complain_of_field(name, kinds[fixture->kind].table, error);
    Values values = values_of(fixture);
    if (!setting_parse(row, &values, text_trim(rest), error))
        return false;
    *tuned = values.fixture;
    if (tuned->kind == FIXTURE_SOURCE) {
        tuned->source.left = llround(values.left);
        /* Or a quicker one would first sit out the wait of its old rate. */
        tuned->source.wait =
            row == source_rows ? lesser(tuned->source.wait, 1 / tuned->source.rate) : tuned->source.wait;
    }
    return true;
}

bool fixtures_apply_tune(Change *change, const Command *command) {
    Fixture tuned = {0};
    faces_count_sweeps(change->world, 1);
    return fixture_tuned(change->world, command, &tuned, change->error) &&
           fixtures_report(change, faces_replace_fixture(change->world, tuned));
}
