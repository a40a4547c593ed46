#include "game/solver.h"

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

int64_t sweep_left_at(const Sweep *sweep, double degrees) {
    return left_at(sweep, (int)lround(degrees / SWEEP_STEP));
}

Arc sweep_arc_at(const Sweep *sweep, int aim) {
    int first = aim, last = aim;
    while (last - first + 1 < SWEEP_AIMS && left_at(sweep, first - 1) == left_at(sweep, aim))
        first--;
    while (last - first + 1 < SWEEP_AIMS && left_at(sweep, last + 1) == left_at(sweep, aim))
        last++;
    return (Arc){first * SWEEP_STEP, last * SWEEP_STEP};
}

bool sweep_best(const Sweep *sweep, double least_width, Arc *arc) {
    int64_t least = sweep->from.to_do;
    bool found = false;
    for (int aim = 0; aim < SWEEP_AIMS; aim++) {
        Arc run = sweep_arc_at(sweep, aim);
        int64_t left = sweep->left[aim];
        if (arc_width(run) >= least_width &&
            (left < least || (found && left == least && arc_width(run) > arc_width(*arc)))) {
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

Arc solver_window(const Attempt *from, double degrees, double step, double most) {
    Attempt trial = {0};
    int steps = (int)lround(most / step), below = 0, above = 0;
    bool wins = try_shot(&trial, from, degrees) == VERDICT_WON;
    while (wins && below < steps && try_shot(&trial, from, degrees - (below + 1) * step) == VERDICT_WON)
        below++;
    while (wins && above < steps && try_shot(&trial, from, degrees + (above + 1) * step) == VERDICT_WON)
        above++;
    attempt_free(&trial);
    return wins ? (Arc){degrees - below * step, degrees + above * step} : (Arc){degrees, degrees - step};
}

bool solver_can_finish(const Attempt *from, const Move *guesses, int shots) {
    const double step = FAIR_ROOM / 4;
    Attempt trial = {0};
    bool can = from->verdict == VERDICT_WON;
    for (int i = 0; i < SWEEP_AIMS && !can && from->verdict == VERDICT_OPEN; i++) {
        int offset = i % 2 ? (i + 1) / 2 : -i / 2;
        double degrees = guesses->degrees + offset * SWEEP_STEP;
        if (shots == 1)
            can = arc_width(solver_window(from, degrees, step, FAIR_ROOM)) > 2 * FAIR_ROOM - step / 2;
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
