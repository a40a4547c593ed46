/* Faces that leave by drains and homes, and come from sources. */
#pragma once

#include "sim/faces/faces.h"

/* For a face whose centre is just entering a drain or its home. It stays in the array until the tick ends. */
void faces_let_out(Faces *world, Face *face, Fixture *region);
/* The last phase of a tick that has lasted `seconds`. */
void faces_flow(Faces *world, const FaceRules *rules, double seconds);
