/* The pulls that a convention about food allows. */
#pragma once

#include "check/itinerary.h"
#include "check/theory.h"

typedef struct {
    Rough direction;    /* zero for no hunger */
    const Piece *piece; /* NULL for none, or where it is not known */
} Pull;

typedef ARRAY(Pull) Pulls;

/* Lists each that a boid may feel, `part` of the way through a leg. There is at least one. */
void hunger_list_pulls(const Leg *leg, const Givens *givens, Appetite appetite, Rough position, double part,
                       Pulls *pulls);
/* Puts in their place one whose doubt covers them all. */
void hunger_merge_pulls(Pulls *pulls);
