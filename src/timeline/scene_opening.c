#include "timeline/scene_opening.h"

#include "formats/command_text.h"

enum { MOST_WARNINGS = 8 };

/* A scene has no past of its own to go back into. */
bool scene_may_hold(CommandKind kind) {
    return kind != COMMAND_REWIND && kind != COMMAND_MARK && kind != COMMAND_UNDO && kind != COMMAND_REDO &&
           kind != COMMAND_RETRY && kind != COMMAND_SCENE;
}

void scene_opening_begin(Timeline *timeline) {
    timeline->scene = (SceneOpening){.is_open = true,
                                     .mode_before = timeline->current,
                                     .recorded_before = timeline->recording.count,
                                     .reports_before = timeline->reports.count};
    for (int i = 0; i < mode_count; i++) {
        timeline->scene.originals[i].was_started = timeline->slots[i].world != NULL;
        timeline->scene.originals[i].setup = timeline->slots[i].setup;
        timeline->scene.originals[i].had_start = timeline->slots[i].has_start;
        timeline->slots[i].is_marked = false;
    }
}

Slot *scene_opening_touch(Timeline *timeline, int mode) {
    Slot *slot = &timeline->slots[mode];
    if (!timeline->scene.is_open || timeline->scene.originals[mode].is_copied || !slot->world)
        return slot;
    timeline->scene.originals[mode].is_copied = true;
    void *original = timeline->scene.originals[mode].world = slot->world;
    if (slot->mode->snapshot) {
        slot->world = memory_zeroed(slot->mode->world_size);
        slot->mode->copy(slot->world, original);
    } else {
        slot_start(slot);
    }
    return slot;
}

static void start_from_seed(Timeline *timeline) {
    Slot *slot = timeline_slot(timeline);
    timeline->scene.originals[timeline->current].wants_seed = false;
    world_free(slot->mode, slot->world);
    slot->setup.seed = timeline->scene.seed;
    slot->setup.caption[0] = '\0';
    slot_start(slot);
}

void scene_opening_enter(Timeline *timeline) {
    Slot *slot = timeline_slot(timeline);
    bool is_first_visit = !timeline->scene.originals[timeline->current].is_entered;
    timeline->scene.originals[timeline->current].is_entered = true;
    timeline_begin(timeline);
    scene_opening_touch(timeline, timeline->current);
    if (timeline->scene.originals[timeline->current].wants_seed)
        start_from_seed(timeline);
    if (!is_first_visit)
        return;
    slot->setup.caption[0] = '\0';
    slot->setup.looks = (BorrowedLooks){0};
    /* A scene that is older than a rule was made without it. */
    for (size_t row = 0; row < slot->mode->rules.count; row++) {
        if (slot->mode->rules.rows[row].is_new) {
            setting_table_reset((SettingTable){&slot->mode->rules.rows[row], 1}, &slot->setup.rules);
            slot->setup.set_by_scene |= 1U << row;
        }
    }
}

void scene_opening_reseed(Timeline *timeline, uint64_t seed) {
    timeline->scene.seed = seed;
    for (int i = 0; i < mode_count; i++)
        timeline->scene.originals[i].wants_seed = true;
    scene_opening_touch(timeline, timeline->current);
    start_from_seed(timeline);
}

void scene_opening_finish(Timeline *timeline) {
    for (int i = 0; timeline->scene.is_open && i < mode_count; i++) {
        Slot *slot = &timeline->slots[i];
        void *original = timeline->scene.originals[i].world;
        if (!original)
            continue;
        Setup setup = timeline->scene.originals[i].setup;
        setup.is_stocked |= !slot->mode->file.stocks;
        slot_remember(slot, original, &setup);
        world_free(slot->mode, original);
        slot->has_start = false;
        slot_note_jump(slot, false);
    }
    timeline->scene = (SceneOpening){0};
}

void scene_opening_abandon(Timeline *timeline) {
    SceneOpening *scene = &timeline->scene;
    if (!scene->is_open)
        return;
    for (int i = 0; i < mode_count; i++) {
        Slot *slot = &timeline->slots[i];
        if (scene->originals[i].is_copied) {
            world_free(slot->mode, slot->world);
            slot->world = scene->originals[i].world;
            slot->has_start = scene->originals[i].had_start;
        }
        slot->setup = scene->originals[i].setup;
        if (!scene->originals[i].was_started)
            slot_empty(slot);
    }
    timeline->current = scene->mode_before;
    timeline->recording.count = scene->recorded_before;
    reports_cut(&timeline->reports, scene->reports_before);
    *scene = (SceneOpening){0};
}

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
        scene_opening_abandon(timeline);
        return false;
    }
    reports_add(&timeline->reports, REPORT_OPENED, "");
    return timeline_apply(timeline, &(Command){.kind = COMMAND_END_SCENE}, error) && timeline_stock(timeline, error);
}

bool scene_open(Timeline *timeline, const Script *scene, Error *error) {
    if (scene->kind != SCRIPT_SCENE)
        return error_at(error, scene->name, 1, "is not a scene; expected 'bounce scene 1' as its first line");
    if (scene->lines.count == 0 || scene->lines.items[0].command.kind != COMMAND_MODE)
        return error_at(error, scene->name, scene->lines.count ? scene->lines.items[0].line : 1,
                        "expected a mode command first");
    bool good = timeline_apply(timeline, &(Command){.kind = COMMAND_SCENE}, error);
    for (size_t i = 0; i < scene->lines.count; i++)
        timeline->scene.brings_bodies |= brings_bodies(scene->lines.items[i].command.kind);
    for (size_t i = 0, warnings = 0; good && i < scene->lines.count; i++) {
        const ScriptLine *line = &scene->lines.items[i];
        bool skipped = is_skipped(&line->command, error);
        good = skipped || line->command.kind == COMMAND_END || timeline_apply(timeline, &line->command, error);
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
