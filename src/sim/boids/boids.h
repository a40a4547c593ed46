/* Boids in a tank, with food. docs/physics.md gives the model. */
#pragma once

#include "base/sort.h"
#include "sim/world.h"
#include "space/cube_grid.h"
#include "space/kd_tree.h"

#define TANK_HALF ((Vec3){0.5, 0.25, 0.125})
enum { BOID_SCHOOLS = 3 };
enum { TANK_USUAL_RATE = 30 }; /* frames a second, in an output */

/* The header of a tank file. */
typedef struct {
    double size;          /* a boid eats food within twice this */
    double radius;        /* it sees this far */
    double num_neighbors; /* it heeds the nearest num_neighbors - 1 of those it sees; 0 for all of them */
    double mass;
    double collision, centering, matching, hunger; /* the weights of the forces */
    double damping;                                /* the part of its velocity that is kept at each step */
    double dt;
} TankModel;

/* What can be changed beyond the tank file. boid_rules_plain() gives what fishtank uses. */
typedef struct {
    bool avoid, match, centre; /* the three classic rules */
    bool divides_by_one_more;  /* means over N neighbours divide by N + 1, as in the published run */
    bool ignores_food;         /* likewise */
    double food_range;         /* 0 for any distance */
    bool predator, obstacles, current, fear;
} BoidRules;

static inline BoidRules boid_rules_plain(void) {
    return (BoidRules){.avoid = true, .match = true, .centre = true};
}

typedef struct {
    Vec3 position, velocity;
} Boid;

typedef struct {
    Vec3 position, velocity;
    double time; /* when it enters */
    bool entered;
    uint32_t eater; /* during a step: the lowest id of the boids that have reached it, plus one */
} Food;

/* The forces on one boid, each with its weight. */
typedef struct {
    Vec3 avoid, match, centre, hunger, extras;
} BoidForces;

/* A vector that fills four lanes. */
typedef struct {
    Vec3 xyz;
    double fourth;
} Padded;

/* A boid with the sums over its neighbours. The fourth lane of a position is 1, so that of their sum counts them. */
typedef struct {
    Padded position, velocity, repulsion, positions, velocities;
} GriddedBoid;

/* What one thread needs for itself. */
typedef struct {
    KdSearch search;
    Pairs pairs;
    KeyedArray eaten; /* a piece of food, and the boid that reached it */
    char apart[64];   /* keeps two threads' counters out of one cache line */
} BoidWorker;

/* Zeroed and given a model, it is an empty tank. The members after `contacts` are scratch. */
typedef struct {
    WorldCore core;
    TankModel model;
    double epoch, steps; /* the state is that of epoch + steps x dt seconds */
    Boid predator;
    Vec3 pointer;
    bool has_pointer;
    bool roams;        /* the boids have the habits of boids.h, and the obstacles are rocks on the floor */
    ARRAY(Boid) boids; /* by id */
    ARRAY(Food) food;  /* in the order given, both waiting and in the tank */
    Contacts contacts;

    Vec3 destinations[BOID_SCHOOLS]; /* of those that roam, in this step */
    KdTree tree, food_tree;
    ARRAY(Vec3) velocities; /* by the tree's slot */
    CubeGrid grid;
    ARRAY(GriddedBoid) gridded; /* by the grid's slot */
    ARRAY(BoidWorker) workers;
    uint64_t looks; /* in the last tick */
} Boids;

/* The steps that lie behind a frame of an output. */
static inline double boids_steps_at_frame(double frame, double rate, double dt) {
    return round(frame / rate / dt);
}

static inline double boids_time(const Boids *world) {
    return world->epoch + world->steps * world->model.dt;
}

/* Changes the model of boids that may be swimming. */
void boids_set_model(Boids *world, TankModel model);
/* Removes the newest boids, or adds some at random places, until there are `count`. */
void boids_set_count(Boids *world, size_t count);
/* Empties the tank, turns `roams` off, and puts the clock back to 0, so that food can be timed from there. */
void boids_clear(Boids *world);
void boids_free(Boids *world);

void boids_snapshot(const Boids *world, Bytes *bytes);
void boids_restore(Boids *world, const char *snapshot);
