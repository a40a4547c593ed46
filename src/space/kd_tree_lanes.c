/* The searches of a kd-tree. */
#include "base/lanes.h"
#include "space/kd_tree.h"

enum { LOOKS_PER_NODE = 4, LOOKS_PER_OFFER = 8 };
enum { RANKED_AT_ONCE = 24, MOST_RANKED = 2 * RANKED_AT_ONCE }; /* see keep_roughly_nearest */

static size_t most_looks(const KdSearch *search) {
    return search->most_looks > 0 ? search->most_looks : SIZE_MAX;
}

static inline Doubles xyz_at(const Vec3 *vector) {
    return (Doubles)((Longs)doubles_load(vector) & (Longs){-1, -1, -1, 0}); /* the fourth lane is of the next field */
}

/* Two points at a time, as each maximum waits for the one before. */
void LANES_NAME(kd_node_fit_box)(KdNode *node, const KdPoint *points) {
    Doubles high = doubles_splat(-INFINITY), negated_low = high;
    for (uint32_t i = node->begin, end = node->end; i < end; i += 2) {
        Doubles a = xyz_at(&points[i].position), b = xyz_at(&points[i + (i + 1 < end)].position);
        high = doubles_max(doubles_max(a, b), high);
        negated_low = doubles_max(doubles_max(-a, -b), negated_low);
    }
    node->low = (Vec3){-negated_low[0], -negated_low[1], -negated_low[2]};
    node->high = (Vec3){high[0], high[1], high[2]};
}

/* By axis, the square of the gap between a node's box and another; 0 where they meet. */
static inline Doubles gaps_squared(const KdNode *node, Vec3 low, Vec3 high) {
    Doubles before = xyz_at(&node->low) - (Doubles){high.x, high.y, high.z, 0};
    Doubles after = (Doubles){low.x, low.y, low.z, 0} - xyz_at(&node->high);
    Doubles gap = doubles_max(doubles_max(before, after), doubles_splat(0));
    return gap * gap;
}

static inline double gap_squared(const KdNode *node, Vec3 point) {
    Doubles gaps = gaps_squared(node, point, point);
    return gaps[0] + gaps[1] + gaps[2];
}

/* The exact squared distances to the points in four slots. */
static inline Doubles distances_from(Vec3 centre, const KdPoint *points, const uint32_t slots[DOUBLE_LANES]) {
    Doubles squares[DOUBLE_LANES];
#pragma GCC unroll 4
    for (int i = 0; i < DOUBLE_LANES; i++) {
        Doubles offset = xyz_at(&points[slots[i]].position) - (Doubles){centre.x, centre.y, centre.z, 0};
        squares[i] = offset * offset;
    }
    return doubles_sums(squares[0], squares[1], squares[2], squares[3]);
}

/* ---- The candidates that a leaf's points share. They are sieved in floats, and what passes is measured exactly. ----
 */

#define ROUNDING 5e-7 /* covers what floats lose of a distance, for each unit of the coordinates */

/* Lists the other leaves that come within `radius` of one, or returns false on having to visit over `most` nodes. It
 * goes breadth first, so that the nodes of a level do not wait for each other, and it has no branch to guess. */
static bool find_leaves(const KdTree *tree, const KdNode *leaf, double radius, size_t most, KdSearch *search) {
    const KdNode *nodes = tree->nodes.items;
    const Vec3 low = leaf->low, high = leaf->high;
    array_reserve(&search->forks, tree->leaves.count + 2);
    array_reserve(&search->leaves, tree->leaves.count + 2);
    uint32_t *forks = search->forks.items, *leaves = search->leaves.items;
    size_t queued = nodes->children != 0, found = 0;
    forks[0] = nodes->children;
    for (size_t begin = 0, end; begin < queued; begin = end) {
        enum { AT_ONCE = 32 }; /* tried before any is listed, so that no load waits for the address of a store */
        unsigned near[AT_ONCE];
        if (begin > most)
            return false;
        end = queued - begin < AT_ONCE ? queued : begin + AT_ONCE;
        for (size_t i = begin; i < end; i++) {
            const Doubles gaps[] = {gaps_squared(&nodes[forks[i]], low, high),
                                    gaps_squared(&nodes[forks[i] + 1], low, high)};
            near[i - begin] = doubles_within(doubles_sums(gaps[0], gaps[1], gaps[0], gaps[1]), square(radius));
        }
        for (size_t i = begin; i < end; i++) {
            const uint32_t first = forks[i];
            for (uint32_t side = 0; side < 2; side++) {
                const KdNode *node = &nodes[first + side];
                size_t is_near = near[i - begin] >> side & 1, is_fork = node->children != 0;
                forks[queued] = node->children;
                queued += is_near & is_fork;
                leaves[found] = first + side;
                found += is_near & ~is_fork & (node != leaf);
            }
        }
    }
    search->leaves.count = found;
    return true;
}

