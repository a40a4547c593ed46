/* The whole toy inside this process, with a window, driven by made-up events and made-up time. */
#pragma once

#include "app/shell.h"

typedef struct {
    Options options;
    App app;
    Shell shell;
    Error error;
} Toy;

/* Makes windows and sound go nowhere, so that no display is needed. */
void toy_use_no_display(void);
/* `words` is a command line, ending in NULL, that outlives the toy. A toy that cannot start ends the process. */
Toy *toy_open(const char *const *words);
void toy_close(Toy *toy);

/* Handles the events that SDL has, and runs one frame. */
void toy_frame(Toy *toy, double seconds);
/* Frames of a tick each. */
void toy_play(Toy *toy, int frames);

void toy_key(Toy *toy, SDL_Keycode key, Uint16 modifiers, bool down);
void toy_tap(Toy *toy, SDL_Keycode key);
void toy_type(Toy *toy, const char *text);
void toy_move(Toy *toy, int x, int y);
void toy_button(Toy *toy, Uint8 button, int x, int y, bool down);
void toy_click(Toy *toy, int x, int y);
void toy_wheel(Toy *toy, int notches);
void toy_drop(Toy *toy, const char *path);
