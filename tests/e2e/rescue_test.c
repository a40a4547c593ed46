/* However a run ends, its recording is not lost. */
#include "e2e/desktop.h"

#include <signal.h>
#include <sys/stat.h>

#define UNSEEN "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy "

static pid_t started;

static void stop_started(void) {
    if (started > 0 && kill(started, SIGKILL) == 0)
        process_wait(started, 10);
    started = 0;
}

static void start(const char *command) {
    test_finally(stop_started);
    started = process_start(command);
}

static int end_with(int signal) {
    kill(started, signal);
    int status = process_wait(started, 60);
    started = 0;
    return status;
}

static Dump replay(const char *path) {
    return dump_parse(run_well("bounce --headless --script %s --dump -", path));
}

TEST(interrupted_window_keeps_its_recording) {
    const int signals[] = {SIGINT, SIGHUP, SIGTERM};
    desktop_start("us", BARE "--size 400x400 --record run.txt");
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        if (i > 0)
            desktop_launch(BARE "--size 400x400 --record run.txt");
        desktop_click(200, 200);
        kill(desktop.toy, signals[i]);
        assert_int_equal(desktop_wait(), 1);
        assert_int_equal(dump_parse(file_read("dump.csv")).count, 1);
        assert_false(file_exists("run.txt.partial"));
        run_well("bounce --headless --script run.txt --dump - | cmp - dump.csv && rm run.txt dump.csv");
    }
}

TEST(lost_display_leaves_a_recording_that_replays) {
    desktop_start("us", BARE "--size 400x400 --record run.txt");
    desktop_click(100, 100);
    await("grep spawn run.txt.partial");
    display_stop(desktop.display);
    desktop.display = 0;
    assert_int_equal(desktop_wait(), 1);
    Dump dump = replay("run.txt.partial");
    assert_int_equal(dump.count, 1);
    check_face(dump.rows[0], -0.5, 0.5, 0.1);
    assert_null(strstr(run_well("ls -A"), "unfinished"));
}

TEST(killed_run_leaves_a_partial_recording_that_replays) {
    const struct {
        const char *command;
        int signal, status;
    } cases[] = {{UNSEEN "exec bounce", SIGKILL, 128 + SIGKILL},
                 {"exec bounce --headless", SIGKILL, 128 + SIGKILL},
                 {"exec bounce --headless", SIGHUP, 1}};
    file_write("script", "0 fill 300\n0.1 click 0 0\n0.2 set faces.gravity 1\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        file_write("run", "earlier");
        start(test_text("%s --seed 3 --script script --seconds 100000 --record run 2>said", cases[i].command));
        await("grep 'gravity 1' run.partial && tail -n 1 run.partial | awk '{ exit !($1 > 0.4) }'");
        assert_int_equal(end_with(cases[i].signal), cases[i].status);
        assert_string_equal(file_read("run"), "earlier");
        double seconds = replay("run.partial").rows[0].time;
        assert_above(seconds, 0.4);
        run_well("bounce --headless --seed 3 --script script --seconds %.17g --dump whole && "
                 "bounce --headless --script run.partial --dump - | cmp - whole && rm run.partial",
                 seconds);
    }
}

TEST(next_run_spares_a_partial_recording) {
    file_write("run.partial", "all that is left");
    run_well("bounce --headless --record run");
    assert_string_equal(file_read("run.partial.1"), "all that is left");
}

TEST(one_failing_output_spares_the_others) {
    if (!file_exists("/dev/full"))
        skip();
    Ran ran = run("bounce balls 500 --headless --seconds 2 --every 0.1 --dump /dev/full --record r.txt --save s.scene "
                  "--shot s.png");
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "/dev/full: cannot be written: No space left");
    run_well("bounce balls 500 --headless --seconds 2 --dump whole && "
             "bounce --headless --script r.txt --dump - | cmp - whole");
    assert_int_equal(dump_parse(run_well("bounce s.scene --headless --dump -")).count, 500);
    assert_above(image_load("s.png").width, 0);
    assert_false(file_exists("r.txt.partial"));
}

/* The first is gentle, and has the toy write its dump, to a pipe that nobody empties. */
TEST(second_interrupt_always_ends_it) {
    assert_int_equal(mkfifo("pipe", 0600), 0);
    start(UNSEEN "exec bounce balls 5000 --size 100x100 --dump pipe --record run 2>said");
    FILE *pipe = fopen("pipe", "r");
    assert_non_null(pipe);
    await("grep end run.partial");
    kill(started, SIGINT);
    assert_int_equal(getc(pipe), 't');
    int status = end_with(SIGINT);
    fclose(pipe);
    assert_int_equal(status, 1);
    assert_contains(file_read("said"), "interrupted; earlier files");
    assert_int_equal(replay("run").count, 5000);
}

TEST(headless_run_neither_reads_nor_writes_the_state_folder) {
    const char *headless =
        "echo '0 click 0 0' | XDG_STATE_HOME=$PWD/kept bounce --headless --script - --seconds 10 --dump -";
    const char *first = run_well("%s", headless);
    assert_false(file_exists("kept"));
    run_well("mkdir -p kept/bounce && cd kept/bounce && mkfifo hints.txt && "
             "for n in 1 2 3 4 5 6 7; do cp \"$PROJECT/tests/released/faces.scene\" window-$n.scene; done");
    const char *before = run_well("ls -A kept/bounce");
    assert_string_equal(run_well("%s", headless), first);
    assert_string_equal(run_well("ls -A kept/bounce"), before);
    run_well("XDG_STATE_HOME=$PWD/kept bounce --headless --shot a.png && XDG_STATE_HOME=$PWD/none bounce --headless "
             "--shot b.png");
    assert_int_equal(image_differences(image_load("a.png"), image_load("b.png")), 0);

    run_well(UNSEEN "XDG_STATE_HOME=$PWD/kept bounce --seconds 0"); /* a window does look there, and tidies it */
    assert_string_not_equal(run_well("ls -A kept/bounce"), before);
}
