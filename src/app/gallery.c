#include "app/app.h"
#include "app/opening.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_PER_FOLDER = 200, LARGEST_PREVIEWED_BYTES = 1 << 20, MOST_PREVIEWED_BODIES = 30000, CAPTION_WITHIN = 40 };

/* The title is what a caption has before its colon, or else the name of the file. */
static void add_exhibit(Gallery *gallery, const char *folder, const char *name, bool shipped) {
    Exhibit exhibit = {0};
    Script head;
    Error error;
    struct stat status;
    if (stat(text_format(exhibit.path, sizeof exhibit.path, "%s/%s", folder, name), &status) != 0 ||
        !S_ISREG(status.st_mode))
        return;
    text_format(exhibit.title, sizeof exhibit.title, "%.*s", (int)(strlen(name) - strlen(".scene")), name);
    bool good = script_load(exhibit.path, CAPTION_WITHIN, &head, &error);
    text_format(exhibit.caption, sizeof exhibit.caption, "%s", good ? "A saved scene." : error.text);
    for (size_t i = 0; good && i < head.lines.count; i++) {
        const Command *command = &head.lines.items[i].command;
        if (command->kind != COMMAND_CAPTION)
            continue;
        text_format(exhibit.caption, sizeof exhibit.caption, "%s", command->text);
        if (shipped && strchr(command->text, ':'))
            text_format(exhibit.title, sizeof exhibit.title, "%.*s", (int)strcspn(command->text, ":"), command->text);
    }
    if (good)
        script_free(&head);
    array_push(&gallery->exhibits, exhibit);
}

static int is_scene(const struct dirent *entry) {
    const char *dot = strrchr(entry->d_name, '.');
    return dot && dot > entry->d_name && strcmp(dot, ".scene") == 0;
}

static void add_folder(Gallery *gallery, const char *folder, bool shipped) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_scene, alphasort);
    for (int i = 0; i < count; i++) {
        if (i >= count - MOST_PER_FOLDER)
            add_exhibit(gallery, folder, entries[i]->d_name, shipped);
        free(entries[i]);
    }
    free((void *)entries);
}

static void select_exhibit(App *app, int index) {
    Gallery *gallery = &app->gallery;
    struct stat status;
    Error unused;
    gallery->selected = index;
    timeline_free(&gallery->preview);
    const char *path = index < (int)gallery->exhibits.count ? gallery->exhibits.items[index].path : "";
    if (stat(path, &status) != 0 || status.st_size > LARGEST_PREVIEWED_BYTES)
        return;
    if (!opening_rehearse(app, path, &gallery->preview, &unused) ||
        timeline_count(&gallery->preview) > MOST_PREVIEWED_BODIES)
        timeline_free(&gallery->preview);
}

void gallery_open(App *app) {
    Gallery *gallery = &app->gallery;
    char folder[MAX_PATH_BYTES];
    const char *saved = app_settings(app)->files.folder;
    gallery->exhibits.count = 0;
    add_folder(gallery, text_format(folder, sizeof folder, "%s/scenes", app->sources.places.shipped), true);
    add_folder(gallery, *saved ? saved : ".", false);
    select_exhibit(app, gallery->selected < (int)gallery->exhibits.count ? gallery->selected : 0);
}

void gallery_free(Gallery *gallery) {
    timeline_free(&gallery->preview);
    array_free(&gallery->exhibits);
}

void gallery_pass(App *app, double seconds) {
    Gallery *gallery = &app->gallery;
    Error unused;
    gallery->preview_owed = lesser(gallery->preview_owed + seconds * TICKS_PER_SECOND, 2);
    if (gallery->preview_owed >= 1 && timeline_world(&gallery->preview) && app_settings(app)->look.effects) {
        timeline_tick(&gallery->preview, &unused);
        gallery->preview_owed--;
    }
}

static void draw_preview(const Gallery *gallery, const Stage *outer, Rect square) {
    const Timeline *preview = &gallery->preview;
    draw_box(outer->list, square, outer->palette->background);
    if (!timeline_world(preview))
        return;
    Camera camera = camera_for(timeline_mode(preview)->framing, (View){0}, square.width, square.height);
    camera.middle = vec2_add(camera.middle, (Vec2){square.left, square.top});
    Settings settings = preview->settings;
    settings.look.shadows = false; /* their pool of light would spill out of the square */
    Stage stage = {outer->list, &camera, &settings, outer->palette, 1, 0.7 * outer->line, outer->shuffle, true};
    timeline_mode(preview)->draw(timeline_world(preview), &stage);
}

