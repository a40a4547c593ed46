#include "screens/gallery/gallery.h"

#include "formats/scanner.h"
#include "platform/paths.h"
#include "screens/hints.h"
#include "screens/panels/top_bar.h"
#include "screens/sheets/sheets.h"

#include <string.h>

#define RELIST_SECONDS 1.0
#define KEPT_IN_A_BROWSER "Kept in this browser, which may forget after a time. Export all is safer."
enum { MOST_FILES = 200, FOLDED_ROWS = 2, LEAST_TILE = 84, WIDEST_GALLERY = 900 }; /* the last two are units */

/* ---- The list ---- */

/* Puts scenes in the order of the modes' tabs, and keeps the order within each. */
static int by_mode(const void *a, const void *b) {
    const ShelfEntry *first = a, *second = b;
    return first->mode != second->mode ? first->mode - second->mode : strcmp(first->name, second->name);
}

/* By the number that a name begins with, so that 10 comes after 9. */
static int by_number(const void *a, const void *b) {
    const ShelfEntry *first = a, *second = b;
    long numbers[] = {strtol(first->name, NULL, 10), strtol(second->name, NULL, 10)};
    return numbers[0] != numbers[1] ? numbers[0] < numbers[1] ? -1 : 1 : strcmp(first->name, second->name);
}

static void add_group(Gallery *gallery, ExhibitGroup group) {
    const char *folder = gallery->folders[group];
    ShelfEntries entries = shelf_list(folder);
    bool is_shipped = group == GROUP_LESSONS || group == GROUP_SCENES;
    if (is_shipped && entries.count > 0)
        qsort(entries.items, entries.count, sizeof(ShelfEntry), group == GROUP_SCENES ? by_mode : by_number);
    else
        shelf_sort_newest_first(&entries);
    for (size_t i = 0; i < entries.count && (group != GROUP_FILES || i < MOST_FILES); i++) {
        const ShelfEntry *entry = &entries.items[i];
        char path[MAX_PATH_BYTES];
        (entry->is_damaged && entry->has_backup ? shelf_backup_path : shelf_path)(folder, entry->name, path);
        array_push(&gallery->exhibits,
                   (Exhibit){*entry, group, .thumbnail = previews_find(&gallery->previews, path, is_shipped)});
    }
    array_free(&entries);
}

static void select_mine(Gallery *gallery, const char *name) {
    for (size_t i = 0; i < gallery->exhibits.count; i++)
        if (gallery->exhibits.items[i].group == GROUP_MINE && strcmp(gallery->exhibits.items[i].entry.name, name) == 0)
            gallery->selected = i;
}

/* The same one stays selected, if it is still there. */
static void list(Gallery *gallery, const Builder *builder) {
    const Keeper *keeper = builder->shell->keeper;
    Exhibit was =
        gallery->selected < gallery->exhibits.count ? gallery->exhibits.items[gallery->selected] : (Exhibit){0};
    gallery->exhibits.count = 0;
    gallery->changes = keeper ? keeper->changes : 0;
    gallery->listed_at = builder->model->now;
    gallery->folder_signature = watch_signature(gallery->folders[GROUP_MINE]);
    for (ExhibitGroup group = 0; group < GROUP_COUNT; group++)
        add_group(gallery, group);
    gallery->selected = gallery->selected < gallery->exhibits.count ? gallery->selected : 0;
    for (size_t i = 0; i < gallery->exhibits.count; i++)
        if (gallery->exhibits.items[i].group == was.group &&
            strcmp(gallery->exhibits.items[i].entry.name, was.entry.name) == 0)
            gallery->selected = i;
    builder->shell->notices.changed = true;
}

/* A page's saved files are downloads, which it cannot list. */
static bool enter(void *self, const Builder *builder) {
    Gallery *gallery = self;
    Shell *shell = builder->shell;
    char *files = gallery->folders[GROUP_FILES];
    text_format(gallery->folders[GROUP_MINE], MAX_PATH_BYTES, "%s", shell->keeper ? shell->keeper->folder : "");
    text_format(gallery->folders[GROUP_LESSONS], MAX_PATH_BYTES, "%s/lessons", shell->shipped);
    text_format(gallery->folders[GROUP_SCENES], MAX_PATH_BYTES, "%s/scenes", shell->shipped);
    if (!*path_expand(builder->model->settings->preferences.files.folder, files) || builder->model->is_page)
        text_format(files, MAX_PATH_BYTES, "%s", builder->model->is_page ? "" : ".");
    if (!gallery->previews.worker)
        gallery->previews = (Previews){worker_open(shell->worker_options), .job.shipped = shell->shipped};
    if (shell->keeper)
        keeper_hurry(shell->keeper);
    gallery->exhibits.count = gallery->selected = 0;
    gallery->scroll = (Scroll){0};
    gallery->menu.name[0] = '\0';
    gallery->has_stepped = true;
    list(gallery, builder);
    shell->hints_followed |= 1U << HINT_GALLERY;
    return true;
}

