#include "sim/faces/faces_events.h"

#include "base/threads.h"
#include "sim/faces/face.h"
#include "sim/faces/faces_early.h"
#include "sim/faces/faces_gas.h"
#include "sim/faces/faces_legs.h"
#include "sim/faces/faces_predict.h"
#include "sim/faces/faces_rest.h"
#include "sim/faces/faces_rotors.h"
#include "sim/faces/faces_tension.h"

/* Asking memory early for what the next events will need. No result depends on it.
 *
 * Events come in time order, from all over the arena, so each would wait on memory three times over: for its faces, for
 * their cells, and for the courses in those. So the events that are soon to come go through those three stages. */

enum { FETCHING_STAGES = 3, FETCHING_STAGE_LENGTH = 3, FETCHING_LENGTH = FETCHING_STAGES * FETCHING_STAGE_LENGTH };

/* A ring, with one event of each slice of the queue. */
typedef struct {
    size_t slices[FETCHING_LENGTH]; /* SIZE_MAX when there are no more */
    uint32_t faces[FETCHING_LENGTH][2];
    size_t oldest;
} Fetching;

enum { FACES_IN_CACHE = 16000 };

static Fetching fetching_begin(const Faces *world) {
    return (Fetching){.slices = {world->faces.count > FACES_IN_CACHE ? 0 : SIZE_MAX}};
}

/* Of the event that was taken up so many before the one that is next. */
static size_t place_before(const Fetching *fetching, size_t back) {
    return (fetching->oldest + FETCHING_LENGTH - back) % FETCHING_LENGTH;
}

static void fetching_take_next(Fetching *fetching, const Faces *world) {
    const EventQueue *queue = &world->scratch->queue;
    const LooseGrid *grid = &world->scratch->grid;
    loose_grid_fetch_courses(grid, fetching->faces[place_before(fetching, 2 * (size_t)FETCHING_STAGE_LENGTH)]);
    loose_grid_fetch_cells(grid, fetching->faces[place_before(fetching, FETCHING_STAGE_LENGTH)]);
    size_t last = fetching->slices[place_before(fetching, 1)], place = fetching->oldest;
    fetching->oldest = (place + 1) % FETCHING_LENGTH;
    fetching->slices[place] =
        last == SIZE_MAX ? SIZE_MAX : event_queue_next_slice(queue, last > queue->slice ? last : queue->slice);
    if (fetching->slices[place] == SIZE_MAX)
        return;
    const Event *event = event_queue_glimpse(queue, fetching->slices[place]);
    for (size_t side = 0; side < 2; side++) {
        uint32_t face = fetching->faces[place][side] = side == 1 && is_face_index(event->b) ? event->b : event->a;
        face_fetch(&world->faces.items[face]);
        __builtin_prefetch(&grid->cells.items[face]);
        __builtin_prefetch(&grid->places.items[face]);
    }
}

static inline void fetching_keep_ahead(Fetching *fetching, const Faces *world) {
    while (fetching->slices[fetching->oldest] <= world->scratch->queue.slice)
        fetching_take_next(fetching, world);
}

static void note_wall(Contacts *contacts, const Face *face, Vec2 outward, Bounce bounce, uint32_t fixture) {
    Contact *contact =
        contacts_add(contacts, CONTACT_WALL, vec3_from_vec2(vec2_add_scaled(face->position, outward, face->radius)),
                     vec3_from_vec2(outward), bounce.closing + bounce.parting);
    contact_name(contact, 0, face->id, face->radius);
    contact->fixture = fixture;
}

/* A face that lies or leans on something does so in little bounces, no faster than gravity makes it in a tick or two.
 */
static bool is_a_blow(const Tick *tick, Bounce bounce, Vec2 normal) {
    const double gentlest = 1e-4;
    return bounce.closing > gentlest + tick->rules.gravity * TICK_SECONDS * (0.25 + 2 * fabs(normal.y));
}

