/* Totals over the bodies of a world. A body without a mass counts as 1. */
#pragma once

#include "sim/world.h"

typedef struct {
    double mass;
    double kinetic;     /* of moving, not of turning */
    double turning;     /* only where collisions can trade it: for rough faces */
    double potential;   /* 0 for a body that rests on the floor */
    double temperature; /* kT: the mean energy of moving, times 2 over the number of dimensions */
    Vec3 momentum, centre;
    int64_t top_generation;
} Measures;

/* What the totals depend on, besides the bodies. */
typedef struct {
    double gravity, floor, fraction;
    bool turns;
} Weighing;

static inline double measures_mass_of(const Body *body) {
    return body->mass > 0 ? body->mass : 1;
}

/* The centre is left as a sum of moments. */
static inline void measures_add(Measures *sum, const Body *body, Weighing weighing) {
    double mass = measures_mass_of(body);
    sum->mass += mass;
    sum->kinetic += mass * vec3_dot(body->velocity, body->velocity) / 2;
    sum->turning += weighing.turns ? mass * square(body->radius * body->spin) / 4 : 0;
    sum->potential += mass * weighing.gravity * (body->position.y - body->radius - weighing.floor);
    sum->momentum = vec3_add_scaled(sum->momentum, body->velocity, mass);
    sum->centre = vec3_add_scaled(sum->centre, body->shown, mass);
    sum->top_generation = body->generation > sum->top_generation ? body->generation : sum->top_generation;
}

typedef Body BodyReader(const void *world, const void *rules, size_t index, double fraction);

/* This runs for every body at every tick. Where a mode calls it with its own reader, the compiler makes one loop of the
 * two, which is several times quicker. */
__attribute__((always_inline)) static inline Measures
measures_add_up(BodyReader *read, const void *world, const void *rules, size_t count, Weighing weighing) {
    Measures sum = {0};
    for (size_t i = 0; i < count; i++) {
        Body body = read(world, rules, i, weighing.fraction);
        measures_add(&sum, &body, weighing);
    }
    return sum;
}
