/* The settings that are about the person's machine and habits. No scene may set them. */
#pragma once

#include "platform/window.h"
#include "settings/actions.h"

enum { VIDEO_GIF, VIDEO_MP4 }; /* in the order of the setting's list */

typedef struct {
    WindowWish window; /* a width or height of 0 is left to us */
    struct {
        bool enabled;
        double volume;
    } sound;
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
