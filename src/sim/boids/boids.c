/* Keeping the tank. The motion of the boids is in boids_step.c. */
#include "sim/boids/boids.h"

#include "base/invariant.h"

/* The live tank's budget, in looks. */
enum {
    LOOKS_PER_TICK = 150000000, /* past this it takes no more steps */
    LOOKS_PER_STEP = 100000000, /* shared out among the boids, */
    LEAST_LOOKS_EACH = 2048,    /* but each gets what a boid in a large, ordinary flock needs */
    LOOKS_TO_MOVE = 75,         /* a boid or a piece of food, apart from any search */
    MOVES_PER_STEP = 100,       /* what even an empty step costs */
};

/* The whole steps that the clock has passed. A dt such as 0.033333334 or 0.0167 means a whole number of steps a second,
 * so those fall due as meant, though never before they are the nearest, which is the step that fishtank would write. */
static double steps_due(const Boids *world) {
    const double rounding = 1e-9, rounding_of_dt = 0.005;
    double seconds = world_seconds(&world->core) - world->epoch, steps = seconds / world->model.dt;
    double rate = round(1 / world->model.dt);
    double meant =
        fabs(rate * world->model.dt - 1) < rounding_of_dt ? lesser(floor(seconds * rate + rounding), round(steps)) : 0;
    return greater(floor(steps + rounding), meant);
}

bool boids_tick(Boids *world, const BoidRules *rules) {
    world->contacts.count = 0;
    world->core.clock++;
    double due = steps_due(world) - world->steps;
    size_t looks_each = (size_t)greater(LOOKS_PER_STEP / (double)(world->boids.count + 1), LEAST_LOOKS_EACH);
    BoidEffort effort = {0};
    bool sound = true;
    long done = 0;
    for (; (double)done < due && sound && effort.looks < LOOKS_PER_TICK; done++) {
        effort.looks += LOOKS_TO_MOVE * (world->boids.count + world->food.count + MOVES_PER_STEP);
        sound = boids_step_within(world, rules, looks_each, &effort);
    }
    INVARIANT(world->boids.count <= MAX_BODIES && world->steps >= 0);
    bool behind = sound && (double)done < due;
    world->core.slowed = behind || effort.thinned;
    if (behind)
        world->core.clock = boids_time(world) * TICKS_PER_SECOND;
    return sound;
}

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
