/* A few legs of a run, that theories are tried on. */
#pragma once

#include "check/itinerary.h"

/* A leg, or of a large flock's a few fish that are near each other and all those that can affect them, in order. */
typedef struct {
    Leg leg;
    ARRAY(bool) is_judged; /* by fish: the others lack neighbours, so their steps mean nothing */
} Excerpt;

/* Zeroed to begin with. */
typedef struct {
    ARRAY(Excerpt) excerpts;
    size_t judged;
} Evidence;

/* Adds a leg that can be retraced, unless it is there already. Of a large flock it takes the part around one fish. */
void evidence_add(Evidence *evidence, const Leg *leg, const TankModel *model, size_t fish);
void evidence_free(Evidence *evidence);