void gallery_free(Gallery *gallery) {
    previews_close(&gallery->previews);
    array_free(&gallery->exhibits);
}

/* ---- The pictures ---- */

/* Once it has been left, they go as soon as their worker is free. */
static bool tend(void *self, const Builder *builder) {
    (void)builder;
    Gallery *gallery = self;
    bool was_working = gallery->previews.is_working;
    if (previews_collect(&gallery->previews) && !gallery->has_stepped && gallery->exhibits.count > 0) {
        gallery->exhibits.count = 0;
        previews_forget(&gallery->previews);
    }
    gallery->has_stepped = false;
    return was_working;
}

static bool needs_painting(const Exhibit *exhibit) {
    const Thumbnail *thumbnail = exhibit->thumbnail;
    return exhibit->is_in_view &&
           (!thumbnail->is_done || (thumbnail->pixels.count > 0 && thumbnail->image.width != exhibit->picture.width));
}

static void follow_folder(Gallery *gallery, const Builder *builder) {
    const Keeper *keeper = builder->shell->keeper;
    bool is_due = builder->model->now - gallery->listed_at > RELIST_SECONDS;
    gallery->listed_at = is_due ? builder->model->now : gallery->listed_at;
    if (keeper && !builder->ui->pressed && !builder->ui->typing &&
        (keeper->changes != gallery->changes ||
         (is_due && watch_signature(keeper->folder) != gallery->folder_signature)))
        list(gallery, builder);
}

/* Those in view get their pictures, and then the one that is selected comes alive. */
static ScreenStep step(void *self, const Builder *builder, double seconds) {
    Gallery *gallery = self;
    const Looks *looks = model_looks(builder->model);
    gallery->has_stepped = true;
    follow_folder(gallery, builder);
    pacer_pass(&gallery->pacer, seconds);
    if (gallery->previews.is_working)
        return (ScreenStep){.moves = true};
    const Exhibit *next = NULL;
    for (size_t i = gallery->exhibits.count; i-- > 0;)
        next = needs_painting(&gallery->exhibits.items[i]) ? &gallery->exhibits.items[i] : next;
    long ticks = next ? 0 : pacer_take(&gallery->pacer);
    const Exhibit *alive =
        gallery->selected < gallery->exhibits.count ? &gallery->exhibits.items[gallery->selected] : NULL;
    bool moves = alive && alive->is_in_view && looks->effects && alive->thumbnail->pixels.count > 0 &&
                 !alive->thumbnail->is_draft;
    next = next ? next : moves && ticks > 0 ? alive : NULL;
    if (next)
        previews_paint(&gallery->previews, next->thumbnail, next->picture.width, next->picture.height, looks, ticks);
    if (!builder->shell->worker_options.threaded)
        previews_collect(&gallery->previews);
    return (ScreenStep){.moves = next || moves};
}

/* ---- What can be done with one of My worlds ---- */

static void tell(const Builder *builder, bool good, const Error *error, const char *verb, const char *title) {
    if (good)
        notices_remark(&builder->shell->notices, "%s %s", verb, title);
    else
        notices_complain(&builder->shell->notices, error->text);
}

static void show_mine(Gallery *gallery, const Builder *builder, const char *name) {
    list(gallery, builder);
    select_mine(gallery, name);
    gallery->selection_has_moved = true;
}

static void undelete(Gallery *gallery, const Builder *builder) {
    char name[SHELF_NAME_BYTES] = "";
    Error error;
    bool good = keeper_undelete(builder->shell->keeper, name, &error);
    ShelfEntry entry = shelf_entry(gallery->folders[GROUP_MINE], name);
    tell(builder, good, &error, "Brought back", entry.title);
    show_mine(gallery, builder, name);
}

