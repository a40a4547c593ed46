#include "screens/lesson/step_page.h"

#include "lesson/lesson_text.h"
#include "lesson/trials.h"
#include "screens/instruments/instruments.h"
#include "screens/lesson/readout.h"

#include <string.h>

enum { FIELD = 46 }; /* units */

/* What all the rows are built from. */
typedef struct {
    StepPage *page;
    const Builder *builder;
    Ui *ui;
    Rect *room;
    Scroll *scroll;
    const Lesson *lesson;
    const LessonStep *step;
    Apparatus apparatus;
} Writing;

static void send(const Writing *writing, bool begins, Command command) {
    const Builder *builder = writing->builder;
    if (begins)
        request_mark(builder->requests, builder->model);
    request_command(builder->requests, builder->model, command);
    writing->page->typed = writing->ui->typing;
}

static bool begins_typing(const Writing *writing) {
    return writing->page->typed != writing->ui->typing || !writing->ui->typing;
}

static void add_note(const Writing *writing, const char *text) {
    Ui small = ui_styled(writing->ui, 0.85, TYPE_PLAIN);
    ui_paragraph(&small, writing->room, ALIGN_LEFT, writing->ui->palette.dim, text);
    rect_cut_top(writing->room, ui_units(writing->ui, UI_GAP));
}

static void scope_to(const Writing *writing, const char *name, size_t index) {
    char scope[48];
    ui_scope(writing->ui, text_format(scope, sizeof scope, "%s %zu %zu", name, writing->lesson->at, index));
}

/* Leaves `beside` pixels free at its right. */
static bool text_row(const Writing *writing, const char *name, const char *hint, const char *text, int lines,
                     int beside, char *typed, size_t size) {
    Ui *ui = writing->ui;
    Rect rect = rect_cut_top(writing->room, ui_text_area_height(ui, writing->room->width - beside, name, text, lines));
    rect.width -= beside;
    rect_cut_top(writing->room, ui_units(ui, 2));
    return ui_text_area(ui, rect, name, hint, text, typed, size);
}

/* A name at the left of `rect`, and a number at its right. */
static Adjustment number_cell(Ui *ui, Rect rect, NumberRange range, const char *unit, double *value) {
    double size = fabs(ui->pressed ? ui->pressed_value : *value);
    Rect field = rect_cut_right(&rect, int_lesser(ui_units(ui, FIELD + 6), rect.width * 2 / 3));
    rect_cut_right(&rect, ui_units(ui, 2));
    ui_text(ui, rect, ALIGN_RIGHT, ui->palette.dim, range.name);
    return ui_number(ui, field, (Control){range.name, .tip = "drag it, or click and type"},
                     &(NumberField){range,
                                    range.whole ? 0.2
                                    : size > 0  ? size / 100
                                                : 0.01,
                                    .unit = *unit ? unit : NULL, .digits = 5},
                     value);
}

/* ---- The items ---- */

static void build_range(const Writing *writing, size_t index) {
    StepItem item = writing->step->items[index];
    NumberRange limits = apparatus_limits(&writing->apparatus, item.quantity);
    int count = item.kind == COMMAND_CHANGE ? 2 : 1;
    Rect row = ui_row(writing->ui, writing->room, UI_ROW - 2);
    for (int i = 0; i < count; i++) {
        limits.name = count == 1 ? "Set to" : i == 0 ? "From" : "To";
        Adjustment adjustment = number_cell(writing->ui, rect_column(row, i, count, 0), limits,
                                            lesson_unit(writing->lesson, item.quantity), &item.numbers[i]);
        if (adjustment.changed && count == 2 && item.numbers[0] >= item.numbers[1]) /* the other end gives way */
            item.numbers[1 - i] = item.numbers[i] + (i ? -0.5 : 1) * (item.numbers[i] != 0 ? fabs(item.numbers[i]) : 1);
        if (adjustment.changed)
            send(writing, adjustment.began, amend_command(index, &item));
    }
}

