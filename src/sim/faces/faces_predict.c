#include "sim/faces/faces_predict.h"

enum { FACES_PER_SLICE = 4, PAIRS_AHEAD = 12 };
enum { LOOKS_PER_FIXTURE = 8 }; /* asking about one costs about as much as this many neighbours */

#define MOST_SKIMMED 200000000 /* pairs of a face and a fixture */
#define ROUNDING 1e-9          /* of a position */

static void schedule(Tick *tick, double time, uint32_t a, uint32_t b) {
    const Face *first = &tick->faces[a], *second = is_face_index(b) ? &tick->faces[b] : first;
    uint64_t low = first->id < second->id ? first->id : second->id, high = first->id ^ second->id ^ low;
    /* At one instant: changes of cell first, then by the lower id, its side or fixture before its pairs. */
    uint64_t rank = b == LEAVES_RANGE ? low : (low + 1) << 32 | high;
    tick->world->work.queued++;
    event_queue_push(&tick->world->queue, (Event){greater(time, tick->now), rank, a, b, first->stamp, second->stamp});
}

static void predict_pair(Tick *tick, uint32_t a, uint32_t b) {
    double time = face_contact_time(&tick->faces[a], &tick->faces[b], tick->rules.gravity, tick->end);
    if (time <= tick->end)
        schedule(tick, time, a, b);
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
    double edge = 1 - face->radius - ROUNDING, right = tick->right.x + lesser(tick->right.velocity, 0) * tick->end;
    return (Box2){{-edge, -edge}, {edge + (right - 1), edge}};
}

/* The next thing that a face does by itself. */
typedef struct {
    double time;
    uint32_t what; /* as an event's `b` */
} Next;

