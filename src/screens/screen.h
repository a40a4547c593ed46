/* A screen has the window to itself: the workbench, the gallery, the map of the levels, a level, the editor, pinball, a
 * lesson or its writer. screens.c holds the one that is open, and nothing else asks which that is. */
#pragma once

#include "screens/arena/effects.h"
#include "screens/controls.h"
#include "screens/hotkeys.h"
#include "screens/layout.h"
#include "screens/notices.h"
#include "timeline/pacer.h"
#include "worlds/keeper.h"

/* What a screen tells of itself, besides its controls: for a screen reader, and for what is laid over it. */
typedef struct {
    char state[2 * sizeof(Error)], caption[3 * PARAGRAPH_BYTES]; /* each is spoken when it changes */
    size_t first_control;                                        /* that Tab should come to */
    Rect arena;                                                  /* notices go at its foot */
    const char *tab;                                             /* the action of its own, or NULL for the mode's */
    bool has_title, has_status_line;
} Description;

/* What all the screens share. */
typedef struct Shell {
    /* The program sets these. */
    WorkerOptions worker_options;
    const char *shipped, *state; /* folders; without the second no progress is kept */
    Keeper *keeper;              /* NULL without a window */
    int width, height;
    Font *font;
    Random luck; /* for the trials of lessons */
    /* And takes from these. */
    Requests requests;
    Notices notices;
    Pacer pacer; /* these two are of the document that is shown */
    Effects effects;
    unsigned hints_followed;
    Description description; /* as last built */

    Ui ui;
    Hotkeys hotkeys;
    Sheet sheet;
    bool is_by_key;     /* the last action was, so the focus should follow it */
    bool opens_running; /* the scene that has been asked for is to run, even if this one is paused */
    bool embeds;        /* the link that was last asked for is to be copied as a frame for a web page */
    int last_mode;      /* that the workbench showed */
    const char *wanted; /* the name of a screen to go to, or NULL */
} Shell;

#define SCREEN_OF_THE_DOCUMENT "" /* in place of a name */

static inline void shell_go_to(Shell *shell, const char *screen) {
    shell->wanted = screen;
}

/* What has come of letting time pass. */
typedef struct {
    bool moves;  /* the picture is changing, though the world may not be */
    double pace; /* of the document, as a part of the pacer's own; 0 holds it still */
} ScreenStep;

typedef struct HelpColumns HelpColumns; /* see sheets/sheets.h */

/* `self` is the screen's own state, zeroed to begin with. All but the first three are optional. */
typedef struct {
    const char *name;
    /* One pass over all of it, for an event or for a picture. It fills in the shell's description. */
    void (*build)(void *self, const Builder *builder, const Layout *layout);
    /* What the keys of this name do here; NULL for nothing. It should end with action_of_window. */
    ActionFinder *action;

    /* Returns false if it does not open now, having said why or gone elsewhere. */
    bool (*enter)(void *self, const Builder *builder);
    /* Does an action, with `seconds` 0, and then so many seconds more of one that lasts while its key is held. Returns
     * false to leave it to the window. */
    bool (*act)(void *self, const Builder *builder, const Action *action, double seconds);
    /* Takes each event after the controls. One that they or a sheet have used is not `is_free`. */
    void (*point)(void *self, const Builder *builder, const InputEvent *event, bool is_free);
    /* Gives up a drag. Tells whether there was one. */
    bool (*let_go)(void *self);
    /* Lets real time pass while it is open; and, whether it is or not, for its workers. */
    ScreenStep (*step)(void *self, const Builder *builder, double seconds);
    bool (*tend)(void *self, const Builder *builder);

    /* Together: whether it is the screen for this frame's document, whose every frame it then gets, in order. */
    bool (*shows)(const Frame *frame);
    void (*follow)(void *self, const Builder *builder);
    /* Its part of the help. */
    void (*help)(const Builder *builder, HelpColumns *columns);
} Screen;