static const char *unit_named(const Writing *writing, const char *name) {
    static const char *const names[] = {"Mass", "Temperature", "Area", "Speed", "Energy"};
    static const uint8_t kinds[] = {QUANTITY_MASS, QUANTITY_TEMPERATURE, QUANTITY_AREA, QUANTITY_SPEED,
                                    QUANTITY_ENERGY};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return lesson_unit(writing->lesson, (Quantity){.kind = kinds[i]});
    return "";
}

static void build_deed(const Writing *writing, size_t index) {
    enum { SIDE = 3 }; /* of a gas, among its numbers */
    StepItem item = writing->step->items[index];
    const NumberRange *ranges = deed_specs[item.deed].numbers;
    for (int i = 0; i < SIDE && ranges[i].name; i++) {
        Adjustment adjustment = number_cell(writing->ui, ui_row(writing->ui, writing->room, UI_ROW - 2), ranges[i],
                                            unit_named(writing, ranges[i].name), &item.numbers[i]);
        if (adjustment.changed)
            send(writing, adjustment.began, amend_command(index, &item));
    }
    if (item.deed != DEED_GAS)
        return;
    Control sides[] = {{.label = "Both sides"}, {.label = "Left"}, {.label = "Right"}};
    sides[(int)item.numbers[SIDE]].is_chosen = true;
    item.numbers[SIDE] = ui_tabs(writing->ui, ui_row(writing->ui, writing->room, UI_ROW - 2), sides, COUNT_OF(sides));
    if (item.numbers[SIDE] >= 0)
        send(writing, true, amend_command(index, &item));
}

/* One that has just been added is scrolled to, and a choice is ready to be typed in. */
static void greet_item(const Writing *writing, size_t index, const char *name) {
    StepPage *page = writing->page;
    if (page->awaited != index + 1 || writing->ui->this_event)
        return;
    page->awaited = 0;
    if (writing->step->items[index].kind == COMMAND_CHOICE)
        writing->ui->focused = ui_id(writing->ui, name);
    Rect rows = *writing->room;
    rows.height = ui_units(writing->ui, 2 * UI_ROW);
    ui_scroll_to(writing->ui->clip, writing->scroll, rows);
}

/* Its label can be typed over. */
static void build_item(const Writing *writing, size_t index) {
    Ui *ui = writing->ui;
    StepItem item = writing->step->items[index], bare = item;
    char name[QUANTITY_TEXT_BYTES], label[2 * QUANTITY_TEXT_BYTES], hint[QUANTITY_TEXT_BYTES];
    int side = ui_row_height(ui, UI_ROW - 1);
    Rect remove = {rect_right(*writing->room) - side, writing->room->top, side, side};
    bare.text[0] = '\0';
    if (item.kind > COMMAND_COLUMN)
        text_format(name, sizeof name, item.kind == COMMAND_CHOICE ? "Choice" : "Button");
    else
        quantity_label(item.quantity, name);
    item_label(&bare, hint);
    scope_to(writing, "item", index);
    greet_item(writing, index, name);
    if (text_row(writing, name, *hint ? hint : name, writing->step->items[index].text, 1, side + ui_units(ui, 1),
                 item.text, sizeof item.text))
        send(writing, begins_typing(writing), amend_command(index, &item));
    if (ui_button(ui, remove,
                  (Control){text_format(label, sizeof label, "Remove %s", name), .icon = ICON_CLOSE, .is_flat = true}))
        send(writing, true, (Command){COMMAND_DROP, .numbers = {(double)index + 1}});
    if (item.kind <= COMMAND_COLUMN)
        add_note(writing,
                 text_format(label, sizeof label, "%s, now %s", name,
                             reading_write(writing->lesson, &writing->apparatus, item.quantity, hint, sizeof hint)));
    if (item.kind <= COMMAND_GIVEN || item.kind == COMMAND_BUTTON)
        (item.kind == COMMAND_BUTTON ? build_deed : build_range)(writing, index);
    Error error;
    if (item.kind != COMMAND_CHOICE && frame_is_at_start(writing->builder->model->frame) &&
        !item_fits(&item, &writing->apparatus, &error))
        ui_paragraph(ui, writing->room, ALIGN_LEFT, ui->palette.accent, error.text);
}

static void build_items(const Writing *writing, CommandKind kind) {
    FOR_EACH_ITEM (item, writing->step, kind)
        build_item(writing, (size_t)(item - writing->step->items));
}

