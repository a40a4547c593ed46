#include "screens/arena/pointer.h"

#include "formats/number.h"
#include "screens/arena/overlays.h"

/* The grid that the hand works on, or 0. */
static inline double pointer_snap(const ViewModel *model) {
    return model_looks(model)->lab.snap && mode_is_flat(model->frame->mode) ? 0.05 : 0;
}

#define CLICK_SLOP 6.0 /* points that a click may wander and not be a drag */
#define BODY_SLACK 3.0
#define FIXTURE_SLACK 9.0
#define ARROW_SLACK 14.0
#define PARKED_SECONDS 1.5
#define NOTCH_ZOOM 0.5
#define NOTCH_RADIUS 0.2 /* doublings */

static bool is_of(const Choice *choice, const Frame *frame) {
    return choice->mode == frame->mode_index && choice->cast == frame->setup.cast;
}

void choice_make(Choice *choice, const Frame *frame, uint32_t id, bool shows_values) {
    *choice = (Choice){true, frame->mode_index, id, frame->setup.cast, false, shows_values};
}

bool choice_find(const Choice *choice, const ViewModel *model, Body *body) {
    return choice->is_made && !choice->is_fixture && is_of(choice, model->frame) &&
           frame_find_body(model->frame, choice->id, model->fraction, body);
}

bool choice_find_fixture(const Choice *choice, const ViewModel *model, FixtureFacts *facts) {
    const Frame *frame = model->frame;
    return choice->is_made && choice->is_fixture && is_of(choice, frame) && frame->world &&
           frame->mode->tools->fixture_facts(frame->world, choice->id, facts);
}

Vec2 pointer_pixel(const Pointer *pointer, Rect area) {
    return pointer->is_present ? pointer->at : rect_middle(area);
}

/* A pupil has only the tools that the step allows, and otherwise this one. */
static const Tool looking = {"", .kind = TOOL_LOOK};

