/* The searches of a kd-tree. */
#include "base/lanes.h"
#include "space/kd_tree.h"

enum { LOOKS_PER_NODE = 4, LOOKS_PER_OFFER = 8 };

static size_t most_looks(const KdSearch *search) {
    return search->most_looks > 0 ? search->most_looks : SIZE_MAX;
}

/* The squared distance between a node's box and another box; 0 if they meet. */
static inline double gap_squared(const KdNode *node, Vec3 low, Vec3 high) {
    /* Each load takes in a fourth lane from the next field, which is then ignored. */
    Doubles before = doubles_load(&node->low) - (Doubles){high.x, high.y, high.z, 0};
    Doubles above = {node->high.x, node->high.y, node->high.z, 0};
    Doubles gap = doubles_max(doubles_max(before, (Doubles){low.x, low.y, low.z, 0} - above), doubles_splat(0));
    gap *= gap;
    return gap[0] + gap[1] + gap[2];
}

static inline Doubles outside(const double *values, double low, double high) {
    Doubles lanes = doubles_load(values);
    return doubles_max(doubles_max(low - lanes, lanes - high), doubles_splat(0));
}

static inline Doubles distances_from(Vec3 centre, const double *xs, const double *ys, const double *zs) {
    Doubles x = doubles_load(xs) - centre.x, y = doubles_load(ys) - centre.y, z = doubles_load(zs) - centre.z;
    return x * x + y * y + z * z;
}

static void copy_candidates(const KdTree *tree, KdSearch *search) {
    size_t count = search->candidates.count, room = count + LANES_PADDING;
    DoubleArray *columns[] = {&search->x, &search->y, &search->z, &search->distances_squared};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        array_reserve(columns[i], room);
    array_reserve(&search->slots, room);
    for (size_t i = 0; i < count; i++) {
        Vec3 position = tree->points.items[search->candidates.items[i]].position;
        search->x.items[i] = position.x;
        search->y.items[i] = position.y;
        search->z.items[i] = position.z;
    }
    for (size_t i = count; i < room; i++)
        search->x.items[i] = search->y.items[i] = search->z.items[i] = NAN; /* within no radius */
}

/* Gives up, and returns false, on finding more than `most`. */
static bool gather(const KdTree *tree, const KdNode *leaf, double radius, size_t most, KdSearch *search) {
    const Vec3 low = leaf->low, high = leaf->high;
    const KdNode *nodes = tree->nodes.items;
    const double *xs = tree->x.items, *ys = tree->y.items, *zs = tree->z.items;
    double limit = square(radius);
    uint32_t stack[KD_MAX_DEPTH + 2];
    size_t depth = 1, found = 0;
    stack[0] = 0;
    while (depth > 0) {
        const KdNode *node = &nodes[stack[--depth]];
        if (node->children) {
            for (uint32_t child = node->children + 2; child-- > node->children;) {
                stack[depth] = child;
                depth += gap_squared(&nodes[child], low, high) <= limit;
            }
            continue;
        }
        if (found > most)
            return false;
        array_reserve(&search->candidates, found + KD_LEAF_POINTS + LANES_PADDING);
        uint32_t *candidates = search->candidates.items;
        search->looks += node->end - node->begin;
        if (node == leaf)
            search->own_offset = found - leaf->begin;
        for (uint32_t slot = node->begin, end = node->end; slot < end; slot += DOUBLE_LANES) {
            Doubles x = outside(xs + slot, low.x, high.x), y = outside(ys + slot, low.y, high.y);
            Doubles z = outside(zs + slot, low.z, high.z);
            unsigned hits = doubles_within(x * x + y * y + z * z, limit) & lanes_first(end - slot);
            found += lanes_append4(candidates + found, slot, hits);
        }
    }
    search->candidates.count = found;
    copy_candidates(tree, search);
    return true;
}

void LANES_NAME(kd_tree_gather)(const KdTree *tree, const KdNode *leaf, double radius, KdSearch *search) {
    if (gather(tree, leaf, radius, most_looks(search), search))
        return;
    search->thinned = true; /* the points of the leaf have to make do with each other */
    search->own_offset = 0 - (size_t)leaf->begin;
    search->candidates.count = 0;
    for (uint32_t slot = leaf->begin; slot < leaf->end; slot++)
        array_push(&search->candidates, slot);
    copy_candidates(tree, search);
}

void LANES_NAME(kd_tree_within)(const KdTree *tree, uint32_t slot, double radius, KdSearch *search) {
    const Vec3 centre = tree->points.items[slot].position;
    double *xs = search->x.items, *ys = search->y.items, *zs = search->z.items,
           *distances = search->distances_squared.items;
    const uint32_t *candidates = search->candidates.items;
    uint32_t *slots = search->slots.items;
    size_t found = 0, own = search->own_offset + slot;
    double limit = square(radius);
    xs[own] = NAN; /* for the moment, so that it does not find itself */
    for (size_t i = 0, end = search->candidates.count; i < end; i += DOUBLE_LANES) {
        Doubles lanes = distances_from(centre, xs + i, ys + i, zs + i);
        found += lanes_keep(distances + found, slots + found, lanes, candidates + i, doubles_within(lanes, limit));
    }
    xs[own] = centre.x;
    search->looks += search->candidates.count;
    search->count = found;
}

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
            double gaps[2] = {gap_squared(&nodes[node->children], centre, centre),
                              gap_squared(&nodes[node->children + 1], centre, centre)};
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
            Doubles lanes = distances_from(centre, tree->x.items + slot, tree->y.items + slot, tree->z.items + slot);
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

/* Guesses, from how densely the leaf is filled, a radius that holds comfortably more points than are wanted. */
void LANES_NAME(kd_tree_guess)(const KdTree *tree, const KdNode *leaf, size_t wanted, double radius, KdSearch *search) {
    double count = leaf->end - leaf->begin, expected = 2.2 * (double)wanted + 4;
    Vec3 size = vec3_scale(vec3_sub(leaf->high, leaf->low), (count + 1) / greater(count - 1, 1));
    search->guess = lesser(maths_cbrt(expected * size.x * size.y * size.z / count / (4 * PI / 3)), radius);
    size_t most = (size_t)lesser(30 * expected, (double)most_looks(search));
    if (search->guess > 0 && !gather(tree, leaf, search->guess, most, search))
        search->guess = 0;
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
        LANES_NAME(kd_tree_within)(tree, slot, search->guess, search);
        bool all_count = search->count == wanted || (search->count < wanted && search->guess == radius);
        if (all_count || (search->count > wanted && keep_nearest(search, wanted, square(search->guess))))
            return;
    }
    LANES_NAME(kd_tree_nearest)(tree, tree->points.items[slot].position, slot, wanted, radius, search);
}
