#include "sim/boids/boids_step.h"

#include "base/invariant.h"
#include "base/threads.h"
#include "sim/boids/boids_sums.h"

/* For the parts of a boid's step. Passed between functions its vectors go through memory, where reading two numbers
 * that were written one by one stalls: that was most of the step's time. */
#define IN_REGISTERS __attribute__((always_inline)) static inline

/* ---- What the live tank can add ---- */

#define FRIGHT_RANGE 0.13
#define FRIGHT 1.2 /* the acceleration away from a threat at no distance */
#define OBSTACLE_RANGE 0.06
#define CURRENT_SPEED 0.16
#define WATER_GRIP 0.8 /* how fast, per second, a boid takes up the water's velocity */
#define PREDATOR_SPEED 0.15
#define PREDATOR_TURN 0.25

static bool extras_are_on(const BoidRules *rules) {
    return rules->predator || rules->obstacles || rules->current || rules->fear;
}

const Obstacle *extras_obstacles(const Boids *world) {
    static const Obstacle floats[TANK_OBSTACLES] = {
        {{-0.24, -0.04, 0.0}, 0.07, 1}, {{0.05, -0.17, 0.02}, 0.08, 1}, {{0.27, 0.07, -0.02}, 0.055, 1}};
    static const Obstacle rocks[TANK_OBSTACLES] = {
        {{-0.22, -0.25, -0.01}, 0.09, 2.3}, {{0.03, -0.25, 0.035}, 0.065, 1.15}, {{0.25, -0.25, -0.015}, 0.085, 1.6}};
    return world->roams ? rocks : floats;
}

Vec3 extras_offset_from(const Obstacle *obstacle, Vec3 point) {
    Vec3 offset = vec3_sub(point, obstacle->centre);
    offset.y /= obstacle->stretch;
    return offset;
}

Vec3 extras_current_at(Vec3 position) {
    /* The curl of the stream function u (1 - u^2) (1 - w^2), where u and w run from -1 to 1 across the tank. */
    double u = position.x / TANK_HALF.x, w = position.y / TANK_HALF.y;
    Vec3 curl = {-2 * w * u * (1 - u * u), -(1 - 3 * u * u) * (1 - w * w) * TANK_HALF.y / TANK_HALF.x, 0};
    return vec3_scale(curl, CURRENT_SPEED);
}

/* For a boid that is `away` from the centre of a ball: strongest at its surface, and nothing at `range` beyond. */
static Vec3 shun(Vec3 away, double radius, double range) {
    if (vec3_dot(away, away) >= square(radius + range))
        return vec3_splat(0);
    return vec3_scale(vec3_unit(away), FRIGHT * lesser(1 - (vec3_length(away) - radius) / range, 1));
}

/* What the extras that are on do to a boid. It is an acceleration, so that they suit tank files of any mass. */
static Vec3 extras_acceleration(const Boids *world, const BoidRules *rules, Boid boid) {
    Vec3 sum = {0, 0, 0};
    if (rules->predator)
        sum = vec3_add(sum, shun(vec3_sub(boid.position, world->predator.position), 0, FRIGHT_RANGE));
    if (rules->fear && world->has_pointer) {
        Vec3 pointer = {world->pointer.x, world->pointer.y, boid.position.z}; /* it looms at every depth */
        sum = vec3_add(sum, shun(vec3_sub(boid.position, pointer), 0, FRIGHT_RANGE));
    }
    const Obstacle *obstacles = extras_obstacles(world);
    double dislike = world->roams ? 0.2 : 0.4; /* food lies at the foot of a rock, and hunger has to win there */
    for (int i = 0; rules->obstacles && i < TANK_OBSTACLES; i++)
        sum = vec3_add_scaled(
            sum, shun(extras_offset_from(&obstacles[i], boid.position), obstacles[i].radius, OBSTACLE_RANGE), dislike);
    if (rules->current)
        sum = vec3_add_scaled(sum, vec3_sub(extras_current_at(boid.position), boid.velocity),
                              lesser(WATER_GRIP, 1 / world->model.dt));
    return sum;
}

