#include "game/hint.h"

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
    Arc best;
    bool gains = sweep_best(sweep, NARROWEST, &best);
    if (gains && sweep_left_at(sweep, arc_middle(best)) == 0)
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
