#include "screens/screens.h"

#include "screens/panels/status.h"
#include "screens/play/level_screen.h"
#include "screens/play/map_screen.h"
#include "screens/sheets/sheets.h"

#include <float.h>
#include <string.h>

#define LEAST_TAP_SECONDS 0.03
#define DOUBLE_TAP_SECONDS 0.45
#define DOUBLE_TAP_POINTS 12.0

/* The window opens on the first. */
static const struct {
    const Screen *screen;
    size_t self;
} table[] = {
    {&workbench_screen, offsetof(Screens, workbench)},
    {&gallery_screen, offsetof(Screens, gallery)},
    {&map_screen, offsetof(Screens, play)},
    {&level_screen, offsetof(Screens, play)},
    {&editor_screen, offsetof(Screens, editor)},
    {&pinball_screen, offsetof(Screens, pinball)},
    {&lesson_screen, offsetof(Screens, lesson)},
    {&writer_screen, offsetof(Screens, writer)},
    {&way_into_the_writer, offsetof(Screens, writer)},
    {&way_into_a_new_lesson, offsetof(Screens, writer)},
    {&way_onto_the_table, offsetof(Screens, pinball)},
    {&way_into_the_editor, offsetof(Screens, editor)},
    {&way_into_the_game, offsetof(Screens, play)},
};

static const Screen *current(const Screens *screens) {
    return table[screens->open].screen;
}

static void *self_of(Screens *screens, size_t row) {
    return (char *)screens + table[row].self;
}

static Builder builder_of(Screens *screens, const ViewModel *model) {
    return (Builder){&screens->shell.ui, model, &screens->shell.requests, current(screens)->action, &screens->shell};
}

void screens_open(Screens *screens) {
    workbench_open(&screens->workbench, &screens->shell);
    screens->play.shell = &screens->shell;
    screens->editor = (Editor){&screens->workbench, .play = &screens->play};
    screens->lesson.workbench = screens->writer.workbench = &screens->workbench;
    screens->pinball.play = &screens->play;
}

void screens_close(Screens *screens) {
    Error unused;
    play_close(&screens->play, &unused);
    workbench_close(&screens->workbench);
    gallery_free(&screens->gallery);
    requests_clear(&screens->shell.requests);
    array_free(&screens->shell.requests);
    ui_free(&screens->shell.ui);
}

const char *screens_name(const Screens *screens) {
    return current(screens)->name;
}

/* ---- Going from one to another ---- */

static size_t row_for(const Frame *frame) {
    for (size_t row = 0; row < COUNT_OF(table); row++)
        if (table[row].screen->shows && table[row].screen->shows(frame))
            return row;
    return 0;
}

static bool let_go(Screens *screens) {
    return current(screens)->let_go && current(screens)->let_go(self_of(screens, screens->open));
}

static void go_where_wanted(Screens *screens, const ViewModel *model) {
    Shell *shell = &screens->shell;
    while (shell->wanted) { /* one may send the person on to another */
        size_t row = row_for(model->frame);
        for (size_t i = 0; i < COUNT_OF(table); i++)
            row = strcmp(table[i].screen->name, shell->wanted) == 0 ? i : row;
        shell->wanted = NULL;
        Builder builder = builder_of(screens, model);
        if (row == screens->open ||
            (table[row].screen->enter && !table[row].screen->enter(self_of(screens, row), &builder)))
            continue;
        let_go(screens);
        hotkeys_release(&shell->hotkeys, 0);
        shell->sheet = SHEET_NONE;
        shell->ui.focused = 0;
        shell->notices.changed = true;
        screens->open = row;
    }
}

void screens_go_to(Screens *screens, const ViewModel *model, const char *name) {
    shell_go_to(&screens->shell, name);
    go_where_wanted(screens, model);
}

