/* What helps someone to play a level: the aim and its path, the traces of earlier shots, and hints. It follows the
 * frames of the level's document, and changes nothing in that.
 *
 * A level may be large, so all that runs its world is a short job for a worker, on a copy. */
#pragma once

#include "game/solver.h"
#include "level/attempt.h"
#include "level/level_mode.h"
#include "platform/worker.h"

/* ---- The path of a shot as far as its first contact, which is what a player is shown while aiming ----
 * Where walls do not bounce, a contact with an arc lasts for as long as the shot glides along it. */

typedef struct {
    double degrees;
    ARRAY(Vec2) points; /* of its centre: at the pad, after each tick, and at the contact */
    bool has_contact;
    uint32_t struck; /* the face that it meets, or NO_BODY */
    Vec2 struck_at;  /* where that then is */
    double struck_radius;
    Rotor spinner; /* the one that it meets, turned as it then is; or one with no blades */
} Flight;

/* Plays the shot on `attempt`, which is of no use after. A very large or crowded world gets only the start of it. */
void flight_follow(Flight *flight, Attempt *attempt, double degrees);

enum { MISSES_FOR_A_HINT = 3 };

/* Where the shot was after each tick of a round, and here and there the faces that it had moved. */
typedef struct {
    double degrees;
    ARRAY(Vec2) shot, others;
} Trace;

typedef enum { HINT_OFF, HINT_WANTED, HINT_SEARCHING, HINT_SHOWN, HINT_FAILED } HintState;

/* The worker's, while it is busy. */
typedef struct {
    enum { JOB_NONE, JOB_FLIGHT, JOB_SWEEP } kind;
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
    Attempt attempt;      /* as the last frame had it */
    uint64_t run;         /* likewise */
    int64_t to_do_before; /* the shot that is under way */

    double aim;    /* in degrees */
    Flight flight; /* for that aim, or the one before; it has no points until it is known */
    Trace trace, earlier[MAX_SHOTS];
    int misses;           /* shots that have gained nothing, or been taken back */
    bool miss_is_counted; /* of the last shot */
    HintState hint;
    AimRange hinted;
    int searched;             /* of the sweep's aims */
    bool started_over;        /* the hint has had to */
    bool wants_solution_laid; /* for that; whoever sees to it clears this */

    unsigned era; /* changes with each move or retry, which makes a job that is under way stale */
    Worker *worker;
    GameJob job;
} Game;

/* For the first frame of a level, and then for every one. */
void game_open(Game *game, const LevelWorld *world);
void game_follow(Game *game, const LevelWorld *world, uint64_t run, bool is_tick);
/* Closes the worker too. */
void game_close(Game *game);

static inline bool game_is_aiming(const Game *game) {
    return attempt_awaits_a_move(&game->attempt);
}
static inline int game_shots_fired(const Game *game) {
    return attempt_shots_fired(&game->attempt);
}
/* The trace of an earlier try at this shot, or else of the shot before; NULL if there is neither. */
const Trace *game_earlier_trace(const Game *game);

/* To the nearest tenth of a degree, so that any shot can be written down and made again. */
void game_aim(Game *game, double degrees);
void game_ask_for_hint(Game *game);
/* Works out the path and the hint, a little at a time. Tells whether there has been anything to do. */
bool game_work(Game *game);
