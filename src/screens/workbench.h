/* The screen for a world: its stage, with the tools and the bars round it, and the panels that come when wanted. */
#pragma once

#include "screens/arena/arena.h"
#include "screens/instruments/readings.h"
#include "screens/panels/inspector.h"
#include "screens/panels/panels.h"
#include "screens/panels/title.h"
#include "screens/play/levers.h"
#include "screens/screen.h"

typedef struct {
    Offer offer; /* the program makes this */
    Arena arena;
    Panels panels;
    Inspector inspector;
    Levers levers;
    ReadingsShelf readings;
    Vec2 shape; /* that new arenas were last asked to take */
} Workbench;

extern const Screen workbench_screen;

void workbench_open(Workbench *workbench, Shell *shell);
void workbench_close(Workbench *workbench);
/* For a scene that has just been opened, and is the frame's. */
void workbench_greet(Workbench *workbench, const ViewModel *model);

/* What a screen that is built on the workbench puts in place of its own parts. */
typedef struct {
    const char *tab;  /* the action of the one that is lit */
    const char *page; /* the title of the one in place of Measure */
    const char *advice;
    void *self;
    void (*build_page)(void *self, const Builder *builder, Rect *room);
    /* `second` is empty unless the bottom bar has another above it. */
    void (*build_bar)(void *self, const Builder *builder, Rect row, Rect second);
    WorldDrawer *draw_world;
} WorkbenchParts;

/* `parts` is NULL for the workbench's own. */
void workbench_build(Workbench *workbench, const Builder *builder, const Layout *layout, const WorkbenchParts *parts);
/* The world in the arena's area, and margins over whatever a zoomed one has drawn beside that. */
void workbench_draw_stage(const Workbench *workbench, const Builder *builder, const Layout *layout,
                          const WorkbenchParts *parts);
/* Each press of Esc backs out of one thing. Returns false if there was none. */
bool workbench_back_out(Workbench *workbench, const Builder *builder);
