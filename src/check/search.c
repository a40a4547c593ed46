#include "check/search.h"

#include <string.h>

/* A theory that explains the evidence scores its cost, and this for each step that it leaves. */
#define MISFIT_SCORE 1.5
#define RIVAL_MARGIN 1.2
#define CONVENTION_SCORE 0.01 /* of two that do as well, the earlier is named */
/* Over several steps, hunger for any piece excuses much. So it scores more than a wrong weight does, and the same is
 * added to the other appetites if they leave any step. */
#define LOOSE_HUNGER_SCORE 4.5
/* One that does not scores its loss, above all of those. */
#define UNEXPLAINED_SCORE 1e9
#define LEEWAY 1.1 /* in tolerances, for the error of a scale that has been fitted */
#define BLUNT 0.01 /* a tolerance, as a part of the change that is to be explained */
#define LOSS_FOR_A_MISTAKE 0.01

enum {
    MOST_COST_IF_BLUNT = 6,
    MOST_REFITS = 8,
    MOST_OBSERVED = 4000 /* in a leg */,
    WORK_TO_FIT = 200,
    ALLOWANCE = 400 * 1000 * 1000
};

static void try_theory(Search *search, Theory theory, int refits) {
    search->trying = theory;
    memset(search->trying.slack, 0, sizeof theory.slack); /* it is being measured anew */
    search->refits = refits;
    search->is_linear = true;
    search->excerpt = search->vague = search->blunt = search->idle_misses = search->observations.count = 0;
    retrace_begin(&search->retrace, &search->evidence->excerpts.items[0].leg, search->givens, search->motion,
                  &search->trying);
}

/* From a form to its place among those of its aspect, and back. One divisor for both means is likelier than two. */
static int form_in_order(Aspect aspect, int form) {
    return aspect == ASPECT_DIVISOR && form % 2 == 1 ? DIVISOR_BOTH + 1 - form : form;
}

/* The conventions come first, so that a right program is done with at once. */
static void list_variants(Search *search) {
    static const Aspect order[] = {ASPECT_PACE,  ASPECT_DIVISOR, ASPECT_APPETITE,        (Aspect)TERM_COLLISION,
                                   ASPECT_PICK,  ASPECT_RANGE,   (Aspect)TERM_CENTERING, (Aspect)TERM_VELOCITY,
                                   ASPECT_SIGHT, ASPECT_ITSELF};
    bool matters[ASPECTS] = {[ASPECT_PICK] = search->givens->model.num_neighbors > 0};
    FOR_EACH (const Excerpt, excerpt, &search->evidence->excerpts) {
        matters[ASPECT_PACE] |= excerpt->leg.steps_by_distance != excerpt->leg.steps_by_rate;
        matters[ASPECT_APPETITE] |= excerpt->leg.pieces.count > 0;
    }
    search->has_food = matters[ASPECT_APPETITE];
    search->variants.count = 0;
    FOR_EACH_OF (const Aspect, aspect, order, COUNT_OF(order))
        for (int form = 0; form < aspect_forms(*aspect); form++)
            if (matters[*aspect] || (*aspect != ASPECT_PICK && *aspect < ASPECT_APPETITE))
                array_push(&search->variants, (Variant){*aspect, form_in_order(*aspect, form)});
}

void search_begin(Search *search, const Evidence *evidence, const Givens *givens, Kinematics motion, Theory start) {
    search->evidence = evidence;
    search->givens = givens;
    search->motion = motion;
    search->start = start;
    search->tries_a_convention = true;
    search->best = (Candidate){start, false, INFINITY};
    search->rivals.count = search->tried = 0;
    list_variants(search);
    search->next = search->variants.count - 1;
    double fastest = 0;
    FOR_EACH (const TankItem, fish, &evidence->excerpts.items[0].leg.from.fish)
        fastest = greater(fastest, vec3_largest(fish->velocity));
    search->rounding = rough_as_written(vec3_splat(fastest), givens->digits.velocity).doubt.x + FLOAT_LOSS * fastest;
    try_theory(search, start, 0);
}

void search_free(Search *search) {
    array_free(&search->rivals);
    array_free(&search->variants);
    array_free(&search->observations);
    retrace_free(&search->retrace);
}

