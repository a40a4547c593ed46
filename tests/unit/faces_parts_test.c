/* Arcs, strings, sticking, bursts, spinners and flippers, against what mechanics says of them. */
#include "sim/faces/faces_rotors.h"
#include "sim/faces/faces_ties.h"

#include "faces_rig.h"

static BounceStatus add_arc(double x, double y, double radius, double from, double to) {
    return faces_add_fixture(&world, (Fixture){.kind = FIXTURE_ARC, .arc = {{x, y}, radius, from, to}});
}

static BounceStatus add_spinner(double x, double y, double radius, double rate, uint32_t blades, double angle) {
    return faces_add_fixture(
        &world, (Fixture){.kind = FIXTURE_SPINNER, .rotor = {{x, y}, radius, angle, .blades = blades, .rate = rate}});
}

static BounceStatus add_flipper(double x, double y, double length, double rest, double raised) {
    Rotor rotor = {{x, y}, length, rest, .rest = rest, .raised = raised, .name = "left"};
    return faces_add_fixture(&world, (Fixture){.kind = FIXTURE_FLIPPER, .rotor = rotor});
}

static const Rotor *rotor(uint32_t id) {
    return &faces_find_fixture(&world, id)->rotor;
}

static void hang(uint32_t id, double x, double y, double length) {
    assert_int_equal(faces_tie(&world, (StringPlan){id, NO_BODY, {x, y}, length}, NULL), BOUNCE_OK);
}

static void tie(uint32_t first, uint32_t second, double length) {
    assert_int_equal(faces_tie(&world, (StringPlan){first, second, .length = length}, NULL), BOUNCE_OK);
}

static void add_mass(double x, double y, double radius, double mass, double vx, double vy) {
    rules.density = true;
    FaceRecipe recipe = {mass / (PI * square(radius)), radius, {vx, vy}};
    assert_int_equal(faces_spawn(&world, &rules, (Vec2){x, y}, recipe, 1), BOUNCE_OK);
}

static void add_chain(Vec2 top, Vec2 link, int count, double radius, double last_mass) {
    for (int i = 1; i <= count; i++) {
        uint32_t id = world.core.next_id;
        add_mass(top.x + i * link.x, top.y + i * link.y, radius, i == count ? last_mass : 1, 0, 0);
        i == 1 ? hang(id, top.x, top.y, 0) : tie(id - 1, id, 0);
    }
}

static void begin_sticky(double gravity) {
    begin(gravity, 1);
    rules.stick = true;
    rules.loss = 1;
}

static double distance(uint32_t first, uint32_t second) {
    return vec2_length(vec2_sub(face(first)->position, face(second)->position));
}

/* As a part of its length. */
static double worst_stretch(void) {
    double worst = 0;
    FOR_EACH (const Tie, string, &world.ties) {
        Segment ends = faces_tie_ends(&world, string);
        if (!tie_is_bond(string))
            worst = greater(vec2_length(vec2_sub(ends.to, ends.from)) / string->length - 1, worst);
    }
    return worst;
}

/* x and y, and the angular momentum about the origin as z. */
static Vec3 momentum(void) {
    Vec3 sum = {0};
    FOR_EACH (const Face, one, &world.faces)
        sum = vec3_add_scaled(sum, (Vec3){one->velocity.x, one->velocity.y, vec2_cross(one->position, one->velocity)},
                              face_mass(one, &rules));
    return sum;
}

typedef struct {
    double period, drift; /* the second is the furthest that the energy has been from its first value */
} Swing;

/* Of face 0, from the times at which it passes x = 0 to the right. */
static Swing swing_for(double seconds) {
    double start = energy(), first = 0, last = 0, drift = 0;
    int passes = 0;
    for (int tick = 1; tick <= seconds * TICKS_PER_SECOND; tick++) {
        double before = face(0)->position.x;
        play(TICK_SECONDS);
        double after = face(0)->position.x;
        drift = greater(fabs(energy() - start), drift);
        if (before < 0 && after >= 0) {
            last = (tick - after / (after - before)) * TICK_SECONDS;
            first = passes++ == 0 ? last : first;
        }
    }
    return (Swing){(last - first) / (passes - 1), drift};
}

