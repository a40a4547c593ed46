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
        moment_free(&stack->items[i]);
    stack->count -= first;
    memmove(stack->items, stack->items + first, stack->count * sizeof(Moment));
}

void moments_clear(MomentStack *stack) {
    for (size_t i = 0; i < stack->count; i++)
        moment_free(&stack->items[i]);
    array_free(stack);
}

/* `snapshot` is memory to use again. */
static Moment moment_of(const Document *document, Bytes snapshot) {
    snapshot.count = 0;
    document->mode->world->snapshot(document->world, &snapshot);
    if (snapshot.capacity > snapshot.count + snapshot.count / 8 + 256) { /* the budgets count what is used */
        Bytes exact = {0};
        array_append(&exact, &snapshot);
        array_free(&snapshot);
        snapshot = exact;
    }
    return (Moment){document->history.age,
                    document->history.serial,
                    document->mode->instruments->count(document->world),
                    snapshot,
                    document->setup,
                    .origin = origin_hold(&document->origin)};
}

static Moment undo_step_of(const Document *document) {
    Moment moment = moment_of(document, (Bytes){0});
    moment.lesson = lesson_hold(document->lesson);
    return moment;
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
    if (document->keeps_past)
        recipe_begin(&document->origin.recipe, document->mode->rules, &document->setup);
    document_note_fresh(document);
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
    origin_drop(&document->origin);
    lesson_drop(document->lesson);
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

static bool can_keep(const Document *document) {
    return document->keeps_past && moment_can_keep(document->mode, document->world);
}

static size_t bytes_of(const MomentStack *stack) {
    size_t bytes = 0;
    for (size_t i = 0; i < stack->count; i++)
        bytes += stack->items[i].snapshot.count;
    return bytes;
}

bool document_put_away(Document *document) {
    const ModeWorld *table = document->mode->world;
    if (!document->world || !document->setup.is_stocked || !can_keep(document))
        return false;
    void *bare = memory_zeroed(table->size);
    table->copy(bare, document->world);
    world_free(document->mode, document->world);
    document->world = bare;
    history_free(&document->history);

    Bytes snapshot = {0};
    table->snapshot(bare, &snapshot);
    document->bytes = snapshot.count + bytes_of(&document->undo) + bytes_of(&document->redo) +
                      (document->origin.start ? document->origin.start->moment.snapshot.count : 0);
    array_free(&snapshot);
    return true;
}

/* ---- Going on ---- */

static bool has_history(const Document *document) {
    const ModeWorld *table = document->mode->world;
    return document->keeps_past && table->snapshot && !table->has_turns && !table->stands_still;
}

void document_keep(Document *document) {
    if (has_history(document) && can_keep(document) && document->setup.is_stocked)
        history_add(&document->history, moment_of(document, history_take_spare(&document->history)));
}

void document_take_start(Document *document) {
    origin_forget_start(&document->origin);
    if (!has_history(document))
        return;
    Setup *setup = &document->setup;
    setup->tracker = document->lesson ? tracker_begin(document->mode, document->world, &setup->rules, setup->collisions)
                                      : (Tracker){0};
    Start *start = memory_zeroed(sizeof *start);
    *start = (Start){moment_of(document, (Bytes){0}), 1, false, 0};
    document->origin.start = start;
}

/* A recipe cannot say that its start came before its last line, so the world is then saved as two states. */
void document_prepare_for_act(Document *document) {
    if (document->origin.start)
        return;
    document_take_start(document);
    if (document->origin.start) {
        document->origin.start->precedes_an_act = true;
        recipe_give_up(&document->origin.recipe);
    }
}

void document_begin_history(Document *document) {
    const Start *start = document->origin.start;
    if (document->history.count > 0 || !start || start->moment.bodies > MAX_KEPT_BODIES)
        return;
    Moment first = start->moment;
    first.snapshot = (Bytes){0};
    first.origin = origin_hold(&start->moment.origin);
    array_append(&first.snapshot, &start->moment.snapshot);
    history_add(&document->history, first);
}

void document_adopt_start(Document *document, Origin *named) {
    if (!named->start || !has_history(document))
        return;
    Moment *start = &named->start->moment;
    Setup setup = document->setup;
    setup.collisions = start->setup.collisions;
    start->setup = setup;
    start->age = 0;
    start->serial = 0;
    history_free(&document->history);
    origin_forget_start(&document->origin);
    SWAP(Start *, document->origin.start, named->start);

    void *world = memory_zeroed(document->mode->world->size);
    document->mode->world->restore(world, start->snapshot.items);
    double ticks = ((WorldCore *)document->world)->clock - ((WorldCore *)world)->clock;
    document->history.age = (long)clamp(round(ticks), 1, MAX_SECONDS * TICKS_PER_SECOND);
    if (document->lesson) {
        start->setup.tracker = document->setup.tracker =
            tracker_begin(document->mode, world, &setup.rules, setup.collisions);
        document->setup.tracker.is_whole = ticks == 0;
        document->setup.tracker.now = world_seconds(document->world);
        tracker_disturb(&document->setup.tracker);
    }
    document_begin_history(document);
    world_free(document->mode, world);
}

bool document_tick(Document *document, Error *error) {
    const Mode *mode = document->mode;
    if (document->has_gone_back) {
        document->setup.trunk = document->setup.branch;
        document->setup.branch = document_next_number(document);
    }
    if (!document->origin.start)
        document_take_start(document);
    if (has_history(document) && history_is_due(&document->history, mode->instruments->count(document->world)))
        document_keep(document);
    document->history.age++;
    document->is_marked = document->has_gone_back = false;
    ModeRules rules = document->setup.rules;
    if (document->never_halts && mode->world->lift_halts)
        mode->world->lift_halts(&rules);
    bool good = mode->world->tick(document->world, &rules, error);
    recipe_tick(&document->origin.recipe,
                good && mode->world->tick_work ? mode->world->tick_work(document->world) : INFINITY);
    const Contacts *contacts =
        mode->instruments->contacts ? mode->instruments->contacts(document->world) : &(Contacts){0};
    for (size_t i = 0; i < contacts->count; i++)
        document->setup.collisions += contacts->items[i].kind == CONTACT_BODIES;
    if (document->setup.tracker.is_begun)
        tracker_follow(&document->setup.tracker, mode, document->world, &document->setup.rules);
    return good;
}

/* ---- Changing ---- */

void document_note_fresh(Document *document) {
    Setup *setup = &document->setup;
    setup->run = setup->cast = setup->branch = document_next_number(document);
    setup->trunk = 0;
    recipe_sweep(&document->origin.recipe, document->mode->instruments->count(document->world));
    setup->collisions = 0;
    document->has_changed = true;
    origin_forget_start(&document->origin);
}

void document_show_step(Document *document) {
    BorrowedLooks *looks = &document->heading.looks;
    if (!document_lesson(document))
        return;
    looks->values.lab = lesson_step(document->lesson)->instruments;
    for (size_t i = 0; i < settings_count(); i++)
        if (settings_entry(i)->is_instrument)
            borrowed_set(looks, i, true);
}

Moment document_before_change(const Document *document) {
    return document->is_marked && can_keep(document) ? undo_step_of(document) : (Moment){0};
}

void document_after_change(Document *document, Moment before, bool changed) {
    if (changed && before.snapshot.items)
        moments_push(&document->undo, before);
    else
        moment_free(&before);
    if (changed && document->is_marked) {
        moments_clear(&document->redo);
        document->undone = 0;
    }
    document->is_marked &= !changed;
    document->has_changed |= changed;
    document->revision += changed;
}

/* A command that fails is not recorded, so it must leave no trace. */
static bool world_apply(const Mode *mode, const Command *command, Change *change) {
    Random random = ((WorldCore *)change->world)->random;
    bool good = mode_command(mode, command->kind)->apply(change, command);
    if (!good)
        ((WorldCore *)change->world)->random = random;
    return good;
}

static void add_edit(void *edits, const Command *command) {
    journal_add(edits, command);
}

bool document_apply(Document *document, const Command *command, Change *change) {
    const ModeWorld *table = document->mode->world;
    const ModeCommand *handler = mode_command(document->mode, command->kind);
    uint32_t first_id = ((WorldCore *)document->world)->next_id;
    change->world = document->world;
    change->rules = &document->setup.rules;
    bool begins = handler->follows_the_start && !document->origin.start;
    if (begins)
        document_prepare_for_act(document);
    if (!world_apply(document->mode, command, change)) {
        if (begins)
            origin_forget_start(&document->origin);
        return false;
    }
    recipe_add(&document->origin.recipe, command);
    tracker_disturb(&document->setup.tracker);
    if (!handler->adds_a_body)
        recipe_sweep(&document->origin.recipe, document->mode->instruments->count(document->world));
    if (handler->builds)
        document->setup.build = document_next_number(document);
    if (document->origin.start && !handler->is_an_act && table->carry_back)
        table->carry_back(change, command, first_id, (CommandSink){add_edit, &document->origin.edits});
    else if (document->origin.start && !handler->is_an_act)
        journal_add(&document->origin.edits, command);
    return true;
}

/* Commands on their way to a world that may have no room for them. With a document, they go through that. */
typedef struct {
    const Mode *mode;
    void *world;
    const ModeRules *rules;
    Document *document;
    Misfits *misfits;
    bool is_making_room;
} Forcing;

static void force(void *any, const Command *command) {
    Forcing *forcing = any;
    const Mode *mode = forcing->mode;
    Error unused;
    Change change = {forcing->world, forcing->rules, .error = &unused};
    bool good =
        forcing->document ? document_apply(forcing->document, command, &change) : world_apply(mode, command, &change);
    bool adds_a_body = mode_command(mode, command->kind)->adds_a_body;
    forcing->misfits->moved += good && forcing->is_making_room && adds_a_body;
    if (good || forcing->is_making_room)
        return;
    size_t wanted = mode->instruments->count(forcing->world) + adds_a_body;
    forcing->is_making_room = true;
    good = mode->world->make_room &&
           mode->world->make_room(forcing->world, forcing->rules, command, (CommandSink){force, forcing});
    forcing->is_making_room = false;
    forcing->misfits->left_out += good ? wanted - mode->instruments->count(forcing->world) : 1;
}

void document_force(Document *document, const Command *command, Misfits *misfits) {
    force(&(Forcing){document->mode, document->world, &document->setup.rules, document, .misfits = misfits}, command);
}

/* ---- Going back ---- */

Setup moment_restore_with_dials(const Moment *moment, const Mode *mode, void *world, const Setup *now) {
    Setup setup = moment->setup;
    mode->world->restore(world, moment->snapshot.items);
    FOR_EACH_ROW (const Setting, row, &mode->rules)
        if (!row->restarts)
            setting_copy(row, &setup.rules, &now->rules);
    setup.rewinds = now->rewinds;
    setup.is_changed |= now->is_changed;
    setup.is_edited |= now->is_edited;
    if (setup.cast == now->cast) { /* the branch that it is on now has all of its past, and is more likely remembered */
        setup.branch = now->branch;
        setup.trunk = now->trunk;
    }
    return setup;
}

void origin_follow_dials(Origin *origin, const Mode *mode, const Moment *moment, const Setup *setup) {
    FOR_EACH_ROW (const Setting, row, &mode->rules)
        if (setting_number(row, &setup->rules) != setting_number(row, &moment->setup.rules))
            recipe_add_rule(&origin->recipe, row, &setup->rules);
    if (origin->start && origin->start->moment.age == moment->age && !origin->start->precedes_an_act)
        origin_forget_start(origin);
}

/* The world and the setup are a moment's already. This sees to the rest. */
static void arrive(Document *document, const Moment *moment) {
    Origin left = document->origin;
    document->origin = origin_hold(&moment->origin);
    document->history.age = moment->age;
    document->has_gone_back = document->has_changed = true;
    origin_follow_dials(&document->origin, document->mode, moment, &document->setup);
    origin_drop(&left);
}

void document_rewind(Document *document, long ticks) {
    History *history = &document->history;
    if (history->count == 0)
        return;
    size_t back = 1;
    while (back < history->count && history->age - history_moment(history, back)->age < ticks)
        back++;
    const Moment *moment = history_moment(history, back);
    Moment before = document_before_change(document);
    document->setup = moment_restore_with_dials(moment, document->mode, document->world, &document->setup);
    arrive(document, moment);
    history_cut(history, moment->serial - 1);
    document->setup.rewinds++;
    document_after_change(document, before, true);
}

void document_swap(Document *document, MomentStack *from, MomentStack *to) {
    if (from->count == 0)
        return;
    Moment wanted = from->items[--from->count];
    if (can_keep(document))
        moments_push(to, undo_step_of(document));
    if (!lesson_is_done(document->lesson)) /* a pupil's answers stay */
        SWAP(Lesson *, document->lesson, wanted.lesson);
    document_show_step(document);
    document->mode->world->restore(document->world, wanted.snapshot.items);
    document->setup = wanted.setup;
    arrive(document, &wanted);
    document->setup.run = document_next_number(document);
    history_cut(&document->history, wanted.serial);
    document_begin_history(document); /* a restart may have taken its first moment */
    moment_free(&wanted);
    document->revision++;
}

static bool take_back_turns(Document *document) {
    bool had_turns = document->mode->world->has_turns(document->world);
    while (document->mode->world->has_turns(document->world) && document->undo.count > 0)
        document_swap(document, &document->undo, &document->redo);
    document->is_marked = false;
    return had_turns;
}

bool document_retry(Document *document, Misfits *misfits) {
    if (document->mode->world->has_turns)
        return take_back_turns(document);
    if (!document->origin.start)
        return false;
    Moment before = document_before_change(document);
    Origin origin = origin_hold(&document->origin);
    const Moment *start = &origin.start->moment;
    Setup now = document->setup;
    misfits->left_out = origin.start->left_out;
    document->setup = moment_restore_with_dials(start, document->mode, document->world, &now);
    arrive(document, start);
    document->setup.run = document_next_number(document);
    history_cut(&document->history, start->serial);
    Forcing forcing = {document->mode, document->world, &document->setup.rules, document, .misfits = misfits};
    journal_send(origin.edits, (CommandSink){force, &forcing});
    document->setup.build = now.build;
    origin_drop(&origin);
    document_after_change(document, before, true);
    return true;
}

void *world_at_start(const Mode *mode, const Origin *origin, const ModeRules *rules, Misfits *misfits) {
    void *world = memory_zeroed(mode->world->size);
    misfits->left_out = origin->start->left_out;
    mode->world->restore(world, origin->start->moment.snapshot.items);
    Forcing forcing = {mode, world, rules, .misfits = misfits};
    journal_send(origin->edits, (CommandSink){force, &forcing});
    return world;
}
