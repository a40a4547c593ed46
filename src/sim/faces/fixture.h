/* One fixture: a thing that is built into the arena, and its geometry. */
#pragma once

#include "base/caps.h"
#include "sim/faces/arc.h"
#include "sim/faces/rotor.h"

typedef enum {
    FIXTURE_WALL,
    FIXTURE_PEG,
    FIXTURE_ZONE,
    FIXTURE_DRAIN,
    FIXTURE_SOURCE,
    FIXTURE_ARC,
    FIXTURE_SPINNER,
    FIXTURE_FLIPPER,
    FIXTURE_PLUNGER,
    FIXTURE_KINDS
} FixtureKind;

typedef struct {
    Vec2 centre;
    double radius;
    double kick; /* a speed added along the normal, which makes it a bumper */
    double top;  /* the speed that a kick takes no face past; 0 for the usual one */
} Peg;

/* A zone counts the faces whose centres are in it. A drain removes each at the instant that its centre enters. */
typedef struct {
    Box2 box;
    char name[MAX_NAME_BYTES + 1]; /* letters, digits and _ */
    int64_t drained;               /* so far */
} Region;

/* It waits while something is in the way, and does not make up for the time lost. */
typedef struct {
    Vec2 at;
    FaceRecipe recipe;
    double rate;   /* faces a second */
    double spread; /* each is turned by up to this many radians either way */
    int64_t left;  /* faces still to make */
    double wait;   /* seconds until the next */
} Source;

typedef struct {
    uint32_t id; /* from 1; the world gives it, and it lasts through every change */
    FixtureKind kind;
    union {
        Segment wall;
        Peg peg;
        Region region; /* a zone or a drain */
        Source source; /* or a plunger, which has only a place and a recipe, and makes a face when it is told to */
        Arc arc;
        Rotor rotor; /* a spinner or a flipper */
    };
} Fixture;

/* Something that a face touches, or nearly does. */
typedef struct {
    Capsule shape;
    Vec2 normal; /* from it toward the face */
    double gap;
    const Fixture *fixture; /* NULL for a side or another face */
} FaceTouch;

/* All that the engine asks of one kind. The functions below say what each means. */
typedef struct {
    bool (*is_valid)(const Fixture *fixture);
    Box2 (*bounds)(const Fixture *fixture);
    double (*distance)(const Fixture *fixture, Vec2 point);
    /* Seconds from the face's own time, as it falls by `pull`. NULL for a kind that faces never meet. */
    double (*time)(const Fixture *fixture, const Face *face, double pull, double horizon);
    /* Only a solid kind has these, and the last only if it differs from `normal`. */
    Capsule (*shape)(const Fixture *fixture, Vec2 point);
    Vec2 (*normal)(const Fixture *fixture, Vec2 point);
    Vec2 (*contact_normal)(const Fixture *fixture, const Face *face);
} FixtureType;

extern const FixtureType fixture_types[FIXTURE_KINDS];

/* Faces bounce off these, and pass through the rest. */
static inline bool fixture_is_solid(const Fixture *fixture) {
    return fixture_types[fixture->kind].shape != NULL;
}

static inline bool fixture_is_region(const Fixture *fixture) {
    return fixture->kind == FIXTURE_ZONE || fixture->kind == FIXTURE_DRAIN;
}

static inline bool fixture_is_rotor(const Fixture *fixture) {
    return fixture->kind == FIXTURE_SPINNER || fixture->kind == FIXTURE_FLIPPER;
}

static inline bool fixture_is_turning(const Fixture *fixture) {
    return fixture_is_rotor(fixture) && fixture->rotor.turning != 0;
}

static inline bool fixture_makes_faces(const Fixture *fixture) {
    return fixture->kind == FIXTURE_SOURCE || fixture->kind == FIXTURE_PLUNGER;
}

/* The usual top speed is 6 m/s, which crosses the arena in a third of a second, or three kicks if that is more. */
static inline Kick fixture_kick(const Fixture *fixture) {
    if (fixture->kind != FIXTURE_PEG)
        return (Kick){0};
    const Peg *peg = &fixture->peg;
    return (Kick){peg->kick, peg->top > 0 ? peg->top : greater(6, 3 * peg->kick)};
}

bool fixture_name_is_valid(const char *name);
/* With all that follows from its given numbers worked out. The functions below need that to have been done. */
Fixture fixture_completed(Fixture fixture);
/* Whether it has a size, a proper name, and numbers within the limits of caps.h. */
static inline bool fixture_is_valid(const Fixture *fixture) {
    return fixture->kind < FIXTURE_KINDS && fixture_types[fixture->kind].is_valid(fixture);
}

static inline Box2 fixture_bounds(const Fixture *fixture) {
    return fixture_types[fixture->kind].bounds(fixture);
}

/* How far a point is from it; 0 or less inside. A source has the shape of the face that it makes. */
static inline double fixture_distance(const Fixture *fixture, Vec2 point) {
    return fixture_types[fixture->kind].distance(fixture, point);
}

/* How far a point is from where a hand can take it. A rotor is taken anywhere in its sweep, however it has turned. */
double fixture_grip_distance(const Fixture *fixture, Vec2 point);

/* Of a solid fixture or, if it is no capsule, of the part that is nearest to a point. */
static inline Capsule fixture_shape(const Fixture *fixture, Vec2 point) {
    return fixture_types[fixture->kind].shape(fixture, point);
}

/* The unit vector from a solid fixture's nearest part to a point outside it. */
static inline Vec2 fixture_normal(const Fixture *fixture, Vec2 point) {
    return fixture_types[fixture->kind].normal(fixture, point);
}

/* The same for a face that is just meeting it. */
static inline Vec2 fixture_contact_normal(const Fixture *fixture, const Face *face) {
    const FixtureType *type = &fixture_types[fixture->kind];
    return type->contact_normal ? type->contact_normal(fixture, face) : type->normal(fixture, face->position);
}

/* When in the tick a face will touch a solid fixture, or its centre will enter a region; or INFINITY, which it may also
 * give for any time past `horizon`. That must be finite under gravity. */
static inline double fixture_contact_time(const Fixture *fixture, const Face *face, double gravity, double horizon) {
    const FixtureType *type = &fixture_types[fixture->kind];
    return type->time ? face->time + type->time(fixture, face, face_pull(face, gravity), horizon - face->time)
                      : INFINITY;
}
