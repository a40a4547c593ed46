#include "check/retrace.h"

/* ---- Hunger ---- */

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
            array_push(pulls, (Pull){rough_unit(seen.offset, seen.doubt), piece, false});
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
    pulls->items[0] = (Pull){{vec3_scale(vec3_add(low, high), 0.5), vec3_scale(vec3_sub(high, low), 0.5)}, NULL, true};
    pulls->count = 1;
}

/* ---- The steps ---- */

enum { WORK_FOR_A_FISH = 150, WORK_FOR_A_NEIGHBOUR = 50, WORK_FOR_A_PIECE = 3, WORK_FOR_A_PULL = 20 };

bool retrace_is_possible(const Leg *leg) {
    return leg->from.fish.count == leg->to.fish.count && leg->from.lost == 0;
}

static RoughBoid as_written(const TankItem *fish, TankDigits digits) {
    return (RoughBoid){rough_as_written(fish->position, digits.position),
                       rough_as_written(fish->velocity, digits.velocity)};
}

void retrace_begin(Retrace *retrace, const Leg *leg, const Givens *givens, Kinematics motion, const Theory *theory) {
    const Digits exact = {17, 17};
    size_t count = leg->from.fish.count;
    retrace->leg = leg;
    retrace->givens = givens;
    retrace->motion = motion;
    retrace->theory = *theory;
    retrace->steps = theory->forms[ASPECT_PACE] ? leg->steps_by_distance : leg->steps_by_rate;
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
    Vec3 doubt = vec3_add_scaled(vec3_scale(vec3_add_scaled(start.doubt, rate.doubt, fabs(time)), fabs(factor)),
                                 vec3_abs(value), FLOAT_LOSS / 2);
    return (Rough){value, vec3_min(doubt, vec3_splat(NO_IDEA))};
}

typedef struct {
    RoughBoid after;
    Boid flown;
    Vec3 flips;
    bool met_a_wall, is_limited;
} Move;

/* A boid that ends within its doubt of a wall may or may not have bounced. If the outcome is known it settles that. */
static void meet_walls(Move *move, const RoughBoid *outcome) {
    RoughBoid boid = move->after;
    double flips[3], doubts[3];
    for (int axis = 0; axis < 3; axis++) {
        double past = fabs(vec3_on_axis(boid.position.value, axis)) - vec3_on_axis(TANK_HALF, axis);
        double speed = vec3_on_axis(boid.velocity.value, axis);
        bool grazes = fabs(past) <= vec3_on_axis(boid.position.doubt, axis);
        bool is_flipped = grazes && outcome ? speed * vec3_on_axis(outcome->velocity.value, axis) < 0 : past > 0;
        flips[axis] = is_flipped ? -1 : 1;
        doubts[axis] = vec3_on_axis(boid.velocity.doubt, axis) + (grazes && !outcome ? 2 * fabs(speed) : 0);
        move->met_a_wall |= grazes || past > 0;
    }
    move->flips = vec3_from_array(flips);
    move->after =
        (RoughBoid){{vec3_confine(boid.position.value, TANK_HALF), vec3_min(boid.position.doubt, vec3_splat(1))},
                    {vec3_times(boid.velocity.value, move->flips), vec3_from_array(doubts)}};
}

/* Walls that are known to be wrong may do anything to a boid that comes within a step or two of them. */
static void meet_odd_walls(Move *move, Vec3 start, Vec3 room) {
    Rough *position = &move->after.position, *velocity = &move->after.velocity;
    Vec3 flight = vec3_abs(vec3_sub(position->value, start));
    move->met_a_wall = !vec3_inside(vec3_add(vec3_add(vec3_abs(position->value), flight), position->doubt), room);
    if (move->met_a_wall) {

        position->doubt = vec3_min(vec3_add_scaled(position->doubt, flight, 2), vec3_splat(1));
        velocity->doubt = vec3_add_scaled(velocity->doubt, vec3_abs(velocity->value), 2);
    }
}

static bool limit_speed(Rough *velocity, const Kinematics *motion) {
    double speed = motion_speed(motion, velocity->value);
    if (speed <= motion->top_speed)
        return false;
    velocity->value = motion->limits_each_axis ? vec3_confine(velocity->value, vec3_splat(motion->top_speed))
                                               : vec3_scale(velocity->value, motion->top_speed / speed);
    /* The limit may come before the damping or after it, and is itself only known from rounded speeds. */
    velocity->doubt = vec3_splat(3 * vec3_length(velocity->doubt) + 0.01 * lesser(speed - motion->top_speed, speed));
    return true;
}

#define MOST_SLACK 0.02 /* a scale that is less well known than this must not excuse a step */

static Rough add_force(const Retrace *retrace, Rough sum, Term term, Rough force) {
    double weight = file_weight(&retrace->givens->model, term), scale = retrace->theory.scales[term];
    double slack = lesser(retrace->theory.slack[term], MOST_SLACK * fabs(scale));
    Vec3 doubt = vec3_add_scaled(vec3_scale(force.doubt, fabs(scale) + slack), vec3_abs(force.value),
                                 slack + 2 * FLOAT_LOSS * fabs(scale));
    return (Rough){vec3_add_scaled(sum.value, force.value, weight * scale),
                   vec3_add_scaled(sum.doubt, doubt, fabs(weight))};
}

