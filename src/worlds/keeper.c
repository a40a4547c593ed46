#include "worlds/keeper.h"

#include "platform/clock.h"
#include "platform/files.h"
#include "platform/output.h"

#include <string.h>

#define WORK_SECONDS 0.2 /* from a change to its save, so that a drag is not saved at every step */
#define TICKS_SECONDS 5.0
#define RETRY_SECONDS 2.0
#define BODIES_PER_SECOND 5000.0 /* a large world is saved less often, to spare the disk */

enum { SAVED_WITHIN_A_FRAME = 300 /* bodies */, MOST_AWAITED = 64 };

void keeper_open(Keeper *keeper, const char *folder, bool is_in_page, WorkerOptions worker_options) {
    *keeper = (Keeper){.is_in_page = is_in_page, .worker = worker_open(worker_options)};
    text_format(keeper->folder, sizeof keeper->folder, "%s", folder);
}

static Kept *find(const Keeper *keeper, uint32_t document) {
    for (size_t i = keeper->all.count; i-- > 0 && document;)
        if (keeper->all.items[i]->document == document)
            return keeper->all.items[i];
    return NULL;
}

static Kept *add(Keeper *keeper, uint32_t document) {
    Kept *kept = memory_zeroed(sizeof *kept);
    *kept = (Kept){document, .viewing = keeper->viewing};
    array_push(&keeper->all, kept);
    return kept;
}

/* To the millisecond, and never the same twice, so that the order of the list is that of the work. */
static double next_date(Keeper *keeper) {
    double milliseconds = greater(floor(1000 * clock_date()), round(1000 * keeper->last_date) + 1);
    return keeper->last_date = milliseconds / 1000;
}

static void note_work(Keeper *keeper, Kept *kept) {
    if (!kept->has_work && !kept->has_failed)
        kept->due = greater(kept->soonest, keeper->now + WORK_SECONDS);
    kept->has_work = kept->is_touched = true;
    kept->viewing.date = next_date(keeper);
}

/* ---- Following the documents ---- */

static bool is_worth_keeping(const Frame *frame) {
    bool has_anything = frame_count(frame) > 0 || frame_is_furnished(frame) || frame_draft(frame) || frame->lesson;
    if (frame->lesson && frame->lesson->role == ROLE_TRYING)
        return false;
    return (frame->heading.is_renamed && frame->heading.title[0]) || (frame->setup.is_edited && has_anything);
}

static Kept *meet(Keeper *keeper, const Frame *frame) {
    FOR_EACH (AwaitedOpening, awaited, &keeper->awaited) {
        if (awaited->request != frame->opened_by || !frame->opened_by)
            continue;
        Kept *kept = add(keeper, frame->document);
        kept->slot = awaited->slot;
        kept->revision = frame->setup.is_edited || frame->heading.is_renamed ? -1 : frame->revision;
        memcpy(kept->title, frame->heading.title, TITLE_BYTES);
        awaited->request = 0;
        return kept;
    }
    Kept *kept = is_worth_keeping(frame) ? add(keeper, frame->document) : NULL;
    if (kept)
        kept->revision = -1;
    return kept;
}

/* Undo brings back what a rewind has taken away, but does not outlast the window. */
static void leave_behind(Keeper *keeper, const Kept *kept) {
    const char *note = " (before going back)";
    char title[SHELF_TITLE_BYTES], cut[TITLE_BYTES];
    Kept *left = add(keeper, 0);
    keeper_title(keeper, kept->frame, title);
    text_format(cut, TITLE_BYTES - strlen(note), "%s", *title ? title : kept->frame->mode->title);
    text_format(left->title, TITLE_BYTES, "%s%s", cut, note);
    left->frame = frame_hold(kept->frame);
    left->viewing = kept->viewing;
    left->left_by = kept->document;
    left->build = kept->frame->setup.build;
    note_work(keeper, left);
    left->due = 0;
    error_set(&keeper->news, "That was before your last building. Undo returns to it, and My worlds gets a copy");
}

