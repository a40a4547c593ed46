#include "sim/boids/boids_sums.h"

#include "base/threads.h"

/* With fewer boids or layers the tree is as fast. With fuller cells it is faster, and the pairs could be very many. */
enum { LEAST_BOIDS = 500, LEAST_LAYERS = 8, MOST_CELLMATES = 40 };
enum { LEAST_STRETCH = 2, MOST_STRETCHES_EACH = 4 }; /* several each, as the other cores may be busy painting */
enum { LOOKS_PER_PAIR = 8 };                         /* what a pair costs, in the tree's unit of work */

bool boids_grid_build(Boids *world) {
    size_t count = world->boids.count;
    double reach = world->model.radius / 2;
    CubeGrid *grid = &world->grid;
    if (count < LEAST_BOIDS || LEAST_LAYERS * reach > TANK_HALF.x)
        return false;
    array_resize(&grid->blobs, count);
    OMP_PARALLEL(for schedule(static))
    for (size_t id = 0; id < count; id++) {
        /* The layers go along the tank's length. Boids can start outside it, where floats could not tell them apart. */
        Vec3 at = vec3_confine(world->boids.items[id].position, TANK_HALF);
        grid->blobs.items[id] = blob_at((Vec3){at.y, at.z, at.x}, reach);
    }
    cube_grid_build(grid, TANK_HALF.x, reach);
    double cellmates = 0;
    for (size_t cell = 0; cell + 1 < grid->starts.count; cell++)
        cellmates += square(grid->starts.items[cell + 1] - grid->starts.items[cell]);
    return cellmates * grid->span <= MOST_CELLMATES * (double)count;
}

/* The first slot of a layer, which may be past the last. */
static size_t start_of(const Boids *world, int layer) {
    return cube_grid_layer_start(&world->grid, int_lesser(layer, world->grid.side));
}

static void fetch_boids(Boids *world, size_t first, size_t end) {
    enum { AHEAD = 16 };
    const uint32_t *ids = world->grid.order.items;
    const Boid *boids = world->boids.items;
    GriddedBoid *gridded = world->gridded.items;
    for (size_t slot = first; slot < end; slot++) {
        const Boid *ahead = &boids[ids[slot + AHEAD < end ? slot + AHEAD : slot]], *boid = &boids[ids[slot]];
        __builtin_prefetch(&ahead->position.x);
        __builtin_prefetch(&ahead->velocity.z);
        gridded[slot].position = (Padded){boid->position, 1};
        gridded[slot].velocity = (Padded){boid->velocity, 0};
        gridded[slot].repulsion = gridded[slot].positions = gridded[slot].velocities = (Padded){0};
    }
}

static void sum_layer(Boids *world, int layer, BoidWorker *worker) {
    LANES_CALL(cube_grid_pairs)(&world->grid, layer, &worker->pairs);
    LANES_CALL(boids_sum_pairs)(world, &worker->pairs);
    worker->search.looks += LOOKS_PER_PAIR * worker->pairs.count;
}

/* An odd layer comes after the even ones on each side of it, and so completes itself and the next. */
static bool finish_layer(Boids *world, const BoidRules *rules, GriddedStepper *step, int odd, BoidWorker *worker) {
    if (odd < world->grid.side)
        sum_layer(world, odd, worker);
    return step(world, rules, start_of(world, odd == 1 ? 0 : odd), start_of(world, odd + 2), worker);
}

/* The even layers are dealt out in stretches, and the odd layers between two stretches are left until last. Each sum
 * has the even layer's pairs before the odd one's, whatever the threads. */
bool boids_grid_step(Boids *world, const BoidRules *rules, GriddedStepper *step) {
    const int evens = (world->grid.side + 1) / 2, threads = threads_granted();
    const int stretches =
        threads == 1 ? 1 : int_clamp(evens / LEAST_STRETCH / threads, 1, MOST_STRETCHES_EACH) * threads;
    array_resize(&world->gridded, world->boids.count);
    bool sound = true;
    OMP_PARALLEL_LONG(reduction(& : sound)) {
        BoidWorker *worker = &world->workers.items[threads_index()];
        OMP(for schedule(dynamic))
        for (int stretch = 0; stretch < stretches; stretch++) {
            int first = 2 * (evens * stretch / stretches), end = 2 * (evens * (stretch + 1) / stretches);
            for (int even = first; even < end; even += 2) {
                threads_give_way();
                fetch_boids(world, start_of(world, even), start_of(world, even + 2));
                sum_layer(world, even, worker);
                if (even > first)
                    sound &= finish_layer(world, rules, step, even - 1, worker);
            }
        }
        OMP(for schedule(dynamic) nowait)
        for (int stretch = 0; stretch < stretches; stretch++) {
            int first = 2 * (evens * stretch / stretches), end = 2 * (evens * (stretch + 1) / stretches);
            if (end > first)
                sound &= finish_layer(world, rules, step, end - 1, worker);
        }
    }
    return sound;
}
