/* The window, and the loop that runs a program in it. */
#pragma once

#include "base/array.h"
#include "base/image.h"
#include "platform/event.h"

#include <stdbool.h>
#include <stdio.h>

/* ---- What the user's preferences ask of the window ---- */

typedef enum { RENDERER_AUTO, RENDERER_GPU, RENDERER_SOFTWARE } Renderer;

typedef struct {
    int width, height; /* in points */
    int max_height;    /* of the picture, in pixels */
    int renderer;
    bool fullscreen;
} WindowWish;

/* A desktop's files are safe once they are written. A page's go on to the browser's storage, which may refuse them. */
typedef enum { STORAGE_SAFE, STORAGE_BUSY, STORAGE_REFUSED } StorageState;

/* What has happened since the last step. */
typedef struct {
    const InputEvent *events;
    size_t event_count;
    double seconds;
    bool hidden;     /* minimised */
    bool fullscreen; /* as it really is, whoever made it so */
    bool calm;       /* the system asks for less motion */
    StorageState storage;
    bool lacks_fullscreen; /* as an iPhone's page does */
} StepInput;

typedef enum {
    NEXT_WHEN_ASKED, /* nothing moves: at the next event, or after a short while */
    NEXT_FRAME,      /* at the display's next frame */
    NEXT_WHEN_WOKEN, /* a job is late: as soon as it calls window_wake, or at the next frame */
} NextStep;

typedef struct {
    bool done, has_picture;
    bool typing; /* only then may an input method or a dead key take the keys */
    NextStep next;
    WindowWish wish;
    const char *copied;    /* for the clipboard, or NULL; it lasts until the next step */
    bool picks_files;      /* the person is to choose some, which then come as if dropped */
    const char *place;     /* for a page: the code that a reload should open, if that has changed; or NULL */
    const char *copy_news; /* to come back as an EVENT_NEWS once `copied` is on the clipboard; or NULL */
    /* For a page: the files that have been written are complete, and to be downloaded as one. This follows its name in
     * the news of that. Otherwise NULL. */
    const char *download_note;
} StepResult;

/* Neither function may block. `paint` follows a step that has a picture, with memory of the size last sent. */
typedef struct {
    void *context;
    StepResult (*step)(void *context, const StepInput *input);
    void (*paint)(void *context, Image image);
    /* For a page: what was last painted as JSON, for a screen reader; and the world as a dump. */
    void (*outline)(void *context, Bytes *json);
    void (*dump)(void *context, FILE *file);
    /* As `paint`, for memory that lasts from one picture to the next. `is_kept` says that it holds the last that this
     * painted, and that is on the screen. It returns the areas that have changed. */
    Areas (*repaint)(void *context, Image image, bool is_kept);
} Program;

typedef struct Window Window;

/* Unless `exact_size`, it shrinks to fit the display. Returns NULL if it cannot open. */
Window *window_open(WindowWish wish, bool exact_size, Error *error);
/* Takes it off the screen at once, for a program that has files to finish before it closes. */
void window_hide(Window *window);
void window_close(Window *window);

/* Gathers the events, steps the program as if `seconds` had passed, and shows its picture. The first step brings an
 * EVENT_SIZE. */
StepResult window_step(Window *window, Program program, double seconds);
/* Steps in real time until the program is done, or a signal has been caught. */
void window_run(Window *window, Program program);
/* Safe on any thread. */
void window_wake(void);

/* Writes what to call a key so that this user can find it, in at most KEY_TEXT_BYTES. Returns `text`. */
char *window_key_name(char *text, Key key);
