/* The past of one world, as moments within a fixed budget of memory.
 *
 * The last 40 s of a small world are kept at every tick. A large one is kept less often, so that the same budget still
 * reaches as far back. Before that come a few moments, evenly spread back to the very first. What is kept depends only
 * on the commands, so a replay rewinds to the same states. */
#pragma once

#include "timeline/moment.h"

enum { HISTORY_BYTES = 64 << 20, HISTORY_TICKS = 40 * TICKS_PER_SECOND, HISTORY_MOMENTS = HISTORY_TICKS + 600 };
enum { EARLY_BYTES = 16 << 20, EARLY_MOMENTS = 240 };

/* Zeroed to begin with. */
typedef struct {
    long age;        /* of the world, in ticks; going back lowers it */
    uint64_t serial; /* of the last moment that was added */
    size_t count;    /* of all the moments */
    Moment *recent;  /* a ring */
    size_t oldest, bytes;
    Bytes spare;
    ARRAY(Moment) early; /* the oldest first */
    int thinnings;       /* each has doubled the time between those */
} History;

/* Call before each tick. Tells whether it is time to add a moment. */
bool history_is_due(History *history, size_t bodies);
/* Memory for the snapshot of the next moment. */
Bytes history_take_spare(History *history);
/* Takes over the moment, and gives it the next serial. */
void history_add(History *history, Moment moment);
/* The moment `back` before now: 1 is the newest, and `count` the oldest. */
const Moment *history_moment(const History *history, size_t back);
/* Forgets the moments that were added after the one with this serial. */
void history_cut(History *history, uint64_t serial);
/* Forgets them all, and keeps the age. */
void history_free(History *history);
