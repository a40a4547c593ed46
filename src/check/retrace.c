#include "check/retrace.h"

#include "base/maths.h"

#define COINCIDENT 2e-6 /* programs part boids that are this near in ways of their own */
enum { SPARE_CANDIDATES = 3, FIRST_CANDIDATES = 32 };

/* Call once `before` is filled. */
static void flock_begin_step(Flock *flock) {
    flock->after.count = flock->flown.count = flock->wanted = 0;
    flock->most_doubt = flock->longest_move = 0;
    array_resize(&flock->tree.points, flock->before.count);
    for (size_t i = 0; i < flock->before.count; i++) {
        flock->tree.points.items[i] = (KdPoint){flock->before.items[i].position.value, (uint32_t)i};
        flock->most_doubt = greater(flock->most_doubt, vec3_length(flock->before.items[i].position.doubt));
    }
    if (flock->before.count > 0)
        kd_tree_build(&flock->tree);
}

/* The next boid's state after the step. `flips` is -1 on each axis that a wall has negated, and otherwise 1. */
static void flock_move(Flock *flock, RoughBoid moved, Vec3 flips) {
    Vec3 move = vec3_sub(moved.position.value, flock->before.items[flock->after.count].position.value);
    flock->longest_move = greater(flock->longest_move, vec3_length(move));
    array_push(&flock->after, moved);
    array_push(&flock->flown, (Rough){vec3_times(moved.velocity.value, flips), moved.velocity.doubt});
}

static void flock_free(Flock *flock) {
    array_free(&flock->before);
    array_free(&flock->after);
    array_free(&flock->flown);
    array_free(&flock->nearby);
    kd_tree_free(&flock->tree);
    kd_search_free(&flock->search);
}

static const Rough *position_seen(const Flock *flock, uint32_t id, bool sees_new) {
    return &(sees_new && id < flock->after.count ? flock->after : flock->before).items[id].position;
}

static int compare_nearby(const void *first, const void *second) {
    const Nearby *a = first, *b = second;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return a->id < b->id ? -1 : 1;
}

/* Lists the `wanted` boids that the tree has nearest, by their distances as the theory sees them. Returns the distance
 * within which the tree has no others. */
static double list_nearby(Flock *flock, const Theory *theory, double reach) {
    uint32_t id = (uint32_t)flock->after.count;
    const Rough *own = &flock->before.items[id].position;
    KdSearch *search = &flock->search;
    double farthest = 0, own_doubt = vec3_length(own->doubt);
    LANES_CALL(kd_tree_nearest)(&flock->tree, own->value, UINT32_MAX, flock->wanted, reach, search);
    flock->nearby.count = 0;
    for (size_t i = 0; i < search->count; i++) {
        uint32_t other = flock->tree.points.items[search->slots.items[i]].id;
        const Rough *position = position_seen(flock, other, theory->sight == SEES_NEW_STATE);
        double distance = vec3_length(vec3_sub(position->value, own->value));
        farthest = greater(farthest, search->distances_squared.items[i]);
        if (other != id)
            array_push(&flock->nearby, (Nearby){other, false, distance,
                                                own_doubt + vec3_length(position->doubt) + FLOAT_LOSS * distance});
    }
    if (flock->nearby.count > 1)
        qsort(flock->nearby.items, flock->nearby.count, sizeof(Nearby), compare_nearby);
    return search->count < flock->wanted ? INFINITY : sqrt(farthest);
}

static void mark_near_ties(Flock *flock, double radius, bool is_full) {
    double nearest_out = radius, farthest_in = 0;
    for (size_t i = 0; i < flock->nearby.count; i++) {
        const Nearby *other = &flock->nearby.items[i];
        if (i < flock->neighbours)
            farthest_in = greater(farthest_in, other->distance + other->doubt);
        else
            nearest_out = lesser(nearest_out, other->distance - other->doubt);
    }
    double limit = is_full ? lesser(farthest_in, radius) : radius;
    for (size_t i = 0; i < flock->nearby.count; i++) {
        Nearby *other = &flock->nearby.items[i];
        other->is_doubtful = i < flock->neighbours ? other->distance + other->doubt >= nearest_out
                                                   : other->distance - other->doubt <= limit;
    }
}

