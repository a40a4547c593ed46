#include "sim/faces/face.h"

double face_landing_time(const Face *flying, const Face *resting, double gravity, double horizon) {
    double from = greater(flying->time, resting->time), reach = flying->radius + resting->radius;
    Vec2 offset = vec2_sub(face_position_at(flying, from, gravity), face_position_at(resting, from, 0));
    Vec2 velocity = vec2_sub(face_velocity_at(flying, from, gravity), resting->velocity);
    return from + disc_time_to_contact_falling(offset, velocity, (Vec2){0, -gravity}, reach, horizon - from);
}

double face_wall_time(const Face *face, double gravity, RightSide right, Wall *wall) {
    double radius = face_radius_to_solids(face);
    double edge = 1 - radius, right_edge = right.x + right.velocity * face->time - radius;
    double pull = face_pull(face, gravity);
    Vec2 at = face->position, velocity = face->velocity;
    double times[] = {
        [WALL_LEFT] = disc_time_to_wall(edge + at.x, -velocity.x, 0),
        [WALL_RIGHT] = disc_time_to_wall(right_edge - at.x, velocity.x - right.velocity, 0),
        [WALL_FLOOR] = disc_time_to_wall(edge + at.y, -velocity.y, pull),
        [WALL_CEILING] = disc_time_to_wall(edge - at.y, velocity.y, -pull),
    };
    *wall = WALL_LEFT;
    for (Wall other = WALL_RIGHT; other <= WALL_CEILING; other++)
        if (times[other] < times[*wall])
            *wall = other;
    return face->time + times[*wall];
}
