/* Curves, strings and rotors, as a hand makes and changes them, and on their way through undo, Restart and files. */
#include "unit/toy_rig.h"

#include "modes/faces/freehand.h"
#include "sim/faces/faces_tick.h"

static const Faces *world(void) {
    return frame()->world;
}

static const Fixture *fixture(size_t index) {
    assert_true(index < world()->fixtures.count);
    return &world()->fixtures.items[index];
}

static const Tie *string(size_t index) {
    assert_true(index < world()->ties.count);
    return &world()->ties.items[index];
}

static void begin_building(const char *tool) {
    begin("");
    toy_press(toy, "Pause");
    reach(tool);
}

/* ---- Freehand ---- */

/* A valley with a hump in it, by a hand that trembles. */
static Vec2 scribble(double part, Random *random) {
    double x = -0.9 + 1.8 * part;
    return (Vec2){x + random_between(random, -0.003, 0.003),
                  0.9 * x * x + 0.1 * cos(7 * x) - 0.4 + random_between(random, -0.003, 0.003)};
}

static void draw_scribble(void) {
    Random random = random_stream(1, 1);
    for (int i = 0; i <= 120; i++) {
        Vec2 point = scribble(i / 120.0, &random);
        i % 120 == 0 ? toy_button(toy, BUTTON_LEFT, at(point.x, point.y), i == 0) : toy_move(toy, at(point.x, point.y));
    }
}

TEST(face_glides_along_a_scribble_and_keeps_its_energy) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        Random random = random_stream(seed, 1);
        Points stroke = {0};
        for (int i = 0, points = 40 + 30 * (int)seed; i <= points; i++)
            array_push(&stroke, scribble((double)i / points, &random));
        Fixtures pieces = freehand_fit(&stroke, 0.012);
        Faces track = {0};
        FOR_EACH (const Fixture, piece, &pieces)
            assert_int_equal(faces_add_fixture(&track, *piece), BOUNCE_OK);
        assert_in_range(pieces.count, 3, 14);
        FOR_EACH (const Vec2, point, &stroke)
            assert_non_null(faces_fixture_at(&track, *point, 0.025));

        /* It is let go from too low to take off from the hump, and crosses several joints in each swing. */
        FaceRules rules = {.gravity = 2, .loss = 1, .wall_loss = 1};
        Vec2 start = {-0.55, 0};
        while (faces_preview(&track, (Vec2){start.x, start.y - 1e-6}, 0.03) == BOUNCE_OK)
            start.y -= 1e-6;
        faces_spawn(&track, &rules, start, (FaceRecipe){1, 0.03}, 1);
        double furthest = -1;
        for (int tick = 0; tick < 10 * TICKS_PER_SECOND; tick++) {
            faces_tick(&track, &rules);
            furthest = greater(track.faces.items[0].position.x, furthest);
        }
        const Face *face = &track.faces.items[0];
        assert_above(furthest, 0.5);
        assert_near(face->position.y + vec2_dot(face->velocity, face->velocity) / 4, start.y, 1e-3);
        faces_free(&track);
        array_free(&pieces);
        array_free(&stroke);
    }
}

static Fixtures fit_path(const Vec2 *corners, size_t count) {
    Points stroke = {0};
    for (size_t i = 0; i < count; i++)
        array_push(&stroke, corners[i]);
    Fixtures pieces = freehand_fit(&stroke, 0.012);
    array_free(&stroke);
    test_keep(pieces.items);
    return pieces;
}

TEST(stroke_is_a_line_an_arc_or_has_corners_as_the_hand_meant) {
    Fixtures wobbly = fit_path((Vec2[]){{-0.8, 0}, {-0.3, 0.02}, {0.2, -0.02}, {0.8, 0.01}}, 4);
    assert_true(wobbly.count == 1 && wobbly.items[0].kind == FIXTURE_WALL);

    Fixtures box = fit_path((Vec2[]){{-0.5, 0.3}, {-0.5, -0.3}, {0.5, -0.3}, {0.5, 0.3}}, 4);
    assert_int_equal(box.count, 3);
    assert_vec2(box.items[1].wall.from, -0.5, -0.3, 0.012);

    Vec2 bowl[31];
    for (int i = 0; i <= 30; i++)
        bowl[i] = vec2_scale(vec2_from_angle(-PI * i / 30), 0.5);
    Fixtures round = fit_path(bowl, COUNT_OF(bowl));
    assert_true(round.count == 1 && round.items[0].kind == FIXTURE_ARC);
    assert_near(round.items[0].arc.radius, 0.5, 0.005);
    assert_int_equal(fit_path((Vec2[]){{0.1, 0}, {0.1, 0}, {0.1, 0}}, 3).count, 0);
}

