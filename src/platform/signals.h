/* The ways that a program can be ended from outside, which both programs meet alike. */
#pragma once

#include <stdbool.h>

/* From now on, SIGINT, SIGTERM and SIGHUP remove the unfinished outputs, say why, and exit with
 * 1. A closed pipe or a file size limit becomes an ordinary failed write. */
void signals_install(void);
/* From now on the first of those signals only sets signals_were_caught, so that the program can finish its files.
 * A second still ends it at once. */
void signals_be_gentle(void);
bool signals_were_caught(void);
