#include "screens/gallery/tile.h"

#include "formats/scanner.h"
#include "platform/clock.h"

#include <string.h>
#include <time.h>

enum { MOUNT = 2 }; /* units, between a picture and its rounded frame */

static char *when(double date, char *text, size_t size) {
    enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, YEAR = 365 * DAY };
    double ago = clock_date() - date;
    time_t seconds = (time_t)date;
    struct tm parts;
    if (date < YEAR) /* it came from where there were no dates */
        return text_format(text, size, "earlier");
    if (ago > -MINUTE && ago < HOUR)
        return text_format(text, size, ago < MINUTE ? "just now" : "%.0f min ago", floor(ago / MINUTE));
    if (!localtime_r(&seconds, &parts) ||
        strftime(text, size, fabs(ago) < 0.9 * YEAR ? "%d %b, %H:%M" : "%d %b %Y", &parts) == 0)
        *text = '\0';
    return text + (*text == '0');
}

static const char *describe(const Exhibit *exhibit, char *text, size_t size) {
    if (exhibit->entry.is_damaged || exhibit->thumbnail->fault)
        return exhibit->entry.has_backup ? "the save before" : "cannot be opened";
    if (exhibit->group == GROUP_LESSONS || exhibit->group == GROUP_SCENES)
        return exhibit->group == GROUP_SCENES ? modes[exhibit->entry.mode]->title : "";
    return when(exhibit->entry.date, text, size);
}

static void draw_picture(const Ui *ui, const Exhibit *exhibit, bool is_selected) {
    const Thumbnail *thumbnail = exhibit->thumbnail;
    int edge = is_selected ? ui_units(ui, 1) : int_greater(ui_units(ui, 0.5), 1);
    Colour rim = is_selected ? ui->palette.accent : colour_mix(ui->palette.control, ui->palette.border, 0.4);
    Rect mount = rect_inset(exhibit->picture, -ui_units(ui, MOUNT), -ui_units(ui, MOUNT));
    ui_box(ui, mount, UI_CORNER + 1, rim);
    ui_box(ui, rect_inset(mount, edge, edge), UI_CORNER, ui->palette.background);
    if (ui_draws(ui) && thumbnail->pixels.count > 0) {
        draw_image(ui->pen.list, exhibit->picture, &thumbnail->image);
        Ui small = ui_styled(ui, 0.85, TYPE_PLAIN);
        const char *kind = thumbnail->is_draft                                        ? "Level"
                           : exhibit->entry.is_written                                ? "My lesson"
                           : exhibit->entry.is_pupils && exhibit->group == GROUP_MINE ? "My answers"
                                                                                      : "";
        Rect tag = {exhibit->picture.left, exhibit->picture.top, text_width(small.pen, kind) + ui_units(ui, UI_PAD),
                    pen_line(ui->pen)};
        if (*kind) {
            ui_box(ui, tag, UI_CORNER - 1, ui->palette.control);
            ui_text(&small, tag, ALIGN_MIDDLE, ui->palette.text, kind);
        }
    } else if (thumbnail->is_done) {
        ui_text(ui, exhibit->picture, ALIGN_MIDDLE, ui->palette.dim, thumbnail->fault ? "?" : "Very large");
    }
}

/* Over its picture. */
static Deed build_menu(TileMenu *menu, Ui *ui, const Exhibit *exhibit) {
    static const Control buttons[] = {{.label = "Rename"},
                                      {.label = "Copy", .tip = "to change, and keep this one as it is"},
                                      {.label = "Export", .tip = "as a file to send"},
                                      {.label = "Delete", .tip = "this can be undone"}};
    int gap = ui_units(ui, 2);
    Rect room = exhibit->picture, rows[] = {rect_cut_top(&room, (room.height - gap) / 2), room};
    rect_cut_top(&rows[1], gap);
    Deed deed = DO_NOTHING;
    ui_box(ui, exhibit->picture, 0, colour_faded(ui->palette.background, 0.7));
    for (int i = 0; i < (int)COUNT_OF(buttons); i++)
        deed = ui_button(ui, rect_column(rows[i / 2], i % 2, 2, gap), buttons[i]) ? (Deed)(DO_RENAME + i) : deed;
    if (deed != DO_RENAME)
        return deed;
    menu->is_renaming = true;
    ui_begin_typing(ui, "Name", exhibit->entry.title);
    return DO_NOTHING;
}

