/* What the checker has found out about an output. A "step" here is one fish's way from one frame to the next. */
#pragma once

#include "check/trial.h"

/* Steps are also counted by where they were taken, since a mistake that is always made in a rare place is no stray. */
typedef enum { WHERE_ANY, WHERE_FRAME_0, WHERE_WALL, WHERE_ALONE, WHERE_CROWDED, WHERE_FOOD, WHERES } Where;

typedef struct {
    size_t frame, fish;
    long line; /* that the frame begins on */
    Arrival arrival;
    Boid got;
} Miss;

/* How a theory has fared over the run. */
typedef struct {
    size_t steps[WHERES], misses[WHERES];
    size_t vague;
    size_t misplaced; /* misses whose velocity is right */
    size_t stretched; /* misses whose velocity points the right way */
    Miss first;
} Record;

enum { VERDICT_MARKS = 512, STEPS_TO_A_STRAY = 1000 };

typedef struct {
    Causes causes; /* none if the output follows from the input */
    Theory theory; /* the best that was found; unless it `is_explained`, only its conventions mean anything */
    bool is_explained;
    bool has_rival;        /* another theory, with other causes, does as well */
    Record right, best;    /* of the model under those conventions, and of the theory */
    double weights[TERMS]; /* fitted, over the file's; NAN for one that the run does not show */

    Givens givens;
    size_t frames, fish;
    bool starts_late, has_food;
    long fewest_steps, most_steps; /* to a frame */
    double steps_taken, steps_due; /* from frame 0 on; the second by the frame rate */
    bool has_lost_fish;
    Miss first_lost;
    bool is_miscounted; /* this frame has another number of fish than the input: */
    size_t miscounted_frame, miscounted_fish;
    bool marks[VERDICT_MARKS]; /* each equal part of the run: whether it has a wrong frame */
} CheckVerdict;

/* Misses are strays if they are rare, and do not cluster in one kind of place. */
bool record_misses_are_rare(const Record *record);
bool record_misses_cluster(const Record *record);
/* Counts a leg that has been retraced, and returns its misses. */
size_t record_add(Record *record, const Retrace *retrace);
Miss miss_of(const Retrace *retrace, size_t fish);
