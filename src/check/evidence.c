#include "check/evidence.h"

/* Each step brings news from one more ring of neighbours, but little of it from beyond the third. */
enum { MOST_RINGS = 3, SPARE_NEIGHBOURS = 4, INNER_FISH = 40, SMALL_FLOCK = 200, LEAST_GAIN = 3 };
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

/* Returns false if that would take more than `most`. */
static bool take_rings(Cutting *cutting, const Leg *leg, double radius, size_t centre, size_t heeded, size_t most) {
    const TankItems *fish = &leg->from.fish;
    double rings = lesser(greater((double)leg->steps_by_rate, (double)leg->steps_by_distance), MOST_RINGS);
    cutting->taken.count = cutting->rings.count = 0;
    while (cutting->rings.count < fish->count)
        array_push(&cutting->rings, 0);
    take_nearest(cutting, fish->items[centre].position, INNER_FISH, INFINITY, 1);
    for (size_t i = 0; i < cutting->taken.count && cutting->taken.count <= most; i++) {
        uint32_t id = cutting->taken.items[i];
        if (cutting->rings.items[id] <= rings)
            take_nearest(cutting, fish->items[id].position, heeded, SPARE_REACH * radius,
                         (char)(cutting->rings.items[id] + 1));
    }
    return cutting->taken.count <= most;
}

/* A program may heed all that are in range, so they are all taken where that costs little. */
static bool cut(Cutting *cutting, const Leg *leg, const TankModel *model, size_t centre) {
    const size_t few = (size_t)2 * SMALL_FLOCK, most = leg->from.fish.count / LEAST_GAIN;
    size_t heeded =
        (size_t)lesser(model->num_neighbors > 0 ? model->num_neighbors + SPARE_NEIGHBOURS : INFINITY, (double)most + 1);
    for (uint32_t i = 0; i < leg->from.fish.count; i++)
        array_push(&cutting->tree.points, (KdPoint){leg->from.fish.items[i].position, i});
    kd_tree_build(&cutting->tree);
    return take_rings(cutting, leg, model->radius, centre, few + 1, few) ||
           take_rings(cutting, leg, model->radius, centre, heeded, most);
}

void evidence_add(Evidence *evidence, const Leg *leg, const TankModel *model, size_t fish) {
    FOR_EACH (const Excerpt, other, &evidence->excerpts)
        if (other->leg.frame == leg->frame && other->leg.from.fish.count == leg->from.fish.count)
            return;
    Cutting cutting = {0};
    Excerpt excerpt = {0};
    bool is_cut = leg->from.fish.count > SMALL_FLOCK && cut(&cutting, leg, model, fish);
    leg_copy(&excerpt.leg, leg);
    excerpt.leg.from.fish.count = excerpt.leg.to.fish.count = 0;
    for (size_t i = 0; i < leg->from.fish.count; i++) {
        int ring = is_cut ? cutting.rings.items[i] : 1;
        if (ring == 0)
            continue;
        array_push(&excerpt.leg.from.fish, leg->from.fish.items[i]);
        array_push(&excerpt.leg.to.fish, leg->to.fish.items[i]);
        array_push(&excerpt.is_judged, ring == 1);
        evidence->judged += ring == 1;
    }
    array_push(&evidence->excerpts, excerpt);
    kd_tree_free(&cutting.tree);
    kd_search_free(&cutting.search);
    array_free(&cutting.rings);
    array_free(&cutting.taken);
}

void evidence_free(Evidence *evidence) {
    FOR_EACH (Excerpt, excerpt, &evidence->excerpts) {
        leg_free(&excerpt->leg);
        array_free(&excerpt->is_judged);
    }
    array_free(&evidence->excerpts);
    evidence->judged = 0;
}
