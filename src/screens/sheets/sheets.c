#include "screens/sheets/sheets.h"

#include "screens/hints.h"
#include "screens/panels/top_bar.h"

#include <string.h>
#include <strings.h>

Rect sheet_room(const Ui *ui, const Layout *layout) {
    int pad = ui_units(ui, layout->is_narrow || layout->is_short ? 2 : UI_GAP);
    return rect_inset(layout_room(layout), pad, pad);
}

Rect sheet_large_card(const Ui *ui, const Layout *layout) {
    enum { WIDTH = 620, HEIGHT = 420 }; /* units */
    Rect room = sheet_room(ui, layout);
    return rect_centred(room, (int)lesser(ui_units(ui, WIDTH), room.width),
                        (int)lesser(ui_units(ui, HEIGHT), room.height));
}

bool sheet_is_dismissed(Ui *ui, Rect card, const Layout *layout) {
    ui_block(ui, card);
    bool is_dismissed = ui->event && ui->event->kind == EVENT_POINTER_DOWN && ui_is_over(ui, layout_room(layout));
    ui_block(ui, layout_room(layout));
    return is_dismissed;
}

bool pick_button(const Builder *builder, Rect *row) {
    static const Action pick = {"pick", .kind = ACTION_FILE, .x = FILE_PICK};
    Control open = {.label = "Open a file",
                    .tip = "a scene, a level, exported worlds or a tank's files; or drop them here"};
    if (builder->model->is_page &&
        ui_button(builder->ui, rect_cut_right(row, ui_button_width(builder->ui, open)), open))
        request_action(builder->requests, &pick);
    return builder->model->is_page;
}

static int heading_height(const Ui *ui) {
    return ui_row_height(ui, UI_ROW) + ui_units(ui, UI_GAP);
}

int sheet_height_for(const Ui *ui, const Scroll *scroll) {
    return heading_height(ui) + scroll->height + 2 * ui_units(ui, UI_GAP);
}

/* Draws a sheet's card with its title and the button that closes it, and returns the room under those. */
static Rect sheet_begin(const Builder *builder, Rect card, const char *title) {
    Ui *ui = builder->ui;
    Description *description = &builder->shell->description;
    description->first_control = ui->places.count;
    text_format(description->caption, sizeof description->caption, "%s is open. Tab goes into it, and Esc closes it",
                title);
    ui_scope(ui, title);
    ui_card(ui, card);
    Rect row = rect_inset(rect_cut_top(&card, heading_height(ui)), ui_units(ui, UI_PAD), 0);
    rect_cut_top(&row, ui_units(ui, UI_GAP));
    if (ui_button(ui, rect_cut_right(&row, row.height), (Control){"Close", .icon = ICON_CLOSE, .is_flat = true}))
        builder->shell->sheet = SHEET_NONE;
    rect_cut_right(&row, ui_units(ui, UI_GAP));
    if (builder->shell->sheet == SHEET_SHARE)
        pick_button(builder, &row);
    ui_title(ui, row, ui->palette.text, title);
    rect_cut_bottom(&card, ui_units(ui, UI_GAP));
    return card;
}

void menu_sheet(const Builder *builder, Rect card, Scroll *scroll) {
    const Description *screen = &builder->shell->description;
    Rect view = sheet_begin(builder, card, "Menu"), room = ui_scroll_begin(builder->ui, view, scroll);
    menu_build(builder, &room, (TopBar){screen->tab, screen->has_title, NULL});
    ui_scroll_end(builder->ui, view, scroll, room);
}

/* A page has no say in its window's size, and no fonts, folders or ffmpeg. */
static void preference_control(const Builder *builder, Rect *room, const SettingEntry *entry) {
    char name[SETTING_NAME_BYTES + 2];
    if (builder->model->lacks_fullscreen && entry == settings_named("window.fullscreen"))
        return;
    if (!builder->model->is_page ||
        !strstr(" hud.font window.width window.height window.renderer files.folder files.video ",
                text_format(name, sizeof name, " %s ", entry->setting.name)))
        setting_control(builder, room, entry);
}