/* 4 sqrt(L / g) K(sin(a / 2)), by the arithmetic-geometric mean. */
static double elliptic_period(double length, double gravity, double degrees) {
    double a = 1, b = cos(degrees * DEGREE / 2);
    for (int i = 0; i < 8; i++) {
        double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return 2 * PI * sqrt(length / gravity) / a;
}

/* ---- Swinging and gliding ---- */

static const struct { double gravity, length; } swings[] = {{2, 0.8}, {9.81, 0.5}, {9.81, 0.2}};

TEST(pendulum_at_60_degrees_has_the_elliptic_period_and_keeps_its_energy) {
    for (size_t i = 0; i < COUNT_OF(swings); i++) {
        double gravity = swings[i].gravity, length = swings[i].length;
        begin(gravity, 1);
        add(length * sin(PI / 3), -length / 2, 0.05, 0, 0);
        hang(0, 0, 0, 0);
        Swing swing = swing_for(60);
        assert_near(swing.period / elliptic_period(length, gravity, 60), 1, 1e-5);
        assert_below(swing.drift / (gravity * length / 2), 1e-4);
        assert_int_equal(face(0)->generation, 1);
    }
}

TEST(face_in_a_smooth_bowl_is_a_pendulum_whatever_its_restitution) {
    for (size_t i = 0; i < 3 * COUNT_OF(swings); i++) {
        double gravity = swings[i / 3].gravity, length = swings[i / 3].length;
        begin(gravity, 0.5 * (double)(i % 3));
        add_arc(0, 0, length + 0.05, 180, 360);
        assert_int_equal(add(length * sin(PI / 3), -length / 2, 0.05, 0, 0), BOUNCE_OK);
        Swing swing = swing_for(60);
        assert_near(swing.period / elliptic_period(length, gravity, 60), 1, 1e-4);
        assert_below(swing.drift / (gravity * length / 2), 1e-4);
    }
}

/* The furthest that it comes in from its circle, in radii, on the way round once. */
static double fall_in_loop(bool is_on_string, double part_of_five) {
    const double radius = 0.5, gravity = 2;
    begin(gravity, 0);
    add(0, -radius, 0.04, sqrt(part_of_five * 5 * gravity * radius), 0);
    is_on_string ? hang(0, 0, 0, 0) : (void)add_arc(0, 0, radius + 0.04, 0, 360);
    double fall = 0;
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
        play(TICK_SECONDS);
        fall = greater(1 - vec2_length(face(0)->position) / radius, fall);
    }
    return fall;
}

TEST(loop_needs_five_g_r_at_the_bottom_on_a_track_or_a_string) {
    for (int is_on_string = 0; is_on_string < 2; is_on_string++) {
        assert_below(fall_in_loop(is_on_string, 1.005), 1e-4);
        assert_above(fall_in_loop(is_on_string, 0.98), 1e-2);
    }
}

TEST(face_leaves_a_dome_at_two_thirds_of_its_height) {
    begin(2, 0);
    add_arc(0, -0.5, 0.75, 0, 180);
    add(0, 0.3, 0.05, 0.01, 0);
    double last_touch = 0;
    while (face(0)->position.y > -0.4) {
        play(TICK_SECONDS);
        FOR_EACH (const Contact, contact, &world.contacts)
            last_touch = -contact->to[1];
    }
    assert_near(last_touch, 2.0 / 3, 0.01);
}

TEST(arc_is_solid_from_both_sides_and_open_between_its_ends) {
    const struct { double x, vx, comes_to; } flights[] = {{0, 1, 0.3}, {0.7, -0.5, 0.7}, {0, -1, -0.6}};
    for (size_t i = 0; i < COUNT_OF(flights); i++) {
        begin(0, 1);
        add_arc(0, 0, 0.5, 270, 90); /* the right half */
        add(flights[i].x, 0, 0.05, flights[i].vx, 0);
        play(0.6);
        assert_vec2(face(0)->position, flights[i].comes_to, 0, 1e-9);
    }
}

