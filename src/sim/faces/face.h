/* One face: its flight, and what a contact does to it. */
#pragma once

#include "base/random.h"
#include "base/vec.h"
#include "sim/faces/disc.h"
#include "sim/world.h"
#include "space/box.h"

#include <stdint.h>

/* Where the last five are zero, faces collide and lose no energy. */
typedef struct {
    bool spin;               /* faces turn; off holds their angles */
    bool anger;              /* a refused face angers those it would have overlapped */
    bool density;            /* mass is density x area; off, it is 1 unless the face has its own */
    bool rough;              /* faces grip each other, and so trade spin and speed */
    double gravity;          /* downward, per second squared */
    double spin_rate;        /* of a new face, in radians per second */
    double loss;             /* 1 - restitution, between faces */
    double wall_loss;        /* 1 - restitution, at the sides and fixtures */
    double wall_temperature; /* above 0, the sides send faces back with the speeds of a gas at this kT */
    bool ghosts;             /* faces pass through each other: an ideal gas */
    bool stick;              /* faces that collide stay together; `loss` is then 1 */
    bool open_sides;
    bool halts_at_collision, halts_at_landing;
    double thermostat; /* above 0, the kT that each tick ends at */
} FaceRules;

/* A face that rests has its weight borne, so gravity leaves it alone. See faces_rest.h. */
typedef enum {
    FACE_FLYING,
    FACE_SLIDING, /* along the floor, or standing on it */
    FACE_ASLEEP,  /* in a pile; a gentle push does not move it */
    FACE_GONE,    /* down a drain or into its home, earlier in this tick */
} FaceRest;

/* Of a bounce that was played early: see faces_early.h. */
typedef struct {
    uint32_t strip, bounce;
} BounceName;

typedef struct {
    Vec2 position, velocity;
    double radius;
    double time; /* seconds into the tick at which the above hold; 0 between ticks */
    uint32_t id;
    unsigned has_own_mass : 1;             /* it was given one, which is density x area under any rules */
    unsigned rest : 2;                     /* a FaceRest. Each tick works it out afresh, so it need not be saved. */
    unsigned is_wedged : 1;                /* for the rest of this tick: see faces_rest.h */
    unsigned is_early : 1, was_undone : 1; /* its first bounces of this tick: see faces_early.h */
    unsigned was_tugged : 1;               /* in this tick: given a new flight by something that was no bounce */
    unsigned is_listed : 1;                /* for a moment, so that a list holds it once */
    unsigned may_doze : 1;                 /* it may fall asleep in the middle of this tick: see face_collide */
    unsigned stamp : 23;                   /* counts its bounces and tugs in this tick */
    double density;
    int64_t generation;
    double angle, spin;
    double calm_at; /* the world's clock when its anger will have faded */
    union {
        struct {
            float moved_x, moved_y; /* in the last tick, for drawing between ticks */
        };
        BounceName early; /* its last, while it `is_early` */
        uint32_t tugs;    /* while it `was_tugged`; no tick has both */
    };
} Face;

enum { STAMP_MASK = (1 << 23) - 1 };

/* What a click or a source gives a new face. */
typedef struct {
    double density, radius;
    Vec2 velocity;
} FaceRecipe;

/* The arena's four sides. */
typedef enum { WALL_LEFT, WALL_RIGHT, WALL_FLOOR, WALL_CEILING } Wall;

/* The four sides during one tick. The right one is a piston: `time` seconds in, it is at right + velocity x time. */
typedef struct {
    Vec2 half; /* of the arena's width and height, with the piston all the way out */
    double right, velocity;
    bool are_open; /* so there are none */
} Sides;

static inline bool face_rules_lose_energy(const FaceRules *rules) {
    return rules->loss > 0 || rules->wall_loss > 0;
}

/* Changes whenever its flight does, so that an event can tell that it has been overtaken. 0 as a tick begins. */
static inline uint32_t face_version(const Face *face) {
    return 2U * face->stamp + face->was_undone;
}

/* In this tick. */
static inline unsigned face_bounces(const Face *face) {
    return face->was_tugged ? face->stamp - face->tugs : face->stamp;
}

/* Asks memory early for a face that will soon be needed. */
static inline void face_fetch(const Face *face) {
    __builtin_prefetch(&face->position);
    __builtin_prefetch(&face->density);
    __builtin_prefetch(&face->moved_y);
}