/* It comes first, so that it stays in view as it changes all the rest. */
static void text_size_buttons(const Builder *builder, Rect *room) {
    const double step = 1.15;
    Ui *ui = builder->ui;
    Looks looks = *model_looks(builder->model);
    bool is_automatic = looks.hud.scale == 0;
    char text[NUMBER_BYTES];
    ui_text(ui, rect_cut_top(room, ui_units(ui, TEXT_LINE_UNITS + 3)), ALIGN_LEFT, ui->palette.text, "Text size");
    Rect row = ui_row(ui, room, UI_ROW - 1);
    ui->group = "Text size";
    for (int way = -1; way <= 1; way++) {
        looks.hud.scale =
            way == 0 ? 0 : lesser(round(20 * pow(step, way) * ui->pen.scale / display_pixels(ui->display, 1)) / 20, 8);
        bool changes =
            way * (layout_for(ui->whole.width, ui->whole.height, ui->display, &looks).scale - ui->pen.scale) > 0;
        Control button = way == 0  ? (Control){"Automatic", "to suit the window", .is_chosen = is_automatic}
                         : way < 0 ? (Control){"Smaller", .refusal = changes ? NULL : "Any smaller could not be read"}
                                   : (Control){"Larger", .refusal = changes ? NULL : "Any larger would not fit"};
        number_write_exact(text, looks.hud.scale);
        if (ui_button(ui, rect_column(row, way + 1, 3, ui_units(ui, 2)), button))
            request_set(builder->requests, "hud.scale", text);
    }
    ui->group = NULL;
}

void settings_sheet(const Builder *builder, Rect card, SettingsSheet *sheet) {
    Ui *ui = builder->ui;
    Rect view = sheet_begin(builder, card, "Settings");
    rect_cut_top(&view, ui_units(ui, 2));
    const Control tabs[] = {{.label = "Looks", .is_chosen = !sheet->shows_preferences},
                            {.label = "Preferences", .is_chosen = sheet->shows_preferences}};
    int clicked = ui_tabs(ui, rect_inset(ui_row(ui, &view, UI_ROW), ui_units(ui, UI_PAD), 0), tabs, COUNT_OF(tabs));
    if (clicked >= 0)
        *sheet = (SettingsSheet){.shows_preferences = clicked == 1};
    Rect room = ui_scroll_begin(ui, view, &sheet->scroll);
    if (!sheet->shows_preferences)
        text_size_buttons(builder, &room);
    for (int is_lab = 0; is_lab < 2; is_lab++) { /* the instruments come last, as the panels have them too */
        for (size_t i = 0; i < settings_count(); i++) {
            const SettingEntry *entry = settings_entry(i);
            if (entry->kind == (sheet->shows_preferences ? SETTING_PREFERENCE : SETTING_LOOK) && entry->mode < 0 &&
                entry->setting.label && entry != settings_named("hud.scale") &&
                is_lab == (strncmp(entry->setting.name, "lab.", strlen("lab.")) == 0))
                preference_control(builder, &room, entry);
        }
    }
    char text[MAX_PATH_BYTES + 128];
    rect_cut_top(&room, ui_units(ui, UI_GAP));
    ui_paragraph(ui, &room, ALIGN_LEFT, ui->palette.dim,
                 builder->model->is_page
                     ? "These are kept in this browser."
                     : text_format(text, sizeof text, "These are remembered. To change keys, edit %s",
                                   builder->model->settings_path));
    ui_scroll_end(ui, view, &sheet->scroll, room);
}

static void lesson_buttons(const Builder *builder, Rect *room) {
    Ui *ui = builder->ui;
    const Lesson *lesson = builder->model->frame->lesson;
    if (!lesson)
        action_button(builder, ui_row(ui, room, UI_ROW + 2), "make_lesson",
                      (Control){.tip = "add steps and questions to this world", .shows_key = true});
    if (!lesson || lesson->role != ROLE_PUPIL || builder_action(builder, "make_level"))
        return;
    if (ui_button(ui, ui_row(ui, room, UI_ROW + 2),
                  (Control){"Copy a link without my work", .tip = "to hand out", .copies = true}))
        request_action(builder->requests, &action_blank_link);
    action_button(builder, ui_row(ui, room, UI_ROW + 2), "make_lesson",
                  (Control){"Edit a copy", "for teachers", .refusal = lesson->is_open ? NULL : NOT_OPEN_TO_EDITING});
}