/* A new document goes on at the pace of the last one on its screen. */
static void change_pacer(Screens *screens, uint32_t document, size_t screen) {
    Shell *shell = &screens->shell;
    screens->pacers[0].pacer = shell->pacer;
    size_t own = 0, alike = 0;
    while (own + 1 < REMEMBERED_PACERS && screens->pacers[own].document != document)
        own++;
    while (alike + 1 < REMEMBERED_PACERS && screens->pacers[alike].screen != screen)
        alike++;
    if (screens->pacers[own].document == document)
        shell->pacer = screens->pacers[own].pacer;
    else if (screens->pacers[alike].screen == screen && !shell->opens_running)
        shell->pacer = screens->pacers[alike].pacer;
    else
        shell->pacer = (Pacer){.owed = 1};
    shell->opens_running = false;
    memmove(screens->pacers + 1, screens->pacers, own * sizeof *screens->pacers);
    screens->pacers[0].document = document;
    screens->pacers[0].screen = screen;
}

void screens_follow(Screens *screens, const ViewModel *model) {
    size_t row = row_for(model->frame);
    Builder builder = builder_of(screens, model);
    if (model->frame->document != screens->pacers[0].document) {
        change_pacer(screens, model->frame->document, row);
        screens->shell.effects = (Effects){0};
    }
    table[row].screen->follow(self_of(screens, row), &builder);
}

/* ---- The picture ---- */

static void build_sheet(Screens *screens, const Builder *builder, const Layout *layout) {
    enum { SMALL = 200 }; /* units */
    Shell *shell = &screens->shell;
    Ui *ui = builder->ui;
    Rect card = sheet_room(ui, layout);
    if (shell->sheet == SHEET_HELP) {
        card = sheet_large_card(ui, layout);
        ui_box(ui, layout_room(layout), 0, colour_faded(ui->palette.margin, 0.8));
        help_sheet(builder, card, &screens->sheet_scroll, current(screens)->help);
    } else { /* beside the arena, so that what it changes can be seen */
        int width = (int)lesser(ui_units(ui, SMALL), card.width);
        card = (shell->sheet == SHEET_MENU && layout->is_short ? rect_cut_left : rect_cut_right)(&card, width);
        if (shell->sheet != SHEET_SETTINGS)
            card.height = (int)lesser(sheet_height_for(ui, &screens->sheet_scroll), card.height);
        if (shell->sheet == SHEET_SETTINGS)
            settings_sheet(builder, card, &screens->settings_sheet);
        else if (shell->sheet == SHEET_MENU)
            menu_sheet(builder, card, &screens->sheet_scroll);
        else
            share_sheet(builder, card, &screens->sheet_scroll);
    }
    if (sheet_is_dismissed(ui, card, layout))
        shell->sheet = SHEET_NONE;
}

/* There may be no key to bring the controls back with. A mouse is shown the way for as long as it is moving. */
static bool offers_controls(const Screens *screens, const ViewModel *model) {
    const double seconds = 2.5;
    const Ui *ui = &screens->shell.ui;
    return !model_looks(model)->hud.visible && model->is_live &&
           (model->display.has_fingers || (ui->has_pointer && model->now - ui->touched_at < seconds) ||
            (ui->has_pointer && greater(ui->pointer.x, ui->pointer.y) < 2 * ui_row_height(ui, UI_ROW)));
}

/* One pass over the whole window, for an event or for a list. Returns the event if no control has used it. */
static const InputEvent *build(Screens *screens, const ViewModel *model, const InputEvent *event, DrawList *list) {
    Shell *shell = &screens->shell;
    Ui *ui = &shell->ui;
    Builder builder = builder_of(screens, model);
    Palette palette = looks_palette(model_looks(model));
    Layout layout = layout_for(shell->width, shell->height, model->display, model_looks(model));
    ui->display = model->display;
    ui_begin(ui, (Pen){list, shell->font, layout.scale, TYPE_PLAIN}, &palette,
             (Rect){0, 0, shell->width, shell->height}, event, model->now);
    ui->is_enabled = shell->sheet == SHEET_NONE;
    shell->description = (Description){.arena = layout.body};
    current(screens)->build(self_of(screens, screens->open), &builder, &layout);
    ui->is_enabled = true;
    ui_scope(ui, "window");
    screens->offered_controls = offers_controls(screens, model);
    if (screens->offered_controls) {
        Control look = {"Show the controls", .text = "Controls", .icon = ICON_PANELS,
                        .words = model->display.has_fingers ? WORDS_HIDDEN : WORDS_BESIDE};
        int pad = ui_units(ui, UI_GAP);
        action_button(&builder, (Rect){pad, pad, action_button_width(&builder, "hud", look), ui_row_height(ui, UI_ROW)},
                      "hud", look);
    }
    Rect line = rect_inset(shell->description.arena, ui_units(ui, UI_GAP), ui_units(ui, UI_GAP));
    line.height = ui_units(ui, UI_ROW - 1);
    if (!shell->description.has_status_line && !layout.is_bare)
        status_filming(ui, &line, model);
    if (shell->sheet != SHEET_NONE)
        build_sheet(screens, &builder, &layout);
    if (model->is_live || !layout.is_bare)
        status_notices(ui, shell->description.arena, &shell->notices, model->is_live);
    return ui_end(ui);
}

