/* The panels beside a level: what it asks, and the buttons. */
#pragma once

#include "screens/play/play.h"
#include "screens/play/play_layout.h"

/* Their heights when they are above and below the arena. */
int goals_panel_height(const Ui *ui, const Play *play);
int buttons_panel_height(const Ui *ui, const Play *play);

void goals_panel(const Builder *builder, Rect room, bool is_upright, const Play *play);
void buttons_panel(const Builder *builder, Rect room, bool is_upright, Play *play);