/* A heading with a button that adds to the list under it. */
static bool list_heading(const Writing *writing, const char *title, const char *label, const char *tip) {
    Ui *ui = writing->ui;
    rect_cut_top(writing->room, ui_units(ui, 2));
    Rect row = ui_row(ui, writing->room, UI_ROW - 2);
    ui_scope(ui, "lists");
    bool is_clicked = ui_button(ui, rect_cut_right(&row, ui_units(ui, 40)),
                                (Control){label, tip, .text = "Add", .icon = ICON_PLUS, .words = WORDS_BESIDE});
    ui_title(ui, row, ui->palette.text, title);
    writing->page->awaited = is_clicked ? writing->step->item_count + 1 : writing->page->awaited;
    return is_clicked;
}

static void build_list(const Writing *writing, CommandKind kind, const char *title, const char *label,
                       const char *tip) {
    if (list_heading(writing, title, label, tip)) {
        picker_open(&writing->page->picker, kind);
        writing->page->offset = writing->scroll->offset;
        writing->scroll->offset = 0;
    }
    build_items(writing, kind);
}

static void build_tools(const Writing *writing) {
    Ui *ui = writing->ui;
    const Mode *mode = writing->apparatus.mode;
    Rect row = {0};
    rect_cut_top(writing->room, ui_units(ui, 2));
    ui_title(ui, ui_row(ui, writing->room, UI_ROW - 4), ui->palette.text, "Tools that the pupil may use");
    ui_scope(ui, "allowed");
    FOR_EACH_ROW (const Tool, tool, mode->tools) {
        StepItem item = {.kind = COMMAND_TOOL};
        char label[UI_LABEL_BYTES];
        const char *name = action_in(mode, tool->action)->label;
        double number = 0;
        text_format(item.text, sizeof item.text, "%s", tool_name(tool));
        FOR_EACH_ITEM (allowed, writing->step, COMMAND_TOOL)
            number = strcmp(allowed->text, item.text) == 0 ? (double)(allowed - writing->step->items) + 1 : number;
        Control chip = {text_format(label, sizeof label, "Allow %s", name), .text = name, .is_chosen = number > 0};
        row = ui_chip_width(ui, chip) > row.width ? ui_row(ui, writing->room, UI_ROW - 1) : row;
        if (ui_chip(ui, rect_cut_left(&row, ui_chip_width(ui, chip)), chip))
            send(writing, true, number > 0 ? (Command){COMMAND_DROP, .numbers = {number}} : item_command(&item));
        rect_cut_left(&row, ui_units(ui, 2));
    }
}

/* ---- The question ---- */

/* Until the teacher gives one, the tolerance follows the number, at 2 % of it. */
static void build_expected(const Writing *writing) {
    const double usual_tolerance = 0.02;
    Ui *ui = writing->ui;
    const LessonStep *step = writing->step;
    double was = isnan(step->expected) ? 0 : step->expected, expected = was, tolerance = step->tolerance;
    char unit[UNIT_BYTES];
    Rect row = ui_row(ui, writing->room, UI_ROW - 2);
    Adjustment first =
        number_cell(ui, rect_column(row, 0, 2, 0), (NumberRange){"Answer", -1e30, 1e30, false}, "", &expected);
    Adjustment second =
        number_cell(ui, rect_column(row, 1, 2, 0), (NumberRange){"Within", 0, 1e30, false}, "", &tolerance);
    if (first.changed && tolerance == usual_tolerance * fabs(was))
        tolerance = usual_tolerance * fabs(expected);
    if (first.changed || second.changed)
        send(writing, first.began || second.began, expect_command(expected, tolerance, step->unit));
    if (text_row(writing, "Unit", "Its unit, such as m/s", step->unit, 1, 0, unit, sizeof unit))
        send(writing, begins_typing(writing), expect_command(expected, tolerance, unit));
}

