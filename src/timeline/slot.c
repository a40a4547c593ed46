#include "timeline/slot.h"

void slot_start(Slot *slot) {
    slot->world = memory_zeroed(slot->mode->world->size);
    ((WorldCore *)slot->world)->random = random_stream(slot->setup.seed, slot->mode->world->stream);
    slot->mode->world->start(slot->world, &slot->setup.rules);
    slot->setup.is_stocked = !slot->mode->file.stocks;
    slot_note_jump(slot, true);
}

void world_free(const Mode *mode, void *world) {
    if (world)
        mode->world->stop(world);
    free(world);
}

void slot_empty(Slot *slot) {
    world_free(slot->mode, slot->world);
    history_free(&slot->history);
    moments_clear(&slot->undo);
    moments_clear(&slot->redo);
    array_free(&slot->start.snapshot);
    *slot = (Slot){slot->mode, .setup = {.rules = slot->setup.rules, .seed = slot->setup.seed},
                   .keeps_past = slot->keeps_past, .last_number = slot->last_number};
}

static bool can_keep(const Slot *slot, const void *world) {
    return slot->keeps_past && moment_can_keep(slot->mode, world);
}

bool slot_tick(Slot *slot, Error *error) {
    const Mode *mode = slot->mode;
    if (!slot->has_start && can_keep(slot, slot->world)) {
        moment_take(&slot->start, mode, slot->world, &slot->setup, slot->history.age);
        slot->has_start = true;
    }
    if (slot->keeps_past)
        history_before_tick(&slot->history, mode, slot->world, &slot->setup);
    slot->history.age++;
    slot->is_marked = false;
    bool good = mode->world->tick(slot->world, &slot->setup.rules, error);
    const Contacts *contacts = mode->instruments->contacts ? mode->instruments->contacts(slot->world) : &(Contacts){0};
    for (size_t i = 0; i < contacts->count; i++)
        slot->setup.collisions += contacts->items[i].kind == CONTACT_BODIES;
    return good;
}

void slot_keep(Slot *slot) {
    if (slot->keeps_past && slot->setup.is_stocked)
        history_keep(&slot->history, slot->mode, slot->world, &slot->setup);
}

void slot_note_jump(Slot *slot, bool renumbers) {
    slot->setup.run = ++slot->last_number;
    slot->has_changed = true;
    if (renumbers) {
        slot->setup.cast = slot->last_number;
        slot->setup.collisions = 0;
        slot->has_start = false;
    }
}

Moment slot_before_change(const Slot *slot) {
    Moment before = {0};
    if (slot->is_marked && can_keep(slot, slot->world))
        moment_take(&before, slot->mode, slot->world, &slot->setup, slot->history.age);
    return before;
}

void slot_after_change(Slot *slot, Moment before, bool changed) {
    if (changed && before.snapshot.items)
        moments_push(&slot->undo, before);
    else
        array_free(&before.snapshot);
    if (changed && slot->is_marked)
        moments_clear(&slot->redo);
    slot->is_marked &= !changed;
    slot->has_changed |= changed;
}

void slot_remember(Slot *slot, const void *world, const Setup *setup) {
    if (!can_keep(slot, world))
        return;
    Moment before = {0};
    moment_take(&before, slot->mode, world, setup, slot->history.age);
    moments_push(&slot->undo, before);
    moments_clear(&slot->redo);
    if (setup->is_stocked)
        history_keep(&slot->history, slot->mode, world, setup);
}

/* Edits that no tick has followed are in no moment of the history, so Undo must be able to reach them. */
void slot_rewind(Slot *slot, long ticks) {
    if (!slot->has_start && slot->history.count > 0 && can_keep(slot, slot->world)) {
        Moment edited = {0};
        moment_take(&edited, slot->mode, slot->world, &slot->setup, slot->history.age);
        moments_push(&slot->undo, edited);
    }
    history_rewind(&slot->history, ticks, slot->mode, slot->world, &slot->setup);
    slot->has_start &= slot->start.age <= slot->history.age && slot->start.setup.cast == slot->setup.cast;
    slot->has_changed = true;
}

void slot_swap(Slot *slot, MomentStack *from, MomentStack *to) {
    if (from->count == 0)
        return;
    Moment now = {0}, wanted = from->items[--from->count];
    if (can_keep(slot, slot->world)) {
        moment_take(&now, slot->mode, slot->world, &slot->setup, slot->history.age);
        moments_push(to, now);
    }
    slot_keep(slot);
    moment_restore(&wanted, slot->mode, slot->world, &slot->setup, false);
    array_free(&wanted.snapshot);
    slot->has_start = false;
    slot_note_jump(slot, false);
}

bool slot_retry(Slot *slot) {
    if (!slot->has_start)
        return can_keep(slot, slot->world);
    Moment before = slot_before_change(slot);
    BorrowedLooks looks = slot->setup.looks; /* which the user may have changed since */
    slot_keep(slot);
    moment_restore(&slot->start, slot->mode, slot->world, &slot->setup, true);
    slot->setup.looks = looks;
    slot_note_jump(slot, false);
    slot_after_change(slot, before, true);
    return true;
}
