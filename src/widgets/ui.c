#include "widgets/ui.h"

#include <string.h>
#include <strings.h>

#define TIP_DELAY 0.55 /* seconds */

static uint32_t hashed(uint32_t hash, const char *text) {
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 16777619U;
    return hash | 1;
}

void ui_scope(Ui *ui, const char *name) {
    ui->scope = hashed(2166136261U, name);
    ui->group = NULL;
}

void ui_free(Ui *ui) {
    array_free(&ui->places);
    array_free(&ui->last_places);
    if (ui->words)
        array_free(&ui->words->text);
    free(ui->words);
    ui->words = NULL;
}

static size_t place_of(const Ui *ui, WidgetId id) {
    size_t index = 0;
    while (index < ui->places.count && ui->places.items[index].id != id)
        index++;
    return index;
}

void ui_move_focus(Ui *ui, int direction) {
    size_t count = ui->places.count, index = place_of(ui, ui->focused);
    if (count == 0)
        return;
    index = direction < 0 ? (index + count - 1) % count : index == count ? 0 : (index + 1) % count;
    ui->focused = ui->places.items[index].id;
    ui->focus_has_moved = true;
    ui->touched_at = ui->now;
    ui->hides_tip = false;
}

void ui_focus_after(Ui *ui, const char *label) {
    for (size_t i = 0; i < ui->places.count; i++)
        if (strcmp(ui->places.items[i].label, label) == 0)
            ui->focused = ui->places.items[i].id;
    ui_move_focus(ui, 1);
}

/* To the nearest control above (-1) or below (1) that shares a column with this one, or else to the next in order. */
static void move_focus_vertically(Ui *ui, int direction) {
    Rect from = ui->places.items[place_of(ui, ui->focused)].rect;
    double least = INFINITY;
    ui_move_focus(ui, direction);
    FOR_EACH (const Place, place, &ui->places) {
        Vec2 offset = vec2_sub(rect_middle(place->rect), rect_middle(from));
        double distance = direction * offset.y + 0.1 * fabs(offset.x);
        if (direction * offset.y > from.height / 2.0 && fabs(offset.x) < (from.width + place->rect.width) / 2.0 &&
            distance < least) {
            least = distance;
            ui->focused = place->id;
        }
    }
}

static void draw_tip(const Ui *ui) {
    int pad = ui_units(ui, 4), widest = (int)lesser(ui_units(ui, 150), ui->whole.width - 4 * pad);
    Rect text = {0, 0, (int)lesser(text_width(ui->pen, ui->tip.text), widest), 0}, beside = ui->tip.beside;
    ui_paragraph(ui, &text, ALIGN_LEFT, (Colour){0}, ui->tip.text);
    Rect card = {beside.left, rect_bottom(beside) + pad / 2, text.width + 2 * pad, text.top + pad};
    if (beside.left < ui_units(ui, UI_PAD) && beside.height > ui_units(ui, UI_ROW + UI_PAD)) /* in a rail */
        card =
            (Rect){rect_right(beside) + pad, beside.top + (beside.height - card.height) / 2, card.width, card.height};
    card.left = int_clamp(card.left, pad / 2, ui->whole.width - card.width - pad / 2);
    card.top = rect_bottom(card) > ui->whole.height ? beside.top - card.height - pad / 2 : card.top;
    ui_box(ui, card, 3, ui->palette.text);
    text = rect_inset(card, pad, pad / 2);
    ui_paragraph(ui, &text, ALIGN_LEFT, ui->palette.panel, ui->tip.text);
}

bool ui_wants_text(const Ui *ui) {
    size_t index = place_of(ui, ui->focused);
    return ui->typing ||
           (ui->focused != ui->entered && index < ui->places.count && ui->places.items[index].role == ROLE_AREA);
}

const char *ui_take_copied(Ui *ui) {
    const char *copied = ui->has_copied ? ui->copied : NULL;
    ui->has_copied = false;
    return copied;
}

bool ui_is_waiting(const Ui *ui) {
    return ui->tip.text[0] && ui->now - ui->touched_at < TIP_DELAY;
}

