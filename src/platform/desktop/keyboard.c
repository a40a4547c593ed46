#include "platform/desktop/keyboard.h"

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
    {SDLK_KP_MINUS, '-'},
};

/* What the keypad's 1 to 9, 0 and point do with Num Lock off. */
static const uint32_t keypad_moves[] = {KEY_END,  KEY_DOWN, KEY_PAGE_DOWN, KEY_LEFT,   0,         KEY_RIGHT,
                                        KEY_HOME, KEY_UP,   KEY_PAGE_UP,   KEY_INSERT, KEY_DELETE};

static uint32_t code_of(SDL_Keycode code, bool num_lock) {
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        if (renamed[i].sdl == code)
            return renamed[i].ours;
    if (code >= SDLK_F1 && code <= SDLK_F12)
        return KEY_F1 + (uint32_t)(code - SDLK_F1);
    if (code >= SDLK_KP_1 && code <= SDLK_KP_PERIOD)
        return num_lock ? (uint32_t) "1234567890."[code - SDLK_KP_1] : keypad_moves[code - SDLK_KP_1];
    return code & SDLK_SCANCODE_MASK ? 0 : (uint32_t)code;
}

static bool layout_has(uint32_t character) {
    return SDL_GetScancodeFromKey((SDL_Keycode)character) != SDL_SCANCODE_UNKNOWN;
}

bool keyboard_has_control(Uint16 modifiers, bool mac) {
    return modifiers & (mac ? KMOD_CTRL | KMOD_GUI : KMOD_CTRL);
}

/* SDL gives one label for a key, and on some layouts - and = are not it. */
static uint32_t other_label(SDL_Keysym pressed) {
    if (pressed.sym == '+' || (pressed.scancode == SDL_SCANCODE_0 && pressed.mod & KMOD_SHIFT && !layout_has('=')))
        return '=';                                                          /* German and its like */
    return pressed.scancode == SDL_SCANCODE_6 && !layout_has('-') ? '-' : 0; /* French, whose 6 SDL calls a digit */
}

static uint32_t us_label(SDL_Scancode scancode) {
    size_t place = (size_t)scancode - SDL_SCANCODE_A;
    return place < sizeof us_places - 1 && !layout_has((uint32_t)us_places[place]) ? (uint32_t)us_places[place] : 0;
}

bool keyboard_translate(const SDL_KeyboardEvent *from, bool mac, InputEvent *event) {
    SDL_Keysym pressed = from->keysym;
    *event = (InputEvent){
        from->type == SDL_KEYDOWN ? EVENT_KEY_DOWN : EVENT_KEY_UP, pressed.mod & KMOD_SHIFT,
        keyboard_has_control(pressed.mod, mac),
        .key = {{code_of(pressed.sym, mac || pressed.mod & KMOD_NUM), other_label(pressed), us_label(pressed.scancode)},
                (int)pressed.scancode + 1,
                from->repeat}};
    /* On a digit's key, what is really typed comes before the digit. */
    if (event->key.meanings[1] && pressed.scancode == (event->shift ? SDL_SCANCODE_0 : SDL_SCANCODE_6))
        SWAP(uint32_t, event->key.meanings[0], event->key.meanings[1]);
    if (mac && pressed.sym == SDLK_BACKSPACE && pressed.mod & KMOD_GUI) { /* most Macs have no Delete */
        event->key.meanings[0] = KEY_DELETE;
        event->control = false;
    }
    return event->kind == EVENT_KEY_UP || !(pressed.mod & (mac ? KMOD_LALT : KMOD_LALT | KMOD_GUI));
}

static uint32_t legend_of(uint32_t code) {
    const char *place = code < 0x80 ? strchr(us_places, (int)code) : NULL;
    if (!place || layout_has(code) || (code >= '0' && code <= '9') || code == '-')
        return code;
    if (code == '=' && layout_has('+'))
        return '+';
    /* Keyboards for other alphabets carry the Latin letters too, and our font has only those. */
    uint32_t label = code_of(SDL_GetKeyFromScancode((SDL_Scancode)(SDL_SCANCODE_A + (place - us_places))), true);
    return label > ' ' && label <= 0xFF ? label : code;
}

char *keyboard_name(char *text, Key key, bool mac) {
    char rest[KEY_TEXT_BYTES];
    if (mac && key.code == KEY_DELETE && !key.control)
        key = (Key){'\b', key.shift, true};
    key_format(rest, (Key){legend_of(key.code), key.shift, key.control && !mac});
    return text_format(text, KEY_TEXT_BYTES, "%s%s", key.control && mac ? "Cmd+" : "", rest);
}
