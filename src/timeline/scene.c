#include "timeline/scene.h"

#include "formats/command.h"
#include "level/level_mode.h"
#include "pinball/referee.h"

/* What opening a scene may cost. A few lines can ask for minutes of work, and a link may come from anyone.
 * Work is counted, never timed. Each mode has its own share, as a saved scene may hold them all. */

/* In looks at one body. The whole takes about a second. */
#define MOST_LOOKS 1e8
#define LOOKS_TO_SWEEP 4.0        /* for each body, in a line that goes through the world */
#define FREE_LOOKS_FOR_ONE 1000.0 /* for a line that adds one body, so that no saved world is too large */
#define FREE_LOOKS_IN_A_CROWD 100.0
#define LEAST_START 200.0 /* bodies: starting afresh counts as making at least so many */

/* How many bodies a mode starts with: the largest of the rules that restart it. */
static double bodies_at_start(const Mode *mode, const ModeRules *rules) {
    double count = LEAST_START;
    FOR_EACH_ROW (const Setting, row, &mode->rules)
        count = row->restarts ? greater(count, setting_number(row, rules)) : count;
    return count;
}

/* A scene, followed without its worlds. */
typedef struct {
    int mode;
    Rules rules;
    double made[MAX_MODES];
} Reckoning;

static void reckon_start(Reckoning *reckoning, int mode) {
    reckoning->made[mode] += bodies_at_start(modes[mode], &reckoning->rules.of[mode]);
}

/* A bad line counts for nothing here. It fails when it is carried out. */
static void reckon(Reckoning *reckoning, const Command *command) {
    Assignment assignment;
    Error ignored;
    if (command->kind == COMMAND_MODE)
        reckoning->mode = int_greater(mode_find(command->text, &ignored), 0);
    if (command->kind == COMMAND_FILL || command->kind == COMMAND_CROWD)
        reckoning->made[reckoning->mode] += (double)command->fill.count;
    if (command->kind == COMMAND_RESTART)
        reckon_start(reckoning, reckoning->mode);
    for (int mode = 0; command->kind == COMMAND_SEED && mode < mode_count; mode++)
        reckon_start(reckoning, mode);
    if (command->kind == COMMAND_SET && assignment_parse(command->text, &assignment, &ignored) &&
        assignment.entry->setting.restarts) {
        const SettingEntry *entry = assignment.entry;
        setting_parse(&modes[entry->mode]->rules.rows[entry->row], &reckoning->rules.of[entry->mode], assignment.value,
                      &ignored);
        reckon_start(reckoning, entry->mode);
    }
}

/* Before any line is carried out: whether the scene makes no more than MAX_BODIES_MADE in any mode. */
static bool scene_check_bodies_made(const Timeline *timeline, const Script *scene, Error *error) {
    Reckoning reckoning = {timeline->shown->mode_index, timeline->rules, {0}};
    FOR_EACH (const ScriptLine, line, &scene->lines) {
        reckon(&reckoning, &line->command);
        for (int mode = 0; mode < mode_count; mode++)
            if (reckoning.made[mode] > MAX_BODIES_MADE)
                return error_at(error, scene->name, line->line,
                                "this scene is too much work to open: by this line it makes over %d %s",
                                MAX_BODIES_MADE, modes[mode]->nouns);
    }
    return true;
}

static bool goes_through_the_world(CommandKind kind) {
    return kind == COMMAND_POP || kind == COMMAND_REMOVE || kind == COMMAND_EDIT || kind == COMMAND_SHAKE ||
           kind == COMMAND_HEAT || kind == COMMAND_TANK || kind == COMMAND_RESTART || kind == COMMAND_START;
}

static double count_of(const Document *document) {
    return document->world ? (double)document->mode->instruments->count(document->world) : 0;
}

static double looks_so_far(const Document *document) {
    return document->world && document->mode->world->edit_work
               ? (double)document->mode->world->edit_work(document->world)
               : 0;
}

typedef struct {
    double looks[MAX_MODES];
} SceneBudget;

/* As timeline_apply, but it also fails once the scene has gone through its world too often. */
static bool scene_budget_apply(SceneBudget *budget, Timeline *timeline, const Command *command, Error *error) {
    double *spent = &budget->looks[timeline->shown->mode_index];
    const Document *document = timeline->shown;
    double count = count_of(document), looks = looks_so_far(document);
    if (!timeline_apply(timeline, command, error))
        return false;
    if (document != timeline->shown || command->kind == COMMAND_RUN) /* which has a budget of its own */
        return true;
    double added = greater(count_of(document) - count, 0);
    *spent +=
        greater(looks_so_far(document) - looks - (added == 1 ? FREE_LOOKS_FOR_ONE : FREE_LOOKS_IN_A_CROWD * added), 0);
    *spent += goes_through_the_world(command->kind) ? LOOKS_TO_SWEEP * count_of(document) : 0;
    return *spent <= MOST_LOOKS ||
           error_set(error, "this scene is too much work to open: by this line it has gone through its %s too often",
                     document->mode->nouns);
}

enum { MOST_WARNINGS = 8 };

bool script_check_names(const Script *script, Error *error) {
    for (size_t i = 0; i < script->lines.count; i++) {
        const ScriptLine *line = &script->lines.items[i];
        Assignment assignment;
        if ((line->command.kind == COMMAND_MODE && mode_find(line->command.text, error) < 0) ||
            (line->command.kind == COMMAND_SET && !assignment_parse(line->command.text, &assignment, error)))
            return error_locate(error, script->name, line->line);
    }
    return true;
}

static bool brings_bodies(CommandKind kind) {
    return kind == COMMAND_BODY || kind == COMMAND_FILL || kind == COMMAND_RESTART || kind == COMMAND_STATE;
}

