#include "screens/arena/pointer.h"

#include "formats/number.h"

#define CLICK_SLOP 6.0 /* points that a click may wander and not be a drag */
#define BODY_SLACK 3.0
#define ARROW_SLACK 14.0
#define PARKED_SECONDS 1.5
#define NOTCH_ZOOM 0.5
#define NOTCH_RADIUS 0.2 /* doublings */

void choice_make(Choice *choice, const Frame *frame, uint32_t id) {
    bool is_same = choice->mode == frame->mode_index && choice->id == id && choice->cast == frame->setup.cast;
    *choice = (Choice){true, frame->mode_index, id, frame->setup.cast, is_same && choice->keeps_mass};
}

bool choice_find(const Choice *choice, const ViewModel *model, Body *body) {
    const Frame *frame = model->frame;
    return choice->is_made && choice->mode == frame->mode_index && choice->cast == frame->setup.cast &&
           frame_find_body(frame, choice->id, model->fraction, body);
}

Vec2 pointer_pixel(const Pointer *pointer, Rect area) {
    return pointer->is_present ? pointer->at : rect_middle(area);
}

const Tool *pointer_tool(const Pointer *pointer, const Frame *frame) {
    return &frame->mode->tools->rows[pointer->tools[frame->mode_index]];
}

ToolUse pointer_tool_use(const Pointer *pointer, const ViewModel *model, const Camera *camera, Rect area) {
    const Frame *frame = model->frame;
    bool is_down = pointer->drag == DRAG_TOOL || pointer->drag == DRAG_PRESSED;
    return (ToolUse){frame->world,
                     &model->settings->rules.of[frame->mode_index],
                     &pointer->next[frame->mode_index],
                     camera,
                     is_down ? pointer->pressed_at : pointer_pixel(pointer, area),
                     pointer->is_present,
                     pointer->drag == DRAG_TOOL,
                     pointer->at,
                     pointer->is_aiming,
                     pointer->just_clicked,
                     pointer_snap(model),
                     pointer_keeps_to_line(model),
                     pointer_tool(pointer, frame)->variant,
                     frame->ticks};
}

/* A body with no size, such as a fish in a file, is still something to point at. */
static bool find_under(const ViewModel *model, const Camera *camera, Vec2 pixel, Body *body) {
    return body_under(model, camera, pixel,
                      display_slack(model->display, model->frame->mode->tools->editable ? BODY_SLACK : ARROW_SLACK),
                      body);
}

bool pointer_hovered(const Pointer *pointer, const ViewModel *model, const Camera *camera, Body *body) {
    enum { MOST_SEARCHED = 5000 }; /* in a larger crowd that is moving, no body stays under the pointer to be read */
    if (frame_count(model->frame) > MOST_SEARCHED && model->fraction < 1)
        return false;
    bool is_pointing = !model->frame->is_tick || model->now - pointer->moved_at < PARKED_SECONDS;
    return pointer->is_present && pointer->drag == DRAG_NONE && !pointer->just_clicked && is_pointing &&
           find_under(model, camera, pointer->at, body);
}

static Camera camera_of(const PointerContext *context) {
    return viewpoint_camera(context->viewpoint, context->model, context->area);
}

static bool tool_reaches(const Tool *tool, const Pointer *pointer, const PointerContext *context) {
    Camera camera = camera_of(context);
    ToolUse use = pointer_tool_use(pointer, context->model, &camera, context->area);
    return tool->reaches && tool->reaches(&use);
}

static void use_tool(const Tool *tool, Pointer *pointer, const PointerContext *context) {
    Camera camera = camera_of(context);
    ToolUse use = pointer_tool_use(pointer, context->model, &camera, context->area);
    request_mark(context->requests, context->model);
    const char *refusal = tool->use(&use, request_sink(&(RequestSink){context->requests, context->model}));
    if (refusal)
        notices_remark(context->notices, "%s", refusal);
    pointer->just_clicked = true;
}

static void remove_body(const PointerContext *context, uint32_t id) {
    if (!mode_command(context->model->frame->mode, COMMAND_REMOVE))
        return;
    request_mark(context->requests, context->model);
    request_command(context->requests, context->model, (Command){COMMAND_REMOVE, .id = id});
}

/* Erases what is under the pointer, if that is something other than a body. */
static bool erase_other(Pointer *pointer, const PointerContext *context) {
    const Mode *mode = context->model->frame->mode;
    for (const Tool *tool = mode->tools->rows; tool < mode->tools->rows + mode->tools->count; tool++) {
        if (tool->kind == TOOL_ERASE && pointer->is_present && tool_reaches(tool, pointer, context)) {
            use_tool(tool, pointer, context);
            return true;
        }
    }
    return false;
}