/* Returns false if it has that form already. Another formula may be of any size, so its scale starts from 0. */
static bool vary(Theory *theory, Variant variant) {
    bool is_new = theory->forms[variant.aspect] != variant.form;
    theory->forms[variant.aspect] = variant.form;
    if (variant.aspect < ASPECT_PICK || variant.aspect == ASPECT_APPETITE) {
        Term term = variant.aspect == ASPECT_APPETITE ? TERM_HUNGER : (Term)variant.aspect;
        theory->scales[term] = term == TERM_HUNGER ? theory->gain : 0;
    }
    return is_new;
}

static bool is_worth_trying(const Search *search, Variant a, Variant b) {
    bool takes_one_back = (a.form == 0 && a.aspect < ASPECT_DIVISOR) || (b.form == 0 && b.aspect < ASPECT_DIVISOR);
    return a.aspect != b.aspect && (takes_one_back || !search->best.explains);
}

/* The change that the count of trials has come to. Once the allowance is spent, only conventions are tried. */
static bool make_change(Search *search, size_t trial, Theory *theory) {
    const Variant *variants = search->variants.items;
    size_t count = search->variants.count, second = trial % count;
    bool is_single = trial < count;
    search->next = is_single ? (search->next + 1) % count : trial / count - 1;
    search->tries_a_convention = is_single && variants[search->next].aspect >= ASPECT_DIVISOR;
    if (search->spent >= ALLOWANCE && !search->tries_a_convention)
        return false;
    /* Scales that were fitted under the wrong convention are a poor start. */
    if (search->tries_a_convention && !search->best.explains)
        memcpy(theory->scales, search->start.scales, sizeof theory->scales);
    return vary(theory, variants[search->next]) &&
           (is_single || (second > search->next && is_worth_trying(search, variants[search->next], variants[second]) &&
                          vary(theory, variants[second])));
}

/* Moves on to the next change to the best theory: each variant alone, and then pairs. Returns false if none is left. */
static bool try_next(Search *search) {
    size_t count = search->variants.count;
    while (search->best.score > MISFIT_SCORE / 2 && search->tried < count + count * count) {
        Theory theory = search->best.theory;
        if (make_change(search, search->tried++, &theory)) {
            try_theory(search, theory, 0);
            return true;
        }
    }
    return false;
}

static void consider(Search *search, Candidate candidate) {
    if (candidate.explains)
        array_push(&search->rivals, candidate);
    if (candidate.score < search->best.score - CONVENTION_SCORE / 2) {
        search->best = candidate;
        search->tried = 0;
    }
}

static void score(Search *search, const Theory *fitted, const ScaleFit *fit) {
    const TankModel *model = &search->givens->model;
    size_t steps = search->observations.count;
    double conventions = 0;
    for (Aspect aspect = ASPECT_DIVISOR; aspect < ASPECTS; aspect++)
        conventions += CONVENTION_SCORE * form_in_order(aspect, fitted->forms[aspect]);
    Theory accounts[GAINS];
    size_t count = theory_accounts(fitted, model, accounts);
    /* Steps that are too close to call fit anything, and blunt ones fit some list of mistakes if it is long enough. */
    int most_cost = 2 * search->vague >= steps ? 0 : 2 * search->blunt >= steps ? MOST_COST_IF_BLUNT : INT32_MAX;
    int least = INT32_MAX;
    FOR_EACH_OF (const Theory, account, accounts, count)
        least = int_lesser(least, theory_cost(account, model));
    FOR_EACH_OF (const Theory, account, accounts, count) {
        ScaleFit settled = {0};
        for (Term term = 0; term < SCALES; term++)
            settled.changes[term] = account->scales[term] - search->trying.scales[term];
        size_t misfits = search->idle_misses +
                         fit_count_misfits(
                             &settled, &search->observations,
                             account->own || account->slips || (!search->is_linear && search->refits > 0) ? LEEWAY : 1);
        bool is_loose =
            search->has_food && !search->is_linear && (misfits > 0 || fitted->forms[ASPECT_APPETITE] == APPETITE_ANY);
        int cost = theory_cost(account, model);

        if (cost <= least + RIVAL_MARGIN && 10 * misfits <= steps && cost <= most_cost)
            consider(search,
                     (Candidate){*account, true,
                                 cost + MISFIT_SCORE * (double)misfits + LOOSE_HUNGER_SCORE * is_loose + conventions});
    }
    Theory bare = *fitted;
    bare.slips = bare.own = 0;
    if (steps > 0)
        consider(search, (Candidate){bare, false,
                                     UNEXPLAINED_SCORE + fit->loss + LOSS_FOR_A_MISTAKE * theory_cost(&bare, model)});
}

