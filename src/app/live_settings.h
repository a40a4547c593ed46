/* The settings while the toy runs: the file's, the command line's, a scene's looks, and what the person has changed. */
#pragma once

#include "app/options.h"
#include "platform/watch.h"
#include "screens/notices.h"
#include "screens/view_model.h"

/* A change that has been asked of the runner, and is shown as made until a frame has it. */
typedef struct {
    Assignment assignment;
    long request;
} PendingSetting;

typedef struct {
    Watch watch;
    Settings from_file; /* as last read */
    Settings own;       /* the person's; its rules are only those to start with */
    ARRAY(PendingSetting) pending;
    Settings in_force;
} LiveSettings;

/* `path` is NULL for no file. If the file is bad it returns false, and the settings are the defaults and the command
 * line's. */
bool live_settings_open(LiveSettings *settings, const char *path, const Options *options, Notices *notices,
                        Error *error);
void live_settings_close(LiveSettings *settings);
/* Works out `in_force` again. */
void live_settings_follow(LiveSettings *settings, const Frame *frame);
/* `request` is the number that the runner gave it, or 0 if it was not sent there. Unless it `is_own`, the change
 * is only the document's. */
void live_settings_change(LiveSettings *settings, const Assignment *assignment, bool is_own, long request);
/* If the file has been saved, requests the changes that the save made. */
void live_settings_poll(LiveSettings *settings, Requests *requests, Notices *notices);
