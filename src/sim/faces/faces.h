/* The world of faces between ticks: discs and fixtures in a rectangular arena, centred on the origin.
 * This is the inside of a BounceWorld. faces_tick.h moves it, and faces_gas.h treats it as a gas. */
#pragma once

#include "public/bounce.h"
#include "sim/faces/fixture.h"
#include "sim/faces/tie.h"

/* What a tick has done, or may do before it ends early. Work is counted, never timed, and no count depends on the
 * threads or on the order of the faces in memory. So a world slows down at the same event on every machine. */
typedef struct {
    size_t events; /* carried out; each records at most one contact */
    size_t queued; /* predictions, which stay in memory until the tick ends */
    size_t looks;  /* at a cell or a neighbour */
} FaceWork;

typedef ARRAY(Face) FaceArray;

/* The arena's right side. Zeroed, it stands at the edge. */
typedef struct {
    double inset, goal; /* how far in from there it is, and is going */
    double speed;       /* toward the goal; 0 once it has stopped */
    bool stalled;       /* it stopped short, so as not to crush the faces */
    double load;        /* above 0 it is free, with this pressure behind it, and has no goal or speed */
    double mass;        /* while it is free; 0 for one that suits the load */
    double velocity;    /* likewise, along x */
} Piston;

static inline bool piston_may_move(const Piston *piston) {
    return piston->speed > 0 || piston->load > 0;
}

/* A zone that takes one face out of the world, as a drain takes any. Both are ids. */
typedef struct {
    uint32_t face, zone;
} FaceHome;

/* A face that has left the world, as it was just then, and the id of the drain or home that took it. */
typedef struct {
    Face face;
    uint32_t fixture;
} FaceExit;

/* Zeroed, it is an empty arena of 2 by 2. Functions that take it as const read only the first two groups. */
typedef struct BounceWorld {
    /* The state. */
    WorldCore core;
    Vec2 half;               /* of the arena's width and height: see faces_half */
    BounceRules rules;       /* for the functions of bounce.h; those here are given theirs */
    FaceArray faces;         /* in no particular order, which changes; no result depends on it */
    ARRAY(Fixture) fixtures; /* in order of id */
    uint32_t last_fixture_id;
    Ties ties; /* the oldest first */
    uint32_t last_string_number;
    Piston piston;
    bool is_open; /* its sides. It follows the rules, which may have changed since a snapshot: see faces_sides.h */
    ARRAY(FaceHome) homes; /* in order of face. They are a level's, and are in no snapshot. */

    /* What happened in the last tick. */
    Contacts contacts;
    Collision last_collision;
    ARRAY(FaceExit) exits;
    double impulse; /* on the four sides, outward */
    FaceWork work, allowed;

    /* The faces that closing the sides has found outside, until someone has been told. */
    struct {
        size_t returned, lost;
    } strays;

    /* Scratch, rebuilt from the state, and what of it is still good. */
    struct FacesScratch *scratch; /* see faces_scratch.h; NULL until it is first needed */
    size_t indexed;               /* the grid knows this many of the faces, from the first */
    size_t scanned;               /* faces looked at one by one since it was built */
    unsigned fixture_scans;       /* searches that have done without their grid since the fixtures changed */
    uint64_t edit_looks;          /* at things in the way, in all the searches for room so far */
    unsigned ticks;
    bool fixtures_indexed;
    bool may_be_resting; /* if not, no face need be woken */
    bool is_spoilt;      /* memory ran out in the middle of a change */
} Faces;

#define ANGER_SECONDS 5.0
#define FACES_TOUCHING 1e-12 /* so that things typed as exactly touching fit, however their decimals round */
enum { FACES_WORTH_THREADS = 20000 };

void faces_free(Faces *world);
/* Removes the faces and the fixtures, and puts the piston back. The arena keeps its size. */
void faces_clear(Faces *world);
/* Also puts the piston back. Returns false, having changed nothing, if a face or a source would be left outside. */
bool faces_resize(Faces *world, Vec2 half);
static inline Vec2 faces_half(const Faces *world) {
    return world->half.x > 0 ? world->half : (Vec2){1, 1};
}

/* Where the right side is. */
static inline double faces_right(const Faces *world) {
    return faces_half(world).x - world->piston.inset;
}

/* As they would be if the piston stood still. */
static inline Sides faces_sides(const Faces *world) {
    return (Sides){faces_half(world), faces_right(world), 0, world->is_open};
}

static inline FaceRules face_rules_from(const BounceRules *rules) {
    return (FaceRules){rules->spin,
                       rules->anger,
                       rules->density,
                       rules->rough,
                       rules->gravity,
                       rules->spin_rate,
                       rules->stick ? 1 : 1 - rules->restitution,
                       1 - rules->wall_restitution,
                       rules->wall_temperature,
                       !rules->contacts,
                       rules->stick,
                       rules->sides == BOUNCE_SIDES_OPEN,
                       rules->halt == BOUNCE_HALT_COLLISION,
                       rules->halt == BOUNCE_HALT_LANDING,
                       rules->thermostat};
}

