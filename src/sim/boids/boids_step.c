/* One step of the boids. Every force comes from the state before the step. */
#include "base/threads.h"
#include "sim/boids/boids_extras.h"
#include "sim/boids/boids_food.h"
#include "sim/boids/boids_grid.h"
#include "sim/boids/boids_roam.h"

#define DIVERGED_SPEED 1e12
enum { WORTH_THREADS = 400, LEAVES_AT_ONCE = 16 };

/* For the parts of a boid's step. Passed between functions its vectors go through memory, where reading two numbers
 * that were written one by one stalls: that was most of the step's time. */
#define IN_REGISTERS __attribute__((always_inline)) static inline

IN_REGISTERS BoidForces flocking_forces(const Boids *world, const BoidRules *rules, Boid boid, NeighbourSums sums) {
    const TankModel *model = &world->model;
    BoidForces forces = {0};
    if (extras_are_on(rules))
        forces.extras = vec3_scale(extras_acceleration(world, rules, boid), model->mass);
    if (sums.count == 0)
        return forces;
    double per_neighbour = 1 / (double)(sums.count + rules->divides_by_one_more);
    if (rules->avoid)
        forces.avoid = vec3_scale(sums.repulsion, model->collision);
    /* At the very centre of its neighbours, all that is left of the offset is rounding, which points nowhere. */
    Vec3 to_centre = vec3_sub(vec3_scale(sums.positions, per_neighbour), boid.position);
    if (rules->centre && vec3_dot(to_centre, to_centre) > 1e-30)
        forces.centre = vec3_scale(to_centre, model->centering / vec3_length(to_centre));
    if (rules->match)
        forces.match = vec3_scale(vec3_sub(vec3_scale(sums.velocities, per_neighbour), boid.velocity), model->matching);
    return forces;
}

/* Adds the forces that depend on the nearest piece of food, which is NULL if there is none. */
IN_REGISTERS void add_appetites(const Boids *world, const BoidRules *rules, uint32_t id, Boid boid, const Vec3 *food,
                                BoidForces *forces) {
    const TankModel *model = &world->model;
    double distance = INFINITY;
    if (food) {
        Vec3 offset = vec3_sub(*food, boid.position);
        distance = vec3_length(offset);
        bool in_range = rules->food_range <= 0 || distance <= rules->food_range;
        forces->hunger = vec3_scale(vec3_unit(offset), in_range ? model->hunger : 0);
    }
    if (world->roams) {
        Vec3 habits = roam_acceleration(world, id, boid, vec3_scale(forces->hunger, 1 / model->mass), distance);
        forces->extras = vec3_add_scaled(forces->extras, habits, model->mass);
    }
}

/* Where the nearest piece is, or NULL. The boid eats it once it is in reach. */
IN_REGISTERS const Vec3 *seek_food(const Boids *world, const BoidRules *rules, uint32_t id, Vec3 position,
                                   BoidWorker *worker) {
    if (rules->ignores_food || world->food_tree.points.count == 0)
        return NULL;
    LANES_CALL(kd_tree_nearest)(&world->food_tree, position, UINT32_MAX, 1, INFINITY, &worker->search);
    const KdPoint *piece = &world->food_tree.points.items[worker->search.slots.items[0]];
    if (worker->search.distances_squared.items[0] <= square(2 * world->model.size))
        array_push(&worker->eaten, (Keyed){piece->id, id});
    return &piece->position;
}

IN_REGISTERS void stay_within(double half, double *position, double *velocity) {
    if (fabs(*position) > half) {
        *position = copysign(half, *position);
        *velocity = -*velocity;
    }
}

