#include "check/patch.h"

/* Each step brings news from one more ring of neighbours, but little of it from beyond the third. */
enum { MOST_RINGS = 3, SPARE_NEIGHBOURS = 4, LEAST_GAIN = 3 };
#define SPARE_REACH 1.2 /* since the fish move */

typedef struct {
    KdTree tree;
    KdSearch search;
    Bytes rings;   /* by fish: 0 if it is left out, 1 for an inner one, and so on outward */
    Indices taken; /* ring by ring */
} Cutting;

static void take_nearest(Cutting *cutting, Vec3 centre, size_t count, double reach, char ring) {
    LANES_CALL(kd_tree_nearest)(&cutting->tree, centre, UINT32_MAX, count, reach, &cutting->search);
    for (size_t i = 0; i < cutting->search.count; i++) {
        uint32_t id = cutting->tree.points.items[cutting->search.slots.items[i]].id;
        if (cutting->rings.items[id] == 0) {
            cutting->rings.items[id] = ring;
            array_push(&cutting->taken, id);
        }
    }
}

/* The inner fish are at one end of the flock, where they have the fewest others around them. */
static bool take_rings(Cutting *cutting, const Leg *leg, const TankModel *model, size_t inner) {
    const TankItems *fish = &leg->from.fish;
    size_t most = fish->count / LEAST_GAIN, end = 0;
    size_t heeded =
        model->num_neighbors > 0 ? (size_t)lesser(model->num_neighbors + SPARE_NEIGHBOURS, (double)most + 1) : most + 1;
    double rings = lesser(greater((double)leg->steps_by_rate, (double)leg->steps_by_distance), MOST_RINGS);
    for (uint32_t i = 0; i < fish->count; i++) {
        array_push(&cutting->tree.points, (KdPoint){fish->items[i].position, i});
        array_push(&cutting->rings, 0);
        end = fish->items[i].position.x < fish->items[end].position.x ? i : end;
    }
    kd_tree_build(&cutting->tree);
    take_nearest(cutting, fish->items[end].position, inner, INFINITY, 1);
    for (size_t i = 0; i < cutting->taken.count && cutting->taken.count <= most; i++) {
        uint32_t id = cutting->taken.items[i];
        if (cutting->rings.items[id] <= rings)
            take_nearest(cutting, fish->items[id].position, heeded, SPARE_REACH * model->radius,
                         (char)(cutting->rings.items[id] + 1));
    }
    return cutting->taken.count <= most;
}

bool patch_cut(Patch *patch, const Leg *leg, const TankModel *model, size_t inner) {
    Cutting cutting = {0};
    bool is_small = leg->from.fish.count > LEAST_GAIN * inner && take_rings(&cutting, leg, model, inner);
    if (is_small) {
        leg_copy(&patch->leg, leg);
        patch->leg.from.fish.count = patch->leg.to.fish.count = patch->is_inner.count = 0;
    }
    for (size_t i = 0; is_small && i < cutting.rings.count; i++) {
        if (cutting.rings.items[i] == 0)
            continue;
        array_push(&patch->leg.from.fish, leg->from.fish.items[i]);
        array_push(&patch->leg.to.fish, leg->to.fish.items[i]);
        array_push(&patch->is_inner, cutting.rings.items[i] == 1);
    }
    kd_tree_free(&cutting.tree);
    kd_search_free(&cutting.search);
    array_free(&cutting.rings);
    array_free(&cutting.taken);
    return is_small;
}

void patch_free(Patch *patch) {
    leg_free(&patch->leg);
    array_free(&patch->is_inner);
}
