/* A small input that is made up for one trial. */
#pragma once

#include "sim/boids/boids.h"

enum { SAMPLE_FISH = 80, SAMPLE_FOOD = 6, SMALL_CROWD = 8, FULL_TANK = 50 };

#define SAMPLE_DT 0.033333334 /* a step to a frame, as the course's input has it */
#define COURSE_MASS 0.13
#define SAMPLE_RADIUS 0.16 /* its square, its root and its double all fit in the tank */
#define SAMPLE_MASS 0.4    /* which no usual slip in a weight comes to */

typedef struct {
    TankModel model; /* with 0 for num_neighbors, the header leaves that out */
    double length;
    Boid fish[SAMPLE_FISH];
    size_t count;
    bool is_full_tank, has_food;
    bool needs_no_crowd; /* it shows a mistake that more fish would hide */
    bool is_exact;       /* its fish get no company, even if they feel no force */
    bool has_exponent;   /* its first fish's vz is written as the course's input writes small ones */
} Sample;

/* No fish, no forces and no damping. */
Sample sample_empty(void);
void sample_add(Sample *sample, Vec3 position, Vec3 velocity);
/* Gives each fish another close beside it. */
void sample_add_company(Sample *sample);
/* Adds pairs of fish at the two ends of the tank, until there are so many. */
void sample_pad(Sample *sample, size_t count);
/* Makes every number just what its text says. */
void sample_round(Sample *sample);
void sample_write(const Sample *sample, Bytes *text);

/* With one significant digit, for working by hand. */
double sample_round_number(double value);
