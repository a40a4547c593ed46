#include "screens/workbench.h"

#include "screens/panels/bars.h"
#include "screens/panels/status.h"
#include "screens/sheets/help.h"

#include <float.h>
#include <string.h>

#define LEAST_TAP_SECONDS 0.03

static const ActionKind rewinding = ACTION_REWIND;

void workbench_open(Workbench *workbench, WorkerOptions worker_options, const char *shipped) {
    workbench->sheets.gallery = (Gallery){worker_options, .shipped = shipped};
    workbench->panels.page = PAGE_TOOLS;
    workbench->play = (Play){worker_options, shipped, .notices = &workbench->notices};
    arena_open(&workbench->arena, worker_options);
}

void workbench_close(Workbench *workbench) {
    Error unused;
    play_close(&workbench->play, &unused);
    arena_close(&workbench->arena);
    gallery_free(&workbench->sheets.gallery);
    orders_clear(&workbench->orders);
    array_free(&workbench->orders);
    ui_free(&workbench->ui);
}

void workbench_follow(Workbench *workbench, const ViewModel *model) {
    arena_follow(&workbench->arena, model);
    readings_follow(&workbench->panels.readings, model, &workbench->arena.pointer.choice);
    const Contacts *contacts = frame_contacts(model->frame);
    for (size_t i = 0; i < contacts->count && model_looks(model)->lab.pauses && !workbench->pacer.paused; i++) {
        if (contacts->items[i].kind == CONTACT_BODIES) {
            pacer_set_paused(&workbench->pacer, true);
            notices_remark(&workbench->notices, "Paused at a hit");
        }
    }
}

