#include "check/motion.h"

void wake_add(Wake *wake, const TankFrame *from, const TankFrame *to, size_t frame, double steps, size_t spacing) {
    for (size_t i = 0; i < from->fish.count && from->fish.count == to->fish.count; i += spacing) {
        const TankItem *a = &from->fish.items[i], *b = &to->fish.items[i];
        bool has_changed =
            vec3_distance_squared(a->position, b->position) > 0 || vec3_distance_squared(a->velocity, b->velocity) > 0;
        if (!a->is_lost && !b->is_lost && (has_changed || steps > 0))
            array_push(
                &wake->strides,
                (Stride){{a->position, a->velocity}, {b->position, b->velocity}, (uint32_t)frame, (uint32_t)i, steps});
    }
}

Vec3 wake_extent(const Wake *wake) {
    Vec3 extent = {0};
    FOR_EACH (const Stride, stride, &wake->strides)
        extent = vec3_max(extent, vec3_abs(stride->to.position));
    return extent;
}

/* ---- A limit on speed ---- */

double motion_speed(const Kinematics *motion, Vec3 velocity) {
    return motion->limits_each_axis ? vec3_largest(velocity) : vec3_length(velocity);
}

void motion_tell_limit(const Kinematics *motion, Checklist *list) {
    checklist_fail(list, PART_ACCELERATION, CAUSE_SPEED_LIMIT,
                   "The program seems to hold %s to %.4g. The model has no top speed.",
                   motion->limits_each_axis ? "each component of the velocity" : "the speed", motion->top_speed);
    checklist_note(list, PART_ACCELERATION, NOTE_SEEMS,
                   motion->limits_each_axis ? "if (|v.x| > %.4g) v.x = sign(v.x) * %.4g"
                                            : "if (|v| > %.4g) v = unit(v) * %.4g",
                   motion->top_speed, motion->top_speed);
}

enum { FEWEST_AT_THE_LIMIT = 5, CLEARLY = 10 /* times the rounding */ };

/* Under a limit, fish that are steering have just the highest speed, in several frames, and few have a little less. */
static bool finds_limit(const Wake *wake, Kinematics *motion) {
    double top = 0;
    FOR_EACH (const Stride, stride, &wake->strides)
        top = greater(top, stride->steps > 0 ? motion_speed(motion, stride->to.velocity) : 0);
    double doubt = 2 * vec3_length(rough_as_written(vec3_splat(top), wake->digits.velocity).doubt) + FLOAT_LOSS * top;
    size_t at_top = 0, just_under = 0;
    const Stride *first = NULL;
    bool has_other_frame = false, has_other_fish = false;
    FOR_EACH (const Stride, stride, &wake->strides) {
        double short_by = top - motion_speed(motion, stride->to.velocity);
        if (vec3_largest(vec3_sub(vec3_abs(stride->to.velocity), vec3_abs(stride->from.velocity))) < CLEARLY * doubt)
            continue;
        just_under += short_by > doubt && short_by <= CLEARLY * doubt;
        if (short_by > doubt || stride->steps == 0)
            continue;
        first = first ? first : stride;
        has_other_frame |= stride->frame != first->frame;
        has_other_fish |= stride->fish != first->fish;
        at_top++;
    }
    bool is_found = at_top >= FEWEST_AT_THE_LIMIT + just_under && has_other_frame && has_other_fish;
    motion->top_speed = is_found ? top : INFINITY;
    return is_found;
}

void motion_judge_speed(const Wake *wake, Kinematics *motion, Checklist *list) {
    motion->limits_each_axis = false;
    if (!finds_limit(wake, motion)) {
        motion->limits_each_axis = true;
        motion->limits_each_axis = finds_limit(wake, motion);
    }
    if (isfinite(motion->top_speed))
        motion_tell_limit(motion, list);
}

/* ---- The move ---- */

/* A stride that met no wall. In m steps of steady acceleration, flight = factor (m mean + lean swerve). */
typedef struct {
    Vec3 flight;       /* (p' - p) / dt */
    Vec3 mean, swerve; /* (v' + v) / 2 and (v' - v) / 2 */
    double flight_doubt, speed_doubt, steps;
} Flight;

typedef ARRAY(Flight) Flights;

typedef struct {
    double factor, lean;
    size_t misses;
} Move;

enum { MOST_FLIGHTS = 2000 };

