/* What is said of the picture, for a screen reader. */
#include "unit/toy_rig.h"

TEST(each_thing_in_a_level_is_said_by_its_bearing_from_the_pad) {
    begin("");
    toy_send(toy, (InputEvent){EVENT_PASTE, .text = "bounce level 1\nspawn 0.3 0.4 1 0.1 0 0\ngoal wake 0\n"
                                                    "spawn -0.5 0 1 0.2 0 0\ngoal asleep 1\nwall 0 -0.5 0.5 -0.5\n"
                                                    "peg 0 0.7 0.05 1\npad 0 0 0.1 1\nshots 2\n"});
    toy_play(toy, 2);
    const char *const lines[] = {"Face 1, to wake: 53 degrees, 0.50 m, radius 0.10 m, wants 1 hit\n",
                                 "Face 2, to leave asleep: 180 degrees, 0.50 m, radius 0.20 m\n",
                                 "Wall: from 270 degrees, 0.50 m to 315 degrees, 0.71 m\n",
                                 "Bumper: 90 degrees, 0.70 m, 0.10 m by 0.10 m", "Shots left: 2 of 2"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_contains(words(), lines[i]);
}

TEST(a_zone_is_said_by_name_however_narrow_it_is) {
    begin("");
    toy_send(toy, (InputEvent){EVENT_PASTE,
                               .text = "bounce scene 3\nmode faces\nspawn 0 0 1 0.1 0 0\nzone slit -0.01 -1 0.01 1\n"});
    assert_contains(words(), "slit: 1");
}

TEST(what_a_lesson_hides_is_not_said) {
    begin("");
    toy_send(toy, (InputEvent){EVENT_PASTE, .text = "bounce scene 3\nmode faces\nspawn 0 0 1 0.1 0.5 0\nedit 0 mass 7\n"
                                                    "hide mass.1\nstep Look\nshow numbers\nshow arrows\n"});
    toy_play(toy, 2);
    assert_contains(words(), "Number 1: ? kg\nSpeed of 1: 0.5 m/s");
}

TEST(a_lesson_announces_its_question_and_each_answer) {
    begin("");
    toy_send(toy, (InputEvent){EVENT_PASTE, .text = "bounce scene 3\nmode faces\nspawn 0 0 1 0.1 0 0\nstep Look\n"
                                                    "say Count them.\nquestion number How many?\nexpect 1 0\n"});
    const char *const answers[][2] = {{"2", "2 is not right"}, {"x", "x is not a number"}, {"1", "1 is right"}};
    toy_play(toy, 2);
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        toy_press(toy, "Your answer");
        toy_send(toy, (InputEvent){EVENT_TEXT, .text = answers[i][0]});
        tap("Enter");
        words();
        assert_contains(toy->shell->description.state, answers[i][1]);
    }
    assert_string_equal(toy->shell->description.caption, "Look\nCount them.\nHow many?");
}

TEST(a_video_is_seen_to_be_recorded_on_every_screen) {
    const char *const keys[] = {"Space", "L", "Shift+P"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        begin("");
        tap(keys[i]);
        toy_play(toy, 2);
        assert_null(strstr(words(), "REC"));
        toy->session->model.is_filming = true;
        assert_contains(words(), "REC");
        finish();
    }
}
