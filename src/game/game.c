#include "game/game.h"

#include "platform/clock.h"

#define SECONDS_A_PASS 0.008 /* the longest that it works or waits */
#define MOST_OWED 6.0
enum { ENCORE_TICKS = 40, SWEEP_TICKS = 1500, MOST_TRACED = 16, TICKS_A_DOT = 3 };

static void free_trace(Trace *trace) {
    array_free(&trace->shot);
    array_free(&trace->others);
}

static void forget_traces(Game *game, int from) {
    for (int i = from; i < MAX_SHOTS; i++)
        free_trace(&game->earlier[i]);
}

/* The world has been changed by hand, so what was worked out from it no longer holds. */
static void begin_era(Game *game) {
    const Trace *earlier = &game->earlier[int_clamp(game_shots_fired(game), 0, MAX_SHOTS - 1)];
    game->era++;
    game->owed = game->encore = 0;
    game->flight.points.count = 0;
    game->hint = game->hint == HINT_OFF || game->hint == HINT_FAILED ? HINT_OFF : HINT_WANTED;
    if (game_is_aiming(game) && earlier->shot.count > 0)
        game->aim = earlier->degrees;
}

void game_open(Game *game, const Level *level) {
    worker_wait(game->worker, INFINITY); /* a job reads the level */
    level_copy(&game->level, level);
    attempt_begin(&game->attempt, &game->level);
    forget_traces(game, 0);
    game->misses = 0;
    game->hint = HINT_OFF;
    game->started_over = false;
    game->aim = level_opening_aim(level);
    begin_era(game);
}

void game_close(Game *game) {
    worker_close(game->worker);
    level_free(&game->level);
    attempt_free(&game->attempt);
    for (int i = 0; i < MAX_SHOTS; i++)
        attempt_free(&game->before[i]);
    forget_traces(game, 0);
    free_trace(&game->trace);
    array_free(&game->flight.points);
    attempt_free(&game->job.attempt);
    array_free(&game->job.flight.points);
    sweep_free(&game->job.sweep);
}

const Trace *game_earlier_trace(const Game *game) {
    int shot = game_shots_fired(game) - !game_is_aiming(game);
    if (shot < MAX_SHOTS && game->earlier[shot].shot.count > 0)
        return &game->earlier[shot];
    return shot > 0 && game_is_aiming(game) ? &game->earlier[shot - 1] : NULL;
}

double game_fraction(const Game *game) {
    bool has_ticked = game->attempt.world.core.clock >
                      game->before[int_clamp(game_shots_fired(game) - 1, 0, MAX_SHOTS)].world.core.clock;
    return has_ticked && !game_is_aiming(game) ? clamp(game->owed, 0, 1) : 1;
}

void game_aim(Game *game, double degrees) {
    game->aim = fmod(fmod(round(degrees * 10), 3600) + 3600, 3600) / 10;
}

const char *game_move(Game *game, Move move) {
    const char *refusal = attempt_refusal(&game->attempt, move);
    if (refusal)
        return refusal;
    if (move.kind == MOVE_SHOOT) {
        attempt_copy(&game->before[game_shots_fired(game)], &game->attempt);
        free_trace(&game->trace);
        game->trace.degrees = game->aim = move.degrees;
        game->started_over = game->miss_is_counted = false;
    }
    attempt_move(&game->attempt, move);
    begin_era(game);
    game->owed = 1;
    return NULL;
}

/* The shot that is under way becomes a ghost. Later earlier go, unless it has been fired just as before. */
static void keep_trace(Game *game) {
    int shot = game_shots_fired(game) - 1;
    if (game->trace.shot.count == 0)
        return;
    forget_traces(game, shot + (game->earlier[shot].degrees == game->trace.degrees));
    SWAP(Trace, game->earlier[shot], game->trace);
    free_trace(&game->trace);
}

static void count_miss(Game *game) {
    game->misses += !game->miss_is_counted && game->attempt.verdict != VERDICT_WON;
    game->miss_is_counted = true;
}

static void go_back_to(Game *game, int shot) {
    keep_trace(game);
    count_miss(game);
    attempt_copy(&game->attempt, &game->before[shot]);
    begin_era(game);
}

void game_retry(Game *game) {
    if (game_shots_fired(game) > 0)
        go_back_to(game, 0);
}

static void lay_pieces(Game *game, const Moves *moves, int left_out) {
    Moves pieces = *moves;
    attempt_begin(&game->attempt, &game->level);
    for (int i = 0; i < pieces.count && pieces.items[i].kind != MOVE_SHOOT; i++)
        if (i != left_out && !attempt_refusal(&game->attempt, pieces.items[i]))
            attempt_move(&game->attempt, pieces.items[i]);
    begin_era(game);
}

void game_remove_piece(Game *game, int move) {
    lay_pieces(game, &game->attempt.moves, move);
}

void game_undo(Game *game) {
    if (game_shots_fired(game) > 0)
        go_back_to(game, game_shots_fired(game) - 1);
    else
        game_remove_piece(game, game->attempt.moves.count - 1);
}

