#include "check/trial.h"

#define PRIOR 1e-3 /* holds still a weight that the observations say nothing about */
enum { REWEIGHTINGS = 6, MEDIAN_OF = 64 };

bool observation_take(const Retrace *retrace, size_t fish, Observation *observation) {
    const Arrival *arrival = &retrace->arrivals.items[fish];
    const TankItem *to = &retrace->leg->to.fish.items[fish];
    bool is_on_a_wall = !vec3_inside(to->position, vec3_scale(TANK_HALF, 1 - 1e-9));
    if (retrace->steps == 0 || arrival->met_a_wall || is_on_a_wall || to->is_lost || arrival->blows_up)
        return false;
    Vec3 tolerance = arrival->tolerance.velocity, per_tolerance = {1 / tolerance.x, 1 / tolerance.y, 1 / tolerance.z};
    for (Term term = 0; term < TERMS; term++)
        observation->effects[term] = vec3_times(arrival->effects[term], per_tolerance);
    observation->error = vec3_times(vec3_sub(to->velocity, arrival->expected.velocity), per_tolerance);
    return true;
}

void equations_add(Equations *equations, const Observation *observation, double trust) {
    for (Term i = 0; i < TERMS; i++) {
        for (Term j = 0; j < TERMS; j++)
            equations->products[i][j] += trust * vec3_dot(observation->effects[i], observation->effects[j]);
        equations->errors[i] += trust * vec3_dot(observation->effects[i], observation->error);
    }
}

/* Gauss-Jordan, in place. A positive definite matrix needs no pivoting. */
static void invert(double matrix[TERMS][TERMS]) {
    for (Term k = 0; k < TERMS; k++) {
        double pivot = greater(matrix[k][k], PRIOR);
        matrix[k][k] = 1;
        for (Term j = 0; j < TERMS; j++)
            matrix[k][j] /= pivot;
        for (Term i = 0; i < TERMS; i++) {
            if (i == k)
                continue;
            double factor = matrix[i][k];
            matrix[i][k] = 0;
            for (Term j = 0; j < TERMS; j++)
                matrix[i][j] -= factor * matrix[k][j];
        }
    }
}

void equations_solve(const Equations *equations, unsigned free, WeightFit *fit) {
    double matrix[TERMS][TERMS], errors[TERMS];
    for (Term i = 0; i < TERMS; i++) {
        errors[i] = equations->errors[i];
        for (Term j = 0; j < TERMS; j++) {
            matrix[i][j] = (free >> i & free >> j & 1 ? equations->products[i][j] : 0) + (i == j ? PRIOR : 0);
            errors[i] -= free >> j & 1 ? 0 : equations->products[i][j] * fit->changes[j];
        }
    }
    invert(matrix);
    for (Term i = 0; i < TERMS; i++) {
        double change = 0;
        for (Term j = 0; j < TERMS; j++)
            change += matrix[i][j] * errors[j];
        if (free >> i & 1)
            fit->changes[i] = fabs(change) < MAX_MAGNITUDE ? change : 0;
        fit->spread[i] = free >> i & 1 ? sqrt(fabs(matrix[i][i])) : 0;
    }
}

static double misfit_after(const Observation *observation, const WeightFit *fit) {
    Vec3 error = observation->error;
    for (Term term = 0; term < TERMS; term++)
        error = vec3_add_scaled(error, observation->effects[term], -fit->changes[term]);
    return greater(greater(fabs(error.x), fabs(error.y)), fabs(error.z));
}

double fit_median_misfit(const Observations *observations, const WeightFit *fit) {
    double sorted[MEDIAN_OF] = {0};
    size_t count = 0;
    for (size_t i = 0; i < observations->count; i += observations->count / MEDIAN_OF + 1) {
        double misfit = misfit_after(&observations->items[i], fit);
        size_t at = count++;
        for (; at > 0 && sorted[at - 1] > misfit; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = misfit;
    }
    return sorted[count / 2];
}

size_t fit_count_misfits(const Observations *observations, const WeightFit *fit) {
    const double leeway = 1.5; /* the tolerances themselves change with the weights */
    size_t count = 0;
    for (size_t i = 0; i < observations->count; i++)
        count += misfit_after(&observations->items[i], fit) > leeway;
    return count;
}

WeightFit fit_robustly(const Observations *observations, Equations *equations) {
    WeightFit fit = {0};
    for (int round = 0; round < REWEIGHTINGS; round++) {
        double usual = 2 * greater(fit_median_misfit(observations, &fit), 1);
        *equations = (Equations){0};
        for (size_t i = 0; i < observations->count; i++) {
            double trust = 1 / (1 + square(misfit_after(&observations->items[i], &fit) / usual));
            equations_add(equations, &observations->items[i], round < REWEIGHTINGS / 2 ? trust : square(trust));
        }
        equations_solve(equations, ALL_TERMS, &fit);
    }
    return fit;
}

enum { OBSERVED_IN_A_LEG = 300, WORK_TO_FIT = 300 };

void trial_begin(Trial *trial, Evidence evidence, const Theory *theory) {
    trial->theory = *theory;
    trial->evidence = evidence;
    trial->steps = trial->misfits = trial->vague = trial->leg = trial->observations.count = 0;
    trial->takes_several_steps = false;
    retrace_begin(&trial->retrace, evidence.legs, evidence.givens, &trial->theory);
}

static void take_leg(Trial *trial, Budget *budget) {
    const Retrace *retrace = &trial->retrace;
    const bool *is_judged = trial->evidence.is_judged;
    size_t count = retrace->arrivals.count;
    trial->takes_several_steps |= retrace->steps > 1;
    for (size_t i = 0; i < count; i++) {
        Observation observation;
        if (is_judged && !is_judged[i])
            continue;
        trial->steps++;
        trial->misfits += retrace->arrivals.items[i].misfit > 1;
        trial->vague += retrace->arrivals.items[i].is_vague;
        if ((is_judged || i % (count / OBSERVED_IN_A_LEG + 1) == 0) && observation_take(retrace, i, &observation)) {
            array_push(&trial->observations, observation);
            *budget -= WORK_TO_FIT;
        }
    }
}

bool trial_work(Trial *trial, Budget *budget) {
    while (retrace_work(&trial->retrace, budget)) {
        take_leg(trial, budget);
        if (++trial->leg == trial->evidence.count)
            return true;
        retrace_begin(&trial->retrace, &trial->evidence.legs[trial->leg], trial->evidence.givens, &trial->theory);
    }
    return false;
}

void trial_free(Trial *trial) {
    array_free(&trial->observations);
    retrace_free(&trial->retrace);
}
