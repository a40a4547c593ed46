#include "screens/controls.h"

#include <string.h>

enum { FIELD_WIDTH = 48, FIELD_HEIGHT = 14, WITH_SLIDER = 20 }; /* units */

/* `key` is room for the name of the key. */
static Control control_for(const Builder *builder, const Action *action, Control look, char *key) {
    const SettingEntry *setting = action->kind == ACTION_TOGGLE ? settings_named(action->subject) : NULL;
    look.label = look.label ? look.label : action->label;
    look.tip = look.tip                   ? look.tip
               : setting                  ? setting->setting.help
               : look.icon && !look.words ? look.label
                                          : action->help;
    look.copies = action_copies(action);
    look.key = model_key(builder->model, action->name, key);
    return look;
}

bool action_button(const Builder *builder, Rect rect, const char *name, Control look) {
    const Action *action = builder_action(builder, name);
    char key[KEY_TEXT_BYTES];
    bool is_clicked = ui_button(builder->ui, rect, control_for(builder, action, look, key));
    if (is_clicked)
        request_action(builder->requests, action);
    return is_clicked;
}

int action_button_width(const Builder *builder, const char *name, Control look) {
    char key[KEY_TEXT_BYTES];
    return ui_button_width(builder->ui, control_for(builder, builder_action(builder, name), look, key));
}

Control action_switch_control(const Builder *builder, const Action *action, char *key) {
    return control_for(builder, action,
                       (Control){.shows_key = true, .is_chosen = model_setting(builder->model, action->subject) != 0},
                       key);
}

void action_switch(const Builder *builder, Rect rect, const char *name) {
    const Action *action = builder_action(builder, name);
    char key[KEY_TEXT_BYTES];
    if (ui_switch(builder->ui, rect, action_switch_control(builder, action, key)))
        request_action(builder->requests, action);
}

static double part_of(const Setting *setting, double value) {
    if (setting->from > 0)
        return log(greater(value, setting->from) / setting->from) / log(setting->to / setting->from);
    return (value - setting->from) / (setting->to - setting->from);
}

/* A slider gives round numbers: two digits, or a hundredth or so of its span. */
static double value_at(const Setting *setting, double part) {
    bool is_logarithmic = setting->from > 0;
    double value = is_logarithmic ? setting->from * pow(setting->to / setting->from, part)
                                  : setting->from + part * (setting->to - setting->from);
    double grain = pow(10, is_logarithmic ? floor(log10(value)) - 1 : floor(log10((setting->to - setting->from) / 40)));
    grain = greater(grain, setting->type == SETTING_WHOLE);
    return grain < 1 ? round(value / grain) / round(1 / grain) : round(value / grain) * grain;
}

static const char *spoken(const Setting *setting, double value, char *text) {
    char number[NUMBER_BYTES];
    if (setting->choices && value == 0)
        return setting->choices;
    return text_format(text, SETTING_TEXT_BYTES, "%s%s%s", number_show(number, value, 6), setting->unit ? " " : "",
                       setting->unit ? setting->unit : "");
}

static Adjustment slide(Ui *ui, Rect rect, const Setting *setting, double *value) {
    double before = clamp(part_of(setting, *value), 0, 1), part = before;
    Adjustment adjustment =
        ui_slider(ui, rect, (Control){.label = setting->label, .tip = setting->help, .is_flat = true}, &part, 0.05);
    if (ui_draws(ui))
        ui_note_value(ui, spoken(setting, *value, (char[SETTING_TEXT_BYTES]){0}));
    double slid = value_at(setting, part);
    if (adjustment.began && adjustment.finished && slid == *value && setting->type == SETTING_WHOLE)
        slid += part > before ? 1 : part < before ? -1 : 0; /* a key must not be lost in the rounding */
    *value = adjustment.changed || part != before ? slid : *value;
    return adjustment;
}

static Adjustment number_control(Ui *ui, Rect *room, const Setting *setting, double value, char *text) {
    Rect row = ui_row(ui, room, setting->to > 0 ? WITH_SLIDER : FIELD_HEIGHT),
         box = rect_cut_right(&row, ui_units(ui, FIELD_WIDTH));
    rect_cut_right(&row, ui_units(ui, UI_PAD - 2));
    Rect words = row;
    ui_text(ui, setting->to > 0 ? rect_cut_top(&words, row.height * 11 / 20) : row, ALIGN_LEFT, ui->palette.text,
            setting->label);
    Adjustment slid = setting->to > 0 ? slide(ui, row, setting, &value) : (Adjustment){0};

    char label[UI_LABEL_BYTES];
    double step = setting->to > 0 && setting->from <= 0 ? (setting->to - setting->from) / 200
                                                        : greater(fabs(ui->pressed ? ui->pressed_value : value) / 100,
                                                                  setting->type == SETTING_WHOLE ? 0.1 : 1e-6);
    NumberField field = {
        {setting->label, setting->choices ? 0 : setting->low, setting->high, setting->type == SETTING_WHOLE},
        step,
        setting->unit,
        .zero = setting->choices};
    Adjustment typed =
        ui_number(ui, rect_centred(box, box.width, ui_row_height(ui, FIELD_HEIGHT)),
                  (Control){.label = text_format(label, sizeof label, "%s value", setting->label),
                            .tip = setting->to > 0 || !setting->help ? "drag it, or click and type" : setting->help},
                  &field, &value);
    if (!typed.changed && !slid.changed && !slid.finished)
        return slid;
    if (setting->choices && value < setting->low)
        text_format(text, SETTING_TEXT_BYTES, "%s", setting->choices);
    else
        number_write_exact(text, value);
    return typed.changed ? typed : slid;
}

