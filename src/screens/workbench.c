#include "screens/workbench.h"

#include "screens/arena/body_labels.h"
#include "screens/hints.h"
#include "screens/panels/bottom_bar.h"
#include "screens/panels/dock.h"
#include "screens/panels/rail.h"
#include "screens/panels/status.h"
#include "screens/panels/top_bar.h"
#include "screens/sheets/sheets.h"

#include <string.h>

#define REWIND_PACE 2.0
#define ZOOM_PER_SECOND 2.5  /* doublings */
#define SWEEP_PER_SECOND 0.5 /* of the arena's height */
#define AIM_PER_SECOND 1.0
#define RESIZE_STEP 0.2 /* doublings */

static const ActionKind rewinding = ACTION_REWIND;

void workbench_open(Workbench *workbench, Shell *shell) {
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
    if (!frame_draft(model->frame) && !model->frame->lesson) /* so that the scene's instruments bring the dock out */
        workbench->panels = (Panels){0};
}

static bool shows(const Frame *frame) {
    return !frame_is_a_game(frame) && !frame_draft(frame) && !frame->lesson;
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
    workbench->panels.popup = POPUP_NONE;
    if (builder->shell->keeper)
        offer_follow_folder(&workbench->offer, builder->shell->keeper->folder);
    levers_drop(&workbench->levers);
    pointer->is_lent = false;
    if (builder->shell->opens_running)
        memset(pointer->tools, 0, sizeof pointer->tools);
    return true;
}

/* ---- The picture ---- */

/* Turning an instrument on brings out the page that shows it, and a world that has none puts that away. */
static void follow_instruments(Panels *panels, const ViewModel *model) {
    const Findings *findings = frame_findings(model->frame);
    unsigned in_use = instruments_in_use(model) << 1 | (findings && findings->paragraphs.count > 0);
    if (panels->document != model->frame->document) {
        panels->dock = panels->dock == DOCK_MEASURE && !in_use ? DOCK_NONE : panels->dock;
        panels->popup = POPUP_NONE;
    }
    if (in_use & ~panels->instruments) {
        panels->shows_switches &= panels->dock == DOCK_MEASURE;
        panels->dock = DOCK_MEASURE;
    }
    panels->instruments = in_use;
    panels->document = model->frame->document;
}

static Control dock_control(const Builder *builder, const Panels *panels, Dock dock, const WorkbenchParts *parts) {
    bool is_out = panels->dock == dock && model_looks(builder->model)->hud.panels;
    if (dock == DOCK_WORLD)
        return (Control){"World", "all its rules", .icon = ICON_WORLD, .is_chosen = is_out, .is_flat = true};
    return (Control){parts ? parts->page : "Measure", parts ? NULL : "tables and charts",
                     .icon = parts ? ICON_FLAG : ICON_MEASURE, .is_chosen = is_out, .is_flat = true};
}

static void toggle_dock(const Builder *builder, Panels *panels, Dock dock, const WorkbenchParts *parts) {
    bool is_folded = !model_looks(builder->model)->hud.panels;
    panels->dock = panels->dock == dock && !is_folded ? DOCK_NONE : dock;
    panels->dock_scroll = (Scroll){0};
    panels->popup = POPUP_NONE;
    if (is_folded)
        request_set(builder->requests, "hud.panels", "on");
    if (panels->dock == DOCK_MEASURE && !parts && !panels->instruments)
        request_set(builder->requests, "lab.plots", "on");
}

static void build_dock(Workbench *workbench, const Builder *builder, Rect card, bool with_captions,
                       const WorkbenchParts *parts) {
    Ui *ui = builder->ui;
    Panels *panels = &workbench->panels;
    ui_scope(ui, "dock");
    ui_box(ui, card, UI_CORNER + 2, ui->palette.panel);
    Rect view = rect_inset(card, 0, ui_units(ui, 1)), room = ui_scroll_begin(ui, view, &panels->dock_scroll);
    Rect row = rect_cut_top(&room, ui_row_height(ui, UI_ROW - 1));
    ui_title(ui, row, ui->palette.text, dock_control(builder, panels, panels->dock, parts).label);
    bool closes =
        ui_button(ui, rect_cut_right(&row, row.height), (Control){"Put away", .icon = ICON_CLOSE, .is_flat = true});
    rect_cut_top(&room, ui_units(ui, 2));
    if (with_captions)
        status_caption_rows(builder, &room);
    if (panels->dock == DOCK_WORLD)
        world_page(builder, &room);
    else if (parts)
        parts->build_page(parts->self, builder, &room);
    else
        measure_page(builder, &room, workbench->readings[0], &workbench->arena.pointer.choice, panels, with_captions);
    ui_scroll_end(ui, view, &panels->dock_scroll, room);
    panels->dock = closes ? DOCK_NONE : panels->dock;
}

