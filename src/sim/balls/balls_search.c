#include "sim/balls/balls_search.h"

#include "base/threads.h"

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
    for (BallWorker *worker = world->workers.items; worker < world->workers.items + world->workers.count; worker++)
        worker->near.count = worker->touching.count = 0;
    cube_grid_build_alike(&world->grid, BALLS_HALF_WIDTH, world->radius + skin / 2);
    OMP_PARALLEL(for schedule(dynamic, 4) reduction(+ : looks) reduction(| : thinned) if (world->balls.count >= BALLS_WORTH_THREADS))
    for (int layer = 0; layer < world->grid.side; layer++) {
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

void balls_find_touching(Balls *world, double next_move, BallEffort *effort) {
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
    for (BallWorker *worker = world->workers.items; worker < world->workers.items + world->workers.count; worker++)
        array_append(touching, &worker->touching);
    effort->work += touching->count;
    /* The sort is stable, so sorting by the higher id and then by the lower leaves them in dictionary order. */
    sort_by_key(touching, &world->spare);
    for (size_t i = 0; i < touching->count; i++)
        SWAP(uint32_t, touching->items[i].key, touching->items[i].item);
    sort_by_key(touching, &world->spare);
}
