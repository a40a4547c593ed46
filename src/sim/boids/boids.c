#include "sim/boids/boids.h"

void boids_set_model(Boids *world, TankModel model) {
    if (model.dt != world->model.dt) {
        world->epoch = boids_time(world);
        world->steps = 0;
    }
    world->model = model;
}

void boids_set_count(Boids *world, size_t count) {
    const double speed = 0.05;
    while (world->boids.count < count) {
        Vec3 position = random_in_box(&world->core.random, TANK_HALF);
        array_push(&world->boids, (Boid){position, vec3_scale(random_direction(&world->core.random), speed)});
    }
    world->boids.count = count;
}

void boids_clear(Boids *world) {
    world->boids.count = world->food.count = 0;
    world->core.clock = world->epoch = world->steps = 0;
    world->roams = false;
    world->predator = (Boid){{-0.45, 0.1, 0}, {0.1, 0, 0}};
}

void boids_free(Boids *world) {
    for (size_t i = 0; i < world->workers.count; i++) {
        kd_search_free(&world->workers.items[i].search);
        array_free(&world->workers.items[i].eaten);
        pairs_free(&world->workers.items[i].pairs);
    }
    array_free(&world->workers);
    array_free(&world->contacts);
    array_free(&world->boids);
    array_free(&world->food);
    array_free(&world->velocities);
    array_free(&world->gridded);
    cube_grid_free(&world->grid);
    kd_tree_free(&world->tree);
    kd_tree_free(&world->food_tree);
}

void boids_snapshot(const Boids *world, Bytes *bytes) {
    bytes_append(bytes, world, offsetof(Boids, boids));
    bytes_append_array(bytes, &world->boids);
    bytes_append_array(bytes, &world->food);
}

void boids_restore(Boids *world, const char *snapshot) {
    bytes_take(&snapshot, world, offsetof(Boids, boids));
    bytes_take_array(&snapshot, &world->boids);
    bytes_take_array(&snapshot, &world->food);
}
