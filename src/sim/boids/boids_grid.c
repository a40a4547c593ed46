#include "sim/boids/boids_grid.h"

#include "base/threads.h"

/* With fewer boids or layers the tree is as fast. With fuller cells it is faster, and the pairs could be very many. */
enum { LEAST_BOIDS = 500, LEAST_LAYERS = 8, MOST_CELLMATES = 40 };
enum { LOOKS_PER_PAIR = 8 }; /* what a pair costs, in the tree's unit of work */

static bool build_grid(Boids *world) {
    size_t count = world->boids.count;
    double reach = world->model.radius / 2;
    CubeGrid *grid = &world->grid;
    if (count < LEAST_BOIDS || LEAST_LAYERS * reach > TANK_HALF.x)
        return false;
    array_resize(&grid->blobs, count);
    OMP(parallel for schedule(static))
    for (size_t id = 0; id < count; id++) {
        /* The layers go along the tank's length. Boids can start outside it, where floats could not tell them apart. */
        Vec3 at = vec3_confine(world->boids.items[id].position, TANK_HALF);
        grid->blobs.items[id] = blob_at((Vec3){at.y, at.z, at.x}, reach);
    }
    cube_grid_build(grid, TANK_HALF.x, reach);
    double cellmates = 0;
    for (size_t cell = 0; cell + 1 < grid->starts.count; cell++)
        cellmates += square(grid->starts.items[cell + 1] - grid->starts.items[cell]);
    return cellmates <= MOST_CELLMATES * (double)count;
}

bool boids_grid_sum(Boids *world) {
    if (!build_grid(world))
        return false;
    const CubeGrid *grid = &world->grid;
    array_resize(&world->gridded, world->boids.count);
    OMP(parallel)
    {
        OMP(for)
        for (size_t slot = 0; slot < world->gridded.count; slot++) {
            Boid boid = world->boids.items[grid->order.items[slot]];
            world->gridded.items[slot] = (GriddedBoid){.position = {boid.position, 1}, .velocity = {boid.velocity, 0}};
        }
        /* Layers two apart share no boid, so the order of each sum is the same on any number of threads. */
        BoidWorker *worker = &world->workers.items[threads_index()];
        Pairs *pairs = &worker->pairs;
        for (int parity = 0; parity < 2; parity++) {
            OMP(for) /* in even shares, like the loops before and after, so that boids stay in one core's cache */
            for (int layer = parity; layer < grid->side; layer += 2) {
                LANES_CALL(cube_grid_pairs)(grid, layer, pairs);
                LANES_CALL(boids_sum_pairs)(world, pairs);
                worker->search.looks += LOOKS_PER_PAIR * pairs->count;
            }
        }
    }
    return true;
}
