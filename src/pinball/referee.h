/* A game of pinball: a world of faces, and the referee that watches its contacts. docs/pinball.md has the rules.
 * The faces that the plunger and full targets send out are balls. Every other face is a target. */
#pragma once

#include "pinball/table.h"

enum {
    PINBALL_TURNS = 3, /* the player's three balls */
    MOST_BALLS = 3,    /* on the table at once */
    FULL_GENERATION = 7,
    EYE_GENERATION = 3,
    TOP_MULTIPLIER = 99,
    MOST_LAMPS = 32,
    MOST_FEATS = 24, /* that are told of one tick */
};

typedef enum {
    FEAT_BUMPER,
    FEAT_SPINNER,
    FEAT_LAMP,
    FEAT_ALL_LAMPS,
    FEAT_HIT,
    FEAT_FULL,
    FEAT_JACKPOT, /* a target has filled while the eyes of another are out */
    FEAT_RETURN,  /* of a ball to the plunger */
    FEAT_SHAKE,
    FEAT_LOSS,
    FEAT_KINDS
} FeatKind;

/* Something to be shown and sounded. */
typedef struct {
    FeatKind kind;
    Vec2 at;
    double radius;
    int64_t points;
    int generation; /* of the ball, afterwards */
} Feat;

typedef struct {
    uint32_t id;
    int generation;
    bool has_scored;
    long safe_until; /* the tick at which the grace after its plunge ends */
    uint32_t last_target;
    uint32_t lamps; /* a bit for each that it is over */
    Vec2 place;     /* where it was at `moved` */
    /* The ticks at which it last did these. */
    long hit, bumped, flipped, moved;
} PinballBall;

/* All of a game but its worlds. */
typedef struct {
    long ticks;
    int64_t score;
    int turns_left;      /* with the one that is being played */
    int next_generation; /* of the ball that waits at the plunger */
    long turn_ended;     /* the tick at which the table was last left empty */
    bool has_been_saved; /* in this turn */
    int plunges;
    uint32_t lit; /* a bit for each lamp, which are the zones in their order */
    int shakes, timeouts;
    PinballBall balls[MOST_BALLS];
    int ball_count;
    Feat feats[MOST_FEATS]; /* since the last tick began */
    int feat_count;
} PinballState;

/* Zeroed but for its table to begin with. */
typedef struct {
    Faces world; /* first, so that what reads a world of faces can read this */
    PinballTable table;
    PinballState state;
} Pinball;

/* Begins a game on its table. */
void pinball_begin(Pinball *game);
void pinball_free(Pinball *game);
void pinball_copy(Pinball *to, const Pinball *from);

static inline bool pinball_is_over(const Pinball *game) {
    return game->state.turns_left == 0;
}
/* From 1. */
static inline int pinball_turn(const Pinball *game) {
    return PINBALL_TURNS + 1 - game->state.turns_left;
}
/* Whether a ball waits at the plunger. */
static inline bool pinball_is_waiting(const Pinball *game) {
    return game->state.ball_count == 0 && !pinball_is_over(game);
}
/* Of the best ball on the table, or of the one that waits. */
int pinball_multiplier(const Pinball *game);
/* NULL for a target. */
const PinballBall *pinball_ball(const Pinball *game, uint32_t id);

/* Sends the ball that waits, at this part of the plunger's speed. Returns false if none waits, or it has no room. */
bool pinball_plunge(Pinball *game, double power);
void pinball_tick(Pinball *game);
