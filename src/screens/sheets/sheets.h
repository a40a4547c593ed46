/* What the sheets share, and the two small ones. */
#pragma once

#include "screens/controls.h"
#include "screens/screen.h"

/* Where a card may go, and a large one in the middle of that. */
Rect sheet_room(const Ui *ui, const Layout *layout);
Rect sheet_large_card(const Ui *ui, const Layout *layout);
/* Call after building a card. It keeps the pointer from all that is behind, and tells of a press beside it. */
bool sheet_is_dismissed(Ui *ui, Rect card, const Layout *layout);
/* Draws a sheet's card with its title and the button that closes it, and returns the room under those. */
Rect sheet_begin(const Builder *builder, Rect card, const char *title, const char *action);

/* Zeroed to begin with. */
typedef struct {
    bool shows_preferences; /* rather than the looks */
    Scroll scroll;
} SettingsSheet;

void settings_sheet(const Builder *builder, Rect card, SettingsSheet *sheet);
void share_sheet(const Builder *builder, Rect card, Scroll *scroll);
