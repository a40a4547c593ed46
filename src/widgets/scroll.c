#include "widgets/scroll.h"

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
        Touch touch = ui->by_finger ? (Touch){0} : ui_touch(ui, bar, &(Control){.label = "Scroll"});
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
                      view.top + (int)((double)view.height * scroll->offset / scroll->height), ui_units(ui, 3),
                      (int)((double)view.height * view.height / scroll->height)};
        ui_box(ui, thumb, 2,
               touch.is_hovered || touch.is_held || touch.is_focused ? ui->palette.text : ui->palette.border);
    }
    set_clip(ui, ui->whole);
}

Rect ui_row(const Ui *ui, Rect *room, int units) {
    Rect row = rect_cut_top(room, ui_row_height(ui, units));
    rect_cut_top(room, ui_units(ui, 2));
    return row;
}

void ui_heading(const Ui *ui, Rect *room, const char *text) {
    ui_text(ui, rect_cut_top(room, ui_units(ui, TEXT_LINE_UNITS + 2)), ALIGN_LEFT, ui->palette.dim, text);
}
