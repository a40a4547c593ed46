/* libbounce: discs ("faces") in a box, moved exactly from one collision to the next.
 *
 * Units are metres, kilograms, seconds and radians. The arena is centred on the origin, and y is up.
 * The same calls give the same bits on every machine. Faces never overlap or pass through a wall, at any speed.
 *
 * Every function checks its arguments. One that does not return BOUNCE_OK has changed nothing, except as said below.
 * Worlds share nothing, so each may be used on a thread of its own. */
#ifndef BOUNCE_H
#define BOUNCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct BounceWorld BounceWorld;

typedef enum {
    BOUNCE_OK,
    BOUNCE_OUTSIDE,  /* it would leave the arena, or a string would not reach */
    BOUNCE_OVERLAPS, /* a face is in the way */
    BOUNCE_BLOCKED,  /* a solid fixture is in the way */
    BOUNCE_FULL,     /* the world has 1,000,000 faces, 20,000 fixtures or 20,000 strings, or no room for the crowd */
    BOUNCE_INVALID,  /* a NULL, a number that is out of its range or not finite, or an id that nothing has */
    BOUNCE_NO_MEMORY /* the world is now empty, and can only be destroyed */
} BounceStatus;

/* A few words for a message. */
const char *bounce_status_text(BounceStatus status);

typedef struct {
    double x, y;
} BounceVec2;

/* ---- A world ---- */

/* An empty arena, 0.2 to 200 m each way, with the default rules. Crowds, sources and warm sides draw on the seed. */
BounceStatus bounce_create(double width, double height, uint64_t seed, BounceWorld **world);
/* Another size, with the piston all the way out. BOUNCE_OUTSIDE if a face or a source would not be inside it. */
BounceStatus bounce_set_arena(BounceWorld *world, double width, double height);
/* NULL is no world. */
void bounce_destroy(BounceWorld *world);
/* Makes one world the same as another, so that the two will go on alike. */
BounceStatus bounce_copy(BounceWorld *to, const BounceWorld *from);

/* With open sides faces fly on for ever, and the piston stands idle. They stop colliding 1000 m out or, if there are
 * over 100, twice as far out as the arena and its fixtures reach. Closing the sides puts each face that is outside back
 * in, at rest and with no strings, or removes it if there is no room. */
typedef enum { BOUNCE_SIDES_CLOSED, BOUNCE_SIDES_OPEN } BounceSides;

/* What ends a step early, at its very instant and just after the bounce: two faces that collide, or one that meets the
 * floor. Contacts as gentle as those of faces that rest do not count. */
typedef enum { BOUNCE_HALT_NEVER, BOUNCE_HALT_COLLISION, BOUNCE_HALT_LANDING } BounceHalt;

typedef struct {
    double gravity;          /* downward, in m/s^2: 0 to 1000. Default 0 */
    double restitution;      /* the part of their closing speed that two faces keep: 0 to 1. Default 1 */
    double wall_restitution; /* the same at the sides and fixtures. Default 1 */
    double wall_temperature; /* above 0, the sides send faces back as a gas at this kT, in J: up to 1e9. Default 0 */
    double spin_rate;        /* of a new face, anticlockwise: -1000 to 1000. Default 0 */
    bool contacts;           /* off, faces pass through each other. Default on */
    bool density;            /* off, a mass is 1 kg unless it has been set. Default on */
    bool rough;              /* faces grip each other, and so trade spin and speed. Default off */
    bool spin;               /* off holds their angles. Default on */
    bool anger;              /* a face that is refused angers those in its way. Default off */
    bool stick;              /* faces that collide stay together; off lets go of them all. Default off */
    BounceSides sides;       /* Default closed */
    BounceHalt halt;         /* Default never */
    double thermostat;       /* above 0, each step ends by scaling all velocities to this kT: up to 1e9. Default 0 */
} BounceRules;

BounceRules bounce_default_rules(void);
/* They may change between any two steps. */
BounceStatus bounce_set_rules(BounceWorld *world, const BounceRules *rules);

#define BOUNCE_STEP_SECONDS (1.0 / 60)

/* Moves the world on by BOUNCE_STEP_SECONDS. The length of a step costs no accuracy, so there is none to choose.
 * A step has a budget of work. In a crush it ends early, and bounce_time then shows how far it got. */