static Deed build_name_field(TileMenu *menu, Ui *ui, Rect rect, const Exhibit *exhibit) {
    bool is_typed = ui_text_field(ui, rect, (Control){.label = "Name"}, exhibit->entry.title) && *text_trim(ui->typed);
    menu->is_renaming = ui->typing == ui_id(ui, "Name");
    menu->name[0] = (char)(menu->is_renaming ? menu->name[0] : '\0');
    return is_typed ? DO_RENAME : DO_NOTHING;
}

static int words_height(const Ui *ui) {
    return (int)greater(2 * pen_line(ui->pen), ui_row_height(ui, UI_ROW));
}

int tile_height_for(const Ui *ui, int width) {
    int with_menu = 2 * ui_row_height(ui, UI_ROW) + ui_units(ui, 2 + 2 * MOUNT);
    return int_greater(width * 5 / 8, with_menu) + ui_units(ui, 2) + words_height(ui);
}

Deed tile_build(Ui *ui, Rect tile, Exhibit *exhibit, TileMenu *menu, bool *is_selected) {
    const ShelfEntry *entry = &exhibit->entry;
    bool is_mine = exhibit->group == GROUP_MINE, has_menu = is_mine && strcmp(menu->name, entry->name) == 0;
    char text[2 * UI_LABEL_BYTES];
    Rect words = rect_cut_bottom(&tile, words_height(ui));
    rect_cut_bottom(&tile, ui_units(ui, 2));
    exhibit->picture = rect_inset(tile, ui_units(ui, MOUNT), ui_units(ui, MOUNT));
    exhibit->is_in_view =
        !rect_is_empty(exhibit->picture) && rect_bottom(words) > ui->clip.top && tile.top < rect_bottom(ui->clip);
    ui_scope(ui, exhibit->thumbnail->path);
    Touch touch =
        has_menu && !menu->is_renaming
            ? (Touch){0}
            : ui_touch(ui, tile,
                       &(Control){entry->title, .tip = ui_draws(ui) && text_width(ui->pen, entry->title) >
                                                                           words.width - ui_row_height(ui, UI_ROW)
                                                           ? entry->title
                                                           : NULL});
    bool pointer_moved = ui->this_event && ui->this_event->kind == EVENT_POINTER_MOVE;
    *is_selected |= touch.is_focused || touch.began || (touch.is_hovered && pointer_moved);
    if (exhibit->is_in_view) {
        ui_draw_focus(ui, tile, touch);
        draw_picture(ui, exhibit, *is_selected);
    }
    Deed deed = touch.clicked ? DO_OPEN : has_menu && !menu->is_renaming ? build_menu(menu, ui, exhibit) : DO_NOTHING;
    if (has_menu && menu->is_renaming)
        return build_name_field(menu, ui, rect_cut_top(&words, ui_row_height(ui, UI_ROW)), exhibit);
    Rect more = rect_centred(rect_cut_right(&words, is_mine ? ui_row_height(ui, UI_ROW) : 0), ui_row_height(ui, UI_ROW),
                             ui_row_height(ui, UI_ROW));
    if (exhibit->is_in_view) {
        ui_text(ui, rect_cut_top(&words, pen_line(ui->pen)), ALIGN_LEFT, ui->palette.text, entry->title);
        Ui small = ui_styled(ui, 0.85, TYPE_PLAIN);
        ui_text(&small, rect_cut_top(&words, pen_line(small.pen)), ALIGN_LEFT, ui->palette.dim,
                describe(exhibit, text, sizeof text));
    }
    if (is_mine && ui_button(ui, more,
                             (Control){text_format(text, sizeof text, "More for %s", entry->title),
                                       "rename, copy, export or delete", .icon = ICON_MORE, .is_chosen = has_menu,
                                       .is_flat = true})) {
        text_format(menu->name, sizeof menu->name, "%s", has_menu ? "" : entry->name);
        menu->is_renaming = false;
        *is_selected = true;
    }
    return deed;
}
