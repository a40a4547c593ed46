/* What is built or changed while the faces run is also done to the world at its start, where they stand elsewhere.
 * These are the two members of ModeWorld for that. */
#pragma once

#include "modes/faces/faces_common.h"

void faces_carry_back(const Change *change, const Command *command, uint32_t first_id, CommandSink sink);
bool faces_make_room(void *any, const void *rules, const Command *command, CommandSink sink);
