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
    Indices first;        /* by cell, plus one */
    uint32_t first_large; /* likewise, of those that are too large for the cells */
    ARRAY(Scattered) placed;
    int64_t looks_left; /* how many more distances it may work out; each sphere brings some */
} Scatter;

/* Prepares for about `count` spheres in [-half, half] cubed. A few may be larger than `largest_radius`. */
Scatter scatter_begin(double half, size_t count, double largest_radius);
/* A free place, uniformly at random. If many tries find none, or the search has become too long, as it does in a full
 * cube, a place that may overlap. */
Vec3 scatter_place(Scatter *scatter, Random *random, double radius);
void scatter_end(Scatter *scatter);
