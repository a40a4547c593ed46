/* Strings and bonds as events of a tick. All of them pull at regular steps, and one that a collision has sent to its
 * limit pulls at that instant. tension.h says how hard. */
#pragma once

#include "sim/faces/faces_predict.h"

/* After tension_begin and the first predictions of a leg. */
void ties_begin_leg(Tick *tick);
/* For an event that `is_of_ties`: whether it still stands, and then carrying it out. */
bool ties_are_due(const Tick *tick, const Event *event);
void ties_pull(Tick *tick, const Event *event);
/* After any other event. */
void ties_follow(Tick *tick, const Event *event);

bool ties_are_stuck(const Tick *tick, uint32_t first, uint32_t second);
/* For two faces that have just collided. It does nothing in a world that has all the ties that it may. */
void ties_stick(Tick *tick, uint32_t first, uint32_t second);
