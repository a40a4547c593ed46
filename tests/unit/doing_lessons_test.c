/* A lesson as a pupil meets it: what is locked, what is hidden, the table, and what is kept and handed in. */
#include "unit/lesson_rig.h"

#include "lesson/trials.h"

#define MASS 2.71

static void begin_mystery(void) {
    begin("");
    drop_lesson(TWO_CARTS MYSTERY_STEPS);
    assert_true(is_on("lesson"));
}

static void go_to_the_trials(void) {
    predict("Bounce back");
    press("Next");
}

static void assert_not_in(const char *text, const char *part) {
    if (strstr(text, part))
        FAIL("'%s' is in: %s", part, text);
}

TEST(no_click_drag_or_key_changes_the_world_of_a_lesson) {
    begin_mystery();
    go_to_the_trials();
    const char *before = world_text();
    toy_click(toy, at(1, 0.4));
    toy_drag(toy, at(-0.5, 0), at(-1, 0.3));
    toy_drag(toy, at(1, 0.4), at(1.5, 0.4));
    toy_click(toy, at(0.2, 0));
    toy_button(toy, BUTTON_RIGHT, at(0.2, 0), true);
    toy_button(toy, BUTTON_RIGHT, at(0.2, 0), false);
    tap("G A S D E F C V P B 5 6 7 8 9 Enter Delete Shift+Delete Ctrl+L Ctrl+Z Shift+L 2 3 L T Tab");
    toy_click(toy, at(0.2, 0));
    toy_drag(toy, at(1, 0.4), at(1.5, 0.4));
    assert_true(is_on("lesson"));
    assert_world(before);
    assert_not_in(words(), "generation");
    assert_true(!toy_find(toy, "Anger") && !toy_find(toy, "World") && !toy_find(toy, "Measure"));
    finish_and_replay();
}

TEST(pupil_has_only_the_tools_of_the_step) {
    begin("");
    drop_lesson(TWO_CARTS "step Build\ntool wall\nstep Look\n");
    toy_drag(toy, at(1, -0.5), at(1, 0.5));
    assert_int_equal(fixtures(), 1);
    tap("7");
    toy_click(toy, at(0.2, 0));
    assert_int_equal(count(), 2);
    press("Undo");
    assert_int_equal(fixtures(), 0);
    press("Redo");
    press("Next");
    toy_drag(toy, at(1.5, -0.5), at(1.5, 0.5));
    assert_int_equal(fixtures(), 1);
}

TEST(nothing_runs_until_the_prediction_is_made_and_then_that_is_fixed) {
    begin_mystery();
    assert_contains(words(), "Cart #2 is heavier; how much?");
    tap("Space . Space");
    press("That is my prediction");
    assert_null(toy_find(toy, "Next"));
    toy_play(toy, 10);
    assert_near(frame_core(frame()).clock, 0, 0);
    assert_int_equal(shown_lesson()->at, 0);
    predict("Go on");
    run_for(1);
    assert_near(frame_core(frame()).clock, TICKS_PER_SECOND, 1);
    tap("Ctrl+Z");
    assert_null(toy_find(toy, "Bounce back"));
    assert_contains(words(), "You predicted: Go on");
}

TEST(theory_curves_come_after_the_prediction) {
    const char *const curves[][2] = {{"histogram", "Maxwell"}, {"pressure_area", "N kT / A"}, {"bins", "binomial"}};
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        begin("");
        drop_lesson(test_text("bounce scene 3\nmode faces\nzone a -1 -1 0 1\nzone b 0 -1 1 1\ngas 50 0.01 1 0.5\n"
                              "step Look\nshow %s\nstep Guess\nquestion prediction What shape?\nchoice A bell\n",
                              curves[i][0]));
        assert_not_in(words(), curves[i][1]);
        press("Next");
        assert_not_in(words(), curves[i][1]);
        predict("A bell");
        assert_contains(words(), curves[i][1]);
    }
}

/* v2 = 2 m1 u / (m1 + m2), and cart 1 loses the momentum that cart 2 gains. */
TEST(trials_give_the_hidden_mass_as_the_slope_of_a_plot) {
    begin_mystery();
    go_to_the_trials();
    press("Record this trial");
    assert_int_equal(shown_lesson()->trials.count, 0);
    record_at_speed("0.5");
    press("Record this trial");
    record_at_speed("1");
    record_at_speed("1,5");
    TrialTable table = trial_table(shown_lesson(), 1);
    assert_int_equal(table.row_count, 3);
    assert_near(table_value(&table, 1, 1), 2 / (1 + MASS), 1e-12);
    assert_string_equal(toy_find(toy, "Trial 2")->value, "1.000 0.539 -1.461 hidden");
    assert_contains(words(), "kick (kg m/s)");
    assert_near(table_summary(&table, 0).mean, 1, 1e-12);
    assert_near(table_summary(&table, 0).deviation, 0.5, 1e-12);
    press("Plot two columns");
    toy_paint(toy);
    press("Across v");
    assert_contains(words(), "Slope -2.71");
    press("Trial 3");
    table = trial_table(shown_lesson(), 1);
    assert_near(table_summary(&table, 0).mean, 0.75, 1e-12);
    toy_enter(toy, "Your answer", "3");
    assert_contains(words(), "Not yet");
    toy_enter(toy, "Your answer", "2,7 kg");
    assert_contains(words(), "Right");
    press("Next");
    run_for(1);
    assert_null(toy_find(toy, "Record this trial"));
    assert_contains(words(), "Slope -2.71");
    finish_and_replay();
}

