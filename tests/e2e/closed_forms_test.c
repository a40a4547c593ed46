/* The faces against results from the textbook, through scripts. With density off every mass is 1. */
#include "harness/table.h"

#define UNIT_MASSES "0 set faces.density off\n"
#define CARTS "0 spawn -0.5 0 3 0.1 0.5 0\n0 spawn 0 0 1 0.1 0 0\n"

TEST(masses_3_and_1_part_as_their_restitution_says) {
    Dump half = dump_of("--seconds 1", "0 set faces.restitution 0.5\n" CARTS);
    assert_near(half.rows[0].vx, 0.3125, 1e-12);
    assert_near(half.rows[1].vx, 0.5625, 1e-12);
    Dump stuck = dump_of("--seconds 2", "0 set faces.restitution 0\n" CARTS);
    assert_near(stuck.rows[0].vx, 0.375, 1e-4);
    assert_near(stuck.rows[1].vx, 0.375, 1e-4);
    assert_near(stuck.rows[1].x - stuck.rows[0].x, 0.2, 1e-4);
}

/* It falls 1 m in 1 s, and then rises for e s. */
TEST(drop_returns_to_e_squared_h_from_floor_wall_and_peg) {
    const char *const grounds[] = {"0 spawn 0 0.1 1 0.1 0 0", "0 wall -1 -0.5 1 -0.5\n0 spawn 0 0.6 1 0.1 0 0",
                                   "0 peg 0 -0.7 0.2\n0 spawn 0 0.6 1 0.1 0 0"};
    const double restitutions[] = {0.25, 0.5, 0.9};
    for (size_t i = 0; i < COUNT_OF(grounds); i++) {
        for (size_t j = 0; j < COUNT_OF(restitutions); j++) {
            double e = restitutions[j];
            Dump drop = dump_of(test_text("--seconds %g --every %g", 1 + e, 1 + e),
                                test_text("0 set faces.gravity 2\n0 set faces.wall_restitution %g\n%s", e, grounds[i]));
            assert_near(drop.rows[1].y - (drop.rows[0].y - 1), e * e, 1e-9);
            assert_near(drop.rows[1].vy, 0, 1e-9);
        }
    }
}

TEST(energy_holds_for_a_minute_among_pegs_and_slanted_walls) {
    Table run = measures_of("--seconds 60 --every 1",
                            "0 set faces.gravity 2\n0 wall -1 0.2 -0.2 -0.1\n0 wall 1 -0.1 0.1 -0.5\n"
                            "0 wall -0.8 -0.6 -0.5 -0.9\n0 wall -0.5 -0.9 -0.2 -0.6\n0 peg 0 0.4 0.1\n"
                            "0 peg 0.5 0.3 0.02\n0 peg 0.5 -0.8 0.07\n0 fill 100 0.02 0.5");
    double energy = table_cell(run, 0, "kinetic") + table_cell(run, 0, "potential");
    for (size_t row = 1; row < run.rows; row++)
        assert_near((table_cell(run, row, "kinetic") + table_cell(run, row, "potential")) / energy, 1, 1e-9);
    assert_near(table_last(run, "world_time"), 60, 1e-9);
    assert_above(table_last(run, "collisions"), 5000);
}

TEST(thin_gas_has_p_a_equal_to_n_k_t) {
    Table gas = measures_of("--seconds 60 --every 60", UNIT_MASSES "0 fill 1000 0.002 1");
    assert_near(table_last(gas, "pressure") * table_last(gas, "area") / (1000 * 0.5), 1, 0.02);
}

TEST(slow_squeeze_doubles_the_temperature_and_can_be_undone) {
    Table gas =
        measures_of("--seconds 110 --every 55", UNIT_MASSES "0 fill 1000 0.002 1\n4 piston 0 0.02\n56 piston 1 0.02");
    assert_near(table_cell(gas, 1, "area"), 2, 1e-12);
    assert_near(table_cell(gas, 1, "temperature") / 0.5, 2, 2 * 0.04);
    assert_near(table_last(gas, "temperature") / 0.5, 1, 0.04);
}

/* Nothing passes the energy on to y, and vx times the free width is an adiabatic invariant. */
TEST(slow_squeeze_of_one_face_doubles_its_speed_across) {
    Dump face = dump_of("--seconds 100", "0 spawn 0 0 1 0.1 5 0.3\n0 piston 0.1 0.01");
    assert_near(fabs(face.rows[0].vx), 5 * 1.8 / 0.9, 2 * 0.01 * 2);
    assert_near(fabs(face.rows[0].vy), 0.3, 0);
}

TEST(piston_adds_twice_its_speed_and_a_bumper_its_kick) {
    assert_near(dump_of("--seconds 1", "0 spawn 0.5 0 1 0.1 0.3 0\n0 piston 0 0.4").rows[0].vx, -0.3 - 2 * 0.4, 1e-12);
    assert_near(dump_of("--seconds 1", "0 spawn 0 0 1 0.1 0.5 0\n0 peg 0.5 0 0.1 0.7").rows[0].vx, -0.5 - 0.7, 1e-12);
}

/* Galperin: with masses 100^n to 1, the clicks at the side and between the two are the first digits of pi. The
 * light one meets the heavy one first and last, or last but one, so it has half of them, rounded up. */
TEST(heavy_face_and_light_face_count_the_digits_of_pi) {
    const int clicks[] = {31, 314, 3141};
    for (size_t i = 0; i < COUNT_OF(clicks); i++) {
        const char *script =
            test_text("0 spawn -0.7 0 1 0.05 0 0\n0 spawn -0.5 0 %g 0.05 -0.1 0", pow(100, (double)i + 1));
        assert_near(table_last(measures_of("--seconds 12", script), "collisions"), ceil(clicks[i] / 2.0), 0);
    }
}

TEST(face_slides_down_a_slope_at_g_sin_a) {
    const double sine = 0.6, cosine = 0.8, g = 2;
    Dump face = dump_of("--seconds 1", "0 set faces.gravity 2\n0 set faces.wall_restitution 0\n"
                                       "0 wall -0.8 0.6 0.8 -0.6\n0 spawn -0.34 0.381 1 0.1 0 0");
    assert_near(face.rows[0].vx * cosine - face.rows[0].vy * sine, g * sine, 1e-9);
}

/* The density falls as exp(-m g h / kT), which leaves the ceiling 8 scale heights up. */
TEST(warm_gas_under_gravity_thins_as_the_barometric_formula_says) {
    Table air =
        measures_of("--seconds 60 --every 1", UNIT_MASSES "0 set faces.gravity 2\n0 set faces.wall_temperature 0.5\n"
                                                          "0 set faces.contacts off\n0 fill 2000 0.001 1\n"
                                                          "0 zone low -1 -1 1 -0.75\n0 zone high -1 -0.75 1 -0.5");
    assert_near(table_mean(air, 20, "temperature"), 0.5, 0.015);
    assert_near(table_mean(air, 20, "zone.high") / table_mean(air, 20, "zone.low"), exp(-2 * 0.25 / 0.5), 0.015);
}

/* Each face is hit 2 n d sqrt(pi kT / m) times a second, where n is the faces in a square metre and d their diameter.
 */
TEST(thin_gas_collides_as_often_as_kinetic_theory_says) {
    Table gas = measures_of("--seconds 40 --every 10", UNIT_MASSES "0 fill 1000 0.002 1");
    double rate = (table_last(gas, "collisions") - table_cell(gas, 1, "collisions")) / 30;
    assert_near(rate / (1000 * 250 * 0.004 * sqrt(PI * 0.5)), 1, 0.03);
}
