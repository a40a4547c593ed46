#include "timeline/timeline.h"

#include "formats/command_text.h"
#include "timeline/scene_copies.h"

enum { MOST_OUTCOMES = 32 }; /* at once; more could be neither seen nor heard */

void timeline_init(Timeline *timeline, const Rules *rules, uint64_t seed, int mode, bool keeps_past) {
    *timeline = (Timeline){.current = mode};
    for (int i = 0; i < mode_count; i++)
        timeline->slots[i] = (Slot){modes[i], .setup = {.rules = rules->of[i], .seed = seed}, .keeps_past = keeps_past};
}

Rules timeline_rules(const Timeline *timeline) {
    Rules rules = {0};
    for (int i = 0; i < mode_count; i++)
        rules.of[i] = timeline->slots[i].setup.rules;
    return rules;
}

void timeline_begin(Timeline *timeline) {
    if (!timeline_slot(timeline)->world)
        slot_start(timeline_slot(timeline));
}

void timeline_set_input(Timeline *timeline, int mode, ModeInput input) {
    mode_input_free(modes[mode], &timeline->inputs[mode]);
    timeline->inputs[mode] = input;
}

void timeline_free(Timeline *timeline) {
    scene_copies_abandon(timeline);
    for (int i = 0; i < mode_count && timeline->slots[i].mode; i++) {
        slot_empty(&timeline->slots[i]);
        mode_input_free(modes[i], &timeline->inputs[i]);
    }
    script_free(&timeline->script);
    array_free(&timeline->recording);
    reports_cut(&timeline->reports, 0);
    array_free(&timeline->reports);
}

static void record(void *any, const Command *command) {
    Timeline *timeline = any;
    if (timeline->records)
        script_write_timed(&timeline->recording, timeline->ticks, command);
}

void timeline_record(Timeline *timeline, const Looks *looks) {
    CommandSink sink = {record, timeline};
    char text[ASSIGNMENT_BYTES];
    Rules rules = timeline_rules(timeline);
    timeline->records = true;
    script_write_header(&timeline->recording, SCRIPT_RECORDING);
    for (size_t i = 0; i < settings_count(); i++) {
        const SettingEntry *entry = settings_entry(i);
        const void *values = entry->kind == SETTING_RULE ? (const void *)&rules : looks;
        if (entry->mode >= 0)
            command_send(sink, command_with_text(COMMAND_SET, setting_assignment(&entry->setting, values, text)));
    }
    command_send(sink, command_with_text(COMMAND_MODE, timeline_slot(timeline)->mode->name));
    /* Last, because it starts the worlds afresh, with the settings above. */
    text_format(text, sizeof text, "%llu", (unsigned long long)timeline_slot(timeline)->setup.seed);
    command_send(sink, command_with_text(COMMAND_SEED, text));
}

static bool is_replaying(const Timeline *timeline) {
    return timeline->script.kind == SCRIPT_RECORDING &&
           (timeline->is_playing_line || timeline->next_line < timeline->script.lines.count);
}

static bool change_rule(Timeline *timeline, const Assignment *assignment, Error *error) {
    const SettingEntry *entry = assignment->entry;
    Slot *slot = scene_copies_touch(timeline, entry->mode);
    const Setting *row = &slot->mode->rules.rows[entry->row];
    ModeRules rules = slot->setup.rules;
    /* What was saved must open, whatever limits were checked when it was. A tick has its own budget. */
    bool was_saved = timeline->scene.is_open || (timeline->is_playing_line && is_replaying(timeline));
    if (!(was_saved ? setting_parse(row, &rules, assignment->value, error) : rules_change(&rules, assignment, error)))
        return false;
    bool differs = setting_number(row, &rules) != setting_number(row, &slot->setup.rules);
    bool restarts = differs && row->restarts && slot->world &&
                    (!slot->mode->world->restarts || slot->mode->world->restarts(&rules));
    Moment before = slot_before_change(slot);
    if (restarts && !timeline->scene.is_open)
        slot_keep(slot);
    bool is_refilled = restarts && slot->mode->world->refill && slot->mode->world->refill(slot->world, &rules);
    if (restarts && slot->mode->world->refill && !is_refilled && !was_saved) {
        slot_after_change(slot, before, false);
        return error_set(error, "there is no room for %s %s among what has been built", assignment->value,
                         slot->mode->nouns);
    }
    slot->setup.rules = rules;
    slot->setup.set_by_scene = (slot->setup.set_by_scene & ~(1U << entry->row)) | (uint32_t)timeline->scene.is_open
                                                                                      << entry->row;
    if (restarts && !is_refilled)
        slot->mode->world->start(slot->world, &rules);
    if (restarts)
        slot_note_jump(slot, true);
    slot_after_change(slot, before, differs);
    return true;
}