void screens_draw(Screens *screens, const ViewModel *model, DrawList *list) {
    draw_begin(list, screens->shell.width, screens->shell.height, looks_palette(model_looks(model)).background);
    build(screens, model, NULL, NULL); /* to find where the arena is, which is drawn first */
    build(screens, model, NULL, list);
}

/* ---- Actions, for a key and for a button alike ---- */

static void change_setting(Screens *screens, const ViewModel *model, const Action *action) {
    Shell *shell = &screens->shell;
    const SettingEntry *entry = settings_named(action->subject);
    const Setting *setting = &entry->setting;
    const void *values = settings_values(model->settings, entry);
    char value[SETTING_TEXT_BYTES];
    double number = setting_number(setting, values), *remembered = &screens->switched_off[entry->index];
    if (action->kind == ACTION_TOGGLE && setting->type == SETTING_NUMBER) {
        number_write_exact(value, number != 0 ? 0 : *remembered != 0 ? *remembered : action->x);
        *remembered = number;
    } else {
        setting_step(setting, values, action->kind == ACTION_SCALE ? action->x : 1, value);
    }
    if (shell->is_by_key && strncmp(setting->name, "hud.", strlen("hud.")) != 0)
        notices_remark(&shell->notices, "%s: %s", setting->label, value);
    if (entry->kind == SETTING_RULE)
        request_mark(&shell->requests, model);
    request_set(&shell->requests, setting->name, value);
}

static void toggle_sheet(Screens *screens, Sheet sheet) {
    Shell *shell = &screens->shell;
    shell->sheet = shell->sheet == sheet ? SHEET_NONE : sheet;
    if (shell->sheet != SHEET_NONE && !shell->notices.remark_is_bad) /* in a small window it would cover controls */
        shell->notices.remark_seconds = 0;
    screens->sheet_scroll = (Scroll){0};
    shell->ui.focused = 0;
    hotkeys_release(&shell->hotkeys, 0);
    let_go(screens);
}

static void act_for_window(Screens *screens, const ViewModel *model, const Action *action) {
    Shell *shell = &screens->shell;
    switch (action->kind) {
    case ACTION_TOGGLE:
    case ACTION_SCALE:
        change_setting(screens, model, action);
        break;
    case ACTION_MODE:
        request_mode(&shell->requests, action->subject);
        break;
    case ACTION_SCREEN:
        shell_go_to(shell, action->subject);
        break;
    case ACTION_SHEET:
        toggle_sheet(screens, (Sheet)action->x);
        break;
    case ACTION_FOCUS: /* with an `x`, it goes on to the next control */
        if (shell->ui.focused && !action->x)
            shell->ui.focused = 0;
        else
            ui_move_focus(&shell->ui, 1);
        break;
    default: /* the program sees to files, and to quitting */
        request_action(&shell->requests, action);
    }
}

