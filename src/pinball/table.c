#include "pinball/table.h"

#include "formats/script.h"
#include "modes/faces/faces_commands.h"

#include <string.h>

static bool check(const Faces *world, Error *error) {
    const Fixture *plunger = faces_plunger(world);
    if (!plunger)
        return error_set(error, "a pinball table needs a plunger");
    if (world->is_open)
        return error_set(error, "a pinball table needs closed sides");
    if (world->faces.count > MAX_TABLE_FACES || world->fixtures.count > MAX_TABLE_FIXTURES)
        return error_set(error, "this is over the limit of %d faces and %d fixtures on a pinball table",
                         MAX_TABLE_FACES, MAX_TABLE_FIXTURES);
    return faces_preview_under(world, &(FaceRules){.ghosts = true}, plunger->source.at,
                               plunger->source.recipe.radius) == BOUNCE_OK ||
           error_set(error, "the plunger has no room for a ball; move it clear of the walls");
}

/* Takes away the traces of someone's trying it out. */
static void tidy(Faces *world) {
    Source plunger = faces_plunger(world)->source;
    for (size_t i = world->faces.count; i-- > 0;)
        if (face_is_on_plunger(&world->faces.items[i], &plunger))
            faces_remove(world, &world->faces.items[i]);
    FOR_EACH (Fixture, fixture, &world->fixtures)
        if (fixture->kind == FIXTURE_DRAIN)
            fixture->region.drained = 0;
    world->contacts.count = world->exits.count = 0;
}

/* With `all`, also those that have their usual values. */
static void describe_rules(const FacesRules *rules, bool all, CommandSink sink) {
    FacesRules usual = {0};
    setting_table_reset(faces_mode.rules, &usual);
    FOR_EACH_ROW (const Setting, row, &faces_mode.rules) {
        char assignment[ASSIGNMENT_BYTES];
        if (!row->restarts && (all || setting_number(row, rules) != setting_number(row, &usual)))
            command_send(sink, command_with_text(COMMAND_SET, setting_assignment(row, rules, assignment)));
    }
}

static void add_unless_state(void *text, const Command *command) {
    if (command->kind != COMMAND_STATE)
        command_write(text, command);
}

/* The FNV-1a hash of its text. That leaves out the clock and the seed; and the usual rules, so that a new rule in a
 * later version changes no key. */
static uint64_t key_of(const PinballTable *table) {
    Bytes text = {0};
    CommandSink sink = {add_unless_state, &text};
    uint64_t hash = UINT64_C(14695981039346656037);
    describe_rules(&table->rules, false, sink);
    faces_describe(&table->world, sink);
    FOR_EACH (const char, byte, &text)
        hash = (hash ^ (uint8_t)*byte) * UINT64_C(1099511628211);
    array_free(&text);
    return hash;
}

bool table_make(PinballTable *table, const Faces *world, const FacesRules *rules, Error *error) {
    if (!check(world, error))
        return false;
    faces_copy(&table->world, world);
    tidy(&table->world);
    table->rules = *rules;
    table->rules.physics.halt = BOUNCE_HALT_NEVER;
    table->key = key_of(table);
    return true;
}

void table_copy(PinballTable *to, const PinballTable *from) {
    Faces own = to->world;
    faces_copy(&own, &from->world);
    *to = *from;
    to->world = own;
}

void table_free(PinballTable *table) {
    faces_free(&table->world);
    *table = (PinballTable){0};
}

void table_describe(const PinballTable *table, CommandSink sink) {
    if (table->caption[0])
        command_send(sink, command_with_text(COMMAND_CAPTION, table->caption));
    faces_describe(&table->world, sink);
}

void table_write(Bytes *text, const PinballTable *table, bool as_a_game) {
    CommandSink sink = command_text_sink(text);
    script_write_header(text, SCRIPT_SCENE, false);
    command_send(sink, command_with_text(COMMAND_MODE, faces_mode.name));
    describe_rules(&table->rules, true, sink);
    command_send(sink, (Command){.kind = COMMAND_CLEAR});
    command_send(sink, command_with_text(COMMAND_TITLE, table->title));
    table_describe(table, sink);
    if (as_a_game)
        command_send(sink, (Command){.kind = COMMAND_PINBALL});
    command_send(sink, (Command){.kind = COMMAND_END});
}