/* `matters` is whether a replay needs to know. */
static bool change_setting(Timeline *timeline, const Command *command, bool *matters, Error *error) {
    Assignment assignment;
    if (!assignment_parse(command->text, &assignment, error))
        return false;
    const SettingEntry *entry = assignment.entry;
    BorrowedLooks *borrowed = &timeline_slot(timeline)->setup.looks;
    bool in_scene = timeline->scene.is_open;
    if (entry->kind == SETTING_RULE)
        return change_rule(timeline, &assignment, error);
    *matters = entry->kind == SETTING_LOOK && (entry->mode >= 0 || in_scene || borrowed_has(borrowed, entry->index));
    if (entry->kind == SETTING_LOOK) {
        setting_parse(&entry->setting, &borrowed->values, assignment.value, error);
        borrowed_set(borrowed, entry->index, in_scene);
    }
    if (timeline->is_playing_line && !in_scene)
        reports_add(&timeline->reports, REPORT_SETTING, command->text);
    return true;
}

static bool change_world(Timeline *timeline, const Command *command, Error *error) {
    Slot *slot = scene_copies_touch(timeline, timeline->current);
    const Mode *mode = slot->mode;
    const ModeCommand *handler = mode_command(mode, command->kind);
    if (!handler)
        return error_set(error, "%s has no meaning in the %s mode; expected a mode command before it",
                         command_name(command->kind), mode->name);
    if (handler->adds_a_body && mode->instruments->count(slot->world) >= MAX_BODIES)
        return error_set(error, "that would pass the limit of %d %s", MAX_BODIES, mode->nouns);
    CommandKind kind = command->kind;
    bool starts_over = kind == COMMAND_CLEAR || kind == COMMAND_RESTART || kind == COMMAND_VIEW;
    bool in_scene = timeline->scene.is_open, is_edit = kind != COMMAND_POINTER;
    if (!in_scene && (starts_over || kind == COMMAND_POP))
        slot_keep(slot);

    Moment before = is_edit ? slot_before_change(slot) : (Moment){0};
    Random random = ((WorldCore *)slot->world)->random;
    Change change = {slot->world, &slot->setup.rules, .error = error};
    bool good = handler->apply(&change, command);
    bool changed = good && is_edit && change.outcome.kind != OUTCOME_REFUSED;
    slot_after_change(slot, before, changed);
    if (change.outcome.kind != OUTCOME_NONE && !in_scene && timeline->reports.count < MOST_OUTCOMES)
        array_push(&timeline->reports, (Report){REPORT_OUTCOME, .outcome = change.outcome});
    if (!good) { /* it is not recorded, so it must leave no trace */
        ((WorldCore *)slot->world)->random = random;
        return false;
    }
    if (kind == COMMAND_VIEW || kind == COMMAND_COMPARE)
        reports_add(&timeline->reports, REPORT_READING, command->text);
    if (starts_over) {
        slot->setup.caption[0] = '\0';
        slot->setup.looks = in_scene ? slot->setup.looks : (BorrowedLooks){0};
        slot_note_jump(slot, true);
    }
    slot->setup.cast = change.renumbers ? ++slot->last_number : slot->setup.cast;
    slot->has_start &= !changed || change.outcome.kind == OUTCOME_ANGERED;
    slot->setup.is_stocked |= changed;
    return true;
}

static bool show_mode(Timeline *timeline, const char *name, Error *error) {
    int mode = mode_find(name, error);
    if (mode < 0)
        return false;
    timeline->current = mode;
    if (timeline->scene.is_open)
        scene_copies_enter(timeline);
    timeline_begin(timeline);
    return true;
}

static bool reseed(Timeline *timeline, const char *text, Error *error) {
    uint64_t seed;
    if (!number_parse_seed(text, &seed, error))
        return false;
    if (timeline->scene.is_open) {
        scene_copies_reseed(timeline, seed);
        return true;
    }
    for (int i = 0; i < mode_count; i++) {
        slot_empty(&timeline->slots[i]);
        timeline->slots[i].setup.seed = seed;
    }
    timeline_begin(timeline);
    return true;
}

