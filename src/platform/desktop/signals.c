#include "platform/signals.h"

#include "platform/output.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

static atomic_bool gentle, caught;

_Noreturn static void die(const char *message) {
    output_abandon_all();
    (void)!write(STDERR_FILENO, message, strlen(message)); /* stdio is not safe in a signal handler */
    _exit(EXIT_FAILURE);
}

static void on_signal(int number) {
    /* A closing terminal sends SIGHUP twice: itself, and through its shell. */
    bool is_second = atomic_exchange(&caught, true) && number != SIGHUP;
    if (!gentle || is_second)
        die("interrupted; earlier files are as they were\n");
}

_Noreturn void memory_exhausted(void) {
    die("out of memory; try fewer bodies or a smaller picture\n");
}

void signals_install(void) {
    atexit(output_abandon_all); /* OpenMP exits when it cannot start a thread, and Xlib when it loses the display */
    struct sigaction ending = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, ignoring = {.sa_handler = SIG_IGN},
                     hang_up;
    sigaction(SIGINT, &ending, NULL);
    sigaction(SIGTERM, &ending, NULL);
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) /* as nohup leaves it */
        sigaction(SIGHUP, &ending, NULL);
    sigaction(SIGPIPE, &ignoring, NULL);
    sigaction(SIGXFSZ, &ignoring, NULL);
}

void signals_be_gentle(void) {
    gentle = true;
}

bool signals_were_caught(void) {
    return caught;
}
