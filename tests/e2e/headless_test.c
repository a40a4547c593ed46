/* bounce without a window: its command line, scripts, dumps and scenes. */
#include "harness/files.h"

static Dump play(const char *script, const char *options) {
    file_write("script", script);
    return dump_parse(run_well("bounce --headless --script script --dump - %s", options));
}

TEST(help_and_version_go_to_standard_output) {
    assert_contains(run_well("bounce --help"), "--headless");
    assert_contains(run_well("fishtank --help"), "--reference");
    assert_contains(run_well("bounce --version"), "bounce 1.");
    assert_contains(run_well("fishtank --version"), "fishtank 1.");
}

TEST(bad_usage_names_the_argument_and_its_range) {
    const char *const cases[][2] = {
        {"balls 0", "COUNT is 0; expected a whole number from 1 to 1000000"},
        {"balls -3", "COUNT is -3"},
        {"balls 2.5", "COUNT is 2.5"},
        {"spheres many", "COUNT is 'many'"},
        {"spheres 1000001", "from 1 to 1000000"},
        {"balls 5 -1", "SPEED is -1; expected a number from 0"},
        {"balls 5 nan", "SPEED is 'nan'"},
        {"balls 5 -inf", "SPEED is '-inf'"},
        {"balls 1000000 3", "SPEED 3 is over the limit"},
        {"balls 1 2 3", "unexpected '3'"},
        {"fases", "unknown mode 'fases'"},
        {"view", "needs a file"},
        {"--secnds 1", "the nearest is --seconds"},
        {"--size 100000x10", "the width in --size"},
        {"--seconds -1", "--seconds is -1"},
        {"--set faces.spn=on", "the nearest is faces.spin"},
        {"--every 1", "needs --dump"},
        {"--dump", "needs a value"},
        {"--dump --seconds 1", "--dump needs a value"},
        {"--second 1", "the nearest is --seconds"},
        {"--version=2", "takes no value"},
        {"-x", "unknown option -x"},
        {"balls -- --1", "COUNT is '--1'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = run("bounce --headless %s", cases[i][0]);
        assert_contains(ran.err, cases[i][1]);
        assert_int_equal(ran.status, 2);
    }
}

TEST(numbers_alone_are_for_the_balls) {
    assert_string_equal(run_well("bounce 20 1 --headless --seconds 1 --dump -"),
                        run_well("bounce balls 20 1 --headless --seconds 1 --dump -"));
    assert_int_equal(dump_parse(run_well("bounce 7 --headless --dump -")).count, 7);
}

TEST(limit_on_the_balls_holds_however_they_are_set) {
    file_write("script", "0 set balls.speed 3\n0 set balls.count 1000000\n");
    file_write("s.ini", "[balls]\nspeed = 3\ncount = 1000000\n");
    const struct {
        const char *options, *place;
        int status;
    } cases[] = {{"--script script", "script:2: ", 1},
                 {"--settings s.ini", "s.ini:", 1},
                 {"--set balls.speed=3 --set balls.count=1000000", "bounce: ", 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = run("bounce --headless %s", cases[i].options);
        assert_contains(ran.err, cases[i].place);
        assert_contains(ran.err, "over the limit");
        assert_int_equal(ran.status, cases[i].status);
    }
}

TEST(no_display_points_to_headless) {
#ifdef __APPLE__
    skip(); /* which always has one */
#endif
    Ran ran = run("env -u DISPLAY -u SDL_VIDEODRIVER XDG_RUNTIME_DIR=\"$PWD\" bounce");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "--headless");
}

TEST(click_takes_the_shipped_parameters_from_any_folder) {
    Dump dump = play("0 click 0.2 -0.4\n0 click 0.25 -0.4\n1 click -0.5 0", "");
    assert_int_equal(dump.count, 2);
    Row row = dump.rows[0];
    assert_true(row.time == 1 && row.world_time == 1 && row.id == 0 && dump.rows[1].id == 1 && row.z == 0);
    assert_vec3(((Vec3){row.x, row.y, row.angle}), 0.5, -0.2, 1.5, 1e-13);
    assert_near(row.mass, PI / 100, 1e-17);
    assert_near(row.anger, 0.8, 1e-13);
    assert_true(row.generation == 1 && row.spin == 1.5 && row.density == 1 && row.radius == 0.1);
}

TEST(every_gives_each_state_once_and_the_last) {
    const double times[] = {0, 0.4, 0.8, 1};
    Dump dump = play("0 click 0 0", "--seconds=1 --every=0.4");
    assert_int_equal(dump.count, 4);
    for (size_t i = 0; i < COUNT_OF(times); i++)
        assert_near(dump.rows[i].time, times[i], 1e-15);
    assert_int_equal(play("0 click 0 0", "--seconds 1 --every 0.5").count, 3);
    assert_int_equal(play("0 click 0 0", "--seconds 1 --every 0.001").count, 61);
}

TEST(each_world_has_its_own_clock) {
    Dump dump =
        play("1 mode spheres\n1 clear\n1 body 0 0.5 0 0 0 0\n1.25 mode faces\n3 mode spheres", "--seconds 3.25");
    assert_true(dump.count == 1 && dump.rows[0].time == 3.25 && dump.rows[0].world_time == 0.5);
    assert_near(dump.rows[0].y, 0.25, 1e-13);
}

TEST(rewind_moves_world_time_and_not_time) {
    Dump dump = play("0 click 0 0\n2 rewind 1.5", "");
    assert_true(dump.rows[0].time == 2 && dump.rows[0].world_time == 0.5);
    assert_near(dump.rows[0].x, 0.15, 1e-14);
}

TEST(a_million_bodies_work) {
    assert_string_equal(run_well("bounce balls 1000000 0.2 --headless --seconds 0.02 --dump - | wc -l | tr -d ' '"),
                        "1000001\n");
}

TEST(jammed_run_says_so_and_ends) {
    file_write("script", "0 spawn 0 0 1 0.5 1e8 0");
    Ran ran = run("bounce --headless --script script --seconds 0.5 --dump -");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "jammed");
    assert_below(dump_parse(ran.out).rows[0].world_time, 0.5);
}

