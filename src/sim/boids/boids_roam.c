#include "sim/boids/boids_roam.h"

/* Speeds are in tank lengths a second, and accelerations in those a second. */
#define CRUISING_SPEED 0.1
#define DASHING_SPEED 0.16 /* toward food */
#define STAMINA 2.5        /* how fast, per second, a fish gets back to its speed */
#define LEVELLING 0.7      /* how fast, per second, it stops climbing or diving */
#define SHYNESS 0.7        /* away from the glass, when touching it */
#define SHY_WITHIN ((Vec3){0.12, 0.07, 0.06})
#define WANDERLUST 0.13
#define APPETITE 5.0    /* times the model's own hunger, right by the food */
#define SMELL_RANGE 0.6 /* where the appetite ends */
#define BOLD_RANGE 0.12 /* from food, within which the glass is less and less feared */
enum { SCHOOLS = 3 };

/* Swings smoothly between -1 and 1, once in each unit of `turns`. Unlike sin, it rounds the same in every C library. */
static double swing(double turns) {
    double zigzag = fabs(4 * (turns - floor(turns)) - 2) - 1;
    return zigzag * (3 - zigzag * zigzag) / 2;
}

/* Where a school would like to be. The periods have no common measure to speak of, so the tour does not repeat. */
static Vec3 destination(uint32_t school, double seconds) {
    static const Vec3 periods[SCHOOLS] = {{23, 17.3, 7.1}, {29.3, 13.1, 8.3}, {19.7, 31.9, 9.7}};
    Vec3 period = periods[school];
    double start = (double)school / SCHOOLS;
    return (Vec3){0.95 * TANK_HALF.x * swing(seconds / period.x + start),
                  0.8 * TANK_HALF.y * swing(seconds / period.y + 2 * start),
                  0.7 * TANK_HALF.z * swing(seconds / period.z + start)};
}

/* Along one axis: 0 in open water, growing to 1 at the glass, and pointing inward. */
static double inward(double position, double half, double margin) {
    return -copysign(square(clamp((fabs(position) - half) / margin + 1, 0, 1)), position);
}

static Vec3 away_from_glass(Vec3 at) {
    return (Vec3){inward(at.x, TANK_HALF.x, SHY_WITHIN.x), inward(at.y, TANK_HALF.y, SHY_WITHIN.y),
                  inward(at.z, TANK_HALF.z, SHY_WITHIN.z)};
}

Vec3 roam_acceleration(const Boids *world, uint32_t id, Boid boid, Vec3 hunger, double distance_to_food) {
    double distance = vec3_dot(hunger, hunger) > 0 ? distance_to_food : INFINITY;
    double keenness = greater(1 - distance / SMELL_RANGE, 0), caution = lesser(distance / BOLD_RANGE, 1);
    double quickest = 1 / world->model.dt; /* any faster, and a long step would overshoot */

    /* It slows down for the last stretch, or it could only circle the food. */
    double speed = (CRUISING_SPEED + keenness * (DASHING_SPEED - CRUISING_SPEED)) * (0.3 + 0.7 * caution);
    Vec3 sum = vec3_scale(vec3_unit(boid.velocity), (speed - vec3_length(boid.velocity)) * lesser(STAMINA, quickest));
    sum.y -= boid.velocity.y * (1 - keenness) * lesser(LEVELLING, quickest);
    sum = vec3_add_scaled(sum, away_from_glass(boid.position), SHYNESS * square(caution));
    Vec3 onward = vec3_unit(vec3_sub(destination(id % SCHOOLS, boids_time(world)), boid.position));
    sum = vec3_add_scaled(sum, onward, WANDERLUST * (1 - keenness));
    return vec3_add_scaled(sum, hunger, APPETITE * keenness);
}
