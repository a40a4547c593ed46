/* All that is in the window: frames and events in, requests and a draw list out. It is the same for a window, a PNG
 * and a video. It holds the screen that is open, lays the sheets over it, and does what is the same on every screen. */
#pragma once

#include "screens/gallery/gallery.h"
#include "screens/lesson/lesson_screen.h"
#include "screens/lesson/writer_screen.h"
#include "screens/play/editor_screen.h"
#include "screens/play/pinball_screen.h"
#include "screens/play/play.h"
#include "screens/sheets/sheets.h"
#include "screens/workbench.h"

enum { REMEMBERED_PACERS = 32 };

typedef struct {
    WidgetId control; /* 0 if it was on none */
    Vec2 at;
    double when;
} Press;

typedef struct {
    Shell shell;
    size_t open; /* its row in the table of screens */

    Workbench workbench;
    Gallery gallery;
    Play play;
    Editor editor;
    PinballScreen pinball;
    LessonScreen lesson;
    Writer writer;

    Press last_press;
    Error explained;          /* why a control last did nothing, which is shown only until the next press */
    bool has_hidden_controls; /* by its key, so that Esc brings them back */
    bool offered_controls;    /* in the last pass, while they were hidden */
    Scroll sheet_scroll;
    SettingsSheet settings_sheet;
    double switched_off[MAX_SETTINGS]; /* the numbers that switches have set to 0, to put back */
    /* Each document is paused, or slowed, by itself. The first is the one that is shown. */
    struct {
        uint32_t document;
        size_t screen;
        Pacer pacer;
    } pacers[REMEMBERED_PACERS];
} Screens;

/* Set the first members of its shell before. It must not move. */
void screens_open(Screens *screens);
void screens_close(Screens *screens);
/* The name of the one that is open. */
const char *screens_name(const Screens *screens);

/* Call for every frame that is shown, in order. */
void screens_follow(Screens *screens, const ViewModel *model);
void screens_go_to(Screens *screens, const ViewModel *model, const char *name);
void screens_handle(Screens *screens, const ViewModel *model, const InputEvent *event);
/* Lets real time pass. With `must_tick`, a document goes on even behind a screen that does not show it. */
ScreenStep screens_step(Screens *screens, const ViewModel *model, double seconds, bool must_tick);
void screens_draw(Screens *screens, const ViewModel *model, DrawList *list);