/* When the control with the keyboard has gone, the one in its place takes over; or Tab would turn into a hotkey. */
static void pass_on_focus(Ui *ui) {
    size_t count = ui->places.count;
    if (!ui->focused || count == 0 || place_of(ui, ui->focused) < count)
        return;
    size_t index = 0;
    while (index + 1 < count && index < ui->last_places.count && ui->last_places.items[index].id != ui->focused)
        index++;
    ui->focused = ui->places.items[index].id;
    ui->focus_has_moved = true;
}

static void add_picture_words(Words *words, const Bytes *lines) {
    if (lines->count == 0)
        return;
    if (words->text.count > 0)
        words->text.items[words->text.count - 1] = '\n';
    bytes_append(&words->text, lines->items, lines->count);
    words->text.items[words->text.count - 1] = '\0';
}

const InputEvent *ui_end(Ui *ui) {
    pass_on_focus(ui);
    WidgetId *remembered[] = {&ui->pressed, &ui->focused, &ui->typing};
    for (size_t i = 0; i < COUNT_OF(remembered); i++) /* a control that has gone lets go */
        *remembered[i] = place_of(ui, *remembered[i]) < ui->places.count ? *remembered[i] : 0;
    bool backward = ui->event && ui->event->shift;
    if (ui->focused && ui_take_key(ui, '\t'))
        ui_move_focus(ui, backward ? -1 : 1);
    else if (ui->focused && (ui_take_key(ui, KEY_LEFT) || ui_take_key(ui, KEY_RIGHT)))
        ui_move_focus(ui, event_is_key(ui->this_event, KEY_LEFT) ? -1 : 1);
    else if (ui->focused && (ui_take_key(ui, KEY_UP) || ui_take_key(ui, KEY_DOWN)))
        move_focus_vertically(ui, event_is_key(ui->this_event, KEY_UP) ? -1 : 1);
    ui->entered = ui->entered == ui->focused ? ui->entered : 0;
    if (ui_draws(ui))
        add_picture_words(ui->words, &ui->pen.list->words);
    if (ui_draws(ui) && ui->tip.text[0] && !ui_is_waiting(ui)) {
        Ui silent = *ui;
        silent.words = NULL;
        draw_tip(&silent);
    }
    return ui->event;
}

bool ui_is_over(const Ui *ui, Rect rect) {
    return ui->is_enabled && ui->has_pointer && rect_holds(rect, ui->pointer) && rect_holds(ui->clip, ui->pointer);
}

void ui_block(Ui *ui, Rect rect) {
    InputKind kind = ui->event ? ui->event->kind : EVENT_POINTER_LEAVE;
    if ((kind == EVENT_POINTER_DOWN || kind == EVENT_POINTER_MOVE || kind == EVENT_WHEEL) && ui_is_over(ui, rect))
        ui->event = NULL;
}

bool ui_take_key(Ui *ui, uint32_t code) {
    bool is_it = event_is_key(ui->event, code);
    ui->event = is_it ? NULL : ui->event;
    return is_it;
}

static void offer_tip(Ui *ui, Rect rect, const Control *control) {
    char *text = ui->tip.text;
    const char *words = control->refusal                ? control->refusal
                        : control->tip                  ? control->tip
                        : control->icon || control->key ? control->label
                                                        : "";
    text_format(text, sizeof ui->tip.text, "%s", words);
    *text = (char)(*text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text);
    if (control->key && *control->key)
        text_append(text, sizeof ui->tip.text, "  (%s)", control->key);
    ui->tip.beside = rect;
}

static void take_pointer(Ui *ui, Touch *touch) {
    const InputEvent *event = ui->event;
    bool is_left =
        (event->kind == EVENT_POINTER_DOWN || event->kind == EVENT_POINTER_UP) && event->pointer.button == BUTTON_LEFT;
    touch->began = is_left && event->kind == EVENT_POINTER_DOWN && touch->is_hovered;
    touch->moved = event->kind == EVENT_POINTER_MOVE && ui->pressed == touch->id;
    touch->ended = is_left && event->kind == EVENT_POINTER_UP && ui->pressed == touch->id;
    touch->clicked = touch->ended && touch->is_hovered;
    if (touch->began) {
        ui->pressed_at = ui->pointer;
        ui->has_dragged = false;
    }
    ui->pressed = touch->began ? touch->id : touch->ended ? 0 : ui->pressed;
    ui->event = touch->began || touch->moved || touch->ended ? NULL : event;
}

