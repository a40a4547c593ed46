/* The lessons as a student meets them: chosen in the gallery, and done with no hotkeys. */
#include "unit/toy_rig.h"

static bool is_paused(void) {
    return toy->shell->pacer.paused;
}

static void open_lesson(const char *title) {
    begin("");
    toy_press(toy, "Gallery");
    toy_press(toy, title);
    toy_play(toy, 5);
    assert_contains(frame()->setup.caption, title);
    assert_near(frame_core(frame()).clock, 0, 0);
    const char *opened = world_text();
    toy_play(toy, 5);
    assert_world(opened);
}

static void play_for(int seconds) {
    if (is_paused())
        toy_press(toy, "Pause");
    toy_play(toy, seconds * TICKS_PER_SECOND);
}

static void play_to_the_hit(void) {
    play_for(3);
    assert_true(is_paused());
    assert_int_equal(frame()->setup.collisions, 1);
}

TEST(carts_lesson_pauses_at_the_hit_and_takes_a_new_mass) {
    open_lesson("Carts on a line");
    play_to_the_hit();
    assert_near(body(1).velocity.x, 0.75, 1e-12);
    toy_press(toy, "Restart");
    toy_press(toy, "Move");
    toy_click(toy, pixel_of(body(0).position));
    toy_enter(toy, "mass", "1");
    play_to_the_hit();
    assert_near(body(0).velocity.x, 0, 1e-12);
}

TEST(inelastic_lesson_can_be_restarted_with_no_restitution) {
    open_lesson("Inelastic collisions");
    play_to_the_hit();
    assert_near(body(1).velocity.x, 0.5625, 1e-12);
    toy_press(toy, "Restart");
    toy_press(toy, "World");
    Rect slider = toy_control(toy, "Elasticity");
    toy_drag(toy, rect_middle(slider), (Vec2){slider.left, rect_middle(slider).y});
    play_to_the_hit();
    assert_near(body(1).velocity.x, 0.375, 1e-4);
}

TEST(glancing_lesson_keeps_its_right_angle_when_the_target_is_dragged) {
    open_lesson("A glancing collision");
    toy_press(toy, "Move");
    toy_drag(toy, at(0, 0.1), at(0, -0.15));
    assert_vec3(body(1).position, 0, -0.15, 0, 1e-12);
    play_to_the_hit();
    assert_near(vec3_length(body(0).velocity), 0.5 * 0.15 / 0.2, 1e-12);
    assert_near(vec3_dot(body(0).velocity, body(1).velocity), 0, 1e-12);
}

TEST(gas_lessons_are_squeezed_to_half_by_a_click_near_the_middle) {
    const struct {
        const char *title;
        double temperature, tolerance;
    } lessons[] = {{"Boyle's law", 0.5, 0.05}, {"The adiabatic squeeze", 2, 0.08}};
    for (size_t i = 0; i < COUNT_OF(lessons); i++) {
        open_lesson(lessons[i].title);
        play_for(2);
        reach("Piston");
        toy_enter(toy, "Speed value", "0.05");
        toy_click(toy, at(0.015, 0.3));
        play_for(21);
        assert_near(frame_container(frame()).area, 2, 1e-12);
        assert_near(frame()->measures.temperature, lessons[i].temperature, lessons[i].tolerance);
    }
}

TEST(heat_doubles_the_temperature_of_the_maxwell_lesson) {
    open_lesson("Maxwell's speeds");
    play_for(1);
    reach("Heat");
    assert_near(frame()->measures.temperature, 0.3 * 0.3, 1e-9);
}

TEST(lessons_that_are_only_watched_run_without_a_pause) {
    const char *const titles[] = {"The bouncing ball", "Diffusion through a gap", "The Galton board"};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        open_lesson(titles[i]);
        double opened_at = age_shown();
        play_for(3);
        assert_near(age_shown() - opened_at, 3 * TICKS_PER_SECOND, 1e-6);
        toy_press(toy, "Restart");
        assert_near(frame_core(frame()).clock, 0, 0);
    }
}
