/* One tick of the faces: predict what will touch, then jump from event to event.
 *
 * A face is moved only when something happens to it, so each has its own `time`. The grid only decides which pairs
 * are asked about; the result is, bit for bit, what asking about every pair would give. */
#include "sim/faces/faces.h"

#include "base/threads.h"

enum { TRIES = 3, SHORTENING = 32 }; /* of a tick whose first predictions alone are too much work */

enum { FACES_PER_SLICE = 4, TICKS_PER_REORDER = 32, FACES_IN_CACHE = 20000, PAIRS_AHEAD = 12 };

/* An event's `b` is the other face's index, or one of these. Leaving its range in the grid is an event too. */
#define LEAVES_RANGE UINT32_MAX
#define FIRST_WALL (UINT32_MAX - 4)

typedef struct {
    Faces *world;
    Face *faces;
    FaceRules rules;
    double now, end; /* seconds into the tick */
    FaceWork work, allowed;
} Tick;

static void schedule(Tick *tick, double time, uint32_t a, uint32_t b) {
    const Face *first = &tick->faces[a], *second = b < FIRST_WALL ? &tick->faces[b] : first;
    uint64_t low = first->id < second->id ? first->id : second->id, high = first->id ^ second->id ^ low;
    /* At one instant: changes of cell first, then by the lower id, its wall before its pairs. */
    uint64_t rank = b == LEAVES_RANGE ? low : (low + 1) << 32 | high;
    tick->work.queued++;
    event_queue_push(&tick->world->queue, (Event){greater(time, tick->now), rank, a, b, first->stamp, second->stamp});
}

static void predict_pair(Tick *tick, uint32_t a, uint32_t b) {
    double time = face_contact_time(&tick->faces[a], &tick->faces[b], tick->rules.gravity, tick->end);
    if (time <= tick->end)
        schedule(tick, time, a, b);
}

/* The box that a face's centre stays in from now until `until`. */
static Box2 path_of(const Tick *tick, const Face *face, double until) {
    Vec2 from = face_position_at(face, tick->now, tick->rules.gravity);
    Vec2 to = face_position_at(face, until, tick->rules.gravity);
    double arch = tick->rules.gravity * square(until - tick->now) / 8;
    return (Box2){{lesser(from.x, to.x), lesser(from.y, to.y)}, {greater(from.x, to.x), greater(from.y, to.y) + arch}};
}

static bool box_holds(Box2 outer, Box2 inner) {
    return lesser(lesser(inner.low.x - outer.low.x, inner.low.y - outer.low.y),
                  lesser(outer.high.x - inner.high.x, outer.high.y - inner.high.y)) > 0;
}

static double time_to_leave(const Tick *tick, const Face *face, Box2 range) {
    double gravity = tick->rules.gravity;
    Vec2 at = face_position_at(face, tick->now, gravity), velocity = face_velocity_at(face, tick->now, gravity);
    double sideways = lesser(disc_time_to_wall(at.x - range.low.x, -velocity.x, 0),
                             disc_time_to_wall(range.high.x - at.x, velocity.x, 0));
    double vertical = lesser(disc_time_to_wall(at.y - range.low.y, -velocity.y, gravity),
                             disc_time_to_wall(range.high.y - at.y, velocity.y, -gravity));
    return tick->now + lesser(sideways, vertical);
}

/* Schedules the next thing that a face will do by itself in this tick, and returns its path until then. */
static Box2 predict_alone(Tick *tick, uint32_t index) {
    const Face *face = &tick->faces[index];
    double edge = 1 - face->radius - 1e-9;
    Box2 path = path_of(tick, face, tick->end), range = loose_grid_range(&tick->world->grid, index);
    if (box_holds(range, path) && box_holds((Box2){{-edge, -edge}, {edge, edge}}, path))
        return path;

    Wall wall;
    double hits = face_wall_time(face, tick->rules.gravity, &wall), leaves = time_to_leave(tick, face, range);
    if (lesser(hits, leaves) > tick->end)
        return path;
    schedule(tick, lesser(hits, leaves), index, hits <= leaves ? FIRST_WALL + wall : LEAVES_RANGE);
    return path_of(tick, face, greater(lesser(hits, leaves), tick->now));
}

/* The first test of disc_time_to_contact, with room for rounding, and with all that concerns one face done once.
 * Nineteen neighbours in twenty fail it. */
