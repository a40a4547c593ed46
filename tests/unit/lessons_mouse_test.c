/* Each lesson as a pupil does it: chosen in the gallery, with no hotkeys, and with every answer worked out from what
 * the screen shows. A figure comes from its formula, and both the screen and docs/teachers.md must agree with it.
 *
 * Chance lessons have new luck in every trial. Their tolerances are the bias that the page tells of, and five standard
 * deviations as measured over 35 runs. */
#include "unit/toy_rig.h"

#include "lesson/trials.h"

/* The lesson's part of the page. A figure loses its stars once it has been checked. */
static char *page;

/* Returns the value, once it has found it in bold, to so many digits. */
static double stated(int digits, double value) {
    const char *bold = test_text("**%.*g**", digits, value * (1 + 1e-10)); /* 0.3125 goes up, as on the screen */
    char *found = strstr(page, bold);
    if (!found)
        FAIL("the page does not have %s", bold);
    memset(found, ' ', strlen(bold));
    return value;
}

static void open_lesson(int number, const char *title) {
    const char *heading = test_text("\n## %d. %s\n", number, title);
    page = strstr(file_read(project_file("docs/teachers.md")), heading);
    if (!page)
        FAIL("the page lacks the heading%s", heading);
    char *next = strstr(page + 1, "\n## ");
    if (next)
        *next = '\0';
    if (!toy)
        begin("");
    if (!toy_find(toy, "Gallery"))
        toy_press(toy, "Menu");
    open_exhibit(title);
    toy_play(toy, 5);
    assert_true(is_on("lesson"));
    assert_near(frame_core(frame()).clock, 0, 0);
}

/* ---- What a pupil does ---- */

static bool is_paused(void) {
    return toy->shell->pacer.paused;
}

static void press(const char *label) {
    toy_press(toy, label);
    toy_frame(toy, 0);
}

static void next_step(void) {
    press("Next");
}

static void predict(const char *choice) {
    press(choice);
    press("That is my prediction");
}

static void set(const char *label, double value) {
    toy_enter(toy, test_text("%s value", label), test_text("%g", value));
    toy_frame(toy, 0);
}

/* Or until it pauses by itself. */
static void run_for(double seconds) {
    double frame_seconds = setting("lab.pause") ? TICK_SECONDS : 0.1; /* that allows only a tick to a frame */
    if (is_paused())
        press("Pause");
    for (long frames = lround(seconds / frame_seconds); frames > 0 && !is_paused(); frames--)
        toy_frame(toy, frame_seconds);
}

static void run_to_the_pause(void) {
    run_for(10);
    assert_true(is_paused());
}

static void record(void) {
    size_t before = frame()->lesson->trials.count;
    press("Record this trial");
    assert_int_equal(frame()->lesson->trials.count, before + 1);
}

#define UNTIL_IT_PAUSES 0 /* in place of the seconds */
#define VALUES(...) ((const double[]){__VA_ARGS__, NAN})

static void record_trials(const char *label, const double *values, double seconds) {
    for (; !isnan(*values); values++) {
        set(label, *values);
        if (seconds > 0)
            run_for(seconds);
        else
            run_to_the_pause();
        record();
    }
}

static void record_every(double seconds, int trials) {
    for (; trials > 0; trials--) {
        run_for(seconds);
        record();
    }
}

/* The last column against the first. */
static void plot(Power across, Power up) {
    press("Plot two columns");
    toy_paint(toy); /* it scrolls into view */
    for (Power power = POWER_PLAIN; power < across; power++)
        press("Power across");
    for (Power power = POWER_PLAIN; power < up; power++)
        press("Power up");
}

static void answer(double number) {
    assert_null(strstr(words(), "Right"));
    toy_enter(toy, "Your answer", test_text("%.4g", number));
    if (!strstr(words(), "Right"))
        FAIL("%g is not taken as right in step %zu", number, frame()->lesson->at + 1);
}

static void explain(void) {
    press("Your answer");
    toy_type(toy, "Because of what I saw.");
}

