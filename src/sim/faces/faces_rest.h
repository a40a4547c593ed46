/* Lasting contact: faces that lie, sleep in piles, or are wedged. */
#pragma once

#include "sim/faces/faces_predict.h"

/* The side as a thing to touch, for a disc that is against it. */
FaceTouch touch_of_side(Wall wall, Sides sides, Vec2 centre, double radius);

/* Which faces rest: those that lie on the floor slide, and those that are slow and held up in a pile sleep.
 *
 * Each tick decides this afresh, from positions and velocities alone. So there is nothing to save, and nothing to tell
 * when a rule changes or a support is taken away. */

/* Picks the faces that rest, and stops the motion that resting leaves out. It may build the grid for
 * itself, and adds to the world's `work`. Returns whether any face rests, or may come to in this tick. */
bool faces_settle(Faces *world, const FaceRules *rules);

/* Faces with no slack between two walls would rattle for ever at one instant. This stops a face that is doing so,
 * and lets it sleep out the tick if that `may_rest`. Returns whether it did. */
bool face_stop_if_stuck(const Tick *tick, Face *face);

/* The share of a sleeping face's load that comes down to the floor in this tick. Fixtures bear the rest. */
static inline double faces_floor_share(const Faces *world, size_t index) {
    return world->scratch->floor_shares.count > 0 ? world->scratch->floor_shares.items[index] : 1;
}

/* The weight that resting faces put on the floor. */
double faces_resting_weight(const Faces *world, const FaceRules *rules);

/* Faces that have no room to bounce.
 *
 * A face in a gap of just its own width would go from side to side endlessly at one instant, and so would a row of
 * faces from wall to wall. So when a face has bounced very often in a tick, the next wall that it meets looks for
 * what is across from it, and gives the outcome of all those bounces at once. */

/* Before this many bounces in a tick a face is never taken to be wedged. */
enum { WEDGE_BOUNCES = 64 };

/* For a face that has been advanced to its contact with `hit`. Returns false, and changes nothing, if it has room. */
bool face_bounce_if_wedged(Tick *tick, Face *face, FaceTouch hit, Bounce *bounce);
