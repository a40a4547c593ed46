/* What a school's experiments need of the faces, as a script or a hand asks for it. */
#include "unit/toy_rig.h"

#include "sim/faces/faces_gas.h"
#include "timeline/scene_writer.h"

static const Faces *world(void) {
    return frame()->world;
}

static void begin_with(const char *lines) {
    begin("");
    tap("Space");
    drop_scene(test_text("mode faces\nclear\n%s", lines));
}

/* As a step of undo. */
static void order(const char *line) {
    Command command;
    Error error;
    if (!command_parse(test_text("%s", line), &command, &error))
        FAIL("%s", error.text);
    session_request(toy->session, (Request){REQUEST_COMMAND, ANY_MODE, .command = {.kind = COMMAND_MARK}});
    session_request(toy->session, (Request){REQUEST_COMMAND, ANY_MODE, .command = command});
    toy_frame(toy, 0);
}

/* From a pause to a pause. */
static void run_for(int ticks) {
    pacer_set_paused(&toy->shell->pacer, false);
    toy_frame(toy, 0);
    toy_play(toy, ticks - 1);
    pacer_set_paused(&toy->shell->pacer, true);
}

/* Opens what a link to the world would hold, and checks that nothing has changed. */
static void reopen(void) {
    const char *before = world_text();
    uint32_t document = frame()->document;
    Bytes text = {0};
    assert_true(scene_write_briefly(&text, frame(),
                                    &(Viewing){*model_looks(toy->model), {.paused = true}, .has_pace = true}, 1000));
    file_write_bytes("link.scene", text.items, text.count);
    array_free(&text);
    toy_drop(toy, "link.scene");
    assert_int_not_equal(frame()->document, document);
    assert_world(before);
}

/* The same by its exact state, which a link to a larger world does without. */
static void reopen_saved(void) {
    const char *before = world_text();
    FILE *file = fopen("saved.scene", "w");
    scene_write(file, frame(), &(Viewing){*model_looks(toy->model), {.paused = true}, .has_pace = true});
    fclose(file);
    toy_drop(toy, "saved.scene");
    assert_world(before);
}

#define TWO_CARTS "set faces.density off\nspawn -0.5 0 1 0.1 1 0\nspawn 0 0 1 0.2 0 0\n"

TEST(typed_mass_counts_with_density_off_and_leaves_the_others_alone) {
    begin_with(TWO_CARTS);
    toy_press(toy, "Move");
    toy_click(toy, at(0, 0));
    toy_enter(toy, "mass", "3");
    assert_near(body(0).mass, 1, 0);
    reopen();
    run_for(30);
    assert_vec3(body(0).velocity, (1.0 - 3) / 4, 0, 0, 1e-15);
    assert_vec3(body(1).velocity, 2.0 / 4, 0, 0, 1e-15);
    order("set faces.density on");
    assert_near(body(1).mass, 3, 1e-15);
    assert_near(body(0).mass, PI * 0.01, 1e-15);
}

TEST(typed_mass_outlasts_restart_rewind_undo_and_a_new_radius_but_not_a_density) {
    begin_with(TWO_CARTS);
    run_for(5);
    order("edit 1 mass 3");
    order("edit 1 radius 0.15");
    order("set faces.density on");
    order("retry");
    order("set faces.density off");
    run_for(30);
    order("rewind 0.2");
    assert_near(body(1).mass, 3, 1e-14);
    order("edit 1 density 5");
    assert_near(body(1).mass, 1, 0);
    order("undo");
    assert_near(body(1).mass, 3, 1e-14);
}

TEST(speed_keeps_the_direction_and_direction_keeps_the_speed) {
    begin_with("spawn 0 0 1 0.1 0 0\nspawn 0.5 0 1 0.1 -3 4");
    order("edit 1 speed 10");
    assert_vec3(body(1).velocity, -6, 8, 0, 1e-15);
    order("edit 1 angle 180");
    assert_vec3(body(1).velocity, -10, 0, 0, 0);
    toy_press(toy, "Move");
    toy_click(toy, at(0, 0));
    toy_enter(toy, "speed", "2");
    assert_vec3(body(0).velocity, 2, 0, 0, 0);
    toy_enter(toy, "direction", "-30");
    assert_vec3(body(0).velocity, sqrt(3), -1, 0, 1e-15);
    assert_near(body_field((Body[]){body(0)}, EDIT_ANGLE), -30, 1e-13);
    finish_and_replay();
}