static void find_neighbours(Flock *flock, const TankModel *model, const Theory *theory) {
    double extra = (theory->counting == COUNTS_ONE_MORE) - (theory->counting == COUNTS_ONE_FEWER);
    size_t all = flock->before.count,
           most = model->num_neighbors > 0 ? (size_t)clamp(model->num_neighbors - 1 + extra, 0, (double)all) : all;
    double margin = lesser(5 * flock->most_doubt, model->radius / 4) + FLOAT_LOSS * model->radius +
                    (theory->sight == SEES_NEW_STATE ? flock->longest_move : 0);
    flock->nearby.count = flock->neighbours = 0;
    if (most == 0)
        return;
    if (most < all || flock->wanted == 0)
        flock->wanted = most < all ? most + SPARE_CANDIDATES : FIRST_CANDIDATES;
    for (;; flock->wanted *= 2) {
        double searched = list_nearby(flock, theory, model->radius + margin);
        const Nearby *nearby = flock->nearby.items;
        size_t count = 0;
        while (count < most && count < flock->nearby.count && nearby[count].distance <= model->radius)
            count++;
        flock->neighbours = count;
        if (searched > (count == most ? nearby[count - 1].distance : model->radius) + margin)
            break;
    }
    mark_near_ties(flock, model->radius, flock->neighbours == most);
}

/* The sum of r / |r|^k, whose slope is (I - k r r' / |r|^2) / |r|^k. The boid's own error goes through the sum of the
 * slopes, where they partly cancel. */
static Rough repulsion(const Flock *flock, const Theory *theory) {
    const Rough *own = &flock->before.items[flock->after.count].position;
    bool sees_new = theory->sight == SEES_NEW_STATE || theory->sight == SEES_NEW_BY_OLD_MAP;
    double power = theory->power, own_doubt = vec3_length(own->doubt);
    Rough sum = {0};
    Vec3 slopes[3] = {{0}};
    for (size_t i = 0; i < flock->nearby.count; i++) {
        const Nearby *other = &flock->nearby.items[i];
        if (i >= flock->neighbours && !other->is_doubtful)
            continue;
        const Rough *position = position_seen(flock, other->id, sees_new);
        Vec3 offset = vec3_sub(own->value, position->value);
        double distance = vec3_length(offset), doubt = own_doubt + vec3_length(position->doubt);
        if (distance < greater(5 * doubt, COINCIDENT))
            sum.doubt = vec3_splat(NO_IDEA * NO_IDEA);
        if (distance < COINCIDENT)
            continue;
        double scale = 1 / maths_power(distance, theory->power), bend = power / square(distance) * scale;
        Vec3 push = vec3_scale(offset, scale);
        Vec3 slope[3] = {vec3_add_scaled((Vec3){scale, 0, 0}, offset, -bend * offset.x),
                         vec3_add_scaled((Vec3){0, scale, 0}, offset, -bend * offset.y),
                         vec3_add_scaled((Vec3){0, 0, scale}, offset, -bend * offset.z)};
        for (int axis = 0; axis < 3; axis++) {
            sum.doubt = vec3_add_scaled(sum.doubt, vec3_abs(slope[axis]),
                                        vec3_on_axis(position->doubt, axis) + (other->is_doubtful ? own_doubt : 0));
            slopes[axis] = vec3_add_scaled(slopes[axis], slope[axis], i < flock->neighbours);
        }
        double second_order = (power + 1) * bend * distance * square(doubt);
        sum.doubt = vec3_add_scaled(vec3_add(sum.doubt, vec3_splat(second_order)), vec3_abs(push),
                                    other->is_doubtful + 2 * FLOAT_LOSS);
        sum.value = vec3_add_scaled(sum.value, push, i < flock->neighbours);
    }
    for (int axis = 0; axis < 3; axis++)
        sum.doubt = vec3_add_scaled(sum.doubt, vec3_abs(slopes[axis]), vec3_on_axis(own->doubt, axis));
    return sum;
}

