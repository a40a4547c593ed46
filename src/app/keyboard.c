#include "app/keyboard.h"

#include "base/array.h"

#include <string.h>

/* The characters of a US keyboard, in the order of SDL's scancodes from SDL_SCANCODE_A. */
static const char us_places[] = "abcdefghijklmnopqrstuvwxyz1234567890\r\x1b\b\t -=[]\\\\;'`,./";

static const struct {
    SDL_Keycode sdl;
    uint32_t ours;
} renamed[] = {
    {SDLK_LEFT, KEY_LEFT},     {SDLK_RIGHT, KEY_RIGHT},   {SDLK_UP, KEY_UP},          {SDLK_DOWN, KEY_DOWN},
    {SDLK_HOME, KEY_HOME},     {SDLK_END, KEY_END},       {SDLK_PAGEUP, KEY_PAGE_UP}, {SDLK_PAGEDOWN, KEY_PAGE_DOWN},
    {SDLK_INSERT, KEY_INSERT}, {SDLK_DELETE, KEY_DELETE}, {SDLK_KP_ENTER, '\r'},      {SDLK_KP_PLUS, '='},
    {SDLK_KP_MINUS, '-'},      {SDLK_KP_PERIOD, '.'},     {SDLK_KP_0, '0'},
};

static uint32_t code_of(SDL_Keycode code) {
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        if (renamed[i].sdl == code)
            return renamed[i].ours;
    if (code >= SDLK_F1 && code <= SDLK_F12)
        return KEY_F1 + (uint32_t)(code - SDLK_F1);
    if (code >= SDLK_KP_1 && code <= SDLK_KP_9)
        return '1' + (uint32_t)(code - SDLK_KP_1);
    return code & SDLK_SCANCODE_MASK ? 0 : (uint32_t)code;
}

static bool layout_has(uint32_t character) {
    return SDL_GetScancodeFromKey((SDL_Keycode)character) != SDL_SCANCODE_UNKNOWN;
}

Key keyboard_by_label(SDL_Keysym pressed) {
    return (Key){code_of(pressed.sym), (pressed.mod & KMOD_SHIFT) != 0, (pressed.mod & KMOD_CTRL) != 0};
}

Key keyboard_by_place(SDL_Keysym pressed) {
    Key key = keyboard_by_label(pressed);
    size_t place = (size_t)pressed.scancode - SDL_SCANCODE_A;
    key.code = place < sizeof us_places - 1 && !layout_has((uint32_t)us_places[place]) ? (uint32_t)us_places[place] : 0;
    return key;
}

Key keyboard_legend(Key key) {
    const char *place = key.code < 0x80 ? strchr(us_places, (int)key.code) : NULL;
    if (!place || layout_has(key.code) || (key.code >= '0' && key.code <= '9'))
        return key;
    /* Keyboards for other alphabets carry the Latin letters too, and our font has only those. */
    uint32_t label = code_of(SDL_GetKeyFromScancode((SDL_Scancode)(SDL_SCANCODE_A + (place - us_places))));
    key.code = label > ' ' && label <= 0xFF ? label : key.code;
    return key;
}
