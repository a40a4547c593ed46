#include "formats/keys.h"

#include "base/array.h"
#include "base/utf8.h"
#include "formats/scanner.h"

#include <string.h>
#include <strings.h>

#define WORLDS "faces balls spheres boids"
#define IN_3D "balls spheres boids view"

const Action actions[] = {
    {"spin", "S", "faces", "spin", DEED_TOGGLE, "faces.spin", 0, 0},
    {"anger", "A", "faces", "anger", DEED_TOGGLE, "faces.anger", 0, 0},
    {"density", "D", "faces", "density", DEED_TOGGLE, "faces.density", 0, 0},
    {"gravity", "G", "faces spheres", "gravity", DEED_TOGGLE, ".gravity", 2, 0},
    {"rough", "U", "faces", "rough faces", DEED_TOGGLE, "faces.rough", 0, 0},
    {"colour", "K", "faces", "colour faces", DEED_TOGGLE, "faces.colour", 0, 0},
    {"fill", "F", "faces", "fill the arena", DEED_FILL, NULL, 0, 0},
    {"cursor_left", "Left", "faces", "move the outline", DEED_MOVE, NULL, -1, 0},
    {"cursor_right", "Right", "faces", "move the outline", DEED_MOVE, NULL, 1, 0},
    {"cursor_up", "Up", "faces", "move the outline", DEED_MOVE, NULL, 0, 1},
    {"cursor_down", "Down", "faces", "move the outline", DEED_MOVE, NULL, 0, -1},
    {"aim_left", "Shift+Left", "faces", "aim it", DEED_AIM, NULL, -1, 0},
    {"aim_right", "Shift+Right", "faces", "aim it", DEED_AIM, NULL, 1, 0},
    {"aim_up", "Shift+Up", "faces", "aim it", DEED_AIM, NULL, 0, 1},
    {"aim_down", "Shift+Down", "faces", "aim it", DEED_AIM, NULL, 0, -1},
    {"smaller", "-", "faces", "resize it", DEED_RADIUS, NULL, -1, 0},
    {"bigger", "=", "faces", "resize it", DEED_RADIUS, NULL, 1, 0},
    {"create", "Enter", "faces", "create a face", DEED_PLACE, NULL, 0, 0},
    {"pop", "Delete", "faces", "pop a face", DEED_POP, NULL, 0, 0},
    {"pan_left", "Ctrl+Left", "faces", "pan", DEED_PAN, NULL, -1, 0},
    {"pan_right", "Ctrl+Right", "faces", "pan", DEED_PAN, NULL, 1, 0},
    {"pan_up", "Ctrl+Up", "faces", "pan", DEED_PAN, NULL, 0, 1},
    {"pan_down", "Ctrl+Down", "faces", "pan", DEED_PAN, NULL, 0, -1},

    {"fewer", "-", "balls spheres", "fewer, more", DEED_SCALE, ".count", -1, 0},
    {"more", "=", "balls spheres", "fewer, more", DEED_SCALE, ".count", 1, 0},
    {"speed_down", "S", "balls", "slower, faster", DEED_SCALE, "balls.speed", -1, 0},
    {"speed_up", "F", "balls", "slower, faster", DEED_SCALE, "balls.speed", 1, 0},
    {"literal", "U", "balls", "literal rules", DEED_TOGGLE, "balls.literal", 0, 0},
    {"shake", "S", "spheres", "shake", DEED_SHAKE, NULL, 0, 0},
    {"varied", "D", "spheres", "varied sizes", DEED_TOGGLE, "spheres.varied", 0, 0},
    {"cube", "U", "spheres", "cube", DEED_TOGGLE, "spheres.cube", 0, 0},
    {"shadows", "K", "balls spheres", "shadows", DEED_TOGGLE, "look.shadows", 0, 0},

    {"avoid", "A", "boids", "avoid", DEED_TOGGLE, "boids.avoid", 0, 0},
    {"match", "S", "boids", "match", DEED_TOGGLE, "boids.match", 0, 0},
    {"centre", "D", "boids", "centre", DEED_TOGGLE, "boids.centre", 0, 0},
    {"predator", "E", "boids", "predator", DEED_TOGGLE, "boids.predator", 0, 0},
    {"obstacles", "U", "boids", "obstacles", DEED_TOGGLE, "boids.obstacles", 0, 0},
    {"current", "G", "boids", "current", DEED_TOGGLE, "boids.current", 0, 0},
    {"fear", "F", "boids", "fear the pointer", DEED_TOGGLE, "boids.fear", 0, 0},
    {"follow_fish", "J", "boids", "follow a fish", DEED_TOGGLE, "boids.follow", 0, 0},
    {"fewer_fish", "-", "boids", "fewer, more fish", DEED_FISH, NULL, -1, 0},
    {"more_fish", "=", "boids", "fewer, more fish", DEED_FISH, NULL, 1, 0},
    {"feed", "Enter", "boids", "drop food", DEED_PLACE, NULL, 0, 0},

    {"follow", "J", "faces", "follow a face", DEED_FOLLOW, NULL, 0, 0},
    {"orbit_left", "Left", IN_3D, "orbit", DEED_MOVE, NULL, -1, 0},
    {"orbit_right", "Right", IN_3D, "orbit", DEED_MOVE, NULL, 1, 0},
    {"orbit_up", "Up", IN_3D, "orbit", DEED_MOVE, NULL, 0, 1},
    {"orbit_down", "Down", IN_3D, "orbit", DEED_MOVE, NULL, 0, -1},
    {"zoom_in", "Z PageUp", NULL, "zoom in, out", DEED_ZOOM, NULL, 1, 0},
    {"zoom_out", "Q PageDown", NULL, "zoom in, out", DEED_ZOOM, NULL, -1, 0},
    {"reset_view", "0 Home", NULL, "reset the view", DEED_RESET_VIEW, NULL, 0, 0},

    {"pause", "Space", NULL, "pause", DEED_PAUSE, NULL, 0, 0},
    {"step_back", ",", NULL, "step back, on", DEED_STEP, NULL, -1, 0},
    {"step", ".", NULL, "step back, on", DEED_STEP, NULL, 1, 0},
    {"slow_motion", "F7 [", NULL, "slow, fast time", DEED_PACE, NULL, -1, 0},
    {"fast_forward", "F8 ]", NULL, "slow, fast time", DEED_PACE, NULL, 1, 0},
    {"rewind", "R Backspace", NULL, "rewind (hold)", DEED_REWIND, NULL, 0, 0},
    {"clear", "C", NULL, "clear or restart", DEED_CLEAR, NULL, 0, 0},

    {"arrows", "V", NULL, "velocity arrows", DEED_TOGGLE, "lab.arrows", 0, 0},
    {"centre_of_mass", "X", NULL, "centre of mass", DEED_TOGGLE, "lab.centre", 0, 0},
    {"plots", "P", NULL, "energy plots", DEED_TOGGLE, "lab.plots", 0, 0},
    {"histogram", "B", NULL, "speed histogram", DEED_TOGGLE, "lab.histogram", 0, 0},
    {"hover", "I", NULL, "numbers on hover", DEED_TOGGLE, "lab.hover", 0, 0},
    {"trails", "W", NULL, "trails", DEED_TOGGLE, "look.trails", 0, 0},
    {"theme", "T", NULL, "theme", DEED_TOGGLE, "look.theme", 0, 0},
    {"effects", "N", NULL, "flashes", DEED_TOGGLE, "look.effects", 0, 0},
    {"mute", "M", NULL, "sound", DEED_TOGGLE, "sound.enabled", 0, 0},

    {"faces", "1", NULL, "choose a mode", DEED_MODE, "faces", 0, 0},
    {"balls", "2", NULL, "choose a mode", DEED_MODE, "balls", 0, 0},
    {"spheres", "3", NULL, "choose a mode", DEED_MODE, "spheres", 0, 0},
    {"boids", "4", NULL, "choose a mode", DEED_MODE, "boids", 0, 0},
    {"next_mode", "Tab", NULL, "next mode", DEED_MODE, NULL, 0, 0},
    {"gallery", "L", NULL, "gallery", DEED_GALLERY, NULL, 0, 0},
    {"settings", "O", NULL, "settings", DEED_PANEL, NULL, 0, 0},
    {"help", "H F1", NULL, "help", DEED_HELP, NULL, 0, 0},
    {"hud", "F2", NULL, "hide the text", DEED_TOGGLE, "hud.visible", 0, 0},
    {"save", "F5", WORLDS, "save the scene", DEED_SAVE, NULL, 0, 0},
    {"load", "F9", NULL, "load the last", DEED_LOAD, NULL, 0, 0},
    {"video", "F10", NULL, "record a video", DEED_VIDEO, NULL, 0, 0},
    {"fullscreen", "F11", NULL, "fullscreen", DEED_TOGGLE, "window.fullscreen", 0, 0},
    {"screenshot", "F12", NULL, "screenshot", DEED_SCREENSHOT, NULL, 0, 0},
    {"quit", "Esc", NULL, "close or quit", DEED_QUIT, NULL, 0, 0},
};
const size_t action_count = COUNT_OF(actions);
_Static_assert(COUNT_OF(actions) <= MAX_ACTIONS, "raise MAX_ACTIONS");

