#include "check/checker.h"

#include "check/walls.h"

#include <limits.h>
#include <string.h>

enum { MOST_STRIDES = 1 << 16, FIRST_STEPS = 100, MOST_FIRST_LEGS = 16, MOST_ROUNDS = 4 };

Checker *checker_open(Boids *input, double length, TankPlayer *player, double food_range, Error *error) {
    Checker *checker = memory_zeroed(sizeof *checker);
    SWAP(Boids, checker->input, *input);
    checker->itinerary = (Itinerary){.input = &checker->input,
                                     .player = *player,
                                     .givens = {.model = checker->input.model, .food_range = food_range},
                                     .motion = RIGHT_MOTION};
    *player = (TankPlayer){0};
    player = &checker->itinerary.player;
    checker->verdict.fish = checker->input.boids.count;
    checker->verdict.due_frames = round(length * player->rate);
    checker->verdict.diagnosis.theory = theory_right(NULL);
    double steps = boids_steps_at_frame((double)player->frames, player->rate, checker->input.model.dt);
    if (steps <= MAX_STEPS)
        return checker;
    error_at(error, player->path, 0, "its %zu frames take %.0f steps of this input's dt; the limit is %.0f",
             player->frames, steps, MAX_STEPS);
    checker_close(checker);
    return NULL;
}

