#include "sim/faces/face.h"

/* A face lying on the floor would bounce for ever at one instant, so it leaves at no less than this times
 * sqrt(gravity): a hop 5e-11 high. */
#define LEAST_HOP 1e-5

double face_wall_time(const Face *face, double gravity, Wall *wall) {
    double edge = 1 - face->radius;
    Vec2 at = face->position, velocity = face->velocity;
    double times[] = {
        [WALL_LEFT] = disc_time_to_wall(edge + at.x, -velocity.x, 0),
        [WALL_RIGHT] = disc_time_to_wall(edge - at.x, velocity.x, 0),
        [WALL_FLOOR] = disc_time_to_wall(edge + at.y, -velocity.y, gravity),
        [WALL_CEILING] = disc_time_to_wall(edge - at.y, velocity.y, -gravity),
    };
    *wall = WALL_LEFT;
    for (Wall other = WALL_RIGHT; other <= WALL_CEILING; other++)
        if (times[other] < times[*wall])
            *wall = other;
    return face->time + times[*wall];
}

double face_bounce_off_wall(Face *face, Wall wall, double gravity) {
    double *component = wall == WALL_LEFT || wall == WALL_RIGHT ? &face->velocity.x : &face->velocity.y;
    double speed = fabs(*component);
    if (wall == WALL_FLOOR)
        *component = greater(speed, LEAST_HOP * sqrt(gravity));
    else
        *component = wall == WALL_LEFT ? speed : -speed;
    return speed;
}

/* Perfectly rough discs reverse the slip between their rims. With I = m r^2 / 2, a tangential impulse J changes the
 * slip by 3 J / reduced mass, so each disc's centre takes a third of its share and its rim two thirds. */
static void grip(Face *a, Face *b, Vec2 tangent, double share_a, double share_b) {
    double rims = a->spin * a->radius + b->spin * b->radius; /* summed apart, so that swapping a and b changes no bit */
    double slip = vec2_dot(vec2_sub(a->velocity, b->velocity), tangent) + rims;
    a->velocity = vec2_add_scaled(a->velocity, tangent, -share_a * slip / 3);
    b->velocity = vec2_add_scaled(b->velocity, tangent, share_b * slip / 3);
    a->spin -= 2 * share_a * slip / (3 * a->radius);
    b->spin -= 2 * share_b * slip / (3 * b->radius);
}

double face_collide(Face *a, Face *b, const FaceRules *rules) {
    Vec2 normal = vec2_unit(vec2_sub(b->position, a->position));
    double closing = vec2_dot(vec2_sub(a->velocity, b->velocity), normal);
    double mass_a = face_mass(a, rules), mass_b = face_mass(b, rules);
    double share_a = 2 * mass_b / (mass_a + mass_b), share_b = 2 * mass_a / (mass_a + mass_b);
    a->velocity = vec2_add_scaled(a->velocity, normal, -share_a * closing);
    b->velocity = vec2_add_scaled(b->velocity, normal, share_b * closing);
    if (rules->rough)
        grip(a, b, vec2_perpendicular(normal), share_a, share_b);
    a->generation++;
    b->generation++;
    return closing;
}
