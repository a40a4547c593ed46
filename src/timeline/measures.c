#include "timeline/measures.h"

static inline Measures of_body(const Body *body, double gravity, double floor, bool turns) {
    double mass = measures_mass_of(body);
    return (Measures){mass,
                      mass * vec3_dot(body->velocity, body->velocity) / 2,
                      turns ? mass * square(body->radius * body->spin) / 4 : 0,
                      mass * gravity * (body->position.y - body->radius - floor),
                      .momentum = vec3_scale(body->velocity, mass),
                      .centre = body->shown};
}

Measures measures_of_body(const Mode *mode, const void *rules, const Body *body) {
    return of_body(body, mode->gravity ? mode->gravity(rules) : 0, -mode->framing.half.y,
                   mode->trades_spin && mode->trades_spin(rules));
}

Measures measures_take(const Mode *mode, const void *world, const void *rules, double fraction) {
    double gravity = mode->gravity ? mode->gravity(rules) : 0;
    bool turns = mode->trades_spin && mode->trades_spin(rules);
    Measures sum = {0};
    for (size_t i = 0, count = mode->count(world); i < count; i++) {
        Body body = mode->body(world, rules, i, fraction);
        Measures own = of_body(&body, gravity, -mode->framing.half.y, turns);
        sum.mass += own.mass;
        sum.kinetic += own.kinetic;
        sum.turning += own.turning;
        sum.potential += own.potential;
        sum.momentum = vec3_add(sum.momentum, own.momentum);
        sum.centre = vec3_add_scaled(sum.centre, own.centre, own.mass);
    }
    sum.centre = vec3_scale(sum.centre, sum.mass > 0 ? 1 / sum.mass : 0);
    sum.temperature = sum.kinetic / greater((double)mode->count(world), 1) * (mode_is_flat(mode) ? 1 : 2.0 / 3);
    return sum;
}

double maxwell_boltzmann(double u, int dimensions) {
    if (dimensions == 2)
        return 2 * u * exp(-u * u);
    return sqrt(54 / PI) * u * u * exp(-1.5 * u * u);
}
