#include "check/theory.h"

#include <string.h>

const char *const term_names[TERMS] = {"collision", "centering", "velocity", "hunger"};
const ProgramPart term_parts[TERMS] = {PART_COLLISION, PART_CENTERING, PART_MATCHING, PART_HUNGER};

/* ---- The usual variants ---- */

#define POWER .cause = CAUSE_COLLISION_POWER, .deed = "divide by the wrong power of the distance"
#define MEAN_PUSH .cause = CAUSE_COLLISION_FORMULA, .deed = "take the mean of the pushes, and not their sum"
#define UNIT_PUSH .cause = CAUSE_COLLISION_FORMULA, .deed = "make the sum of the pushes a unit vector"
static const Form collisions[] = {
    {.formula = "sum (p - pj) / |p - pj|^3", .power = 3},
    {POWER, .formula = "sum (p - pj) / |p - pj|^2", .power = 2},
    {POWER, .formula = "sum (p - pj) / |p - pj|", .power = 1},
    {POWER, .formula = "sum (p - pj)", .power = 0},
    {POWER, .formula = "sum (p - pj) / |p - pj|^4", .power = 4},
    {MEAN_PUSH, .formula = "mean (p - pj) / |p - pj|^3", .power = 3, .is_mean = true},
    {MEAN_PUSH, .formula = "mean (p - pj) / |p - pj|^2", .power = 2, .is_mean = true},
    {MEAN_PUSH, .formula = "mean (p - pj) / |p - pj|", .power = 1, .is_mean = true},
    {MEAN_PUSH, .formula = "mean (p - pj)", .power = 0, .is_mean = true},
    {UNIT_PUSH, .formula = "unit(sum (p - pj) / |p - pj|^3)", .power = 3, .is_unit = true},
    {UNIT_PUSH, .formula = "unit(sum (p - pj) / |p - pj|^2)", .power = 2, .is_unit = true},
    {UNIT_PUSH, .formula = "unit(sum (p - pj) / |p - pj|)", .power = 1, .is_unit = true},
    {UNIT_PUSH, .formula = "unit(sum (p - pj))", .power = 0, .is_unit = true},
};

#define FULL_LENGTH .cause = CAUSE_CENTERING_LENGTH, .deed = "leave the centering vector at its full length"
#define FROM_ORIGIN .cause = CAUSE_CENTERING_FORMULA, .deed = "leave out the fish's own position"
#define UNDIVIDED .cause = CAUSE_CENTERING_FORMULA, .deed = "add up the positions without dividing by their number"
static const Form centerings[] = {
    {.formula = "unit(mean pj - p)", .is_mean = true, .is_unit = true, .less = LESS_ONCE},
    {FULL_LENGTH, .formula = "(mean pj - p)", .is_mean = true, .less = LESS_ONCE},
    {FULL_LENGTH, .formula = "sum (pj - p)", .less = LESS_EACH},
    {FROM_ORIGIN, .formula = "unit(mean pj)", .is_mean = true, .is_unit = true},
    {FROM_ORIGIN, .formula = "mean pj", .is_mean = true},
    {UNDIVIDED, .formula = "unit((sum pj) - p)", .is_unit = true, .less = LESS_ONCE},
    {UNDIVIDED, .formula = "((sum pj) - p)", .less = LESS_ONCE},
};

#define SUMMED .cause = CAUSE_MATCHING_SUM, .deed = "add up the velocities without dividing by their number"
#define NOT_RELATIVE .cause = CAUSE_MATCHING_FORMULA, .deed = "leave out the fish's own velocity"
static const Form matchings[] = {
    {.formula = "(mean vj - v)", .is_mean = true, .less = LESS_ONCE},
    {SUMMED, .formula = "sum (vj - v)", .less = LESS_EACH},
    {SUMMED, .formula = "((sum vj) - v)", .less = LESS_ONCE},
    {SUMMED, .formula = "sum vj", .less = LESS_NONE},
    {NOT_RELATIVE, .formula = "mean vj", .is_mean = true},
    {NOT_RELATIVE, .formula = "unit(mean vj)", .is_mean = true, .is_unit = true},
    {.cause = CAUSE_MATCHING_FORMULA,
     .deed = "make the difference of the velocities a unit vector",
     .formula = "unit(mean vj - v)",
     .is_mean = true,
     .is_unit = true,
     .less = LESS_ONCE},
};