/* Nothing is left undone, and no figure of the page is left unchecked. */
static void hand_in(void) {
    press("Hand in");
    assert_contains(words(), "Hand in your work");
    assert_null(strstr(words(), " has no "));
    if (strstr(page, "**"))
        FAIL("nothing has checked %.20s", strstr(page, "**"));
}

/* ---- What a pupil sees ---- */

/* The one that comes after so many others. */
static double number_after(const char *lead, int others) {
    const char *text = words();
    for (char *found = strstr(text, lead); found; found = strstr(found + 1, lead)) {
        char *rest = found + strlen(lead), *end;
        for (int i = 0; i < others; i++)
            (void)strtod(rest, &rest);
        double number = strtod(rest, &end);
        if (end != rest)
            return number;
    }
    FAIL("no number follows \"%s\" on the screen, which has:\n%s", lead, text);
}

static double reading(const char *label) {
    return number_after(test_text("%s\n", label), 0);
}

/* Columns count from 0. */
static double now(int column) {
    size_t trials = trial_table(frame()->lesson, frame()->lesson->at).row_count;
    toy_control(toy, test_text("Trial %zu", trials)); /* a phone has to scroll to that row, which lies between these */
    toy_control(toy, "Plot two columns");
    return number_after("\nNow ", column);
}

static double mean(int column) {
    return number_after("\nMean ", column);
}

static double slope(void) {
    return number_after("Slope ", 0);
}

static double intercept(void) {
    return number_after("intercept", 0);
}

#define assert_within(percent, value, expected) assert_near((value) / (expected), 1, (percent) / 100.0)
/* A figure without chance in it is right to the last of its three or four digits. */
#define assert_shown(value, expected) assert_within(0.2, value, expected)

/* ---- Collisions ---- */

static void check_carts(double e) {
    const double m1 = 3, m2 = 1, u = 0.5, mass = m1 + m2;
    const double v1 = stated(3, (m1 - e * m2) * u / mass), v2 = stated(3, (1 + e) * m1 * u / mass);
    const double p = stated(3, m1 * u), energy = stated(3, (m1 - (1 - e * e) * m1 * m2 / mass) * u * u / 2);
    run_to_the_pause();
    assert_shown(reading("Velocity of 1"), v1);
    assert_shown(reading("Velocity of 2"), v2);
    assert_shown(reading("Total momentum"), p);
    assert_shown(reading("Kinetic energy"), energy);
    run_for(8); /* no side spoils the total */
    assert_shown(reading("Total momentum"), p);
}

static void do_the_carts(void) {
    open_lesson(1, "Carts on a line");
    predict("Faster than 0.5 m/s");
    check_carts(1);
    next_step();
    record_trials("Speed of cart 1", VALUES(0.2, 1, 2), UNTIL_IT_PAUSES);
    plot(POWER_PLAIN, POWER_PLAIN);
    assert_near(slope(), stated(1, 1), 0);
    answer(slope());
    next_step();
    record_trials("Mass of cart 1", VALUES(5, 0.5, 1), UNTIL_IT_PAUSES);
    assert_near(now(2), 0, 0);
    assert_near(now(0), stated(1, 1), 0);
    answer(now(0));
    next_step();
    explain();
    hand_in();
}

TEST(carts_keep_momentum_and_energy) {
    do_the_carts();
}

TEST(inelastic_carts_keep_only_momentum) {
    const double m1 = 3, m2 = 1, u = 0.5, most_lost = m1 * m2 / (m1 + m2) * u * u / 2;
    open_lesson(2, "Inelastic collisions");
    predict("Momentum");
    check_carts(0.5);
    next_step();
    record_trials("Elasticity e", VALUES(1, 0.5, 0), UNTIL_IT_PAUSES);
    plot(POWER_SQUARE, POWER_PLAIN);
    assert_shown(slope(), stated(4, most_lost));
    assert_shown(now(1), stated(3, m1 * u / (m1 + m2)));
    answer(now(2));
    next_step();
    run_to_the_pause();
    assert_shown(reading("Energy now"), stated(3, m1 * u * u / 2 - most_lost));
    answer(100 * (1 - reading("Energy now") / reading("Energy before")));
    next_step();
    explain();
    hand_in();
}