static bool carry_out(Timeline *timeline, const Command *command, bool *matters, Error *error) {
    Slot *slot = timeline_slot(timeline);
    switch (command->kind) {
    case COMMAND_SET:
        return change_setting(timeline, command, matters, error);
    case COMMAND_MODE:
        return show_mode(timeline, command->text, error);
    case COMMAND_SEED:
        return reseed(timeline, command->text, error);
    case COMMAND_CAPTION:
        text_format(slot->setup.caption, sizeof slot->setup.caption, "%s", command->text);
        return true;
    case COMMAND_COLLISIONS:
        slot->setup.collisions = command->collisions;
        return true;
    case COMMAND_REWIND:
        slot_rewind(slot, lround(command->seconds * TICKS_PER_SECOND));
        return true;
    case COMMAND_MARK:
        slot->is_marked = true;
        return true;
    case COMMAND_UNDO:
        slot_swap(slot, &slot->undo, &slot->redo);
        return true;
    case COMMAND_REDO:
        slot_swap(slot, &slot->redo, &slot->undo);
        return true;
    case COMMAND_RETRY:
        *matters = slot_retry(slot);
        return *matters || timeline_apply(timeline, &(Command){.kind = COMMAND_RESTART}, error);
    case COMMAND_SCENE:
        scene_copies_begin(timeline);
        return true;
    case COMMAND_END_SCENE:
        scene_copies_finish(timeline);
        return true;
    case COMMAND_END:
        return true;
    default:
        return change_world(timeline, command, error);
    }
}

typedef struct {
    Timeline *timeline;
    Error *error;
    bool good;
} Expansion;

static void apply_part(void *any, const Command *command) {
    Expansion *expansion = any;
    expansion->good = expansion->good && timeline_apply(expansion->timeline, command, expansion->error);
}

static bool expand(Timeline *timeline, const Command *command, Error *error) {
    const ModeInput *input = &timeline->inputs[timeline->current];
    if (input->fault)
        return error_set(error, "%s", input->fault);
    Expansion expansion = {timeline, error, true};
    timeline_slot(timeline)->mode->file.expand(input->contents, command, (CommandSink){apply_part, &expansion});
    return expansion.good;
}

bool timeline_stock(Timeline *timeline, Error *error) {
    /* A recording stocks its own world, in the lines that follow. */
    return timeline_slot(timeline)->setup.is_stocked || is_replaying(timeline) || timeline->scene.brings_bodies ||
           expand(timeline, &(Command){.kind = COMMAND_RESTART}, error);
}

bool timeline_apply(Timeline *timeline, const Command *command, Error *error) {
    const ModeFile *file = &timeline_slot(timeline)->mode->file;
    CommandKind kind = command->kind;
    if (timeline->scene.is_open && !scene_may_hold(kind))
        return error_set(error, "%s has no meaning inside a scene", command_name(kind));
    if (file->expand && kind == file->expands)
        return expand(timeline, command, error);
    bool matters = true;
    if (!command_check(command, error) || !carry_out(timeline, command, &matters, error))
        return false;
    if (matters)
        record(timeline, command);
    timeline_slot(timeline)->has_changed = true;
    return (kind != COMMAND_MODE && kind != COMMAND_SEED && kind != COMMAND_UNDO) || timeline_stock(timeline, error);
}

bool timeline_play_due(Timeline *timeline, Error *error) {
    const Script *script = &timeline->script;
    while (timeline->next_line < script->lines.count &&
           script->lines.items[timeline->next_line].tick <= timeline->ticks) {
        const ScriptLine *line = &script->lines.items[timeline->next_line++];
        timeline->is_playing_line = true;
        bool good = timeline_apply(timeline, &line->command, error);
        timeline->is_playing_line = false;
        if (!good)
            return error_locate(error, script->name, line->line);
    }
    return !timeline->scene.is_open || timeline_apply(timeline, &(Command){.kind = COMMAND_END_SCENE}, error);
}

bool timeline_tick(Timeline *timeline, Error *error) {
    const char *path = timeline->inputs[timeline->current].path;
    timeline->ticks++;
    return slot_tick(timeline_slot(timeline), error) || (path && error_locate(error, path, 0));
}
