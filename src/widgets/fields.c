#include "widgets/fields.h"

#include "base/utf8.h"
#include "formats/scanner.h"

#include <string.h>

enum { KNOB = 4, DRAG_SLOP = 3 }; /* units */

static void draw_slider(const Ui *ui, Rect rect, const Control *control, Touch touch, double part) {
    const Palette *palette = &ui->palette;
    Rect track = rect_centred(rect, rect.width - ui_units(ui, 2), ui_units(ui, 3));
    Vec2 knob = {rect.left + ui_units(ui, KNOB) + part * (rect.width - ui_units(ui, 2 * KNOB)), rect_middle(track).y};
    ui_draw_focus(ui, rect, touch);
    ui_box(ui, track, 2, palette->control);
    if (control->is_disabled)
        return;
    ui_box(ui, rect_cut_left(&track, (int)knob.x - track.left), 2, palette->cool);
    draw_disc(ui->pen.list, knob, (touch.is_hovered || touch.is_held ? KNOB + 0.6 : KNOB) * ui->pen.scale,
              palette->text);
}

Adjustment ui_slider(Ui *ui, Rect rect, Control control, double *part, double step) {
    char text[NUMBER_BYTES];
    control.role = ROLE_SLIDER;
    Touch touch = ui_touch(ui, rect, &control);
    bool waits = ui->by_finger && ui->swipe == SWIPE_NONE && !touch.ended; /* the finger may mean to scroll */
    bool is_pointed = (touch.began || touch.moved || touch.ended) && !waits, begins = is_pointed && !ui->has_dragged;
    ui->has_dragged |= is_pointed;
    if (is_pointed || (touch.is_held && !waits))
        *part = (ui->pointer.x - rect.left - ui_units(ui, KNOB)) / greater(rect.width - ui_units(ui, 2 * KNOB), 1);
    int keyed = !touch.is_focused || control.is_disabled ? 0
                : ui_take_key(ui, KEY_RIGHT)             ? 1
                                                         : -ui_take_key(ui, KEY_LEFT);
    *part = clamp(*part + keyed * step, 0, 1);
    if (ui_draws(ui)) {
        draw_slider(ui, rect, &control, touch, *part);
        ui_note_value(ui, text_format(text, sizeof text, "%.0f", 100 * *part));
    }
    return (Adjustment){begins || keyed, is_pointed || keyed, touch.ended || keyed};
}

static void begin_typing(Ui *ui, WidgetId id, const char *text) {
    ui->typing = id;
    ui->typed_is_selected = true;
    text_format(ui->typed, sizeof ui->typed, "%s", text);
}

/* A field of the system's own, laid over ours, gives all of its text at each change. */
static void take_whole_text(Ui *ui, WidgetId id) {
    if (!event_is_control(ui->event, id, CONTROL_TYPE))
        return;
    begin_typing(ui, id, ui->event->widget.text);
    ui->typed_is_selected = false;
    ui->event = NULL;
}

/* Takes the event of a field that is being typed in. Returns true if that ends with a new text. */
static bool take_typing(Ui *ui, Rect rect) {
    const InputEvent *event = ui->this_event;
    bool leaves = event_is_key(event, '\t') ||
                  (event && event->kind == EVENT_CONTROL && event->widget.id != ui->typing) ||
                  (event && event->kind == EVENT_POINTER_DOWN && !rect_holds(rect, event->pointer.at));
    if (leaves || ui_take_key(ui, '\r') || ui_take_key(ui, KEY_ESCAPE)) {
        ui->typing = 0;
        return !event_is_key(event, KEY_ESCAPE) && !ui->typed_is_selected;
    }
    bool adds = event && (event->kind == EVENT_TEXT || event->kind == EVENT_PASTE);
    if (!adds && (!event || event->kind != EVENT_KEY_DOWN))
        return false;
    bool erases = event_is_key(event, '\b') || event_is_key(event, KEY_DELETE), changes = erases || adds;
    size_t length = ui->typed_is_selected && changes ? 0 : strlen(ui->typed);
    ui->typed[erases && length > 0 ? utf8_whole_length(ui->typed, length - 1) : length] = '\0';
    if (adds)
        text_append(ui->typed, sizeof ui->typed, "%.*s", (int)strcspn(event->text, "\r\n\t"), event->text);
    ui->typed_is_selected &= !changes && !event_is_key(event, KEY_RIGHT) && !event_is_key(event, KEY_END);
    ui->event = NULL; /* no key reaches anything else meanwhile */
    return false;
}