TEST(glancing_pucks_part_at_a_right_angle) {
    const double u = 0.5, r = 0.1, angle = asin(0.1 / (2 * r));
    open_lesson(3, "A glancing collision");
    predict("Exactly 90\u00B0");
    run_to_the_pause();
    assert_near(reading("Direction of 2"), stated(2, angle / DEGREE), 0.05);
    assert_shown(reading("Speed of 2"), stated(3, u * cos(angle)));
    assert_shown(reading("Speed of 1"), stated(3, u * sin(angle)));
    next_step();
    record_trials("Distance b", VALUES(0.02, 0.1, 0.18), UNTIL_IT_PAUSES);
    plot(POWER_PLAIN, POWER_PLAIN);
    assert_near(mean(2), stated(2, 90), 0);
    assert_near(intercept(), 90, 0);
    answer(mean(2));
    next_step();
    record_trials("Distance b", VALUES(0.02, 0.18, 0.12), UNTIL_IT_PAUSES);
    plot(POWER_PLAIN, POWER_PLAIN);
    assert_near(slope(), stated(1, 1), 0);
    assert_shown(now(0), stated(3, u * cos(asin(0.12 / (2 * r)))));
    answer(now(0));
    next_step();
    run_to_the_pause();
    assert_contains(words(), "90.0\u00B0 apart");
    explain();
    hand_in();
}

TEST(mystery_mass_is_the_slope_and_is_shown_nowhere_else) {
    const double m1 = 1, m2 = 4, u = 0.5;
    open_lesson(10, "The mystery mass");
    predict("Bounce back");
    run_to_the_pause();
    assert_shown(reading("Velocity of 1"), stated(3, (m1 - m2) * u / (m1 + m2)));
    assert_shown(reading("Velocity of 2"), stated(3, 2 * m1 * u / (m1 + m2)));
    assert_true(lesson_hides(frame()->lesson, (Quantity){QUANTITY_MASS, .number = 2}));
    next_step();
    record_trials("Speed of cart 1", VALUES(0.5, 1, 2), UNTIL_IT_PAUSES);
    plot(POWER_PLAIN, POWER_PLAIN);
    double mass = -slope();
    assert_shown(-mass, stated(3, -m2));
    answer(mass);
    next_step();
    set("Mass of cart 1", mass);
    run_to_the_pause();
    assert_near(reading("Velocity of 1"), 0, 0);
    explain();
    hand_in();
}

static void let_the_spring_go(void) {
    press("Let the spring go");
    run_for(0.6);
}

TEST(exploding_carts_get_equal_and_opposite_momenta) {
    const double m1 = 1, m2 = 2, p = sqrt(2 * 0.75 * m1 * m2 / (m1 + m2));
    open_lesson(11, "Exploding carts");
    predict("The light one");
    let_the_spring_go();
    assert_shown(reading("Velocity of 1"), stated(3, -p / m1));
    assert_shown(reading("Velocity of 2"), stated(3, p / m2));
    assert_near(reading("Total momentum"), stated(1, 0), 0);
    next_step();
    for (const double *mass = VALUES(0.5, 2, 5); !isnan(*mass); mass++) {
        set("Mass of cart 2", *mass);
        let_the_spring_go();
        record();
    }
    plot(POWER_PLAIN, POWER_PLAIN);
    assert_near(slope(), stated(1, -1), 0);
    answer(slope());
    next_step();
    let_the_spring_go();
    answer((m1 * square(reading("Velocity of 1")) + m2 * square(reading("Velocity of 2"))) / 2);
    next_step();
    explain();
    hand_in();
}

