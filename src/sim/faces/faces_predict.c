#include "sim/faces/faces_predict.h"

#include "sim/faces/faces.h"

enum { PAIRS_AHEAD = 12, BATCH = 32 };
enum { LOOKS_PER_FIXTURE = 8, LOOKS_PER_BLADE = 24 }; /* asking about one costs about as much as this many neighbours */

#define MOST_SKIMMED 200000000 /* pairs of a face and a fixture */
#define ROUNDING 1e-9          /* of a position */

static void schedule(Tick *tick, double time, uint32_t a, uint32_t b) {
    const Face *first = &tick->faces[a], *second = is_face_index(b) ? &tick->faces[b] : first;
    uint64_t rank = b == LEAVES_RANGE ? first->id : rank_of_pair(first, second);
    tick_enqueue(tick, &(Event){greater(time, tick->now), rank, a, b, face_version(first), face_version(second)});
}

static inline bool has_bounce_ahead(const Face *face, double now) {
    return face->is_early && face->time >= now;
}

/* For the flight that `second` is on. */
static inline Event event_of_pair(const Tick *tick, double now, uint32_t a, uint32_t b, const Face *second) {
    const Face *first = &tick->faces[a];
    return (Event){greater(tick_contact_time(tick, first, second), now),
                   rank_of_pair(first, second),
                   a,
                   b,
                   face_version(first),
                   face_version(second)};
}

size_t tick_events_of_pair(const Tick *tick, double now, uint32_t a, uint32_t b, Event events[MOST_FLIGHTS]) {
    const Face *second = &tick->faces[b];
    events[0] = event_of_pair(tick, now, a, b, second);
    size_t count = events[0].time <= tick->leg.end;
    if (!has_bounce_ahead(second, now) || faces_bounce_together(&tick->faces[a], second))
        return count;
    for (Face flight = *second; has_bounce_ahead(&flight, now);) {
        double until = flight.time;
        strips_take_back(&tick->world->scratch->strips, &flight, b);
        events[count] = event_of_pair(tick, now, a, b, &flight);
        count += events[count].time <= until;
    }
    return count;
}

static void predict_pair(Tick *tick, uint32_t a, uint32_t b) {
    Event events[MOST_FLIGHTS];
    for (size_t i = 0, count = tick_events_of_pair(tick, tick->now, a, b, events); i < count; i++)
        tick_enqueue(tick, &events[i]);
}

static double time_to_leave(const Tick *tick, const Face *face, double pull, Box2 range) {
    Vec2 at = face_position_at(face, tick->now, pull), velocity = face_velocity_at(face, tick->now, pull);
    double sideways = lesser(disc_time_to_wall(at.x - range.low.x, -velocity.x, 0),
                             disc_time_to_wall(range.high.x - at.x, velocity.x, 0));
    double vertical = lesser(disc_time_to_wall(at.y - range.low.y, -velocity.y, pull),
                             disc_time_to_wall(range.high.y - at.y, velocity.y, -pull));
    return tick->now + lesser(sideways, vertical);
}

/* Where the centre of a face is clear of the sides for all of the tick. */
static Box2 open_space(const Tick *tick, const Face *face) {
    Vec2 half = tick->sides.half, edge = {half.x - face->radius - ROUNDING, half.y - face->radius - ROUNDING};
    double right = tick->sides.right + lesser(tick->sides.velocity, 0) * tick->end;
    return (Box2){{-edge.x, -edge.y}, {edge.x + (right - half.x), edge.y}};
}

/* The next thing that a face does by itself. */
typedef struct {
    double time;
    uint32_t what; /* as an event's `b` */
} Next;

/* At one instant a side comes before a fixture, an older fixture before a newer, and leaving the range last. */
static Next sooner_fixture(Tick *tick, const Face *face, Box2 path, Next next) {
    Faces *world = tick->world;
    Indices *near = &world->scratch->near_fixtures;
    world->work.looks +=
        stroke_grid_near(&world->scratch->fixture_grid, box_grown(path, face->radius + ROUNDING), near);
    world->work.looks += LOOKS_PER_FIXTURE * near->count;
    world->scratch->searches++;
    for (size_t i = 0; i < near->count; i++) {
        if (faces_has_asked(world->scratch, near->items[i]))
            continue;
        const Fixture *fixture = &world->fixtures.items[near->items[i]];
        world->work.looks += fixture_is_rotor(fixture) ? LOOKS_PER_BLADE * fixture->rotor.blades : 0;
        double time = faces_meeting_time(world, fixture, face, tick->rules.gravity, tick->end);
        Next hit = {greater(time, tick->now), FIRST_FIXTURE + near->items[i]};
        bool is_side = next.what >= FIRST_WALL && next.what != LEAVES_RANGE;
        if (hit.time < next.time || (hit.time == next.time && !is_side && hit.what < next.what))
            next = hit;
    }
    return next;
}

