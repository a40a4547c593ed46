/* The engine through bounce.h alone. tests/e2e/install_test.c uses an installed copy. */
#include "harness/check.h"

#include "public/bounce.h"

static BounceWorld *world;

static void destroy(void) {
    bounce_destroy(world);
    world = NULL;
}

static void create(double width, double height) {
    destroy();
    assert_int_equal(bounce_create(width, height, 1, &world), BOUNCE_OK);
    test_finally(destroy);
}

static BounceStatus add(double x, double y, double radius, double vx, double vy) {
    return bounce_add_face(world, &(BounceFaceDef){{x, y}, {vx, vy}, radius, 1, 1}, NULL);
}

static void step(int times) {
    for (int i = 0; i < times; i++)
        assert_int_equal(bounce_step(world), BOUNCE_OK);
}

static BounceFace face(uint32_t id) {
    size_t index = 0;
    BounceFace found = {0};
    assert_int_equal(bounce_find_face(world, id, &index), BOUNCE_OK);
    assert_int_equal(bounce_get_face(world, index, &found), BOUNCE_OK);
    return found;
}

TEST(library_refuses_every_number_that_makes_no_sense) {
    const double bad[] = {NAN, INFINITY, -INFINITY};
    BounceWorld *none;
    create(2, 2);
    assert_int_equal(add(0, 0, 0.1, 0, 0), BOUNCE_OK);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        BounceFaceDef def = {{0.5, 0.5}, {0, 0}, 0.1, 1, 1};
        double *of_face[] = {&def.position.x, &def.position.y, &def.velocity.x,
                             &def.velocity.y, &def.radius,     &def.density};
        for (size_t j = 0; j < COUNT_OF(of_face); j++) {
            double good = *of_face[j];
            *of_face[j] = bad[i];
            assert_int_equal(bounce_add_face(world, &def, NULL), BOUNCE_INVALID);
            assert_int_equal(bounce_set_face(world, 0, &def), BOUNCE_INVALID);
            assert_int_equal(bounce_add_source(world, &def, 1, 1, 0, NULL), BOUNCE_INVALID);
            *of_face[j] = good;
        }
        BounceRules rules;
        double *of_rules[] = {&rules.gravity, &rules.restitution, &rules.wall_restitution, &rules.wall_temperature,
                              &rules.spin_rate};
        for (size_t j = 0; j < COUNT_OF(of_rules); j++) {
            rules = bounce_default_rules();
            *of_rules[j] = bad[i];
            assert_int_equal(bounce_set_rules(world, &rules), BOUNCE_INVALID);
        }
        BounceVec2 place = {0.5, bad[i]}, other = {0.7, 0.7};
        const BounceStatus others[] = {bounce_create(2, bad[i], 1, &none),
                                       bounce_add_wall(world, place, other, NULL),
                                       bounce_add_peg(world, other, bad[i], 0, NULL),
                                       bounce_add_peg(world, other, 0.1, bad[i], NULL),
                                       bounce_add_drain(world, place, other, NULL),
                                       bounce_add_crowd(world, &(BounceCrowd){5, bad[i], 1, 1, -1, 1}),
                                       bounce_add_arc(world, other, 0.1, 0, bad[i], NULL),
                                       bounce_add_arc(world, other, bad[i], 0, 1, NULL),
                                       bounce_add_spinner(world, other, 0.1, bad[i], 2, 0, NULL),
                                       bounce_add_spinner(world, other, 0.1, 1, 2, bad[i], NULL),
                                       bounce_add_flipper(world, "left", other, 0.1, 0, bad[i], NULL),
                                       bounce_add_flipper(world, "left", other, 0.1, bad[i], 1, NULL),
                                       bounce_hang(world, 0, place, 0, NULL),
                                       bounce_hang(world, 0, other, bad[i], NULL),
                                       bounce_burst(world, 0, 0, bad[i]),
                                       bounce_move_piston(world, bad[i], 1),
                                       bounce_set_temperature(world, bad[i])};
        for (size_t j = 0; j < COUNT_OF(others); j++)
            assert_int_equal(others[j], BOUNCE_INVALID);
    }
    assert_int_equal(add(0.5, 0.5, -0.1, 0, 0), BOUNCE_INVALID);
    assert_int_equal(bounce_create(0.1, 2, 1, &none), BOUNCE_INVALID);
    assert_int_equal(bounce_add_crowd(world, &(BounceCrowd){SIZE_MAX, 0, 1, 1, -1, 1}), BOUNCE_FULL);
    assert_int_equal(bounce_add_crowd(world, &(BounceCrowd){5, 0, 1, 1, 1, -1}), BOUNCE_INVALID);
    step(1);
    assert_true(!none && bounce_face_count(world) == 1 && face(0).position.x == 0);
}

