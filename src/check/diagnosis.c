#include "check/diagnosis.h"

/* Each step brings news from one more ring of neighbours, but little of it from beyond the third. */
enum { MOST_RINGS = 3, SPARE_NEIGHBOURS = 4, LEAST_GAIN = 3 };
#define SPARE_REACH 1.2 /* since the fish move */

typedef struct {
    KdTree tree;
    KdSearch search;
    Bytes rings;   /* by fish: 0 if it is left out, 1 for an inner one, and so on outward */
    Indices taken; /* ring by ring */
} Cutting;

static void take_nearest(Cutting *cutting, Vec3 centre, size_t count, double reach, char ring) {
    LANES_CALL(kd_tree_nearest)(&cutting->tree, centre, UINT32_MAX, count, reach, &cutting->search);
    for (size_t i = 0; i < cutting->search.count; i++) {
        uint32_t id = cutting->tree.points.items[cutting->search.slots.items[i]].id;
        if (cutting->rings.items[id] == 0) {
            cutting->rings.items[id] = ring;
            array_push(&cutting->taken, id);
        }
    }
}

/* The inner fish are at one end of the flock, where they have the fewest others around them. */
static bool take_rings(Cutting *cutting, const Leg *leg, const TankModel *model, size_t inner) {
    const TankItems *fish = &leg->from.fish;
    size_t most = fish->count / LEAST_GAIN, end = 0;
    size_t heeded =
        model->num_neighbors > 0 ? (size_t)lesser(model->num_neighbors + SPARE_NEIGHBOURS, (double)most + 1) : most + 1;
    double rings = lesser(greater((double)leg->steps_by_rate, (double)leg->steps_by_distance), MOST_RINGS);
    for (uint32_t i = 0; i < fish->count; i++) {
        array_push(&cutting->tree.points, (KdPoint){fish->items[i].position, i});
        array_push(&cutting->rings, 0);
        end = fish->items[i].position.x < fish->items[end].position.x ? i : end;
    }
    kd_tree_build(&cutting->tree);
    take_nearest(cutting, fish->items[end].position, inner, INFINITY, 1);
    for (size_t i = 0; i < cutting->taken.count && cutting->taken.count <= most; i++) {
        uint32_t id = cutting->taken.items[i];
        if (cutting->rings.items[id] <= rings)
            take_nearest(cutting, fish->items[id].position, heeded, SPARE_REACH * model->radius,
                         (char)(cutting->rings.items[id] + 1));
    }
    return cutting->taken.count <= most;
}

/* Returns false if that would take much of the flock. */
static bool patch_cut(Patch *patch, const Leg *leg, const TankModel *model, size_t inner) {
    Cutting cutting = {0};
    bool is_small = leg->from.fish.count > LEAST_GAIN * inner && take_rings(&cutting, leg, model, inner);
    if (is_small) {
        leg_copy(&patch->leg, leg);
        patch->leg.from.fish.count = patch->leg.to.fish.count = patch->is_inner.count = 0;
    }
    for (size_t i = 0; is_small && i < cutting.rings.count; i++) {
        if (cutting.rings.items[i] == 0)
            continue;
        array_push(&patch->leg.from.fish, leg->from.fish.items[i]);
        array_push(&patch->leg.to.fish, leg->to.fish.items[i]);
        array_push(&patch->is_inner, cutting.rings.items[i] == 1);
    }
    kd_tree_free(&cutting.tree);
    kd_search_free(&cutting.search);
    array_free(&cutting.rings);
    array_free(&cutting.taken);
    return is_small;
}

static void patch_free(Patch *patch) {
    leg_free(&patch->leg);
    array_free(&patch->is_inner);
}

/* A score is in steps that are left unexplained. A mistake has to explain two to be worth supposing, and hunger that
 * cannot be followed from step to step is a last resort. */
#define MISTAKE_SCORE 1.5
#define LOOSE_HUNGER_SCORE 3.2
#define SLACK_IN_SPREADS 1.5

enum { MOST_MISTAKES_OF_FORM = 3, GLIMPSED_STEPS = 40, MOST_REFITS = 12, WORK_FOR_A_TRIAL = 5000 };

/* A fitted weight can stand in for a mistake of form and soak up a faint second one, so it must also beat the theories
 * that suppose one thing more. */
