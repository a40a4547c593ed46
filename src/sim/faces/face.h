/* One face, and the physics of its flight and its collisions. The arena is [-1, 1] squared. */
#pragma once

#include "base/vec.h"
#include "sim/faces/disc.h"

#include <stdint.h>

typedef struct {
    bool spin;        /* faces turn; off holds their angles */
    bool anger;       /* a refused face angers those it would have overlapped */
    bool density;     /* mass is density x area; off, every mass is 1 */
    bool rough;       /* faces grip each other, and so trade spin and speed */
    double gravity;   /* downward, per second squared */
    double spin_rate; /* of a new face, in radians per second */
} FaceRules;

typedef struct {
    Vec2 position, velocity;
    double radius;
    double time; /* seconds into the tick at which the above hold; 0 between ticks */
    uint32_t id;
    uint32_t stamp; /* counts its bounces in this tick */
    double density;
    int64_t generation;
    double angle, spin;
    double calm_at;         /* the world's clock when its anger will have faded */
    float moved_x, moved_y; /* in the last tick, for drawing between ticks */
} Face;

typedef enum { WALL_LEFT, WALL_RIGHT, WALL_FLOOR, WALL_CEILING } Wall;

static inline double face_mass(const Face *face, const FaceRules *rules) {
    return rules->density ? face->density * PI * square(face->radius) : 1;
}

static inline Vec2 face_position_at(const Face *face, double time, double gravity) {
    double elapsed = time - face->time;
    Vec2 mean_velocity = {face->velocity.x, face->velocity.y - 0.5 * gravity * elapsed};
    return vec2_add_scaled(face->position, mean_velocity, elapsed);
}

static inline Vec2 face_velocity_at(const Face *face, double time, double gravity) {
    return (Vec2){face->velocity.x, face->velocity.y - gravity * (time - face->time)};
}

/* Flies a face to a later time in the tick. */
static inline void face_advance(Face *face, double time, const FaceRules *rules) {
    face->position = face_position_at(face, time, rules->gravity);
    face->velocity = face_velocity_at(face, time, rules->gravity);
    if (rules->spin)
        face->angle += face->spin * (time - face->time);
    face->time = time;
}

/* When in the tick two faces will touch; or INFINITY, which it may also give for any time past `horizon`.
 * Gravity pulls both alike, so seen from one the other moves in a straight line. The answer depends on the two faces
 * alone, not on when or in which order it is asked. */
static inline double face_contact_time(const Face *a, const Face *b, double gravity, double horizon) {
    /* What rounding leaves of a speed after an exchange must not count as another collision. */
    const double rounding = 1e-14;
    double from = greater(a->time, b->time);
    Vec2 offset = vec2_sub(face_position_at(b, from, gravity), face_position_at(a, from, gravity));
    Vec2 velocity = vec2_sub(face_velocity_at(b, from, gravity), face_velocity_at(a, from, gravity));
    double speeds = (fabs(a->velocity.x) + fabs(a->velocity.y)) + (fabs(b->velocity.x) + fabs(b->velocity.y));
    return from +
           disc_time_to_contact(offset, velocity, a->radius + b->radius, rounding * (1 + speeds), horizon - from);
}

/* When in the tick a face will next touch a wall, or INFINITY, and which wall. */
double face_wall_time(const Face *face, double gravity, Wall *wall);

/* The two kinds of bounce, for faces already advanced to the moment of contact. Each returns the speed of approach. */
double face_bounce_off_wall(Face *face, Wall wall, double gravity);
double face_collide(Face *a, Face *b, const FaceRules *rules);
