/* What a mode offers to a hand: tools for the pointer, and actions for keys and buttons. Both are rows of tables. They
 * read the world as it was last shown, and change it only by sending commands. */
#pragma once

#include "draw/icons.h"
#include "formats/command.h"
#include "modes/stage.h"

/* The hand, as a tool or an action sees it. */
typedef struct {
    const void *world, *rules;
    const void *next; /* the values of the mode's table for the next body */
    const Camera *camera;
    Vec2 pixel;      /* where the pointer is; during a drag, where that began */
    bool is_present; /* otherwise `pixel` is the middle of the picture */
    bool is_dragging;
    Vec2 dragged_to;
    bool is_aiming;     /* the keyboard has changed the next body's velocity */
    bool just_clicked;  /* and the pointer has not moved since */
    double snap;        /* the grid that what is made should land on; 0 for none */
    bool keeps_to_line; /* bodies are made on y = 0, and move along it */
    int variant;        /* of the tool */
    double reach;       /* in pixels: how far from a thing the pointer may be, and still take it */
    long ticks;         /* for variety that a replay does not need */
    const Vec2 *stroke; /* the pixels that a free hand has been dragged through; none where it keeps a straight line */
    size_t stroke_count;
} ToolUse;

/* The same in a flat world's metres. */
static inline double tool_reach(const ToolUse *use) {
    return lesser(use->reach / use->camera->focal, MAX_FIXTURE_REACH);
}

static inline double snapped(double value, double snap) {
    return snap > 0 ? round(value / snap) / (1 / snap) + 0.0 : value; /* 3 / 10 is 0.3, and 3 x 0.1 is not */
}
static inline Vec2 vec2_snapped(Vec2 point, double snap) {
    return (Vec2){snapped(point.x, snap), snapped(point.y, snap)};
}

typedef enum {
    TOOL_PLACE, /* a click makes something */
    TOOL_PICK,  /* a click chooses a body */
    TOOL_ERASE, /* a click removes one */
    TOOL_LOOK,  /* a click does nothing */
} ToolKind;

/* With any tool, a drag that begins on a body that can be edited carries it. */
typedef struct {        /* NOLINT(clang-analyzer-optin.performance.Padding): in the order that rows are written */
    const char *action; /* that chooses it, which has its key, label and tip */
    ToolKind kind;
    bool takes_drags; /* otherwise a drag on empty space moves the view */
    /* `use` may return a remark, such as why it has done nothing. `preview` is optional. */
    const char *(*use)(const ToolUse *use, CommandSink sink);
    void (*preview)(const ToolUse *use, const Stage *stage);
    /* Optional, for picking and erasing: whether the pointer is on something other than a body, that `use` works on. */
    bool (*reaches)(const ToolUse *use);
    bool builds; /* it makes something other than a body, and ignores bodies */
    /* Optional, together, for its card: how it is used, and the rows of the table for the next body that it uses, with
     * spaces round each. */
    const char *advice, *values;
    int variant; /* for tools that share their functions */
} Tool;

/* As a lesson has it: "wall" for the action "tool_wall". */
static inline const char *tool_name(const Tool *tool) {
    return tool->action + sizeof "tool";
}

/* Those from ACTION_REWIND on last for as long as their key is held. */
typedef enum {
    ACTION_TOGGLE,     /* the setting `subject`; a number goes between 0 and its last value, or `x` */
    ACTION_SCALE,      /* the setting `subject`, up or down by `x` */
    ACTION_SEND,       /* the commands from `send` */
    ACTION_TOOL,       /* chooses the tool that names it */
    ACTION_CLICK,      /* as a click where the pointer is */
    ACTION_GRAB,       /* as pressing the button there, or letting go of it */
    ACTION_ERASE,      /* the body under the pointer, or the chosen one */
    ACTION_SCALE_NEXT, /* the next body's `subject`, up or down by `x` */
    ACTION_FOLLOW,
    ACTION_RESET_VIEW,
    ACTION_MODE, /* `subject`, or the next */
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_PACE,
    ACTION_UNDO, /* or, with an `x` of 1, redo */
    ACTION_RETRY,
    ACTION_SHEET,  /* number `x` */
    ACTION_FILE,   /* number `x` */
    ACTION_SCREEN, /* named `subject` */
    ACTION_HINT,
    ACTION_LEVER, /* the Lever `x` */
    ACTION_FOCUS,
    ACTION_QUIT,
    ACTION_REWIND,
    ACTION_ZOOM,
    ACTION_POINT, /* moves the pointer */
    ACTION_AIM,   /* changes the next body's `subject` by `x` */
    ACTION_LOOK,  /* pans or orbits */
} ActionKind;

/* Modes may each have an action of one name. They then share its keys. */
typedef struct {      /* NOLINT(clang-analyzer-optin.performance.Padding): in the order that rows are written */
    const char *name; /* under [keys] */
    const char *keys; /* the default */
    const char *help; /* rows in a run with the same help share a line of the help screen */
    ActionKind kind;
    const char *subject;
    int x, y;
    void (*send)(const ToolUse *use, int x, CommandSink sink);
    const char *label; /* for its button or switch, if it has one */
    Icon icon;         /* for its place in the rail */
    bool is_extra;     /* so that is under More */
    bool is_of_window; /* so it works on every screen */
} Action;

typedef struct {
    const Action *rows;
    size_t count;
} ActionTable;

/* Rows that several modes have. */
/* clang-format off */
#define TOOL_ACTIONS(add_label, add_icon, add_help) \
    {"tool_add", "5", add_help, ACTION_TOOL, .label = (add_label), .icon = (add_icon)}, \
    {"tool_move", "6", "pick and move", ACTION_TOOL, .label = "Move", .icon = ICON_MOVE}, \
    {"tool_erase", "7", "erase things", ACTION_TOOL, .label = "Erase", .icon = ICON_ERASE}
#define ORBIT_ACTIONS \
    {"orbit_left", "Left", "orbit", ACTION_LOOK, .x = -1}, {"orbit_right", "Right", "orbit", ACTION_LOOK, .x = 1}, \
    {"orbit_up", "Up", "orbit", ACTION_LOOK, .y = 1}, {"orbit_down", "Down", "orbit", ACTION_LOOK, .y = -1}
/* clang-format on */

/* For `send`: the command of kind `x`, which has no fields. */
void action_send_plain(const ToolUse *use, int x, CommandSink sink);
