/* The toy without its window: the timeline, the files that feed it, the files that it makes, and its picture.
 * A headless run is this alone. With a window, shell.h turns real time and SDL's events into calls on it. */
#pragma once

#include "app/effects.h"
#include "app/gallery.h"
#include "app/hand.h"
#include "app/lab.h"
#include "app/notices.h"
#include "app/options.h"
#include "app/outputs.h"
#include "app/pacer.h"
#include "app/panel.h"
#include "app/screen.h"
#include "app/sources.h"
#include "app/trails.h"
#include "app/viewpoint.h"
#include "formats/script.h"
#include "formats/settings_file.h"
#include "timeline/timeline.h"

typedef enum { SHEET_NONE, SHEET_HELP, SHEET_SETTINGS, SHEET_GALLERY } Sheet;

struct App {
    const Options *options;
    Timeline timeline;
    Sources sources;
    Script script;
    size_t next_line; /* of the script */
    long last_tick;   /* -1 to go on until the user quits */
    Outputs outputs;
    Notices notices;

    Screen screen;
    Viewpoint viewpoints[MODE_COUNT];
    Effects effects;
    Trails trails;
    Lab lab;

    Pacer pacer;
    Hand hand;
    Sheet sheet;
    Panel panel;
    Gallery gallery;
    double switched_off[MAX_SETTINGS]; /* the numbers that keys have set to 0, to put back */
    double rewind_owed;                /* in ticks */
    bool rewinding, quitting;
    double now; /* seconds of watching: real with a window, and simulated without */
    double frames_per_second;
    Key (*key_legend)(Key key); /* the key as this keyboard shows it; NULL if there is none */
};

/* Each of these fails only for what must end the run. With a window, bad input becomes a notice instead. */
bool app_start(App *app, const Options *options, Error *error);
bool app_tick(App *app, Error *error);
/* Writes the last state to the outputs, and gives them their names. */
bool app_finish(App *app, Error *error);
void app_free(App *app);

static inline bool app_is_done(const App *app) {
    return app->quitting || (app->last_tick >= 0 && app->timeline.ticks >= app->last_tick);
}
static inline const Mode *app_mode(const App *app) {
    return timeline_mode(&app->timeline);
}
static inline const Settings *app_settings(const App *app) {
    return &app->timeline.settings;
}

/* Resolves what a command leaves to files, applies it, and shows what came of it. */
bool app_submit(App *app, const Command *command, Error *error);
/* The same for a command from the user's hand, where a failure is only a notice. */
void app_do(App *app, Command command);
void app_set(App *app, size_t setting, const char *value);
/* Lets a world that is read from a file reach its clock; see Mode.catch_up. Fails as app_tick does. */
bool app_catch_up(App *app, Error *error);
/* With a window, turns an error into a notice and returns true. Without one, returns false. */
bool app_survives(App *app, const Error *error);
