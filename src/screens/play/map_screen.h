/* The map of the levels, with the daily puzzle and the player's own. */
#pragma once

#include "screens/screen.h"

/* Its state is a Play. */
extern const Screen map_screen;