/* From the right of `*row`. Tells whether it was clicked. */
static bool dock_button(Ui *ui, Rect *row, Control control, bool is_roomy) {
    control.words = is_roomy ? WORDS_BESIDE : row->height > ui_units(ui, 20) ? WORDS_BELOW : WORDS_HIDDEN;
    return ui_button(ui, rect_cut_right(row, is_roomy ? ui_button_width(ui, control) : ui_row_height(ui, UI_ROW + 7)),
                     control);
}

/* A short window has no top bar, and so this one has its menu and its Measure. */
static void build_bottom(Workbench *workbench, const Builder *builder, const Layout *layout, const BenchLayout *bench,
                         const WorkbenchParts *parts) {
    Ui *ui = builder->ui;
    Panels *panels = &workbench->panels;
    bool has_two = !rect_is_empty(bench->switches), has_switches = has_two || !layout->is_narrow;
    Rect row = bar_begin(ui, bench->bottom), second = has_two ? bar_begin(ui, bench->switches) : (Rect){0};
    Rect *beside = has_two ? &second : &row;
    ui_scope(ui, "time");
    if (layout->is_short)
        menu_button(builder, bar_cut_button(ui, &row));
    if (!model_looks(builder->model)->hud.panels)
        action_button(builder, bar_cut_button(ui, has_switches ? beside : &row), "panels",
                      (Control){"Panels", "bring the tools back", .icon = ICON_PANELS, .is_flat = true});
    undo_buttons(builder, &row);
    if (layout->is_short && dock_button(ui, &row, dock_control(builder, panels, DOCK_MEASURE, parts), false))
        toggle_dock(builder, panels, DOCK_MEASURE, parts);
    if (has_switches &&
        dock_button(ui, beside, dock_control(builder, panels, DOCK_WORLD, parts), beside->width > ui_units(ui, 300)))
        toggle_dock(builder, panels, DOCK_WORLD, parts);
    if (parts) {
        parts->build_bar(parts->self, builder, row, second);
        return;
    }
    Rect chips = *beside;
    int most = has_two ? second.width : has_switches ? row.width - time_controls_least_width(ui) : 0;
    rect_cut_right(beside, switch_chips_width(builder, most));
    time_controls(builder, row, bench->stage, panels);
    switch_chips(builder, chips, most);
}

/* A world that has been built in is not waiting for its first body, and only the first tool would make one. */
static bool is_bare(const Workbench *workbench, const Frame *frame) {
    return frame_count(frame) == 0 && workbench->arena.pointer.tools[frame->mode_index] == 0 &&
           !frame_is_furnished(frame);
}

void workbench_draw_stage(const Workbench *workbench, const Builder *builder, const Layout *layout,
                          const WorkbenchParts *parts) {
    const Ui *ui = builder->ui;
    Rect area = workbench->arena.area, whole = ui->whole;
    arena_draw(&workbench->arena, builder->model, ui->pen, &ui->palette,
               !layout->is_bare && builder->shell->sheet == SHEET_NONE, parts ? parts->draw_world : NULL,
               parts ? parts->self : NULL);
    ui_box(ui, (Rect){0, 0, whole.width, area.top}, 0, ui->palette.margin);
    ui_box(ui, (Rect){0, rect_bottom(area), whole.width, whole.height - rect_bottom(area)}, 0, ui->palette.margin);
    ui_box(ui, (Rect){0, area.top, area.left, area.height}, 0, ui->palette.margin);
    ui_box(ui, (Rect){rect_right(area), area.top, whole.width - rect_right(area), area.height}, 0, ui->palette.margin);
    if (workbench->arena.greets)
        status_invitation(ui, builder->model, area);
}

/* One card at a time lies over the stage. */
static void build_over_stage(Workbench *workbench, const Builder *builder, bool shows_title,
                             const WorkbenchParts *parts) {
    Ui *ui = builder->ui;
    Rect room = rect_inset(workbench->arena.area, ui_units(ui, UI_GAP), ui_units(ui, UI_GAP));
    if (workbench->panels.popup == POPUP_NONE && workbench->offer.count > 0 && !workbench->inspector.is_placed)
        offer_build(builder, &room, &workbench->offer);
    Rect under = room;
    bool was_enabled = ui->is_enabled;
    ui->is_enabled &= workbench->panels.popup == POPUP_NONE;
    status_line(builder, &under,
                &(Status){&workbench->arena, workbench->panels.dock != DOCK_MEASURE || parts,
                          hotkeys_hold(&builder->shell->hotkeys, &rewinding), shows_title,
                          parts ? parts->advice : NULL});
    ui->is_enabled = was_enabled;
    if (workbench->panels.popup == POPUP_NONE)
        inspector_build(builder, under, &workbench->arena, &workbench->inspector);
}

