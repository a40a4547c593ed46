/* Trials of who is seen, and when. They need no formula: a fish is heeded if moving it changes another's first step. */
#pragma once

#include "tester/rig.h"

/* A fish near the middle, and others at these offsets from it in units of `scale`. Every force is on, with weights
 * that suit the scale, times `strength`. */
Sample sample_of_a_group(const Rig *rig, const Vec3 *offsets, size_t others, double scale, double strength);

/* Returns false if no fish is heeded at any distance. */
bool trial_range(Rig *rig);
void trial_limit(Rig *rig, double strength);
void trial_order(Rig *rig, double strength);