static void hit_side(Tick *tick, Face *face, Wall wall) {
    Faces *world = tick->world;
    if (wall == WALL_RIGHT && tick->sides.velocity < 0 && faces_is_crushing(world, face, tick->now))
        piston_stall(&world->piston, &tick->sides, tick->now);
    if (wall == WALL_RIGHT && world->piston.stalled &&
        face_wall_time(face, tick->rules.gravity, tick->sides, &wall) > tick->now)
        return; /* it was predicted before the piston stalled */
    face_advance(face, tick->now, &tick->rules);
    Bounce bounce;
    bool may_be_wedged = face_bounces(face) >= WEDGE_BOUNCES && (wall != WALL_RIGHT || tick->sides.velocity == 0);
    if (!may_be_wedged ||
        !face_bounce_if_wedged(tick, face, touch_of_side(wall, tick->sides, face->position, face->radius), &bounce))
        bounce = face_bounce_off_wall(face, wall, tick->sides.velocity, &tick->rules, &world->core.random);
    double impulse = face_mass(face, &tick->rules) * (bounce.closing + bounce.parting);
    world->impulse += impulse;
    tick->pushed += wall == WALL_RIGHT ? impulse : 0;
    note_wall(&world->contacts, face, wall_outward(wall), bounce, 0);
    if (tick->rules.halts_at_landing && wall == WALL_FLOOR)
        world->core.halted = is_a_blow(tick, bounce, wall_outward(wall));
}

/* For a face whose centre is just entering a drain or its home. It stays in the array until the tick ends. */
static void let_out(Faces *world, Face *face, Fixture *region) {
    array_push(&world->exits, (FaceExit){*face, region->id});
    region->region.drained += region->kind == FIXTURE_DRAIN;
    face->rest = FACE_GONE;
}

static Bounce bounce_off(Tick *tick, Face *face, const Fixture *fixture, Vec2 normal) {
    Bounce bounce;
    if (fixture_is_turning(fixture))
        return face_bounce_off_rotor(face, &fixture->rotor, normal, &tick->rules);
    if (face_bounces(face) >= WEDGE_BOUNCES &&
        face_bounce_if_wedged(tick, face, (FaceTouch){fixture_shape(fixture, face->position), normal, 0, fixture},
                              &bounce))
        return bounce;
    if (fixture->kind == FIXTURE_ARC)
        return face_bounce_off_curve(face, normal, arc_curvature_for(&fixture->arc, face), &tick->rules);
    return face_bounce_off_fixture(face, normal, fixture_kick(fixture), &tick->rules);
}

static void hit_fixture(Tick *tick, Face *face, Fixture *fixture) {
    if (fixture_is_turning(fixture) && faces_is_crushing(tick->world, face, tick->now))
        rotor_stall(tick, &fixture->rotor);
    face_advance(face, tick->now, &tick->rules);
    if (fixture_is_region(fixture)) {
        let_out(tick->world, face, fixture);
        return;
    }
    INVARIANT(fixture_is_solid(fixture));
    Vec2 normal;
    if (!fixture_is_rotor(fixture)) {
        normal = fixture_contact_normal(fixture, face);
    } else if (!rotor_strikes(&fixture->rotor, face, &normal)) {
        face_count_tug(face, tick->rules.gravity);
        return;
    }
    Bounce bounce = bounce_off(tick, face, fixture, normal);
    note_wall(&tick->world->contacts, face, vec2_scale(normal, -1), bounce, fixture->id);
}

/* A face that sleeps through a blow hands it on to whatever bears its weight. */
static Bounce collide_with_sleeper(Tick *tick, uint32_t first, uint32_t second) {
    Face *faces = tick->faces;
    uint32_t sleeper = faces[first].rest == FACE_ASLEEP ? first : second;
    const Face *other = &faces[first ^ second ^ sleeper];
    double rise = face_velocity_at(other, tick->now, face_pull(other, tick->rules.gravity)).y;
    Bounce bounce = face_collide(&faces[first], &faces[second], tick->now, &tick->rules);
    if (faces[sleeper].rest == FACE_ASLEEP)
        tick->world->impulse +=
            faces_floor_share(tick->world, sleeper) * face_mass(other, &tick->rules) * (other->velocity.y - rise);
    return bounce;
}

/* Two faces that are stuck together have had their collision. They only keep each other out. */
static void press_together(Tick *tick, uint32_t first, uint32_t second) {
    collide_with_sleeper(tick, first, second);
    tick->faces[first].generation--;
    tick->faces[second].generation--;
    tick_predict_both(tick, first, second);
}

