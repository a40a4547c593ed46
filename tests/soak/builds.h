/* A property: after any mix of edits, openings, rewinds, quits, kills and second windows, every build that was once
 * said to be saved can still be reached through the screens. */
#pragma once

#include "soak/hand.h"

/* It keeps its worlds in a folder of their own, under the working one. */
bool builds_are_never_lost(Hand *hand, int steps);
