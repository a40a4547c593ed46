#include "game/level_scene.h"

#include "formats/command_text.h"
#include "formats/parameters.h"
#include "modes/faces/faces_commands.h"
#include "settings/settings.h"

enum { MOST_COSTLY = 100 };

const char *level_scene_obstacle(BounceStatus fit) {
    return fit == BOUNCE_OUTSIDE ? "the boundary" : fit == BOUNCE_BLOCKED ? "a wall or a peg" : "a face";
}

static bool check_count(size_t faces, Error *error) {
    return faces <= MAX_LEVEL_FACES ||
           error_set(error, "that would pass the limit of %d faces in a level", MAX_LEVEL_FACES);
}

static bool spend(LevelScene *scene, const char *what, Error *error) {
    return ++scene->costly <= MOST_COSTLY ||
           error_set(error, "a level may have at most %d commands that go through the whole world, as %s does",
                     MOST_COSTLY, what);
}

/* Looks and the rules of other modes are passed over, so that any saved scene of faces can be the start of a level. */
static bool set_rule(LevelScene *scene, const char *text, Error *error) {
    Level *level = scene->level;
    Assignment assignment;
    if (!assignment_parse(text, &assignment, error))
        return false;
    const SettingEntry *entry = assignment.entry;
    if (entry->kind == SETTING_PREFERENCE)
        return error_set(error, "a level may not set %s", entry->setting.name);
    if (entry->kind != SETTING_RULE || modes[entry->mode] != &faces_mode)
        return true;
    int fill = level->rules.fill;
    if (!setting_parse(&faces_mode.rules.rows[entry->row], &level->rules, assignment.value, error))
        return false;
    if (level->rules.fill == fill || level->rules.fill == 0)
        return true;
    if (!check_count((size_t)level->rules.fill, error) || !spend(scene, entry->setting.name, error))
        return false;
    return faces_mode.world->refill(&level->world, &level->rules) ||
           error_set(error, "there is no room for %d faces", level->rules.fill);
}

static bool change_world(LevelScene *scene, const Command *command, Error *error) {
    Level *level = scene->level;
    CommandKind kind = command->kind;
    const ModeCommand *handler = mode_command(&faces_mode, kind);
    if (!handler)
        return error_set(error, "%s has no meaning in a level", command_name(kind));
    bool is_cheap = handler->adds_a_body || (kind >= COMMAND_WALL && kind <= COMMAND_SOURCE);
    size_t more = kind == COMMAND_FILL || kind == COMMAND_CROWD ? command->fill.count : handler->adds_a_body;
    size_t before = level->world.faces.count;
    Change change = {&level->world, &level->rules, .error = error};
    if (!check_count(before + more, error) || (!is_cheap && !spend(scene, command_name(kind), error)) ||
        !handler->apply(&change, command))
        return false;
    if (kind == COMMAND_SPAWN && level->world.faces.count == before) /* in a scene it is passed over, and ids shift */
        return error_set(
            error, "this face overlaps %s",
            level_scene_obstacle(faces_preview(&level->world, command->spawn.at, command->spawn.recipe.radius)));
    return true;
}

bool level_scene_apply(LevelScene *scene, const Command *command, Error *error) {
    Level *level = scene->level;
    uint64_t seed = 0;
    int mode;
    switch (command->kind) {
    case COMMAND_MODE:
        mode = mode_find(command->text, error);
        return mode >= 0 && (modes[mode] == &faces_mode || error_set(error, "a level is a world of faces"));
    case COMMAND_SET:
        return set_rule(scene, command->text, error);
    case COMMAND_SEED:
        if (!number_parse_seed(command->text, &seed, error))
            return false;
        level->world.core.random = random_stream(seed, STREAM_FACES);
        return change_world(scene, &(Command){.kind = COMMAND_RESTART}, error);
    case COMMAND_CAPTION:
        text_format(level->caption, sizeof level->caption, "%s", command->text);
        return true;
    case COMMAND_CLICK:
        return change_world(scene, (Command[]){faces_spawn_command(command->at, DEFAULT_RECIPE)}, error);
    case COMMAND_COLLISIONS:
    case COMMAND_END:
        return true;
    default:
        return change_world(scene, command, error);
    }
}

bool level_scene_finish(LevelScene *scene, Error *error) {
    Level *level = scene->level;
    level_clear_goals(level);
    for (size_t i = 1; i < level->goals.count; i++)
        if (level->goals.items[i].face == level->goals.items[i - 1].face)
            return error_set(error, "two faces have the id %u", level->goals.items[i].face);
    return true;
}