static inline double face_mass_if(const Face *face, bool has_density) {
    return has_density || face->has_own_mass ? face->density * PI * square(face->radius) : 1;
}

static inline double face_mass(const Face *face, const FaceRules *rules) {
    return face_mass_if(face, rules->density);
}

static inline void face_give_mass(Face *face, double mass) {
    face->density = mass / (PI * square(face->radius));
    face->has_own_mass = true;
}

/* A wedged face is this many radii smaller to the sides and fixtures, so that rounding cannot pinch it. */
#define WEDGE_ROOM 9e-10

static inline double face_radius_to_solids(const Face *face) {
    return face->is_wedged ? face->radius * (1 - WEDGE_ROOM) : face->radius;
}

/* Its downward acceleration. */
static inline double face_pull(const Face *face, double gravity) {
    return face->rest == FACE_FLYING ? gravity : 0;
}

static inline Vec2 face_position_at(const Face *face, double time, double pull) {
    double elapsed = time - face->time;
    Vec2 mean_velocity = {face->velocity.x, face->velocity.y - 0.5 * pull * elapsed};
    return vec2_add_scaled(face->position, mean_velocity, elapsed);
}

static inline Vec2 face_velocity_at(const Face *face, double time, double pull) {
    return (Vec2){face->velocity.x, face->velocity.y - pull * (time - face->time)};
}

/* The box that its centre stays in between two times. */
static inline Box2 face_path(const Face *face, double from, double until, double pull) {
    Box2 path = box_between(face_position_at(face, from, pull), face_position_at(face, until, pull));
    path.high.y += pull * square(until - from) / 8; /* the most that an arch rises above its chord */
    return path;
}

/* Flies a face to a later time in the tick. */
static inline void face_advance(Face *face, double time, const FaceRules *rules) {
    double pull = face_pull(face, rules->gravity);
    face->position = face_position_at(face, time, pull);
    face->velocity = face_velocity_at(face, time, pull);
    if (rules->spin)
        face->angle += face->spin * (time - face->time);
    face->time = time;
}

static inline bool face_is_closing(const Face *a, const Face *b) {
    return vec2_dot(vec2_sub(b->position, a->position), vec2_sub(b->velocity, a->velocity)) < 0;
}

/* What rounding may leave of a speed after an exchange, for each unit of the speeds in it. */
#define SPEED_ROUNDING 1e-14

/* face_contact_time_until where one of the two rests, so that seen from it the other follows a parabola. */
double face_landing_time(const Face *flying, const Face *resting, double gravity, double until, double horizon);

/* When in the tick two faces will touch; or INFINITY, which it may also give for any time past `until`.
 * Gravity pulls both alike, so seen from one the other moves in a straight line. The answer depends on the two faces
 * alone, not on when or in which order it is asked. If either rests, its last bits depend on the `horizon` too,
 * which must then be finite, and no sooner. */
static inline double face_contact_time_until(const Face *a, const Face *b, double gravity, double until,
                                             double horizon) {
    if (a->rest != FACE_FLYING || b->rest != FACE_FLYING) {
        if (a->rest == FACE_FLYING || b->rest == FACE_FLYING)
            return a->rest == FACE_FLYING ? face_landing_time(a, b, gravity, until, horizon)
                                          : face_landing_time(b, a, gravity, until, horizon);
        gravity = 0;
    }
    double from = greater(a->time, b->time);
    Vec2 offset = vec2_sub(face_position_at(b, from, gravity), face_position_at(a, from, gravity));
    Vec2 velocity = vec2_sub(face_velocity_at(b, from, gravity), face_velocity_at(a, from, gravity));
    double speeds = (fabs(a->velocity.x) + fabs(a->velocity.y)) + (fabs(b->velocity.x) + fabs(b->velocity.y));
    double noise = SPEED_ROUNDING * (1 + speeds); /* which must not count as another collision */
    return from + disc_time_to_contact(offset, velocity, a->radius + b->radius, noise, until - from);
}

static inline double face_contact_time(const Face *a, const Face *b, double gravity, double horizon) {
    return face_contact_time_until(a, b, gravity, horizon, horizon);
}

/* When in the tick a face will next touch a side of the arena, or INFINITY, and which side. */
double face_wall_time(const Face *face, double gravity, Sides sides, Wall *wall);

/* What a contact does to a face. Each function counts the bounce in the face's stamp. */

