/* The world of faces: elastic discs in a square arena, moved exactly from one collision to the next. */
#pragma once

#include "sim/faces/face.h"
#include "sim/faces/faces_work.h"
#include "sim/world.h"
#include "space/event_queue.h"
#include "space/loose_grid.h"

/* What a click gives a new face. */
typedef struct {
    double density, radius;
    Vec2 velocity;
} FaceRecipe;

typedef ARRAY(Face) FaceArray;

/* Zeroed, it is an empty arena. Only `core` and `faces` are state: the rest is rebuilt from them. */
typedef struct {
    WorldCore core;
    FaceArray faces; /* in no particular order, which changes; no result depends on it */
    Contacts contacts;
    FaceWork work; /* of the last tick */

    LooseGrid grid;
    size_t indexed; /* the grid knows this many of the faces, from the first */
    size_t scanned; /* faces looked at one by one since it was built */
    EventQueue queue;
    Pairs pairs;
    Indices near;
    FaceArray spare;
    unsigned ticks;
} Faces;

typedef enum { FIT_YES, FIT_OUTSIDE, FIT_OVERLAPS } Fit;

#define ANGER_SECONDS 5.0
enum { FACES_WORTH_THREADS = 20000 };

void faces_free(Faces *world);
void faces_clear(Faces *world);
void faces_tick(Faces *world, const FaceRules *rules);

/* Whether a disc would fit. Touching fits, and so does overlapping by `tolerance`. */
Fit faces_fit(Faces *world, Vec2 centre, double radius, double tolerance);
/* The same for a new face, by looking at every face, so that the world can be left untouched. */
Fit faces_preview(const Faces *world, Vec2 centre, double radius);

/* Adds a face if it fits. If not, it angers the faces in its way. */
Fit faces_spawn(Faces *world, const FaceRules *rules, Vec2 centre, FaceRecipe recipe, int64_t generation);
/* Adds a face as it is, with its id, asking no questions. */
void faces_add(Faces *world, Face face);
/* The face that covers a point, or NULL. Good until the world next changes. */
const Face *faces_at(const Faces *world, Vec2 point);
void faces_remove(Faces *world, const Face *face);

/* From 0, calm, to 1, just disturbed. */
static inline double faces_anger(const Faces *world, const Face *face, const FaceRules *rules) {
    return rules->anger ? clamp((face->calm_at - world->core.clock) / (ANGER_SECONDS * TICKS_PER_SECOND), 0, 1) : 0;
}

/* Seconds until a face that is not in the world would first hit a wall or a face, if none of those bounced first. */
double faces_time_to_first_hit(const Faces *world, const FaceRules *rules, const Face *face);

void faces_snapshot(const Faces *world, Bytes *bytes);
void faces_restore(Faces *world, const char *snapshot);

/* Builds the grid of all the faces, for a flight of `seconds`. */
void faces_index(Faces *world, double seconds, double gravity);

/* Copies the state and the contacts, reusing the memory of `to`. */
void faces_copy(Faces *to, const Faces *from);
/* As faces_preview, for a face that is there already. */
Fit faces_preview_without(const Faces *world, uint32_t id, Vec2 centre, double radius);