#define FIRST_FOUND                                                                                                    \
    .cause = CAUSE_NEIGHBOUR_NOT_NEAREST, .deed = "take the first fish that it finds in range, and not the nearest"
static const Form picks[] = {
    {.extra = 0},
    {.cause = CAUSE_NEIGHBOUR_COUNT,
     .deed = "take one neighbour too many. A boid counts itself in num_neighbors",
     .formula = "the nearest num_neighbors others",
     .extra = 1},
    {.cause = CAUSE_NEIGHBOUR_COUNT,
     .deed = "take one neighbour too few",
     .formula = "the nearest num_neighbors - 2 others",
     .extra = -1},
    {.cause = CAUSE_NEIGHBOUR_COUNT,
     .deed = "heed every fish in range, however many there are",
     .formula = "all the others in range",
     .takes_all = true},
    {FIRST_FOUND, .formula = "the first num_neighbors - 1 others in the file that are in range", .takes_first = true},
    {FIRST_FOUND, .formula = "the first num_neighbors others in the file that are in range", .extra = 1,
     .takes_first = true},
    {FIRST_FOUND, .formula = "the first num_neighbors in the file that are in range, less itself", .extra = 1,
     .takes_first = true, .has_place_for_itself = true},
};

static double same(double radius) {
    return radius;
}

static double twice(double radius) {
    return 2 * radius;
}

static double boundless(double radius) {
    (void)radius;
    return MAX_MAGNITUDE;
}

static const Form ranges[] = {
    {.range = same},
    [RANGE_CUBE] = {.cause = CAUSE_NEIGHBOUR_RANGE,
                    .deed = "look for neighbours in a cube, and not in a ball",
                    .formula = "|p.x - pj.x| <= neighbor_radius, and so for y and z",
                    .range = same,
                    .is_cube = true},
    {.cause = CAUSE_NEIGHBOUR_RANGE,
     .deed = "compare the square of the distance with the radius",
     .formula = "|p - pj|^2 <= neighbor_radius",
     .range = sqrt},
    {.cause = CAUSE_NEIGHBOUR_RANGE,
     .deed = "compare the distance with the square of the radius",
     .formula = "|p - pj| <= neighbor_radius^2",
     .range = square},
    {.cause = CAUSE_NEIGHBOUR_RANGE,
     .deed = "see twice as far as it should",
     .formula = "|p - pj| <= 2 * neighbor_radius",
     .range = twice},
    {.cause = CAUSE_NEIGHBOUR_RANGE,
     .deed = "see fish at any distance",
     .formula = "no test of |p - pj|",
     .range = boundless},
};

static const Form selves[] = {
    {.cause = CAUSE_NONE},
    {.cause = CAUSE_NEIGHBOUR_COUNT,
     .deed = "take one neighbour too many: the boid itself is in its own means",
     .formula = "the neighbours and the boid"},
};

#define IN_PLACE(what, how)                                                                                            \
    { .cause = CAUSE_IN_PLACE, .deed = (what), .formula = (how) }
#define MOVES IN_PLACE("move each boid before the next one's forces are summed", "for each fish { F; v; p }")
#define STEERS IN_PLACE("change each boid's velocity before the next one's forces are summed", "for each fish { F; v }")
static const Form sights[SIGHTS] = {[SEES_NEW_STATE] = MOVES,
                                    [SEES_BOUNCED_VELOCITY] = STEERS,
                                    [SEES_NEW_VELOCITY] = STEERS,
                                    [SEES_NEW_BY_OLD_MAP] = MOVES};

