/* Taking the arena's four sides away, and putting them back. */
#pragma once

#include "sim/faces/faces.h"

/* Makes the sides as the rules have them. Closing them puts each face that is outside back in, at rest and without its
 * ties, or loses it if there is no room. It counts both among the world's `strays`. */
void faces_follow_sides(Faces *world, const FaceRules *rules);
