/* Full disks, closed pipes, signals and limits: a message, a status, and earlier files whole. */
#include "harness/files.h"

#include "support/process.h"

#include <signal.h>

/* Each would write for hours to the file whose name follows. */
static const char *const endless[] = {
    "fishtank long.in",
    "bounce balls 200 --headless --seconds 1000000 --every 0.1 --dump",
};

static void prepare(void) {
    file_write("long.in", "0.01 0.2 1 0 0 0 0 1 0.02 1000000\n1\n[0,0,0] [0.5,0.1,0]\n0\n");
    file_write("out", "earlier");
}

static void check_nothing_is_lost_or_left(void) {
    assert_string_equal(file_read("out"), "earlier");
    assert_null(strstr(run_well("ls -A"), "unfinished"));
}

static void check_fails(Ran ran, const char *message) {
    assert_contains(ran.err, message);
    assert_int_equal(ran.status, 1);
    check_nothing_is_lost_or_left();
}

TEST(full_disk_and_unwritable_path_are_named) {
    prepare();
    const char *const writers[] = {endless[0], endless[1], "bounce spheres --headless --shot",
                                   "bounce boids --headless --record"};
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        check_fails(run("ulimit -f 4; %s out", writers[i]), "out: cannot be written: File too large");
        check_fails(run("%s no/such/folder", writers[i]), "no/such/folder: cannot be written");
        check_fails(run("%s .", writers[i]), ".: cannot be written");
        if (file_exists("/dev/full"))
            check_fails(run("%s /dev/full", writers[i]), "No space left");
    }
}

TEST(file_size_limit_is_named_as_the_cause) {
    prepare();
    check_fails(run("ulimit -f 4; bounce spheres 500 --headless --save new"), "new: cannot be written: File too large");
    check_fails(run("ulimit -f 4; bounce spheres 500 --headless --dump out"), "out: cannot be written: File too large");
    const char *const videos[] = {"v.gif", "v.mp4"};
    for (size_t i = 0; i < COUNT_OF(videos); i++)
        check_fails(run("ulimit -f 4; bounce spheres --headless --seconds 1 --size 200x200 --video %s", videos[i]),
                    test_text("%s: cannot be written: File too large", videos[i]));
}

TEST(help_that_cannot_be_written_is_a_failure) {
    prepare();
    check_fails(run("bounce --help >&-"), "standard output: cannot be written");
    check_fails(run("fishtank --version >&-"), "standard output: cannot be written");
}

TEST(closed_pipe_is_named) {
    prepare();
    for (size_t i = 0; i < COUNT_OF(endless); i++) {
        Ran ran = run("{ %s -; echo \"status $?\" >&2; } | head -n 1", endless[i]);
        assert_contains(ran.err, "standard output: cannot be written: Broken pipe\nstatus 1");
    }
}

TEST(signal_in_mid_write_leaves_the_earlier_file) {
    prepare();
    for (size_t i = 0; i < 2 * COUNT_OF(endless); i++) {
        pid_t writer = process_start(test_text("exec %s out 2>said", endless[i / 2]));
        for (int tries = 0; tries < 3000 && run("test -s .unfinished-*").status != 0; tries++)
            sleep_seconds(0.01);
        kill(writer, i % 2 ? SIGINT : SIGTERM);
        int status = process_wait(writer, 60);
        check_fails((Ran){status, "", file_read("said")}, "interrupted");
    }
}

TEST(output_onto_an_input_is_refused) {
    prepare();
    check_fails(run("ln -s out link; fishtank out link"), "is the input file");
    file_write("script", "0 click 0 0");
    check_fails(run("bounce --headless --script script --dump ./script"), "is also an input");
    check_fails(run("bounce --headless --dump out --shot out"), "another output");
    const char *tank = "1\n1\n[0,0,0] [0,0,0]\n0\n";
    file_write("s.out", tank);
    file_write("script", "0 mode view\n0 view s.out\n");
    check_fails(run("bounce --headless --script script --dump s.out"), "s.out: is also an input");
    file_write("scene", "bounce scene 1\nmode view\nview s.out\n");
    check_fails(run("bounce scene --headless --dump s.out"), "s.out: is also an input");
    assert_string_equal(file_read("s.out"), tank);
}

TEST(null_device_and_named_pipe_just_work) {
    file_write("in", "0.01 0.2 1 0 0 0 0 1 0.02 0.04\n0\n0\n");
    assert_string_equal(run_well("mkfifo pipe; cat pipe & fishtank in pipe && wait && test -p pipe"), "1\n0\n0\n");
    assert_contains(run_well("cat pipe & bounce --headless --dump pipe --shot /dev/null --record /dev/null && wait"),
                    "time,id");
    run_well("fishtank in /dev/null && test -c /dev/null");
}

TEST(limits_are_refused_at_once) {
    prepare();
    file_write("steps.in", "0.01 0.2 1 0 0 0 0 1 1e-6 100000\n0\n0\n");
    check_fails(run("fishtank steps.in out"), "steps.in:1: this length takes");
    check_fails(run("bounce --headless --params /dev/zero"), "binary");
    check_fails(run("yes '# more' | bounce --headless --settings -"), "over the limit");
    check_fails(run("yes | tr -d '\\n' | fishtank - out"), "over the limit");
}

TEST(little_memory_gives_a_message_and_no_crash) {
    skip_if_sanitized(); /* which cannot start under such a limit */
    prepare();
    file_write("huge.in", "0.01 0.2 1 0 0 0 0 1 0.02 1\n2000000000\n");
    file_write("claims.in", "0.01 0.2 1 0 0 0 0 1 0.02 1\n1000000\n");
    check_fails(run("ulimit -v 20000; fishtank huge.in out"), "huge.in:2: the number of boids");
    check_fails(run("ulimit -v 20000; fishtank claims.in out"), "expected 1000000 boids, but found only 0");
    check_fails(run("ulimit -v 300000; bounce --headless --size 16000x16000 --shot out"), "out of memory");
}