void game_ask_for_hint(Game *game) {
    game->hint = game->hint == HINT_OFF || game->hint == HINT_FAILED ? HINT_WANTED : HINT_OFF;
}

static void do_job(void *any) {
    GameJob *job = any;
    if (job->kind == JOB_TICK)
        attempt_tick(&job->attempt);
    else if (job->kind == JOB_FLIGHT)
        flight_follow(&job->flight, &job->attempt, job->aim);
    else if (sweep_continue(&job->sweep, SWEEP_TICKS))
        job->advice = hint_advice(&job->sweep);
}

/* Returns false if there is nothing to do. */
static bool start_job(Game *game) {
    GameJob *job = &game->job;
    bool is_aiming = game_is_aiming(game);
    if (game->owed >= 1 && (attempt_is_running(&game->attempt) || game->encore > 0))
        job->kind = JOB_TICK;
    else if (is_aiming && (game->flight.points.count == 0 || game->flight.degrees != game->aim))
        job->kind = JOB_FLIGHT;
    else if (is_aiming && (game->hint == HINT_WANTED || game->hint == HINT_SEARCHING))
        job->kind = JOB_SWEEP;
    else
        return false;
    if (job->kind != JOB_SWEEP) {
        attempt_copy(&job->attempt, &game->attempt);
    } else if (game->hint == HINT_WANTED) {
        sweep_begin(&job->sweep, &game->attempt);
        game->hint = HINT_SEARCHING;
    }
    job->era = game->era;
    job->aim = game->aim;
    worker_start(game->worker, do_job, job);
    return true;
}

static void add_to_trace(Game *game) {
    const Attempt *attempt = &game->attempt;
    const FaceArray *faces = &attempt->world.faces;
    bool dots_others = faces->count <= MOST_TRACED && game->trace.shot.count % TICKS_A_DOT == 0;
    for (const Face *face = faces->items; face < faces->items + faces->count; face++) {
        long goal = level_goal_of(&game->level, face->id);
        if (face->id == attempt->shot)
            array_push(&game->trace.shot, face->position);
        else if (dots_others && goal >= 0 && face->generation > game->level.goals.items[goal].start)
            array_push(&game->trace.others, face->position);
    }
}

static void take_tick(Game *game) {
    bool was_running = attempt_is_running(&game->attempt);
    SWAP(Attempt, game->attempt, game->job.attempt);
    game->owed--;
    /* When time runs out nothing more is shown, or a face might be seen to do what it has just failed to. */
    bool is_time_up = game->attempt.verdict == VERDICT_LOST && game->attempt.ticks_left == 0;
    game->encore = is_time_up ? 0 : was_running ? ENCORE_TICKS : game->encore - 1;
    if (was_running)
        add_to_trace(game);
    if (game_is_aiming(game)) {
        if (game->attempt.to_do >= game->before[game_shots_fired(game) - 1].to_do)
            count_miss(game);
        keep_trace(game);
        begin_era(game);
    }
}

static void take_advice(Game *game) {
    Advice advice = game->job.advice;
    game->hinted = advice.arc;
    game->hint = advice.kind == ADVICE_AIM ? HINT_SHOWN : HINT_FAILED;
    if (advice.kind == ADVICE_START_OVER && !game->started_over) {
        game->started_over = true;
        game->hint = HINT_WANTED;
        lay_pieces(game, &game->level.solution, -1);
    }
}

/* Tells whether it was a tick. */
static bool take_job(Game *game) {
    GameJob *job = &game->job;
    bool is_stale = job->era != game->era, is_tick = !is_stale && job->kind == JOB_TICK;
    if (is_tick) {
        take_tick(game);
    } else if (!is_stale && job->kind == JOB_FLIGHT) {
        SWAP(Flight, game->flight, job->flight);
    } else if (!is_stale && job->kind == JOB_SWEEP && game->hint == HINT_SEARCHING) {
        game->searched = job->sweep.done;
        if (job->sweep.done == SWEEP_AIMS)
            take_advice(game);
    }
    job->kind = JOB_NONE;
    return is_tick;
}

void game_finish_round(Game *game) {
    while (attempt_is_running(&game->attempt)) {
        game->owed = 1;
        if (game->job.kind == JOB_NONE)
            start_job(game);
        worker_wait(game->worker, INFINITY);
        take_job(game);
    }
    game->encore = 0;
}

bool game_pass(Game *game, double seconds, void (*ticked)(void *context), void *context) {
    double deadline = clock_seconds() + SECONDS_A_PASS;
    bool has_worked = false;
    /* After the verdict the world slows to a halt. */
    double pace = game->attempt.verdict == VERDICT_OPEN ? 1 : sqrt((double)game->encore / ENCORE_TICKS);
    game->owed = lesser(game->owed + pace * seconds * TICKS_PER_SECOND, MOST_OWED);
    while (clock_seconds() < deadline && (game->job.kind != JOB_NONE || start_job(game))) {
        has_worked = true;
        if (worker_wait(game->worker, greater(deadline - clock_seconds(), 0)) && take_job(game))
            ticked(context);
    }
    return has_worked || attempt_is_running(&game->attempt) || game->encore > 0;
}
