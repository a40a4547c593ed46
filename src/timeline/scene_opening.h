/* Opening a scene: all of it or nothing, as one step of undo, and with no harm to the worlds that it does not name. */
#pragma once

#include "timeline/timeline.h"

/* Applies the lines of a scene. Those that a scene has no say in are skipped, with a warning. */
bool scene_open(Timeline *timeline, const Script *scene, Error *error);
/* The same for a few commands of our own making, whose errors need no place. */
bool scene_open_commands(Timeline *timeline, const Command *commands, size_t count, Error *error);
/* Checks the names in a script or scene, which its format knows nothing of. */
bool script_check_names(const Script *script, Error *error);
