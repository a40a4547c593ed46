/* The recent past of one world, as moments within a fixed budget of memory.
 *
 * A small world is kept at every tick. A large one is kept less often, so that the same budget still reaches as
 * far back. What is kept depends only on the commands, so a replay rewinds to the same states. */
#pragma once

#include "timeline/moment.h"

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
