/* Keeps a window's worlds in the user's state folder, so that the next start can continue from them.
 *
 * Each window has a scene file of its own, and claims it for as long as it is open. A window where nothing has been
 * done saves nothing, and so does not push aside the work of an earlier one. */
#pragma once

#include "platform/worker.h"
#include "timeline/frame.h"

/* What the worker writes. */
typedef struct {
    const Frame *frames[MAX_MODES]; /* held; the one that was shown comes last */
    size_t frame_count;
    bool has_hints;
    unsigned hints;
    bool good;
    Error error;
} AutosaveJob;

typedef struct {
    char folder[MAX_PATH_BYTES];  /* empty if there is nowhere to save */
    char earlier[MAX_PATH_BYTES]; /* the newest scene that a closed window left; empty if there is none */
    char path[MAX_PATH_BYTES], lock[MAX_PATH_BYTES];
    int claim;
    const Frame *latest[MAX_MODES]; /* held */
    int shown;
    /* The program sets this for a page, which may be closed with no time to save, and where a save holds up the
     * picture. */
    bool is_in_page;
    bool is_touched, has_changed, is_working;
    unsigned saved_hints;
    double due, soonest;
    Worker *worker;
    AutosaveJob job;
} Autosave;

/* Also reads which hints this person has followed. */
void autosave_open(Autosave *autosave, const char *folder, WorkerOptions worker_options, unsigned *hints);
/* Call for every frame, shown or not. */
void autosave_follow(Autosave *autosave, const Frame *frame);
/* In a page, brings the next save forward as far as the size of the worlds allows. Large ones are saved only then. */
void autosave_hurry(Autosave *autosave, double now);
/* Starts a save if one is due. Returns false, once for each, if one has failed. */
bool autosave_poll(Autosave *autosave, unsigned hints, double now, Error *error);
/* Saves once more, and waits for that. */
bool autosave_close(Autosave *autosave, unsigned hints, Error *error);
