/* Where things go in a picture of any size: first for every screen, and then for the workbench. */
#pragma once

#include "draw/rect.h"
#include "modes/looks.h"
#include "platform/display.h"

typedef struct {
    double scale;   /* pixels to a unit */
    bool is_bare;   /* the world alone */
    bool is_narrow; /* as an upright phone is */
    bool is_short;  /* as one on its side is. A screen that shows a world then does without the top bar. */
    Rect whole, top;
    Rect body; /* all that is under the top bar */
    int bar;   /* the height of one */
} Layout;

Layout layout_for(int width, int height, DisplayFacts display, const Looks *looks);

/* All that a screen with a world in it has, and a sheet may cover. */
static inline Rect layout_room(const Layout *layout) {
    return layout->is_short ? layout->whole : layout->body;
}

/* Those that a window lacks are empty. */
typedef struct {
    Rect rail;     /* at the left, or in a narrow window under the stage */
    Rect dock;     /* at the right, or there under the stage */
    Rect switches; /* a bar of their own, if the bottom one has no room for them */
    Rect bottom, stage;
} BenchLayout;

typedef struct {
    bool has_rail, has_dock;
    bool keeps_switches; /* even if the dock could do with their room */
} BenchWish;

BenchLayout layout_bench(const Layout *layout, BenchWish wish);
