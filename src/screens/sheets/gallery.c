#include "screens/sheets/gallery.h"

#include "platform/files.h"
#include "platform/paths.h"
#include "screens/arena/arena.h"
#include "screens/hints.h"
#include "screens/panels/bars.h"
#include "screens/sheets/sheets.h"

#include <string.h>

#define ENDING ".scene"
enum { MOST_PER_FOLDER = 200, LARGEST_PREVIEWED_BYTES = 1 << 20, MOST_PREVIEWED_BODIES = 30000, CAPTION_WITHIN = 40 };

typedef enum { SHELF_PLAY, SHELF_LESSONS, SHELF_SAVED } Shelf;

static void read_head(Exhibit *exhibit, const Script *head, Shelf shelf) {
    Error unused;
    bool has_title = false;
    FOR_EACH (const ScriptLine, line, &head->lines) {
        const char *text = line->command.text;
        if (shelf == SHELF_PLAY && line->command.kind == COMMAND_MODE && mode_find(text, &unused) >= 0)
            exhibit->group = modes[mode_find(text, &unused)]->title;
        if (line->command.kind == COMMAND_TITLE && (has_title = *text))
            text_format(exhibit->title, sizeof exhibit->title, "%s", text);
        if (line->command.kind != COMMAND_CAPTION)
            continue;
        text_format(exhibit->caption, sizeof exhibit->caption, "%s", text);
        if (!has_title && shelf != SHELF_SAVED && strchr(text, ':'))
            text_format(exhibit->title, sizeof exhibit->title, "%.*s", (int)strcspn(text, ":"), text);
    }
}

/* Without a `title`, the title is what a caption has before its colon, or else the name of the file. */
static void add_exhibit(Gallery *gallery, const char *folder, const char *name, Shelf shelf) {
    Exhibit exhibit = {.caption = "A saved scene.", .group = shelf == SHELF_LESSONS ? "Lessons" : "Saved"};
    Scanner scanner;
    Script head;
    Error error;
    if (!file_facts(text_format(exhibit.path, sizeof exhibit.path, "%s/%s", folder, name)).ordinary ||
        !file_scan(&scanner, exhibit.path, &error))
        return;
    text_format(exhibit.title, sizeof exhibit.title, "%.*s", (int)(strlen(name) - strlen(ENDING)), name);
    scanner.size_limit = LARGEST_PREVIEWED_BYTES;
    if (script_read(&scanner, CAPTION_WITHIN, &head, &error))
        read_head(&exhibit, &head, shelf);
    else
        text_format(exhibit.caption, sizeof exhibit.caption, "%s", error.text);
    script_free(&head);
    scanner_close(&scanner);
    array_push(&gallery->exhibits, exhibit);
}

static void add_folder(Gallery *gallery, const char *folder, Shelf shelf) {
    Names names = folder_list(folder, ENDING);
    for (size_t i = names.count > MOST_PER_FOLDER ? names.count - MOST_PER_FOLDER : 0; i < names.count; i++)
        add_exhibit(gallery, folder, names.items[i], shelf);
    names_free(&names);
}

/* Puts the groups in the order of the modes' tabs, and keeps the order within each. */
static void group_by_mode(Exhibit *exhibits, size_t count) {
    size_t placed = 0;
    for (int mode = 0; mode < mode_count; mode++) {
        for (size_t i = placed; i < count; i++) {
            if (exhibits[i].group != modes[mode]->title)
                continue;
            for (size_t j = i; j > placed; j--)
                SWAP(Exhibit, exhibits[j], exhibits[j - 1]);
            placed++;
        }
    }
}

static bool enter(void *self, const Builder *builder) {
    Gallery *gallery = self;
    const Preferences *preferences = &builder->model->settings->preferences;
    const char *shipped = builder->shell->shipped;
    char folder[MAX_PATH_BYTES];
    gallery->exhibits.count = 0;
    add_folder(gallery, text_format(folder, sizeof folder, "%s/scenes", shipped), SHELF_PLAY);
    group_by_mode(gallery->exhibits.items, gallery->exhibits.count);
    add_folder(gallery, text_format(folder, sizeof folder, "%s/lessons", shipped), SHELF_LESSONS);
    add_folder(gallery, *path_expand(preferences->files.folder, folder) ? folder : ".", SHELF_SAVED);
    gallery->selected = gallery->selected < gallery->exhibits.count ? gallery->selected : 0;
    gallery->previewed = SIZE_MAX;
    gallery->selection_has_moved = true;
    builder->shell->hints_followed |= 1U << HINT_GALLERY;
    return true;
}

static void stop_preview(Gallery *gallery) {
    runner_close(gallery->runner);
    gallery->runner = NULL;
    gallery->frame = NULL;
}

