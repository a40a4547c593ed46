/* fishtank --test, on a separate program with planted mistakes. CHECK_CASES sets the number of random ones, and has
 * the counts printed. */
#include "harness/files.h"
#include "pupil/pupil.h"

static void build_pupil(void) {
    run_well("cc -O1 -o pupil \"$PROJECT\"/tests/pupil/*.c -lm");
}

static PupilScore try_programs(const char *title, int fewest, int most, int cases) {
    const char *asked = getenv("CHECK_CASES");
    PupilScore score = {0};
    char habits[256];
    build_pupil();
    cases = asked ? (int)strtol(asked, NULL, 10) : cases;
    for (int seed = 0; seed < cases; seed++) {
        pupil_draw((unsigned)seed, fewest + seed % (most - fewest + 1), SHOWN_BY_RUNS, habits, sizeof habits);
        Ran ran = run("fishtank --test ./pupil %s", habits);
        pupil_score(habits, ran.out, getenv("CHECK_VERBOSE"), &score);
        if (ran.status != (most > 0 ? 3 : 0))
            FAIL("status %d: %s", ran.status, habits);
    }
    if (asked)
        pupil_print_score(title, &score);
    assert_int_equal(score.blamed + score.false_causes, 0);
    return score;
}

TEST(planted_right_programs_pass_under_any_convention) {
    PupilScore score = try_programs("right", 0, 0, 10);
    assert_int_equal(score.exact, score.programs);
}

TEST(planted_four_to_eight_mistakes_are_each_found_in_their_own_part) {
    PupilScore score = try_programs("4 to 8", 4, 8, 20);
    assert_above(score.found, 0.95 * score.planted);
}

TEST(planted_mistake_alone_is_named_and_every_other_part_is_ok) {
    PupilScore score = {0};
    build_pupil();
    for (int i = 0; i < pupil_mistake_count; i++) {
        const Mistake *mistake = &pupil_mistakes[i];
        const char *habits = test_text("%s%s", mistake->name, i % 2 ? " late" : "");
        char cause[32] = "unknown";
        sscanf(mistake->causes, "%31s", cause);
        Ran ran = run("fishtank --test ./pupil %s", habits);
        pupil_score(habits, ran.out, true, &score);
        assert_int_equal(ran.status, 3);
        assert_contains(ran.out, test_text("\ncause: %s\n", cause));
    }
    assert_true(score.exact == pupil_mistake_count && score.false_causes == 0);
}

static const char *report_on(const char *habits, int status) {
    Ran ran = run("fishtank --test ./pupil %s", habits);
    assert_int_equal(ran.status, status);
    return ran.out;
}

static int count_of(const char *text, const char *word) {
    int count = 0;
    for (; (text = strstr(text, word)); text++)
        count++;
    return count;
}

TEST(conventions_are_named_and_are_no_mistakes) {
    const char *const cases[][2] = {{"n+1", "divide by N + 1\n"},
                                    {"late floats", "frame 0 is after the first step\n"},
                                    {"to-stdout", "the frames go to standard output\n"},
                                    {"to-sample-out chatter", "frame 0 is before the first step\n"},
                                    {"old-header", "the header has no num_neighbors"},
                                    {"steps=2", "2 steps to a frame"},
                                    {"no-food", "food is ignored\n"}};
    build_pupil();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *report = report_on(cases[i][0], 0);
        assert_contains(report, cases[i][1]);
        assert_int_equal(count_of(report, ": ok\n"), 11);
    }
    assert_contains(run_well("fishtank --test fishtank --reference"), "Every part is right.");
}

TEST(odd_habit_is_put_down_to_one_part) {
    const char *const cases[][3] = {
        {"fixed-weights", "reading", "ignore a weight in the header"},
        {"fixed-limit", "reading", "ignore the header's num_neighbors"},
        {"swapped-weights", "reading", "use the header's centering as the weight of matching"},
        {"later-only", "neighbours", "fish 1 does not see fish 0"},
        {"last-unseen", "neighbours", "The last fish in the file is never seen"},
        {"needs-two", "neighbours", "one with a single neighbour feels none"},
        {"flat-range", "neighbours", "leave z out of the distance"},
        {"last-unmoved", "move", "The last fish in the file never moves"},
        {"else-if", "walls", "only where walls meet"},
        {"stale", "acceleration", "whose last neighbour has left still feels a force"},
        {"fixed-length", "frames", "writes 600 frames, not 30"},
        {"to-stdout chatter", "frames", "sample.out:1: "},
        {"damp-lost", "damping", "keep 0.1 of the velocity"},
        {"one-speed", "acceleration", "every fish to a speed of about 0.15"},
        {"no-force", "acceleration", "apply no force at all"},
        {"hunger=2", "hunger", "seems: 2 * hunger * unit(food - p)"}};
    build_pupil();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *report = report_on(cases[i][0], 3);
        assert_contains(report, test_text("part %s: wrong\n", cases[i][1]));
        assert_contains(report, cases[i][2]);
        assert_int_equal(count_of(report, ": wrong\n"), 1);
    }
}