static void forget_evidence(Checker *checker) {
    array_free(&checker->wake.strides);
    evidence_free(&checker->evidence);
    search_free(&checker->search);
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

/* ---- What the frames show by themselves ---- */

static void judge_wake(Checker *checker) {
    CheckVerdict *verdict = &checker->verdict;
    const TankModel *model = &checker->input.model;
    verdict->motion = RIGHT_MOTION;
    checker->wake.digits = checker->itinerary.givens.digits;
    motion_judge_speed(&checker->wake, &verdict->motion, &verdict->list);
    motion_judge_move(&checker->wake, model, &verdict->motion, &verdict->list);
    walls_judge(&checker->wake, model->dt, &verdict->motion, &verdict->list);
    checker->itinerary.motion = verdict->motion;
    array_free(&checker->wake.strides);
}

static void survey(Checker *checker, Budget *budget) {
    Itinerary *itinerary = &checker->itinerary;
    const Leg *leg = &itinerary->leg;
    const Boids *input = &checker->input;
    size_t frames = itinerary->player.frames;
    if (checker->frame >= frames) {
        judge_wake(checker);
        checker->phase = CHECK_GATHERING;
        checker->frame = 1;
        itinerary->has_leg = false; /* its steps were counted without knowing the move */
        return;
    }
    if (!itinerary_fetch(itinerary, checker->frame, budget))
        return;
    if (leg->frame == (frames > 1))
        checker->verdict.reading =
            reading_judge(input->boids.items, input->boids.count, frames > 1 ? &leg->from : &leg->to,
                          frames > 1 ? &leg->to : NULL, itinerary->givens.digits, &checker->verdict.list);
    if (leg->frame > 0 && checker->wake.strides.count < MOST_STRIDES)
        wake_add(&checker->wake, &leg->from, &leg->to, leg->frame, (double)leg->steps_by_rate,
                 (size_t)((double)frames * (double)leg->to.fish.count / MOST_STRIDES) + 1);
    checker->frame++;
}

/* ---- The search for the forces ---- */

static void begin_pass(Checker *checker, bool is_last) {
    CheckVerdict *verdict = &checker->verdict;
    verdict->right = verdict->best = (Record){0};
    verdict->equations = (Equations){0};
    verdict->has_lost_fish = verdict->is_miscounted = false;
    verdict->fewest_steps = LONG_MAX;
    verdict->most_steps = 0;
    verdict->lost = 0;
    verdict->steps_taken = verdict->steps_due = 0;
    memset(verdict->marks, 0, sizeof verdict->marks);
    memset(checker->leads, 0, sizeof checker->leads);
    checker->phase = CHECK_PASSING;
    checker->frame = 0;
    checker->retracing = FETCHING;
    checker->is_last_pass = is_last;
    checker->has_passed = false;
}

static void conclude(Checker *checker) {
    CheckVerdict *verdict = &checker->verdict;
    const TankPlayer *player = &checker->itinerary.player;
    verdict->givens = checker->itinerary.givens;
    verdict->frames = player->frames;
    verdict->stated_frames = player->stated_frames;
    verdict->has_more_frames = player->frames == player->stated_frames && player->warnings[ODDITY_FRAME_COUNT].text[0];
    verdict->starts_late = checker->itinerary.starts_late;
    verdict_conclude(verdict);
    forget_evidence(checker);
    checker->phase = CHECK_DONE;
    checker->retracing = FETCHING;
}

/* The first round takes the first few legs, and later ones follow the leads. The leg to frame 0 is left out: if the
 * input has been misread, the rest still shows what the program does. */
static void gather(Checker *checker, Budget *budget) {
    const Leg *leg = &checker->itinerary.leg;
    Lead *lead = checker->leads;
    while (lead < checker->leads + NEW_EVIDENCE - 1 && lead->misses == 0)
        lead++;
    bool is_first = checker->rounds == 0;
    size_t frame = is_first ? checker->frame : lead->frame;
    if (is_first ? frame > MOST_FIRST_LEGS || checker->evidence.judged >= FIRST_STEPS : lead->misses == 0) {
        checker->phase = CHECK_SEARCHING;
        if (checker->evidence.judged > 0)
            search_begin(&checker->search, &checker->evidence, &checker->itinerary.givens, checker->verdict.motion,
                         checker->verdict.diagnosis.theory);
        else
            begin_pass(checker, true);
    } else if (frame >= checker->itinerary.player.frames || itinerary_fetch(&checker->itinerary, frame, budget)) {
        if (frame > 0 && frame < checker->itinerary.player.frames && is_checkable(checker) && leg->to.fish.count > 0)
            evidence_add(&checker->evidence, leg, &checker->input.model, lead->fish);
        lead->misses = 0;
        checker->frame++;
    }
}

/* Where the search fails, what it has explained before stands, and failing that the model itself. */
static void search(Checker *checker, Budget *budget) {
    Diagnosis *diagnosis = &checker->verdict.diagnosis;
    const Candidate *best = &checker->search.best;
    if (!search_work(&checker->search, budget))
        return;
    Theory before = diagnosis->theory;
    if (best->explains)
        diagnosis_take(diagnosis, &checker->search);
    else if (!diagnosis->sure.causes)
        diagnosis->theory = theory_right(&best->theory);
    bool is_the_same = checker->rounds++ > 0 && theories_agree(&before, &diagnosis->theory);
    if (is_the_same && checker->has_passed)
        conclude(checker);
    else
        begin_pass(checker, is_the_same || !best->explains || checker->rounds == MOST_ROUNDS);
}

/* ---- The pass over the whole run ---- */

static void end_pass(Checker *checker) {
    bool has_rivals = checker->verdict.diagnosis.sure.causes & CAUSE_BIT(CAUSE_UNKNOWN), has_leads = false;
    FOR_EACH_OF (const Lead, lead, checker->leads, NEW_EVIDENCE)
        has_leads |= lead->misses > 0;
    /* Other parts of the run may tell them apart. */
    for (size_t i = 0; has_rivals && !has_leads && i < NEW_EVIDENCE; i++)
        checker->leads[i] = (Lead){(checker->itinerary.player.frames - 1) * (i + 1) / NEW_EVIDENCE, 0, 1};
    has_leads |= has_rivals;
    if (has_leads && !checker->is_last_pass)
        checker->phase = CHECK_GATHERING;
    else
        conclude(checker);
}

/* Keeps the legs that tell most against the theory. Returns whether it has enough of them. */
static bool keep_lead(Checker *checker, size_t misses) {
    Lead *least = checker->leads;
    FOR_EACH_OF (Lead, lead, checker->leads, NEW_EVIDENCE)
        least = lead->misses < least->misses ? lead : least;
    bool is_full = least->misses > 0;
    if (misses > least->misses)
        *least = (Lead){checker->frame, checker->verdict.best.last_fish, misses};
    return is_full;
}

static void mark_frame(Checker *checker) {
    uint64_t frames = checker->itinerary.player.stated_frames, frame = checker->frame;
    for (uint64_t i = frame * VERDICT_MARKS / frames; i * frames < (frame + 1) * VERDICT_MARKS; i++)
        checker->verdict.marks[i] = true;
}

static void take_best(Checker *checker) {
    CheckVerdict *verdict = &checker->verdict;
    const Retrace *retrace = &checker->retrace;
    size_t before = verdict->best.misses[WHERE_OPEN];
    record_add(&verdict->best, retrace);
    for (size_t i = 0; i < retrace->arrivals.count; i++) {
        Observation observation;
        if (retrace->arrivals.items[i].misfit <= 1 && observation_take(retrace, i, &observation))
            equations_add(&verdict->equations, &observation);
    }
    size_t misses = verdict->best.misses[WHERE_OPEN];
    if (keep_lead(checker, retrace->leg->to.lost > 0 ? 0 : misses - before) && !checker->is_last_pass &&
        !misses_are_rare(misses, checker->itinerary.player.frames * verdict->fish))
        end_pass(checker);
}

static void take_right(Checker *checker) {
    CheckVerdict *verdict = &checker->verdict;
    const Retrace *retrace = &checker->retrace;
    const Leg *leg = retrace->leg;
    size_t before = verdict->right.misses[WHERE_ANY];
    record_add(&verdict->right, retrace);
    if (verdict->right.misses[WHERE_ANY] > before)
        mark_frame(checker);
    for (size_t i = 0; i < leg->to.fish.count && !verdict->has_lost_fish; i++) {
        verdict->has_lost_fish = leg->to.fish.items[i].is_lost;
        if (verdict->has_lost_fish)
            verdict->first_lost = miss_of(retrace, i);
    }
    verdict->lost += leg->to.lost;
    verdict->has_food |= leg->to.food.count > 0;
    if (leg->frame > 0) {
        verdict->steps_taken += (double)retrace->steps;
        verdict->steps_due += 1 / (checker->itinerary.player.rate * checker->input.model.dt);
        verdict->fewest_steps = retrace->steps < verdict->fewest_steps ? retrace->steps : verdict->fewest_steps;
        verdict->most_steps = retrace->steps > verdict->most_steps ? retrace->steps : verdict->most_steps;
    }
}

static void begin_right(Checker *checker) {
    Theory right = theory_right(&checker->verdict.diagnosis.theory);
    Kinematics motion = RIGHT_MOTION;
    motion.has_bounces = true;
    checker->retracing = BY_RIGHT;
    retrace_begin(&checker->retrace, &checker->itinerary.leg, &checker->itinerary.givens, motion, &right);
}

/* It misses too often for strays, whichever one kind of place is left out, so the rest of the run cannot save it. */
static bool is_refuted(const Checker *checker) {
    const Record *best = &checker->verdict.best;
    size_t elsewhere = best->misses[WHERE_OPEN];
    for (Where where = WHERE_ALONE; where < WHERES; where++)
        elsewhere = (size_t)lesser((double)elsewhere, (double)(best->misses[WHERE_OPEN] - best->misses[where]));
    return checker->is_last_pass && elsewhere > checker->verdict.lost &&
           !misses_are_rare(elsewhere, checker->itinerary.player.frames * checker->verdict.fish);
}

static void take_leg(Checker *checker) {
    const Kinematics *motion = &checker->verdict.motion;
    if (checker->retracing == BY_BEST) {
        Theory right = theory_right(&checker->verdict.diagnosis.theory);
        take_best(checker);
        if (!theories_agree(&checker->verdict.diagnosis.theory, &right) || motion->has_odd_move ||
            motion->has_odd_walls || isfinite(motion->top_speed)) {
            begin_right(checker);
            return;
        }
    }
    take_right(checker);
    checker->frame++;
    checker->retracing = FETCHING;
}

static void begin_leg(Checker *checker) {
    CheckVerdict *verdict = &checker->verdict;
    const Itinerary *itinerary = &checker->itinerary;
    if (!is_checkable(checker)) {
        if (itinerary->leg.to.fish.count != verdict->fish && !verdict->is_miscounted) {
            verdict->is_miscounted = true;
            verdict->miscounted_frame = checker->frame;
            verdict->miscounted_fish = itinerary->leg.to.fish.count;
        }
        mark_frame(checker);
        checker->frame++;
    } else if (is_refuted(checker)) {
        begin_right(checker);
    } else {
        checker->retracing = BY_BEST;
        retrace_begin(&checker->retrace, &itinerary->leg, &itinerary->givens, verdict->motion,
                      &verdict->diagnosis.theory);
    }
}

static void pass(Checker *checker, Budget *budget) {
    if (checker->frame >= checker->itinerary.player.frames) {
        checker->has_passed = true;
        end_pass(checker);
    } else if (checker->retracing == FETCHING) {
        if (itinerary_fetch(&checker->itinerary, checker->frame, budget))
            begin_leg(checker);
    } else if (retrace_work(&checker->retrace, budget)) {
        take_leg(checker);
    }
}

bool checker_work(Checker *checker, Budget *budget) {
    static void (*const stages[])(Checker *, Budget *) = {
        [CHECK_SURVEYING] = survey, [CHECK_GATHERING] = gather, [CHECK_SEARCHING] = search, [CHECK_PASSING] = pass};
    while (checker->phase != CHECK_DONE && *budget > 0)
        stages[checker->phase](checker, budget);
    return checker->phase == CHECK_DONE;
}

double checker_progress(const Checker *checker) {
    return checker->phase == CHECK_DONE ? 1
                                        : lesser((double)checker->frame / (double)checker->itinerary.player.frames, 1);
}

bool checker_revisit(Checker *checker, size_t frame, Budget *budget, const Retrace **retrace) {
    Itinerary *itinerary = &checker->itinerary;
    *retrace = NULL;
    if (checker->retracing == FETCHING || checker->frame != frame) {
        checker->retracing = FETCHING;
        if (!itinerary_fetch(itinerary, frame, budget))
            return frame >= itinerary->player.frames;
        if (!is_checkable(checker))
            return true;
        checker->frame = frame;
        begin_right(checker);
    }
    *retrace = &checker->retrace;
    return retrace_work(&checker->retrace, budget);
}
