#include "sim/balls/balls.h"

#include "base/invariant.h"
#include "base/threads.h"
#include "sim/scatter.h"

/* What a tick has taken so far. Work is counted in moves of one ball. */
typedef struct {
    size_t work;
    bool thinned; /* some touching pairs were left out */
} BallEffort;

static inline bool balls_touch(const Balls *world, uint32_t a, uint32_t b) {
    return vec3_distance_squared(world->balls.items[a].position, world->balls.items[b].position) <=
           square(2 * world->radius);
}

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

enum { FEW = 32 };             /* up to this many, asking about every pair beats sorting */
enum { LOOKS_PER_MOVE = 128 }; /* a touching pair costs about as much as a move, and a distance far less */
enum { PAIRS_PER_MOVE = 32, AHEAD = 16 };

#define ROUNDING (4e-6 * BALLS_HALF_WIDTH) /* covers what floats lose of a distance */

static void ask_about_all(Balls *world, BallEffort *effort) {
    uint32_t count = (uint32_t)world->balls.count;
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = a + 1; b < count; b++)
            if (balls_touch(world, a, b))
                array_push(&world->touching, (Keyed){a, b});
    effort->work += world->touching.count + count * count / PAIRS_PER_MOVE;
}

/* Without a branch, as it cannot be predicted. The list must have room. */
static inline void keep_if_within(KeyedArray *list, Keyed pair, float x, float y, float z, float limit) {
    list->items[list->count] = pair;
    list->count += x * x + y * y + z * z <= limit;
}

/* Adds a layer's pairs to a worker's lists, as {higher id, lower id}. */
static Listing search_layer(const Balls *world, int layer, BallWorker *worker) {
    const CubeGrid *grid = &world->grid;
    Listing listing = LANES_CALL(cube_grid_affordable_pairs)(grid, layer, &worker->pairs);
    const Pairs pairs = worker->pairs;
    const uint32_t *ids = grid->order.items;
    const float *x = grid->x.items, *y = grid->y.items, *z = grid->z.items,
                limit = (float)square(2 * world->radius + ROUNDING);
    array_reserve(&worker->near, worker->near.count + pairs.count);
    array_reserve(&worker->touching, worker->touching.count + pairs.count);
    Keyed *near = worker->near.items + worker->near.count;
    KeyedArray touching = worker->touching;
    for (size_t i = 0; i < pairs.count; i++) {
        uint32_t a = pairs.a.items[i], b = pairs.b.items[i], higher = ids[a] > ids[b] ? ids[a] : ids[b];
        near[i] = (Keyed){higher, ids[a] ^ ids[b] ^ higher};
        keep_if_within(&touching, near[i], x[a] - x[b], y[a] - y[b], z[a] - z[b], limit);
    }
    worker->near.count += pairs.count;
    worker->touching = touching;
    return listing;
}

/* Returns whether it found all the pairs within `skin` of touching. */
static bool search_grid(Balls *world, double skin, BallEffort *effort) {
    size_t looks = 0;
    bool thinned = false;
    FOR_EACH (BallWorker, worker, &world->workers)
        worker->near.count = worker->touching.count = 0;
    cube_grid_build_alike(&world->grid, BALLS_HALF_WIDTH, world->radius + skin / 2);
    OMP_PARALLEL(for schedule(dynamic, 4) reduction(+ : looks) reduction(| : thinned) if (world->balls.count >= BALLS_WORTH_THREADS))
    for (int layer = 0; layer < world->grid.side; layer++) {
        threads_give_way();
        Listing listing = search_layer(world, layer, &world->workers.items[threads_index()]);
        looks += listing.looks;
        thinned |= listing.thinned;
    }
    effort->work += looks / LOOKS_PER_MOVE;
    return !thinned;
}

