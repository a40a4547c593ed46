#include "screens/lesson/step_card.h"

#include "lesson/lesson_text.h"
#include "lesson/trials.h"

#include <string.h>

enum { ANSWER_WIDTH = 62, TOOL_SLOT = 28 }; /* units */

static void add_paragraph(const Ui *ui, Rect *room, TypeStyle style, double size, Colour colour, const char *text) {
    Ui styled = ui_styled(ui, size, style);
    if (!*text)
        return;
    ui_paragraph(&styled, room, ALIGN_LEFT, colour, text);
    rect_cut_top(room, ui_units(ui, UI_GAP));
}

/* ---- Values, buttons and tools ---- */

static void show_given(const Ui *ui, Rect *room, const Lesson *lesson, const StepItem *item) {
    char label[QUANTITY_TEXT_BYTES];
    bool is_switch =
        item->quantity.kind == QUANTITY_RULE && settings_entry(item->quantity.number)->setting.type == SETTING_SWITCH;
    if (lesson_hides(lesson, item->quantity) || is_switch) {
        Rect row = rect_cut_top(room, ui_units(ui, TEXT_LINE_UNITS + 1));
        ui_text(ui, row, ALIGN_LEFT, ui->palette.dim, item_label(item, label));
        ui_text(ui, row, ALIGN_RIGHT, ui->palette.text,
                lesson_hides(lesson, item->quantity) ? "hidden"
                : item->numbers[0] != 0              ? "on"
                                                     : "off");
    } else {
        readout(ui, room, item_label(item, label), item->numbers[0], lesson_unit(lesson, item->quantity));
    }
    rect_cut_top(room, ui_units(ui, 1));
}

static double value_shown(const Lesson *lesson, const Apparatus *apparatus, Quantity quantity) {
    const Adjusted *adjusted = lesson_adjusted(lesson, quantity);
    double value = adjusted ? adjusted->is : apparatus_setting(apparatus, quantity);
    value = quantity.kind == QUANTITY_TEMPERATURE && value == 0 ? apparatus_read(apparatus, quantity) : value;
    return isnan(value) ? 0 : value;
}

/* A value of the start goes back there, and waits. One that is live is watched as it takes effect. */
static void change_value(const Builder *builder, Rect *room, const Apparatus *apparatus, const StepItem *item) {
    const Lesson *lesson = builder->model->frame->lesson;
    char label[QUANTITY_TEXT_BYTES], text[SETTING_TEXT_BYTES];
    const char *unit = lesson_unit(lesson, item->quantity);
    double value = value_shown(lesson, apparatus, item->quantity), from = item->numbers[0], to = item->numbers[1];
    Setting setting = {NUMBER("value", 0, "0", from, to), .label = item_label(item, label), .unit = *unit ? unit : NULL,
                       .from = from, .to = to};
    bool is_switch =
        item->quantity.kind == QUANTITY_RULE && settings_entry(item->quantity.number)->setting.type == SETTING_SWITCH;
    Ui *ui = builder->ui;
    if (is_switch ? !ui_switch(ui, ui_row(ui, room, UI_ROW - 3), (Control){label, .is_chosen = value != 0})
                  : !value_control(ui, room, &setting, &value, text).changed)
        return;
    builder_send(builder, quantity_command(COMMAND_ADJUST, item->quantity,
                                           is_switch ? value == 0 : clamp(strtod(text, NULL), from, to)));
    pacer_set_paused(&builder->shell->pacer,
                     !(quantity_traits(item->quantity.kind) & IS_LIVE) || step_awaits_prediction(lesson_step(lesson)));
}

static void build_values(const Builder *builder, Rect *room, const Apparatus *apparatus) {
    const Lesson *lesson = builder->model->frame->lesson;
    const LessonStep *step = lesson_step(lesson);
    FOR_EACH_ITEM (item, step, COMMAND_GIVEN)
        if (!step_find_item(step, COMMAND_CHANGE, item->quantity))
            show_given(builder->ui, room, lesson, item);
    FOR_EACH_ITEM (item, step, COMMAND_CHANGE) {
        ui_scope(builder->ui, quantity_name(item->quantity, (char[QUANTITY_TEXT_BYTES]){0}));
        if (lesson_hides(lesson, item->quantity))
            show_given(builder->ui, room, lesson, item);
        else
            change_value(builder, room, apparatus, item);
    }
}

static void build_buttons(const Builder *builder, Rect *room, const LessonStep *step, const Tracker *tracker) {
    Ui *ui = builder->ui;
    int number = 0;
    FOR_EACH_ITEM (item, step, COMMAND_BUTTON) {
        char label[QUANTITY_TEXT_BYTES];
        ui_scope(ui, text_format(label, sizeof label, "button %d", ++number));
        const char *refusal = step_awaits_prediction(step) ? PREDICT_FIRST
                              : tracker->used >> number & 1 && deed_is_done_once(item->deed)
                                  ? "Restart to do that again"
                                  : NULL;
        if (!ui_button(ui, ui_row(ui, room, UI_ROW), (Control){item_label(item, label), .refusal = refusal}))
            continue;
        builder_send(builder, (Command){COMMAND_USE, .numbers = {number}});
        pacer_set_paused(&builder->shell->pacer, false);
    }
}

