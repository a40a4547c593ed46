/* Faces that leave by drains and come from sources. */
#pragma once

#include "sim/faces/faces.h"

/* The last phase of a tick that has lasted `seconds`. */
void faces_flow(Faces *world, const FaceRules *rules, double seconds);
