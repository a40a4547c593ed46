/* One tick of the spheres: how many sub-steps it has, and the order of their phases. */
#pragma once

#include "sim/spheres/spheres.h"

/* The count alone bounds its time and memory, at any speed and wherever the spheres are. A tick that has to end
 * early, or to leave out some pairs of a heap, sets `core.slowed`; the clock advances by the sub-steps taken. */
void spheres_tick(Spheres *world, const SphereRules *rules);
