/* The gallery: My worlds, the lessons and scenes that we ship, and the files that the person has saved, as pictures. */
#pragma once

#include "screens/gallery/tile.h"
#include "screens/screen.h"

typedef struct {
    ARRAY(Exhibit) exhibits;
    char folders[GROUP_COUNT][MAX_PATH_BYTES];
    long changes;     /* of the keeper, when they were listed */
    double listed_at; /* another window may have changed them since */
    uint64_t folder_signature;
    size_t selected;
    Scroll scroll;
    bool selection_has_moved, shows_all;
    TileMenu menu;

    Previews previews;
    Pacer pacer;
    bool has_stepped; /* since it was last tended, and so is still open */
} Gallery;

extern const Screen gallery_screen;

void gallery_free(Gallery *gallery);
