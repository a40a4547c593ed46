/* What the checker has found out about an output, and the checklist that this comes to. */
#pragma once

#include "check/reading.h"
#include "check/record.h"
#include "check/search.h"

enum { VERDICT_MARKS = 512 };

/* The forces, as the search last explained them. */
typedef struct {
    Theory theory;
    Checklist sure;    /* its mistakes that every rival has too */
    unsigned doubtful; /* a bit for each part on which they differ */
} Diagnosis;

typedef struct {
    bool matches;          /* the output follows from the input */
    Checklist list;        /* until the end, only what the frames show by themselves */
    double weights[TERMS]; /* fitted, over the file's; NAN for one that the run does not show */

    Reading reading;
    Kinematics motion;
    Diagnosis diagnosis;
    Record right, best;  /* of the model under the program's conventions, and of the diagnosis */
    Equations equations; /* of the steps that the second explains */
    Givens givens;
    size_t frames, stated_frames, fish;
    double due_frames;    /* by the input's length */
    bool has_more_frames; /* than it states */
    bool starts_late, has_food;
    long fewest_steps, most_steps; /* to a frame */
    double steps_taken, steps_due; /* from frame 0 on; the second by the frame rate */
    bool has_lost_fish;
    Miss first_lost;
    size_t lost;        /* steps that end so */
    bool is_miscounted; /* this frame has another number of fish than the input: */
    size_t miscounted_frame, miscounted_fish;
    bool marks[VERDICT_MARKS]; /* each equal part of the run: whether it has a wrong frame */
} CheckVerdict;

/* Takes the result of a search that has explained its evidence. */
void diagnosis_take(Diagnosis *diagnosis, const Search *search);
/* Works out the first three members from the rest. */
void verdict_conclude(CheckVerdict *verdict);
/* Names what the program does about food. */
void verdict_tell_appetite(const CheckVerdict *verdict, Checklist *list);
/* Whether the fish of frame 0 are nothing like the input's. */
bool verdict_is_of_another_input(const CheckVerdict *verdict);
