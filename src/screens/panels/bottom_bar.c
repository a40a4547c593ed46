#include "screens/panels/bottom_bar.h"

#include "screens/panels/findings_panel.h"

enum {
    BUTTON = 18,
    NAMED_BUTTON = 48,
    LEAST_TIMELINE = 30,
    CLOCK = 30,
    PACE_CARD = 110,
    MOST_CHIPS = 12
}; /* all but the last are units */

Rect bar_begin(const Ui *ui, Rect bar) {
    ui_box(ui, bar, 0, ui->palette.panel);
    return rect_centred(bar, bar.width - ui_units(ui, ui->display.has_fingers ? 2 : 2 * UI_GAP),
                        ui_row_height(ui, BUTTON));
}

Rect bar_cut_button(const Ui *ui, Rect *row) {
    return rect_cut_left(row, ui_row_height(ui, BUTTON + 1));
}

static void icon_button(const Builder *builder, Rect *row, const char *action, Control look) {
    look.is_flat = true;
    action_button(builder, bar_cut_button(builder->ui, row), action, look);
}

void undo_buttons(const Builder *builder, Rect *row) {
    const Frame *frame = builder->model->frame;
    icon_button(builder, row, "undo",
                (Control){.icon = ICON_UNDO, .refusal = frame->can_undo ? NULL : "There is nothing to undo"});
    icon_button(builder, row, "redo",
                (Control){.icon = ICON_REDO, .refusal = frame->can_redo ? NULL : "There is nothing to redo"});
}

static const char *describe_clock(const Builder *builder, char *text) {
    const Frame *frame = builder->model->frame;
    WorldCore core = frame_core(frame);
    double seconds = frame->mode->player ? frame->track.shown / TICKS_PER_SECOND : world_seconds(&core);
    if (lesson_hides_any(frame->lesson, KIND_BIT(QUANTITY_TIME)))
        return "? s";
    return text_format(text, NUMBER_BYTES,
                       builder->shell->pacer.paused && seconds < 100 ? "%.2f s"
                       : seconds < 1000                              ? "%.1f s"
                                                                     : "%.0f s",
                       seconds);
}

static void timeline_slider(const Builder *builder, Rect row) {
    Ui *ui = builder->ui;
    const Frame *frame = builder->model->frame;
    Track track = frame->track;
    double span = track.last - track.first, part = span > 0 ? (track.shown - track.first) / span : 1;
    if (frame_findings(frame)) {
        Rect strip = rect_centred(row, row.width - ui_units(ui, 8), ui_units(ui, 14));
        findings_draw_marks(ui, rect_cut_bottom(&strip, ui_units(ui, 2)), frame_findings(frame));
    }
    Control control = {.label = "Timeline",
                       .tip = "drag to go back and forth in time",
                       .refusal = span > 0 ? NULL : "No time has passed here yet"};
    if (ui_slider(ui, row, control, &part, 0.02).changed) {
        pacer_set_paused(&builder->shell->pacer, true);
        request_look(builder->requests, builder->model, REQUEST_LOOK_AT, track.first + part * span);
    }
    ui_note_value(ui, describe_clock(builder, (char[NUMBER_BYTES]){0}));
}

static const char *describe_pace(const Pacer *pacer, char *text) {
    return text_format(text, NUMBER_BYTES, "%s%d\u00D7", pacer->doublings < 0 ? "1/" : "", 1 << abs(pacer->doublings));
}

static void pace_card(const Builder *builder, Rect button, Rect stage, Panels *panels, bool with_steps) {
    Ui *ui = builder->ui;
    Pacer *pacer = &builder->shell->pacer;
    char text[NUMBER_BYTES];
    int width = ui_units(ui, PACE_CARD), gap = ui_units(ui, 2);
    Rect card = rect_kept_within(
        (Rect){(int)rect_middle(button).x - width / 2, button.top, width, ui_popup_height(ui, &panels->popup_scroll)},
        stage);
    Rect room = ui_popup_begin(ui, card, &panels->popup_scroll);
    ui_heading(ui, &room, "Speed of time");
    Rect row = ui_row(ui, &room, UI_ROW + 2);
    action_button(
        builder, rect_column(row, 0, 3, gap), "slow_motion",
        (Control){.icon = ICON_MINUS, .refusal = pacer->doublings > PACER_SLOWEST ? NULL : "This is the slowest"});
    if (ui_button(ui, rect_column(row, 1, 3, gap),
                  (Control){"Usual pace", "back to the usual", .text = describe_pace(pacer, text), .is_flat = true}))
        pacer->doublings = 0;
    action_button(
        builder, rect_column(row, 2, 3, gap), "fast_forward",
        (Control){.icon = ICON_PLUS, .refusal = pacer->doublings < PACER_FASTEST ? NULL : "This is the fastest"});
    row = with_steps ? ui_row(ui, &room, UI_ROW + 2) : row;
    for (int i = 0; i < 2 && with_steps; i++)
        action_button(builder, rect_column(row, i, 2, gap), i ? "step" : "step_back", (Control){0});
    ui_popup_end(ui, card, &panels->popup_scroll, room);
}

