#include "widgets/widgets.h"

#include "base/utf8.h"
#include "formats/number.h"
#include "formats/scanner.h"

#include <string.h>

static const char *text_of(const Control *control) {
    return control->text ? control->text : control->label;
}

enum { ICON_ROOM = 13, BUTTON_PAD = 6 }; /* units */
#define SMALL 0.8                        /* of the usual size: keys, and the words under an icon */

static Colour ground_of(const Ui *ui, const Control *control, Touch touch) {
    const Palette *palette = &ui->palette;
    Colour ground = control->is_chosen ? palette->accent : control->is_flat ? palette->panel : palette->control;
    if (control->refusal)
        return colour_mix(ground, palette->panel, 0.55);
    return colour_mix(ground, palette->text, touch.is_held && touch.is_hovered ? 0.25 : touch.is_hovered ? 0.13 : 0);
}

static int key_width(const Ui *ui, const Control *control) {
    return control->shows_key && control->key && *control->key && !ui->display.has_fingers
               ? text_width(pen_styled(ui->pen, SMALL, TYPE_PLAIN), control->key) + ui_units(ui, UI_GAP)
               : 0;
}

static int label_width(const Ui *ui, const Control *control) {
    return text_width(ui->pen, text_of(control)) + key_width(ui, control) +
           (control->icon ? ui_units(ui, ICON_ROOM) : 0);
}

int ui_button_width(const Ui *ui, Control control) {
    int least = ui_row_height(ui, UI_ROW + 2);
    return control.icon && control.words != WORDS_BESIDE
               ? least
               : int_greater(label_width(ui, &control) + ui_units(ui, 2 * BUTTON_PAD), least);
}

/* The key goes at the right, if there is room for it beside the label. */
static void draw_label(const Ui *ui, Rect rect, const Control *control, Align align, Colour ink, Colour faint) {
    int width = label_width(ui, control);
    if (align == ALIGN_MIDDLE && width < rect.width)
        rect = rect_centred(rect, width, rect.height);
    if (key_width(ui, control) > 0 && width <= rect.width) {
        Ui small = ui_styled(ui, SMALL, TYPE_PLAIN);
        ui_text(&small, rect, ALIGN_RIGHT, faint, control->key);
        align = ALIGN_LEFT;
    }
    if (control->icon) {
        ui_icon(ui, rect_cut_left(&rect, ui_units(ui, ICON_ROOM - UI_GAP)), control->icon, ink);
        rect_cut_left(&rect, ui_units(ui, ICON_ROOM) - ui_units(ui, ICON_ROOM - UI_GAP));
    }
    ui_text(ui, rect, align, ink, text_of(control));
}

static void draw_button(const Ui *ui, Rect rect, const Control *control, Touch touch, Align align) {
    const Palette *palette = &ui->palette;
    Colour ground = ground_of(ui, control, touch);
    Colour ink = control->is_chosen                      ? palette->panel
                 : control->is_flat && !touch.is_hovered ? colour_mix(palette->text, palette->dim, 0.45)
                                                         : palette->text;
    ink = control->refusal ? colour_mix(ink, ground, 0.6) : ink;
    ui_draw_focus(ui, rect, touch);
    if (!control->is_flat || control->is_chosen || touch.is_hovered)
        ui_box(ui, rect, UI_CORNER, ground);
    if (control->icon && control->words == WORDS_BELOW) {
        Ui small = ui_styled(ui, SMALL, TYPE_PLAIN);
        rect = rect_centred(rect, rect.width, ui_units(ui, 12) + pen_line(small.pen));
        ui_icon(ui, rect_cut_top(&rect, ui_units(ui, 12)), control->icon, ink);
        ui_text(&small, rect_inset(rect, ui_units(ui, 1), 0), ALIGN_MIDDLE, ink, text_of(control));
    } else if (control->icon && control->words == WORDS_HIDDEN) {
        ui_icon(ui, rect, control->icon, ink);
    } else {
        int inset =
            int_clamp((rect.width - label_width(ui, control)) / 2, ui_units(ui, 1), ui_units(ui, BUTTON_PAD - 1));
        draw_label(ui, rect_inset(rect, inset, 0), control, align, ink, colour_mix(ink, ground, 0.35));
    }
}

bool ui_button(Ui *ui, Rect rect, Control control) {
    Touch touch = ui_touch(ui, rect, &control);
    if (ui_draws(ui))
        draw_button(ui, rect, &control, touch, control.words == WORDS_BESIDE ? ALIGN_LEFT : ALIGN_MIDDLE);
    return touch.clicked;
}

