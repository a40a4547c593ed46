#include "screens/lesson/lesson_screen.h"

#include "lesson/parts.h"
#include "screens/instruments/instruments.h"
#include "screens/lesson/readout.h"
#include "screens/lesson/step_card.h"
#include "screens/panels/bottom_bar.h"
#include "screens/panels/status.h"
#include "screens/panels/top_bar.h"
#include "screens/sheets/sheets.h"

#include <string.h>

/* In units. */
enum {
    LEAST_READINGS = 50,
    NOTICES = 32,
    LEAST_CARD = 165,
    WIDEST_CARD = 215,
    LEAST_CHARTS = 165,
    WIDEST_CHARTS = 240,
    LEAST_TABLE = 100,
    TALLEST_TABLE = 170
};

/* ---- Where things go ---- */

/* What has no place of its own is in the card. */
typedef struct {
    Rect arena, readout, card, table, charts, bottom;
} LessonLayout;

/* What all the parts are built from. */
typedef struct {
    LessonScreen *screen;
    const Builder *builder;
    const Lesson *lesson;
    Apparatus apparatus;
    TrialTable table;
    bool has_plot, has_instruments;
    LessonLayout places;
} Page;

static InstrumentContext instruments_of(const Page *page) {
    const Workbench *workbench = page->screen->workbench;
    return (InstrumentContext){page->builder->ui, page->builder->model, workbench->readings[0],
                               &workbench->arena.pointer.choice};
}

/* The charts go beside the arena or under it, where that leaves it most of its size. */
static void place_charts(const Page *page, LessonLayout *places, Vec2 shape) {
    const Ui *ui = page->builder->ui;
    int gap = ui_units(ui, UI_GAP), whole = rect_largest_like(places->arena, shape).width;
    Rect beside = places->arena, above = places->arena;
    Rect right = rect_cut_right(
        &beside, int_clamp(beside.width - whole - gap, ui_units(ui, LEAST_CHARTS), ui_units(ui, WIDEST_CHARTS)));
    InstrumentContext context = instruments_of(page);
    int most = page->has_instruments ? instruments_most_height(&context) + 3 * gap : above.height;
    Rect under =
        rect_cut_bottom(&above, int_lesser(int_greater(above.height * 9 / 20, ui_units(ui, LEAST_TABLE)), most));
    right.height = int_lesser(right.height, most);
    rect_cut_right(&beside, gap);
    rect_cut_bottom(&above, gap);
    bool goes_under =
        rect_is_empty(places->table) && rect_largest_like(above, shape).width > rect_largest_like(beside, shape).width;
    if (rect_largest_like(goes_under ? above : beside, shape).width < (goes_under ? 0.55 : 0.7) * whole)
        return;
    places->charts = goes_under ? under : right;
    places->arena = goes_under ? above : beside;
}

/* For a phone. The readings go beside an arena that leaves room for them, and otherwise under it. */
static void stack_up(const Page *page, LessonLayout *places, Rect room, Vec2 shape) {
    const Ui *ui = page->builder->ui;
    const LessonStep *step = lesson_step(page->lesson);
    int gap = ui_units(ui, UI_GAP), tallest = (int)(0.37 * room.height);
    int spare = room.width - (int)(tallest * shape.x / shape.y) - gap,
        beside = spare > 0 ? readout_height(ui, step, spare) : 0;
    if (spare >= ui_units(ui, LEAST_READINGS) && beside > 0 && beside <= tallest) {
        places->arena = rect_cut_top(&room, tallest);
        places->readout = rect_centred(rect_cut_right(&places->arena, spare), spare, beside);
        rect_cut_right(&places->arena, gap);
    } else {
        places->arena =
            rect_cut_top(&room, (int)clamp(room.width * shape.y / shape.x, 0.2 * room.height, 0.32 * room.height));
        places->readout = rect_cut_top(&room, readout_height(ui, step, room.width));
    }
    rect_cut_top(&room, gap);
    places->card = room;
}

