#include "screens/workbench.h"

#include "screens/hints.h"
#include "screens/instruments/instruments.h"
#include "screens/panels/bars.h"
#include "screens/panels/status.h"
#include "screens/sheets/sheets.h"

#include <string.h>

#define REWIND_PACE 2.0
#define ZOOM_PER_SECOND 2.5  /* doublings */
#define SWEEP_PER_SECOND 0.5 /* of the arena's height */
#define AIM_PER_SECOND 1.0
#define RESIZE_STEP 0.2 /* doublings */

static const ActionKind rewinding = ACTION_REWIND;

void workbench_open(Workbench *workbench, Shell *shell) {
    workbench->panels.page = PAGE_TOOLS;
    workbench->readings[0] = memory_zeroed(sizeof(Readings));
    arena_open(&workbench->arena, shell->worker_options, &shell->effects);
}

void workbench_close(Workbench *workbench) {
    arena_close(&workbench->arena);
    for (size_t i = 0; i < REMEMBERED_READINGS; i++)
        free(workbench->readings[i]);
}

void workbench_greet(Workbench *workbench, const ViewModel *model) {
    *arena_viewpoint(&workbench->arena, model) = (Viewpoint){0};
    workbench->offer.count = 0;
    workbench->panels.shows_switches = false;
    workbench->panels.instruments = 0; /* so that those of the scene are turned to */
}

static bool shows(const Frame *frame) {
    return !frame_level(frame) && !frame_draft(frame);
}

static void follow(void *self, const Builder *builder) {
    Workbench *workbench = self;
    const ViewModel *model = builder->model;
    Shell *shell = builder->shell;
    shell->last_mode = frame_draft(model->frame) ? shell->last_mode : model->frame->mode_index;
    arena_follow(&workbench->arena, model);
    readings_follow(workbench->readings, model, &workbench->arena.pointer.choice);
    const Contacts *contacts = frame_contacts(model->frame);
    for (size_t i = 0; i < contacts->count && model_looks(model)->lab.pauses && !shell->pacer.paused; i++) {
        if (contacts->items[i].kind == CONTACT_BODIES) {
            pacer_set_paused(&shell->pacer, true);
            notices_remark(&shell->notices, "Paused at a hit");
        }
    }
}

/* A scene from the gallery is met with the first tool in hand. */
static bool enter(void *self, const Builder *builder) {
    Workbench *workbench = self;
    Pointer *pointer = &workbench->arena.pointer;
    if (workbench->panels.page == PAGE_CHARTS && !instruments_in_use(builder->model)) /* it was the editor's */
        workbench->panels = (Panels){.page = PAGE_TOOLS};
    if (builder->shell->keeper)
        offer_follow_folder(&workbench->offer, builder->shell->keeper->folder);
    pointer->is_lent = false;
    if (builder->shell->opens_running)
        memset(pointer->tools, 0, sizeof pointer->tools);
    return true;
}

/* ---- The picture ---- */

/* Turning a chart on, or choosing a body, turns to the page that shows it. */
static void turn_pages(Panels *panels, unsigned instruments, const ViewModel *model, const Pointer *pointer,
                       LayoutKind layout) {
    bool has_choice = pointer->choice.is_made && !pointer_holds_a_body(pointer);
    if (instruments & ~panels->instruments) {
        panels->shows_switches &= panels->page == PAGE_CHARTS;
        panels->page = PAGE_CHARTS;
        /* A phone has no room for the world, a scene's caption and its charts all at once. */
        panels->drawer_is_open = !model->display.has_fingers || panels->instruments || !model->frame->setup.caption[0];
    } else if (layout == LAYOUT_WIDE &&
               (panels->page == PAGE_TOOLS || (has_choice && !panels->had_choice && panels->page != PAGE_CHARTS))) {
        panels->page = PAGE_BODIES;
    }
    panels->instruments = instruments;
    panels->had_choice = has_choice;
}