static const Rough *quantity_seen(const Flock *flock, Sight sight, uint32_t id, bool is_velocity) {
    if (!is_velocity)
        return position_seen(flock, id, sight == SEES_NEW_STATE || sight == SEES_NEW_BY_OLD_MAP);
    if (sight == SEES_NEW_VELOCITY && id < flock->after.count)
        return &flock->flown.items[id];
    return &(sight != SEES_OLD_STATE && id < flock->after.count ? flock->after : flock->before).items[id].velocity;
}

/* The neighbours' mean position or velocity, less the boid's own. */
static Rough offset_of_mean(const Flock *flock, const Theory *theory, bool is_velocity) {
    const Rough *own = quantity_seen(flock, theory->sight, (uint32_t)flock->after.count, is_velocity);
    bool counts_itself = theory->counting == COUNTS_ITSELF;
    double divisor = (double)flock->neighbours + counts_itself + theory->conventions.divides_by_one_more;
    Rough sum = counts_itself ? *own : (Rough){0};
    for (size_t i = 0; i < flock->neighbours; i++) {
        const Rough *other = quantity_seen(flock, theory->sight, flock->nearby.items[i].id, is_velocity);
        sum.value = vec3_add(sum.value, other->value);
        sum.doubt = vec3_add_scaled(vec3_add(sum.doubt, other->doubt), vec3_abs(other->value), FLOAT_LOSS);
    }
    Vec3 mean = flock->neighbours > 0 ? vec3_scale(sum.value, 1 / divisor) : own->value, swing = {0};
    double leaving = 0, doubtful = 0;
    for (size_t i = 0; i < flock->nearby.count; i++) {
        if (!flock->nearby.items[i].is_doubtful)
            continue;
        const Rough *other = quantity_seen(flock, theory->sight, flock->nearby.items[i].id, is_velocity);
        swing = vec3_add(swing, vec3_add(vec3_abs(vec3_sub(other->value, mean)), other->doubt));
        leaving += i < flock->neighbours;
        doubtful++;
    }
    if (flock->neighbours == 0 && doubtful == 0)
        return (Rough){0};
    Vec3 offset = vec3_sub(mean, own->value);
    Vec3 doubt = vec3_add_scaled(own->doubt, vec3_add(sum.doubt, swing), 1 / greater(divisor - leaving, 1));
    if (leaving == (double)flock->neighbours) /* it may have none, and feel nothing */
        doubt = vec3_add(doubt, vec3_add(vec3_abs(offset), vec3_abs(own->value)));
    return (Rough){offset, doubt};
}

/* Collision, centering and velocity for the next boid to move, without their weights. The doubts allow for the rounding
 * of all that they come from, and for any way that a near tie between neighbours may have fallen. */
static void flock_forces(Flock *flock, const TankModel *model, const Theory *theory, Rough forces[TERMS]) {
    find_neighbours(flock, model, theory);
    Rough centre = offset_of_mean(flock, theory, false);
    double doubt = vec3_length(centre.doubt);
    forces[TERM_COLLISION] = repulsion(flock, theory);
    forces[TERM_CENTERING] = theory->keeps_centering_length || doubt == 0 ? centre : rough_unit(centre.value, doubt);
    forces[TERM_VELOCITY] = offset_of_mean(flock, theory, true);
}

typedef struct {
    Vec3 offset;
    double distance, doubt;
} Sighting;

/* A program that moves its food first may have moved a piece that no frame shows there. */
static Sighting sight_of(const Piece *piece, Appetite appetite, Vec3 position, double doubt, double part) {
    bool may_have_moved = part > 0 || (appetite == APPETITE_ANY && piece->kind != PIECE_STAYS);
    Vec3 offset = vec3_sub(vec3_add_scaled(piece->position, piece->drift, part), position);
    return (Sighting){offset, vec3_length(offset), doubt + (may_have_moved ? piece->wander : 0)};
}

