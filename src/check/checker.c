#include "check/checker.h"

#include <limits.h>
#include <string.h>

enum { FIRST_STEPS = 200, MOST_FIRST_LEGS = 16, MOST_ROUNDS = (MOST_EVIDENCE - MOST_FIRST_LEGS) / NEW_EVIDENCE };
enum { FETCHING = -1 };

Checker *checker_open(Boids *input, TankPlayer *player, double food_range, Error *error) {
    Checker *checker = memory_zeroed(sizeof *checker);
    SWAP(Boids, checker->input, *input);
    checker->itinerary =
        (Itinerary){&checker->input, *player, .givens = {checker->input.model, food_range, .digits = {.food = {0}}}};
    *player = (TankPlayer){0};
    player = &checker->itinerary.player;
    double steps = boids_steps_at_frame((double)player->frames, player->rate, checker->input.model.dt);
    if (steps <= MAX_STEPS)
        return checker;
    error_at(error, player->path, 0, "its %zu frames take %.0f steps of this input's dt; the limit is %.0f",
             player->frames, steps, MAX_STEPS);
    checker_close(checker);
    return NULL;
}

static void forget_evidence(Checker *checker) {
    for (size_t i = 0; i < MOST_EVIDENCE; i++)
        leg_free(&checker->evidence[i]);
    for (size_t i = 0; i < NEW_EVIDENCE; i++)
        leg_free(&checker->worst[i]);
    diagnosis_free(&checker->diagnosis);
}

void checker_close(Checker *checker) {
    if (!checker)
        return;
    forget_evidence(checker);
    retrace_free(&checker->retrace);
    itinerary_free(&checker->itinerary);
    boids_free(&checker->input);
    free(checker);
}

static bool is_checkable(const Checker *checker) {
    const Leg *leg = &checker->itinerary.leg;
    return retrace_is_possible(leg) && leg->to.fish.count == checker->input.boids.count;
}

static void begin_pass(Checker *checker, bool is_last) {
    const Diagnosis *diagnosis = &checker->diagnosis;
    Theory best = checker->evidence_count > 0 ? diagnosis->best.theory : theory_without_mistakes((Conventions){0});
    checker->theories[BY_BEST] = best;
    checker->theories[BY_RIGHT] = theory_without_mistakes(best.conventions);
    checker->theories[BY_RIVAL] = checker->evidence_count > 0 && !is_last ? diagnosis->rival : best;
    checker->verdict = (CheckVerdict){.theory = best, .fish = checker->input.boids.count, .fewest_steps = LONG_MAX};
    checker->equations = (Equations){0};
    memset(checker->worst_misses, 0, sizeof checker->worst_misses);
    checker->phase = CHECK_PASSING;
    checker->frame = 0;
    checker->theory = FETCHING;
    checker->is_last_pass = is_last;
    checker->has_passed = false;
}

static void begin_diagnosis(Checker *checker) {
    checker->phase = CHECK_DIAGNOSING;
    diagnosis_begin(&checker->diagnosis,
                    (Evidence){&checker->itinerary.givens, checker->evidence, checker->evidence_count, NULL},
                    !record_misses_are_rare(&checker->verdict.best));
}

/* The leg to frame 0 is left out: if the output is of another input, the rest still shows what the program does. */
static void gather(Checker *checker, Budget *budget) {
    const Leg *leg = &checker->itinerary.leg;
    if (checker->frame >= checker->itinerary.player.frames || checker->frame > MOST_FIRST_LEGS ||
        checker->evidence_count * checker->input.boids.count >= FIRST_STEPS) {
        if (checker->evidence_count > 0)
            begin_diagnosis(checker);
        else
            begin_pass(checker, false);
    } else if (itinerary_fetch(&checker->itinerary, checker->frame, budget)) {
        if (checker->frame++ > 0 && is_checkable(checker) && leg->to.lost == 0 && leg->to.fish.count > 0)
            leg_copy(&checker->evidence[checker->evidence_count++], leg);
    }
}