static void build_page(const Builder *builder, Rect view, Page page, Workbench *workbench,
                       const WorkbenchParts *parts) {
    Panels *panels = &workbench->panels;
    Pointer *pointer = &workbench->arena.pointer;
    Rect room = ui_scroll_begin(builder->ui, view, &panels->scrolls[page]);
    if (page == PAGE_TOOLS)
        tools_page(builder, &room, pointer, &panels->shows_building);
    else if (page == PAGE_BODIES)
        bodies_page(builder, &room, &pointer->choice);
    else if (page == PAGE_CHARTS && parts)
        parts->build_page(parts->self, builder, &room);
    else if (page == PAGE_CHARTS)
        instruments_page(builder, &room, room.height,
                         &(InstrumentContext){builder->ui, builder->model, workbench->readings[0], &pointer->choice},
                         &panels->shows_switches);
    else
        world_page(builder, &room);
    ui_scroll_end(builder->ui, view, &panels->scrolls[page], room);
}

static void build_panel(const Builder *builder, const Layout *layout, Workbench *workbench,
                        const WorkbenchParts *parts) {
    Panels *panels = &workbench->panels;
    const char *const titles[PAGE_COUNT] = {"Tools", "Bodies", parts ? parts->page : "Charts", "World"};
    Ui *ui = builder->ui;
    bool is_open = layout->kind != LAYOUT_STACK || panels->drawer_is_open;
    int first = layout->kind == LAYOUT_WIDE ? PAGE_BODIES : PAGE_TOOLS;
    Control tabs[PAGE_COUNT];
    for (int page = 0; page < PAGE_COUNT; page++)
        tabs[page] = (Control){.label = titles[page], .is_chosen = is_open && page == (int)panels->page};
    Rect view = layout->panel;
    Rect row = rect_inset(rect_cut_top(&view, ui_row_height(ui, UI_ROW) + ui_units(ui, UI_GAP + 2)),
                          ui_units(ui, UI_PAD - 2 * layout->is_narrow), 0);
    ui_scope(ui, "pages");
    int clicked = ui_tabs(ui, rect_cut_bottom(&row, ui_row_height(ui, UI_ROW)), tabs + first, PAGE_COUNT - first);
    rect_cut_top(&view, ui_units(ui, 2));
    if (is_open)
        build_page(builder, view, panels->page, workbench, parts);
    if (clicked < 0)
        return;
    panels->drawer_is_open = !tabs[first + clicked].is_chosen;
    panels->page = (Page)(first + clicked);
    if (panels->page == PAGE_CHARTS && !parts && !panels->instruments && panels->drawer_is_open)
        request_set(builder->requests, "lab.plots", "on");
}

/* A world that has been built in is not waiting for its first body. */
static bool is_bare(const Workbench *workbench, const Frame *frame) {
    return frame_count(frame) == 0 && !pointer_tool(&workbench->arena.pointer, frame)->builds &&
           !frame_is_furnished(frame);
}

/* The margins go over whatever a zoomed world has drawn beside its area. */
static void draw_arena_and_margins(const Workbench *workbench, const Builder *builder, const Layout *layout,
                                   const WorkbenchParts *parts) {
    const Ui *ui = builder->ui;
    const ViewModel *model = builder->model;
    Rect area = workbench->arena.area, whole = ui->whole;
    bool has_controls = layout->kind != LAYOUT_BARE;
    arena_draw(&workbench->arena, model, ui->pen, &ui->palette, has_controls && builder->shell->sheet == SHEET_NONE,
               parts ? parts->draw_world : NULL, parts ? parts->self : NULL);
    ui_box(ui, (Rect){0, 0, whole.width, area.top}, 0, ui->palette.margin);
    ui_box(ui, (Rect){0, rect_bottom(area), whole.width, whole.height - rect_bottom(area)}, 0, ui->palette.margin);
    ui_box(ui, (Rect){0, area.top, area.left, area.height}, 0, ui->palette.margin);
    ui_box(ui, (Rect){rect_right(area), area.top, whole.width - rect_right(area), area.height}, 0, ui->palette.margin);
    if (has_controls && !parts && is_bare(workbench, model->frame) && workbench->arena.pointer.drag == DRAG_NONE &&
        !model->frame->setup.caption[0])
        status_invitation(ui, model, area);
}

