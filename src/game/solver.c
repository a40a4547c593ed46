#include "game/solver.h"

#define SWEEP_LOST INT64_MAX

enum { SMALL_WORLD = 16 }; /* faces */

void sweep_begin(Sweep *sweep, const Attempt *from) {
    attempt_copy(&sweep->from, from);
    sweep->trial.ticks_left = 0;
    sweep->done = 0;
}

bool sweep_continue(Sweep *sweep, int ticks) {
    Attempt *trial = &sweep->trial;
    for (; ticks > 0 && sweep->done < SWEEP_AIMS; ticks -= 1 + (int)(trial->world.faces.count / SMALL_WORLD)) {
        if (!attempt_is_running(trial)) {
            attempt_copy(trial, &sweep->from);
            attempt_move(trial, move_shot(sweep->done * SWEEP_STEP));
        }
        attempt_tick(trial);
        ticks -= (int)(trial->world.work.events / SMALL_WORLD);
        if (!attempt_is_running(trial))
            sweep->left[sweep->done++] = trial->verdict == VERDICT_LOST ? SWEEP_LOST : trial->to_do;
    }
    return sweep->done == SWEEP_AIMS;
}

void sweep_free(Sweep *sweep) {
    attempt_free(&sweep->from);
    attempt_free(&sweep->trial);
}

static int64_t left_at(const Sweep *sweep, int aim) {
    return sweep->left[(aim % SWEEP_AIMS + SWEEP_AIMS) % SWEEP_AIMS];
}

/* What is left to do after the aim that is nearest to this. */
static int64_t sweep_left_at(const Sweep *sweep, double degrees) {
    return left_at(sweep, (int)lround(degrees / SWEEP_STEP));
}

AimRange sweep_range_at(const Sweep *sweep, int aim) {
    int first = aim, last = aim;
    while (last - first + 1 < SWEEP_AIMS && left_at(sweep, first - 1) == left_at(sweep, aim))
        first--;
    while (last - first + 1 < SWEEP_AIMS && left_at(sweep, last + 1) == left_at(sweep, aim))
        last++;
    return (AimRange){first * SWEEP_STEP, last * SWEEP_STEP};
}

/* Of the runs at least `least_width` wide, the widest of those that leave least to do. Returns false if none of them
 * gets anything done. */
static bool sweep_best(const Sweep *sweep, double least_width, AimRange *arc) {
    int64_t least = sweep->from.to_do;
    bool found = false;
    for (int aim = 0; aim < SWEEP_AIMS; aim++) {
        AimRange run = sweep_range_at(sweep, aim);
        int64_t left = sweep->left[aim];
        if (aim_range_width(run) >= least_width &&
            (left < least || (found && left == least && aim_range_width(run) > aim_range_width(*arc)))) {
            least = left;
            *arc = run;
            found = true;
        }
    }
    return found;
}

static Verdict try_shot(Attempt *trial, const Attempt *from, double degrees) {
    attempt_copy(trial, from);
    return attempt_play(trial, move_shot(degrees));
}

AimRange solver_window(const Attempt *from, double degrees, double step, double most) {
    Attempt trial = {0};
    int steps = (int)lround(most / step), below = 0, above = 0;
    bool wins = try_shot(&trial, from, degrees) == VERDICT_WON;
    while (wins && below < steps && try_shot(&trial, from, degrees - (below + 1) * step) == VERDICT_WON)
        below++;
    while (wins && above < steps && try_shot(&trial, from, degrees + (above + 1) * step) == VERDICT_WON)
        above++;
    attempt_free(&trial);
    return wins ? (AimRange){degrees - below * step, degrees + above * step} : (AimRange){degrees, degrees - step};
}

/* Whether so many more shots can win, the last of them with FAIR_ROOM. Each is looked for outward from its guess. */
static bool solver_can_finish(const Attempt *from, const Move *guesses, int shots) {
    const double step = FAIR_ROOM / 4;
    Attempt trial = {0};
    bool can = from->verdict == VERDICT_WON;
    for (int i = 0; i < SWEEP_AIMS && !can && from->verdict == VERDICT_OPEN; i++) {
        int offset = i % 2 ? (i + 1) / 2 : -i / 2;
        double degrees = guesses->degrees + offset * SWEEP_STEP;
        if (shots == 1)
            can = aim_range_width(solver_window(from, degrees, step, FAIR_ROOM)) > 2 * FAIR_ROOM - step / 2;
        else if (try_shot(&trial, from, degrees) != VERDICT_LOST && (i == 0 || trial.to_do < from->to_do))
            can = solver_can_finish(&trial, guesses + 1, shots - 1);
    }
    attempt_free(&trial);
    return can;
}

double solver_luck(const Attempt *from, int games, Random *random) {
    Attempt trial = {0};
    int won = 0;
    for (int game = 0; game < games; game++) {
        /* The first aims are spread evenly round the circle, which gives the same mean with less noise. */
        try_shot(&trial, from, 360 * (game + random_between(random, 0, 1)) / games);
        while (trial.verdict == VERDICT_OPEN)
            attempt_play(&trial, move_shot(random_between(random, 0, 360)));
        won += trial.verdict == VERDICT_WON;
    }
    attempt_free(&trial);
    return (double)won / games;
}

#define ROOM_STEP 0.1 /* degrees; the finest that a player can aim */

enum { RANDOM_LAYOUTS = 24, TRIES_TO_PLACE = 20 };

