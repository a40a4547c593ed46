#include "check/itinerary.h"

#include "check/reading.h"

/* Where the food may be during a leg. Its drift is random, so it is taken from the frames and never foretold. */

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

/* Works out the pieces of the leg. */
static void itinerary_list_pieces(Itinerary *itinerary) {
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

enum { PEEKED_FISH = 300, MOST_PEEKED_FRAMES = 30, PACING_FISH = 64, WORK_TO_COPY = 4, WORK_TO_MATCH = 200 };

void leg_copy(Leg *to, const Leg *from) {
    to->frame = from->frame;
    to->steps_by_rate = from->steps_by_rate;
    to->steps_by_distance = from->steps_by_distance;
    tank_frame_copy(&to->from, &from->from);
    tank_frame_copy(&to->to, &from->to);
    array_copy(&to->pieces, &from->pieces);
}

void leg_free(Leg *leg) {
    tank_frame_free(&leg->from);
    tank_frame_free(&leg->to);
    array_free(&leg->pieces);
}

void itinerary_free(Itinerary *itinerary) {
    tank_player_close(&itinerary->player);
    leg_free(&itinerary->leg);
    kd_tree_free(&itinerary->trees[0]);
    kd_tree_free(&itinerary->trees[1]);
    kd_search_free(&itinerary->search);
}

static void learn_digits(Itinerary *itinerary) {
    itinerary->givens.digits = tank_digits_learn(&itinerary->digit_counts, &itinerary->player.shown.digits);
}

/* Frame 0 may echo the input's digits, so the program's own are learnt from the frames after it. */
static bool peek(Itinerary *itinerary, Budget *budget) {
    TankPlayer *player = &itinerary->player;
    while (itinerary->frames_peeked + 1 < player->frames && itinerary->frames_peeked < MOST_PEEKED_FRAMES &&
           itinerary->frames_peeked * itinerary->input->boids.count < PEEKED_FISH) {
        if (!tank_player_approach(player, itinerary->frames_peeked + 1, budget))
            return false;
        learn_digits(itinerary);
        itinerary->frames_peeked++;
    }
    return true;
}

static void start_from_input(Itinerary *itinerary) {
    TankFrame *from = &itinerary->leg.from;
    from->fish.count = from->food.count = from->lost = 0;
    for (size_t i = 0; i < itinerary->input->boids.count; i++) {
        Boid boid = itinerary->input->boids.items[i];
        array_push(&from->fish, (TankItem){.position = boid.position, .velocity = boid.velocity});
    }
}

/* In m steps of steady acceleration a boid flies dt (m (v + v') / 2 + (v' - v) / 2), if its move is right. Gives the
 * median m, or -1 if that is no whole number. */
static long count_steps(const Leg *leg, const Kinematics *motion, double dt, double most) {
    DoubleArray counts = {0};
    size_t fish = (size_t)lesser((double)leg->from.fish.count, (double)leg->to.fish.count);
    for (size_t i = 0; i < fish; i += fish / PACING_FISH + 1) {
        const TankItem *from = &leg->from.fish.items[i], *to = &leg->to.fish.items[i];
        Vec3 mean = vec3_scale(vec3_add(from->velocity, to->velocity), 0.5);
        Vec3 flight = vec3_add_scaled(vec3_scale(vec3_sub(to->position, from->position), 1 / (motion->factor * dt)),
                                      vec3_sub(to->velocity, mean), -motion->lean);
        double count = vec3_dot(flight, mean) / vec3_dot(mean, mean);
        if (count > -0.5 && count < most)
            array_push(&counts, count);
    }
    double count = counts.count > 0 ? rough_median(&counts) : -1;
    array_free(&counts);
    return fabs(count - round(count)) < 0.35 ? (long)round(count) : -1;
}

static void pace_leg(Itinerary *itinerary) {
    Leg *leg = &itinerary->leg;
    double dt = itinerary->givens.model.dt, rate = itinerary->player.rate, usual = 1 / (rate * dt);
    if (leg->frame == 0)
        itinerary->starts_late = reading_starts_late(itinerary->input->boids.items, itinerary->input->boids.count,
                                                     &leg->to, itinerary->givens.digits);
    double frame = (double)(leg->frame + itinerary->starts_late);
    double before = frame > 0 ? boids_steps_at_frame(frame - 1, rate, dt) : 0,
           after = boids_steps_at_frame(frame, rate, dt);
    leg->steps_by_rate = (long)greater(after - before, leg->frame == 0 && itinerary->starts_late);

    long counted = frame > 0 ? count_steps(leg, &itinerary->motion, dt, 4 * usual + 20) : 0;
    if (counted > 0 && leg->frame > 0)
        itinerary->odd_pace = fabs((double)counted - usual) >= 1 ? counted : 0;
    else if (counted < 0)
        counted = itinerary->odd_pace ? itinerary->odd_pace : leg->steps_by_rate;
    /* A frame may repeat the one before only as often as the steps are rarer than the frames. */
    itinerary->idle = counted == 0 && leg->frame > 0 ? itinerary->idle + 1 : 0;
    leg->steps_by_distance = (double)itinerary->idle * usual > 1.05 ? 1 : counted;
    itinerary_list_pieces(itinerary);
}

static bool fetch_from(Itinerary *itinerary, size_t frame, Budget *budget) {
    Leg *leg = &itinerary->leg;
    if (frame == 0) {
        start_from_input(itinerary);
    } else if (itinerary->has_leg && leg->frame + 1 == frame) {
        SWAP(TankFrame, leg->from, leg->to);
    } else if (tank_player_approach(&itinerary->player, frame - 1, budget)) {
        tank_frame_copy(&leg->from, &itinerary->player.shown);
        itinerary->idle = 0;
    } else {
        return false;
    }
    itinerary->has_leg = false;
    itinerary->has_from = true;
    itinerary->coming = frame;
    return true;
}

bool itinerary_fetch(Itinerary *itinerary, size_t frame, Budget *budget) {
    Leg *leg = &itinerary->leg;
    if (itinerary->has_leg && leg->frame == frame)
        return true;
    if (!peek(itinerary, budget) ||
        (!(itinerary->has_from && itinerary->coming == frame) && !fetch_from(itinerary, frame, budget)) ||
        !tank_player_approach(&itinerary->player, frame, budget))
        return false;
    if (frame > 0 || itinerary->frames_peeked == 0)
        learn_digits(itinerary);
    tank_frame_copy(&leg->to, &itinerary->player.shown);
    leg->frame = frame;
    pace_leg(itinerary);
    itinerary->has_leg = true;
    itinerary->has_from = false;
    *budget -= (Budget)(WORK_TO_COPY * (leg->to.fish.count + itinerary->input->food.count) +
                        WORK_TO_MATCH * (leg->pieces.count + 1));
    return true;
}
