/* The screen for a game of pinball. pinball_panels.h has the words and the buttons round its table. */
#pragma once

#include "screens/play/levers.h"
#include "screens/play/pinball_panels.h"
#include "screens/play/play.h"

/* Zeroed but for the first member to begin with. */
typedef struct {
    Play *play;
    Levers levers;
    Rect area; /* of the table */
    Cabinet cabinet;
    uint32_t faces_document; /* the last that was seen of Faces */
    bool awaits_copy;        /* of the table, to be edited there */

    /* Of one game. */
    uint64_t run;
    Afterglow glow;
    int64_t kept_points; /* that it had when its score was last kept */
    int place;           /* among the best scores, from 1; or 0 */
} PinballScreen;

extern const Screen pinball_screen;
/* It starts a game on the table that the workbench shows, as that was built. */
extern const Screen way_onto_the_table;
