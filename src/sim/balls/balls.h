/* Unit-speed balls in a box, by the rules of the classic exercise. */
#pragma once

#include "base/sort.h"
#include "sim/world.h"
#include "space/cube_grid.h"

#define BALLS_HALF_WIDTH 100.0
enum { BALLS_SPARE_CONTACTS = 400000 }; /* a tick ends early once it has these and two more for each ball */

typedef struct {
    double speed; /* distance moved in a tick */
    bool literal; /* one step a tick, and bounce on touching even when already moving apart */
} BallRules;

typedef struct {
    Vec3 position, velocity; /* the velocity is a unit vector */
    float moved[3];          /* in the last tick, for drawing between ticks */
} Ball;

/* What one thread needs for itself. */
typedef struct {
    Pairs pairs;
    KeyedArray near, touching;
    Indices by_walls;
    char apart[64]; /* keeps two threads' counts out of one cache line */
} BallWorker;

/* Zeroed and given a radius, it is an empty box. */
typedef struct {
    WorldCore core;
    double radius;
    ARRAY(Ball) balls; /* by id */
    Contacts contacts;

    CubeGrid grid;
    ARRAY(BallWorker) workers;
    KeyedArray touching, spare;
    bool has_near_pairs; /* the workers' include all that can touch in the next sub-step */
    uint64_t work;       /* of the last tick */
} Balls;

/* 10, or less where `count` balls would fill over a tenth of the box. */
double balls_radius_for(size_t count);
/* ceil(2 x speed / radius), and at least 1: no ball moves over half a radius in a sub-step. */
double balls_sub_steps(double speed, double radius);

/* Replaces the balls with `count` new ones, apart from each other and heading in random directions. */
void balls_restart(Balls *world, size_t count);
/* Takes time and memory in proportion to the count, at any speed and wherever the balls are. A tick that has to end
 * early, or to leave out some pairs of a heap, sets `core.slowed`; the clock advances by the sub-steps taken. */
void balls_tick(Balls *world, const BallRules *rules);
void balls_free(Balls *world);

void balls_snapshot(const Balls *world, Bytes *bytes);
void balls_restore(Balls *world, const char *snapshot);

enum { BALLS_WORTH_THREADS = 2000 };