bool ui_switch(Ui *ui, Rect rect, Control control) {
    const Palette *palette = &ui->palette;
    control.role = ROLE_SWITCH;
    Touch touch = ui_touch(ui, rect, &control);
    if (!ui_draws(ui))
        return touch.clicked;
    ui_draw_focus(ui, rect, touch);
    Rect track = rect_centred(rect_cut_left(&rect, ui_units(ui, 17)), ui_units(ui, 17), ui_units(ui, 10));
    Colour ground = control.is_chosen ? palette->good : colour_mix(palette->control, palette->dim, 0.15);
    ui_box(ui, track, 5, colour_mix(ground, palette->text, touch.is_hovered ? 0.2 : 0));
    Vec2 knob = vec2_add(rect_middle(track), (Vec2){(control.is_chosen ? 3.5 : -3.5) * ui->pen.scale, 0});
    draw_disc(ui->pen.list, knob, 3.6 * ui->pen.scale, control.is_chosen ? palette->panel : palette->dim);
    rect_cut_left(&rect, ui_units(ui, 4));
    draw_label(ui, rect, &control, ALIGN_LEFT, palette->text, palette->dim);
    return touch.clicked;
}

int ui_chip_width(const Ui *ui, Control control) {
    return int_greater(label_width(ui, &control) + ui_units(ui, 2 * BUTTON_PAD - 2), display_least_target(ui->display));
}

bool ui_chip(Ui *ui, Rect rect, Control control) {
    const Palette *palette = &ui->palette;
    control.role = ROLE_SWITCH;
    Touch touch = ui_touch(ui, rect, &control);
    if (!ui_draws(ui))
        return touch.clicked;
    Colour ground = colour_mix(palette->panel, palette->good, control.is_chosen ? 0.22 : 0);
    Colour ink = control.is_chosen ? colour_mix(palette->good, palette->text, 0.3) : palette->dim;
    Rect pill = rect_centred(rect, rect.width, ui_units(ui, 15));
    ui_draw_focus(ui, pill, touch);
    ui_edged_box(ui, pill, 7, colour_mix(ground, palette->text, touch.is_hovered ? 0.1 : 0),
                 control.is_chosen ? palette->good : colour_mix(palette->control, palette->border, 0.4));
    draw_label(ui, pill, &control, ALIGN_MIDDLE, ink, colour_mix(ink, ground, 0.3));
    return touch.clicked;
}

int ui_tabs(Ui *ui, Rect rect, const Control *tabs, int count) {
    int gap = ui_units(ui, 2), total = 0, clicked = -1;
    for (int i = 0; i < count; i++)
        total += ui_button_width(ui, tabs[i]);
    int spare = rect.width - total - gap * (count - 1);
    for (int i = 0; i < count; i++) {
        int width = ui_button_width(ui, tabs[i]) + spare * (i + 1) / count - spare * i / count;
        width = spare < 0 && ui->display.has_fingers ? (rect.width + gap) / (count - i) - gap : width;
        clicked = ui_button(ui, rect_cut_left(&rect, width), tabs[i]) ? i : clicked;
        rect_cut_left(&rect, gap);
    }
    return clicked;
}

enum { KNOB = 4, DRAG_SLOP = 3 }; /* units */

