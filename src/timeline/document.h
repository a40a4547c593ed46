/* A document is all that a person works on at once: a world with its rules and instruments, and its past. That is the
 * history, the undo stacks, and how it stood when it was last set going. */
#pragma once

#include "timeline/history.h"

/* ---- Stacks of moments, for undo and redo ---- */

enum { UNDO_STEPS = 200, UNDO_BYTES = 64 << 20 };

typedef ARRAY(Moment) MomentStack;

void moments_clear(MomentStack *stack);

typedef struct {
    uint32_t id; /* from 1, and never used again in the run */
    const Mode *mode;
    int mode_index; /* whose settings it has: for a level, those of the faces */
    void *world;    /* NULL until it is first shown */
    Setup setup;
    bool keeps_past;
    bool has_changed; /* other than by a tick, since a frame was last made of it */

    History history;
    MomentStack undo, redo;
    bool is_marked; /* the next change begins a step of undo */
    Moment start;
    bool has_start;       /* otherwise the world has been changed, and the next tick keeps it */
    uint32_t last_number; /* of its casts and runs */

    bool was_opened;              /* from a file; otherwise it is the one that its mode began with */
    uint32_t opened_over, undone; /* the ids of those that undo and redo go on to when their stacks are empty, or 0 */
    size_t bytes;                 /* while it is put away */
} Document;

/* It has no world yet. */
Document *document_make(uint32_t id, int mode, const ModeRules *rules, uint64_t seed, bool keeps_past);
/* NULL is no document. */
void document_free(Document *document);
/* For one that is no longer in use: drops its history and its scratch. Returns false if it cannot be kept at all. */
bool document_put_away(Document *document);

/* A fresh world from the setup's seed and rules. The document must have none. */
void document_start(Document *document);
void world_free(const Mode *mode, void *world);
/* Frees the world and its past, and keeps the rules. */
void document_empty(Document *document);
bool document_tick(Document *document, Error *error);

static inline uint64_t document_next_number(Document *document) {
    return (uint64_t)document->id << 32 | ++document->last_number;
}

/* Lets a rewind come back to the world as it is now. */
void document_keep(Document *document);
/* Notes that the world has jumped, and whether its ids may now mean other bodies. */
void document_note_jump(Document *document, bool renumbers);

/* A change that a mark is waiting for goes between these two. If it did nothing, the mark waits on. */
Moment document_before_change(const Document *document);
void document_after_change(Document *document, Moment before, bool changed);

void document_rewind(Document *document, long ticks);
/* Undo or redo. Each does nothing if its stack is empty. */
void document_swap(Document *document, MomentStack *from, MomentStack *to);
/* Back to the start that was kept. Returns false for a world too large to have one. */
bool document_retry(Document *document);