void keeper_follow(Keeper *keeper, const Frame *frame) {
    keeper->shown = frame->is_shown ? frame->document : keeper->shown;
    if (!frame->mode->world->describe || frame_is_a_game(frame) || frame->is_past || keeper->is_deaf)
        return;
    keeper->in_use[frame_draft(frame) ? MAX_MODES : frame->mode_index] = frame->document;
    Kept *kept = find(keeper, frame->document);
    if (!kept && !(kept = meet(keeper, frame)))
        return;
    const Frame *before = kept->frame;
    if (before && frame->setup.rewinds > before->setup.rewinds && frame->setup.build != before->setup.build &&
        frame_is_furnished(before))
        leave_behind(keeper, kept);
    if (frame->revision != kept->revision)
        note_work(keeper, kept);
    kept->revision = frame->revision;
    kept->has_ticks |= kept->is_touched && frame->is_tick;
    frame_drop(kept->frame);
    kept->frame = frame_hold(frame);
}

static void follow_viewing(Keeper *keeper, const Viewing *viewing) {
    Kept *kept = find(keeper, keeper->shown);
    keeper->viewing = *viewing;
    if (!kept)
        return;
    const Pacer *was = &kept->viewing.pace, *is = &viewing->pace;
    if (kept->is_viewed && kept->frame && kept->slot.name[0] && !frame_draft(kept->frame) &&
        (was->paused != is->paused || was->doublings != is->doublings))
        note_work(keeper, kept);
    double date = kept->viewing.date;
    kept->viewing = *viewing;
    kept->viewing.date = date;
    kept->is_viewed = true;
}

/* ---- Saving ---- */

static void write_scene(const void *any, FILE *file) {
    const KeeperJob *job = any;
    scene_write(file, &job->titled, &job->viewing);
}

/* Ticks are not worth a second file, where another window has taken this one over. */
static void save(void *any) {
    Keeper *keeper = any;
    KeeperJob *job = &keeper->job;
    bool is_ours = shelf_slot_is_ours(keeper->folder, &job->slot);
    ShelfWriting writing = {job->titled.heading.title, job->frame->mode_index, job->is_retitled, write_scene, job};
    job->is_written = job->is_work || is_ours;
    job->is_parted = job->is_work && !is_ours && job->slot.name[0];
    job->good = !job->is_written || shelf_write(keeper->folder, &job->slot, &writing, &job->error);
    if (job->good && job->is_written && !is_ours)
        shelf_prune(keeper->folder);
}

static void start_saving(Keeper *keeper, Kept *kept) {
    KeeperJob *job = &keeper->job;
    job->kept = kept;
    job->frame = frame_hold(kept->frame);
    job->viewing = kept->viewing;
    job->slot = kept->slot;
    job->is_work = kept->has_work;
    borrowed_apply(&kept->frame->heading.looks, &job->viewing.looks);
    job->titled = *kept->frame;
    if (!kept->document)
        memcpy(job->titled.heading.title, kept->title, TITLE_BYTES);
    job->is_retitled = strcmp(job->titled.heading.title, kept->title) != 0;
    kept->has_work = kept->has_ticks = false;
    kept->soonest = keeper->now + (double)frame_count(kept->frame) / BODIES_PER_SECOND;
    kept->due = kept->soonest + TICKS_SECONDS;
    worker_start(keeper->worker, save, keeper);
}

/* A state that was left behind is not needed once its document has that build again, and is saved. */
static void remove_left_behind(Keeper *keeper, const Frame *saved) {
    for (size_t i = 0; i < keeper->all.count; i++) {
        Kept *left = keeper->all.items[i];
        if (left->left_by == saved->document && left->build == saved->setup.build && left != keeper->job.kept) {
            shelf_remove(keeper->folder, &left->slot);
            left->left_by = 0;
            left->has_work = false;
        }
    }
}