static void add_place(Ui *ui, WidgetId id, Rect rect, const Control *control) {
    Place place = {id,
                   .rect = rect,
                   .clip = ui->clip,
                   .is_in_view = rect_holds(ui->clip, rect_middle(rect)),
                   control->is_chosen,
                   control->refusal != NULL,
                   control->role,
                   control->copies && !control->refusal};
    text_format(place.label, sizeof place.label, "%s", control->label);
    if (ui_draws(ui)) {
        text_format(place.name, sizeof place.name, "%s",
                    control->text && *control->text ? control->text : control->label);
        text_format(place.group, sizeof place.group, "%s", ui->group ? ui->group : "");
        text_format(place.tip, sizeof place.tip, "%s",
                    control->refusal ? control->refusal
                    : control->tip   ? control->tip
                                     : "");
    }
    array_push(&ui->places, place);
}

void ui_note_value(Ui *ui, const char *text) {
    if (ui->is_enabled && ui->places.count > 0)
        text_format(ui->places.items[ui->places.count - 1].value, sizeof ui->places.items->value, "%s", text);
}

static bool takes_remote_press(Ui *ui, WidgetId id) {
    bool is_it = event_is_control(ui->event, id, CONTROL_PRESS);
    ui->event = is_it ? NULL : ui->event;
    return is_it;
}

WidgetId ui_id(const Ui *ui, const char *label) {
    return hashed(ui->scope, label);
}

Touch ui_touch(Ui *ui, Rect rect, const Control *control) {
    Touch touch = {.id = ui_id(ui, control->label)};
    if (!ui->is_enabled)
        return touch;
    add_place(ui, touch.id, rect, control);
    touch.is_hovered = (ui_is_over(ui, rect) || (ui->has_pointer && ui->nearest == touch.id)) &&
                       (!ui->pressed || ui->pressed == touch.id);
    touch.is_focused = ui->focused == touch.id;
    if (ui->event)
        take_pointer(ui, &touch);
    touch.clicked |= touch.is_focused && ui->typing != touch.id && (ui_take_key(ui, '\r') || ui_take_key(ui, ' '));
    touch.clicked |= takes_remote_press(ui, touch.id);
    touch.is_held = ui->pressed == touch.id;
    if ((ui->focused ? touch.is_focused : touch.is_hovered) && !ui->hides_tip && !ui->pressed && !ui->typing)
        offer_tip(ui, rect, control);
    if (control->refusal && touch.clicked)
        ui_for_hand(ui, control->refusal, ui->explanation.text, sizeof ui->explanation.text);
    return control->refusal ? (Touch){touch.id, .is_focused = touch.is_focused} : touch;
}

void ui_draw_focus(const Ui *ui, Rect rect, Touch touch) {
    if (!touch.is_focused)
        return;
    ui_box(ui, rect_inset(rect, -ui_units(ui, 2), -ui_units(ui, 2)), UI_CORNER + 2, ui->palette.text);
    ui_box(ui, rect_inset(rect, -ui_units(ui, 1), -ui_units(ui, 1)), UI_CORNER + 1, ui->palette.panel);
}

/* ---- Boxes and writing ---- */

void ui_box(const Ui *ui, Rect rect, int corner_units, Colour colour) {
    if (ui_draws(ui))
        draw_round_box(ui->pen.list, rect, ui_units(ui, corner_units), colour);
}

void ui_edged_box(const Ui *ui, Rect rect, int corner_units, Colour ground, Colour edge) {
    int line = int_greater(ui_units(ui, 0.5 * ui->palette.line), 1), corner = ui_units(ui, corner_units);
    ui_box(ui, rect, corner_units, edge);
    if (ui_draws(ui))
        draw_round_box(ui->pen.list, rect_inset(rect, line, line), int_greater(corner - line, 0), ground);
}

