#include "screens/lesson/picker.h"

#include "lesson/lesson_text.h"
#include "lesson/parts.h"
#include "screens/arena/body_labels.h"
#include "screens/lesson/readout.h"

#include <string.h>

enum { SUBJECT_ALL = NUMBERED_BODIES + 1, SUBJECT_GAS, SUBJECT_RULES, MOST_PARTS = 8 };

void picker_open(Picker *picker, CommandKind adds) {
    picker->is_open = true;
    picker->adds = adds;
}

static void pick(Picker *picker, const Builder *builder, Command command) {
    request_mark(builder->requests, builder->model);
    request_command(builder->requests, builder->model, command);
    picker->is_open = false;
}

/* ---- Values ---- */

static bool is_for_setting(const Picker *picker) {
    return picker->adds == COMMAND_CHANGE || picker->adds == COMMAND_GIVEN;
}

/* On the way from `value` back to what it is `now`. */
static double nearest_that_fits(const Apparatus *apparatus, Quantity quantity, double value, double now) {
    enum { STEPS = 10 };
    for (int step = STEPS; step > 0; step--) {
        double tried = strtod(number_show((char[NUMBER_BYTES]){0}, now + (value - now) * step / STEPS, 2), NULL);
        if (value_fits(apparatus, quantity, tried))
            return tried;
    }
    return now;
}

static StepItem item_for(const Picker *picker, const Apparatus *apparatus, Quantity quantity) {
    StepItem item = {picker->adds, .quantity = quantity};
    if (!is_for_setting(picker))
        return item;
    Vec2 range = apparatus_usual_range(apparatus, quantity);
    double now = strtod(number_show((char[NUMBER_BYTES]){0}, apparatus_read(apparatus, quantity), 4), NULL);
    range = (Vec2){nearest_that_fits(apparatus, quantity, range.x, now),
                   nearest_that_fits(apparatus, quantity, range.y, now)};
    item.numbers[0] = picker->adds == COMMAND_GIVEN ? clamp(now, range.x, range.y) : range.x;
    item.numbers[1] = picker->adds == COMMAND_GIVEN ? 0 : range.y > range.x ? range.y : range.x + 1;
    return item;
}

static void offer_value(Picker *picker, const Builder *builder, Rect *room, const Apparatus *apparatus,
                        Quantity quantity) {
    Ui *ui = builder->ui;
    const Lesson *lesson = builder->model->frame->lesson;
    char label[QUANTITY_TEXT_BYTES], value[QUANTITY_TEXT_BYTES];
    Error unused;
    if (!quantity_is_valid(quantity) || !apparatus_has(apparatus, quantity) ||
        (is_for_setting(picker) && !quantity_can_be_set(quantity)) ||
        step_find_item(lesson_step(lesson), picker->adds, quantity))
        return;
    StepItem item = {picker->adds, quantity, .numbers = {0}};
    item.numbers[0] = item.numbers[1] = apparatus_limits(apparatus, quantity).high;
    if (!item_suits(&item, apparatus, &unused))
        return;
    Rect row = ui_row(ui, room, UI_ROW - 2), words = rect_inset(row, ui_units(ui, UI_PAD - 1), 0);
    if (ui_button(ui, row, (Control){quantity_label(quantity, label), .text = ""})) {
        item = item_for(picker, apparatus, quantity);
        pick(picker, builder,
             picker->adds == COMMAND_HIDE ? quantity_command(COMMAND_HIDE, quantity, 0) : item_command(&item));
    }
    if (!ui_draws(ui))
        return;
    reading_write(lesson, apparatus, quantity, value, sizeof value);
    ui_text(ui, rect_cut_right(&words, text_width(ui->pen, value) + ui_units(ui, 2)), ALIGN_RIGHT, ui->palette.dim,
            value);
    ui_text(ui, words, ALIGN_LEFT, ui->palette.text, label);
}

