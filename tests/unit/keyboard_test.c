/* From the keys of a real keyboard to what they do. */
#include "unit/toy_rig.h"

#include "platform/desktop/keyboard.h"

static void strike(SDL_Scancode place, SDL_Keycode label, Uint16 modifiers, bool mac) {
    const Uint32 types[] = {SDL_KEYDOWN, SDL_KEYUP};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        InputEvent event;
        if (keyboard_translate(&(SDL_KeyboardEvent){types[i], .keysym = {place, label, modifiers}}, mac, &event))
            toy_send(toy, event);
    }
}

TEST(keypad_has_arrows_without_num_lock_and_digits_with_it) {
    begin("");
    strike(SDL_SCANCODE_KP_4, SDLK_KP_4, 0, false);
    tap("Enter");
    assert_string_equal(mode_shown(), "faces");
    assert_below(body(0).position.x, 0);
    strike(SDL_SCANCODE_KP_4, SDLK_KP_4, KMOD_NUM, false);
    assert_string_equal(mode_shown(), "boids");
}

TEST(mac_has_cmd_for_ctrl_and_cmd_backspace_for_delete) {
    begin("");
    tap("Enter");
    strike(SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE, KMOD_LGUI, true);
    assert_int_equal(count(), 0);
    strike(SDL_SCANCODE_Z, SDLK_z, KMOD_LGUI, false);
    assert_int_equal(count(), 0);
    strike(SDL_SCANCODE_Z, SDLK_z, KMOD_LGUI, true);
    assert_int_equal(count(), 1);
}

/* Until its video has started, SDL knows of no key with - or = on it, just as on these layouts. */
TEST(minus_and_equals_work_on_french_and_german_layouts) {
    if (SDL_GetScancodeFromKey('-') != SDL_SCANCODE_UNKNOWN)
        skip();
    begin("balls");
    strike(SDL_SCANCODE_RIGHTBRACKET, '+', 0, false);
    assert_int_equal(count(), 30);
    strike(SDL_SCANCODE_0, '0', KMOD_LSHIFT, false);
    assert_int_equal(count(), 50);
    strike(SDL_SCANCODE_6, '6', 0, false);
    assert_int_equal(count(), 30);
}

TEST(held_key_repeats_a_step_but_not_a_switch) {
    begin("");
    const char *const keys[] = {"G", "."};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        InputEvent event = toy_key_event(keys[i], true);
        toy_send(toy, event);
        event.key.repeats = true;
        toy_send(toy, event);
    }
    assert_setting("faces.gravity", 2);
    assert_int_equal(frame()->ticks, 2);
}

TEST(keys_that_come_in_one_step_each_see_what_the_last_has_done) {
    begin("");
    const InputEvent events[] = {toy_key_event("2", true), toy_key_event("=", true), toy_key_event("=", true)};
    toy_step(toy, events, COUNT_OF(events), 0);
    assert_setting("balls.count", 50);
}