static void draw_field(const Ui *ui, Rect rect, Touch touch, const char *text, const char *unit) {
    const Palette *palette = &ui->palette;
    bool typing = ui->typing == touch.id;
    int scale = ui->pen.scale;
    ui_draw_focus(ui, rect, touch);
    ui_box(ui, rect, 2, typing ? palette->accent : touch.is_hovered || touch.is_held ? palette->dim : palette->control);
    ui_box(ui, rect_inset(rect, (scale + 1) / 2, (scale + 1) / 2), 2, palette->background);
    rect = rect_inset(rect, ui_units(ui, 3), ui_units(ui, 1));
    if (!typing) {
        int unit_width = unit ? text_width(ui->pen, unit) + ui_units(ui, 2) : 0;
        if (unit && text_width(ui->pen, text) + unit_width <= rect.width + scale)
            ui_text(ui, rect_cut_right(&rect, unit_width), ALIGN_RIGHT, palette->dim, unit);
        ui_text(ui, rect, ALIGN_RIGHT, palette->text, text);
        return;
    }
    ui_box(ui, rect_inset(rect_cut_right(&rect, scale), 0, scale), 0, palette->accent);
    rect.width -= scale;
    for (text = ui->typed; *text && text_width(ui->pen, text) > rect.width;)
        utf8_next(&text);
    int width = text_width(ui->pen, text);
    if (ui->typed_is_selected)
        ui_box(ui, (Rect){rect_right(rect) - width, rect.top, width + scale, rect.height}, 0,
               colour_faded(palette->cool, 0.4));
    ui_text(ui, rect, ALIGN_RIGHT, palette->text, text);
}

bool ui_text_field(Ui *ui, Rect rect, Control control, const char *text) {
    control.role = ROLE_TEXT;
    Touch touch = ui_touch(ui, rect, &control);
    ui_note_value(ui, text);
    take_whole_text(ui, touch.id);
    bool is_typed = ui->typing == touch.id && take_typing(ui, rect);
    if (touch.clicked && ui->typing != touch.id)
        begin_typing(ui, touch.id, text);
    if (ui_draws(ui))
        draw_field(ui, rect, touch, text, NULL);
    return is_typed;
}

/* With the focus on a number, its first digit begins the typing. */
static bool takes_first_digit(Ui *ui, WidgetId id) {
    for (const char *digit = "0123456789-."; *digit && ui->event && !ui->event->control && !ui->event->shift; digit++) {
        if (ui_take_key(ui, (uint32_t)*digit)) {
            begin_typing(ui, id, (char[]){*digit, '\0'});
            ui->typed_is_selected = false;
            return true;
        }
    }
    return false;
}

static Adjustment drag_number(Ui *ui, Touch touch, const NumberField *field, double *value) {
    double units = (ui->pointer.x - ui->pressed_at.x) / ui->pen.scale;
    bool began = touch.moved && !ui->has_dragged && fabs(units) > DRAG_SLOP;
    ui->pressed_value = touch.began ? *value : ui->pressed_value;
    ui->has_dragged |= began;
    if (!ui->has_dragged || !(touch.is_held || touch.ended))
        return (Adjustment){0};
    double grain = greater(pow(10, floor(log10(field->step))), field->range.whole);
    double grains = round((ui->pressed_value + units * field->step) / grain);
    *value = clamp(grain < 1 ? grains / round(1 / grain) : grains * grain, field->range.low, field->range.high);
    return (Adjustment){began, touch.moved || touch.ended, touch.ended};
}

Adjustment ui_number(Ui *ui, Rect rect, Control control, const NumberField *field, double *value) {
    char text[NUMBER_BYTES];
    control.role = field->range.low < 0 ? ROLE_SIGNED : ROLE_NUMBER;
    Touch touch = ui_touch(ui, rect, &control);
    Adjustment adjustment = {0};
    if (ui_draws(ui))
        ui_note_value(ui, number_show(text, *value, 6));
    take_whole_text(ui, touch.id);
    if (ui->typing == touch.id) {
        double typed = 0;
        bool good = take_typing(ui, rect) && number_parse(text_trim(ui->typed), &field->range, &typed, &ui->complaint);
        *value = good ? typed : *value;
        adjustment = (Adjustment){good, good, good};
    } else if (!touch.is_focused || !takes_first_digit(ui, touch.id)) {
        adjustment = drag_number(ui, touch, field, value);
        if (touch.clicked && !adjustment.finished)
            begin_typing(ui, touch.id, number_show(text, *value, 6));
    }
    if (ui_draws(ui))
        draw_field(ui, rect, touch, field->zero && *value == 0 ? field->zero : number_show(text, *value, 3),
                   field->zero && *value == 0 ? NULL : field->unit);
    return adjustment;
}