TEST(sticking_pucks_go_the_way_of_their_total_momentum) {
    const double u1 = 0.8, u2 = 0.6;
    open_lesson(12, "Sticking pucks");
    predict("0.7 m/s");
    assert_shown(reading("Kinetic energy"), stated(3, (u1 * u1 + u2 * u2) / 2));
    run_to_the_pause();
    run_for(1);
    assert_shown(reading("Speed of 1"), stated(3, hypot(u1, u2) / 2));
    assert_near(reading("Direction of 1"), stated(3, atan2(u2, u1) / DEGREE), 0.05);
    assert_shown(reading("Kinetic energy"), stated(3, (u1 * u1 + u2 * u2) / 4));
    next_step();
    record_trials("Mass of puck 2", VALUES(0.5, 4, 2), UNTIL_IT_PAUSES);
    plot(POWER_PLAIN, POWER_PLAIN);
    assert_near(slope(), stated(1, 1), 0);
    assert_shown(now(2), stated(3, u1));
    assert_shown(now(3), stated(3, 2 * u2));
    answer(hypot(now(2), now(3)));
    next_step();
    double mass = reading("Total px") / reading("Total py");
    set("Mass of puck 2", mass);
    run_to_the_pause();
    assert_near(reading("Direction of 1"), stated(2, 45), 0.05);
    answer(mass);
    next_step();
    run_to_the_pause();
    explain();
    hand_in();
}

/* ---- Gravity ---- */

TEST(bouncing_ball_keeps_the_same_share_of_its_height_each_time) {
    const double h = 1.6, g = 2, e = 0.8, fall = sqrt(2 * h / g), end = fall * (1 + e) / (1 - e);
    open_lesson(4, "The bouncing ball");
    predict("To less than 80%");
    run_for(2.6);
    assert_shown(reading("Last peak"), stated(4, e * e * h));
    run_for(1.8);
    assert_shown(reading("Last peak"), stated(3, pow(e, 4) * h));
    next_step();
    record_trials("Height of the drop", VALUES(0.8, 1.2, 1.8), 2.6);
    plot(POWER_PLAIN, POWER_PLAIN);
    assert_shown(slope(), stated(2, e * e));
    answer(slope());
    next_step();
    run_for(6);
    assert_shown(reading("Last peak"), stated(3, pow(e, 6) * h));
    answer(reading("Last peak"));
    next_step();
    run_for(11.1);
    assert_above(reading("Height"), 0);
    run_for(0.3);
    assert_near(reading("Time"), stated(3, end), 0.05);
    assert_near(reading("Height"), 0, 0);
    explain();
    hand_in();
}

TEST(projectile_pauses_as_it_lands_and_goes_furthest_at_45_degrees) {
    const double u = 20, g = 9.8;
    open_lesson(13, "Projectile range");
    predict("In the same place");
    const double range = stated(4, u * u * sin(60 * DEGREE) / g);
    for (int angle = 30; angle <= 60; angle += 30) {
        set("Angle", angle);
        run_to_the_pause();
        assert_near(reading("Range"), range, 0.005);
        assert_near(reading("Time of flight"), stated(4, 2 * u * sin(angle * DEGREE) / g), 0.0005);
        assert_near(reading("Greatest height"), stated(4, square(u * sin(angle * DEGREE)) / (2 * g)), 0.005);
    }
    next_step();
    double best = 0, furthest = 0;
    for (int angle = 15; angle <= 75; angle += 15) {
        record_trials("Angle", VALUES(angle), UNTIL_IT_PAUSES);
        best = now(3) > furthest ? now(0) : best;
        furthest = greater(now(3), furthest);
    }
    plot(POWER_PLAIN, POWER_PLAIN);
    assert_near(best, stated(2, 45), 0);
    assert_near(furthest, stated(4, u * u / g), 0.005);
    answer(best);
    next_step();
    record_trials("Speed u", VALUES(5, 15, 21), UNTIL_IT_PAUSES);
    plot(POWER_SQUARE, POWER_PLAIN);
    assert_within(0.1, slope(), stated(3, 1 / g));
    answer(1 / slope());
    next_step();
    set("Angle", 80); /* which stays under the ceiling */
    run_to_the_pause();
    assert_shown(reading("Range"), u * u * sin(160 * DEGREE) / g);
    explain();
    hand_in();
}

