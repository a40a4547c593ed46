#include "base/lanes.h"
#include "sim/boids/boids_sums.h"

static inline Vec3 first_three(Doubles lanes) {
    return (Vec3){lanes[0], lanes[1], lanes[2]};
}

/* The neighbours at the same point are those whose distance has become a weight of 0. */
static Vec3 add_partings(const Boids *world, uint32_t slot, KdSearch *search, Vec3 repulsion) {
    enum { LOOKS_PER_PARTING = 256 }; /* more than it costs: a few pushes part a heap as well as many */
    const KdPoint *points = world->tree.points.items;
    size_t looks = 0;
    for (size_t i = 0; i < search->count; i++) {
        if (search->distances_squared.items[i] != 0)
            continue;
        if (search->most_looks > 0 && looks >= search->most_looks) {
            search->thinned = true;
            break;
        }
        looks += LOOKS_PER_PARTING;
        repulsion =
            vec3_add(repulsion, boids_parting(&world->model, points[slot].id, points[search->slots.items[i]].id));
    }
    search->looks += looks;
    return repulsion;
}

NeighbourSums LANES_NAME(boids_sum_neighbours)(const Boids *world, uint32_t slot, KdSearch *search) {
    const KdPoint *points = world->tree.points.items;
    const Vec3 *velocities = world->velocities.items;
    const uint32_t *slots = search->slots.items;
    double *weights = search->distances_squared.items;
    uint32_t count = (uint32_t)search->count;

    /* Each squared distance becomes 1 / distance^3, or 0 for a boid at the same point. */
    unsigned coincident = 0;
    for (uint32_t i = 0; i < count; i += DOUBLE_LANES) {
        Doubles squared = doubles_load(weights + i);
        Longs apart = doubles_at_most(doubles_splat(square(BOIDS_COINCIDENT)), squared);
        doubles_store(weights + i, (Doubles)((Longs)(1 / (squared * doubles_sqrt(squared))) & apart));
        coincident |= longs_mask(~apart) & lanes_first(count - i);
    }

    /* Here the lanes are x, y and z. The fourth is masked off: it would be an id or the next vector's x. */
    const Longs xyz = {-1, -1, -1, 0};
    Doubles own = (Doubles)((Longs)doubles_load(&points[slot]) & xyz);
    Doubles repulsion = {0}, position_sum = {0}, velocity_sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        Doubles position = (Doubles)((Longs)doubles_load(&points[slots[i]]) & xyz);
        repulsion += (own - position) * weights[i];
        position_sum += position;
        velocity_sum += doubles_load(&velocities[slots[i]]);
    }
    NeighbourSums sums = {count, first_three(repulsion), first_three(position_sum), first_three(velocity_sum)};
    search->looks += count;
    if (coincident)
        sums.repulsion = add_partings(world, slot, search, sums.repulsion);
    return sums;
}
