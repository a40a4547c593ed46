#include "widgets/widgets.h"

#include "formats/number.h"
#include "formats/scanner.h"
#include "widgets/typing.h"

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
    control.role = ROLE_SLIDER;
    Touch touch = ui_touch(ui, rect, &control);
    bool waits = ui->by_finger && ui->swipe == SWIPE_NONE && !touch.ended; /* the finger may mean to scroll */
    bool is_pointed = (touch.began || touch.moved || touch.ended) && !waits, begins = is_pointed && !ui->has_dragged;
    ui->has_dragged |= is_pointed;
    if (is_pointed || (touch.is_held && !waits))
        *part = (ui->pointer.x - rect.left - ui_units(ui, KNOB)) / greater(rect.width - ui_units(ui, 2 * KNOB), 1);
    int keyed = !touch.is_focused || control.refusal ? 0 : ui_take_key(ui, KEY_RIGHT) ? 1 : -ui_take_key(ui, KEY_LEFT);
    *part = clamp(*part + keyed * step, 0, 1);
    if (ui->is_enabled)
        ui->places.items[ui->places.count - 1].part = *part;
    if (ui_draws(ui))
        draw_slider(ui, rect, &control, touch, *part);
    return (Adjustment){begins || keyed, is_pointed || keyed, touch.ended || keyed};
}

enum { FIELD_PAD = 3 }; /* units */

static TextBox line_box(const Ui *ui, Rect rect) {
    return (TextBox){rect_inset(rect, ui_units(ui, FIELD_PAD), 0), false};
}

static TextBox area_box(const Ui *ui, Rect rect) {
    return (TextBox){rect_inset(rect, ui_units(ui, FIELD_PAD + 1), ui_units(ui, FIELD_PAD)), true};
}

/* A field of the system's own, laid over ours, may be typed in without a click. */
static bool is_typed_from_outside(const Ui *ui, WidgetId id) {
    return ui->typing != id && event_is_control(ui->event, id, CONTROL_TYPE);
}

/* Returns true if the typing ends with a new text. */
static bool take_line(Ui *ui, Rect rect, Touch touch) {
    Typing typing = typing_take(ui, line_box(ui, rect), touch);
    return typing.ended && !typing.is_dropped && ui->is_edited;
}

static void draw_field_ground(const Ui *ui, Rect rect, Touch touch) {
    const Palette *palette = &ui->palette;
    ui_draw_focus(ui, rect, touch);
    ui_edged_box(ui, rect, UI_CORNER - 1,
                 colour_mix(palette->panel, colour_hex(colour_is_light(palette->panel) ? 0xFFFFFF : 0), 0.5),
                 ui->typing == touch.id              ? palette->accent
                 : touch.is_hovered || touch.is_held ? palette->dim
                                                     : palette->control);
}

static void show_field(Ui *ui, Rect rect, Touch touch, const char *text, const char *unit) {
    rect = rect_centred(rect, rect.width, (int)lesser(rect.height, ui_units(ui, UI_ROW + 1)));
    draw_field_ground(ui, rect, touch);
    TextBox box = line_box(ui, rect);
    if (ui->typing == touch.id) {
        typing_show(ui, box);
        return;
    }
    int unit_width = unit ? text_width(ui->pen, unit) + ui_units(ui, 2) : 0;
    if (unit && text_width(ui->pen, text) + unit_width <= box.room.width)
        ui_text(ui, rect_cut_right(&box.room, unit_width), ALIGN_RIGHT, ui->palette.dim, unit);
    ui_text(ui, box.room, ALIGN_RIGHT, ui->palette.text, text);
}

bool ui_text_field(Ui *ui, Rect rect, Control control, const char *text) {
    control.role = ROLE_TEXT;
    Touch touch = ui_touch(ui, rect, &control);
    ui_note_value(ui, text);
    if (is_typed_from_outside(ui, touch.id))
        typing_begin(ui, touch.id, text, SETTING_TEXT_BYTES);
    bool is_typed = ui->typing == touch.id && take_line(ui, rect, touch);
    if (touch.clicked && ui->typing != touch.id)
        typing_begin(ui, touch.id, text, SETTING_TEXT_BYTES);
    bool is_plain = control.is_flat && ui->typing != touch.id;
    if (ui_draws(ui) && is_plain)
        draw_button(ui, rect, &(Control){.label = text, .is_flat = true}, touch, ALIGN_LEFT);
    else if (!ui->this_event && !is_plain)
        show_field(ui, rect, touch, text, NULL);
    return is_typed;
}

void ui_begin_typing(Ui *ui, const char *label, const char *text) {
    typing_begin(ui, ui_id(ui, label), text, SETTING_TEXT_BYTES);
}

int ui_text_area_height(const Ui *ui, int width, const char *name, const char *text, int least_lines) {
    Rect room = area_box(ui, (Rect){.width = width}).room;
    int height = ui_paragraph_height(ui, room.width, ui->typing == ui_id(ui, name) ? ui->typed : text);
    height = int_greater(height, int_greater(least_lines, 1) * pen_line(ui->pen)) + 2 * room.top;
    return int_greater(height, display_least_target(ui->display));
}

