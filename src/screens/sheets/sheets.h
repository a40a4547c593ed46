/* Sheets lie over a screen: the help, and the small ones. */
#pragma once

#include "screens/controls.h"
#include "screens/screen.h"
#include "widgets/widgets.h"

/* Where a card may go, and a large one in the middle of that. */
Rect sheet_room(const Ui *ui, const Layout *layout);
Rect sheet_large_card(const Ui *ui, const Layout *layout);
/* Call after building a card. It keeps the pointer from all that is behind, and tells of a press beside it. */
bool sheet_is_dismissed(Ui *ui, Rect card, const Layout *layout);
/* In a page, cuts the button that opens files off the right of `*row`. Tells whether there is one. */
bool pick_button(const Builder *builder, Rect *row);
/* Of a small one that shows all the rows of its last pass. */
int sheet_height_for(const Ui *ui, const Scroll *scroll);

/* Zeroed to begin with. */
typedef struct {
    bool shows_preferences; /* rather than the looks */
    Scroll scroll;
} SettingsSheet;

void settings_sheet(const Builder *builder, Rect card, SettingsSheet *sheet);
void menu_sheet(const Builder *builder, Rect card, Scroll *scroll);
#define NOT_OPEN_TO_EDITING "Whoever wrote this lesson has not opened it to editing"
void share_sheet(const Builder *builder, Rect card, Scroll *scroll);

/* The help. Each screen fills it with groups of its own, mostly from its tables of actions. */

/* `fill` may be NULL. */
void help_sheet(const Builder *builder, Rect card, Scroll *scroll,
                void (*fill)(const Builder *builder, HelpColumns *columns));

/* Begins a group, and gives the room for its rows. */
Rect *help_group(const Ui *ui, HelpColumns *columns, const char *title);
/* Rows in a run with the same help share a line. */
void help_actions(const Builder *builder, Rect *room, ActionTable table);
/* Lines of "gesture\twhat it does". */
void help_gestures(const Ui *ui, Rect *room, const char *gestures);
/* Things to try, the mode's keys and gestures, and the keys that work in every mode; or for fingers, the buttons. */
void help_for_mode(const Builder *builder, HelpColumns *columns);
