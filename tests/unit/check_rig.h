/* Inputs for the pupil, and the checker's verdict on what it makes of them. */
#pragma once

#include "harness/check.h"

#include "check/checker.h"
#include "pupil/pupil.h"

enum { EXERCISE_BOIDS = 60, EXERCISE_FOOD = 12 };

typedef struct {
    double size, radius, mass, collision, centering, velocity, hunger, damping, dt;
    int neighbours; /* 0 for a header without num_neighbors */
    int frames, boids, food;
    double boid[EXERCISE_BOIDS][6], piece[EXERCISE_FOOD][7];
} Exercise;

/* With about so many steps to a frame, and food from a third of the way through. */
Exercise exercise_random(Random *random, double steps_to_a_frame);
/* With the numbers of the course's header, and as many fish. */
Exercise exercise_of_the_course(Random *random, int frames);

/* What these return lasts until the test ends. */
const char *exercise_text(const Exercise *exercise);
const char *pupil_output(const char *habits, const Exercise *exercise);
const char *report_of(const CheckVerdict *verdict);

/* A checker on two texts, which must outlast it. */
Checker *checker_of_texts(const char *input, const char *output);
CheckVerdict verdict_on(const char *input, const char *output);
CheckVerdict pupil_verdict(const char *habits, const Exercise *exercise);
