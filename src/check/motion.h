/* What can be judged from the frames alone, whatever the forces are: the move, a limit on speed, and the walls. */
#pragma once

#include "check/checklist.h"
#include "check/rough.h"
#include "formats/tank_player.h"
#include "sim/boids/boids.h"

/* One fish's way from one frame to the next. */
typedef struct {
    Boid from, to;
    uint32_t frame, fish; /* the frame that it leads to */
    double steps;         /* by the frame rate */
} Stride;

/* Zeroed to begin with. */
typedef struct {
    ARRAY(Stride) strides;
    TankDigits digits;
} Wake;

/* Adds every `spacing`th fish that both frames have, unless it is lost or stays just as it was. */
void wake_add(Wake *wake, const TankFrame *from, const TankFrame *to, size_t frame, double steps, size_t spacing);
/* The farthest that any fish goes, on each axis. */
Vec3 wake_extent(const Wake *wake);

typedef struct {
    double top_speed;
    bool limits_each_axis;
    /* A step moves a fish by factor dt ((v + v') / 2 + lean (v' - v) / 2): a lean of 1 takes the new velocity. */
    double factor, lean;
    double steps; /* to a frame, usually */
    bool has_odd_move, has_odd_walls;
    bool has_escapes; /* some fish has left the tank */
    bool has_bounces; /* some fish has been seen to turn at a wall */
    Vec3 room;        /* half of the box in which no wall acts */
} Kinematics;

#define RIGHT_MOTION ((Kinematics){.top_speed = INFINITY, .factor = 1, .lean = 1, .steps = 1, .room = TANK_HALF})

/* Each allows for what `motion` has from those before it, and adds to it. */
void motion_judge_speed(const Wake *wake, Kinematics *motion, Checklist *list);
void motion_judge_move(const Wake *wake, const TankModel *model, Kinematics *motion, Checklist *list);

/* The speed that a limit applies to. */
double motion_speed(const Kinematics *motion, Vec3 velocity);
/* Notes a limit that has been found. */
void motion_tell_limit(const Kinematics *motion, Checklist *list);
