#include "app/headless.h"

#include "game/solver.h"

static void write_fairness(FILE *file, const Level *level) {
    Fairness fairness = fairness_measure(level, (Scrutiny){0.05, 45, 2 * FAIR_ROOM, 1440});
    if (!fairness.is_solved) {
        fprintf(file, "solution: %s\n", level->solution.count > 0 ? fairness.reason.text : "none is given");
        return;
    }
    fprintf(file, "solution: %s\nwindow: %.2f degrees, from %+.2f to %+.2f\n",
            fairness_has_room(&fairness) ? "wins, with room" : "wins, with too little room",
            aim_range_width(fairness.window), fairness.window.from, fairness.window.to);
    if (moves_count_of(&level->solution, MOVE_SHOOT) > 1)
        fprintf(file, "earlier shots: %s%.1f degrees either way\n", fairness.room >= 2 * FAIR_ROOM ? "at least " : "",
                fairness.room);
    fprintf(file, "luck: %.1f %%\n", 100 * fairness.luck);
}

static void write_aims(FILE *file, const Attempt *attempt) {
    Sweep sweep = {0};
    sweep_begin(&sweep, attempt);
    while (!sweep_continue(&sweep, INT32_MAX))
        continue;
    for (int aim = 0; aim < SWEEP_AIMS; aim++) {
        AimRange arc = sweep_range_at(&sweep, aim);
        bool is_first = arc.from == aim * SWEEP_STEP || (aim == 0 && aim_range_width(arc) >= 360 - SWEEP_STEP);
        if (!is_first || sweep.left[aim] >= attempt->to_do || aim_range_width(arc) < FAIR_ROOM)
            continue;
        fprintf(file, "shoot %.1f to %.1f: ", arc.from, arc.to);
        if (sweep.left[aim] == 0)
            fprintf(file, "wins\n");
        else
            fprintf(file, "leaves %lld of %lld to do\n", (long long)sweep.left[aim], (long long)attempt->to_do);
    }
    sweep_free(&sweep);
}

/* For --survey: how fair the level is, and then what each aim would do from where an attempt stands. */
static void survey_write(FILE *file, const Attempt *attempt) {
    write_fairness(file, attempt->level);
    if (attempt->verdict == VERDICT_OPEN)
        write_aims(file, attempt);
}

static bool settle(Session *session) {
    session_request(session, (Request){REQUEST_SETTLE, .mode = ANY_MODE});
    session_catch_up(session, INFINITY);
    return !session->fatal.text[0];
}

/* Once every file that was asked for has failed, there is nothing to go on for. */
static bool is_in_vain(const Session *session) {
    return session->outputs.has_failed && !outputs_are_open(&session->outputs) && !session->recorder.is_on;
}

static void tick(Session *session) {
    if (outputs_want_dump(&session->outputs, session->frame->ticks) && settle(session))
        outputs_dump(&session->outputs, session->frame);
    session_feed_video(session, INFINITY);
    runner_run(session->runner, 1);
    session_collect(session, INFINITY);
}

static bool run(Session *session) {
    session_catch_up(session, INFINITY);
    while (!session_is_over(session) && !is_in_vain(session))
        tick(session);
    return !session->fatal.text[0] && settle(session) && session_finish(session);
}

/* ---- `bounce play LEVEL --headless` plays the moves, and prints what came of them. ---- */

static const Attempt *attempt_of(const Session *session) {
    return &frame_level(session->frame)->attempt;
}

static bool play_moves(Session *session, const Moves *moves, Error *reason) {
    for (int i = 0; i < moves->count && attempt_of(session)->verdict == VERDICT_OPEN; i++) {
        const char *refusal = attempt_refusal(attempt_of(session), moves->items[i]);
        if (refusal)
            return error_set(reason, "move %d is not allowed: %s", i + 1, refusal);
        session_request(session, (Request){REQUEST_COMMAND, ANY_MODE, .command = move_command(moves->items[i])});
        session_catch_up(session, INFINITY);
        while (attempt_is_running(attempt_of(session)))
            tick(session);
    }
    return attempt_of(session)->verdict == VERDICT_WON || attempt_explain(attempt_of(session), reason);
}

static bool writes_to_standard_output(const Options *options) {
    const char *outputs[] = {options->dump,   options->shot,  options->save,
                             options->record, options->video, options->measures};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (outputs[i] && outputs[i][0] == '-' && !outputs[i][1])
            return true;
    return false;
}

static bool play(Session *session) {
    const Options *options = session->options;
    Play *game = &session->screens.play;
    FILE *report = writes_to_standard_output(options) ? stderr : stdout;
    Error reason;
    game->demonstration.count = 0;
    while (game->awaits_daily) {
        play_tend(game);
        play_daily(game, game->campaign.wanted_day);
    }
    session_pass_on_requests(session);
    session_catch_up(session, INFINITY);
    if (session->fatal.text[0])
        return false;
    bool is_won = play_moves(session, &options->moves, &reason);
    const Attempt *attempt = attempt_of(session);
    if (options->survey)
        survey_write(report, attempt);
    else if (is_won)
        fprintf(report, "won %d\n", level_stars(attempt->level, attempt->moves.count));
    else
        fprintf(report, "lost: %s\n", reason.text);
    return session_finish(session);
}

/* `bounce play pinball --headless` takes its moves from the script. */
static bool play_for_points(Session *session) {
    if (!run(session))
        return false;
    const Pinball *game = frame_pinball(session->frame);
    if (game)
        fprintf(writes_to_standard_output(session->options) ? stderr : stdout, "score %lld, balls left %d\n",
                (long long)game->state.score, game->state.turns_left);
    return true;
}

bool headless_run(const Options *options, Error *error) {
    Session *session = memory_zeroed(sizeof *session);
    bool good = session_open(session, options, error) && session_start(session, (WorkerOptions){0}, error);
    if (good && !(good = (options->plays ? play : options->plays_pinball ? play_for_points : run)(session)))
        *error = session->fatal;
    session_close(session);
    free(session);
    return good;
}