static double highest_score_of_interest(const Diagnosis *diagnosis) {
    return diagnosis->best.score + (diagnosis->best.theory.fitted ? MISTAKE_SCORE : 0);
}

static bool is_worth_trying(const Diagnosis *diagnosis, const Theory *form) {
    bool food_matters = diagnosis->glimpse_has_failed ? diagnosis->glimpse_has_food : diagnosis->has_food;
    bool miscounts = form->counting == COUNTS_ONE_MORE || form->counting == COUNTS_ONE_FEWER;
    return theory_cost(form) == diagnosis->mistakes && (form->conventions.appetite == 0 || food_matters) &&
           (!form->conventions.has_own_pace || diagnosis->has_odd_pace) &&
           (!miscounts || diagnosis->evidence.givens->model.num_neighbors > 0);
}

static double middle_of_three(const double *values) {
    return clamp(values[0], lesser(values[1], values[2]), greater(values[1], values[2]));
}

/* Returns false if no form that is left could do as well as the best so far. */
static bool try_next_form(Diagnosis *diagnosis) {
    Theory form;
    do {
        diagnosis->mistakes += ++diagnosis->form == FORMS;
        diagnosis->form %= FORMS;
        if (diagnosis->mistakes > MOST_MISTAKES_OF_FORM ||
            diagnosis->mistakes * MISTAKE_SCORE > highest_score_of_interest(diagnosis))
            return false;
        form = theory_numbered(diagnosis->form);
    } while (!is_worth_trying(diagnosis, &form));
    if (form.conventions.appetite ==
        APPETITE_ANY) { /* which piece pulls can only be told with roughly the right weights */
        memory_copy(form.weights, diagnosis->found_weights, sizeof form.weights);
        form.weights[TERM_HUNGER] = middle_of_three(form.weights);
    }
    diagnosis->stage = STAGE_GLIMPSE;
    diagnosis->refits = 0;
    trial_begin(&diagnosis->trial, diagnosis->glimpse, &form);
    return true;
}

static bool is_much(size_t misfits, size_t steps) {
    return misfits > steps / 4 + 1;
}

static Candidate candidate_of(const Trial *trial, const Theory *theory, size_t misfits) {
    bool is_loose = theory->conventions.appetite == APPETITE_ANY && trial->takes_several_steps;
    return (Candidate){*theory, misfits,
                       (double)misfits + MISTAKE_SCORE * theory_cost(theory) + (is_loose ? LOOSE_HUNGER_SCORE : 0)};
}

/* Gives a theory the weights that its other mistakes imply, and fits those that it says are wrong. Returns false if one
 * of those turns out not to be. */
static bool weigh(const Trial *trial, const Equations *equations, Theory *theory, WeightFit *fit) {
    const TankModel *model = &trial->evidence.givens->model;
    if ((theory->omits_mass && model->mass == 1) ||
        (theory->damps_first && (model->damping == 1 || model->damping == 0)))
        return false;
    double usual = (theory->omits_mass ? model->mass : 1) / (theory->damps_first ? model->damping : 1);
    for (Term term = 0; term < TERMS; term++)
        fit->changes[term] = usual - trial->theory.weights[term];
    equations_solve(equations, theory->fitted, fit);
    for (Term term = 0; term < TERMS; term++) {
        bool is_fitted = theory->fitted >> term & 1;
        theory->weights[term] = is_fitted ? trial->theory.weights[term] + fit->changes[term] : usual;
        theory->slack[term] = SLACK_IN_SPREADS * fit->spread[term];
        if (is_fitted && !(fabs(theory->weights[term] - usual) > 2 * theory->slack[term] &&
                           fit->spread[term] < UNSEEN_SPREAD * usual))
            return false;
    }
    return true;
}

static void propose_weights(Diagnosis *diagnosis, const Equations *equations) {
    const Trial *trial = &diagnosis->trial;
    for (unsigned choice = 0; choice < 4 << TERMS; choice++) {
        Theory theory = trial->theory;
        WeightFit fit;
        theory.omits_mass = choice & 1;
        theory.damps_first = choice & 2;
        theory.fitted = choice >> 2;
        if (theory_cost(&theory) == 0 || !weigh(trial, equations, &theory, &fit))
            continue;
        size_t misfits = fit_count_misfits(&trial->observations, &fit);
        if (!is_much(misfits, trial->steps))
            array_push(&diagnosis->waiting, candidate_of(trial, &theory, misfits));
    }
}

