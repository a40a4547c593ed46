/* The faces against closed-form results. */
#include "harness/check.h"

#include "sim/faces/disc.h"
#include "support/scenes.h"

static Faces world;
static FaceRules rules;

static void free_world(void) {
    faces_free(&world);
}

static void begin(void) {
    world = (Faces){0};
    rules = (FaceRules){.spin = true, .anger = true, .density = true, .spin_rate = 1.5};
    test_finally(free_world);
}

static BounceStatus add(double x, double y, double density, double radius, double vx, double vy) {
    return faces_spawn(&world, &rules, (Vec2){x, y}, (FaceRecipe){density, radius, {vx, vy}}, 1);
}

static void play(double seconds) {
    for (long tick = lround(seconds * TICKS_PER_SECOND); tick > 0; tick--)
        faces_tick(&world, &rules);
}

static const Face *face(uint32_t id) {
    for (size_t i = 0; i < world.faces.count; i++)
        if (world.faces.items[i].id == id)
            return &world.faces.items[i];
    FAIL("there is no face %u", id);
}

static double anger(uint32_t id) {
    return faces_anger(&world, face(id), &rules);
}

static double energy(void) {
    double sum = 0;
    for (size_t i = 0; i < world.faces.count; i++) {
        const Face *f = &world.faces.items[i];
        sum += face_mass(f, &rules) * (vec2_dot(f->velocity, f->velocity) / 2 + rules.gravity * (f->position.y + 1) +
                                       rules.rough * square(f->radius * f->spin) / 4);
    }
    return sum;
}

/* In the arena's units. */
static double worst_overlap(void) {
    double worst = 0;
    for (const Face *a = world.faces.items, *end = a + world.faces.count; a < end; a++) {
        worst = greater(worst, greater(fabs(a->position.x), fabs(a->position.y)) + a->radius - 1);
        for (const Face *b = a + 1; b < end; b++)
            worst = greater(worst, a->radius + b->radius - vec2_length(vec2_sub(a->position, b->position)));
    }
    return worst;
}

static void add_mixture(int count, double speed) {
    Random random = {7};
    while ((int)world.faces.count < count) {
        Vec3 place = random_in_box(&random, vec3_splat(1)), motion = random_in_box(&random, (Vec3){speed, speed, 3});
        add(place.x, place.y, exp(motion.z), 0.08 + 0.06 * place.z, motion.x, motion.y);
    }
}

TEST(contact_time_solves_the_quadratic) {
    assert_near(disc_time_to_contact((Vec2){1, 0}, (Vec2){-2, 0}, 0.2, 0, 9), 0.4, 1e-15);
    /* A 3-4-5 triangle: they touch when the offset along x is 0.4. */
    assert_near(disc_time_to_contact((Vec2){1, 0.3}, (Vec2){-1, 0}, 0.5, 0, 9), 0.6, 1e-15);
    assert_true(isinf(disc_time_to_contact((Vec2){1, 0.6}, (Vec2){-1, 0}, 0.5, 0, 9)));
    assert_true(isinf(disc_time_to_contact((Vec2){0.5, 0}, (Vec2){1, 0}, 0.5, 0, 9)));
    assert_near(disc_time_to_contact((Vec2){0.4999, 0}, (Vec2){-1, 0}, 0.5, 0, 9), 0, 0);
}

TEST(wall_time_follows_the_parabola) {
    assert_near(disc_time_to_wall(1, 0, 2), 1, 1e-15);
    assert_near(disc_time_to_wall(2, -1, 2), 2, 1e-15);
    assert_near(disc_time_to_wall(0.75, 2, -2), 0.5, 1e-15);
    assert_true(isinf(disc_time_to_wall(1.01, 2, -2)));
}

TEST(wall_bounce_keeps_generation) {
    begin();
    add(0, 0, 1, 0.1, 0.6, 0.2);
    play(2);
    assert_near(face(0)->position.x, 0.6, 1e-13);
    assert_near(face(0)->position.y, 0.4, 1e-13);
    assert_near(face(0)->velocity.x, -0.6, 0);
    assert_int_equal(face(0)->generation, 1);
}

TEST(corner_sends_a_face_straight_back) {
    begin();
    add(0, 0, 1, 0.1, 0.9, 0.9);
    play(2);
    assert_vec3(vec3_from_vec2(face(0)->position), 0, 0, 0, 1e-13);
    assert_vec3(vec3_from_vec2(face(0)->velocity), -0.9, -0.9, 0, 0);
}

