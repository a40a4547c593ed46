#include "platform/web/keyboard.h"

#include "base/array.h"
#include "base/utf8.h"

#include <string.h>

static bool is_one_character(const char *text) {
    return utf8_next(&text) && !*text;
}

/* Our names for keys are the browser's, but for the space and the arrows. */
static uint32_t code_of(const char *key) {
    Binding binding = {0};
    Error unused;
    binding_parse(strcmp(key, " ") == 0 ? "Space" : key + (strncmp(key, "Arrow", 5) == 0 ? 5 : 0), &binding, &unused);
    return binding.keys[0].code;
}

/* What a US keyboard has in this place. */
static uint32_t us_label(const char *code) {
    static const char *const signs[][2] = {{"Minus", "-"},    {"Equal", "="},       {"Comma", ","},
                                           {"Period", "."},   {"BracketLeft", "["}, {"BracketRight", "]"},
                                           {"Backquote", "`"}};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strcmp(code, signs[i][0]) == 0)
            return code_of(signs[i][1]);
    return strncmp(code, "Key", 3) == 0 ? code_of(code + 3) : strncmp(code, "Digit", 5) == 0 ? code_of(code + 5) : 0;
}

void keyboard_translate(const char *key, const char *code, InputEvent *event) {
    /* Another alphabet, or a row of digits that needs Shift, is found by its place. */
    bool is_foreign = is_one_character(key) ? (unsigned char)*key >= 0x80 : strcmp(key, "Dead") == 0;
    event->key.meanings[0] = code_of(key);
    event->key.meanings[1] = strcmp(key, "+") == 0 ? '=' : 0;
    event->key.meanings[2] = is_foreign || strncmp(code, "Digit", 5) == 0 ? us_label(code) : 0;
    uint32_t place = 0;
    for (const char *at = code; *at; at++)
        place = 131 * place + (unsigned char)*at;
    event->key.place = (int)(place % INT32_MAX) + 1;
}
