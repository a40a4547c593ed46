/* Each lesson, done as docs/teachers.md says. A figure comes from its formula, and both the page and the run must
 * agree with it. */
#include "harness/table.h"

static const char *lesson(int number, const char *options) {
    return test_text("\"$PROJECT\"/etc/lessons/%d-*.scene %s", number, options);
}

/* Returns the value, once it has found it in bold, to so many digits, in that lesson's part of the page. */
static double stated(int number, int digits, double value) {
    char *part = strstr(file_read(project_file("docs/teachers.md")), test_text("\n## %d. ", number));
    if (!part)
        FAIL("the page has no lesson %d", number);
    char *next = strstr(part + 1, "\n## ");
    if (next)
        *next = '\0';
    assert_contains(part, test_text("**%.*g**", digits, value));
    return value;
}

static double speed_of(Row face) {
    return hypot(face.vx, face.vy);
}

static double degrees_of(Row face) {
    return atan2(face.vy, face.vx) * 180 / PI;
}

static void check_carts(int number, const char *script, double e, double tolerance) {
    const double m1 = 3, m2 = 1, u = 0.5, mass = m1 + m2;
    const char *arguments = lesson(number, "--seconds 1.5");
    Dump carts = dump_of(arguments, script);
    assert_int_equal(carts.count, 2);
    assert_near(carts.rows[0].vx, stated(number, 4, (m1 - e * m2) * u / mass), tolerance);
    assert_near(carts.rows[1].vx, stated(number, 4, (1 + e) * m1 * u / mass), tolerance);
    Table totals = measures_of(arguments, script);
    assert_near(table_last(totals, "px"), stated(number, 3, m1 * u), 1e-12);
    assert_near(table_last(totals, "kinetic"), stated(number, 3, (m1 - (1 - e * e) * m1 * m2 / mass) * u * u / 2),
                tolerance);
}

TEST(lesson_of_carts_keeps_momentum_and_energy) {
    check_carts(1, "", 1, 1e-12);
    Dump twins = dump_of(lesson(1, "--seconds 1.5"), "0 edit 0 mass 1");
    assert_near(twins.rows[0].vx, 0, 1e-12);
    assert_near(twins.rows[1].vx, 0.5, 1e-12);
}

TEST(lesson_of_inelastic_carts_keeps_only_momentum) {
    check_carts(2, "", 0.5, 1e-12);
    check_carts(2, "0 set faces.restitution 0", 0, 1e-4);
}

TEST(lesson_of_glancing_pucks_parts_them_at_a_right_angle) {
    const double u = 0.5, angle = asin(0.1 / 0.2);
    Dump pucks = dump_of(lesson(3, "--seconds 2"), "");
    assert_near(degrees_of(pucks.rows[1]), stated(3, 2, angle * 180 / PI), 1e-9);
    assert_near(speed_of(pucks.rows[1]), stated(3, 3, u * cos(angle)), 1e-12);
    assert_near(speed_of(pucks.rows[0]), stated(3, 3, u * sin(angle)), 1e-12);
    const double offsets[] = {0.1, 0.05, -0.15};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        pucks = dump_of(lesson(3, "--seconds 2"), test_text("0 edit 1 y %g", offsets[i]));
        assert_near(fabs(degrees_of(pucks.rows[1]) - degrees_of(pucks.rows[0])), stated(3, 2, 90), 1e-9);
    }
}

TEST(lesson_of_the_bouncing_ball_loses_the_same_share_each_time) {
    const double h = 1.6, g = 2, e = 0.8, fall = sqrt(2 * h / g);
    Dump path = dump_of(lesson(4, "--seconds 12 --every 0.1"), "");
    double landing = fall;
    for (int bounce = 1; bounce <= 3; bounce++) {
        double rise = fall * pow(e, bounce);
        Row ball = path.rows[lround((landing + rise) * 10)];
        assert_near(ball.y - ball.radius + 1 + square(ball.vy) / (2 * g), stated(4, 3, pow(e, 2 * bounce) * h), 1e-9);
        landing += 2 * rise;
    }
    long end = lround(10 * stated(4, 3, fall * (1 + e) / (1 - e)));
    assert_above(fabs(path.rows[end - 1].vy), 0);
    assert_near(path.rows[end].vy, 0, 0);
    assert_near(path.rows[end].y, path.rows[end].radius - 1, 1e-9);
}

TEST(lesson_of_boyle_doubles_the_pressure_in_half_the_area) {
    const double product = stated(5, 3, 1000 * 0.5), covered = 1000 * PI * square(0.01) / 4;
    const char *arguments = lesson(5, "--seconds 100 --every 10");
    Table wide = measures_of(arguments, ""), narrow = measures_of(arguments, "0 piston 0 0.2");
    assert_near(table_last(narrow, "area"), 2, 1e-12);
    assert_near(table_mean(wide, 2, "pressure") / stated(5, 3, product / 4), 1.015, 0.015);
    assert_near(table_mean(narrow, 2, "pressure") / stated(5, 3, product / 2), 1.015, 0.015);
    Table real = measures_of(lesson(5, "--seconds 60 --every 10"), "0 set faces.contacts on");
    assert_near(table_mean(real, 1, "pressure") / stated(5, 3, product / 4 / square(1 - covered)), 1, 0.04);
}

