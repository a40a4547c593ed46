/* Testing a student's program one part at a time, on tiny inputs that each leave out all the other parts. */
#pragma once

#include "base/error.h"

#define TESTER_SECONDS 3 /* the usual limit on one run */

/* `words` are the program and its arguments, and end with NULL. Adds the report, and sets whether every part is right.
 * It fails if the program cannot be started. */
bool tester_run(char *const *words, double time_limit, Bytes *report, bool *is_right, Error *error);