/* Returns false if a save has failed. */
static bool end_saving(Keeper *keeper, double seconds) {
    KeeperJob *job = &keeper->job;
    Kept *kept = job->kept;
    if (!kept || !worker_wait(keeper->worker, seconds))
        return true;
    kept->slot = job->slot;
    kept->is_taken_over = !job->is_written;
    if (job->good && job->is_written) {
        memcpy(kept->title, job->titled.heading.title, TITLE_BYTES);
        keeper->changes++;
    }
    if (job->good && job->is_written && kept->document && kept->frame->setup.build == job->frame->setup.build)
        remove_left_behind(keeper, job->frame);
    if (job->good && job->is_parted)
        error_set(&keeper->news, "This world has been changed elsewhere, so yours goes on by itself, as %s",
                  shelf_title(job->titled.heading.title, job->slot.name, (char[SHELF_TITLE_BYTES]){0}));
    kept->has_failed = !job->good;
    kept->has_work |= !job->good;
    kept->due = job->good ? kept->due : greater(kept->soonest, keeper->now + RETRY_SECONDS);
    frame_drop(job->frame);
    job->kept = NULL;
    return job->good;
}

static bool is_due(const Keeper *keeper, const Kept *kept, bool is_last_chance) {
    if (!kept->frame || !(kept->has_work || kept->has_ticks))
        return false;
    bool is_shown = kept->document == keeper->shown;
    if (is_last_chance || (!is_shown && !kept->has_failed))
        return true;
    return keeper->now >= kept->due &&
           (kept->has_work || !keeper->is_in_page || frame_count(kept->frame) <= SAVED_WITHIN_A_FRAME);
}

/* What has been left behind goes first, as its document's own file is about to lose it. */
static Kept *next_due(const Keeper *keeper) {
    Kept *next = NULL;
    for (size_t i = 0; i < keeper->all.count; i++) {
        Kept *kept = keeper->all.items[i];
        if (!kept->document && kept->has_work)
            return is_due(keeper, kept, false) ? kept : NULL;
        if (is_due(keeper, kept, false) && (!next || kept->due < next->due))
            next = kept;
    }
    return next;
}

/* One that is may come back at a moment of its past, and so with no frame of what a rewind would leave behind. */
static bool is_in_use(const Keeper *keeper, const Kept *kept) {
    for (size_t i = 0; i < COUNT_OF(keeper->in_use); i++)
        if (kept->document && keeper->in_use[i] == kept->document)
            return true;
    return false;
}

static void drop_idle_frames(Keeper *keeper) {
    for (size_t i = 0; i < keeper->all.count; i++) {
        Kept *kept = keeper->all.items[i];
        if (!is_in_use(keeper, kept) && kept != keeper->job.kept && !kept->has_work && !kept->has_ticks) {
            frame_drop(kept->frame);
            kept->frame = NULL;
        }
    }
}

bool keeper_flush(Keeper *keeper, Error *error) {
    bool good = true;
    end_saving(keeper, INFINITY);
    for (int pass = 0; pass < 2 && good; pass++) {
        for (size_t i = 0; i < keeper->all.count; i++) {
            Kept *kept = keeper->all.items[i];
            if (!is_due(keeper, kept, true) || (pass == 0) != !kept->document)
                continue;
            start_saving(keeper, kept);
            if (!end_saving(keeper, INFINITY))
                good = error_set(error, "%s", keeper->job.error.text);
        }
    }
    return good;
}

bool keeper_poll(Keeper *keeper, const Viewing *viewing, double now, bool is_last_chance, Error *error) {
    bool had_failed = keeper->job.kept && keeper->job.kept->has_failed;
    keeper->now = now;
    follow_viewing(keeper, viewing);
    bool good = end_saving(keeper, 0) || had_failed;
    if (!good)
        error_set(error, "%s; saving will be tried again", keeper->job.error.text);
    if (is_last_chance)
        keeper_flush(keeper, &(Error){{0}});
    Kept *next = keeper->job.kept ? NULL : next_due(keeper);
    if (next)
        start_saving(keeper, next);
    drop_idle_frames(keeper);
    return good;
}

void keeper_hurry(Keeper *keeper) {
    size_t bodies = keeper->job.kept ? frame_count(keeper->job.frame) : 0;
    for (size_t i = 0; i < keeper->all.count; i++) {
        Kept *kept = keeper->all.items[i];
        kept->due = 0;
        bodies += is_due(keeper, kept, true) ? frame_count(kept->frame) : 0;
    }
    if (bodies <= SAVED_WITHIN_A_FRAME)
        keeper_flush(keeper, &(Error){{0}});
}

