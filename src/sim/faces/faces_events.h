/* The half of a tick that acts: it jumps from one predicted event to the next. */
#pragma once

#include "sim/faces/faces.h"
#include "sim/faces/faces_predict.h"

/* A tick that is about to begin. */
Tick tick_of(Faces *world, const FaceRules *rules);
/* Follows the first predictions. Returns the time reached: the end, unless it halted or the work allowed ran out. Each
 * face is left as it was just after its last bounce. */
double tick_run_events(Tick *tick);
/* Once its contacts are in order, and before the faces are moved in memory. */
Collision tick_last_collision(Tick *tick);
