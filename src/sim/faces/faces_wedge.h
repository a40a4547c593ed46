/* Faces that have no room to bounce.
 *
 * A face in a gap of just its own width would go from side to side endlessly at one instant, and so would a row of
 * faces from wall to wall. So when a face has bounced very often in a tick, the next wall that it meets looks for
 * what is across from it, and gives the outcome of all those bounces at once. */
#pragma once

#include "sim/faces/face_bounce.h"
#include "sim/faces/faces_predict.h"

/* Before this many bounces in a tick a face is never taken to be wedged. */
enum { WEDGE_BOUNCES = 64 };

/* For a face that has been advanced to its contact with `hit`. Returns false, and changes nothing, if it has room. */
bool face_bounce_if_wedged(Tick *tick, Face *face, FaceTouch hit, Bounce *bounce);
