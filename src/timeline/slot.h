/* One mode's world, with its past: the history, the undo stacks, and how it stood when it was last set going. */
#pragma once

#include "timeline/history.h"
#include "timeline/undo.h"

typedef struct {
    const Mode *mode;
    void *world; /* NULL until its mode is first shown */
    Setup setup;
    bool keeps_past;
    bool has_changed; /* other than by a tick, since a frame was last made of it */

    History history;
    MomentStack undo, redo;
    bool is_marked; /* the next change begins a step of undo */
    Moment start;
    bool has_start;       /* otherwise the world has been changed, and the next tick keeps it */
    uint32_t last_number; /* of its casts and runs */
} Slot;

/* A fresh world from the setup's seed and rules. The slot must have none. */
void slot_start(Slot *slot);
void world_free(const Mode *mode, void *world);
/* Frees the world and its past, and keeps the rules. */
void slot_empty(Slot *slot);
bool slot_tick(Slot *slot, Error *error);

/* Lets a rewind come back to the world as it is now. */
void slot_keep(Slot *slot);
/* Notes that the world has jumped, and whether its ids may now mean other bodies. */
void slot_note_jump(Slot *slot, bool renumbers);

/* A change that a mark is waiting for goes between these two. If it did nothing, the mark waits on. */
Moment slot_before_change(const Slot *slot);
void slot_after_change(Slot *slot, Moment before, bool changed);
/* Makes a step of undo of a world that the slot had before. */
void slot_remember(Slot *slot, const void *world, const Setup *setup);

void slot_rewind(Slot *slot, long ticks);
/* Undo or redo. Each does nothing if its stack is empty. */
void slot_swap(Slot *slot, MomentStack *from, MomentStack *to);
/* Back to the start that was kept. Returns false for a world too large to have one. */
bool slot_retry(Slot *slot);
