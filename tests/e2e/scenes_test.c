/* The scenes and lessons that we ship. */
#include "harness/table.h"

#include "base/vec.h"

static const char *const unusual_rules = "[faces]\ngravity = 7\ndensity = off\nrough = on\nrestitution = 0.2\n"
                                         "wall_restitution = 0.1\nwall_temperature = 3\ncontacts = off\n"
                                         "stick = on\nsides = open\nthermostat = 2\n"
                                         "[balls]\ncount = 3\nspeed = 9\nliteral = on\n"
                                         "[spheres]\ncount = 7\ngravity = 9\nrestitution = 0.1\ndrag = 2\n"
                                         "reset_seconds = 0.5\nvaried = on\n"
                                         "[boids]\navoid = off\nmatch = off\ncentre = off\nfood_range = 0.01\n"
                                         "predator = on\nobstacles = on\ncurrent = on\nfear = on\n";

/* Calls `check` with the path of each, and returns how many there were. */
static int for_each_scene(const char *folder, void (*check)(const char *path)) {
    int count = 0;
    for (const char *line = run_well("ls \"$PROJECT\"/etc/%s/*.scene", folder); *line; count++) {
        int length = (int)strcspn(line, "\n");
        check(test_text("%.*s", length, line));
        line += length + 1;
    }
    return count;
}

static void check_runs_under_any_settings(const char *path) {
    Table usual = measures_of(test_text("'%s' --seconds 5 --every 1", path), "");
    assert_near(table_last(usual, "world_time") - table_cell(usual, 0, "world_time"), 5, 1e-9);
    assert_above(table_last(usual, "count"), 0);
    Table other = measures_of(test_text("'%s' --seconds 2 --every 1 --settings unusual.ini", path), "");
    if (memcmp(usual.cells, other.cells, other.rows * other.columns * sizeof(double)) != 0)
        FAIL("%s depends on the user's settings", path);
}

TEST(shipped_scenes_keep_time_and_set_their_own_rules) {
    file_write("unusual.ini", unusual_rules);
    assert_above(for_each_scene("scenes", check_runs_under_any_settings), 16);
    assert_int_equal(for_each_scene("lessons", check_runs_under_any_settings), 20);
}

static void check_asks_and_starts_alike(const char *path) {
    const char *text = file_read(path), *question = strstr(text, "\nquestion ");
    assert_contains(text, "\ncaption ");
    assert_true(!strstr(text, "\nlesson open") != !strstr(text, "\nhide ")); /* a copy would show what is hidden */
    assert_contains(text, "\nquestion number ");
    assert_true(question == strstr(text, "\nquestion prediction "));
    const char *start = "--headless --seconds 0 --dump - | cksum";
    assert_string_equal(run_well("bounce '%s' --seed 5 --set faces.fill=50 %s", path, start),
                        run_well("bounce '%s' %s", path, start));
}

TEST(lessons_ask_for_a_prediction_first_and_always_start_alike) {
    assert_int_equal(for_each_scene("lessons", check_asks_and_starts_alike), 20);
}

TEST(marble_run_never_clogs) {
    Table table = measures_of("\"$PROJECT/etc/scenes/7-marble-run.scene\" --seconds 300 --every 20", "");
    assert_near(table_last(table, "world_time"), 300, 1e-9);
    for (size_t row = 1; row < table.rows; row++)
        assert_near(table_cell(table, row, "count"), 16, 14);
    for (size_t column = 12; column < table.columns; column++) /* every drain is reached */
        assert_above(table.cells[(table.rows - 1) * table.columns + column], 0);
}

TEST(kaleidoscope_stays_symmetric) {
    Dump balls = dump_of("\"$PROJECT/etc/scenes/balls-2-kaleidoscope.scene\" --seconds 120", "");
    assert_int_equal(balls.count, 32);
    FOR_EACH_ROW (const Row, ball, &balls) {
        int images = 0;
        FOR_EACH_ROW (const Row, other, &balls)
            images += fabs(fabs(other->x) - fabs(ball->x)) + fabs(fabs(other->y) - fabs(ball->y)) +
                          fabs(fabs(other->z) - fabs(ball->z)) <
                      1e-6;
        assert_int_equal(images, 8);
    }
}

TEST(wave_of_spheres_lines_up_again_after_30_seconds) {
    Dump wave = dump_of("\"$PROJECT/etc/scenes/spheres-1-wave.scene\" --seconds 30 --every 30", "");
    assert_int_equal(wave.count, 120);
    for (size_t i = 0; i < 60; i++)
        assert_near(wave.rows[60 + i].y, wave.rows[i].y, 0.02);
}

/* Whenever they are not in the act of meeting, the two at one end swing as one and the other three hang still. */
TEST(cradle_sends_two_out_for_two_in_for_ten_minutes) {
    enum { FACES = 5 };
    const double length = 1.5, lowest = 0.9 - length, lift = length * (1 - cos(35 * DEGREE)), gravity = 4;
    Dump dump = dump_of("\"$PROJECT/etc/scenes/1-cradle.scene\" --seconds 600 --every 1", "");
    int out_at[2] = {0};
    for (const Row *faces = dump.rows; faces < dump.rows + dump.count; faces += FACES) {
        bool is_right = faces[FACES - 1].x + faces[0].x > 0;
        out_at[is_right]++;
        for (int i = 0; i < FACES; i++) {
            double height = faces[i].y - lowest + (square(faces[i].vx) + square(faces[i].vy)) / (2 * gravity);
            assert_near(height, (is_right ? i >= FACES - 2 : i < 2) ? lift : 0, 1e-3 * lift);
        }
    }
    assert_true(out_at[0] > 250 && out_at[1] > 250);
}

