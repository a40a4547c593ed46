/* Other processes: the programs under test, and a display of their own. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

double seconds_now(void);
void sleep_seconds(double seconds);

/* Starts `sh -c command`. Begin the command with exec, for the id to be the program's own. */
pid_t process_start(const char *command);
/* Its exit status; 128 + the signal that killed it; or -1 if it had to be killed after `patience` seconds. */
int process_wait(pid_t process, double patience);

/* Starts Xvfb on a free display, and points DISPLAY at it. Returns 0 if it cannot. */
pid_t display_start(int width, int height);
void display_stop(pid_t display);
