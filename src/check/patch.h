/* A small part of a large flock's leg, on which a theory can be tried quickly. */
#pragma once

#include "check/itinerary.h"

/* Zeroed to begin with. */
typedef struct {
    Leg leg;              /* a few fish that are near each other, and all those that can affect them, in order */
    ARRAY(bool) is_inner; /* by fish of the patch: the others lack neighbours, so their steps mean nothing */
} Patch;

/* Returns false if that would take much of the flock. */
bool patch_cut(Patch *patch, const Leg *leg, const TankModel *model, size_t inner);
void patch_free(Patch *patch);
