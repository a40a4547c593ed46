/* Which of the workbench's panels are out. None is to begin with. */
#pragma once

#include "widgets/widgets.h"

typedef enum { DOCK_NONE, DOCK_MEASURE, DOCK_WORLD } Dock;

/* A card that lies over the stage, until the stage is pressed. */
typedef enum { POPUP_NONE, POPUP_TOOL, POPUP_MORE, POPUP_PACE } Popup;

typedef struct {
    Dock dock;
    Popup popup;
    Scroll dock_scroll, popup_scroll;
    bool shows_switches;  /* of the instruments */
    unsigned instruments; /* these two as they last were, to bring the dock out when it gains something */
    uint32_t document;
} Panels;

static inline void panels_toggle_popup(Panels *panels, Popup popup) {
    panels->popup = panels->popup == popup ? POPUP_NONE : popup;
    panels->popup_scroll.offset = 0;
}
