/* The list of the modes. */
#pragma once

#include "modes/mode.h"

/* The toy opens on the first. */
extern const Mode *const modes[];
extern const int mode_count;

/* Returns an index into `modes`, or -1. */
int mode_find(const char *name, Error *error);
