#include "sim/faces/faces_tick.h"

#include "base/threads.h"
#include "sim/faces/faces.h"
#include "sim/faces/faces_early.h"
#include "sim/faces/faces_events.h"
#include "sim/faces/faces_gas.h"
#include "sim/faces/faces_legs.h"
#include "sim/faces/faces_rest.h"
#include "sim/faces/faces_rotors.h"
#include "sim/faces/faces_scratch.h"
#include "sim/faces/faces_sides.h"
#include "sim/faces/faces_ties.h"

/* In one tick, for all sources together. Those that come too late wait for the next. */
#define MOST_LOOKS 5e6
#define LOOKS_PER_BIRTH 200

static void remove_the_gone(Faces *world) {
    for (size_t i = world->faces.count; i-- > 0;)
        if (world->faces.items[i].rest == FACE_GONE)
            faces_remove(world, &world->faces.items[i]);
}

/* Whether a new face would meet neither a side nor a fixture in its first `seconds`. */
static bool has_clear_flight(Faces *world, const Face *face, double gravity, double seconds, double *looks) {
    Wall wall;
    double soonest = face_wall_time(face, gravity, faces_sides(world), &wall);
    Indices *near = &world->scratch->near_fixtures;
    *looks += (double)stroke_grid_near(&world->scratch->fixture_grid,
                                       box_grown(face_path(face, 0, seconds, gravity), face->radius), near);
    for (size_t i = 0; i < near->count; i++) {
        const Fixture *fixture = &world->fixtures.items[near->items[i]];
        if (fixture_is_solid(fixture) && fixture_distance(fixture, face->position) < face->radius)
            return false;
        soonest = lesser(soonest, faces_meeting_time(world, fixture, face, gravity, seconds));
    }
    return soonest > seconds;
}

/* Makes a face that was due `age` seconds ago. It has flown for that long if it could, so that a stream is evenly
 * spaced whatever its rate. Returns false if something is in the way. It adds what it cost to `looks`. */
static bool give_birth(Faces *world, const FaceRules *rules, const Source *source, double age, double *looks) {
    double turn = lesser(source->spread, PI) * random_between(&world->core.random, -1, 1);
    Face face = {.position = source->at,
                 .velocity = vec2_turned(source->recipe.velocity, turn),
                 .radius = source->recipe.radius,
                 .id = world->core.next_id,
                 .density = source->recipe.density,
                 .generation = 1,
                 .spin = rules->spin_rate};
    if (has_clear_flight(world, &face, rules->gravity, age, looks))
        face_advance(&face, age, rules);
    /* A guess at the search for room, as its true cost depends on when the grid was built. */
    *looks += LOOKS_PER_BIRTH + (double)world->faces.count * square(face.radius);
    face.time = 0;
    face.moved_x = (float)(face.position.x - source->at.x);
    face.moved_y = (float)(face.position.y - source->at.y);
    if (world->faces.count >= MAX_BODIES ||
        faces_fit_under(world, rules, face.position, face.radius, FACES_TOUCHING) != BOUNCE_OK)
        return false;
    faces_add(world, face);
    return true;
}

static void run_sources(Faces *world, const FaceRules *rules, double seconds) {
    double looks = 0;
    for (size_t i = 0; i < world->scratch->sources.count; i++) {
        Source *source = &world->fixtures.items[world->scratch->sources.items[i]].source;
        source->wait -= seconds;
        while (source->left > 0 && source->wait < 0 && looks < MOST_LOOKS) {
            if (!give_birth(world, rules, source, -source->wait, &looks))
                break;
            source->left--;
            source->wait += 1 / source->rate;
        }
        source->wait = greater(source->wait, 0);
    }
}

/* Faces leave by drains and homes, and come from sources, after a tick that has lasted `seconds`. */
static void flow(Faces *world, const FaceRules *rules, double seconds) {
    if (world->exits.count > 0)
        remove_the_gone(world);
    run_sources(world, rules, seconds);
}

enum { TRIES = 3, SHORTENING = 32 }; /* of a tick whose first predictions alone are too much work */
enum { TICKS_PER_REORDER = 32, FACES_WORTH_PLAYING_EARLY = 500 };

static void prepare(Tick *tick) {
    Faces *world = tick->world;
    world->work = (FaceWork){0};
    world->scratch->log.lines.count = world->scratch->strips.count = 0;
    tick->may_rest = faces_settle(world, &tick->rules) || (tick->may_crush && tick->rules.gravity > 0);
    world->may_be_resting = tick->may_rest;
    legs_begin(tick);
}

/* Less can meet in a shorter time, so a tick that cannot even be predicted is tried again shorter. */
static bool begin_tick(Tick *tick, BounceOrder order) {
    prepare(tick);
    if (order == ORDER_EARLY && early_suits(tick)) {
        if (early_play(tick))
            return true;
        prepare(tick);
    }
    for (int tries = 1; !legs_predict_first(tick); tries++) {
        if (tries == TRIES)
            return false;
        tick->end /= SHORTENING;
        prepare(tick);
    }
    return true;
}

/* As far as rounding allows, which loses more of a faster flight. */
static inline bool is_inside(const Faces *world, const Face *face) {
    double slack = 1e-6 + 1e-12 * vec2_length(face->velocity) - face->radius;
    return fabs(face->position.x) <= faces_half(world).x + slack &&
           fabs(face->position.y) <= faces_half(world).y + slack;
}

