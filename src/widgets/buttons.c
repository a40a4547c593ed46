#include "widgets/buttons.h"

static const char *text_of(const Control *control) {
    return control->text ? control->text : control->label;
}

static Colour ground_of(const Ui *ui, const Control *control, Touch touch) {
    const Palette *palette = &ui->palette;
    Colour ground = control->is_chosen ? palette->accent : control->is_flat ? palette->panel : palette->control;
    if (control->is_disabled)
        return colour_mix(ground, palette->panel, 0.55);
    return colour_mix(ground, palette->text, touch.is_held && touch.is_hovered ? 0.25 : touch.is_hovered ? 0.13 : 0);
}

static int key_width(const Ui *ui, const Control *control) {
    return control->shows_key && control->key && !ui->display.has_fingers
               ? text_width(ui->pen, control->key) + ui_units(ui, UI_GAP)
               : 0;
}

int ui_button_width(const Ui *ui, Control control) {
    if (control.icon)
        return ui_units(ui, UI_ROW + 2);
    return text_width(ui->pen, text_of(&control)) + key_width(ui, &control) + ui_units(ui, 2 * UI_PAD - 1);
}

/* The key goes at the right, if there is room for it beside the label. */
static void draw_label(const Ui *ui, Rect rect, const Control *control, Align align, Colour ink, Colour faint) {
    if (key_width(ui, control) > 0 &&
        text_width(ui->pen, text_of(control)) + key_width(ui, control) <= rect.width + ui->pen.scale) {
        ui_text(ui, rect, ALIGN_RIGHT, faint, control->key);
        align = ALIGN_LEFT;
    }
    ui_text(ui, rect, align, ink, text_of(control));
}

static void draw_button(const Ui *ui, Rect rect, const Control *control, Touch touch, Align align) {
    const Palette *palette = &ui->palette;
    Colour ground = ground_of(ui, control, touch), ink = control->is_chosen ? palette->background : palette->text;
    ink = control->is_disabled ? colour_mix(ink, ground, 0.6) : ink;
    ui_draw_focus(ui, rect, touch);
    ui_box(ui, rect, 3, ground);
    int inset = int_clamp((rect.width - text_width(ui->pen, text_of(control)) - key_width(ui, control)) / 2,
                          ui->pen.scale, ui_units(ui, 5));
    if (control->icon)
        ui_icon(ui, rect, control->icon, ink);
    else
        draw_label(ui, rect_inset(rect, inset, 0), control, align, ink, colour_mix(ink, ground, 0.4));
}

bool ui_button(Ui *ui, Rect rect, Control control) {
    Touch touch = ui_touch(ui, rect, &control);
    if (ui_draws(ui))
        draw_button(ui, rect, &control, touch, ALIGN_MIDDLE);
    return touch.clicked;
}

bool ui_list_row(Ui *ui, Rect rect, Control control, bool *is_visited) {
    Touch touch = ui_touch(ui, rect, &control);
    bool pointer_moved = ui->this_event && ui->this_event->kind == EVENT_POINTER_MOVE;
    *is_visited = touch.is_focused || touch.began || (touch.is_hovered && pointer_moved);
    control.is_flat = true;
    if (ui_draws(ui))
        draw_button(ui, rect, &control, touch, ALIGN_LEFT);
    return touch.clicked;
}

bool ui_switch(Ui *ui, Rect rect, Control control) {
    const Palette *palette = &ui->palette;
    control.role = ROLE_SWITCH;
    Touch touch = ui_touch(ui, rect, &control);
    if (!ui_draws(ui))
        return touch.clicked;
    ui_draw_focus(ui, rect, touch);
    Rect track = rect_centred(rect_cut_left(&rect, ui_units(ui, 18)), ui_units(ui, 18), ui_units(ui, 10));
    Colour ground = control.is_chosen ? palette->good : colour_mix(palette->control, palette->dim, 0.15);
    ui_box(ui, track, 5, colour_mix(ground, palette->text, touch.is_hovered ? 0.2 : 0));
    Vec2 knob = vec2_add(rect_middle(track), (Vec2){ui_units(ui, control.is_chosen ? 4 : -4), 0});
    draw_disc(ui->pen.list, knob, 3.5 * ui->pen.scale, control.is_chosen ? palette->background : palette->dim);
    rect_cut_left(&rect, ui_units(ui, 4));
    draw_label(ui, rect, &control, ALIGN_LEFT, palette->text, palette->dim);
    return touch.clicked;
}

int ui_tabs(Ui *ui, Rect rect, const Control *tabs, int count) {
    int gap = ui_units(ui, 2), total = 0, clicked = -1;
    for (int i = 0; i < count; i++)
        total += ui_button_width(ui, tabs[i]);
    int spare = rect.width - total - gap * (count - 1);
    for (int i = 0; i < count; i++) {
        int width = ui_button_width(ui, tabs[i]) + spare * (i + 1) / count - spare * i / count;
        clicked = ui_button(ui, rect_cut_left(&rect, width), tabs[i]) ? i : clicked;
        rect_cut_left(&rect, gap);
    }
    return clicked;
}