/* The second fish is 0.15 along x, so centering is along +x with the length 1, or 0.15 if it is not made a unit. */
TEST(wrong_part_has_an_input_that_can_be_run_and_worked_by_hand) {
    build_pupil();
    const char *report = strstr(report_on("not-unit move-twice", 3), "part centering: wrong");
    double weight = strtod(strstr(report, " 0.4 0 ") + strlen(" 0.4 0 "), NULL);
    double expected = strtod(strstr(strstr(report, " expected "), "] [") + 3, NULL);
    double got = strtod(strstr(strstr(report, " got "), "] [") + 3, NULL);
    assert_near(expected, weight / 30 / 0.4, 1e-6);
    assert_near(got, 0.15 * expected, 1e-6);
    assert_contains(report, "To mend first: move. Then: centering.\n");
    const char *input = strstr(report, "input:") + strlen("input:");
    file_write("in", test_text("%.*s", (int)(strstr(input, "fish 0") - input), input));
    assert_contains(run_well("fishtank in -"), test_text("[%g,", expected));
}

/* Whatever the script starts holds the pipe to cat open, so cat ends only if they have all been ended. */
static Ran test_script(const char *body) {
    file_write("student", test_text("#!/bin/sh\n%s\n", body));
    run_well("chmod +x student && mkdir -p tmp && { TMPDIR=\"$PWD/tmp\" fishtank --time-limit 1 --test ./student 3>&1 "
             ">report; echo $? >status; } | timeout 60 cat && ls -A tmp >left");
    return (Ran){(int)strtol(file_read("status"), NULL, 10), file_read("report")};
}

TEST(program_that_fails_is_a_finding_and_leaves_nothing_behind) {
    const char *const cases[][3] = {
        {"echo 'no %s fish' >&2; kill -SEGV $$", "cause: crash\n", "its last words: no %s fish\n"},
        {"exit 2", "cause: crash\n", "the exit status 2"},
        {"mkdir -p a/b; ln -s \"$OLDPWD\" a/link; mkfifo sample.out", "cause: output-form\n", "writes nothing"},
        {"exec yes", "cause: hang\n", "part move: unclear\n"},
        {"sleep 99 & wait", "cause: hang\n", "time limit of 1 s"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = test_script(cases[i][0]);
        assert_int_equal(ran.status, 3);
        assert_contains(ran.out, "part frames: wrong\n");
        assert_contains(ran.out, cases[i][1]);
        assert_contains(ran.out, cases[i][2]);
        assert_string_equal(file_read("left"), "");
    }
}

TEST(program_that_cannot_bear_few_fish_is_tested_among_distant_ones) {
    build_pupil();
    const char *report = report_on("crash-few nan-alone summed flip-all", 3);
    assert_contains(report, "With 1 fish the program crashes");
    assert_contains(report, "cause: matching-sum\n");
    assert_contains(report, "cause: wall-flips-all\n");
    assert_int_equal(count_of(report, ": ok\n"), 8);
}

TEST(program_and_its_files_are_found_from_here_and_its_words_reach_it_untouched) {
    build_pupil();
    run_well("mkdir 'a class' && mv pupil 'a class/my boids'");
    file_write("a class/run.sh",
               "test \"$1\" = '$(touch x); --help' && exec \"$(dirname \"$0\")/my boids\" \"$2\" \"$3\"\n");
    assert_contains(run_well("fishtank --test sh 'a class/run.sh' '$(touch x); --help'"), "Every part is right.");
    assert_contains(run_well("cd 'a class' && fishtank --test='../a class/my boids'"), "Every part is right.");
    assert_true(!file_exists("x") && !file_exists("sample.out") && !file_exists("a class/sample.in"));
}

TEST(dividing_by_all_the_fish_is_not_taken_for_the_convention) {
    build_pupil();
    const char *report = report_on("by-all-fish", 3);
    assert_contains(report, "part centering: wrong\ncause: unknown\n  The force is right with one neighbour");
    assert_null(strstr(report, "N + 1"));
}

TEST(files_of_the_user_are_not_handed_to_the_program) {
    run_well("cp \"$PROJECT/etc/sample.in\" mine.in && echo 600 >mine.out");
    Ran ran = run("fishtank --test sh -c 'echo lost >\"$1\"' mine.in mine.out");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "mine.in: seems to be a tank's file");
    assert_string_equal(file_read("mine.out"), "600\n");
}

TEST(program_that_cannot_be_started_gives_status_one) {
    file_write("boids.c", "touch ran\n");
    run_well("cp boids.c plain && chmod +x plain");
    const char *const cases[][2] = {{"./missing", "./missing: cannot be started: No such file"},
                                    {"./boids.c", "Compile it first"},
                                    {"./plain", "name its interpreter"},
                                    {"plain", "put ./ before its name"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = run("fishtank --test %s", cases[i][0]);
        assert_true(ran.status == 1 && !ran.out[0]);
        assert_contains(ran.err, cases[i][1]);
    }
    assert_int_equal(run("fishtank --test").status, 2);
    assert_int_equal(run("fishtank --check --test ./plain").status, 2);
}

TEST(interrupted_test_ends_the_program_and_removes_its_folder) {
    file_write("student", "#!/bin/sh\necho $$ >\"$(dirname \"$0\")/id\"; kill -TERM $PPID; exec sleep 987\n");
    Ran ran = run("chmod +x student && mkdir tmp && TMPDIR=\"$PWD/tmp\" fishtank --time-limit 900 --test ./student");
    assert_true(ran.status == 1 && !ran.out[0]);
    run_well("rmdir tmp && ! kill -0 $(cat id)");
}
