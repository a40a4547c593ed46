#include "sim/faces/tension.h"

#include <string.h>

DiscFlight tie_flight(const Tie *tie, const Face *faces, double time, double gravity) {
    DiscFlight flight = {.offset = tie->anchor};
    for (int end = 0; end < 2 && tie->ends[end] != NO_BODY; end++) {
        const Face *face = &faces[tie->ends[end]];
        double pull = face_pull(face, gravity), sign = end ? 1 : -1;
        flight.offset = vec2_add_scaled(flight.offset, face_position_at(face, time, pull), sign);
        flight.velocity = vec2_add_scaled(flight.velocity, face_velocity_at(face, time, pull), sign);
        flight.acceleration.y -= sign * pull;
    }
    return flight;
}

/* ---- Who hangs together with whom ---- */

#define GIVE 1e-6 /* of its length: a tie waits for the next step until it has been stretched by this much more */

/* How far back in its batch a tie may share a face. The work for each grows as the square of this. A clump has many
 * ways round each bond, and so loses little by being solved in parts. */
enum { WIDEST_FOR_A_STRING = 64, WIDEST_FOR_A_BOND = 24 };

static double limit_of(double distance, double length) {
    return greater(distance, length) * (1 + GIVE);
}

static void list_tie(Tension *tension, uint32_t index) {
    const Tie *tie = &tension->ties->items[index];
    const Face *faces = tension->faces;
    double distance = vec2_length(tie_flight(tie, faces, faces[tie->ends[0]].time, 0).offset);
    TieState state = {
        {NO_TIE, NO_TIE}, NO_TIE, limit_of(distance, tie_length(tie, faces)), INFINITY, .horizon = TIE_STEP_SECONDS};
    for (int end = 0; end < 2 && tie->ends[end] != NO_BODY; end++) {
        state.older[end] = tension->newest.items[tie->ends[end]];
        tension->newest.items[tie->ends[end]] = index;
    }
    array_push(&tension->states, state);
}

static void begin_batch(Tension *tension, uint32_t place) {
    array_push(&tension->batches, (TieBatch){.first = place});
}

static void enqueue(Tension *tension, uint32_t tie) {
    if (tension->states.items[tie].batch != NO_TIE)
        return;
    tension->states.items[tie].batch = 0;
    array_push(&tension->order, (TiePlace){tie, 0});
}

/* Puts the tie at a place into the last batch, or a new one, and queues those that share its faces. */
static void take_into_batch(Tension *tension, uint32_t place) {
    uint32_t index = tension->order.items[place].tie, reach = place, *first_places = tension->first_places.items;
    const Tie *tie = &tension->ties->items[index];
    uint32_t first = tension->batches.items[tension->batches.count - 1].first;
    for (int end = 0; end < 2 && tie->ends[end] != NO_BODY; end++) {
        uint32_t face = tie->ends[end];
        for (uint32_t other = tension->newest.items[face]; other != NO_TIE && first_places[face] == NO_TIE;
             other = tension_older(tension, other, face))
            enqueue(tension, other);
        reach = first_places[face] >= first && first_places[face] < reach ? first_places[face] : reach;
    }
    if (place - reach > (tie_is_bond(tie) ? WIDEST_FOR_A_BOND : WIDEST_FOR_A_STRING))
        begin_batch(tension, reach = first = place);
    for (int end = 0; end < 2 && tie->ends[end] != NO_BODY; end++)
        if (first_places[tie->ends[end]] < first || first_places[tie->ends[end]] == NO_TIE)
            first_places[tie->ends[end]] = place;
    tension->order.items[place].reach = reach;
    tension->states.items[index].batch = (uint32_t)tension->batches.count - 1;
    tension->batches.items[tension->batches.count - 1].count++;
}

