/* The nine lessons that were released as plain scenes still run without a window, with scripts and measures. What a
 * pupil sees of them is in tests/unit/lessons_mouse_test.c. */
#include "harness/table.h"

static const char *lesson(int number, const char *options) {
    return test_text("\"$PROJECT\"/etc/lessons/%d-*.scene %s", number, options);
}

TEST(teachers_command_writes_the_bouncing_balls_measures) {
    run_well("bounce \"$PROJECT\"/etc/lessons/4-bouncing-ball.scene --headless --seconds 12 --every 0.1 "
             "--measures ball.csv");
    Table ball = table_parse(file_read("ball.csv"));
    const double m = 1, g = 2, h = 1.6, e = 0.8, across = m * square(0.15) / 2;
    assert_int_equal(ball.rows, 121);
    assert_near(table_cell(ball, 0, "potential"), m * g * h, 1e-12);
    assert_near(table_cell(ball, 20, "potential") + table_cell(ball, 20, "kinetic"), e * e * m * g * h + across, 1e-9);
    assert_near(table_last(ball, "potential"), 0, 1e-9);
}

TEST(collision_lessons_run_through_the_hit_and_take_a_script) {
    const struct {
        int number;
        const char *script;
        double first, second; /* vx afterwards */
    } cases[] = {{1, "", 0.25, 0.75},     {1, "0 edit 0 mass 1", 0, 0.5},
                 {2, "", 0.3125, 0.5625}, {2, "0 set faces.restitution 1", 0.25, 0.75},
                 {3, "", 0.125, 0.375},   {3, "0 edit 1 y 0", 0, 0.5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Dump pair = dump_of(lesson(cases[i].number, "--seconds 20"), cases[i].script);
        assert_int_equal(pair.count, 2);
        assert_near(pair.rows[0].vx, cases[i].first, 1e-12);
        assert_near(pair.rows[1].vx, cases[i].second, 1e-12);
    }
}

TEST(gas_lessons_are_squeezed_and_heated_by_a_script) {
    Table boyle = measures_of(lesson(5, "--seconds 40 --every 10"), "0 piston 0 0.2");
    assert_near(table_last(boyle, "area"), 2, 1e-12);
    assert_near(table_mean(boyle, 2, "pressure") / (1000 * 0.5 / 2), 1.015, 0.015);
    Table adiabatic = measures_of(lesson(6, "--seconds 60 --every 30"), "30 piston 0 0.05");
    assert_near(table_cell(adiabatic, 1, "temperature"), 1, 1e-9);
    assert_near(table_last(adiabatic, "temperature") / 2, 1.02, 0.02);
    assert_near(table_last(measures_of(lesson(7, "--seconds 2"), "1 heat 0.09"), "temperature"), 0.09, 1e-9);
}

TEST(chance_lessons_count_in_their_zones_and_drains) {
    Table sides = measures_of(lesson(8, "--seconds 20"), "");
    assert_near(table_last(sides, "zone.left") + table_last(sides, "zone.right"), 400, 0);
    assert_near(table_last(sides, "zone.right"), 129, 20);
    Table board = measures_of(lesson(9, "--seconds 45"), "");
    double expected = 2000 / 1024.0;
    for (int bin = 0; bin <= 10; bin++) {
        assert_near(table_last(board, test_text("drain.bin%d", bin)), round(expected), 3 * sqrt(expected));
        expected *= (10 - bin) / (bin + 1.0);
    }
}
