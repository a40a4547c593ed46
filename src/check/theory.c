#include "check/theory.h"

#include <math.h>

const char *const term_names[TERMS] = {"collision", "centering", "velocity", "hunger"};

const char *const cause_names[CAUSES] = {"in-place",        "neighbour-count", "centering-length",
                                         "collision-power", "no-mass",         "damping-first",
                                         "wall-flips-all",  "weights",         "unknown"};

Theory theory_without_mistakes(Conventions conventions) {
    return (Theory){conventions, .power = RIGHT_POWER, .weights = {1, 1, 1, 1}};
}

static int take_digit(int *number, int base) {
    int digit = *number % base;
    *number /= base;
    return digit;
}

Theory theory_numbered(int number) {
    Theory form = theory_without_mistakes((Conventions){0});
    form.conventions.appetite = (Appetite)take_digit(&number, APPETITES);
    form.conventions.has_own_pace = take_digit(&number, 2);
    form.conventions.divides_by_one_more = take_digit(&number, 2);
    form.wall_flips_all = take_digit(&number, 2);
    form.power = take_digit(&number, POWERS);
    form.keeps_centering_length = take_digit(&number, 2);
    form.counting = (Counting)take_digit(&number, COUNTINGS);
    form.sight = (Sight)take_digit(&number, SIGHTS);
    return form;
}

Causes theory_causes(const Theory *theory) {
    const bool has[CAUSES] = {[CAUSE_IN_PLACE] = theory->sight != SEES_OLD_STATE,
                              [CAUSE_NEIGHBOUR_COUNT] = theory->counting != COUNTS_RIGHT,
                              [CAUSE_CENTERING_LENGTH] = theory->keeps_centering_length,
                              [CAUSE_COLLISION_POWER] = theory->power != RIGHT_POWER,
                              [CAUSE_NO_MASS] = theory->omits_mass,
                              [CAUSE_DAMPING_FIRST] = theory->damps_first,
                              [CAUSE_WALL_FLIPS_ALL] = theory->wall_flips_all,
                              [CAUSE_WEIGHTS] = theory->fitted != 0};
    Causes causes = 0;
    for (Cause cause = 0; cause < CAUSES; cause++)
        causes |= has[cause] ? CAUSE_BIT(cause) : 0;
    return causes;
}

int theory_cost(const Theory *theory) {
    return __builtin_popcount(theory_causes(theory) & ~CAUSE_BIT(CAUSE_WEIGHTS)) + __builtin_popcount(theory->fitted);
}

bool theories_agree(const Theory *a, const Theory *b) {
    bool agree = a->conventions.appetite == b->conventions.appetite &&
                 a->conventions.divides_by_one_more == b->conventions.divides_by_one_more &&
                 a->conventions.has_own_pace == b->conventions.has_own_pace && a->sight == b->sight &&
                 a->counting == b->counting && a->power == b->power && theory_causes(a) == theory_causes(b);
    for (Term term = 0; term < TERMS; term++)
        agree &= fabs(a->weights[term] - b->weights[term]) <= b->slack[term] / 10;
    return agree;
}
