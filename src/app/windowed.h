/* The toy as a window runs it: one step for each frame. A test drives the same step with events of its own. */
#pragma once

#include "app/live_settings.h"
#include "app/outputs.h"
#include "app/session.h"
#include "platform/audio.h"
#include "platform/window.h"
#include "screens/arena/effects.h"

/* Plays the effects' cues. Zeroed to begin with. It must not move. */
typedef struct {
    Audio audio;
    Synth synth; /* the device's, unless that is locked */
    double last_heard;
} Sound;

typedef struct {
    Session session;
    Captures captures;
    Keeper keeper;
    Sound sound;
    bool is_threaded, is_quitting, is_stale, was_fullscreen, was_calm, picks_files;
    double next_fraction; /* for the picture of the batch that is under way */
    double batch_began, poll_at, asked_until;
    Keeping keeping; /* of the shown document, as last painted */
    char *place;     /* that a page was last told of */
    double counted_from;
    int frames_counted;
} Windowed;

/* Follows session_open on its session. */
bool windowed_start(Windowed *toy, WorkerOptions worker_options, Error *error);
Program windowed_program(Windowed *toy);
/* Finishes the outputs and saves the worlds. After a failure the error is empty if the cause has already been reported.
 */
bool windowed_finish(Windowed *toy, Error *error);
