#include "check/fit.h"

#define PRIOR 1e-12     /* holds still a scale that the observations say nothing about */
#define SOFT_REACH 0.07 /* how near a wall a force of its own is allowed for */
enum { REWEIGHTINGS = 6 };

bool observation_take(const Retrace *retrace, size_t fish, Observation *observation) {
    const Arrival *arrival = &retrace->arrivals.items[fish];
    const TankItem *from = &retrace->leg->from.fish.items[fish], *to = &retrace->leg->to.fish.items[fish];
    const Kinematics *motion = &retrace->motion;
    if (retrace->steps == 0 || arrival->met_a_wall || arrival->is_limited || to->is_lost || arrival->blows_up ||
        !vec3_inside(to->position, vec3_scale(motion->room, 1 - 1e-9)) ||
        motion_speed(motion, to->velocity) > (1 - 1e-3) * motion->top_speed)
        return false;
    /* Where no fish bounces the walls may be soft, and then the axis that one acts on is left out. */
    Vec3 gap = vec3_sub(TANK_HALF, vec3_abs(from->position));
    Vec3 heeded =
        motion->has_bounces ? vec3_splat(1) : (Vec3){gap.x > SOFT_REACH, gap.y > SOFT_REACH, gap.z > SOFT_REACH};
    for (Term term = 0; term < SCALES; term++)
        observation->effects[term] = vec3_times(arrival->effects[term], heeded);
    observation->is_loose = arrival->has_loose_hunger;
    observation->error = vec3_times(vec3_sub(to->velocity, arrival->expected.velocity), heeded);
    observation->tolerance = arrival->tolerance.velocity;
    return vec3_length(heeded) > 0;
}

static void add_trusted(Equations *equations, const Observation *observation, double trust) {
    for (Term i = 0; i < SCALES && !observation->is_loose; i++) {
        for (Term j = 0; j <= i; j++)
            equations->products[i][j] += trust * vec3_dot(observation->effects[i], observation->effects[j]);
        equations->errors[i] += trust * vec3_dot(observation->effects[i], observation->error);
    }
}

void equations_add(Equations *equations, const Observation *observation) {
    add_trusted(equations, observation, 1 / square(vec3_largest(observation->tolerance)));
}

/* Gauss-Jordan, in place. A positive definite matrix needs no pivoting. */
static void invert(double matrix[SCALES][SCALES]) {
    for (Term k = 0; k < SCALES; k++) {
        double pivot = greater(matrix[k][k], PRIOR);
        matrix[k][k] = 1;
        for (Term j = 0; j < SCALES; j++)
            matrix[k][j] /= pivot;
        for (Term i = 0; i < SCALES; i++) {
            if (i == k)
                continue;
            double factor = matrix[i][k];
            matrix[i][k] = 0;
            for (Term j = 0; j < SCALES; j++)
                matrix[i][j] -= factor * matrix[k][j];
        }
    }
}

ScaleFit equations_solve(const Equations *equations) {
    double matrix[SCALES][SCALES];
    ScaleFit fit = {0};
    for (Term i = 0; i < SCALES; i++)
        for (Term j = 0; j <= i; j++)
            matrix[i][j] = matrix[j][i] = equations->products[i][j] * (i == j ? 1 + 1e-13 : 1) + (i == j ? PRIOR : 0);
    invert(matrix);
    for (Term i = 0; i < SCALES; i++) {
        for (Term j = 0; j < SCALES; j++)
            fit.changes[i] += matrix[i][j] * equations->errors[j];
        fit.changes[i] = fabs(fit.changes[i]) < MAX_MAGNITUDE ? fit.changes[i] : 0;
        fit.spread[i] = lesser(sqrt(fabs(matrix[i][i])), NO_IDEA);
    }
    return fit;
}

static Vec3 left_by(const ScaleFit *fit, const Observation *observation) {
    Vec3 error = observation->error;
    for (Term term = 0; term < SCALES; term++)
        error = vec3_add_scaled(error, observation->effects[term], -fit->changes[term]);
    return error;
}

size_t fit_count_misfits(const ScaleFit *fit, const Observations *observations, double leeway) {
    size_t count = 0;
    FOR_EACH (const Observation, observation, observations)
        count += rough_misfit(left_by(fit, observation), observation->tolerance) <= leeway ? 0 : 1;
    return count;
}

ScaleFit fit_robustly(const Observations *observations, double rounding) {
    ScaleFit fit = {0};
    DoubleArray errors = {0};
    double keenest[SCALES] = {0};
    for (int round = 0; round < REWEIGHTINGS; round++) {
        errors.count = 0;
        for (size_t i = 0; i < observations->count; i += observations->count / 32 + 1)
            array_push(&errors, vec3_largest(left_by(&fit, &observations->items[i])));
        double usual = rough_median(&errors);
        Equations equations = {0};
        FOR_EACH (const Observation, observation, observations) {
            double allowed = square(greater(vec3_largest(observation->tolerance), usual));
            double trust = 1 / (1 + square(vec3_largest(left_by(&fit, observation))) / (4 * allowed));
            add_trusted(&equations, observation, (round < REWEIGHTINGS / 2 ? trust : square(trust)) / allowed);
        }
        fit = equations_solve(&equations);
    }
    FOR_EACH (const Observation, observation, observations) {
        Vec3 left = left_by(&fit, observation);
        for (Term term = 0; term < SCALES; term++)
            keenest[term] = greater(keenest[term], rough_misfit(observation->effects[term], observation->tolerance));
        fit.loss += maths_log(1 + lesser(vec3_largest(left), NO_IDEA) / rounding) / (double)observations->count;
    }
    for (Term term = 0; term < SCALES; term++)
        fit.slack[term] = lesser(greater(2 * fit.spread[term], 1 / keenest[term]), NO_IDEA);
    array_free(&errors);
    return fit;
}
