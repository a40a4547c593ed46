/* What the engine's own files share: the memory that a world works in, and the limits of a tick's work. */
#pragma once

#include "base/invariant.h"
#include "base/sort.h"
#include "base/threads.h"
#include "sim/faces/faces.h"
#include "sim/faces/strips.h"
#include "sim/faces/tension.h"
#include "space/event_queue.h"
#include "space/loose_grid.h"
#include "space/stroke_grid.h"

/* A sleeping face, for going through a pile from the floor up. */
typedef struct {
    double height;
    uint32_t index;
} Sleeper;

typedef struct FacesScratch {
    LooseGrid grid;
    StrokeGrid fixture_grid; /* of those that a face can meet: the solid ones, drains and homes */
    size_t solid_count;
    Indices sources, rotors;
    ARRAY(uint64_t) last_asked; /* by fixture: the last of the `searches` that came to it */
    uint64_t searches;
    EventQueue queue;
    Pairs pairs;
    Indices near, near_fixtures, row;
    ARRAY(FaceTouch) touches;
    ARRAY(double) floor_shares;            /* by face: see faces_floor_share. Empty where fixtures bear no sleeper. */
    Indices doubted, next_doubted, fallen; /* see faces_rest.c */
    ARRAY(Sleeper) sleepers;
    ARRAY(Vec2) places; /* that are free, for a crowd */
    FaceArray spare;
    Indices new_indices;           /* by old one, while the faces are put in another order */
    KeyedArray by_id, spare_by_id; /* see faces_ties.c */
    unsigned id_scans;
    Tension tension;
    Strips strips;
    ContactLog log;
} FacesScratch;

/* The fixed parts come to about a second and 100 MB. The rest grows no faster than the world itself.
 * A pile that is landing needs more events than a gas, though only for a moment. */
static inline FaceWork face_work_allowed(size_t faces, bool may_pile_up) {
    double count = (double)faces, events_each = may_pile_up ? 100 : 20;
    return (FaceWork){.events = (size_t)clamp(events_each * count, 100000, 500000 + count / 2),
                      .queued = 1000000 + 2 * faces,
                      .looks = 50000000 + 50 * faces};
}

/* For the first predictions of a tick. The comparisons take some tenths of a second. */
static inline PairBudget face_pairs_allowed(size_t faces) {
    return (PairBudget){.pairs = 4000000 + 8 * faces, .compared = 500000000};
}

static inline bool face_work_is_spent(FaceWork done, FaceWork allowed) {
    return done.events >= allowed.events || done.queued >= allowed.queued || done.looks >= allowed.looks;
}

static inline bool faces_work_is_spent(const Faces *world) {
    return face_work_is_spent(world->work, world->allowed);
}

/* As the grid was last built. */
static inline bool faces_is_over_the_horizon(const Faces *world, size_t index) {
    return world->is_open && world->scratch->grid.radius.items[index] == 0;
}

/* A search of their grid may list a fixture many times. This tells whether the latest has come to it before. */
static inline bool faces_has_asked(FacesScratch *scratch, uint32_t fixture) {
    bool has_asked = scratch->last_asked.items[fixture] == scratch->searches;
    scratch->last_asked.items[fixture] = scratch->searches;
    return has_asked;
}

static inline Course face_course(Vec2 start, Vec2 velocity, double radius, double seconds) {
    return (Course){(float)start.x, (float)start.y, (float)(velocity.x * seconds), (float)(velocity.y * seconds),
                    (float)radius};
}

/* These are in faces.c. The first gives a world its scratch, if it has none; and so do the others. */
void faces_make_scratch(Faces *world);
/* Builds the grid of all the faces, for a flight of `seconds`. */
void faces_index(Faces *world, double seconds, double gravity);
/* Leaves in `near` the faces that a disc overlaps by more than `tolerance`. */
void faces_find_overlapped(Faces *world, Vec2 centre, double radius, double tolerance);
/* Brings `fixture_grid`, `solid_count`, `sources` and `rotors` up to date. */
void faces_index_fixtures(Faces *world);
