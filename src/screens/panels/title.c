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

static const char *const states[][2] = {[KEEPING_NOTHING] = {"", ""},
                                        [KEEPING_SAVING] = {"Saving...", "Saving..."},
                                        [KEEPING_SAVED] = {"Saved in My worlds", "Saved"},
                                        [KEEPING_FAILED] = {"Cannot save", "Cannot save"}};

static char *title_of(const Builder *builder, char *title) {
    const Frame *frame = builder->model->frame;
    return *keeper_title(builder->shell->keeper, frame, title)
               ? title
               : text_format(title, SHELF_TITLE_BYTES, "%s", frame->mode->title);
}

/* The room for the state is that of its longest words, so that the name holds still. */
void title_build(const Builder *builder, Rect rect) {
    Ui *ui = builder->ui;
    Keeping state = keeper_state(builder->shell->keeper, builder->model->frame->document);
    char title[SHELF_TITLE_BYTES];
    Ui small = ui_styled(ui, 0.9, TYPE_PLAIN);
    int name = ui_button_width(ui, (Control){.label = title_of(builder, title)});
    bool is_brief = name + text_width(small.pen, states[KEEPING_SAVED][0]) > rect.width;
    int note = state == KEEPING_NOTHING
                   ? 0
                   : text_width(small.pen, is_brief ? states[KEEPING_FAILED][1] : states[KEEPING_SAVED][0]);
    if (ui->typing != ui_id(ui, "Name"))
        rect = rect_centred(rect, (int)lesser(name + note, rect.width), rect.height);
    Rect beside = rect_cut_right(&rect, note);
    if (ui_text_field(ui, rect, (Control){"Name", "click to give it a name", .is_flat = true}, title) &&
        *text_trim(ui->typed))
        request_command(builder->requests, builder->model, command_with_text(COMMAND_TITLE, text_trim(ui->typed)));
    ui_text(&small, beside, ALIGN_LEFT, state == KEEPING_FAILED ? ui_alarm_colour(ui) : ui->palette.dim,
            states[state][is_brief]);
}

const char *title_describe(const Builder *builder, char *text, size_t size) {
    Keeping state = keeper_state(builder->shell->keeper, builder->model->frame->document);
    char title[SHELF_TITLE_BYTES];
    return text_format(text, size, "%s%s%s", title_of(builder, title), state == KEEPING_NOTHING ? "" : " \u00B7 ",
                       states[state][1]);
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

void offer_earlier_work(Offer *offer, const char *folder, const char *title, const char *but) {
    ShelfEntries entries = shelf_list(folder);
    ShelfEntry *best = &offer->worlds[0];
    char own[SHELF_TITLE_BYTES];
    shelf_sort_newest_first(&entries);
    best->work = 0;
    FOR_EACH (const ShelfEntry, entry, &entries) {
        if (!entry->is_pupils || strcmp(entry->name, but) == 0 ||
            strcmp(entry->title, shelf_title(title, entry->name, own)) != 0)
            continue;
        ShelfEntry whole = shelf_whole_entry(folder, entry->name);
        *best = !whole.is_damaged && whole.work > best->work ? whole : *best;
    }
    offer->count = best->work > 0;
    text_format(best->title, SHELF_TITLE_BYTES, best->pupil[0] ? "the work of %s" : "your earlier work", best->pupil);
    array_free(&entries);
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
    int gap = ui_units(ui, 2), height = ui_row_height(ui, UI_ROW), width = height + 2 * gap;
    char texts[COUNT_OF(offer->worlds)][2 * SHELF_TITLE_BYTES];
    Control buttons[COUNT_OF(offer->worlds)];
    for (size_t i = 0; i < offer->count; i++) {
        buttons[i] = (Control){
            i == 0 ? "Continue" : "Continue the one before", "as you left it",
            .text = text_format(texts[i], sizeof texts[i], "%s %s", i == 0 ? "Continue" : "or", offer->worlds[i].title),
            .is_chosen = i == 0};
        width += ui_button_width(ui, buttons[i]) + gap;
    }
    Rect card = rect_centred(rect_cut_top(room, height + 2 * gap), (int)lesser(width, room->width), height + 2 * gap);
    Rect row = rect_inset(card, gap, gap), close = rect_cut_right(&row, height);
    rect_cut_top(room, gap);
    ui_card(ui, card);
    for (size_t i = 0; i < offer->count; i++) {
        int most = i + 1 < offer->count ? row.width * 3 / 5 : row.width;
        if (ui_button(ui,
                      rect_cut_left(&row, (int)lesser(ui_button_width(ui, buttons[i]),
                                                      width > card.width ? most - gap : row.width)),
                      buttons[i]))
            keeper_request_open(builder->shell->keeper, offer->worlds[i].name, builder->requests);
        rect_cut_left(&row, gap);
    }
    if (ui_button(ui, close, (Control){"No, thanks", "they stay in the Gallery", .icon = ICON_CLOSE, .is_flat = true}))
        offer->count = 0;
    ui_block(ui, card);
}