static void conclude(Checker *checker) {
    CheckVerdict *verdict = &checker->verdict;
    const Diagnosis *diagnosis = &checker->diagnosis;
    Causes causes = theory_causes(&verdict->theory), sure = causes & diagnosis->sure;
    verdict->givens = checker->itinerary.givens;
    verdict->frames = checker->itinerary.player.frames;
    verdict->starts_late = checker->itinerary.starts_late;
    verdict->is_explained = record_misses_are_rare(&verdict->best);
    verdict->has_rival = verdict->is_explained && sure != causes;
    bool is_a_riddle = !verdict->is_explained || verdict->has_rival || record_misses_cluster(&verdict->best) ||
                       verdict->is_miscounted ||
                       (verdict->has_lost_fish && !(causes && verdict->first_lost.arrival.blows_up));
    verdict->causes = (verdict->is_explained ? sure : 0) | (is_a_riddle ? CAUSE_BIT(CAUSE_UNKNOWN) : 0);

    WeightFit fit = {0};
    bool mostly_fits = 2 * verdict->best.misses[WHERE_ANY] < verdict->best.steps[WHERE_ANY];
    equations_solve(&checker->equations, ALL_TERMS, &fit);
    for (Term term = 0; term < TERMS; term++) {
        verdict->weights[term] =
            fit.spread[term] < UNSEEN_SPREAD ? verdict->theory.weights[term] + fit.changes[term] : NAN;
        if (!verdict->is_explained && !(mostly_fits && !causes) && checker->evidence_count > 0)
            verdict->weights[term] = diagnosis->weights[term];
    }
    forget_evidence(checker);
    checker->phase = CHECK_DONE;
    checker->theory = FETCHING;
}

static void diagnose(Checker *checker, Budget *budget) {
    const Diagnosis *diagnosis = &checker->diagnosis;
    if (!diagnosis_work(&checker->diagnosis, budget))
        return;
    bool is_the_same = checker->rounds > 0 && theories_agree(&checker->theories[BY_BEST], &diagnosis->best.theory);
    if (is_the_same && checker->has_passed)
        conclude(checker);
    else
        begin_pass(checker, is_the_same || diagnosis->is_hopeless || checker->rounds >= MOST_ROUNDS);
}

static void end_pass(Checker *checker) {
    size_t before = checker->evidence_count;
    for (size_t i = 0; i < NEW_EVIDENCE; i++)
        if (checker->worst_misses[i] > 0)
            leg_copy(&checker->evidence[checker->evidence_count++], &checker->worst[i]);
    checker->rounds++;
    if (checker->evidence_count > before)
        begin_diagnosis(checker);
    else
        conclude(checker);
}

/* Keeps the legs that tell most against the best theory or its rival. Tells whether there is no room for more. */
static bool keep_if_telling(Checker *checker, size_t misses) {
    const Leg *leg = &checker->itinerary.leg;
    size_t least = 0, kept = 0;
    /* Even where nothing explains the run, what the program does about food is still to be learnt. */
    bool is_wanted = leg->from.food.count > 0 && checker->rounds < MOST_ROUNDS;
    for (size_t i = 0; i < checker->evidence_count; i++) {
        misses = checker->evidence[i].frame == leg->frame ? 0 : misses;
        is_wanted &= checker->evidence[i].from.food.count == 0;
    }
    is_wanted |= !checker->is_last_pass;
    for (size_t i = 0; i < NEW_EVIDENCE; i++)
        least = checker->worst_misses[i] < checker->worst_misses[least] ? i : least;
    if (misses > checker->worst_misses[least] && leg->to.lost == 0 && is_wanted) {
        leg_copy(&checker->worst[least], leg);
        checker->worst_misses[least] = misses;
    }
    for (size_t i = 0; i < NEW_EVIDENCE; i++)
        kept += checker->worst_misses[i] > 0;
    return kept == NEW_EVIDENCE;
}

static void mark_frame(Checker *checker) {
    uint64_t frames = checker->itinerary.player.stated_frames, frame = checker->frame;
    for (uint64_t i = frame * VERDICT_MARKS / frames; i * frames < (frame + 1) * VERDICT_MARKS; i++)
        checker->verdict.marks[i] = true;
}

static void take_best(Checker *checker) {
    CheckVerdict *verdict = &checker->verdict;
    const Retrace *retrace = &checker->retrace;
    const Leg *leg = retrace->leg;
    for (size_t i = 0; i < retrace->arrivals.count; i++) {
        Observation observation;
        if (retrace->arrivals.items[i].misfit <= 1 && observation_take(retrace, i, &observation))
            equations_add(&checker->equations, &observation, 1);
        if (leg->to.fish.items[i].is_lost && !verdict->has_lost_fish) {
            verdict->has_lost_fish = true;
            verdict->first_lost = miss_of(retrace, i);
        }
    }
    verdict->has_food |= leg->to.food.count > 0;
    if (leg->frame > 0) {
        verdict->steps_taken += (double)retrace->steps;
        verdict->steps_due += 1 / (checker->itinerary.player.rate * checker->input.model.dt);
        verdict->fewest_steps = retrace->steps < verdict->fewest_steps ? retrace->steps : verdict->fewest_steps;
        verdict->most_steps = retrace->steps > verdict->most_steps ? retrace->steps : verdict->most_steps;
    }
}