static LessonLayout lay_out(const Page *page, const Layout *layout) {
    const Ui *ui = page->builder->ui;
    const Frame *frame = page->builder->model->frame;
    Vec2 shape = mode_is_flat(frame->mode) ? vec2_from_vec3(frame_framing(frame).half) : (Vec2){1, 1};
    int gap = ui_units(ui, UI_GAP);
    Rect room = layout_room(layout);
    LessonLayout places = {.bottom = rect_cut_bottom(&room, layout->bar)};
    room = rect_inset(room, gap, gap);
    if (layout->is_narrow) {
        stack_up(page, &places, room, shape);
        return places;
    }
    places.card =
        rect_cut_right(&room, (int)clamp(0.32 * room.width, lesser(ui_units(ui, LEAST_CARD), 0.55 * room.width),
                                         ui_units(ui, WIDEST_CARD)));
    rect_cut_right(&room, gap);
    if (page->table.column_count > 0 && !layout->is_short && room.width >= ui_units(ui, 250)) {
        places.table = rect_cut_bottom(
            &room, int_clamp(room.height * 2 / 5, ui_units(ui, LEAST_TABLE), ui_units(ui, TALLEST_TABLE)));
        rect_cut_bottom(&room, gap);
    }
    places.arena = room;
    if ((page->has_plot || page->has_instruments) && !layout->is_short)
        place_charts(page, &places, shape);
    places.readout = rect_cut_bottom(&places.arena, readout_height(ui, lesson_step(page->lesson), places.arena.width));
    return places;
}

/* ---- The picture ---- */

/* It takes what is left of the view, or half of it. */
static void build_plot(const Page *page, Rect *room, Rect view, Scroll *scroll) {
    int height = view.height - ui_units(page->builder->ui, 2 * UI_GAP), top = room->top;
    plot_rows(page->builder, room, &page->table, int_greater(height - (top + scroll->offset - view.top), height / 2));
    if (page->screen->seeks_plot) {
        scroll->offset += top - view.top - ui_units(page->builder->ui, UI_GAP);
        scroll->height += room->top - top; /* which it has yet to learn of */
        page->screen->seeks_plot = false;
    }
}

static void build_instruments(const Page *page, Rect *room, int height) {
    InstrumentContext context = instruments_of(page);
    instruments_draw(&context, room, height);
}

static void build_charts_card(const Page *page) {
    Ui *ui = page->builder->ui;
    Scroll *scroll = &page->screen->charts_scroll;
    ui_scope(ui, "charts");
    ui_box(ui, page->places.charts, UI_CORNER + 2, ui->palette.panel);
    Rect view = rect_inset(page->places.charts, 0, ui_units(ui, 1)), room = ui_scroll_begin(ui, view, scroll);
    if (page->has_instruments)
        build_instruments(page, &room, view.height - ui_units(ui, 2 * UI_GAP));
    else
        build_plot(page, &room, view, scroll);
    ui_scope(ui, "charts");
    ui_scroll_end(ui, view, scroll, room);
}

static void build_table_card(const Page *page) {
    LessonScreen *screen = page->screen;
    Ui *ui = page->builder->ui;
    int gap = ui_units(ui, UI_GAP), width = ui_units(ui, 82);
    Rect room = rect_inset(page->places.table, 0, gap);
    Rect row = rect_inset(rect_cut_bottom(&room, ui_row_height(ui, UI_ROW)), ui_units(ui, UI_PAD), 0);
    rect_cut_bottom(&room, ui_units(ui, 2));
    ui_box(ui, page->places.table, UI_CORNER + 2, ui->palette.panel);
    trials_within(&screen->trials, page->builder, room, &page->table, &page->apparatus);
    if (table_is_open(&page->table)) {
        record_button(&screen->trials, page->builder, rect_cut_left(&row, width), &page->table, &page->apparatus);
        rect_cut_left(&row, gap);
    }
    screen->seeks_plot |= plot_button(page->builder, rect_cut_left(&row, width), &page->table);
}

static void turn_to(LessonScreen *screen, const Builder *builder, size_t step) {
    const Lesson *lesson = builder->model->frame->lesson;
    screen->is_handing_in = step == lesson->steps.count;
    screen->card_scroll = (Scroll){0};
    pacer_set_paused(&builder->shell->pacer, true);
    if (step != lesson->at && !screen->is_handing_in)
        builder_send(builder, (Command){COMMAND_TURN_TO, .numbers = {(double)step + 1}});
}

