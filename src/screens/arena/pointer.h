/* The pointer in the arena, and what its clicks and drags do. The keyboard can move it too. Positions are in pixels. */
#pragma once

#include "platform/event.h"
#include "screens/arena/overlays.h"
#include "screens/arena/viewpoint.h"
#include "screens/notices.h"

typedef enum {
    DRAG_NONE,
    DRAG_PRESSED, /* and not yet moved far enough to be more than a click */
    DRAG_VIEW,
    DRAG_TOOL,
    DRAG_BODY,
    DRAG_ARROW,
    DRAG_RULER,
} Drag;

typedef struct {
    bool is_made;
    int mode;
    uint32_t id;
    uint64_t cast;
    bool is_fixture;   /* otherwise the id is a body's */
    bool shows_values; /* it was chosen to be looked at, and not in the course of a throw */
} Choice;

enum { POINTER_SAMPLES = 16, STROKE_POINTS = 512 };

/* Zeroed to begin with. */
typedef struct {
    bool is_present; /* it is over the arena */
    Vec2 at;
    double moved_at;
    bool just_clicked, is_aiming, is_by_keys;
    bool keeps_straight; /* Shift is down */

    Drag drag;
    Drag would_drag;  /* what the press will become if it moves */
    bool is_building; /* what the drag makes or moves is not a body, and bodies must not run into it meanwhile */
    Button button;
    Vec2 pressed_at;
    Body held; /* as it was at the press, for DRAG_BODY and DRAG_ARROW */
    bool has_held;
    struct {
        Vec2 at;
        double when;
    } samples[POINTER_SAMPLES]; /* a ring of the last places, for the speed of a throw */
    size_t sample_count;
    Vec2 stroke[STROKE_POINTS]; /* where it has been since the press */
    size_t stroke_count;

    Choice choice;
    Ruler ruler;
    int ruler_part;             /* for DRAG_RULER */
    bool is_lent;               /* a screen has a tool of its own in hand, and takes the presses */
    size_t tools[MAX_MODES];    /* the one in hand, by mode */
    ToolValues next[MAX_MODES]; /* the values for the next body, by mode */
} Pointer;

/* What the pointer works on. */
typedef struct {
    const ViewModel *model;
    Viewpoint *viewpoint;
    Rect area;
    Requests *requests;
    Notices *notices;
    bool is_paused;
} PointerContext;

/* Takes a pointer, wheel or pinch event that no control has used. */
void pointer_handle(Pointer *pointer, const PointerContext *context, const InputEvent *event);
/* Gives up a drag. Tells whether there was one. */
bool pointer_cancel(Pointer *pointer);
/* Whether the world should stand still, because one of its bodies is in the hand. */
static inline bool pointer_holds_a_body(const Pointer *pointer) {
    return pointer->drag == DRAG_BODY || pointer->drag == DRAG_ARROW;
}

/* For the keys. */
void pointer_move_by(Pointer *pointer, const PointerContext *context, Vec2 pixels);
void pointer_click(Pointer *pointer, const PointerContext *context);
/* Begins a drag where it is, or ends one. */
void pointer_grab(Pointer *pointer, const PointerContext *context);
void pointer_erase(Pointer *pointer, const PointerContext *context, bool or_the_chosen);
/* Multiplies one of the next body's values by `factor`, and adds `change`. */
void pointer_adjust_next(Pointer *pointer, const PointerContext *context, const char *name, double factor,
                         double change);

static inline bool pointer_keeps_to_line(const ViewModel *model) {
    return model_looks(model)->lab.line && mode_is_flat(model->frame->mode);
}

/* Where it is, or the middle of the area if it is away. */
Vec2 pointer_pixel(const Pointer *pointer, Rect area);
const Tool *pointer_tool(const Pointer *pointer, const Frame *frame);
ToolUse pointer_tool_use(const Pointer *pointer, const ViewModel *model, const Camera *camera, Rect area);
/* The body that it has been moved onto. It ignores what drifts under it while it is parked. */
bool pointer_hovered(const Pointer *pointer, const ViewModel *model, const Camera *camera, Body *body);

void choice_make(Choice *choice, const Frame *frame, uint32_t id, bool shows_values);
bool choice_find(const Choice *choice, const ViewModel *model, Body *body);
bool choice_find_fixture(const Choice *choice, const ViewModel *model, FixtureFacts *facts);

/* The ruler, where a drag has it. */
Ruler pointer_ruler(const Pointer *pointer, const ViewModel *model, const Camera *camera);
/* The tip of a body's arrow, which can be dragged. */
Vec2 pointer_arrow_tip(const ViewModel *model, const Camera *camera, const Body *body);
void pointer_draw(const Pointer *pointer, const ViewModel *model, const Stage *stage);
