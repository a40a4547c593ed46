/* Where the bodies have just been. */
#pragma once

#include "screens/view_model.h"

typedef struct {
    Vec3 at;
    long age; /* of the world, then */
} TrailPoint;

/* A path is looked at every tick and at every bounce, and a point is kept wherever it bends. So a trail strays from the
 * true path by well under a pixel, however long it is. */
typedef struct {
    ARRAY(TrailPoint) points; /* the last is where the body is now */
    size_t first;             /* that has not yet faded */
    Vec3 heading;             /* of the last stretch, where that began */
    uint32_t id;
} Trail;

/* Zeroed to begin with. */
typedef struct {
    ARRAY(Trail) trails; /* by id, modulo their count; of bodies that would share one, the lowest id has it */
    uint64_t run;
    long age;
} Trails;

/* Call for every frame, in order. */
void trails_follow(Trails *trails, const ViewModel *model);
void trails_draw(const Trails *trails, const ViewModel *model, const Stage *stage);
void trails_free(Trails *trails);
