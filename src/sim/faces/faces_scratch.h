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
    FloatArray began_x, began_y; /* by face, once a second leg has taken the grid: where it was as the tick began */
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

/* For the first predictions of all the legs of a tick. The comparisons take some tenths of a second. */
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

/* A part of a tick, in seconds from the start of that. */
typedef struct {
    double start, end;
} Leg;

/* Seen from something that starts to fall as the leg begins, a face that flies keeps to a straight line. One that rests
 * curves upward, and this is the chord of that. */
static inline Course face_course(const Face *face, Leg leg, double gravity) {
    double pull = face_pull(face, gravity), seconds = leg.end - leg.start;
    Vec2 start = face_position_at(face, leg.start, pull), velocity = face_velocity_at(face, leg.start, pull);
    return (Course){(float)start.x, (float)start.y, (float)(velocity.x * seconds),
                    (float)((velocity.y + (gravity - pull) * seconds / 2) * seconds), (float)face->radius};
}

/* These are in faces.c. The first gives a world its scratch, if it has none; and so do the others. */
void faces_make_scratch(Faces *world);
/* Builds the grid of the faces, for their flights in a leg. `inset` is how far in the piston may come. */
void faces_index(Faces *world, Leg leg, double gravity, double inset);
/* Leaves in `near` the faces that a disc overlaps by more than `tolerance`. */
void faces_find_overlapped(Faces *world, Vec2 centre, double radius, double tolerance);
/* Brings `fixture_grid`, `solid_count`, `sources` and `rotors` up to date. */
void faces_index_fixtures(Faces *world);
