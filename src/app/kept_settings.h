/* The looks and preferences that a person has changed in the page, which has no settings file for them to edit. */
#pragma once

#include "app/live_settings.h"

/* Zeroed, it keeps nothing. */
typedef struct {
    char path[MAX_PATH_BYTES];
    bool is_kept[MAX_SETTINGS];
    bool has_changed;
} KeptSettings;

/* Puts those that were kept in `folder` in force. A line that this version cannot use is passed over. */
void kept_settings_open(KeptSettings *kept, const char *folder, LiveSettings *settings);
/* Takes "NAME VALUE", that the person has set. */
void kept_settings_note(KeptSettings *kept, const char *text);
/* Writes them, if one has changed. */
bool kept_settings_save(KeptSettings *kept, const Settings *own, Error *error);
