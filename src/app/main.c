/* bounce: the toy. */
#include "app/headless.h"
#include "app/windowed.h"
#include "base/threads.h"
#include "base/version.h"
#include "platform/signals.h"

enum { EXIT_USAGE = 2 };

/* A window ends at a signal as if it had been closed, so that nothing is lost. */
static bool run_in_window(Windowed *toy, Window *window, Error *error) {
    signals_be_gentle();
    threads_gather();
    if (!windowed_start(toy, (WorkerOptions){true, window_wake}, error))
        return false;
    toy->session.model.key_name = window_key_name;
    window_run(window, windowed_program(toy));
    window_hide(window);
    bool good = windowed_finish(toy, error) && (!signals_were_caught() || error_set(error, "bounce: interrupted"));
    if (runner_is_ready(toy->session.runner) && frame_count(toy->session.frame) < BACKDROP_LEAST_BODIES)
        return good;
    /* The files are safe, and a slow tick or picture that is under way is of no use to anyone. */
    if (error->text[0])
        fprintf(stderr, "%s\n", error->text);
    output_abandon_all();
    _Exit(fflush(stdout) == 0 && good ? EXIT_SUCCESS : EXIT_FAILURE);
}

static bool windowed_run(const Options *options, Error *error) {
    Windowed *toy = memory_zeroed(sizeof *toy);
    Session *session = &toy->session;
    Window *window =
        session_open(session, options, error)
            ? window_open(preferences_window(&session->settings.own.preferences, false), options->has_size, error)
            : NULL;
    bool good = window && run_in_window(toy, window, error);
    session_close(session);
    if (window)
        window_close(window);
    free(toy);
    return good;
}

static bool run(const Options *options, Error *error) {
    if (options->help) {
        options_write_help(stdout);
        printf("The files to edit while it runs are in %s\n", paths_find().editable);
    } else if (options->version) {
        puts("bounce " BOUNCE_VERSION);
    } else {
        if (!options->headless)
            threads_be_patient();
        (options->headless ? threads_use_or_share : threads_use)(options->threads);
        if (!(options->headless ? headless_run : windowed_run)(options, error))
            return false;
    }
    return output_flush_standard(error);
}

int main(int argc, char **argv) {
    (void)argc;
    signals_install();
    Options options;
    Error error = {{0}};
    int status = EXIT_SUCCESS;
    if (!options_parse(argv, &options, &error)) {
        fprintf(stderr, "bounce: %s\nSee 'bounce --help' for the usage.\n", error.text);
        status = EXIT_USAGE;
    } else if (!run(&options, &error)) {
        if (error.text[0])
            fprintf(stderr, "%s\n", error.text);
        status = EXIT_FAILURE;
    }
    options_free(&options);
    return status;
}
