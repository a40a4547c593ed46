/* One level as it is being played, in real time: the aim, taking back, earlier and hints.
 *
 * A level may be large, so all that runs its world is a short job for a worker, on a copy. */
#pragma once

#include "game/flight.h"
#include "game/hint.h"
#include "platform/worker.h"

enum { MISSES_FOR_A_HINT = 3 };

/* Where the shot was after each tick of a round, and here and there the faces that it had moved. */
typedef struct {
    double degrees;
    ARRAY(Vec2) shot, others;
} Trace;

typedef enum { HINT_OFF, HINT_WANTED, HINT_SEARCHING, HINT_SHOWN, HINT_FAILED } HintState;

/* The worker's, while it is busy. */
typedef struct {
    enum { JOB_NONE, JOB_TICK, JOB_FLIGHT, JOB_SWEEP } kind;
    unsigned era;
    double aim;
    Advice advice; /* once the sweep has finished */
    Attempt attempt;
    Flight flight;
    Sweep sweep;
} GameJob;

/* Zeroed but for its worker to begin with. It must not move. */
typedef struct {
    Level level;
    Attempt attempt;
    Attempt before[MAX_SHOTS]; /* each shot that has been fired */
    double aim;                /* in degrees */
    Flight flight;             /* for that aim, or the one before; it has no points until it is known */
    Trace trace, earlier[MAX_SHOTS];
    int misses;           /* shots that have gained nothing, or been taken back */
    bool miss_is_counted; /* of the last shot */
    HintState hint;
    Arc hinted;
    int searched;      /* of the sweep's aims */
    bool started_over; /* the hint has had to */
    double owed;       /* ticks */
    int encore;        /* ticks that are left to play for show, after the verdict */
    unsigned era;      /* changes with each move or retry, which makes a job that is under way stale */
    Worker *worker;
    GameJob job;
} Game;

/* Plays a copy of a level. */
void game_open(Game *game, const Level *level);
/* Closes the worker too. */
void game_close(Game *game);

static inline bool game_is_aiming(const Game *game) {
    return game->attempt.verdict == VERDICT_OPEN && game->attempt.ticks_left == 0;
}
static inline int game_shots_fired(const Game *game) {
    return moves_count_of(&game->attempt.moves, MOVE_SHOOT);
}
/* The trace of an earlier try at this shot, or else of the shot before; NULL if there is neither. */
const Trace *game_earlier_trace(const Game *game);
/* How far through the last tick to show the world. */
double game_fraction(const Game *game);

/* To the nearest tenth of a degree, so that any shot can be written down and made again. */
void game_aim(Game *game, double degrees);
/* Returns why the move is refused, or NULL. */
const char *game_move(Game *game, Move move);
/* Back to before the first shot, with the pieces where they are. */
void game_retry(Game *game);
/* Takes back the last move. */
void game_undo(Game *game);
/* Before the first shot: takes back the piece of this move. */
void game_remove_piece(Game *game, int move);
void game_ask_for_hint(Game *game);

/* Inside `ticked`, below: the world as it was before that tick. */
static inline const Faces *game_tick_before(const Game *game) {
    return &game->job.attempt.world;
}
/* Plays the rest of the round at once. */
void game_finish_round(Game *game);
/* Lets real time pass, and calls `ticked` after each tick. Tells whether anything is still going on. */
bool game_pass(Game *game, double seconds, void (*ticked)(void *context), void *context);