void gallery_free(Gallery *gallery) {
    stop_preview(gallery);
    array_free(&gallery->exhibits);
}

static void start_preview(Gallery *gallery, const Shell *shell) {
    const char *scene = gallery->exhibits.items[gallery->previewed = gallery->selected].path;
    if (file_facts(scene).size > LARGEST_PREVIEWED_BYTES)
        return;
    Settings defaults = settings_defaults();
    Timeline timeline;
    timeline_init(&timeline, &defaults.rules, 1, 0, false);
    for (int i = 0; i < mode_count; i++) {
        char path[MAX_PATH_BYTES];
        Error warning, error;
        if (modes[i]->file.name)
            timeline_set_input(
                &timeline, i,
                mode_input_read(modes[i], text_format(path, sizeof path, "%s/%s", shell->shipped, modes[i]->file.name),
                                true, &warning, &error));
    }
    gallery->runner = runner_open(&timeline, (RunnerOptions){shell->worker_options, .copies = true});
    runner_request(gallery->runner, request_with_text(REQUEST_OPEN, ANY_MODE, scene));
}

static void collect(Gallery *gallery) {
    Batch batch;
    if (!gallery->runner || !runner_collect(gallery->runner, 0, &batch))
        return;
    if (batch.frame_count > 0) {
        frame_drop(gallery->frame);
        gallery->frame = frame_hold(batch.frames[batch.frame_count - 1]);
    }
    for (size_t i = 0; i < batch.reports->count && gallery->previewed < gallery->exhibits.count; i++) {
        if (batch.reports->items[i].kind == REPORT_FAULT) {
            text_format(gallery->exhibits.items[gallery->previewed].caption, CAPTION_BYTES, "%s",
                        batch.reports->items[i].text);
            stop_preview(gallery);
            return;
        }
    }
    if (gallery->frame && frame_count(gallery->frame) > MOST_PREVIEWED_BODIES)
        stop_preview(gallery);
}

/* Once it has been left, the preview goes as soon as its worker is free. */
static bool tend(void *self, const Builder *builder) {
    (void)builder;
    Gallery *gallery = self;
    collect(gallery);
    if (!gallery->has_stepped && gallery->runner && runner_is_ready(gallery->runner)) {
        stop_preview(gallery);
        gallery->previewed = SIZE_MAX;
    }
    gallery->has_stepped = false;
    return gallery->runner != NULL;
}

static ScreenStep step(void *self, const Builder *builder, double seconds) {
    Gallery *gallery = self;
    gallery->has_stepped = true;
    if (gallery->runner && !runner_is_ready(gallery->runner))
        return (ScreenStep){.moves = true};
    if (gallery->previewed != gallery->selected)
        stop_preview(gallery);
    if (gallery->previewed != gallery->selected && gallery->exhibits.count > 0)
        start_preview(gallery, builder->shell);
    pacer_pass(&gallery->pacer, model_looks(builder->model)->effects ? seconds : 0);
    long ticks = pacer_take(&gallery->pacer);
    if (gallery->runner)
        runner_run(gallery->runner, gallery->frame ? ticks : 0);
    if (!builder->shell->worker_options.threaded)
        collect(gallery);
    return (ScreenStep){.moves = gallery->runner != NULL};
}

static void draw_preview(const Builder *builder, Rect area, const Gallery *gallery) {
    const Ui *ui = builder->ui;
    const Frame *frame = gallery->previewed == gallery->selected ? gallery->frame : NULL;
    ui_box(ui, area, 0, ui->palette.background);
    if (!ui_draws(ui) || !frame || rect_is_empty(area))
        return;
    Looks looks = *model_looks(builder->model);
    borrowed_apply(&frame->setup.looks, &looks);
    looks.shadows = false; /* their pool of light would spill out of the area */
    Camera camera = camera_for(frame->mode->framing, (View){0}, area);
    Stage stage = stage_for(frame, &looks, &ui->palette, &camera, area, ui->pen.list);
    frame->mode->picture->draw(frame->world, &stage);
}

