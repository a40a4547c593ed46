#include "screens/panels/title.h"

#include "formats/scanner.h"
#include "platform/files.h"

#include <string.h>

bool title_is_shown(const Builder *builder) {
    const Keeper *keeper = builder->shell->keeper;
    const Frame *frame = builder->model->frame;
    return keeper && frame->world && frame->mode->world->describe &&
           (frame->heading.title[0] || keeper_state(keeper, frame->document) != KEEPING_NOTHING);
}

void title_build(const Builder *builder, Rect rect) {
    static const char *const states[][2] = {[KEEPING_NOTHING] = {"", ""},
                                            [KEEPING_SAVING] = {"Saving...", "Saving"},
                                            [KEEPING_SAVED] = {"Saved in My worlds", "Saved"},
                                            [KEEPING_FAILED] = {"Cannot save", "Cannot save"}};
    Ui *ui = builder->ui;
    const Frame *frame = builder->model->frame;
    Keeping state = keeper_state(builder->shell->keeper, frame->document);
    char title[SHELF_TITLE_BYTES];
    bool has_two_lines = rect.height >= 2 * pen_line(ui->pen);
    const char *words = states[state][!has_two_lines || text_width(ui->pen, states[state][0]) > rect.width];
    Rect note = !*words         ? (Rect){0}
                : has_two_lines ? rect_cut_bottom(&rect, pen_line(ui->pen))
                                : rect_cut_right(&rect, text_width(ui->pen, words) + ui_units(ui, UI_PAD));
    rect_cut_left(&note, ui_units(ui, 5));
    if (*words)
        ui_text(ui, note, ALIGN_LEFT, state == KEEPING_FAILED ? ui->palette.anger : ui->palette.dim, words);
    if (!*keeper_title(builder->shell->keeper, frame, title))
        text_format(title, sizeof title, "%s", frame->mode->title);
    if (ui_text_field(ui, rect, (Control){"Name", "click to give it a name", .is_flat = true}, title) &&
        *text_trim(ui->typed))
        request_command(builder->requests, builder->model, command_with_text(COMMAND_TITLE, text_trim(ui->typed)));
}

void title_row(const Builder *builder, Rect *room) {
    Ui *ui = builder->ui;
    Rect row = rect_cut_top(room, pen_line(ui->pen) + ui_units(ui, 2));
    ui_scope(ui, "title");
    ui_box(ui, row, 0, ui->palette.panel);
    if (title_is_shown(builder))
        title_build(builder, row);
    else
        ui_text(ui, rect_inset(row, ui_units(ui, 5), 0), ALIGN_LEFT, ui->palette.accent, "bounce");
}

/* A lone click is not work, unless there is nothing else. */
static void choose(Offer *offer, const char *folder, const char *but) {
    ShelfEntries entries = shelf_list(folder);
    shelf_sort_newest_first(&entries);
    offer->count = 0;
    for (int takes_slight = 0; takes_slight < 2 && offer->count == 0; takes_slight++) {
        FOR_EACH (const ShelfEntry, entry, &entries) {
            bool opens = (!entry->is_damaged || entry->has_backup) && strcmp(entry->name, but) != 0;
            if (opens && (offer->count == 0 ? takes_slight || !entry->is_slight
                                            : offer->count == 1 && offer->worlds[0].is_scribble && !entry->is_scribble))
                offer->worlds[offer->count++] = *entry;
        }
    }
    array_free(&entries);
}

void offer_make(Offer *offer, const char *folder) {
    choose(offer, folder, "");
}

void offer_drop(Offer *offer, const char *folder, const char *name) {
    if (offer->count > 0)
        choose(offer, folder, name);
}

void offer_follow_folder(Offer *offer, const char *folder) {
    char path[MAX_PATH_BYTES];
    for (size_t i = offer->count; i-- > 0;)
        if (!file_facts(shelf_path(folder, offer->worlds[i].name, path)).exists)
            memmove(offer->worlds + i, offer->worlds + i + 1, (--offer->count - i) * sizeof(ShelfEntry));
}

void offer_build(const Builder *builder, Rect *room, Offer *offer) {
    Ui *ui = builder->ui;
    if (offer->count == 0)
        return;
    int gap = ui_units(ui, UI_GAP);
    rect_cut_top(room, gap);
    Rect row = rect_inset(rect_cut_top(room, ui_row_height(ui, UI_ROW)), gap, 0);
    bool is_refused =
        ui_button(ui, rect_cut_right(&row, row.height),
                  (Control){"No, thanks", "they stay in the Gallery", .icon = ICON_CLOSE, .is_flat = true});
    for (size_t i = 0; i < offer->count; i++) {
        char text[2 * SHELF_TITLE_BYTES];
        Control button = {
            i == 0 ? "Continue" : "Continue the one before", "as you left it",
            .text = text_format(text, sizeof text, "%s %s", i == 0 ? "Continue" : "or", offer->worlds[i].title),
            .is_chosen = i == 0};
        int most = i + 1 < offer->count ? row.width * 3 / 5 : row.width;
        if (ui_button(ui, rect_cut_left(&row, (int)lesser(ui_button_width(ui, button), most - gap)), button))
            keeper_request_open(builder->shell->keeper, offer->worlds[i].name, builder->requests);
        rect_cut_left(&row, gap);
    }
    offer->count = is_refused ? 0 : offer->count;
}