TEST(any_stroke_gives_valid_pieces_with_no_gap_between_them) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        Random random = random_stream(seed, 2);
        Vec2 path[60] = {{0, 0}};
        double heading = 0, step = exp(random_between(&random, -6, -2)), wildness = random_between(&random, 0, 3);
        for (size_t i = 1; i < COUNT_OF(path); i++)
            path[i] = vec2_add_scaled(path[i - 1],
                                      vec2_from_angle(heading += wildness * random_between(&random, -1, 1)), step);
        Fixtures pieces = fit_path(path, COUNT_OF(path));
        Vec2 reached = path[0];
        FOR_EACH (const Fixture, piece, &pieces) {
            Segment ends = piece->kind == FIXTURE_WALL ? piece->wall : arc_ends(&piece->arc);
            bool is_forward = vec2_within(vec2_sub(ends.from, reached), 1e-9);
            assert_true(fixture_is_valid(piece) && (is_forward || vec2_within(vec2_sub(ends.to, reached), 1e-9)));
            reached = is_forward ? ends.to : ends.from;
        }
        assert_vec2(reached, path[59].x, path[59].y, 1e-9);
    }
}

TEST(scribble_is_one_step_of_undo_and_moves_as_one) {
    begin_building("Wall");
    draw_scribble();
    size_t pieces = fixtures();
    assert_above(pieces, 2);
    toy_tap(toy, "Ctrl+Z");
    assert_int_equal(fixtures(), 0);
    toy_tap(toy, "Ctrl+Y");
    Box2 first = fixture_bounds(fixture(0)), last = fixture_bounds(fixture(pieces - 1));
    Vec2 grip = arc_point(&fixture(pieces / 2)->arc, 0);
    reach("Move");
    toy_drag(toy, at(grip.x, grip.y), at(grip.x, grip.y + 0.2));
    assert_near(fixture_bounds(fixture(0)).low.y, first.low.y + 0.2, 1e-9);
    assert_near(fixture_bounds(fixture(pieces - 1)).high.y, last.high.y + 0.2, 1e-9);
    finish_and_replay();
}

TEST(scribble_across_a_face_builds_nothing_and_shift_keeps_it_straight) {
    begin_building("Face");
    make_face(0, -0.3, "1 0.1 0 0");
    reach("Wall");
    draw_scribble();
    assert_int_equal(fixtures(), 0);
    assert_contains(remark(), "would cut a face");
    toy->shift = true;
    draw_scribble();
    assert_true(fixtures() == 1 && fixture(0)->kind == FIXTURE_WALL);
}

/* ---- Arcs and rotors ---- */

TEST(arc_is_dragged_out_bent_the_other_way_and_stretched) {
    begin_building("Arc");
    toy_enter(toy, "Bend value", "180");
    toy_drag(toy, at(-0.4, 0), at(0.4, 0));
    assert_vec2(arc_point(&fixture(0)->arc, 0.5), 0, -0.4, 1e-9);
    reach("Move");
    toy_drag(toy, at(0, -0.4), at(0, 0.4));
    assert_vec2(arc_point(&fixture(0)->arc, 0.5), 0, 0.4, 1e-9);
    toy_drag(toy, at(0.4, 0), at(0.8, 0));
    assert_vec2(arc_point(&fixture(0)->arc, 0.5), 0.2, 0.6, 1e-9);
    toy_click(toy, at(0.2, 0.6));
    toy_enter(toy, "Radius value", "0.3");
    assert_near(fixture(0)->arc.radius, 0.3, 0);
    finish_and_replay();
}

TEST(flipper_takes_the_side_of_its_pivot_and_is_aimed_by_its_tip) {
    begin_building("Flipper");
    toy_drag(toy, at(0.6, -0.5), at(0.3, -0.8));
    assert_string_equal(fixture(0)->rotor.name, "right");
    assert_near(flipper_swing(&fixture(0)->rotor), -55, 0);
    reach("Move");
    toy_drag(toy, at(0.3, -0.8), at(0.1, -0.5));
    assert_near(fixture(0)->rotor.radius, 0.5, 1e-3);
    assert_near(fabs(fixture(0)->rotor.angle), 180, 0.1);
    assert_near(flipper_swing(&fixture(0)->rotor), -55, 1e-9);
    finish_and_replay();
}

