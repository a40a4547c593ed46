/* Random places in a cube for spheres that must not overlap. */
#pragma once

#include "base/array.h"
#include "base/random.h"

typedef struct {
    Vec3 centre;
    double radius;
    uint32_t next; /* in its cell's list, plus one */
} Scattered;

typedef struct {
    double half;
    int side;
    Indices first; /* by cell, plus one */
    ARRAY(Scattered) placed;
} Scatter;

/* Prepares for about `count` spheres in [-half, half] cubed. */
Scatter scatter_begin(double half, size_t count, double largest_radius);
/* A free place, uniformly at random. If the cube is so full that many tries find none, one that overlaps. */
Vec3 scatter_place(Scatter *scatter, Random *random, double radius);
void scatter_end(Scatter *scatter);
