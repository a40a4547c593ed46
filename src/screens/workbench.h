/* The whole screen: a frame and events in, orders and a draw list out. It is the same for a window, a PNG and a video.
 */
#pragma once

#include "screens/arena/arena.h"
#include "screens/hotkeys.h"
#include "screens/instruments/instruments.h"
#include "screens/layout.h"
#include "screens/panels/pages.h"
#include "screens/play/play.h"
#include "screens/sheets/gallery.h"
#include "screens/sheets/sheets.h"

typedef struct {
    Page page;
    bool drawer_is_open;
    Scroll scrolls[PAGE_COUNT];
    bool shows_building, shows_switches;
    unsigned instruments; /* these two as they last were, to turn to a page when it gains something */
    bool had_choice;
    Readings readings;
} Panels;

typedef struct {
    Sheet open;
    Scroll scroll;
    SettingsSheet settings;
    Gallery gallery;
} Sheets;

typedef struct {
    /* The program sets these. */
    int width, height;
    Font *font;
    bool offers_to_continue;
    /* And takes from these. */
    Orders orders;
    Notices notices;
    Pacer pacer;
    unsigned hints_followed;

    Ui ui;
    Arena arena;
    Panels panels;
    Sheets sheets;
    Play play;
    Hotkeys hotkeys;
    double switched_off[MAX_SETTINGS]; /* the numbers that switches have set to 0, to put back */
} Workbench;

/* `shipped` is the folder of our own files, and must outlast it. */
void workbench_open(Workbench *workbench, WorkerOptions worker_options, const char *shipped);
void workbench_close(Workbench *workbench);

/* Call for every frame that is shown, in order. */
void workbench_follow(Workbench *workbench, const ViewModel *model);
/* Lets real time pass. Tells whether the picture is changing, though the world may not be. */
bool workbench_pass(Workbench *workbench, const ViewModel *model, double seconds);
/* Whether the world should stand still for now, though it is not paused. */
bool workbench_holds_still(const Workbench *workbench);
/* Those of the world that is in view. */
static inline Effects *workbench_effects(Workbench *workbench) {
    return play_is_open(&workbench->play) ? &workbench->play.effects : &workbench->arena.effects;
}
void workbench_draw(Workbench *workbench, const ViewModel *model, DrawList *list);

/* One pass over the whole screen, for an event or for a list. Returns the event if no control has used it. */
const InputEvent *workbench_build(Workbench *workbench, const ViewModel *model, const InputEvent *event,
                                  DrawList *list);

/* In workbench_events.c. */
void workbench_handle(Workbench *workbench, const ViewModel *model, const InputEvent *event);

/* In workbench_actions.c. */

/* `by_key` is whether the keyboard asked for it, and so wants the focus to follow. */
void workbench_do(Workbench *workbench, const ViewModel *model, const Action *action, bool by_key);
/* For an action that lasts: does `seconds` worth of it. */
void workbench_keep_doing(Workbench *workbench, const ViewModel *model, const Action *action, double seconds);
PointerContext pointer_context_of(Workbench *workbench, const ViewModel *model);