TEST(spinner_that_is_changed_while_it_turns_is_changed_at_the_start_too) {
    begin("");
    reach("Spinner");
    toy_click(toy, at(0, 0));
    toy_play(toy, 40);
    reach("Move");
    toy_drag(toy, at(0.05, 0.05), at(0.55, 0.05));
    toy_click(toy, at(0.5, 0));
    toy_enter(toy, "Blades value", "5");
    toy_press(toy, "Restart");
    assert_vec2(fixture(0)->rotor.pivot, 0.5, 0, 1e-9);
    assert_int_equal(fixture(0)->rotor.blades, 5);
    finish_and_replay();
}

/* ---- Strings ---- */

TEST(string_tool_hangs_a_new_face_or_ties_those_that_are_there) {
    begin_building("String");
    toy_drag(toy, at(0, 0.8), at(0.3, 0.4));
    assert_int_equal(count(), 1);
    assert_near(string(0)->length, 0.5, 1e-9);
    reach("Face");
    make_face(0.3, -0.3, "1 0.2 0 0");
    reach("String");
    toy_drag(toy, at(0.3, -0.3), at(0.32, 0.41));
    assert_near(string(1)->length, 0.7, 1e-9);
    toy_drag(toy, at(0.3, -0.3), at(0.8, -0.3));
    assert_vec2(string(2)->anchor, 0.8, -0.3, 1e-9);

    reach("Erase");
    toy_click(toy, at(0.3, 0.1));
    assert_int_equal(world()->ties.count, 2);
    toy_click(toy, at(0.3, 0.4));
    assert_int_equal(world()->ties.count, 1);
    tap("Ctrl+Z Ctrl+Z");
    assert_int_equal(world()->ties.count, 3);
    finish_and_replay();
}

TEST(chain_to_a_large_face_is_a_wrecking_ball) {
    begin_building("Face");
    make_face(0.6, -0.3, "1 0.25 0 0");
    reach("String");
    toy_enter(toy, "Links value", "8");
    toy_drag(toy, at(-0.3, 0.9), at(0.6, -0.3));
    double length = 0;
    FOR_EACH (const Tie, link, &world()->ties)
        length += link->length;
    assert_true(count() == 8 && world()->ties.count == 8);
    assert_near(length, 1.5, 1e-9);
    finish_and_replay();
}

TEST(pulling_the_second_ball_of_a_cradle_lifts_two_and_keeps_them_on_their_strings) {
    begin("");
    drop_scene("mode faces\npause\nset faces.gravity 2\nchain -0.2 0.6 -0.2 -0.4 1 0.1\nchain 0 0.6 0 -0.4 1 0.1\n"
               "chain 0.2 0.6 0.2 -0.4 1 0.1\n");
    toy_drag(toy, at(0, -0.4), at(-0.6, -0.6));
    assert_vec3(body(1).position, -1 / sqrt(5), 0.6 - 2 / sqrt(5), 0, 0.02);
    assert_near(hypot(body(0).position.x + 0.2, body(0).position.y - 0.6), 1, 1e-3);
    assert_below(body(0).position.x, body(1).position.x - 0.19);
    assert_vec3(body(2).position, 0.2, -0.4, 0, 0);
    toy_tap(toy, "Ctrl+Z");
    toy_drag(toy, at(0, -0.4), at(-0.6, 0));
    assert_vec3(body(1).position, -sqrt(0.5), 0.6 - sqrt(0.5), 0, 0.02);
    assert_near(hypot(body(0).position.x + 0.2, body(0).position.y - 0.6), 1, 1e-3);
    assert_above(atan2(-0.2 - body(0).position.x, 0.6 - body(0).position.y), 0.6);
    finish_and_replay();
}

