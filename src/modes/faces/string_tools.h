/* Tying faces, bursting them apart and moving what is tied, by hand. */
#pragma once

#include "modes/faces/faces_common.h"

const char *strings_make(const ToolUse *use, CommandSink sink);
void strings_preview(const ToolUse *use, const Stage *stage);

const char *strings_burst(const ToolUse *use, CommandSink sink);
void strings_preview_burst(const ToolUse *use, const Stage *stage);

/* For the Move tool. By its fixed point a string is hung elsewhere, and by the rest it takes along all that it holds.
 */
Command string_dragged(const ToolUse *use, const Tie *string);
void string_preview_drag(const ToolUse *use, const Tie *string, const Stage *stage);

/* For ModeTools. */
bool strings_hold(const void *world, uint32_t id);
bool strings_preview_pull(const void *world, Body *body, const Stage *stage);
