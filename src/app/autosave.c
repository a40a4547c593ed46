#include "app/autosave.h"

#include "formats/number.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/output.h"
#include "timeline/frame_text.h"

#include <string.h>

#define PERIOD_SECONDS 3.0
#define HURRIED_SECONDS 0.2      /* for the frame to show what has been done */
#define BODIES_PER_SECOND 5000.0 /* a large world is saved less often, to spare the disk */

enum { KEPT_SCENES = 5, SAVED_WITHIN_A_FRAME = 300 /* bodies, in a page */ };

static char *in_folder(const Autosave *autosave, const char *name, const char *ending, char *path) {
    return text_format(path, MAX_PATH_BYTES, "%s/%s%s", autosave->folder, name, ending);
}

typedef struct {
    const char *name;
    double changed;
} LeftScene;

static int newest_first(const void *a, const void *b) {
    double first = ((const LeftScene *)a)->changed, second = ((const LeftScene *)b)->changed;
    return first != second ? (first < second) - (first > second)
                           : strcmp(((const LeftScene *)b)->name, ((const LeftScene *)a)->name);
}

/* Finds the newest scene of a window that has closed, and removes all but the last few. */
static void look_for_earlier(Autosave *autosave) {
    Names names = folder_list(autosave->folder, ".scene");
    ARRAY(LeftScene) left = {0};
    char path[MAX_PATH_BYTES];
    for (size_t i = 0; i < names.count; i++) {
        int claim = strncmp(names.items[i], "window-", strlen("window-")) == 0
                        ? file_claim(in_folder(autosave, names.items[i], ".lock", path))
                        : -1;
        if (claim < 0)
            continue;
        file_let_go(claim, path);
        array_push(&left,
                   (LeftScene){names.items[i], file_facts(in_folder(autosave, names.items[i], "", path)).changed});
    }
    if (left.count > 0) {
        qsort(left.items, left.count, sizeof *left.items, newest_first);
        in_folder(autosave, left.items[0].name, "", autosave->earlier);
    }
    for (size_t i = KEPT_SCENES; i < left.count; i++)
        file_remove(in_folder(autosave, left.items[i].name, "", path));
    array_free(&left);
    names_free(&names);
}

static unsigned read_hints(const Autosave *autosave) {
    char path[MAX_PATH_BYTES];
    Scanner scanner;
    Error unused;
    double bits = 0;
    if (!file_facts(in_folder(autosave, "hints.txt", "", path)).ordinary || !file_scan(&scanner, path, &unused))
        return 0;
    const char *line = scanner_content(&scanner, &unused);
    bool good = line && number_parse(line, &(NumberRange){"hints", 0, UINT32_MAX, true}, &bits, &unused);
    scanner_close(&scanner);
    return good ? (unsigned)bits : 0;
}

void autosave_open(Autosave *autosave, const char *folder, WorkerOptions worker_options, unsigned *hints) {
    *autosave = (Autosave){.claim = -1, .worker = worker_open(worker_options)};
    text_format(autosave->folder, sizeof autosave->folder, "%s", folder);
    if (!*folder)
        return;
    char name[64];
    text_format(name, sizeof name, "window-%.0f-%08x.scene", clock_date(), (unsigned)clock_entropy());
    in_folder(autosave, name, "", autosave->path);
    in_folder(autosave, name, ".lock", autosave->lock);
    look_for_earlier(autosave);
    *hints = autosave->saved_hints = read_hints(autosave);
}

void autosave_follow(Autosave *autosave, const Frame *frame) {
    if (!frame->mode->world->describe || frame_level(frame))
        return;
    frame_drop(autosave->latest[frame->mode_index]);
    autosave->latest[frame->mode_index] = frame_hold(frame);
    autosave->shown = frame->is_shown ? frame->mode_index : autosave->shown;
    autosave->has_changed = true;
}

static bool write_hints(const Autosave *autosave, Error *error) {
    char path[MAX_PATH_BYTES];
    Output output;
    if (!output_open(&output, in_folder(autosave, "hints.txt", "", path), OUTPUT_REPLACE, error))
        return false;
    fprintf(output.file, "%u # a bit for each hint that has been followed\n", autosave->job.hints);
    return output_commit(&output, error);
}

static bool write_worlds(Autosave *autosave, Error *error) {
    Output output;
    if (autosave->claim < 0)
        autosave->claim = file_claim(autosave->lock);
    if (!output_open(&output, autosave->path, OUTPUT_REPLACE, error))
        return false;
    frames_write_scene(output.file, autosave->job.frames, autosave->job.frame_count, NULL);
    return output_commit(&output, error);
}

static void save(void *any) {
    Autosave *autosave = any;
    AutosaveJob *job = &autosave->job;
    folder_make(autosave->folder);
    job->good = (job->frame_count == 0 || write_worlds(autosave, &job->error)) &&
                (!job->has_hints || write_hints(autosave, &job->error));
}

static void start_saving(Autosave *autosave, unsigned hints, double now) {
    AutosaveJob *job = &autosave->job;
    *job = (AutosaveJob){.has_hints = hints != autosave->saved_hints, .hints = hints};
    size_t bodies = 0;
    for (int i = 1; i <= mode_count && autosave->is_touched && autosave->has_changed; i++) {
        const Frame *frame = autosave->latest[(autosave->shown + i) % mode_count];
        if (frame) {
            job->frames[job->frame_count++] = frame_hold(frame);
            bodies += frame_count(frame) <= MAX_AUTOSAVED_BODIES ? frame_count(frame) : 0;
        }
    }
    if (!autosave->folder[0] || (job->frame_count == 0 && !job->has_hints)) {
        while (job->frame_count > 0)
            frame_drop(job->frames[--job->frame_count]);
        return;
    }
    autosave->soonest = now + (double)bodies / BODIES_PER_SECOND;
    autosave->due =
        autosave->is_in_page && bodies > SAVED_WITHIN_A_FRAME ? INFINITY : autosave->soonest + PERIOD_SECONDS;
    autosave->saved_hints = hints;
    autosave->has_changed &= job->frame_count == 0;
    autosave->is_working = true;
    worker_start(autosave->worker, save, autosave);
}

static bool end_saving(Autosave *autosave, double seconds, Error *error) {
    AutosaveJob *job = &autosave->job;
    if (!autosave->is_working || !worker_wait(autosave->worker, seconds))
        return true;
    autosave->is_working = false;
    while (job->frame_count > 0)
        frame_drop(job->frames[--job->frame_count]);
    return job->good || error_set(error, "%s; so these worlds will not be there to continue from", job->error.text);
}

void autosave_hurry(Autosave *autosave, double now) {
    double soon = greater(autosave->soonest, now + HURRIED_SECONDS);
    if (autosave->is_in_page)
        autosave->due = autosave->due > now ? lesser(autosave->due, soon) : soon;
}

bool autosave_poll(Autosave *autosave, unsigned hints, double now, Error *error) {
    if (!end_saving(autosave, 0, error)) {
        autosave->due = INFINITY; /* it is tried once more at the end */
        return false;
    }
    if (!autosave->is_working && now >= autosave->due)
        start_saving(autosave, hints, now);
    return true;
}

bool autosave_close(Autosave *autosave, unsigned hints, Error *error) {
    end_saving(autosave, INFINITY, error);
    start_saving(autosave, hints, 0);
    bool good = end_saving(autosave, INFINITY, error);
    worker_close(autosave->worker);
    if (autosave->claim >= 0)
        file_let_go(autosave->claim, autosave->lock);
    for (int i = 0; i < mode_count; i++)
        frame_drop(autosave->latest[i]);
    return good;
}
