/* How far apart two runs are, as time goes on. */
#pragma once

#include "check/rough.h"
#include "formats/tank_player.h"

/* Give it two open players, and zero the rest. */
typedef struct {
    TankPlayer runs[2];
    size_t frame; /* of the first run: those before it have been measured */

    /* Seconds, and the root mean square of the distances between fish of one number; the most in each stretch. */
    ARRAY(Vec2) curve;
    double widest; /* between any one pair */
    bool has_parted;
    size_t parted_frame, parted_fish;
} Gap;

/* The frame of another run that is at the time of this one's frame. */
size_t gap_other_frame(size_t frame, const TankPlayer *own, const TankPlayer *other);
/* Goes on while the budget lasts, and tells whether it has come to the end of either run. */
bool gap_work(Gap *gap, Budget *budget);
void gap_free(Gap *gap);
