/* What each cause means, with the formula that the program seems to use beside the right one. */
#include "check/wording.h"

#define RIGHT_UPDATE "v = (v + dt * F / mass) * damping"

static void add_mistake(Notes *notes, const char *what, const char *seems, const char *right) {
    notes_add(notes, NOTE_TEXT, "The program seems to %s", what);
    notes_add(notes, NOTE_SEEMS, "%s", seems);
    notes_add(notes, NOTE_RIGHT, "%s", right);
}

static void add_counting(const CheckVerdict *verdict, Notes *notes) {
    char seems[80], right[80];
    double num_neighbors = verdict->givens.model.num_neighbors;
    bool has_more = verdict->theory.counting == COUNTS_ONE_MORE;
    if (verdict->theory.counting == COUNTS_ITSELF)
        add_mistake(notes, "take one neighbour too many: the boid itself is in its own sums.",
                    "sum over the neighbours and the boid", "sum over the neighbours alone");
    else
        add_mistake(notes,
                    has_more ? "take one neighbour too many. A boid counts itself in num_neighbors."
                             : "take one neighbour too few.",
                    text_format(seems, sizeof seems, "the nearest %.0f other boids",
                                has_more ? num_neighbors : num_neighbors - 2),
                    text_format(right, sizeof right, "the nearest num_neighbors - 1 = %.0f", num_neighbors - 1));
}

/* Returns false unless the three forces are all out by one factor, which is then a slip in the update itself. */
static bool add_common_factor(const CheckVerdict *verdict, double usual, Notes *notes) {
    const Theory *theory = &verdict->theory;
    const TankModel *model = &verdict->givens.model;
    const struct {
        double value;
        const char *name;
    } factors[] = {{1 / model->dt, "1 / dt"},
                   {model->dt, "dt"},
                   {model->mass / model->dt, "mass / dt"},
                   {square(model->mass), "mass^2"},
                   {1 / model->mass, "1 / mass"}};
    double factor = theory->weights[TERM_COLLISION] / usual,
           slack = theory->slack[TERM_COLLISION] / usual + 1e-4 * fabs(factor);
    for (Term term = 0; term < TERMS; term++)
        if (theory->fitted >> term & 1
                ? fabs(theory->weights[term] / usual - factor) > slack + theory->slack[term] / usual
                : term != TERM_HUNGER)
            return false;
    char what[96], seems[96];
    text_format(what, sizeof what, "scale all the forces by %.4g", factor);
    for (size_t i = 0; i < COUNT_OF(factors); i++)
        if (fabs(factors[i].value - factor) <= slack)
            text_append(what, sizeof what, ", which is %s", factors[i].name);
    text_append(what, sizeof what, ".");
    add_mistake(notes, what, text_format(seems, sizeof seems, "v = (v + %.4g * dt * F / mass) * damping", factor),
                RIGHT_UPDATE);
    return true;
}

static void add_weights(const CheckVerdict *verdict, Notes *notes) {
    static const char *const formulas[TERMS] = {"sum (p - pj) / |p - pj|^3", "unit(mean pj - p)", "(mean vj - v)",
                                                "unit(food - p)"};
    const Theory *theory = &verdict->theory;
    const TankModel *model = &verdict->givens.model;
    double usual = (theory->omits_mass ? model->mass : 1) / (theory->damps_first ? model->damping : 1);
    if (add_common_factor(verdict, usual, notes))
        return;
    for (Term term = 0; term < TERMS; term++) {
        if (!(theory->fitted >> term & 1))
            continue;
        double weight = (isnan(verdict->weights[term]) ? theory->weights[term] : verdict->weights[term]) / usual;
        bool is_missing = fabs(weight) <= greater(theory->slack[term] / usual, 5e-4);
        if (is_missing)
            notes_add(notes, NOTE_TEXT, "The program seems to leave out the %s force.", term_names[term]);
        else
            notes_add(notes, NOTE_TEXT, "The program seems to %s the %s force.", weight < 0 ? "reverse" : "mis-scale",
                      term_names[term]);
        notes_add(notes, NOTE_SEEMS, "%.4g * %s * %s", is_missing ? 0 : weight, term_names[term], formulas[term]);
        notes_add(notes, NOTE_RIGHT, "%s * %s", term_names[term], formulas[term]);
    }
}

static void add_cause(const CheckVerdict *verdict, Cause cause, Notes *notes) {
    static const char *const powers[POWERS] = {"sum (p - pj)", "sum (p - pj) / |p - pj|", "sum (p - pj) / |p - pj|^2",
                                               "sum (p - pj) / |p - pj|^3", "sum (p - pj) / |p - pj|^4"};
    bool moves = verdict->theory.sight == SEES_NEW_STATE || verdict->theory.sight == SEES_NEW_BY_OLD_MAP;
    notes_add(notes, NOTE_CAUSE, "%s", cause_names[cause]);
    if (cause == CAUSE_IN_PLACE)
        add_mistake(notes,
                    moves ? "move each boid before the next one's forces are summed."
                          : "change each boid's velocity before the next one's forces are summed.",
                    moves ? "for each boid { F; v; p }" : "F uses the new vj of the boids before it",
                    "for each boid { F }, then for each { v; p }");
    else if (cause == CAUSE_NEIGHBOUR_COUNT)
        add_counting(verdict, notes);
    else if (cause == CAUSE_CENTERING_LENGTH)
        add_mistake(notes, "leave the centering vector at its full length.", "centering * (mean pj - p)",
                    "centering * unit(mean pj - p)");
    else if (cause == CAUSE_COLLISION_POWER)
        add_mistake(notes, "divide by the wrong power of the distance.", powers[verdict->theory.power],
                    powers[RIGHT_POWER]);
    else if (cause == CAUSE_NO_MASS)
        add_mistake(notes, "use the force as the acceleration.", "v = (v + dt * F) * damping", RIGHT_UPDATE);
    else if (cause == CAUSE_DAMPING_FIRST)
        add_mistake(notes, "damp before adding the force.", "v = v * damping + dt * F / mass", RIGHT_UPDATE);
    else if (cause == CAUSE_WALL_FLIPS_ALL)
        add_mistake(notes, "negate the whole velocity at a wall.", "if (|p.x| > 0.5) v = -v",
                    "if (|p.x| > 0.5) v.x = -v.x, and so for y and z");
    else if (cause == CAUSE_WEIGHTS)
        add_weights(verdict, notes);
    else
        wording_add_unknown(verdict, notes);
}

void wording_add_causes(const CheckVerdict *verdict, Notes *notes) {
    for (Cause cause = 0; cause < CAUSES; cause++)
        if (verdict->causes & CAUSE_BIT(cause))
            add_cause(verdict, cause, notes);
}
