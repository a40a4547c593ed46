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
