/* Faces in gaps of just their own width, which the Snap grid makes easy to build. */
#include "faces_rig.h"

#include <stdlib.h>

static const double restitutions[] = {1, 0.9, 0.5, 0};

TEST(face_slides_down_a_chute_of_its_own_width_as_if_falling_freely) {
    for (size_t i = 0; i < COUNT_OF(restitutions); i++) {
        begin(2, restitutions[i]);
        add_wall(-0.1, 0.5, -0.1, -0.5);
        add_wall(0.1, 0.5, 0.1, -0.5);
        assert_int_equal(add(0, 0.3, 0.1, 0.3, 0.2), BOUNCE_OK);
        add(0.5, 0.8, 0.1, 0, 0);
        play(1);
        assert_vec2(face(0)->position, 0, 0.3 + 0.2 - 1, 1e-6);
        assert_vec2(face(1)->position, 0.5, 0.8 - 1, 1e-12);
        play(5);
        assert_below(worst_overlap(), 1e-9);
    }
}

TEST(face_slides_down_a_slanted_chute_at_g_sine_of_the_slope) {
    for (size_t i = 0; i < COUNT_OF(restitutions); i++) {
        begin(2, restitutions[i]);
        add_wall(-0.8, 0.475, 0.8, -0.725); /* 3 down for 4 along, and 0.2 apart */
        add_wall(-0.8, 0.725, 0.8, -0.475);
        assert_int_equal(add(-0.4, 0.3, 0.1, 0.06, 0.08), BOUNCE_OK);
        play(1);
        assert_vec2(face(0)->position, -0.4 + 0.6 * 0.8, 0.3 - 0.6 * 0.6, 1e-4);
    }
}

TEST(face_falls_through_a_funnel_whose_gap_is_no_narrower_than_itself) {
    const double gaps[] = {0.2, 0.2002, 0.201, 0.203};
    for (size_t i = 0; i < COUNT_OF(gaps) * 3; i++) {
        double half = gaps[i / 3] / 2;
        begin(2, restitutions[1 + i % 3]);
        add_wall(-0.6, 0.5, -half, 0);
        add_wall(0.6, 0.5, half, 0);
        add(-0.3, 0.6, 0.1, 0, 0);
        play(40);
        assert_below(face(0)->position.y, -0.5);
    }
}

TEST(face_sleeps_in_a_funnel_that_is_too_narrow) {
    begin(2, 0.5);
    add_wall(-0.6, 0.5, -0.096, 0);
    add_wall(0.6, 0.5, 0.096, 0);
    add(-0.3, 0.6, 0.1, 0, 0);
    play(20);
    assert_near(face(0)->position.y, sqrt(0.1 * 0.1 - 0.096 * 0.096), 0.01);
    assert_int_equal(face(0)->rest, FACE_ASLEEP);
}

TEST(elastic_face_comes_back_out_of_a_very_thin_corner_with_all_its_speed) {
    begin(0, 1);
    add_wall(-0.1 - 1e-7, 1, -0.1 + 1e-7, -1);
    add_wall(0.1 + 1e-7, 1, 0.1 - 1e-7, -1);
    assert_int_equal(add(0, 0.3, 0.1, 0, -1), BOUNCE_OK);
    play(0.6);
    assert_near(vec2_length(face(0)->velocity), 1, 1e-9);
    assert_above(face(0)->velocity.y, 0.99);
}

TEST(row_from_wall_to_wall_does_not_stop_the_clock) {
    for (int count = 1; count <= 10; count++) {
        begin(0, 1);
        add_wall(-1 + 0.2 * count, -0.5, -1 + 0.2 * count, 0.5);
        for (int i = 0; i < count; i++)
            assert_int_equal(add(-0.9 + 0.2 * i, 0, 0.1, i == 0, 0), BOUNCE_OK);
        add(0, 0.8, 0.1, 0.5, 0);
        play(1);
        assert_vec2(face((uint32_t)count)->position, 0.5, 0.8, 1e-12);
    }
}

TEST(face_in_a_cage_of_its_own_size_stays_there) {
    for (int gravity = 0; gravity <= 2; gravity += 2) {
        begin(gravity, 1);
        add_wall(0, 0, 0.4, 0); /* the circle in a 3, 4, 5 triangle has a radius of 1 */
        add_wall(0.4, 0, 0, 0.3);
        add_wall(0, 0.3, 0, 0);
        assert_int_equal(add(0.1, 0.1, 0.1, 0.3, 0.2), BOUNCE_OK);
        play(2);
        assert_vec2(face(0)->position, 0.1, 0.1, 1e-8);
    }
}

static double snapped(Random *random, int steps) {
    return 0.05 * (double)((int)(random_bits(random) % (uint64_t)(2 * steps + 1)) - steps);
}

/* Chutes, pegs, and rows and stacks of default faces, all close together. */
static void build_on_the_grid(Random *random) {
    for (int piece = 0; piece < 12; piece++) {
        double x = snapped(random, 9) * 2, y = snapped(random, 9) * 2, far = snapped(random, 12);
        bool is_upright = random_bits(random) % 2;
        Vec2 along = is_upright ? (Vec2){0, 1} : (Vec2){1, 0}, across = vec2_scale(vec2_perpendicular(along), 0.1);
        switch (random_bits(random) % 5) {
        case 0:
            add_wall(x + across.x, y + across.y, x + across.x + far * along.x, y + across.y + far * along.y);
            add_wall(x - across.x, y - across.y, x - across.x + far * along.x, y - across.y + far * along.y);
            add(x, y, 0.1, snapped(random, 6), snapped(random, 6));
            break;
        case 1:
            add_wall(x, y, x + far, y + snapped(random, 12));
            break;
        case 2:
            add_peg(x + 0.05, y, 0.05, (double)(random_bits(random) % 2));
            break;
        default:
            for (int i = 0, count = 1 + (int)(random_bits(random) % 10); i < count; i++)
                add(is_upright ? x : -0.9 + 0.2 * i, is_upright ? -0.9 + 0.2 * i : y, 0.1,
                    far > 0.3 ? snapped(random, 6) : 0, far > 0.45 ? snapped(random, 6) : 0);
        }
    }
}

TEST(builds_on_the_snap_grid_never_stop_the_clock_or_overlap) {
    const char *cases = getenv("SNAP_CASES");
    for (int seed = 0; seed < (cases ? strtol(cases, NULL, 10) : 24); seed++) {
        Random random = random_stream((uint64_t)seed, 0);
        begin(seed % 3 ? 2 : 0, seed % 2 ? 1 : restitutions[seed / 2 % 4]);
        build_on_the_grid(&random);
        for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
            faces_tick(&world, &rules);
            if (world.core.slowed || worst_overlap() > 1e-9)
                FAIL("seed %d %s in tick %d", seed, world.core.slowed ? "jams" : "overlaps", tick);
        }
    }
}