/* It may list the worlds again, so it waits for the end of the pass. */
static void carry_out(Gallery *gallery, const Builder *builder, Deed deed, Exhibit exhibit) {
    static const Action export = {"export", .kind = ACTION_FILE, .x = FILE_EXPORT};
    Shell *shell = builder->shell;
    char *name = exhibit.entry.name, path[MAX_PATH_BYTES];
    Error error;
    gallery->menu.name[0] = '\0';
    if (deed == DO_OPEN && exhibit.group == GROUP_MINE)
        keeper_request_open(shell->keeper, name, builder->requests);
    else if (deed == DO_OPEN)
        request_text(builder->requests, REQUEST_OPEN, shelf_path(gallery->folders[exhibit.group], name, path));
    else if (deed == DO_EXPORT)
        array_push(builder->requests, (Request){REQUEST_ACTION, .action = &export, .text = memory_copy_text(name)});
    else if (deed == DO_DELETE)
        tell(builder, keeper_delete(shell->keeper, name, &error), &error, "Deleted", exhibit.entry.title);
    else if (deed == DO_COPY)
        tell(builder, keeper_copy(shell->keeper, name, &error), &error, "Copied", exhibit.entry.title);
    else if (!keeper_rename(shell->keeper, name, text_trim(builder->ui->typed), builder->requests, &error))
        notices_complain(&shell->notices, error.text);
    if (deed == DO_OPEN) {
        shell->opens_running = true; /* as its picture did, unless it says otherwise */
        shell_go_to(shell, SCREEN_OF_THE_DOCUMENT);
    } else if (deed != DO_EXPORT) {
        show_mine(gallery, builder, name);
    }
}

/* ---- The screen ---- */

static bool heading_button(Ui *ui, Rect *row, Control button) {
    bool is_clicked = ui_button(ui, rect_cut_right(row, (int)lesser(ui_button_width(ui, button), row->width)), button);
    rect_cut_right(row, ui_units(ui, UI_GAP));
    return is_clicked;
}

/* Tells whether the last deletion is to be undone. */
static bool build_my_buttons(Gallery *gallery, const Builder *builder, Rect *row, size_t count, size_t folded) {
    static const Action export_all = {"export_all", .kind = ACTION_FILE, .x = FILE_EXPORT_ALL};
    Ui *ui = builder->ui;
    const Keeper *keeper = builder->shell->keeper;
    char text[UI_LABEL_BYTES];
    if (pick_button(builder, row))
        rect_cut_right(row, ui_units(ui, UI_GAP));
    if (count > 0 &&
        heading_button(
            ui, row,
            (Control){"Export all", .tip = "one file with them all and your stars, to drop on bounce anywhere"}))
        request_action(builder->requests, &export_all);
    text_format(text, sizeof text, gallery->shows_all ? "Fewer" : "All %zu", count);
    if (count > folded && heading_button(ui, row, (Control){"Show all", .text = text}))
        gallery->shows_all = !gallery->shows_all;
    return keeper && keeper->deleted.count > 0 &&
           heading_button(ui, row,
                          (Control){"Undo delete", .tip = "bring back the last that was deleted", .is_chosen = true});
}

typedef struct {
    Deed deed;
    size_t index;
    bool undeletes;
} Wanted;

