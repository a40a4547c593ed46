/* Another program's run, as legs: each goes from one of its frames to the next. */
#pragma once

#include "check/motion.h"
#include "formats/tank_player.h"
#include "sim/boids/boids.h"

/* A piece of food that may draw a boid during a leg. */
typedef struct {
    Vec3 position, drift; /* at the start, and from there to the end */
    double wander;        /* how far from that line it may be between the frames */
    enum {
        PIECE_STAYS,
        PIECE_GOES,  /* it is there at the start, and may be eaten at any time, even between two boids */
        PIECE_COMES, /* it may be there at any step */
        PIECE_MOVED, /* as the next frame has it, for a program that moves its food first */
    } kind;
} Piece;

typedef struct {
    size_t frame; /* that it leads to; the leg to frame 0 starts from the input */
    TankFrame from, to;
    long steps_by_rate, steps_by_distance;
    ARRAY(Piece) pieces;
} Leg;

void leg_copy(Leg *to, const Leg *from);
void leg_free(Leg *leg);

/* What all the legs share. */
typedef struct {
    TankModel model;
    double food_range; /* 0 for any distance */
    TankDigits digits; /* as the output has shown them so far */
} Givens;

/* Fill in the first four, and zero the rest. */
typedef struct {
    const Boids *input;
    TankPlayer player;
    Givens givens;
    Kinematics motion; /* by which the steps of a leg are counted */

    Leg leg; /* the last that was fetched */
    bool has_leg, has_from;
    size_t coming; /* the frame that `has_from` is for */
    size_t frames_peeked;
    TankDigitCounts digit_counts;
    bool starts_late;    /* frame 0 is not the input, but comes after a step */
    long odd_pace, idle; /* steps to a frame that the rate does not explain, or 0; legs in a row without a step */
    KdTree trees[2];     /* scratch */
    KdSearch search;
} Itinerary;

/* Reads toward the leg that leads to a frame, and tells whether `leg` is now that one. It never will be if a fault in
 * the file has left the player with too few frames. Fetch frame 0 before any other. */
bool itinerary_fetch(Itinerary *itinerary, size_t frame, Budget *budget);
void itinerary_free(Itinerary *itinerary);
