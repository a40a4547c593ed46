/* The editor's own tools, which place the pad and give the faces their goals. They read a draft, and send commands. */
#pragma once

#include "level/level.h"

typedef enum { GOAL_PAD, GOAL_WAKE, GOAL_EXACT, GOAL_SLEEP, GOAL_TWINS, GOAL_HOME, GOAL_TOOLS } GoalTool;

typedef struct {
    GoalTool tool;
    bool has_picked; /* the first of the two clicks that twins and homes take */
    uint32_t picked; /* its face, or THE_SHOT */
} GoalHand;

/* Uses the tool at a place. Returns why it has done nothing, or NULL. */
const char *goal_hand_use(GoalHand *hand, const Level *draft, Vec2 at, CommandSink sink);
Command pad_command(Pad pad);