void keeper_close(Keeper *keeper) {
    end_saving(keeper, INFINITY);
    worker_close(keeper->worker);
    for (size_t i = 0; i < keeper->all.count; i++) {
        frame_drop(keeper->all.items[i]->frame);
        free(keeper->all.items[i]);
    }
    FOR_EACH (DeletedWorld, deleted, &keeper->deleted)
        array_free(&deleted->text);
    array_free(&keeper->all);
    array_free(&keeper->awaited);
    array_free(&keeper->deleted);
    *keeper = (Keeper){0};
}

/* ---- Opening ---- */

void keeper_await(Keeper *keeper, const char *path, long request) {
    char name[SHELF_NAME_BYTES], own[MAX_PATH_BYTES];
    const char *file = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    if (strlen(file) <= strlen(SHELF_ENDING) || !keeper->folder[0])
        return;
    text_format(name, sizeof name, "%.*s", (int)(strlen(file) - strlen(SHELF_ENDING)), file);
    if (!output_same_file(path, shelf_path(keeper->folder, name, own)))
        return;
    ShelfEntry entry = shelf_entry(keeper->folder, name);
    if (!entry.is_dated && !entry.is_damaged) /* someone's own writing, which ours must not replace */
        return;
    if (keeper->awaited.count == MOST_AWAITED)
        memmove(keeper->awaited.items, keeper->awaited.items + 1, --keeper->awaited.count * sizeof(AwaitedOpening));
    array_push(&keeper->awaited, (AwaitedOpening){request, shelf_slot(keeper->folder, name)});
}

bool keeper_give_up(Keeper *keeper, long request, char *name) {
    FOR_EACH (AwaitedOpening, awaited, &keeper->awaited) {
        if (awaited->request == request && request) {
            awaited->request = 0;
            return text_format(name, SHELF_NAME_BYTES, "%s", awaited->slot.name);
        }
    }
    return false;
}

/* The one whose file this still is. */
static Kept *owner_of(const Keeper *keeper, const char *name) {
    for (size_t i = keeper->all.count; i-- > 0;)
        if (strcmp(keeper->all.items[i]->slot.name, name) == 0 &&
            (keeper->all.items[i] == keeper->job.kept ||
             shelf_slot_is_ours(keeper->folder, &keeper->all.items[i]->slot)))
            return keeper->all.items[i];
    return NULL;
}

void keeper_request_open(const Keeper *keeper, const char *name, Requests *requests) {
    char path[MAX_PATH_BYTES];
    const Kept *kept = owner_of(keeper, name);
    for (int i = 0; kept && kept->document && i <= MAX_MODES; i++) {
        if (keeper->in_use[i] == kept->document) {
            Command show =
                i < MAX_MODES ? command_with_text(COMMAND_MODE, modes[i]->name) : (Command){.kind = COMMAND_DRAFT};
            array_push(requests, (Request){REQUEST_COMMAND, ANY_MODE, .command = show});
            return;
        }
    }
    array_push(requests, request_with_text(REQUEST_OPEN, ANY_MODE, shelf_path(keeper->folder, name, path)));
}

/* ---- What the screens show and ask for ---- */

bool keeper_has_failed(const Keeper *keeper) {
    bool has_failed = false;
    for (size_t i = 0; i < keeper->all.count; i++)
        has_failed |= keeper->all.items[i]->has_failed;
    return has_failed;
}

Keeping keeper_state(const Keeper *keeper, uint32_t document) {
    const Kept *kept = find(keeper, document);
    if (!kept || !((kept->slot.name[0] && !kept->is_taken_over) || kept->has_work || kept == keeper->job.kept))
        return KEEPING_NOTHING;
    if (kept->has_failed || (kept->is_touched && keeper->storage == STORAGE_REFUSED))
        return KEEPING_FAILED;
    for (size_t i = 0; i < keeper->all.count; i++)
        if (keeper->all.items[i]->left_by == document && keeper->all.items[i]->has_failed)
            return KEEPING_FAILED;
    bool is_under_way = keeper->job.kept == kept || keeper->storage == STORAGE_BUSY;
    return kept->has_work || (is_under_way && keeper->job.is_work) ? KEEPING_SAVING : KEEPING_SAVED;
}

