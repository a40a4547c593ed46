/* How a theory has fared over a run. A "step" here is one fish's way from one frame to the next. */
#pragma once

#include "check/retrace.h"

/* Steps are also counted by where they were taken, since a mistake that is always made in a rare place is no stray.
 * Each is to frame 0, or at a wall, or else in open water, and only those in open water are counted further. */
typedef enum { WHERE_ANY, WHERE_FRAME_0, WHERE_WALL, WHERE_OPEN, WHERE_ALONE, WHERE_CROWDED, WHERE_FOOD, WHERES } Where;

typedef struct {
    size_t frame, fish;
    long line; /* that the frame begins on */
    Arrival arrival;
    Boid got;
} Miss;

typedef struct {
    size_t steps[WHERES], misses[WHERES];
    size_t vague[WHERES];  /* that fit, but are too close to call */
    size_t far_from_input; /* misses to frame 0 that are many times the tolerance */
    Miss first;
    size_t last_fish; /* that was missed in open water */
} Record;

/* Counts a leg that has been retraced. */
void record_add(Record *record, const Retrace *retrace);
Miss miss_of(const Retrace *retrace, size_t fish);

/* Whether so few misses are only strays. */
bool misses_are_rare(size_t misses, size_t steps);
/* Whether they are too common in a place for that. */
bool record_misses_cluster(const Record *record, Where where);
/* Whether all the misses are strays. */
bool record_matches(const Record *record);
