/* No world makes a tick of the faces take long or eat the memory. These assert counts, never times. */
#include "harness/check.h"

#include "base/threads.h"
#include "sim/faces/faces_scratch.h"
#include "support/scenes.h"

static const FaceRules rules = {.density = true};

static size_t scratch_bytes(const Faces *world) {
    return (world->scratch->queue.heap.capacity + world->scratch->queue.waiting.capacity) * sizeof(Event) +
           (world->scratch->queue.next.capacity + world->scratch->pairs.a.capacity + world->scratch->pairs.b.capacity) *
               sizeof(uint32_t) +
           world->contacts.capacity * sizeof(Contact);
}

/* The last event may pass a limit by what two searches of the whole grid cost. */
static void check_bounded(const Faces *world) {
    size_t count = world->faces.count;
    FaceWork allowed = face_work_allowed(count, false);
    assert_true(world->core.slowed);
    assert_true(world->work.events <= allowed.events && world->contacts.count <= allowed.events);
    assert_below(world->work.queued, allowed.queued + 2 * count);
    assert_below(world->work.looks, allowed.looks + 2 * (count + world->scratch->grid.starts.count));
    assert_below(scratch_bytes(world), 120e6);
}

/* Ticks a world, and its twin with the faces in reverse order on more threads. Both must stop at one event. */
static void check_cut(Faces *world) {
    size_t count = world->faces.count;
    Faces twin = {0};
    for (size_t i = count; i-- > 0;)
        faces_add(&twin, world->faces.items[i]);
    threads_use(1);
    faces_tick(world, &rules);
    threads_use(3);
    faces_tick(&twin, &rules);
    threads_use(0);
    check_bounded(world);
    assert_above(world->core.clock, 0);
    assert_near(twin.core.clock, world->core.clock, 0);
    assert_memory_equal(&twin.work, &world->work, sizeof(FaceWork));
    Face *by_id = test_keep(memory_zeroed(count * sizeof(Face)));
    for (size_t i = 0; i < count; i++)
        by_id[twin.faces.items[i].id] = twin.faces.items[i];
    for (size_t i = 0; i < count; i++)
        assert_memory_equal(&world->faces.items[i], &by_id[world->faces.items[i].id], offsetof(Face, time));
    faces_free(&twin);
    faces_free(world);
}

/* The smallest faces, in a square so small that they share a cell or two of the grid. */
static void add_speck(Faces *world, uint32_t side, double speed) {
    Random random = {1};
    for (uint32_t row = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++)
            faces_add(world, (Face){.position = {3e-6 * column, 3e-6 * row},
                                    .velocity = vec2_scale(random_heading(&random), speed),
                                    .radius = MIN_RADIUS,
                                    .id = world->core.next_id,
                                    .density = 1});
}

TEST(weightless_giant_rattling_in_a_crowd_ends_its_tick_early) {
    Faces world = {.core.random = random_stream(1, STREAM_FACES)};
    faces_spawn(&world, &rules, (Vec2){0, 0}, (FaceRecipe){1e-12, 0.5, {1, 0.3}}, 1);
    assert_true(faces_fill(&world, &rules, (BounceCrowd){10000, 0.001, 0.1, 1, -1, 1}));
    check_cut(&world);
}

TEST(large_fast_crowd_records_a_bounded_number_of_contacts) {
    Faces world = {0};
    assert_true(faces_fill(&world, &rules, (BounceCrowd){40000, 0.003, 1e6, 1, -1, 1}));
    check_cut(&world);
}

TEST(speck_in_which_all_may_meet_takes_a_shorter_tick) {
    Faces world = {0};
    add_speck(&world, 70, 0.1);
    check_cut(&world);
}

TEST(speck_too_crowded_to_search_stands_still) {
    Faces world = {0};
    add_speck(&world, 300, 1000);
    faces_tick(&world, &rules);
    check_bounded(&world);
    assert_near(world.core.clock, 0, 0);
    faces_free(&world);
}
