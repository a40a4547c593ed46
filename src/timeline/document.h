/* A document is all that a person works on at once: a world with its rules and instruments, and its past. That is the
 * history, the undo stacks, and the start of the experiment. */
#pragma once

#include "timeline/history.h"

/* ---- Stacks of moments, for undo and redo ---- */

enum { UNDO_STEPS = 200, UNDO_BYTES = 64 << 20 };

typedef ARRAY(Moment) MomentStack;

void moments_clear(MomentStack *stack);

typedef struct {
    uint32_t id; /* from 1, and never used again in the run */
    const Mode *mode;
    int mode_index; /* whose settings it has: for a level or a draft, those of the faces */
    void *world;    /* NULL until it is first shown */
    Heading heading;
    Setup setup;
    Origin origin;
    Lesson *lesson; /* held, or NULL */
    bool keeps_past;
    bool never_halts; /* whatever its rules say */
    bool has_changed; /* other than by a tick, since a frame was last made of it */

    History history;
    MomentStack undo, redo;
    bool is_marked;          /* the next change begins a step of undo */
    bool has_gone_back;      /* so the next tick begins a branch */
    uint32_t last_number;    /* of its casts, runs, builds and branches */
    long revision;           /* counts all changes but ticks */
    long published_revision; /* that the last frame of its present had */

    bool was_opened;              /* from a file; otherwise it began with the person's own rules */
    long opened_by;               /* the number of the runner's request, or 0 */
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

/* NULL unless it has one with a step. */
static inline Lesson *document_lesson(const Document *document) {
    return document->lesson && document->lesson->steps.count > 0 ? document->lesson : NULL;
}
static inline Apparatus document_apparatus(const Document *document) {
    return apparatus_of(document->mode, document->mode_index, document->world, &document->setup, &document->origin,
                        document->lesson);
}
/* Gives it the instruments of its lesson's step, if it has one. */
void document_show_step(Document *document);

/* Lets a rewind come back to the world as it is now. */
void document_keep(Document *document);
/* Notes that the world has begun again, so that its ids may mean other bodies. */
void document_note_fresh(Document *document);

/* A change that a mark is waiting for goes between these two. If it did nothing, the mark waits on. */
Moment document_before_change(const Document *document);
void document_after_change(Document *document, Moment before, bool changed);
/* Gives the world a command that its mode takes. After a failure, nothing has changed. */
bool document_apply(Document *document, const Command *command, Change *change);
/* The same, but bodies that are in its way are moved aside. It counts those, and any that no place was found for. */
typedef struct {
    size_t moved, left_out;
} Misfits;
void document_force(Document *document, const Command *command, Misfits *misfits);

/* Makes the world as it is now the start of the experiment. */
void document_take_start(Document *document);
/* An act that came before the first tick would be a part of the start, and Restart would not take it back. */
void document_prepare_for_act(Document *document);
/* If the history is empty, lets it reach back to that. */
void document_begin_history(Document *document);
/* For one that has just been opened: takes over the start that its scene has named. */
void document_adopt_start(Document *document, Origin *named);

/* To the newest moment that is at least `ticks` ago, or else the oldest. */
void document_rewind(Document *document, long ticks);
/* Undo or redo. Each does nothing if its stack is empty. */
void document_swap(Document *document, MomentStack *from, MomentStack *to);
/* Back to the start, with all that has been built and changed since. Returns false if the world is there already. */
bool document_retry(Document *document, Misfits *misfits);

/* What document_retry would make of a state with a start, as a world to be freed. It touches no count, so any thread
 * may call it. */
void *world_at_start(const Mode *mode, const Origin *origin, const ModeRules *rules, Misfits *misfits);
/* Puts a moment's state in a world, and gives its setup with the dials, the rules that do not start a world again, as
 * they are `now`. */
Setup moment_restore_with_dials(const Moment *moment, const Mode *mode, void *world, const Setup *now);
/* Makes a copy of that moment's origin true to the setup that this has given. */
void origin_follow_dials(Origin *origin, const Mode *mode, const Moment *moment, const Setup *setup);
