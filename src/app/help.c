#include "app/help.h"

#include "app/app.h"

#include <string.h>

typedef struct {
    char keys[KEY_TEXT_BYTES];
    const char *help;
    bool own; /* of this mode, rather than of all */
} Entry;

typedef struct {
    Entry entries[MAX_ACTIONS];
    int count;
} Entries;

static const struct {
    const char *modes, *gesture, *help;
} gestures[] = {
    {"faces", "Click", "create a face"},
    {"faces", "Shift+drag", "aim and fling"},
    {"faces", "Shift+wheel", "next radius"},
    {"faces", "Right click", "pop a face"},
    {"faces", "Wheel", "zoom, follow"},
    {"faces", "Ctrl+drag", "pan"},
    {"boids", "Click", "drop food"},
    {"balls spheres boids view", "Drag", "orbit"},
    {"balls spheres boids view", "Wheel", "zoom"},
    {"view", "Drag the bar", "scrub"},
};

static void list_entries(const App *app, Entries *list) {
    const char *mode = app_mode(app)->name;
    list->count = 0;
    for (size_t i = 0; i < COUNT_OF(gestures); i++) {
        if (strstr(gestures[i].modes, mode)) {
            list->entries[list->count] = (Entry){.help = gestures[i].help, .own = true};
            text_format(list->entries[list->count++].keys, KEY_TEXT_BYTES, "%s", gestures[i].gesture);
        }
    }
    for (size_t i = 0; i < action_count; i = ui_run_end(i)) {
        if (action_works_in(&actions[i], mode)) {
            list->entries[list->count] =
                (Entry){.help = actions[i].help, .own = actions[i].modes && actions[i].deed != DEED_SAVE};
            ui_keys(app, i, ui_run_end(i), list->entries[list->count++].keys);
        }
    }
}

/* A little closer than ordinary lines, which lets the writing stay large in a small window. */
static int row_height(const Ui *ui) {
    return pen_line(ui->pen) - ui->pen.scale;
}

/* Lays out one column, and returns its width. */
static int flow_column(const Ui *ui, const Entry *entries, int count, int x, int y, bool draws) {
    int key_width = 0, help_width = 0, gap = 2 * ui_pad(ui);
    for (int i = 0; i < count; i++) {
        key_width = (int)greater(key_width, text_width(ui->pen, entries[i].keys));
        help_width = (int)greater(help_width, text_width(ui->pen, entries[i].help));
    }
    for (int i = 0; draws && i < count; i++, y += row_height(ui)) {
        text_draw(ui->pen, x + key_width - text_width(ui->pen, entries[i].keys), y,
                  entries[i].own ? ui->palette->good : ui->palette->accent, entries[i].keys);
        text_draw(ui->pen, x + key_width + gap, y, ui->palette->text, entries[i].help);
    }
    return key_width + gap + help_width;
}

static int flow_columns(const Ui *ui, const Entries *list, int rows, int x, int y, bool draws) {
    int width = 0, gap = 3 * ui_pad(ui);
    for (int first = 0; first < list->count; first += rows)
        width += flow_column(ui, list->entries + first, list->count - first < rows ? list->count - first : rows,
                             x + width, y, draws) +
                 gap;
    return width - gap;
}

void help_draw(const App *app, const Ui *outer) {
    enum { OTHER_ROWS = 3 }; /* the title and where the files are, with their gaps */
    Entries list;
    list_entries(app, &list);
    Ui ui = *outer;
    int rows, width;
    /* The largest writing at which it all fits, in as few columns as it can. */
    for (;; ui.pen.scale--) {
        int most_rows = int_clamp((ui.free.height - 2 * ui_pad(&ui) - OTHER_ROWS * pen_line(ui.pen)) / row_height(&ui),
                                  1, MAX_ACTIONS);
        int columns = int_clamp((list.count + most_rows - 1) / most_rows, 2, MAX_ACTIONS);
        rows = (list.count + columns - 1) / columns;
        width = flow_columns(&ui, &list, rows, 0, 0, false);
        if (ui.pen.scale == 1 || width + 4 * ui_pad(&ui) <= ui.free.width)
            break;
    }
    char files[2 * MAX_PATH_BYTES], path[MAX_PATH_BYTES], title[64];
    text_format(files, sizeof files, "Keys and more: %s", places_shorten(app->sources.settings.path, path));
    int pad = ui_pad(&ui), line = pen_line(ui.pen);
    int inner = (int)lesser(greater(width, text_width(ui.pen, files)), ui.free.width - 4 * pad);
    Rect card = {(ui.free.width - inner) / 2 - 2 * pad, 0, inner + 4 * pad,
                 rows * row_height(&ui) + OTHER_ROWS * line + 2 * pad};
    card.top = (ui.free.height - card.height) / 2;
    ui_card(&ui, card, ui.palette->border);
    ui_centred(&ui, ui.free.width / 2, card.top + pad, ui.palette->text,
               text_format(title, sizeof title, "BOUNCE \u00B7 %s", app_mode(app)->name));
    flow_columns(&ui, &list, rows, (ui.free.width - width) / 2, card.top + pad + 3 * line / 2, true);
    text_draw_within(ui.pen, card.left + 2 * pad, card.top + card.height - pad - line, inner, ui.palette->dim, files);
}
