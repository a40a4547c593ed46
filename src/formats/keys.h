/* The table of hotkeys, and the names of keys. The parser, the help screen and the keyboard all read it. */
#pragma once

#include "base/error.h"

#include <stdint.h>

/* What a hotkey does. Those from DEED_REWIND on last for as long as the key is held. */
typedef enum {
    DEED_TOGGLE, /* the setting `subject`; a number goes between 0 and its last value, or `x` */
    DEED_SCALE,  /* the setting `subject`, up or down by `x` */
    DEED_MODE,   /* `subject`, or the next */
    DEED_PAUSE,
    DEED_STEP,
    DEED_PACE,
    DEED_CLEAR,
    DEED_SHAKE,
    DEED_FILL,
    DEED_FISH,
    DEED_PLACE,
    DEED_POP,
    DEED_RADIUS,
    DEED_FOLLOW,
    DEED_RESET_VIEW,
    DEED_HELP,
    DEED_PANEL,
    DEED_GALLERY,
    DEED_SCREENSHOT,
    DEED_VIDEO,
    DEED_SAVE,
    DEED_LOAD,
    DEED_QUIT,
    DEED_REWIND,
    DEED_ZOOM,
    DEED_MOVE,
    DEED_AIM,
    DEED_PAN,
} Deed;

typedef struct {
    const char *name;  /* under [keys] */
    const char *keys;  /* the default */
    const char *modes; /* where it works, as names with spaces between; NULL for everywhere */
    const char *help;  /* rows in a run with the same help share a line of the help screen */
    Deed deed;
    const char *subject; /* a setting that begins with a dot is in the present mode's section */
    int x, y;
} Action;

enum { MAX_ACTIONS = 96, KEYS_PER_ACTION = 3, KEY_TEXT_BYTES = 96 };
extern const Action actions[];
extern const size_t action_count;

bool action_works_in(const Action *action, const char *mode);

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

/* Up to three keys with spaces between, such as "H F1" or "Shift+Left", or "none". */
bool binding_parse(const char *text, Binding *binding, Error *error);
/* Both write at most KEY_TEXT_BYTES, and return `text`. */
char *key_format(char *text, Key key);
char *binding_format(char *text, const Binding *binding);

/* Finds another action that has one of this one's keys in some mode. Returns its index, or -1. */
int binding_find_clash(const Binding *bindings, size_t action, Key *shared);