TEST(elastic_faces_keep_their_energy_among_arcs) {
    begin(2, 1);
    add_arc(0, 0, 0.7, 150, 400);
    add_arc(0.2, 0.1, 0.2, 0, 360);
    add_arc(-0.8, -1, 0.6, 20, 100);
    fill(30, 0.03, 1);
    double start = energy();
    play(30);
    assert_near(energy() / start, 1, 1e-8);
    assert_below(worst_overlap(), 1e-8);
}

TEST(face_in_a_ring_of_its_own_size_stays_there) {
    for (int i = 0; i < 8; i++) {
        begin(2 * (i % 2), i / 2 % 2);
        add_arc(0, 0, 0.1 + (i < 4 ? 0 : 1e-7), 0, 360);
        assert_int_equal(add(0, 0, 0.1, 3, 1), BOUNCE_OK);
        play(1);
        assert_below(vec2_length(face(0)->position), 1e-6);
    }
}

TEST(face_goes_round_a_tube_of_just_its_own_width) {
    begin(0, 0);
    add_arc(0, 0, 0.4, 0, 360);
    add_arc(0, 0, 0.6, 0, 360);
    assert_int_equal(add(0.5, 0, 0.1, 0, 0.5), BOUNCE_OK);
    play(1);
    assert_vec2(face(0)->position, 0.5 * cos(1), 0.5 * sin(1), 1e-4);
}

/* ---- Strings ---- */

TEST(slack_string_lets_a_face_fall_and_stops_it_dead) {
    begin(2, 1);
    add(0, 0.5, 0.05, 0, 0);
    hang(0, 0, 0.6, 1.1);
    play(0.9);
    assert_vec2(face(0)->position, 0, 0.5 - square(0.9), 1e-12);
    play(1);
    assert_vec2(face(0)->position, 0, -0.5, 1e-6);
    assert_vec2(face(0)->velocity, 0, 0, 1e-6);
}

TEST(snap_keeps_only_the_speed_across_the_string) {
    begin(0, 1);
    add(0, 0.3, 0.05, 1, 0);
    hang(0, 0, 0, 0.5);
    play(2);
    assert_near(vec2_length(face(0)->velocity), 0.3 / 0.5, 1e-6);
    assert_near(vec2_length(face(0)->position), 0.5, 1e-6);
}

TEST(string_between_two_faces_shares_their_momentum) {
    begin(0, 1);
    add_mass(-0.6, 0, 0.05, 3, 0, 0);
    add_mass(-0.4, 0, 0.05, 1, 1, 0);
    tie(0, 1, 0.5);
    play(1);
    assert_vec2(face(0)->velocity, 0.25, 0, 1e-6);
    assert_vec2(face(1)->velocity, 0.25, 0, 1e-6);
    assert_vec3(momentum(), 1, 0, 0, 1e-12);
}

TEST(double_pendulum_swings_in_its_normal_mode) {
    /* Equal masses and lengths: omega^2 = (2 - sqrt 2) g / L, with the lower string leaning sqrt 2 times as far. */
    const double length = 0.5, lean = 0.01;
    begin(2, 1);
    Vec2 upper = {length * sin(lean), 0.6 - length * cos(lean)};
    add(upper.x, upper.y, 0.05, 0, 0);
    add(upper.x + length * sin(sqrt(2) * lean), upper.y - length * cos(sqrt(2) * lean), 0.05, 0, 0);
    hang(0, 0, 0.6, 0);
    tie(0, 1, 0);
    assert_near(swing_for(60).period * sqrt((2 - sqrt(2)) * 2 / length) / (2 * PI), 1, 1e-4);
}

TEST(two_balls_into_a_cradle_send_two_out) {
    const double length = 1, radius = 0.08, lean = 0.5;
    for (int gap = 0; gap < 2; gap++) {
        begin(2, 1);
        for (uint32_t i = 0; i < 5; i++) {
            double x = (i - 2.0) * (2 * radius + 1e-5 * gap), angle = i < 2 ? lean : 0;
            add(x - length * sin(angle), 0.6 - length * cos(angle), radius, 0, 0);
            hang(i, x, 0.6, 0);
        }
        play(elliptic_period(length, 2, lean / DEGREE) / 2);
        for (uint32_t i = 0; i < 5; i++)
            assert_near(face(i)->position.x - (i - 2.0) * 2 * radius, i > 2 ? length * sin(lean) : 0, 2e-3);
    }
}

