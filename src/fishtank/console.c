#include "fishtank/console.h"

#include "platform/clock.h"
#include "platform/files.h"
#include "platform/output.h"

Progress progress_begin(bool wanted) {
    return (Progress){wanted && output_is_terminal(stderr), false, clock_seconds() + 0.5};
}

void progress_show(Progress *progress, long frame, long frames) {
    if (!progress->wanted || clock_seconds() < progress->next_at)
        return;
    fprintf(stderr, "\r%50s\rframe %ld of %ld (%ld%%)", "", frame, frames, 100 * frame / frames);
    progress->shown = true;
    progress->next_at = clock_seconds() + 0.2;
}

void progress_end(const Progress *progress) {
    if (progress->shown)
        fprintf(stderr, "\r%50s\r", "");
}

void warning_print(const Error *warning) {
    if (warning->text[0])
        fprintf(stderr, "%s\n", warning->text);
}

bool input_load(const char *path, Boids *world, TankExtras *extras, Error *error) {
    Scanner scanner;
    if (!file_scan(&scanner, path, error))
        return false;
    bool good = tank_input_read(&scanner, world, extras, error);
    scanner_close(&scanner);
    if (good)
        warning_print(&extras->warning);
    return good;
}
