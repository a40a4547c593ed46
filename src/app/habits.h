/* What a window remembers of the person, in the state folder: the looks and preferences that they have changed in it,
 * and the hints that they have followed. The settings file is theirs, and is never written. */
#pragma once

#include "app/live_settings.h"

/* Zeroed, it keeps nothing. */
typedef struct {
    char folder[MAX_PATH_BYTES];
    bool is_kept[MAX_SETTINGS];
    bool has_changed[MAX_SETTINGS]; /* in this window, since they were last written */
    unsigned saved_hints;
    double retry_at; /* after a failure; otherwise 0 */
} Habits;

/* Puts the kept settings in force, but for those that the settings file has been given another value for since. A
 * line that this version cannot use is passed over. */
void habits_open(Habits *habits, const char *folder, LiveSettings *settings);
/* The person has set this in the window, or has handed it back to the settings file. */
void habits_note(Habits *habits, const SettingEntry *entry, bool is_kept);
/* Writes what has changed. Returns false when that first fails; it is tried again later. */
bool habits_save(Habits *habits, const LiveSettings *settings, unsigned hints, double now, Error *error);