static void hit_face(Tick *tick, uint32_t first, uint32_t second) {
    Face *a = &tick->faces[first], *b = &tick->faces[second];
    if (tick->rules.stick && ties_are_stuck(tick, first, second)) {
        press_together(tick, first, second);
        return;
    }
    tick->last_pair.before[0] = *a;
    tick->last_pair.before[1] = *b;
    tick->last_pair.time = tick->now;
    Bounce bounce = a->rest == FACE_ASLEEP || b->rest == FACE_ASLEEP ? collide_with_sleeper(tick, first, second)
                                                                     : face_collide(a, b, tick->now, &tick->rules);
    INVARIANT(a != b && !tick->rules.ghosts && isfinite(bounce.closing + bounce.parting));
    Contacts *contacts = &tick->world->contacts;
    array_reserve(contacts, contacts->count + 1);
    Vec2 normal = vec2_scale(vec2_sub(b->position, a->position), 1 / (a->radius + b->radius));
    face_set_contact(&contacts->items[contacts->count++], a, b, vec2_add_scaled(a->position, normal, a->radius), normal,
                     bounce.closing + bounce.parting);
    if (tick->rules.halts_at_collision)
        tick->world->core.halted = is_a_blow(tick, bounce, normal);
    if (tick->rules.stick)
        ties_stick(tick, first, second);
    tick_predict_both(tick, first, second);
}

/* Returns whether a face of this event was stuck. If so the event is void, and what follows has been predicted. */
static bool stop_stuck(Tick *tick, const Event *event) {
    bool a_stops = face_stop_if_stuck(tick, &tick->faces[event->a]);
    bool b_stops = is_face_index(event->b) && face_stop_if_stuck(tick, &tick->faces[event->b]);
    if (a_stops)
        tick_predict(tick, event->a);
    if (b_stops)
        tick_predict(tick, event->b);
    return a_stops || b_stops;
}

static bool is_of_an_arc(const Tick *tick, const Event *event) {
    return event->b >= FIRST_FIXTURE && event->b < FIRST_WALL &&
           tick->world->fixtures.items[event->b - FIRST_FIXTURE].kind == FIXTURE_ARC;
}

/* A wedged face that meets a wall is only making tiny hops on its way. Faces that lose no energy are stuck only in a
 * stack that reaches from wall to wall, or against one. Where they can be crushed, any face may be, though one that is
 * wedged between two arcs needs many hops to get round them. */
static bool may_be_stuck(const Tick *tick, const Event *event) {
    enum { BOUNCES_ROUND_A_BEND = 8000 };
    const Face *a = &tick->faces[event->a];
    if (tick->may_crush)
        return event->b != LEAVES_RANGE &&
               (!a->is_wedged || !is_of_an_arc(tick, event) || face_bounces(a) >= BOUNCES_ROUND_A_BEND);
    if (!is_face_index(event->b))
        return face_rules_lose_energy(&tick->rules) && !a->is_wedged;
    const Face *b = &tick->faces[event->b];
    bool is_stack = (a->is_wedged && b->is_wedged) || a->rest == FACE_ASLEEP || b->rest == FACE_ASLEEP;
    return face_rules_lose_energy(&tick->rules) || (tick->may_rest && is_stack);
}

static void carry_out(Tick *tick, const Event *event) {
    if (may_be_stuck(tick, event) && stop_stuck(tick, event))
        return;
    if (is_face_index(event->b)) {
        hit_face(tick, event->a, event->b);
        return;
    }
    Face *face = &tick->faces[event->a];
    if (event->b == LEAVES_RANGE)
        loose_grid_move(&tick->world->scratch->grid, event->a,
                        face_position_at(face, tick->now, face_pull(face, tick->rules.gravity)));
    else if (event->b >= FIRST_WALL)
        hit_side(tick, face, (Wall)(event->b - FIRST_WALL));
    else
        hit_fixture(tick, face, &tick->world->fixtures.items[event->b - FIRST_FIXTURE]);
    if (face->rest != FACE_GONE)
        tick_predict(tick, event->a);
}

static void log_contact(Tick *tick) {
    array_push(&tick->world->scratch->log.lines, (Logged){tick->reached, tick->world->impulse, false});
    tick->world->impulse = 0;
}

/* For a face with early bounces, any of its flights may be the one that is meant. */
static inline bool is_overtaken(const Face *face, uint32_t version) {
    return (face_version(face) != version && !face->is_early) || face->rest == FACE_GONE;
}