TEST(open_sides_let_faces_collide_outside_and_keep_their_momentum) {
    begin_with("set faces.density off\nset faces.sides open\nspawn -0.5 0 1 0.1 3 0\nspawn 0.7 0 1 0.1 2 0");
    run_for(120); /* they meet after a second, at x = 2.6 */
    assert_vec3(body(0).position, 2.5 + 2, 0, 0, 1e-12);
    assert_vec3(body(1).position, 2.7 + 3, 0, 0, 1e-12);
    assert_vec3(frame()->measures.momentum, 5, 0, 0, 1e-15);
    reopen();
    order("set faces.sides closed");
    assert_contains(remark(), "Put back inside, at rest: 2");
    assert_vec3(body(0).position, 0.9, 0, 0, 0);
    assert_int_equal(faces_preview(&(Faces){0}, vec2_from_vec3(body(1).position), 0.1), BOUNCE_OK);
    order("undo");
    assert_near(body(1).position.x, 5.7, 1e-12);
}

TEST(rewinding_to_open_sides_after_closing_them_loses_no_face) {
    begin_with("set faces.sides open\nspawn 0 0 1 0.1 1e9 0");
    run_for(60);
    toy_paint(toy);
    order("set faces.sides closed");
    run_for(30);
    order("rewind 1");
    assert_near(body(0).position.x, 5e8, 1e8);
    reopen();
    run_for(2);
    assert_contains(remark(), "Put back inside, at rest: 1");
    assert_vec3(body(0).position, 0.9, 0, 0, 0);
}

static double seconds(void) {
    return world_seconds(&world()->core);
}

static void run_until_it_stops(void) {
    pacer_set_paused(&toy->shell->pacer, false);
    for (int frames = 0; frames < 600 && !toy->shell->pacer.paused; frames++)
        toy_play(toy, 1);
    assert_true(toy->shell->pacer.paused && world()->core.halted && !world()->core.slowed);
}

#define CANNON                                                                                                         \
    "arena 44 22\nset faces.gravity 9.8\nset faces.halt landing\nspawn -21 -10.75 1 0.25 0 0\nedit 0 speed 20 angle "  \
    "45"

TEST(projectile_stops_at_its_range_and_time_of_flight_at_any_pace) {
    const double flight = 2 * 20 * sin(PI / 4) / 9.8;
    for (int is_threaded = 0; is_threaded < 2; is_threaded++) {
        (is_threaded ? begin_threaded : begin)("");
        tap("Space F8 F8 F8");
        drop_scene("mode faces\nclear\n" CANNON);
        run_until_it_stops();
        toy_play(toy, is_threaded);
        assert_near(seconds(), flight, 1e-9);
        assert_vec3(body(0).position, -21 + 20 * 20 / 9.8, -10.75, 0, 1e-9);
        assert_near(toy->model->fraction, 1, 0);
        run_until_it_stops();
        assert_near(seconds(), 2 * flight, 1e-9);
        finish_and_replay();
    }
}

TEST(collision_stops_the_world_just_after_the_impulse) {
    begin_with(TWO_CARTS "edit 0 vx 0.7\nset faces.halt collision");
    run_until_it_stops();
    assert_near(seconds(), 0.2 / 0.7, 1e-15);
    assert_vec3(body(0).position, -0.3, 0, 0, 1e-15);
    assert_vec3(body(1).velocity, 0.7, 0, 0, 1e-15);
    run_until_it_stops(); /* the second has been to the side and back */
    assert_near(seconds(), (0.2 + 2 * 0.8) / 0.7, 1e-14);
}

TEST(run_without_a_window_ends_at_its_time_whatever_it_passes) {
    file_write("cannon.scene", "bounce scene 1\nmode faces\nclear\n" CANNON "\n");
    Ran ran = run("bounce --headless cannon.scene --seconds 6 --dump - | tail -1 | cut -d, -f1,16");
    assert_string_equal(ran.out, "6,6\n");
}

