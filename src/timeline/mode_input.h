/* What a mode's editable file holds, on its way to a timeline. */
#pragma once

#include "modes/mode.h"

/* It owns all three. */
typedef struct {
    void *contents; /* NULL if there has never been a good one */
    char *path;
    char *fault; /* if not NULL, what needs the file fails with this */
} ModeInput;

/* After a fault it has no contents, and the error says why. */
ModeInput mode_input_read(const Mode *mode, const char *path, bool is_usual, Error *warning, Error *error);
void mode_input_free(const Mode *mode, ModeInput *input);
