#include "sim/faces/faces_legs.h"

enum { FACES_PER_EVENT = 4, LOOKS_TO_INDEX = 4, MOST_LEGS = 256, OVERFULL = 3 };

/* The predictions that a leg should have. Building its grid costs about as much as they do. */
static size_t leg_worth(const Tick *tick) {
    enum { LEAST = 200 };
    return tick->world->faces.count / 2 + LEAST;
}

static void index_leg(Tick *tick, Leg leg) {
    tick->leg = leg;
    tick->per_leg = leg.end > leg.start ? 1 / (leg.end - leg.start) : 0;
    tick->legs++;
    tick->queued_before = tick->world->work.queued;
    double right = tick->sides.right + lesser(tick->sides.velocity, 0) * leg.end;
    faces_index(tick->world, leg, tick->rules.gravity, tick->sides.half.x - right);
}

void legs_begin(Tick *tick) {
    tick->legs = 0;
    tick->pairs_left = face_pairs_allowed(tick->world->faces.count);
    index_leg(tick, (Leg){0, tick->end});
    tick->overfull_at = tick->queued_before + OVERFULL * leg_worth(tick);
}

bool legs_predict_first(Tick *tick) {
    return tick_predict_all_but(tick, NO_LEVEL, tick->world->faces.count / FACES_PER_EVENT);
}

/* At the rate of the last leg. One that was cut short has queued much that lay beyond the cut, so it tells only that
 * the next must be far shorter. */
static double next_length(const Tick *tick) {
    double length = tick->leg.end - tick->leg.start, played = tick->now - tick->leg.start;
    double fullness = (double)(tick->world->work.queued - tick->queued_before) / (double)leg_worth(tick);
    return greater(greater(played / greater(fullness, 0.5), played < length ? length / 16 : 0),
                   TICK_SECONDS / MOST_LEGS);
}

bool legs_begin_next(Tick *tick) {
    FacesScratch *scratch = tick->world->scratch;
    if (tick->legs == 1) {
        SWAP(FloatArray, scratch->grid.x, scratch->began_x);
        SWAP(FloatArray, scratch->grid.y, scratch->began_y);
    }
    double length = next_length(tick), left = tick->end - tick->now;
    tick->world->work.looks += LOOKS_TO_INDEX * tick->world->faces.count;
    index_leg(tick, (Leg){tick->now, left < 1.5 * length ? tick->end : tick->now + length});
    const FaceWork before = tick->world->work;
    if (!tick_predict_all_but(tick, NO_LEVEL, leg_worth(tick))) {
        tick->world->work = before; /* how far it got depends on the order of the faces */
        return false;
    }
    /* Any but the first plays enough to be worth what it took to begin. */
    tick->overfull_at = before.queued + OVERFULL * (leg_worth(tick) + (tick->world->work.queued - before.queued));
    return true;
}
