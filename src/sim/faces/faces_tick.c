/* One tick of the faces: predict what will touch, then jump from event to event. */
#include "base/threads.h"
#include "sim/faces/face_bounce.h"
#include "sim/faces/faces_flow.h"
#include "sim/faces/faces_gas.h"
#include "sim/faces/faces_predict.h"
#include "sim/faces/faces_rest.h"

enum { TRIES = 3, SHORTENING = 32 }; /* of a tick whose first predictions alone are too much work */
enum { TICKS_PER_REORDER = 32, FACES_IN_CACHE = 20000 };

/* Less can meet in a shorter time, so a tick that cannot even be predicted is tried again shorter. */
static bool begin_tick(Tick *tick) {
    Faces *world = tick->world;
    for (int tries = 0; tries < TRIES; tries++) {
        world->work = (FaceWork){0};
        faces_index(world, tick->end, tick->rules.gravity);
        tick->may_rest = faces_settle(world, &tick->rules);
        if (tick_predict_all(tick))
            return true;
        tick->end /= SHORTENING;
    }
    return false;
}

static bool is_power_of_two(int64_t number) {
    return (number & (number - 1)) == 0;
}

static void note_collision(Contacts *contacts, const Face *a, const Face *b, Bounce bounce) {
    Vec2 normal = vec2_scale(vec2_sub(b->position, a->position), 1 / (a->radius + b->radius));
    Contact contact = contact_at(CONTACT_BODIES, vec3_from_vec2(vec2_add_scaled(a->position, normal, a->radius)),
                                 vec3_from_vec2(normal), bounce.closing + bounce.parting);
    contact.deepens[0] = is_power_of_two(a->generation);
    contact.deepens[1] = is_power_of_two(b->generation);
    array_push(contacts, contact_with(contact_with(contact, 0, a->id, a->radius), 1, b->id, b->radius));
}

static void note_wall(Contacts *contacts, const Face *face, Vec2 outward, Bounce bounce, uint32_t fixture) {
    Contact contact = contact_at(CONTACT_WALL, vec3_from_vec2(vec2_add_scaled(face->position, outward, face->radius)),
                                 vec3_from_vec2(outward), bounce.closing + bounce.parting);
    contact.fixture = fixture;
    array_push(contacts, contact_with(contact, 0, face->id, face->radius));
}

static void hit_side(Tick *tick, Face *face, Wall wall) {
    Faces *world = tick->world;
    if (wall == WALL_RIGHT && tick->right.velocity < 0 && piston_is_crushing(world, face, tick->now))
        piston_stall(&world->piston, &tick->right, tick->now);
    if (wall == WALL_RIGHT && world->piston.stalled &&
        face_wall_time(face, tick->rules.gravity, tick->right, &wall) > tick->now)
        return; /* it was predicted before the piston stalled */
    face_advance(face, tick->now, &tick->rules);
    Bounce bounce = face_bounce_off_wall(face, wall, tick->right.velocity, &tick->rules, &world->core.random);
    world->impulse += face_mass(face, &tick->rules) * (bounce.closing + bounce.parting);
    note_wall(&world->contacts, face, wall_outward(wall), bounce, 0);
}

static void hit_fixture(Tick *tick, Face *face, const Fixture *fixture) {
    face_advance(face, tick->now, &tick->rules);
    Vec2 normal = fixture_normal(fixture, face->position);
    Bounce bounce = face_bounce_off_fixture(face, normal, fixture_kick(fixture), &tick->rules);
    note_wall(&tick->world->contacts, face, vec2_scale(normal, -1), bounce, fixture->id);
}

static void hit_face(Tick *tick, uint32_t first, uint32_t second) {
    Face *a = &tick->faces[first], *b = &tick->faces[second];
    note_collision(&tick->world->contacts, a, b, face_collide(a, b, tick->now, &tick->rules));
    if (b->rest != FACE_ASLEEP)
        tick_predict(tick, second);
    if (a->rest != FACE_ASLEEP)
        tick_predict(tick, first);
}

/* Returns whether a face of this event was stuck. If so the event is void, and what follows has been predicted. */
static bool stop_stuck(Tick *tick, const Event *event) {
    bool a_stops = face_stop_if_stuck(&tick->faces[event->a], tick->now, &tick->rules, tick->may_rest);
    bool b_stops =
        is_face_index(event->b) && face_stop_if_stuck(&tick->faces[event->b], tick->now, &tick->rules, tick->may_rest);
    if (a_stops)
        tick_predict(tick, event->a);
    if (b_stops)
        tick_predict(tick, event->b);
    return a_stops || b_stops;
}

