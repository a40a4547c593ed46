/* Trials of what the forces do. Each takes a fish's first step with some weights, less the same step with none. What is
 * left is the forces' own work, whatever else the program gets wrong. */
#pragma once

#include "tester/rig.h"

/* A fish with three neighbours. */
Sample sample_of_four(const Rig *rig, double strength);

/* Finds how strong the weights must be to change a velocity clearly, but gently. Returns 0 if the forces cannot be
 * taken apart. */
double trial_strength(Rig *rig);
/* For a program that heeds no fish. */
void trial_no_force(Rig *rig);
/* Each force alone, and then how their sum changes the velocity. */
void trial_forces(Rig *rig, double strength);