/* Puts a boid that is inside an obstacle back on its surface. */
static Boid extras_keep_out_of_obstacles(const Boids *world, Boid boid) {
    for (int i = 0; i < TANK_OBSTACLES; i++) {
        const Obstacle *obstacle = &extras_obstacles(world)[i];
        Vec3 away = extras_offset_from(obstacle, boid.position);
        if (world->roams)
            away.y = greater(away.y, 0); /* there is no way out under a rock */
        if (vec3_dot(away, away) >= square(obstacle->radius))
            continue;
        Vec3 normal = vec3_dot(away, away) > 0 ? vec3_unit(away) : (Vec3){0, 1, 0};
        Vec3 stretched = {normal.x, normal.y * obstacle->stretch, normal.z};
        boid.position = vec3_add_scaled(obstacle->centre, stretched, obstacle->radius);
        boid.velocity = vec3_add_scaled(boid.velocity, normal, -lesser(vec3_dot(boid.velocity, normal), 0));
    }
    return boid;
}

/* The predator swims after the nearest boid. It never catches one. */
static void extras_move_predator(Boids *world, const BoidRules *rules) {
    Boid *predator = &world->predator;
    Vec3 prey = vec3_splat(0);
    for (size_t id = 0; id < world->boids.count; id++) {
        Vec3 other = world->boids.items[id].position;
        if (id == 0 ||
            vec3_distance_squared(other, predator->position) < vec3_distance_squared(prey, predator->position))
            prey = other;
    }
    Vec3 turned = vec3_add_scaled(predator->velocity, vec3_unit(vec3_sub(prey, predator->position)),
                                  PREDATOR_TURN * world->model.dt);
    predator->velocity = vec3_scale(vec3_unit(turned), PREDATOR_SPEED);
    predator->position = vec3_add_scaled(predator->position, predator->velocity, world->model.dt);
    if (rules->obstacles)
        *predator = extras_keep_out_of_obstacles(world, *predator);
    predator->position = vec3_confine(predator->position, vec3_scale(TANK_HALF, 0.9));
}

#define USUAL_SINKING 0.01
#define JOSTLE 0.0005 /* the most that a piece's x and z velocity change in a step */

/* ---- Food: particles that enter on time, sink, drift and settle ---- */

/* Lets in the pieces that are due, and builds the tree of all that are in the tank. */
static void food_begin_step(Boids *world) {
    const double rounding = 1e-9;
    double now = boids_time(world) + rounding * world->model.dt;
    world->food_tree.points.count = 0;
    for (size_t i = 0; i < world->food.count; i++) {
        Food *piece = &world->food.items[i];
        piece->entered |= piece->time <= now;
        if (piece->entered)
            array_push(&world->food_tree.points, (KdPoint){vec3_confine(piece->position, TANK_HALF), (uint32_t)i});
    }
    if (world->food_tree.points.count > 0)
        kd_tree_build(&world->food_tree);
}

static void sink(Food *piece, Random *random, double dt) {
    if (piece->position.y <= -TANK_HALF.y) {
        piece->velocity = vec3_splat(0);
    } else {
        piece->velocity.x += random_between(random, -JOSTLE, JOSTLE);
        piece->velocity.z += random_between(random, -JOSTLE, JOSTLE);
        if (piece->velocity.y >= 0)
            piece->velocity.y = -USUAL_SINKING;
    }
    piece->position = vec3_confine(vec3_add_scaled(piece->position, piece->velocity, dt), TANK_HALF);
}

/* Inside a rock it would be out of reach, and the school would wait by it for ever. */
static void slide_off_rocks(const Boids *world, Food *piece) {
    Boid moved = {piece->position, piece->velocity};
    moved = extras_keep_out_of_obstacles(world, moved);
    piece->position = moved.position;
}