static void build_group(Gallery *gallery, const Builder *builder, Rect *room, ExhibitGroup group, Wanted *choice) {
    static const char *const titles[GROUP_COUNT] = {"My worlds", "Lessons", "Scenes", "Saved files"};
    Ui *ui = builder->ui;
    int gap = ui_units(ui, UI_PAD + 2),
        columns = int_greater((room->width + gap) / (ui_units(ui, LEAST_TILE) + gap), 2);
    size_t first = 0, count = 0, folded = group == GROUP_MINE ? (size_t)(FOLDED_ROWS * columns) : SIZE_MAX;
    for (size_t i = 0; i < gallery->exhibits.count; i++) {
        first += gallery->exhibits.items[i].group < group;
        count += gallery->exhibits.items[i].group == group;
    }
    if (count == 0 && group != GROUP_MINE)
        return;
    gallery->shows_all |=
        gallery->selection_has_moved && gallery->selected < first + count && gallery->selected - first >= folded;
    ui_scope(ui, titles[group]);
    ui->group = titles[group];
    Rect heading = ui_row(ui, room, UI_ROW), row = heading;
    Ui large = ui_styled(ui, 1.15, TYPE_PLAIN);
    ui_title(&large, heading, ui->palette.text, titles[group]);
    heading =
        group == GROUP_MINE && heading.width < ui_units(ui, 250) &&
                (count > folded || builder->shell->keeper->deleted.count > 0 || (count > 0 && builder->model->is_page))
            ? ui_row(ui, room, UI_ROW)
            : heading;
    choice->undeletes |= group == GROUP_MINE && build_my_buttons(gallery, builder, &heading, count, folded);
    if (group == GROUP_LESSONS &&
        heading_button(ui, &heading, (Control){"Write a lesson", .tip = "in a new, empty world"}))
        shell_go_to(builder->shell, "new_lesson");
    rect_cut_top(room, ui_units(ui, 1));
    if (count == 0) {
        ui_paragraph(ui, room, ALIGN_LEFT, ui->palette.dim, "Whatever you build or change is kept here, by itself.");
    } else if (group == GROUP_MINE && builder->model->is_page && ui->display.has_fingers) {
        ui_paragraph(ui, room, ALIGN_LEFT, ui->palette.dim, KEPT_IN_A_BROWSER);
        rect_cut_top(room, ui_units(ui, UI_GAP));
    }
    for (size_t i = 0; i < count; i++) {
        Exhibit *exhibit = &gallery->exhibits.items[first + i];
        exhibit->picture = (Rect){0};
        exhibit->is_in_view = false;
        if (i >= folded && !gallery->shows_all)
            continue;
        int column = (int)(i % (size_t)columns), width = (room->width - (columns - 1) * gap) / columns;
        if (column == 0)
            row = rect_cut_top(room, tile_height_for(ui, width) + gap / 2);
        Rect tile = {row.left + column * (width + gap), row.top, width, row.height - gap / 2};
        bool is_selected = gallery->selected == first + i;
        Deed deed = tile_build(ui, tile, exhibit, &gallery->menu, &is_selected);
        gallery->selected = is_selected ? first + i : gallery->selected;
        *choice = deed != DO_NOTHING ? (Wanted){deed, first + i, false} : *choice;
    }
    rect_cut_top(room, ui_units(ui, UI_GAP));
}

