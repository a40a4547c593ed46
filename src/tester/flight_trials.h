/* Trials of fish that feel no force: the frames, the damping, a limit on speed, the reading, the move and the walls. */
#pragma once

#include "tester/rig.h"

/* The first trial. Returns false if the program gives nothing to go on. */
bool trial_first_flight(Rig *rig);
void trial_damping(Rig *rig);
void trial_speed_limit(Rig *rig);
void trial_reading(Rig *rig);
/* On a sample in which the fish are steered, if the program steers any. */
void trial_move(Rig *rig, Sample sample);
void trial_walls(Rig *rig);