TEST(chain_bears_a_wrecking_ball_of_a_thousand_times_a_link) {
    begin(2, 1);
    add_chain((Vec2){0, 0.9}, (Vec2){0.07, -0.1}, 10, 0.02, 1000);
    double height = face(9)->position.y - (0.9 - 10 * hypot(0.07, 0.1));
    assert_below(swing_for(20).drift / (1000 * 2 * height), 1e-4);
    assert_below(worst_stretch(), 1e-5);
}

TEST(chain_of_200_hangs_still) {
    begin(9.81, 1);
    add_chain((Vec2){0, 0.95}, (Vec2){0, -0.009}, 200, 0.003, 1);
    play(1);
    assert_vec2(face(199)->position, 0, 0.95 - 1.8, 1e-5);
    assert_vec2(face(199)->velocity, 0, 0, 1e-4);
}

TEST(loaded_tightrope_sags_and_gains_no_energy) {
    begin(9.81, 0.5);
    add_chain((Vec2){-0.8, 0}, (Vec2){1.6 / 21, 0}, 20, 0.03, 1);
    hang(19, 0.8, 0, 0);
    add_mass(0.01, 0.6, 0.1, 50, 0, 0);
    double start = energy();
    for (int i = 0; i < 3 * TICKS_PER_SECOND; i++) {
        play(TICK_SECONDS);
        assert_below(energy(), start * (1 + 1e-9));
    }
}

TEST(short_string_draws_its_face_in) {
    begin(2, 1);
    add(0, -0.5, 0.05, 0, 0);
    assert_int_equal(faces_tie(&world, (StringPlan){0, NO_BODY, {0, 0.5}, 0.5}, NULL), BOUNCE_OUTSIDE);
    assert_int_equal(faces_tie(&world, (StringPlan){0, NO_BODY, {0, 0.5}, 0.5, 1}, NULL), BOUNCE_OK);
    play(3);
    assert_vec2(face(0)->position, 0, 0, 1e-6);
}

TEST(strings_go_with_their_face_and_follow_the_others_in_memory) {
    begin(2, 1);
    add(0.5, 0, 0.05, 0, 0);
    add(0.5, -0.2, 0.05, 0, 0);
    add(-0.5, 0, 0.05, 0, 0);
    hang(0, 0.5, 0.5, 0);
    tie(0, 1, 0.6);
    hang(2, -0.5, 0.5, 0);
    faces_add_fixture(&world, (Fixture){.kind = FIXTURE_DRAIN, .region = {{{0, -0.6}, {1, -0.5}}, "a"}});
    play(2);
    assert_int_equal(world.ties.count, 2);
    assert_vec2(face(0)->position, 0.5, 0, 1e-6);
    faces_remove(&world, face(0));
    play(2);
    assert_vec2(face(2)->position, -0.5, 0, 1e-6);
    assert_true(faces_cut(&world, 3));
    play(0.5);
    assert_vec2(face(2)->position, -0.5, -0.25, 1e-5);
}

/* ---- Sticking and bursting ---- */

TEST(head_on_stick_moves_on_with_the_common_velocity) {
    begin_sticky(0);
    add_mass(-0.5, 0, 0.1, 1, 1, 0);
    add_mass(0, 0, 0.1, 3, 0, 0);
    play(1);
    assert_vec2(face(0)->velocity, 0.25, 0, 1e-12);
    assert_vec2(face(1)->velocity, 0.25, 0, 1e-12);
    assert_near(distance(0, 1), 0.2, 1e-12);
    assert_int_equal(face(0)->generation, 2);
}

