/* Where the food may be during a leg. Its drift is random, so it is taken from the frames and never foretold. */
#include "check/itinerary.h"

#define FASTEST_DRIFT 0.1 /* over the speed that the input gives a piece */
#define JOSTLE 0.001      /* the most that its velocity changes in a step */

static void plant_tree(KdTree *tree, const TankItems *food) {
    tree->points.count = 0;
    for (size_t i = 0; i < food->count; i++)
        if (!food->items[i].is_lost)
            array_push(&tree->points, (KdPoint){food->items[i].position, (uint32_t)i});
    if (tree->points.count > 0)
        kd_tree_build(tree);
}

static const KdPoint *nearest_within(const KdTree *tree, Vec3 position, double reach, KdSearch *search) {
    if (tree->points.count == 0)
        return NULL;
    LANES_CALL(kd_tree_nearest)(tree, position, UINT32_MAX, 1, reach, search);
    return search->count > 0 ? &tree->points.items[search->slots.items[0]] : NULL;
}

/* The same piece in the other frame: each must be the other's nearest. NULL if there is none. */
static const KdPoint *find_again(Itinerary *itinerary, int side, const KdPoint *piece, double reach) {
    const KdPoint *other = nearest_within(&itinerary->trees[!side], piece->position, reach, &itinerary->search);
    return other && nearest_within(&itinerary->trees[side], other->position, reach, &itinerary->search) == piece ? other
                                                                                                                 : NULL;
}

static void add_piece(Itinerary *itinerary, Vec3 position, Vec3 again, double steps) {
    double bend = JOSTLE * itinerary->givens.model.dt * square(steps) / 8;
    Vec3 drift = vec3_sub(again, position);
    array_push(&itinerary->leg.pieces, (Piece){position, drift, vec3_length(drift) + bend, PIECE_STAYS});
}

/* In most legs no piece comes or goes. */
static bool keep_their_places(const Leg *leg, double reach) {
    bool keep = leg->from.food.count == leg->to.food.count;
    for (size_t i = 0; keep && i < leg->from.food.count; i++)
        keep = !leg->from.food.items[i].is_lost &&
               vec3_distance_squared(leg->from.food.items[i].position, leg->to.food.items[i].position) <= square(reach);
    return keep;
}

static void follow_pieces(Itinerary *itinerary, double steps, double reach) {
    Leg *leg = &itinerary->leg;
    if (keep_their_places(leg, reach)) {
        for (size_t i = 0; i < leg->from.food.count; i++)
            add_piece(itinerary, leg->from.food.items[i].position, leg->to.food.items[i].position, steps);
        return;
    }
    plant_tree(&itinerary->trees[0], &leg->from.food);
    plant_tree(&itinerary->trees[1], &leg->to.food);
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < itinerary->trees[side].points.count; i++) {
            const KdPoint *piece = &itinerary->trees[side].points.items[i],
                          *again = find_again(itinerary, side, piece, reach);
            if (!again)
                array_push(&leg->pieces, (Piece){piece->position, .wander = reach, side ? PIECE_COMES : PIECE_GOES});
            else if (side == 0)
                add_piece(itinerary, piece->position, again->position, steps);
        }
    }
}

/* A piece pulls in the step that it enters, before any frame shows it. Some programs leave it outside the tank. */
static void add_entering(Itinerary *itinerary, const Food *piece, double reach) {
    array_push(&itinerary->leg.pieces, (Piece){vec3_confine(piece->position, TANK_HALF), .wander = reach, PIECE_COMES});
    if (!vec3_inside(piece->position, TANK_HALF))
        array_push(&itinerary->leg.pieces, (Piece){piece->position, .wander = reach, PIECE_COMES});
}

void itinerary_list_pieces(Itinerary *itinerary) {
    Leg *leg = &itinerary->leg;
    const Food *given = itinerary->input->food.items;
    double dt = itinerary->givens.model.dt, steps = greater((double)leg->steps_by_rate, (double)leg->steps_by_distance);
    double fastest = 0;
    for (size_t i = 0; i < itinerary->input->food.count; i++)
        fastest = greater(fastest, vec3_dot(given[i].velocity, given[i].velocity));
    double rounding = 2 * vec3_length(rough_as_written(TANK_HALF, itinerary->givens.digits.food).doubt);
    double reach = (sqrt(fastest) + FASTEST_DRIFT) * steps * dt;
    leg->pieces.count = 0;
    follow_pieces(itinerary, steps, reach + lesser(rounding, reach));
    for (size_t i = 0; i < leg->to.food.count; i++)
        if (!leg->to.food.items[i].is_lost)
            array_push(&leg->pieces, (Piece){leg->to.food.items[i].position, .kind = PIECE_MOVED});
    /* A program with a pace of its own may keep time by its frames or by its steps. */
    double middle = (double)(leg->frame + itinerary->starts_late) - 0.5, margin = 2.5 * greater(steps, 1) * dt;
    double times[] = {middle / itinerary->player.rate, middle * (double)leg->steps_by_distance * dt};
    for (size_t i = 0; i < itinerary->input->food.count; i++)
        if (lesser(fabs(greater(given[i].time, 0) - times[0]), fabs(greater(given[i].time, 0) - times[1])) <= margin)
            add_entering(itinerary, &given[i], reach);
}
