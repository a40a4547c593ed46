/* The indexes and the queue against brute force. */
#include "harness/check.h"

#include "base/random.h"
#include "base/sort.h"
#include "base/threads.h"
#include "space/cube_grid.h"
#include "space/event_queue.h"
#include "space/kd_tree.h"

typedef enum { SCATTERED, LATTICE, COINCIDENT, LINE, HALVING, SPECK, LAYOUTS } Layout;
enum { POINTS = 500 };

static Vec3 point_of(Layout layout, int i, Random *random) {
    switch (layout) {
    case LATTICE: /* full of ties */
        return (Vec3){(i & 7) / 8.0, (i >> 3 & 7) / 8.0, (i >> 6) / 8.0};
    case COINCIDENT:
        return vec3_splat(i % 3 / 4.0);
    case LINE:
        return (Vec3){0, (i * 37 % POINTS) / 512.0, 0};
    case HALVING:
        return (Vec3){ldexp(1, -i), 0, 0};
    case SPECK: /* floats can hardly tell these apart */
        return vec3_add(vec3_splat(0.4), random_in_box(random, vec3_splat(4e-7)));
    default:
        return random_in_box(random, vec3_splat(0.5));
    }
}

static KdTree tree_of(Layout layout) {
    KdTree tree = {0};
    Random random = {layout};
    for (int i = 0; i < POINTS; i++)
        array_push(&tree.points, (KdPoint){point_of(layout, i, &random), i});
    kd_tree_build(&tree);
    return tree;
}

/* A point must have been found exactly when it is in the radius and fewer than `wanted` others are nearer. */
static void check_found(const KdTree *tree, uint32_t slot, size_t wanted, double radius, const KdSearch *search) {
    const KdPoint *points = tree->points.items;
    double distances[POINTS];
    int found[POINTS] = {0};
    for (size_t i = 0; i < POINTS; i++)
        distances[i] = i == slot ? INFINITY : vec3_distance_squared(points[i].position, points[slot].position);
    for (size_t i = 0; i < search->count; i++) {
        found[search->slots.items[i]]++;
        assert_near(search->distances_squared.items[i], distances[search->slots.items[i]], 0);
    }
    for (size_t i = 0; i < POINTS; i++) {
        size_t nearer = 0;
        for (size_t j = 0; j < POINTS && wanted < POINTS && nearer < wanted && distances[i] <= square(radius); j++)
            nearer += distances[j] < distances[i] || (distances[j] == distances[i] && points[j].id < points[i].id);
        assert_int_equal(found[i], distances[i] <= square(radius) && nearer < wanted);
    }
}

TEST(kd_tree_finds_all_within_a_radius) {
    for (int trial = 0; trial < 2 * LAYOUTS; trial++) {
        dispatch_force_plain(trial % 2);
        KdTree tree = tree_of(trial / 2);
        KdSearch search = {0};
        for (size_t i = 0; i < tree.leaves.count; i++) {
            const KdNode *leaf = &tree.nodes.items[tree.leaves.items[i]];
            LANES_CALL(kd_tree_gather)(&tree, leaf, 0.25, &search);
            for (uint32_t slot = leaf->begin; slot < leaf->end; slot++) {
                LANES_CALL(kd_tree_within)(&tree, slot, 0.25, &search);
                check_found(&tree, slot, POINTS, 0.25, &search);
            }
        }
        kd_search_free(&search);
        kd_tree_free(&tree);
    }
}

TEST(kd_tree_finds_the_nearest_and_breaks_ties_by_id) {
    for (int trial = 0; trial < 2 * LAYOUTS; trial++) {
        dispatch_force_plain(trial % 2);
        KdTree tree = tree_of(trial / 2);
        KdSearch search = {0};
        for (uint32_t slot = 0; slot < POINTS; slot += 3) {
            double radius = slot % 2 ? 0.125 : 9;
            LANES_CALL(kd_tree_nearest)(&tree, tree.points.items[slot].position, slot, slot % 40, radius, &search);
            check_found(&tree, slot, slot % 40, radius, &search);
        }
        kd_search_free(&search);
        kd_tree_free(&tree);
    }
}

TEST(kd_tree_finds_the_same_nearest_from_a_guess) {
    for (int trial = 0; trial < 2 * LAYOUTS; trial++) {
        dispatch_force_plain(trial % 2);
        KdTree tree = tree_of(trial / 2);
        KdSearch search = {0};
        for (size_t i = 0; i < tree.leaves.count; i++) {
            const KdNode *leaf = &tree.nodes.items[tree.leaves.items[i]];
            double radius = i % 2 ? 0.2 : 9;
            LANES_CALL(kd_tree_guess)(&tree, leaf, i % 20, radius, &search);
            for (uint32_t slot = leaf->begin; slot < leaf->end; slot++) {
                LANES_CALL(kd_tree_nearest_to_slot)(&tree, slot, i % 20, radius, &search);
                check_found(&tree, slot, i % 20, radius, &search);
            }
        }
        kd_search_free(&search);
        kd_tree_free(&tree);
    }
}