TEST(string_takes_its_face_along_or_is_hung_elsewhere_or_lengthened) {
    begin_building("String");
    toy_drag(toy, at(0, 0.8), at(0, 0));
    reach("Move");
    toy_drag(toy, at(0, 0.4), at(-0.5, 0.4));
    assert_vec3(body(0).position, -0.5, 0, 0, 1e-9);
    toy_drag(toy, at(-0.5, 0.8), at(0.1, 0.8));
    assert_near(string(0)->length, 1, 1e-9);
    toy_click(toy, at(-0.2, 0.4));
    toy_enter(toy, "Length value", "1.2");
    assert_near(string(0)->length, 1.2, 0);
    finish_and_replay();
}

TEST(restart_keeps_strings_that_were_tied_cut_or_built_across_while_it_ran) {
    begin("");
    drop_scene("mode faces\nset faces.gravity 2\nchain -0.5 0.9 -0.1 0.6 1 0.08\nchain 0.7 0.9 0.4 0.5 1 0.08\n"
               "spawn 0.2 0 1 0.08 0 0\n");
    toy_play(toy, 40);
    toy_press(toy, "Pause");
    Body tied = body(2), swung = body(1);
    reach("String");
    toy_click(toy, pixel_of(tied.position));
    reach("Erase");
    toy_click(toy, at((swung.position.x + 0.7) / 2, (swung.position.y + 0.9) / 2));
    reach("Peg");
    toy_click(toy, at(-0.1, 0.55));
    toy_press(toy, "Restart");
    assert_int_equal(world()->ties.count, 2);
    assert_int_equal(faces_count_strings(world(), 0), 1);
    assert_int_equal(faces_count_strings(world(), 1), 0);
    assert_vec3(body(2).position, tied.position.x, tied.position.y, 0, 0);
    finish_and_replay();
}

TEST(sticky_faces_are_burst_apart_by_a_click) {
    begin("");
    make_face(-0.3, 0, "1 0.1 0.5 0");
    make_face(0.3, 0, "1 0.1 -0.5 0");
    toy_press(toy, "Sticky");
    toy_play(toy, 60);
    reach("Burst");
    toy_click(toy, at(-0.1, 0));
    assert_vec3(body(0).velocity, -0.75, 0, 0, 1e-9);
    assert_vec3(body(1).velocity, 0.75, 0, 0, 1e-9);
    toy_play(toy, 20);
    toy_click(toy, pixel_of(body(0).position));
    assert_contains(remark(), "stuck to nothing");
    finish_and_replay();
}

TEST(burst_blows_a_whole_clump_apart_and_keeps_its_momentum) {
    begin("");
    drop_scene("mode faces\nset faces.stick on\narena 20 20\nspawn 0 0 1 0.1 0 0\nspawn 0.5 0 1 0.1 -1 0\n"
               "spawn 0.1 0.7 1 0.1 0 -1\nspawn -0.8 0 1 0.1 1 0\nspawn 0 -1 1 0.1 0 1\n");
    toy_play(toy, 90);
    assert_above(world()->ties.count, 3);
    double before = frame()->measures.kinetic, mass = frame()->measures.mass;
    reach("Burst");
    toy_click(toy, pixel_of(body(0).shown));
    toy_play(toy, 60);
    assert_int_equal(world()->ties.count, 0);
    assert_near(frame()->measures.kinetic, before + mass * square(1.5) / 8, 1e-12);
    assert_vec3(frame()->measures.momentum, 0, 0, 0, 1e-12);
    finish_and_replay();
}

TEST(swipe_rubs_out_walls_and_snips_strings_that_restart_ties_again) {
    begin("");
    drop_scene(
        "mode faces\nset faces.gravity 2\nchain 0 0.9 0 0 1 0.1\nwall -0.5 0.2 -0.5 0.8\narc 0.5 0.6 0.2 180 360\n"
        "peg 0.8 -0.5 0.1\n");
    toy_play(toy, 10);
    reach("Erase");
    toy_drag(toy, at(-0.8, 0.5), at(0.9, 0.5));
    assert_true(fixtures() == 1 && world()->ties.count == 0 && count() == 1);
    toy_play(toy, 10);
    toy_press(toy, "Restart");
    assert_true(fixtures() == 1 && world()->ties.count == 1);
    finish_and_replay();
}

TEST(cradle_is_built_by_clicks_that_are_a_little_off) {
    begin_building("String");
    const Vec2 clicks[] = {{0, 0}, {0.15, 0.01}, {0.335, -0.015}, {-0.17, 0.02}};
    for (size_t i = 0; i < COUNT_OF(clicks); i++)
        toy_click(toy, at(clicks[i].x, clicks[i].y));
    assert_vec3(body(2).position, 0.32, 0, 0, 1e-4);
    assert_vec3(body(3).position, -0.16, 0, 0, 1e-4);
    assert_vec2(string(2)->anchor, body(2).position.x, 0.6, 1e-12);
}

