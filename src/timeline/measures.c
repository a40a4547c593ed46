#include "timeline/measures.h"

Measures measures_take(const Mode *mode, const void *world, const void *rules, double fraction) {
    double gravity = mode->gravity ? mode->gravity(rules) : 0;
    bool turns = mode->trades_spin && mode->trades_spin(rules);
    Measures sum = {0};
    for (size_t i = 0, count = mode->count(world); i < count; i++) {
        Body body = mode->body(world, rules, i, fraction);
        double mass = measures_mass_of(&body);
        sum.mass += mass;
        sum.kinetic += mass * vec3_dot(body.velocity, body.velocity) / 2;
        if (turns)
            sum.turning += mass * square(body.radius * body.spin) / 4;
        sum.potential += mass * gravity * (body.position.y - body.radius + mode->framing.half.y);
        sum.momentum = vec3_add_scaled(sum.momentum, body.velocity, mass);
        sum.centre = vec3_add_scaled(sum.centre, body.shown, mass);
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
