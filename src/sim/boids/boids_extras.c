#include "sim/boids/boids_extras.h"

#define FRIGHT_RANGE 0.13
#define FRIGHT 1.2 /* the acceleration away from a threat at no distance */
#define OBSTACLE_RANGE 0.06
#define CURRENT_SPEED 0.16
#define WATER_GRIP 0.8 /* how fast, per second, a boid takes up the water's velocity */
#define PREDATOR_SPEED 0.15
#define PREDATOR_TURN 0.25

const Obstacle *extras_obstacles(const Boids *world) {
    static const Obstacle floats[TANK_OBSTACLES] = {
        {{-0.24, -0.04, 0.0}, 0.07, 1}, {{0.05, -0.17, 0.02}, 0.08, 1}, {{0.27, 0.07, -0.02}, 0.055, 1}};
    static const Obstacle rocks[TANK_OBSTACLES] = {
        {{-0.22, -0.25, -0.01}, 0.09, 2.3}, {{0.03, -0.25, 0.035}, 0.065, 1.15}, {{0.25, -0.25, -0.015}, 0.085, 1.6}};
    return world->roams ? rocks : floats;
}

Vec3 extras_offset_from(const Obstacle *obstacle, Vec3 point) {
    Vec3 offset = vec3_sub(point, obstacle->centre);
    offset.y /= obstacle->stretch;
    return offset;
}

Vec3 extras_current_at(Vec3 position) {
    /* The curl of the stream function u (1 - u^2) (1 - w^2), where u and w run from -1 to 1 across the tank. */
    double u = position.x / TANK_HALF.x, w = position.y / TANK_HALF.y;
    Vec3 curl = {-2 * w * u * (1 - u * u), -(1 - 3 * u * u) * (1 - w * w) * TANK_HALF.y / TANK_HALF.x, 0};
    return vec3_scale(curl, CURRENT_SPEED);
}

/* For a boid that is `away` from the centre of a ball: strongest at its surface, and nothing at `range` beyond. */
static Vec3 shun(Vec3 away, double radius, double range) {
    if (vec3_dot(away, away) >= square(radius + range))
        return vec3_splat(0);
    return vec3_scale(vec3_unit(away), FRIGHT * lesser(1 - (vec3_length(away) - radius) / range, 1));
}

Vec3 extras_acceleration(const Boids *world, const BoidRules *rules, Boid boid) {
    Vec3 sum = {0, 0, 0};
    if (rules->predator)
        sum = vec3_add(sum, shun(vec3_sub(boid.position, world->predator.position), 0, FRIGHT_RANGE));
    if (rules->fear && world->has_pointer) {
        Vec3 pointer = {world->pointer.x, world->pointer.y, boid.position.z}; /* it looms at every depth */
        sum = vec3_add(sum, shun(vec3_sub(boid.position, pointer), 0, FRIGHT_RANGE));
    }
    const Obstacle *obstacles = extras_obstacles(world);
    double dislike = world->roams ? 0.2 : 0.4; /* food lies at the foot of a rock, and hunger has to win there */
    for (int i = 0; rules->obstacles && i < TANK_OBSTACLES; i++)
        sum = vec3_add_scaled(
            sum, shun(extras_offset_from(&obstacles[i], boid.position), obstacles[i].radius, OBSTACLE_RANGE), dislike);
    if (rules->current)
        sum = vec3_add_scaled(sum, vec3_sub(extras_current_at(boid.position), boid.velocity),
                              lesser(WATER_GRIP, 1 / world->model.dt));
    return sum;
}

Boid extras_keep_out_of_obstacles(const Boids *world, Boid boid) {
    for (int i = 0; i < TANK_OBSTACLES; i++) {
        const Obstacle *obstacle = &extras_obstacles(world)[i];
        Vec3 away = extras_offset_from(obstacle, boid.position);
        if (world->roams)
            away.y = greater(away.y, 0); /* there is no way out under a rock */
        if (vec3_dot(away, away) >= square(obstacle->radius))
            continue;
        Vec3 normal = vec3_dot(away, away) > 0 ? vec3_unit(away) : (Vec3){0, 1, 0};
        Vec3 stretched = {normal.x, normal.y * obstacle->stretch, normal.z};
        boid.position = vec3_add_scaled(obstacle->centre, stretched, obstacle->radius);
        boid.velocity = vec3_add_scaled(boid.velocity, normal, -lesser(vec3_dot(boid.velocity, normal), 0));
    }
    return boid;
}

void extras_move_predator(Boids *world, const BoidRules *rules) {
    Boid *predator = &world->predator;
    Vec3 prey = vec3_splat(0);
    for (size_t id = 0; id < world->boids.count; id++) {
        Vec3 other = world->boids.items[id].position;
        if (id == 0 ||
            vec3_distance_squared(other, predator->position) < vec3_distance_squared(prey, predator->position))
            prey = other;
    }
    Vec3 turned = vec3_add_scaled(predator->velocity, vec3_unit(vec3_sub(prey, predator->position)),
                                  PREDATOR_TURN * world->model.dt);
    predator->velocity = vec3_scale(vec3_unit(turned), PREDATOR_SPEED);
    predator->position = vec3_add_scaled(predator->position, predator->velocity, world->model.dt);
    if (rules->obstacles)
        *predator = extras_keep_out_of_obstacles(world, *predator);
    predator->position = vec3_confine(predator->position, vec3_scale(TANK_HALF, 0.9));
}
