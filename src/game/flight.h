/* The path of a shot as far as its first contact, which is what a player is shown while aiming. */
#pragma once

#include "level/attempt.h"

typedef struct {
    double degrees;
    ARRAY(Vec2) points; /* of its centre: at the pad, after each tick, and at the contact */
    bool has_contact;
    uint32_t struck; /* the face that it meets, or NO_BODY */
    Vec2 struck_at;  /* where that then is */
    double struck_radius;
} Flight;

/* Plays the shot on `attempt`, which is of no use after. A very large or crowded world gets only the start of it. */
void flight_follow(Flight *flight, Attempt *attempt, double degrees);