static void build_controls(Workbench *workbench, const Builder *builder, const Layout *layout, const BenchLayout *bench,
                           const WorkbenchParts *parts) {
    Ui *ui = builder->ui;
    Panels *panels = &workbench->panels;
    bool is_dragging = workbench->arena.pointer.drag != DRAG_NONE, is_enabled = ui->is_enabled && !is_dragging;
    bool dock_has_captions = !rect_is_empty(bench->dock) && (layout->is_narrow || layout->is_short);
    Control measure = dock_control(builder, panels, DOCK_MEASURE, parts);
    ui->is_enabled = !is_dragging;
    TopBarResult top = layout->is_short ? (TopBarResult){0}
                                        : top_bar(builder, layout, (TopBar){parts ? parts->tab : NULL, true, &measure});
    ui->is_enabled = is_enabled;
    workbench->arena.area = bench->stage;
    if (!dock_has_captions)
        status_captions(builder, &workbench->arena.area);
    ui->is_enabled &= panels->popup == POPUP_NONE;
    levers_build_buttons(&workbench->levers, builder, &workbench->arena.area, workbench->inspector.is_placed);
    ui->is_enabled = is_enabled;
    build_over_stage(workbench, builder, !top.shows_title, parts);
    if (!rect_is_empty(bench->rail))
        rail_build(builder, layout, bench, &workbench->arena.pointer, panels);
    if (!rect_is_empty(bench->dock)) {
        int margin = ui_units(ui, UI_GAP);
        Rect card = rect_inset(bench->dock, margin, layout->is_narrow ? 0 : margin);
        rect_cut_left(&card, layout->is_narrow ? 0 : -margin);
        build_dock(workbench, builder, card, dock_has_captions, parts);
    }
    build_bottom(workbench, builder, layout, bench, parts);
    if (top.dock_is_clicked) {
        builder->shell->sheet = SHEET_NONE;
        toggle_dock(builder, panels, DOCK_MEASURE, parts);
    }
}

static void describe(const Workbench *workbench, const Frame *frame, Shell *shell) {
    size_t count = frame_count(frame);
    Description *description = &shell->description;
    *description = (Description){.arena = workbench->arena.area};
    text_format(description->caption, sizeof description->caption, "%s", frame->setup.caption);
    text_format(description->state, sizeof description->state, "%s: %zu %s, %s",
                frame->heading.title[0] ? frame->heading.title : frame->mode->title, count,
                count == 1 ? frame->mode->noun : frame->mode->nouns, shell->pacer.paused ? "paused" : "running");
    const Action *tool = action_in(frame->mode, pointer_tool(&workbench->arena.pointer, frame)->action);
    if (workbench->arena.pointer.tools[frame->mode_index] != 0 && tool)
        text_append(description->state, sizeof description->state, ", with the tool %s", tool->label);
}

/* Where the pointer is, and a few bodies. A lesson says only what it shows. */
static void say_places(const Arena *arena, const ViewModel *model, DrawList *list) {
    const Frame *frame = model->frame;
    Body bodies[MOST_NUMBERED];
    if (!model->is_page || !frame->world || !mode_is_flat(frame->mode))
        return;
    Camera camera = arena_camera(arena, model);
    Vec3 at = camera_unproject(&camera, pointer_pixel(&arena->pointer, arena->area));
    draw_say(list, "The pointer is at %.2f, %.2f m", at.x, at.y);
    size_t count = frame_count(frame) <= MOST_NUMBERED ? frame_oldest_bodies(frame, 0, bodies, MOST_NUMBERED) : 0;
    for (size_t i = 0; i < count; i++)
        draw_say(list, "Face %zu is at %.2f, %.2f m, moving %.2f, %.2f m/s", i + 1, bodies[i].shown.x,
                 bodies[i].shown.y, bodies[i].velocity.x, bodies[i].velocity.y);
}

