/* A tick whose bounces are played early, against the same tick in the order of time. */
#include "base/threads.h"
#include "sim/faces/faces_scratch.h"
#include "unit/faces_rig.h"

static Faces plain, shuffled;

static void free_both(void) {
    faces_free(&plain);
    faces_free(&shuffled);
    plain = shuffled = (Faces){0};
}

static void assert_same_worlds(void) {
    for (size_t i = 0; i < world.faces.count; i++) { /* a tick in several legs leaves them in another order */
        const Face *ours = &world.faces.items[i], *expected = &plain.faces.items[i];
        assert_memory_equal(ours, ours->id == expected->id ? expected : faces_find(&plain, ours->id), sizeof(Face));
    }
    assert_near(world.impulse, plain.impulse, 0);
    assert_near(world.core.clock, plain.core.clock, 0);
    for (int i = 0; i < 2; i++) {
        const Collider *ours = &world.last_collision.bodies[i];
        const Collider *expected = &plain.last_collision.bodies[plain.last_collision.bodies[0].id != ours->id];
        assert_int_equal(ours->id, expected->id);
        for (int when = 0; when < 2; when++)
            assert_vec3(ours->velocity[when], expected->velocity[when].x, expected->velocity[when].y, 0, 0);
    }
    assert_int_equal(world.contacts.count, plain.contacts.count);
    for (size_t i = 0; i < world.contacts.count; i++) { /* either of two faces may be named first */
        const Contact *ours = &world.contacts.items[i], *expected = &plain.contacts.items[i];
        assert_int_equal(ours->ids[0] ^ ours->ids[1], expected->ids[0] ^ expected->ids[1]);
        assert_near(ours->strength, expected->strength, 0);
    }
}

/* The work that is counted decides where a tick is cut short, so it must not depend on threads or on memory's order. */
static void assert_same_work_when_shuffled(void) {
    int threads = threads_count();
    threads_use(1);
    faces_tick_with(&shuffled, &rules, ORDER_EARLY);
    threads_use(threads);
    assert_int_equal(world.work.events, shuffled.work.events);
    assert_int_equal(world.work.queued, shuffled.work.queued);
    assert_int_equal(world.work.looks, shuffled.work.looks);
}

typedef struct {
    double contacts, early, undone;
    double undone_later; /* of a face that had bounced early before */
} Played;

static void count_bounces(Played *played, const Strip *strip) {
    played->early += (double)strip->bounces.count;
    for (size_t i = 0; i < strip->bounces.count; i++) {
        bool is_undone = world.scratch->log.lines.items[strip->first_line + i].is_struck_out;
        played->undone += is_undone;
        played->undone_later += is_undone && strip->bounces.items[i].before[0].time > 0;
    }
}

static Played compare(int ticks) {
    Played played = {0};
    free_both();
    test_finally(free_both);
    faces_copy(&plain, &world);
    faces_copy(&shuffled, &world);
    for (size_t i = 0, count = world.faces.count; i < count / 2; i++)
        SWAP(Face, shuffled.faces.items[i], shuffled.faces.items[count - 1 - i]);
    for (int tick = 0; tick < ticks; tick++) {
        faces_tick_with(&world, &rules, ORDER_EARLY);
        faces_tick_with(&plain, &rules, ORDER_OF_TIME);
        assert_same_worlds();
        assert_same_work_when_shuffled();
        played.contacts += (double)world.contacts.count;
        for (size_t i = 0; i < world.scratch->strips.count; i++)
            count_bounces(&played, &world.scratch->strips.all.items[i]);
    }
    return played;
}

static void fill_to_cover(size_t count, double cover, double radii_a_tick) {
    double radius = sqrt(cover * 4 / PI / (double)count);
    fill(count, radius, radii_a_tick * radius * TICKS_PER_SECOND);
}

TEST(early_bounces_give_the_bits_and_the_contacts_of_the_order_of_time) {
    for (int trial = 0; trial < 8; trial++) {
        begin(trial % 2 ? 0.05 : 0, 1);
        threads_use(1 + trial % 3);
        rules.spin = rules.density = true;
        rules.rough = trial == 2;
        rules.wall_temperature = trial == 4 ? 1e-6 : 0;
        for (int i = 0; trial >= 5 && i < 20; i++) {
            add_peg(0.1 * i - 0.97, 0.03 * i - 0.3, 0.02, 0);
            add_wall(0.1 * i - 0.95, 0.5, 0.1 * i - 0.9, 0.7);
        }
        fill_to_cover(trial == 1 ? 24000 : 12000, trial == 3 ? 0.65 : 0.3, 0.2);
        for (size_t i = 0; trial == 6 && i < world.faces.count; i += 3)
            world.faces.items[i].radius /= 6;
        Played played = compare(24);
        assert_above(played.early, 0.3 * played.contacts);
        assert_above(played.undone, 0);
    }
}

