#include "timeline/document.h"

#include "modes/modes.h"

#include <string.h>

/* Takes over the moment. The oldest give way to keep the stack within both limits. */
static void moments_push(MomentStack *stack, Moment moment) {
    array_push(stack, moment);
    size_t first = stack->count - 1, bytes = moment.snapshot.count;
    while (first > 0 && stack->count - first < UNDO_STEPS &&
           (bytes += stack->items[first - 1].snapshot.count) <= UNDO_BYTES)
        first--;
    for (size_t i = 0; i < first; i++)
        array_free(&stack->items[i].snapshot);
    stack->count -= first;
    memmove(stack->items, stack->items + first, stack->count * sizeof(Moment));
}

void moments_clear(MomentStack *stack) {
    for (size_t i = 0; i < stack->count; i++)
        array_free(&stack->items[i].snapshot);
    array_free(stack);
}

Document *document_make(uint32_t id, int mode, const ModeRules *rules, uint64_t seed, bool keeps_past) {
    Document *document = memory_zeroed(sizeof *document);
    *document = (Document){id, modes[mode], mode, .setup = {.rules = *rules, .seed = seed}, .keeps_past = keeps_past};
    return document;
}

void document_start(Document *document) {
    document->world = memory_zeroed(document->mode->world->size);
    ((WorldCore *)document->world)->random = random_stream(document->setup.seed, document->mode->world->stream);
    document->mode->world->start(document->world, &document->setup.rules);
    document->setup.is_stocked = !document->mode->file.stocks;
    document_note_jump(document, true);
}

void world_free(const Mode *mode, void *world) {
    if (world)
        mode->world->stop(world);
    free(world);
}

void document_empty(Document *document) {
    world_free(document->mode, document->world);
    history_free(&document->history);
    moments_clear(&document->undo);
    moments_clear(&document->redo);
    array_free(&document->start.snapshot);
    *document = (Document){document->id,
                           document->mode,
                           document->mode_index,
                           .setup = {.rules = document->setup.rules, .seed = document->setup.seed},
                           .keeps_past = document->keeps_past,
                           .last_number = document->last_number};
}

void document_free(Document *document) {
    if (document)
        document_empty(document);
    free(document);
}

static bool can_keep(const Document *document, const void *world) {
    return document->keeps_past && moment_can_keep(document->mode, world);
}

static size_t bytes_of(const MomentStack *stack) {
    size_t bytes = 0;
    for (size_t i = 0; i < stack->count; i++)
        bytes += stack->items[i].snapshot.count;
    return bytes;
}

bool document_put_away(Document *document) {
    const ModeWorld *table = document->mode->world;
    if (!document->world || !document->setup.is_stocked || !can_keep(document, document->world))
        return false;
    void *bare = memory_zeroed(table->size);
    table->copy(bare, document->world);
    world_free(document->mode, document->world);
    document->world = bare;
    long age = document->history.age;
    history_free(&document->history);
    document->history.age = age;

    Bytes snapshot = {0};
    table->snapshot(bare, &snapshot);
    document->bytes =
        snapshot.count + document->start.snapshot.count + bytes_of(&document->undo) + bytes_of(&document->redo);
    array_free(&snapshot);
    return true;
}

static bool has_history(const Document *document) {
    return document->keeps_past && !document->mode->world->has_turns;
}

bool document_tick(Document *document, Error *error) {
    const Mode *mode = document->mode;
    if (!document->has_start && has_history(document) && can_keep(document, document->world)) {
        moment_take(&document->start, mode, document->world, &document->setup, document->history.age);
        document->has_start = true;
    }
    if (has_history(document))
        history_before_tick(&document->history, mode, document->world, &document->setup);
    document->history.age++;
    document->is_marked = false;
    bool good = mode->world->tick(document->world, &document->setup.rules, error);
    const Contacts *contacts =
        mode->instruments->contacts ? mode->instruments->contacts(document->world) : &(Contacts){0};
    for (size_t i = 0; i < contacts->count; i++)
        document->setup.collisions += contacts->items[i].kind == CONTACT_BODIES;
    return good;
}

void document_keep(Document *document) {
    if (has_history(document) && document->setup.is_stocked)
        history_keep(&document->history, document->mode, document->world, &document->setup);
}

void document_note_jump(Document *document, bool renumbers) {
    document->setup.run = document_next_number(document);
    document->has_changed = true;
    if (renumbers) {
        document->setup.cast = document->setup.run;
        document->setup.collisions = 0;
        document->has_start = false;
    }
}

Moment document_before_change(const Document *document) {
    Moment before = {0};
    if (document->is_marked && can_keep(document, document->world))
        moment_take(&before, document->mode, document->world, &document->setup, document->history.age);
    return before;
}

void document_after_change(Document *document, Moment before, bool changed) {
    if (changed && before.snapshot.items)
        moments_push(&document->undo, before);
    else
        array_free(&before.snapshot);
    if (changed && document->is_marked) {
        moments_clear(&document->redo);
        document->undone = 0;
    }
    document->is_marked &= !changed;
    document->has_changed |= changed;
}

/* Edits that no tick has followed are in no moment of the history, so Undo must be able to reach them. */
void document_rewind(Document *document, long ticks) {
    if (!document->has_start && document->history.count > 0 && can_keep(document, document->world)) {
        Moment edited = {0};
        moment_take(&edited, document->mode, document->world, &document->setup, document->history.age);
        moments_push(&document->undo, edited);
    }
    history_rewind(&document->history, ticks, document->mode, document->world, &document->setup);
    document->has_start &=
        document->start.age <= document->history.age && document->start.setup.cast == document->setup.cast;
    document->has_changed = true;
}

void document_swap(Document *document, MomentStack *from, MomentStack *to) {
    if (from->count == 0)
        return;
    Moment now = {0}, wanted = from->items[--from->count];
    if (can_keep(document, document->world)) {
        moment_take(&now, document->mode, document->world, &document->setup, document->history.age);
        moments_push(to, now);
    }
    document_keep(document);
    moment_restore(&wanted, document->mode, document->world, &document->setup, false);
    array_free(&wanted.snapshot);
    document->has_start = false;
    document_note_jump(document, false);
}

bool document_retry(Document *document) {
    const ModeWorld *table = document->mode->world;
    if (table->has_turns) {
        while (table->has_turns(document->world) && document->undo.count > 0)
            document_swap(document, &document->undo, &document->redo);
        document->is_marked = false;
        return true;
    }
    if (!document->has_start)
        return can_keep(document, document->world);
    Moment before = document_before_change(document);
    BorrowedLooks looks = document->setup.looks; /* which the user may have changed since */
    document_keep(document);
    moment_restore(&document->start, document->mode, document->world, &document->setup, true);
    document->setup.looks = looks;
    document_note_jump(document, false);
    document_after_change(document, before, true);
    return true;
}