BounceStatus bounce_step(BounceWorld *world);
/* Seconds since the world was created. This, and each other function that gives a number, gives 0 for NULL. */
double bounce_time(const BounceWorld *world);
/* Whether the last step ended at what the rules' `halt` names. */
bool bounce_has_halted(const BounceWorld *world);

/* ---- Faces ---- */

typedef struct {
    BounceVec2 position;
    BounceVec2 velocity; /* each part within 1e9 */
    double radius;       /* 1e-6 to 100. Default 0.1 */
    double density;      /* in kg/m^2: 1e-12 to 1e12. Default 1 */
    int64_t generation;  /* 1 to 1e15; each collision with another face adds 1. Default 1 */
} BounceFaceDef;

BounceFaceDef bounce_default_face(void);
/* Ids count from 0, and are not used again. Wherever `id` is for a result, it may be NULL. Touching fits. */
BounceStatus bounce_add_face(BounceWorld *world, const BounceFaceDef *face, uint32_t *id);
/* These four search, so they take time in proportion to the count. */
BounceStatus bounce_set_face(BounceWorld *world, uint32_t id, const BounceFaceDef *face);
/* Sets the density that gives this mass. It counts whatever the rules say, until the face is given another density. */
BounceStatus bounce_set_mass(BounceWorld *world, uint32_t id, double mass);
BounceStatus bounce_remove_face(BounceWorld *world, uint32_t id);
BounceStatus bounce_find_face(const BounceWorld *world, uint32_t id, size_t *index);

typedef struct {
    size_t count;
    double radius;      /* 0 picks one with which they cover 0.3 of their room, but no more than 0.1 */
    double speed;       /* up to 1e9, in random directions; below 0 picks a gentle one */
    double density;     /* as a face's */
    double left, right; /* the strip to fill, in that order; what is outside the arena is left out */
} BounceCrowd;

/* So many, all over the arena, with a radius and a speed that are picked, and a density of 1. */
BounceCrowd bounce_default_crowd(size_t count);
/* Adds equal faces at random places, round all that is there. A refusal still uses up random numbers. */
BounceStatus bounce_add_crowd(BounceWorld *world, const BounceCrowd *crowd);

typedef struct {
    uint32_t id;
    BounceVec2 position, velocity;
    double radius, density, mass;
    int64_t generation;
    double angle, spin;
    double anger; /* 1 when it has just been angered, fading to 0 in 5 s */
} BounceFace;

size_t bounce_face_count(const BounceWorld *world);
/* `index` is below the count. The order changes at any step or removal; a face's id does not. */
BounceStatus bounce_get_face(const BounceWorld *world, size_t index, BounceFace *face);

/* ---- Fixtures: things that are built in. Their ids count from 1, and their coordinates are within 100. ---- */

/* A segment with no thickness. It may cross other fixtures and the sides, but no face. */
BounceStatus bounce_add_wall(BounceWorld *world, BounceVec2 from, BounceVec2 to, uint32_t *id);
/* A disc, of radius 1e-6 to 100. A `kick`, 0 to 1e9, makes it a bumper, which adds that speed to a bounce, up to 6 m/s
 * or three kicks. */
BounceStatus bounce_add_peg(BounceWorld *world, BounceVec2 centre, double radius, double kick, uint32_t *id);
/* A rectangle, by opposite corners, that removes a face at the instant that its centre enters. */
BounceStatus bounce_add_drain(BounceWorld *world, BounceVec2 corner, BounceVec2 opposite, uint32_t *id);
/* Makes `count` faces like this one, of radius at most 1, at a `rate` of 1e-15 to 1e15 a second. Each is turned by up
 * to `spread`, 0 to 1e15, either way. It waits while something is in the way. */
BounceStatus bounce_add_source(BounceWorld *world, const BounceFaceDef *face, double rate, int64_t count, double spread,
                               uint32_t *id);
/* A part of a circle, anticlockwise from one angle to another, each within 60. It is solid from both sides. */
BounceStatus bounce_add_arc(BounceWorld *world, BounceVec2 centre, double radius, double from, double to, uint32_t *id);
/* From 1 to 12 blades with no thickness, the first at `angle`, which turn at a `rate` within 1000 a second. Rather than
 * crush a face, it stalls for half a second. It speeds no face past 12 m/s, or four times the speed of its tips. */