/* Back and Next, with Record between them where the table has no place of its own. */
static void build_turning(const Page *page, Rect row) {
    LessonScreen *screen = page->screen;
    const Builder *builder = page->builder;
    const Lesson *lesson = page->lesson;
    Ui *ui = builder->ui;
    int width = int_lesser(ui_units(ui, 44), row.width / 3), gap = ui_units(ui, 2);
    size_t at = screen->is_handing_in ? lesson->steps.count : lesson->at;
    bool is_last = at + 1 == lesson->steps.count,
         records = rect_is_empty(page->places.table) && table_is_open(&page->table);
    ui_scope(ui, "steps");
    if (ui_button(ui, rect_cut_left(&row, width),
                  (Control){"Back", .refusal = at > 0 ? NULL : "This is the first step"}))
        turn_to(screen, builder, at - 1);
    if (screen->is_handing_in)
        return;
    if (step_awaits_prediction(lesson_step(lesson))) {
        rect_cut_left(&row, gap);
        predict_button(builder, row);
        return;
    }
    Rect next = rect_cut_right(&row, width);
    if (records)
        record_button(&screen->trials, builder, rect_inset(row, gap, 0), &page->table, &page->apparatus);
    if (!ui_button(ui, next, (Control){is_last ? "Hand in" : "Next", .is_chosen = !records}))
        return;
    turn_to(screen, builder, at + 1);
    if (screen->is_handing_in && (ui->focused || (!lesson->pupil[0] && !ui->display.has_fingers)))
        ui->focused = hand_in_name_field(ui);
}

static void build_card_head(const Page *page, Rect *room, bool shows_title) {
    const Builder *builder = page->builder;
    const Lesson *lesson = page->lesson;
    Ui *ui = builder->ui;
    char text[TITLE_BYTES + 64];
    Rect row = rect_cut_top(room, ui_row_height(ui, UI_ROW - 2));
    Keeping keeping = builder->shell->keeper ? keeper_state(builder->shell->keeper, builder->model->frame->document)
                                             : KEEPING_NOTHING;
    Control back = {"Back to writing", "what you have done as a pupil is not kept", .is_chosen = true};
    ui_scope(ui, "lesson");
    if (lesson->role == ROLE_TRYING && ui_button(ui, rect_cut_right(&row, ui_button_width(ui, back)), back))
        builder_send(builder, (Command){.kind = COMMAND_LEAVE});
    if (lesson->role != ROLE_TRYING && ui_button(ui, rect_cut_right(&row, row.height),
                                                 (Control){"Close the lesson", "your work stays in the Gallery",
                                                           .icon = ICON_CLOSE, .is_flat = true})) {
        builder_send(builder, (Command){.kind = COMMAND_NEW});
        builder->shell->opens_running = true;
        notices_remark(&builder->shell->notices, "Undo returns to the lesson%s",
                       !lesson_has_work(lesson)    ? ""
                       : keeping == KEEPING_FAILED ? ". Your work cannot be saved here"
                                                   : ". Your work is in the Gallery");
    }
    text_format(text, sizeof text, page->screen->is_handing_in ? "The end" : "Step %zu of %zu", lesson->at + 1,
                lesson->steps.count);
    if (shows_title && keeping != KEEPING_NOTHING)
        text_append(text, sizeof text, " \u00B7 %s",
                    keeping == KEEPING_SAVED    ? "Saved"
                    : keeping == KEEPING_SAVING ? "Saving"
                                                : "Not saved");
    if (shows_title && builder->model->frame->heading.title[0])
        text_append(text, sizeof text, " \u00B7 %s", builder->model->frame->heading.title);
    Ui small = ui_styled(ui, 0.9, TYPE_PLAIN);
    ui_text(&small, row, ALIGN_LEFT, ui->palette.dim, text);
}

