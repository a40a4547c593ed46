/* The commands that make, change and remove faces, and the world written as commands. */
#pragma once

#include "modes/faces/faces_common.h"

extern const Mode faces_mode;
extern const ModeInstruments faces_instruments;
extern const ModePicture faces_picture;

bool faces_apply_spawn(Change *change, const Command *command);
bool faces_apply_pop(Change *change, const Command *command);
bool faces_apply_remove(Change *change, const Command *command);
bool faces_apply_edit(Change *change, const Command *command);
bool faces_apply_fill(Change *change, const Command *command);
bool faces_apply_state(Change *change, const Command *command);
bool faces_apply_saved(Change *change, const Command *command);

bool faces_would_fit(const void *world, const void *rules, const Body *body);
void faces_describe(const void *any, CommandSink sink);