/* The tolerances depend on the scales, and over several steps so do the effects. So a fit is repeated until it holds
 * still, unless it is plainly no match for the best. Returns false if it is to be repeated. */
static bool finish_trial(Search *search) {
    ScaleFit fit = fit_robustly(&search->observations, search->rounding);
    Theory fitted = search->trying;
    fit.loss += search->idle_misses > 0;
    bool has_moved = false, is_linear = search->is_linear;
    for (Term term = 0; term < SCALES; term++) {
        double scale = fitted.scales[term] + fit.changes[term];
        bool is_seen = fit.spread[term] < fabs(fit.changes[term]);
        has_moved |= is_seen && (!is_linear || fabs(fit.changes[term]) > 0.05 * fabs(scale));
        fitted.scales[term] = is_seen || fit.spread[term] < 0.1 ? scale : fitted.scales[term];
        fitted.slack[term] = fit.slack[term] + 4 * FLOAT_LOSS * fabs(scale);
    }
    double best_loss = search->best.explains ? 1 : search->best.score - UNEXPLAINED_SCORE;
    bool is_promising = fit.loss < best_loss + 1 || (!is_linear && search->refits == 0) ||
                        (!is_linear && fit.loss < search->last_loss - 0.5);
    search->last_loss = fit.loss;
    if (has_moved && is_promising && search->refits < MOST_REFITS) {
        try_theory(search, fitted, search->refits + 1);
        return false;
    }
    score(search, &fitted, &fit);
    return true;
}

static void observe(Search *search, const Excerpt *excerpt, Budget *budget) {
    search->is_linear &= search->retrace.steps <= 1;
    size_t count = excerpt->is_judged.count, spacing = count / MOST_OBSERVED + 1;
    for (size_t i = 0; i < count; i += spacing) {
        Observation observation;
        search->idle_misses += search->retrace.steps == 0 && search->retrace.arrivals.items[i].misfit > 1;
        if (excerpt->is_judged.items[i] && observation_take(&search->retrace, i, &observation)) {
            array_push(&search->observations, observation);
            const Arrival *arrival = &search->retrace.arrivals.items[i];
            search->vague += arrival->is_vague && !arrival->has_loose_hunger;
            Vec3 change = vec3_sub(excerpt->leg.to.fish.items[i].velocity, excerpt->leg.from.fish.items[i].velocity);
            search->blunt +=
                vec3_largest(observation.tolerance) > BLUNT * vec3_largest(change) && !arrival->has_loose_hunger;
            *budget -= WORK_TO_FIT;
        }
    }
}

static void keep_rivals(Search *search) {
    size_t kept = 0;
    FOR_EACH (const Candidate, rival, &search->rivals)
        if (rival->score <= search->best.score + RIVAL_MARGIN)
            search->rivals.items[kept++] = *rival;
    search->rivals.count = kept;
}

static bool work(Search *search, Budget *budget) {
    const Excerpt *excerpts = search->evidence->excerpts.items;
    if (!retrace_work(&search->retrace, budget))
        return false;
    observe(search, &excerpts[search->excerpt], budget);
    if (++search->excerpt < search->evidence->excerpts.count) {
        retrace_begin(&search->retrace, &excerpts[search->excerpt].leg, search->givens, search->motion,
                      &search->trying);
        return false;
    }
    return finish_trial(search) && !try_next(search);
}

bool search_work(Search *search, Budget *budget) {
    bool is_done = false;
    while (!is_done && *budget > 0) {
        Budget before = (*budget)--;
        is_done = work(search, budget);
        search->spent += search->tries_a_convention ? 0 : before - *budget;
    }
    if (is_done)
        keep_rivals(search);
    return is_done;
}
