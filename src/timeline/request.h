/* What can be asked of a runner. */
#pragma once

#include "timeline/timeline.h"

typedef enum {
    REQUEST_COMMAND,
    REQUEST_INPUT,      /* a mode's editable file now holds this */
    REQUEST_RELOAD,     /* that file's save reaches the running world */
    REQUEST_OPEN_SCENE, /* the one at the command's text */
    REQUEST_OPEN_FILE,  /* shows `mode`, with its input afresh or, if it has none, viewing the command's text */
    /* Looking back changes nothing, and so can go forward again, until the next tick or command makes it a rewind. */
    REQUEST_LOOK_BACK, /* by so many more ticks */
    REQUEST_LOOK_AT,   /* this place on the frame's track */
    REQUEST_LOOK_STEP, /* to the moment before (-1) or after (1); after the last, that is a tick */
    REQUEST_SETTLE,    /* makes that rewind now, and reads all of the way to the clock */
} RequestKind;

enum { ANY_MODE = -1 };

typedef struct {
    RequestKind kind;
    int mode; /* a command or a look is dropped if another mode has been shown since it was asked for */
    Command command;
    ModeInput input;
    double ticks;
} Request;

typedef ARRAY(Request) Requests;

static inline void request_free(Request *request) {
    command_free(&request->command);
    if (request->kind == REQUEST_INPUT)
        mode_input_free(modes[request->mode], &request->input);
}