TEST(head_on_collision_weighs_by_density_and_area) {
    begin();
    add(-0.5, 0, 1, 0.2, 0.4, 0); /* mass 4 */
    add(0, 0, 1, 0.1, 0, 0);      /* mass 1 */
    play(1);
    assert_near(face(0)->velocity.x, 0.4 * 3 / 5, 1e-15);
    assert_near(face(1)->velocity.x, 0.4 * 8 / 5, 1e-15);
    assert_true(face(0)->generation == 2 && face(1)->generation == 2);
}

TEST(without_density_all_masses_are_equal) {
    begin();
    rules.density = false;
    add(-0.5, 0, 9, 0.2, 0.4, 0);
    add(0, 0, 1, 0.1, 0, 0);
    play(1);
    assert_near(face(0)->velocity.x, 0, 1e-15);
    assert_near(face(1)->velocity.x, 0.4, 1e-15);
}

TEST(glancing_equal_faces_part_at_right_angles) {
    begin();
    add(-0.5, 0.12, 1, 0.1, 0.5, 0); /* the line of centres is (0.8, -0.6) */
    add(0, 0, 1, 0.1, 0, 0);
    play(1);
    assert_vec3(vec3_from_vec2(face(1)->velocity), 0.32, -0.24, 0, 1e-14);
    assert_vec3(vec3_from_vec2(face(0)->velocity), 0.18, 0.24, 0, 1e-14);
}

TEST(struck_row_sends_off_only_the_far_face) {
    begin();
    add(-0.8, 0, 1, 0.1, 0.4, 0);
    for (int i = 0; i < 4; i++)
        assert_int_equal(add(-0.4 + 0.2 * i, 0, 1, 0.1, 0, 0), BOUNCE_OK);
    play(1);
    for (uint32_t id = 0; id < 5; id++) {
        assert_near(face(id)->velocity.x, id == 4 ? 0.4 : 0, 1e-14);
        assert_int_equal(face(id)->generation, id == 0 || id == 4 ? 2 : 3);
    }
}

TEST(three_faces_meeting_at_once_keep_energy_and_momentum) {
    begin();
    for (int i = 0; i < 3; i++) {
        Vec2 out = vec2_from_angle(2 * PI * i / 3);
        add(0.5 * out.x, 0.5 * out.y, 1, 0.1, -0.5 * out.x, -0.5 * out.y);
    }
    double before = energy();
    play(1.2);
    assert_near(energy() / before, 1, 1e-14);
    assert_below(vec2_length(vec2_add(vec2_add(face(0)->velocity, face(1)->velocity), face(2)->velocity)), 1e-14);
    assert_above(vec2_dot(face(0)->position, face(0)->velocity), 0);
    assert_below(worst_overlap(), 1e-12);
}

TEST(tiny_fast_faces_do_not_tunnel) {
    begin();
    add(-0.5, 0, 1, 1e-4, 6000, 0);
    add(0.5, 0, 1, 1e-4, 0, 0);
    for (int tick = 0; tick < 30; tick++) {
        play(TICK_SECONDS);
        assert_below(face(0)->position.x, face(1)->position.x);
    }
    /* Equal masses pass the speed on, as if one point went to and fro: 3000 units, in laps of 2 x 1.9996 with two
     * meetings each. */
    assert_near((double)face(0)->generation, 1 + 2 * 3000 / (2 * 1.9996), 2);
}

TEST(touching_fits_and_overlapping_does_not) {
    begin();
    assert_int_equal(add(0.1, 0, 1, 0.1, 0, 0), BOUNCE_OK);
    assert_int_equal(add(0.3, 0, 1, 0.1, 0, 0), BOUNCE_OK);
    assert_int_equal(add(0.9, -0.9, 1, 0.1, 0, 0), BOUNCE_OK);
    assert_int_equal(add(0.4999, 0, 1, 0.1, 0, 0), BOUNCE_OVERLAPS);
    assert_int_equal(add(0.9001, 0.5, 1, 0.1, 0, 0), BOUNCE_OUTSIDE);
    assert_int_equal(add(-0.5, 0, 1, 0.1, 0, 0), BOUNCE_OK);
    assert_near(face(3)->position.x, -0.5, 0); /* the refused took no id */
}

TEST(anger_fades_linearly_and_starts_again) {
    begin();
    add(-0.12, 0, 1, 0.1, 0, 0);
    add(0.12, 0, 1, 0.1, 0, 0);
    add(0.7, 0, 1, 0.1, 0, 0);
    add(0, 0, 1, 0.1, 0, 0);
    add(0.95, 0, 1, 0.1, 0, 0); /* refused by the boundary alone */
    assert_true(anger(0) == 1 && anger(1) == 1 && anger(2) == 0);
    play(2);
    assert_near(anger(0), 0.6, 1e-12);
    add(-0.2, 0, 1, 0.1, 0, 0);
    play(3);
    assert_near(anger(0), 0.4, 1e-12);
    assert_near(anger(1), 0, 0);
}