/* The nearest in the row above (-1) or below (1). */
static size_t neighbour_in_column(const Gallery *gallery, int direction) {
    Vec2 from = rect_middle(gallery->exhibits.items[gallery->selected].picture);
    size_t nearest = gallery->selected;
    double least = INFINITY;
    for (size_t i = 0; i < gallery->exhibits.count; i++) {
        Vec2 to = vec2_sub(rect_middle(gallery->exhibits.items[i].picture), from);
        double distance = 1000 * fabs(to.y) + fabs(to.x);
        if (!rect_is_empty(gallery->exhibits.items[i].picture) && to.y * direction > 0 && distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

/* While no control has the keyboard, it goes from picture to picture. */
static Deed take_keys(Gallery *gallery, Ui *ui) {
    size_t count = gallery->exhibits.count, was = gallery->selected;
    if (ui->focused || ui->typing || count == 0 || !ui->is_enabled)
        return DO_NOTHING;
    if (ui_take_key(ui, KEY_RIGHT) || ui_take_key(ui, KEY_LEFT))
        gallery->selected = (was + (event_is_key(ui->this_event, KEY_RIGHT) ? 1 : count - 1)) % count;
    else if (ui_take_key(ui, KEY_DOWN) || ui_take_key(ui, KEY_UP))
        gallery->selected = neighbour_in_column(gallery, event_is_key(ui->this_event, KEY_DOWN) ? 1 : -1);
    gallery->selection_has_moved |= gallery->selected != was;
    if (gallery->exhibits.items[was].group == GROUP_MINE && ui_take_key(ui, KEY_DELETE))
        return DO_DELETE;
    return ui_take_key(ui, '\r') ? DO_OPEN : DO_NOTHING;
}

/* `text` has room for a path and a few words. */
static const char *caption_of(const Gallery *gallery, bool is_page, char *text, size_t size) {
    char path[MAX_PATH_BYTES];
    if (gallery->selected >= gallery->exhibits.count)
        return "No scenes were found.";
    const Exhibit *exhibit = &gallery->exhibits.items[gallery->selected];
    if (exhibit->thumbnail->fault || exhibit->entry.caption[0])
        return exhibit->thumbnail->fault ? exhibit->thumbnail->fault : exhibit->entry.caption;
    if (exhibit->group == GROUP_MINE && is_page)
        return KEPT_IN_A_BROWSER;
    path_for_anywhere(shelf_path(gallery->folders[exhibit->group], exhibit->entry.name, text), path);
    return text_format(text, size, "Kept as %s", path);
}

/* The caption of the one that is selected. */
static void build_foot(const Gallery *gallery, const Builder *builder, Rect foot) {
    const Ui *ui = builder->ui;
    char text[MAX_PATH_BYTES + 64], line[sizeof(Error)];
    const char *rest = caption_of(gallery, builder->model->is_page, text, sizeof text);
    ui_box(ui, foot, 0, ui->palette.panel);
    foot = rect_inset(foot, ui_units(ui, UI_PAD + UI_GAP), ui_units(ui, 2));
    if (text_width(ui->pen, rest) <= foot.width)
        foot = rect_centred(foot, foot.width, pen_line(ui->pen));
    while (foot.height >= pen_line(ui->pen) && *rest) {
        const char *all = rest;
        rest = text_wrap(ui->pen, rest, foot.width, line, sizeof line);
        Rect row = rect_cut_top(&foot, pen_line(ui->pen));
        ui_text(ui, row, ALIGN_LEFT, ui->palette.dim, foot.height >= pen_line(ui->pen) ? line : all);
    }
}

static void build(void *self, const Builder *builder, const Layout *layout) {
    Gallery *gallery = self;
    Ui *ui = builder->ui;
    bool is_enabled = ui->is_enabled;
    Rect view = layout->body;
    /* A finger opens whatever it points at, so it would have no time to read about it. */
    bool has_foot = !ui->display.has_fingers;
    Rect foot = rect_cut_bottom(&view, has_foot ? 2 * pen_line(ui->pen) + 2 * ui_units(ui, 2) : 0);
    builder->shell->description.arena = view;
    builder->shell->description.tab = "gallery";
    text_format(builder->shell->description.state, sizeof builder->shell->description.state, "Gallery");
    ui_box(ui, ui->whole, 0, ui->palette.margin);
    ui->is_enabled |= !layout->is_short;
    top_bar(builder, layout, (TopBar){.lit = "gallery"});
    ui->is_enabled = is_enabled;
    Wanted choice = {0};
    Rect room = ui_scroll_begin(ui, view, &gallery->scroll);
    room = rect_inset(room, (int)greater(room.width - ui_units(ui, WIDEST_GALLERY), 0) / 2 + ui_units(ui, UI_GAP),
                      ui_units(ui, UI_GAP));
    for (ExhibitGroup group = builder->shell->keeper ? GROUP_MINE : GROUP_LESSONS; group < GROUP_COUNT; group++)
        build_group(gallery, builder, &room, group, &choice);
    if (gallery->selection_has_moved && gallery->selected < gallery->exhibits.count)
        ui_scroll_to(view, &gallery->scroll, gallery->exhibits.items[gallery->selected].picture);
    gallery->selection_has_moved = false;
    if (choice.deed == DO_NOTHING) {
        choice.index = gallery->selected;
        choice.deed = take_keys(gallery, ui);
    }
    ui_scope(ui, "gallery");
    ui_scroll_end(ui, view, &gallery->scroll, room);
    if (ui_draws(ui) && has_foot)
        build_foot(gallery, builder, foot);
    if (choice.deed != DO_NOTHING)
        carry_out(gallery, builder, choice.deed, gallery->exhibits.items[choice.index]);
    else if (choice.undeletes)
        undelete(gallery, builder);
}

/* As behind a sheet, no key reaches a world. Undo is of a deletion. */
static const Action *find_action(const Mode *mode, const char *name) {
    static const Action tab = {"next_mode", .kind = ACTION_FOCUS};
    const Action *action = strcmp(name, tab.name) == 0 ? &tab : action_in(mode, name);
    if (!action || action->kind == ACTION_MODE)
        return NULL;
    bool works = action->is_of_window || action == &tab || (action->kind == ACTION_UNDO && !action->x);
    return (action->kind == ACTION_FILE ? action->x != FILE_LOAD : works) ? action : NULL;
}

static bool act(void *self, const Builder *builder, const Action *action, double seconds) {
    (void)seconds;
    Gallery *gallery = self;
    if (action->kind == ACTION_FOCUS)
        ui_focus_after(builder->ui, "Help");
    else if (action->kind == ACTION_UNDO && builder->shell->keeper)
        undelete(gallery, builder);
    else if (action->kind == ACTION_QUIT && gallery->menu.name[0])
        gallery->menu.name[0] = '\0';
    else if (action->kind == ACTION_QUIT || action == action_of_window("gallery"))
        shell_go_to(builder->shell, SCREEN_OF_THE_DOCUMENT);
    else
        return action->kind == ACTION_UNDO;
    return true;
}

const Screen gallery_screen = {"gallery", build,        find_action,  enter,
                               act,       .step = step, .tend = tend, .help = help_for_mode};