static void build_controls(Workbench *workbench, const Builder *builder, const Layout *layout,
                           const WorkbenchParts *parts) {
    Ui *ui = builder->ui;
    Rect room = layout->middle;
    if (layout->kind == LAYOUT_WIDE) {
        Rect view = layout->tools;
        rect_cut_top(&view, ui_units(ui, 2));
        build_page(builder, view, PAGE_TOOLS, workbench, parts);
    }
    bool shows_count = layout->kind != LAYOUT_WIDE || workbench->panels.page != PAGE_BODIES;
    if (layout->is_narrow && builder->shell->keeper)
        title_row(builder, &room);
    status_strip(builder, &room,
                 &(Status){&builder->shell->notices, &workbench->arena, builder->shell->hints_followed,
                           hotkeys_hold(&builder->shell->hotkeys, &rewinding), shows_count, &workbench->offer,
                           ui->display.has_fingers && layout->kind == LAYOUT_STACK && workbench->panels.drawer_is_open,
                           !layout->is_narrow && !top_bar_has_title(ui, layout), parts ? parts->advice : NULL});
    workbench->arena.area = room;
    rect_cut_bottom(&workbench->arena.area, ui_units(ui, UI_GAP));
    if (layout->kind != LAYOUT_FOLDED)
        build_panel(builder, layout, workbench, parts);
    if (parts)
        parts->build_bar(parts->self, builder, layout);
    else
        time_bar(builder, layout->bottom, layout->is_narrow, &builder->shell->pacer);
}

static void describe(const Workbench *workbench, const Frame *frame, Shell *shell) {
    size_t count = frame_count(frame);
    Description *description = &shell->description;
    *description = (Description){.arena = rect_largest_square(workbench->arena.area)};
    text_format(description->caption, sizeof description->caption, "%s", frame->setup.caption);
    text_format(description->state, sizeof description->state, "%s: %zu %s, %s",
                frame->heading.title[0] ? frame->heading.title : frame->mode->title, count,
                count == 1 ? frame->mode->noun : frame->mode->nouns, shell->pacer.paused ? "paused" : "running");
}

void workbench_build(Workbench *workbench, const Builder *builder, const Layout *plain, const WorkbenchParts *parts) {
    Ui *ui = builder->ui;
    const ViewModel *model = builder->model;
    turn_pages(&workbench->panels, parts ? 0 : instruments_in_use(model), model, &workbench->arena.pointer,
               plain->kind);
    Layout layout = layout_for(ui->whole.width, ui->whole.height, model->display, model_looks(model),
                               workbench->panels.drawer_is_open);
    bool is_dragging = workbench->arena.pointer.drag != DRAG_NONE, is_enabled = ui->is_enabled;
    if (ui_draws(ui))
        draw_arena_and_margins(workbench, builder, &layout, parts);
    if (layout.kind == LAYOUT_BARE) {
        workbench->arena.area = layout.middle;
        instruments_cards(&(InstrumentContext){ui, model, workbench->readings[0], &workbench->arena.pointer.choice},
                          layout.middle);
        if (model->is_live)
            status_cards(ui, layout.middle, &builder->shell->notices, true);
    } else {
        ui->is_enabled = !is_dragging;
        top_bar(builder, &layout, parts ? parts->tab : NULL, true);
        ui->is_enabled = !is_dragging && is_enabled;
        build_controls(workbench, builder, &layout, parts);
    }
    describe(workbench, model->frame, builder->shell);
}

static void build(void *self, const Builder *builder, const Layout *plain) {
    workbench_build(self, builder, plain, NULL);
}

/* ---- The hand ---- */

static PointerContext context_of(Workbench *workbench, const Builder *builder) {
    return (PointerContext){builder->model,           arena_viewpoint(&workbench->arena, builder->model),
                            workbench->arena.area,    builder->requests,
                            &builder->shell->notices, builder->shell->pacer.paused};
}

static void note_hints(Workbench *workbench, const Builder *builder, bool is_button_up) {
    const Pointer *pointer = &workbench->arena.pointer;
    const Frame *frame = builder->model->frame;
    bool lets_go = is_button_up && pointer->tools[frame->mode_index] == 0 && pointer_tool(pointer, frame)->takes_drags;
    const bool followed[HINT_COUNT] = {
        [HINT_CLICK] = lets_go && pointer->drag == DRAG_PRESSED,
        [HINT_THROW] = lets_go && pointer->drag == DRAG_TOOL,
        [HINT_CARRY] = pointer->drag == DRAG_BODY,
        [HINT_ZOOM] = arena_viewpoint(&workbench->arena, builder->model)->zoom_goal > 0,
    };
    for (Hint hint = 0; hint < HINT_COUNT; hint++)
        builder->shell->hints_followed |= (unsigned)followed[hint] << hint;
}