TEST(stuck_pair_keeps_its_momentum_and_angular_momentum_and_tumbles) {
    begin_sticky(0);
    add_mass(-0.5, 0.12, 0.1, 1, 0.9, 0);
    add_mass(0, 0, 0.1, 3, -0.3, 0);
    Vec3 before = momentum();
    play(1);
    Vec2 first = vec2_sub(face(1)->position, face(0)->position);
    play(20);
    Vec2 last = vec2_sub(face(1)->position, face(0)->position);
    assert_vec3(momentum(), before.x, before.y, before.z, 1e-12);
    assert_near(distance(0, 1), 0.2, 1e-6);
    /* L = M u b = M d^2 omega, clockwise. */
    assert_near(remainder(atan2(vec2_cross(first, last), vec2_dot(first, last)) + 20 * 1.2 * 0.12 / 0.04, 2 * PI), 0,
                1e-3);
    assert_int_equal(face(0)->generation, 2);
}

TEST(ballistic_pendulum_rises_as_the_momentum_says) {
    begin_sticky(2);
    add_mass(0, 0, 0.02, 3, 0, 0);
    add_mass(-0.04, 0, 0.02, 1, 2, 0);
    hang(0, 0, 0.9, 0);
    hang(1, -0.04, 0.9, 0);
    double highest = 0;
    for (int i = 0; i < 90; i++) {
        play(TICK_SECONDS);
        highest = greater(face(0)->position.y, highest);
    }
    assert_near(highest, square(2.0 / 4) / (2 * 2), 1e-4);
}

TEST(burst_of_6_joules_gives_1_and_3_kg_3_and_1_m_s) {
    begin_sticky(0);
    add_mass(-0.05, 0, 0.05, 1, 0, 0);
    add_mass(0.05, 0, 0.05, 3, 0, 0);
    assert_int_equal(faces_stick(&world, 0, 1), BOUNCE_OK);
    assert_int_equal(faces_burst(&world, &rules, 0, 1, 6), BOUNCE_OK);
    play(0.2);
    assert_vec2(face(0)->velocity, -3, 0, 1e-12);
    assert_vec2(face(1)->velocity, 1, 0, 1e-12);
}

TEST(burst_adds_just_its_energy_to_faces_that_move) {
    begin(0, 1);
    add_mass(-0.2, 0.1, 0.05, 2, 1, 0.5);
    add_mass(0.1, 0.3, 0.05, 5, -0.4, 0.2);
    Vec3 before = momentum();
    double start = energy();
    assert_int_equal(faces_burst(&world, &rules, 0, 1, 3), BOUNCE_OK);
    assert_near(energy(), start + 3, 1e-12);
    assert_vec3(momentum(), before.x, before.y, before.z, 1e-12);
}

TEST(faces_part_when_they_are_no_longer_sticky) {
    begin_sticky(0);
    add(-0.3, 0.1, 0.1, 0.5, 0);
    add(0.3, 0, 0.1, -0.5, 0);
    play(1);
    rules.stick = false;
    play(0.8);
    assert_above(distance(0, 1), 0.4);
}

TEST(sticky_crowd_clumps_without_overlap_and_comes_to_rest) {
    begin_sticky(2);
    fill(150, 0.04, 1);
    play(5);
    assert_above(world.ties.count, 149);
    assert_below(worst_overlap(), 1e-8);
    assert_below(faces_temperature(&world, &rules), 1e-6);
}

/* ---- Spinners and flippers ---- */

TEST(blade_sends_a_face_off_at_1_plus_e_times_its_own_speed) {
    for (int i = 0; i < 3; i++) {
        double restitution = 1 - 0.25 * i;
        begin(0, restitution);
        add_spinner(0, 0, 0.5, 2, 2, -10);
        add(0.4, 0.05, 0.05, 0, 0);
        play(0.1);
        assert_vec2(face(0)->velocity, 0, (1 + restitution) * 2 * 0.4, 1e-8);
        assert_near(face(0)->position.y, 0.05 + face(0)->velocity.y * (0.1 - 10 * DEGREE / 2), 1e-9);
    }
}

