/* A student's program on the bench: it is run on samples, and what is learnt of it is kept for the trials to come. */
#pragma once

#include "check/motion.h"
#include "check/reading.h"
#include "check/theory.h"
#include "platform/child.h"
#include "tester/sample.h"

/* What the program has written for a sample. */
typedef struct {
    Sample sample; /* as it was given, with any fish that the program needs beside the trial's own */
    Bytes text;    /* in the right form, even if the program's was not */
    ARRAY(TankFrame) frames;
    TankDigits digits; /* the most in any run so far, since round numbers are written with few */
    size_t stated_frames;
    bool has_more_frames;
} Run;

/* How a run went. Trials share many inputs, and each is run only once. */
typedef struct {
    Bytes input, output;
    ChildEnd end;
    Error said;    /* its last line on standard error */
    bool has_file; /* the output is not from standard output */
} RunOutcome;

/* An input that shows a mistake, in one fish after so many steps. */
typedef struct {
    Sample sample;
    size_t fish;
    int steps;
} Example;

typedef struct {
    ARRAY(char *) words; /* the program, its arguments, the two files, and NULL */
    double time_limit;
    Error error; /* why it cannot be run; there are then no more runs */
    Run run;     /* the last */
    ARRAY(RunOutcome) outcomes;
    ProgramPart part; /* that is on trial, and is blamed if a run fails */

    Checklist list;
    Example examples[PARTS]; /* one without fish is none */
    Bytes shown[PARTS];      /* the same as text; a run that fails writes its own */
    double weights[TERMS];   /* over the file's; NAN for one that is not known */

    /* What it takes to get a run out of the program. */
    size_t least_fish;
    double length;         /* short, if it can take that, so that strong forces have no time to run wild */
    bool needs_company;    /* a fish without neighbours is lost */
    bool omits_neighbours; /* it reads the older header, without num_neighbors */
    bool has_loose_form, prints;
    int hangs;

    /* What the trials have learnt. */
    size_t first;        /* the frame that shows the first step */
    double speed;        /* that is under any limit, and keeps a fish clear of the walls for a few steps */
    double calm_damping; /* that slows a fish least */
    double kept;         /* the part of its velocity that a fish keeps then */
    double range;        /* within which it sees, and should */
    bool is_erratic;     /* a step is not the sum of what the forces do, so they cannot be taken apart */
    double most_change;  /* of a velocity in a step, up to which that has been seen to follow the weights */
    bool damps;          /* the header's damping has some effect */
    bool ignores_weights;
    Example parting; /* that shows a force on a fish whose neighbours have gone, if there is one */
    Reading reading;
    Kinematics motion;
    Theory theory;
    int known_divisors;
} Rig;

/* A fish of a run, before its first step and after each of the first two. */
typedef struct {
    bool is_known; /* the run went well; the fish may still be lost */
    bool is_lost;
    RoughBoid after[2];
} Steps;

void rig_open(Rig *rig, char *const *words, double time_limit);
void rig_close(Rig *rig);

/* A sample without fish or forces, as the program needs it. */
Sample rig_sample(const Rig *rig);
/* Runs the program, and tells whether `run` has a few frames with all of the sample's fish. If it fails, that is a
 * finding, and it is tried again with some distant fish. */
bool rig_run(Rig *rig, Sample sample);
/* The same with no second try and no finding. */
bool rig_try(Rig *rig, Sample sample);
Steps rig_steps(Rig *rig, Sample sample, size_t fish);
/* The first frames of the last run, for its first few fish. Free its strides. */
Wake rig_wake(const Rig *rig, size_t frames, size_t fish);

/* Keeps the first example that is given for a part. */
void rig_keep_example(Rig *rig, ProgramPart part, const Sample *sample, size_t fish, int steps);
/* Adds the input of the last run. */
void rig_write_input(const Rig *rig, Bytes *text);

/* Whether two vectors are the same, but for their doubts and a part of their size. */
bool roughly_equal(Rough a, Rough b, double part);
