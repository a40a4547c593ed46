/* The recent past of one world, as moments within a fixed budget of memory.
 *
 * A small world is kept at every tick. A large one is kept less often, so that the same budget still reaches as
 * far back. What is kept depends only on the commands, so a replay rewinds to the same states. */
#pragma once

#include "settings/settings.h"

/* ---- One state of a world, kept so that it can be gone back to ---- */

enum { TITLE_BYTES = 64, CAPTION_BYTES = 400, MAX_KEPT_BODIES = 524288 };

/* The looks that a scene has borrowed. */
typedef struct {
    Looks values;
    uint64_t has[MAX_SETTINGS / 64]; /* a bit for each entry of the settings */
} BorrowedLooks;

/* All that goes with a world but is not in it. */
typedef struct {
    ModeRules rules;
    char title[TITLE_BYTES], caption[CAPTION_BYTES];
    BorrowedLooks looks;
    uint64_t seed;
    int64_t collisions; /* between bodies, since the world began */
    /* No two documents have one of these in common. */
    uint64_t cast; /* changes whenever ids may come to mean other bodies */
    uint64_t run;  /* changes whenever the world jumps, rather than ticks or is edited */
    bool is_stocked;
} Setup;

typedef struct {
    long age; /* of the world, in ticks */
    size_t bodies;
    Bytes snapshot;
    Setup setup;
} Moment;

/* Whether a world has snapshots, and is small enough for them. */
bool moment_can_keep(const Mode *mode, const void *world);
/* Reuses the moment's memory. */
void moment_take(Moment *moment, const Mode *mode, const void *world, const Setup *setup, long age);
/* With `keeps_dials`, the rules that do not start a world again, stay as they are. */
void moment_restore(const Moment *moment, const Mode *mode, void *world, Setup *setup, bool keeps_dials);

static inline bool borrowed_has(const BorrowedLooks *looks, size_t index) {
    return looks->has[index / 64] >> index % 64 & 1;
}
static inline void borrowed_set(BorrowedLooks *looks, size_t index, bool has) {
    looks->has[index / 64] = (looks->has[index / 64] & ~(UINT64_C(1) << index % 64)) | (uint64_t)has << index % 64;
}
/* Puts the borrowed looks in place of a person's own. */
void borrowed_apply(const BorrowedLooks *borrowed, Looks *looks);

enum { HISTORY_BYTES = 64 << 20, HISTORY_TICKS = 40 * TICKS_PER_SECOND, HISTORY_MOMENTS = HISTORY_TICKS + 600 };

/* Zeroed to begin with. */
typedef struct {
    long age;        /* of the world, in ticks; a rewind lowers it */
    Moment *moments; /* a ring */
    size_t oldest, count, bytes;
    Bytes spare;
} History;

/* Call before each tick: keeps the world if it is time to. */
void history_before_tick(History *history, const Mode *mode, const void *world, const Setup *setup);
/* Keeps the world now, before something is done that the user may want to go back past. */
void history_keep(History *history, const Mode *mode, const void *world, const Setup *setup);
/* The moment `back` before now: 1 is the newest, and `count` the oldest. */
const Moment *history_moment(const History *history, size_t back);
/* Restores the newest moment that is at least `ticks` ago, or else the oldest, and forgets it and all since. */
void history_rewind(History *history, long ticks, const Mode *mode, void *world, Setup *setup);
void history_free(History *history);