static inline Floats outside(Floats values, float low, float high) {
    return floats_max(floats_max(low - values, values - high), floats_splat(0));
}

/* Adds to the `count` candidates the points of a node that are near a leaf's box, and returns the new count. */
static inline size_t add_candidates(const KdTree *tree, const KdNode *node, const KdNode *leaf, float limit,
                                    size_t count, const KdSearch *search) {
#pragma GCC unroll 3
    for (uint32_t i = 0; i < KD_LEAF_POINTS; i += FLOAT_LANES) {
        uint32_t slot = node->begin + i;
        const float *xs = tree->x.items + slot, *ys = tree->y.items + slot, *zs = tree->z.items + slot;
        Floats x = outside(floats_load(xs), (float)leaf->low.x, (float)leaf->high.x);
        Floats y = outside(floats_load(ys), (float)leaf->low.y, (float)leaf->high.y);
        Floats z = outside(floats_load(zs), (float)leaf->low.z, (float)leaf->high.z);
        unsigned hits = ints_mask(x * x + y * y + z * z <= limit) & (((1U << (node->end - node->begin)) - 1) >> i);
        lanes_pick(search->x.items + count, xs, hits);
        lanes_pick(search->y.items + count, ys, hits);
        lanes_pick(search->z.items + count, zs, hits);
        count += lanes_append(search->candidates.items + count, slot, hits);
    }
    return count;
}

/* From the leaf itself, whose points come first, and those that have been found. Returns false on passing `most`. */
static bool take_candidates(const KdTree *shared_tree, const KdNode *shared_leaf, double radius, size_t most,
                            KdSearch *shared) {
    size_t room = KD_LEAF_POINTS * (shared->leaves.count + 1) + LANES_PADDING;
    FloatArray *columns[] = {&shared->x, &shared->y, &shared->z};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        array_reserve(columns[i], room);
    array_reserve(&shared->candidates, room);
    array_reserve(&shared->slots, room);
    array_reserve(&shared->distances_squared, room);
    const KdNode leaf = *shared_leaf; /* copies, which the stores below cannot be suspected of changing */
    const KdTree tree = *shared_tree;
    const KdSearch search = *shared;
    Vec3 farthest = vec3_max(leaf.high, vec3_scale(leaf.low, -1));
    shared->doubt = ROUNDING * (greater(greater(farthest.x, farthest.y), greater(farthest.z, 1e-9)) + radius);
    shared->first_slot = leaf.begin;
    const float limit = (float)square(radius + shared->doubt);
    size_t count = add_candidates(&tree, &leaf, &leaf, limit, 0, &search), looks = 0;
    for (size_t i = 0; i < search.leaves.count && count <= most; i++) {
        const KdNode node = tree.nodes.items[search.leaves.items[i]];
        count = add_candidates(&tree, &node, &leaf, limit, count, &search);
        looks += node.end - node.begin;
    }
    floats_store(search.x.items + count, floats_splat(NAN)); /* within no radius */
    shared->candidates.count = count;
    shared->looks += looks;
    return count <= most;
}

static bool gather(const KdTree *tree, const KdNode *leaf, double radius, size_t most, KdSearch *search) {
    return find_leaves(tree, leaf, radius, most, search) && take_candidates(tree, leaf, radius, most, search);
}

void LANES_NAME(kd_tree_gather)(const KdTree *tree, const KdNode *leaf, double radius, KdSearch *search) {
    if (gather(tree, leaf, radius, most_looks(search), search))
        return;
    search->thinned = true; /* the points of the leaf have to make do with each other */
    search->leaves.count = 0;
    take_candidates(tree, leaf, radius, SIZE_MAX, search);
}