void gallery_draw(App *app, const Stage *stage, const Ui *ui) {
    enum { LIST_UNITS = 130, SQUARE_UNITS = 230, CAPTION_LINES = 2 };
    Gallery *gallery = &app->gallery;
    int pad = ui_pad(ui), line = pen_line(ui->pen), count = (int)gallery->exhibits.count,
        list = LIST_UNITS * ui->pen.scale;
    int around = (CAPTION_LINES + 2) * line + 7 * pad;
    int side = (int)greater(lesser(SQUARE_UNITS * ui->pen.scale,
                                   lesser(ui->free.width - list - 8 * pad, ui->free.height - around - 2 * pad)),
                            line);
    Rect card = {0, 0, list + side + 6 * pad, side + around};
    card.left = (ui->free.width - card.width) / 2;
    card.top = (ui->free.height - card.height) / 2;
    gallery->card = card;
    gallery->row_height = line + pad;
    int shown = int_clamp(side / gallery->row_height, 1, count > 0 ? count : 1);
    gallery->first_shown =
        (int)clamp(gallery->first_shown, greater(gallery->selected - shown + 1, 0), gallery->selected);
    gallery->rows = (Rect){card.left + 2 * pad, card.top + line + 3 * pad, list, shown * gallery->row_height};

    draw_box(ui->pen.list, ui->free, colour_faded(ui->palette->margin, 0.7));
    ui_card(ui, card, ui->palette->border);
    ui_centred(ui, ui->free.width / 2, card.top + 3 * pad / 2, ui->palette->text, "GALLERY");
    for (int i = gallery->first_shown; i < count && i < gallery->first_shown + shown; i++) {
        Rect row = {gallery->rows.left, gallery->rows.top + (i - gallery->first_shown) * gallery->row_height, list,
                    gallery->row_height};
        if (i == gallery->selected)
            draw_box(ui->pen.list, row, colour_faded(ui->palette->accent, 0.18));
        text_draw_within(ui->pen, row.left + pad, row.top + pad / 2, list - 2 * pad,
                         i == gallery->selected ? ui->palette->accent : ui->palette->text,
                         gallery->exhibits.items[i].title);
    }
    draw_preview(gallery, stage, (Rect){card.left + list + 4 * pad, gallery->rows.top, side, side});
    int y = gallery->rows.top + side + 2 * pad;
    ui_paragraph(ui, card.left + 2 * pad, y, card.width - 4 * pad, ui->palette->good,
                 count > 0 ? gallery->exhibits.items[gallery->selected].caption : "No scenes were found.");
    text_draw_within(ui->pen, card.left + 2 * pad, y + CAPTION_LINES * line + pad / 2, card.width - 4 * pad,
                     ui->palette->dim, "Click or Enter opens it. Esc closes.");
}

static void open_selected(App *app) {
    app->sheet = SHEET_NONE;
    opening_try(app, app->gallery.exhibits.items[app->gallery.selected].path);
    timeline_free(&app->gallery.preview);
}

bool gallery_key(App *app, Key key) {
    int count = (int)app->gallery.exhibits.count;
    if (count > 0 && (key.code == KEY_UP || key.code == KEY_DOWN))
        select_exhibit(app, (app->gallery.selected + (key.code == KEY_DOWN ? 1 : count - 1)) % count);
    else if (count > 0 && key.code == '\r')
        open_selected(app);
    else
        return false;
    return true;
}

static int row_at(const Gallery *gallery, Vec2 pixel) {
    int row = rect_holds(gallery->rows, pixel)
                  ? gallery->first_shown + ((int)pixel.y - gallery->rows.top) / gallery->row_height
                  : -1;
    return row < (int)gallery->exhibits.count ? row : -1;
}

void gallery_point(App *app, Vec2 pixel) {
    int row = row_at(&app->gallery, pixel);
    if (row >= 0 && row != app->gallery.selected)
        select_exhibit(app, row);
}

void gallery_click(App *app, Vec2 pixel) {
    gallery_point(app, pixel);
    if (!rect_holds(app->gallery.card, pixel))
        app->sheet = SHEET_NONE;
    else if (app->gallery.exhibits.count > 0)
        open_selected(app);
}
