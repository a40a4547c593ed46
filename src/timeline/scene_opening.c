#include "timeline/scene_opening.h"

#include "formats/command_text.h"
#include "timeline/scene_budget.h"
#include "timeline/scene_copies.h"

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
    if (!good) {
        scene_copies_abandon(timeline);
        return false;
    }
    reports_add(&timeline->reports, REPORT_OPENED, "");
    return timeline_apply(timeline, &(Command){.kind = COMMAND_END_SCENE}, error) && timeline_stock(timeline, error);
}

bool scene_open(Timeline *timeline, const Script *scene, Error *error) {
    if (scene->kind != SCRIPT_SCENE)
        return error_at(error, scene->name, 1, "is not a scene; expected 'bounce scene %d' as its first line",
                        SCENE_FORMAT);
    if (scene->lines.count == 0 || scene->lines.items[0].command.kind != COMMAND_MODE)
        return error_at(error, scene->name, scene->lines.count ? scene->lines.items[0].line : 1,
                        "expected a mode command first");
    if (!scene_check_bodies_made(timeline, scene, error))
        return false;
    bool good = timeline_apply(timeline, &(Command){.kind = COMMAND_SCENE}, error);
    for (size_t i = 0; i < scene->lines.count; i++)
        timeline->scene.brings_bodies |= brings_bodies(scene->lines.items[i].command.kind);
    SceneBudget budget = {0};
    for (size_t i = 0, warnings = 0; good && i < scene->lines.count; i++) {
        const ScriptLine *line = &scene->lines.items[i];
        bool skipped = is_skipped(&line->command, error);
        good = skipped || line->command.kind == COMMAND_END ||
               scene_budget_apply(&budget, timeline, &line->command, error);
        if (skipped || !good)
            error_locate(error, scene->name, line->line);
        if (skipped && warnings++ < MOST_WARNINGS)
            reports_add(&timeline->reports, REPORT_WARNING, error->text);
    }
    return close_scene(timeline, good, error);
}

bool scene_open_commands(Timeline *timeline, const Command *commands, size_t count, Error *error) {
    bool good = timeline_apply(timeline, &(Command){.kind = COMMAND_SCENE}, error);
    timeline->scene.brings_bodies = true;
    for (size_t i = 0; good && i < count; i++)
        good = timeline_apply(timeline, &commands[i], error);
    return close_scene(timeline, good, error);
}
