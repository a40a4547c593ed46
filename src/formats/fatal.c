#include "formats/fatal.h"

#include "base/array.h"
#include "formats/output.h"

#include <signal.h>

static void (*program_die)(const char *message);

static void on_signal(int number) {
    (void)number;
    output_abandon_all();
    program_die("interrupted; earlier files are as they were\n");
}

static void on_exhausted(void) {
    output_abandon_all();
    program_die("out of memory; try fewer bodies or a smaller picture\n");
}

void fatal_install(void (*die)(const char *message)) {
    program_die = die;
    memory_on_exhausted(on_exhausted);
    atexit(output_abandon_all); /* OpenMP exits when it cannot start a thread */
    struct sigaction ending = {.sa_handler = on_signal}, ignoring = {.sa_handler = SIG_IGN}, hang_up;
    sigaction(SIGINT, &ending, NULL);
    sigaction(SIGTERM, &ending, NULL);
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) /* as nohup leaves it */
        sigaction(SIGHUP, &ending, NULL);
    sigaction(SIGPIPE, &ignoring, NULL);
    sigaction(SIGXFSZ, &ignoring, NULL);
}
