#include "sim/boids/boids_grid.h"

#include "base/lanes.h"

enum { BATCH = 256 }; /* pairs weighed before any is added, so that no addition waits for a square root */

static inline void add_to(Padded *sum, Doubles more) {
    doubles_store(sum, doubles_load(sum) + more);
}

/* Finds 1 / distance^3 for each pair; or 0 for one that is out of sight after all, or at one point. The square roots
 * have a loop to themselves, which is short enough for the processor to overlap them. */
static inline void weigh(const Boids *world, const uint32_t *a, const uint32_t *b, size_t count, double *weights) {
    const GriddedBoid *boids = world->gridded.items;
    const double limit = square(world->model.radius);
    for (size_t first = 0; first < count; first += DOUBLE_LANES) {
        Doubles squares[DOUBLE_LANES];
        for (size_t i = first; i < first + DOUBLE_LANES; i++) {
            Doubles offset = doubles_load(&boids[a[i]].position) - doubles_load(&boids[b[i]].position);
            squares[i - first] = offset * offset;
        }
        doubles_store(&weights[first], doubles_sums(squares[0], squares[1], squares[2], squares[3]));
    }
    for (size_t first = 0; first < count; first += DOUBLE_LANES) {
        Doubles squared = doubles_load(&weights[first]);
        Longs usual = doubles_at_most(squared, doubles_splat(limit)) &
                      doubles_at_most(doubles_splat(square(BOIDS_COINCIDENT)), squared);
        doubles_store(&weights[first], (Doubles)((Longs)(1 / (squared * doubles_sqrt(squared))) & usual));
    }
}

/* Adds the run of pairs that begins at `i` and shares its first boid, and returns where that ends. */
static inline size_t add_run(Boids *world, const uint32_t *a, const uint32_t *b, size_t i, size_t count,
                             const double *weights) {
    GriddedBoid *boids = world->gridded.items;
    uint32_t slot = a[i];
    Doubles position = doubles_load(&boids[slot].position), velocity = doubles_load(&boids[slot].velocity);
    Doubles repulsions = {0}, positions = {0}, velocities = {0};
    for (; i < count && a[i] == slot; i++) {
        GriddedBoid *other = &boids[b[i]];
        Doubles others = doubles_load(&other->position), repulsion = (position - others) * weights[i];
        if (__builtin_expect(weights[i] <= 0, false)) {
            if (vec3_distance_squared(boids[slot].position.xyz, other->position.xyz) > square(world->model.radius))
                continue;
            Vec3 parting = boids_parting(&world->model, world->grid.order.items[slot], world->grid.order.items[b[i]]);
            repulsion = (Doubles){parting.x, parting.y, parting.z, 0};
        }
        repulsions += repulsion;
        positions += others;
        velocities += doubles_load(&other->velocity);
        add_to(&other->repulsion, -repulsion);
        add_to(&other->positions, position);
        add_to(&other->velocities, velocity);
    }
    add_to(&boids[slot].repulsion, repulsions);
    add_to(&boids[slot].positions, positions);
    add_to(&boids[slot].velocities, velocities);
    return i;
}

void LANES_NAME(boids_sum_pairs)(Boids *world, const Pairs *pairs) {
    for (size_t first = 0; first < pairs->count; first += BATCH) {
        const uint32_t *a = pairs->a.items + first, *b = pairs->b.items + first;
        size_t count = pairs->count - first < BATCH ? pairs->count - first : BATCH;
        double weights[BATCH];
        weigh(world, a, b, count, weights);
        for (size_t i = 0; i < count;)
            i = add_run(world, a, b, i, count, weights);
    }
}
