/* One go at a level: the world as the moves so far have left it, and the referee, who sees each of its ticks.
 *
 * A shot sets the world going for one round. When that ends the shot is gone, the faces that have been hit stand where
 * they are unless they are on strings, and the others keep their motion for the next. A zone keeps the face that it was
 * waiting for. */
#pragma once

#include "level/level.h"

/* ---- How far the faces are from what a level asks of them ---- */

/* How the face of a goal is doing. */
typedef struct {
    int64_t generation;
    Vec2 position; /* where it was last seen */
    bool is_home;  /* in its zone, and so out of the world */
    bool is_gone;  /* from the world, for that or any other reason */
} Standing;

/* The kinds of thing that can be asked, in the order that they are listed. */
typedef enum { TASK_WAKE, TASK_EXACT, TASK_MATCH, TASK_ZONE, TASK_SLEEP, TASK_KINDS } Task;

typedef struct {
    int asked[TASK_KINDS], met[TASK_KINDS]; /* counts of faces or, for a match, of pairs */
    int64_t to_do;                          /* hits still wanted, and other goals unmet */
    const char *spoilt;                     /* why it can no longer be won; or NULL */
    bool can_spoil;                         /* a hit could still undo what has been done */
} GoalTally;

/* In all of these, `standings` has one for each of the level's goals. */
GoalTally goals_tally(const Level *level, const Standing *standings);
/* The generation that the face of a goal is working toward; its own, if it needs no more hits. */
int64_t goal_wanted(const Level *level, const Standing *standings, size_t index);

typedef enum { VERDICT_OPEN, VERDICT_WON, VERDICT_LOST } Verdict;

/* Zeroed to begin with. */
typedef struct {
    Faces world;
    const Level *level;        /* which must outlast it */
    ARRAY(Standing) standings; /* as the level's goals are ordered */
    Moves moves;
    Verdict verdict;
    int ticks_left; /* of the round; 0 while the world stands still */
    uint32_t shot;  /* the id of the face last fired, or NO_BODY */
    int hits;       /* between faces, in this round */
    double work;    /* of this round, in events */
    int64_t to_do;  /* hits still wanted, and goals unmet: 0 is a win, if it lasts */
} Attempt;

/* From `moves` on, it holds no pointer. */
#define ATTEMPT_PLAIN_BYTES (sizeof(Attempt) - offsetof(Attempt, moves))

void attempt_begin(Attempt *attempt, const Level *level);
void attempt_copy(Attempt *to, const Attempt *from);
void attempt_free(Attempt *attempt);

/* Why a move cannot be made now, or NULL if it can. */
const char *attempt_refusal(const Attempt *attempt, Move move);
/* Makes a move that is not refused. A shot begins a round. */
void attempt_move(Attempt *attempt, Move move);
/* One tick of the round. It may give the verdict, after which ticks are only for show. */
void attempt_tick(Attempt *attempt);
/* A move, and all of its round. */
Verdict attempt_play(Attempt *attempt, Move move);
/* Plays moves until there is a verdict. If that is not a win, returns false, and the error is the reason. */
bool attempt_play_all(Attempt *attempt, const Moves *moves, Error *reason);

/* Says why it has not been won. Returns false. */
bool attempt_explain(const Attempt *attempt, Error *reason);

static inline bool attempt_is_running(const Attempt *attempt) {
    return attempt->verdict == VERDICT_OPEN && attempt->ticks_left > 0;
}
static inline bool attempt_awaits_a_move(const Attempt *attempt) {
    return attempt->verdict == VERDICT_OPEN && attempt->ticks_left == 0;
}

static inline int attempt_shots_fired(const Attempt *attempt) {
    return moves_count_of(&attempt->moves, MOVE_SHOOT);
}

static inline int attempt_shots_left(const Attempt *attempt) {
    return attempt->level->shots - attempt_shots_fired(attempt);
}
int attempt_pieces_left(const Attempt *attempt, MoveKind kind);

/* The fixture that a move would place, and the face that it would fire. */
Fixture attempt_piece(const Level *level, Move move);
