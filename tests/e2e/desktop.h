/* The toy in a real window, under Xvfb and a window manager, driven by xdotool. All of it ends with the test. */
#pragma once

#include "harness/files.h"
#include "harness/pixels.h"
#include "support/process.h"

/* No panels, so the arena is the largest centred square. */
#define BARE "--set hud.visible=off "
#define MANAGERS_FULLSCREEN_KEY "Pause"

typedef struct {
    pid_t display, manager, toy, other;
    const char *window;
    int saves, shots;
} Desktop;

extern Desktop desktop;

/* Starts the display and the toy, which reads p.txt and s.ini. It skips the test if the programs for that are missing.
 */
void desktop_start(const char *layout, const char *options);
/* Starts the toy again, after it has ended. */
void desktop_launch(const char *options);
void desktop_stop(void);
void desktop_focus(const char *window);
/* Gives the keyboard to some other window. */
void desktop_lose_focus(void);

/* Has the toy save its scene, which also shows that it has handled all that came before. */
const char *desktop_scene(void);
/* Takes screenshots until one has this size. */
Image desktop_picture(int width, int height);
void desktop_click(int x, int y);
/* The toy's exit status, once it has ended. */
int desktop_wait(void);
/* Presses Esc, and returns the last state. */
Dump desktop_quit(void);

/* Runs a command until it succeeds, and returns its first line. */
const char *await(const char *command);
void check_face(Row row, double x, double y, double radius);