TEST(answer_may_have_its_unit_as_a_keyboard_can_type_it_but_no_other) {
    static const struct {
        const char *answer, *unit;
        bool is_read;
    } cases[] = {{"45 degrees", "\u00B0", true},  {"45deg", "\u00B0", true}, {"45 m2", "m\u00B2", true},
                 {"45 m/s^2", "m/s\u00B2", true}, {"45", "kg", true},        {"45 g", "kg", false},
                 {"45 mJ", "MJ", false},          {"45/2", "", false},       {"45 2", "", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        LessonStep step = {.expected = 45};
        text_format(step.answer, sizeof step.answer, "%s", cases[i].answer);
        text_format(step.unit, sizeof step.unit, "%s", cases[i].unit);
        assert_int_equal(step_is_answered_rightly(&step), cases[i].is_read);
    }
}

/* The range is v^2 / g at 45 degrees. */
TEST(trial_that_stops_by_itself_is_recorded_only_there) {
    begin("");
    drop_lesson(
        "bounce scene 3\nmode faces\nset faces.gravity 10\nset faces.wall_restitution 0\nset faces.halt landing\n"
        "arena 20 10\nspawn -8 -4.5 1 0.5 0 0\nedit 0 speed 10 angle 45\nstep Throw\ncolumn range.1\n");
    for (int flight = 0; flight < 2; flight++) {
        run_for(0.5);
        press("Record this trial");
        run_for(3);
        press("Record this trial");
        assert_int_equal(shown_lesson()->trials.count, flight + 1);
        assert_near(shown_lesson()->trials.items[flight].values[0], 10, 1e-9);
    }
    finish();
    begin("");
    press("Continue");
    toy_play(toy, 2);
    press("Record this trial");
    assert_contains(remark(), "left in the middle");
    run_for(3);
    press("Record this trial");
    assert_int_equal(shown_lesson()->trials.count, 3);
    assert_near(shown_lesson()->trials.items[2].values[0], 10, 1e-9);
    drop_lesson(TWO_CARTS "step Hit\nshow pause\ncolumn vx.2\n");
    run_for(0.2);
    press("Record this trial");
    run_for(3);
    press("Record this trial");
    assert_int_equal(shown_lesson()->trials.count, 1);
    assert_near(shown_lesson()->trials.items[0].values[0], 1 / (1 + MASS), 1e-12);
}

/* With cart 2 at 1 m/s, its momentum would be the very number. */
TEST(hidden_mass_is_on_no_instrument_and_in_no_reading) {
    const char *lines = "step All\nread mass.2\nread momentum.2\nread kinetic.2\nread mass\nread px\n"
                        "given mass.2 2.71\ncolumn px.2\ncolumn mass.2\ncolumn time\n";
    for (size_t i = 0; i < settings_count(); i++)
        if (settings_entry(i)->is_instrument && settings_entry(i)->setting.type == SETTING_SWITCH)
            lines = test_text("%sshow %s\n", lines, settings_entry(i)->setting.name + strlen("lab."));
    for (int hides = 0; hides < 2; hides++) {
        begin("");
        drop_lesson(
            test_text(TWO_CARTS "edit 0 vx 0\nedit 1 vx 1\n%s%sshow pause off\n", hides ? "hide mass.2\n" : "", lines));
        toy_resize(toy, 1920, 3000);
        run_for(0.5);
        press("Record this trial");
        toy_move(toy, pixel_of(body(1).position));
        const char *const giveaways[] = {"2.71", "3.71", "1.35"};
        for (size_t i = 0; i < COUNT_OF(giveaways); i++)
            assert_int_equal(strstr(words(), giveaways[i]) == NULL, hides);
        tap("Shift+F5 Shift+F12");
        press("Hand in");
        toy_enter(toy, "Your name", hides ? "B" : "A");
        press("Save both files");
        toy_play(toy, 2);
        assert_int_equal(run("grep -l 2.71 %s*.html %s*.csv", hides ? "B" : "A", hides ? "B" : "A").status, hides);
        assert_false(file_exists("bounce-0001.csv") || file_exists("bounce-0001.table.csv"));
    }
}

TEST(picture_is_the_same_whatever_the_hidden_mass) {
    for (int hides = 0; hides < 2; hides++) {
        const void *first = NULL;
        for (int mass = 2; mass < 4; mass++) {
            begin("--set=look.effects=off");
            drop_lesson(test_text(TWO_CARTS "edit 1 mass %d vx 1\n%sstep A\nshow numbers\nshow arrows\n"
                                            "show momentum\nshow centre\n",
                                  mass, hides ? "hide mass.2\n" : ""));
            Image image = toy_paint(toy);
            size_t size = sizeof *image.pixels * (size_t)(image.width * image.height);
            if (first)
                assert_int_equal(memcmp(first, image.pixels, size) == 0, hides);
            first = memcpy(test_keep(memory_zeroed(size)), image.pixels, size);
        }
    }
}

TEST(what_a_step_has_set_goes_back_at_the_next) {
    begin("");
    drop_lesson(TWO_CARTS
                "step A\ngiven faces.restitution 0.5\nchange mass.1 1 5 Mass\nchange start.speed.1 0 2 Speed\n"
                "change start.angle.1 -90 90 Angle\nstep B\n");
    assert_setting("faces.restitution", 0.5);
    toy_enter(toy, "Angle value", "90");
    toy_enter(toy, "Speed value", "0");
    run_for(0.2);
    toy_enter(toy, "Speed value", "2");
    toy_enter(toy, "Mass value", "4");
    toy_enter(toy, "Mass value", "6");
    assert_vec3(body(0).velocity, 0, 2, 0, 1e-12);
    assert_near(body(0).mass, 4, 1e-12);
    press("Next");
    assert_setting("faces.restitution", 1);
    assert_vec3(body(0).velocity, 0.5, 0, 0, 1e-12);
    assert_near(body(0).mass, 1, 1e-12);
    finish_and_replay();
}

TEST(value_for_which_there_is_no_room_leaves_the_one_before) {
    begin("");
    drop_lesson(TWO_CARTS "step A\nchange start.x.1 -1 1 Place\n");
    toy_enter(toy, "Place value", "-0.8");
    toy_enter(toy, "Place value", "0.2");
    assert_contains(remark(), "cannot be 0.2, as there is no room");
    assert_near(body(0).position.x, -0.8, 0);
    assert_near(shown_lesson()->adjusted.items[0].is, -0.8, 0);
    finish_and_replay();
}

TEST(restart_takes_back_what_a_button_did_even_from_the_first_moment_or_through_a_link) {
    begin("");
    drop_lesson(TWO_CARTS "wall 1 -0.5 1 0.5\nwall 1.5 -0.5 1.5 0.5\nstep A\nbutton lift 1 Lift\nbutton lift 2 Other\n"
                          "button gas 50 1 0.5 1 Gas\n");
    for (int way = 0; way < 3; way++) {
        press("Lift");
        press("Lift");
        assert_int_equal(fixtures(), 1);
        press("Other");
        press("Gas");
        run_for(0.3);
        assert_true(fixtures() == 0 && count() == 52);
        if (way == 1) {
            Rect line = toy_control(toy, "Timeline");
            toy_click(toy, (Vec2){line.left + 1, rect_middle(line).y});
            run_for(0.1);
        } else if (way == 2) {
            toy_key(toy, "Ctrl+C", true);
            toy_send(toy, (InputEvent){EVENT_PASTE, .text = test_text("%s", toy->result.copied)});
            toy_play(toy, 2);
        }
        press("Restart");
        assert_true(fixtures() == 2 && count() == 2);
    }
}

/* Two windows that have been given no seed are two pupils with one link. */
TEST(every_trial_and_every_pupil_has_its_own_luck) {
    double places[4];
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (i % 2 == 0) {
            begin_without_a_seed();
            drop_lesson("bounce scene 3\nmode faces\nseed 1\nsource 0 0 1 0.02 0 1 10 5 1\nstep Pour\n");
        } else {
            press("Restart");
        }
        run_for(0.5);
        places[i] = body(0).position.x;
        for (size_t other = 0; other < i; other++)
            assert_true(places[other] != places[i]);
        if (i % 2 == 1)
            finish_and_replay();
    }
}