/* Adds to the `shortlist`, from `first` on, all the other candidates within `radius` of a slot and perhaps a few more,
 * with their `rough` distances. Returns how many. */
static inline size_t sieve(uint32_t slot, double radius, size_t first, KdSearch *search) {
    array_reserve(&search->rough, first + search->candidates.count + RANKED_AT_ONCE + LANES_PADDING);
    array_reserve(&search->shortlist, search->rough.capacity);
    const float *xs = search->x.items, *ys = search->y.items, *zs = search->z.items;
    const uint32_t *candidates = search->candidates.items, own = slot - search->first_slot;
    const float limit = (float)square(radius + search->doubt), own_x = xs[own], own_y = ys[own], own_z = zs[own];
    float *rough = search->rough.items + first;
    uint32_t *slots = search->shortlist.items + first;
    const size_t count = search->candidates.count;
    size_t found = 0;
    uint32_t others = ~(1U << own);
    for (size_t i = 0; i < count; i += FLOAT_LANES, others = ~(~others >> FLOAT_LANES)) {
        Floats x = floats_load(xs + i) - own_x, y = floats_load(ys + i) - own_y, z = floats_load(zs + i) - own_z;
        Floats squared = x * x + y * y + z * z;
        unsigned hits = ints_mask(squared <= limit) & others;
        lanes_pick(rough + found, &squared, hits);
        found += lanes_pick(slots + found, candidates + i, hits);
    }
    ints_store(slots + found, (Ints){0});
    search->looks += count;
    return found;
}

/* The result is those of a shortlist that are within `radius`, with their exact distances. */
static inline void measure(const KdTree *tree, uint32_t slot, const uint32_t *listed, size_t count, double radius,
                           KdSearch *search) {
    const KdPoint *points = tree->points.items;
    const Vec3 centre = points[slot].position;
    uint32_t *slots = search->slots.items;
    double *distances = search->distances_squared.items;
    size_t kept = 0;
    for (size_t i = 0; i < count; i += DOUBLE_LANES) {
        Doubles lanes = distances_from(centre, points, listed + i);
        kept += lanes_keep(distances + kept, slots + kept, lanes, listed + i,
                           doubles_within(lanes, square(radius)) & lanes_first((uint32_t)(count - i)));
    }
    search->count = kept;
}

void LANES_NAME(kd_tree_within)(const KdTree *tree, uint32_t slot, double radius, KdSearch *search) {
    size_t found = sieve(slot, radius, 0, search);
    measure(tree, slot, search->shortlist.items, found, radius, search);
}

/* ---- The nearest points ---- */

/* The nearest points so far, as a heap with the farthest of them on top. */
typedef struct {
    const KdPoint *points;
    double *distances;
    uint32_t *slots;
    size_t count, wanted;
} Nearest;

static inline bool is_farther(const Nearest *heap, size_t at, double distance, uint32_t slot) {
    if (heap->distances[at] == distance)
        return heap->points[heap->slots[at]].id > heap->points[slot].id;
    return heap->distances[at] > distance;
}

static inline void move_entry(Nearest *heap, size_t to, size_t from) {
    heap->distances[to] = heap->distances[from];
    heap->slots[to] = heap->slots[from];
}

static inline void offer(Nearest *heap, double distance, uint32_t slot) {
    size_t hole = 0;
    if (heap->count < heap->wanted) {
        for (hole = heap->count++; hole > 0 && !is_farther(heap, (hole - 1) / 2, distance, slot); hole = (hole - 1) / 2)
            move_entry(heap, hole, (hole - 1) / 2);
    } else if (is_farther(heap, 0, distance, slot)) {
        for (size_t child = 1; child < heap->count; hole = child, child = 2 * hole + 1) {
            if (child + 1 < heap->count)
                child += is_farther(heap, child + 1, heap->distances[child], heap->slots[child]);
            if (!is_farther(heap, child, distance, slot))
                break;
            move_entry(heap, hole, child);
        }
    } else {
        return;
    }
    heap->distances[hole] = distance;
    heap->slots[hole] = slot;
}