/* `refusal` is the link's own. */
static void embed_button(const Builder *builder, Rect *room, const char *refusal) {
    static const Action embed = {"embed", .kind = ACTION_FILE, .x = FILE_EMBED};
    const char *page = model_page(builder->model);
    if (!refusal && strncasecmp(page, "https://", strlen("https://")) != 0 &&
        strncasecmp(page, "http://", strlen("http://")) != 0)
        refusal = "First fill in Links go to, below, with the page's whole address, from https://";
    Control look = {"Embed in a site", "copies the HTML that shows this inside a page of your own", .refusal = refusal,
                    .copies = true};
    if (ui_button(builder->ui, ui_row(builder->ui, room, UI_ROW + 2), look))
        request_action(builder->requests, &embed);
}

void share_sheet(const Builder *builder, Rect card, Scroll *scroll) {
    static const char *const rows[][3] = {
        {"link", "it holds this world, exactly; paste one here to open it"},
        {"screenshot", "the window as a PNG"},
        {"video", "until you press it again"},
        {"save", "this moment of it, as a file to send; My worlds keeps it anyway", "Save as a file"},
        {"data", "every body's exact values, as --dump writes them", "Save bodies as CSV"},
        {"measurements", "the table, and the data of the charts", "Save charts as CSV"},
        {"load", "the one that was saved last"}};
    Ui *ui = builder->ui;
    Rect view = sheet_begin(builder, card, "Share"), room = ui_scroll_begin(ui, view, scroll);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Action *action = builder_action(builder, rows[i][0]);
        if (!action)
            continue;
        bool is_own =
            action != action_in(builder->model->frame->mode, rows[i][0]); /* the screen's, which says what it shares */
        bool needs_scene = !is_own && (action->x == FILE_SCENE || action->x == FILE_LINK);
        Control look = {.tip = is_own ? action->help : rows[i][1],
                        .text = action->x == FILE_VIDEO && builder->model->is_filming ? "Stop the video" : rows[i][2],
                        .shows_key = true,
                        .refusal = needs_scene && !builder->model->frame->mode->world->describe
                                       ? "A file that is being played is not a scene"
                                       : NULL};
        action_button(builder, ui_row(ui, &room, UI_ROW + 2), rows[i][0], look);
        if (action->x == FILE_LINK)
            embed_button(builder, &room, look.refusal);
    }
    if (builder_action(builder, "make_level"))
        action_button(builder, ui_row(ui, &room, UI_ROW + 2), "make_level",
                      (Control){.tip = "from a copy of the scene in Faces", .shows_key = true});
    lesson_buttons(builder, &room);
    rect_cut_top(&room, ui_units(ui, UI_PAD));
    preference_control(builder, &room, settings_named("files.folder"));
    preference_control(builder, &room, settings_named("files.video"));
    setting_control(builder, &room, settings_named("files.page"));
    ui_scroll_end(ui, view, scroll, room);
}

enum { COLUMN = 145, KEYS = 52, MOST_COLUMNS = 4 }; /* units */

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
        bool cannot_quit = model->is_page && &table.rows[row] == action_of_window("quit");
        draw_entry(ui, room, keys_of_run(model, &table.rows[row], action_run_end(table, row) - row, keys),
                   cannot_quit ? "close" : table.rows[row].help);
    }
}

void help_gestures(const Ui *ui, Rect *room, const char *gestures) {
    char lines[512], *rest = NULL;
    text_format(lines, sizeof lines, "%s", gestures);
    for (char *gesture = strtok_r(lines, "\t", &rest); gesture; gesture = strtok_r(NULL, "\t", &rest))
        draw_entry(ui, room, gesture, strtok_r(NULL, "\n", &rest));
}

static void draw_hints(const Ui *ui, Rect *room, unsigned followed) {
    for (int turn = 0; turn < HINT_COUNT; turn++) {
        Hint hint = hint_in_turn(turn);
        Rect row = rect_cut_top(room, pen_line(ui->pen) + ui_units(ui, 2)), mark = rect_cut_left(&row, row.height);
        bool is_done = followed >> hint & 1;
        ui_box(ui, rect_inset(mark, ui_units(ui, 1), ui_units(ui, 1)), 5,
               is_done ? ui->palette.good : ui->palette.control);
        if (is_done)
            ui_icon(ui, rect_inset(mark, ui_units(ui, 2.5), ui_units(ui, 2.5)), ICON_TICK, ui->palette.panel);
        else
            ui_text(ui, mark, ALIGN_MIDDLE, ui->palette.text, (char[]){(char)('1' + turn), '\0'});
        rect_cut_left(&row, ui_units(ui, UI_GAP));
        ui_text(ui, row, ALIGN_LEFT, ui->palette.text, hint_text_for(hint, ui->display));
    }
}

