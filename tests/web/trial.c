/* The same measurement for a desktop and a browser. It takes the command line that `bounce.run` gives, and writes in
 * place of the dump: the median milliseconds of a tick and of a picture at 1280 x 720, and the count of bodies. */
#include "app/session.h"
#include "base/threads.h"
#include "bench/percentile.h"
#include "platform/clock.h"

static bool measure(Session *session) {
    DoubleArray ticks = {0}, pictures = {0};
    Picture picture = {0};
    session->screens.shell.width = 1280;
    session->screens.shell.height = 720;
    session_catch_up(session, INFINITY);
    while (!session_is_over(session)) {
        double began = clock_seconds();
        runner_run(session->runner, 1);
        session_collect(session, INFINITY);
        double ticked = clock_seconds();
        painter_capture(&session->painter, &session->screens, &session->model, &picture);
        array_push(&ticks, 1000 * (ticked - began));
        array_push(&pictures, 1000 * (clock_seconds() - ticked));
    }
    bool good = !session->fatal.text[0] && ticks.count > 0;
    if (good)
        fprintf(session->outputs.dump.file, "%g %g %zu\n", percentile(ticks.items, ticks.count, 0.5),
                percentile(pictures.items, pictures.count, 0.5), frame_count(session->frame));
    array_free(&ticks);
    array_free(&pictures);
    array_free(&picture.pixels);
    return good && output_commit(&session->outputs.dump, &session->fatal);
}

static bool run(const Options *options, Error *error) {
    Session *session = memory_zeroed(sizeof *session);
    bool good = session_open(session, options, error) && session_start(session, (WorkerOptions){0}, error);
    if (good && !(good = measure(session)))
        *error = session->fatal;
    session_close(session);
    free(session);
    return good;
}

int main(int argc, char **argv) {
    (void)argc;
    Options options;
    Error error = {{0}};
    threads_use(1);
    bool good = options_parse(argv, &options, &error) && options.dump && run(&options, &error);
    if (!good)
        fprintf(stderr, "%s\n", error.text);
    options_free(&options);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
