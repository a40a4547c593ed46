#include "app/headless.h"

static bool settle(Session *session) {
    session_request(session, (Request){REQUEST_SETTLE, .mode = ANY_MODE});
    session_catch_up(session, INFINITY);
    return !session->fatal.text[0];
}

/* Once every file that was asked for has failed, there is nothing to go on for. */
static bool is_in_vain(const Session *session) {
    return session->outputs.has_failed && !outputs_are_open(&session->outputs) && !session->recorder.is_on;
}

static bool run(Session *session) {
    session_catch_up(session, INFINITY);
    while (!session_is_over(session) && !is_in_vain(session)) {
        if (outputs_want_dump(&session->outputs, session->frame->ticks) && settle(session))
            outputs_dump(&session->outputs, session->frame);
        session_feed_video(session, INFINITY);
        runner_run(session->runner, 1);
        session_collect(session, INFINITY);
    }
    return !session->fatal.text[0] && settle(session) && session_finish(session);
}

bool headless_run_with(const Options *options, bool (*drive)(Session *session), Error *error) {
    Session *session = memory_zeroed(sizeof *session);
    bool good = session_open(session, options, error) && session_start(session, (WorkerOptions){0}, error);
    if (good && !(good = drive(session)))
        *error = session->fatal;
    session_close(session);
    free(session);
    return good;
}

bool headless_run(const Options *options, Error *error) {
    return headless_run_with(options, run, error);
}
