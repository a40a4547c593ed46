#include "screens/panels/top_bar.h"

#include "screens/panels/title.h"

#include <string.h>

enum {
    SHEETS = 3,
    MOST_WAYS = MAX_MODES + 2 + SHEETS,
    DOCK_BUTTON = 60,
    LEAST_TITLE = 70,
    WIDEST_TITLE = 220
}; /* the last three are units */

/* The modes, the game and the gallery, which are the tabs; and then the sheets. */
typedef struct {
    Control controls[MOST_WAYS];
    const Action *actions[MOST_WAYS]; /* NULL for a mode */
    const char *modes[MOST_WAYS];
    char keys[MOST_WAYS][KEY_TEXT_BYTES];
    int count;
} Ways;

static void list_ways(Ways *ways, const Builder *builder, const char *lit) {
    static const char *const names[][2] = {{"play", "the game"},
                                           {"gallery", "your worlds, the lessons and more"},
                                           {"share", "links, pictures and files"},
                                           {"settings"},
                                           {"help"}};
    const Frame *frame = builder->model->frame;
    int n = 0;
    for (int i = 0; i < mode_count; i++) {
        if (!modes[i]->key && !(frame->opened_modes >> i & 1))
            continue;
        ways->controls[n] = (Control){
            modes[i]->title, .key = modes[i]->key ? model_key(builder->model, modes[i]->name, ways->keys[n]) : NULL,
            .icon = modes[i]->icon, .is_chosen = i == frame->mode_index && !lit, .is_flat = true};
        ways->actions[n] = NULL;
        ways->modes[n++] = modes[i]->name;
    }
    for (size_t i = 0; i < COUNT_OF(names); i++, n++) {
        const Action *action = ways->actions[n] = action_of_window(names[i][0]);
        bool is_lit = action->kind == ACTION_SHEET ? action->x == (int)builder->shell->sheet
                                                   : lit && strcmp(action->name, lit) == 0;
        ways->controls[n] =
            (Control){action->label,        names[i][1],         model_key(builder->model, action->name, ways->keys[n]),
                      .icon = action->icon, .is_chosen = is_lit, .is_flat = true};
    }
    ways->count = n;
}

static void way_button(const Builder *builder, Rect rect, const Ways *ways, int index) {
    if (!ui_button(builder->ui, rect, ways->controls[index]))
        return;
    if (ways->actions[index])
        request_action(builder->requests, ways->actions[index]);
    else
        request_mode(builder->requests, ways->modes[index]);
}

void menu_button(const Builder *builder, Rect rect) {
    static const Action menu = {"menu", .kind = ACTION_SHEET, .x = SHEET_MENU, .is_of_window = true};
    if (ui_button(builder->ui, rect,
                  (Control){"Menu", .icon = ICON_MENU,
                            .words = rect.height > ui_units(builder->ui, 20) ? WORDS_BELOW : WORDS_HIDDEN,
                            .is_chosen = builder->shell->sheet == SHEET_MENU, .is_flat = true}))
        request_action(builder->requests, &menu);
}

void menu_build(const Builder *builder, Rect *room, TopBar wish) {
    Ui *ui = builder->ui;
    Ways ways;
    list_ways(&ways, builder, wish.lit);
    if (wish.has_title && title_is_shown(builder))
        title_build(builder, ui_row(ui, room, UI_ROW));
    int columns = int_clamp(room->width / ui_units(ui, 36), 3, 5);
    Rect row = *room;
    for (int i = 0; i < ways.count; i++) {
        row = i % columns == 0 ? ui_row(ui, room, 30) : row;
        ways.controls[i].words = WORDS_BELOW;
        ways.controls[i].is_flat = false;
        way_button(builder, rect_column(row, i % columns, columns, ui_units(ui, 2)), &ways, i);
    }
}

