/* The world of faces: discs in a square arena, moved exactly from one collision to the next.
 * faces_fixtures.h builds things into the arena, and faces_gas.h treats the faces as a gas. */
#pragma once

#include "sim/faces/faces_work.h"
#include "sim/faces/fixture.h"
#include "sim/faces/strips.h"
#include "sim/world.h"
#include "space/event_queue.h"
#include "space/loose_grid.h"
#include "space/stroke_grid.h"

typedef ARRAY(Face) FaceArray;

/* The arena's right side. Zeroed, it stands at x = 1. */
typedef struct {
    double inset, goal; /* how far in from there it is, and is going */
    double speed;       /* toward the goal; 0 once it has stopped */
    bool stalled;       /* it stopped short, so as not to crush the faces */
} Piston;

/* A zone that takes one face out of the world, as a drain takes any. Both are ids. */
typedef struct {
    uint32_t face, zone;
} FaceHome;

/* A face that has left the world, as it was just then, and the id of the drain or home that took it. */
typedef struct {
    Face face;
    uint32_t fixture;
} FaceExit;

/* Zeroed, it is an empty arena. Functions that take it as const read only the first two groups. */
typedef struct {
    /* The state. */
    WorldCore core;
    FaceArray faces;         /* in no particular order, which changes; no result depends on it */
    ARRAY(Fixture) fixtures; /* in order of id */
    uint32_t last_fixture_id;
    Piston piston;
    ARRAY(FaceHome) homes; /* in order of face. They are a level's, and are in no snapshot. */

    /* What happened in the last tick. */
    Contacts contacts;
    Collision last_collision;
    ARRAY(FaceExit) exits;
    double impulse; /* on the four sides, outward */
    FaceWork work, allowed;

    /* Scratch, rebuilt from the state. */
    LooseGrid grid;
    size_t indexed;          /* the grid knows this many of the faces, from the first */
    size_t scanned;          /* faces looked at one by one since it was built */
    StrokeGrid fixture_grid; /* of those that a face can meet: walls, pegs, drains and homes */
    size_t solid_count;
    Indices sources;
    unsigned fixture_scans; /* searches that have done without the grid since the fixtures changed */
    uint64_t edit_looks;    /* at things in the way, in all the searches for room so far */
    unsigned ticks;
    bool fixtures_indexed; /* those three are up to date */
    bool may_be_resting;   /* if not, no face need be woken */
    EventQueue queue;
    Pairs pairs;
    Indices near, near_fixtures, row;
    ARRAY(FaceTouch) touches;
    ARRAY(double) floor_shares;            /* by face: see faces_floor_share. Empty where fixtures bear no sleeper. */
    Indices doubted, next_doubted, fallen; /* see faces_rest.c */
    FaceArray spare;
    Strips strips;
    ContactLog log;
} Faces;

/* Whether a face or a fixture may go somewhere, or why not. */
typedef enum {
    FIT_YES,
    FIT_OUTSIDE,  /* it would leave the arena */
    FIT_OVERLAPS, /* a face is in the way */
    FIT_BLOCKED,  /* a wall or a peg is in the way */
    FIT_FULL,     /* the world has MAX_FIXTURES already */
    FIT_INVALID,  /* nothing has that id, or its numbers or its name make no sense */
} Fit;

#define ANGER_SECONDS 5.0
#define FACES_TOUCHING 1e-12 /* so that things typed as exactly touching fit, however their decimals round */
enum { FACES_WORTH_THREADS = 20000 };

void faces_free(Faces *world);
/* Removes the faces and the fixtures, and puts the piston back. */
void faces_clear(Faces *world);
void faces_tick(Faces *world, const FaceRules *rules);
/* The same, where faces_tick chooses by the count. Both give the same bits: see faces_early.h. */
typedef enum { ORDER_OF_TIME, ORDER_EARLY } BounceOrder;
void faces_tick_with(Faces *world, const FaceRules *rules, BounceOrder order);

/* Where the right side is. */
static inline double faces_right(const Faces *world) {
    return 1 - world->piston.inset;
}

/* Whether a disc would fit. Touching fits, and so does overlapping by `tolerance`. */
Fit faces_fit(Faces *world, Vec2 centre, double radius, double tolerance);
/* The same, but where the rules make ghosts of the faces, they are not in the way. */
Fit faces_fit_under(Faces *world, const FaceRules *rules, Vec2 centre, double radius, double tolerance);
/* Those two for a new face, by looking at everything, so that the world can be left untouched. */
Fit faces_preview(const Faces *world, Vec2 centre, double radius);
Fit faces_preview_under(const Faces *world, const FaceRules *rules, Vec2 centre, double radius);

/* Adds a face if it fits. If not, it angers the faces in its way. */
Fit faces_spawn(Faces *world, const FaceRules *rules, Vec2 centre, FaceRecipe recipe, int64_t generation);
/* Adds a face as it is, with its id, asking no questions. */
void faces_add(Faces *world, Face face);
/* The face that covers a point (of several, the newest), or that has an id; or NULL. Good until the world changes. */
const Face *faces_at(const Faces *world, Vec2 point);
const Face *faces_find(const Faces *world, uint32_t id);
void faces_remove(Faces *world, const Face *face);

/* Puts `face` in the place of the one that has its id, if it fits there; if not, nothing changes. */
Fit faces_edit(Faces *world, const FaceRules *rules, Face face);
Fit faces_preview_edit(const Faces *world, const FaceRules *rules, Face face);

/* Adds to `edit_looks`, for an edit that has gone through all the faces and fixtures so many times. */
void faces_count_sweeps(Faces *world, size_t sweeps);

/* From 0, calm, to 1, just disturbed. */
static inline double faces_anger(const Faces *world, const Face *face, const FaceRules *rules) {
    return rules->anger ? clamp((face->calm_at - world->core.clock) / (ANGER_SECONDS * TICKS_PER_SECOND), 0, 1) : 0;
}

/* Seconds until a face that is not in the world would first meet a side, a wall, a peg, a drain or a face, if none of
 * those bounced or moved on first. */
double faces_time_to_first_hit(const Faces *world, const FaceRules *rules, const Face *face);

void faces_snapshot(const Faces *world, Bytes *bytes);
void faces_restore(Faces *world, const char *snapshot);
/* Copies all but the scratch, into the memory that `to` already has. */
void faces_copy(Faces *to, const Faces *from);

/* For the other files of this folder: */

static inline bool faces_work_is_spent(const Faces *world) {
    return face_work_is_spent(world->work, world->allowed);
}

static inline Course face_course(Vec2 start, Vec2 velocity, double radius, double seconds) {
    return (Course){(float)start.x, (float)start.y, (float)(velocity.x * seconds), (float)(velocity.y * seconds),
                    (float)radius};
}

/* Builds the grid of all the faces, for a flight of `seconds`. */
void faces_index(Faces *world, double seconds, double gravity);
/* Leaves in `near` the faces that a disc overlaps by more than `tolerance`. */
void faces_find_overlapped(Faces *world, Vec2 centre, double radius, double tolerance);
/* Brings `fixture_grid`, `solid_count` and `sources` up to date. */
void faces_index_fixtures(Faces *world);