TEST(skater_trades_height_for_speed) {
    const double m = 50, g = 9.8, h = 2;
    open_lesson(18, "The skate park");
    predict("To 2 m");
    run_for(2.6);
    assert_shown(reading("Last peak"), stated(3, h));
    next_step();
    record_every(0.2, 5);
    plot(POWER_PLAIN, POWER_SQUARE);
    assert_within(0.1, mean(3), stated(4, m * g * h));
    assert_within(0.1, slope(), stated(3, -2 * g));
    assert_within(0.1, intercept(), stated(3, 2 * g * h));
    answer(sqrt(intercept()));
    next_step();
    set("Mass of the skater", 2 * m);
    run_for(30);
    assert_shown(reading("Last peak"), h);
    assert_within(0.1, reading("Total energy"), stated(4, 2 * m * g * h));
    explain();
    hand_in();
}

/* At any angle, by the arithmetic-geometric mean. */
static double period_of(double length, double gravity, double degrees) {
    double a = 1, b = cos(degrees * DEGREE / 2);
    for (int i = 0; i < 5; i++) {
        double middle = (a + b) / 2;
        b = sqrt(a * b);
        a = middle;
    }
    return 2 * PI * sqrt(length / gravity) / a;
}

static void do_the_pendulum(void) {
    const double length = 1.5, g = 9.8;
    open_lesson(19, "The pendulum");
    predict("Nothing");
    const double period = stated(4, period_of(length, g, 10));
    for (int mass = 1; mass <= 4; mass += 3) {
        set("Mass of the bob", mass);
        run_for(4);
        assert_near(reading("Period T"), period, 0.001);
    }
    next_step();
    record_trials("Length L", VALUES(0.4, 2.2, 1, 1.6), 4);
    plot(POWER_PLAIN, POWER_SQUARE);
    assert_within(0.1, slope(), stated(3, square(period_of(1, g, 10))));
    answer(39.5 / slope());
    next_step();
    for (const double *angle = VALUES(5, 30, 60); !isnan(*angle); angle++) {
        record_trials("Starting angle", VALUES(*angle), 4);
        assert_near(now(1), stated(4, period_of(length, g, *angle)), 0.001);
    }
    explain();
    next_step();
    assert_contains(words(), "Gravity hidden");
    record_every(6, 1);
    assert_near(now(1), stated(4, period_of(length, 3.7, 10)), 0.001);
    answer(39.5 * now(0) / square(now(1)));
    hand_in();
}

TEST(pendulum_gives_g_here_and_on_another_planet) {
    do_the_pendulum();
}

TEST(ballistic_pendulum_gives_the_speed_of_the_bullet) {
    const double m = 0.02, u = 125, g = 9.8;
    open_lesson(20, "The ballistic pendulum");
    predict("Momentum");
    run_for(0.5);
    next_step();
    run_for(2);
    assert_within(1, reading("Greatest rise"), stated(2, square(m * u) / (2 * g)));
    answer(sqrt(2 * g * reading("Greatest rise")));
    next_step();
    record_trials("Mass of the block", VALUES(0.98, 1.98, 2.98), 2);
    plot(POWER_INVERSE, POWER_ROOT);
    assert_within(0.4, slope(), stated(3, m * u / sqrt(2 * g)));
    answer(slope() * sqrt(2 * g) / m);
    next_step();
    explain();
    hand_in();
}

TEST(lessons_can_be_done_on_a_phone) {
    begin_on_a_phone(390, 700, 1, "");
    do_the_carts();
    do_the_pendulum();
}

/* ---- Gases, and chance ---- */

#define KT 0.5 /* joules, at 300 K */

TEST(boyles_gas_has_twice_the_pressure_in_half_the_area) {
    const double n = 1000, covered = n * PI * square(0.01) / 4;
    open_lesson(5, "Boyle's law");
    predict("Twice as much");
    run_for(15);
    assert_within(4, reading("Pressure P"), stated(3, n * KT / 4));
    press("Squeeze it to 2 m\u00B2");
    run_for(1.5);
    assert_near(reading("Temperature T"), stated(3, 300), 0); /* while the piston works on it */
    run_for(12);
    assert_within(5, reading("Pressure P"), stated(3, n * KT / 2));
    assert_near(reading("Area A"), 2, 0);
    assert_near(reading("Particles N"), n, 0);
    next_step();
    record_trials("Area", VALUES(4, 3, 2, 1), 11.5);
    plot(POWER_INVERSE, POWER_PLAIN);
    assert_within(4, mean(1), stated(3, n * KT));
    answer(mean(1));
    next_step();
    run_for(20);
    assert_within(3, reading("Pressure P"), stated(3, n * KT / 4 / square(1 - covered)));
    explain();
    hand_in();
}

