#include "app/headless_play.h"

#include "app/headless.h"
#include "app/survey.h"

/* Through the game, and not an attempt alone, so that a picture has the shot's trace. */
static bool play_moves(Game *game, const Moves *moves, Error *reason) {
    const Attempt *attempt = &game->attempt;
    for (int i = 0; i < moves->count && attempt->verdict == VERDICT_OPEN; i++) {
        const char *refusal = game_move(game, moves->items[i]);
        if (refusal)
            return error_set(reason, "move %d is not allowed: %s", i + 1, refusal);
        game_finish_round(game);
    }
    return attempt->verdict == VERDICT_WON || attempt_explain(attempt, reason);
}

static bool writes_to_standard_output(const Options *options) {
    const char *outputs[] = {options->dump, options->shot, options->save};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (outputs[i] && outputs[i][0] == '-' && !outputs[i][1])
            return true;
    return false;
}

static bool run(Session *session) {
    const Options *options = session->options;
    Play *play = &session->workbench.play;
    const Attempt *attempt = &play->game.attempt;
    FILE *report = writes_to_standard_output(options) ? stderr : stdout;
    Error reason;
    session_catch_up(session, INFINITY);
    if (session->fatal.text[0])
        return false;
    while (play->awaits_daily)
        route_pass(play);
    play->demonstration.count = 0;
    bool is_won = play_moves(&play->game, &options->moves, &reason);
    if (options->survey)
        survey_write(report, attempt);
    else if (is_won)
        fprintf(report, "won %d\n", level_stars(attempt->level, attempt->moves.count));
    else
        fprintf(report, "lost: %s\n", reason.text);
    play_pass(play, &session->model, 0);
    const Frame *own = session->frame;
    session->frame = play_shown(play, &session->model).frame; /* for the dump and the scene */
    bool good = session_finish(session);
    session->frame = own;
    return good;
}

bool headless_play(const Options *options, Error *error) {
    return headless_run_with(options, run, error);
}
