#include "timeline/timeline.h"

#include "formats/command_text.h"
#include "formats/number.h"
#include "formats/script.h"

#include <string.h>

static void show(Timeline *timeline, int index) {
    ModeSlot *slot = &timeline->slots[timeline->current = index];
    if (slot->world)
        return;
    slot->world = memory_zeroed(modes[index]->world_size);
    ((WorldCore *)slot->world)->random = random_stream(timeline->seed, modes[index]->stream);
    modes[index]->start(slot->world, &timeline->settings);
}

void timeline_start(Timeline *timeline, const Settings *settings, uint64_t seed, int mode) {
    *timeline = (Timeline){.settings = *settings, .seed = seed};
    show(timeline, mode);
}

void timeline_free(Timeline *timeline) {
    for (int i = 0; i < MODE_COUNT; i++) {
        ModeSlot *slot = &timeline->slots[i];
        if (slot->world)
            modes[i]->stop(slot->world);
        free(slot->world);
        history_free(&slot->history);
        *slot = (ModeSlot){0};
    }
}

/* `matters` is whether a replay needs to know: only the modes' own sections bear on the worlds. */
static bool change_setting(Timeline *timeline, const char *assignment, bool *matters, Error *error) {
    Settings before = timeline->settings;
    int index = settings_assign(&timeline->settings, assignment, error);
    if (index < 0)
        return false;
    SettingSpec spec = settings_spec((size_t)index);
    *matters = false;
    for (int i = 0; i < MODE_COUNT; i++) {
        *matters |= settings_in_section(&spec, modes[i]->name);
        if (timeline->slots[i].world && modes[i]->retune)
            modes[i]->retune(timeline->slots[i].world, &before, &timeline->settings);
    }
    return true;
}

static bool change_world(Timeline *timeline, const Command *command, Error *error) {
    const Mode *mode = timeline_mode(timeline);
    ModeSlot *slot = &timeline->slots[timeline->current];
    CommandKind kind = command->kind;
    bool adds = kind == COMMAND_SPAWN || kind == COMMAND_BODY || kind == COMMAND_FACE || kind == COMMAND_BALL ||
                kind == COMMAND_SPHERE;
    if (adds && mode->count(slot->world) >= MAX_BODIES)
        return error_set(error, "that would pass the limit of %d %s", MAX_BODIES, mode->nouns);
    if (timeline->keeps_history && (kind == COMMAND_CLEAR || kind == COMMAND_RESTART || kind == COMMAND_POP))
        history_keep(&slot->history, mode, slot->world);
    if (kind == COMMAND_CLEAR || kind == COMMAND_RESTART)
        slot->caption[0] = '\0';
    return mode->apply(slot->world, &timeline->settings, command, error);
}

static bool carry_out(Timeline *timeline, const Command *command, bool *matters, Error *error) {
    ModeSlot *slot = &timeline->slots[timeline->current];
    int mode = -1;
    switch (command->kind) {
    case COMMAND_SET:
        return change_setting(timeline, command->text, matters, error);
    case COMMAND_MODE:
        mode = mode_find(command->text, error);
        if (mode >= 0)
            show(timeline, mode);
        return mode >= 0;
    case COMMAND_SEED:
        if (!number_parse_seed(command->text, &timeline->seed, error))
            return false;
        timeline_free(timeline);
        show(timeline, timeline->current);
        return true;
    case COMMAND_REWIND:
        history_rewind(&slot->history, lround(command->numbers[0] * TICKS_PER_SECOND), timeline_mode(timeline),
                       slot->world);
        return true;
    case COMMAND_CAPTION:
        text_format(slot->caption, sizeof slot->caption, "%s", command->text);
        return true;
    case COMMAND_END:
        return true;
    default:
        return change_world(timeline, command, error);
    }
}

bool timeline_apply(Timeline *timeline, const Command *command, Error *error) {
    bool matters = true;
    Random before = timeline_core(timeline)->random;
    if (!command_check(command, error) || !carry_out(timeline, command, &matters, error)) {
        /* A refused command is not recorded, so it must leave no trace. */
        ((WorldCore *)timeline_world(timeline))->random = before;
        return false;
    }
    if (timeline->recording && matters)
        script_write_timed(timeline->recording, timeline->ticks, command);
    return true;
}

bool timeline_tick(Timeline *timeline, Error *error) {
    ModeSlot *slot = &timeline->slots[timeline->current];
    if (timeline->keeps_history)
        history_before_tick(&slot->history, timeline_mode(timeline), slot->world);
    timeline->ticks++;
    return timeline_mode(timeline)->tick(slot->world, &timeline->settings, error);
}
