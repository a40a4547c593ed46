/* The viewer in a window: checking, comparing, and files that change under it. */
#include "harness/pixels.h"
#include "unit/check_rig.h"
#include "unit/toy_rig.h"

static const Findings *findings(void) {
    return frame_findings(frame());
}

static const char *problem(void) {
    return toy->shell->notices.problems[PROBLEM_READING].text;
}

static void catch_up(void) {
    for (int steps = 0; steps == 0 || frame()->is_behind; steps++) {
        assert_below(steps, 5000);
        toy_frame(toy, 0);
    }
}

static void write_run(const char *path, const char *habits) {
    Random random = random_stream(7, 7);
    Exercise exercise = exercise_random(&random, 1);
    file_write("t.in", exercise_text(&exercise));
    file_write(path, pupil_output(habits, &exercise));
}

/* One fish, whose x tells the frame and whose y tells the file. */
static const char *film(int frames, double y) {
    Bytes text = {0};
    bytes_format(&text, "%d\n", frames);
    for (int i = 0; i < frames; i++)
        bytes_format(&text, "1\n[%.9g,%g,0] [0,0,0]\n0\n", 0.4 * i / frames, y);
    array_push(&text, '\0');
    return test_keep(text.items);
}

static int pixels_of(uint32_t colour) {
    Image image = toy_paint(toy);
    Rect area = toy->workbench->arena.area;
    int found = 0;
    for (int y = area.top; y < rect_bottom(area); y++)
        for (int x = area.left; x < rect_right(area); x++)
            found += colour_pixel(image_at(image, x, y)) == colour;
    return found;
}

TEST(input_and_output_are_checked_however_they_are_opened_together) {
    const char *const ways[][3] = {
        {"view t.in t.out"}, {"view t.out t.in"}, {"t.in t.out"}, {"", "t.in", "t.out"}, {"", "t.out", "t.in"}};
    write_run("t.out", "no-mass");
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        begin(ways[i][0]);
        for (int drop = 1; drop <= 2 && ways[i][drop]; drop++) {
            toy_drop(toy, ways[i][drop]);
            toy_frame(toy, 0.1);
        }
        catch_up();
        assert_string_equal(mode_shown(), "view");
        assert_string_equal(findings()->headline.text,
                            "t.out: The output does not match, first at frame 1, fish 0. To mend first: acceleration.");
        finish_and_replay();
    }
}

static void open_later(const char *path) {
    toy_frame(toy, 5);
    toy_drop(toy, path);
    catch_up();
}

TEST(input_and_output_are_paired_however_far_apart_they_are_opened) {
    const char *const ways[][3] = {
        {"", "t.in", "t.out"}, {"", "t.out", "t.in"}, {"t.in", "t.out"}, {"view t.out", "t.in"}};
    write_run("t.out", "no-mass");
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        begin(ways[i][0]);
        for (int drop = 1; drop <= 2 && ways[i][drop]; drop++)
            open_later(ways[i][drop]);
        assert_contains(findings()->headline.text, "To mend first: acceleration.");
        finish_and_replay();
    }
}

TEST(output_alone_says_that_it_is_not_checked) {
    write_run("t.out", "");
    begin("view t.out");
    catch_up();
    assert_contains(findings()->headline.text, "not checked");
    toy_frame(toy, 5);
    tap("1");
    open_later("t.in");
    assert_string_equal(mode_shown(), "boids");
}

TEST(mended_output_that_is_opened_is_checked_against_the_same_input) {
    write_run("t.out", "no-mass");
    write_run("mended.out", "");
    begin("view t.in t.out");
    open_later("mended.out");
    assert_contains(findings()->headline.text, "The output matches");
    assert_string_equal(findings()->paragraphs.items[0].text, "mended.out, checked against t.in");
    open_later("t.out");
    assert_contains(findings()->headline.text, "does not match");
    toy_frame(toy, 5);
    toy_step(toy, (InputEvent[]){{EVENT_DROP, .text = "t.out"}, {EVENT_DROP, .text = "mended.out"}}, 2, 0);
    catch_up();
    assert_contains(findings()->headline.text, "The ghosts are mended.out.");
}

