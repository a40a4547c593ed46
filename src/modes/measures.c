#include "modes/measures.h"

static Weighing weighing_of(const Mode *mode, const void *world, const void *rules, double fraction) {
    return (Weighing){mode->instruments->gravity ? mode->instruments->gravity(rules) : 0,
                      -mode_framing(mode, world).half.y, fraction,
                      mode->instruments->trades_spin && mode->instruments->trades_spin(rules)};
}

Measures measures_of_body(const Mode *mode, const void *world, const void *rules, const Body *body) {
    Measures own = {0};
    measures_add(&own, body, weighing_of(mode, world, rules, 1));
    own.centre = body->shown;
    return own;
}

Measures measures_take(const Mode *mode, const void *world, const void *rules, double fraction) {
    Measures sum = mode->instruments->add_up(world, rules, weighing_of(mode, world, rules, fraction));
    sum.centre = vec3_scale(sum.centre, sum.mass > 0 ? 1 / sum.mass : 0);
    sum.temperature =
        sum.kinetic / greater((double)mode->instruments->count(world), 1) * (mode_is_flat(mode) ? 1 : 2.0 / 3);
    return sum;
}

bool mode_body_with_id(const Mode *mode, const void *world, const void *rules, uint32_t id, double fraction,
                       Body *body) {
    size_t count = world ? mode->instruments->count(world) : 0;
    if (id < count && (*body = mode->instruments->body(world, rules, id, fraction)).id == id)
        return true;
    for (size_t i = 0; i < count; i++)
        if ((*body = mode->instruments->body(world, rules, i, fraction)).id == id)
            return true;
    return false;
}

size_t mode_oldest_bodies(const Mode *mode, const void *world, const void *rules, uint32_t first, Body *bodies,
                          size_t most) {
    size_t found = 0;
    for (size_t i = 0, count = world ? mode->instruments->count(world) : 0; i < count; i++) {
        Body body = mode->instruments->body(world, rules, i, 1);
        if (body.id < first || (found == most && body.id > bodies[most - 1].id))
            continue;
        size_t at = found < most ? found++ : most - 1;
        for (; at > 0 && bodies[at - 1].id > body.id; at--)
            bodies[at] = bodies[at - 1];
        bodies[at] = body;
    }
    return found;
}