static bool exhibit_list(Ui *ui, Rect view, Gallery *gallery) {
    Rect room = ui_scroll_begin(ui, view, &gallery->scroll);
    bool is_chosen = false;
    for (size_t i = 0; i < gallery->exhibits.count; i++) {
        const Exhibit *exhibit = &gallery->exhibits.items[i];
        if (i == 0 || exhibit->group != exhibit[-1].group)
            ui_heading(ui, &room, exhibit->group);
        Rect row = rect_cut_top(&room, ui_row_height(ui, UI_ROW - 2));
        bool is_visited;
        ui_scope(ui, exhibit->path);
        is_chosen |=
            ui_list_row(ui, row, (Control){.label = exhibit->title, .is_chosen = i == gallery->selected}, &is_visited);
        gallery->selected = is_visited ? i : gallery->selected;
        if (i == gallery->selected && gallery->selection_has_moved && gallery->scroll.height > 0) {
            ui_scroll_to(view, &gallery->scroll, row);
            gallery->selection_has_moved = false;
        }
    }
    ui_scope(ui, "gallery");
    ui_scroll_end(ui, view, &gallery->scroll, room);
    return is_chosen;
}

/* Tells whether a scene was chosen. */
static bool build_card(const Builder *builder, Rect card, Gallery *gallery) {
    enum { LIST = 150, CAPTION_LINES = 4 };
    Ui *ui = builder->ui;
    size_t count = gallery->exhibits.count;
    int pad = ui_units(ui, UI_PAD), move = ui->focused || count == 0   ? 0
                                           : ui_take_key(ui, KEY_DOWN) ? 1
                                                                       : -ui_take_key(ui, KEY_UP);
    if (move != 0) {
        gallery->selected = (gallery->selected + (move > 0 ? 1 : count - 1)) % count;
        gallery->selection_has_moved = true;
    }
    Rect room = sheet_begin(builder, card, "Gallery", "gallery");
    Rect list = room.width > room.height ? rect_cut_left(&room, ui_units(ui, LIST))
                                         : rect_cut_bottom(&room, room.height * 2 / 5);
    bool is_chosen = exhibit_list(ui, list, gallery) || (!ui->focused && ui_take_key(ui, '\r'));
    room = rect_inset(room, pad, 0);
    Rect words = rect_cut_bottom(&room, CAPTION_LINES * pen_line(ui->pen) + pad);
    rect_cut_top(&words, pad / 2);
    draw_preview(builder, room, gallery);
    is_chosen |= ui_touch(ui, room, &(Control){.label = "Open", .tip = "open this scene"}).clicked;
    char caption[CAPTION_BYTES];
    const char *rest = count > 0 ? gallery->exhibits.items[gallery->selected].caption : "No scenes were found.";
    for (int line = 0; line < CAPTION_LINES; line++) {
        const char *text = rest;
        rest = text_wrap(ui->pen, rest, words.width, caption, sizeof caption);
        ui_text(ui, rect_cut_top(&words, pen_line(ui->pen)), ALIGN_LEFT, ui->palette.text,
                line + 1 < CAPTION_LINES ? caption : text);
    }
    if (is_chosen && count > 0)
        request_text(builder->requests, REQUEST_OPEN, gallery->exhibits.items[gallery->selected].path);
    return is_chosen && count > 0;
}

static void build(void *self, const Builder *builder, const Layout *layout) {
    Shell *shell = builder->shell;
    Ui *ui = builder->ui;
    bool is_enabled = ui->is_enabled;
    Rect card = sheet_large_card(ui, layout);
    text_format(shell->description.state, sizeof shell->description.state, "Gallery");
    ui_box(ui, ui->whole, 0, ui->palette.margin);
    ui->is_enabled = true;
    top_bar(builder, layout, "gallery");
    ui->is_enabled = is_enabled;
    bool is_chosen = build_card(builder, card, self);
    shell->opens_running |= is_chosen; /* as its preview did */
    if (is_chosen || (is_enabled && sheet_is_dismissed(ui, card, layout)))
        shell_go_to(shell, SCREEN_OF_THE_DOCUMENT);
}

/* As behind a sheet, no key reaches a world. */
static const Action *find_action(const Mode *mode, const char *name) {
    static const Action tab = {"next_mode", .kind = ACTION_FOCUS};
    const Action *action = strcmp(name, tab.name) == 0 ? &tab : action_in(mode, name);
    if (!action || action->kind == ACTION_MODE)
        return NULL;
    return (action->kind == ACTION_FILE ? action->x != FILE_LOAD : action->is_of_window || action == &tab) ? action
                                                                                                           : NULL;
}

static bool act(void *self, const Builder *builder, const Action *action, double seconds) {
    (void)self, (void)seconds;
    bool leaves = action->kind == ACTION_QUIT || action == action_of_window("gallery");
    if (action->kind == ACTION_FOCUS)
        ui_focus_after(builder->ui, "Close");
    else if (leaves)
        shell_go_to(builder->shell, SCREEN_OF_THE_DOCUMENT);
    return action->kind == ACTION_FOCUS || leaves;
}

const Screen gallery_screen = {"gallery", build,        find_action,  enter,
                               act,       .step = step, .tend = tend, .help = help_for_mode};