static void choose_subject(Picker *picker, Ui *ui, Rect *room, const Frame *frame, size_t bodies) {
    static const char *const names[] = {"1", "2", "3", "4", "5", "6", "All", "Gas", "Rules"};
    static const char *const tips[] = {"totals, the stopwatch and the zones", "the bodies as a gas",
                                       "gravity, and the rest"};
    Control tabs[SUBJECT_RULES];
    int subjects[SUBJECT_RULES], count = 0;
    bool is_crowd = frame_count(frame) > MOST_NUMBERED;
    if (picker->subject == 0 || (picker->subject <= NUMBERED_BODIES && (size_t)picker->subject > bodies) ||
        (picker->subject == SUBJECT_ALL && is_for_setting(picker)))
        picker->subject = is_crowd ? SUBJECT_GAS : bodies > 0 ? 1 : SUBJECT_RULES;
    for (int subject = 1; subject <= SUBJECT_RULES; subject++) {
        if (subject <= NUMBERED_BODIES ? (size_t)subject > (is_crowd ? 1 : bodies)
                                       : subject == SUBJECT_ALL && is_for_setting(picker))
            continue;
        subjects[count] = subject;
        tabs[count++] = (Control){names[subject - 1],
                                  subject < SUBJECT_ALL ? "the body with this number" : tips[subject - SUBJECT_ALL],
                                  .is_chosen = subject == picker->subject};
    }
    int first = count > 6 ? count - 3 : count; /* many take two rows */
    int clicked = ui_tabs(ui, ui_row(ui, room, UI_ROW), tabs, first);
    int more = first < count ? ui_tabs(ui, ui_row(ui, room, UI_ROW), tabs + first, count - first) : -1;
    picker->subject = clicked >= 0 ? subjects[clicked] : more >= 0 ? subjects[first + more] : picker->subject;
}

static int choose_of_three(Ui *ui, Rect *room, const char *const *names, int chosen) {
    Control tabs[3];
    for (int i = 0; i < 3; i++)
        tabs[i] = (Control){names[i], .is_chosen = i == chosen, .is_flat = true};
    int clicked = ui_tabs(ui, ui_row(ui, room, UI_ROW - 2), tabs, 3);
    return clicked >= 0 ? clicked : chosen;
}

/* The tabs under those of the subject. They give the `when` and the `group` of what is offered. */
static Quantity choose_variant(Picker *picker, Ui *ui, Rect *room) {
    Quantity variant = {.number = (uint8_t)(picker->subject < SUBJECT_ALL ? picker->subject : 0)};
    if ((picker->adds == COMMAND_READ || picker->adds == COMMAND_COLUMN) && picker->subject <= SUBJECT_ALL) {
        picker->when =
            (When)choose_of_three(ui, room, (const char *[]){"Now", "At the start", "Change"}, (int)picker->when);
        variant.when = (uint8_t)picker->when;
    }
    if (!is_for_setting(picker) && picker->subject == SUBJECT_GAS) {
        int kind = choose_of_three(ui, room, (const char *[]){"All kinds", "Light", "Heavy"}, (int)picker->group & 3);
        int side = choose_of_three(ui, room, (const char *[]){"Both sides", "Left", "Right"}, (int)picker->group >> 2);
        picker->group = (unsigned)(kind | side << 2);
        variant.group = (uint8_t)picker->group;
    }
    return variant;
}

static void offer_values(Picker *picker, const Builder *builder, Rect *room, const Apparatus *apparatus) {
    choose_subject(picker, builder->ui, room, builder->model->frame, apparatus->tracker.count);
    Quantity quantity = choose_variant(picker, builder->ui, room);
    int subject = picker->subject;
    unsigned wanted = subject < SUBJECT_ALL    ? OF_A_BODY
                      : subject == SUBJECT_ALL ? OF_ALL
                      : subject == SUBJECT_GAS ? OF_A_GAS
                                               : 0;
    for (quantity.kind = 0; quantity.kind < QUANTITY_ZONE; quantity.kind++) {
        unsigned traits = quantity_traits(quantity.kind);
        if (is_for_setting(picker))
            quantity.when = traits & HAS_A_START ? WHEN_START : WHEN_NOW;
        if (traits & wanted)
            offer_value(picker, builder, room, apparatus, quantity);
    }
    for (quantity.number = 1; quantity.number <= NUMBERED_ZONES && subject == SUBJECT_ALL; quantity.number++)
        offer_value(picker, builder, room, apparatus, quantity);
    for (size_t i = 0; i < settings_count() && subject == SUBJECT_RULES; i++)
        offer_value(picker, builder, room, apparatus, (Quantity){QUANTITY_RULE, .number = (uint8_t)i});
}

