/* One state of a world, kept so that it can be gone back to. */
#pragma once

#include "lesson/lesson.h"
#include "settings/settings.h"
#include "timeline/journal.h"
#include "timeline/pacer.h"

enum { TITLE_BYTES = 64, CAPTION_BYTES = 400, MAX_KEPT_BODIES = 524288 };

/* The looks that a document has in place of the person's own: its instruments, and whatever its scene has set. */
typedef struct {
    Looks values;
    uint64_t has[MAX_SETTINGS / 64]; /* a bit for each entry of the settings */
} BorrowedLooks;

static inline bool borrowed_has(const BorrowedLooks *looks, size_t index) {
    return looks->has[index / 64] >> index % 64 & 1;
}
static inline void borrowed_set(BorrowedLooks *looks, size_t index, bool has) {
    looks->has[index / 64] = (looks->has[index / 64] & ~(UINT64_C(1) << index % 64)) | (uint64_t)has << index % 64;
}
void borrowed_apply(const BorrowedLooks *borrowed, Looks *looks);

/* What is said of a document. Going back in time, or undoing, leaves it as it is. */
typedef struct {
    char title[TITLE_BYTES];
    BorrowedLooks looks;
    Pacer pace; /* to open at, if it `has_pace` */
    bool has_pace;
    bool is_renamed, is_restyled; /* since it was opened; the second is for its instruments */
} Heading;

/* All that goes with a state of a world but is not in it. */
typedef struct {
    ModeRules rules;
    char caption[CAPTION_BYTES];
    Tracker tracker; /* for a lesson */
    uint64_t seed;
    int64_t collisions; /* between bodies, since the world began */
    /* No two documents have one of these in common. */
    uint64_t cast;  /* changes whenever ids may come to mean other bodies */
    uint64_t run;   /* changes whenever the world jumps, rather than ticks or is edited */
    uint64_t build; /* changes whenever a fixture is added or moved; 0 until then */
    /* Time branches where a world goes on from an earlier state. Up to there, it has the ticks of `trunk`. */
    uint64_t branch, trunk;
    long rewinds; /* that have led to this state */
    bool is_stocked;
    bool has_shape;             /* otherwise nothing has been put in it, and it follows the shape of the stage */
    bool is_changed, is_edited; /* since it was opened: at all, and by the person's own hand */
} Setup;

#define LOOKS_TO_TICK 300.0 /* what a tick costs, besides its world's own work */

/* Commands that make a world exactly, from nothing. They are often far shorter than its state. */
typedef struct {
    Journal *lines; /* NULL once there are too many, or they would take too long */
    long ticks;     /* that have passed since the last of them */
    double work;    /* of all its ticks, in looks at one body */
    size_t swept;   /* bodies, in all its lines that go through the world */
} Recipe;

typedef struct Start Start;

/* How a state came about. It holds what it points to. */
typedef struct {
    Recipe recipe;
    Start *start;   /* of the experiment; NULL while the world is at it */
    Journal *edits; /* what has been built and changed since then, as commands for that start */
} Origin;

typedef struct {
    long age;        /* of the world, in ticks */
    uint64_t serial; /* of the newest moment of the history that is not later than this one */
    size_t bodies;
    Bytes snapshot;
    Setup setup;
    Origin origin;
    Lesson *lesson; /* held by a step of undo; a rewind leaves the lesson as it is */
} Moment;

struct Start {
    Moment moment;
    int references;
    bool precedes_an_act; /* of its own age, so that a moment of that age may be later than it */
    size_t left_out;      /* the changes that there was no room for when it was saved */
};

Origin origin_hold(const Origin *origin);
void origin_drop(Origin *origin);
/* The world is now at its start. */
void origin_forget_start(Origin *origin);

/* Begins it with the rules and the seed of a world that has just been started. */
void recipe_begin(Recipe *recipe, SettingTable table, const Setup *setup);
/* From now on there is none. */
void recipe_give_up(Recipe *recipe);
void recipe_add(Recipe *recipe, const Command *command);
void recipe_add_rule(Recipe *recipe, const Setting *row, const ModeRules *rules);
/* For a line that has gone through so many bodies, or made them. */
void recipe_sweep(Recipe *recipe, size_t bodies);
/* `work` is INFINITY for a tick that a scene could not `run`. */
void recipe_tick(Recipe *recipe, double work);
void recipe_send(const Recipe *recipe, CommandSink sink);

/* A world as its lesson sees it. */
Apparatus apparatus_of(const Mode *mode, int mode_index, const void *world, const Setup *setup, const Origin *origin,
                       const Lesson *lesson);

/* Whether a world has snapshots, and is small enough to have many. */
bool moment_can_keep(const Mode *mode, const void *world);
/* Leaves it empty. */
void moment_free(Moment *moment);
