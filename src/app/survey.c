#include "app/survey.h"

#include "game/fairness.h"

static void write_fairness(FILE *file, const Level *level) {
    Fairness fairness = fairness_measure(level, (Scrutiny){0.05, 45, 2 * FAIR_ROOM, 1440});
    if (!fairness.is_solved) {
        fprintf(file, "solution: %s\n", level->solution.count > 0 ? fairness.reason.text : "none is given");
        return;
    }
    fprintf(file, "solution: %s\nwindow: %.2f degrees, from %+.2f to %+.2f\n",
            fairness_has_room(&fairness) ? "wins, with room" : "wins, with too little room", arc_width(fairness.window),
            fairness.window.from, fairness.window.to);
    if (moves_count_of(&level->solution, MOVE_SHOOT) > 1)
        fprintf(file, "earlier shots: %s%.1f degrees either way\n", fairness.room >= 2 * FAIR_ROOM ? "at least " : "",
                fairness.room);
    fprintf(file, "luck: %.1f %%\n", 100 * fairness.luck);
}

static void write_aims(FILE *file, const Attempt *attempt) {
    Sweep sweep = {0};
    sweep_begin(&sweep, attempt);
    while (!sweep_continue(&sweep, INT32_MAX))
        continue;
    for (int aim = 0; aim < SWEEP_AIMS; aim++) {
        Arc arc = sweep_arc_at(&sweep, aim);
        bool is_first = arc.from == aim * SWEEP_STEP || (aim == 0 && arc_width(arc) >= 360 - SWEEP_STEP);
        if (!is_first || sweep.left[aim] >= attempt->to_do || arc_width(arc) < FAIR_ROOM)
            continue;
        fprintf(file, "shoot %.1f to %.1f: ", arc.from, arc.to);
        if (sweep.left[aim] == 0)
            fprintf(file, "wins\n");
        else
            fprintf(file, "leaves %lld of %lld to do\n", (long long)sweep.left[aim], (long long)attempt->to_do);
    }
    sweep_free(&sweep);
}

void survey_write(FILE *file, const Attempt *attempt) {
    write_fairness(file, attempt->level);
    if (attempt->verdict == VERDICT_OPEN)
        write_aims(file, attempt);
}
