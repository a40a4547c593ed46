/* A lesson as a teacher writes it in the window, tries it and hands it out; and its file. */
#include "unit/lesson_rig.h"

#include "lesson/lesson_text.h"
#include "lesson/trials.h"

static void add(const char *list, const char *subject, const char *value) {
    press(list);
    if (subject)
        press(subject);
    press(value);
}

static void give_mass(double x, const char *mass) {
    toy_click(toy, at(x, 0));
    toy_enter(toy, "mass", mass);
    press("Let it go");
}

/* Only the words and the numbers are typed. */
static void write_from_nothing(void) {
    begin("");
    press("Pause");
    make_face(-0.6, 0, "1 0.1 0.5 0");
    make_face(0, 0, "1 0.1 0 0");
    press("Share");
    press("Make a lesson");
    assert_true(is_on("writer"));
    press("Move");
    give_mass(-0.6, "1");
    give_mass(0, "3");
    toy_enter(toy, "Heading", "Guess");
    press("Prediction");
    toy_enter(toy, "Question", "Which way?");
    press("Add a choice");
    toy_paint(toy);
    toy_paint(toy);
    tap("D L"); /* which are letters here, and not the keys of Density and the Gallery */
    toy_type(toy, "Back again");
    assert_true(is_on("writer"));
    assert_setting("faces.density", 1);
    press("New step");
    toy_enter(toy, "Text", "Try three speeds.");
    add("Add a value to change", NULL, "Starting speed of 1");
    toy_enter(toy, "Starting speed of 1", "Speed");
    add("Add a column", "2", "Speed of 2");
    press("Number");
    toy_enter(toy, "Question", "Its mass?");
    toy_enter(toy, "Answer", "3");
    toy_enter(toy, "Unit", "kg");
    press("Whole lesson");
    toy_enter(toy, "Lesson's title", "Mystery");
    add("Add a hidden value", NULL, "Mass of 2");
    assert_contains(words(), "no secret");
}

static void do_it(void) {
    assert_true(is_on("lesson"));
    assert_true(lesson_hides(shown_lesson(), (Quantity){QUANTITY_MASS, .number = 2}));
    predict("Back again");
    press("Next");
    toy_enter(toy, "Speed value", "1");
    run_for(0.6);
    press("Record this trial");
    assert_near(shown_lesson()->trials.items[0].values[0], 0.5, 1e-12);
    toy_enter(toy, "Your answer", "3.05");
    assert_contains(words(), "Right");
}

TEST(lesson_is_written_from_nothing_with_the_mouse_and_its_link_is_done_on_a_phone) {
    write_from_nothing();
    run_for(1);
    const char *link = NULL;
    press("Copy a link");
    for (int steps = 0; steps < 5 && !link; steps++, toy_frame(toy, 0))
        link = toy->result.copied ? test_text("%s", toy->result.copied) : NULL;
    assert_non_null(link);
    assert_below(strlen(link), 1000);
    finish_and_replay();
    begin_on_a_phone(390, 700, 3, "");
    toy_send(toy, (InputEvent){EVENT_PASTE, .text = link});
    toy_play(toy, 2);
    do_it();
    reach("Share");
    assert_true(toy_find(toy, "Edit a copy")->is_disabled);
}

TEST(trying_a_lesson_changes_nothing_in_it_and_is_not_kept) {
    write_from_nothing();
    const char *written = world_text();
    press("Try as a pupil");
    toy_play(toy, 2);
    do_it();
    press("Back to writing");
    assert_true(is_on("writer"));
    assert_world(written);
    press("Try as a pupil");
    toy_play(toy, 2);
    do_it();
    finish_and_replay();
    assert_string_equal(my_worlds(), "Mystery");
    begin("");
    open_exhibit("Mystery");
    toy_play(toy, 2);
    assert_true(is_on("writer"));
    assert_world(written);
}

