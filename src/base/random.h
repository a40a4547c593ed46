/* Seeded random numbers (SplitMix64). The whole state is one integer, so it is easy to save. */
#pragma once

#include "base/vec.h"

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* Streams with one seed and different numbers are independent of each other. */
Random random_stream(uint64_t seed, uint64_t stream);
uint64_t random_bits(Random *random);
/* Uniform in [low, high). */
double random_between(Random *random, double low, double high);
/* The length of a vector whose two components are normal with this deviation (Box and Muller). */
double random_rayleigh(Random *random, double deviation);
/* Uniform in the box from -half to half. */
Vec3 random_in_box(Random *random, Vec3 half);
/* Unit vectors, uniform over the circle and the sphere. */
Vec2 random_heading(Random *random);
Vec3 random_direction(Random *random);