static void finish_flights(const Tick *tick, double reached, size_t begin, size_t end) {
    const Faces *world = tick->world;
    const FaceRules rules = tick->rules;
    const float *from_x = (tick->legs > 1 ? world->scratch->began_x : world->scratch->grid.x).items;
    const float *from_y = (tick->legs > 1 ? world->scratch->began_y : world->scratch->grid.y).items;
    Face *faces = world->faces.items;
    for (size_t i = begin; i < end; i++) {
        Face *face = &faces[i];
        INVARIANT(face->id < world->core.next_id && face->radius > 0);
        face_advance(face, reached, &rules);
        face->time = 0;
        face->stamp = 0;
        face->may_doze = face->is_wedged = face->is_early = face->was_undone = face->was_tugged = false;
        INVARIANT(face->rest == FACE_GONE || world->is_open || is_inside(world, face));
        face->moved_x = (float)face->position.x - from_x[i];
        face->moved_y = (float)face->position.y - from_y[i];
    }
}

/* Far out, floats are too coarse to tell a move from the two ends of it. */
static void note_distant_moves(Faces *world, double gravity, double reached) {
    for (size_t i = 0; i < world->faces.count; i++) {
        Face *face = &world->faces.items[i];
        if (faces_is_over_the_horizon(world, i)) {
            face->moved_x = (float)(face->velocity.x * reached);
            face->moved_y = (float)((face->velocity.y + gravity * reached / 2) * reached);
        }
    }
}

/* The first job sorts the contacts, and each of the others moves a block of faces. */
static void finish_tick(const Tick *tick, double reached) {
    enum { BLOCK = 2048 };
    Faces *world = tick->world;
    const size_t count = world->faces.count, blocks = (count + BLOCK - 1) / BLOCK;
    OMP_FOR_IF(
        count >= FACES_WORTH_THREADS, schedule(dynamic), for (size_t job = 0; job <= blocks; job++) {
            if (job > 0)
                finish_flights(tick, reached, (job - 1) * BLOCK, job < blocks ? job * BLOCK : count);
            else if (tick->logs)
                world->impulse = contact_log_sort(&world->scratch->log, &world->contacts);
        })
}

static void follow_with_ties(Faces *world, const uint32_t *order) {
    Indices *new_indices = &world->scratch->new_indices;
    array_resize(new_indices, world->faces.count);
    for (uint32_t slot = 0; slot < world->faces.count; slot++)
        new_indices->items[order[slot]] = slot;
    FOR_EACH (Tie, tie, &world->ties)
        for (int end = 0; end < 2 && tie->ends[end] != NO_BODY; end++)
            tie->ends[end] = new_indices->items[tie->ends[end]];
}

/* Faces that are near in the arena should be near in memory, and they drift apart only slowly. */
static void store_in_grid_order(Faces *world) {
    array_resize(&world->scratch->spare, world->faces.count);
    OMP_FOR_IF(
        world->faces.count >= FACES_WORTH_THREADS, schedule(static),
        for (size_t slot = 0; slot < world->faces.count; slot++) {
            world->scratch->spare.items[slot] = world->faces.items[world->scratch->grid.order.items[slot]];
        })
    SWAP(FaceArray, world->faces, world->scratch->spare);
    world->indexed = 0;
    if (world->ties.count > 0)
        follow_with_ties(world, world->scratch->grid.order.items);
}

void faces_tick_with(Faces *world, const FaceRules *rules, BounceOrder order) {
    world->contacts.count = world->exits.count = 0;
    world->impulse = 0;
    world->core.slowed = world->core.halted = false;
    faces_follow_sides(world, rules);
    world->allowed = face_work_allowed(world->faces.count, face_rules_lose_energy(rules) || world->ties.count > 0);
    faces_index_fixtures(world);
    if (!rules->stick)
        faces_unstick(world, NULL);
    rotors_begin_tick(world);
    Tick tick = tick_of(world, rules);
    if (tick.has_ties)
        tension_begin(&world->scratch->tension, world->faces.items, world->faces.count, &world->ties);
    double reached = begin_tick(&tick, order) ? tick_run_events(&tick) : 0;
    INVARIANT(reached >= 0 && reached <= TICK_SECONDS);
    world->core.slowed = reached < TICK_SECONDS && !world->core.halted;
    world->core.clock += reached / TICK_SECONDS;
    piston_end_tick(world, tick.sides, reached);
    rotors_end_tick(world, reached);
    finish_tick(&tick, reached);
    if (world->is_open)
        note_distant_moves(world, rules->gravity, reached);
    world->last_collision = tick_last_collision(&tick);
    faces_drop_torn_bonds(world);
    if (world->may_be_resting)
        world->impulse += faces_resting_weight(world, rules) * reached;
    if (world->piston.load > 0 && !world->is_open)
        piston_yield(world, rules, tick.pushed, reached);
    if (world->ticks++ % TICKS_PER_REORDER == 0)
        store_in_grid_order(world);
    flow(world, rules, reached);
    if (rules->thermostat > 0)
        faces_heat(world, rules, rules->thermostat);
}

void faces_tick(Faces *world, const FaceRules *rules) {
    faces_tick_with(world, rules, world->faces.count >= FACES_WORTH_PLAYING_EARLY ? ORDER_EARLY : ORDER_OF_TIME);
}