BounceStatus bounce_add_spinner(BounceWorld *world, BounceVec2 pivot, double radius, double rate, int blades,
                                double angle, uint32_t *id);
/* One such blade, which swings the shorter way between two angles in 5 steps. A name is 1 to 31 letters, digits and _.
 */
BounceStatus bounce_add_flipper(BounceWorld *world, const char *name, BounceVec2 pivot, double length, double rest,
                                double raised, uint32_t *id);
/* Raises or drops all the flippers of a name. */
BounceStatus bounce_press(BounceWorld *world, const char *name, bool is_pressed);
BounceStatus bounce_remove_fixture(BounceWorld *world, uint32_t id);

/* ---- Strings. They go slack, do not rebound, pass through all else, and go when a face of theirs does. ---- */

/* From a face's centre to a fixed point, or to another's centre. `length` is from 1e-6 to 1000, or 0 for just taut.
 * It takes the place of a string that has the same ends. Strings have ids of their own, which count from 1. */
BounceStatus bounce_hang(BounceWorld *world, uint32_t face, BounceVec2 point, double length, uint32_t *id);
BounceStatus bounce_tie(BounceWorld *world, uint32_t face, uint32_t other, double length, uint32_t *id);
BounceStatus bounce_cut(BounceWorld *world, uint32_t id);

/* Parts two faces along their line of centres, stuck or not. It keeps their momentum, and adds 0 to 1e15 J. */
BounceStatus bounce_burst(BounceWorld *world, uint32_t face, uint32_t other, double energy);

/* ---- The faces as a gas ---- */

typedef struct {
    size_t count;
    double radius, mass; /* the mass is each face's own, as from bounce_set_mass */
    double temperature;  /* kT in J: 0 to 1e15 */
    double left, right;  /* as a crowd's */
} BounceGas;

/* Adds a crowd with Maxwell's velocities, at exactly that temperature. Two or more have no momentum in all. */
BounceStatus bounce_add_gas(BounceWorld *world, const BounceGas *gas);

/* Sends the right side toward `x` at a speed of 0 to 1e9. It stalls rather than crush the faces. */
BounceStatus bounce_move_piston(BounceWorld *world, double x, double speed);
/* Frees it, with a `pressure` of up to 1e15 N/m behind it, until bounce_move_piston or a pressure of 0 takes hold of
 * it. It is damped. A `mass` of 0 picks one with which it settles in a few seconds. */
BounceStatus bounce_load_piston(BounceWorld *world, double pressure, double mass);
/* Inside the four sides, in m^2. */
double bounce_area(const BounceWorld *world);
/* kT in J, which in two dimensions is the mean energy of motion. */
double bounce_temperature(const BounceWorld *world);
/* Scales all velocities to a kT of 0 to 1e15. */
BounceStatus bounce_set_temperature(BounceWorld *world, double temperature);
/* The impulse on the four sides in the last step, for each metre of them and each BOUNCE_STEP_SECONDS: in N/m. */
double bounce_pressure(const BounceWorld *world);

/* ---- What happened in the last step ---- */

#define BOUNCE_NO_FACE UINT32_MAX

/* Its numbers are kept to about 7 digits. Nothing in the world depends on them. */
typedef struct {
    uint32_t face;
    uint32_t other;    /* the second face, or BOUNCE_NO_FACE */
    uint32_t fixture;  /* the one that it met; 0 for a face or a side */
    BounceVec2 point;  /* where they touched */
    BounceVec2 normal; /* the unit vector from `face` toward there */
    double speed;      /* closing plus parting, along the normal: the impulse over the reduced mass */
} BounceContact;

/* Every bounce, in the order of time. */
size_t bounce_contact_count(const BounceWorld *world);
BounceStatus bounce_get_contact(const BounceWorld *world, size_t index, BounceContact *contact);

/* Every face that a drain has taken, as it was just then. */
size_t bounce_drained_count(const BounceWorld *world);
BounceStatus bounce_get_drained(const BounceWorld *world, size_t index, BounceFace *face, uint32_t *drain);

#ifdef __cplusplus
}
#endif

#endif
