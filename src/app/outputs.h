/* The files that a run makes: those of the command line, and those that keys ask for. */
#pragma once

#include "app/app_fwd.h"
#include "app/video.h"

typedef struct {
    Output dump, shot, record, save;
    Video video;
    double video_began; /* by the app's `now` */
    bool ever_slowed;
} Outputs;

/* Opens them all at the start, so that a bad path is found before the work and not after it. */
bool outputs_open(App *app, Error *error);
/* Whether anyone will see a picture of this run. */
bool outputs_are_watched(const App *app);
/* Writes what is due for the present tick, which by now has had all its commands. */
bool outputs_before_tick(App *app, Error *error);
/* Gives a video the frames that the time since it began calls for. */
bool outputs_feed_video(App *app, Error *error);
bool outputs_finish(App *app, Error *error);
void outputs_abandon(Outputs *outputs);

/* For the keys. Each takes a new name in the files.folder setting, and leaves a notice. */
void outputs_screenshot(App *app);
void outputs_save_scene(App *app);
void outputs_toggle_video(App *app);
