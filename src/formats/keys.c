#include "formats/keys.h"

#include "base/array.h"
#include "base/utf8.h"
#include "formats/scanner.h"

#include <string.h>
#include <strings.h>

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

bool binding_has(const Binding *binding, Key key) {
    for (int i = 0; i < KEYS_PER_ACTION; i++)
        if (key.code && key_equal(binding->keys[i], key))
            return true;
    return false;
}

void binding_remove(Binding *binding, Key key) {
    Binding rest = {0};
    for (int i = 0, kept = 0; i < KEYS_PER_ACTION; i++)
        if (!key_equal(binding->keys[i], key))
            rest.keys[kept++] = binding->keys[i];
    *binding = rest;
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
    *key = (Key){.control = take_prefix(&word, "Ctrl+") || take_prefix(&word, "Cmd+")};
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