TEST(adiabatic_squeeze_doubles_the_temperature) {
    const double n = 300, kt = 1, kelvin = 300;
    open_lesson(6, "The adiabatic squeeze");
    predict("Rise");
    run_for(19);
    assert_within(3, reading("Pressure P"), stated(3, n * kt / 4));
    press("Squeeze slowly to 2 m\u00B2");
    run_for(39);
    assert_within(7, reading("Temperature T"), stated(3, 2 * kelvin));
    assert_within(10, reading("Pressure P"), stated(3, n * 2 * kt / 2));
    next_step();
    press("Squeeze slowly to 2 m\u00B2");
    record_every(5.1, 4);
    plot(POWER_INVERSE, POWER_PLAIN);
    assert_within(12, slope(), stated(4, 4 * kelvin));
    answer(now(1) / kelvin);
    next_step();
    press("Squeeze fast to 2 m\u00B2");
    record_every(1, 1);
    assert_above(now(1), 3 * kelvin);
    explain();
    hand_in();
}

TEST(maxwells_mean_speed_falls_and_goes_as_the_root_of_the_temperature) {
    open_lesson(7, "Maxwell's speeds");
    assert_near(reading("Mean speed"), 0.3, 0);
    predict("Fall");
    run_for(5);
    const double kt = stated(2, square(0.3) / 2);
    assert_shown(reading("Mean energy kT"), kt);
    assert_within(2, reading("Mean speed"), stated(3, sqrt(PI * kt / 2)));
    next_step();
    record_trials("Temperature kT", VALUES(kt), 5);
    double slowest = now(1);
    for (int times = 2; times <= 4; times += 2) {
        record_trials("Temperature kT", VALUES(times * kt), 2);
        assert_within(2, now(1), stated(3, sqrt(PI * times * kt / 2)));
    }
    plot(POWER_PLAIN, POWER_SQUARE);
    assert_within(5.5, slope(), stated(3, PI / 2));
    answer(now(1) / slowest);
    next_step();
    explain();
    hand_in();
}

TEST(diffusion_through_a_gap_evens_out_the_two_sides) {
    const double half = 400 / 2.0, tau = PI * 2 / (2 * (0.2 - 2 * 0.008) * sqrt(PI * KT / 2));
    open_lesson(8, "Diffusion through a gap");
    assert_near(reading("On the right"), 0, 0);
    predict("About half");
    next_step();
    record_every(10, 2);
    assert_near(reading("On the right"), stated(3, half * (1 - exp(-20 / tau))), 55);
    record_every(10, 2);
    plot(POWER_PLAIN, POWER_PLAIN);
    explain();
    next_step();
    run_for(80);
    record_every(20, 5);
    assert_near(mean(1) + mean(2), 2 * half, 0.11);
    assert_near(mean(2), stated(3, half), 33);
    answer(mean(2));
    next_step();
    explain();
    hand_in();
}

TEST(galtons_beads_make_the_binomial_and_other_counts_in_each_trial) {
    const double rows = 10, beads = 2000;
    open_lesson(9, "The Galton board");
    predict("A hill in the middle");
    next_step();
    for (int trial = 0; trial < 3; trial++) {
        press("Restart");
        record_every(45, 1);
        assert_below(reading("Still falling"), 3); /* one may linger on top of a peg */
    }
    assert_above(number_after("\nDeviation ", 0) + number_after("\nDeviation ", 1) + number_after("\nDeviation ", 2),
                 0);
    assert_near(mean(0) / stated(3, beads * 252 / pow(2, rows)), 0.93, 0.11);
    assert_near(mean(1), stated(1, rows / 2), 0.11);
    assert_within(9, mean(2), stated(3, sqrt(rows) / 2));
    answer(mean(2));
    next_step();
    record_trials("Elasticity of the pegs", VALUES(0.32, 0.6), 20);
    plot(POWER_PLAIN, POWER_PLAIN);
    assert_above(slope(), 0.3);
    explain();
    hand_in();
}