static bool choice_control(Ui *ui, Rect *room, const Setting *setting, int chosen, char *text) {
    enum { MOST = 16, MOST_IN_A_ROW = 5 };
    char words[128];
    Control tabs[MOST];
    int count = 0;
    for (char *rest = text_format(words, sizeof words, "%s", setting->choices); *rest && count < MOST; count++)
        tabs[count] = (Control){.label = text_take_word(&rest), .tip = setting->help, .is_chosen = count == chosen};
    ui_text(ui, rect_cut_top(room, ui_units(ui, FIELD_HEIGHT)), ALIGN_LEFT, ui->palette.text, setting->label);
    int clicked = -1;
    ui->group = setting->label;
    for (int first = 0, used = 0; first < count; first += used) {
        int width = ui_button_width(ui, tabs[first]);
        for (used = 1; first + used < count &&
                       (count <= MOST_IN_A_ROW ||
                        (width += ui_button_width(ui, tabs[first + used]) + ui_units(ui, 2)) <= room->width);)
            used++;
        int in_row = ui_tabs(ui, ui_row(ui, room, UI_ROW - 1), tabs + first, used);
        clicked = in_row >= 0 ? first + in_row : clicked;
    }
    ui->group = NULL;
    rect_cut_top(room, ui_units(ui, 1));
    text_format(text, SETTING_TEXT_BYTES, "%s", clicked >= 0 ? tabs[clicked].label : "");
    return clicked >= 0;
}

static bool text_control(Ui *ui, Rect *room, const Setting *setting, const void *values, char *text) {
    Rect row = ui_row(ui, room, FIELD_HEIGHT + 1);
    bool is_colour = setting->type == SETTING_COLOUR;
    if (is_colour &&
        ui_button(
            ui, rect_cut_right(&row, row.height),
            (Control){.label = setting->name, .tip = "the next colour", .text = setting->label, .icon = ICON_NEXT}))
        return setting_step(setting, values, 1, text);
    rect_cut_right(&row, is_colour ? ui_units(ui, 2) : 0);
    Rect field = rect_cut_right(&row, is_colour ? ui_units(ui, FIELD_WIDTH) : row.width * 3 / 5);
    if (is_colour && setting_number(setting, values) != COLOUR_OF_THEME)
        ui_edged_box(ui, rect_centred(rect_cut_right(&row, ui_units(ui, 14)), ui_units(ui, 10), ui_units(ui, 10)), 5,
                     colour_hex((uint32_t)setting_number(setting, values)), ui->palette.dim);
    ui_text(ui, row, ALIGN_LEFT, ui->palette.text, setting->label);
    return ui_text_field(ui, field, (Control){.label = setting->label, .tip = setting->help},
                         setting_format(setting, values, text)) &&
           text_format(text, SETTING_TEXT_BYTES, "%s", text_trim(ui->typed));
}

Adjustment value_control(Ui *ui, Rect *room, const Setting *setting, const void *values, char *text) {
    double value = setting_number(setting, values);
    uint32_t scope = ui->scope;
    bool changed;
    if (setting->type == SETTING_NUMBER || setting->type == SETTING_WHOLE)
        return number_control(ui, room, setting, value, text);
    ui_scope(ui, setting->name);
    if (setting->type == SETTING_SWITCH)
        changed = ui_switch(ui, ui_row(ui, room, FIELD_HEIGHT - 1),
                            (Control){.label = setting->label, .tip = setting->help, .is_chosen = value != 0}) &&
                  setting_step(setting, values, 1, text);
    else if (setting->type == SETTING_CHOICE)
        changed = choice_control(ui, room, setting, (int)value, text);
    else
        changed = text_control(ui, room, setting, values, text);
    ui->scope = scope;
    return (Adjustment){changed, changed, changed};
}

void setting_control(const Builder *builder, Rect *room, const SettingEntry *entry) {
    const Setting *setting = &entry->setting;
    char text[SETTING_TEXT_BYTES];
    Adjustment adjustment =
        value_control(builder->ui, room, setting, settings_values(builder->model->settings, entry), text);
    /* What starts a world again, or moves the controls themselves, waits for the end of the drag. */
    bool waits = setting->restarts || (entry->kind != SETTING_RULE && setting->to == 0);
    if (entry->kind == SETTING_RULE && (waits ? adjustment.finished : adjustment.began))
        request_mark(builder->requests, builder->model);
    if (waits ? adjustment.finished : adjustment.changed)
        request_set(builder->requests, setting->name, text);
}

void setting_switch(const Builder *builder, Rect rect, const char *name) {
    const Setting *setting = &settings_named(name)->setting;
    bool is_on = model_setting(builder->model, name) != 0;
    if (ui_switch(builder->ui, rect, (Control){.label = setting->label, .tip = setting->help, .is_chosen = is_on}))
        request_set(builder->requests, name, is_on ? "off" : "on");
}

void readout(const Ui *ui, Rect *room, const char *name, double value, const char *unit) {
    char text[2 * NUMBER_BYTES];
    Rect row = rect_cut_top(room, ui_units(ui, TEXT_LINE_UNITS + 1));
    number_show(text, value, 4);
    text_append(text, sizeof text, "%s%s", *unit ? " " : "", unit);
    ui_text(ui, row, ALIGN_LEFT, ui->palette.dim, name);
    ui_text(ui, row, ALIGN_RIGHT, ui->palette.text, text);
}
