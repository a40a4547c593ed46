#include "timeline/measures.h"

static Weighing weighing_of(const Mode *mode, const void *rules, double fraction) {
    return (Weighing){mode->instruments->gravity ? mode->instruments->gravity(rules) : 0, -mode->framing.half.y,
                      fraction, mode->instruments->trades_spin && mode->instruments->trades_spin(rules)};
}

Measures measures_of_body(const Mode *mode, const void *rules, const Body *body) {
    Measures own = {0};
    measures_add(&own, body, weighing_of(mode, rules, 1));
    own.centre = body->shown;
    return own;
}

Measures measures_take(const Mode *mode, const void *world, const void *rules, double fraction) {
    Measures sum = mode->instruments->add_up(world, rules, weighing_of(mode, rules, fraction));
    sum.centre = vec3_scale(sum.centre, sum.mass > 0 ? 1 / sum.mass : 0);
    sum.temperature =
        sum.kinetic / greater((double)mode->instruments->count(world), 1) * (mode_is_flat(mode) ? 1 : 2.0 / 3);
    return sum;
}

double maxwell_boltzmann(double u, int dimensions) {
    if (dimensions == 2)
        return 2 * u * maths_exp(-u * u);
    return sqrt(54 / PI) * u * u * maths_exp(-1.5 * u * u);
}
