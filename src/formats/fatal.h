/* The ways a program can be ended from outside, which both programs meet alike. */
#pragma once

/* From now on, running out of memory, SIGINT, SIGTERM and SIGHUP remove the unfinished outputs and then call `die`
 * with a line to show, perhaps inside a signal handler. A closed pipe or a file size limit becomes an ordinary failed
 * write. */
void fatal_install(void (*die)(const char *message));
