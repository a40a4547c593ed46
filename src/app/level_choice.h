/* What the LEVEL of `bounce play LEVEL` can be. */
#pragma once

#include <stdbool.h>

typedef struct {
    enum { LEVEL_ANY, LEVEL_NUMBERED, LEVEL_DAILY, LEVEL_FILE } is;
    long number; /* from 1; or the day */
    const char *path;
} LevelChoice;

/* A number; "daily" or a date, unless there is a file of that name; or a file. NULL leaves the choice to the game. */
LevelChoice level_choice(const char *word);