void LANES_NAME(kd_tree_nearest)(const KdTree *tree, Vec3 centre, uint32_t except, size_t wanted, double radius,
                                 KdSearch *search) {
    array_reserve(&search->slots, wanted + LANES_PADDING);
    array_reserve(&search->distances_squared, wanted + LANES_PADDING);
    Nearest heap = {tree->points.items, search->distances_squared.items, search->slots.items, 0, wanted};
    const KdNode *nodes = tree->nodes.items;
    struct {
        uint32_t node;
        double gap;
    } stack[KD_MAX_DEPTH + 2];
    stack[0].node = 0;
    stack[0].gap = 0;
    double limit = square(radius);
    size_t looks = 0;
    for (size_t depth = wanted > 0; depth > 0;) {
        const KdNode *node = &nodes[stack[--depth].node];
        double gap = stack[depth].gap;
        /* The test of ids keeps a crowd of points at one place from all being looked at. */
        if (gap > limit || (gap == limit && heap.count == wanted && node->lowest_id > heap.points[heap.slots[0]].id))
            continue;
        if (looks > most_looks(search) && heap.count > 0) {
            search->thinned = true;
            break;
        }
        looks += LOOKS_PER_NODE;
        if (node->children) {
            double gaps[2] = {gap_squared(&nodes[node->children], centre),
                              gap_squared(&nodes[node->children + 1], centre)};
            uint32_t nearer = gaps[1] < gaps[0];
            stack[depth].node = node->children + !nearer;
            stack[depth++].gap = gaps[!nearer];
            stack[depth].node = node->children + nearer;
            stack[depth++].gap = gaps[nearer];
            continue;
        }
        double distances[KD_LEAF_POINTS + DOUBLE_LANES];
        uint32_t close[KD_LEAF_POINTS + DOUBLE_LANES], found = 0;
        for (uint32_t slot = node->begin; slot < node->end; slot += DOUBLE_LANES) {
            Doubles lanes = distances_from(centre, heap.points, (uint32_t[]){slot, slot + 1, slot + 2, slot + 3});
            doubles_store(distances + (slot - node->begin), lanes);
            found += lanes_append4(close + found, slot, doubles_within(lanes, limit) & lanes_first(node->end - slot));
        }
        for (uint32_t i = 0; i < found; i++)
            if (close[i] != except)
                offer(&heap, distances[close[i] - node->begin], close[i]);
        looks += node->end - node->begin + LOOKS_PER_OFFER * found;
        if (heap.count == wanted)
            limit = heap.distances[0];
    }
    search->count = heap.count;
    search->looks += looks;
}

/* Cuts what the sieve has `found` down to the nearest `wanted`, and any that floats cannot tell from the last of those.
 * Counting for each how many are nearer has no branch to guess, which is quickest while they are few. */
static inline size_t keep_roughly_nearest(const KdSearch *search, size_t start, size_t found, size_t wanted) {
    enum { VECTORS = RANKED_AT_ONCE / FLOAT_LANES };
    const float *rough = search->rough.items + start;
    Floats farthest = {0};
    for (size_t first = 0; first < found; first += RANKED_AT_ONCE) {
        Floats own[VECTORS];
        Ints nearer[VECTORS] = {0};
#pragma GCC unroll 6
        for (size_t i = 0; i < VECTORS; i++)
            own[i] = floats_load(rough + first + i * FLOAT_LANES);
        for (size_t other = 0; other < found; other++) {
#pragma GCC unroll 6
            for (size_t i = 0; i < VECTORS; i++)
                nearer[i] -= rough[other] < own[i];
        }
#pragma GCC unroll 6
        for (size_t i = 0; i < VECTORS; i++)
            farthest =
                floats_max(farthest, (Floats)((Ints)own[i] & (nearer[i] < (int32_t)wanted) & (own[i] < INFINITY)));
    }
    const float limit = floats_largest(farthest) + (float)(4 * search->doubt * (search->guess + 2 * search->doubt));
    uint32_t *slots = search->shortlist.items + start;
    size_t kept = 0;
    for (size_t first = 0; first < found; first += RANKED_AT_ONCE)
#pragma GCC unroll 6
        for (size_t i = first; i < first + RANKED_AT_ONCE; i += FLOAT_LANES)
            kept += lanes_pick(slots + kept, slots + i, ints_mask(floats_load(rough + i) <= limit));
    ints_store(slots + kept, (Ints){0});
    return kept;
}