TEST(anger_does_not_spread_by_collision) {
    begin();
    add(-0.3, 0, 1, 0.1, 0.5, 0);
    add(0, 0, 1, 0.1, 0, 0);
    add(-0.35, 0, 1, 0.1, 0, 0);
    play(1);
    assert_int_equal(face(1)->generation, 2);
    assert_near(anger(1), 0, 0);
}

TEST(spin_turns_faces_and_leaves_their_paths_alone) {
    Vec2 ends[2];
    for (int spin = 0; spin < 2; spin++) {
        begin();
        rules.spin = spin;
        add_mixture(12, 1);
        play(10);
        assert_near(face(5)->angle, spin ? 15 : 0, 1e-11);
        ends[spin] = face(5)->position;
        free_world();
    }
    assert_memory_equal(&ends[0], &ends[1], sizeof(Vec2));
}

TEST(dropped_face_returns_to_its_height) {
    begin();
    rules.gravity = 2;
    add(0, 0.1, 1, 0.1, 0, 0); /* a fall of 1 takes a second */
    play(0.5);
    assert_near(face(0)->position.y, 0.1 - 0.25, 1e-14);
    play(19.5);
    assert_near(face(0)->position.y, 0.1, 1e-11);
}

TEST(face_lying_on_the_floor_does_not_stall) {
    begin();
    rules.gravity = 2;
    add(0, -0.9, 1, 0.1, 0.3, 0);
    play(2);
    assert_near(world_seconds(&world.core), 2, 0);
    assert_vec3(vec3_from_vec2(face(0)->position), 0.6, -0.9, 0, 1e-9);
}

TEST(ten_minutes_keep_energy_and_never_overlap) {
    for (int variant = 0; variant < 4; variant++) {
        begin();
        rules.gravity = variant % 2 ? 2 : 0;
        rules.rough = variant >= 2;
        add(0, -0.9, 1, 0.1, 0, 0);
        add_mixture(24, 1);
        double before = energy(), overlap = 0;
        for (int tick = 0; tick < 600 * TICKS_PER_SECOND; tick++) {
            faces_tick(&world, &rules);
            overlap = greater(overlap, worst_overlap());
        }
        assert_near(world_seconds(&world.core), 600, 0);
        assert_near(energy() / before, 1, 1e-9);
        assert_below(overlap, 1e-9);
        assert_above(face(0)->generation, 100);
        free_world();
    }
}

TEST(rough_faces_reverse_the_slip_of_their_rims) {
    begin();
    rules.rough = true;
    rules.spin_rate = 3;
    add(-0.3, 0, 1, 0.1, 0.5, 0);
    add(0, 0, 1, 0.1, 0, 0);
    play(0.5);
    /* The rims slip at 0.6. Each centre takes a third of that, and each rim loses two thirds. */
    assert_vec3(vec3_from_vec2(face(0)->velocity), 0, -0.2, 0, 1e-14);
    assert_vec3(vec3_from_vec2(face(1)->velocity), 0.5, 0.2, 0, 1e-14);
    assert_near(face(0)->spin, -1, 1e-13);
    assert_near(face(1)->spin, -1, 1e-13);
}

TEST(huge_face_pinning_a_tiny_one_counts_out_pi) {
    /* Galperin's billiard: with masses 10^6 to 1 there are 3141 bounces, and the faces share every other one. */
    begin();
    add(0, 0, 100, 0.5, -0.5, 0);
    add(-0.9, 0, 1, 0.005, 0, 0);
    play(1.5);
    assert_int_equal(face(0)->generation, 1 + 1571);
    assert_near(face(0)->velocity.x, 0.5, 1e-5);
}

TEST(first_hit_is_predicted_for_a_face_not_yet_made) {
    begin();
    add(0.5, 0, 1, 0.1, -0.1, 0);
    Face next = {.position = {-0.5, 0}, .velocity = {0.3, 0}, .radius = 0.1};
    assert_near(faces_time_to_first_hit(&world, &rules, &next), 2, 1e-14);
    next.velocity.x = -0.1;
    assert_near(faces_time_to_first_hit(&world, &rules, &next), 4, 1e-14);
}

TEST(fill_covers_three_tenths_without_overlap) {
    begin();
    assert_true(faces_fill(&world, &rules, crowd_of(2000)));
    assert_int_equal(world.faces.count, 2000);
    assert_near(2000 * PI * square(face(0)->radius) / 4, 0.3, 1e-9);
    assert_near(worst_overlap(), 0, 0);
    assert_false(faces_fill(&world, &rules, (BounceCrowd){50, 0.2, 0, 1, -1, 1}));
    assert_int_equal(world.faces.count, 2000);
}