/* A scene comes from anyone, so it has no say in where files go, what keys do, or the window. */
static bool is_skipped(const Command *command, Error *why) {
    Assignment assignment;
    if (command->kind == COMMAND_SET && assignment_parse(command->text, &assignment, why) &&
        assignment.entry->kind == SETTING_PREFERENCE)
        return !error_set(why, "warning: a scene may not set %s; the line is skipped", assignment.entry->setting.name);
    return (!scene_may_hold(command->kind) || command->kind == COMMAND_END_SCENE) &&
           !error_set(why, "warning: %s has no meaning inside a scene; the line is skipped",
                      command_name(command->kind));
}

static bool close_scene(Timeline *timeline, bool good, Error *error) {
    bool is_level = timeline->opening.level;
    if (!good || !timeline_apply(timeline, &(Command){.kind = COMMAND_END_SCENE}, error)) {
        timeline_abandon_opening(timeline);
        return false;
    }
    if (!is_level && timeline->shown != timeline->game)
        reports_add(&timeline->reports, REPORT_OPENED, "");
    return timeline_stock(timeline, error);
}

static bool apply_to_level(SceneBudget *budget, Timeline *timeline, const Command *command, Error *error) {
    size_t before = bounce_face_count(timeline->shown->world);
    return level_admits(timeline->shown->world, command, error) &&
           scene_budget_apply(budget, timeline, command, error) &&
           level_check_made(timeline->shown->world, command, before, error);
}

static bool check_start(const Script *scene, Error *error) {
    if (scene->kind != SCRIPT_SCENE && scene->kind != SCRIPT_LEVEL)
        return error_at(error, scene->name, 1, "is not a scene; expected 'bounce scene %d' as its first line",
                        SCENE_FORMAT);
    return scene->kind == SCRIPT_LEVEL ||
           (scene->lines.count > 0 && scene->lines.items[0].command.kind == COMMAND_MODE) ||
           error_at(error, scene->name, scene->lines.count ? scene->lines.items[0].line : 1,
                    "expected a mode command first");
}

bool scene_open(Timeline *timeline, const Script *scene, Error *error) {
    bool is_level = scene->kind == SCRIPT_LEVEL;
    if (!check_start(scene, error) || !scene_check_bodies_made(timeline, scene, error))
        return false;
    bool good = timeline_apply(timeline, &(Command){.kind = is_level ? COMMAND_LEVEL : COMMAND_SCENE}, error);
    for (size_t i = 0; i < scene->lines.count; i++)
        timeline->opening.brings_bodies |= brings_bodies(scene->lines.items[i].command.kind);
    SceneBudget budget = {0};
    if (scene->notice.text[0])
        reports_add(&timeline->reports, REPORT_WARNING, scene->notice.text);
    for (size_t i = 0, warnings = 0; good && i < scene->lines.count; i++) {
        const Command *command = &scene->lines.items[i].command;
        timeline->line = scene->lines.items[i].line;
        if (!is_level && is_skipped(command, error)) {
            error_locate(error, scene->name, timeline->line);
            if (warnings++ < MOST_WARNINGS)
                reports_add(&timeline->reports, REPORT_WARNING, error->text);
        } else if (command->kind != COMMAND_END) {
            good = (is_level ? apply_to_level : scene_budget_apply)(&budget, timeline, command, error);
        }
    }
    timeline->line = good ? scene->last_line : timeline->line;
    bool has_place = !good || is_level ||
                     timeline->shown->lesson; /* a fault in the file that stocks a world has a place of its own */
    return close_scene(timeline, good, error) || (has_place && error_locate(error, scene->name, timeline->line));
}

bool scene_open_commands(Timeline *timeline, const Command *commands, size_t count, Error *error) {
    bool good = timeline_apply(timeline, &(Command){.kind = COMMAND_SCENE}, error);
    timeline->opening.brings_bodies = true;
    for (size_t i = 0; good && i < count; i++)
        good = timeline_apply(timeline, &commands[i], error);
    return close_scene(timeline, good, error);
}

bool level_read(Scanner *scanner, Level *level, Error *error) {
    Script script;
    Timeline timeline;
    timeline_init(&timeline, &(Rules){0}, 1, 0, false);
    scanner->size_limit = MAX_LEVEL_BYTES;
    bool good = script_read(scanner, 0, &script, error) &&
                (script.kind == SCRIPT_LEVEL ||
                 error_at(error, scanner->name, script.lines.count > 0 ? 1 : script.last_line,
                          "is not a level; expected 'bounce level %d' as its first line", LEVEL_FORMAT)) &&
                scene_open(&timeline, &script, error);
    *level = (Level){0};
    if (good)
        level_copy(level, &((const LevelWorld *)timeline.shown->world)->level);
    script_free(&script);
    timeline_free(&timeline);
    return good;
}

bool table_read(Scanner *scanner, PinballTable *table, Error *error) {
    Script script;
    Timeline timeline;
    Settings usual = settings_defaults();
    timeline_init(&timeline, &usual.rules, 1, 0, false);
    bool good = script_read(scanner, 0, &script, error);
    if (good)
        array_push(&script.lines, (ScriptLine){.line = script.last_line, .command = {.kind = COMMAND_PINBALL}});
    good = good && scene_open(&timeline, &script, error);
    if (good)
        table_copy(table, &((const Pinball *)timeline.game->world)->table);
    script_free(&script);
    timeline_free(&timeline);
    return good;
}

bool level_parse(const Bytes *text, const char *name, Level *level, Error *error) {
    Scanner scanner;
    *level = (Level){0};
    if (!scanner_open_text(&scanner, text->items, text->count, name, error))
        return false;
    bool good = level_read(&scanner, level, error);
    scanner_close(&scanner);
    return good;
}
