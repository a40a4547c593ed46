/* Whether a program has read the fish as the input gives them, as its first frames show. */
#pragma once

#include "check/checklist.h"
#include "formats/tank_player.h"
#include "sim/boids/boids.h"

enum { COLUMNS = 6, POSITION_COLUMNS = 7 }; /* x, y, z, vx, vy and vz; and as bits */

typedef struct {
    unsigned misread; /* a bit for each column that has a wrong number */
    size_t fish;      /* that shows it */
    bool is_plain;    /* frame 0 is the input but for numbers that are far from it */
} Reading;

/* Whether frame 0 comes after the first step, and is not the input. */
bool reading_starts_late(const Boid *given, size_t count, const TankFrame *first, TankDigits digits);
/* `second` is the frame after the next step. It may be NULL, and then a late start leaves the part unclear. */
Reading reading_judge(const Boid *given, size_t count, const TankFrame *first, const TankFrame *second,
                      TankDigits digits, Checklist *list);

/* These name a convention. */
void reading_tell_start(bool is_late, Checklist *list);
void reading_tell_digits(Digits digits, Checklist *list);