/* Breadth first, which keeps neighbours close together in the order (Cuthill and McKee). */
void tension_regroup(Tension *tension) {
    tension->order.count = tension->batches.count = 0;
    tension->has_grown = false;
    array_resize(&tension->first_places, tension->face_count);
    for (size_t i = 0; i < tension->ties->count; i++) {
        tension->states.items[i].batch = NO_TIE;
        for (int end = 0; end < 2 && tension->ties->items[i].ends[end] != NO_BODY; end++)
            tension->first_places.items[tension->ties->items[i].ends[end]] = NO_TIE;
    }
    for (uint32_t tie = 0, place = 0; tie < tension->ties->count; tie++) {
        if (tension->states.items[tie].batch != NO_TIE)
            continue;
        begin_batch(tension, place);
        enqueue(tension, tie);
        while (place < tension->order.count)
            take_into_batch(tension, place++);
    }
}

void tension_begin(Tension *tension, Face *faces, size_t face_count, const Ties *ties) {
    tension->faces = faces;
    tension->face_count = face_count;
    tension->ties = ties;
    array_resize(&tension->newest, tension->face_count);
    memset(tension->newest.items, 0xFF, tension->face_count * sizeof(uint32_t));
    tension->states.count = 0;
    for (uint32_t i = 0; i < tension->ties->count; i++)
        list_tie(tension, i);
    tension_regroup(tension);
}

void tension_add(Tension *tension) {
    uint32_t index = (uint32_t)tension->ties->count - 1;
    list_tie(tension, index);
    tension->states.items[index].batch = (uint32_t)tension->batches.count;
    array_push(&tension->order, (TiePlace){index, index});
    array_push(&tension->batches, (TieBatch){.first = index, .count = 1});
    tension->has_grown = true;
}

/* ---- The pull of one batch ---- */

#define WIDEST_TURN 0.25     /* radians in one hop */
#define NEARLY_TAUT 0.999    /* of its length */
#define CLOSE_ENOUGH 1e-10   /* of its length, a step ahead */
#define CLUMP_CLEARANCE 3e-3 /* of touching: what the faces of a clump keep between them, to spare collisions */

/* One that is too long, from a jerk or because it has been shortened, draws in this part of the excess in each step,
 * and at most this many lengths a second, or this many metres. */
#define DRAWN_IN (1.0 / 32)
#define WINCH_LENGTHS 2.0
#define WINCH_METRES 0.4

enum { MOST_ROUNDS = 12, LOOKS_PER_PULL = 16, FACTORS_PER_LOOK = 4 };

/* One row of the system. */
typedef struct Pull {
    Face *faces[2];    /* the second is NULL for a fixed point */
    double weights[2]; /* 1 over their masses; 0 for one that does not move */
    Vec2 normal;       /* from the first toward the second */
    double distance, goal, horizon;
    double falling;    /* the second's acceleration upward, as seen from the first */
    double compliance; /* the speed of stretching that each unit of impulse lets pass */
    double impulse, change;
    double excess; /* the speed of parting that is too much */
    double first_parting;
    double pivot;
    uint32_t reach; /* as a place's, but from the start of the batch */
    size_t factors; /* where those of its row begin, less `reach` */
    bool is_bond, is_taut;
} Pull;

static double weight_of(const Face *face, const FaceRules *rules) {
    return face && face->rest != FACE_ASLEEP ? 1 / face_mass(face, rules) : 0;
}

/* The distance that it is to be at after its next hop. */
static double goal_of(const Pull *pull, double length, bool is_alone) {
    double least = !pull->is_bond ? length : length / (1 + BOND_SLACK) * (is_alone ? 1 : 1 + CLUMP_CLEARANCE);
    if (pull->distance > length)
        return pull->distance - lesser(DRAWN_IN * (pull->distance - length),
                                       lesser(WINCH_LENGTHS * length, WINCH_METRES) * pull->horizon);
    return pull->is_bond ? pull->distance + DRAWN_IN * greater(least - pull->distance, 0) : length;
}