/* Whether a disc would fit. Touching fits, and so does overlapping by `tolerance`. */
BounceStatus faces_fit(Faces *world, Vec2 centre, double radius, double tolerance);
/* The same, but where the rules make ghosts of the faces, they are not in the way. */
BounceStatus faces_fit_under(Faces *world, const FaceRules *rules, Vec2 centre, double radius, double tolerance);
/* Those two for a new face, by looking at everything, so that the world can be left untouched. */
BounceStatus faces_preview(const Faces *world, Vec2 centre, double radius);
BounceStatus faces_preview_under(const Faces *world, const FaceRules *rules, Vec2 centre, double radius);

/* Adds a face if its numbers make sense and it fits. If it does not fit, it angers the faces in its way. */
BounceStatus faces_spawn(Faces *world, const FaceRules *rules, Vec2 centre, FaceRecipe recipe, int64_t generation);
/* Adds a face as it is, with its id, asking no questions. */
void faces_add(Faces *world, Face face);
/* The face that covers a point (of several, the newest), or that has an id; or NULL. Good until the world changes. */
const Face *faces_at(const Faces *world, Vec2 point);
const Face *faces_find(const Faces *world, uint32_t id);
/* Its strings and bonds go with it. */
void faces_remove(Faces *world, const Face *face);
void faces_remove_all(Faces *world);
/* Lets go of all that one face is stuck to; or, with NULL, of all that any is. */
void faces_unstick(Faces *world, const Face *face);

/* Puts `face` in the place of the one that has its id, if it fits there; if not, nothing changes. One that
 * is moved or resized comes unstuck. */
BounceStatus faces_edit(Faces *world, const FaceRules *rules, Face face);
BounceStatus faces_preview_edit(const Faces *world, const FaceRules *rules, Face face);

/* Adds to `edit_looks`, for an edit that has gone through all the faces and fixtures so many times. */
void faces_count_sweeps(Faces *world, size_t sweeps);

/* From 0, calm, to 1, just disturbed. */
static inline double faces_anger(const Faces *world, const Face *face, const FaceRules *rules) {
    return rules->anger ? clamp((face->calm_at - world->core.clock) / (ANGER_SECONDS * TICKS_PER_SECOND), 0, 1) : 0;
}

/* Seconds until a face that is not in the world would first meet a side, a wall, a peg, a drain or a face, if none of
 * those bounced or moved on first. */
double faces_time_to_first_hit(const Faces *world, const FaceRules *rules, const Face *face);

void faces_snapshot(const Faces *world, Bytes *bytes);
void faces_restore(Faces *world, const char *snapshot);
/* Copies all but the scratch, into the memory that `to` already has. */
void faces_copy(Faces *to, const Faces *from);

/* Building fixtures into the world of faces, between ticks.
 * Fixtures may cross each other and reach out of the arena, but a solid one may not cut a face. */

/* Whether a fixture could be put in: BOUNCE_INVALID, BOUNCE_OVERLAPS if it would cut a face, BOUNCE_OUTSIDE for a
 * source whose faces could not fit in the arena, or BOUNCE_FULL unless its id is that of one that it would replace. */
BounceStatus faces_preview_fixture(const Faces *world, Fixture fixture);
/* Adds it, under the id that is then `last_fixture_id`. A region's corners may come in any order. */
BounceStatus faces_add_fixture(Faces *world, Fixture fixture);
/* Puts it in the place of the one that has its id. If it is refused, nothing changes. */
BounceStatus faces_replace_fixture(Faces *world, Fixture fixture);
/* Returns false if no fixture has that id. */
bool faces_erase_fixture(Faces *world, uint32_t id);

/* Homes must be added in the order of their faces' ids. */
void faces_add_home(Faces *world, FaceHome home);
bool faces_zone_is_home(const Faces *world, const Fixture *zone, const Face *face);

/* When in the tick a face will bounce off a fixture or be taken by it; as fixture_contact_time. */
static inline double faces_meeting_time(const Faces *world, const Fixture *fixture, const Face *face, double gravity,
                                        double horizon) {
    bool passes = fixture->kind == FIXTURE_ZONE && !faces_zone_is_home(world, fixture, face);
    return passes ? INFINITY : fixture_contact_time(fixture, face, gravity, horizon);
}

/* These give NULL if there is none, and are good until the fixtures next change. */
const Fixture *faces_find_fixture(const Faces *world, uint32_t id);
/* The nearest within `slack` of a point; of equals, the newest. Zones, drains and rotors give way to what stands in
 * them. */
const Fixture *faces_fixture_at(const Faces *world, Vec2 point, double slack);

/* The oldest, or NULL. */
const Fixture *faces_plunger(const Faces *world);
bool faces_has_flipper(const Faces *world, const char *name);

/* The faces whose centres are in a zone. */
size_t faces_count_in(const Faces *world, const Region *zone);
