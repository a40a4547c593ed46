/* One state of a world, kept so that it can be gone back to. */
#pragma once

#include "settings/settings.h"

enum { CAPTION_BYTES = 400, MAX_KEPT_BODIES = 524288 };

/* The looks that a scene has borrowed. */
typedef struct {
    Looks values;
    uint64_t has[MAX_SETTINGS / 64]; /* a bit for each entry of the settings */
} BorrowedLooks;

/* All that goes with a world but is not in it. */
typedef struct {
    ModeRules rules;
    uint32_t set_by_scene; /* a bit for each row of the rules */
    char caption[CAPTION_BYTES];
    BorrowedLooks looks;
    uint64_t seed;
    int64_t collisions; /* between bodies, since the world began */
    uint32_t cast;      /* changes whenever ids may come to mean other bodies */
    uint32_t run;       /* changes whenever the world jumps, rather than ticks or is edited */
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
/* With `keeps_dials`, the rules that the user has set, and that do not start a world again, stay as they are. */
void moment_restore(const Moment *moment, const Mode *mode, void *world, Setup *setup, bool keeps_dials);

static inline bool borrowed_has(const BorrowedLooks *looks, size_t index) {
    return looks->has[index / 64] >> index % 64 & 1;
}
static inline void borrowed_set(BorrowedLooks *looks, size_t index, bool has) {
    looks->has[index / 64] = (looks->has[index / 64] & ~(UINT64_C(1) << index % 64)) | (uint64_t)has << index % 64;
}
/* Puts the borrowed looks in place of a person's own. */
void borrowed_apply(const BorrowedLooks *borrowed, Looks *looks);