/* Ties may ask for what cannot be, as the two halves of a straight tightrope do. So each yields a little: the more, the
 * further it turns in a hop or has been stretched. That keeps its tension within what steps of this length can follow.
 */
static double softness_of(const Pull *pull, double length, double turn) {
    double stretch = clamp(pull->distance / length - 1, 0, WINCH_LENGTHS * TIE_STEP_SECONDS / DRAWN_IN);
    return (pull->is_bond ? 1e-3 : 1e-7) + square(turn) + 0.05 * stretch;
}

static Pull pull_of(const Tie *tie, Face *faces, bool is_alone, double now, const FaceRules *rules) {
    Face *first = &faces[tie->ends[0]], *second = tie->ends[1] == NO_BODY ? first : &faces[tie->ends[1]];
    Pull pull = {{first, second == first ? NULL : second}, .is_bond = tie_is_bond(tie)};
    face_advance(first, now, rules);
    face_advance(second, now, rules);
    for (int end = 0; end < 2 && first->rest != FACE_GONE && second->rest != FACE_GONE; end++)
        pull.weights[end] = weight_of(pull.faces[end], rules);
    DiscFlight flight = tie_flight(tie, faces, now, rules->gravity);
    double length = tie_length(tie, faces);
    pull.distance = vec2_length(flight.offset);
    pull.normal = pull.distance > 0 ? vec2_scale(flight.offset, 1 / pull.distance) : (Vec2){0, 1};
    pull.first_parting = vec2_dot(pull.normal, flight.velocity);
    pull.falling = flight.acceleration.y;
    double turning = fabs(vec2_cross(pull.normal, flight.velocity)) / greater(pull.distance, length);
    pull.horizon = turning * TIE_STEP_SECONDS > WIDEST_TURN ? WIDEST_TURN / turning : TIE_STEP_SECONDS;
    pull.goal = goal_of(&pull, length, is_alone);
    pull.compliance =
        is_alone ? 0 : softness_of(&pull, length, turning * pull.horizon) * (pull.weights[0] + pull.weights[1]);
    return pull;
}

/* How much too fast its ends are parting, to be at its goal after the hop. */
static double excess_of(const Pull *pull) {
    Vec2 mean = vec2_sub(pull->faces[1] ? pull->faces[1]->velocity : (Vec2){0, 0}, pull->faces[0]->velocity);
    mean.y += pull->falling * pull->horizon / 2;
    double across = lesser(fabs(vec2_cross(pull->normal, mean)) * pull->horizon, 2 * WIDEST_TURN * pull->goal);
    return vec2_dot(pull->normal, mean) + (pull->distance - sqrt(square(pull->goal) - square(across))) / pull->horizon;
}

static void add_impulse(Pull *pull, double impulse) {
    pull->impulse += impulse;
    pull->faces[0]->velocity = vec2_add_scaled(pull->faces[0]->velocity, pull->normal, impulse * pull->weights[0]);
    if (pull->faces[1])
        pull->faces[1]->velocity = vec2_add_scaled(pull->faces[1]->velocity, pull->normal, -impulse * pull->weights[1]);
}

/* Measures them all, and picks the taut ones: at first all that may be, as a load that one takes passes to the next.
 * Returns whether any is off its goal. */
static bool measure(Pull *pulls, size_t count, bool is_first, bool *has_changed) {
    bool is_off = false;
    FOR_EACH_OF (Pull, pull, pulls, count) {
        double tolerance = CLOSE_ENOUGH * pull->goal / pull->horizon;
        bool holds = pull->is_bond || pull->impulse > 0, can_move = pull->weights[0] + pull->weights[1] > 0;
        pull->excess = excess_of(pull) - pull->compliance * pull->impulse;
        bool is_wrong = can_move && (holds ? fabs(pull->excess) : pull->excess) > tolerance;
        bool is_taut = is_wrong || (can_move && (holds || (is_first && pull->distance > NEARLY_TAUT * pull->goal)));
        *has_changed |= is_taut != pull->is_taut;
        pull->is_taut = is_taut;
        is_off |= is_wrong;
    }
    return is_off;
}

