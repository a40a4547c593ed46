/* The screenshots, scenes and tables that keys and buttons ask for. A worker writes them one after another. */
#pragma once

#include "app/painter.h"
#include "platform/output.h"
#include "platform/worker.h"

/* The files that go with a table of measurements, under its number. */
enum { BESIDE_SPEEDS, BESIDE_HIT, BESIDE_CHARTS, BESIDE_KINDS };

typedef struct {
    FileAction kind;
    bool good;
    const char *extension;
    Bytes text;                 /* if there is any, it is all that is written */
    Bytes beside[BESIDE_KINDS]; /* those that are empty are not written */
    char folder[MAX_PATH_BYTES];
    Picture picture;    /* for a screenshot */
    const Frame *frame; /* held */
    Looks looks;
    Output output;
    Error error;
} Capture;

/* Zeroed but for its worker to begin with. */
typedef struct {
    Worker *worker;
    ARRAY(Capture *) queue; /* the first is the worker's */
} Captures;

/* Takes over the picture or the texts of a capture that has only those, its kind and its extension. */
void captures_add(Captures *captures, const Capture *wanted, const ViewModel *model, Notices *notices);
/* Tells of those that are done, waiting for each no longer than `seconds`. */
void captures_poll(Captures *captures, double seconds, Notices *notices);
/* Finishes them all first. */
void captures_close(Captures *captures, Notices *notices);
