/* The toy in a window: real time, events and sound around an App. */
#pragma once

#include "app/app.h"
#include "app/input.h"
#include "app/sound.h"
#include "app/window.h"

typedef struct {
    App *app;
    Window window;
    Input input;
    Sound sound;
    bool stale;     /* the picture no longer shows how things are */
    double poll_at; /* when to look at the files next, by the app's `now` */
    double counted_from;
    int frames_counted;
} Shell;

/* Call shell_close either way. */
bool shell_open(Shell *shell, App *app, Error *error);
void shell_close(Shell *shell);

/* Runs until the user quits, the time is up, or SIGINT or SIGTERM arrives, which sets `interrupted`. */
bool shell_run(Shell *shell, bool *interrupted, Error *error);

/* The two halves of that loop, which tests and benchmarks drive by themselves. */
void shell_handle(Shell *shell, const SDL_Event *event);
bool shell_frame(Shell *shell, double seconds, Error *error);