TEST(library_takes_null_and_unknown_ids) {
    BounceFace found;
    create(2, 2);
    const BounceStatus all[] = {bounce_step(NULL),
                                bounce_add_face(world, NULL, NULL),
                                bounce_set_rules(world, NULL),
                                bounce_remove_face(world, 0),
                                bounce_remove_face(NULL, 0),
                                bounce_remove_fixture(world, 1),
                                bounce_get_face(world, 0, &found),
                                bounce_get_contact(NULL, 0, NULL),
                                bounce_copy(world, NULL),
                                bounce_add_crowd(world, NULL),
                                bounce_create(2, 2, 1, NULL),
                                bounce_add_source(world, NULL, 1, 1, 0, NULL)};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        assert_int_equal(all[i], BOUNCE_INVALID);
    assert_true(bounce_time(NULL) + bounce_pressure(NULL) + bounce_temperature(NULL) + bounce_area(NULL) == 0);
}

TEST(library_says_what_is_in_the_way) {
    create(6, 1);
    assert_int_equal(add(2.5, 0, 0.5, 0, 0), BOUNCE_OK);
    assert_int_equal(add(0, 0.45, 0.1, 0, 0), BOUNCE_OUTSIDE);
    assert_int_equal(add(1.95, 0, 0.1, 0, 0), BOUNCE_OVERLAPS);
    assert_int_equal(bounce_add_peg(world, (BounceVec2){-2, 0}, 0.1, 0, NULL), BOUNCE_OK);
    assert_int_equal(add(-2.15, 0, 0.1, 0, 0), BOUNCE_BLOCKED);
}

/* From x = 0 at 10 m/s: the side at 19.9 m, and back 0.1 m by 2 s. In y, 1.4 m each way, twice over. */
TEST(face_in_a_long_arena_turns_at_its_sides) {
    create(40, 3);
    add(0, 0, 0.1, 10, 2.8);
    step(120);
    assert_near(face(0).position.x, 19.8, 1e-11);
    assert_near(face(0).position.y, 0, 1e-11);
    assert_true(face(0).velocity.x == -10 && bounce_time(world) == 2 && bounce_area(world) == 120);
}

TEST(contacts_and_drained_faces_are_read_back_in_order) {
    uint32_t wall = 0, drain = 0, taker = 0;
    BounceContact first = {0}, second = {0};
    BounceFace drained = {0};
    create(2, 2);
    add(-0.3, 0, 0.1, 60, 0);
    add(0, 0, 0.1, 0, 0);
    add(0, 0.5, 0.1, 0, 12);
    bounce_add_wall(world, (BounceVec2){0.7, -0.3}, (BounceVec2){0.7, 0.3}, &wall);
    bounce_add_drain(world, (BounceVec2){-1, 0.6}, (BounceVec2){1, 0.7}, &drain);
    step(1);
    assert_int_equal(bounce_contact_count(world), 2);
    bounce_get_contact(world, 0, &first);
    bounce_get_contact(world, 1, &second);
    assert_true(first.face + first.other == 1 && first.fixture == 0 && first.speed == 120);
    assert_near(first.point.x, -0.1, 1e-7);
    assert_true(second.face == 1 && second.other == BOUNCE_NO_FACE && second.fixture == wall && second.normal.x == 1);
    assert_int_equal(bounce_get_drained(world, 0, &drained, &taker), BOUNCE_OK);
    assert_true(drained.id == 2 && taker == drain && bounce_drained_count(world) == 1 && bounce_face_count(world) == 2);
    assert_near(drained.position.y, 0.6, 1e-9);
}