static void predict(Tick *tick, uint32_t index, int first_level) {
    const double room = 1 + 1e-6;
    const Face *faces = tick->faces, *face = &faces[index];
    Indices *near = &tick->world->near;
    Box2 path = predict_alone(tick, index);
    tick->work.looks += loose_grid_near(&tick->world->grid, first_level, path, face->radius, true, near);
    tick->work.looks += near->count;
    double now = tick->now, gravity = tick->rules.gravity, twice_left = 2 * room * (tick->end - now) + 1e-8;
    Vec2 position = face_position_at(face, now, gravity), velocity = face_velocity_at(face, now, gravity);
    for (size_t i = 0; i < near->count; i++) {
        const Face *other = &faces[near->items[i]];
        Vec2 offset = vec2_sub(face_position_at(other, now, gravity), position);
        double parting = vec2_dot(offset, vec2_sub(face_velocity_at(other, now, gravity), velocity));
        double gap = vec2_dot(offset, offset) - room * square(face->radius + other->radius);
        if (greater(gap + parting * twice_left, parting) < 0) /* it is in the list itself, but never closes on itself */
            predict_pair(tick, index, near->items[i]);
    }
}

/* Asks memory early for a face that will soon be needed. */
static inline void fetch_face(const Tick *tick, uint32_t index) {
    __builtin_prefetch(&tick->faces[index].position);
    __builtin_prefetch(&tick->faces[index].stamp);
}

static bool is_spent(const Tick *tick) {
    return face_work_is_spent(tick->work, tick->allowed);
}

/* The first predictions. Pairs on one level come from a fast sieve, and larger faces look for the smaller.
 * Returns false if they are too much work. */
static bool predict_all(Tick *tick) {
    Faces *world = tick->world;
    LooseGrid *grid = &world->grid;
    event_queue_begin(&world->queue, tick->end, world->faces.count / FACES_PER_SLICE);
    for (int level = 0; level + 1 < grid->level_count; level++)
        for (uint32_t slot = grid->levels[level].first_slot;
             slot < grid->levels[level + 1].first_slot && !is_spent(tick); slot++)
            predict(tick, grid->order.items[slot], level + 1);
    for (size_t i = 0; i < grid->strays.count; i++)
        if (grid->radius.items[grid->strays.items[i]] <=
            grid->levels[grid->level_count - 1].up_to) /* or it was done above */
            predict_alone(tick, grid->strays.items[i]);
    if (!LANES_CALL(loose_grid_pairs)(grid, face_pairs_allowed(grid->count), &world->pairs))
        return false;
    const Pairs *pairs = &world->pairs;
    for (size_t i = 0; i < pairs->count && tick->work.queued < tick->allowed.queued; i++) {
        if (i + PAIRS_AHEAD < pairs->count) {
            fetch_face(tick, pairs->a.items[i + PAIRS_AHEAD]);
            fetch_face(tick, pairs->b.items[i + PAIRS_AHEAD]);
        }
        predict_pair(tick, pairs->a.items[i], pairs->b.items[i]);
    }
    return !is_spent(tick);
}

static bool is_power_of_two(int64_t number) {
    return (number & (number - 1)) == 0;
}

static void note_collision(Contacts *contacts, const Face *a, const Face *b, double closing) {
    Vec2 normal = vec2_scale(vec2_sub(b->position, a->position), 1 / (a->radius + b->radius));
    Contact contact = contact_at(CONTACT_BODIES, vec3_from_vec2(vec2_add_scaled(a->position, normal, a->radius)),
                                 vec3_from_vec2(normal), 2 * closing);
    contact.deepens[0] = is_power_of_two(a->generation);
    contact.deepens[1] = is_power_of_two(b->generation);
    array_push(contacts, contact_with(contact_with(contact, 0, a->id, a->radius), 1, b->id, b->radius));
}

static void note_wall(Contacts *contacts, const Face *face, Vec2 outward, double speed) {
    Contact contact = contact_at(CONTACT_WALL, vec3_from_vec2(vec2_add_scaled(face->position, outward, face->radius)),
                                 vec3_from_vec2(outward), 2 * speed);
    array_push(contacts, contact_with(contact, 0, face->id, face->radius));
}