static void list_flights(const Wake *wake, const Kinematics *motion, double dt, Flights *flights) {
    /* A fish that is as far out as any goes may have been put there by a wall. */
    Vec3 room = vec3_scale(vec3_max(vec3_min(wake_extent(wake), TANK_HALF), vec3_scale(TANK_HALF, 0.5)), 1 - 1e-6);
    FOR_EACH (const Stride, stride, &wake->strides) {
        Rough from = rough_as_written(stride->from.position, wake->digits.position),
              to = rough_as_written(stride->to.position, wake->digits.position);
        Vec3 v = stride->from.velocity, w = stride->to.velocity, turns = vec3_times(v, w);
        Flight flight = {vec3_scale(vec3_sub(to.value, from.value), 1 / dt),
                         vec3_scale(vec3_add(v, w), 0.5),
                         vec3_scale(vec3_sub(w, v), 0.5),
                         (vec3_length(vec3_add(from.doubt, to.doubt)) + FLOAT_LOSS * vec3_length(to.value)) / dt,
                         vec3_length(rough_as_written(vec3_max(vec3_abs(v), vec3_abs(w)), wake->digits.velocity).doubt),
                         stride->steps};
        if (flights->count < MOST_FLIGHTS && turns.x >= 0 && turns.y >= 0 && turns.z >= 0 &&
            vec3_length(flight.mean) > 4 * (flight.flight_doubt + flight.speed_doubt) && vec3_inside(to.value, room) &&
            (stride->steps <= 1 || motion_speed(motion, w) < (1 - 1e-3) * motion->top_speed))
            array_push(flights, flight);
    }
}

/* factor m, which need not be a whole number. */
static double length_of(const Flight *flight, Move move) {
    Vec3 straight = vec3_add_scaled(flight->flight, flight->swerve, -move.factor * move.lean);
    return vec3_dot(straight, flight->mean) / vec3_dot(flight->mean, flight->mean);
}

static double steps_of(const Flight *flight, Move move) {
    return greater(round(length_of(flight, move) / move.factor), 1);
}

static bool fits(const Flight *flight, Move move) {
    const double unsteadiness = 0.05; /* how far the acceleration may change from one step to the next */
    double steps = steps_of(flight, move);
    Vec3 expected = vec3_add_scaled(vec3_scale(flight->mean, steps), flight->swerve, move.lean);
    double doubt = (steps + 1) * (flight->speed_doubt + FLOAT_LOSS * vec3_length(flight->mean)) +
                   unsteadiness * (square(steps) - 1) * vec3_length(flight->swerve);
    bool stays = vec3_length(flight->flight) == 0 && vec3_length(flight->swerve) == 0;
    return vec3_length(vec3_add_scaled(flight->flight, expected, -move.factor)) <=
               flight->flight_doubt + fabs(move.factor) * doubt ||
           (stays && flight->steps == 0);
}

static Move try_move(const Flights *flights, Move move) {
    move.misses = 0;
    FOR_EACH (const Flight, flight, flights)
        move.misses += move.factor == 0 || !fits(flight, move);
    return move;
}

/* The factor that a lean needs, with the frame rate's steps or with one step to a frame. */
static Move fit_factor(const Flights *flights, double lean, bool is_by_rate, DoubleArray *scratch) {
    scratch->count = 0;
    FOR_EACH (const Flight, flight, flights) {
        Vec3 way =
            vec3_add_scaled(vec3_scale(flight->mean, is_by_rate ? greater(flight->steps, 1) : 1), flight->swerve, lean);
        if (vec3_length(way) > 0)
            array_push(scratch, vec3_dot(flight->flight, way) / vec3_dot(way, way));
    }
    return try_move(flights, (Move){.factor = rough_median(scratch), .lean = lean});
}

/* Twice the distance may be two steps, or one that goes too far. A swerve tells them apart, since it acts for the whole
 * of one step. Without forces the damping counts the steps. */
static bool goes_too_far(const Flights *flights, double damping) {
    const Move right = {.factor = 1, .lean = 1};
    size_t off_pace = 0, coasting = 0, counted = 0, swerving = 0;
    FOR_EACH (const Flight, flight, flights) {
        double shrink = vec3_dot(flight->swerve, flight->mean) / vec3_dot(flight->mean, flight->mean);
        double steps = steps_of(flight, right), kept = maths_power(damping, (int)lesser(steps, MAX_STEPS));
        double doubt = 4 * flight->speed_doubt + FLOAT_LOSS * vec3_length(flight->mean);
        off_pace += steps > flight->steps;
        coasting += vec3_length(vec3_add_scaled(flight->swerve, flight->mean, -shrink)) <= doubt;
        counted += vec3_length(vec3_add_scaled(flight->swerve, flight->mean, (1 - kept) / (1 + kept))) <= doubt;
        swerving += vec3_length(flight->swerve) > doubt + 4 * flight->flight_doubt / steps;
    }
    return 10 * off_pace > 9 * flights->count &&
           (10 * coasting > 9 * flights->count ? 2 * counted < flights->count : 2 * swerving > flights->count);
}

/* The simplest that does about as well as any. */
static Move choose_move(const Flights *flights, const TankModel *model, DoubleArray *scratch) {
    static const double leans[] = {1, -1, 0};
    enum { LEANS = COUNT_OF(leans), MOVES = 3 * LEANS };
    Move moves[MOVES];
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < MOVES; i++) {
        moves[i] = i < LEANS ? try_move(flights, (Move){.factor = 1, .lean = leans[i]})
                             : fit_factor(flights, leans[i % LEANS], i / LEANS == 1, scratch);
        fewest = moves[i].misses < fewest ? moves[i].misses : fewest;
    }
    size_t enough = 2 * fewest + flights->count / 100 + 1, chosen = 0;
    if ((moves[LEANS].misses <= enough || moves[LEANS + 1].misses <= enough) && goes_too_far(flights, model->damping))
        chosen = LEANS;
    while (moves[chosen].misses > enough)
        chosen++;
    return moves[chosen];
}