static Move swim(const Retrace *retrace, RoughBoid boid, Rough force, const RoughBoid *outcome) {
    const TankModel *model = &retrace->givens->model;
    const Kinematics *motion = &retrace->motion;
    Rough velocity = rough_advance(boid.velocity, force, model->dt / model->mass,
                                   model->damping * retrace->theory.scales[SCALE_DAMPING]);
    velocity.doubt = vec3_add_scaled(velocity.doubt, vec3_abs(velocity.value),
                                     lesser(retrace->theory.slack[SCALE_DAMPING], square(MOST_SLACK)));
    bool is_limited = limit_speed(&velocity, motion);
    Rough moving = {
        vec3_add_scaled(velocity.value, vec3_sub(boid.velocity.value, velocity.value), (1 - motion->lean) / 2),
        velocity.doubt};
    Rough position = rough_advance(boid.position, moving, motion->factor * model->dt, 1);
    Move move = {{position, velocity}, {position.value, velocity.value}, vec3_splat(1), false, is_limited};
    if (motion->has_odd_walls || motion->has_odd_move)
        meet_odd_walls(&move, boid.position.value, motion->room);
    else
        meet_walls(&move, outcome);
    return move;
}

/* After a single step the file itself tells which pull was felt. Over several, any of them may have been. */
static Pull choose_pull(Retrace *retrace, RoughBoid boid, Rough flocking, const RoughBoid *outcome) {
    Pulls *pulls = &retrace->pulls;
    /* Of several steps the middle is taken, which suits a program that moves its food first as well. */
    double part = retrace->steps > 1 ? ((double)retrace->step + 0.5) / (double)retrace->steps : 0;
    hunger_list_pulls(retrace->leg, retrace->givens, (Appetite)retrace->theory.forms[ASPECT_APPETITE], boid.position,
                      part, pulls);
    if (retrace->steps > 1)
        hunger_merge_pulls(pulls);
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; outcome && pulls->count > 1 && i < pulls->count; i++) {
        Move move = swim(retrace, boid, add_force(retrace, flocking, TERM_HUNGER, pulls->items[i].direction), outcome);
        Vec3 error = vec3_abs(vec3_sub(move.after.velocity.value, outcome->velocity.value));
        /* Where no fish bounces, soft walls may have spoilt all but one axis. */
        double misfit = !retrace->motion.has_odd_walls || retrace->motion.has_bounces
                            ? misfit_of(&move.after, outcome)
                            : lesser(lesser(error.x, error.y), error.z);
        best = misfit < least ? i : best;
        least = lesser(misfit, least);
    }
    return pulls->items[best];
}

static void arrive(Retrace *retrace, size_t id, RoughBoid expected) {
    const TankItem *from = &retrace->leg->from.fish.items[id], *to = &retrace->leg->to.fish.items[id];
    Arrival *arrival = &retrace->arrivals.items[id];
    RoughBoid got = to->is_lost ? expected : as_written(to, retrace->givens->digits);
    if (retrace->motion.has_odd_move) /* that has been judged */
        expected.position.doubt = vec3_splat(NO_IDEA);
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
    double kept = retrace->theory.scales[SCALE_DAMPING], damping = model->damping * kept;
    Vec3 undamped = vec3_scale(move->flown.velocity, kept != 0 ? 1 / kept : 0);
    arrival->effects[SCALE_DAMPING] =
        vec3_times(vec3_add_scaled(undamped, arrival->effects[SCALE_DAMPING], damping), move->flips);
    for (Term term = 0; term < TERMS; term++) {
        Vec3 force = vec3_scale(forces[term].value, file_weight(model, term));
        Vec3 effect = vec3_add_scaled(arrival->effects[term], force, model->dt / model->mass);
        arrival->effects[term] = vec3_times(vec3_scale(effect, damping), move->flips);
        working->forces[term] = vec3_scale(force, retrace->theory.scales[term]);
        arrival->force = vec3_add_scaled(arrival->force, working->forces[term], 1 / (double)retrace->steps);
    }
    arrival->flips = vec3_times(arrival->flips, move->flips);
    arrival->met_a_wall |= move->met_a_wall;
    arrival->has_loose_hunger |= working->pull.is_merged;
    arrival->is_limited |= move->is_limited;
    arrival->is_alone |= flock->neighbours == 0;
    arrival->is_crowded |=
        flock->nearby.count > flock->neighbours && flock->nearby.items[flock->neighbours].beyond <= 0;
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
    /* For a theory in which the next fish sees it. The file has it exactly, but not from before a wall. */
    RoughBoid moved = is_known ? got : move.after;
    Rough flown = move.met_a_wall ? (Rough){move.flown.velocity, move.after.velocity.doubt} : moved.velocity;
    flock_move(flock, moved, flown);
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
