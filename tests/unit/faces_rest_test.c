/* Faces that lose energy: their bounces, and how they come to rest and wake again. */
#include "unit/faces_rig.h"

static size_t count_asleep(void) {
    size_t count = 0;
    for (size_t i = 0; i < world.faces.count; i++)
        count += world.faces.items[i].rest == FACE_ASLEEP;
    return count;
}

static double top_speed(void) {
    double top = 0;
    for (size_t i = 0; i < world.faces.count; i++)
        top = greater(top, vec2_length(world.faces.items[i].velocity));
    return top;
}

/* Face 2 asleep in the hollow between 0 and 1, which stand between two posts. */
static void build_pyramid(void) {
    begin(2, 0.5);
    add_wall(-0.2, -1, -0.2, -0.8);
    add_wall(0.2, -1, 0.2, -0.8);
    add(-0.1, -0.9, 0.1, 0, 0);
    add(0.1, -0.9, 0.1, 0, 0);
    add(0, -0.9 + sqrt(square(0.18) - square(0.1)), 0.08, 0, 0);
    play(1);
    assert_true(count_asleep() == 3 && world.work.events == 0);
}

TEST(restitution_scales_the_closing_speed) {
    for (int gravity = 0; gravity <= 2; gravity += 2) {
        begin(gravity, 0.5);
        rules.density = true;
        faces_spawn(&world, &rules, (Vec2){-0.5, -0.9}, (FaceRecipe){3, 0.1, {0.5, 0}}, 1);
        add(0, -0.9, 0.1, 0, 0);
        play(1);
        assert_vec2(face(0)->velocity, 0.3125, 0, 1e-15);
        assert_vec2(face(1)->velocity, 0.5625, 0, 1e-15);
    }
}

TEST(without_restitution_two_faces_go_on_together) {
    for (int gravity = 0; gravity <= 2; gravity += 2) {
        begin(gravity, 0);
        add(-0.5, -0.9, 0.1, 0.05, 0);
        add(-0.25, -0.9, 0.1, 0, 0);
        play(5);
        assert_vec2(face(0)->velocity, 0.025, 0, 1e-4);
        assert_vec2(face(1)->velocity, 0.025, 0, 1e-4);
    }
}

TEST(drop_returns_to_e_squared_h_and_stops_when_the_series_says) {
    begin(2, 1);
    rules.wall_loss = 0.5;
    add(0, 0.1, 0.1, 0, 0); /* a fall of 1 takes a second, and the bounces 2 e / (1 - e) more */
    play(1.5);
    assert_vec2(face(0)->position, 0, -0.9 + 0.25, 1e-13);
    play(0.75);
    assert_vec2(face(0)->position, 0, -0.9 + 0.0625, 1e-13);
    play(0.75);
    assert_vec2(face(0)->position, 0, -0.9, 1e-13);
    assert_near(play(1) * faces_perimeter(&world), 2, 1e-12); /* its weight */
    assert_true(top_speed() == 0 && world.contacts.count == 0);
}

TEST(cooling_gas_follows_haffs_law) {
    begin(0, 1);
    fill(4000, 0.003, 1);
    play(2);
    rules.loss = 0.1;
    /* Each collision takes (1 - e^2) kT, and Enskog gives a face 2 n d g sqrt(pi kT / m) of them a second. */
    double before = faces_temperature(&world, &rules), coverage = 1000 * PI * square(0.003);
    double rate = 2 * 1000 * 0.006 * (1 - 7 * coverage / 16) / square(1 - coverage) * sqrt(PI * before);
    play(1);
    assert_near(faces_temperature(&world, &rules) / before * square(1 + (1 - square(0.9)) * rate / 4), 1, 0.05);
}

TEST(clumps_without_gravity_never_jam_or_gain_energy) {
    begin(0, 0);
    fill(2000, 0, 0.5);
    for (int second = 0; second < 10; second++) {
        double before = energy();
        play(1);
        assert_below(energy(), before);
    }
    assert_below(worst_overlap(), 1e-9);
}

TEST(pile_of_two_thousand_comes_to_rest) {
    const double restitutions[] = {0, 0.5, 0.9};
    for (size_t i = 0; i < COUNT_OF(restitutions); i++) {
        begin(2, restitutions[i]);
        fill(2000, 0, -1);
        play(8);
        assert_below(top_speed(), 0.01);
        assert_below(world.work.events, 100);
        assert_below(worst_overlap(), 1e-9);
        /* Discs that cover 0.3 of the arena, packed to between 0.8 and 0.907, have their mean height at 0.3 over that.
         */
        assert_near(0.3 / (energy() / (2000 * 2)), 0.85, 0.057);
        assert_near(play(1) * faces_perimeter(&world) / (2000 * 2), 1, 0.01);
    }
}

