/* A level: a world of faces that stands still, a pad to shoot from, and what must become of each face.
 * level_text.h reads and writes it. */
#pragma once

#include "game/moves.h"
#include "modes/faces/faces_common.h"

enum {
    MAX_LEVEL_FACES = 20000,
    MAX_SHOTS = 9,
    MAX_PIECES = 9, /* of each kind */
    MAX_ROUND_SECONDS = 30,
    LEVEL_NAME_BYTES = 64,
    LEVEL_CAPTION_BYTES = 200,
};

#define THE_SHOT (NO_BODY - 1) /* in place of an id: whichever face the pad has last fired */
#define NO_ZONE SIZE_MAX
#define ANY_GENERATION INT64_MAX

/* All that is asked of one face, which may be nothing. */
typedef struct {
    uint32_t face;
    uint32_t twin;       /* it must end at the same generation as this one; or NO_BODY */
    int64_t start;       /* its generation to begin with */
    int64_t least, most; /* it must end between these */
    size_t zone;         /* the index of the fixture that it must enter; or NO_ZONE */
} Goal;

typedef ARRAY(Goal) Goals;

/* What the three generations of a goal come to. */
typedef enum { WISH_NOTHING, WISH_WAKE, WISH_EXACT, WISH_SLEEP } Wish;

static inline Wish goal_wish(const Goal *goal) {
    if (goal->most == ANY_GENERATION)
        return goal->least > goal->start ? WISH_WAKE : WISH_NOTHING;
    return goal->most > goal->start ? WISH_EXACT : WISH_SLEEP;
}

/* `generation` is for WISH_EXACT. */
void goal_set_wish(Goal *goal, Wish wish, int64_t generation);

typedef struct {
    Vec2 at;                       /* its x is INFINITY until it has been placed */
    double radius, speed, density; /* of the faces that it fires */
} Pad;

/* Zeroed, it is empty. */
typedef struct {
    char title[LEVEL_NAME_BYTES], chapter[LEVEL_NAME_BYTES], caption[LEVEL_CAPTION_BYTES];
    Faces world;
    FacesRules rules;
    Pad pad;
    double seconds; /* of a round */
    int shots;      /* the most that may be fired */
    int par;        /* the moves that earn three stars */
    struct {
        int count;
        double length; /* the longest */
    } walls;
    struct {
        int count;
        double radius, kick;
    } pegs;
    Goals goals;    /* one for each face in order of id, and then one for THE_SHOT */
    Moves solution; /* none, if its author has given none */
} Level;

/* An empty arena with the usual rules, one shot and no pad. */
void level_init(Level *level);
void level_free(Level *level);
/* Into a zeroed level, or over another. */
void level_copy(Level *to, const Level *from);

/* Gives each face that the world now has a goal that asks nothing. */
void level_clear_goals(Level *level);
/* The index of a face's goal, or -1 for one that the level did not begin with. */
long level_goal_of(const Level *level, uint32_t face);
/* Asks for every face to be woken of which nothing is asked yet. */
void level_wake_the_rest(Level *level);
/* Whether there is anything to do, besides leaving sleepers alone. */
bool level_has_a_task(const Level *level);
static inline bool level_has_a_pad(const Level *level) {
    return isfinite(level->pad.at.x);
}
/* Whether a pad could stand there. */
BounceStatus level_pad_fits(const Level *level, Pad pad);

/* Where the pad points before the player has aimed it: along an axis, toward the middle. */
double level_opening_aim(const Level *level);
/* From 1 to 3, for a win in so many moves. */
int level_stars(const Level *level, int moves);
