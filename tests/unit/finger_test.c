/* Touches, as the page sends them. */
#include "unit/play_rig.h"

TEST(swipes_add_up_and_a_tap_after_them_lands_where_it_is) {
    begin("--size=390x700 play 1");
    tap("Esc");
    toy_places(toy);
    touch((Vec2){200, 650}, (Vec2){200, 450});
    touch((Vec2){200, 650}, (Vec2){200, 550});
    assert_int_equal(play()->scroll.offset, 300);
    Vec2 tile = rect_middle(toy_find(toy, "Level 14")->rect);
    touch(tile, tile);
    assert_true(is_on("level") && play()->source.index == 13);
}

static Vec2 points_from(Vec2 pixel, double x, double y) {
    return vec2_add_scaled(pixel, (Vec2){x, y}, toy->model->display.ratio);
}

TEST(erase_reaches_a_wall_by_points_at_any_ratio) {
    for (int ratio = 1; ratio <= 3; ratio++) {
        begin_on_a_phone(390, 700, ratio, "");
        drop_scene("mode faces\nwall -0.5 0 0.5 0");
        tap("7");
        Vec2 far = points_from(at(0, 0), 0, 30), near = points_from(at(0, 0), 0, 15);
        touch(far, far);
        assert_int_equal(fixtures(), 1);
        touch(near, near);
        assert_int_equal(fixtures(), 0);
    }
}

static Vec2 in_level(double x, double y) {
    toy_places(toy);
    Camera camera = level_camera(&play()->game.level, play()->area);
    return camera_pixel(&camera, (Vec2){x, y});
}

TEST(touch_near_a_walls_end_takes_the_wall_and_fires_no_shot) {
    begin_on_a_phone(390, 700, 3, "play 25");
    touch(in_level(0, 0.5), in_level(0.3, 0.5));
    assert_true(play()->game.attempt.moves.count == 1 && play()->hand.tool == MOVE_SHOOT);
    touch(points_from(in_level(0.3, 0.5), 18, 0), in_level(0.2, 0.7));
    assert_int_equal(game_shots_fired(&play()->game), 0);
    assert_vec2(play()->game.attempt.moves.items[0].to, 0.2, 0.7, 0.011);
}

TEST(double_tap_does_nothing_on_the_screen_that_it_opens) {
    begin_on_a_phone(390, 700, 2, "play 1");
    tap("Esc");
    Vec2 tile = rect_middle(toy_control(toy, "Level 7"));
    for (int i = 0; i < 2; i++) {
        touch(tile, tile);
        toy_play(toy, 9);
    }
    assert_true(is_on("level") && play()->game.attempt.moves.count == 0);
    toy_play(toy, 30);
    touch(tile, tile);
    assert_int_equal(play()->game.attempt.moves.count, 1);
    tap("1 L");
    tile = rect_middle(toy_control(toy, "Carts on a line"));
    for (int i = 0; i < 2; i++) {
        touch(tile, tile);
        toy_play(toy, 9);
    }
    assert_true(is_on("lesson") && !frame()->setup.is_edited && !lesson_has_work(frame()->lesson));
}

TEST(double_tap_on_a_button_that_stays_presses_it_twice) {
    begin_on_a_phone(390, 700, 2, "");
    Vec2 fill = rect_middle(toy_control(toy, "Fill"));
    touch(fill, fill);
    touch(fill, fill);
    assert_int_equal(count(), 2000);
}

TEST(help_for_fingers_speaks_of_no_mouse_or_keys) {
    const char *const screens[] = {"1", "2", "3", "4", "Shift+P"}, *const unwanted[] = {"lick", "Ctrl", "Wheel",
                                                                                        "Scroll", "Shift"};
    begin_on_a_phone(390, 700, 2, "");
    for (size_t i = 0; i < COUNT_OF(screens); i++) {
        tap(test_text("%s H", screens[i]));
        assert_contains(words(), "Touch");
        for (size_t j = 0; j < COUNT_OF(unwanted); j++)
            if (strstr(words(), unwanted[j]))
                FAIL("the help of %s has \"%s\"", screens[i], unwanted[j]);
        tap("Esc");
    }
}

TEST(reaching_for_a_wall_after_a_miss_spends_no_shot) {
    begin_on_a_phone(390, 700, 2, "play 25");
    touch(in_level(0, 0.5), in_level(0.3, 0.5));
    touch(in_level(-0.8, 0.3), in_level(-0.9, 0.3));
    toy_play(toy, 10 * TICKS_PER_SECOND);
    assert_true(game_is_aiming(&play()->game) && game_shots_fired(&play()->game) == 1);
    touch(in_level(0.3, 0.5), in_level(0.2, 0.7));
    assert_int_equal(game_shots_fired(&play()->game), 1);
    assert_contains(remark(), "Retry first");
}
