/* Making a level: the workbench, with a page for the pad and the goals. Its document is a draft, which stands still. */
#pragma once

#include "screens/play/goal_tools.h"
#include "screens/play/play.h"
#include "screens/workbench.h"

/* Zeroed but for the first two to begin with. */
typedef struct {
    Workbench *workbench;
    Play *play;
    uint32_t document; /* that it last showed */
    GoalHand hand;     /* in use while the workbench's pointer `is_lent` */
    Vec2 pressed_at;   /* in the arena */
    bool wants_scene;  /* to make a draft of, as soon as the faces are shown */
} Editor;

extern const Screen editor_screen;
/* "Make a level". It opens a draft of the scene in Faces, whose screen follows. */
extern const Screen way_into_the_editor;
