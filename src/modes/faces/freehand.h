/* Turning a stroke of the hand into a few walls and arcs that join smoothly. */
#pragma once

#include "modes/faces/faces_common.h"

typedef ARRAY(Vec2) Points;

/* The pieces run from the stroke's first point to its last, and stray from it by about `tolerance`. They meet at an
 * angle only where the hand has turned a sharp corner. There are none for a stroke that goes nowhere. */
Fixtures freehand_fit(const Points *stroke, double tolerance);
