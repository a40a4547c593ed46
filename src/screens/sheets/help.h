/* The help. Each screen fills it with groups of its own, mostly from its tables of actions. */
#pragma once

#include "screens/screen.h"
#include "widgets/scroll.h"

/* `fill` may be NULL. */
void help_sheet(const Builder *builder, Rect card, Scroll *scroll,
                void (*fill)(const Builder *builder, HelpColumns *columns));

/* Begins a group, and gives the room for its rows. */
Rect *help_group(const Ui *ui, HelpColumns *columns, const char *title);
/* Rows in a run with the same help share a line. */
void help_actions(const Builder *builder, Rect *room, ActionTable table);
/* Lines of "gesture\twhat it does". */
void help_gestures(const Ui *ui, Rect *room, const char *gestures);
/* Five things to try, the mode's keys and gestures, and then the keys that work in every mode. */
void help_for_mode(const Builder *builder, HelpColumns *columns);