TEST(undo_brings_back_a_deleted_step_and_a_rewind_leaves_the_steps_alone) {
    write_from_nothing();
    press("This step");
    run_for(1);
    toy_enter(toy, "Heading", "Measure");
    toy_hold(toy, "R", 20);
    press("Restart");
    assert_string_equal(lesson_step(shown_lesson())->heading, "Measure");
    press("Move earlier");
    assert_string_equal(shown_lesson()->steps.items[1].heading, "Guess");
    for (int i = 0; i < 2; i++)
        press("Delete this step");
    assert_true(is_on("workbench"));
    for (int i = 0; i < 2; i++)
        press("Undo");
    assert_true(is_on("writer"));
    assert_string_equal(shown_lesson()->steps.items[0].text, "Try three speeds.");
    finish_and_replay();
}

TEST(each_step_has_the_instruments_that_were_switched_on_in_it) {
    write_from_nothing();
    press("Instruments");
    press("Energy bars");
    press("Step before");
    assert_setting("lab.bars", 0);
    tap("V");
    press("Step after");
    assert_setting("lab.bars", 1);
    assert_setting("lab.arrows", 0);
    assert_true(shown_lesson()->steps.items[0].instruments.arrows);
}

TEST(lesson_that_lacks_something_is_not_handed_out) {
    write_from_nothing();
    press("This step");
    add("Add a value to change", "2", "Radius of 2");
    toy_enter(toy, "To#2", "0.9");
    press("Step before");
    press("Try as a pupil");
    assert_contains(remark(), "step 2: Radius of 2 cannot be 0.9, as there is no room");
    assert_int_equal(shown_lesson()->at, 1);
    press("Clear");
    press("Try as a pupil");
    assert_true(is_on("writer") && count() == 0);
    assert_contains(remark(),
                    "step 2: Starting speed of 1 (start.speed.1) is of something that this world does not have");
}

TEST(file_for_the_class_is_named_after_the_lesson_and_the_teachers_own_says_that_it_is) {
    write_from_nothing();
    press("Save for the class");
    toy_play(toy, 30);
    assert_contains(file_read("Mystery.scene"), "\nlesson pupil\n");
    press("Gallery");
    toy_play(toy, 2);
    press("More for Mystery");
    press("Export");
    toy_play(toy, 2);
    assert_contains(file_read("Teacher's copy of Mystery.scene"), "\nlesson writing\n");
    assert_contains(remark(), "It shows the answers");
}

TEST(teacher_is_told_which_instruments_a_hidden_value_takes_away) {
    write_from_nothing();
    press("Instruments");
    press("Velocity arrows");
    assert_null(strstr(words(), "will not get"));
    press("Energy bars");
    assert_contains(words(), "Energy bars");
    assert_contains(words(), "give a hidden value away");
}

TEST(button_that_adds_a_gas_says_how_much_it_adds) {
    write_from_nothing();
    press("This step");
    add("Add a button", NULL, "Add 50 light particles");
    toy_enter(toy, "How many", "20");
    toy_enter(toy, "Mass", "2 kg");
    press("Try as a pupil");
    toy_play(toy, 2);
    predict("Back again");
    press("Next");
    press("Add 20 particles of 2 kg");
    assert_int_equal(count(), 22);
}

TEST(copy_of_an_open_lesson_has_its_own_values_and_leaves_the_work_on_it_alone) {
    begin("");
    drop_lesson(TWO_CARTS "lesson open\n" MYSTERY_STEPS);
    predict("Go on");
    press("Next");
    record_at_speed("1");
    press("Share");
    press("Edit a copy");
    toy_play(toy, 3);
    assert_true(is_on("writer") && !lesson_has_work(shown_lesson()) && !shown_lesson()->is_open);
    assert_near(body(0).velocity.x, 0.5, 1e-12);
    toy_enter(toy, "Heading", "Mine");
    finish();
    assert_contains(file_read(WORLDS "/Two carts.scene"), "\ntrial 1 ");
    assert_contains(file_read(WORLDS "/Two carts 2.scene"), "\nstep PredictMine\n");
}