static void draw_slider(const Ui *ui, Rect rect, const Control *control, Touch touch, double part) {
    const Palette *palette = &ui->palette;
    if (control->is_flat) /* the rest of it is under its label */
        rect = rect_cut_bottom(&rect, int_greater(rect.height / 2, ui_units(ui, 2 * KNOB)));
    Rect track = rect_centred(rect, rect.width - ui_units(ui, 2), ui_units(ui, 2));
    Vec2 knob = {rect.left + ui_units(ui, KNOB) + part * (rect.width - ui_units(ui, 2 * KNOB)), rect_middle(track).y};
    ui_draw_focus(ui, rect, touch);
    ui_box(ui, track, 1, palette->control);
    if (control->refusal)
        return;
    ui_box(ui, rect_cut_left(&track, (int)knob.x - track.left), 1, palette->cool);
    draw_disc(ui->pen.list, knob, (touch.is_hovered || touch.is_held ? KNOB : KNOB - 0.6) * ui->pen.scale,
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
    int keyed = !touch.is_focused || control.refusal ? 0 : ui_take_key(ui, KEY_RIGHT) ? 1 : -ui_take_key(ui, KEY_LEFT);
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
    int scale = ui_units(ui, 1);
    rect = rect_centred(rect, rect.width, (int)lesser(rect.height, ui_units(ui, UI_ROW + 1)));
    ui_draw_focus(ui, rect, touch);
    ui_edged_box(ui, rect, UI_CORNER - 1,
                 colour_mix(palette->panel, colour_hex(colour_is_light(palette->panel) ? 0xFFFFFF : 0), 0.5),
                 typing                              ? palette->accent
                 : touch.is_hovered || touch.is_held ? palette->dim
                                                     : palette->control);
    rect = rect_inset(rect, ui_units(ui, 3), ui_units(ui, 2));
    if (!typing) {
        int unit_width = unit ? text_width(ui->pen, unit) + ui_units(ui, 2) : 0;
        if (unit && text_width(ui->pen, text) + unit_width <= rect.width)
            ui_text(ui, rect_cut_right(&rect, unit_width), ALIGN_RIGHT, palette->dim, unit);
        ui_text(ui, rect, ALIGN_RIGHT, palette->text, text);
        return;
    }
    ui_box(ui, rect_cut_right(&rect, (scale + 1) / 2), 0, palette->accent);
    rect.width -= scale / 2;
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
    if (ui_draws(ui) && control.is_flat && ui->typing != touch.id)
        draw_button(ui, rect, &(Control){.label = text, .is_flat = true}, touch, ALIGN_LEFT);
    else if (ui_draws(ui))
        draw_field(ui, rect, touch, text, NULL);
    return is_typed;
}

void ui_begin_typing(Ui *ui, const char *label, const char *text) {
    begin_typing(ui, ui_id(ui, label), text);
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

enum { NOTCH = 24 }; /* units */

static void set_clip(Ui *ui, Rect clip) {
    ui->clip = clip;
    if (ui_draws(ui)) {
        ui->pen.list->first_row = int_clamp(clip.top, 0, ui->whole.height);
        ui->pen.list->end_row = int_clamp(rect_bottom(clip), 0, ui->whole.height);
    }
}

static int farthest(Rect view, const Scroll *scroll) {
    return scroll->height > view.height ? scroll->height - view.height : 0;
}

/* A finger that moves up or down takes the page with it, whatever it came down on. */
static void follow_swipe(Ui *ui, Rect view, Scroll *scroll) {
    if (!ui->event || ui->event->kind != EVENT_POINTER_MOVE || ui->swipe != SWIPE_UPRIGHT || !ui->by_finger ||
        !ui->is_enabled || !rect_holds(view, ui->finger_from))
        return;
    scroll->offset += (int)(round(ui->last_pointer.y) - round(ui->pointer.y));
    ui->pressed = 0;
    ui->event = NULL;
}

Rect ui_scroll_begin(Ui *ui, Rect view, Scroll *scroll) {
    set_clip(ui, view);
    follow_swipe(ui, view, scroll);
    scroll->offset = int_clamp(scroll->offset, 0, farthest(view, scroll));
    Rect room = rect_inset(view, ui_units(ui, UI_PAD), ui_units(ui, UI_GAP));
    room.top -= scroll->offset;
    return room;
}

void ui_scroll_to(Rect view, Scroll *scroll, Rect row) {
    scroll->offset +=
        int_clamp(0, rect_bottom(row) + row.height / 2 - rect_bottom(view), row.top - row.height / 2 - view.top);
}

static void follow_focus(Ui *ui, Rect view, Scroll *scroll, int first_row, int last_row) {
    for (size_t i = 0; ui->focus_has_moved && i < ui->places.count; i++) {
        Rect rect = ui->places.items[i].rect;
        bool is_ours =
            rect.left >= view.left && rect.left < rect_right(view) && rect.top >= first_row && rect.top < last_row;
        if (ui->places.items[i].id == ui->focused && is_ours) {
            ui_scroll_to(view, scroll, rect);
            ui->focus_has_moved = false;
        }
    }
}

void ui_scroll_end(Ui *ui, Rect view, Scroll *scroll, Rect rest) {
    int first_row = view.top - scroll->offset;
    scroll->height = rest.top - first_row;
    follow_focus(ui, view, scroll, first_row, rest.top);
    if (farthest(view, scroll) > 0) {
        Rect bar = view;
        bar = rect_cut_right(&bar, ui_units(ui, UI_PAD));
        Touch touch =
            ui->by_finger || ui->display.has_fingers ? (Touch){0} : ui_touch(ui, bar, &(Control){.label = "Scroll"});
        ui->pressed_value = touch.began ? scroll->offset : ui->pressed_value;
        if (touch.moved)
            scroll->offset =
                (int)(ui->pressed_value + (ui->pointer.y - ui->pressed_at.y) * scroll->height / view.height);
        if (touch.is_focused)
            scroll->offset += ui_units(ui, NOTCH) * (ui_take_key(ui, KEY_DOWN) ? 1 : -ui_take_key(ui, KEY_UP));
        if (ui->event && ui->event->kind == EVENT_WHEEL && ui_is_over(ui, view))
            scroll->offset -= (int)(ui->event->notches * ui_units(ui, NOTCH));
        scroll->offset = int_clamp(scroll->offset, 0, farthest(view, scroll));
        Rect thumb = {bar.left + ui_units(ui, 2),
                      view.top + (int)((double)view.height * scroll->offset / scroll->height), ui_units(ui, 2),
                      (int)((double)view.height * view.height / scroll->height)};
        ui_box(ui, thumb, 1,
               touch.is_hovered || touch.is_held || touch.is_focused ? ui->palette.text : ui->palette.border);
    }
    set_clip(ui, ui->whole);
}

Rect ui_popup_begin(Ui *ui, Rect card, Scroll *scroll) {
    ui_card(ui, card);
    return ui_scroll_begin(ui, rect_inset(card, 0, ui_units(ui, 2)), scroll);
}

void ui_popup_end(Ui *ui, Rect card, Scroll *scroll, Rect rest) {
    ui_scroll_end(ui, rect_inset(card, 0, ui_units(ui, 2)), scroll, rest);
    ui_block(ui, card);
}

int ui_popup_height(const Ui *ui, const Scroll *scroll) {
    return scroll->height + 2 * ui_units(ui, 2) + ui_units(ui, 1);
}

Rect ui_row(const Ui *ui, Rect *room, int units) {
    Rect row = rect_cut_top(room, ui_row_height(ui, units));
    rect_cut_top(room, ui_units(ui, 2));
    return row;
}

void ui_heading(const Ui *ui, Rect *room, const char *text) {
    Ui bold = ui_styled(ui, 1, TYPE_BOLD);
    ui_text(&bold, rect_cut_top(room, ui_units(ui, TEXT_LINE_UNITS + 4)), ALIGN_LEFT, ui->palette.text, text);
}

enum { NAMES = 40, COLUMN = 34 }; /* units */

int ui_table_columns_within(const Ui *ui, int width) {
    return int_clamp((width - ui_units(ui, NAMES)) / ui_units(ui, COLUMN), 2, TABLE_COLUMNS);
}

int ui_table_height(const Ui *ui, int rows) {
    return (rows + 1) * pen_line(ui->pen);
}

/* With as many digits as fit, clear of the cell before. */
static void draw_cell(const Ui *ui, Rect cell, Colour colour, double value) {
    char text[NUMBER_BYTES];
    int digits = 4;
    while (text_width(ui->pen, number_show(text, value, digits)) > cell.width - ui_units(ui, 2) && digits > 1)
        digits--;
    ui_text(ui, cell, ALIGN_RIGHT, colour, text);
}

/* What is far smaller than the rest of its row is only the rounding of terms that cancel. */
static double cell_value(const Table *table, int row, int column) {
    const double *values = table->rows[row].values;
    for (int i = 0; i < table->column_count; i++)
        if (fabs(values[column]) < table->rounding * fabs(values[i]))
            return 0;
    return values[column];
}

void ui_table(const Ui *ui, Rect rect, const Table *table) {
    const Palette *palette = &ui->palette;
    for (int row = -1; row < table->row_count; row++) {
        Rect line = rect_cut_top(&rect, pen_line(ui->pen));
        if (row % 2 == 0)
            ui_box(ui, rect_inset(line, -ui_units(ui, 2), 0), 2, colour_faded(palette->control, 0.45));
        ui_text(ui, rect_cut_left(&line, ui_units(ui, NAMES)), ALIGN_LEFT, row < 0 ? palette->text : palette->dim,
                row < 0 ? table->title : table->rows[row].name);
        for (int i = 0; i < table->column_count; i++) {
            Rect cell = rect_column(line, i, table->column_count, ui_units(ui, 2));
            if (row < 0)
                ui_text(ui, cell, ALIGN_RIGHT, palette->dim, table->headings[i]);
            else if (!isnan(table->rows[row].values[i]))
                draw_cell(ui, cell, i + 1 == table->column_count ? palette->accent : palette->text,
                          cell_value(table, row, i));
        }
    }
}
