/* fishtank --check, as a student runs it. */
#include "harness/files.h"

/* The first 6 seconds of our own sample, with `edit` made to its header. */
static void write_input(const char *path, const char *edit) {
    run_well("sed -e '1s/ 30$/ 6/' -e '1%s' \"$PROJECT/etc/sample.in\" >%s", edit, path);
}

TEST(our_own_outputs_match) {
    const char *const options[] = {"",          "--reference",      "--divisor N+1", "--ignore-food",
                                   "--no-food", "--food-range 0.2", "--fps 7",       "--fps 100"};
    write_input("in", "s/ 6$/ 6/");
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        Ran ran = run("fishtank in - %s | fishtank --check in -", options[i]);
        assert_int_equal(ran.status, 0);
        assert_contains(ran.out, "The output matches");
        assert_contains(ran.out, "\nweights: collision 1.000 centering 1.000 velocity 1.000\n");
        assert_true(!strstr(ran.out, "cause:") && !strstr(ran.out, "stray") && !ran.err[0]);
    }
    assert_contains(run_well("fishtank in - --food-range 0.2 | fishtank --check in - --food-range 0.2"),
                    "nearest piece within 0.2\n");
}

TEST(range_of_hunger_that_seldom_matters_is_no_alarm) {
    file_write("in", "0.01 0 1 0 0 0 0.001 1 0.0111111 2\n1\n0 0 0 0.1 0.01 0.002\n1\n0.01 -0.25 0 0 0 0 0\n");
    assert_contains(run_well("fishtank in - --food-range 0.321 | fishtank --check in -"), "any one piece in range");
}

TEST(wrong_output_gives_status_three_and_its_causes) {
    write_input("in", "s/ 6$/ 1/");
    write_input("theirs", "s/ 7 1 2e-4 0.22 2 \\(.*\\) 6$/ 8 1 2e-4 0.22 1 \\1 1/");
    Ran ran = run("fishtank theirs out && fishtank --check in out");
    assert_int_equal(ran.status, 3);
    assert_contains(ran.out, "The output does not match, first at frame 1, fish ");
    assert_contains(ran.out, "\ncause: neighbour-count\n");
    assert_contains(ran.out, "\ncause: weights\n");
    assert_contains(ran.out, "\nweights: collision 1.000 centering 1.000 velocity 0.500\n");
}

TEST(large_flock_is_diagnosed_too) {
    run_well(
        "sed '1s/ 10$/ 0.1/' \"$PROJECT/etc/school.in\" >in && sed '1s/ 10 1 2e-5/ 9 1 4e-5/' in | fishtank - out");
    Ran ran = run("fishtank --check in out");
    assert_contains(ran.out, "\ncause: neighbour-count\n  The program seems to take one neighbour too few");
    assert_contains(ran.out, "\nweights: collision 2.000 centering 1.000 velocity 1.000\n");
    assert_null(strstr(ran.out, "unknown"));
}

/* collision 0.001 (-0.1) / 0.1^3, centering 0.5, velocity 3 x 0.2, and hunger 0.25 along z; dt F / mass is F / 20. */
#define PAIR "0.01 0.25 2 0.001 0.5 3 0.25 1 0.1 0.2\n2\n0.1 0 0 0 0 0\n0.2 0 0 0 0.2 0\n1\n0.1 0 0.1 0 0 0 0\n"

TEST(step_is_explained_as_by_hand) {
    file_write("in", PAIR);
    const char *text = run_well("fishtank in out --fps 10 && fishtank --check in out --explain 1 0 | tr -s ' '");
    const char *const lines[] = {
        "1 neighbour within 0.25\n",  "\n 1 0.1 [0.2, 0, 0] [0, 0.2, 0]\n", "\n collision [-0.1, 0, 0] =",
        "\n centering [0.5, 0, 0] =", "\n velocity [0, 0.6, 0] =",          "\n hunger [0, 0, 0.25] =",
        "\n F [0.4, 0.6, 0.25] =",    "\n new v [0.02, 0.03, 0.0125] =",    "\n new p [0.102, 0.003, 0.00125] =",
        "This step is right."};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_contains(text, lines[i]);
    assert_contains(run("fishtank --explain 2 0 --check in out").err, "out: has no frame 2");
    assert_contains(run("fishtank --check in out --explain 1 2").err, "in: has no fish 2");
    assert_int_equal(run("fishtank --check in out --explain 1").status, 2);
    assert_int_equal(run("fishtank --check in out --explain 1 x").status, 2);
}

TEST(unreadable_files_give_status_one_and_are_left_alone) {
    file_write("in", PAIR);
    run_well("fishtank in out --fps 10 && sed '$d' out >cut && gzip <out >packed && cp in in2 && cp out out2");
    const char *const cases[][2] = {{"in missing", "missing: cannot be read"},
                                    {"missing out", "missing: cannot be read"},
                                    {"in cut", "cut:9: the file is cut short"},
                                    {"out in", "out:1: the header has 2 numbers, as a tank output does"},
                                    {"in packed", "unpack it first, with gunzip"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = run("fishtank --check %s", cases[i][0]);
        assert_true(ran.status == 1 && !ran.out[0]);
        assert_contains(ran.err, cases[i][1]);
    }
    run_well("cmp in in2 && cmp out out2");
}

TEST(headless_viewer_plays_past_a_lost_fish_and_warns) {
    file_write("out", "2\n2\n0 0 0 0 0 0\n0 0 0 0 0 0\n0\n2\ninf 0 0 0 0 0\n0.1 0 0 0 0 0\n0\n2\n");
    Ran ran = run("bounce view out --headless --seconds 0.034 --dump -");
    Dump dump = dump_parse(ran.out);
    assert_true(ran.status == 0 && dump.count == 1 && dump.rows[0].id == 1);
    assert_contains(ran.err, "out:7: warning: frame 1 is the first with a lost fish: fish 0 has x = inf");
    assert_contains(ran.err, "out:10: warning: the file goes on after the 2 frames");
}

TEST(file_that_is_a_frame_short_gets_a_warning_and_is_checked) {
    write_input("in", "s/ 6$/ 1/");
    Ran ran = run("fishtank in - --no-food | head -n $((1 + 29 * 122)) >out && fishtank --check in out");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "warning: the file ends after 29 frames, one short of the 30");
    assert_contains(ran.out, "part frames: wrong\n");
    assert_contains(ran.out, "part collision: ok\n");
    assert_int_equal(run("head -n $((1 + 28 * 122)) out >cut && fishtank --check in cut").status, 1);
}

/* They are not ours to ship. FISHTANK_PUBLISHED names a folder with the course's sample.in and students/NAME.out.gz. */
TEST(real_outputs_get_their_true_causes_and_no_other) {
    const char *folder = getenv("FISHTANK_PUBLISHED");
    const char *const cases[][2] = {
        {"no-force-1", "weights wall-not-put-back wall-flips-all\n"},
        {"no-force-2", "weights\n"},
        {"no-force-3", "weights wall-not-put-back wall-flips-all\n"},
        {"misread", "misread neighbour-not-nearest neighbour-range\n"},
        {"many-mistakes", "move-factor no-mass weights wall-bounce collision-power centering-length\n"}};
    setenv("FOLDER", folder ? folder : project_file("../shared/fishtank"), 1);
    if (run("test -d \"$FOLDER/students\"").status != 0)
        skip();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            run_well("gzip -dc \"$FOLDER/students/%s.out.gz\" | fishtank --check \"$FOLDER/sample.in\" - | "
                     "sed -n 's/^cause: //p' | xargs",
                     cases[i][0]),
            cases[i][1]);
}