/* With its picture, as that is how it is found. */
static void draw_picture_entry(const Ui *ui, Rect *room, Icon icon, const char *name, const char *words) {
    char text[256];
    Rect row = *room;
    ui_icon(ui, (Rect){row.left, row.top, ui_units(ui, 11), pen_line(ui->pen)}, icon, ui->palette.accent);
    ui_text(ui, (Rect){row.left + ui_units(ui, 14), row.top, ui_units(ui, KEYS - 16), pen_line(ui->pen)}, ALIGN_LEFT,
            ui->palette.accent, name);
    rect_cut_left(&row, ui_units(ui, KEYS));
    ui_paragraph(ui, &row, ALIGN_LEFT, ui->palette.text, ui_for_hand(ui, words, text, sizeof text));
    rect_cut_top(room, row.top - room->top + ui_units(ui, 2));
}

static void help_for_fingers(const Builder *builder, HelpColumns *columns) {
    static const struct {
        Icon icon;
        const char *name, *words;
    } buttons[] = {{ICON_UNDO, "Undo", "take back a change"},
                   {ICON_RESTART, "Restart", "back to the start, with all that you have built"},
                   {ICON_WORLD, "World", "gravity, and all its other rules"},
                   {ICON_MEASURE, "Measure", "tables and charts"},
                   {ICON_GALLERY, "Gallery", "your own worlds, lessons and scenes"}};
    const Ui *ui = builder->ui;
    const Mode *mode = builder->model->frame->mode;
    help_gestures(ui, help_group(ui, columns, "Touch"), mode->tools->touches);
    Rect *room = help_group(ui, columns, "Tools");
    FOR_EACH_ROW (const Action, action, &mode->tools->actions)
        if (action->icon)
            draw_picture_entry(ui, room, action->icon, action->label, action->help);
    room = help_group(ui, columns, "Buttons");
    for (size_t i = 0; i < COUNT_OF(buttons); i++)
        draw_picture_entry(ui, room, buttons[i].icon, buttons[i].name, buttons[i].words);
}

void help_for_mode(const Builder *builder, HelpColumns *columns) {
    const Ui *ui = builder->ui;
    const Mode *mode = builder->model->frame->mode;
    draw_hints(ui, help_group(ui, columns, "Things to try"), builder->shell->hints_followed);
    if (ui->display.has_fingers) {
        help_for_fingers(builder, columns);
        return;
    }
    help_actions(builder, help_group(ui, columns, mode->title), mode->tools->actions);
    help_gestures(ui, help_group(ui, columns, "Mouse"), mode->tools->gestures);
    for (size_t i = 0; i < action_group_count(); i++) {
        ActionGroup group = action_group(i);
        if (builder_action(builder, group.actions.rows[0].name) || !frame_draft(builder->model->frame))
            help_actions(builder, help_group(ui, columns, group.title), group.actions);
    }
}

void help_sheet(const Builder *builder, Rect card, Scroll *scroll,
                void (*fill)(const Builder *builder, HelpColumns *columns)) {
    Ui *ui = builder->ui;
    Rect view = sheet_begin(builder, card, "Help"), room = ui_scroll_begin(ui, view, scroll);
    HelpColumns columns = {.count = int_clamp(room.width / ui_units(ui, COLUMN), 1, MOST_COLUMNS)};
    for (int i = 0; i < columns.count; i++)
        columns.rooms[i] = rect_column(room, i, columns.count, ui_units(ui, UI_PAD));
    if (fill)
        fill(builder, &columns);
    for (int i = 0; i < columns.count; i++)
        room.top = columns.rooms[i].top > room.top ? columns.rooms[i].top : room.top;
    ui_scroll_end(ui, view, scroll, room);
}