/* Tries the most promising of those that are waiting, or else goes on to the next form. */
static bool verify_next(Diagnosis *diagnosis) {
    Candidate *waiting = diagnosis->waiting.items;
    size_t count = diagnosis->waiting.count;
    for (size_t i = 0; i < count; i++)
        if (waiting[i].score < waiting[count - 1].score)
            SWAP(Candidate, waiting[i], waiting[count - 1]);
    if (count == 0 || waiting[count - 1].score > highest_score_of_interest(diagnosis)) {
        diagnosis->waiting.count = 0;
        return try_next_form(diagnosis);
    }
    diagnosis->stage = STAGE_VERIFY;
    trial_begin(&diagnosis->trial, diagnosis->evidence, &waiting[--diagnosis->waiting.count].theory);
    return true;
}

/* A form without mistakes is always tried as it stands, so that there is a best whatever happens. */
static bool end_form(Diagnosis *diagnosis) {
    Theory plain = theory_without_mistakes(diagnosis->trial.theory.conventions);
    if (diagnosis->mistakes == 0)
        array_push(&diagnosis->waiting, (Candidate){plain, .score = 0});
    return verify_next(diagnosis);
}

static void note_weights(Diagnosis *diagnosis, const WeightFit *fit, double median) {
    if (diagnosis->mistakes > 0 || median >= diagnosis->least_median)
        return;
    diagnosis->least_median = median;
    for (Term term = 0; term < TERMS; term++)
        diagnosis->weights[term] = fit->spread[term] < UNSEEN_SPREAD ? diagnosis->found_weights[term] : NAN;
}

static bool after_fit(Diagnosis *diagnosis) {
    const Trial *trial = &diagnosis->trial;
    Equations equations;
    WeightFit fit = fit_robustly(&trial->observations, &equations);
    Theory fitted = trial->theory;
    for (Term term = 0; term < TERMS; term++)
        diagnosis->found_weights[term] = fitted.weights[term] += fit.changes[term];
    if (fit.spread[TERM_HUNGER] > UNSEEN_SPREAD)
        fitted.weights[TERM_HUNGER] = middle_of_three(fitted.weights);
    double before = fit_median_misfit(&trial->observations, &(WeightFit){0}),
           after = fit_median_misfit(&trial->observations, &fit);
    size_t misfits = fit_count_misfits(&trial->observations, &fit);
    note_weights(diagnosis, &fit, after);

    /* Over several steps, or with a choice of food, the fit is only a stride toward the weights. */
    bool is_linear = !trial->takes_several_steps && fitted.conventions.appetite != APPETITE_ANY;
    bool gains = (before > 0.5 && after < 0.7 * before) ||
                 2 * misfits + 2 < fit_count_misfits(&trial->observations, &(WeightFit){0});
    if (!is_linear && gains && diagnosis->refits++ < MOST_REFITS) {
        trial_begin(&diagnosis->trial, trial->evidence, &fitted);
        return true;
    }
    bool fails = is_much(misfits, trial->steps) ||
                 (double)misfits + diagnosis->mistakes * MISTAKE_SCORE > highest_score_of_interest(diagnosis);
    if (diagnosis->stage == STAGE_FIT) {
        propose_weights(diagnosis, &equations);
        return end_form(diagnosis);
    }
    diagnosis->glimpse_has_failed = fails && diagnosis->mistakes > 0;
    if (fails)
        return end_form(diagnosis);
    diagnosis->stage = STAGE_FIT;
    diagnosis->refits = 0;
    trial_begin(&diagnosis->trial, diagnosis->evidence, &fitted);
    return true;
}