void ui_card(const Ui *ui, Rect rect) {
    for (int spread = 3; spread > 0; spread--) {
        Rect shadow = rect_inset(rect, -ui_units(ui, spread), -ui_units(ui, spread));
        shadow.top += ui_units(ui, 1);
        ui_box(ui, shadow, UI_CORNER + 2 + spread, (Colour){.alpha = colour_is_light(ui->palette.panel) ? 12 : 36});
    }
    ui_edged_box(ui, rect, UI_CORNER + 2, ui->palette.panel, colour_mix(ui->palette.control, ui->palette.border, 0.5));
}

void ui_icon(const Ui *ui, Rect rect, Icon icon, Colour colour) {
    if (ui_draws(ui))
        draw_icon(ui->pen.list, rect_middle(rect), lesser(10.5 * ui->pen.scale, lesser(rect.width, rect.height)), icon,
                  colour);
}

/* What is written on a control is its name already. Texts that stand side by side are one line. */
static void note_words(const Ui *ui, Rect rect, const char *text) {
    Words *words = ui->words;
    if (!words || !ui->is_enabled || !*text ||
        (ui->places.count > 0 && rect_holds(ui->places.items[ui->places.count - 1].rect, rect_middle(rect))))
        return;
    if (words->text.count > 0)
        words->text.items[words->text.count - 1] = rect.top == words->last_top ? ' ' : '\n';
    bytes_append(&words->text, text, strlen(text) + 1);
    words->last_top = rect.top;
}

/* Words that are a little too long are set smaller, rather than cut. */
static void draw_line_of_text(const Ui *ui, Rect rect, Align align, Colour colour, const char *text) {
    Pen pen = pen_fitted(ui->pen, text, rect.width, 0.8);
    int spare = int_greater(rect.width - text_width(pen, text), 0);
    text_draw_within(pen, rect.left + spare * (int)align / 2, rect.top + (rect.height - pen_line(pen)) / 2, rect.width,
                     colour, text);
}

void ui_text(const Ui *ui, Rect rect, Align align, Colour colour, const char *text) {
    if (!ui_draws(ui) || colour.alpha == 0)
        return;
    note_words(ui, rect, text);
    draw_line_of_text(ui, rect, align, colour, text);
}

void ui_paragraph(const Ui *ui, Rect *room, Align align, Colour colour, const char *text) {
    bool shows = ui_draws(ui) && colour.alpha != 0;
    if (shows)
        note_words(ui, (Rect){room->left, room->top, room->width, 0}, text);
    while (*text) {
        char line[UI_LINE_BYTES];
        text = text_wrap(ui->pen, text, room->width, line, sizeof line);
        Rect row = rect_cut_top(room, pen_line(ui->pen));
        if (shows)
            draw_line_of_text(ui, row, align, colour, line);
    }
}

int ui_paragraph_height(const Ui *ui, int width, const char *text) {
    Rect room = {.width = width};
    ui_paragraph(ui, &room, ALIGN_LEFT, (Colour){0}, text);
    return room.top;
}

void ui_title(const Ui *ui, Rect rect, Colour colour, const char *text) {
    Ui bold = ui_styled(ui, 1.15, TYPE_BOLD);
    ui_text(&bold, rect, ALIGN_LEFT, colour, text);
}

/* ---- Where the pointer or the finger is, and what it means to do ---- */

enum { SWIPE_SLOP = 4 }; /* units */