/* Schedules the next thing that a face will do by itself in this tick, and returns a box around its path until then. */
static Box2 predict_alone(Tick *tick, uint32_t index) {
    const Face *face = &tick->faces[index];
    double pull = face_pull(face, tick->rules.gravity);
    Box2 path = face_path(face, tick->now, tick->leg.end, pull),
         range = loose_grid_range(&tick->world->scratch->grid, index);
    Next next = {INFINITY, LEAVES_RANGE};
    if (!box_holds(range, path) || !box_holds(open_space(tick, face), path)) {
        Wall wall;
        double hits = face_wall_time(face, tick->rules.gravity, tick->sides, &wall);
        double leaves = time_to_leave(tick, face, pull, range);
        next = (Next){greater(lesser(hits, leaves), tick->now), hits <= leaves ? FIRST_WALL + wall : LEAVES_RANGE};
        if (next.time <= tick->leg.end)
            path = face_path(face, tick->now, next.time, pull);
    }
    if (tick->has_fixtures)
        next = sooner_fixture(tick, face, path, next);
    if (next.time <= tick->leg.end)
        schedule(tick, next.time, index, next.what);
    return path;
}

/* Asks about the neighbours that gravity pulls differently, and keeps in the list those that it pulls alike. */
static void predict_unlike(Tick *tick, uint32_t index, Indices *near) {
    bool flies = tick->faces[index].rest == FACE_FLYING;
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++) {
        if ((tick->faces[near->items[i]].rest == FACE_FLYING) == flies)
            near->items[kept++] = near->items[i];
        else
            predict_pair(tick, index, near->items[i]);
    }
    near->count = kept;
}

/* The first test of disc_time_to_contact, with room for rounding, and with all that concerns one face done once.
 * Nineteen neighbours in twenty fail it. */
static void predict_alike(Tick *tick, uint32_t index, const Indices *near) {
    const double room = 1 + 1e-6;
    const Face *faces = tick->faces, *face = &faces[index];
    double now = tick->now, twice_left = 2 * room * (tick->leg.end - now) + 1e-8;
    double pull = face_pull(face, tick->rules.gravity), radius = face->radius;
    Vec2 position = face_position_at(face, now, pull), velocity = face_velocity_at(face, now, pull);
    const uint32_t *others = near->items;
    for (size_t i = 0, count = near->count; i < count; i++) {
        const Face *other = &faces[others[i]];
        Vec2 offset = vec2_sub(face_position_at(other, now, pull), position);
        double parting = vec2_dot(offset, vec2_sub(face_velocity_at(other, now, pull), velocity));
        double gap = vec2_dot(offset, offset) - room * square(radius + other->radius);
        /* It is in the list itself, but never closes on itself. */
        if (greater(gap + parting * twice_left, parting) < 0 || has_bounce_ahead(other, now))
            predict_pair(tick, index, others[i]);
    }
}

static void predict_near(Tick *tick, uint32_t index) {
    if (tick->may_rest)
        predict_unlike(tick, index, &tick->world->scratch->near);
    predict_alike(tick, index, &tick->world->scratch->near);
}

static void predict_from_level(Tick *tick, uint32_t index, int first_level) {
    Faces *world = tick->world;
    Box2 path = predict_alone(tick, index);
    if (tick->rules.ghosts)
        return;
    world->work.looks += loose_grid_near(&world->scratch->grid, first_level, path, tick->faces[index].radius, true,
                                         &world->scratch->near);
    world->work.looks += world->scratch->near.count;
    predict_near(tick, index);
}

/* Adds to the world's list of those that are near the faces of other sizes, and asks about them all. */
static void predict_with_other_sizes(Tick *tick, uint32_t index, Box2 path) {
    Faces *world = tick->world;
    world->work.looks += loose_grid_near_other_sizes(&world->scratch->grid, index, path, tick->faces[index].radius,
                                                     &world->scratch->near);
    predict_near(tick, index);
}

static inline Turn turn_of(const Tick *tick, uint32_t index) {
    return (Turn){index, tick_course_of(tick, &tick->faces[index])};
}

static inline void predict_after_turn(Tick *tick, const Turn *turn, uint32_t except) {
    Faces *world = tick->world;
    Box2 path = tick->is_plain && !tick_may_act_alone(tick, *turn) ? (Box2){0} : predict_alone(tick, turn->disc);
    float elapsed = (float)((tick->now - tick->leg.start) * tick->per_leg);
    world->work.looks +=
        LANES_CALL(loose_grid_threats)(&world->scratch->grid, turn, except, elapsed, &world->scratch->near);
    if (world->scratch->grid.level_count > 1) {
        predict_with_other_sizes(tick, turn->disc, path);
        return;
    }
    for (size_t i = 0; i < world->scratch->near.count;
         i++) /* it may be in the list itself, but never closes on itself */
        predict_pair(tick, turn->disc, world->scratch->near.items[i]);
}

void tick_predict(Tick *tick, uint32_t index) {
    if (faces_is_over_the_horizon(tick->world, index))
        return;
    if (tick->rules.ghosts) {
        predict_alone(tick, index);
        return;
    }
    Turn turn = turn_of(tick, index);
    predict_after_turn(tick, &turn, index);
    loose_grid_turn(&tick->world->scratch->grid, turn);
}

/* The grid is told of neither until both have asked it, as reading a vector that has only just been written to stalls.
 */
