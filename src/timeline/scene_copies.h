/* The copies of the worlds that a scene works on while it is being opened. */
#pragma once

#include "timeline/timeline_state.h"

bool scene_may_hold(CommandKind kind);
void scene_copies_begin(Timeline *timeline);
/* Gives a mode's slot for changing. While a scene is being opened, the original is first put aside. */
Slot *scene_copies_touch(Timeline *timeline, int mode);
/* The scene has come to the mode that is now shown. */
void scene_copies_enter(Timeline *timeline);
void scene_copies_reseed(Timeline *timeline, uint64_t seed);
/* Each does nothing unless a scene is being opened. */
void scene_copies_finish(Timeline *timeline);
void scene_copies_abandon(Timeline *timeline);
