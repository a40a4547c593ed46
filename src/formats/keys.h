/* Keys, and their names. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { KEYS_PER_ACTION = 3, KEY_TEXT_BYTES = 96 };

/* A key is the lower-case character on it, or one of these. */
enum {
    KEY_LEFT = 0x110000, /* past the last of Unicode */
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_INSERT,
    KEY_DELETE,
    KEY_F1, /* F2 to F12 follow */
    KEY_ESCAPE = 27,
};

typedef struct {
    uint32_t code; /* 0 for none */
    bool shift, control;
} Key;

typedef struct {
    Key keys[KEYS_PER_ACTION];
} Binding;

static inline bool key_equal(Key a, Key b) {
    return a.code == b.code && a.shift == b.shift && a.control == b.control;
}
bool binding_has(const Binding *binding, Key key);
void binding_remove(Binding *binding, Key key);

/* Up to three keys with spaces between, such as "H F1" or "Shift+Left", or "none". */
bool binding_parse(const char *text, Binding *binding, Error *error);
/* Both write at most KEY_TEXT_BYTES, and return `text`. */
char *key_format(char *text, Key key);
char *binding_format(char *text, const Binding *binding);
