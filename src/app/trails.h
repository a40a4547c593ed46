/* Where the bodies have just been. */
#pragma once

#include "app/app_fwd.h"
#include "modes/mode.h"

enum { TRAIL_POINTS = 240 };

typedef struct {
    Vec3 points[TRAIL_POINTS]; /* a ring, which all trails turn together */
    int length;
    uint32_t id;
    long noted; /* the count of notes when it was last added to */
} Trail;

typedef struct {
    ARRAY(Trail) trails; /* by id, modulo their count; of bodies that would share one, the lowest id has it */
    long notes;
} Trails;

void trails_after_tick(App *app);
void trails_draw(const App *app, const Stage *stage);
void trails_clear(Trails *trails);
void trails_free(Trails *trails);
