#include "screens/sheets/help.h"

#include "screens/hints.h"
#include "screens/sheets/sheets.h"

#include <string.h>

enum { COLUMN = 178, KEYS = 70, MOST_COLUMNS = 4 }; /* units */

/* Each group goes to the column that is shortest so far. */
struct HelpColumns {
    Rect rooms[MOST_COLUMNS];
    int count;
};

Rect *help_group(const Ui *ui, HelpColumns *columns, const char *title) {
    Rect *room = columns->rooms;
    for (int i = 1; i < columns->count; i++)
        room = columns->rooms[i].top < room->top ? &columns->rooms[i] : room;
    rect_cut_top(room, ui_units(ui, UI_GAP));
    ui_heading(ui, room, title);
    return room;
}

static void draw_entry(const Ui *ui, Rect *room, const char *keys, const char *help) {
    Rect row = rect_cut_top(room, pen_line(ui->pen));
    ui_text(ui, rect_cut_left(&row, (int)greater(ui_units(ui, KEYS), text_width(ui->pen, keys) + ui_units(ui, UI_GAP))),
            ALIGN_LEFT, ui->palette.accent, keys);
    ui_text(ui, row, ALIGN_LEFT, ui->palette.text, help);
}

/* The first key of each of a run of actions, or "Arrows" for the four of those. */
static char *keys_of_run(const ViewModel *model, const Action *actions, size_t count, char *text) {
    const Binding *bindings = model->settings->preferences.keys;
    Key lead = bindings[action_number(actions[0].name)].keys[0];
    bool are_arrows = count == 4;
    *text = '\0';
    for (size_t i = 0; i < count; i++) {
        char name[KEY_TEXT_BYTES];
        are_arrows &= key_equal(bindings[action_number(actions[i].name)].keys[0],
                                (Key){KEY_LEFT + (uint32_t)i, lead.shift, lead.control});
        text_append(text, KEY_TEXT_BYTES, "%s%s", i > 0 ? " " : "",
                    *model_key(model, actions[i].name, name) ? name : "(none)");
    }
    if (are_arrows)
        text_format(strstr(model->key_name(text, lead), "Left"), sizeof "Arrows", "Arrows");
    return text;
}

void help_actions(const Builder *builder, Rect *room, ActionTable table) {
    const Ui *ui = builder->ui;
    const ViewModel *model = builder->model;
    for (size_t row = 0; row < table.count; row = action_run_end(table, row)) {
        char keys[KEY_TEXT_BYTES];
        draw_entry(ui, room, keys_of_run(model, &table.rows[row], action_run_end(table, row) - row, keys),
                   table.rows[row].help);
    }
}

void help_gestures(const Ui *ui, Rect *room, const char *gestures) {
    char lines[512], *rest = NULL;
    text_format(lines, sizeof lines, "%s", gestures);
    for (char *gesture = strtok_r(lines, "\t", &rest); gesture; gesture = strtok_r(NULL, "\t", &rest))
        draw_entry(ui, room, gesture, strtok_r(NULL, "\n", &rest));
}

static void draw_hints(const Ui *ui, Rect *room, unsigned followed) {
    for (Hint hint = 0; hint < HINT_COUNT; hint++) {
        Rect row = rect_cut_top(room, pen_line(ui->pen) + ui_units(ui, 2)), mark = rect_cut_left(&row, row.height);
        bool is_done = followed >> hint & 1;
        ui_box(ui, rect_inset(mark, ui->pen.scale, ui->pen.scale), 6, is_done ? ui->palette.control : ui->palette.good);
        ui_text(ui, mark, ALIGN_MIDDLE, is_done ? ui->palette.dim : ui->palette.background,
                (char[]){(char)('1' + hint), '\0'});
        rect_cut_left(&row, ui_units(ui, UI_GAP));
        ui_text(ui, row, ALIGN_LEFT, ui->palette.text, hint_text_for(hint, ui->display));
    }
}

void help_for_mode(const Builder *builder, HelpColumns *columns) {
    const Ui *ui = builder->ui;
    const Mode *mode = builder->model->frame->mode;
    draw_hints(ui, help_group(ui, columns, "Five things to try"), builder->shell->hints_followed);
    help_actions(builder, help_group(ui, columns, mode->title), mode->tools->actions);
    help_gestures(ui, help_group(ui, columns, "Mouse"), mode->tools->gestures);
    for (size_t i = 0; i < action_group_count(); i++)
        help_actions(builder, help_group(ui, columns, action_group(i).title), action_group(i).actions);
}

void help_sheet(const Builder *builder, Rect card, Scroll *scroll,
                void (*fill)(const Builder *builder, HelpColumns *columns)) {
    Ui *ui = builder->ui;
    Rect view = sheet_begin(builder, card, "Help", "help"), room = ui_scroll_begin(ui, view, scroll);
    HelpColumns columns = {.count = int_clamp(room.width / ui_units(ui, COLUMN), 1, MOST_COLUMNS)};
    for (int i = 0; i < columns.count; i++)
        columns.rooms[i] = rect_column(room, i, columns.count, ui_units(ui, UI_PAD));
    if (fill)
        fill(builder, &columns);
    for (int i = 0; i < columns.count; i++)
        room.top = columns.rooms[i].top > room.top ? columns.rooms[i].top : room.top;
    ui_scroll_end(ui, view, scroll, room);
}
