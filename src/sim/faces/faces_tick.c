/* One tick of the faces. */
#include "base/threads.h"
#include "sim/faces/faces_early.h"
#include "sim/faces/faces_events.h"
#include "sim/faces/faces_flow.h"
#include "sim/faces/faces_gas.h"
#include "sim/faces/faces_rest.h"

enum { TRIES = 3, SHORTENING = 32 }; /* of a tick whose first predictions alone are too much work */
enum { TICKS_PER_REORDER = 32, FACES_WORTH_PLAYING_EARLY = 500 };

static void prepare(Tick *tick) {
    Faces *world = tick->world;
    world->work = (FaceWork){0};
    world->log.lines.count = world->strips.count = 0;
    faces_index(world, tick->end, tick->rules.gravity);
    tick->may_rest = faces_settle(world, &tick->rules);
}

/* Less can meet in a shorter time, so a tick that cannot even be predicted is tried again shorter. */
static bool begin_tick(Tick *tick, BounceOrder order) {
    prepare(tick);
    if (order == ORDER_EARLY && early_suits(tick)) {
        if (early_play(tick))
            return true;
        prepare(tick);
    }
    for (int tries = 1; !tick_predict_all_but(tick, NO_LEVEL); tries++) {
        if (tries == TRIES)
            return false;
        tick->end /= SHORTENING;
        prepare(tick);
    }
    return true;
}

static void finish_flights(Faces *world, FaceRules rules, double reached) {
    const float *from_x = world->grid.x.items, *from_y = world->grid.y.items;
    Face *faces = world->faces.items;
    const size_t count = world->faces.count;
    OMP(for schedule(dynamic, 2048) nowait)
    for (size_t i = 0; i < count; i++) {
        Face *face = &faces[i];
        face_advance(face, reached, &rules);
        face->time = 0;
        face->stamp = 0;
        face->is_wedged = face->is_early = face->was_undone = false;
        face->moved_x = (float)face->position.x - from_x[i];
        face->moved_y = (float)face->position.y - from_y[i];
    }
}

/* Faces that are near in the arena should be near in memory, and they drift apart only slowly. */
static void store_in_grid_order(Faces *world) {
    array_resize(&world->spare, world->faces.count);
    OMP_PARALLEL(for if (world->faces.count >= FACES_WORTH_THREADS))
    for (size_t slot = 0; slot < world->faces.count; slot++)
        world->spare.items[slot] = world->faces.items[world->grid.order.items[slot]];
    SWAP(FaceArray, world->faces, world->spare);
    world->indexed = 0;
}

void faces_tick_with(Faces *world, const FaceRules *rules, BounceOrder order) {
    world->contacts.count = world->exits.count = 0;
    world->impulse = 0;
    world->core.slowed = false;
    world->allowed = face_work_allowed(world->faces.count, face_rules_lose_energy(rules));
    faces_index_fixtures(world);
    Tick tick = tick_of(world, rules);
    double reached = begin_tick(&tick, order) ? tick_run_events(&tick) : 0;
    world->core.slowed = reached < TICK_SECONDS;
    world->core.clock += reached / TICK_SECONDS;
    piston_end_tick(world, tick.right, reached);
    OMP_PARALLEL(if (world->faces.count >= FACES_WORTH_THREADS)) {
        OMP(single nowait)
        if (tick.logs)
            world->impulse = contact_log_sort(&world->log, &world->contacts);
        finish_flights(world, *rules, reached);
    }
    world->last_collision = tick_last_collision(&tick);
    if (world->may_be_resting)
        world->impulse += faces_resting_weight(world, rules) * reached;
    if (world->ticks++ % TICKS_PER_REORDER == 0)
        store_in_grid_order(world);
    faces_flow(world, rules, reached);
}

void faces_tick(Faces *world, const FaceRules *rules) {
    faces_tick_with(world, rules, world->faces.count >= FACES_WORTH_PLAYING_EARLY ? ORDER_EARLY : ORDER_OF_TIME);
}