TEST(charless_gas_fills_an_area_in_proportion_to_its_temperature) {
    const double n = 1000, load = 200;
    open_lesson(14, "Charles's law");
    predict("Double");
    run_for(15);
    assert_within(5, reading("Area A"), stated(2, n * KT / load));
    set("Temperature", 600);
    run_for(15);
    assert_within(5, reading("Area A"), stated(2, n * 2 * KT / load));
    next_step();
    record_trials("Temperature", VALUES(150, 300, 450, 600), 15);
    plot(POWER_PLAIN, POWER_PLAIN);
    assert_within(2, mean(1), stated(3, load));
    assert_within(4, slope(), stated(2, n * KT / load / 300));
    answer(intercept() + 900 * slope());
    next_step();
    explain();
    hand_in();
}

TEST(gay_lussacs_gas_has_a_pressure_in_proportion_to_its_temperature) {
    const double pressure = 600 * KT / 2;
    open_lesson(15, "Gay-Lussac's law");
    predict("Double");
    run_for(10);
    assert_within(3, reading("Pressure P"), stated(3, pressure));
    set("Temperature", 327);
    run_for(10);
    assert_within(3, reading("Pressure P"), stated(4, pressure * 327 / 300));
    next_step();
    record_trials("Temperature", VALUES(150, 300, 450, 600), 10);
    plot(POWER_PLAIN, POWER_PLAIN);
    assert_within(3, slope(), stated(2, pressure / 300));
    answer(intercept() + 900 * slope());
    next_step();
    explain();
    hand_in();
}

TEST(each_particle_adds_the_same_pressure_whatever_its_mass) {
    const double each = KT / 2;
    open_lesson(16, "Pumping in particles");
    predict("Double it");
    run_for(19);
    assert_within(14, reading("Pressure P"), stated(3, 50 * each));
    press("Add 50 light particles");
    run_for(19);
    assert_within(10, reading("Pressure P"), stated(2, 100 * each));
    next_step();
    record_every(10, 1);
    for (int added = 0; added < 4; added++) {
        press("Add 50 light particles");
        record_every(10, 1);
    }
    assert_near(reading("Particles N"), 250, 0);
    plot(POWER_PLAIN, POWER_PLAIN);
    assert_within(8, slope(), stated(2, each));
    answer(slope());
    next_step();
    predict("More than 50 light ones");
    press("Add 50 heavy particles");
    record_every(19, 1);
    assert_near(reading("Particles N"), 100, 0);
    assert_within(11, reading("Pressure P"), stated(2, 100 * each));
    next_step();
    press("Add 50 heavy particles");
    run_for(1);
    assert_above(reading("Light: mean speed"), reading("Heavy: mean speed"));
    explain();
    hand_in();
}

TEST(two_gases_mix_and_come_to_one_temperature) {
    const double hot = 450, cold = 150, light = 0.25, heavy = 1;
    open_lesson(17, "Diffusion of two gases");
    predict("Their temperature");
    run_for(1);
    assert_near(reading("T on the left"), stated(3, hot), 0);
    assert_near(reading("T on the right"), stated(3, cold), 0);
    next_step();
    assert_near(reading("Heavy, left"), 0, 0);
    press("Lift the divider");
    record_every(5, 6);
    plot(POWER_PLAIN, POWER_PLAIN);
    const double half = stated(3, 400 / 2.0);
    assert_near(reading("Heavy, left"), half, 55);
    assert_near(reading("Light, right"), half, 55);
    explain();
    next_step();
    press("Lift the divider");
    run_for(27);
    record_every(3, 5);
    const double shared = stated(3, (hot + cold) / 2);
    assert_within(12, mean(0), shared);
    assert_within(12, mean(1), shared);
    assert_within(6, mean(2), stated(3, sqrt(PI * KT / (2 * light))));
    assert_within(7, mean(3), stated(3, sqrt(PI * KT / (2 * heavy))));
    answer(mean(2) / mean(3));
    next_step();
    explain();
    hand_in();
}