static void build_question(const Writing *writing) {
    static const char *const kinds[QUESTION_KINDS][2] = {
        {"None", "no question"},
        {"Prediction", "made before the experiment can run, and then fixed"},
        {"Number", "checked at once"},
        {"Words", "for you to read"}};
    Ui *ui = writing->ui;
    const LessonStep *step = writing->step;
    Control tabs[QUESTION_KINDS];
    char typed[PARAGRAPH_BYTES];
    for (int i = 0; i < QUESTION_KINDS; i++)
        tabs[i] = (Control){kinds[i][0], kinds[i][1], .is_chosen = i == (int)step->question_kind};
    ui_title(ui, ui_row(ui, writing->room, UI_ROW - 4), ui->palette.text, "Question");
    int clicked = ui_tabs(ui, ui_row(ui, writing->room, UI_ROW - 1), tabs, QUESTION_KINDS);
    if (clicked >= 0)
        send(writing, true, question_command((QuestionKind)clicked, step->question));
    if (step->question_kind != QUESTION_NONE &&
        text_row(writing, "Question", "What do you ask?", step->question, 2, 0, typed, sizeof typed))
        send(writing, begins_typing(writing), question_command(step->question_kind, typed));
    if (step->question_kind == QUESTION_NUMBER)
        build_expected(writing);
    if (step->question_kind != QUESTION_PREDICTION)
        return;
    if (list_heading(writing, "Choices, if any", "Add a choice", "without any, the pupil predicts in words"))
        send(writing, true, item_command(&(StepItem){.kind = COMMAND_CHOICE}));
    build_items(writing, COMMAND_CHOICE);
}

/* ---- The three parts ---- */

static void build_step(const Writing *writing) {
    const LessonStep *step = writing->step;
    TrialTable table = trial_table(writing->lesson, writing->lesson->at);
    char typed[PARAGRAPH_BYTES];
    scope_to(writing, "step", 0);
    if (text_row(writing, "Heading", "This step's heading", step->heading, 1, 0, typed, sizeof step->heading))
        send(writing, begins_typing(writing), words_command(COMMAND_HEADING, typed));
    if (text_row(writing, "Text", "What should the pupil do?", step->text, 3, 0, typed, sizeof typed))
        send(writing, begins_typing(writing), words_command(COMMAND_SAY, typed));
    build_question(writing);
    build_list(writing, COMMAND_CHANGE, "The pupil may change", "Add a value to change", "all else is locked");
    build_list(writing, COMMAND_READ, "Readings", "Add a reading", "shown under the arena");
    build_list(writing, COMMAND_COLUMN, "Columns of the table", "Add a column", "Record this trial fills in a row");
    if (table.column_count > 0 && table.step != writing->lesson->at)
        add_note(writing,
                 text_format(typed, sizeof typed, "With none of its own, it shows the table of step %zu, to look at.",
                             table.step + 1));
    build_list(writing, COMMAND_GIVEN, "Set for this step only", "Add a value to set",
               "the other steps have the world as you have built it");
    if (writing->apparatus.mode->instruments->container)
        build_list(writing, COMMAND_BUTTON, "Buttons", "Add a button",
                   "to lift a divider, add a gas, or burst two carts apart");
    build_tools(writing);
}

static char *list_left_out(const ViewModel *model, char *text, size_t size) {
    Lesson as_done = {.hidden_count = model->frame->lesson->hidden_count};
    memcpy(as_done.hidden, model->frame->lesson->hidden, sizeof as_done.hidden);
    *text = '\0';
    for (size_t i = 0; i < settings_count(); i++) {
        const Setting *setting = &settings_entry(i)->setting;
        if (settings_entry(i)->is_instrument && model_setting(model, setting->name) != 0 &&
            instrument_is_hidden(model, setting->name, &as_done))
            text_append(text, size,
                        *text ? "; %s" : "These would give a hidden value away, so pupils will not get them: %s",
                        setting->label);
    }
    return text;
}

static void build_instruments(const Writing *writing, const Workbench *workbench) {
    const Builder *builder = writing->builder;
    char left_out[PARAGRAPH_BYTES];
    add_note(writing, "Those that are on are shown in this step.");
    if (*list_left_out(builder->model, left_out, sizeof left_out))
        ui_paragraph(writing->ui, writing->room, ALIGN_LEFT, writing->ui->palette.accent, left_out);
    ui_scope(writing->ui, "measure");
    instruments_switches(builder, writing->room);
    instruments_draw(
        &(InstrumentContext){writing->ui, builder->model, workbench->readings[0], &workbench->arena.pointer.choice},
        writing->room, 0);
}