static void build_step(const Page *page, Rect *room, Rect view) {
    LessonScreen *screen = page->screen;
    const Builder *builder = page->builder;
    bool has_charts_card = !rect_is_empty(page->places.charts);
    step_card(builder, room, &page->apparatus, &screen->workbench->arena.pointer);
    if (!has_charts_card)
        build_instruments(page, room,
                          rect_bottom(view) - room->top - screen->card_scroll.offset - ui_units(builder->ui, UI_GAP));
    if (rect_is_empty(page->places.table) && page->table.column_count > 0) {
        trials_rows(builder, room, &page->table, &page->apparatus);
        screen->seeks_plot |= plot_button(builder, ui_row(builder->ui, room, UI_ROW), &page->table);
    }
    if (page->has_plot && (page->has_instruments || !has_charts_card))
        build_plot(page, room, view, &screen->card_scroll);
}

static void build_card(const Page *page, bool shows_title) {
    LessonScreen *screen = page->screen;
    const Builder *builder = page->builder;
    Ui *ui = builder->ui;
    int gap = ui_units(ui, UI_GAP);
    Rect view = rect_inset(page->places.card, 0, ui_units(ui, 1));
    Rect turning = rect_inset(rect_cut_bottom(&view, ui_row_height(ui, UI_ROW) + 2 * gap), ui_units(ui, UI_PAD), gap);
    ui_box(ui, page->places.card, UI_CORNER + 2, ui->palette.panel);
    Rect room = ui_scroll_begin(ui, view, &screen->card_scroll);
    build_card_head(page, &room, shows_title);
    offer_build(builder, &room, &screen->offer);
    if (screen->is_handing_in)
        hand_in_card(builder, &room);
    else
        build_step(page, &room, view);
    ui_scope(ui, "lesson");
    ui_scroll_end(ui, view, &screen->card_scroll, room);
    build_turning(page, turning);
}

static void build_bottom(const Page *page, const Layout *layout) {
    const Builder *builder = page->builder;
    Panels *panels = &page->screen->workbench->panels;
    Rect row = bar_begin(builder->ui, page->places.bottom);
    ui_scope(builder->ui, "time");
    if (layout->is_short)
        menu_button(builder, bar_cut_button(builder->ui, &row));
    if (step_count_items(lesson_step(page->lesson), COMMAND_TOOL) > 0)
        undo_buttons(builder, &row);
    Rect above = layout_room(layout);
    rect_cut_bottom(&above, layout->bar);
    time_controls(builder, row, above, panels);
}

static void describe(const Page *page, Shell *shell) {
    const LessonStep *step = lesson_step(page->lesson);
    Description *description = &shell->description;
    *description = (Description){.arena = page->places.arena, .has_title = true};
    if (!shell->notices.remark_is_bad) /* a remark goes at the top, as things land and are counted at the foot */
        description->arena.height = int_lesser(ui_units(page->builder->ui, NOTICES), page->places.arena.height);
    text_format(description->state, sizeof description->state, "%s: step %zu of %zu, %s",
                page->builder->model->frame->heading.title, page->lesson->at + 1, page->lesson->steps.count,
                shell->pacer.paused ? "paused" : "running");
    if (page->screen->is_handing_in) {
        text_format(description->caption, sizeof description->caption,
                    "To hand in your work, fill in Your name, and press Save both files");
        return;
    }
    if (step->question_kind == QUESTION_NUMBER && step->answer[0])
        text_append(description->state, sizeof description->state, ", %.40s is %s", step->answer,
                    step_is_answered_rightly(step)      ? "right"
                    : isnan(step_answered_number(step)) ? "not a number"
                                                        : "not right");
    text_format(description->caption, sizeof description->caption, "%s\n%s\n%s", step->heading, step->text,
                step->question_kind == QUESTION_NONE ? "" : step->question);
}

