#include "check/trial.h"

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
