/* The toy as a window runs it: one step for each frame. A test drives the same step with events of its own. */
#pragma once

#include "app/captures.h"
#include "app/kept_settings.h"
#include "app/session.h"
#include "app/sound.h"
#include "platform/window.h"

#define ANSWER_SECONDS 0.03 /* the longest that a step waits for the world to catch up with the keys before it */

typedef struct {
    Session session;
    Captures captures;
    Autosave autosave;
    KeptSettings kept;
    Sound sound;
    bool is_threaded, is_quitting, is_stale, was_fullscreen, was_calm, picks_files;
    double next_fraction; /* for the picture of the batch that is under way */
    double batch_began, poll_at, touched_at;
    double counted_from;
    int frames_counted;
} Windowed;

/* Follows session_open on its session. */
bool windowed_start(Windowed *toy, WorkerOptions worker_options, Error *error);
Program windowed_program(Windowed *toy);
/* Finishes the outputs and saves the worlds. After a failure the error is empty if the cause has already been reported.
 */
bool windowed_finish(Windowed *toy, Error *error);