TEST(lesson_of_the_adiabatic_squeeze_doubles_the_temperature) {
    const char *arguments = lesson(6, "--seconds 90 --every 30");
    Table slow = measures_of(arguments, "30 piston 0 0.05"), fast = measures_of(arguments, "30 piston 0 2");
    assert_near(table_cell(slow, 1, "temperature"), 1, 1e-9);
    assert_near(table_last(slow, "temperature") / stated(6, 1, 1 * 4.0 / 2), 1.02, 0.02);
    assert_near(table_cell(slow, 1, "pressure") / stated(6, 3, 300 * 1.0 / 4), 1, 0.05);
    /* The faces' size adds 3 % to this, on top of the extra heat. */
    assert_near(table_last(slow, "pressure") / stated(6, 3, 300 * 2.0 / 2), 1.05, 0.05);
    assert_above(table_last(fast, "temperature"), 3);
}

/* The share of the faces that are slower than `speed`. */
static double share_below(Dump gas, double speed) {
    double count = 0;
    for (size_t i = 0; i < gas.count; i++)
        count += speed_of(gas.rows[i]) < speed;
    return count / (double)gas.count;
}

static double mean_speed(Dump gas) {
    double sum = 0;
    for (size_t i = 0; i < gas.count; i++)
        sum += speed_of(gas.rows[i]);
    return sum / (double)gas.count;
}

/* A share of 1,500 has a standard error of at most 0.013, and their mean speed one of under 1 %. */
TEST(lesson_of_maxwell_spreads_one_speed_into_the_curve) {
    const double start = 0.3, kt = stated(7, 2, square(start) / 2), peak = stated(7, 3, sqrt(kt));
    Dump first = dump_of(lesson(7, "--seconds 0"), ""), gas = dump_of(lesson(7, "--seconds 5"), "");
    assert_near(share_below(first, start + 1e-9) - share_below(first, start - 1e-9), 1, 0);
    assert_near(100 * share_below(gas, start), stated(7, 2, 100 * (1 - exp(-1))), 4);
    for (int halves = 1; halves <= 6; halves++)
        assert_near(share_below(gas, peak * halves / 2), 1 - exp(-square(halves / 2.0) / 2), 0.04);
    assert_near(mean_speed(gas) / stated(7, 3, sqrt(PI * kt / 2)), 1, 0.02);
    Dump hot = dump_of(lesson(7, "--seconds 5"), test_text("4 heat %g", 2 * kt));
    assert_near(mean_speed(hot) / stated(7, 3, sqrt(PI * kt)), 1, 0.02);
}

TEST(lesson_of_diffusion_evens_out_the_two_sides) {
    const double half = stated(8, 3, 400 / 2.0), wander = stated(8, 2, sqrt(400) / 2);
    const double tau = stated(8, 2, PI * 2 / (2 * (0.2 - 2 * 0.008) * sqrt(PI * 0.5 / 2)));
    Table counts = measures_of(lesson(8, "--seconds 400 --every 10"), "");
    assert_near(table_cell(counts, 0, "zone.right"), 0, 0);
    assert_near(table_cell(counts, 2, "zone.right"), stated(8, 3, half * (1 - exp(-20 / tau))), 2 * wander);
    assert_near(table_mean(counts, 10, "zone.right"), half, wander);
    double squares = 0;
    for (size_t row = 10; row < counts.rows; row++) {
        assert_near(table_cell(counts, row, "zone.left") + table_cell(counts, row, "zone.right"), 2 * half, 0);
        squares += square(table_cell(counts, row, "zone.right") - half);
    }
    assert_near(sqrt(squares / (double)(counts.rows - 10)), wander, wander / 2);
}

enum { ROWS = 10, BEADS = 2000 };

static double beads_in(Table board, int bin) {
    return table_last(board, test_text("drain.bin%d", bin));
}

/* The mean of this power of the distance from the middle bin. */
static double moment_of(Table board, int power) {
    double sum = 0;
    for (int bin = 0; bin <= ROWS; bin++)
        sum += beads_in(board, bin) * pow(bin - ROWS / 2.0, power);
    return sum / BEADS;
}

TEST(lesson_of_galton_builds_the_binomial_bell) {
    Table board = measures_of(lesson(9, "--seconds 45"), "");
    assert_near(moment_of(board, 0), 1, 0);
    assert_near(ROWS / 2.0 + moment_of(board, 1), stated(9, 1, ROWS / 2.0), 0.1);
    assert_near(sqrt(moment_of(board, 2)) / stated(9, 3, sqrt(ROWS) / 2), 1, 0.06);
    double expected = BEADS / pow(2, ROWS);
    for (int bin = 0; bin <= ROWS; bin++) {
        assert_near(beads_in(board, bin), stated(9, 3, round(expected)), 3 * sqrt(expected));
        expected *= (ROWS - bin) / (bin + 1.0);
    }
    Table lively = measures_of(lesson(9, "--seconds 45"), "0 set faces.wall_restitution 0.6");
    assert_above(sqrt(moment_of(lively, 2)), 1.3 * sqrt(ROWS) / 2);
}
