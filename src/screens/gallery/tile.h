/* One scene in the gallery: its picture, its title and date and, for one of My worlds, its buttons. */
#pragma once

#include "screens/gallery/preview.h"
#include "widgets/widgets.h"
#include "worlds/shelf.h"

typedef enum { GROUP_MINE, GROUP_LESSONS, GROUP_SCENES, GROUP_FILES, GROUP_COUNT } ExhibitGroup;

typedef struct {
    ShelfEntry entry;
    ExhibitGroup group;
    Thumbnail *thumbnail;
    Rect picture; /* where it was last built; empty if it is folded away */
    bool is_in_view;
} Exhibit;

/* What a person has asked of one. A new name is in the Ui's `typed`. */
typedef enum { DO_NOTHING, DO_OPEN, DO_RENAME, DO_COPY, DO_EXPORT, DO_DELETE } Deed;

/* Only one world has its buttons out. */
typedef struct {
    char name[SHELF_NAME_BYTES]; /* empty for none */
    bool is_renaming;
} TileMenu;

int tile_height_for(const Ui *ui, int width);
/* `*is_selected` is set when the pointer or the keyboard comes to it. */
Deed tile_build(Ui *ui, Rect tile, Exhibit *exhibit, TileMenu *menu, bool *is_selected);