void tick_predict_both(Tick *tick, uint32_t first, uint32_t second) {
    const Face *a = &tick->faces[first], *b = &tick->faces[second];
    if (a->rest == FACE_ASLEEP || b->rest == FACE_ASLEEP) {
        if (b->time == tick->now) /* so it has not slept through this */
            tick_predict(tick, second);
        if (a->time == tick->now)
            tick_predict(tick, first);
        return;
    }
    Turn turns[] = {turn_of(tick, second), turn_of(tick, first)};
    predict_after_turn(tick, &turns[0], first);
    predict_after_turn(tick, &turns[1], second);
    if (a->rest != b->rest || face_is_closing(a, b)) /* one will fall back, or rounding has left them so */
        predict_pair(tick, first, second);
    loose_grid_turn(&tick->world->scratch->grid, turns[0]);
    loose_grid_turn(&tick->world->scratch->grid, turns[1]);
}

void tick_predict_besides(Tick *tick, uint32_t index) {
    Box2 path = predict_alone(tick, index);
    tick->world->scratch->near.count = 0;
    if (tick->world->scratch->grid.level_count > 1)
        predict_with_other_sizes(tick, index, path);
}

static void predict_if_smallest(Tick *tick, uint32_t index) {
    const LooseGrid *grid = &tick->world->scratch->grid;
    if (!faces_is_over_the_horizon(tick->world, index) &&
        grid->radius.items[index] <= grid->levels[grid->level_count - 1].up_to && !faces_work_is_spent(tick->world))
        predict_alone(tick, index);
}

/* Few faces do anything by themselves in a tick: the grid's strays, and those near a fixture. */
static void predict_smallest_alone(Tick *tick) {
    const LooseGrid *grid = &tick->world->scratch->grid;
    /* At worst, and none of it is counted as work. */
    uint64_t skimmed = (uint64_t)grid->count * tick->world->scratch->fixture_grid.strokes.count;
    bool ask_all = skimmed > MOST_SKIMMED;
    for (uint32_t index = 0; index < grid->count && (ask_all || tick->has_fixtures); index++)
        if (ask_all || tick_may_meet_fixture(tick, loose_grid_get(grid, index)))
            predict_if_smallest(tick, index);
    for (size_t i = 0; i < grid->strays.count && !ask_all; i++)
        if (!tick_may_meet_fixture(tick, loose_grid_get(grid, grid->strays.items[i])))
            predict_if_smallest(tick, grid->strays.items[i]);
}

/* All the times are worked out before any is queued, so that no pair waits for the square root of the one before. */
static void predict_batch(Tick *tick, const Pairs *pairs, size_t first, size_t end) {
    const uint32_t *order = tick->world->scratch->grid.order.items, *a = pairs->a.items, *b = pairs->b.items;
    const Face *faces = tick->faces;
    double times[BATCH];
    for (size_t i = first; i < end; i++) {
        if (i + PAIRS_AHEAD < pairs->count) {
            face_fetch(&faces[order[a[i + PAIRS_AHEAD]]]);
            face_fetch(&faces[order[b[i + PAIRS_AHEAD]]]);
        }
        times[i - first] = tick_contact_time(tick, &faces[order[a[i]]], &faces[order[b[i]]]);
    }
    for (size_t i = first; i < end; i++)
        if (times[i - first] <= tick->leg.end)
            schedule(tick, times[i - first], order[a[i]], order[b[i]]);
}

static bool predict_pairs_on_levels_but(Tick *tick, int left_out) {
    const LooseGrid *grid = &tick->world->scratch->grid;
    Pairs *pairs = &tick->world->scratch->pairs;
    LANES_CALL(loose_grid_sort_courses)(grid);
    for (int level = 0; level < grid->level_count; level++) {
        if (level == left_out)
            continue;
        if (!LANES_CALL(loose_grid_pairs)(grid, loose_grid_level_slots(grid, level), &tick->pairs_left, pairs))
            return false;
        for (size_t first = 0; first < pairs->count && tick->world->work.queued < tick->world->allowed.queued;
             first += BATCH)
            predict_batch(tick, pairs, first, first + BATCH < pairs->count ? first + BATCH : pairs->count);
    }
    return true;
}

/* Pairs on one level of the grid come from a fast sieve, and larger faces look for the smaller. */
bool tick_predict_all_but(Tick *tick, int left_out, size_t expected) {
    const LooseGrid *grid = &tick->world->scratch->grid;
    tick->is_plain = grid->level_count == 1;
    event_queue_begin(&tick->world->scratch->queue, tick->leg.start, tick->leg.end, expected);
    for (int level = 0; level + 1 < grid->level_count; level++) {
        uint32_t end = grid->levels[level + 1].first_slot;
        for (uint32_t slot = grid->levels[level].first_slot; slot < end && !faces_work_is_spent(tick->world); slot++)
            predict_from_level(tick, grid->order.items[slot], level + 1);
    }
    predict_smallest_alone(tick);
    return (tick->rules.ghosts || predict_pairs_on_levels_but(tick, left_out)) && !faces_work_is_spent(tick->world);
}
