#include "harness/files.h"

#include "formats/tank_player.h"
#include "platform/files.h"

#define LONE_FISH "0.01 0.2 1 0 0 0 0 1 0.02 0.1\n1\n[0,0,0] [0.5,0,0]\n1\n[0,-0.25,0] [0,0,0] 0.04\n"

TEST(frames_fall_on_the_nearest_step) {
    file_write("in", LONE_FISH); /* frames 0, 1 and 2 come after 0, 2 and 3 steps */
    assert_string_equal(
        run_well("fishtank in -"),
        "3\n1\n[0,0,0] [0.5,0,0]\n0\n1\n[0.02,0,0] [0.5,0,0]\n0\n1\n[0.03,0,0] [0.5,0,0]\n1\n[0,-0.25,0]\n");
    assert_string_equal(run_well("fishtank --fps=20 - - --no-food <in"),
                        "2 20\n1\n[0,0,0] [0.5,0,0]\n0\n1\n[0.03,0,0] [0.5,0,0]\n0\n");
}

TEST(live_tank_is_the_same_simulation) {
    run_well("fishtank \"$PROJECT/etc/sample.in\" out");
    Dump live = dump_parse(run_well("bounce boids \"$PROJECT/etc/sample.in\" --headless --seconds 8 --dump -"));
    Dump played = dump_parse(run_well("bounce view out --headless --seconds 8 --dump -"));
    assert_true(live.count > 50 && live.count == played.count);
    for (size_t i = 0; i < live.count; i++)
        assert_near(played.rows[i].x, live.rows[i].x, 1e-6);
}

TEST(live_tank_keeps_step_with_fishtank_however_dt_is_rounded) {
    const char *const steps[] = {"0.033333334", "0.0333334",   "0.03334", "0.0167",
                                 "0.033333333", "0.041666668", "0.0667"};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        double dt = strtod(steps[i], NULL);
        file_write("in", test_text("0.01 0.2 1 0 0 0 0 1 %s 2\n1\n[0,0,0] [0.1,0,0]\n0\n", steps[i]));
        Dump live = dump_parse(run_well("bounce boids in --headless --seconds 1 --dump -"));
        assert_near(live.rows[0].x, 0.1 * dt * round(1 / dt), 1e-9);
    }
}

/* Two fish a step later. Only velocity and hunger act, each with a weight of 1, and dt is 0.1. */
static const char *first_fish_after_a_step(const char *options) {
    file_write("in", "0.01 0.2 1 0 0 1 1 1 0.1 0.2\n2\n[0,0,0] [0,0,0]\n[0,0,0.1] [0,0.2,0]\n1\n[0.3,0,0] [0,0,0] 0\n");
    return run_well("fishtank in - --fps 10 %s | sed -n '7s/.* //p'", options);
}

TEST(divisor_and_food_are_chosen_apart) {
    assert_string_equal(first_fish_after_a_step(""), "[0.1,0.02,0]\n");
    assert_string_equal(first_fish_after_a_step("--divisor N+1"), "[0.1,0.01,0]\n");
    assert_string_equal(first_fish_after_a_step("--ignore-food"), "[0,0.02,0]\n");
    assert_string_equal(first_fish_after_a_step("--reference"), "[0,0.01,0]\n");
    assert_string_equal(first_fish_after_a_step("--divisor N --reference"), "[0,0.02,0]\n");
    assert_string_equal(first_fish_after_a_step("--food-range 0.29"), "[0,0.02,0]\n");
    assert_string_equal(first_fish_after_a_step("--food-range 0.31"), "[0.1,0.02,0]\n");
    assert_int_equal(run("fishtank in - --divisor 3").status, 2);
    assert_int_equal(run("fishtank in - --food-range -1").status, 2);
}

TEST(seed_moves_the_food_and_threads_change_nothing) {
    file_write("in", test_text("0.01 0.05 8 0.1 1e-7 0.01 0.1 0.01 1 0.02 1\n%s",
                               strchr(run_well("grep -v '^#' \"$PROJECT/etc/school.in\""), '\n')));
    run_well("fishtank in one --threads 1 && fishtank in three --threads 3 && cmp one three");
    assert_int_equal(
        run("fishtank \"$PROJECT/etc/sample.in\" a && fishtank \"$PROJECT/etc/sample.in\" b --seed 2; cmp -s a b")
            .status,
        1);
}

TEST(diverging_run_stops_and_leaves_the_earlier_file) {
    file_write("in", "0.01 0.2 1 0 0 0 0 5 0.02 9\n1\n[0,0,0] [0.5,0,0]\n0\n");
    file_write("out", "earlier");
    Ran ran = run("fishtank in out");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "diverged");
    assert_string_equal(file_read("out"), "earlier");
}

TEST(fishtank_usage_errors_give_status_two) {
    assert_int_equal(run("fishtank only-one").status, 2);
    assert_int_equal(run("fishtank a b --fps 0").status, 2);
    assert_int_equal(run("fishtank missing b").status, 1);
}

TEST(fishtank_needs_no_sdl) {
    assert_string_equal(run("grep -c SDL \"$(command -v fishtank)\"").out, "0\n");
}

static void open_player(TankPlayer *player, const char *path) {
    Scanner scanner;
    Error error;
    if (!file_scan(&scanner, path, &error) || !tank_player_open(player, scanner, &error))
        FAIL("%s", error.text);
}

/* The course's files are not ours to ship. FISHTANK_PUBLISHED names a folder with sample.in and published.out.gz. */
TEST(reference_reproduces_the_published_run) {
    const char *folder = getenv("FISHTANK_PUBLISHED");
    setenv("FOLDER", folder ? folder : project_file("../shared/fishtank"), 1);
    if (run("test -f \"$FOLDER/published.out.gz\"").status != 0)
        skip();
    run_well("gzip -dc \"$FOLDER/published.out.gz\" >theirs && fishtank \"$FOLDER/sample.in\" ours --reference");
    const char *report = run_well("fishtank --check \"$FOLDER/sample.in\" theirs");
    assert_contains(report, "The output matches: every frame");
    assert_contains(report, "weights: collision 1.000 centering 1.000 velocity 1.000\n");
    assert_contains(report, "divide by N + 1\n");
    assert_contains(report, "food is ignored\n");
    TankPlayer ours, theirs;
    open_player(&ours, "ours");
    open_player(&theirs, "theirs");
    assert_true(ours.frames == 600 && theirs.frames == 600);
    for (size_t frame = 0; frame < 600; frame++) {
        assert_true(tank_player_show(&ours, frame, INT64_MAX) && tank_player_show(&theirs, frame, INT64_MAX));
        assert_true(ours.shown.fish.count == 50 && ours.shown.food.count == theirs.shown.food.count);
        for (size_t i = 0; i < 50; i++) {
            TankItem a = ours.shown.fish.items[i], b = theirs.shown.fish.items[i];
            assert_true(vec3_inside(vec3_sub(a.position, b.position), vec3_splat(1e-6)));
            assert_true(vec3_inside(vec3_sub(a.velocity, b.velocity), vec3_splat(1e-6)));
        }
    }
    tank_player_close(&ours);
    tank_player_close(&theirs);
}
