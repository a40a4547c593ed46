/* Files that appear whole or not at all.
 *
 * An ordinary file is written under a temporary name beside it and renamed when it is complete, so a failure leaves
 * any earlier file as it was. "-" is standard output; devices and pipes are written directly. */
#pragma once

#include "base/caps.h"
#include "base/error.h"

#include <stdio.h>

typedef enum { OUTPUT_REPLACE, OUTPUT_NEW_ONLY } OutputPolicy;

typedef struct {
    FILE *file;                  /* NULL unless it is open */
    char name[MAX_PATH_BYTES];   /* as the user gave it */
    char target[MAX_PATH_BYTES]; /* with links followed */
    int temporary;               /* which of the temporary names it has, plus one; 0 if it is written directly */
    OutputPolicy policy;
} Output;

bool output_open(Output *output, const char *path, OutputPolicy policy, Error *error);
/* Whether all that was written so far has been taken. Call it straight after writing, while errno still says why not.
 */
bool output_check(Output *output, Error *error);
/* Closes the file and gives it its name. After a failure, nothing of it is left. */
bool output_commit(Output *output, Error *error);
/* Closes and removes an unfinished file. Does nothing to one that is not open. */
void output_abandon(Output *output);
/* Removes every unfinished file, for a program that is about to die. Safe in a signal handler. */
void output_abandon_all(void);

/* For what was printed without an Output. */
bool output_flush_standard(Error *error);

/* Whether two paths lead to one ordinary file, which need not exist yet. */
bool output_same_file(const char *a, const char *b);