const char *keeper_name(const Keeper *keeper, uint32_t document) {
    const Kept *kept = find(keeper, document);
    return kept ? kept->slot.name : "";
}

char *keeper_title(const Keeper *keeper, const Frame *frame, char *text) {
    return shelf_title(frame->heading.title, keeper_name(keeper, frame->document), text);
}

static void settle(Keeper *keeper, const char *name, Kept **kept, ShelfSlot *slot) {
    keeper_flush(keeper, &(Error){{0}});
    keeper->changes++;
    *kept = owner_of(keeper, name);
    *slot = shelf_slot(keeper->folder, name);
}

bool keeper_rename(Keeper *keeper, char *name, const char *title, Requests *requests, Error *error) {
    char cut[TITLE_BYTES];
    Kept *kept;
    ShelfSlot slot;
    settle(keeper, name, &kept, &slot);
    if (!shelf_retitle(keeper->folder, &slot, text_format(cut, sizeof cut, "%s", title), 0, false, error))
        return false;
    memcpy(name, slot.name, sizeof slot.name);
    if (!kept)
        return true;
    kept->slot = slot;
    kept->left_by = 0; /* it has been made the person's own */
    memcpy(kept->title, cut, sizeof cut);
    if (kept->document)
        array_push(requests, (Request){REQUEST_RENAME, ANY_MODE, kept->document, .text = memory_copy_text(cut)});
    return true;
}

bool keeper_copy(Keeper *keeper, char *name, Error *error) {
    const char *note = " copy";
    char title[TITLE_BYTES];
    Kept *kept;
    ShelfSlot slot;
    settle(keeper, name, &kept, &slot);
    ShelfEntry entry = shelf_entry(keeper->folder, name);
    text_format(title, TITLE_BYTES - strlen(note), "%s", entry.title);
    text_append(title, TITLE_BYTES, "%s", note);
    bool good = shelf_retitle(keeper->folder, &slot, title, entry.is_dated ? next_date(keeper) : 0, true, error);
    if (good)
        memcpy(name, slot.name, sizeof slot.name);
    return good;
}

bool keeper_delete(Keeper *keeper, const char *name, Error *error) {
    char path[MAX_PATH_BYTES];
    DeletedWorld deleted = {0};
    ShelfSlot slot;
    settle(keeper, name, &deleted.kept, &slot);
    text_format(deleted.name, sizeof deleted.name, "%s", name);
    bool good = file_read_whole(shelf_path(keeper->folder, name, path), &deleted.text, error);
    if (good)
        shelf_remove(keeper->folder, &slot);
    if (!good || file_facts(path).exists) {
        array_free(&deleted.text);
        return good && error_at(error, path, 0, "could not be deleted");
    }
    for (size_t i = 0; i < keeper->all.count; i++)
        if (strcmp(keeper->all.items[i]->slot.name, name) == 0)
            keeper->all.items[i]->slot = (ShelfSlot){0};
    array_push(&keeper->deleted, deleted);
    return true;
}

bool keeper_undelete(Keeper *keeper, char *name, Error *error) {
    if (keeper->deleted.count == 0)
        return error_set(error, "Nothing has been deleted");
    DeletedWorld *last = &keeper->deleted.items[keeper->deleted.count - 1];
    ShelfSlot slot;
    bool is_new;
    keeper_flush(keeper, &(Error){{0}});
    if (!shelf_add(keeper->folder, last->name, &last->text, &slot, &is_new, error))
        return false;
    if (last->kept && !last->kept->slot.name[0])
        last->kept->slot = slot;
    memcpy(name, slot.name, sizeof slot.name);
    array_free(&last->text);
    keeper->deleted.count--;
    keeper->changes++;
    return true;
}