TEST(run_that_is_far_too_short_is_not_shown_as_a_pass) {
    write_run("t.out", "");
    run_well("sed '1s/ [^ ]*$/ 20/' t.in >long.in");
    begin("view long.in t.out");
    catch_up();
    assert_contains(findings()->headline.text, "It has only 40 of the 600 frames");
    assert_int_not_equal(findings()->headline.tone, TONE_GOOD);
}

TEST(misread_fish_shows_its_velocities_and_no_force) {
    write_run("t.out", "vx-zero");
    begin("view t.in t.out");
    catch_up();
    toy_press(toy, "Go to the first");
    catch_up();
    Judgement judgement = {0};
    assert_true(frame_judge(frame(), 0, &judgement) && judgement.is_wrong && !judgement.is_of_force);
    assert_true(judgement.velocities[0].x != 0 && judgement.velocities[1].x == 0);
}

TEST(output_that_is_a_frame_short_is_played_and_checked_with_a_warning) {
    write_run("t.out", "frame-short no-mass");
    begin("view t.in t.out");
    catch_up();
    assert_contains(findings()->headline.text, "To mend first: frames. Then: acceleration.");
    assert_contains(findings()->warnings[ODDITY_FRAME_COUNT].text, "one short of the 40");
    assert_string_equal(problem(), "");
}

TEST(wrong_frame_is_marked_and_its_fish_shows_both_forces) {
    write_run("t.out", "kick=10");
    begin("view t.in t.out");
    catch_up();
    for (int i = 0; i < FINDINGS_MARKS; i++) /* frame 10 of 40 */
        assert_int_equal(findings()->marks[i], i >= 128 && i < 141);
    assert_int_equal(pixels_of(EXPECTED_COLOUR), 0);
    toy_press(toy, "Go to the first");
    catch_up();
    assert_true(toy->shell->pacer.paused);
    assert_contains(frame()->status, "frame 10 of 40");
    Judgement judgement;
    Random random = random_stream(7, 7);
    Exercise e = exercise_random(&random, 1);
    assert_true(frame_judge(frame(), 0, &judgement) && judgement.is_wrong);
    /* The kick of 0.01 comes before the step, so matching takes a little of it back. */
    assert_vec3(vec3_sub(judgement.actual, judgement.expected), 0.01 * (e.mass / e.dt - e.velocity), 0, 0, 1e-4);
    assert_above(pixels_of(WRONG_COLOUR), 50);
    tap(".");
    catch_up();
    assert_true(frame_judge(frame(), 0, &judgement) && !judgement.is_wrong);
    assert_above(pixels_of(EXPECTED_COLOUR), 20);
    assert_int_equal(pixels_of(WRONG_COLOUR), 0);
}

TEST(second_output_is_drawn_as_ghosts_with_a_curve_of_the_distance) {
    file_write("a.out", film(60, 0));
    file_write("b.out", film(30, 0.1)); /* twice as fast, and half as long */
    begin("view a.out");
    tap("Space");
    Vec2 ghost = toy_pixel(toy, 0, 0.1, 0);
    Colour water = image_at(toy_paint(toy), ghost.x, ghost.y);
    begin("view a.out b.out");
    tap("Space");
    catch_up();
    ghost = toy_pixel(toy, 0, 0.1, 0);
    assert_above(image_at(toy_paint(toy), ghost.x, ghost.y).red, water.red + 40);
    assert_contains(findings()->headline.text, "The runs part at frame 0, fish 0");
    assert_int_equal(findings()->curve.count, 30);
    assert_near(findings()->curve.items[15].x, 0.5, 1e-12);
    assert_near(findings()->curve.items[15].y, hypot(0.1, 0.1), 1e-8);
}

static void let_polls_pass(int polls) {
    for (int i = 0; i < polls; i++) {
        toy_frame(toy, 0.08);
        assert_string_equal(problem(), "");
    }
}

TEST(rewritten_output_is_played_from_the_same_time_and_place) {
    for (int renames = 0; renames < 2; renames++) {
        file_write("t.out", film(9000, 0));
        begin("view t.out");
        toy_play(toy, 60);
        toy_hold(toy, "Left", 10);
        tap("Space");
        toy_press(toy, "Measure");
        toy_press(toy, "Look at one");
        Camera camera = toy_camera(toy);
        double x = body(0).position.x;
        file_write(renames ? "new" : "t.out", film(4500, 0.125));
        assert_true(!renames || rename("new", "t.out") == 0);
        let_polls_pass(5);
        assert_vec3(body(0).position, 2 * x, 0.125, 0, 1e-9);
        assert_true(x > 0 && toy_camera(toy).right.x == camera.right.x && toy->workbench->arena.pointer.choice.is_made);
        let_polls_pass(50);
    }
}

