/* The screen for a world: its arena, with the tools, the instruments and the bar of time round it. */
#pragma once

#include "screens/arena/arena.h"
#include "screens/instruments/readings.h"
#include "screens/panels/pages.h"
#include "screens/screen.h"
#include "widgets/widgets.h"

typedef struct {
    Page page;
    bool drawer_is_open;
    Scroll scrolls[PAGE_COUNT];
    bool shows_building, shows_switches;
    unsigned instruments; /* these two as they last were, to turn to a page when it gains something */
    bool had_choice;
} Panels;

enum { REMEMBERED_READINGS = 8 };

typedef struct {
    bool offers_to_continue; /* the program sets this */
    Arena arena;
    Panels panels;
    Readings *readings[REMEMBERED_READINGS]; /* of the documents last shown, the latest first; or NULL */
} Workbench;

extern const Screen workbench_screen;

void workbench_open(Workbench *workbench, Shell *shell);
void workbench_close(Workbench *workbench);
/* For a scene that has just been opened, and is the frame's. */
void workbench_greet(Workbench *workbench, const ViewModel *model);