TEST(copy_of_a_world_goes_on_alike) {
    BounceWorld *first = NULL;
    BounceRules rules = bounce_default_rules();
    BounceCrowd crowd = bounce_default_crowd(300);
    rules.gravity = 9.8;
    rules.wall_temperature = 0.01;
    bounce_create(5, 3, 7, &first);
    bounce_set_rules(first, &rules);
    bounce_add_crowd(first, &crowd);
    bounce_move_piston(first, 2, 0.5);
    create(1, 1);
    bounce_copy(world, first);
    step(70);
    BounceFace copied = face(299);
    bounce_destroy(world);
    world = first;
    step(70);
    assert_true(copied.generation > 1 && copied.position.x == face(299).position.x);
    assert_near(bounce_area(world), 4.5 * 3, 1e-12);
}

TEST(copy_of_a_running_world_keeps_the_order_of_its_faces) {
    BounceWorld *copy = NULL;
    BounceCrowd crowd = bounce_default_crowd(200);
    create(2, 2);
    bounce_add_crowd(world, &crowd);
    step(10);
    bounce_create(1, 1, 1, &copy);
    bounce_copy(copy, world);
    size_t differences = 0;
    for (int i = 0; i < 40; i++) {
        step(1);
        bounce_step(copy);
        for (size_t index = 0; index < crowd.count; index++) {
            BounceFace ours, theirs;
            bounce_get_face(world, index, &ours);
            bounce_get_face(copy, index, &theirs);
            differences += ours.id != theirs.id;
        }
    }
    bounce_destroy(copy);
    assert_int_equal(differences, 0);
}

TEST(pile_in_a_tall_arena_lies_on_its_floor) {
    BounceRules rules = bounce_default_rules();
    BounceCrowd crowd = bounce_default_crowd(40);
    rules.gravity = 9.8;
    rules.restitution = rules.wall_restitution = 0.3;
    create(1, 8);
    bounce_set_rules(world, &rules);
    bounce_add_crowd(world, &crowd);
    step(600);
    double weight = 0, lowest = 0, pressure = 0;
    for (uint32_t id = 0; id < 40; id++) {
        weight += 9.8 * face(id).mass;
        lowest = lesser(lowest, face(id).position.y - face(id).radius);
    }
    for (int i = 0; i < 60; i++, step(1))
        pressure += bounce_pressure(world) / 60;
    assert_near(lowest, -4, 1e-6);
    assert_near(18 * pressure / weight, 1, 0.05);
}

TEST(library_has_strings_bursts_and_flippers) {
    uint32_t string = 0;
    create(4, 4);
    add(-0.1, 0, 0.1, 0, 0);
    add(0.1, 0, 0.1, 0, 0);
    assert_int_equal(bounce_tie(world, 0, 1, 0.1, NULL), BOUNCE_OUTSIDE);
    assert_int_equal(bounce_tie(world, 0, 0, 1, NULL), BOUNCE_INVALID);
    assert_int_equal(bounce_tie(world, 0, 1, 1, &string), BOUNCE_OK);
    assert_int_equal(bounce_burst(world, 0, 1, face(0).mass), BOUNCE_OK);
    assert_near(face(1).velocity.x, 1, 1e-12);
    step(60);
    assert_near(face(1).position.x, 0.5, 1e-6);
    assert_int_equal(bounce_cut(world, string), BOUNCE_OK);
    assert_int_equal(bounce_cut(world, string), BOUNCE_INVALID);

    /* It turns at pi / 2 in 5 steps, and meets the face 0.5 m from its pivot. */
    assert_int_equal(bounce_add_spinner(world, (BounceVec2){1, 1}, 0.1, 1, 0, 0, NULL), BOUNCE_INVALID);
    assert_int_equal(bounce_add_flipper(world, "a b", (BounceVec2){0, -0.1}, 0.7, 0, PI / 2, NULL), BOUNCE_INVALID);
    assert_int_equal(bounce_add_flipper(world, "up", (BounceVec2){0, -0.1}, 0.7, 0, PI / 2, NULL), BOUNCE_OK);
    assert_int_equal(bounce_press(world, "down", true), BOUNCE_INVALID);
    assert_int_equal(bounce_press(world, "up", true), BOUNCE_OK);
    step(1);
    assert_near(face(1).velocity.y, 2 * 0.5 * 6 * PI, 1e-3);
}
