#include "base/lanes.h"
#include "sim/boids/boids_sums.h"

static inline Vec3 first_three(Doubles lanes) {
    return (Vec3){lanes[0], lanes[1], lanes[2]};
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
        Longs apart = (Longs)(squared >= square(BOIDS_COINCIDENT));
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
    for (uint32_t i = 0; coincident && i < count; i++)
        if (weights[i] == 0)
            sums.repulsion =
                vec3_add(sums.repulsion, boids_parting(&world->model, points[slot].id, points[slots[i]].id));
    return sums;
}