TEST(elastic_face_keeps_the_jacobi_integral_of_a_spinner) {
    begin(0, 1);
    add_spinner(0, 0, 0.6, 1.5, 3, 0);
    add_arc(0, 0, 0.9, 0, 360);
    add(0.3, 0.3, 0.05, 0.4, -0.9);
    double start = energy() - 1.5 * momentum().z, furthest = 0, first_energy = energy();
    for (int i = 0; i < 30; i++) {
        play(1);
        assert_near(energy() - 1.5 * momentum().z, start, 1e-6);
        furthest = greater(fabs(energy() - first_energy), furthest);
    }
    assert_above(furthest, 0.1);
}

TEST(bead_on_a_turning_blade_slides_out_as_the_cosh) {
    begin(0, 0);
    add_spinner(0, 0, 0.9, 2, 1, 0);
    add(0.1, 0.01, 0.01, -0.02, 0.2);
    play(1);
    assert_near(vec2_dot(face(0)->position, vec2_from_angle(2)), 0.1 * cosh(2), 2e-3);
}

TEST(nothing_tunnels_through_a_blade_at_any_rate_or_speed) {
    Random random = random_stream(25, 0);
    for (int trial = 0; trial < 60; trial++) {
        begin(trial % 2 * 2, trial % 3 * 0.5);
        /* The blade reaches the ring, so the face can only ever be ahead of it. */
        add_spinner(0, 0, 0.8, exp(random_between(&random, -1, log(MAX_SPINNER_RATE))), 2, 0);
        add_arc(0, 0, 0.8, 0, 360);
        Vec2 velocity = vec2_scale(random_heading(&random), exp(random_between(&random, -1, 8)));
        add(0, 0.4, exp(random_between(&random, -7, -2)), velocity.x, velocity.y);
        for (int tick = 0; tick < 20; tick++) {
            play(TICK_SECONDS);
            assert_above(vec2_cross(vec2_from_angle(rotor(1)->angle * DEGREE), face(0)->position), 0);
            assert_below(vec2_length(face(0)->position), 0.8);
            assert_below(worst_overlap(), 1e-6);
        }
    }
}

TEST(spinner_stalls_against_a_face_and_turns_on_when_that_goes) {
    for (int i = 0; i < 4; i++) {
        begin(2 * (i % 2), i >= 2);
        add_spinner(0, -1, 1.2, 1, 1, 160);
        add_wall(-0.7, -1, -0.7, -0.7);
        add(-0.6, -0.9, 0.1, 0, 0);
        play(3);
        assert_near(rotor(1)->angle, 180 - 2 * atan(0.1 / 0.6) / DEGREE, 0.3);
        assert_true(rotor(1)->wait > 0);
        assert_below(worst_overlap(), 1e-6);
        faces_remove(&world, face(0));
        play(1);
        assert_below(rotor(1)->angle, 0);
    }
}

TEST(spinner_does_not_heat_a_closed_box_without_end) {
    begin(0, 1);
    add_spinner(0, 0, 0.5, 6, 4, 0);
    fill(3, 0.05, 1);
    play(300);
    assert_below(sqrt(2 * faces_temperature(&world, &rules)), 18);
}

TEST(flipper_swings_in_five_ticks_and_throws_what_lies_on_it) {
    begin(2, 0.5);
    add_flipper(0, 0, 0.4, 0, 60);
    add(0.3, 0.03, 0.03, 0, 0);
    play(0.5);
    assert_false(faces_press(&world, "right", true));
    assert_true(faces_press(&world, "left", true));
    play(TICK_SECONDS);
    assert_near(rotor(1)->angle, 12, 1e-12);
    assert_near(vec2_length(face(0)->velocity), 1.5 * 0.3 * 60 * DEGREE * 12, 0.06);
    play(5 * TICK_SECONDS);
    assert_near(rotor(1)->angle, 60, 0);
    faces_press(&world, "left", false);
    play(5 * TICK_SECONDS);
    assert_near(rotor(1)->angle, 0, 0);
}

TEST(flipper_takes_the_shorter_way) {
    begin(0, 1);
    add_flipper(0, 0, 0.4, -150, 150);
    faces_press(&world, "left", true);
    play(TICK_SECONDS);
    assert_near(rotor(1)->angle, -162, 1e-12);
}

