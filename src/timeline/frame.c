#include "timeline/frame.h"

double maxwell_boltzmann(double u, int dimensions) {
    if (dimensions == 2)
        return 2 * u * maths_exp(-u * u);
    return sqrt(54 / PI) * u * u * maths_exp(-1.5 * u * u);
}

static void let_go(Frame *frame) {
    origin_drop(&frame->origin);
    lesson_drop(frame->lesson);
}

void frame_free(Frame *frame) {
    if (frame->owns_world) {
        world_free(frame->mode, frame->world);
        let_go(frame);
    }
    frame->lesson = NULL;
    frame->world = NULL;
    frame->owns_world = false;
}

static Track track_of(const Document *document) {
    const History *history = &document->history;
    if (document->world && document->mode->player) {
        Playback playback = document->mode->player->playback(document->world);
        return (Track){0, playback.wanted / playback.rate * TICKS_PER_SECOND,
                       (playback.count - 1) / playback.rate * TICKS_PER_SECOND};
    }
    long first = history->count > 0 ? history_moment(history, history->count)->age : history->age;
    return (Track){(double)first, (double)history->age, (double)history->age};
}

/* Fills in all but the world. With `copies` the frame gets memory for one, which is what it had if that will do. */
static void describe(Frame *frame, const Timeline *timeline, const Document *document, bool copies) {
    if (!copies || frame->mode != document->mode)
        frame_free(frame);
    else if (frame->owns_world)
        let_go(frame);
    bool can_leave = !lesson_is_done(document_lesson(document));
    void *own = copies && !frame->owns_world ? memory_zeroed(document->mode->world->size) : frame->world;
    *frame =
        (Frame){.mode_index = document->mode_index,
                .document = document->id,
                .mode = document->mode,
                .world = copies ? own : document->world,
                .heading = document->heading,
                .setup = document->setup,
                .origin = copies ? origin_hold(&document->origin) : document->origin,
                .lesson = copies ? lesson_hold(document_lesson(document)) : document_lesson(document),
                .opened_by = document->opened_by,
                .revision = document->revision,
                .rules = timeline_rules(timeline),
                .ticks = timeline->ticks,
                .age = document->history.age,
                .track = track_of(document),
                .is_shown = document == timeline->shown,
                .is_replaying = timeline_is_replaying(timeline),
                .can_undo = document->undo.count > 0 || (can_leave && timeline_find(timeline, document->opened_over)),
                .can_redo = document->redo.count > 0 || timeline_find(timeline, document->undone),
                .owns_world = copies};
    frame->rules.of[document->mode_index] = document->setup.rules;
    for (int i = 0; i < mode_count; i++)
        frame->opened_modes |= timeline->latest[i]->world ? 1U << i : 0;
}

void frame_make(Frame *frame, const Timeline *timeline, const Document *document, bool copies) {
    describe(frame, timeline, document, copies);
    if (copies)
        frame->mode->world->copy(frame->world, document->world);
}

void frame_make_past(Frame *frame, const Timeline *timeline, const Moment *moment) {
    describe(frame, timeline, timeline->shown, true);
    frame->setup = moment_restore_with_dials(moment, frame->mode, frame->world, &frame->setup);
    origin_drop(&frame->origin);
    frame->origin = origin_hold(&moment->origin);
    origin_follow_dials(&frame->origin, frame->mode, moment, &frame->setup);
    frame->is_past = frame->can_undo = true;
    frame->can_redo = false;
    frame->rules.of[frame->mode_index] = frame->setup.rules;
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

size_t frame_number_of(const Frame *frame, uint32_t id) {
    size_t number = 1;
    if (!mode_is_flat(frame->mode) && !frame->lesson)
        return id;
    for (size_t i = 0, count = frame_count(frame); i < count; i++)
        number += frame_body(frame, i, 1).id < id;
    return number;
}

const Contacts *frame_contacts(const Frame *frame) {
    static const Contacts none = {0};
    return frame->is_tick && frame->mode->instruments->contacts ? frame->mode->instruments->contacts(frame->world)
                                                                : &none;
}
