#include "screens/panels/bars.h"

#include "screens/panels/findings_panel.h"
#include "screens/panels/title.h"

#include <string.h>

void bar_begin(Ui *ui, Rect bar, Rect *first, Rect *second) {
    ui_box(ui, bar, 0, ui->palette.panel);
    Rect room = rect_inset(bar, ui_units(ui, UI_PAD - 2), ui_units(ui, UI_GAP + 1));
    *first = *second = room;
    *first = rect_cut_top(first, ui_row_height(ui, UI_ROW));
    *second = rect_cut_bottom(second, ui_row_height(ui, UI_ROW));
}

static bool is_lit(const Builder *builder, const Action *tab, const char *lit) {
    Sheet open = builder->shell->sheet;
    return tab->kind == ACTION_SHEET ? tab->x == (int)open : lit && strcmp(tab->name, lit) == 0 && open != SHEET_HELP;
}

static Control mode_tab(const Builder *builder, int mode, const char *lit, char *key) {
    bool is_covered = lit || builder->shell->sheet == SHEET_HELP;
    return (Control){.label = modes[mode]->title,
                     .key = modes[mode]->key ? model_key(builder->model, modes[mode]->name, key) : NULL,
                     .is_chosen = mode == builder->model->frame->mode_index && !is_covered};
}

/* The first row of a narrow bar has no room for the tabs that come and go. */
static void opened_mode_tabs(const Builder *builder, Rect *row, const char *lit) {
    Ui *ui = builder->ui;
    for (int i = 0; i < mode_count; i++) {
        if (modes[i]->key || !(builder->model->frame->opened_modes >> i & 1))
            continue;
        Rect tab = rect_cut_left(row, text_width(ui->pen, modes[i]->title) + ui_units(ui, 4));
        rect_cut_left(row, ui_units(ui, 2));
        if (ui_button(ui, tab, mode_tab(builder, i, lit, NULL)))
            request_mode(builder->requests, modes[i]->name);
    }
}

static void mode_tabs(const Builder *builder, Rect *row, bool is_narrow, const char *lit) {
    const Frame *frame = builder->model->frame;
    Ui *ui = builder->ui;
    Control tabs[MAX_MODES + 1];
    char keys[MAX_MODES + 1][KEY_TEXT_BYTES];
    int indices[MAX_MODES], count = 0, width = 0;
    for (int i = 0; i < mode_count; i++) {
        if (!modes[i]->key && (is_narrow || !(frame->opened_modes >> i & 1)))
            continue;
        indices[count] = i;
        tabs[count] = mode_tab(builder, i, lit, keys[count]);
        width += ui_button_width(ui, tabs[count++]) + ui_units(ui, 2);
    }
    tabs[count] = (Control){"Play", "the game", model_key(builder->model, "play", keys[count]),
                            .is_chosen = is_lit(builder, action_of_window("play"), lit)};
    width += ui_button_width(ui, tabs[count]);
    int clicked = ui_tabs(ui, rect_cut_left(row, is_narrow ? row->width : width), tabs, count + 1);
    if (clicked == count)
        request_action(builder->requests, action_of_window("play"));
    else if (clicked >= 0)
        request_mode(builder->requests, modes[indices[clicked]]->name);
}

static void sheet_tabs(const Builder *builder, Rect row, const char *const *names, int count, const char *lit) {
    enum { MOST = 4 };
    Control tabs[MOST];
    const Action *actions[MOST];
    char keys[MOST][KEY_TEXT_BYTES];
    for (int i = 0; i < count; i++) {
        actions[i] = action_of_window(names[i]);
        tabs[i] = (Control){.label = actions[i]->label,
                            .key = model_key(builder->model, names[i], keys[i]),
                            .is_chosen = is_lit(builder, actions[i], lit)};
    }
    int clicked = ui_tabs(builder->ui, row, tabs, count);
    if (clicked >= 0)
        request_action(builder->requests, actions[clicked]);
}

/* Of the corner that has the toy's name, or the document's. */
static int corner_width(const Ui *ui, const Layout *layout) {
    enum { TABS = 508, WIDEST = 150 }; /* units */
    return layout->is_narrow ? 0 : (int)clamp(layout->top.width - ui_units(ui, TABS), 0, ui_units(ui, WIDEST));
}

bool top_bar_has_title(const Ui *ui, const Layout *layout) {
    enum { LEAST = 80 };
    return corner_width(ui, layout) >= ui_units(ui, LEAST);
}

void top_bar(const Builder *builder, const Layout *layout, const char *lit, bool with_title) {
    Rect bar = layout->top;
    bool is_narrow = layout->is_narrow;
    if (layout->kind == LAYOUT_BARE)
        return;
    static const char *const sheets[] = {"gallery", "share", "settings", "help"};
    Ui *ui = builder->ui;
    Rect row, second;
    ui_scope(ui, "top");
    bar_begin(ui, bar, &row, &second);
    Rect fold = rect_cut_right(&row, ui_units(ui, UI_ROW + 2));
    rect_cut_right(&row, ui_units(ui, is_narrow ? 2 : UI_PAD));
    Rect corner = rect_cut_left(&row, corner_width(ui, layout));
    if (with_title && top_bar_has_title(ui, layout) && title_is_shown(builder))
        title_build(builder, (Rect){corner.left, bar.top + ui->pen.scale, corner.width - ui_units(ui, UI_GAP),
                                    bar.height - 2 * ui->pen.scale});
    else if (corner.width >= ui_units(ui, 44))
        ui_text(ui, rect_inset(corner, ui_units(ui, 2), 0), ALIGN_LEFT, ui->palette.accent, "bounce");
    mode_tabs(builder, &row, is_narrow, lit);
    if (is_narrow) {
        opened_mode_tabs(builder, &second, lit);
        sheet_tabs(builder, second, sheets, COUNT_OF(sheets), lit);
    } else {
        rect_cut_left(&row, ui_units(ui, 2 * UI_PAD));
        sheet_tabs(builder, rect_cut_left(&row, ui_units(ui, 50)), sheets, 1, lit);
        sheet_tabs(builder, rect_cut_right(&row, ui_units(ui, 150)), sheets + 1, COUNT_OF(sheets) - 1, lit);
    }
    bool has_panels = model_looks(builder->model)->hud.panels;
    action_button(builder, fold, "panels",
                  (Control){.label = "Panels",
                            .tip = has_panels ? "fold the panels away" : "bring the panels back",
                            .icon = ICON_PANELS,
                            .is_chosen = !has_panels});
}