/* How far either way a shot can be off, for the shots after it to make up. */
static double room_of(const Attempt *from, const Move *shots, int count, double most) {
    Attempt trial = {0};
    int steps = 0;
    for (bool holds = true; holds && steps < lround(most / ROOM_STEP); steps += holds) {
        for (int side = -1; side <= 1 && holds; side += 2) {
            attempt_copy(&trial, from);
            attempt_play(&trial, move_shot(shots->degrees + side * (steps + 1) * ROOM_STEP));
            holds = solver_can_finish(&trial, shots + 1, count - 1);
        }
    }
    attempt_free(&trial);
    return steps * ROOM_STEP;
}

static void place_at_random(Attempt *attempt, MoveKind kind, Random *random) {
    for (int tries = 0; tries < TRIES_TO_PLACE && attempt_pieces_left(attempt, kind) > 0; tries++) {
        Move move = {kind, .from = vec2_from_vec3(random_in_box(random, vec3_splat(1)))};
        move.to = vec2_add_scaled(move.from, random_heading(random), attempt->level->walls.length);
        if (!attempt_refusal(attempt, move))
            attempt_move(attempt, move);
    }
}

static double luck_of(const Level *level, int games) {
    Random random = random_stream(1, 0);
    Attempt attempt = {0};
    attempt_begin(&attempt, level);
    double luck = solver_luck(&attempt, games, &random), with_random_pieces = 0;
    for (const Move *move = level->solution.items; move->kind != MOVE_SHOOT; move++)
        attempt_move(&attempt, *move);
    if (attempt.moves.count > 0)
        luck = greater(luck, solver_luck(&attempt, games, &random));
    for (int i = 0; i < RANDOM_LAYOUTS && level->walls.count + level->pegs.count > 0; i++) {
        attempt_begin(&attempt, level);
        place_at_random(&attempt, MOVE_WALL, &random);
        place_at_random(&attempt, MOVE_PEG, &random);
        with_random_pieces += solver_luck(&attempt, 1 + games / RANDOM_LAYOUTS, &random) / RANDOM_LAYOUTS;
    }
    attempt_free(&attempt);
    return greater(luck, with_random_pieces);
}

static void measure_room(const Level *level, Scrutiny scrutiny, Fairness *fairness) {
    const Moves *solution = &level->solution;
    Attempt attempt = {0};
    attempt_begin(&attempt, level);
    fairness->room = scrutiny.most_room;
    for (int i = 0; i + 1 < solution->count; i++) {
        if (solution->items[i].kind == MOVE_SHOOT)
            fairness->room = room_of(&attempt, &solution->items[i], solution->count - i, fairness->room);
        attempt_play(&attempt, solution->items[i]);
    }
    double last = solution->items[solution->count - 1].degrees;
    AimRange window = solver_window(&attempt, last, scrutiny.step, scrutiny.most_window);
    fairness->window = (AimRange){window.from - last, window.to - last};
    attempt_free(&attempt);
}

Fairness fairness_measure(const Level *level, Scrutiny scrutiny) {
    Fairness fairness = {0};
    Attempt attempt = {0};
    attempt_begin(&attempt, level);
    fairness.is_solved =
        attempt_play_all(&attempt, &level->solution, &fairness.reason) &&
        (attempt.moves.count == level->solution.count || error_set(&fairness.reason, "it is won before its last move"));
    attempt_free(&attempt);
    if (fairness.is_solved)
        measure_room(level, scrutiny, &fairness);
    if (fairness.is_solved && scrutiny.games > 0)
        fairness.luck = luck_of(level, scrutiny.games);
    return fairness;
}

#define NARROWEST 1.0 /* degrees */

/* The solution's next shot, if the moves so far are its own, or within its room; otherwise NULL. */
static const Move *next_of_solution(const Attempt *attempt) {
    const Moves *solution = &attempt->level->solution, *moves = &attempt->moves;
    if (moves->count >= solution->count || solution->items[moves->count].kind != MOVE_SHOOT)
        return NULL;
    for (int i = 0; i < moves->count; i++)
        if (!moves_place_alike(moves->items[i], solution->items[i]) ||
            fabs(remainder(moves->items[i].degrees - solution->items[i].degrees, 360)) > FAIR_ROOM + 1e-9)
            return NULL;
    return &solution->items[moves->count];
}

static bool solution_wins(const Level *level) {
    Attempt attempt = {0};
    Error unused;
    attempt_begin(&attempt, level);
    bool wins = attempt_play_all(&attempt, &level->solution, &unused);
    attempt_free(&attempt);
    return wins;
}

Advice hint_advice(const Sweep *sweep) {
    const Attempt *attempt = &sweep->from;
    int shots_fired = moves_count_of(&attempt->moves, MOVE_SHOOT);
    AimRange best;
    bool gains = sweep_best(sweep, NARROWEST, &best);
    if (gains && sweep_left_at(sweep, aim_range_middle(best)) == 0)
        return (Advice){ADVICE_AIM, best};
    bool has_solution = solution_wins(attempt->level); /* a file may say anything */
    const Move *next = has_solution ? next_of_solution(attempt) : NULL;
    /* The shot that gains most may leave no way on, so the author's first comes before it. If it is the last, the sweep
     * has found no room round it. */
    if (next && (shots_fired == 0 || !gains)) {
        double room = attempt->moves.count + 1 < attempt->level->solution.count ? FAIR_ROOM : 0;
        return (Advice){ADVICE_AIM, {next->degrees - room, next->degrees + room}};
    }
    if (gains && attempt_shots_left(attempt) > 1 && (shots_fired > 0 || !has_solution))
        return (Advice){ADVICE_AIM, best};
    return (Advice){.kind = has_solution || shots_fired > 0 ? ADVICE_START_OVER : ADVICE_NONE};
}