/* Each stage is done for all the leaf's points before the next, so that the processor works on several at once. */
static void make_shortlists(const KdNode *leaf, size_t wanted, KdSearch *search) {
    const uint32_t count = leaf->end - leaf->begin;
    for (size_t i = 0, first = 0; i < count; i++) {
        size_t found = sieve(leaf->begin + (uint32_t)i, search->guess, first, search);
        for (size_t lane = 0; lane < RANKED_AT_ONCE; lane += FLOAT_LANES)
            floats_store(search->rough.items + first + found + lane, floats_splat(INFINITY));
        search->runs[i] = (KdRun){first, found};
        first += found + RANKED_AT_ONCE;
    }
    for (KdRun *run = search->runs; run < search->runs + count; run++)
        if (run->count <= MOST_RANKED)
            run->count = keep_roughly_nearest(search, run->first, run->count, wanted);
}

/* Guesses, from how densely the leaf is filled, a radius that holds comfortably more points than are wanted. */
void LANES_NAME(kd_tree_guess)(const KdTree *tree, const KdNode *leaf, size_t wanted, double radius, KdSearch *search) {
    double count = leaf->end - leaf->begin, expected = 2 * (double)wanted + 3;
    Vec3 size = vec3_scale(vec3_sub(leaf->high, leaf->low), (count + 1) / greater(count - 1, 1));
    search->guess = lesser(maths_cbrt(expected * size.x * size.y * size.z / count / (4 * PI / 3)), radius);
    size_t most = (size_t)lesser(30 * expected, (double)most_looks(search));
    if (search->guess > 0 && !gather(tree, leaf, search->guess, most, search))
        search->guess = 0;
    if (search->guess > 0 && wanted > 0)
        make_shortlists(leaf, wanted, search);
}

static inline size_t count_within(const double *distances, size_t count, double limit) {
    Longs within = {0};
    for (size_t i = 0; i < count; i += DOUBLE_LANES)
        within -= doubles_at_most(doubles_load(distances + i), doubles_splat(limit));
    return (size_t)(within[0] + within[1] + within[2] + within[3]);
}

/* Cuts what was found within `high` down to the nearest `wanted`, by closing in on a squared distance that parts them
 * from the rest. Returns false if it finds none soon, as when there is a tie. */
static bool keep_nearest(KdSearch *search, size_t wanted, double high) {
    enum { TRIES = 16 };
    double *distances = search->distances_squared.items;
    uint32_t *slots = search->slots.items;
    size_t found = search->count, counts[2] = {0, found};
    double limits[2] = {0, high};
    doubles_store(distances + found, doubles_splat(INFINITY));
    for (int tries = 0; tries < TRIES; tries++) {
        double limit = limits[0] + (limits[1] - limits[0]) * (double)(int)(wanted - counts[0]) /
                                       (double)(int)(counts[1] - counts[0]);
        size_t within = count_within(distances, found, limit);
        limits[within > wanted] = limit;
        counts[within > wanted] = within;
        if (within != wanted)
            continue;
        for (size_t i = 0, kept = 0; i < found; i += DOUBLE_LANES) {
            Doubles lanes = doubles_load(distances + i);
            kept += lanes_keep(distances + kept, slots + kept, lanes, slots + i, doubles_within(lanes, limit));
        }
        search->count = wanted;
        return true;
    }
    return false;
}

void LANES_NAME(kd_tree_nearest_to_slot)(const KdTree *tree, uint32_t slot, size_t wanted, double radius,
                                         KdSearch *search) {
    if (search->guess > 0 && wanted > 0) {
        const KdRun run = search->runs[slot - search->first_slot];
        measure(tree, slot, search->shortlist.items + run.first, run.count, search->guess, search);
        bool all_count = search->count == wanted || (search->count < wanted && search->guess == radius);
        if (all_count || (search->count > wanted && keep_nearest(search, wanted, square(search->guess))))
            return;
    }
    LANES_NAME(kd_tree_nearest)(tree, tree->points.items[slot].position, slot, wanted, radius, search);
}
