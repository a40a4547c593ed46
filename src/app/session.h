/* One run of the toy, with or without a window: the runner, the files that feed it and that it makes, and the screens
 * that show it. headless.c and windowed.c drive it, and no other part sees it. */
#pragma once

#include "app/habits.h"
#include "app/links.h"
#include "app/live_settings.h"
#include "app/mode_files.h"
#include "app/outputs.h"
#include "platform/paths.h"
#include "timeline/runner.h"
#include "worlds/keeper.h"

#include <stdbool.h>

typedef struct {
    const Options *options;
    Paths paths;
    LiveSettings settings;
    ModeFiles files;
    Outputs outputs;
    Links links;
    VideoRecorder recorder;
    bool video_was_named; /* by --video, so that its failure is the run's */
    Habits habits;
    Keeper *keeper; /* NULL without a window */

    Runner *runner;
    long requested, last_edit; /* the numbers of the last request, and of the last that may be work to keep */
    long last_tick;            /* -1 to go on until the user quits */
    const Frame *frame;        /* the last that is shown */
    Frame stand_in;            /* until the first world is made */
    bool was_jammed;
    Error fatal; /* what has ended the run, if anything has */

    Screens screens;
    Painter painter;
    ViewModel model;
    char settings_path[MAX_PATH_BYTES], parameters_path[MAX_PATH_BYTES];
} Session;

/* Both fail only for what must end the run: with a window, a bad input becomes a notice. Call
 * session_close either way. */

/* Reads the settings, into a zeroed session. It starts no thread, so that a window can open first. */
bool session_open(Session *session, const Options *options, Error *error);
bool session_start(Session *session, WorkerOptions worker_options, Error *error);
void session_close(Session *session);

void session_request(Session *session, Request request);
/* Changes a setting, "NAME VALUE", as the settings file would. */
void session_set(Session *session, const char *text);
/* The same for one that the person has chosen in the window: it is remembered or, for an instrument, the document's. */
void session_choose(Session *session, const char *text);
/* Of the document that is shown. */
Viewing session_viewing(const Session *session);
/* Opens a scene, a level or a mode's file, whichever it is. All that is dropped, picked or pasted comes here. */
void session_open_file(Session *session, const char *path);
/* Hands the runner what the screens have asked for, where that can only be commands and levels. */
void session_pass_on_requests(Session *session);
FileReaders session_readers(Session *session);

/* Takes what the runner has left, waiting for that no longer than `seconds`. Returns false if there is nothing. */
bool session_collect(Session *session, double seconds);
/* Runs the requests so far, within `seconds`. Tells whether the frame shows them all. */
bool session_catch_up(Session *session, double seconds);
/* Gives the video the frames that are due, and tells of its end. */
void session_feed_video(Session *session, double seconds);
/* Writes the last frame to the outputs. Returns false if any has failed, which has been reported. */
bool session_finish(Session *session);

static inline bool session_is_over(const Session *session) {
    return session->fatal.text[0] ||
           (session->last_tick >= 0 && session->frame->world && session->frame->ticks >= session->last_tick);
}
