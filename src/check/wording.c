#include "check/wording.h"

static void notes_add(Notes *notes, NoteKind kind, const char *format, ...) {
    Note note = {.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(note.text, sizeof note.text, format, arguments);
    va_end(arguments);
    array_push(notes, note);
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static bool is_hunger_loose(const CheckVerdict *verdict) {
    return verdict->theory.conventions.appetite == APPETITE_ANY && verdict->most_steps > 1;
}

char *wording_headline(const CheckVerdict *verdict, char *text, size_t size) {
    const Record *right = &verdict->right;
    size_t misses = right->misses[WHERE_ANY];
    if (verdict->is_miscounted && (misses == 0 || verdict->miscounted_frame < right->first.frame))
        return text_format(text, size, "The output does not match: frame %zu has %zu fish, and the input has %zu.",
                           verdict->miscounted_frame, verdict->miscounted_fish, verdict->fish);
    if (verdict->causes)
        return text_format(text, size, "The output does not match, first at frame %zu, fish %zu.", right->first.frame,
                           right->first.fish);
    if (misses > 0)
        return text_format(text, size, "The output matches, but for %zu stray step%s.", misses, plural(misses));
    if (10 * right->vague > right->steps[WHERE_ANY] || is_hunger_loose(verdict))
        return text_format(text, size, "The output matches, as far as can be told from it.");
    return text_format(text, size, "The output matches: every frame follows from the one before.");
}

void wording_add_extent(const CheckVerdict *verdict, Notes *notes) {
    size_t steps = verdict->right.steps[WHERE_ANY], misses = verdict->right.misses[WHERE_ANY];
    size_t left = verdict->best.misses[WHERE_ANY];
    if (verdict->causes && misses > 0)
        notes_add(notes, NOTE_TEXT, "Wrong: %zu of %zu steps, where a step takes one fish to the next frame.", misses,
                  steps);
    else if (!verdict->causes)
        notes_add(notes, NOTE_TEXT, "Checked: %zu fish in %zu frame%s.", verdict->fish, verdict->frames,
                  plural(verdict->frames));
    if (!verdict->causes && misses > 0)
        notes_add(
            notes, NOTE_TEXT,
            "Stray: %zu of %zu steps, the first at frame %zu, fish %zu. That is too rare to be a mistake in the model.",
            misses, steps, verdict->right.first.frame, verdict->right.first.fish);
    if (verdict->causes && !(verdict->causes & CAUSE_BIT(CAUSE_UNKNOWN)) && left == 0)
        notes_add(notes, NOTE_TEXT, "What follows explains every one of them.");
    else if (verdict->causes && !(verdict->causes & CAUSE_BIT(CAUSE_UNKNOWN)))
        notes_add(notes, NOTE_TEXT, "What follows explains all but %zu stray step%s.", left, plural(left));
    if (10 * verdict->best.vague > steps)
        notes_add(notes, NOTE_TEXT,
                  "Too close to call: %zu of %zu steps. More digits, or fewer steps to a frame, would show more.",
                  verdict->best.vague, steps);
}

static void add_appetite(const CheckVerdict *verdict, Notes *notes) {
    const Givens *givens = &verdict->givens;
    Appetite appetite = verdict->theory.conventions.appetite;
    if (!verdict->has_food)
        notes_add(notes, NOTE_CONVENTION, "no frame has food");
    else if (appetite == APPETITE_NONE || givens->model.hunger == 0)
        notes_add(notes, NOTE_CONVENTION, "food is ignored");
    else if (appetite == APPETITE_ANY)
        notes_add(notes, NOTE_CONVENTION, "hunger is toward any one piece in range, or none%s",
                  is_hunger_loose(verdict)
                      ? "; over several steps, a mistake that is smaller than hunger cannot be seen"
                      : "");
    else if (appetite == APPETITE_IN_SIGHT || givens->food_range > 0)
        notes_add(notes, NOTE_CONVENTION, "hunger is toward the nearest piece within %g",
                  appetite == APPETITE_IN_SIGHT ? givens->model.radius : givens->food_range);
    else
        notes_add(notes, NOTE_CONVENTION, "hunger is toward the nearest piece");
}

char *wording_weight(const CheckVerdict *verdict, Term term, char *text) {
    double weight = verdict->weights[term];
    return text_format(text, NUMBER_BYTES, isnan(weight) ? "n/a" : "%.3f", fabs(weight) < 5e-4 ? 0 : weight);
}

void wording_add_habits(const CheckVerdict *verdict, Notes *notes) {
    char weights[TERM_HUNGER][NUMBER_BYTES];
    Digits digits = verdict->givens.digits.position;
    for (Term term = 0; term < TERM_HUNGER; term++)
        wording_weight(verdict, term, weights[term]);
    notes_add(notes, NOTE_WEIGHTS, "collision %s centering %s velocity %s", weights[0], weights[1], weights[2]);
    bool is_known = 2 * verdict->best.misses[WHERE_ANY] <= verdict->best.steps[WHERE_ANY];
    notes_add(notes, NOTE_CONVENTION, "means over N neighbours divide by N%s%s",
              verdict->theory.conventions.divides_by_one_more ? " + 1" : "",
              is_known ? "" : " (assumed: too little matches to tell)");
    notes_add(notes, NOTE_CONVENTION, "frame 0 is %s the first step", verdict->starts_late ? "after" : "before");
    if (is_known)
        add_appetite(verdict, notes);
    if (verdict->fewest_steps == verdict->most_steps)
        notes_add(notes, NOTE_CONVENTION, "%ld step%s to a frame", verdict->most_steps,
                  plural((size_t)verdict->most_steps));
    else if (verdict->fewest_steps < verdict->most_steps)
        notes_add(notes, NOTE_CONVENTION, "%ld to %ld steps to a frame", verdict->fewest_steps, verdict->most_steps);
    if (fabs(verdict->steps_taken - verdict->steps_due) > 1 + 0.02 * verdict->steps_due)
        notes_add(notes, NOTE_CONVENTION, "so it plays at %.3g times the speed of real time",
                  verdict->steps_taken / verdict->steps_due);
    if (verdict->fish > 0 && digits.decimals <= digits.significant)
        notes_add(notes, NOTE_CONVENTION, "numbers have %d decimal%s", digits.decimals,
                  plural((size_t)digits.decimals));
    else if (verdict->fish > 0)
        notes_add(notes, NOTE_CONVENTION, "numbers have %d digit%s", digits.significant,
                  plural((size_t)digits.significant));
}

/* ---- What each cause means, with the formula that the program seems to use beside the right one ---- */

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

/* What can be said of a mistake that has no name. These are things seen, and no guess at their cause. */

static void add_loss(const Miss *lost, Notes *notes) {
    notes_add(notes, NOTE_TEXT, "Fish %zu is lost at frame %zu: one of its numbers is not finite, or is past 1e15. %s",
              lost->fish, lost->frame,
              lost->arrival.blows_up
                  ? "The model itself blows up there, so the input needs a smaller dt or weaker forces."
              : lost->arrival.is_alone
                  ? "It has no neighbours there, so it should feel none of the three forces; a mean of none is 0 / 0."
                  : "Look for a division by a distance, a length or a count that is 0.");
}

static bool is_nearly_all(size_t part, size_t whole) {
    return whole > 0 && 10 * part >= 9 * whole;
}

/* Steps must often go wrong there, and seldom anywhere else. */
static bool add_place(const Record *record, Notes *notes) {
    static const char *const places[WHERES] = {
        [WHERE_FRAME_0] = "is to frame 0, which is not the input or a step on. Is OUT of another input?",
        [WHERE_WALL] = "meets a wall. A boid past one is put on it, and only that component of v is negated.",
        [WHERE_ALONE] = "is of a boid with no neighbours, which should feel none of the three forces.",
        [WHERE_CROWDED] = "has more boids in sight than it may heed. Only the nearest num_neighbors - 1 count.",
        [WHERE_FOOD] = "has food in the tank. Hunger should be hunger * unit(food - p), toward one piece."};
    size_t steps = record->steps[WHERE_ANY], misses = record->misses[WHERE_ANY];
    for (Where where = WHERE_FRAME_0; where < WHERES; where++) {
        size_t elsewhere = steps - record->steps[where], missed_elsewhere = misses - record->misses[where];
        if (is_nearly_all(record->misses[where], misses) && 20 * record->misses[where] > record->steps[where] &&
            20 * missed_elsewhere < elsewhere) {
            notes_add(notes, NOTE_TEXT, "%s wrong step %s", missed_elsewhere > 0 ? "Nearly every" : "Every",
                      places[where]);
            return true;
        }
    }
    return false;
}

static void add_symptom(const Record *record, const TankModel *model, Notes *notes) {
    size_t misses = record->misses[WHERE_ANY];
    if (is_nearly_all(record->misplaced, misses))
        notes_add(notes, NOTE_TEXT,
                  "The velocities are right and the positions are not. It should be p = p + dt * v, with the new v.");
    else if (is_nearly_all(record->stretched, misses))
        notes_add(notes, NOTE_TEXT,
                  "The velocities have the right direction and the wrong length: the first is %.6g times as long. The "
                  "damping is %g, and the model has no top speed.",
                  vec3_length(record->first.got.velocity) /
                      greater(vec3_length(record->first.arrival.expected.velocity), 1e-300),
                  model->damping);
}

static void wording_add_unknown(const CheckVerdict *verdict, Notes *notes) {
    const Record *record = verdict->is_explained ? &verdict->best : &verdict->right;
    size_t before = notes->count;
    if (verdict->has_lost_fish)
        add_loss(&verdict->first_lost, notes);
    if (verdict->is_miscounted)
        notes_add(notes, NOTE_TEXT, "Every frame should have the input's fish, in the input's order.");
    if (verdict->has_rival)
        notes_add(notes, NOTE_TEXT,
                  "More than one mistake would explain it, and the file cannot tell which. More digits would help.");
    if (notes->count > before && (verdict->is_explained || record->misses[WHERE_ANY] <= verdict->fish))
        return;
    notes_add(notes, NOTE_TEXT, "None of the usual mistakes explains %s, alone or together.",
              verdict->causes == CAUSE_BIT(CAUSE_UNKNOWN) ? "it" : "the rest");
    if (!add_place(record, notes))
        add_symptom(record, &verdict->givens.model, notes);
    if (!verdict->is_explained && 2 * record->misses[WHERE_ANY] > record->steps[WHERE_ANY])
        notes_add(notes, NOTE_TEXT,
                  "The weights below only come nearest: they do not explain it, and need not be wrong.");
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