void workbench_build(Workbench *workbench, const Builder *builder, const Layout *layout, const WorkbenchParts *parts) {
    Ui *ui = builder->ui;
    const ViewModel *model = builder->model;
    Arena *arena = &workbench->arena;
    bool has_panels = model_looks(model)->hud.panels;
    if (!parts)
        follow_instruments(&workbench->panels, model);
    BenchLayout bench = layout_bench(layout, (BenchWish){has_panels, has_panels && workbench->panels.dock != DOCK_NONE,
                                                         parts || workbench->panels.dock == DOCK_WORLD});
    arena->greets = !layout->is_bare && !parts && is_bare(workbench, model->frame) &&
                    arena->pointer.drag == DRAG_NONE && !model->frame->setup.caption[0] &&
                    arena_viewpoint(arena, model)->view.zoom == 0;
    if (ui_draws(ui))
        workbench_draw_stage(workbench, builder, layout, parts);
    if (ui_draws(ui))
        say_places(arena, model, ui->pen.list);
    if (layout->is_bare) {
        arena->area = bench.stage;
        instruments_cards(&(InstrumentContext){ui, model, workbench->readings[0], &arena->pointer.choice}, bench.stage);
    } else {
        build_controls(workbench, builder, layout, &bench, parts);
    }
    describe(workbench, model->frame, builder->shell);
    builder->shell->description.has_status_line = true;
    builder->shell->description.tab = parts ? parts->tab : NULL;
    builder->shell->description.has_title = true;
}

static const Action *find_lever(const Mode *mode, const char *name) {
    (void)mode;
    return action_in_table(lever_actions, name);
}

/* While the world is paused, the levers leave their keys to building. */
static void build(void *self, const Builder *builder, const Layout *layout) {
    Workbench *workbench = self;
    bool takes_keys = builder->ui->event && !builder->shell->pacer.paused;
    levers_take_keys(&workbench->levers, builder, find_lever, takes_keys ? levers_of(builder->model->frame) : 0);
    workbench_build(workbench, builder, layout, NULL);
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
    bool has_zoomed = arena_viewpoint(&workbench->arena, builder->model)->zoom_goal > 0 && mode_is_flat(frame->mode);
    builder->shell->hints_followed |= (unsigned)(lets_go && pointer->drag == DRAG_PRESSED) << HINT_CLICK |
                                      (unsigned)(lets_go && pointer->drag == DRAG_TOOL) << HINT_THROW |
                                      (unsigned)has_zoomed << HINT_ZOOM;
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
    if (is_free && event->kind == EVENT_POINTER_DOWN)
        workbench->panels.popup = POPUP_NONE;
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
    else if (panels->popup != POPUP_NONE)
        panels->popup = POPUP_NONE;
    else if (panels->dock == DOCK_MEASURE && panels->shows_switches && panels->instruments)
        panels->shows_switches = false;
    else if (pointer->choice.is_made && pointer->drag == DRAG_NONE)
        pointer->choice.is_made = false;
    else if (panels->dock == DOCK_WORLD && pointer->drag == DRAG_NONE)
        panels->dock = DOCK_NONE;
    else
        return pointer_cancel(pointer);
    return true;
}

/* The next is met with the first tool in hand, and without a pause that only a scene had asked for. */
static void leave_world(Workbench *workbench, const Builder *builder) {
    const Frame *frame = builder->model->frame;
    if (frame->mode->player)
        return;
    workbench->arena.pointer.tools[frame->mode_index] = 0;
    workbench->offer.count = 0;
    builder->shell->opens_running = frame->opened_by != 0;
    if (frame_is_furnished(frame))
        notices_remark(&builder->shell->notices, "A new world. Undo returns to the last one");
}

/* A tool that builds is explained by its card, but that does not come with a key, or in a small window. */
static void advise(const Workbench *workbench, const Builder *builder) {
    const Tool *tool = pointer_tool(&workbench->arena.pointer, builder->model->frame);
    char text[sizeof(Error)];
    if (tool->builds && workbench->panels.popup != POPUP_TOOL)
        notices_remark(&builder->shell->notices, "%s", ui_for_hand(builder->ui, tool->advice, text, sizeof text));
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
        if (strcmp(action->name, "clear") == 0)
            leave_world(workbench, builder);
        request_mark(builder->requests, model);
        action->send(&use, action->x, request_sink(&(RequestSink){builder->requests, model}));
        break;
    case ACTION_TOOL:
        pointer_cancel(pointer);
        pointer->is_lent = false;
        for (size_t i = 0; i < frame->mode->tools->count; i++)
            if (strcmp(frame->mode->tools->rows[i].action, action->name) == 0)
                pointer->tools[frame->mode_index] = i;
        advise(workbench, builder);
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
    levers_step(&workbench->levers, builder, seconds);
    bool moves = arena_pass(&workbench->arena, model, seconds, builder->shell->pacer.paused);
    return (ScreenStep){moves || workbench->levers.pull > 0, !holds_still};
}

const Screen workbench_screen = {"workbench", build, action_in, enter, act,    point,
                                 let_go,      step,  NULL,      shows, follow, help_for_mode};
