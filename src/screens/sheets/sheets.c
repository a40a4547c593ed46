#include "screens/sheets/sheets.h"

#include <string.h>

Rect sheet_begin(const Builder *builder, Rect card, const char *title, const char *action) {
    Ui *ui = builder->ui;
    ui_scope(ui, action);
    ui_box(ui, rect_inset(card, -ui->pen.scale, -ui->pen.scale), 5, ui->palette.border);
    ui_box(ui, card, 4, ui->palette.panel);
    Rect row =
        rect_inset(rect_cut_top(&card, ui_units(ui, UI_ROW + 2 * UI_GAP)), ui_units(ui, UI_PAD), ui_units(ui, UI_GAP));
    action_button(builder, rect_cut_right(&row, row.height), action,
                  (Control){.label = "Close", .icon = ICON_CLOSE, .is_flat = true});
    ui_text(ui, row, ALIGN_LEFT, ui->palette.accent, title);
    rect_cut_bottom(&card, ui_units(ui, UI_GAP));
    return card;
}

void settings_sheet(const Builder *builder, Rect card, SettingsSheet *sheet) {
    Ui *ui = builder->ui;
    Rect view = sheet_begin(builder, card, "Settings", "settings");
    const Control tabs[] = {{.label = "Looks", .is_chosen = !sheet->shows_preferences},
                            {.label = "Preferences", .is_chosen = sheet->shows_preferences}};
    int clicked = ui_tabs(ui, rect_inset(ui_row(ui, &view, UI_ROW), ui_units(ui, UI_PAD), 0), tabs, COUNT_OF(tabs));
    if (clicked >= 0)
        *sheet = (SettingsSheet){.shows_preferences = clicked == 1};
    Rect room = ui_scroll_begin(ui, view, &sheet->scroll);
    for (int is_lab = 0; is_lab < 2; is_lab++) { /* the instruments come last, as the panels have them too */
        for (size_t i = 0; i < settings_count(); i++) {
            const SettingEntry *entry = settings_entry(i);
            if (entry->kind == (sheet->shows_preferences ? SETTING_PREFERENCE : SETTING_LOOK) && entry->mode < 0 &&
                entry->setting.label && is_lab == (strncmp(entry->setting.name, "lab.", strlen("lab.")) == 0))
                setting_control(builder, &room, entry);
        }
    }
    char text[MAX_PATH_BYTES + 128];
    rect_cut_top(&room, ui_units(ui, UI_GAP));
    ui_paragraph(ui, &room, ALIGN_LEFT, ui->palette.dim,
                 text_format(text, sizeof text, "These last until you quit. To keep them, or to change keys, edit %s",
                             builder->shown->settings_path));
    ui_scroll_end(ui, view, &sheet->scroll, room);
}

void share_sheet(const Builder *builder, Rect card, Scroll *scroll) {
    static const char *const rows[][3] = {
        {"screenshot", "the window as a PNG"},
        {"video", "until you press it again; it needs ffmpeg"},
        {"save", "this world, exactly; it joins the gallery"},
        {"data", "every body's exact values, as --dump writes them", "Save bodies as CSV"},
        {"measurements", "the table, and the data of the charts", "Save charts as CSV"},
        {"load", "the one that was saved last"}};
    Ui *ui = builder->ui;
    Rect view = sheet_begin(builder, card, "Share", "share"), room = ui_scroll_begin(ui, view, scroll);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        int which = action_in(builder->shown->frame->mode, rows[i][0])->x;
        action_button(
            builder, ui_row(ui, &room, UI_ROW + 2), rows[i][0],
            (Control){.tip = rows[i][1],
                      .text = which == FILE_VIDEO && builder->shown->is_filming ? "Stop the video" : rows[i][2],
                      .shows_key = true,
                      .is_disabled = which == FILE_SCENE && !builder->shown->frame->mode->describe});
    }
    rect_cut_top(&room, ui_units(ui, UI_PAD));
    setting_control(builder, &room, settings_named("files.folder"));
    setting_control(builder, &room, settings_named("files.video"));
    ui_scroll_end(ui, view, scroll, room);
}
