/* Spheres that fall, bounce, lose energy and pile up in the cube [-1, 1]. */
#pragma once

#include "sim/world.h"
#include "space/cube_grid.h"

typedef struct {
    double gravity;       /* downward, per second squared */
    double restitution;   /* from 0 to 1 */
    double drag;          /* the part of its velocity that a sphere loses, per second */
    double reset_seconds; /* between scatterings; 0 for never */
    bool varied;          /* radii over a 5:1 range */
} SphereRules;

/* A "load" is the impulse that a lasting contact gave in the last sub-step. Starting each sub-step from it is what
 * lets a pile stand still after a single pass over its contacts. */
typedef struct {
    Vec3 position;
    double radius;
    Vec3 velocity;
    double inverse_mass;
    float wall_load[3]; /* by axis, as a change of speed */
    uint32_t id;
    float before[3]; /* where it was a tick ago, for drawing between ticks */
} Sphere;

/* The load between two spheres, by their places in the array. */
typedef struct {
    uint32_t a, b;
    float load;
} SphereLink;

/* A position and a radius, or a velocity and an inverse mass, in floats: see spheres_contacts.h. */
typedef struct {
    float lanes[4];
} Rough4;

static inline Rough4 rough_from(Vec3 vector, double fourth) {
    return (Rough4){{(float)vector.x, (float)vector.y, (float)vector.z, (float)fourth}};
}

/* The contacts of one layer in a sub-step. */
typedef struct {
    Pairs spheres;
    Indices pairs;            /* where each is among the layer's */
    FloatArray loads, masses; /* the second are reduced */
    FloatArray normals;       /* four floats each, from a to b */
    Indices batches;          /* the first contact of each; one more follows the last */
} SphereContacts;

/* With room for a vector after the last. */
void sphere_contacts_resize(SphereContacts *contacts, size_t count);

/* The work of one layer of the grid. */
typedef struct {
    Pairs pairs;      /* near enough to touch before the lists are next made */
    Listing listing;  /* what it took to find them */
    FloatArray loads; /* by pair */
    Indices close;    /* the pairs that touch now */
    Indices by_walls; /* 4 x a slot + an axis along which that sphere touches a wall now, or nearly */
    SphereContacts contacts;
    size_t first_link;
    Contacts bounces;    /* so far in this tick */
    Collision collision; /* the last of those between two spheres, with inverse masses in place of masses */
    int collision_step;
    char apart[64]; /* keeps two threads' layers out of one cache line */
} SphereLayer;

typedef ARRAY(Sphere) SphereArray;

/* Zeroed and given a radius, it is an empty cube. The members after `contacts` are scratch. */
typedef struct {
    WorldCore core;
    double radius;       /* of an ordinary sphere, whose mass is 1 */
    double scattered_at; /* the clock at the last scattering */
    SphereArray spheres; /* in the grid's order, which results depend on */
    ARRAY(SphereLink) links;
    Collision last_collision;
    Contacts contacts;

    CubeGrid grid;
    ARRAY(Rough4) positions, velocities; /* by slot: the rough copy, in two parts as most phases need only one */
    Indices
        last_batches; /* by slot: names the last batch of contacts that had it. One that is out of date does no harm. */
    ARRAY(SphereLayer) layers;
    Indices new_slots, giants;
    size_t giants_with_others; /* the pairs in the giants' layer that are not of two giants */
    SphereArray spare;
    int sub_steps; /* taken in the last tick */
    uint64_t work; /* likewise */
} Spheres;

static inline void spheres_copy_roughly(const Spheres *world, size_t slot, const Sphere *sphere) {
    world->positions.items[slot] = rough_from(sphere->position, sphere->radius);
    world->velocities.items[slot] = rough_from(sphere->velocity, sphere->inverse_mass);
}

/* 0.15, and less above 50 spheres so that they fill the same volume. */
double spheres_radius_for(size_t count);
/* Given the least and greatest radius. Among over a thousand spheres, a giant is one so large that as many of its size
 * would pack the cube solid. */
double spheres_largest_but_giants(const Spheres *world, double smallest, double largest);

/* Replaces the spheres with `count` new ones. */
void spheres_restart(Spheres *world, const SphereRules *rules, size_t count);
/* Gives every sphere a new random place and velocity. */
void spheres_scatter(Spheres *world);
void spheres_clear(Spheres *world);
void spheres_add(Spheres *world, uint32_t id, Vec3 position, Vec3 velocity, double radius);
/* Adds a random, mostly upward, velocity to each. */
void spheres_shake(Spheres *world);
/* Seconds until the next scattering; INFINITY if there will be none. */
double spheres_countdown(const Spheres *world, const SphereRules *rules);
void spheres_free(Spheres *world);

void spheres_snapshot(const Spheres *world, Bytes *bytes);
void spheres_restore(Spheres *world, const char *snapshot);
