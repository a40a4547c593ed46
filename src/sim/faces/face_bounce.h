/* What a contact does to a face. Each function counts the bounce in the face's stamp. */
#pragma once

#include "base/random.h"
#include "sim/faces/fixture.h"
#include "sim/world.h"

/* Speeds along the normal, before and after. The impulse is their sum times the reduced mass. */
typedef struct {
    double closing, parting;
} Bounce;

/* The unit vector that points out of the arena through a side. */
static inline Vec2 wall_outward(Wall wall) {
    static const Vec2 outward[] = {
        [WALL_LEFT] = {-1, 0}, [WALL_RIGHT] = {1, 0}, [WALL_FLOOR] = {0, -1}, [WALL_CEILING] = {0, 1}};
    return outward[wall];
}

/* A face lying on the floor would bounce for ever at one instant, so it leaves at no less than this: a hop 5e-11
 * high. */
static inline double face_least_hop(double gravity) {
    return 1e-5 * sqrt(gravity);
}

/* The most that this is raised to, for a face that has hopped often in a tick: 5e-7 high. */
static inline double face_highest_hop(double gravity) {
    return face_least_hop(gravity) * 100;
}

/* A speed that rounding cannot turn round. */
static inline double face_clear_speed(Vec2 velocity) {
    return SPEED_ROUNDING * (1 + fabs(velocity.x) + fabs(velocity.y));
}

/* The speed that would lift a face by half its radius: the yardstick of what is slow in a pile. */
static inline double face_pile_speed(const Face *face, double gravity) {
    return sqrt(gravity * face->radius);
}

/* For a face that has been given its new velocity. A sliding one slides on, unless it has been sent up or down. */
void face_count_bounce(Face *face, double gravity);

/* These two take a face already advanced to the moment of contact.
 * `piston_velocity` is the right side's, along x. Only sides held at a temperature draw on `random`. */
Bounce face_bounce_off_wall(Face *face, Wall wall, double piston_velocity, const FaceRules *rules, Random *random);
/* `normal` is the unit vector from the fixture to the face, along which a bumper kicks. */
Bounce face_bounce_off_fixture(Face *face, Vec2 normal, Kick kick, const FaceRules *rules);

/* Advances two faces to the `time` at which they touch, and parts them. One that sleeps through the blow gains a
 * generation and nothing else, so what was predicted for it still holds. */
Bounce face_collide(Face *a, Face *b, double time, const FaceRules *rules);

/* For two faces that have just bounced. */
static inline void face_set_contact(Contact *contact, const Face *a, const Face *b, Vec2 at, Vec2 normal,
                                    double strength) {
    contact_set(contact, CONTACT_BODIES, vec3_from_vec2(at), vec3_from_vec2(normal), strength);
    contact_name(contact, 0, a->id, a->radius);
    contact_name(contact, 1, b->id, b->radius);
    contact->deepens[0] = (a->generation & (a->generation - 1)) == 0; /* a power of two */
    contact->deepens[1] = (b->generation & (b->generation - 1)) == 0;
}
