/* Every contact of a tick is reported, with the ids of its bodies. */
#include "harness/check.h"

#include "base/threads.h"
#include "sim/balls/balls.h"
#include "sim/boids/boids_step.h"
#include "sim/spheres/spheres_tick.h"
#include "support/scenes.h"

TEST(contacts_account_for_every_generation_gained) {
    enum { COUNT = 3000 };
    Faces world;
    scene_of_faces(&world, COUNT);
    int64_t *hits = test_keep(memory_zeroed(COUNT * sizeof *hits));
    for (int tick = 0; tick < 20; tick++) {
        faces_tick(&world, &(FaceRules){.density = true});
        for (size_t i = 0; i < world.contacts.count; i++)
            for (int side = 0; side < 2 && world.contacts.items[i].kind == CONTACT_BODIES; side++)
                hits[world.contacts.items[i].ids[side]]++;
    }
    assert_above(world.contacts.count, 200);
    for (size_t i = 0; i < COUNT; i++)
        assert_int_equal(world.faces.items[i].generation, 1 + hits[world.faces.items[i].id]);
    faces_free(&world);
}

static void check_one_pair(const Contacts *contacts, uint32_t left, uint32_t right) {
    assert_int_equal(contacts->count, 1);
    const Contact *contact = &contacts->items[0];
    bool in_order = contact->ids[0] == left;
    assert_true(contact->kind == CONTACT_BODIES && contact->ids[!in_order] == left && contact->ids[in_order] == right);
    assert_vec3(contact_normal(contact), in_order ? 1 : -1, 0, 0, 1e-6);
}

TEST(balls_and_spheres_name_the_pair_that_met) {
    Balls balls = {.radius = 10};
    const Ball row[] = {{{0, 50, 0}, {0, 0, 1}}, {{-10.5, 0, 0}, {1, 0, 0}}, {{10.5, 0, 0}, {-1, 0, 0}}};
    for (size_t i = 0; i < COUNT_OF(row); i++)
        array_push(&balls.balls, row[i]);
    balls_tick(&balls, &(BallRules){.speed = 1});
    check_one_pair(&balls.contacts, 1, 2);
    balls_free(&balls);

    Spheres spheres = {.radius = 0.1};
    spheres_add(&spheres, 7, (Vec3){-0.105, 0, 0}, (Vec3){1, 0, 0}, 0.1);
    spheres_add(&spheres, 4, (Vec3){0.105, 0, 0}, (Vec3){-1, 0, 0}, 0.1);
    spheres_tick(&spheres, &(SphereRules){.restitution = 1});
    check_one_pair(&spheres.contacts, 7, 4);
    spheres_free(&spheres);
}

TEST(meal_goes_to_the_first_boid_in_reach) {
    Boids world = {.model = {.size = 0.01, .mass = 1, .damping = 1, .dt = TICK_SECONDS}};
    const Boid flock[] = {{{0.3, 0, 0}}, {{0.015, 0, 0}}, {{-0.001, 0, 0}}};
    for (size_t i = 0; i < COUNT_OF(flock); i++)
        array_push(&world.boids, flock[i]);
    array_push(&world.food, (Food){0});
    BoidRules rules = boid_rules_plain();
    assert_true(boids_tick(&world, &rules));
    assert_true(world.contacts.count == 1 && world.contacts.items[0].kind == CONTACT_MEAL);
    assert_int_equal(world.contacts.items[0].ids[0], 1);
    boids_free(&world);
}
