/* All that is written round a game of pinball or over it: the score, the best scores, the buttons and the cards. */
#pragma once

#include "game/scores.h"
#include "screens/play/pinball_picture.h"
#include "screens/screen.h"

/* Those that a window lacks are empty. */
typedef struct {
    Rect room, table;
    Rect left, right; /* panels beside the table */
    Rect strip;       /* or else a line above it */
    bool has_menu;    /* as there is no top bar */
    bool has_buttons; /* in the right panel, where no thumb will fall; otherwise they are on the cards */
} PinballLayout;

/* It gives the largest table of this shape. */
PinballLayout pinball_layout(const Ui *ui, const Layout *window, Vec2 shape);

typedef struct {
    const Pinball *game;
    const Afterglow *glow;
    const Scores *scores;
    int place; /* of this game among those, from 1; or 0 */
    double pull;
    bool shows_ending;
} PinballView;

/* Tells whether the table is to be edited. */
bool pinball_panels_build(const Builder *builder, const PinballLayout *layout, const PinballView *view);
