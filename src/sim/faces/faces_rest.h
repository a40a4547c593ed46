/* Which faces rest: those that lie on the floor slide, and those that are slow and held up in a pile sleep.
 *
 * Each tick decides this afresh, from positions and velocities alone. So there is nothing to save, and nothing to tell
 * when a rule changes or a support is taken away. */
#pragma once

#include "sim/faces/faces.h"

/* Picks the faces that rest, and stops the motion that resting leaves out. It comes straight after faces_index, and
 * adds to the world's `work`. Returns whether any face rests, or may come to in this tick. */
bool faces_settle(Faces *world, const FaceRules *rules);
/* What that would return. */
bool faces_may_rest(const Faces *world, const FaceRules *rules);

/* Faces with no slack between two walls would rattle for ever at one instant. This stops a
 * face that is doing so, `now` seconds into the tick, and lets it sleep out the tick if it `may_rest`.
 * Returns whether it did. */
bool face_stop_if_stuck(Face *face, double now, const FaceRules *rules, bool may_rest);

/* The share of a sleeping face's load that comes down to the floor in this tick. Fixtures bear the rest. */
static inline double faces_floor_share(const Faces *world, size_t index) {
    return world->floor_shares.count > 0 ? world->floor_shares.items[index] : 1;
}

/* The weight that resting faces put on the floor. */
double faces_resting_weight(const Faces *world, const FaceRules *rules);