/* How much a unit impulse in one tie slows the parting of another's ends. */
static double coupling(const Pull *a, const Pull *b) {
    double weight = a->weights[0] * ((a->faces[0] == b->faces[0]) - (a->faces[0] == b->faces[1])) +
                    a->weights[1] * ((a->faces[1] == b->faces[1]) - (a->faces[1] == b->faces[0]));
    return weight * vec2_dot(a->normal, b->normal);
}

/* Cholesky's L D L^T of the couplings of the taut ties. Each row is kept from its reach on. Returns the work. */
static size_t factorise(Pull *pulls, size_t count, double *factors) {
    size_t work = 0;
    for (size_t i = 0; i < count; i++) {
        Pull *pull = &pulls[i];
        double *row = factors + pull->factors;
        pull->pivot = pull->weights[0] + pull->weights[1] + pull->compliance;
        for (size_t j = pull->reach; j < i; j++) {
            const double *above = factors + pulls[j].factors;
            double sum = 0;
            if (pull->is_taut && pulls[j].is_taut) {
                sum = coupling(pull, &pulls[j]);
                for (size_t k = pull->reach > pulls[j].reach ? pull->reach : pulls[j].reach; k < j; k++)
                    sum -= row[k] * above[k];
            }
            row[j] = sum;
        }
        for (size_t j = pull->reach; j < i; j++) {
            double factor = row[j] == 0 ? 0 : row[j] / pulls[j].pivot;
            pull->pivot -= factor * row[j];
            row[j] = factor;
        }
        pull->pivot = greater(pull->pivot, pull->compliance); /* which only rounding could take it below */
        work += (i - pull->reach + 1) * (i - pull->reach + 1) / 2;
    }
    return work;
}

static void substitute(Pull *pulls, size_t count, const double *factors) {
    for (size_t i = 0; i < count; i++) {
        double sum = pulls[i].is_taut ? pulls[i].excess : 0;
        for (size_t j = pulls[i].reach; j < i; j++)
            sum -= factors[pulls[i].factors + j] * pulls[j].change;
        pulls[i].change = sum;
    }
    FOR_EACH_OF (Pull, pull, pulls, count)
        pull->change = pull->is_taut ? pull->change / pull->pivot : 0;
    for (size_t i = count; i-- > 0;)
        for (size_t j = pulls[i].reach; j < i; j++)
            pulls[j].change -= factors[pulls[i].factors + j] * pulls[i].change;
}

static double parting_of(const Pull *pull) {
    Vec2 second = pull->faces[1] ? pull->faces[1]->velocity : (Vec2){0, 0};
    return vec2_dot(pull->normal, vec2_sub(second, pull->faces[0]->velocity));
}

/* What a pull may rightly add to the energy of motion: a hop that is higher than the last, and the work of drawing in.
 */
static double energy_allowed(const Pull *pulls, size_t count, double gravity) {
    const double part_of_motion = 1e-6, least_lift = 2; /* m/s^2 */
    double mass = 0, motion = 0, drawn_in = 0;
    FOR_EACH_OF (const Pull, pull, pulls, count) {
        for (int end = 0; end < 2; end++) {
            double own = pull->weights[end] > 0 ? 1 / pull->weights[end] : 0;
            mass += own;
            motion += own > 0 ? own * vec2_dot(pull->faces[end]->velocity, pull->faces[end]->velocity) / 2 : 0;
        }
        drawn_in = greater(pull->distance - pull->goal, drawn_in);
    }
    return part_of_motion * motion + mass * (square(gravity * TIE_STEP_SECONDS) + (gravity + least_lift) * drawn_in);
}