static void play(Tick *tick, const Event *event, bool is_early) {
    INVARIANT(event->time >= tick->now && event->time <= tick->end);
    tick->now = event->time;
    if (instant_is_before(tick->reached, (Instant){event->time, event->rank}))
        tick->reached = (Instant){event->time, event->rank};
    if (is_early && !early_lets_happen(tick, event))
        return;
    tick->world->work.events++;
    carry_out(tick, event);
    if (tick->has_ties)
        ties_follow(tick, event);
    if (tick->logs && tick->world->scratch->log.lines.count < tick->world->contacts.count)
        log_contact(tick);
}

typedef enum { PLAYED_A_BATCH, PLAYED_THE_LEG, PLAYED_ALL_IT_MAY } Played;

/* It is apart from its caller so that giving way costs this loop nothing. */
__attribute__((noinline)) static Played run_some_events(Tick *tick, Fetching *fetching) {
    enum { BATCH = 2048 };
    EventQueue *queue = &tick->world->scratch->queue;
    for (int i = 0; i < BATCH; i++) {
        Event event;
        if (leg_is_overfull(tick))
            return PLAYED_THE_LEG;
        if (!event_queue_pop(queue, &event)) {
            if (tick->may_crush && faces_work_is_spent(tick->world)) /* it may lack predictions */
                return PLAYED_ALL_IT_MAY;
            tick->now = tick->leg.end;
            return tick->now < tick->end ? PLAYED_THE_LEG : PLAYED_ALL_IT_MAY;
        }
        fetching_keep_ahead(fetching, tick->world);
        const Face *a = &tick->faces[event.a], *b = is_face_index(event.b) ? &tick->faces[event.b] : a;
        bool pulls = is_of_ties(event.b);
        if (pulls ? !ties_are_due(tick, &event) : is_overtaken(a, event.stamp_a) || is_overtaken(b, event.stamp_b))
            continue;
        if (faces_work_is_spent(tick->world)) {
            early_undo_rest(tick);
            return PLAYED_ALL_IT_MAY;
        }
        if (pulls)
            ties_pull(tick, &event);
        else
            play(tick, &event, a->is_early || b->is_early);
        if (tick->world->core.halted)
            return PLAYED_ALL_IT_MAY;
    }
    return PLAYED_A_BATCH;
}

double tick_run_events(Tick *tick) {
    Played played;
    do {
        Fetching fetching = fetching_begin(tick->world);
        if (tick->has_ties)
            ties_begin_leg(tick);
        do {
            threads_give_way();
            played = run_some_events(tick, &fetching);
        } while (played == PLAYED_A_BATCH);
    } while (played == PLAYED_THE_LEG && legs_begin_next(tick));
    return tick->now;
}

Tick tick_of(Faces *world, const FaceRules *rules) {
    bool has_ties = world->ties.count > 0 || (rules->stick && world->faces.count > 1);
    return (Tick){.world = world,
                  .faces = world->faces.items,
                  .rules = *rules,
                  .end = TICK_SECONDS,
                  .sides = piston_begin_tick(world),
                  .has_fixtures = world->scratch->fixture_grid.strokes.count > 0,
                  .has_ties = has_ties,
                  .may_crush = has_ties || world->scratch->rotors.count > 0};
}

/* It is played again from the two faces as they were, which costs a tick less than noting the outcome of each. */
Collision tick_last_collision(Tick *tick) {
    const Faces *world = tick->world;
    size_t last = world->contacts.count;
    while (last > 0 && world->contacts.items[last - 1].kind != CONTACT_BODIES)
        last--;
    if (last == 0)
        return (Collision){0};
    Face *pair = tick->last_pair.before;
    if (tick->logs)
        early_recall(tick, world->scratch->log.order.items[last - 1].item, pair, &tick->last_pair.time);
    Collision collision = {true, tick->rules.rough, {{0}}};
    for (int i = 0; i < 2; i++) {
        Vec2 velocity = face_velocity_at(&pair[i], tick->last_pair.time, face_pull(&pair[i], tick->rules.gravity));
        collision.bodies[i] = (Collider){
            pair[i].id, face_mass(&pair[i], &tick->rules), pair[i].radius, {vec3_from_vec2(velocity)}, {pair[i].spin}};
    }
    face_collide(&pair[0], &pair[1], tick->last_pair.time, &tick->rules);
    for (int i = 0; i < 2; i++) {
        collision.bodies[i].velocity[1] = vec3_from_vec2(pair[i].velocity);
        collision.bodies[i].spin[1] = pair[i].spin;
    }
    return collision;
}