/* ---- Other hands ---- */

static const struct {
    const char *label, *key, *makes;
} tools[] = {{"Arc", "Shift+A", "\narc "},
             {"String", "Shift+S", "\nhang "},
             {"Spinner", "Shift+O", "\nspinner "},
             {"Flipper", "Shift+F", "\nflipper "},
             {"Plunger", "Shift+U", "\nplunger "}};

TEST(keyboard_alone_drags_out_each_part) {
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        begin("");
        tap(test_text("%s Shift+Enter", tools[i].key));
        toy_hold(toy, "Right", 15);
        toy_hold(toy, "Down", 15);
        tap("Shift+Enter");
        assert_contains(world_text(), tools[i].makes);
        finish_and_replay();
    }
}

TEST(finger_drags_out_each_part) {
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        begin_on_a_phone(390, 844, 2, "");
        reach(tools[i].label);
        touch(at(-0.3, 0.3), at(0.2, -0.1));
        assert_contains(world_text(), tools[i].makes);
        finish_and_replay();
    }
}

/* ---- All at once ---- */

#define EVERY_PART                                                                                                     \
    "mode faces\nset faces.gravity 2\nset faces.stick on\nset faces.wall_restitution 0.6\narc 0 0 0.9 190 350\n"       \
    "spinner 0 -0.55 0.33 2 3\nflipper left -0.9 0.2 0.3 -20 40\nplunger 0.9 0.9 1 0.03 -1 0\n"                        \
    "chain -0.3 0.9 0.5 0.7 6 0.04\nchain 0.6 0.5 0.7 0.1 1 0.07\nfill 25 0.035 0.5\npress left\n"

/* The faces are in no particular order. */
static const char *sorted_world(void) {
    file_write("world", world_text());
    return run_well("sort world");
}

TEST(every_part_goes_on_with_the_same_bits_from_a_file_a_link_or_the_past) {
    begin("");
    drop_scene(EVERY_PART);
    toy_play(toy, 93);
    toy_press(toy, "Pause");
    const char *then = sorted_world();
    assert_contains(then, "\nstuck ");
    tap("F5");
    toy_key(toy, "Ctrl+C", true);
    const char *link = test_text("%s", toy->result.copied), *later = NULL;
    for (int way = 0; way < 4; way++) {
        if (way == 1)
            tap("F9");
        if (way == 2)
            toy_send(toy, (InputEvent){EVENT_PASTE, .text = link});
        for (int i = 0; i < 50 && way == 3; i++)
            tap(",");
        assert_string_equal(sorted_world(), then);
        for (int i = 0; i < 50; i++)
            tap(".");
        later = way == 0 ? sorted_world() : later;
        assert_string_equal(sorted_world(), later);
    }
    finish_and_replay();
}

TEST(bad_lines_for_the_parts_say_what_is_wrong) {
    static const char *const cases[][2] = {
        {"hang 7 0 0", "there is no face 7"},
        {"hang 0 0 0.9 0.5", "a string of 0.5 does not reach; its ends are 0.9 apart"},
        {"hang 0 0 0", "at one point"},
        {"string 1 1", "face 1 twice"},
        {"stuck 0 1", "do not touch"},
        {"burst 0 2 1", "there is no face 2"},
        {"cut 1", "there is no string 1"},
        {"press left", "no flipper named 'left'"},
        {"plunge", "there is no plunger"},
        {"arc 0 0 0.5 0 360", "would cut a face"},
        {"arc 0 0 0.8 10 10", "no size"},
        {"spinner 0 0.6 0.2 1 0", "BLADES"},
        {"flipper left 0 0 1", "expected flipper NAME X Y"},
        {"chain -0.9 0.9 0.9 0.9 30 0.05", "too short for 30 such links"},
    };
    begin("");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        drop_scene(test_text("mode faces\nspawn 0 0 1 0.1 0 0\nspawn 0.5 0 1 0.1 0 0\n%s\n", cases[i][0]));
        assert_contains(remark(), ":5: ");
        assert_contains(remark(), cases[i][1]);
    }
}