/* They make 20, 21, 22 ... swings in a minute, so in half of one the odd ones end on the other side. */
TEST(pendulum_wave_is_in_two_rows_at_30_seconds_and_in_one_at_60) {
    enum { FACES = 18 };
    Dump wave = dump_of("\"$PROJECT/etc/scenes/1-pendulum-wave.scene\" --seconds 60 --every 30", "");
    assert_int_equal(wave.count, 3 * FACES);
    for (size_t i = 0; i < FACES; i++) {
        const Row *start = &wave.rows[i], *halfway = start + FACES, *end = halfway + FACES;
        assert_below(start->x, -0.4);
        assert_near(halfway->x, i % 2 ? -start->x : start->x, 1e-4);
        assert_near(end->x, start->x, 1e-4);
        assert_near(hypot(end->vx, end->vy), 0, 0.01); /* which is gained in a millisecond */
    }
}

TEST(double_pendulums_keep_their_strings_taut_and_their_energy_and_part_company) {
    enum { FACES = 10 };
    const char *run_of = "\"$PROJECT/etc/scenes/1-double-pendulum.scene\" --seconds 300 --every 0.25";
    Dump dump = dump_of(run_of, "");
    double farthest = 0;
    for (const Row *upper = dump.rows; upper < dump.rows + dump.count; upper += 2) {
        const Row *lower = upper + 1;
        assert_near(hypot(upper->x, upper->y - 0.92), 1.26, 1e-4);
        assert_near(hypot(lower->x - upper->x, lower->y - upper->y), 0.54, 1e-4);
        if (upper->id < FACES - 2)
            farthest = greater(farthest, hypot(lower[2].x - lower->x, lower[2].y - lower->y));
    }
    assert_above(farthest, 2); /* neighbours start 0.06 apart */
    Table table = measures_of(run_of, "");
    assert_near((table_last(table, "kinetic") + table_last(table, "potential")) / table_cell(table, 0, "potential"), 1,
                1e-4);
}

/* Each round of 15 s uses up the first marble, then the second and the boulder, and then the row of seven. */
static void check_machine_finishes(const char *script, int rounds) {
    Table table = measures_of(
        test_text("\"$PROJECT/etc/scenes/7-chain-reaction.scene\" --seconds %d --every 15", 15 * rounds), script);
    for (size_t round = 1; round <= (size_t)rounds; round++) {
        assert_near(table_cell(table, round, "drain.Marble"), (double)round, 0);
        assert_near(table_cell(table, round, "drain.Boulder"), 2.0 * (double)round, 0);
        assert_near(table_cell(table, round, "drain.Finale"), 7.0 * (double)round, 0);
    }
}

TEST(chain_reaction_reaches_its_finale_in_every_round_even_if_a_little_is_changed) {
    check_machine_finishes("", 20);
    const char *const changes[] = {"set faces.gravity 1.98", "set faces.gravity 2.02", "set faces.restitution 0.99",
                                   "set faces.wall_restitution 0.02", "tune 1 vy -0.8"};
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        check_machine_finishes(test_text("0 %s\n", changes[i]), 3);
}

TEST(chain_reaction_goes_no_further_than_a_missing_link) {
    Table table = measures_of("\"$PROJECT/etc/scenes/7-chain-reaction.scene\" --seconds 15 --every 15", "0 remove 2\n");
    assert_near(table_last(table, "drain.Marble"), 1, 0);
    assert_near(table_last(table, "drain.Finale"), 0, 0);
}

TEST(scene_that_asks_for_endless_work_is_refused_with_its_line) {
    const struct {
        const char *start, *repeated, *where;
    } cases[] = {
        {"mode faces\n", "clear\nfill 1000000\n", "big.scene:12: "},
        {"mode faces\nfill 300000\n", "heat 1\n", "big.scene:"},
        {"mode faces\nfill 300000\n", "spawn 0 0 1 1 0 0\n", "big.scene:"},
        {"mode boids\n", "fill 1000000\nfill 1\n", "big.scene:9: "},
        {"mode balls\nset balls.count 500000\n", "restart\n", "big.scene:11: "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bytes text = {0};
        bytes_format(&text, "bounce scene 3\n%s", cases[i].start);
        for (int copy = 0; copy < 1000; copy++)
            bytes_format(&text, "%s", cases[i].repeated);
        file_write("big.scene", test_text("%.*s", (int)text.count, text.items));
        array_free(&text);
        Ran ran = run("bounce big.scene --headless --seconds 0");
        assert_int_equal(ran.status, 1);
        assert_contains(ran.err, cases[i].where);
        assert_contains(ran.err, "too much work to open");
    }
}