static void search_near_pairs(Balls *world) {
    const Blob *blobs = world->grid.blobs.items;
    const float limit = (float)square(2 * world->radius + ROUNDING);
    OMP_PARALLEL(for if (world->balls.count >= BALLS_WORTH_THREADS))
    for (size_t index = 0; index < world->workers.count; index++) {
        BallWorker *worker = &world->workers.items[index];
        const KeyedArray near = worker->near;
        array_reserve(&worker->touching, near.count);
        KeyedArray touching = {worker->touching.items, 0, 0};
        for (size_t i = 0; i < near.count; i++) {
            const Keyed *ahead = &near.items[i + AHEAD < near.count ? i + AHEAD : i];
            __builtin_prefetch(&blobs[ahead->key]);
            __builtin_prefetch(&blobs[ahead->item]);
            const Blob *a = &blobs[near.items[i].key], *b = &blobs[near.items[i].item];
            keep_if_within(&touching, near.items[i], a->x - b->x, a->y - b->y, a->z - b->z, limit);
        }
        worker->touching.count = touching.count;
    }
}

/* Leaves in `touching` all the pairs that touch, and maybe some that are a hair apart, as {lower id, higher id} in
 * dictionary order. The grid's blobs must be where the balls are. `next_move` is the most that a ball can move before
 * the next call, or 0 if it is not known: then one search of the grid may do for both. */
static void balls_find_touching(Balls *world, double next_move, BallEffort *effort) {
    KeyedArray *touching = &world->touching;
    touching->count = 0;
    if (world->balls.count <= FEW) {
        ask_about_all(world, effort);
        return;
    }
    if (world->has_near_pairs) {
        search_near_pairs(world);
        world->has_near_pairs = false;
    } else {
        world->has_near_pairs = next_move > 0 && next_move <= world->radius && !effort->thinned &&
                                search_grid(world, 2 * next_move + ROUNDING, effort);
        effort->thinned |= !world->has_near_pairs && !search_grid(world, 0, effort);
    }
    FOR_EACH (BallWorker, worker, &world->workers)
        array_append(touching, &worker->touching);
    effort->work += touching->count;
    /* The sort is stable, so sorting by the higher id and then by the lower leaves them in dictionary order. */
    sort_by_key(touching, &world->spare);
    for (size_t i = 0; i < touching->count; i++)
        SWAP(uint32_t, touching->items[i].key, touching->items[i].item);
    sort_by_key(touching, &world->spare);
}

/* A tick of the balls: each sub-step moves them, swaps the velocities of those that touch, and reflects at the walls.
 */

enum { SPARE_WORK = 4000000, WORK_PER_BALL = 20 };

/* It also notes where they are, for the grid, and which are at a wall. Returns the square of the longest move. */
static double move_some(Balls *world, size_t first, size_t end, double distance, bool begins_tick, Indices *by_walls) {
    const double edge = BALLS_HALF_WIDTH - world->radius;
    Ball *balls = world->balls.items;
    Blob *blobs = world->grid.blobs.items;
    array_reserve(by_walls, end - first);
    size_t listed = 0;
    double longest = 0;
    for (size_t i = first; i < end; i++) {
        Ball *ball = &balls[i];
        Vec3 move = vec3_scale(ball->velocity, distance), at = ball->position = vec3_add(ball->position, move);
        blobs[i] = blob_at(at, 0);
        ball->moved[0] = (begins_tick ? 0 : ball->moved[0]) + (float)move.x;
        ball->moved[1] = (begins_tick ? 0 : ball->moved[1]) + (float)move.y;
        ball->moved[2] = (begins_tick ? 0 : ball->moved[2]) + (float)move.z;
        longest = greater(vec3_dot(move, move), longest);
        by_walls->items[listed] = (uint32_t)i;
        listed += greater(greater(fabs(at.x), fabs(at.y)), fabs(at.z)) >= edge;
    }
    by_walls->count = listed;
    return longest;
}

/* Returns the longest move. Bounces only deal the same speeds out afresh, so the next will be no longer. */
static double move_all(Balls *world, double distance, bool begins_tick) {
    size_t count = world->balls.count, shares = world->workers.count;
    double longest = 0;
    array_resize(&world->grid.blobs, count);
    OMP_PARALLEL(for reduction(max : longest) if (count >= BALLS_WORTH_THREADS))
    for (size_t share = 0; share < shares; share++)
        longest = greater(longest, move_some(world, count * share / shares, count * (share + 1) / shares, distance,
                                             begins_tick, &world->workers.items[share].by_walls));
    return sqrt(longest);
}

