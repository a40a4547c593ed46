/* Blades with no thickness that turn about a pivot: a spinner's go round, and a flipper's one swings to and fro.
 * Through one tick a rotor turns evenly, unless it stalls. */
#pragma once

#include "sim/faces/segment.h"

typedef struct {
    Vec2 pivot;
    double radius;
    double angle;    /* of the first blade as the tick begins, in degrees from +x */
    double turning;  /* in this tick or the last, in radians a second */
    uint32_t blades; /* evenly spaced */
    uint32_t wait;   /* ticks until it tries again, having stalled */
    double rate;     /* a spinner's, in radians a second */
    /* The rest are a flipper's. It takes the shorter way between its two angles. */
    double rest, raised;
    bool is_pressed;
    char name[MAX_NAME_BYTES + 1];
} Rotor;

enum { FLIPPER_TICKS = 5 }; /* that a whole swing takes */

/* From rest to raised, in degrees anticlockwise. */
static inline double flipper_swing(const Rotor *flipper) {
    return remainder(flipper->raised - flipper->rest, 360);
}

/* The angle that it is at, or on its way to. */
static inline double flipper_goal(const Rotor *flipper) {
    return flipper->is_pressed ? flipper->rest + flipper_swing(flipper) : flipper->rest;
}

/* From the pivot to the tip, `time` seconds into the tick. */
Segment rotor_blade(const Rotor *rotor, uint32_t blade, double time);
/* As the tick begins. */
Segment rotor_nearest_blade(const Rotor *rotor, Vec2 point);

/* As face_time_to_segment, but it may give a time that is too soon. Ask rotor_strikes when that has come. */
double face_time_to_rotor(const Rotor *rotor, const Face *face, double pull, double horizon);
/* Whether a blade is meeting the face at the face's own time; and if so, the unit vector from the one to the other. */
bool rotor_strikes(const Rotor *rotor, const Face *face, Vec2 *normal);
/* For that face. */
Bounce face_bounce_off_rotor(Face *face, const Rotor *rotor, Vec2 normal, const FaceRules *rules);
