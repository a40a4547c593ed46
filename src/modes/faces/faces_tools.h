/* Making faces and building by hand. A drag gives a fixture its size, and a click makes one of a usual size. */
#pragma once

#include "modes/faces/faces_common.h"

/* The variants of the tool that builds. */
enum {
    BUILD_WALL,
    BUILD_PEG,
    BUILD_BUMPER,
    BUILD_ZONE,
    BUILD_SOURCE,
    BUILD_DRAIN,
    BUILD_ARC,
    BUILD_SPINNER,
    BUILD_FLIPPER,
    BUILD_PLUNGER
};

const char *fixtures_build(const ToolUse *use, CommandSink sink);
void fixtures_preview(const ToolUse *use, const Stage *stage);

bool fixtures_reach(const ToolUse *use);
const char *fixtures_shift(const ToolUse *use, CommandSink sink);
void fixtures_preview_shift(const ToolUse *use, const Stage *stage);

const char *gas_make(const ToolUse *use, CommandSink sink);
void gas_preview(const ToolUse *use, const Stage *stage);
const char *fixtures_send_piston(const ToolUse *use, CommandSink sink);
void fixtures_preview_piston(const ToolUse *use, const Stage *stage);
/* Doubles (1) or halves (-1) the temperature. */
void fixtures_send_heat(const ToolUse *use, int x, CommandSink sink);

const char *faces_make(const ToolUse *use, CommandSink sink);
void faces_preview_next(const ToolUse *use, const Stage *stage);
void faces_send_crowd(const ToolUse *use, int x, CommandSink sink);
void faces_send_clear(const ToolUse *use, int x, CommandSink sink);
