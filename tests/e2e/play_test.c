/* `bounce play`, from the command line and in a real window. */
#include "e2e/desktop.h"

#define LEVEL "bounce level 1\nspawn 0 0 1 0.1 0 0\npad -0.8 0 0.1 1\ngoal wake\nround 1\nshots 2\nsolution shoot 0\n"

TEST(every_shipped_solution_wins_by_its_number_and_by_its_file) {
    assert_string_equal(run_well("n=0; for file in \"$PROJECT\"/etc/levels/*.level; do n=$((n + 1)); "
                                 "moves=$(sed -n 's/^solution //p' \"$file\"); "
                                 "case ${file##*/} in $(printf %%02d $n)-*) ;; *) echo \"$file\" ;; esac; "
                                 "bounce play $n --headless --moves \"$moves\"; "
                                 "bounce play \"$file\" --headless --moves \"$moves\"; done | sort -u"),
                        "won 3\n");
    assert_false(file_exists(".state/bounce/progress.txt"));
}

TEST(moves_print_the_verdict_and_exit_with_0) {
    const char *const cases[][2] = {{"shoot 0", "won 3\n"},
                                    {"shoot 90; shoot 0", "won 2\n"},
                                    {"shoot 90", "lost: a face was not woken\n"},
                                    {"", "lost: a face was not woken\n"},
                                    {"peg 0 0.5", "lost: move 1 is not allowed: there is no peg left to place\n"}};
    file_write("a.level", LEVEL);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(run_well("bounce play a.level --headless --moves '%s'", cases[i][0]), cases[i][1]);
    assert_string_equal(run_well("bounce play - --headless --moves 'shoot 0' <a.level"), "won 3\n");
    Dump dump = dump_parse(run_well("bounce play a.level --headless --moves 'shoot 0' --dump -"));
    assert_true(dump.count == 2 && dump.rows[0].generation == 2);
    assert_near(dump.rows[0].vx, 1, 1e-12);
}

TEST(a_survey_gives_the_window_and_the_luck) {
    file_write("a.level",
               "bounce level 1\nspawn 0 0.6 1 0.1 0 0\npad 0 0 0.1 1\ngoal wake\nround 0.7\nsolution shoot 90");
    assert_string_equal(run_well("bounce play a.level --headless --survey"), /* 2 asin(1 / 3) is 38.94 degrees */
                        "solution: wins, with room\nwindow: 38.90 degrees, from -19.45 to +19.45\nluck: 10.8 %\n"
                        "shoot 71.0 to 109.0: wins\n");
}

TEST(play_names_what_is_wrong) {
    const struct {
        const char *words;
        int status;
        const char *message;
    } cases[] = {{"play 999 --headless", 1, "there is no level 999; expected 1 to "},
                 {"play 0 --headless", 1, "there is no level 0"},
                 {"play 2026-02-30 --headless", 1, "there is no day 2026-02-30; expected YYYY-MM-DD"},
                 {"play missing.level --headless", 1, "missing.level: cannot be read"},
                 {"play bad.level --headless", 1, "bad.level:8: round was already given on line 5"},
                 {"play a.level --headless --dump a.level", 1, "a.level"},
                 {"play --headless", 2, "needs a level"},
                 {"play 1 2", 2, "unexpected '2'"},
                 {"play 1 --headless --moves 'shoot north'", 2, "--moves: DEGREES is 'north'"},
                 {"play 1 --headless --seconds 1", 2, "a level is played by --moves"},
                 {"play 1 --survey", 2, "--survey needs --headless"},
                 {"--moves 'shoot 1'", 2, "--moves needs a level"}};
    file_write("a.level", LEVEL);
    file_write("bad.level", LEVEL "round 2\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = run("bounce %s", cases[i].words);
        assert_int_equal(ran.status, cases[i].status);
        assert_contains(ran.err, cases[i].message);
        assert_string_equal(ran.out, "");
    }
    assert_string_equal(file_read("a.level"), LEVEL);
}

TEST(a_real_drag_wins_the_first_level_and_its_stars_outlast_a_kill) {
    double x = 0, y = 0, degrees = 0;
    char *rest = strstr(run_well("cat \"$PROJECT\"/etc/levels/01-*.level"), "\npad ");
    x = strtod(rest + strlen("\npad "), &rest);
    y = strtod(rest, &rest);
    degrees = strtod(strstr(rest, "shoot ") + strlen("shoot "), NULL);
    desktop_start("us", BARE "--size 600x600 play 1");
    desktop_picture(600, 600);
    Vec2 pad = {300 + 300 * x, 300 - 300 * y}, to = vec2_add_scaled(pad, vec2_from_angle(-degrees * PI / 180), 150);
    run_well("xdotool mousemove --window %s %.0f %.0f mousedown 1 mousemove --window %s %.0f %.0f mouseup 1",
             desktop.window, pad.x, pad.y, desktop.window, to.x, to.y);
    await("grep ' 3$' .state/bounce/progress.txt");
    run_well("kill -9 %ld", (long)desktop.toy);
    desktop_wait();
    assert_contains(file_read(".state/bounce/progress.txt"), "bounce progress 1\n");
}

TEST(real_keys_and_buttons_play_pinball) {
    desktop_start("us", "--size 900x600 --record game.txt play pinball");
    desktop_picture(900, 600);
    run_well("xdotool key Down");
    await("grep plunge game.txt.partial");
    run_well("xdotool keydown Left mousemove --window %s 450 300 click 3", desktop.window);
    await("grep 'release right' game.txt.partial");
    assert_null(strstr(file_read("game.txt.partial"), "release left"));
    desktop_lose_focus();
    await("grep 'release left' game.txt.partial");
    run_well("xdotool keyup Left");
}
