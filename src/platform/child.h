/* Running another program to its end, without a shell, in a folder of its own and within limits. */
#pragma once

#include "base/caps.h"
#include "base/error.h"

/* Where its standard output and error go, in its folder. It has no input. */
#define CHILD_OUTPUT ".stdout"
#define CHILD_ERRORS ".stderr"

typedef struct {
    enum { CHILD_EXITED, CHILD_CRASHED, CHILD_TOO_SLOW, CHILD_TOO_LARGE } how;
    int status;         /* that it exited with */
    const char *signal; /* that it crashed with, in words */
} ChildEnd;

/* Makes an empty folder for this user alone, among the temporary files. */
bool child_folder_make(char path[MAX_PATH_BYTES], Error *error);
/* With all that is in it. Links are removed, and not followed. */
void child_folder_remove(const char *path);

/* `words` ends with NULL. The first `given` are the user's, and one that names a file means it from here and not from
 * `folder`. Whatever it has started ends with it. Returns false if it cannot be started, or once signals_were_caught.
 */
bool child_run(char *const *words, size_t given, const char *folder, double seconds, int64_t file_bytes, ChildEnd *end,
               Error *error);