/* Removes what the workers' boids have eaten, and moves the rest. Food slides off rocks. */
static void food_end_step(Boids *world, const BoidRules *rules) {
    for (size_t i = 0; i < world->workers.count; i++) {
        for (KeyedArray *eaten = &world->workers.items[i].eaten; eaten->count > 0;) {
            Keyed meal = eaten->items[--eaten->count];
            uint32_t *eater = &world->food.items[meal.key].eater;
            *eater = *eater && *eater <= meal.item ? *eater : meal.item + 1;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < world->food.count; i++) {
        Food piece = world->food.items[i];
        if (piece.eater) {
            Contact meal = contact_at(CONTACT_MEAL, piece.position, vec3_splat(0), 0.5);
            array_push(&world->contacts, contact_with(meal, 0, piece.eater - 1, world->model.size));
            continue;
        }
        if (piece.entered)
            sink(&piece, &world->core.random, world->model.dt);
        if (piece.entered && world->roams && rules->obstacles)
            slide_off_rocks(world, &piece);
        world->food.items[kept++] = piece;
    }
    world->food.count = kept;
}

/* ---- Fish that roam: the plain model gives them no reason to leave a corner or to keep moving ---- */

/* Speeds are in tank lengths a second, and accelerations in those a second. */
#define CRUISING_SPEED 0.1
#define DASHING_SPEED 0.16 /* toward food */
#define STAMINA 2.5        /* how fast, per second, a fish gets back to its speed */
#define LEVELLING 0.7      /* how fast, per second, it stops climbing or diving */
#define SHYNESS 0.7        /* away from the glass, when touching it */
#define SHY_WITHIN ((Vec3){0.12, 0.07, 0.06})
#define WANDERLUST 0.13
#define APPETITE 5.0    /* times the model's own hunger, right by the food */
#define SMELL_RANGE 0.6 /* where the appetite ends */
#define BOLD_RANGE 0.12 /* from food, within which the glass is less and less feared */

/* Swings smoothly between -1 and 1, once in each unit of `turns`. Unlike sin, it rounds the same in every C library. */
static double swing(double turns) {
    double zigzag = fabs(4 * (turns - floor(turns)) - 2) - 1;
    return zigzag * (3 - zigzag * zigzag) / 2;
}

/* Where a school would like to be. The periods have no common measure to speak of, so the tour does not repeat. */
static Vec3 destination(uint32_t school, double seconds) {
    static const Vec3 periods[BOID_SCHOOLS] = {{23, 17.3, 7.1}, {29.3, 13.1, 8.3}, {19.7, 31.9, 9.7}};
    Vec3 period = periods[school];
    double start = (double)school / BOID_SCHOOLS;
    return (Vec3){0.95 * TANK_HALF.x * swing(seconds / period.x + start),
                  0.8 * TANK_HALF.y * swing(seconds / period.y + 2 * start),
                  0.7 * TANK_HALF.z * swing(seconds / period.z + start)};
}

/* Along one axis: 0 in open water, growing to 1 at the glass, and pointing inward. */
static inline double inward(double position, double half, double margin) {
    return -copysign(square(clamp((fabs(position) - half) * (1 / margin) + 1, 0, 1)), position);
}

static Vec3 away_from_glass(Vec3 at) {
    return (Vec3){inward(at.x, TANK_HALF.x, SHY_WITHIN.x), inward(at.y, TANK_HALF.y, SHY_WITHIN.y),
                  inward(at.z, TANK_HALF.z, SHY_WITHIN.z)};
}

/* With one division, where scaling a unit vector has three. */
static inline Vec3 of_length(Vec3 direction, double length) {
    return vec3_scale(direction, length / greater(vec3_length(direction), 1e-150));
}

/* The acceleration that keeps a boid cruising, clear of the glass and on its way round the tank. `hunger` is the plain
 * model's pull toward the nearest food, as an acceleration: a fish that feels one is keener the nearer the food is, and
 * dares to go up to the glass for it. */
IN_REGISTERS Vec3 roam_acceleration(const Boids *world, Vec3 goal, Boid boid, Vec3 hunger, double distance_to_food) {
    double distance = vec3_dot(hunger, hunger) > 0 ? distance_to_food : INFINITY;
    double keenness = greater(1 - distance * (1 / SMELL_RANGE), 0), caution = lesser(distance * (1 / BOLD_RANGE), 1);
    double quickest = 1 / world->model.dt; /* any faster, and a long step would overshoot */

    /* It slows down for the last stretch, or it could only circle the food. */
    double speed = (CRUISING_SPEED + keenness * (DASHING_SPEED - CRUISING_SPEED)) * (0.3 + 0.7 * caution);
    Vec3 sum = of_length(boid.velocity, (speed - vec3_length(boid.velocity)) * lesser(STAMINA, quickest));
    sum.y -= boid.velocity.y * (1 - keenness) * lesser(LEVELLING, quickest);
    sum = vec3_add_scaled(sum, away_from_glass(boid.position), SHYNESS * square(caution));
    sum = vec3_add(sum, of_length(vec3_sub(goal, boid.position), WANDERLUST * (1 - keenness)));
    return vec3_add_scaled(sum, hunger, APPETITE * keenness);
}

/* ---- One step, in which every force comes from the state before it ---- */

/* What some steps have taken, in the looks of kd_tree.h. */
typedef struct {
    uint64_t looks;
    bool thinned; /* some boid did not heed all that it should have */
} BoidEffort;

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

#define DIVERGED_SPEED 1e12
enum { WORTH_THREADS = 400, LEAVES_AT_ONCE = 16 };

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
IN_REGISTERS void add_appetites(const Boids *world, const BoidRules *rules, Vec3 goal, Boid boid, const Vec3 *food,
                                BoidForces *forces) {
    const TankModel *model = &world->model;
    double distance = INFINITY;
    if (food) {
        Vec3 offset = vec3_sub(*food, boid.position);
        distance = vec3_length(offset);
        bool in_range = rules->food_range <= 0 || distance <= rules->food_range;
        forces->hunger = of_length(offset, in_range ? model->hunger : 0);
    }
    if (world->roams) {
        Vec3 habits = roam_acceleration(world, goal, boid, vec3_scale(forces->hunger, 1 / model->mass), distance);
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
    add_appetites(world, rules, world->destinations[id % BOID_SCHOOLS], boid,
                  seek_food(world, rules, id, boid.position, worker), &forces);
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
    NeighbourSums sums[KD_LEAF_POINTS];
    for (uint32_t slot = leaf->begin; slot < leaf->end; slot++) {
        if (heeds_all(world))
            LANES_CALL(kd_tree_within)(tree, slot, model->radius, search);
        else
            LANES_CALL(kd_tree_nearest_to_slot)(tree, slot, wanted, model->radius, search);
        sums[slot - leaf->begin] = LANES_CALL(boids_sum_neighbours)(world, slot, search);
    }
    for (uint32_t slot = leaf->begin; slot < leaf->end; slot++) {
        Boid boid = {tree->points.items[slot].position, world->velocities.items[slot]};
        sound &= step_boid(world, rules, tree->points.items[slot].id, boid, sums[slot - leaf->begin], worker);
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
    for (size_t i = 0; i < tree->leaves.count; i++) {
        if (i % LEAVES_AT_ONCE == 0)
            threads_give_way();
        sound &=
            step_leaf(world, rules, &tree->nodes.items[tree->leaves.items[i]], &world->workers.items[threads_index()]);
    }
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

/* boids_step is exact whatever it costs. This allows each search `most_looks`, and adds to `effort`. */
static bool boids_step_within(Boids *world, const BoidRules *rules, size_t most_looks, BoidEffort *effort) {
    while (world->workers.count < (size_t)threads_count())
        array_push(&world->workers, (BoidWorker){0});
    for (size_t i = 0; i < world->workers.count; i++) {
        KdSearch *search = &world->workers.items[i].search;
        search->most_looks = most_looks;
        search->looks = 0;
        search->thinned = false;
    }
    food_begin_step(world);
    for (uint32_t school = 0; school < BOID_SCHOOLS; school++)
        world->destinations[school] = destination(school, boids_time(world));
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
    world->looks = effort.looks;
    world->core.slowed = behind || effort.thinned;
    if (behind)
        world->core.clock = boids_time(world) * TICKS_PER_SECOND;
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
    add_appetites(world, rules, destination(id % BOID_SCHOOLS, boids_time(world)), boids[id], food, &forces);
    return forces;
}