static bool after_verifying(Diagnosis *diagnosis) {
    const Trial *trial = &diagnosis->trial;
    Candidate tried = candidate_of(trial, &trial->theory, trial->misfits);
    Causes causes = theory_causes(&tried.theory);
    bool explains_little = is_much(trial->misfits, trial->steps);
    if (explains_little) { /* then the conventions that come nearest are the ones to compare with */
        double median = fit_median_misfit(&trial->observations, &(WeightFit){0});
        double wrong_velocities =
            (double)fit_count_misfits(&trial->observations, &(WeightFit){0}) / (double)trial->steps;
        tried.score += (wrong_velocities + median / (median + 1000)) / 2;
    }
    /* A theory under which nothing can be foretold would explain anything. */
    if (causes && (explains_little || trial->vague > trial->steps / 2))
        return verify_next(diagnosis);
    array_push(&diagnosis->tried, tried);
    bool is_plainer = __builtin_popcount(causes) < __builtin_popcount(theory_causes(&diagnosis->best.theory));
    if (tried.score < diagnosis->best.score || (tried.score == diagnosis->best.score && is_plainer)) {
        diagnosis->best = tried;
        diagnosis->is_hopeless = explains_little;
    }
    return verify_next(diagnosis);
}

/* A few misses in the evidence do not pay for loose hunger, unless the run has many more and no mistake explains them.
 */
static void resort_to_loose_hunger(Diagnosis *diagnosis) {
    for (size_t i = 0; diagnosis->has_many_misses && i < diagnosis->tried.count; i++) {
        const Candidate *other = &diagnosis->tried.items[i];
        if (other->misfits == 0 && diagnosis->best.misfits > 0 && !theory_causes(&other->theory) &&
            !theory_causes(&diagnosis->best.theory))
            diagnosis->best = *other;
    }
}

static void weigh_rivals(Diagnosis *diagnosis) {
    diagnosis->rival = diagnosis->best.theory;
    diagnosis->sure = theory_causes(&diagnosis->best.theory);
    for (size_t i = 0; i < diagnosis->tried.count; i++) {
        const Candidate *other = &diagnosis->tried.items[i];
        bool needs_no_fit = !other->theory.fitted && other->misfits <= diagnosis->best.misfits;
        if (other->score <= (needs_no_fit ? highest_score_of_interest(diagnosis) : diagnosis->best.score) &&
            diagnosis->sure & ~theory_causes(&other->theory)) {
            diagnosis->sure &= theory_causes(&other->theory);
            diagnosis->rival = other->theory;
        }
    }
}

void diagnosis_begin(Diagnosis *diagnosis, Evidence evidence, bool has_many_misses) {
    *diagnosis = (Diagnosis){.best.score = INFINITY,
                             .weights = {NAN, NAN, NAN, NAN},
                             .evidence = evidence,
                             .glimpse = {evidence.givens, evidence.legs, .count = 0},
                             .has_many_misses = has_many_misses,
                             .form = -1,
                             .least_median = INFINITY,
                             .patch = diagnosis->patch,
                             .trial = diagnosis->trial,
                             .waiting = diagnosis->waiting,
                             .tried = diagnosis->tried};
    diagnosis->waiting.count = diagnosis->tried.count = 0;
    for (const Leg *leg = evidence.legs; leg < evidence.legs + evidence.count; leg++) {
        diagnosis->has_food |= leg->pieces.count > 0;
        diagnosis->has_odd_pace |= leg->steps_by_distance != leg->steps_by_rate;
        if (diagnosis->glimpse.count * leg->to.fish.count < GLIMPSED_STEPS) {
            diagnosis->glimpse.count++;
            diagnosis->glimpse_has_food = diagnosis->has_food;
        }
    }
    if (patch_cut(&diagnosis->patch, evidence.legs, &evidence.givens->model, GLIMPSED_STEPS))
        diagnosis->glimpse = (Evidence){evidence.givens, &diagnosis->patch.leg, 1, diagnosis->patch.is_inner.items};
    try_next_form(diagnosis);
}

bool diagnosis_work(Diagnosis *diagnosis, Budget *budget) {
    while (trial_work(&diagnosis->trial, budget)) {
        *budget -= WORK_FOR_A_TRIAL;
        if (!(diagnosis->stage == STAGE_VERIFY ? after_verifying : after_fit)(diagnosis)) {
            resort_to_loose_hunger(diagnosis);
            weigh_rivals(diagnosis);
            return true;
        }
    }
    return false;
}

void diagnosis_free(Diagnosis *diagnosis) {
    patch_free(&diagnosis->patch);
    trial_free(&diagnosis->trial);
    array_free(&diagnosis->waiting);
    array_free(&diagnosis->tried);
}
