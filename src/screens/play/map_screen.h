/* The map of the levels, with the daily puzzle and the player's own. */
#pragma once

#include "screens/play/play_state.h"

void map_screen(const Builder *builder, Rect body, Play *play);
