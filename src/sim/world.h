/* What the four worlds have in common. */
#pragma once

#include "base/array.h"
#include "base/caps.h"
#include "base/random.h"

/* The first member of every world. */
typedef struct {
    double clock; /* in ticks; whole, unless the world has ever halted or had to slow down */
    Random random;
    uint32_t next_id;
    bool slowed; /* the last tick ran out of its budget and ended early */
    bool halted; /* it ended early at an instant that the rules ask to stop at */
} WorldCore;

/* Each world draws from its own stream of the seed, and what is only for looks from another. */
enum { STREAM_FACES, STREAM_BALLS, STREAM_SPHERES, STREAM_BOIDS, STREAM_LOOKS };

static inline double world_seconds(const WorldCore *core) {
    return core->clock / TICKS_PER_SECOND;
}

/* A body of any world, as the dump and the lab see it. What a world lacks is 0. */
typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding): in the order that the modes give it */
    uint32_t id;
    Vec3 position, velocity;
    double radius, mass, density;
    int64_t generation;
    double angle, spin, anger;
    Vec3 shown; /* where it is drawn, which may be between two ticks */
    double shown_angle;
    bool has_own_mass; /* it was typed, and does not come from a rule */
} Body;

typedef enum { CONTACT_WALL, CONTACT_BODIES, CONTACT_MEAL } ContactKind;

#define NO_BODY UINT32_MAX

/* One bounce, or one piece of food eaten. Nothing in a world depends on these, so floats will do. */
typedef struct {
    uint8_t kind;
    bool deepens[2];    /* that face has begun a deeper level of recursion */
    uint32_t ids[2];    /* the second is NO_BODY at a wall or a meal */
    float radii[2];     /* likewise 0 */
    float at[3], to[3]; /* where they touched, and the unit vector from the first body toward there */
    float strength;     /* impulse over reduced mass, in half widths of the space per second */
    uint32_t fixture;   /* the id of the wall or peg that a face hit; otherwise 0 */
} Contact;

/* Every contact of the last tick. */
typedef ARRAY(Contact) Contacts;

/* A body as it met another, and as they parted. */
typedef struct {
    uint32_t id;
    double mass, radius;
    Vec3 velocity[2];
    double spin[2];
} Collider;

/* The last collision of a tick between two bodies, to all its digits. Zeroed, there was none. */
typedef struct {
    bool happened;
    bool is_rough; /* so spin took part, and counts as energy */
    Collider bodies[2];
} Collision;

static inline void contact_set(Contact *contact, ContactKind kind, Vec3 at, Vec3 normal, double strength) {
    *contact = (Contact){.kind = (uint8_t)kind, .ids = {NO_BODY, NO_BODY}};
    const double from[] = {at.x, at.y, at.z}, toward[] = {normal.x, normal.y, normal.z};
    for (int axis = 0; axis < 3; axis++) {
        contact->at[axis] = (float)from[axis];
        contact->to[axis] = (float)toward[axis];
    }
    contact->strength = (float)lesser(strength, 1e30);
}

static inline Contact contact_at(ContactKind kind, Vec3 at, Vec3 normal, double strength) {
    Contact contact;
    contact_set(&contact, kind, at, normal, strength);
    return contact;
}

/* Adds one, to be finished where it lies: copying a struct whose fields have only just been written stalls. */
static inline Contact *contacts_add(Contacts *contacts, ContactKind kind, Vec3 at, Vec3 normal, double strength) {
    array_reserve(contacts, contacts->count + 1);
    Contact *contact = &contacts->items[contacts->count++];
    contact_set(contact, kind, at, normal, strength);
    return contact;
}

/* Names the first (0) or second (1) body of a contact. */
static inline void contact_name(Contact *contact, int which, uint32_t id, double radius) {
    contact->ids[which] = id;
    contact->radii[which] = (float)radius;
}

static inline Contact contact_with(Contact contact, int which, uint32_t id, double radius) {
    contact_name(&contact, which, id, radius);
    return contact;
}

static inline Vec3 contact_position(const Contact *contact) {
    return (Vec3){contact->at[0], contact->at[1], contact->at[2]};
}

static inline Vec3 contact_normal(const Contact *contact) {
    return (Vec3){contact->to[0], contact->to[1], contact->to[2]};
}

/* A unit vector that parts two bodies at one point. It depends only on their ids, and reverses with their order. */
static inline Vec3 parting_direction(uint32_t id, uint32_t other_id) {
    Random random = id < other_id ? random_stream(id, other_id) : random_stream(other_id, id);
    return vec3_scale(random_direction(&random), id < other_id ? 1 : -1);
}
