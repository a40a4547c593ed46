/* Where the parts of the workbench go, for a picture of any size. */
#pragma once

#include "draw/rect.h"
#include "modes/looks.h"
#include "platform/display.h"

typedef enum {
    LAYOUT_BARE,   /* the world alone */
    LAYOUT_FOLDED, /* with the bars, and no panels */
    LAYOUT_WIDE,   /* the tools at the left, and the other pages at the right */
    LAYOUT_SIDE,   /* all the pages in one panel at the right */
    LAYOUT_STACK,  /* all the pages in a drawer under the arena */
} LayoutKind;

/* The parts tile the picture, and those that a layout lacks are empty. */
typedef struct {
    LayoutKind kind;
    int scale;      /* pixels to a unit */
    bool is_narrow; /* so each bar has two rows */
    Rect top, bottom, tools, panel, middle;
    Rect body; /* all that is under the top bar */
} Layout;

Layout layout_for(int width, int height, DisplayFacts display, const Looks *looks, bool drawer_is_open);
