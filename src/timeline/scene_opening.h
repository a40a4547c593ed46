/* Opening a scene: all of it or nothing, as one step of undo, and with no harm to the worlds that it does not name. */
#pragma once

#include "timeline/timeline.h"

/* Applies the lines of a scene. Those that a scene has no say in are skipped, with a warning. */
bool scene_open(Timeline *timeline, const Script *scene, Error *error);
/* The same for a few commands of our own making, whose errors need no place. */
bool scene_open_commands(Timeline *timeline, const Command *commands, size_t count, Error *error);
/* Checks the names in a script or scene, which its format knows nothing of. */
bool script_check_names(const Script *script, Error *error);

/* The rest is for timeline.c. */

bool scene_may_hold(CommandKind kind);
void scene_opening_begin(Timeline *timeline);
/* Gives a mode's slot for changing. While a scene is being opened, the original is first put aside. */
Slot *scene_opening_touch(Timeline *timeline, int mode);
/* The scene has come to the mode that is now shown. */
void scene_opening_enter(Timeline *timeline);
void scene_opening_reseed(Timeline *timeline, uint64_t seed);
/* Each does nothing unless a scene is being opened. */
void scene_opening_finish(Timeline *timeline);
void scene_opening_abandon(Timeline *timeline);
