/* A level: a world of faces that stands still, a pad to shoot from, and what must become of each face.
 * level_text.h reads and writes it. */
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/vec.h"
#include "formats/command.h"
#include "modes/faces/faces_common.h"

/* ---- What a player does, as values and as text: "wall -0.2 0 0.3 0.1; shoot 31.5" ---- */

enum { MAX_MOVES = 64 };

typedef enum { MOVE_SHOOT, MOVE_WALL, MOVE_PEG } MoveKind;

typedef struct {
    MoveKind kind;
    double degrees; /* of a shot, anticlockwise from +x */
    Vec2 from, to;  /* a wall's ends; a peg is at `from` */
} Move;

typedef struct {
    Move items[MAX_MOVES];
    int count;
} Moves;

static inline Move move_shot(double degrees) {
    return (Move){MOVE_SHOOT, .degrees = degrees};
}

/* All shots are alike in this. */
static inline bool moves_place_alike(Move a, Move b) {
    return a.kind == b.kind && a.from.x == b.from.x && a.from.y == b.from.y && a.to.x == b.to.x && a.to.y == b.to.y;
}

int moves_count_of(const Moves *moves, MoveKind kind);

/* The error gives the cause, and leaves the place to the caller. */
bool moves_parse(const char *text, Moves *moves, Error *error);
/* Adds text that reads back to the very same moves. */
void moves_write(Bytes *text, const Moves *moves);

bool moves_are_equal(const Moves *a, const Moves *b);
/* One whose text is these moves. */
Command moves_command(CommandKind kind, const Moves *moves);
/* `shoot` or `place`. */
Command move_command(Move move);

enum { LEVEL_NAME_BYTES = 64, LEVEL_CAPTION_BYTES = 200 };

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
    Faces world;
    Goals goals; /* one for each face in order of id, and then one for THE_SHOT */
    /* From here on, it holds no pointer. */
    char title[LEVEL_NAME_BYTES], chapter[LEVEL_NAME_BYTES], caption[LEVEL_CAPTION_BYTES];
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