TEST(gallery_begins_an_empty_lesson_whose_rules_stay_in_it) {
    begin("");
    drop_lesson(TWO_CARTS MYSTERY_STEPS);
    press("Gallery");
    press("Write a lesson");
    toy_play(toy, 5);
    assert_true(is_on("writer") && count() == 0 && toy->shell->pacer.paused);
    assert_setting("faces.anger", 0);
    tap("G");
    press("Whole lesson");
    press("Close the lesson");
    assert_true(is_on("workbench"));
    assert_setting("faces.anger", 1);
    assert_setting("faces.gravity", 0);
    finish_and_replay();
}

TEST(world_of_any_mode_becomes_a_lesson) {
    const char *const names[] = {"balls", "spheres", "boids"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        begin(names[i]);
        toy_play(toy, 3);
        tap("Shift+T");
        add("Add a column", "All", "Total kinetic energy");
        press("Add a value to change");
        press("Rules");
        press("Cancel");
        press("Try as a pupil");
        toy_play(toy, 3);
        run_for(0.2);
        press("Record this trial");
        assert_near(shown_lesson()->trials.items[0].values[0], frame()->measures.kinetic, 0);
        assert_above(frame()->measures.kinetic, 0);
    }
}

/* ---- Its file ---- */

TEST(bad_lesson_is_refused_with_its_line_and_cause) {
    static const struct {
        const char *lines, *cause;
        int line;
    } faults[] = {
        {"say Hello", "expected a step line before it", 1},
        {"step A\nread sped.1", "the nearest is speed", 2},
        {"step A\nread speed", "expected [start. or delta.]speed.N", 2},
        {"step A\nread speed.0", "they count from 1", 2},
        {"step A\nread faces.gravty", "the nearest is faces.gravity", 2},
        {"step A\nread mass.3\nstep B", "(mass.3) is of something that this world does not have", 2},
        {"hide mass.1\nhide mass.3\nstep A", "(mass.3) is of something that this world does not have", 2},
        {"step A\nquestion words Why?\nquestion words How?", "has a question already", 3},
        {"step A\nchange range.1 0 1", "range.1 can be read, but not set", 2},
        {"step A\nchange mass.1 5 1", "expected the lesser first", 2},
        {"step A\nchange mass.1 1", "TO", 2},
        {"step A\ngiven faces.restitution 2\nsay B", "faces.restitution", 2},
        {"step A\nquestion guess What?", "expected none, prediction, number or words", 2},
        {"step A\nquestion number How many?\nstep B", "no number to expect", 2},
        {"step A\nquestion number How many?\nexpect 3 -1", "TOLERANCE", 3},
        {"step A\nshow tabel", "the nearest is lab.table", 2},
        {"step A\ntool hammer", "no tool called 'hammer'", 2},
        {"step A\nbutton explode 1", "expected gas, heat", 2},
        {"step A\ncolumn time\ncolumn time", "has column time already", 3},
        {"step A\ntrial 1 2", "expected a column before it", 2},
        {"step A\ncolumn time\ntrial 1 2", "expected the end of the line", 3},
        {"step A\ncolumn time\nplot 1 plain 2 plain", "COLUMN", 3},
        {"step A\nturn_to 2", "STEP", 2},
        {"step A\nuse 1", "no meaning inside a scene", 2},
        {"lesson", "has no step", 1},
    };
    begin("");
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        drop_lesson(test_text(TWO_CARTS "%s\n", faults[i].lines));
        assert_contains(remark(), test_text("lesson.scene:%d: ", TWO_CARTS_LINES + faults[i].line));
        assert_contains(remark(), faults[i].cause);
        assert_true(is_on("workbench") && count() == 0);
    }
    drop_lesson(test_text(TWO_CARTS "step A\nsay %01024d\n", 0));
    assert_contains(remark(), "over the limit of 1023 bytes");
}

TEST(lesson_reads_the_same_however_it_was_saved) {
    const char *text = TWO_CARTS MYSTERY_STEPS, *clean = NULL;
    for (int form = -1; form < SAVED_FORMS; form++) {
        Saved saved = form < 0 ? (Saved){text, strlen(text)} : text_saved_as(text, form);
        file_write_bytes("in.scene", saved.bytes, saved.size);
        run_well("rm -f out.scene; bounce --headless in.scene --save out.scene");
        const char *out = run_well("tr -s ' ' < out.scene"); /* one form doubles them */
        clean = clean ? clean : out;
        assert_string_equal(out, clean);
    }
    assert_contains(clean, "\nsay Cart #2 is heavier; how much?\n");
}