/* Lists each that a boid may feel, `part` of the way through a leg. There is at least one. */
static void hunger_list_pulls(const Leg *leg, const Givens *givens, Appetite appetite, Rough position, double part,
                              Pulls *pulls) {
    pulls->count = 0;
    if (appetite == APPETITE_NONE || leg->pieces.count == 0) {
        array_push(pulls, (Pull){0});
        return;
    }
    /* Until a frame has shown some food, the input's own numbers are all that there is. */
    Digits digits = givens->digits.food.significant > 0 ? givens->digits.food : givens->digits.position;
    double doubt = vec3_length(position.doubt) + vec3_length(rough_as_written(TANK_HALF, digits).doubt);
    double nearest = INFINITY, nearest_moved = INFINITY; /* the most that these distances can be */
    const Piece *end = leg->pieces.items + leg->pieces.count;
    for (const Piece *piece = leg->pieces.items; piece < end; piece++) {
        if (piece->kind == PIECE_COMES || piece->kind == PIECE_GOES ||
            (piece->kind == PIECE_MOVED && appetite != APPETITE_ANY))
            continue;
        Sighting seen = sight_of(piece, appetite, position.value, doubt, part);
        double *least = piece->kind == PIECE_MOVED ? &nearest_moved : &nearest;
        *least = lesser(*least, seen.distance + seen.doubt);
    }
    double range = appetite == APPETITE_IN_SIGHT ? givens->model.radius
                   : givens->food_range > 0      ? givens->food_range
                                                 : MAX_MAGNITUDE;
    if (nearest > range || appetite == APPETITE_ANY)
        array_push(pulls, (Pull){0});
    for (const Piece *piece = leg->pieces.items; piece < end; piece++) {
        if (piece->kind == PIECE_MOVED && appetite != APPETITE_ANY)
            continue;
        Sighting seen = sight_of(piece, appetite, position.value, doubt, part);
        double limit = lesser(piece->kind == PIECE_MOVED ? nearest_moved : nearest, range);
        if (appetite == APPETITE_ANY)
            limit = greater(limit, givens->food_range > 0 ? givens->food_range : givens->model.radius);
        if (seen.distance - seen.doubt <= limit)
            array_push(pulls, (Pull){rough_unit(seen.offset, seen.doubt), piece});
    }
    if (pulls->count == 0) /* the nearest was lost in rounding, among numbers far outside the tank */
        array_push(pulls, (Pull){.direction.doubt = vec3_splat(1)});
}

/* Puts in their place one whose doubt covers them all. */
static void hunger_merge_pulls(Pulls *pulls) {
    Vec3 low = vec3_splat(1), high = vec3_splat(-1);
    if (pulls->count == 1)
        return;
    for (size_t i = 0; i < pulls->count; i++) {
        Rough pull = pulls->items[i].direction;
        low = vec3_min(low, vec3_max(vec3_sub(pull.value, pull.doubt), vec3_splat(-1)));
        high = vec3_max(high, vec3_min(vec3_add(pull.value, pull.doubt), vec3_splat(1)));
    }
    pulls->items[0] = (Pull){.direction = {vec3_scale(vec3_add(low, high), 0.5), vec3_scale(vec3_sub(high, low), 0.5)}};
    pulls->count = 1;
}

enum { WORK_FOR_A_FISH = 150, WORK_FOR_A_NEIGHBOUR = 50, WORK_FOR_A_PIECE = 3, WORK_FOR_A_PULL = 20 };

bool retrace_is_possible(const Leg *leg) {
    return leg->from.fish.count == leg->to.fish.count && leg->from.lost == 0;
}

static RoughBoid as_written(const TankItem *fish, TankDigits digits) {
    return (RoughBoid){rough_as_written(fish->position, digits.position),
                       rough_as_written(fish->velocity, digits.velocity)};
}