/* Without sleep that rises through it within a tick, it takes 13 million events, and some ticks end early. */
TEST(pile_of_ten_thousand_lands_in_time_and_falls_still) {
    begin(2, 0.5);
    fill(10000, 0.006, 0.1);
    size_t events = 0;
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
        play(TICK_SECONDS);
        events += world.work.events;
    }
    assert_below(events, 3e6);
    assert_below(world.work.events, 100);
    assert_below(worst_overlap(), 1e-9);
    assert_above(count_asleep(), 9950);
}

/* The gap opens so slowly that it would rattle a thousand times in every tick, and never get out. */
TEST(face_pinched_between_two_sleepers_sleeps_too) {
    begin(2, 0.5);
    add_wall(-0.3, -1, -0.3, 0);
    add_wall(0.3, -1, 0.3, 0);
    add_wall(-0.3, -0.6, -0.15, -0.6);
    add_wall(0.3, -0.6, 0.15, -0.6);
    add(-0.2, -0.5, 0.1, 0, 0);
    add(0.2, -0.5, 0.1, 0, 0);
    add(0, -0.5 - 1e-4, 0.1, 0, 0);
    play(0.5);
    assert_true(face(2)->rest == FACE_ASLEEP && world.work.events == 0);
}

TEST(hundred_elastic_faces_on_the_floor_or_a_shelf_keep_time) {
    for (int shelf = 0; shelf < 2; shelf++) {
        begin(2, 1);
        add_wall(-1, 0, 1, 0);
        for (int i = 0; i < 100; i++)
            add(-0.99 + 0.02 * i, shelf - 0.995, 0.005, i % 10 ? 0 : 0.1, 0);
        double before = energy();
        play(2);
        assert_near(energy() / before, 1, shelf ? 1e-4 : 1e-9);
        assert_below(worst_overlap(), 1e-9);
    }
}

TEST(elastic_face_dropped_on_lying_ones_keeps_the_energy) {
    begin(2, 1);
    for (int i = 0; i < 150; i++)
        add(-0.99 + 0.013 * i, -0.995, 0.005, 0, 0);
    add(0.001, 0, 0.005, 0, 0);
    double before = energy();
    play(1.2);
    assert_near(energy() / before, 1, 1e-8);
    assert_above(face(150)->generation, 1);
}

TEST(sleeper_falls_when_what_holds_it_goes) {
    for (int cause = 0; cause < 4; cause++) {
        build_pyramid();
        Face moved = *face(0);
        moved.position.x = -0.7;
        if (cause == 0)
            faces_remove(&world, face(0));
        if (cause == 1)
            assert_int_equal(faces_edit(&world, &rules, moved), BOUNCE_OK);
        if (cause == 2)
            faces_erase_fixture(&world, 1);
        rules.ghosts = cause == 3;
        play(3);
        assert_near(face(2)->position.y, -0.92, 1e-6);
    }
}

TEST(sleepers_wake_to_a_blow_and_to_new_rules) {
    build_pyramid();
    add(-0.4, face(2)->position.y + 0.05, 0.1, 4, 0);
    play(0.1);
    assert_above(face(2)->position.x, 0.02);

    build_pyramid();
    rules.gravity = 0;
    play(TICK_SECONDS);
    assert_int_equal(count_asleep(), 0);

    build_pyramid();
    rules.wall_temperature = 1;
    faces_tick(&world, &rules);
    assert_true(count_asleep() == 0 && top_speed() > 0);
}

TEST(heap_spreads_when_its_dam_is_erased) {
    begin(2, 0.3);
    add_wall(-0.5, -1, -0.5, 1);
    assert_true(faces_fill(&world, &rules, (BounceCrowd){200, 0.02, 0.1, 1, -1, -0.5}));
    play(4);
    assert_above(count_asleep(), 190);
    double dammed = energy();
    faces_erase_fixture(&world, 1);
    play(8);
    assert_below(energy() / dammed, 2.0 / 3); /* what is left of this block as a heap of sand at 30 degrees */
}

TEST(struck_row_from_wall_to_wall_stops_instead_of_jamming) {
    begin(2, 0.5);
    for (int i = 0; i < 50; i++)
        assert_int_equal(add(-0.98 + 0.04 * i, -0.98, 0.02, i == 7 ? 3 : 0, 0), BOUNCE_OK);
    play(1);
    assert_near(top_speed(), 0, 0);
}

TEST(slow_face_does_not_stick_on_a_peg) {
    begin(2, 0);
    add_peg(0, 0, 0.1, 0);
    add(1e-4, 0.2, 0.1, 0, 0);
    play(5);
    assert_near(face(0)->position.y, -0.9, 1e-12);
}