int time_controls_least_width(const Ui *ui) {
    return 2 * ui_row_height(ui, BUTTON + 1) + ui_units(ui, LEAST_TIMELINE + CLOCK);
}

/* Where there is little room, the clock is on the pace's button, and the steps are in its card. */
void time_controls(const Builder *builder, Rect row, Rect stage, Panels *panels) {
    Ui *ui = builder->ui;
    Pacer *pacer = &builder->shell->pacer;
    char clock[NUMBER_BYTES], pace[NUMBER_BYTES];
    int side = ui_row_height(ui, BUTTON + 1);
    /* A lesson's text speaks of Run and Restart, so there they have their names. */
    bool has_words = lesson_is_done(builder->model->frame->lesson) &&
                     row.width >= ui_units(ui, 2 * NAMED_BUTTON + CLOCK + LEAST_TIMELINE);
    int named = has_words ? ui_units(ui, NAMED_BUTTON) : 0;
    bool is_roomy = row.width >= time_controls_least_width(ui) + 3 * side + ui_units(ui, 24) + named;
    const char *verb = pacer->paused ? "Run" : "Pause";
    WordsPlace words = has_words ? WORDS_BESIDE : WORDS_HIDDEN;
    action_button(builder, rect_cut_left(&row, has_words ? named + ui_units(ui, 3) : side), "restart",
                  (Control){.icon = ICON_RESTART,
                            .tip = "back to the start, with all that you have built",
                            .words = words,
                            .is_flat = true});
    if (is_roomy)
        icon_button(builder, &row, "step_back", (Control){.icon = ICON_STEP_BACK});
    action_button(builder, rect_cut_left(&row, has_words ? named - ui_units(ui, 3) : ui_row_height(ui, BUTTON + 4)),
                  "pause",
                  (Control){"Pause", verb, .text = verb, .icon = pacer->paused ? ICON_PLAY : ICON_PAUSE, .words = words,
                            .is_chosen = pacer->paused});
    if (is_roomy)
        icon_button(builder, &row, "step", (Control){.icon = ICON_STEP_ON});
    Rect button = rect_cut_right(&row, is_roomy ? ui_row_height(ui, BUTTON + 4) : ui_units(ui, CLOCK));
    if (is_roomy)
        ui_text(ui, rect_cut_right(&row, ui_units(ui, CLOCK)), ALIGN_MIDDLE, ui->palette.dim,
                describe_clock(builder, clock));
    timeline_slider(builder, rect_inset(row, ui_units(ui, 2), 0));
    describe_pace(pacer, pace);
    if (ui_button(ui, button,
                  (Control){"Pace", "how fast time runs",
                            .text = is_roomy || pacer->doublings ? pace : describe_clock(builder, clock),
                            .is_chosen = panels->popup == POPUP_PACE, .is_flat = true}))
        panels_toggle_popup(panels, POPUP_PACE);
    if (panels->popup == POPUP_PACE)
        pace_card(builder, button, stage, panels, !is_roomy);
}

/* The mode's labelled switches and then Trails, as far as they fit. */
typedef struct {
    const Action *actions[MOST_CHIPS];
    Control controls[MOST_CHIPS];
    char keys[MOST_CHIPS][KEY_TEXT_BYTES];
    int count, width, gap;
} Chips;

static void list_chips(Chips *chips, const Builder *builder, int most) {
    const Ui *ui = builder->ui;
    ActionTable table = builder->model->frame->mode->tools->actions;
    int listed = 0;
    chips->gap = ui_units(ui, ui->display.has_fingers ? 2 : UI_GAP);
    FOR_EACH_ROW (const Action, action, &table)
        if (action->kind == ACTION_TOGGLE && action->label && listed + 1 < MOST_CHIPS)
            chips->actions[listed++] = action;
    chips->actions[listed++] = builder_action(builder, "trails");
    for (chips->count = chips->width = 0; chips->count < listed; chips->count++) {
        Control *chip = &chips->controls[chips->count];
        *chip = action_switch_control(builder, chips->actions[chips->count], chips->keys[chips->count]);
        if (chips->width + ui_chip_width(ui, *chip) + chips->gap > most)
            break;
        chips->width += ui_chip_width(ui, *chip) + chips->gap;
    }
}

int switch_chips_width(const Builder *builder, int most) {
    Chips chips;
    list_chips(&chips, builder, most);
    return chips.width;
}

void switch_chips(const Builder *builder, Rect row, int most) {
    Ui *ui = builder->ui;
    Chips chips;
    list_chips(&chips, builder, most);
    row = rect_cut_right(&row, chips.width);
    for (int i = 0; i < chips.count; i++) {
        if (ui_chip(ui, rect_cut_left(&row, ui_chip_width(ui, chips.controls[i])), chips.controls[i]))
            request_action(builder->requests, chips.actions[i]);
        rect_cut_left(&row, chips.gap);
    }
}
