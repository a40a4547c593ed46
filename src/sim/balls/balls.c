#include "sim/balls/balls.h"

#include "sim/scatter.h"

#define LARGEST_RADIUS 10.0
#define FULLEST 0.1

double balls_radius_for(size_t count) {
    double box = 8 * BALLS_HALF_WIDTH * square(BALLS_HALF_WIDTH);
    return lesser(LARGEST_RADIUS, maths_cbrt(FULLEST * box / (4 * PI / 3 * (double)count)));
}

double balls_sub_steps(double speed, double radius) {
    return greater(ceil(2 * speed / radius), 1);
}

void balls_restart(Balls *world, size_t count) {
    world->radius = balls_radius_for(count);
    array_resize(&world->balls, count);
    Scatter scatter = scatter_begin(BALLS_HALF_WIDTH, count, world->radius);
    for (size_t i = 0; i < count; i++) {
        Vec3 position = scatter_place(&scatter, &world->core.random, world->radius);
        world->balls.items[i] = (Ball){position, random_direction(&world->core.random), {0}};
    }
    scatter_end(&scatter);
}

void balls_free(Balls *world) {
    array_free(&world->balls);
    array_free(&world->contacts);
    array_free(&world->touching);
    array_free(&world->spare);
    for (size_t i = 0; i < world->workers.count; i++) {
        pairs_free(&world->workers.items[i].pairs);
        array_free(&world->workers.items[i].near);
        array_free(&world->workers.items[i].touching);
        array_free(&world->workers.items[i].by_walls);
    }
    array_free(&world->workers);
    cube_grid_free(&world->grid);
}

void balls_snapshot(const Balls *world, Bytes *bytes) {
    bytes_append(bytes, &world->core, sizeof world->core);
    bytes_append(bytes, &world->radius, sizeof world->radius);
    bytes_append_array(bytes, &world->balls);
}

void balls_restore(Balls *world, const char *snapshot) {
    bytes_take(&snapshot, &world->core, sizeof world->core);
    bytes_take(&snapshot, &world->radius, sizeof world->radius);
    bytes_take_array(&snapshot, &world->balls);
}