TEST(work_is_kept_and_is_offered_when_the_lesson_is_opened_again) {
    begin_mystery();
    finish();
    assert_string_equal(my_worlds(), "");
    begin_mystery();
    go_to_the_trials();
    record_at_speed("1");
    press("Next");
    press("Your answer");
    toy_type(toy, "\"Half a thought\" # ; ");
    finish();
    begin_mystery(); /* and a false start, which must not hide that work */
    press("Go on");
    assert_non_null(toy_find(toy, "Continue"));
    finish();
    begin_mystery();
    press("Continue");
    assert_int_equal(shown_lesson()->at, 2);
    assert_string_equal(lesson_step(shown_lesson())->answer, "\"Half a thought\" # ; ");
    assert_contains(toy_find(toy, "Trial 1")->value, "0.539");
    press("Close the lesson");
    assert_true(is_on("workbench") && count() == 0);
    finish();
    assert_string_equal(my_worlds(), "Two carts 2, Two carts");
}

TEST(link_holds_the_work_and_a_blank_one_the_teachers_values) {
    begin_mystery();
    go_to_the_trials();
    record_at_speed("1");
    toy_key(toy, "Ctrl+C", true);
    const char *with_work = test_text("%s", toy->result.copied), *blank = NULL;
    press("Share");
    press("Copy a link without my work");
    for (int steps = 0; steps < 5 && !blank; steps++, toy_frame(toy, 0))
        blank = toy->result.copied ? test_text("%s", toy->result.copied) : NULL;
    assert_non_null(blank);
    toy_send(toy, (InputEvent){EVENT_PASTE, .text = blank});
    toy_play(toy, 2);
    assert_true(!lesson_has_work(shown_lesson()) && shown_lesson()->at == 0);
    assert_near(body(0).velocity.x, 0.5, 1e-12);
    toy_send(toy, (InputEvent){EVENT_PASTE, .text = with_work});
    toy_play(toy, 2);
    assert_true(shown_lesson()->trials.count == 1 && shown_lesson()->at == 1);
    assert_contains(words(), "0.539");
}