static void build_hidden(const Writing *writing) {
    Ui *ui = writing->ui;
    build_list(writing, COMMAND_HIDE, "Hidden values", "Add a hidden value", "in every step, and in what is handed in");
    for (size_t i = 0; i < writing->lesson->hidden_count; i++) {
        char name[QUANTITY_TEXT_BYTES], label[2 * QUANTITY_TEXT_BYTES];
        Rect row = ui_row(ui, writing->room, UI_ROW - 2);
        quantity_label(writing->lesson->hidden[i], name);
        if (ui_button(
                ui, rect_cut_right(&row, row.height),
                (Control){text_format(label, sizeof label, "Show %s", name), .icon = ICON_CLOSE, .is_flat = true}))
            send(writing, true, quantity_command(COMMAND_UNHIDE, writing->lesson->hidden[i], 0));
        ui_text(ui, row, ALIGN_LEFT, ui->palette.text, name);
    }
    add_note(writing,
             "A hidden value is shown nowhere, nor is what gives it away, such as the momentum of a hidden mass. "
             "It is no secret from someone who unpacks the link or reads the file, and nor are the answers.");
}

/* At first the scale is such that the gas, as it is, is at room temperature. */
static void build_kelvin(const Writing *writing) {
    const double room_temperature = 300, usual_joules = 0.5;
    Ui *ui = writing->ui;
    double kelvin = writing->lesson->kelvin, joules = writing->builder->model->frame->measures.temperature;
    double usual =
        strtod(number_show((char[NUMBER_BYTES]){0}, room_temperature / (joules > 0 ? joules : usual_joules), 4), NULL);
    if (ui_switch(ui, ui_row(ui, writing->room, UI_ROW - 3),
                  (Control){"Temperatures in kelvin", "otherwise as kT, in joules", .is_chosen = kelvin > 0}))
        send(writing, true, (Command){COMMAND_KELVIN, .numbers = {kelvin > 0 ? 0 : usual}});
    if (kelvin == 0)
        return;
    Adjustment scale = number_cell(ui, ui_row(ui, writing->room, UI_ROW - 2),
                                   (NumberRange){"kT = 1 J is", 1e-6, 1e30, false}, "K", &kelvin);
    if (scale.changed)
        send(writing, scale.began, (Command){COMMAND_KELVIN, .numbers = {kelvin}});
}

static void build_lesson(const Writing *writing) {
    Ui *ui = writing->ui;
    const Heading *heading = &writing->builder->model->frame->heading;
    Lesson head = {.role = ROLE_WRITING, .is_open = writing->lesson->is_open, .stirs = writing->lesson->stirs};
    char typed[TITLE_BYTES];
    ui_scope(ui, "whole");
    if (text_row(writing, "Lesson's title", "The lesson's title", heading->title, 1, 0, typed, sizeof typed))
        send(writing, false, command_with_text(COMMAND_TITLE, typed));
    build_hidden(writing);
    ui_scope(ui, "whole");
    head.stirs ^= ui_switch(ui, ui_row(ui, writing->room, UI_ROW - 3),
                            (Control){"Stir before each trial", .is_chosen = head.stirs});
    add_note(writing,
             "For a gas: every moving face starts in a new direction. Sources pour differently each time anyway.");
    head.is_open ^= ui_switch(ui, ui_row(ui, writing->room, UI_ROW - 3),
                              (Control){"Anyone may edit a copy", .is_chosen = head.is_open});
    add_note(writing, "For other teachers. The copy shows the answers.");
    if (head.stirs != writing->lesson->stirs || head.is_open != writing->lesson->is_open)
        send(writing, true, lesson_head_command(&head));
    build_kelvin(writing);
    if (ui_button(ui, ui_row(ui, writing->room, UI_ROW),
                  (Control){"Close the lesson", .tip = "it stays in the Gallery"})) {
        send(writing, false, (Command){.kind = COMMAND_NEW});
        writing->builder->shell->opens_running = true;
    }
}

/* ---- Going from step to step ---- */

