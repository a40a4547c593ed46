/* All the settings by name, from the tables of the modes, the looks and the preferences. The file, --set, scripts, the
 * controls and the messages all read this. */
#pragma once

#include "platform/window.h"
#include "settings/actions.h"

/* The settings that are about the person's machine and habits. No scene may set them. */

enum { VIDEO_GIF, VIDEO_MP4 }; /* in the order of the setting's list */

typedef struct {
    WindowWish window; /* a width or height of 0 is left to us */
    struct {
        bool enabled;
        double volume;
    } sound;
    bool fits_arena; /* to the window, while it is new and empty */
    char font[SETTING_TEXT_BYTES];
    struct {
        char folder[SETTING_TEXT_BYTES];
        int video;
        char page[SETTING_TEXT_BYTES];
    } files;
    Binding keys[MAX_ACTIONS]; /* by the action's number */
} Preferences;

/* All but the keys. */
extern const SettingTable preferences_table;

/* With a size filled in: wide for a window, and square for a picture without one. */
WindowWish preferences_window(const Preferences *preferences, bool headless);

enum { MAX_SETTINGS = 256 };

typedef struct {
    ModeRules of[MAX_MODES];
} Rules;

/* Only a settings file and the top of the program hold all three kinds. */
typedef struct {
    Rules rules;
    Looks looks;
    Preferences preferences;
} Settings;

typedef enum { SETTING_RULE, SETTING_LOOK, SETTING_PREFERENCE } SettingKind;

typedef struct {
    Setting setting; /* its offset is into Rules, Looks or Preferences */
    SettingKind kind;
    int mode;   /* whose table it is from, or -1 */
    size_t row; /* in that table; for a key, the action's number */
    size_t index;
    bool is_instrument; /* a look that belongs to the document that it is chosen for */
} SettingEntry;

size_t settings_count(void);
const SettingEntry *settings_entry(size_t index);
/* Ignores case, and takes "color" and "center". Returns NULL for an unknown name, with the nearest in the error. */
const SettingEntry *settings_find(const char *name, Error *error);
/* For a name that is known to exist. */
const SettingEntry *settings_named(const char *name);

Settings settings_defaults(void);
/* The struct that holds an entry's value. */
const void *settings_values(const Settings *settings, const SettingEntry *entry);

/* "NAME VALUE" or "NAME=VALUE", taken apart. The value is known to be good. */
typedef struct {
    const SettingEntry *entry;
    char value[SETTING_TEXT_BYTES];
} Assignment;

/* The errors of these give the cause, and leave the place to the caller. */
bool assignment_parse(const char *text, Assignment *assignment, Error *error);
bool assignment_make(const SettingEntry *entry, const char *value, Assignment *assignment, Error *error);

/* Sets a value without looking at any other. */
void settings_put(Settings *settings, const Assignment *assignment);
/* Changes one of a mode's rules, unless that takes them over a limit that they share, or further over it. Every change
 * of a running world's rules comes through here. */
bool rules_change(ModeRules *rules, const Assignment *assignment, Error *error);
/* Whether all the rules are within those limits. Otherwise it tells whose are not. */
bool rules_check(const Rules *rules, int *mode, Error *error);