TEST(half_written_output_is_waited_for_and_an_abandoned_one_is_a_fault) {
    const char *whole = film(9000, 0.125);
    file_write("t.out", film(9000, 0));
    begin("view t.out");
    file_write("t.out", "");
    toy_drag(toy, rect_middle(toy_control(toy, "Timeline")), rect_middle(toy_control(toy, "Timeline")));
    let_polls_pass(50);
    assert_contains(findings()->headline.text, "Waiting");
    file_write("t.out", test_text("%.5000s", whole));
    let_polls_pass(30);
    assert_near(body(0).position.y, 0, 0);
    file_write("t.out", whole);
    let_polls_pass(5);
    assert_vec3(body(0).position, 0.2, 0.125, 0, 0.005);

    file_write("t.out", test_text("%.5000s", whole));
    for (int i = 0; i < 50; i++)
        toy_frame(toy, 0.08);
    assert_contains(problem(), "t.out:");
    file_write("t.out", whole);
    for (int i = 0; i < 5; i++)
        toy_frame(toy, 0.08);
    assert_string_equal(problem(), "");
    assert_vec3(body(0).position, 0.2, 0.125, 0, 0.005);
}

TEST(file_with_a_fault_is_never_said_to_match) {
    write_run("whole", "");
    file_write("t.out", test_text("%.12000s", file_read("whole")));
    const char *const ways[] = {"view t.in t.out", "view whole t.out", "view t.out whole"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        begin(ways[i]);
        catch_up();
        assert_true(problem()[0] && findings()->headline.tone == TONE_BAD);
        assert_contains(findings()->headline.text, "could be read. Mend the fault for a verdict.");
    }
}

TEST(mended_program_is_checked_again) {
    write_run("t.out", "not-unit");
    begin("view t.in t.out");
    catch_up();
    assert_contains(findings()->headline.text, "To mend first: centering.");
    tap("Space");
    write_run("new", "");
    for (int written = 1; written < 40000; written += 3331) { /* a check reads on to the end, and then starts again */
        file_write("t.out", test_text("%.*s", written, file_read("new")));
        let_polls_pass(12);
    }
    write_run("t.out", "");
    let_polls_pass(5);
    catch_up();
    assert_contains(findings()->headline.text, "The output matches");
}

TEST(far_jump_comes_in_pieces_with_its_progress) {
    file_write("t.out", film(400000, 0));
    begin("view t.out");
    Rect slider = toy_control(toy, "Timeline");
    toy_click(toy, (Vec2){rect_right(slider) - 1, rect_middle(slider).y});
    int steps = 0;
    for (double before = 0; frame()->is_behind; steps++, toy_frame(toy, 0)) {
        Playback playback = frame()->mode->player->playback(frame()->world);
        assert_true(playback.progress > before && playback.progress < 1);
        before = playback.progress;
    }
    assert_above(steps, 3);
    assert_near(body(0).position.x, 0.4, 1e-5);
}

TEST(lost_fish_is_marked_and_named_and_the_rest_swim_on) {
    file_write("t.out", "3\n2\n0 0 0 0 0 0\n0.3 0.1 0 0 0 0\n0\n2\n0.1 0 0 0 0 0\nnan nan nan nan nan nan\n0\n2\n0.2 0 "
                        "0 0 0 0\n-nan(ind) 0 0 0 0 0\n0\n");
    begin("view t.out --set lab.plots=on --set lab.histogram=on --set lab.arrows=on");
    toy_play(toy, 4);
    assert_true(count() == 1 && body(0).position.x == 0.2 && !problem()[0]);
    assert_contains(frame()->status, "frame 2 of 3, 1 lost");
    assert_contains(findings()->headline.text, "Frame 1 is the first with a lost fish");
    Vec2 last_seen = toy_pixel(toy, 0.3, 0.1, 0);
    assert_int_equal(colour_pixel(image_at(toy_paint(toy), last_seen.x, last_seen.y)), 0xFFFFFF);
}
