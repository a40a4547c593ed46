/* What a lesson must remember of a trial as it runs: how its first few bodies started, how high they have been and how
 * they swing, and what the sides have felt. It goes with each moment of the world, so a rewind takes it back too. */
#pragma once

#include "lesson/quantity.h"
#include "modes/measures.h"

/* A body, or all of them as one. */
typedef struct {
    Vec3 position, velocity;
    double mass, height, kinetic, potential, energy;
} Motion;

typedef struct {
    uint32_t id;
    int crossings; /* of the middle of its swing, all in the one direction */
    Motion start;
    double top, peak;           /* heights; the second is NAN until it has come over one */
    double height, climb, sway; /* at the last tick; the sway passes through 0 twice in a swing */
    double first_crossing, last_crossing;
    bool crosses_upward;
} TrackedBody;

/* Sums over a stretch of time. */
typedef struct {
    double seconds, push, area;
} Stretch;

/* Zeroed, it knows nothing. */
typedef struct {
    bool is_begun;
    bool is_whole;     /* it has seen every tick since the start */
    double began, now; /* in seconds, by the world's clock */
    int64_t first_collisions;
    size_t count;
    TrackedBody bodies[NUMBERED_BODIES]; /* the oldest, which are numbered from 1 in this order */
    Motion all;                          /* at the start */
    double disturbed;                    /* when the gas last was */
    Stretch stretches[2];                /* since it settled: the present one, and the one before */
    uint64_t used;                       /* a bit for each of the step's buttons, from 1, that has been pressed */
} Tracker;

/* `body` is NULL for all of them. */
Motion motion_of(const Mode *mode, const void *world, const void *rules, const Body *body);

Tracker tracker_begin(const Mode *mode, const void *world, const void *rules, int64_t collisions);
/* Call after every tick. */
void tracker_follow(Tracker *tracker, const Mode *mode, const void *world, const void *rules);
/* What the sides have felt so far says nothing of the pressure from now on. */
void tracker_disturb(Tracker *tracker);

/* The mean pressure and area since the gas settled, over the last several seconds. NAN until that is long enough. */
Container tracker_container(const Tracker *tracker);
/* The mean of all its whole swings, or NAN. */
double tracked_period(const TrackedBody *body);
