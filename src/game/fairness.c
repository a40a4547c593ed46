#include "game/fairness.h"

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
    Arc window = solver_window(&attempt, last, scrutiny.step, scrutiny.most_window);
    fairness->window = (Arc){window.from - last, window.to - last};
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
