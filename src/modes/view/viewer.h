/* The viewer's "world": a fishtank output, a clock that picks its frame, and perhaps a second file beside it. */
#pragma once

#include "check/checker.h"
#include "check/gap.h"
#include "modes/mode.h"

/* All that is shown, which is all that a copy has. */
typedef struct {
    size_t frames, index; /* there are no frames until a file is opened */
    double rate;
    const char *task;
    double progress;
    bool has_fault;
    Watch files[PLAYBACK_FILES]; /* the output, and the input or other output that it is compared with */
    Findings findings;           /* all up to its arrays is copied as bytes */

    TankFrame frame, overlay;
    Indices sound;               /* the fish that are not lost; only these are bodies */
    ARRAY(Vec3) last_seen;       /* by fish, so that a lost one can be marked */
    ARRAY(Judgement) judgements; /* by fish; empty unless this frame has been checked */
} ViewerState;

/* The open files. */
typedef struct {
    TankPlayer player;
    Checker *checker;   /* with an input */
    TankPlayer overlay; /* with another output, as is the next */
    Gap gap;
    Error input_warning;
    bool seen_end; /* so the number of frames can be trusted */
    bool is_studied;
} ViewerFiles;

typedef struct {
    WorldCore core;
    ViewerState shown;
    ViewerFiles files;
    bool is_patient;   /* a file has just changed, so one that ends early may still be being written */
    bool is_waiting;   /* for that to finish; meanwhile nothing is read */
    bool is_returning; /* to the clock's frame in a new file; until then the old picture stays */
    Error fault;       /* that stopped the files being read again */
} Viewer;

/* The first two change nothing if they fail. */
bool viewer_open(Viewer *viewer, const char *path, Error *error);
bool viewer_compare(Viewer *viewer, const char *path, Error *error);
void viewer_reread(Viewer *viewer);
void viewer_close(Viewer *viewer);

size_t viewer_wanted_frame(const Viewer *viewer);
bool viewer_catch_up(Viewer *viewer, int64_t bytes, Error *error);
