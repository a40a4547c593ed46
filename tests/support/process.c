#include "support/process.h"

#include "base/error.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void sleep_seconds(double seconds) {
    if (seconds > 0)
        nanosleep(&(struct timespec){(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)}, NULL);
}

pid_t process_start(const char *command) {
    fflush(NULL);
    pid_t process = fork();
    if (process == 0) {
        setpgid(0, 0);
        signal(SIGHUP, SIG_DFL);
        signal(SIGINT, SIG_DFL);
        signal(SIGPIPE, SIG_DFL);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    if (process < 0)
        abort();
    return process;
}

int process_wait(pid_t process, double patience) {
    int status = 0;
    for (double deadline = seconds_now() + patience; waitpid(process, &status, WNOHANG) == 0; sleep_seconds(0.002)) {
        if (seconds_now() > deadline) {
            kill(-process, SIGKILL);
            waitpid(process, &status, 0);
            return -1;
        }
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

pid_t display_start(int width, int height) {
    int ends[2];
    char command[160], name[16] = ":";
    if (pipe(ends) != 0)
        return 0;
    /* Xvfb writes its number once it is ready. */
    pid_t display = process_start(
        text_format(command, sizeof command,
                    "exec Xvfb -displayfd 1 -screen 0 %dx%dx24 -nolisten tcp -noreset >/dev/fd/%d 2>/dev/null", width,
                    height, ends[1]));
    close(ends[1]);
    size_t length = 1;
    while (length + 1 < sizeof name && read(ends[0], name + length, 1) == 1 && name[length] != '\n')
        length++;
    name[length] = '\0';
    close(ends[0]);
    setenv("DISPLAY", name, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    return length > 1 ? display : 0;
}

void display_stop(pid_t display) {
    if (display > 0 && kill(display, SIGTERM) == 0)
        process_wait(display, 10);
}