static void build(void *self, const Builder *builder, const Layout *layout) {
    LessonScreen *screen = self;
    Workbench *workbench = screen->workbench;
    const Frame *frame = builder->model->frame;
    Ui *ui = builder->ui;
    if (!lesson_is_done(frame->lesson)) /* another screen is about to open */
        return;
    Page page = {screen, builder, frame->lesson, frame_apparatus(frame),
                 .table = trial_table(frame->lesson, frame->lesson->at)};
    page.has_plot = graph_is_of(table_graph(&page.table, frame->lesson->at), &page.table);
    page.has_instruments = instruments_in_use(builder->model) != 0;
    page.places = layout->is_bare ? (LessonLayout){.arena = layout->whole} : lay_out(&page, layout);
    workbench->arena.area = page.places.arena;
    workbench->arena.greets = false;
    if (ui_draws(ui))
        workbench_draw_stage(workbench, builder, layout, NULL);
    describe(&page, builder->shell);
    if (layout->is_bare)
        return;
    bool was_enabled = ui->is_enabled;
    ui->is_enabled = workbench->arena.pointer.drag == DRAG_NONE;
    TopBarResult top = layout->is_short ? (TopBarResult){0} : top_bar(builder, layout, (TopBar){.has_title = true});
    ui->is_enabled &= was_enabled;
    bool is_enabled = ui->is_enabled;
    Rect line = rect_inset(page.places.arena, ui_units(ui, UI_GAP), ui_units(ui, UI_GAP));
    line.height = ui_row_height(ui, UI_ROW);
    ui->is_enabled &= workbench->panels.popup == POPUP_NONE;
    status_view_controls(builder, &line, &workbench->arena);
    readout_draw(ui, page.places.readout, page.lesson, &page.apparatus);
    build_card(&page, !top.shows_title);
    if (!rect_is_empty(page.places.charts))
        build_charts_card(&page);
    if (!rect_is_empty(page.places.table))
        build_table_card(&page);
    ui->is_enabled = is_enabled;
    build_bottom(&page, layout);
}

/* ---- The hand ---- */

static const Action own_actions[] = {
    {"link", "", "it holds this lesson, with your work on it", ACTION_FILE, .x = FILE_LINK, .label = "Copy a link"},
    {"save", "", "this lesson, with your work on it", ACTION_FILE, .x = FILE_SCENE, .label = "Save the scene"},
};

static const Action *find_action(const Mode *mode, const char *name) {
    const Action *own = action_in_table((ActionTable)TABLE(own_actions), name), *action = action_in(mode, name);
    if (own || !action)
        return own;
    bool is_plain_key = strlen(action->keys) == 1; /* which a pupil who has missed the answer's field would type */
    switch (action->kind) {
    case ACTION_SEND:
    case ACTION_TOGGLE:
    case ACTION_SCALE:
    case ACTION_FILE:
    case ACTION_ERASE:
    case ACTION_SHEET:
        return action->is_of_window && !is_plain_key ? action : NULL;
    case ACTION_MODE:
        return NULL;
    case ACTION_SCREEN: /* a level would show what is hidden */
        return strcmp(name, "make_lesson") == 0 ? action : NULL;
    default:
        return action;
    }
}

static bool runs_time(const Action *action, const Pacer *pacer) {
    return (action->kind == ACTION_PAUSE && pacer->paused) || (action->kind == ACTION_STEP && action->x > 0);
}

static bool act(void *self, const Builder *builder, const Action *action, double seconds) {
    LessonScreen *screen = self;
    const Frame *frame = builder->model->frame;
    Shell *shell = builder->shell;
    if (!lesson_is_done(frame->lesson))
        return false;
    const LessonStep *step = lesson_step(frame->lesson);
    if (runs_time(action, &shell->pacer) && step_awaits_prediction(step)) {
        notices_remark(&shell->notices, PREDICT_FIRST);
    } else if (action->kind == ACTION_FILE && action->x == FILE_BLANK_LINK) {
        handout_ask(&screen->handout, builder, ROLE_PUPIL, action_in(frame->mode, "link"));
    } else if (action == action_of_window("make_lesson") && frame->lesson->role == ROLE_TRYING) {
        builder_send(builder, (Command){.kind = COMMAND_LEAVE});
    } else if (action == action_of_window("make_lesson") && !frame->lesson->is_open) {
        notices_remark(&shell->notices, NOT_OPEN_TO_EDITING);
    } else if (action == action_of_window("make_lesson")) {
        handout_ask(&screen->handout, builder, ROLE_WRITING, NULL);
    } else if (action->kind == ACTION_QUIT && frame->lesson->role == ROLE_TRYING && shell->is_by_key) {
        if (!workbench_back_out(screen->workbench, builder))
            builder_send(builder, (Command){.kind = COMMAND_LEAVE});
    } else if ((action->kind != ACTION_UNDO || action->x || frame->can_undo) &&
               (action->kind != ACTION_TOOL || step_has_tool(step, action->name + strlen("tool_")))) {
        if (action->kind == ACTION_RETRY)
            pacer_set_paused(&shell->pacer, true);
        bool was_left = frame->origin.start && !frame->setup.tracker.is_whole; /* and may have landed since */
        if (runs_time(action, &shell->pacer) && (frame_core(frame).halted || was_left) &&
            parts_stop(frame->mode, &frame->setup.rules) == STOPS_FOR_GOOD)
            builder_send(builder, (Command){.kind = COMMAND_RETRY}); /* so it flies again */
        return workbench_screen.act(screen->workbench, builder, action, seconds);
    }
    return true;
}