/* A pointer that something else has taken is as good as gone. */
static void point(void *self, const Builder *builder, const InputEvent *event, bool is_free) {
    Workbench *workbench = self;
    PointerContext context = context_of(workbench, builder);
    const Ui *ui = builder->ui;
    bool zooms = event->kind == EVENT_PINCH
                     ? rect_holds(context.area, event->pinch.at)
                     : event->kind == EVENT_WHEEL && (!ui->has_pointer || rect_holds(context.area, ui->pointer));
    is_free &= builder->model->frame->world != NULL;
    note_hints(workbench, builder, event->kind == EVENT_POINTER_UP); /* for a drag that this ends */
    if (event->kind <= EVENT_POINTER_LEAVE || (zooms && is_free))
        pointer_handle(&workbench->arena.pointer, &context,
                       is_free ? event : &(InputEvent){.kind = EVENT_POINTER_LEAVE});
    note_hints(workbench, builder, false);
}

static bool let_go(void *self) {
    return pointer_cancel(&((Workbench *)self)->arena.pointer);
}

/* A mode without a key joins the round once it has been opened. */
static const char *next_mode(const Frame *frame) {
    int next = (frame->mode_index + 1) % mode_count;
    while (!modes[next]->key && !(frame->opened_modes >> next & 1))
        next = (next + 1) % mode_count;
    return modes[next]->name;
}

bool workbench_back_out(Workbench *workbench, const Builder *builder) {
    Panels *panels = &workbench->panels;
    Pointer *pointer = &workbench->arena.pointer;
    if (builder->ui->focused)
        builder->ui->focused = 0;
    else if (panels->page == PAGE_CHARTS && panels->shows_switches && panels->instruments)
        panels->shows_switches = false;
    else if (pointer->choice.is_made && pointer->drag == DRAG_NONE)
        pointer->choice.is_made = false;
    else
        return pointer_cancel(pointer);
    return true;
}

static void do_in_arena(Workbench *workbench, const Builder *builder, const Action *action) {
    const ViewModel *model = builder->model;
    Pointer *pointer = &workbench->arena.pointer;
    const Frame *frame = model->frame;
    PointerContext context = context_of(workbench, builder);
    Camera camera = arena_camera(&workbench->arena, model);
    ToolUse use = pointer_tool_use(pointer, model, &camera, context.area);
    switch (action->kind) {
    case ACTION_SEND:
        request_mark(builder->requests, model);
        action->send(&use, action->x, request_sink(&(RequestSink){builder->requests, model}));
        break;
    case ACTION_TOOL:
        pointer_cancel(pointer);
        pointer->is_lent = false;
        for (size_t i = 0; i < frame->mode->tools->count; i++)
            if (strcmp(frame->mode->tools->rows[i].action, action->name) == 0)
                pointer->tools[frame->mode_index] = i;
        break;
    case ACTION_CLICK:
        pointer_click(pointer, &context);
        break;
    case ACTION_GRAB:
        pointer_grab(pointer, &context);
        break;
    case ACTION_ERASE:
        pointer_erase(pointer, &context, true);
        break;
    case ACTION_SCALE_NEXT:
        pointer_adjust_next(pointer, &context, action->subject, exp2(RESIZE_STEP * action->x), 0);
        break;
    case ACTION_FOLLOW:
        viewpoint_toggle_follow(context.viewpoint, model, context.area, pointer_pixel(pointer, context.area));
        break;
    case ACTION_RESET_VIEW:
        *context.viewpoint = (Viewpoint){0};
        break;
    default:
        break;
    }
}

static void keep_doing(Workbench *workbench, const Builder *builder, const Action *action, double seconds) {
    const ViewModel *model = builder->model;
    Pointer *pointer = &workbench->arena.pointer;
    PointerContext context = context_of(workbench, builder);
    Vec2 sweep = vec2_scale((Vec2){action->x, -action->y}, SWEEP_PER_SECOND * seconds * context.area.height);
    if (action->kind == ACTION_REWIND)
        request_look(context.requests, model, REQUEST_LOOK_BACK,
                     ldexp(REWIND_PACE * seconds, builder->shell->pacer.doublings) * TICKS_PER_SECOND);
    else if (action->kind == ACTION_ZOOM)
        viewpoint_zoom(context.viewpoint, model, context.area, pointer_pixel(pointer, context.area),
                       action->x * ZOOM_PER_SECOND * seconds);
    else if (action->kind == ACTION_AIM)
        pointer_adjust_next(pointer, &context, action->subject, 1, action->x * AIM_PER_SECOND * seconds);
    else if (action->kind == ACTION_POINT)
        pointer_move_by(pointer, &context, sweep);
    else
        viewpoint_drag(context.viewpoint, model, context.area, vec2_scale(sweep, -1));
}

