/* The gallery: My worlds, the lessons and scenes that we ship, and the files that the person has saved, as pictures. */
#pragma once

#include "screens/gallery/preview.h"
#include "screens/screen.h"

typedef enum { GROUP_MINE, GROUP_LESSONS, GROUP_SCENES, GROUP_FILES, GROUP_COUNT } ExhibitGroup;

typedef struct {
    ShelfEntry entry;
    ExhibitGroup group;
    Thumbnail *thumbnail;
    Rect picture; /* where it was last built; empty if it is folded away */
    bool is_in_view;
} Exhibit;

typedef struct {
    ARRAY(Exhibit) exhibits;
    char folders[GROUP_COUNT][MAX_PATH_BYTES];
    long changes;     /* of the keeper, when they were listed */
    double listed_at; /* another window may have changed them since */
    uint64_t folder_signature;
    size_t selected;
    Scroll scroll;
    bool selection_has_moved, shows_all;
    char menu[SHELF_NAME_BYTES]; /* the name of the world whose buttons are out; or empty */
    bool is_renaming;

    Previews previews;
    Pacer pacer;
    bool has_stepped; /* since it was last tended, and so is still open */
} Gallery;

extern const Screen gallery_screen;

void gallery_free(Gallery *gallery);
