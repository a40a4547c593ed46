#include "sim/faces/faces_tension.h"

enum { LOOKS_PER_TIE = 4 };

/* Between two steps, a batch pulls together only until it has pulled on about so many ties, and after that each by
 * itself. One that has pulled so often stretches until the next step. So nothing that holds a face from both sides can
 * stop the clock. */
enum { MOST_EXTRA_TIES = 48, MOST_EXTRA_PULLS = 8 };

static Tension *tension_of(const Tick *tick) {
    return &tick->world->scratch->tension;
}

/* At one instant they come after all else, in their order. */
static void schedule(Tick *tick, double time, uint32_t what) {
    if (time <= tick->leg.end)
        tick_enqueue(tick, &(Event){.time = time, .rank = (uint64_t)UINT32_MAX << 32 | what, .b = what});
}

static void predict_tie(Tick *tick, uint32_t index) {
    Tension *tension = tension_of(tick);
    TieState *state = &tension->states.items[index];
    tick->world->work.looks += LOOKS_PER_TIE;
    state->due = INFINITY;
    if (state->extra_pulls >= MOST_EXTRA_PULLS)
        return;
    DiscFlight flight = tie_flight(&tick->world->ties.items[index], tick->faces, tick->now, tick->rules.gravity);
    double times[DISC_MOST_CROSSINGS];
    flight.reach = state->limit;
    if (disc_crossings(&flight, true, tension->next_step - tick->now, times) > 0)
        schedule(tick, state->due = tick->now + times[0], FIRST_TIE + index);
}

static void predict_ties_of(Tick *tick, uint32_t face) {
    const Tension *tension = tension_of(tick);
    for (uint32_t tie = tension->newest.items[face]; tie != NO_TIE; tie = tension_older(tension, tie, face))
        predict_tie(tick, tie);
}

static void await_step(Tick *tick, double time) {
    schedule(tick, tension_of(tick)->next_step = time, TIES_STEP);
    for (uint32_t tie = 0; tie < tick->world->ties.count; tie++)
        predict_tie(tick, tie);
}

/* The first step comes half way, so that a tick ends at the top of a hop, where a hanging face stands still. */
void ties_begin_leg(Tick *tick) {
    const Tension *tension = tension_of(tick);
    if (tick->legs == 1) {
        await_step(tick, TIE_STEP_SECONDS / 2);
        return;
    }
    schedule(tick, tension->next_step, TIES_STEP);
    for (uint32_t tie = 0; tie < tick->world->ties.count; tie++)
        schedule(tick, tension->states.items[tie].due, FIRST_TIE + tie);
}

bool ties_are_due(const Tick *tick, const Event *event) {
    return event->b == TIES_STEP || tension_of(tick)->states.items[event->b - FIRST_TIE].due == event->time;
}

/* Every new flight must be known before any is asked about. */
static void predict_the_tugged(Tick *tick, bool with_ties) {
    Indices *tugged = &tension_of(tick)->tugged;
    size_t count = 0;
    FOR_EACH (const uint32_t, index, tugged)
        if (!tick->faces[*index].is_listed) {
            tick->faces[*index].is_listed = true;
            face_count_tug(&tick->faces[*index], tick->rules.gravity);
            tugged->items[count++] = *index;
        }
    FOR_EACH_OF (const uint32_t, index, tugged->items, count) {
        tick->faces[*index].is_listed = false;
        if (faces_work_is_spent(tick->world)) /* so the tick ends here */
            continue;
        tick_predict(tick, *index);
        if (with_ties)
            predict_ties_of(tick, *index);
    }
    tugged->count = 0;
}

static void pull_all(Tick *tick) {
    Tension *tension = tension_of(tick);
    if (tension->has_grown)
        tension_regroup(tension);
    FOR_EACH (TieBatch, batch, &tension->batches) {
        tick->world->work.looks += tension_pull(tension, batch, tick->now, &tick->rules);
        batch->extra_pulls = 0;
    }
    FOR_EACH (TieState, state, &tension->states)
        state->extra_pulls = 0;
    predict_the_tugged(tick, false);
    await_step(tick, tick->now + TIE_STEP_SECONDS);
}

/* One that turns too fast for the steps makes all its hops so, and those are not extra. */
static void pull_at_limit(Tick *tick, uint32_t tie) {
    Tension *tension = tension_of(tick);
    TieState *state = &tension->states.items[tie];
    TieBatch *batch = &tension->batches.items[state->batch];
    state->extra_pulls += tick->now - state->pulled_at < state->horizon / 2;
    if (batch->extra_pulls * batch->count < MOST_EXTRA_TIES)
        tick->world->work.looks += tension_pull(tension, batch, tick->now, &tick->rules);
    else
        tick->world->work.looks += tension_pull_one(tension, tie, tick->now, &tick->rules);
    batch->extra_pulls++;
    predict_the_tugged(tick, true);
    predict_tie(tick, tie);
}

void ties_pull(Tick *tick, const Event *event) {
    tick->now = event->time;
    tick->world->work.events++;
    if (event->b == TIES_STEP)
        pull_all(tick);
    else
        pull_at_limit(tick, event->b - FIRST_TIE);
}

void ties_follow(Tick *tick, const Event *event) {
    predict_ties_of(tick, event->a);
    if (is_face_index(event->b))
        predict_ties_of(tick, event->b);
}

bool ties_are_stuck(const Tick *tick, uint32_t first, uint32_t second) {
    const Faces *world = tick->world;
    const Tension *tension = tension_of(tick);
    for (uint32_t i = tension->newest.items[first]; i != NO_TIE; i = tension_older(tension, i, first))
        if (tie_is_bond(&world->ties.items[i]) && tie_joins(&world->ties.items[i], first, second))
            return true;
    return false;
}

void ties_stick(Tick *tick, uint32_t first, uint32_t second) {
    if (tick->world->ties.count >= MAX_TIES)
        return;
    if (tick->faces[first].id > tick->faces[second].id) /* so that their places in memory decide nothing */
        SWAP(uint32_t, first, second);
    array_push(&tick->world->ties, (Tie){.ends = {first, second}});
    tension_add(tension_of(tick));
}