static void build_steps(const Writing *writing) {
    Ui *ui = writing->ui;
    size_t at = writing->lesson->at, count = writing->lesson->steps.count;
    int gap = ui_units(ui, 2);
    char text[32];
    Rect row = ui_row(ui, writing->room, UI_ROW);
    ui_scope(ui, "steps");
    Rect add = rect_cut_right(&row, ui_units(ui, 58));
    rect_cut_right(&row, gap);
    if (ui_button(ui, rect_cut_left(&row, row.height),
                  (Control){"Step before", .icon = ICON_PREVIOUS, .refusal = at > 0 ? NULL : "This is the first step"}))
        send(writing, false, (Command){COMMAND_TURN_TO, .numbers = {(double)at}});
    if (ui_button(
            ui, rect_cut_right(&row, row.height),
            (Control){"Step after", .icon = ICON_NEXT, .refusal = at + 1 < count ? NULL : "This is the last step"}))
        send(writing, false, (Command){COMMAND_TURN_TO, .numbers = {(double)at + 2}});
    ui_text(ui, row, ALIGN_MIDDLE, ui->palette.text, text_format(text, sizeof text, "Step %zu of %zu", at + 1, count));
    if (ui_button(ui, add, (Control){"New step", "after this one", .icon = ICON_PLUS, .words = WORDS_BESIDE})) {
        send(writing, true, words_command(COMMAND_STEP, ""));
        writing->page->part = PAGE_STEP;
    }
}

static void build_step_buttons(const Writing *writing) {
    Ui *ui = writing->ui;
    size_t at = writing->lesson->at, count = writing->lesson->steps.count;
    rect_cut_top(writing->room, ui_units(ui, UI_PAD));
    const Control buttons[] = {
        {"Move earlier", .text = "Earlier", .tip = "move this step",
         .refusal = at > 0 ? NULL : "This is the first step"},
        {"Move later", .text = "Later", .tip = "move this step",
         .refusal = at + 1 < count ? NULL : "This is the last step"},
        {"Delete this step", .tip = count > 1 ? "Undo brings it back" : "without it, this is a plain world again"}};
    ui_scope(ui, "steps");
    int clicked = ui_tabs(ui, ui_row(ui, writing->room, UI_ROW), buttons, COUNT_OF(buttons));
    if (clicked < 0)
        return;
    send(writing, true,
         clicked == 2 ? (Command){.kind = COMMAND_DROP}
                      : (Command){COMMAND_MOVE_STEP, .numbers = {(double)at + 2 * clicked}});
    writing->scroll->offset = 0;
}

void step_page_build(StepPage *page, const Builder *builder, Rect *room, Workbench *workbench) {
    const Frame *frame = builder->model->frame;
    const Writing writing = {page,
                             builder,
                             builder->ui,
                             room,
                             &workbench->panels.dock_scroll,
                             frame->lesson,
                             lesson_step(frame->lesson),
                             frame_apparatus(frame)};
    Ui *ui = builder->ui;
    if (page->picker.is_open) {
        picker_build(&page->picker, builder, room, &writing.apparatus);
        if (!page->picker.is_open) { /* its rows are about to give way to the longer page */
            writing.scroll->offset = page->offset;
            rect_cut_top(room, page->offset + ui->whole.height);
        }
        return;
    }
    const Control parts[] = {
        {"This step", .is_chosen = page->part == PAGE_STEP, .is_flat = true},
        {"Instruments", "for this step", .is_chosen = page->part == PAGE_INSTRUMENTS, .is_flat = true},
        {"Whole lesson", "its title, and what is hidden", .is_chosen = page->part == PAGE_LESSON, .is_flat = true}};
    build_steps(&writing);
    int clicked = ui_tabs(ui, ui_row(ui, room, UI_ROW - 1), parts, COUNT_OF(parts));
    rect_cut_top(room, ui_units(ui, 1));
    if (page->part == PAGE_STEP) {
        build_step(&writing);
        build_step_buttons(&writing);
    } else if (page->part == PAGE_INSTRUMENTS) {
        build_instruments(&writing, workbench);
    } else {
        build_lesson(&writing);
    }
    page->part = clicked >= 0 ? (PagePart)clicked : page->part;
}