/* At one instant a side comes before a fixture, an older fixture before a newer, and leaving the range last. */
static Next sooner_fixture(Tick *tick, const Face *face, Box2 path, Next next) {
    Faces *world = tick->world;
    Indices *near = &world->near_fixtures;
    world->work.looks += stroke_grid_near(&world->solids, box_grown(path, face->radius + ROUNDING), near);
    world->work.looks += LOOKS_PER_FIXTURE * near->count;
    for (size_t i = 0; i < near->count; i++) {
        double time =
            fixture_contact_time(&world->fixtures.items[near->items[i]], face, tick->rules.gravity, tick->end);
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
    Box2 path = face_path(face, tick->now, tick->end, pull), range = loose_grid_range(&tick->world->grid, index);
    Next next = {INFINITY, LEAVES_RANGE};
    if (!box_holds(range, path) || !box_holds(open_space(tick, face), path)) {
        Wall wall;
        double hits = face_wall_time(face, tick->rules.gravity, tick->right, &wall);
        double leaves = time_to_leave(tick, face, pull, range);
        next = (Next){greater(lesser(hits, leaves), tick->now), hits <= leaves ? FIRST_WALL + wall : LEAVES_RANGE};
        if (next.time <= tick->end)
            path = face_path(face, tick->now, next.time, pull);
    }
    if (tick->has_solids)
        next = sooner_fixture(tick, face, path, next);
    if (next.time <= tick->end)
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
    double now = tick->now, twice_left = 2 * room * (tick->end - now) + 1e-8;
    double pull = face_pull(face, tick->rules.gravity), radius = face->radius;
    Vec2 position = face_position_at(face, now, pull), velocity = face_velocity_at(face, now, pull);
    const uint32_t *others = near->items;
    for (size_t i = 0, count = near->count; i < count; i++) {
        const Face *other = &faces[others[i]];
        Vec2 offset = vec2_sub(face_position_at(other, now, pull), position);
        double parting = vec2_dot(offset, vec2_sub(face_velocity_at(other, now, pull), velocity));
        double gap = vec2_dot(offset, offset) - room * square(radius + other->radius);
        if (greater(gap + parting * twice_left, parting) < 0) /* it is in the list itself, but never closes on itself */
            predict_pair(tick, index, others[i]);
    }
}

static void predict_from_level(Tick *tick, uint32_t index, int first_level) {
    Faces *world = tick->world;
    Box2 path = predict_alone(tick, index);
    if (tick->rules.ghosts)
        return;
    world->work.looks +=
        loose_grid_near(&world->grid, first_level, path, tick->faces[index].radius, true, &world->near);
    world->work.looks += world->near.count;
    if (tick->may_rest)
        predict_unlike(tick, index, &world->near);
    predict_alike(tick, index, &world->near);
}

void tick_predict(Tick *tick, uint32_t index) {
    predict_from_level(tick, index, 0);
}

static inline bool may_meet_fixture(const Tick *tick, uint32_t index) {
    const Face *face = &tick->faces[index];
    double speed = greater(fabs(face->velocity.x), fabs(face->velocity.y)) + tick->rules.gravity * tick->end / 2;
    return stroke_grid_may_reach(&tick->world->solids, face->position, face->radius + speed * tick->end + ROUNDING);
}

static void predict_if_smallest(Tick *tick, uint32_t index) {
    const LooseGrid *grid = &tick->world->grid;
    if (grid->radius.items[index] <= grid->levels[grid->level_count - 1].up_to && !faces_work_is_spent(tick->world))
        predict_alone(tick, index);
}

/* Few faces do anything by themselves in a tick: the grid's strays, and those near a fixture. But the grid knows
 * nothing of a piston or of faces that rest, so with those every face is asked. */
static void predict_smallest_alone(Tick *tick) {
    const LooseGrid *grid = &tick->world->grid;
    size_t skimmed = grid->count * tick->world->solids.strokes.count; /* at worst, and none of it is counted as work */
    bool ask_all = tick->may_rest || tick->right.x != 1 || tick->right.velocity != 0 || skimmed > MOST_SKIMMED;
    for (uint32_t index = 0; index < grid->count && (ask_all || tick->has_solids); index++)
        if (ask_all || may_meet_fixture(tick, index))
            predict_if_smallest(tick, index);
    for (size_t i = 0; i < grid->strays.count && !ask_all; i++)
        if (!tick->has_solids || !may_meet_fixture(tick, grid->strays.items[i]))
            predict_if_smallest(tick, grid->strays.items[i]);
}

static bool predict_pairs_on_each_level(Tick *tick) {
    LooseGrid *grid = &tick->world->grid;
    Pairs *pairs = &tick->world->pairs;
    double sag = tick->may_rest ? tick->rules.gravity * square(tick->end) / 2 : 0;
    if (!LANES_CALL(loose_grid_pairs)(grid, (float)sag, face_pairs_allowed(grid->count), pairs))
        return false;
    for (size_t i = 0; i < pairs->count && tick->world->work.queued < tick->world->allowed.queued; i++) {
        if (i + PAIRS_AHEAD < pairs->count) {
            tick_fetch_face(tick, pairs->a.items[i + PAIRS_AHEAD]);
            tick_fetch_face(tick, pairs->b.items[i + PAIRS_AHEAD]);
        }
        predict_pair(tick, pairs->a.items[i], pairs->b.items[i]);
    }
    return true;
}

/* Pairs on one level of the grid come from a fast sieve, and larger faces look for the smaller. */
bool tick_predict_all(Tick *tick) {
    const LooseGrid *grid = &tick->world->grid;
    event_queue_begin(&tick->world->queue, tick->end, grid->count / FACES_PER_SLICE);
    for (int level = 0; level + 1 < grid->level_count; level++) {
        uint32_t end = grid->levels[level + 1].first_slot;
        for (uint32_t slot = grid->levels[level].first_slot; slot < end && !faces_work_is_spent(tick->world); slot++)
            predict_from_level(tick, grid->order.items[slot], level + 1);
    }
    predict_smallest_alone(tick);
    return (tick->rules.ghosts || predict_pairs_on_each_level(tick)) && !faces_work_is_spent(tick->world);
}