/* A face bounces 0.2 times a tick, so one bounce in five is not the first for both of its faces. */
TEST(queue_of_a_gas_gets_few_of_its_bounces) {
    begin(0, 1);
    fill_to_cover(12000, 0.3, 0.25);
    Played played = compare(10);
    assert_above(played.early - played.undone, 0.93 * played.contacts);
}

TEST(drains_take_the_same_faces_with_early_bounces) {
    begin(0, 1);
    fill_to_cover(1500, 0.2, 1);
    faces_add_fixture(&world, (Fixture){.kind = FIXTURE_DRAIN, .region = {{{0, -1}, {0.001, 1}}, "slit"}});
    assert_above(compare(40).early, 1000);
    assert_int_equal(world.faces.count, plain.faces.count);
    assert_below(world.faces.count, 1400);
}

/* Fast faces of all weights and sizes leave their cells, and overtake many a bounce that was played early. */
TEST(early_bounces_that_do_not_come_about_are_undone) {
    double undone = 0, undone_later = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        Random random = random_stream(seed, 7);
        begin(seed % 3 ? 0 : 20, 1);
        rules.spin = rules.density = true;
        rules.rough = seed % 4 == 1;
        fill_to_cover(20 + 9 * seed, random_between(&random, 0.05, 0.6), exp(random_between(&random, -1, 1.5)));
        for (size_t i = 0; i < world.faces.count; i++) {
            world.faces.items[i].density = exp(random_between(&random, -2, 2));
            world.faces.items[i].radius *= seed % 2 ? exp(-random_between(&random, 0, 2.5)) : 1;
        }
        Played played = compare(12);
        undone += played.undone;
        undone_later += played.undone_later;
    }
    assert_above(undone, 1000);
    assert_above(undone_later, 500);
}

/* Rows and columns of touching faces, struck from every side at once, so that hundreds of bounces share an instant. */
TEST(early_bounces_keep_their_turn_among_those_of_one_instant) {
    const double radius = 1.0 / 128;
    for (uint64_t seed = 0; seed < 12; seed++) {
        Random random = random_stream(seed, 8);
        begin(0, 1);
        for (int i = 0; i < 900; i++) {
            int cell = i * 77 % 900, column = cell % 30, row = cell / 30;
            double apart = (seed % 2 ? 2 : 2.125) * radius, speed = seed % 3 ? 0.25 : 1;
            double up = floor(random_between(&random, 0, 3)) - 1, right = floor(random_between(&random, 0, 3)) - 1;
            add(column * apart, row * apart, radius, speed * right, speed * up);
        }
        assert_above(compare(4).early, 50);
    }
}

/* Newton's cradle: news crosses the whole arena in one tick. */
TEST(blow_passes_along_a_row_from_an_early_bounce) {
    const double radius = 0.002, gap = 1e-6;
    const int length = 192;
    begin(0, 1);
    for (int i = 0; i < length; i++)
        assert_int_equal(add(0.3, 0.01 + (i + 1 - length) * (2 * radius + gap), radius, 0, i == 0 ? 0.03 : 0),
                         BOUNCE_OK);
    assert_near(compare(1).early, STRIP_ROUNDS, 0);
    assert_near(face((uint32_t)length - 1)->velocity.y, 0.03, 1e-15);
}

TEST(tick_that_is_cut_short_takes_back_the_bounces_that_it_has_not_reached) {
    begin(0, 1);
    fill_to_cover(3000, 0.3, 0.25);
    world.faces.items[1500].velocity = (Vec2){9e5, 1e5};
    world.faces.items[1500].density = 1e6;
    rules.density = true;
    faces_tick_with(&world, &rules, ORDER_EARLY);
    assert_true(world.core.slowed);
    int64_t hits = 0, pairs = 0;
    for (size_t i = 0; i < world.faces.count; i++)
        hits += world.faces.items[i].generation - 1;
    for (size_t i = 0; i < world.contacts.count; i++)
        pairs += world.contacts.items[i].kind == CONTACT_BODIES;
    assert_int_equal(hits, 2 * pairs);
    assert_true(world.scratch->strips.count > 0 && world.scratch->strips.all.items[0].bounces.count > 0);
    for (size_t i = 0; i < world.scratch->strips.all.items[0].bounces.count; i++)
        assert_true(world.scratch->log.lines.items[i].is_struck_out ||
                    world.scratch->log.lines.items[i].when.time <= world.core.clock * TICK_SECONDS);
}