/* Ties that fight each other could shake their faces ever harder. So all the impulses are scaled down, by s, until what
 * they add to the energy, which is s^2 slowing / 2 - s work, is no more than is allowed. */
static void keep_within_energy(Pull *pulls, size_t count, double allowed) {
    double work = 0, slowing = 0;
    FOR_EACH_OF (const Pull, pull, pulls, count) {
        work += pull->impulse * pull->first_parting;
        slowing += pull->impulse * (pull->first_parting - parting_of(pull));
    }
    if (slowing / 2 - work <= allowed || slowing <= 0)
        return;
    double kept = (work + sqrt(square(work) + 2 * slowing * allowed)) / slowing;
    FOR_EACH_OF (Pull, pull, pulls, count)
        add_impulse(pull, (kept - 1) * pull->impulse);
}

/* Each round is a step of Newton's method, after which a string that would have to push goes slack. */
static size_t solve(Pull *pulls, size_t count, double *factors) {
    size_t work = 0;
    bool has_changed = true;
    for (int round = 0; round < MOST_ROUNDS && measure(pulls, count, round == 0, &has_changed); round++) {
        work += has_changed ? factorise(pulls, count, factors) : 0;
        has_changed = false;
        substitute(pulls, count, factors);
        FOR_EACH_OF (Pull, pull, pulls, count)
            add_impulse(pull, pull->is_bond ? pull->change : greater(pull->change, -pull->impulse));
    }
    return work;
}

static size_t pull_on(Tension *tension, const TiePlace *places, const TieBatch *batch, bool draws_in, double now,
                      const FaceRules *rules) {
    size_t factors = batch->count; /* so that no row begins before the array does */
    array_resize(&tension->pulls, batch->count);
    Pull *pulls = tension->pulls.items;
    for (uint32_t i = 0; i < batch->count; i++) {
        const Tie *tie = &tension->ties->items[places[i].tie];
        TieState *state = &tension->states.items[places[i].tie];
        pulls[i] = pull_of(tie, tension->faces, batch->count == 1, now, rules);
        if (!draws_in)
            pulls[i].goal = greater(pulls[i].goal, pulls[i].distance);
        pulls[i].reach = places[i].reach - batch->first;
        pulls[i].factors = factors - pulls[i].reach;
        factors += i - pulls[i].reach;
        state->limit = limit_of(pulls[i].distance, tie_length(tie, tension->faces));
        state->horizon = pulls[i].horizon;
        state->pulled_at = now;
    }
    array_resize(&tension->factors, factors);
    double allowed = batch->count > 1 ? energy_allowed(pulls, batch->count, rules->gravity) : INFINITY;
    size_t looks =
        LOOKS_PER_PULL * (size_t)batch->count + solve(pulls, batch->count, tension->factors.items) / FACTORS_PER_LOOK;
    keep_within_energy(pulls, batch->count, allowed);
    FOR_EACH_OF (const Pull, pull, pulls, batch->count)
        for (int end = 0; end < 2; end++)
            if (pull->impulse != 0 && pull->weights[end] > 0)
                array_push(&tension->tugged, (uint32_t)(pull->faces[end] - tension->faces));
    return looks;
}

size_t tension_pull(Tension *tension, const TieBatch *batch, double now, const FaceRules *rules) {
    return pull_on(tension, tension->order.items + batch->first, batch, true, now, rules);
}

size_t tension_pull_one(Tension *tension, uint32_t tie, double now, const FaceRules *rules) {
    return pull_on(tension, &(TiePlace){tie, 0}, &(TieBatch){.count = 1}, false, now, rules);
}

void tension_free(Tension *tension) {
    array_free(&tension->states);
    array_free(&tension->newest);
    array_free(&tension->order);
    array_free(&tension->batches);
    array_free(&tension->tugged);
    array_free(&tension->first_places);
    array_free(&tension->pulls);
    array_free(&tension->factors);
}