TEST(hand_in_gives_one_page_and_one_table_in_which_a_pupils_text_stays_text) {
    begin_mystery();
    go_to_the_trials();
    record_at_speed("0.5");
    record_at_speed("1");
    press("Plot two columns");
    press("Next");
    toy_enter(toy, "Your answer", "=SUM(A1) <script>\"%s\" & co");
    press("Hand in");
    assert_contains(words(), "Step 2 has no answer");
    press("Save both files");
    toy_enter(toy, "Your name", "@Zo\u00EB/..");
    for (int i = 0; i < 2; i++)
        press("Save both files");
    toy_play(toy, 2);
    assert_string_equal(run_well("ls *Two* | wc -l"), "4\n");
    const char *page = file_read("@Zo\u00EB_.. - Two carts.html");
    assert_contains(page, "=SUM(A1) &#60;script&#62;&#34;%s&#34; &#38; co");
    assert_not_in(page, "<script");
    assert_contains(page, "<th>kick (kg m/s)</th>");
    assert_contains(page, "<td>0.539</td>");
    assert_contains(page, "<circle");
    assert_string_equal(
        file_read("@Zo\u00EB_.. - Two carts.csv"),
        "\xEF\xBB\xBFPupil,Step,Trial,\"u (m/s)\",\"v (m/s)\",\"kick (kg m/s)\",\"m\u2082 (kg)\",Question,Answer,Note\n"
        "\"'@Zo\u00EB/..\",2,1,0.500,0.270,-0.730,hidden,,,\n"
        "\"'@Zo\u00EB/..\",2,2,1.000,0.539,-1.461,hidden,,,\n"
        "\"'@Zo\u00EB/..\",1,,,,,,\"What will cart 1 do?\",\"Bounce back\",\"predicted beforehand\"\n"
        "\"'@Zo\u00EB/..\",2,,,,,,\"What is its mass?\",,\n"
        "\"'@Zo\u00EB/..\",3,,,,,,\"Why?\",\"'=SUM(A1) <script>\"\"%s\"\" & co\",\n");
}

TEST(link_to_the_work_on_a_gas_is_short_and_sets_its_values_again) {
    begin("");
    drop_lesson("bounce scene 3\nmode faces\nlesson stir\ngas 500 0.004 1 0.5\nkelvin 600\nstep Squeeze\n"
                "change area 1 4 Area\nchange temperature 100 900 Heat\ncolumn area\ncolumn temperature\n");
    toy_enter(toy, "Area value", "3");
    toy_enter(toy, "Heat value", "450 K");
    run_for(2);
    press("Record this trial");
    toy_key(toy, "Ctrl+C", true);
    const char *link = test_text("%s", toy->result.copied);
    assert_below(strlen(link), 1000);
    begin("");
    toy_send(toy, (InputEvent){EVENT_PASTE, .text = link});
    toy_play(toy, 2);
    run_for(2);
    press("Record this trial");
    assert_string_equal(toy_find(toy, "Trial 1")->value, "3.000 450.0");
    assert_string_equal(toy_find(toy, "Trial 2")->value, "3.000 450.0");
}