static void point(void *self, const Builder *builder, const InputEvent *event, bool is_free) {
    workbench_screen.point(((LessonScreen *)self)->workbench, builder, event, is_free);
}

static bool let_go(void *self) {
    return workbench_screen.let_go(((LessonScreen *)self)->workbench);
}

/* ---- Coming and going ---- */

static bool shows(const Frame *frame) {
    return lesson_is_done(frame->lesson);
}

/* The first of the step's tools is in hand. */
static void meet_step(LessonScreen *screen, const Frame *frame) {
    Pointer *pointer = &screen->workbench->arena.pointer;
    const ModeTools *tools = frame->mode->tools;
    screen->step = frame->lesson->at;
    screen->offer.count = 0;
    screen->card_scroll = screen->charts_scroll = (Scroll){0};
    screen->is_handing_in = screen->seeks_plot = false;
    screen->workbench->panels.popup = POPUP_NONE;
    pointer->is_lent = pointer->choice.is_made = false;
    pointer->tools[frame->mode_index] = 0;
    for (size_t i = tools->count; i-- > 0;)
        if (step_has_tool(lesson_step(frame->lesson), tool_name(&tools->rows[i])))
            pointer->tools[frame->mode_index] = i;
}

/* No two trials of a chance experiment are alike, for one pupil or for two. */
static void shuffle(LessonScreen *screen, const Builder *builder) {
    const Frame *frame = builder->model->frame;
    bool is_new = screen->shuffled_run != frame->setup.run && frame_is_at_start(frame) && !frame->is_past;
    screen->shuffled_run = frame->setup.run;
    if (is_new && builder->model->is_live && !frame->is_replaying && mode_command(frame->mode, COMMAND_SHUFFLE))
        builder_send(builder,
                     (Command){COMMAND_SHUFFLE, .numbers = {(double)(uint32_t)random_bits(&builder->shell->luck),
                                                            frame->lesson->stirs}});
}

static void follow(void *self, const Builder *builder) {
    LessonScreen *screen = self;
    const Frame *frame = builder->model->frame;
    const Keeper *keeper = builder->shell->keeper;
    workbench_screen.follow(screen->workbench, builder);
    if (screen->document != frame->document || screen->step != frame->lesson->at)
        meet_step(screen, frame);
    if (screen->document != frame->document && keeper && frame->lesson->role == ROLE_PUPIL &&
        !lesson_has_work(frame->lesson))
        offer_earlier_work(&screen->offer, keeper->folder, frame->heading.title, keeper_name(keeper, frame->document));
    screen->document = frame->document;
    shuffle(screen, builder);
}

static ScreenStep step(void *self, const Builder *builder, double seconds) {
    LessonScreen *screen = self;
    ScreenStep result = workbench_screen.step(screen->workbench, builder, seconds);
    result.moves |= handout_tend(&screen->handout, builder) || screen->seeks_plot;
    return result;
}

static void help(const Builder *builder, HelpColumns *columns) {
    const Ui *ui = builder->ui;
    help_gestures(ui, help_group(ui, columns, "A lesson"),
                  "Run\tlet the experiment go\nRestart\tset it up again\nRecord\tadd a row to the table\n"
                  "A row\tpress it to strike it out\nPlot\ttwo columns, and a line\nHand in\tafter the last step\n"
                  "Gallery\tyour work is kept there");
    if (!ui->display.has_fingers)
        help_actions(builder, help_group(ui, columns, action_group(0).title), action_group(0).actions);
}

const Screen lesson_screen = {"lesson", build, find_action, NULL, act, point, let_go, step, NULL, shows, follow, help};