static const struct {
    const Form *forms;
    int count;
    ProgramPart part;
} aspects[ASPECTS] = {
    [TERM_COLLISION] = {collisions, COUNT_OF(collisions), PART_COLLISION},
    [TERM_CENTERING] = {centerings, COUNT_OF(centerings), PART_CENTERING},
    [TERM_VELOCITY] = {matchings, COUNT_OF(matchings), PART_MATCHING},
    [ASPECT_PICK] = {picks, COUNT_OF(picks), PART_NEIGHBOURS},
    [ASPECT_RANGE] = {ranges, COUNT_OF(ranges), PART_NEIGHBOURS},
    [ASPECT_ITSELF] = {selves, COUNT_OF(selves), PART_NEIGHBOURS},
    [ASPECT_SIGHT] = {sights, COUNT_OF(sights), PART_ORDER},
    [ASPECT_DIVISOR] = {.count = DIVISOR_BOTH + 1},
    [ASPECT_APPETITE] = {.count = APPETITES},
    [ASPECT_PACE] = {.count = 2},
};

int aspect_forms(Aspect aspect) {
    return aspects[aspect].count;
}

const Form *aspect_form(Aspect aspect, int form) {
    return &aspects[aspect].forms[form];
}

const Form *theory_form(const Theory *theory, Aspect aspect) {
    return aspect_form(aspect, theory->forms[aspect]);
}

Theory theory_right(const Theory *conventions) {
    Theory right = {.scales = {1, 1, 1, 1, 1}, .gain = 1};
    for (Aspect aspect = ASPECT_DIVISOR; conventions && aspect < ASPECTS; aspect++)
        right.forms[aspect] = conventions->forms[aspect];
    return right;
}

bool theories_agree(const Theory *a, const Theory *b) {
    bool agree = memcmp(a->forms, b->forms, sizeof a->forms) == 0;
    for (Term term = 0; term < SCALES; term++)
        agree &= fabs(a->scales[term] - b->scales[term]) <= b->slack[term] / 10;
    return agree;
}

/* ---- Accounting for the scales ---- */

static bool scale_is(const Theory *theory, Term term, double value) {
    return fabs(theory->scales[term] - value) <= theory->slack[term];
}

/* Sets a scale to the first of two usual values that it may be, and otherwise leaves it as it was measured. */
static void settle(Theory *theory, Term term, double right, double usual) {
    bool is_right = scale_is(theory, term, right);
    theory->own |= is_right ? 0 : 1U << term;
    if (is_right || scale_is(theory, term, usual)) {
        theory->scales[term] = is_right ? right : usual;
        theory->slack[term] = 0;
    }
}

/* The scale that all three forces between fish have, or NAN. */
static double shared_scale(const Theory *theory) {
    Term surest = 0;
    for (Term term = 0; term < TERM_HUNGER; term++)
        surest = theory->slack[term] < theory->slack[surest] ? term : surest;
    double scale = scale_is(theory, surest, 0) ? 0 : theory->scales[surest];
    int seen = 0;
    for (Term term = 0; term < TERM_HUNGER; term++) {
        if (fabs(theory->scales[term] - scale) > theory->slack[term] + theory->slack[surest])
            return NAN;
        seen += theory->slack[term] < UNSEEN_SLACK * fabs(scale == 0 ? 1 : scale);
    }
    return seen > 1 ? scale : NAN;
}

/* Any formula fits a force that is not there. */
static bool shows_its_formulas(const Theory *measured, double gain) {
    bool shows = true;
    for (Term term = 0; term < TERM_HUNGER; term++)
        shows &= measured->forms[term] == 0 || (!scale_is(measured, term, 0) && gain != 0);
    return shows;
}