/* ---- Buttons ---- */

static void offer_button(Picker *picker, const Builder *builder, Rect *room, const Apparatus *apparatus, StepItem item,
                         const char *label) {
    Error unused;
    item.kind = COMMAND_BUTTON;
    if (item.deed != DEED_GAS) /* whose own label follows its numbers */
        text_format(item.text, sizeof item.text, "%s", label);
    if (item_suits(&item, apparatus, &unused) &&
        ui_button(builder->ui, ui_row(builder->ui, room, UI_ROW), (Control){.label = label}))
        pick(picker, builder, item_command(&item));
}

static void offer_buttons(Picker *picker, const Builder *builder, Rect *room, const Apparatus *apparatus) {
    const Mode *mode = apparatus->mode;
    double heat = apparatus_read(apparatus, (Quantity){.kind = QUANTITY_TEMPERATURE});
    double area = apparatus_read(apparatus, (Quantity){.kind = QUANTITY_AREA});
    char label[HEADING_BYTES];
    uint32_t numbers[MOST_PARTS];
    heat = heat > 0 ? strtod(number_show(label, heat, 3), NULL) : 0.5 * greater(apparatus->kelvin, 1);
    for (size_t i = 0, count = parts_list_walls(mode, apparatus->world, numbers, MOST_PARTS); i < count; i++)
        offer_button(picker, builder, room, apparatus, (StepItem){.deed = DEED_LIFT, .numbers = {numbers[i]}},
                     text_format(label, sizeof label, count > 1 ? "Lift wall %zu" : "Lift the divider", i + 1));
    for (size_t i = 0, count = parts_list_strings(mode, apparatus->world, numbers, MOST_PARTS); i < count; i++)
        offer_button(picker, builder, room, apparatus, (StepItem){.deed = DEED_CUT, .numbers = {numbers[i]}},
                     text_format(label, sizeof label, count > 1 ? "Cut string %zu" : "Cut the string", i + 1));
    offer_button(picker, builder, room, apparatus, (StepItem){.deed = DEED_BURST, .numbers = {1, 2, 1}},
                 "Burst them apart");
    offer_button(picker, builder, room, apparatus, (StepItem){.deed = DEED_GAS, .numbers = {50, 1, heat}},
                 "Add 50 light particles");
    offer_button(picker, builder, room, apparatus, (StepItem){.deed = DEED_GAS, .numbers = {50, 4, heat}},
                 "Add 50 heavy particles");
    offer_button(picker, builder, room, apparatus, (StepItem){.deed = DEED_HEAT, .numbers = {2 * heat}},
                 "Heat the gas");
    offer_button(picker, builder, room, apparatus, (StepItem){.deed = DEED_PISTON, .numbers = {area / 2, 0.05}},
                 "Squeeze it slowly");
}

void picker_build(Picker *picker, const Builder *builder, Rect *room, const Apparatus *apparatus) {
    static const char *const titles[] = {"What may the pupil change?", "What does this step set?", "Which reading?",
                                         "Which column?", "Which button?"};
    Ui *ui = builder->ui;
    Rect row = ui_row(ui, room, UI_ROW);
    ui_scope(ui, "picker");
    picker->is_open = !ui_button(ui, rect_cut_right(&row, ui_units(ui, 40)), (Control){.label = "Cancel"});
    ui_title(ui, row, ui->palette.accent,
             picker->adds == COMMAND_HIDE ? "What is hidden?" : titles[picker->adds - COMMAND_CHANGE]);
    (picker->adds == COMMAND_BUTTON ? offer_buttons : offer_values)(picker, builder, room, apparatus);
}
