/* The Erase tool, for all but faces. A click erases one thing. A swipe rubs out the walls, arcs and pegs that it
 * crosses, and snips the strings. */
#pragma once

#include "modes/faces/faces_common.h"

bool erasing_reaches(const ToolUse *use);
const char *erasing_use(const ToolUse *use, CommandSink sink);
void erasing_preview(const ToolUse *use, const Stage *stage);