size_t theory_accounts(const Theory *measured, const TankModel *model, Theory accounts[GAINS]) {
    Theory damped = *measured;
    damped.own = 0;
    settle(&damped, SCALE_DAMPING, 1, damped.scales[SCALE_DAMPING] > 1 ? 1 / model->damping : model->damping);
    size_t count = 0;
    bool has_a_name = false; /* the factor that the forces between fish share */
    for (unsigned slips = 0; slips < GAINS; slips++) {
        Theory account = damped;
        account.slips = slips;
        account.gain = slips == GAIN_OTHER
                           ? shared_scale(measured)
                           : (slips & GAIN_NO_MASS ? model->mass : 1) / (slips & GAIN_NO_DT ? model->dt : 1) /
                                 (slips & GAIN_DAMPS_FIRST ? model->damping * damped.scales[SCALE_DAMPING] : 1);
        for (Term term = 0; term < TERMS; term++) {
            if (slips != GAIN_OTHER || account.gain == 0)
                settle(&account, term, account.gain, 0);
            else if (fabs(account.scales[term] - account.gain) > 2 * account.slack[term] && term == TERM_HUNGER)
                account.own |= 1U << term;
        }
        if (isfinite(account.gain) && shows_its_formulas(measured, account.gain) &&
            !(slips == GAIN_OTHER && has_a_name))
            accounts[count++] = account;
        has_a_name |= !(account.own & ((1U << TERM_HUNGER) - 1));
    }
    return count;
}

enum { USUAL_COST = 2, FITTED_COST = 3, FAR_FETCHED_COST = 5 };
#define NEARLY 0.03 /* nobody scales a force by so little on purpose */

static int scale_cost(double scale) {
    return scale == 0 ? USUAL_COST : fabs(scale - 1) < NEARLY ? FAR_FETCHED_COST : FITTED_COST;
}

static bool has_no_damping(const Theory *theory, const TankModel *model) {
    return theory->scales[SCALE_DAMPING] == 1 / model->damping;
}

int theory_cost(const Theory *theory, const TankModel *model) {
    int cost = theory->slips == GAIN_OTHER ? scale_cost(theory->gain) : USUAL_COST * __builtin_popcount(theory->slips);
    for (Aspect aspect = 0; aspect < ASPECT_DIVISOR; aspect++)
        cost += theory->forms[aspect] > 0 ? USUAL_COST : 0;
    for (Term term = 0; term < TERMS; term++)
        cost += theory->own >> term & 1 ? scale_cost(theory->gain == 0 ? 2 : theory->scales[term] / theory->gain) : 0;
    if (theory->own >> SCALE_DAMPING & 1)
        cost += has_no_damping(theory, model) || theory->scales[SCALE_DAMPING] == model->damping ? USUAL_COST
                                                                                                 : FAR_FETCHED_COST;
    return cost;
}

/* ---- In words ---- */

static void tell_term(const Theory *theory, Term term, Checklist *list) {
    static const Form hunger = {.formula = "unit(food - p)"};
    const Form *form = term == TERM_HUNGER ? &hunger : theory_form(theory, (Aspect)term);
    ProgramPart part = term_parts[term];
    bool is_scaled = theory->own >> term & 1;
    double scale = theory->scales[term] / (theory->gain == 0 ? 1 : theory->gain);
    if (is_scaled && scale == 0) {
        checklist_fail(list, part, CAUSE_WEIGHTS, "The program seems to leave out the %s force.", term_names[term]);
        return;
    }
    if (form->cause != CAUSE_NONE)
        checklist_fail(list, part, form->cause, "The program seems to %s.", form->deed);
    if (is_scaled) {
        checklist_fail(list, part, CAUSE_WEIGHTS, "The program seems to %s the %s force.",
                       scale < 0 ? "reverse" : "mis-scale", term_names[term]);
        checklist_note(list, part, NOTE_SEEMS, "%.4g * %s * %s", scale, term_names[term], form->formula);
    } else if (form->cause != CAUSE_NONE) {
        checklist_note(list, part, NOTE_SEEMS, "%s * %s", term_names[term], form->formula);
    }
}