void retrace_begin(Retrace *retrace, const Leg *leg, const Givens *givens, const Theory *theory) {
    const Digits exact = {17, 17};
    size_t count = leg->from.fish.count;
    retrace->leg = leg;
    retrace->givens = givens;
    retrace->theory = *theory;
    retrace->steps = theory->conventions.has_own_pace ? leg->steps_by_distance : leg->steps_by_rate;
    retrace->step = -1;
    array_resize(&retrace->arrivals, count);
    array_resize(&retrace->flock.after, count);
    for (size_t i = 0; i < count; i++) {
        retrace->arrivals.items[i] = (Arrival){.flips = vec3_splat(1)};
        retrace->flock.after.items[i] =
            as_written(&leg->from.fish.items[i], leg->frame > 0 ? givens->digits : (TankDigits){exact, exact, exact});
    }
    retrace->flock.before.count = retrace->followed = count;
    array_reserve(&retrace->flock.before, count);
}

void retrace_free(Retrace *retrace) {
    array_free(&retrace->arrivals);
    array_free(&retrace->pulls);
    flock_free(&retrace->flock);
}

static double file_weight(const TankModel *model, Term term) {
    return (const double[TERMS]){model->collision, model->centering, model->matching, model->hunger}[term];
}

static double misfit_of(const RoughBoid *expected, const RoughBoid *got) {
    return greater(rough_misfit(vec3_sub(got->position.value, expected->position.value),
                                vec3_add(got->position.doubt, expected->position.doubt)),
                   rough_misfit(vec3_sub(got->velocity.value, expected->velocity.value),
                                vec3_add(got->velocity.doubt, expected->velocity.doubt)));
}

static Rough rough_advance(Rough start, Rough rate, double time, double factor) {
    Vec3 value = vec3_scale(vec3_add_scaled(start.value, rate.value, time), factor);
    Vec3 doubt = vec3_add_scaled(vec3_scale(vec3_add_scaled(start.doubt, rate.doubt, time), factor), vec3_abs(value),
                                 FLOAT_LOSS / 2);
    return (Rough){value, vec3_min(doubt, vec3_splat(NO_IDEA))};
}

typedef struct {
    RoughBoid after;
    Boid flown;
    Vec3 flips;
    bool met_a_wall;
} Move;

/* A boid that ends within its doubt of a wall may or may not have bounced. If the outcome is known it settles that. */
static Move meet_walls(RoughBoid boid, bool flips_all, const RoughBoid *outcome) {
    double flips[3], doubts[3];
    int hits = 0, grazes = 0;
    bool is_hit[3], is_grazed[3];
    for (int axis = 0; axis < 3; axis++) {
        double past = fabs(vec3_on_axis(boid.position.value, axis)) - vec3_on_axis(TANK_HALF, axis);
        hits += is_hit[axis] = past > 0;
        grazes += is_grazed[axis] = fabs(past) <= vec3_on_axis(boid.position.doubt, axis);
    }
    for (int axis = 0; axis < 3; axis++) {
        double speed = vec3_on_axis(boid.velocity.value, axis);
        bool is_open = flips_all ? grazes > 0 || hits > 1 : is_grazed[axis]; /* a corner may negate once or twice */
        bool is_flipped = is_open && outcome ? speed * vec3_on_axis(outcome->velocity.value, axis) < 0
                          : flips_all        ? hits > 0
                                             : is_hit[axis];
        flips[axis] = is_flipped ? -1 : 1;
        doubts[axis] = vec3_on_axis(boid.velocity.doubt, axis) + (is_open && !outcome ? 2 * fabs(speed) : 0);
    }
    return (Move){{{vec3_confine(boid.position.value, TANK_HALF), vec3_min(boid.position.doubt, vec3_splat(1))},
                   {vec3_times(boid.velocity.value, vec3_from_array(flips)), vec3_from_array(doubts)}},
                  {boid.position.value, boid.velocity.value},
                  vec3_from_array(flips),
                  hits + grazes > 0};
}