TEST(gas_tool_fills_one_compartment_and_restart_keeps_what_it_added) {
    begin_with("wall -0.5 -1 -0.5 1\nwall 0.3 -1.2 0.3 1\nwall 0 -1 0 0\ngas 20 0.003 4 1 0.3 1");
    run_for(10);
    reach("Gas");
    toy_enter(toy, "Mass value", "2");
    toy_enter(toy, "Temperature value", "3");
    toy_click(toy, at(0.2, 0.5));
    assert_int_equal(count(), 70);
    for (int turn = 0; turn < 2; turn++) {
        Box2 spread = {{1, 1}, {-1, -1}};
        for (uint32_t id = 20; id < 70; id++)
            spread = (Box2){{lesser(spread.low.x, body(id).position.x), 0},
                            {greater(spread.high.x, body(id).position.x), 0}};
        assert_true(within(spread.low.x, -0.5, -0.4) && within(spread.high.x, 0.2, 0.3));
        assert_near(frame()->measures.kinetic, 20 * 1 + 50 * 3, 1e-11);
        assert_near(frame()->measures.mass, 20 * 4 + 50 * 2, 1e-11);
        run_for(30);
        order("set faces.density off");
        order("retry");
    }
    finish_and_replay();
}

TEST(piston_is_loaded_by_mouse_and_goes_on_alike_after_a_save_or_a_rewind) {
    begin_with("gas 100 0.01 1 0.5");
    reach("Piston");
    toy_enter(toy, "Load value", "25");
    toy_click(toy, at(0.5, 0.5));
    run_for(30);
    assert_true(world()->piston.load == 25 && world()->piston.velocity < 0);
    reopen();
    reopen_saved();
    run_for(30);
    Piston later = world()->piston;
    order("rewind 0.25");
    assert_below(world()->piston.inset, later.inset);
    run_for(15);
    assert_near(world()->piston.inset, later.inset, 0);
}

TEST(shuffle_gives_a_source_the_luck_of_its_seed) {
    const char *const seeds[] = {"shuffle 4294967295", "shuffle 7", "shuffle 4294967295"};
    double ways[3];
    begin_with("source 0 0 1 0.01 1 0 10 1 1");
    for (int i = 0; i < 3; i++) {
        order("retry");
        order(seeds[i]);
        run_for(10);
        ways[i] = body(0).velocity.y;
    }
    assert_true(ways[0] == ways[2] && ways[0] != ways[1]);
}

TEST(shuffle_with_stir_turns_free_faces_every_way_at_their_own_speeds) {
    begin_with("spawn 0 0 1 0.05 3 0\nhang 0 0 0.5\nspawn 0.5 0 1 0.05 0 0\nspawn -0.5 0 1 0.05 3 4");
    Vec3 sum = {0};
    for (int seed = 0; seed < 200; seed++) {
        order(test_text("shuffle %d 1", seed));
        assert_near(vec3_length(body(2).velocity), 5, 1e-12);
        sum = vec3_add(sum, body(2).velocity);
    }
    assert_below(vec3_length(sum), 2.5 * 5 * sqrt(200)); /* a random walk */
    assert_vec3(body(0).velocity, 3, 0, 0, 0);
    assert_vec3(body(1).velocity, 0, 0, 0, 0);
}

static double on_the_right(void) {
    return (double)faces_count_in(world(), &(Region){.box = {{0, -1}, {1, 1}}});
}

TEST(hoisted_divider_lets_a_gas_spread_and_restart_puts_it_back) {
    for (int variant = 0; variant < 5; variant++) {
        begin_with("peg 5 5 0.1\nwall 2 0 3 0\npeg 6 6 0.1\nwall 0 -1 0 1\nerase 5 5\ngas 400 0.005 1 2 -1 0");
        if (variant == 0)
            run_for(30);
        assert_near(on_the_right(), 0, 0);
        order("hoist 3");
        assert_contains(remark(), "there is no wall 3");
        order("hoist 2");
        run_for(300);
        assert_near(on_the_right(), 200, 40);
        if (variant == 2)
            order("rewind 100");
        if (variant >= 3)
            (variant == 3 ? reopen : reopen_saved)();
        order("retry");
        run_for(30);
        assert_near(on_the_right(), 0, 0);
        finish();
    }
}