static void build_tools(const Builder *builder, Rect *room, const Pointer *pointer) {
    Ui *ui = builder->ui;
    const Frame *frame = builder->model->frame;
    int columns = int_greater(room->width / ui_row_height(ui, TOOL_SLOT), 1), used = 0;
    Rect row = *room;
    ui_scope(ui, "tools");
    FOR_EACH_ROW (const Tool, tool, frame->mode->tools) {
        const Action *action = builder_action(builder, tool->action);
        if (!step_has_tool(lesson_step(frame->lesson), tool_name(tool)))
            continue;
        row = used % columns == 0 ? ui_row(ui, room, TOOL_SLOT) : row;
        action_button(
            builder, rect_column(row, used++ % columns, columns, ui_units(ui, 2)), action->name,
            (Control){.icon = action->icon, .words = WORDS_BELOW, .is_chosen = tool == pointer_tool(pointer, frame)});
    }
}

/* ---- The question ---- */

static void build_words(const Builder *builder, Rect *room, const LessonStep *step, const char *name, int lines) {
    Ui *ui = builder->ui;
    char typed[PARAGRAPH_BYTES];
    Rect rect = rect_cut_top(room, ui_text_area_height(ui, room->width, name, step->answer, lines));
    if (ui_text_area(ui, rect, name, name, step->answer, typed, sizeof typed))
        builder_send(builder, words_command(COMMAND_ANSWER, typed));
    rect_cut_top(room, ui_units(ui, UI_GAP));
}

/* A choice may be longer than a line. */
static void build_choices(const Builder *builder, Rect *room, const LessonStep *step) {
    Ui *ui = builder->ui;
    int pad = ui_units(ui, UI_GAP);
    FOR_EACH_ITEM (item, step, COMMAND_CHOICE) {
        bool is_chosen = strcmp(item->text, step->answer) == 0;
        int width = room->width - 4 * pad, height = ui_paragraph_height(ui, width, item->text);
        Rect rect = rect_cut_top(room, int_greater(height + 2 * pad, ui_row_height(ui, UI_ROW))),
             words = rect_centred(rect, width, height);
        if (ui_button(ui, rect, (Control){item->text, .text = "", .is_chosen = is_chosen}))
            builder_send(builder, words_command(COMMAND_ANSWER, item->text));
        ui_paragraph(ui, &words, ALIGN_LEFT, is_chosen ? ui->palette.panel : ui->palette.text, item->text);
        rect_cut_top(room, ui_units(ui, 2));
    }
}

static void build_prediction(const Builder *builder, Rect *room, const LessonStep *step) {
    Ui *ui = builder->ui;
    char text[PARAGRAPH_BYTES + 32];
    if (step->tries > 0) {
        add_paragraph(ui, room, TYPE_PLAIN, 1, ui->palette.cool,
                      text_format(text, sizeof text, "You predicted: %s", step->answer));
        return;
    }
    if (step_count_items(step, COMMAND_CHOICE) > 0)
        build_choices(builder, room, step);
    else
        build_words(builder, room, step, "Your prediction", 2);
}

void predict_button(const Builder *builder, Rect rect) {
    const char *answer = lesson_step(builder->model->frame->lesson)->answer;
    bool is_given = answer[strspn(answer, " ")];
    if (ui_button(builder->ui, rect,
                  (Control){"That is my prediction", "it cannot be changed afterwards", .is_chosen = is_given,
                            .refusal = is_given ? NULL : "First say what you think will happen"}))
        builder_send(builder, (Command){COMMAND_TRIES, .numbers = {1}});
}

static void build_number(const Builder *builder, Rect *room, const LessonStep *step) {
    Ui *ui = builder->ui;
    bool is_right = step_is_answered_rightly(step), is_a_number = !isnan(step_answered_number(step));
    Rect row = ui_row(ui, room, UI_ROW), field = rect_cut_left(&row, ui_units(ui, ANSWER_WIDTH));
    char typed[PARAGRAPH_BYTES];
    if (ui_text_field(ui, field, (Control){"Your answer", .tip = "type a number"}, step->answer) &&
        strcmp(text_trim(text_format(typed, sizeof typed, "%s", ui->typed)), step->answer) != 0) {
        LessonStep answered = *step;
        text_format(answered.answer, sizeof answered.answer, "%s", text_trim(typed));
        builder_send(builder, words_command(COMMAND_ANSWER, answered.answer));
        builder_send(builder,
                     (Command){COMMAND_TRIES, .numbers = {step->tries + !isnan(step_answered_number(&answered))}});
    }
    rect_cut_left(&row, ui_units(ui, UI_GAP));
    ui_text(ui, rect_cut_left(&row, text_width(ui->pen, step->unit) + ui_units(ui, UI_GAP)), ALIGN_LEFT,
            ui->palette.dim, step->unit);
    bool is_typing = ui->typing == ui_id(ui, "Your answer");
    bool is_open = is_typing || !step->answer[0];
    if (is_open || ui->focused == ui_id(ui, "Check")) /* leaving the field is what checks it */
        ui_button(ui, rect_cut_right(&row, int_lesser(ui_units(ui, 44), row.width)),
                  (Control){"Check", .is_chosen = is_typing});
    if (is_open)
        return;
    if (is_right)
        ui_icon(ui, rect_cut_left(&row, ui_units(ui, 12)), ICON_TICK, ui->palette.good);
    ui_text(ui, row, ALIGN_LEFT, is_right ? ui->palette.good : ui->palette.accent,
            is_right      ? "Right"
            : is_a_number ? "Not yet. Try again"
                          : "Type only a number");
}

