/* The half of a tick that looks ahead: what will touch, and when.
 *
 * A face is moved only when something happens to it, so each has its own `time`. The grids only decide which pairs
 * are asked about; the result is, bit for bit, what asking about every pair would give. */
#pragma once

#include "sim/faces/faces_scratch.h"

/* An event's `b` is the other face's index, or one of these plus a Wall, a fixture's index or a tie's. Leaving its
 * range in the grid is an event too, and so is each of the regular steps in which all the ties pull. */
#define LEAVES_RANGE UINT32_MAX
#define FIRST_WALL (UINT32_MAX - 4)
#define FIRST_FIXTURE (FIRST_WALL - MAX_FIXTURES)
#define TIES_STEP (FIRST_FIXTURE - 1)
#define FIRST_TIE (TIES_STEP - MAX_TIES)

static inline bool is_face_index(uint32_t b) {
    return b < FIRST_TIE;
}

static inline bool is_of_ties(uint32_t b) {
    return b >= FIRST_TIE && b <= TIES_STEP;
}

typedef struct {
    Faces *world;
    Face *faces;
    FaceRules rules;
    double now, end;                   /* seconds into the tick */
    Leg leg;                           /* the part of it that is being predicted and played: see faces_legs.h */
    double per_leg;                    /* 1 over its length */
    int legs;                          /* begun so far */
    size_t queued_before, overfull_at; /* the work's `queued` as this leg began, and at which it ends early */
    PairBudget pairs_left;
    Sides sides;
    double pushed;   /* the impulse on the right side so far */
    Instant reached; /* the latest of the events so far: at one time, one may bring on another of a lower rank */
    bool logs;       /* some bounces were played early, so the world's log gets a line for each contact */
    bool has_fixtures;
    bool has_ties;  /* or may come to, as faces stick */
    bool may_crush; /* it has ties or rotors, which can force a face into a corner of any shape */
    bool is_plain;  /* the faces are of one size */
    bool may_rest;  /* so that gravity may not pull all faces alike */
    struct {
        Face before[2];
        double time;
    } last_pair; /* that the queue has played */
} Tick;

/* Fills the queue at the start of a leg, with all but the pairs on one level of the grid, which may be NO_LEVEL.
 * About so many events are `expected`. Returns false if that alone is too much work. */
enum { NO_LEVEL = -1 };
bool tick_predict_all_but(Tick *tick, int left_out, size_t expected);
/* Adds what a face will do next, now that something has happened to it. */
void tick_predict(Tick *tick, uint32_t index);
/* The same for two that have just collided. */
void tick_predict_both(Tick *tick, uint32_t first, uint32_t second);
/* The same for one that has bounced early, leaving out the faces of its own level. */
void tick_predict_besides(Tick *tick, uint32_t index);

/* What comes, from `now` on, of the present flight of `a` and each flight of `b`. Returns how many events that is,
 * though it may write more. */
size_t tick_events_of_pair(const Tick *tick, double now, uint32_t a, uint32_t b, Event events[MOST_FLIGHTS]);

static inline void tick_enqueue(Tick *tick, const Event *event) {
    tick->world->work.queued++;
    event_queue_push(&tick->world->scratch->queue, event);
}

/* At one time: changes of cell first, then by the lower id, its side or fixture before its pairs. */
static inline uint64_t rank_of_pair(const Face *a, const Face *b) {
    uint64_t low = a->id < b->id ? a->id : b->id, high = a->id ^ b->id ^ low;
    return (low + 1) << 32 | high;
}

/* It may give INFINITY for any time past the leg. */
static inline double tick_contact_time(const Tick *tick, const Face *a, const Face *b) {
    return face_contact_time_until(a, b, tick->rules.gravity, tick->leg.end, tick->end);
}

static inline Course tick_course_of(const Tick *tick, const Face *face) {
    return face_course(face, tick->leg, tick->rules.gravity);
}

static inline bool tick_may_meet_fixture(const Tick *tick, Course course) {
    Vec2 half = {0.5 * course.move_x, 0.5 * course.move_y};
    double move = greater(fabs(half.x), fabs(half.y)) + tick->world->scratch->grid.sag;
    return tick->has_fixtures &&
           stroke_grid_may_reach(&tick->world->scratch->fixture_grid, vec2_add((Vec2){course.x, course.y}, half),
                                 course.radius + move +
                                     LOOSE_GRID_ROUNDING * (tick->world->scratch->grid.extent + 2 * move));
}

/* Where the tick `is_plain`: whether a face that has turned may meet a side or a fixture, or leave its range. */
static inline bool tick_may_act_alone(const Tick *tick, Turn turn) {
    return loose_grid_may_stray(&tick->world->scratch->grid, turn.disc, turn.course) ||
           tick_may_meet_fixture(tick, turn.course);
}