/* Counts the leg for each theory that is the one just retraced. Returns false if another is still to be. */
static bool take_leg(Checker *checker) {
    Record *records[PASS_THEORIES] = {&checker->verdict.best, &checker->verdict.right, &(Record){.vague = 0}};
    const Theory *theories = checker->theories;
    if (checker->theory == BY_BEST)
        take_best(checker);
    for (int i = checker->theory; i < PASS_THEORIES; i++)
        if (i == checker->theory || (checker->theory == BY_BEST && theories_agree(&theories[i], &theories[BY_BEST])))
            checker->leg_misses[i] = record_add(records[i], &checker->retrace);
    while (++checker->theory < PASS_THEORIES) {
        if (!theories_agree(&theories[checker->theory], &theories[BY_BEST])) {
            retrace_begin(&checker->retrace, &checker->itinerary.leg, &checker->itinerary.givens,
                          &theories[checker->theory]);
            return false;
        }
    }
    return true;
}

static void skip_leg(Checker *checker) {
    CheckVerdict *verdict = &checker->verdict;
    size_t fish = checker->itinerary.leg.to.fish.count;
    if (fish != verdict->fish && !verdict->is_miscounted) {
        verdict->is_miscounted = true;
        verdict->miscounted_frame = checker->frame;
        verdict->miscounted_fish = fish;
    }
    mark_frame(checker);
    checker->frame++;
}

static void pass(Checker *checker, Budget *budget) {
    Itinerary *itinerary = &checker->itinerary;
    if (checker->frame >= itinerary->player.frames) {
        checker->has_passed = true;
        end_pass(checker);
    } else if (checker->theory == FETCHING) {
        if (!itinerary_fetch(itinerary, checker->frame, budget))
            return;
        if (!is_checkable(checker)) {
            skip_leg(checker);
            return;
        }
        checker->theory = BY_BEST;
        retrace_begin(&checker->retrace, &itinerary->leg, &itinerary->givens, &checker->theories[BY_BEST]);
    } else if (retrace_work(&checker->retrace, budget) && take_leg(checker)) {
        if (checker->leg_misses[BY_RIGHT] > 0)
            mark_frame(checker);
        bool has_enough = keep_if_telling(checker, checker->leg_misses[BY_BEST] + checker->leg_misses[BY_RIVAL]);
        checker->frame++;
        checker->theory = FETCHING;
        if (has_enough && (double)checker->verdict.best.misses[WHERE_ANY] >
                              (double)itinerary->player.frames * (double)checker->verdict.fish / STEPS_TO_A_STRAY + 1)
            end_pass(checker);
    }
}

bool checker_work(Checker *checker, Budget *budget) {
    while (checker->phase != CHECK_DONE && *budget > 0)
        (checker->phase == CHECK_GATHERING    ? gather
         : checker->phase == CHECK_DIAGNOSING ? diagnose
                                              : pass)(checker, budget);
    return checker->phase == CHECK_DONE;
}

double checker_progress(const Checker *checker) {
    return checker->phase == CHECK_DONE ? 1 : (double)checker->frame / (double)checker->itinerary.player.frames;
}

bool checker_revisit(Checker *checker, size_t frame, Budget *budget, const Retrace **retrace) {
    Itinerary *itinerary = &checker->itinerary;
    *retrace = NULL;
    if (checker->theory == FETCHING || checker->frame != frame) {
        checker->theory = FETCHING;
        if (!itinerary_fetch(itinerary, frame, budget))
            return frame >= itinerary->player.frames;
        if (!is_checkable(checker))
            return true;
        checker->frame = frame;
        checker->theory = BY_RIGHT;
        retrace_begin(&checker->retrace, &itinerary->leg, &itinerary->givens, &checker->theories[BY_RIGHT]);
    }
    *retrace = &checker->retrace;
    return retrace_work(&checker->retrace, budget);
}