/* The first name of a key is the one that is written. */
static const struct {
    const char *name;
    uint32_t code;
} key_names[] = {
    {"Space", ' '},         {"Tab", '\t'},           {"Enter", '\r'},
    {"Return", '\r'},       {"Backspace", '\b'},     {"Esc", KEY_ESCAPE},
    {"Escape", KEY_ESCAPE}, {"Left", KEY_LEFT},      {"Right", KEY_RIGHT},
    {"Up", KEY_UP},         {"Down", KEY_DOWN},      {"Home", KEY_HOME},
    {"End", KEY_END},       {"PageUp", KEY_PAGE_UP}, {"PageDown", KEY_PAGE_DOWN},
    {"Insert", KEY_INSERT}, {"Delete", KEY_DELETE},  {"Del", KEY_DELETE},
    {"F1", KEY_F1},         {"F2", KEY_F1 + 1},      {"F3", KEY_F1 + 2},
    {"F4", KEY_F1 + 3},     {"F5", KEY_F1 + 4},      {"F6", KEY_F1 + 5},
    {"F7", KEY_F1 + 6},     {"F8", KEY_F1 + 7},      {"F9", KEY_F1 + 8},
    {"F10", KEY_F1 + 9},    {"F11", KEY_F1 + 10},    {"F12", KEY_F1 + 11},
    {"Semicolon", ';'},     {"Hash", '#'},           {"Quote", '\''},
    {"DoubleQuote", '"'},
};