const Tool *pointer_tool(const Pointer *pointer, const Frame *frame) {
    const Tool *tool = &frame->mode->tools->rows[pointer->tools[frame->mode_index]];
    return !lesson_is_done(frame->lesson) || step_has_tool(lesson_step(frame->lesson), tool_name(tool)) ? tool
                                                                                                        : &looking;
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
                     display_slack(model->display, FIXTURE_SLACK),
                     frame->ticks,
                     pointer->stroke,
                     pointer->is_by_keys || pointer->keeps_straight ? 0 : pointer->stroke_count};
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
    if (!tool->use) /* a lesson has taken it away in the middle of a drag */
        return;
    Camera camera = camera_of(context);
    ToolUse use = pointer_tool_use(pointer, context->model, &camera, context->area);
    request_mark(context->requests, context->model);
    const char *remark = tool->use(&use, request_sink(&(RequestSink){context->requests, context->model}));
    if (remark)
        notices_remark(context->notices, "%s", remark);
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
    FOR_EACH_ROW (const Tool, tool, mode->tools) {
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

/* The one under the pointer, or else nothing. */
static void choose_fixture(Pointer *pointer, const PointerContext *context) {
    const Frame *frame = context->model->frame;
    Camera camera = camera_of(context);
    ToolUse use = pointer_tool_use(pointer, context->model, &camera, context->area);
    uint32_t id = frame->mode->tools->fixture_at ? frame->mode->tools->fixture_at(&use) : 0;
    pointer->choice =
        (Choice){id != 0, frame->mode_index, id, frame->setup.cast, .is_fixture = true, .shows_values = true};
}

static bool is_tied(const Frame *frame, const Body *body) {
    return frame->mode->tools->is_tied && frame->mode->tools->is_tied(frame->world, body->id);
}

/* The card of a body on a string would hide its swing. */
static void choose_what_is_held(Pointer *pointer, const PointerContext *context) {
    const Frame *frame = context->model->frame;
    bool keeps_card = pointer->drag == DRAG_ARROW && pointer->choice.shows_values;
    if (pointer_holds_a_body(pointer))
        choice_make(&pointer->choice, frame, pointer->held.id,
                    keeps_card || (!is_tied(frame, &pointer->held) &&
                                   (context->is_paused || pointer_tool(pointer, frame)->kind == TOOL_PICK)));
}

/* `body` is what the click was on, or NULL. A tool that takes drags has a use for a click on a body too. */
static void click_on(Pointer *pointer, const PointerContext *context, const Body *body) {
    const Frame *frame = context->model->frame;
    const Tool *tool = pointer_tool(pointer, frame);
    if (tool->kind == TOOL_LOOK)
        return;
    if (body && context->is_paused && !lesson_is_done(frame->lesson) && tool->kind == TOOL_PLACE && !tool->builds &&
        frame->mode->tools->editable)
        choice_make(&pointer->choice, frame, body->id, true); /* whoever has paused wants a closer look */
    else if (tool->kind == TOOL_PLACE && !body)               /* the card would be in the way of what is being made */
        pointer->choice.shows_values = false;
    if (tool->kind == TOOL_PLACE && (!body || tool->takes_drags || !frame->mode->tools->editable))
        use_tool(tool, pointer, context);
    else if (body && tool->kind == TOOL_ERASE)
        remove_body(context, body->id);
    else if (body)
        choice_make(&pointer->choice, frame, body->id, true);
    else if (tool->kind == TOOL_PICK)
        choose_fixture(pointer, context);
    else if (!erase_other(pointer, context))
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

/* A stroke that fills its room keeps every other point. */
static void extend_stroke(Pointer *pointer, Vec2 pixel) {
    const double least_step = 2; /* pixels */
    if (pointer->stroke_count > 0 &&
        vec2_length(vec2_sub(pixel, pointer->stroke[pointer->stroke_count - 1])) < least_step)
        return;
    if (pointer->stroke_count == STROKE_POINTS) {
        pointer->stroke_count /= 2;
        for (size_t i = 0; i < pointer->stroke_count; i++)
            pointer->stroke[i] = pointer->stroke[2 * i];
    }
    pointer->stroke[pointer->stroke_count++] = pixel;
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

static bool is_on_a_source(const Pointer *pointer, const PointerContext *context) {
    const Frame *frame = context->model->frame;
    const ModeTools *tools = frame->mode->tools;
    Camera camera = camera_of(context);
    ToolUse use = pointer_tool_use(pointer, context->model, &camera, context->area);
    FixtureFacts facts;
    use.reach = 0;
    return tools->fixture_at && tools->fixture_facts(frame->world, tools->fixture_at(&use), &facts) &&
           facts.makes_bodies;
}

static void press(Pointer *pointer, const PointerContext *context, Button button) {
    const ViewModel *model = context->model;
    const Tool *tool = pointer_tool(pointer, model->frame);
    Camera camera = camera_of(context);
    bool edits = model->frame->mode->tools->editable && tool->kind != TOOL_ERASE && !tool->builds &&
                 (tool->kind == TOOL_PICK || !lesson_is_done(model->frame->lesson));
    pointer->button = button;
    pointer->is_building = tool->builds || tool->kind != TOOL_PLACE;
    pointer->pressed_at = pointer->at;
    pointer->stroke_count = 0;
    extend_stroke(pointer, pointer->at);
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
        pointer->has_held = find_under(model, &camera, pointer->at, &pointer->held) &&
                            (tool->kind == TOOL_PLACE || context->is_paused || !is_on_a_source(pointer, context));
        pointer->would_drag = pointer->has_held && edits ? DRAG_BODY : pointer->would_drag;
    }
}

/* The modifiers are looked at all through a drag: a window that has just been given the focus hears of them late. */
static void drag(Pointer *pointer, const PointerContext *context, const InputEvent *event, Vec2 from) {
    extend_stroke(pointer, pointer->at);
    pointer->keeps_straight = event->shift;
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
    choose_what_is_held(pointer, context);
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

/* What the pointer shows: the tool's preview, the body under it, the chosen body, and one that is in the hand. */

#define THROW_SECONDS 0.09 /* a throw has the pointer's speed over this long */
#define LEAST_THROW 150.0  /* points a second; any slower is a drop */

/* In pixels a second, or zero for a pointer that is all but still. */
static Vec2 pointer_velocity(const Pointer *pointer, const ViewModel *model) {
    double now = model->now;
    Vec2 velocity = {0, 0};
    for (size_t back = 2;
         back <= POINTER_SAMPLES && back <= pointer->sample_count && now - pointer->moved_at < THROW_SECONDS; back++) {
        size_t index = (pointer->sample_count - back) % POINTER_SAMPLES;
        double seconds = pointer->moved_at - pointer->samples[index].when;
        if (seconds > THROW_SECONDS)
            break;
        if (seconds > 0.2 * THROW_SECONDS)
            velocity = vec2_scale(vec2_sub(pointer->at, pointer->samples[index].at), 1 / seconds);
    }
    return vec2_length(velocity) >= display_pixels(model->display, LEAST_THROW) ? velocity : (Vec2){0, 0};
}

/* The move in the world, at the depth of a place, that a move of the pointer stands for. */
static Vec3 move_beside(const Camera *camera, Vec3 place, Vec2 from, Vec2 to) {
    return vec3_sub(camera_unproject_at_depth(camera, to, place), camera_unproject_at_depth(camera, from, place));
}

Ruler pointer_ruler(const Pointer *pointer, const ViewModel *model, const Camera *camera) {
    Vec2 by = vec2_from_vec3(move_beside(camera, camera->target, pointer->pressed_at, pointer->at));
    return pointer->drag == DRAG_RULER ? ruler_moved(pointer->ruler, pointer->ruler_part, by, pointer_snap(model),
                                                     vec2_from_vec3(frame_framing(model->frame).half))
                                       : pointer->ruler;
}

/* A position or a velocity, on the grid or the line if the hand keeps to those. */
static Vec3 guided(Vec3 vector, const ViewModel *model) {
    double snap = pointer_snap(model);
    return (Vec3){snapped(vector.x, snap), pointer_keeps_to_line(model) ? 0 : snapped(vector.y, snap), vector.z};
}

/* The body in the hand, as it would be if it were let go now. */
static Body pointer_carried(const Pointer *pointer, const ViewModel *model, const Camera *camera) {
    const double thrown_share = 0.6; /* of the pointer's speed, which is always more than it feels */
    Body body = pointer->held;
    double scale = greater(marks_arrow_scale(model->frame), 1e-9);
    if (pointer->drag == DRAG_ARROW) {
        choice_find(&pointer->choice, model, &body);
        Vec2 centre = camera_project(camera, body.shown).at;
        bool stops = vec2_length(vec2_sub(pointer->at, centre)) < display_slack(model->display, 5) &&
                     !model->frame->mode->instruments->pace;
        body.velocity =
            guided(vec3_scale(move_beside(camera, body.shown, centre, pointer->at), stops ? 0 : 1 / scale), model);
        return body;
    }
    Vec3 room = vec3_max(vec3_sub(frame_framing(model->frame).half, vec3_splat(body.radius)), vec3_splat(0));
    body.shown = vec3_add(body.shown, move_beside(camera, body.shown, pointer->pressed_at, pointer->at));
    body.position = body.shown = vec3_confine(guided(body.shown, model), room);
    Vec2 velocity = pointer_velocity(pointer, model);
    if (is_tied(model->frame, &body)) /* it is let go from rest, to swing */
        body.velocity = vec3_splat(0);
    if (vec2_length(velocity) > 0)
        body.velocity = vec3_scale(move_beside(camera, body.shown, pointer->at, vec2_add(pointer->at, velocity)),
                                   thrown_share * ARROW_SECONDS / scale);
    if (vec2_length(velocity) > 0 || pointer_keeps_to_line(model))
        body.velocity = guided(body.velocity, model);
    return body;
}

static void let_go_of_body(const Pointer *pointer, const PointerContext *context) {
    Camera camera = camera_of(context);
    Body body = pointer_carried(pointer, context->model, &camera);
    Command command = {COMMAND_EDIT, .edit = {.id = body.id}};
    for (EditField field = pointer->drag == DRAG_BODY ? EDIT_X : EDIT_VX; field <= EDIT_VZ; field++)
        if (context->model->frame->mode->tools->editable & EDIT_BIT(field))
            edit_set(&command.edit, field, body_field(&body, field));
    if (pointer->drag == DRAG_BODY && is_tied(context->model->frame, &body))
        command =
            (Command){COMMAND_PULL, .pull = {body.id, vec2_from_vec3(body.position), vec2_from_vec3(body.velocity)}};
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
    choose_what_is_held(pointer, context);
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
        if (event->pointer.button == BUTTON_RIGHT && !lesson_is_done(context->model->frame->lesson))
            pointer_erase(pointer, context, false);
        else if (event->pointer.button != BUTTON_RIGHT)
            press(pointer, context, event->pointer.button);
    }
}

/* The tip is kept outside the body, or a slow one could not be picked up by its middle. */
Vec2 pointer_arrow_tip(const ViewModel *model, const Camera *camera, const Body *body) {
    double clear = display_pixels(model->display, model->display.has_fingers ? 34 : 16);
    Projected centre = camera_project(camera, body->shown);
    double longest = frame_yardstick(model->frame) / greater(vec3_length(body->velocity), 1e-300);
    Vec3 tip = vec3_add_scaled(body->shown, body->velocity, lesser(marks_arrow_scale(model->frame), longest));
    Vec2 shaft = vec2_sub(camera_project(camera, tip).at, centre.at);
    double length = vec2_length(shaft), least = body->radius * centre.scale + clear;
    return vec2_add_scaled(centre.at, length > 0 ? vec2_unit(shaft) : (Vec2){1, 0}, greater(length, least));
}

static void draw_ring_round(const Body *body, double width, Colour colour, const Stage *stage) {
    Projected centre = camera_project(stage->camera, body->shown);
    draw_ring(stage->list, centre.at, greater(body->radius * centre.scale, 5 * stage->line) + 3.5 * stage->line,
              width * stage->line, colour);
}

/* The arrow is true to scale, and a thin line goes on from it to the handle. */
static void draw_handle(const ViewModel *model, const Body *body, Vec2 handle, const Stage *stage) {
    const Palette *palette = stage->palette;
    Vec2 centre = camera_project(stage->camera, body->shown).at;
    Vec2 tip =
        camera_project(stage->camera, vec3_add_scaled(body->shown, body->velocity, marks_arrow_scale(model->frame))).at;
    draw_line(stage->list, centre, handle, 2.4 * stage->line, colour_faded(palette->background, 0.6));
    draw_line(stage->list, centre, handle, 0.8 * stage->line, palette->good);
    draw_arrow(stage->list, centre,
               vec2_length(vec2_sub(tip, centre)) < vec2_length(vec2_sub(handle, centre)) ? tip : handle,
               1.8 * stage->line, palette->good);
    draw_rimmed_disc(stage->list, handle, 5.5 * stage->line, 1.8 * stage->line, (Vec2){0, 0}, palette->background,
                     palette->good);
}

static void draw_carried(const Pointer *pointer, const ViewModel *model, const Stage *stage) {
    const Frame *frame = model->frame;
    Body body = pointer_carried(pointer, model, stage->camera), there;
    if (pointer->drag == DRAG_ARROW) {
        draw_ring_round(&body, 1.4, stage->palette->accent, stage);
        draw_handle(model, &body, pointer->at, stage);
        return;
    }
    if (choice_find(&pointer->choice, model, &there)) { /* what is left behind is only a shadow of it */
        Projected centre = camera_project(stage->camera, there.shown);
        draw_disc(stage->list, centre.at, there.radius * centre.scale + 1,
                  colour_faded(stage->palette->background, 0.75));
    }
    bool fits = is_tied(frame, &body) ? frame->mode->tools->preview_pull(frame->world, &body, stage)
                                      : frame->mode->tools->fits(frame->world, &frame->setup.rules, &body);
    frame->mode->picture->draw_body(&body, stage);
    body.radius += 3.5 * stage->line / greater(camera_project(stage->camera, body.shown).scale, 1e-9);
    stage_draw_outline(body.shown, body.radius, fits, stage);
}

void pointer_draw(const Pointer *pointer, const ViewModel *model, const Stage *stage) {
    const Tool *tool = pointer_tool(pointer, model->frame);
    const Palette *palette = stage->palette;
    Body body;
    if (pointer_holds_a_body(pointer)) {
        draw_carried(pointer, model, stage);
        return;
    }
    bool is_on_handle = false;
    FixtureFacts facts;
    if (choice_find_fixture(&pointer->choice, model, &facts) && pointer->drag != DRAG_TOOL)
        model->frame->mode->tools->draw_fixture(model->frame->world, pointer->choice.id, stage);
    if (choice_find(&pointer->choice, model, &body)) {
        Vec2 handle = pointer_arrow_tip(model, stage->camera, &body);
        draw_ring_round(&body, 1.4, palette->accent, stage);
        is_on_handle = model->frame->mode->tools->editable &&
                       vec2_length(vec2_sub(handle, pointer->at)) < display_slack(model->display, ARROW_SLACK);
        if (model->frame->mode->tools->editable)
            draw_handle(model, &body, handle, stage);
    }
    bool is_on_body = !tool->builds && tool->kind != TOOL_LOOK && pointer_hovered(pointer, model, stage->camera, &body);
    if (is_on_body)
        draw_ring_round(&body, 1, tool->kind == TOOL_ERASE ? palette->anger : palette->dim, stage);
    bool previews = pointer->drag == DRAG_TOOL || (pointer->drag == DRAG_PRESSED && !pointer->has_held) ||
                    (pointer->drag == DRAG_NONE && !is_on_body && !is_on_handle &&
                     ruler_part_at(&pointer->ruler, model, stage->camera, pointer->at) == RULER_NOWHERE);
    ToolUse use = pointer_tool_use(pointer, model, stage->camera, stage->area);
    if (pointer->is_present && previews && tool->preview && (!tool->reaches || tool->reaches(&use)))
        tool->preview(&use, stage);
    else if (pointer->is_present && tool->kind == TOOL_ERASE)
        draw_cross(stage->list, pointer->at, 5 * stage->line, 1.5 * stage->line, palette->anger);
    else if (pointer->is_present && pointer->is_by_keys) /* the system's own pointer is somewhere else */
        draw_ring(stage->list, pointer->at, 4 * stage->line, 1.5 * stage->line, palette->accent);
}