static void act(Screens *screens, const ViewModel *model, const Action *action) {
    Shell *shell = &screens->shell;
    Builder builder = builder_of(screens, model);
    if (action->kind == ACTION_QUIT && shell->sheet != SHEET_NONE) {
        shell->sheet = SHEET_NONE;
        shell->ui.focused = 0;
        return;
    }
    bool are_hidden = !model_looks(model)->hud.visible;
    if (action->kind == ACTION_QUIT && shell->is_by_key && are_hidden && screens->has_hidden_controls)
        action = action_of_window("hud");
    if (action == action_of_window("hud"))
        screens->has_hidden_controls = !are_hidden;
    if (action->kind == ACTION_SCREEN) /* it was said of the one that is being left */
        shell->notices.remark_seconds = 0;
    /* The sheet that a file was asked for from should not be in the picture. */
    if (action->kind == ACTION_MODE || action->kind == ACTION_SCREEN ||
        (action->kind == ACTION_FILE && action->x != FILE_PICK && shell->sheet == SHEET_SHARE))
        shell->sheet = SHEET_NONE;
    if (action_copies(action))
        shell->embeds = action->x == FILE_EMBED;
    if (action_copies(action) && shell->embeds) /* it holds the link that would be handed out */
        action = lesson_is_done(model->frame->lesson) && !builder_action(&builder, "make_level")
                     ? &action_blank_link
                     : builder_action(&builder, "link");
    if (!current(screens)->act || !current(screens)->act(self_of(screens, screens->open), &builder, action, 0))
        act_for_window(screens, model, action);
    go_where_wanted(screens, model);
}

/* ---- Events ---- */

static void press_key(Screens *screens, const ViewModel *model, const InputEvent *event) {
    Shell *shell = &screens->shell;
    const Action *action = hotkey_action(model, current(screens)->action, event);
    bool has_sheet = shell->sheet != SHEET_NONE;
    uint32_t code = event->key.meanings[0];
    if (has_sheet && (code == '\t' || (code >= KEY_LEFT && code <= KEY_DOWN))) {
        ui_focus_after(&shell->ui, "Close");
    } else if (event_is_key(event, KEY_ESCAPE) && (let_go(screens) || shell->ui.pressed)) {
        return;
    } else if (action && (!has_sheet || action_works_with_a_sheet(action))) {
        if (action->kind >= ACTION_REWIND)
            hotkeys_press(&shell->hotkeys, action, event->key.place);
        act(screens, model, action);
    } else if (event_is_key(event, KEY_ESCAPE)) { /* even if quitting has been taken off it */
        shell->sheet = SHEET_NONE;
        shell->ui.focused = 0;
    }
}

/* The buttons' actions are done after the pass, in their places among the other requests. */
static void act_for_buttons(Screens *screens, const ViewModel *model, size_t first) {
    Requests *requests = &screens->shell.requests, given = {0};
    for (size_t i = first; i < requests->count; i++)
        array_push(&given, requests->items[i]);
    requests->count = first;
    for (size_t i = 0; i < given.count; i++) {
        if (given.items[i].kind == REQUEST_ACTION && !given.items[i].text)
            act(screens, model, given.items[i].action);
        else
            array_push(requests, given.items[i]);
        if (given.items[i].command.kind == COMMAND_MODE)
            screens->shell.sheet = SHEET_NONE;
    }
    array_free(&given);
}

static bool paste_key_is_taken(const Screens *screens, const ViewModel *model) {
    return action_for_key(current(screens)->action, model->frame->mode, model->settings->preferences.keys,
                          (Key){'v', .control = true});
}

/* The second press of a double one was meant for the control under the first, and not for what has taken its place. */
static bool is_stray_press(Screens *screens, const ViewModel *model, const InputEvent *event) {
    const Press *last = &screens->last_press;
    if (event->kind != EVENT_POINTER_DOWN || !last->control || model->now - last->when > DOUBLE_TAP_SECONDS ||
        vec2_length(vec2_sub(event->pointer.at, last->at)) > display_slack(model->display, DOUBLE_TAP_POINTS))
        return false;
    build(screens, model, NULL, NULL);
    FOR_EACH (const Place, place, &screens->shell.ui.places)
        if (place->id == last->control)
            return false;
    return true;
}

