#include "space/kd_tree.h"

#include "base/invariant.h"
#include "base/threads.h"

#include <string.h>

enum {
    WORTH_A_TASK = 2000,
    /* Splitting in the middle of the box is fast, but points spaced like 1, 1/2, 1/4, ... would make the tree as
     * deep as they are many. Below this depth we split at the median, which halves their number. */
    MEDIAN_DEPTH = 48,
};

typedef struct {
    KdTree *tree;
    uint32_t nodes_used;
} Builder;

static double along(const Vec3 *vector, int axis) {
    double value;
    memcpy(&value, (const char *)vector + (size_t)axis * sizeof value, sizeof value);
    return value;
}

/* Moves the points below `split` to the front and returns where they end. It first lists those below from the front of
 * `slots` and the others from the back, which needs no branch, and then swaps only those that are on the wrong side. */
static uint32_t partition(KdPoint *points, uint32_t *slots, uint32_t begin, uint32_t end, int axis, double split) {
    uint32_t middle = begin;
    for (uint32_t i = begin; i < end; i++) {
        slots[middle] = slots[end - 1 - (i - middle)] = i;
        middle += along(&points[i].position, axis) < split;
    }
    for (uint32_t below = middle, other = end; below > begin && slots[below - 1] >= middle;) {
        uint32_t first = slots[--below], second = slots[--other];
        SWAP(KdPoint, points[first], points[second]);
    }
    return middle;
}

static int compare_points(const void *first, const void *second) {
    const KdPoint *a = first, *b = second;
    for (int axis = 0; axis < 3; axis++)
        if (along(&a->position, axis) != along(&b->position, axis))
            return along(&a->position, axis) < along(&b->position, axis) ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

static bool are_sorted(const KdPoint *points, uint32_t begin, uint32_t end) {
    for (uint32_t i = begin + 1; i < end; i++)
        if (compare_points(&points[i - 1], &points[i]) > 0)
            return false;
    return true;
}

/* Orders a node's points into two groups, neither empty, and returns the first slot of the second. */
static uint32_t split_points(const KdTree *tree, const KdNode *node, int depth) {
    KdPoint *points = tree->points.items;
    Vec3 size = vec3_sub(node->high, node->low), centre = vec3_add_scaled(node->low, size, 0.5);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    if (depth < MEDIAN_DEPTH) {
        uint32_t middle = partition(points, tree->sides.items, node->begin, node->end, axis, along(&centre, axis));
        if (middle > node->begin && middle < node->end)
            return middle;
    }
    /* Points at one place come here at every depth, and need sorting only once. */
    if (!are_sorted(points, node->begin, node->end))
        qsort(points + node->begin, node->end - node->begin, sizeof *points, compare_points);
    return node->begin + (node->end - node->begin) / 2;
}

static void build_node(Builder *builder, uint32_t index, int depth) {
    KdTree *tree = builder->tree;
    KdNode *nodes = tree->nodes.items, *node = &nodes[index];
    KdPoint *points = tree->points.items;
    LANES_CALL(kd_node_fit_box)(node, points);
    if (node->end - node->begin <= KD_LEAF_POINTS) {
        node->lowest_id = UINT32_MAX;
        for (uint32_t slot = node->begin; slot < node->end; slot++) {
            tree->x.items[slot] = (float)points[slot].position.x;
            tree->y.items[slot] = (float)points[slot].position.y;
            tree->z.items[slot] = (float)points[slot].position.z;
            node->lowest_id = points[slot].id < node->lowest_id ? points[slot].id : node->lowest_id;
        }
        return;
    }
    uint32_t middle = split_points(tree, node, depth), left;
    OMP(atomic capture)
    left = builder->nodes_used += 2;
    left -= 2;
    node->children = left;
    nodes[left] = (KdNode){.begin = node->begin, .end = middle};
    nodes[left + 1] = (KdNode){.begin = middle, .end = node->end};
    if (middle - node->begin >= WORTH_A_TASK) {
        threads_give_way();
        OMP(task)
        build_node(builder, left, depth + 1);
    } else {
        build_node(builder, left, depth + 1);
    }
    build_node(builder, left + 1, depth + 1);
}

/* Lists the leaves under a node in order, and passes their lowest ids up to it. */
static uint32_t finish_node(KdTree *tree, uint32_t index) {
    KdNode *node = &tree->nodes.items[index];
    if (node->children) {
        uint32_t left = finish_node(tree, node->children), right = finish_node(tree, node->children + 1);
        node->lowest_id = left < right ? left : right;
    } else {
        array_push(&tree->leaves, index);
    }
    return node->lowest_id;
}

void kd_tree_build(KdTree *tree) {
    size_t count = tree->points.count;
    array_reserve(&tree->points, count + LANES_PADDING);
    memset(tree->points.items + count, 0, LANES_PADDING * sizeof(KdPoint));
    FloatArray *columns[] = {&tree->x, &tree->y, &tree->z};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        array_resize(columns[i], count + KD_LEAF_POINTS);
        memset(columns[i]->items + count, 0, KD_LEAF_POINTS * sizeof(float));
    }
    /* Room for the worst case, a point to a leaf. The part that goes unused is never touched. */
    array_reserve(&tree->nodes, 2 * count + 1);
    array_reserve(&tree->sides, count);
    tree->nodes.items[0] = (KdNode){.end = (uint32_t)count};
    Builder builder = {tree, 1};
    OMP_PARALLEL(if (count >= 2 * (size_t)WORTH_A_TASK))
    OMP(single)
    build_node(&builder, 0, 0);
    INVARIANT(builder.nodes_used <= 2 * count + 1);
    tree->nodes.count = builder.nodes_used;
    tree->leaves.count = 0;
    finish_node(tree, 0);
}

void kd_tree_free(KdTree *tree) {
    void *owned[] = {tree->points.items, tree->nodes.items, tree->leaves.items, tree->x.items,
                     tree->y.items,      tree->z.items,     tree->sides.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    *tree = (KdTree){0};
}

void kd_search_free(KdSearch *search) {
    void *owned[] = {search->slots.items,      search->distances_squared.items,
                     search->candidates.items, search->x.items,
                     search->y.items,          search->z.items,
                     search->rough.items,      search->shortlist.items,
                     search->forks.items,      search->leaves.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    *search = (KdSearch){0};
}