static void bar_button(const Builder *builder, Rect *row, const char *action, Control look, int gap) {
    action_button(builder, rect_cut_left(row, action_button_width(builder, action, look)), action, look);
    rect_cut_left(row, ui_units(builder->ui, gap));
}

static void timeline_slider(const Builder *builder, Rect row, Pacer *pacer) {
    Ui *ui = builder->ui;
    const Frame *frame = builder->model->frame;
    WorldCore core = frame_core(frame);
    Track track = frame->track;
    char text[NUMBER_BYTES];
    double span = track.last - track.first, part = span > 0 ? (track.shown - track.first) / span : 1;
    double seconds = frame->mode->player ? track.shown / TICKS_PER_SECOND : world_seconds(&core);
    ui_text(ui, rect_cut_right(&row, ui_units(ui, 42)), ALIGN_RIGHT, ui->palette.text,
            text_format(text, sizeof text,
                        pacer->paused && seconds < 1000 ? "%.2f s"
                        : seconds < 10000               ? "%.1f s"
                                                        : "%.0f s",
                        seconds));
    if (frame_findings(frame)) {
        Rect strip = rect_inset(row, ui_units(ui, 4), 0);
        findings_draw_marks(ui, rect_cut_bottom(&strip, ui_units(ui, 3)), frame_findings(frame));
    }
    Control control = {.label = "Timeline", .tip = "drag to go back and forth in time", .is_disabled = span <= 0};
    if (ui_slider(ui, rect_inset(row, 0, ui_units(ui, 1)), control, &part, 0.02).changed) {
        pacer_set_paused(pacer, true);
        request_look(builder->requests, builder->model, REQUEST_LOOK_AT, track.first + part * span);
    }
}

static void pace_buttons(const Builder *builder, Rect row, Pacer *pacer) {
    Ui *ui = builder->ui;
    char text[NUMBER_BYTES];
    int side = ui_units(ui, UI_ROW - 1);
    action_button(builder, rect_cut_left(&row, side), "slow_motion",
                  (Control){.icon = ICON_MINUS, .is_disabled = pacer->doublings == PACER_SLOWEST});
    Rect faster = rect_cut_right(&row, side);
    text_format(text, sizeof text, "%s%d\u00D7", pacer->doublings < 0 ? "1/" : "", 1 << abs(pacer->doublings));
    if (ui_button(
            ui, row,
            (Control){
                .label = "Pace", .tip = "how fast time runs; click for the usual", .text = text, .is_flat = true}))
        pacer->doublings = 0;
    action_button(builder, faster, "fast_forward",
                  (Control){.icon = ICON_PLUS, .is_disabled = pacer->doublings == PACER_FASTEST});
}

void undo_buttons(const Builder *builder, Rect *row, bool is_narrow) {
    const Frame *frame = builder->model->frame;
    bar_button(builder, row, "undo",
               (Control){.icon = is_narrow ? ICON_UNDO : ICON_NONE, .is_disabled = !frame->can_undo}, 2);
    bar_button(builder, row, "redo",
               (Control){.icon = is_narrow ? ICON_REDO : ICON_NONE, .is_disabled = !frame->can_redo},
               is_narrow ? 4 : 2 * UI_PAD);
}

void time_bar(const Builder *builder, Rect bar, bool is_narrow, Pacer *pacer) {
    Ui *ui = builder->ui;
    Rect first, row;
    ui_scope(ui, "time");
    bar_begin(ui, bar, &first, &row);
    bar_button(builder, &row, "restart",
               (Control){.icon = is_narrow ? ICON_RESTART : ICON_NONE,
                         .tip = "back to the start, with all that you have built"},
               2);
    undo_buttons(builder, &row, is_narrow);
    bar_button(builder, &row, "step_back", (Control){.icon = ICON_STEP_BACK}, 2);
    const char *verb = pacer->paused ? "Run" : "Pause";
    action_button(builder, rect_cut_left(&row, ui_units(ui, is_narrow ? UI_ROW + 4 : 42)), "pause",
                  (Control){.label = "Pause",
                            .tip = verb,
                            .text = verb,
                            .icon = !is_narrow      ? ICON_NONE
                                    : pacer->paused ? ICON_PLAY
                                                    : ICON_PAUSE,
                            .is_chosen = pacer->paused});
    rect_cut_left(&row, ui_units(ui, 2));
    bar_button(builder, &row, "step", (Control){.icon = ICON_STEP_ON}, is_narrow ? 2 : UI_PAD);
    Rect pace = rect_cut_right(&row, (int)lesser(ui_units(ui, 62), row.width));
    rect_cut_right(&row, ui_units(ui, UI_PAD));
    timeline_slider(builder, is_narrow ? first : row, pacer);
    pace_buttons(builder, pace, pacer);
}
