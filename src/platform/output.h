/* Files that appear whole or not at all.
 *
 * An ordinary file is written under a temporary name beside it, and is synced and renamed when it is complete, so a
 * failure leaves any earlier file as it was. "-" is standard output; devices and pipes are written directly. */
#pragma once

#include "base/array.h"
#include "base/caps.h"
#include "base/error.h"

#include <stdio.h>

#define OUTPUT_UNFINISHED ".unfinished-" /* begins a temporary name */

typedef enum {
    OUTPUT_REPLACE,
    OUTPUT_NEW_ONLY,
    /* As OUTPUT_REPLACE, but the temporary name is NAME.partial, and that outlasts any failure. One left by an earlier
     * run is first renamed to NAME.partial.1, or the next number that is free. */
    OUTPUT_JOURNAL,
} OutputPolicy;

/* It must not move while it is open. */
typedef struct {
    FILE *file;                          /* NULL unless it is open */
    char name[MAX_PATH_BYTES];           /* as the user gave it */
    char target[MAX_PATH_BYTES];         /* with links followed */
    char temporary[MAX_PATH_BYTES + 64]; /* empty if it is written directly */
    int slot;                            /* where a signal handler finds that name, plus one; 0 for nowhere */
    OutputPolicy policy;
    int64_t length; /* of a journal, without its tail */
} Output;

bool output_open(Output *output, const char *path, OutputPolicy policy, Error *error);
/* Whether all that was written so far has been taken. A failure, here or below, closes the output. */
bool output_check(Output *output, Error *error);
/* Reports that a write has failed, by us or by a child process, with the cause if the system still gives one. */
bool output_fail(Output *output, const char *otherwise, Error *error);
/* Whether the disk, or the limit on a file's size, has no room for one more byte of an ordinary file. */
bool output_is_full(Output *output);
/* Adds to a journal at once. `tail` follows it in the file until the next call writes over that, so the file is
 * always complete. A pipe gets no tail. */
bool output_journal(Output *output, const Bytes *text, const char *tail, Error *error);
/* Closes the file and gives it its name. */
bool output_commit(Output *output, Error *error);
/* Closes and removes an unfinished file. Does nothing to one that is not open. */
void output_abandon(Output *output);
/* Removes every unfinished file, for a program that is about to die. Safe in a signal handler. */
void output_abandon_all(void);

/* For what was printed without an Output. */
bool output_flush_standard(Error *error);
/* Whether a person is watching a stream. */
bool output_is_terminal(FILE *file);

/* Whether two paths lead to one ordinary file, which need not exist yet. */
bool output_same_file(const char *a, const char *b);