/* `closing` is in the balls' own unit of speed. */
static inline Contact *add_contact(Balls *world, const BallRules *rules, ContactKind kind, uint32_t id, Vec3 normal,
                                   double closing) {
    double strength = 2 * fabs(closing) * rules->speed * (TICKS_PER_SECOND / BALLS_HALF_WIDTH);
    Vec3 at = vec3_add_scaled(world->balls.items[id].position, normal, world->radius);
    Contact *contact = contacts_add(&world->contacts, kind, at, normal, strength);
    contact_name(contact, 0, id, world->radius);
    return contact;
}

static void swap_touching(Balls *world, const BallRules *rules) {
    const KeyedArray pairs = world->touching;
    Ball *balls = world->balls.items;
    for (size_t i = 0; i < pairs.count; i++) {
        Keyed pair = pairs.items[i], ahead = pairs.items[i + AHEAD < pairs.count ? i + AHEAD : i];
        __builtin_prefetch(&balls[ahead.key]);
        __builtin_prefetch(&balls[ahead.item]);
        Ball *a = &balls[pair.key], *b = &balls[pair.item];
        Vec3 offset = vec3_sub(b->position, a->position);
        double closing = vec3_dot(offset, vec3_sub(a->velocity, b->velocity));
        if (balls_touch(world, pair.key, pair.item) && (closing > 0 || rules->literal)) {
            SWAP(Vec3, a->velocity, b->velocity);
            contact_name(
                add_contact(world, rules, CONTACT_BODIES, pair.key, vec3_unit(offset), closing / (2 * world->radius)),
                1, pair.item, world->radius);
        }
    }
}

static void reflect_at_walls(Balls *world, const BallRules *rules, const Indices *by_walls) {
    double edge = BALLS_HALF_WIDTH - world->radius;
    for (size_t i = 0; i < by_walls->count; i++) {
        __builtin_prefetch(&world->balls.items[by_walls->items[i + AHEAD < by_walls->count ? i + AHEAD : i]]);
        Ball *ball = &world->balls.items[by_walls->items[i]];
        double position[] = {ball->position.x, ball->position.y, ball->position.z};
        double *velocity[] = {&ball->velocity.x, &ball->velocity.y, &ball->velocity.z};
        for (int axis = 0; axis < 3; axis++) {
            if (fabs(position[axis]) >= edge && (position[axis] * *velocity[axis] > 0 || rules->literal)) {
                *velocity[axis] = -*velocity[axis]; /* v -= 2 (n . v) n, for n along this axis */
                double outward[3] = {0};
                outward[axis] = copysign(1, position[axis]);
                add_contact(world, rules, CONTACT_WALL, by_walls->items[i], vec3_from_array(outward), *velocity[axis]);
            }
        }
    }
}

/* A large world is allowed more, unless it is in a heap, where more would only be more of a rough answer. */
static bool can_go_on(const Balls *world, BallEffort effort) {
    size_t deserving = effort.thinned ? 0 : world->balls.count;
    return effort.work <= SPARE_WORK + WORK_PER_BALL * deserving &&
           world->contacts.count <= BALLS_SPARE_CONTACTS + 2 * deserving;
}

void balls_tick(Balls *world, const BallRules *rules) {
    world->contacts.count = 0;
    world->has_near_pairs = false;
    while (world->workers.count < (size_t)threads_count())
        array_push(&world->workers, (BallWorker){0});
    for (size_t i = 0; i < world->balls.count && rules->speed <= 0; i++)
        world->balls.items[i].moved[0] = world->balls.items[i].moved[1] = world->balls.items[i].moved[2] = 0;

    double sub_steps = rules->literal ? 1 : balls_sub_steps(rules->speed, world->radius);
    BallEffort effort = {0};
    size_t done = 0;
    for (; (double)done < sub_steps && can_go_on(world, effort); done++) {
        if (rules->speed <= 0)
            continue;
        threads_give_way();
        double longest = move_all(world, rules->speed / sub_steps, done == 0);
        effort.work += world->balls.count + 1;
        balls_find_touching(world, (double)done + 1 < sub_steps ? longest : 0, &effort);
        swap_touching(world, rules);
        for (size_t share = 0; share < world->workers.count; share++)
            reflect_at_walls(world, rules, &world->workers.items[share].by_walls);
    }
    INVARIANT(sub_steps >= 1 && (double)done <= sub_steps);
    world->work = effort.work;
    world->core.slowed = (double)done < sub_steps || effort.thinned;
    world->core.clock += (double)done / sub_steps;
}