static bool do_in_time(const Builder *builder, const Action *action) {
    Requests *requests = builder->requests;
    const ViewModel *model = builder->model;
    Pacer *pacer = &builder->shell->pacer;
    switch (action->kind) {
    case ACTION_PAUSE:
        pacer_set_paused(pacer, !pacer->paused);
        return true;
    case ACTION_STEP:
        pacer_set_paused(pacer, true);
        request_look(requests, model, REQUEST_LOOK_STEP, action->x);
        return true;
    case ACTION_REWIND: /* even a tap goes back a little */
        request_look(requests, model, REQUEST_LOOK_STEP, -1);
        return true;
    case ACTION_PACE:
        pacer_shift(pacer, action->x);
        return true;
    case ACTION_UNDO:
        request_command(requests, model, (Command){.kind = action->x ? COMMAND_REDO : COMMAND_UNDO});
        return true;
    case ACTION_RETRY:
        request_mark(requests, model);
        request_command(requests, model, (Command){.kind = COMMAND_RETRY});
        return true;
    default:
        return false;
    }
}

static bool act(void *self, const Builder *builder, const Action *action, double seconds) {
    Workbench *workbench = self;
    const Frame *frame = builder->model->frame;
    if (action->kind == ACTION_QUIT)
        return workbench_back_out(workbench, builder) || builder->model->is_page;
    if (action->is_of_window || action->kind == ACTION_TOGGLE || action->kind == ACTION_SCALE ||
        action->kind == ACTION_FILE)
        return false;
    if (action->kind == ACTION_MODE)
        request_mode(builder->requests, next_mode(frame));
    else if (seconds > 0 && frame->world)
        keep_doing(workbench, builder, action, seconds);
    else if (seconds == 0 && !do_in_time(builder, action) && frame->world)
        do_in_arena(workbench, builder, action);
    note_hints(workbench, builder, false);
    return true;
}

/* The size of an arena that fills the stage: 2 m the shorter way, and a whole number of tenths the other. */
static Vec2 shape_of(Rect stage) {
    const double most = 100; /* tenths */
    double tenths = floor(20.0 * greater(stage.width, stage.height) / lesser(stage.width, stage.height));
    double longer = lesser(tenths, most) / 10;
    return stage.width > stage.height ? (Vec2){longer, 2} : (Vec2){2, longer};
}

static void offer_shape(Workbench *workbench, const Builder *builder) {
    Rect stage = workbench->arena.area;
    if (!builder->model->is_live || rect_is_empty(stage) || !mode_is_flat(builder->model->frame->mode))
        return;
    Vec2 shape = builder->model->settings->preferences.fits_arena ? shape_of(stage) : (Vec2){2, 2};
    if (shape.x != workbench->shape.x || shape.y != workbench->shape.y)
        array_push(builder->requests, (Request){REQUEST_SHAPE, ANY_MODE, .size = shape});
    workbench->shape = shape;
}

static ScreenStep step(void *self, const Builder *builder, double seconds) {
    Workbench *workbench = self;
    const ViewModel *model = builder->model;
    const Pointer *pointer = &workbench->arena.pointer;
    const ModeTools *tools = model->frame->mode->tools;
    bool holds_still = pointer_holds_a_body(pointer) || (pointer->drag == DRAG_TOOL && pointer->is_building) ||
                       hotkeys_hold(&builder->shell->hotkeys, &rewinding);
    if (tools->watch_pointer && model->frame->world && !builder->shell->pacer.paused && !holds_still &&
        !model->is_busy) {
        Camera camera = arena_camera(&workbench->arena, model);
        ToolUse use = pointer_tool_use(pointer, model, &camera, workbench->arena.area);
        tools->watch_pointer(&use, request_sink(&(RequestSink){builder->requests, model}));
    }
    offer_shape(workbench, builder);
    return (ScreenStep){arena_pass(&workbench->arena, model, seconds), !holds_still};
}

const Screen workbench_screen = {"workbench", build, action_in, enter, act,    point,
                                 let_go,      step,  NULL,      shows, follow, help_for_mode};