static void tell_move(Move move, const TankModel *model, Checklist *list) {
    const char *velocity = move.lean > 0 ? "v" : move.lean < 0 ? "old v" : "(old v + new v) / 2";
    bool is_undamped = move.lean > 0 && fabs(move.factor * model->damping - 1) < fabs(1 - model->damping) / 10;
    if (move.lean < 1 || is_undamped)
        checklist_fail(list, PART_MOVE, CAUSE_MOVE_OLD_VELOCITY, "The program seems to move each fish %s.",
                       is_undamped     ? "before its velocity is damped"
                       : move.lean < 0 ? "with the velocity that it had before the step"
                                       : "with the mean of its velocities before and after the step");
    if (fabs(move.factor * model->dt - 1) < 1e-2) {
        checklist_fail(list, PART_MOVE, CAUSE_MOVE_FACTOR, "The program seems to leave dt out of the move.");
        checklist_note(list, PART_MOVE, NOTE_SEEMS, "p = p + %s", velocity);
    } else if (is_undamped) {
        checklist_note(list, PART_MOVE, NOTE_SEEMS, "p = p + dt * v; v = v * damping");
    } else if (move.factor != 1) {
        checklist_fail(list, PART_MOVE, CAUSE_MOVE_FACTOR,
                       "The program seems to move each fish %.4g times as far as it should.", move.factor);
        checklist_note(list, PART_MOVE, NOTE_SEEMS, "p = p + %.4g * dt * %s", move.factor, velocity);
    } else if (move.lean < 1) {
        checklist_note(list, PART_MOVE, NOTE_SEEMS, "p = p + dt * %s", velocity);
    }
}

static void judge_flights(const Flights *flights, const TankModel *model, Kinematics *motion, Checklist *list) {
    DoubleArray scratch = {0};
    Move move = choose_move(flights, model, &scratch);
    bool has_one_step = true;
    FOR_EACH (const Flight, flight, flights)
        has_one_step &= flight->steps == 1;
    /* Over several steps, forces that change quickly can pass for a small slip in the move. */
    bool is_right = move.factor == 1 && move.lean == 1,
         is_gross = move.factor > 1.4 || (move.factor == 1 && move.lean < 0);
    bool is_found = has_one_step || is_right
                        ? 4 * move.misses <= flights->count
                        : is_gross && isinf(motion->top_speed) && 10 * move.misses <= flights->count;
    size_t frozen = 0, single = 0, on_pace = 0;
    move = is_found ? move : try_move(flights, (Move){.factor = 1, .lean = 1});
    scratch.count = 0;
    FOR_EACH (const Flight, flight, flights) {
        frozen += vec3_length(flight->flight) == 0;
        single +=
            steps_of(flight, move) == 1 && has_one_step && 4 * vec3_length(flight->swerve) < vec3_length(flight->mean);
        on_pace += fabs(steps_of(flight, move) - flight->steps) <= !has_one_step || steps_of(flight, move) == 1;
        array_push(&scratch, steps_of(flight, move));
    }
    motion->factor = move.factor;
    motion->lean = move.lean;
    motion->steps = rough_median(&scratch);
    motion->has_odd_move = is_found ? !is_right : has_one_step;
    if (is_found) {
        tell_move(move, model, list);
        if (2 * on_pace > flights->count) /* with a pace of its own, only the forces can tell */
            checklist_pass(list, PART_MOVE);
    } else if (10 * frozen > 9 * flights->count) {
        checklist_fail(list, PART_MOVE, CAUSE_MOVE_FACTOR, "The fish have velocities, and yet they never move.");
    } else if (4 * move.misses >= 3 * flights->count && 2 * single > flights->count && isinf(motion->top_speed)) {
        checklist_fail(
            list, PART_MOVE, CAUSE_UNKNOWN,
            "The positions do not follow from the velocities, in any of the usual ways. Is something added to dt * v, "
            "or an axis left out, or do the fish change places?");
    }
    array_free(&scratch);
}

void motion_judge_move(const Wake *wake, const TankModel *model, Kinematics *motion, Checklist *list) {
    enum { FEWEST_FLIGHTS = 4 };
    Flights flights = {0};
    list_flights(wake, motion, model->dt, &flights);
    /* Where nearly every stride turns round, those that do not are no fair sample. */
    if (flights.count >= FEWEST_FLIGHTS &&
        (flights.count >= MOST_FLIGHTS / 8 || 20 * flights.count >= wake->strides.count))
        judge_flights(&flights, model, motion, list);
    array_free(&flights);
}
