/* A student's boids, written apart from ours and from the checker's, into which mistakes can be planted. */
#pragma once

#include "harness/check.h"

#include "check/checker.h"

enum { PUPIL_BOIDS = 60, PUPIL_FOOD = 12 };

typedef struct {
    double size, radius, mass, collision, centering, velocity, hunger, damping, dt;
    int neighbours; /* 0 for a header without num_neighbors */
    int frames, boids, food;
    double boid[PUPIL_BOIDS][6], piece[PUPIL_FOOD][7];
} Exercise;

typedef enum { FEEDS_ON_NEAREST, FEEDS_NEVER, FEEDS_ON_NEAREST_IN_RANGE, FEEDS_ON_FIRST_IN_RANGE, FEEDINGS } Feeding;

/* Mistakes that the checker has no name for. */
typedef enum {
    ODD_NONE,
    ODD_OLD_VELOCITY_MOVES,
    ODD_NO_DAMPING,
    ODD_MIRRORS_AT_WALLS,
    ODD_WRAPS_ROUND,
    ODD_MATCHES_WITHOUT_SUBTRACTING,
    ODD_MATCHES_BY_UNIT,
    ODD_RADIUS_NOT_SQUARED,
    ODD_FIRST_NOT_NEAREST,
    ODD_KEEPS_LAST_FORCE,
    ODD_FORGETS_Z,
    ODD_LIMITS_SPEED,
    ODD_PUSHES_ONLY_FROM_NEAREST,
    ODDS
} Odd;

/* Zeroed, it is a right program that prints as "%g" does. */
typedef struct {
    const char *format;
    bool uses_floats, divides_by_one_more, starts_late, moves_food_first, eats_at_once;
    Feeding feeding;
    int steps_to_a_frame; /* 0 to keep up with 30 frames a second */

    enum { AT_ONCE, IN_PLACE, VELOCITIES_IN_PLACE, IN_PLACE_WITH_OLD_NEIGHBOURS, IN_PLACE_WITH_OLD_POSITIONS } order;
    int extra_neighbours, extra_power;
    bool counts_itself, keeps_length, omits_mass, damps_first, flips_all;
    double extra_weights[4]; /* the weights are 1 more */
    Odd odd;

    int kicked_frame; /* if above 0, boid 0 gets a push on its way to this frame */
} Pupil;

/* With about so many steps to a frame, and food from a third of the way through. */
Exercise exercise_random(Random *random, double steps_to_a_frame);
/* These return memory from malloc. */
char *exercise_text(const Exercise *exercise);
char *pupil_run(const Pupil *pupil, const Exercise *exercise);

/* Adds the mistake of this cause, in one of its forms. */
void pupil_plant(Pupil *pupil, Cause cause, const Exercise *exercise, Random *random);

/* A checker on two texts, which must outlast it. */
Checker *checker_of_texts(const char *input, const char *output);
CheckVerdict pupil_verdict(const Pupil *pupil, const Exercise *exercise);