void pointer_erase(Pointer *pointer, const PointerContext *context, bool or_the_chosen) {
    Camera camera = camera_of(context);
    Body body;
    Vec2 pixel = pointer_pixel(pointer, context->area);
    if ((pointer->is_present && find_under(context->model, &camera, pixel, &body)) ||
        (!erase_other(pointer, context) && or_the_chosen &&
         (choice_find(&pointer->choice, context->model, &body) || find_under(context->model, &camera, pixel, &body))))
        remove_body(context, body.id);
}

/* `body` is what the click was on, or NULL. A tool that takes drags has a use for a click on a body too. */
static void click_on(Pointer *pointer, const PointerContext *context, const Body *body) {
    const Frame *frame = context->model->frame;
    const Tool *tool = pointer_tool(pointer, frame);
    if (body && context->is_paused && tool->kind == TOOL_PLACE && !tool->builds && frame->mode->tools->editable)
        choice_make(&pointer->choice, frame, body->id); /* whoever has paused wants a closer look */
    if (tool->kind == TOOL_PLACE && (!body || tool->takes_drags || !frame->mode->tools->editable))
        use_tool(tool, pointer, context);
    else if (body && tool->kind == TOOL_ERASE)
        remove_body(context, body->id);
    else if (body)
        choice_make(&pointer->choice, frame, body->id);
    else if (tool->kind != TOOL_ERASE || !erase_other(pointer, context))
        pointer->choice.is_made = false;
}

void pointer_click(Pointer *pointer, const PointerContext *context) {
    if (pointer->drag > DRAG_VIEW) {
        pointer_grab(pointer, context);
        return;
    }
    Camera camera = camera_of(context);
    Body body;
    bool places = pointer_tool(pointer, context->model->frame)->kind == TOOL_PLACE;
    click_on(pointer, context,
             !places && find_under(context->model, &camera, pointer_pixel(pointer, context->area), &body) ? &body
                                                                                                          : NULL);
}

static void move_to(Pointer *pointer, const PointerContext *context, Vec2 pixel) {
    bool has_moved = pixel.x != pointer->at.x || pixel.y != pointer->at.y;
    if (has_moved || pointer->sample_count == 0) {
        pointer->samples[pointer->sample_count % POINTER_SAMPLES].at = pixel;
        pointer->samples[pointer->sample_count++ % POINTER_SAMPLES].when = pointer->moved_at = context->model->now;
    }
    pointer->just_clicked &= !has_moved;
    pointer->at = pixel;
    pointer->is_present = pointer->drag != DRAG_NONE || rect_holds(context->area, pixel);
}

void pointer_move_by(Pointer *pointer, const PointerContext *context, Vec2 pixels) {
    Rect area = context->area;
    pointer->is_by_keys = true;
    Vec2 to = vec2_add(pointer_pixel(pointer, area), pixels);
    move_to(pointer, context,
            (Vec2){clamp(to.x, area.left, rect_right(area) - 1), clamp(to.y, area.top, rect_bottom(area) - 1)});
}

void pointer_adjust_next(Pointer *pointer, const PointerContext *context, const char *name, double factor,
                         double change) {
    const Frame *frame = context->model->frame;
    const Setting *setting = setting_table_find(frame->mode->tools->next, name);
    ToolValues *next = &pointer->next[frame->mode_index];
    char text[NUMBER_BYTES];
    Error unused;
    number_write_exact(text, clamp(setting_number(setting, next) * factor + change, setting->low, setting->high));
    setting_parse(setting, next, text, &unused);
    pointer->is_aiming |= change != 0;
    pointer_move_by(pointer, context, (Vec2){0, 0});
    pointer->just_clicked = false;
}

static void press(Pointer *pointer, const PointerContext *context, Button button) {
    const ViewModel *model = context->model;
    const Tool *tool = pointer_tool(pointer, model->frame);
    Camera camera = camera_of(context);
    bool edits = model->frame->mode->tools->editable && tool->kind != TOOL_ERASE && !tool->builds;
    pointer->button = button;
    pointer->is_building = tool->builds || tool->kind == TOOL_PICK;
    pointer->pressed_at = pointer->at;
    pointer->drag = button == BUTTON_MIDDLE ? DRAG_VIEW : DRAG_PRESSED;
    pointer->would_drag =
        tool->takes_drags || (tool->kind == TOOL_PICK && tool_reaches(tool, pointer, context)) ? DRAG_TOOL : DRAG_VIEW;
    pointer->ruler_part = ruler_part_at(&pointer->ruler, model, &camera, pointer->at);
    if (pointer->ruler_part != RULER_NOWHERE) {
        pointer->has_held = false;
        pointer->would_drag = DRAG_RULER;
    } else if (edits && choice_find(&pointer->choice, model, &pointer->held) &&
               vec2_length(vec2_sub(pointer_arrow_tip(model, &camera, &pointer->held), pointer->at)) <=
                   display_slack(model->display, ARROW_SLACK)) {
        pointer->has_held = true;
        pointer->would_drag = DRAG_ARROW;
    } else {
        pointer->has_held = find_under(model, &camera, pointer->at, &pointer->held);
        pointer->would_drag = pointer->has_held && edits ? DRAG_BODY : pointer->would_drag;
    }
}

