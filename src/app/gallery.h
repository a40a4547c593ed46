/* The gallery: the scenes in etc/scenes and those that the user has saved, with a moving preview of one. */
#pragma once

#include "app/ui.h"
#include "base/caps.h"
#include "timeline/timeline.h"

typedef struct {
    char path[MAX_PATH_BYTES];
    char title[64], caption[200];
} Exhibit;

typedef struct {
    ARRAY(Exhibit) exhibits;
    int selected, first_shown;
    Timeline preview; /* of the selected scene; with no world if it is too large or bad */
    double preview_owed;

    /* Where it was last drawn. */
    Rect card, rows;
    int row_height;
} Gallery;

/* Looks for the scenes afresh. */
void gallery_open(App *app);
void gallery_free(Gallery *gallery);
void gallery_pass(App *app, double seconds);
void gallery_draw(App *app, const Stage *stage, const Ui *ui);

/* Tells whether the gallery had a use for it. */
bool gallery_key(App *app, Key key);
void gallery_point(App *app, Vec2 pixel);
void gallery_click(App *app, Vec2 pixel);
