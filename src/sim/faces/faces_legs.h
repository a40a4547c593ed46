/* A busy tick is played in legs, each with a grid and a queue of its own.
 *
 * A face in a crush bounces many times a tick. Looking ahead to the end of the tick, it would find all its neighbours
 * in its way each time, and nearly all of those predictions would be overtaken. In a short leg it finds one or none.
 * No face is moved between two legs, so they change no bit of the result. */
#pragma once

#include "sim/faces/faces_predict.h"

/* Makes the whole tick its first leg, and builds the grid for that. */
void legs_begin(Tick *tick);
/* Fills the queue for the first leg. Returns false if that is too much work. */
bool legs_predict_first(Tick *tick);
/* Begins and predicts the next leg at `now`, whether or not the last has run its course. Returns as above. */
bool legs_begin_next(Tick *tick);

/* Whether this one has had so many predictions that it should end now. One with early bounces cannot. */
static inline bool leg_is_overfull(const Tick *tick) {
    return tick->world->work.queued > tick->overfull_at && !tick->logs;
}
