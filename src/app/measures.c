#include "app/measures.h"

Measures measures_take(const Timeline *timeline, double fraction) {
    const Mode *mode = timeline_mode(timeline);
    double gravity = mode->gravity ? mode->gravity(&timeline->settings) : 0;
    Measures sum = {0};
    for (size_t i = 0, count = timeline_count(timeline); i < count; i++) {
        Body body = timeline_body(timeline, i, fraction);
        double mass = measures_mass_of(&body);
        sum.mass += mass;
        sum.kinetic += mass * vec3_dot(body.velocity, body.velocity) / 2;
        if (timeline->settings.faces.rules.rough)
            sum.turning += mass * square(body.radius * body.spin) / 4;
        sum.potential += mass * gravity * (body.position.y + mode->framing.half.y);
        sum.momentum = vec3_add_scaled(sum.momentum, body.velocity, mass);
        sum.centre = vec3_add_scaled(sum.centre, body.shown, mass);
    }
    sum.centre = vec3_scale(sum.centre, sum.mass > 0 ? 1 / sum.mass : 0);
    return sum;
}

double maxwell_boltzmann(double u, int dimensions) {
    if (dimensions == 2)
        return 2 * u * exp(-u * u);
    return sqrt(54 / PI) * u * u * exp(-1.5 * u * u);
}