void screens_handle(Screens *screens, const ViewModel *model, const InputEvent *event) {
    Shell *shell = &screens->shell;
    if (is_stray_press(screens, model, event))
        return;
    bool moves_on = event->kind == EVENT_POINTER_DOWN || event->kind == EVENT_KEY_DOWN;
    if (moves_on && strcmp(shell->notices.remark.text, screens->explained.text) == 0)
        shell->notices.remark_seconds = 0;
    if (event->kind == EVENT_SIZE) {
        shell->width = event->size.width;
        shell->height = event->size.height;
    }
    size_t was_open = screens->open, first = shell->requests.count;
    bool had_sheet = shell->sheet != SHEET_NONE;
    if (event->kind == EVENT_KEY_DOWN || event->kind == EVENT_POINTER_DOWN)
        shell->is_by_key = event->kind == EVENT_KEY_DOWN;
    bool is_unused = build(screens, model, event, NULL) != NULL;
    if (event->kind == EVENT_POINTER_DOWN)
        screens->last_press = (Press){shell->ui.pressed, event->pointer.at, model->now};
    act_for_buttons(screens, model, first);
    go_where_wanted(screens, model);
    if (had_sheet && shell->sheet == SHEET_NONE)
        shell->ui.focused = 0;
    if (shell->ui.complaint.text[0])
        notices_complain(&shell->notices, shell->ui.complaint.text);
    else if (shell->ui.explanation.text[0])
        notices_remark(&shell->notices, "%s", (screens->explained = shell->ui.explanation).text);
    shell->ui.complaint.text[0] = shell->ui.explanation.text[0] = '\0';

    Builder builder = builder_of(screens, model);
    if (event->kind == EVENT_POINTER_CANCEL)
        let_go(screens);
    else if (current(screens)->point)
        current(screens)->point(self_of(screens, screens->open), &builder, event,
                                is_unused && !had_sheet && screens->open == was_open);
    if (event->kind == EVENT_KEY_DOWN && is_unused)
        press_key(screens, model, event);
    else if (event->kind == EVENT_KEY_UP || event->kind == EVENT_FOCUS_LOST)
        hotkeys_release(&shell->hotkeys, event->kind == EVENT_KEY_UP ? event->key.place : 0);
    else if (event->kind == EVENT_DROP)
        request_text(&shell->requests, REQUEST_OPEN, event->text);
    else if (event->kind == EVENT_PASTE && is_unused && !paste_key_is_taken(screens, model))
        request_text(&shell->requests, REQUEST_PASTE, event->text);
    else if (event->kind == EVENT_NEWS)
        notices_remark(&shell->notices, "%s", event->text);
    else if (event->kind == EVENT_FAULT)
        notices_complain(&shell->notices, event->text);
    else if (event->kind == EVENT_QUIT)
        request_action(&shell->requests, action_of_window("quit"));
}

/* ---- Time ---- */

static bool hold_keys(Screens *screens, const Builder *builder, double seconds) {
    Hotkeys *hotkeys = &screens->shell.hotkeys;
    bool moves = false;
    for (HeldKey *held = hotkeys->held; held < hotkeys->held + COUNT_OF(hotkeys->held); held++) {
        if ((held->place || held->is_pending) && current(screens)->act &&
            builder_action(builder, held->action->name) == held->action)
            moves |= current(screens)->act(self_of(screens, screens->open), builder, held->action,
                                           held->is_pending ? LEAST_TAP_SECONDS : greater(seconds, DBL_MIN));
        held->is_pending = false;
    }
    return moves;
}

ScreenStep screens_step(Screens *screens, const ViewModel *model, double seconds, bool must_tick) {
    Builder builder = builder_of(screens, model);
    notices_age(&screens->shell.notices, seconds);
    bool moves = hold_keys(screens, &builder, seconds) || ui_is_waiting(&screens->shell.ui) ||
                 screens->offered_controls != offers_controls(screens, model);
    for (size_t row = 0; row < COUNT_OF(table); row++)
        moves |= table[row].screen->tend && table[row].screen->tend(self_of(screens, row), &builder);
    go_where_wanted(screens, model);

    builder = builder_of(screens, model);
    ScreenStep step = {0};
    if (current(screens)->step)
        step = current(screens)->step(self_of(screens, screens->open), &builder, seconds);
    if (screens->open != row_for(model->frame))
        step.pace = must_tick;
    step.moves |= moves;
    go_where_wanted(screens, model);
    return step;
}