/* Icons over small words, and the menu for the rest. Share stands in for a screen's own button, so that none moves. */
static bool build_compact(const Builder *builder, Rect row, Ways *ways, const Control *dock) {
    Ui *ui = builder->ui;
    int tabs = ways->count - SHEETS, slots = int_greater(int_lesser(row.width / ui_row_height(ui, 22), tabs + 2), 2);
    for (int i = 0; i < ways->count; i++)
        ways->controls[i].words = WORDS_BELOW;
    for (int i = 0; i < slots - 2; i++)
        way_button(builder, rect_column(row, i, slots, 0), ways, i);
    Control small = dock ? *dock : (Control){0};
    small.words = WORDS_BELOW;
    bool is_clicked = dock && ui_button(ui, rect_column(row, slots - 2, slots, 0), small);
    if (!dock)
        way_button(builder, rect_column(row, slots - 2, slots, 0), ways, tabs);
    menu_button(builder, rect_column(row, slots - 1, slots, 0));
    return is_clicked;
}

static int width_of(const Ui *ui, const Control *controls, int count) {
    int width = 0;
    for (int i = 0; i < count; i++)
        width += ui_button_width(ui, controls[i]) + ui_units(ui, 1);
    return width;
}

static void way_buttons(const Builder *builder, Rect *row, const Ways *ways, int first, int end) {
    for (int i = first; i < end; i++) {
        way_button(builder, rect_cut_left(row, ui_button_width(builder->ui, ways->controls[i])), ways, i);
        rect_cut_left(row, ui_units(builder->ui, 1));
    }
}

TopBarResult top_bar(const Builder *builder, const Layout *layout, TopBar wish) {
    Ui *ui = builder->ui;
    TopBarResult result = {0};
    Ways ways, with_icons;
    if (layout->is_bare)
        return result;
    ui_scope(ui, "top");
    ui_box(ui, layout->top, 0, ui->palette.panel);
    list_ways(&ways, builder, wish.lit);
    list_ways(&with_icons, builder, wish.lit);
    int tabs = ways.count - SHEETS;
    for (int i = 0; i < tabs; i++)
        ways.controls[i].icon = ICON_NONE;
    Rect row = rect_centred(layout->top, layout->top.width - ui_units(ui, 2 * UI_GAP), ui_row_height(ui, UI_ROW));
    Control dock = wish.dock ? *wish.dock : (Control){0};
    dock.words = WORDS_BESIDE;
    int dock_width = wish.dock ? width_of(ui, &dock, 1) : 0;
    int spare =
        row.width - width_of(ui, ways.controls, ways.count) - ui_units(ui, DOCK_BUTTON); /* on every screen alike */
    if (spare < 0) {
        int pad = ui_units(ui, ui->display.has_fingers ? 0 : 1);
        result.dock_is_clicked = build_compact(builder, rect_inset(layout->top, pad, pad), &with_icons, wish.dock);
        return result;
    }
    Ui logo = ui_styled(ui, 1.7, TYPE_PIXELS);
    int logo_width = text_width(logo.pen, "bounce") + ui_units(ui, 2 * UI_PAD);
    if (spare >= logo_width + ui_units(ui, LEAST_TITLE + 2 * UI_ROW)) {
        Rect corner = rect_cut_left(&row, logo_width);
        ui_text(&logo, corner, ALIGN_MIDDLE, ui->palette.accent, "bounce");
        corner.left += ui_units(ui, 0.5); /* twice over, to make it bold */
        logo.words = NULL;
        ui_text(&logo, corner, ALIGN_MIDDLE, ui->palette.accent, "bounce");
        ways.controls[tabs].words = WORDS_BESIDE;
    }
    way_buttons(builder, &row, &ways, 0, tabs);
    Rect right = rect_cut_right(&row, width_of(ui, ways.controls + tabs, SHEETS) + dock_width);
    result.shows_title = row.width >= ui_units(ui, LEAST_TITLE);
    if (wish.has_title && result.shows_title && title_is_shown(builder))
        title_build(
            builder,
            rect_centred(row, (int)lesser(row.width - ui_units(ui, UI_PAD), ui_units(ui, WIDEST_TITLE)), row.height));
    result.dock_is_clicked = wish.dock && ui_button(ui, rect_cut_left(&right, ui_button_width(ui, dock)), dock);
    rect_cut_left(&right, wish.dock ? ui_units(ui, 1) : 0);
    way_buttons(builder, &right, &ways, tabs, ways.count);
    return result;
}