TEST(bad_file_stops_a_headless_run) {
    file_write("100%s caf\u00E9.txt", "1 100 0 0");
    Ran ran = run("bounce --headless --params 100*");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "100%s caf\u00E9.txt:1: a radius of 100");
    assert_contains(run("echo '0 body 0 0 0 0 0 0' | bounce --headless --script -").err,
                    "standard input:1: body has no meaning");
}

TEST(saved_scene_opens_and_is_never_overwritten) {
    run_well("bounce spheres --headless --seconds 2 --save a.scene");
    Dump whole = dump_parse(run_well("bounce spheres --headless --seconds 4 --dump -"));
    Dump resumed = dump_parse(run_well("bounce a.scene --headless --seconds 2 --dump -"));
    assert_int_equal(resumed.count, 50);
    for (size_t i = 0; i < 50; i++)
        assert_memory_equal(&whole.rows[i].id, &resumed.rows[i].id, sizeof(Row) - sizeof(double));
    assert_contains(run("bounce --headless --save a.scene").err, "a.scene: exists already");
}

TEST(older_recording_runs_with_a_notice) {
    file_write("old", "bounce recording 1 0.9.0\n0 spawn 0 0 1 0.1 0.5 0\n1 end\n");
    Ran ran = run("bounce --headless --script old --dump -");
    assert_contains(ran.err, "old:1: notice: recorded by bounce 0.9.0");
    assert_near(dump_parse(ran.out).rows[0].x, 0.5, 1e-14);
}

TEST(viewer_shows_the_frame_at_the_time_and_loops) {
    file_write("f.out", "3 10\n1\n[0,0,0] [0,0,0]\n0\n1\n[1,0,0] [0,0,0]\n0\n1\n[2,0,0] [0,0,0]\n0\n");
    const double frames[][2] = {{0.08, 0}, {0.1, 1}, {0.28, 2}, {0.3, 0}, {1.1, 2}};
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        assert_near(
            dump_parse(run_well("bounce view - --headless --seconds %g --dump - <f.out", frames[i][0])).rows[0].x,
            frames[i][1], 0);
    Ran ran = run("head -n 6 f.out >cut.out; bounce view cut.out --headless --seconds 0.2 --dump -");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "cut.out:6: the file is cut short");
}

TEST(video_has_thirty_frames_a_second_under_any_name) {
    const char *const names[] = {"-a $(b) %d.gif", "c:d.mp4"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        run_well("bounce balls --headless --seconds 1 --size 161x120 '--video=%s'", names[i]);
        assert_string_equal(
            run_well("ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 './%s'", names[i]),
            "30\n");
    }
    Ran ran = run("program=$(command -v bounce); PATH=/nowhere \"$program\" --headless --video v.gif");
    assert_contains(ran.err, "needs the program ffmpeg");
    assert_true(ran.status == 1 && !file_exists("v.gif"));
}

/* All but the first and last are past the size at which threads begin. */
TEST(every_world_gives_the_same_bits_on_one_thread_and_three) {
    const struct {
        const char *script;
        double seconds;
    } runs[] = {
        {"0 set faces.gravity 1\n0 set faces.rough on\n0 fill 300", 5},
        {"0 fill 24000", 0.6},
        {"0 mode balls\n0 set balls.count 5000", 0.5},
        {"0 mode spheres\n0 set spheres.count 2500", 1},
        {"0 mode boids\n0 clear\n0 tank 0.01 0.1 7 1 2e-4 0.22 2 0.06 0.9997 0.02\n0 fill 3000\n0 food 0 0 0", 0.5},
        {"0 mode boids\n0 clear\n0 tank 0.01 0.03 0 0.1 1e-8 0.01 0.1 0.01 1 0.02\n0 fill 4500\n0 food 0 0 0", 0.5},
        {"0 fill 3000\n1 rewind 0.5", 1.2},
    };
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        file_write("script", runs[i].script);
        run_well("for threads in 1 3; do bounce --headless --script script --seconds %g --threads $threads --dump "
                 "$threads.csv; "
                 "done; cmp 1.csv 3.csv",
                 runs[i].seconds);
    }
}