static Rough add_force(const Retrace *retrace, Rough sum, Term term, Rough force) {
    double weight = file_weight(&retrace->givens->model, term), scale = retrace->theory.weights[term];
    double slack = retrace->theory.slack[term];
    Vec3 doubt = vec3_add_scaled(vec3_scale(force.doubt, fabs(scale) + slack), vec3_abs(force.value),
                                 slack + 2 * FLOAT_LOSS * fabs(scale));
    return (Rough){vec3_add_scaled(sum.value, force.value, weight * scale),
                   vec3_add_scaled(sum.doubt, doubt, fabs(weight))};
}

static Move swim(const Retrace *retrace, RoughBoid boid, Rough force, const RoughBoid *outcome) {
    const TankModel *model = &retrace->givens->model;
    boid.velocity = rough_advance(boid.velocity, force, model->dt / model->mass, model->damping);
    boid.position = rough_advance(boid.position, boid.velocity, model->dt, 1);
    return meet_walls(boid, retrace->theory.wall_flips_all, outcome);
}

/* After a single step the file itself tells which pull was felt. Over several, any of them may have been. */
static Pull choose_pull(Retrace *retrace, RoughBoid boid, Rough flocking, const RoughBoid *outcome) {
    Pulls *pulls = &retrace->pulls;
    hunger_list_pulls(retrace->leg, retrace->givens, retrace->theory.conventions.appetite, boid.position,
                      (double)retrace->step / (double)retrace->steps, pulls);
    if (retrace->steps > 1)
        hunger_merge_pulls(pulls);
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; outcome && pulls->count > 1 && i < pulls->count; i++) {
        Move move = swim(retrace, boid, add_force(retrace, flocking, TERM_HUNGER, pulls->items[i].direction), outcome);
        double misfit = misfit_of(&move.after, outcome);
        best = misfit < least ? i : best;
        least = lesser(misfit, least);
    }
    return pulls->items[best];
}

static void arrive(Retrace *retrace, size_t id, RoughBoid expected) {
    const TankItem *from = &retrace->leg->from.fish.items[id], *to = &retrace->leg->to.fish.items[id];
    Arrival *arrival = &retrace->arrivals.items[id];
    RoughBoid got = to->is_lost ? expected : as_written(to, retrace->givens->digits);
    arrival->expected = (Boid){expected.position.value, expected.velocity.value};
    arrival->tolerance = (Boid){vec3_add(expected.position.doubt, got.position.doubt),
                                vec3_add(expected.velocity.doubt, got.velocity.doubt)};
    arrival->misfit = to->is_lost ? INFINITY : misfit_of(&expected, &got);
    double change = vec3_length(vec3_sub(vec3_times(got.velocity.value, arrival->flips), from->velocity));
    arrival->is_vague =
        vec3_length(arrival->tolerance.velocity) > change / 2 + 1e-4 * vec3_length(from->velocity) + 1e-6 &&
        retrace->steps > 0;
}

static void note_move(Retrace *retrace, Arrival *arrival, const Rough forces[TERMS], const Move *move,
                      Working *working) {
    const TankModel *model = &retrace->givens->model;
    const Flock *flock = &retrace->flock;
    for (Term term = 0; term < TERMS; term++) {
        Vec3 force = vec3_scale(forces[term].value, file_weight(model, term));
        Vec3 effect = vec3_add_scaled(arrival->effects[term], force, model->dt / model->mass);
        arrival->effects[term] = vec3_times(vec3_scale(effect, model->damping), move->flips);
        working->forces[term] = vec3_scale(force, retrace->theory.weights[term]);
        arrival->force = vec3_add_scaled(arrival->force, working->forces[term], 1 / (double)retrace->steps);
    }
    arrival->flips = vec3_times(arrival->flips, move->flips);
    arrival->met_a_wall |= move->met_a_wall;
    arrival->is_alone |= flock->neighbours == 0;
    arrival->is_crowded |=
        flock->nearby.count > flock->neighbours && flock->nearby.items[flock->neighbours].distance <= model->radius;
    arrival->is_hungry |= retrace->leg->from.food.count + retrace->leg->to.food.count > 0;
}