static void carry_out(Tick *tick, const Event *event) {
    static const Vec2 outward[] = {
        [WALL_LEFT] = {-1, 0}, [WALL_RIGHT] = {1, 0}, [WALL_FLOOR] = {0, -1}, [WALL_CEILING] = {0, 1}};
    Contacts *contacts = &tick->world->contacts;
    Face *a = &tick->faces[event->a];
    if (event->b == LEAVES_RANGE) {
        loose_grid_move(&tick->world->grid, event->a, face_position_at(a, tick->now, tick->rules.gravity));
    } else if (event->b >= FIRST_WALL) {
        Wall wall = (Wall)(event->b - FIRST_WALL);
        face_advance(a, tick->now, &tick->rules);
        double speed = face_bounce_off_wall(a, wall, tick->rules.gravity);
        a->stamp++;
        note_wall(contacts, a, outward[wall], speed);
    } else {
        Face *b = &tick->faces[event->b];
        face_advance(a, tick->now, &tick->rules);
        face_advance(b, tick->now, &tick->rules);
        double closing = face_collide(a, b, &tick->rules);
        a->stamp++;
        b->stamp++;
        note_collision(contacts, a, b, closing);
        predict(tick, event->b, 0);
    }
    predict(tick, event->a, 0);
}

/* Events come in time order, from all over the arena, so in a large world each would wait on memory several times
 * over. Asking early for the faces of one that is soon to come, and for their cells, lets those waits overlap. */
static void fetch_ahead(const Tick *tick, size_t slice) {
    const Faces *world = tick->world;
    const Event *far = event_queue_glimpse(&world->queue, slice + 12),
                *soon = event_queue_glimpse(&world->queue, slice + 6);
    __builtin_prefetch(event_queue_glimpse(&world->queue, slice + 20));
    const uint32_t both[] = {far ? far->a : LEAVES_RANGE, far ? far->b : LEAVES_RANGE};
    for (size_t i = 0; i < COUNT_OF(both) && both[i] < FIRST_WALL; i++) {
        fetch_face(tick, both[i]);
        __builtin_prefetch(&tick->faces[both[i]].spin);
        __builtin_prefetch(&world->grid.places.items[both[i]]);
    }
    if (soon)
        loose_grid_fetch(&world->grid, soon->a);
}

/* Returns the time reached: the whole tick, unless the budget ran out. */
static double run_events(Tick *tick) {
    EventQueue *queue = &tick->world->queue;
    size_t fetched = tick->world->faces.count > FACES_IN_CACHE ? 0 : SIZE_MAX;
    for (Event event; event_queue_pop(queue, &event);) {
        for (; fetched < queue->slice; fetched++)
            fetch_ahead(tick, fetched);
        if (tick->faces[event.a].stamp != event.stamp_a ||
            (event.b < FIRST_WALL && tick->faces[event.b].stamp != event.stamp_b))
            continue;
        if (is_spent(tick))
            return tick->now;
        tick->work.events++;
        tick->now = event.time;
        carry_out(tick, &event);
    }
    return tick->end;
}

/* Less can meet in a shorter time, so a tick that cannot even be predicted is tried again shorter. */
static bool begin_tick(Tick *tick) {
    for (int tries = 0; tries < TRIES; tries++) {
        tick->work = (FaceWork){0};
        faces_index(tick->world, tick->end, tick->rules.gravity);
        if (predict_all(tick))
            return true;
        tick->end /= SHORTENING;
    }
    return false;
}

static void finish_tick(Tick *tick, double reached) {
    Faces *world = tick->world;
    OMP(parallel for if (world->faces.count >= FACES_WORTH_THREADS))
    for (size_t i = 0; i < world->faces.count; i++) {
        Face *face = &tick->faces[i];
        face_advance(face, reached, &tick->rules);
        face->time = 0;
        face->stamp = 0;
        face->moved_x = (float)face->position.x - world->grid.x.items[i];
        face->moved_y = (float)face->position.y - world->grid.y.items[i];
    }
    world->core.slowed = reached < TICK_SECONDS;
    world->core.clock += reached / TICK_SECONDS;
}

/* Faces that are near in the arena should be near in memory, and they drift apart only slowly. */
static void store_in_grid_order(Faces *world) {
    array_resize(&world->spare, world->faces.count);
    for (size_t slot = 0; slot < world->faces.count; slot++)
        world->spare.items[slot] = world->faces.items[world->grid.order.items[slot]];
    SWAP(FaceArray, world->faces, world->spare);
    world->indexed = 0;
}

void faces_tick(Faces *world, const FaceRules *rules) {
    world->contacts.count = 0;
    Tick tick = {world, world->faces.items, *rules, .end = TICK_SECONDS,
                 .allowed = face_work_allowed(world->faces.count)};
    finish_tick(&tick, begin_tick(&tick) ? run_events(&tick) : 0);
    world->work = tick.work;
    if (world->ticks++ % TICKS_PER_REORDER == 0)
        store_in_grid_order(world);
}