static void apply_line(void *lesson, const Command *sent) {
    Bytes line = {0};
    Command read;
    Error error;
    command_write(&line, sent);
    line.items[line.count - 1] = '\0';
    if (!command_parse(line.items, &read, &error) || !lesson_apply(lesson, &read, &error))
        FAIL("%s", error.text);
    command_free(&read);
    array_free(&line);
}

TEST(any_words_come_back_from_the_file_as_they_were_typed) {
    static const char *const bits[] = {" ",      "\"", "'", "#",  ";", "//",    "\u201C",
                                       "\u201D", "a",  "1", "%s", ",", "\u00E9"};
    Random random = random_stream(26, 0);
    for (int turn = 0; turn < 3000; turn++) {
        char text[UNIT_BYTES] = "";
        for (uint64_t length = random_bits(&random) % 6; length > 0; length--)
            text_append(text, sizeof text, "%s", bits[random_bits(&random) % COUNT_OF(bits)]);
        Lesson *lesson = lesson_copy(NULL), *copy = lesson_copy(NULL);
        StepItem read = {COMMAND_READ, .quantity = {QUANTITY_TIME}}, choice = {COMMAND_CHOICE};
        memcpy(read.text, text, sizeof text);
        memcpy(choice.text, text, sizeof text);
        const Command commands[] = {words_command(COMMAND_STEP, text),
                                    words_command(COMMAND_SAY, text),
                                    words_command(COMMAND_ANSWER, text),
                                    words_command(COMMAND_PUPIL, text),
                                    question_command(QUESTION_NUMBER, text),
                                    expect_command(1, 1, text),
                                    item_command(&read),
                                    item_command(&choice)};
        for (size_t i = 0; i < COUNT_OF(commands); i++)
            command_send((CommandSink){apply_line, lesson}, commands[i]);
        lesson_send(lesson, (CommandSink){apply_line, copy});
        const LessonStep *step = lesson_step(copy);
        const char *const texts[] = {step->heading,  step->text, step->answer,        copy->pupil,
                                     step->question, step->unit, step->items[0].text, step->items[1].text};
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            assert_string_equal(texts[i], text);
        lesson_drop(lesson);
        lesson_drop(copy);
    }
}

/* Least squares by hand for (1, 1), (2, 3), (3, 2): slope 1/2, intercept 1, and r^2 = 1/4. */
TEST(line_is_fitted_by_least_squares_to_the_powers_that_are_chosen) {
    Lesson *lesson = lesson_copy(NULL);
    const char *const lines[] = {"step",        "column length.1", "column period.1", "trial 1 1",
                                 "trial 0.5 9", "trial 100 100",   "strike 3",        "trial 0.3333333333333333 4",
                                 "trial 0 7"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        Command command;
        assert_true(command_parse(test_text("%s", lines[i]), &command, &(Error){{0}}));
        command_send((CommandSink){apply_line, lesson}, command);
    }
    TrialTable table = trial_table(lesson, 0);
    Graph graph = {{1, 2}, {POWER_INVERSE, POWER_ROOT}};
    Fit fit = table_fit(&table, graph);
    assert_string_equal(fit_describe(&fit, &table, graph, (char[200]){0}, 200),
                        "Slope 0.5 \u221As per 1/m, intercept 1 \u221As, r\u00B2=0.250");
    lesson_drop(lesson);
}

TEST(lesson_that_is_saved_without_a_window_has_its_start) {
    file_write("in.scene", TWO_CARTS "step A\ncolumn start.vx.1\ncolumn vx.1\n");
    run_well("bounce --headless in.scene --seconds 2 --save out.scene");
    begin("out.scene");
    toy_play(toy, 2);
    assert_contains(words(), "Now 0.500 -0.230");
}