/* What a bumper adds to a bounce, and the speed that it works toward. */
typedef struct {
    double speed, top;
} Kick;

/* Speeds along the normal, before and after. The impulse is their sum times the reduced mass. */
typedef struct {
    double closing, parting;
} Bounce;

/* The unit vector that points out of the arena through a side. */
static inline Vec2 wall_outward(Wall wall) {
    static const Vec2 outward[] = {
        [WALL_LEFT] = {-1, 0}, [WALL_RIGHT] = {1, 0}, [WALL_FLOOR] = {0, -1}, [WALL_CEILING] = {0, 1}};
    return outward[wall];
}

/* A face lying on the floor would bounce for ever at one instant, so it leaves at no less than this: a hop 5e-11
 * high. */
static inline double face_least_hop(double gravity) {
    return 1e-5 * sqrt(gravity);
}

/* The most that this is raised to, for a face that has hopped often in a tick: 5e-7 high. */
static inline double face_highest_hop(double gravity) {
    return face_least_hop(gravity) * 100;
}

/* A speed that rounding cannot turn round. */
static inline double face_clear_speed(Vec2 velocity) {
    return SPEED_ROUNDING * (1 + fabs(velocity.x) + fabs(velocity.y));
}

/* The speed that would lift a face by half its radius: the yardstick of what is slow in a pile. */
static inline double face_pile_speed(const Face *face, double gravity) {
    return sqrt(gravity * face->radius);
}

/* Than so many pile speeds, with the spin if that counts. */
static inline bool face_is_slower(const Face *face, double pile_speeds, const FaceRules *rules) {
    double rim = rules->rough ? face->spin * face->radius : 0;
    return vec2_dot(face->velocity, face->velocity) + square(rim) / 2 <=
           square(pile_speeds) * rules->gravity * face->radius;
}

static inline void face_fall_asleep(Face *face, const FaceRules *rules) {
    face->rest = FACE_ASLEEP;
    face->velocity = (Vec2){0, 0};
    face->spin = rules->rough ? 0 : face->spin;
}

/* For a face that has been given its new velocity. A sliding one slides on, unless it has been sent up or down. */
void face_count_bounce(Face *face, double gravity);
/* The same where a string has pulled it, or only what lies ahead of it has changed. */
void face_count_tug(Face *face, double gravity);

/* These take a face already advanced to the moment of contact.
 * `piston_velocity` is the right side's, along x. Only sides held at a temperature draw on `random`. */
Bounce face_bounce_off_wall(Face *face, Wall wall, double piston_velocity, const FaceRules *rules, Random *random);
/* `normal` is the unit vector from the fixture to the face, along which a bumper kicks. */
Bounce face_bounce_off_fixture(Face *face, Vec2 normal, Kick kick, const FaceRules *rules);

/* A face that glides round a curve, or along a turning blade, does so in hops that last about this long. */
#define GLIDING_HOP_SECONDS (TICK_SECONDS / 16)

/* `curvature` is that of the circle that its centre would glide round: above 0 in a hollow, and below over a hill. */
Bounce face_bounce_off_curve(Face *face, Vec2 normal, double curvature, const FaceRules *rules);
/* Off a surface that moves along the normal at `speed`. They part at no less than `hop`, and the face gains no speed
 * beyond `top`. */
Bounce face_bounce_off_mover(Face *face, Vec2 normal, double speed, double hop, double top, const FaceRules *rules);

/* Advances two faces to the `time` at which they touch, and parts them. One that sleeps through the blow gains a
 * generation and nothing else, so what was predicted for it still holds. A face that bears a load down onto such a one
 * falls asleep there, so that sleep rises through a pile as fast as that grows. */
Bounce face_collide(Face *a, Face *b, double time, const FaceRules *rules);

/* For two faces that have just bounced. */
static inline void face_set_contact(Contact *contact, const Face *a, const Face *b, Vec2 at, Vec2 normal,
                                    double strength) {
    contact_set(contact, CONTACT_BODIES, vec3_from_vec2(at), vec3_from_vec2(normal), strength);
    contact_name(contact, 0, a->id, a->radius);
    contact_name(contact, 1, b->id, b->radius);
    contact->deepens[0] = (a->generation & (a->generation - 1)) == 0; /* a power of two */
    contact->deepens[1] = (b->generation & (b->generation - 1)) == 0;
}