IN_REGISTERS Boid swim(const Boids *world, const BoidRules *rules, Boid boid, const BoidForces *forces) {
    const TankModel *model = &world->model;
    Vec3 force = vec3_add(vec3_add(vec3_add(forces->avoid, forces->centre), forces->match),
                          vec3_add(forces->hunger, forces->extras));
    boid.velocity = vec3_scale(vec3_add_scaled(boid.velocity, force, model->dt / model->mass), model->damping);
    boid.position = vec3_add_scaled(boid.position, boid.velocity, model->dt);
    if (rules->obstacles)
        boid = extras_keep_out_of_obstacles(world, boid);
    stay_within(TANK_HALF.x, &boid.position.x, &boid.velocity.x);
    stay_within(TANK_HALF.y, &boid.position.y, &boid.velocity.y);
    stay_within(TANK_HALF.z, &boid.position.z, &boid.velocity.z);
    return boid;
}

IN_REGISTERS bool step_boid(Boids *world, const BoidRules *rules, uint32_t id, Boid boid, NeighbourSums sums,
                            BoidWorker *worker) {
    BoidForces forces = flocking_forces(world, rules, boid, sums);
    add_appetites(world, rules, id, boid, seek_food(world, rules, id, boid.position, worker), &forces);
    Boid moved = swim(world, rules, boid, &forces);
    bool sound = vec3_dot(moved.velocity, moved.velocity) < square(DIVERGED_SPEED);
    world->boids.items[id] = sound ? moved : (Boid){boid.position, vec3_splat(0)};
    return sound;
}

static bool heeds_all(const Boids *world) {
    return world->model.num_neighbors == 0 || world->model.num_neighbors >= (double)world->boids.count;
}

/* Steps the boids of one leaf. The old state is read from the tree, so the new can be written at once. */
static bool step_leaf(Boids *world, const BoidRules *rules, const KdNode *leaf, BoidWorker *worker) {
    const TankModel *model = &world->model;
    const KdTree *tree = &world->tree;
    KdSearch *search = &worker->search;
    size_t wanted = heeds_all(world) ? 0 : (size_t)model->num_neighbors - 1;
    bool sound = true;
    if (heeds_all(world))
        LANES_CALL(kd_tree_gather)(tree, leaf, model->radius, search);
    else
        LANES_CALL(kd_tree_guess)(tree, leaf, wanted, model->radius, search);
    for (uint32_t slot = leaf->begin; slot < leaf->end; slot++) {
        Boid boid = {tree->points.items[slot].position, world->velocities.items[slot]};
        if (heeds_all(world))
            LANES_CALL(kd_tree_within)(tree, slot, model->radius, search);
        else
            LANES_CALL(kd_tree_nearest_to_slot)(tree, slot, wanted, model->radius, search);
        NeighbourSums sums = LANES_CALL(boids_sum_neighbours)(world, slot, search);
        sound &= step_boid(world, rules, tree->points.items[slot].id, boid, sums, worker);
    }
    return sound;
}

static void sort_into_tree(Boids *world) {
    size_t count = world->boids.count;
    const Boid *boids = world->boids.items;
    array_resize(&world->tree.points, count);
    array_resize(&world->velocities, count + 1); /* the kernel reads one number past the last */
    world->velocities.items[count] = vec3_splat(0);
    OMP_PARALLEL(for if (count >= WORTH_THREADS))
    for (size_t id = 0; id < count; id++)
        world->tree.points.items[id] = (KdPoint){boids[id].position, (uint32_t)id};
    kd_tree_build(&world->tree);
    OMP_PARALLEL(for if (count >= WORTH_THREADS))
    for (size_t slot = 0; slot < count; slot++)
        world->velocities.items[slot] = boids[world->tree.points.items[slot].id].velocity;
}

static bool step_by_tree(Boids *world, const BoidRules *rules) {
    sort_into_tree(world);
    const KdTree *tree = &world->tree;
    bool sound = true;
    OMP_PARALLEL_LONG(for schedule(dynamic, LEAVES_AT_ONCE) reduction(& : sound) if (world->boids.count >= WORTH_THREADS))
    for (size_t i = 0; i < tree->leaves.count; i++)
        sound &=
            step_leaf(world, rules, &tree->nodes.items[tree->leaves.items[i]], &world->workers.items[threads_index()]);
    return sound;
}