bool action_works_in(const Action *action, const char *mode) {
    return !action->modes || strstr(action->modes, mode);
}

bool binding_has(const Binding *binding, Key key) {
    for (int i = 0; i < KEYS_PER_ACTION; i++)
        if (key.code && key_equal(binding->keys[i], key))
            return true;
    return false;
}

/* Latin-1, Greek and Cyrillic capitals lie 32 below their small letters. */
static bool is_capital(uint32_t c) {
    return (c >= 'A' && c <= 'Z') || (c >= 0xC0 && c <= 0xDE && c != 0xD7) || (c >= 0x391 && c <= 0x3A9) ||
           (c >= 0x410 && c <= 0x42F);
}

static bool take_prefix(const char **word, const char *prefix) {
    bool found = strncasecmp(*word, prefix, strlen(prefix)) == 0;
    *word += found ? strlen(prefix) : 0;
    return found;
}

static bool parse_key(const char *word, Key *key, Error *error) {
    *key = (Key){.control = take_prefix(&word, "Ctrl+")};
    key->shift = take_prefix(&word, "Shift+");
    key->control |= take_prefix(&word, "Ctrl+");
    for (size_t i = 0; i < COUNT_OF(key_names); i++)
        if (strcasecmp(word, key_names[i].name) == 0)
            key->code = key_names[i].code;
    const char *end = word;
    uint32_t character = *word ? utf8_next(&end) : 0;
    if (character > ' ' && character < KEY_LEFT && !*end)
        key->code = is_capital(character) ? character + 32 : character;
    return key->code ||
           error_set(error, "'%.40s' is not a key; expected one character, a name such as Space, Left or F5, or none",
                     word);
}

bool binding_parse(const char *text, Binding *binding, Error *error) {
    char copy[KEY_TEXT_BYTES], *rest = text_format(copy, sizeof copy, "%s", text);
    Binding parsed = {0};
    if (strcasecmp(text, "none") == 0)
        *rest = '\0';
    for (int count = 0; *rest; count++) {
        char *word = text_take_word(&rest);
        size_t length = strlen(word);
        if (length > 1 && word[length - 1] == ',' && word[length - 2] != '+')
            word[length - 1] = '\0';
        if (count == KEYS_PER_ACTION)
            return error_set(error, "an action can have at most %d keys", KEYS_PER_ACTION);
        if (!parse_key(word, &parsed.keys[count], error))
            return false;
    }
    *binding = parsed;
    return true;
}

char *key_format(char *text, Key key) {
    char character[5] = {0};
    const char *name = character;
    utf8_put(character, is_capital(key.code - 32) ? key.code - 32 : key.code);
    for (size_t i = COUNT_OF(key_names); i-- > 0;)
        if (key_names[i].code == key.code)
            name = key_names[i].name;
    return text_format(text, KEY_TEXT_BYTES, "%s%s%s", key.control ? "Ctrl+" : "", key.shift ? "Shift+" : "", name);
}

char *binding_format(char *text, const Binding *binding) {
    text_format(text, KEY_TEXT_BYTES, "%s", binding->keys[0].code ? "" : "none");
    for (int i = 0; i < KEYS_PER_ACTION && binding->keys[i].code; i++) {
        char name[KEY_TEXT_BYTES];
        text_append(text, KEY_TEXT_BYTES, "%s%s", i ? " " : "", key_format(name, binding->keys[i]));
    }
    return text;
}

static bool share_a_mode(const Action *a, const Action *b) {
    char copy[KEY_TEXT_BYTES];
    for (char *rest = text_format(copy, sizeof copy, "%s", a->modes ? a->modes : ""); *rest;)
        if (action_works_in(b, text_take_word(&rest)))
            return true;
    return !a->modes;
}

int binding_find_clash(const Binding *bindings, size_t action, Key *shared) {
    for (size_t other = 0; other < action_count; other++) {
        for (int i = 0; i < KEYS_PER_ACTION && other != action; i++) {
            *shared = bindings[action].keys[i];
            if (binding_has(&bindings[other], *shared) && share_a_mode(&actions[action], &actions[other]))
                return (int)other;
        }
    }
    return -1;
}
