#include "timeline/scene_copies.h"

/* A scene has no past of its own to go back into. */
bool scene_may_hold(CommandKind kind) {
    return kind != COMMAND_REWIND && kind != COMMAND_MARK && kind != COMMAND_UNDO && kind != COMMAND_REDO &&
           kind != COMMAND_RETRY && kind != COMMAND_SCENE;
}

void scene_copies_begin(Timeline *timeline) {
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

Slot *scene_copies_touch(Timeline *timeline, int mode) {
    Slot *slot = &timeline->slots[mode];
    if (!timeline->scene.is_open || timeline->scene.originals[mode].is_copied || !slot->world)
        return slot;
    timeline->scene.originals[mode].is_copied = true;
    void *original = timeline->scene.originals[mode].world = slot->world;
    if (slot->mode->world->snapshot) {
        slot->world = memory_zeroed(slot->mode->world->size);
        slot->mode->world->copy(slot->world, original);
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

void scene_copies_enter(Timeline *timeline) {
    Slot *slot = timeline_slot(timeline);
    bool is_first_visit = !timeline->scene.originals[timeline->current].is_entered;
    timeline->scene.originals[timeline->current].is_entered = true;
    if (!slot->world)
        slot_start(slot);
    scene_copies_touch(timeline, timeline->current);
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

void scene_copies_reseed(Timeline *timeline, uint64_t seed) {
    timeline->scene.seed = seed;
    for (int i = 0; i < mode_count; i++)
        timeline->scene.originals[i].wants_seed = true;
    scene_copies_touch(timeline, timeline->current);
    start_from_seed(timeline);
}

void scene_copies_finish(Timeline *timeline) {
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

void scene_copies_abandon(Timeline *timeline) {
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
