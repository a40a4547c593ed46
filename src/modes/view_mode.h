/* The viewer: a "world" that is a fishtank output, and a clock that picks its frame. */
#pragma once

#include "formats/tank_player.h"
#include "modes/mode.h"

typedef struct {
    WorldCore core;
    TankPlayer player; /* with no frames until a file is opened */
    bool seen_end;     /* so the number of frames can be trusted */
} Viewer;

/* The frame that the clock asks for, which may not have been read yet. */
size_t viewer_wanted_frame(const Viewer *viewer);
/* The command that goes to a frame; one before the first is the last. */
Command viewer_seek(const Viewer *viewer, double frame);
