#include "base/random.h"

uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

Random random_stream(uint64_t seed, uint64_t stream) {
    Random mixer = {seed};
    mixer.state = random_bits(&mixer) + stream;
    return (Random){random_bits(&mixer)};
}

double random_between(Random *random, double low, double high) {
    return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}

double random_rayleigh(Random *random, double deviation) {
    return deviation * sqrt(-2 * maths_log(1 - random_between(random, 0, 1)));
}

Vec3 random_in_box(Random *random, Vec3 half) {
    Vec3 point; /* one at a time: C leaves the order within an initialiser open */
    point.x = random_between(random, -half.x, half.x);
    point.y = random_between(random, -half.y, half.y);
    point.z = random_between(random, -half.z, half.z);
    return point;
}

/* By rejection, which serves the disc and the ball alike. */
static Vec3 direction_within(Random *random, Vec3 half) {
    for (;;) {
        Vec3 point = random_in_box(random, half);
        double length_squared = vec3_dot(point, point);
        if (length_squared <= 1 && length_squared > 1e-6)
            return vec3_unit(point);
    }
}

Vec2 random_heading(Random *random) {
    return vec2_from_vec3(direction_within(random, (Vec3){1, 1, 0}));
}

Vec3 random_direction(Random *random) {
    return direction_within(random, vec3_splat(1));
}