/* ---- All of them together ---- */

static double between(Random *random, double low, double high) {
    return random_between(random, low, high);
}

static void build_a_part(Random *random) {
    Vec2 at = vec2_from_vec3(random_in_box(random, vec3_splat(0.8)));
    double size = between(random, 0.05, 0.6), angle = between(random, -180, 180), other = between(random, -1, 1);
    Vec2 to = vec2_add_scaled(at, vec2_from_angle(angle * DEGREE), size);
    switch ((int)between(random, 0, 6)) {
    case 0:
        add_wall(at.x, at.y, to.x, to.y);
        break;
    case 1:
        add_peg(at.x, at.y, size / 4, greater(other, 0));
        break;
    case 2:
        add_spinner(at.x, at.y, size, 30 * other * other * other, 1 + (uint32_t)(size * 100) % 5, angle);
        break;
    case 3:
        add_flipper(at.x, at.y, size, angle, angle + 90 * other);
        break;
    default:
        add_arc(at.x, at.y, size, angle, angle + 200 + 190 * other);
    }
}

#define PEN 0.95 /* the radius of a ring that nothing may leave */

static void build_at_random(uint64_t seed) {
    Random random = random_stream(seed, 25);
    begin(seed % 3 ? between(&random, 0.5, 10) : 0, (double)(seed / 3 % 4) / 3);
    rules.density = true;
    rules.stick = seed % 5 == 0;
    rules.loss = rules.stick ? 1 : rules.loss;
    add_arc(0, 0, PEN, 0, 360);
    for (int i = 0; i < 8; i++)
        build_a_part(&random);
    for (int i = 0; i < 60; i++) {
        Vec2 at = vec2_scale(random_heading(&random), 0.8 * sqrt(between(&random, 0, 1))),
             velocity = random_heading(&random);
        add(at.x, at.y, between(&random, 0.015, 0.09), velocity.x, velocity.y);
    }
    for (int i = 0; i < 20; i++) {
        uint32_t first = (uint32_t)between(&random, 0, world.core.next_id),
                 second = (uint32_t)between(&random, 0, world.core.next_id);
        Vec2 anchor = random_heading(&random);
        faces_tie(&world, (StringPlan){first, i % 3 ? second : NO_BODY, anchor, i % 2 ? 0 : between(&random, 0.1, 1)},
                  NULL);
    }
}

/* PART_BUILDS in the environment asks for more of them. */
TEST(random_builds_of_all_parts_never_overlap_leak_or_stop_the_clock) {
    const char *asked = getenv("PART_BUILDS");
    for (uint64_t seed = 0; seed < (asked ? strtoul(asked, NULL, 10) : 24); seed++) {
        build_at_random(seed);
        size_t count = world.faces.count;
        for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
            faces_press(&world, "left", tick / 13 % 2);
            faces_tick(&world, &rules);
            double furthest = 0, fastest = 0;
            FOR_EACH (const Face, one, &world.faces) {
                furthest = greater(vec2_length(one->position), furthest);
                fastest = greater(vec2_length(one->velocity), fastest);
            }
            if (world.core.slowed || !(worst_overlap() < 1e-6 && furthest < PEN && fastest < 300) ||
                world.faces.count != count)
                FAIL("build %d, tick %d: slowed %d, overlap %g, furthest %g, fastest %g", (int)seed, tick,
                     world.core.slowed, worst_overlap(), furthest, fastest);
        }
    }
}

TEST(order_of_faces_in_memory_decides_nothing) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        build_at_random(seed);
        Faces other = {0};
        faces_copy(&other, &world);
        other.ticks = 7; /* so it puts its faces in order at other ticks */
        for (int tick = 0; tick < 60; tick++) {
            faces_tick(&world, &rules);
            faces_tick(&other, &rules);
        }
        FOR_EACH (const Face, one, &other.faces)
            assert_memory_equal(one, face(one->id), offsetof(Face, time));
        faces_free(&other);
    }
}