/* What a box is too low for is left out. */
static void draw_resting_area(const Ui *ui, Rect room, Colour colour, const char *text) {
    while (*text && room.height >= pen_line(ui->pen)) {
        char line[UI_LINE_BYTES];
        text = text_wrap(ui->pen, text, room.width, line, sizeof line);
        text_draw(ui->pen, room.left, rect_cut_top(&room, pen_line(ui->pen)).top, colour, line);
    }
}

static void show_area(Ui *ui, Rect rect, Touch touch, const char *hint, const char *text) {
    TextBox box = area_box(ui, rect);
    bool is_typing = ui->typing == touch.id, is_empty = !*(is_typing ? ui->typed : text);
    ui_note_value(ui, text);
    draw_field_ground(ui, rect, touch);
    if (ui_draws(ui) && is_empty && hint)
        draw_resting_area(ui, box.room, ui->palette.dim, hint);
    if (is_typing)
        typing_show(ui, box);
    else if (ui_draws(ui))
        draw_resting_area(ui, box.room, ui->palette.text, text);
}

static void begin_area(Ui *ui, WidgetId id, const char *text, size_t size) {
    typing_begin(ui, id, text, size);
    typing_go_to_end(ui);
    ui->entered = id;
}

/* The press itself does not begin the typing, as a field later in the pass may have yet to hand in its text. */
bool ui_text_area(Ui *ui, Rect rect, const char *name, const char *hint, const char *text, char *typed, size_t size) {
    WidgetId id = ui_id(ui, name);
    if (ui->is_enabled && ui->focused == id && ui->entered != id && !ui->typing)
        begin_area(ui, id, text, size);
    Touch touch = ui_touch(ui, rect, &(Control){name, *text ? NULL : hint, .role = ROLE_AREA});
    bool is_dragged = touch.moved && (!ui->by_finger || ui->swipe == SWIPE_ACROSS);
    bool is_by_key = touch.clicked && !touch.ended;
    if (ui->typing != id && (touch.clicked || is_dragged || is_typed_from_outside(ui, id)))
        begin_area(ui, id, text, size);
    bool changed = ui->typing == id && !is_by_key && typing_take(ui, area_box(ui, rect), touch).changed;
    if (changed)
        text_format(typed, size, "%s", ui->typed);
    if (!ui->this_event)
        show_area(ui, rect, touch, hint, text);
    return changed;
}

/* With the focus on a number, its first digit begins the typing. */
static bool takes_first_digit(Ui *ui, WidgetId id) {
    for (const char *digit = "0123456789-.,"; *digit && ui->event && !ui->event->control && !ui->event->shift;
         digit++) {
        if (ui_take_key(ui, (uint32_t)*digit)) {
            typing_begin(ui, id, (char[]){*digit, '\0'}, SETTING_TEXT_BYTES);
            typing_go_to_end(ui);
            ui->is_edited = true;
            return true;
        }
    }
    return false;
}

/* Its own unit may be typed after a number. */
static char *without_unit(char *text, const char *unit) {
    size_t length = strlen(text = text_trim(text)), ending = unit ? strlen(unit) : 0;
    if (ending > 0 && length > ending && strcmp(text + length - ending, unit) == 0)
        text[length - ending] = '\0';
    return text_trim(text);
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
    if (is_typed_from_outside(ui, touch.id))
        typing_begin(ui, touch.id, "", SETTING_TEXT_BYTES);
    if (ui->typing == touch.id) {
        double typed = 0;
        bool good = take_line(ui, rect, touch) &&
                    number_parse(without_unit(ui->typed, field->unit), &field->range, &typed, &ui->complaint);
        *value = good ? typed : *value;
        adjustment = (Adjustment){good, good, good};
    } else if (!touch.is_focused || !takes_first_digit(ui, touch.id)) {
        adjustment = drag_number(ui, touch, field, value);
        if (touch.clicked && !adjustment.finished)
            typing_begin(ui, touch.id, number_show(text, *value, 6), SETTING_TEXT_BYTES);
    }
    if (ui_draws(ui) || (!ui->this_event && ui->typing == touch.id))
        show_field(ui, rect, touch,
                   field->zero && *value == 0 ? field->zero : number_show(text, *value, int_greater(field->digits, 3)),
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

/* `rows` is where all of them are, in view or not. */
static void follow_keyboard(Ui *ui, Rect view, Scroll *scroll, Rect rows) {
    Rect caret = ui->moved_caret;
    for (size_t i = 0; i < ui->places.count; i++) {
        const Place *place = &ui->places.items[i];
        bool has_caret = place->id == ui->typing && !rect_is_empty(caret);
        bool is_ours = rect_holds(rows, (Vec2){place->rect.left, place->rect.top});
        if (is_ours && (has_caret ? place->clip.top == view.top : ui->focus_has_moved && place->id == ui->focused)) {
            ui_scroll_to(view, scroll, has_caret ? caret : place->rect);
            ui->focus_has_moved = false;
        }
    }
}

void ui_scroll_end(Ui *ui, Rect view, Scroll *scroll, Rect rest) {
    int first_row = view.top - scroll->offset;
    scroll->height = rest.top - first_row;
    follow_keyboard(ui, view, scroll, (Rect){view.left, first_row, view.width, scroll->height});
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
