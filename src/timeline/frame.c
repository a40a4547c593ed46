#include "timeline/frame.h"

void frame_free(Frame *frame) {
    if (frame->owns_world)
        world_free(frame->mode, frame->world);
    frame->world = NULL;
    frame->owns_world = false;
}

static Track track_of(const Slot *slot) {
    const History *history = &slot->history;
    if (slot->world && slot->mode->player) {
        Playback playback = slot->mode->player->playback(slot->world);
        return (Track){0, playback.wanted / playback.rate * TICKS_PER_SECOND,
                       (playback.count - 1) / playback.rate * TICKS_PER_SECOND};
    }
    long first = history->count > 0 ? history_moment(history, history->count)->age : history->age;
    return (Track){(double)first, (double)history->age, (double)history->age};
}

/* Fills in all but the world. With `copies` the frame gets memory for one, which is what it had if that will do. */
static void describe(Frame *frame, const Timeline *timeline, int mode, bool copies) {
    const Slot *slot = &timeline->slots[mode];
    if (!copies || frame->mode != slot->mode)
        frame_free(frame);
    void *own = copies && !frame->owns_world ? memory_zeroed(slot->mode->world->size) : frame->world;
    *frame = (Frame){.mode_index = mode,
                     .mode = slot->mode,
                     .world = copies ? own : slot->world,
                     .setup = slot->setup,
                     .rules = timeline_rules(timeline),
                     .ticks = timeline->ticks,
                     .age = slot->history.age,
                     .track = track_of(slot),
                     .is_shown = mode == timeline->current,
                     .can_undo = slot->undo.count > 0,
                     .can_redo = slot->redo.count > 0,
                     .owns_world = copies};
    for (int i = 0; i < mode_count; i++)
        frame->opened_modes |= timeline->slots[i].world ? 1U << i : 0;
}

void frame_make(Frame *frame, const Timeline *timeline, int mode, bool copies) {
    describe(frame, timeline, mode, copies);
    if (copies)
        frame->mode->world->copy(frame->world, timeline->slots[mode].world);
}

void frame_make_past(Frame *frame, const Timeline *timeline, const Moment *moment) {
    describe(frame, timeline, timeline->current, true);
    moment_restore(moment, frame->mode, frame->world, &frame->setup, true);
    frame->rules.of[timeline->current] = frame->setup.rules;
    frame->age = moment->age;
    frame->track.shown = (double)moment->age;
}

void frame_measure(Frame *frame, const void *world) {
    frame->is_measured = true;
    frame->measures = measures_take(frame->mode, world, &frame->setup.rules, 1);
    if (frame->mode->instruments->status)
        frame->mode->instruments->status(frame->world, &frame->setup.rules, &frame->measures, frame->status,
                                         sizeof frame->status);
}

const Frame *frame_hold(const Frame *frame) {
    if (frame)
        ((Frame *)frame)->references++;
    return frame;
}

void frame_drop(const Frame *frame) {
    if (frame)
        ((Frame *)frame)->references--;
}

bool frame_find_body(const Frame *frame, uint32_t id, double fraction, Body *body) {
    size_t count = frame_count(frame);
    if (id < count && (*body = frame_body(frame, id, fraction)).id == id)
        return true;
    for (size_t i = 0; i < count; i++)
        if ((*body = frame_body(frame, i, fraction)).id == id)
            return true;
    return false;
}

const Contacts *frame_contacts(const Frame *frame) {
    static const Contacts none = {0};
    return frame->is_tick && frame->mode->instruments->contacts ? frame->mode->instruments->contacts(frame->world)
                                                                : &none;
}
