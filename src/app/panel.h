/* The settings panel, made from the table of settings. Its changes last for this run, as a hotkey's do. */
#pragma once

#include "app/ui.h"
#include "formats/settings.h"

typedef struct {
    int selected, first_shown; /* rows */
    bool typing;
    char typed[SETTING_TEXT_BYTES];

    /* Where it was last drawn. */
    Rect card, rows;
    int row_height, less_at, value_at, more_at;
} Panel;

void panel_draw(App *app, Ui *ui);
/* Each tells whether the panel had a use for it. */
bool panel_key(App *app, Key key);
bool panel_click(App *app, Vec2 pixel);
bool panel_wheel(App *app, Vec2 pixel, int notches);
void panel_type(Panel *panel, const char *text);