static bool step_gridded(Boids *world, const BoidRules *rules, size_t first, size_t end, BoidWorker *worker) {
    bool sound = true;
    for (size_t slot = first; slot < end; slot++) {
        const GriddedBoid *own = &world->gridded.items[slot];
        NeighbourSums sums = {(uint32_t)own->positions.fourth, own->repulsion.xyz, own->positions.xyz,
                              own->velocities.xyz};
        sound &= step_boid(world, rules, world->grid.order.items[slot], (Boid){own->position.xyz, own->velocity.xyz},
                           sums, worker);
    }
    return sound;
}

bool boids_step_within(Boids *world, const BoidRules *rules, size_t most_looks, BoidEffort *effort) {
    while (world->workers.count < (size_t)threads_count())
        array_push(&world->workers, (BoidWorker){0});
    for (size_t i = 0; i < world->workers.count; i++) {
        KdSearch *search = &world->workers.items[i].search;
        search->most_looks = most_looks;
        search->looks = 0;
        search->thinned = false;
    }
    food_begin_step(world);
    bool sound = heeds_all(world) && boids_grid_build(world) ? boids_grid_step(world, rules, step_gridded)
                                                             : step_by_tree(world, rules);
    if (rules->predator)
        extras_move_predator(world, rules);
    food_end_step(world, rules);
    world->steps++;
    for (size_t i = 0; i < world->workers.count; i++) {
        effort->looks += world->workers.items[i].search.looks;
        effort->thinned |= world->workers.items[i].search.thinned;
    }
    return sound;
}

bool boids_step(Boids *world, const BoidRules *rules) {
    return boids_step_within(world, rules, 0, &(BoidEffort){0});
}

typedef struct {
    double distance_squared;
    uint32_t id;
} Seen;

static int compare_seen(const void *first, const void *second) {
    const Seen *a = first, *b = second;
    if (a->distance_squared != b->distance_squared)
        return a->distance_squared < b->distance_squared ? -1 : 1;
    return a->id < b->id ? -1 : 1;
}

BoidForces boids_explain(const Boids *world, const BoidRules *rules, uint32_t id, Indices *neighbours) {
    const Boid *boids = world->boids.items;
    ARRAY(Seen) seen = {0};
    array_reserve(&seen, 1);
    for (uint32_t other = 0; other < world->boids.count; other++) {
        double distance_squared = vec3_distance_squared(boids[other].position, boids[id].position);
        if (other != id && distance_squared <= square(world->model.radius))
            array_push(&seen, (Seen){distance_squared, other});
    }
    qsort(seen.items, seen.count, sizeof(Seen), compare_seen);
    NeighbourSums sums = {.count = world->model.num_neighbors > 0
                                       ? (size_t)lesser(world->model.num_neighbors - 1, (double)seen.count)
                                       : seen.count};
    neighbours->count = 0;
    for (size_t i = 0; i < sums.count; i++) {
        Boid other = boids[seen.items[i].id];
        double distance = sqrt(seen.items[i].distance_squared);
        Vec3 repulsion = distance < BOIDS_COINCIDENT ? boids_parting(&world->model, id, seen.items[i].id)
                                                     : vec3_scale(vec3_sub(boids[id].position, other.position),
                                                                  1 / (distance * square(distance)));
        sums.repulsion = vec3_add(sums.repulsion, repulsion);
        sums.positions = vec3_add(sums.positions, other.position);
        sums.velocities = vec3_add(sums.velocities, other.velocity);
        array_push(neighbours, seen.items[i].id);
    }
    array_free(&seen);

    BoidForces forces = flocking_forces(world, rules, boids[id], sums);
    double nearest = INFINITY;
    const Vec3 *food = NULL;
    for (size_t i = 0; i < world->food.count && !rules->ignores_food; i++) {
        const Food *piece = &world->food.items[i];
        if (piece->entered && vec3_distance_squared(piece->position, boids[id].position) < nearest) {
            nearest = vec3_distance_squared(piece->position, boids[id].position);
            food = &piece->position;
        }
    }
    add_appetites(world, rules, id, boids[id], food, &forces);
    return forces;
}