TEST(cube_grid_lists_each_near_pair_once) {
    for (int trial = 0; trial < 4 * LAYOUTS; trial++) {
        const double reach = trial < 2 * LAYOUTS ? 0.0625 : 0.03125;
        dispatch_force_plain(trial % 2);
        Random random = {trial};
        CubeGrid grid = {0};
        Pairs pairs = {0};
        for (int i = 0; i < POINTS; i++) /* some lie outside the cube */
            array_push(&grid.blobs, blob_at(point_of(trial / 2 % LAYOUTS, i, &random), i % 2 ? reach : 0.02));
        cube_grid_build(&grid, 0.45, reach);
        assert_int_equal(grid.span, trial < 2 * LAYOUTS ? 2 : 1);
        uint8_t(*listed)[POINTS] = test_keep(memory_zeroed((size_t)POINTS * POINTS));
        for (int layer = 0; layer < grid.side; layer++) {
            LANES_CALL(cube_grid_pairs)(&grid, layer, &pairs);
            for (size_t i = 0; i < pairs.count; i++)
                listed[grid.order.items[pairs.a.items[i]]][grid.order.items[pairs.b.items[i]]]++;
        }
        for (int a = 0; a < POINTS; a++) {
            for (int b = 0; b < a; b++) {
                Blob p = grid.blobs.items[a], q = grid.blobs.items[b];
                double gap = vec3_length((Vec3){p.x - q.x, p.y - q.y, p.z - q.z}) - p.reach - q.reach;
                assert_in_range(listed[a][b] + listed[b][a], gap <= 0, gap < 1e-5);
            }
        }
        pairs_free(&pairs);
        cube_grid_free(&grid);
    }
}

TEST(event_queue_gives_events_in_order_of_time_and_rank) {
    for (size_t expected = 0; expected <= 4000; expected = 10 * expected + 3) {
        Random random = {expected};
        EventQueue queue = {0};
        event_queue_begin(&queue, 0, 1, expected);
        uint64_t pushed = 0, popped = 0;
        for (; pushed < 1000; pushed++)
            event_queue_push(&queue, &(Event){round(random_between(&random, 0, 300)) / 300, 1000 - pushed});
        for (Event event, last = {0}; event_queue_pop(&queue, &event); last = event, popped++) {
            assert_true(event.time > last.time || (event.time == last.time && event.rank > last.rank));
            if (popped % 3 == 0)
                event_queue_push(&queue,
                                 &(Event){popped % 2 ? event.time : random_between(&random, event.time, 1), ++pushed});
        }
        assert_int_equal(popped, pushed);
        event_queue_free(&queue);
    }
}

TEST(sort_by_key_is_stable) {
    KeyedArray array = {0}, spare = {0};
    Random random = {1};
    for (uint32_t i = 0; i < 3000; i++)
        array_push(&array, (Keyed){(uint32_t)random_bits(&random) & 0x83000411, i});
    sort_by_key(&array, &spare);
    for (const Keyed *at = array.items + 1; at < array.items + 3000; at++)
        assert_true(at[-1].key < at->key || (at[-1].key == at->key && at[-1].item < at->item));
    array_free(&array);
    array_free(&spare);
}

TEST(cube_grid_thins_a_heap_and_leaves_the_other_layers_whole) {
    enum { HEAP = 20000, FEW = 30 };
    for (int plain = 0; plain < 2; plain++) {
        dispatch_force_plain(plain);
        CubeGrid grid = {0};
        Pairs pairs = {0};
        for (int i = 0; i < HEAP + FEW; i++)
            array_push(&grid.blobs, blob_at(vec3_splat(i < HEAP ? -1 : 1), 0.01));
        cube_grid_build(&grid, 1, 0.01);
        assert_true(LANES_CALL(cube_grid_affordable_pairs)(&grid, 0, &pairs).thinned);
        assert_int_equal(pairs.count, 4 * (HEAP - 4) + 3 + 2 + 1);
        assert_false(LANES_CALL(cube_grid_affordable_pairs)(&grid, grid.side - 1, &pairs).thinned);
        assert_int_equal(pairs.count, FEW * (FEW - 1) / 2);
        pairs_free(&pairs);
        cube_grid_free(&grid);
    }
}

TEST(sorting_again_on_any_threads_gives_the_plain_order) {
    enum { COUNT = 30000, BUCKETS = 7001 };
    uint32_t *buckets = test_keep(memory_zeroed(COUNT * sizeof(uint32_t)));
    Random random = {1};
    for (int trial = 0; trial < 6; trial++) {
        double drift = trial % 2 ? BUCKETS : 40;
        for (int i = 0; i < COUNT; i++)
            buckets[i] =
                (uint32_t)clamp(i * (double)BUCKETS / COUNT + random_between(&random, -drift, drift), 0, BUCKETS - 1);
        Indices starts[2] = {0}, orders[2] = {0};
        threads_use(3 - trial / 2);
        sort_into_buckets(buckets, COUNT, BUCKETS, &starts[0], &orders[0]);
        sort_again_into_buckets(buckets, COUNT, BUCKETS, &starts[1], &orders[1]);
        assert_memory_equal(test_keep(starts[0].items), test_keep(starts[1].items), (BUCKETS + 1) * sizeof(uint32_t));
        assert_memory_equal(test_keep(orders[0].items), test_keep(orders[1].items), COUNT * sizeof(uint32_t));
    }
}