static void step_next_fish(Retrace *retrace) {
    Flock *flock = &retrace->flock;
    size_t id = flock->after.count;
    const TankItem *to = &retrace->leg->to.fish.items[id];
    bool is_last = retrace->step + 1 == retrace->steps, is_known = is_last && !to->is_lost;
    RoughBoid boid = flock->before.items[id], got = is_known ? as_written(to, retrace->givens->digits) : boid;
    Rough forces[TERMS], flocking = {0};
    flock_forces(flock, &retrace->givens->model, &retrace->theory, forces);
    for (Term term = 0; term < TERM_HUNGER; term++)
        flocking = add_force(retrace, flocking, term, forces[term]);
    Pull pull = choose_pull(retrace, boid, flocking, is_known ? &got : NULL);
    forces[TERM_HUNGER] = pull.direction;
    Move move = swim(retrace, boid, add_force(retrace, flocking, TERM_HUNGER, pull.direction), is_known ? &got : NULL);

    Arrival *arrival = &retrace->arrivals.items[id];
    Working working = {retrace->step,
                       flock,
                       {boid.position.value, boid.velocity.value},
                       move.flown,
                       {move.after.position.value, move.after.velocity.value},
                       .pull = pull};
    if (vec3_length(move.flown.velocity) <= MAX_MAGNITUDE) {
        note_move(retrace, arrival, forces, &move, &working);
    } else {
        arrival->blows_up = true;
        move.after = (RoughBoid){{boid.position.value, vec3_splat(1)}, {.doubt = vec3_splat(NO_IDEA)}};
    }
    if (retrace->watcher && retrace->watched == id)
        retrace->watcher(retrace->context, &working);
    if (is_last)
        arrive(retrace, id, move.after);
    retrace->followed += vec3_length(move.after.position.doubt) < 1;
    flock_move(flock, is_known ? got : move.after, move.flips); /* for a theory in which the next fish sees it */
}

/* Returns false if there is no step to take, or nothing left to learn from one. */
static bool begin_step(Retrace *retrace) {
    Flock *flock = &retrace->flock;
    if (++retrace->step >= retrace->steps || retrace->followed == 0) {
        for (size_t i = 0; (retrace->step == 0 || retrace->step < retrace->steps) && i < flock->after.count; i++) {
            RoughBoid last = flock->after.items[i];
            last.velocity.doubt = retrace->step > 0 ? vec3_splat(NO_IDEA) : last.velocity.doubt;
            last.position.doubt = retrace->step > 0 ? vec3_splat(NO_IDEA) : last.position.doubt;
            arrive(retrace, i, last);
        }
        retrace->step = retrace->steps + 1;
        return false;
    }
    SWAP(RoughBoids, flock->before, flock->after);
    flock_begin_step(flock);
    retrace->followed = 0;
    return true;
}

bool retrace_work(Retrace *retrace, Budget *budget) {
    Flock *flock = &retrace->flock;
    while (*budget > 0) {
        if (flock->after.count == flock->before.count && !begin_step(retrace))
            return true;
        step_next_fish(retrace);
        *budget -= (Budget)(WORK_FOR_A_FISH + WORK_FOR_A_NEIGHBOUR * flock->nearby.count +
                            WORK_FOR_A_PIECE * retrace->leg->pieces.count + WORK_FOR_A_PULL * retrace->pulls.count);
    }
    return false;
}

Vec3 retrace_actual_force(const Retrace *retrace, size_t fish) {
    const TankModel *model = &retrace->givens->model;
    const Arrival *arrival = &retrace->arrivals.items[fish];
    const TankItem *to = &retrace->leg->to.fish.items[fish];
    double gain = model->damping * (double)retrace->steps * model->dt / model->mass;
    if (gain == 0 || to->is_lost)
        return vec3_splat(0);
    Vec3 surplus = vec3_times(vec3_sub(to->velocity, arrival->expected.velocity), arrival->flips);
    return vec3_add_scaled(arrival->force, surplus, 1 / gain);
}