/* Turning a chart on, or choosing a body, turns to the page that shows it. */
static void turn_pages(Panels *panels, const ViewModel *model, const Pointer *pointer, LayoutKind layout) {
    unsigned instruments = instruments_in_use(model);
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

static void build_page(const Builder *builder, Rect view, Page page, Panels *panels, Pointer *pointer) {
    Rect room = ui_scroll_begin(builder->ui, view, &panels->scrolls[page]);
    if (page == PAGE_TOOLS)
        tools_page(builder, &room, pointer, &panels->shows_building);
    else if (page == PAGE_BODIES)
        bodies_page(builder, &room, &pointer->choice);
    else if (page == PAGE_CHARTS)
        instruments_page(builder, &room, room.height,
                         &(Lab){builder->ui, builder->model, &panels->readings, &pointer->choice},
                         &panels->shows_switches);
    else
        world_page(builder, &room);
    ui_scroll_end(builder->ui, view, &panels->scrolls[page], room);
}

static void build_panel(const Builder *builder, const Layout *layout, Panels *panels, Pointer *pointer) {
    static const char *const titles[PAGE_COUNT] = {"Tools", "Bodies", "Charts", "World"};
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
        build_page(builder, view, panels->page, panels, pointer);
    if (clicked < 0)
        return;
    panels->drawer_is_open = !tabs[first + clicked].is_chosen;
    panels->page = (Page)(first + clicked);
    if (panels->page == PAGE_CHARTS && !panels->instruments && panels->drawer_is_open)
        order_set(builder->orders, "lab.plots", "on");
}

static void build_sheet(Workbench *workbench, const Builder *builder, const Layout *layout) {
    Sheets *sheets = &workbench->sheets;
    enum { SMALL = 210, SHARE_HEIGHT = 260, LARGE = 620, TALL = 420 }; /* units */
    Ui *ui = builder->ui;
    int pad = ui_units(ui, layout->is_narrow ? 2 : UI_PAD);
    Rect room = rect_inset(layout->body, pad, pad), card = room;
    bool is_small = sheets->open == SHEET_SETTINGS || sheets->open == SHEET_SHARE;
    if (is_small) { /* beside the arena, so that what it changes can be seen */
        card = rect_cut_right(&card, (int)lesser(layout->kind == LAYOUT_WIDE
                                                     ? greater(ui_units(ui, SMALL), layout->panel.width - pad)
                                                     : ui_units(ui, SMALL),
                                                 card.width));
        card.height = sheets->open == SHEET_SHARE && !ui->display.has_fingers
                          ? (int)lesser(ui_units(ui, SHARE_HEIGHT), card.height)
                          : card.height;
    } else {
        card = rect_centred(room, (int)lesser(ui_units(ui, LARGE), room.width),
                            (int)lesser(ui_units(ui, TALL), room.height));
        ui_box(ui, layout->body, 0, colour_faded(ui->palette.margin, 0.8));
    }
    Sheet open = sheets->open;
    if (open == SHEET_HELP)
        help_sheet(builder, card, &sheets->scroll, workbench->hints_followed);
    else if (open == SHEET_SETTINGS)
        settings_sheet(builder, card, &sheets->settings);
    else if (open == SHEET_SHARE)
        share_sheet(builder, card, &sheets->scroll);
    else if (gallery_sheet(builder, card, &sheets->gallery))
        sheets->open = SHEET_NONE;
    if (open == SHEET_GALLERY && sheets->open == SHEET_NONE) { /* the chosen scene plays as its preview did */
        workbench->pacer = (Pacer){.owed = 1};
        memset(workbench->arena.pointer.tools, 0, sizeof workbench->arena.pointer.tools);
    }
    ui_block(ui, card);
    if (ui->event && ui->event->kind == EVENT_POINTER_DOWN && ui_is_over(ui, layout->body))
        sheets->open = SHEET_NONE;
    ui_block(ui, layout->body);
}

/* A world that has been built in is not waiting for its first body. */
static bool is_bare(const Workbench *workbench, const Frame *frame) {
    return frame_count(frame) == 0 && !pointer_tool(&workbench->arena.pointer, frame)->builds &&
           !(frame->world && frame->mode->instruments->is_furnished &&
             frame->mode->instruments->is_furnished(frame->world));
}

/* The margins go over whatever a zoomed world has drawn beside its area. */
static void draw_arena_and_margins(const Workbench *workbench, const ViewModel *model, const Layout *layout) {
    const Ui *ui = &workbench->ui;
    Rect area = workbench->arena.area, whole = ui->whole;
    bool has_controls = layout->kind != LAYOUT_BARE;
    arena_draw(&workbench->arena, model, ui->pen, &ui->palette, has_controls && workbench->sheets.open == SHEET_NONE);
    ui_box(ui, (Rect){0, 0, whole.width, area.top}, 0, ui->palette.margin);
    ui_box(ui, (Rect){0, rect_bottom(area), whole.width, whole.height - rect_bottom(area)}, 0, ui->palette.margin);
    ui_box(ui, (Rect){0, area.top, area.left, area.height}, 0, ui->palette.margin);
    ui_box(ui, (Rect){rect_right(area), area.top, whole.width - rect_right(area), area.height}, 0, ui->palette.margin);
    if (has_controls && is_bare(workbench, model->frame) && workbench->arena.pointer.drag == DRAG_NONE &&
        !model->frame->setup.caption[0])
        status_invitation(ui, model, area);
}

static void build_controls(Workbench *workbench, const Builder *builder, const Layout *layout) {
    Ui *ui = builder->ui;
    Rect room = layout->middle;
    if (layout->kind == LAYOUT_WIDE) {
        Rect view = layout->tools;
        rect_cut_top(&view, ui_units(ui, 2));
        build_page(builder, view, PAGE_TOOLS, &workbench->panels, &workbench->arena.pointer);
    }
    bool shows_count = layout->kind != LAYOUT_WIDE || workbench->panels.page != PAGE_BODIES;
    status_strip(
        builder, &room,
        &(Status){&workbench->notices, &workbench->arena, workbench->hints_followed,
                  hotkeys_hold(&workbench->hotkeys, &rewinding), shows_count, &workbench->offers_to_continue,
                  ui->display.has_fingers && layout->kind == LAYOUT_STACK && workbench->panels.drawer_is_open});
    workbench->arena.area = room;
    rect_cut_bottom(&workbench->arena.area, ui_units(ui, UI_GAP));
    if (layout->kind != LAYOUT_FOLDED)
        build_panel(builder, layout, &workbench->panels, &workbench->arena.pointer);
    time_bar(builder, layout->bottom, layout->is_narrow, &workbench->pacer);
}

static void build_toy(Workbench *workbench, const Builder *builder, const Layout *layout) {
    Ui *ui = builder->ui;
    const ViewModel *model = builder->model;
    bool is_dragging = workbench->arena.pointer.drag != DRAG_NONE;
    if (ui_draws(ui))
        draw_arena_and_margins(workbench, model, layout);
    if (layout->kind == LAYOUT_BARE) {
        workbench->arena.area = layout->middle;
        instruments_cards(&(Lab){ui, model, &workbench->panels.readings, &workbench->arena.pointer.choice},
                          layout->middle);
        if (model->is_live)
            status_cards(ui, layout->middle, &workbench->notices, true);
    } else {
        ui->is_enabled = !is_dragging;
        top_bar(builder, layout->top, layout->is_narrow, workbench->sheets.open);
        ui->is_enabled = !is_dragging && workbench->sheets.open == SHEET_NONE;
        build_controls(workbench, builder, layout);
    }
}

static void build_game(Workbench *workbench, const Builder *builder, const Layout *layout) {
    Ui *ui = builder->ui;
    Play *play = &workbench->play;
    ui->is_enabled = workbench->sheets.open == SHEET_NONE;
    play_build(builder, layout->body, layout->kind != LAYOUT_BARE && layout->kind != LAYOUT_FOLDED, play);
    if (builder->model->is_live)
        status_cards(ui, play->area, &workbench->notices, true);
    ui->is_enabled = play->hand.grip == GRIP_NONE;
    if (layout->kind != LAYOUT_BARE)
        top_bar(builder, layout->top, layout->is_narrow, workbench->sheets.open);
}

const InputEvent *workbench_build(Workbench *workbench, const ViewModel *model, const InputEvent *event,
                                  DrawList *list) {
    const Looks *looks = model_looks(model);
    Ui *ui = &workbench->ui;
    bool is_playing = play_is_open(&workbench->play);
    ViewModel own = is_playing ? play_shown(&workbench->play, model) : *model;
    Builder builder = {ui, &own, &workbench->orders};
    Palette palette = looks_palette(looks);
    Layout layout =
        layout_for(workbench->width, workbench->height, model->display, looks, workbench->panels.drawer_is_open);
    turn_pages(&workbench->panels, model, &workbench->arena.pointer, layout.kind);
    ui->display = model->display;
    ui_begin(ui, (Pen){list, workbench->font, layout.scale}, &palette,
             (Rect){0, 0, workbench->width, workbench->height}, event, model->now);
    (is_playing ? build_game : build_toy)(workbench, &builder, &layout);
    if (layout.kind == LAYOUT_BARE && model->display.has_fingers) /* there may be no key to bring them back with */
        action_button(&builder, (Rect){0, 0, ui_row_height(ui, UI_ROW), ui_row_height(ui, UI_ROW)}, "hud",
                      (Control){.label = "Controls", .icon = ICON_PANELS, .is_flat = true});
    ui->is_enabled = true;
    if (workbench->sheets.open != SHEET_NONE)
        build_sheet(workbench, &builder, &layout);
    return ui_end(ui);
}

void workbench_draw(Workbench *workbench, const ViewModel *model, DrawList *list) {
    draw_begin(list, workbench->width, workbench->height, looks_palette(model_looks(model)).background);
    workbench_build(workbench, model, NULL, NULL); /* to find where the arena is, which is drawn first */
    workbench_build(workbench, model, NULL, list);
}

bool workbench_holds_still(const Workbench *workbench) {
    const Pointer *pointer = &workbench->arena.pointer;
    return workbench->sheets.open == SHEET_GALLERY || pointer_holds_a_body(pointer) ||
           (pointer->drag == DRAG_TOOL && pointer->is_building) || hotkeys_hold(&workbench->hotkeys, &rewinding);
}

bool workbench_pass(Workbench *workbench, const ViewModel *model, double seconds) {
    const Mode *mode = model->frame->mode;
    bool moves = ui_is_waiting(&workbench->ui);
    notices_age(&workbench->notices, seconds);
    for (HeldKey *held = workbench->hotkeys.held; held < workbench->hotkeys.held + COUNT_OF(workbench->hotkeys.held);
         held++) {
        if (play_is_open(&workbench->play) && held->place) {
            play_keep_doing(&workbench->play, held->action, greater(seconds, DBL_MIN));
            moves = true;
        } else if (!play_is_open(&workbench->play) && (held->place || held->is_pending) &&
                   action_in(mode, held->action->name) == held->action && model->frame->world) {
            workbench_keep_doing(workbench, model, held->action, held->is_pending ? LEAST_TAP_SECONDS : seconds);
            moves = true;
        }
        held->is_pending = false;
    }
    if (mode->tools->watch_pointer && model->frame->world && !workbench->pacer.paused &&
        !workbench_holds_still(workbench) && !play_is_open(&workbench->play) && !model->is_busy) {
        Camera camera = arena_camera(&workbench->arena, model);
        ToolUse use = pointer_tool_use(&workbench->arena.pointer, model, &camera, workbench->arena.area);
        mode->tools->watch_pointer(&use, order_sink(&(OrderSink){&workbench->orders, model}));
    }
    moves |= gallery_pass(&workbench->sheets.gallery, workbench->sheets.open == SHEET_GALLERY,
                          model_looks(model)->effects, seconds);
    moves |= play_pass(&workbench->play, model, seconds);
    return arena_pass(&workbench->arena, model, seconds) || moves;
}
