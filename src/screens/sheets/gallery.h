/* The gallery: the scenes and lessons that we ship, and those that the user has saved, with a live preview. */
#pragma once

#include "screens/controls.h"
#include "timeline/pacer.h"
#include "timeline/runner.h"

typedef struct {
    char path[MAX_PATH_BYTES];
    char title[UI_LABEL_BYTES], caption[CAPTION_BYTES];
    const char *group;
} Exhibit;

/* Give it the first two members. */
typedef struct {
    WorkerOptions worker_options;
    const char *shipped; /* the folder of our files */
    ARRAY(Exhibit) exhibits;
    size_t selected;
    Scroll scroll;
    bool selection_has_moved;

    /* The preview has a timeline and a worker of its own, so that no scene can hold the gallery up. */
    Runner *runner;
    size_t previewed;
    const Frame *frame; /* NULL until the scene has opened */
    Pacer pacer;
} Gallery;

/* Looks for the scenes afresh. */
void gallery_open(Gallery *gallery, const Preferences *preferences);
/* Lets time pass for the preview or, unless `is_open`, gets rid of that once it can. Returns whether one is left. */
bool gallery_pass(Gallery *gallery, bool is_open, bool moves, double seconds);
/* Tells whether a scene was chosen. */
bool gallery_sheet(const Builder *builder, Rect card, Gallery *gallery);
void gallery_free(Gallery *gallery);
