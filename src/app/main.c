/* bounce: the toy. */
#include "app/shell.h"
#include "base/threads.h"
#include "base/version.h"
#include "formats/fatal.h"

#include <string.h>
#include <unistd.h>

enum { EXIT_USAGE = 2 };

static bool run_headless(App *app, Error *error) {
    while (!app_is_done(app))
        if (!app_tick(app, error))
            return false;
    return app_finish(app, error);
}

static bool run_in_window(App *app, Error *error) {
    Shell shell;
    bool interrupted = false;
    bool good = shell_open(&shell, app, error) && shell_run(&shell, &interrupted, error) && app_finish(app, error);
    shell_close(&shell);
    return good && (!interrupted || error_set(error, "bounce: interrupted"));
}

static void die(const char *message) {
    (void)!write(STDERR_FILENO, message, strlen(message)); /* stdio is not safe in a signal handler */
    _exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    (void)argc;
    fatal_install(die);
    Options options;
    Error error = {{0}};
    int status = EXIT_SUCCESS;
    if (!options_parse(argv, &options, &error)) {
        fprintf(stderr, "bounce: %s\nSee 'bounce --help' for the usage.\n", error.text);
        status = EXIT_USAGE;
    } else if (options.help) {
        options_write_help(stdout);
        Places places = places_find();
        printf("The files to edit while it runs are in %s\n", places.editable);
    } else if (options.version) {
        puts("bounce " BOUNCE_VERSION);
    } else {
        if (!options.headless)
            threads_restart_patient(argv);
        App *app = memory_zeroed(sizeof *app);
        if (!app_start(app, &options, &error) || !(options.headless ? run_headless : run_in_window)(app, &error)) {
            fprintf(stderr, "%s\n", error.text);
            status = EXIT_FAILURE;
        }
        app_free(app);
        free(app);
    }
    options_free(&options);
    if (status == EXIT_SUCCESS && !output_flush_standard(&error)) {
        fprintf(stderr, "%s\n", error.text);
        status = EXIT_FAILURE;
    }
    return status;
}