static void build_question(const Builder *builder, Rect *room, const LessonStep *step) {
    Ui *ui = builder->ui;
    char scope[32];
    ui_scope(ui, text_format(scope, sizeof scope, "question %zu", builder->model->frame->lesson->at));
    rect_cut_top(room, ui_units(ui, 1));
    add_paragraph(ui, room, TYPE_BOLD, 1, ui->palette.text, step->question);
    ui->group = step->question;
    if (step->question_kind == QUESTION_PREDICTION)
        build_prediction(builder, room, step);
    else if (step->question_kind == QUESTION_NUMBER)
        build_number(builder, room, step);
    else
        build_words(builder, room, step, "Your answer", 3);
    ui->group = NULL;
}

/* A prediction comes before the experiment, and any other question after it. */
void step_card(const Builder *builder, Rect *room, const Apparatus *apparatus, const Pointer *pointer) {
    const Ui *ui = builder->ui;
    const LessonStep *step = lesson_step(builder->model->frame->lesson);
    add_paragraph(ui, room, TYPE_BOLD, 1.15, ui->palette.text, step->heading);
    add_paragraph(ui, room, TYPE_PLAIN, 1, ui->palette.text, step->text);
    if (step->question_kind == QUESTION_PREDICTION)
        build_question(builder, room, step);
    build_values(builder, room, apparatus);
    build_buttons(builder, room, step, &apparatus->tracker);
    build_tools(builder, room, pointer);
    if (step->question_kind > QUESTION_PREDICTION)
        build_question(builder, room, step);
}

/* ---- Handing in ---- */

static void list_what_is_left(const Lesson *lesson, char *text, size_t size) {
    *text = '\0';
    for (size_t i = 0; i < lesson->steps.count; i++) {
        const LessonStep *step = &lesson->steps.items[i];
        TrialTable table = trial_table(lesson, i);
        if (table.step == i && table.column_count > 0 && table.row_count == 0)
            text_append(text, size, "Step %zu has no trials. ", i + 1);
        if (step->question_kind != QUESTION_NONE && !step->answer[0])
            text_append(text, size, "Step %zu has no answer. ", i + 1);
        else if (step->question_kind == QUESTION_NUMBER && isnan(step_answered_number(step)))
            text_append(text, size, "The answer in step %zu is not a number, so it cannot be marked. ", i + 1);
    }
}

WidgetId hand_in_name_field(const Ui *ui) {
    Ui scoped = *ui;
    ui_scope(&scoped, "hand in");
    return ui_id(&scoped, "Your name");
}

void hand_in_card(const Builder *builder, Rect *room) {
    static const Action hand_in = {"hand_in", .kind = ACTION_FILE, .x = FILE_HAND_IN};
    Ui *ui = builder->ui;
    const Lesson *lesson = builder->model->frame->lesson;
    char text[PARAGRAPH_BYTES];
    ui_scope(ui, "hand in");
    add_paragraph(ui, room, TYPE_BOLD, 1.15, ui->palette.text, "Hand in your work");
    add_paragraph(
        ui, room, TYPE_PLAIN, 1, ui->palette.text,
        "You get a page to print or send, with your answers, tables and plots, and a CSV file for a spreadsheet.");
    list_what_is_left(lesson, text, sizeof text);
    add_paragraph(ui, room, TYPE_PLAIN, 1, ui->palette.accent, text);
    Rect field = rect_cut_top(room, ui_text_area_height(ui, room->width, "Your name", lesson->pupil, 1));
    if (ui_text_area(ui, field, "Your name", "Your name", lesson->pupil, text, sizeof lesson->pupil))
        builder_send(builder, words_command(COMMAND_PUPIL, text));
    rect_cut_top(room, ui_units(ui, UI_PAD));
    bool is_named = lesson->pupil[strspn(lesson->pupil, " ")];
    if (ui_button(
            ui, ui_row(ui, room, UI_ROW + 2),
            (Control){"Save both files", .is_chosen = is_named, .refusal = is_named ? NULL : "First type your name"}))
        request_action(builder->requests, &hand_in);
    action_button(builder, ui_row(ui, room, UI_ROW + 2), "link",
                  (Control){"Copy a link to my work", .tip = "it opens this lesson with all that you have done"});
}