static void carry_out(Tick *tick, const Event *event) {
    if (face_rules_lose_energy(&tick->rules) && stop_stuck(tick, event))
        return;
    if (is_face_index(event->b)) {
        hit_face(tick, event->a, event->b);
        return;
    }
    Face *face = &tick->faces[event->a];
    if (event->b == LEAVES_RANGE)
        loose_grid_move(&tick->world->grid, event->a,
                        face_position_at(face, tick->now, face_pull(face, tick->rules.gravity)));
    else if (event->b >= FIRST_WALL)
        hit_side(tick, face, (Wall)(event->b - FIRST_WALL));
    else
        hit_fixture(tick, face, &tick->world->fixtures.items[event->b - FIRST_FIXTURE]);
    tick_predict(tick, event->a);
}

/* Events come in time order, from all over the arena, so in a large world each would wait on memory several times
 * over. Asking early for the faces of one that is soon to come, and for their cells, lets those waits overlap. */
static void fetch_ahead(const Tick *tick, size_t slice) {
    const Faces *world = tick->world;
    const Event *far = event_queue_glimpse(&world->queue, slice + 12),
                *soon = event_queue_glimpse(&world->queue, slice + 6);
    __builtin_prefetch(event_queue_glimpse(&world->queue, slice + 20));
    const uint32_t both[] = {far ? far->a : LEAVES_RANGE, far ? far->b : LEAVES_RANGE};
    for (size_t i = 0; i < COUNT_OF(both) && is_face_index(both[i]); i++) {
        tick_fetch_face(tick, both[i]);
        __builtin_prefetch(&tick->faces[both[i]].spin);
        __builtin_prefetch(&world->grid.places.items[both[i]]);
    }
    if (soon)
        loose_grid_fetch(&world->grid, soon->a);
}

/* Returns the time reached: the end, unless the work allowed ran out. */
static double run_events(Tick *tick) {
    EventQueue *queue = &tick->world->queue;
    size_t fetched = tick->world->faces.count > FACES_IN_CACHE ? 0 : SIZE_MAX;
    for (Event event; event_queue_pop(queue, &event);) {
        for (; fetched < queue->slice; fetched++)
            fetch_ahead(tick, fetched);
        if (tick->faces[event.a].stamp != event.stamp_a ||
            (is_face_index(event.b) && tick->faces[event.b].stamp != event.stamp_b))
            continue;
        if (faces_work_is_spent(tick->world))
            return tick->now;
        tick->world->work.events++;
        tick->now = event.time;
        carry_out(tick, &event);
    }
    return tick->end;
}

static void finish_flights(Tick *tick, double reached) {
    Faces *world = tick->world;
    /* Copies, which the stores below cannot be suspected of changing. */
    const FaceRules rules = tick->rules;
    const float *from_x = world->grid.x.items, *from_y = world->grid.y.items;
    Face *faces = tick->faces;
    OMP(parallel for firstprivate(rules) if (world->faces.count >= FACES_WORTH_THREADS))
    for (size_t i = 0; i < world->faces.count; i++) {
        Face *face = &faces[i];
        face_advance(face, reached, &rules);
        face->time = 0;
        face->stamp = 0;
        face->moved_x = (float)face->position.x - from_x[i];
        face->moved_y = (float)face->position.y - from_y[i];
    }
    if (tick->may_rest)
        world->impulse += faces_resting_weight(world, &tick->rules) * reached;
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
    world->impulse = 0;
    world->allowed = face_work_allowed(world->faces.count, face_rules_lose_energy(rules));
    faces_index_fixtures(world);
    Tick tick = {.world = world,
                 .faces = world->faces.items,
                 .rules = *rules,
                 .end = TICK_SECONDS,
                 .right = piston_begin_tick(world),
                 .has_solids = world->solids.strokes.count > 0};
    double reached = begin_tick(&tick) ? run_events(&tick) : 0;
    finish_flights(&tick, reached);
    piston_end_tick(world, tick.right, reached);
    if (world->ticks++ % TICKS_PER_REORDER == 0)
        store_in_grid_order(world);
    faces_flow(world, rules, reached);
}
