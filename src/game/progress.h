/* The most stars that a player has had for each level, and the file that keeps them. docs/game.md has its format. */
#pragma once

#include "level/level.h"

enum { PROGRESS_FORMAT = 1 };

typedef struct {
    char name[LEVEL_NAME_BYTES];
    int stars;
} Result;

/* Zeroed, nothing has been won. */
typedef ARRAY(Result) Progress;

/* 0 for a level that has not been won. */
int progress_stars(const Progress *progress, const char *name);
/* Keeps the better of this and what it had, and tells whether that is this. */
bool progress_note(Progress *progress, const char *name, int stars);

/* The name that a day's puzzle is kept under, in at most LEVEL_NAME_BYTES. Returns `name`. */
char *progress_daily_name(long day, char *name);
/* The days in a row whose puzzles have been won, up to today or, while today's is open, yesterday. */
int progress_streak(const Progress *progress, long today);

typedef enum { PROGRESS_WHOLE, PROGRESS_DAMAGED, PROGRESS_NEWER } ProgressState;

/* Adds all that can be read. Unless that is the whole of it, the error tells of the first fault. */
ProgressState progress_read(Scanner *scanner, Progress *progress, Error *error);

/* These two use the file in the toy's state folder, and there being none yet is no fault. */
bool progress_load(const char *folder, Progress *progress, Error *error);
/* First adds what another window has saved. It copies a damaged file aside, and will not replace a newer one. */
bool progress_save(const char *folder, Progress *progress, Error *error);
