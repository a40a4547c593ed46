/* Runs a timeline in batches, on a worker, so that a slow tick holds nothing else up.
 *
 * Requests wait until the worker is free. A batch serves them, ticks, and leaves frames, reports and recorded lines to
 * be collected. With a worker_options that is not threaded, a batch is done by the time that runner_run returns. */
#pragma once

#include "platform/worker.h"
#include "timeline/frame.h"
#include "timeline/timeline.h"

/* ---- What the screens and the watched files ask for ---- */

typedef enum {
    REQUEST_COMMAND,
    REQUEST_INPUT,     /* a mode's editable file now holds this */
    REQUEST_SHAPE,     /* from now on, a new and empty arena is to have this `size` */
    REQUEST_RELOAD,    /* that file's save reaches the running world */
    REQUEST_OPEN,      /* the file at `text`, which for the runner is a scene or a level */
    REQUEST_OPEN_TEXT, /* the same, but `text` is what the file would hold */
    REQUEST_RENAME,    /* `document`, which need not be shown, to `text` */
    REQUEST_OPEN_FILE, /* shows `mode`, with its input afresh or, if it has none, viewing `text` */
    /* Looking back changes nothing, and so can go forward again, until the next tick or command makes it a rewind. */
    REQUEST_LOOK_BACK, /* by so many more ticks */
    REQUEST_LOOK_AT,   /* this place on the frame's track */
    REQUEST_LOOK_STEP, /* to the moment before (-1) or after (1); after the last, that is a tick */
    REQUEST_SETTLE,    /* makes that rewind now, and reads all of the way to the clock */
    /* These never reach the runner. */
    REQUEST_ACTION, /* as if its key had been pressed; one that saves or shares may bring the `text` of a level */
    REQUEST_PASTE,  /* the link in `text` is to be opened */
} RequestKind;

enum { ANY_MODE = -1 };

typedef struct {
    RequestKind kind;
    /* A command or a look is dropped unless this mode and this document are still shown. 0 is any document. */
    int mode;
    uint32_t document;
    Command command;
    char *text; /* owned */
    const Action *action;
    ModeInput input;
    double ticks;
    Vec2 size;
    bool runs;           /* the scene that it opens, unless that says otherwise; even if this one is paused */
    bool is_from_a_file; /* a setting, that the person has not changed in the window */
} Request;

typedef ARRAY(Request) Requests;

static inline Request request_with_text(RequestKind kind, int mode, const char *text) {
    return (Request){kind, mode, .text = memory_copy_text(text)};
}

static inline void request_free(Request *request) {
    command_free(&request->command);
    free(request->text);
    if (request->kind == REQUEST_INPUT)
        mode_input_free(modes[request->mode], &request->input);
}

typedef struct {
    WorkerOptions worker_options;
    bool copies;          /* frames have their own worlds; otherwise each is good only until the next batch */
    bool measures;        /* frames are measured */
    bool reads_ahead;     /* a world that is read from a file is read all of the way to its clock, at every tick */
    bool stops_at_faults; /* a batch ends at the first */
} RunnerOptions;

/* What a batch has left. All of it lasts until the next batch, and a frame for as long as it is held. */
typedef struct {
    const Frame *const *frames;
    size_t frame_count;
    const Reports *reports;
    const Bytes *recording;
    bool finished_ticks; /* otherwise it gave up on some, to let the picture keep up */
} Batch;

typedef struct Runner Runner;

/* Takes over a timeline that has not begun. The first batch begins it. */
Runner *runner_open(Timeline *timeline, RunnerOptions options);
/* Waits for a batch that is under way. No frame outlasts it. NULL is no runner. */
void runner_close(Runner *runner);

/* Takes over the request, and returns its number. A frame whose `served` is that or more shows its result. */
long runner_request(Runner *runner, Request request);
/* Whether runner_run would start a batch: none is under way or waiting to be collected. */
bool runner_is_ready(const Runner *runner);
/* Whether there is more to do than tick. */
bool runner_has_work(const Runner *runner);
/* Starts a batch with the requests so far and up to `ticks` ticks, if it is ready and there is anything to do. */
void runner_run(Runner *runner, long ticks);
/* Waits for the batch, but no longer than `seconds`. Returns false if there is none to collect. */
bool runner_collect(Runner *runner, double seconds, Batch *batch);