/* The modifiers are looked at all through a drag: a window that has just been given the focus hears of them late. */
static void drag(Pointer *pointer, const PointerContext *context, const InputEvent *event, Vec2 from) {
    if (pointer->drag == DRAG_PRESSED &&
        vec2_length(vec2_sub(pointer->at, pointer->pressed_at)) > display_slack(context->model->display, CLICK_SLOP)) {
        pointer->drag = pointer->would_drag;
        from = pointer->pressed_at;
    }
    if (pointer->drag != DRAG_PRESSED && pointer->drag != DRAG_VIEW && (event->control || event->shift)) {
        bool throws = !event->control && pointer_tool(pointer, context->model->frame)->takes_drags;
        pointer->drag = throws ? DRAG_TOOL : DRAG_VIEW;
        from = pointer->pressed_at;
    }
    if (pointer->drag == DRAG_VIEW)
        viewpoint_drag(context->viewpoint, context->model, context->area, vec2_sub(pointer->at, from));
    if (pointer_holds_a_body(pointer))
        choice_make(&pointer->choice, context->model->frame, pointer->held.id);
}

static void let_go_of_body(const Pointer *pointer, const PointerContext *context) {
    Camera camera = camera_of(context);
    Body body = pointer_carried(pointer, context->model, &camera);
    Command command = {COMMAND_EDIT, .edit = {.id = body.id}};
    for (EditField field = pointer->drag == DRAG_BODY ? EDIT_X : EDIT_VX; field <= EDIT_VZ; field++)
        if (context->model->frame->mode->tools->editable & EDIT_BIT(field))
            edit_set(&command.edit, field, body_field(&body, field));
    request_mark(context->requests, context->model);
    request_command(context->requests, context->model, command);
}

static void release(Pointer *pointer, const PointerContext *context, const InputEvent *event) {
    Camera camera = camera_of(context);
    pointer->ruler = pointer_ruler(pointer, context->model, &camera);
    if (pointer->drag == DRAG_TOOL)
        use_tool(pointer_tool(pointer, context->model->frame), pointer, context);
    else if (pointer_holds_a_body(pointer))
        let_go_of_body(pointer, context);
    else if (pointer->drag == DRAG_PRESSED && !event->control)
        click_on(pointer, context, pointer->has_held ? &pointer->held : NULL);
    pointer_cancel(pointer);
    pointer->is_present = rect_holds(context->area, pointer->at);
}

void pointer_grab(Pointer *pointer, const PointerContext *context) {
    if (pointer->drag != DRAG_NONE) {
        release(pointer, context, &(InputEvent){.kind = EVENT_POINTER_UP});
        return;
    }
    pointer_move_by(pointer, context, (Vec2){0, 0});
    press(pointer, context, BUTTON_LEFT);
    pointer->drag = pointer->would_drag == DRAG_VIEW ? DRAG_NONE : pointer->would_drag;
    if (pointer_holds_a_body(pointer))
        choice_make(&pointer->choice, context->model->frame, pointer->held.id);
}

bool pointer_cancel(Pointer *pointer) {
    bool was_dragging = pointer->drag != DRAG_NONE;
    pointer->drag = DRAG_NONE;
    return was_dragging;
}

static void turn_wheel(Pointer *pointer, const PointerContext *context, const InputEvent *event) {
    if (event->shift && setting_table_find(context->model->frame->mode->tools->next, "radius"))
        pointer_adjust_next(pointer, context, "radius", exp2(NOTCH_RADIUS * event->notches), 0);
    else if (event->notches != 0)
        viewpoint_zoom(context->viewpoint, context->model, context->area, pointer_pixel(pointer, context->area),
                       NOTCH_ZOOM * event->notches);
}

void pointer_handle(Pointer *pointer, const PointerContext *context, const InputEvent *event) {
    if (event->kind == EVENT_POINTER_LEAVE) {
        pointer->is_present = pointer->drag != DRAG_NONE;
        return;
    }
    if (event->kind == EVENT_WHEEL) {
        turn_wheel(pointer, context, event);
        return;
    }
    if (event->kind == EVENT_PINCH) {
        viewpoint_drag(context->viewpoint, context->model, context->area, event->pinch.moved);
        viewpoint_zoom(context->viewpoint, context->model, context->area, event->pinch.at, event->pinch.doublings);
        return;
    }
    Vec2 from = pointer->at;
    pointer->is_by_keys = false;
    move_to(pointer, context, event->pointer.at);
    if (pointer->drag != DRAG_NONE) {
        drag(pointer, context, event, from);
        if (event->kind == EVENT_POINTER_UP && event->pointer.button == pointer->button)
            release(pointer, context, event);
    } else if (event->kind == EVENT_POINTER_DOWN && pointer->is_present) {
        if (event->pointer.button == BUTTON_RIGHT)
            pointer_erase(pointer, context, false);
        else
            press(pointer, context, event->pointer.button);
    }
}
