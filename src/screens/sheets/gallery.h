/* The gallery: the scenes and lessons that we ship, and those that the user has saved, with a live preview. */
#pragma once

#include "screens/controls.h"
#include "screens/screen.h"
#include "timeline/pacer.h"
#include "timeline/runner.h"

typedef struct {
    char path[MAX_PATH_BYTES];
    char title[UI_LABEL_BYTES], caption[CAPTION_BYTES];
    const char *group;
} Exhibit;

typedef struct {
    ARRAY(Exhibit) exhibits;
    size_t selected;
    Scroll scroll;
    bool selection_has_moved;

    /* The preview has a timeline and a worker of its own, so that no scene can hold the gallery up. */
    Runner *runner;
    size_t previewed;
    const Frame *frame; /* NULL until the scene has opened */
    Pacer pacer;
    bool has_stepped; /* since it was last tended, and so is still open */
} Gallery;

extern const Screen gallery_screen;

void gallery_free(Gallery *gallery);