/* A control that is smaller than a finger takes the touches around it. */
static WidgetId nearest_to_finger(const Ui *ui) {
    WidgetId nearest = 0;
    double least = INFINITY,
           finger = greater(display_least_target(ui->display), ui_units(ui, UI_ROW)) + ui_units(ui, 2);
    for (size_t i = 0; i < ui->last_places.count; i++) {
        const Place *place = &ui->last_places.items[i];
        Vec2 offset = vec2_sub(ui->pointer, rect_middle(place->rect));
        Vec2 gap = {greater(fabs(offset.x) - place->rect.width / 2.0, 0),
                    greater(fabs(offset.y) - place->rect.height / 2.0, 0)};
        bool reaches = fabs(offset.x) <= greater(finger, place->rect.width) / 2 &&
                       fabs(offset.y) <= greater(finger, place->rect.height) / 2;
        if (reaches && rect_holds(place->clip, ui->pointer) && vec2_length(gap) < least) {
            least = vec2_length(gap);
            nearest = place->id;
        }
    }
    return nearest;
}

static void follow_finger(Ui *ui, const InputEvent *event) {
    ui->by_finger = event->pointer.is_finger;
    ui->nearest = ui->by_finger ? nearest_to_finger(ui) : 0;
    /* A finger that comes down is first moved there, from wherever the last was lifted. That is no swipe. */
    if (event->kind == EVENT_POINTER_DOWN || !ui->finger_is_down) {
        ui->finger_from = ui->pointer;
        ui->swipe = SWIPE_NONE;
    }
    ui->finger_is_down = event->kind == EVENT_POINTER_MOVE ? ui->finger_is_down : event->kind == EVENT_POINTER_DOWN;
    Vec2 moved = vec2_sub(ui->pointer, ui->finger_from);
    if (ui->by_finger && !ui->swipe && vec2_length(moved) > ui_units(ui, SWIPE_SLOP))
        ui->swipe = fabs(moved.y) > fabs(moved.x) ? SWIPE_UPRIGHT : SWIPE_ACROSS;
}

/* The part of that which notes an event, before any control sees it. */
static void ui_follow_hand(Ui *ui, const InputEvent *event) {
    if (event->kind == EVENT_CONTROL && event->widget.verb == CONTROL_FOCUS) {
        ui->focused = event->widget.id;
        ui->focus_has_moved = true;
    }
    if (event->kind == EVENT_POINTER_CANCEL) {
        ui->pressed = 0;
        ui->finger_is_down = false;
    }
    if (event->kind == EVENT_POINTER_LEAVE)
        ui->has_pointer = false;
    if (event->kind == EVENT_KEY_DOWN || event->kind == EVENT_WHEEL)
        ui->hides_tip = true;
    if (event->kind != EVENT_POINTER_MOVE && event->kind != EVENT_POINTER_DOWN && event->kind != EVENT_POINTER_UP)
        return;
    ui->has_pointer = true;
    ui->last_pointer = ui->pointer;
    ui->pointer = event->pointer.at;
    follow_finger(ui, event);
    ui->touched_at = ui->now;
    ui->hides_tip = event->kind != EVENT_POINTER_MOVE || ui->by_finger;
    if (event->kind == EVENT_POINTER_DOWN)
        ui->focused = 0; /* so that the hotkeys work again */
}

void ui_begin(Ui *ui, Pen pen, const Palette *palette, Rect whole, const InputEvent *event, double now) {
    ui->pen = pen;
    ui->palette = *palette;
    ui->whole = ui->clip = whole;
    ui->event = ui->this_event = event;
    ui->is_enabled = true;
    ui->now = now;
    ui->tip.text[0] = '\0';
    ui->moved_caret = (Rect){0};
    ui_scope(ui, "");
    SWAP(Places, ui->places, ui->last_places);
    ui->places.count = 0;
    if (!ui->words)
        ui->words = memory_zeroed(sizeof *ui->words);
    if (pen.list)
        ui->words->text.count = 0;
    if (event)
        ui_follow_hand(ui, event);
}

const char *ui_for_hand(const Ui *ui, const char *words, char *text, size_t size) {
    const size_t length = strlen("click");
    for (*text = '\0'; *words;) {
        bool is_click = ui->display.has_fingers && strncasecmp(words, "click", length) == 0;
        size_t same = 1 + strcspn(words + 1, "Cc");
        text_append(text, size, "%.*s", (int)(is_click ? length : same),
                    !is_click       ? words
                    : *words == 'C' ? "Tap"
                                    : "tap");
        words += is_click ? length : same;
    }
    return text;
}
