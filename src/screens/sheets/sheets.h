/* What the sheets share, and the two small ones. */
#pragma once

#include "screens/controls.h"

/* Draws a sheet's card with its title and the button that closes it, and returns the room under those. */
Rect sheet_begin(const Builder *builder, Rect card, const char *title, const char *action);

/* Zeroed to begin with. */
typedef struct {
    bool shows_preferences; /* rather than the looks */
    Scroll scroll;
} SettingsSheet;

void settings_sheet(const Builder *builder, Rect card, SettingsSheet *sheet);
void share_sheet(const Builder *builder, Rect card, Scroll *scroll);