static void tell_shared_factor(double gain, const TankModel *model, Checklist *list) {
    const struct {
        double value;
        const char *name;
    } usual[] = {{model->dt, ", which is dt"},
                 {square(model->mass), ", which is mass^2"},
                 {1 / model->mass, ", which is 1 / mass"}};
    const char *name = "";
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        name = fabs(gain / usual[i].value - 1) < 1e-3 ? usual[i].name : name;
    if (gain == 0) {
        checklist_fail(list, PART_ACCELERATION, CAUSE_WEIGHTS,
                       "The program seems to apply no force at all. Is the force added to a copy of the fish, or does "
                       "the search for neighbours find none?");
        checklist_note(list, PART_ACCELERATION, NOTE_SEEMS, "v = v * damping");
    } else {
        checklist_fail(list, PART_ACCELERATION, CAUSE_WEIGHTS, "The program seems to scale all the forces by %.4g%s.",
                       gain, name);
        checklist_note(list, PART_ACCELERATION, NOTE_SEEMS, "v = (v + %.4g * dt * F / mass) * damping", gain);
    }
}

static void tell_update(const Theory *theory, const TankModel *model, Checklist *list) {
    bool no_mass = theory->slips & GAIN_NO_MASS, no_dt = theory->slips & GAIN_NO_DT;
    double damping = model->damping * theory->scales[SCALE_DAMPING];
    if (theory->own >> SCALE_DAMPING & 1 && has_no_damping(theory, model)) {
        checklist_fail(list, PART_DAMPING, CAUSE_DAMPING_FACTOR, "The program seems to leave out the damping.");
        checklist_note(list, PART_DAMPING, NOTE_SEEMS, "v = v + dt * F / mass");
    } else if (theory->own >> SCALE_DAMPING & 1) {
        checklist_fail(list, PART_DAMPING, CAUSE_DAMPING_FACTOR,
                       "The program seems to keep %.6g of the velocity in a step, where the damping is %g.%s", damping,
                       model->damping, scale_is(theory, SCALE_DAMPING, model->damping) ? " Is it applied twice?" : "");
        checklist_note(list, PART_DAMPING, NOTE_SEEMS, "v = (v + dt * F / mass) * %.6g", damping);
    }
    if (theory->slips & GAIN_DAMPS_FIRST) {
        checklist_fail(list, PART_DAMPING, CAUSE_DAMPING_FIRST, "The program seems to damp before adding the force.");
        checklist_note(list, PART_DAMPING, NOTE_SEEMS, "v = v * damping + dt * F / mass");
    }
    if (no_mass)
        checklist_fail(list, PART_ACCELERATION, CAUSE_NO_MASS,
                       "The program seems to use the force as the acceleration.");
    if (no_dt)
        checklist_fail(list, PART_ACCELERATION, CAUSE_WEIGHTS,
                       "The program seems to add the force without dt, which scales all the forces by %.4g.",
                       1 / model->dt);
    if (no_mass || no_dt)
        checklist_note(list, PART_ACCELERATION, NOTE_SEEMS, "v = (v + %sF%s) * damping", no_dt ? "" : "dt * ",
                       no_mass ? "" : " / mass");
    if (theory->slips & GAIN_OTHER)
        tell_shared_factor(theory->gain, model, list);
}

void theory_tell(const Theory *theory, const TankModel *model, Checklist *list) {
    tell_update(theory, model, list);
    for (Term term = 0; term < TERMS; term++)
        tell_term(theory, term, list);
    for (Aspect aspect = ASPECT_PICK; aspect < ASPECT_DIVISOR; aspect++) {
        const Form *form = theory_form(theory, aspect);
        if (form->cause == CAUSE_NONE)
            continue;
        checklist_fail(list, aspects[aspect].part, form->cause, "The program seems to %s.", form->deed);
        checklist_note(list, aspects[aspect].part, NOTE_SEEMS, "%s", form->formula);
    }
}

void theory_tell_divisor(const Theory *theory, int known, Checklist *list) {
    int more = theory->forms[ASPECT_DIVISOR] & known;
    if (known)
        checklist_note(list, PART_NONE, NOTE_CONVENTION, "means over N neighbours divide by N%s",
                       more == 0                   ? ""
                       : more == known             ? " + 1"
                       : more == DIVISOR_CENTERING ? " + 1 in centering, and by N in matching"
                                                   : " + 1 in matching, and by N in centering");
}
