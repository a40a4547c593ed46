#include "settings/actions.h"

#include <assert.h>
#include <string.h>

static const Action time_actions[] = {
    {"pause", "Space", "pause", .kind = ACTION_PAUSE},
    {"step_back", ",", "step back, on", ACTION_STEP, .x = -1, .label = "Step back"},
    {"step", ".", "step back, on", ACTION_STEP, .x = 1, .label = "Step on"},
    {"slow_motion", "F7 [", "slow, fast time", ACTION_PACE, .x = -1, .label = "Slow down"},
    {"fast_forward", "F8 ]", "slow, fast time", ACTION_PACE, .x = 1, .label = "Speed up"},
    {"rewind", "R Backspace", "rewind (hold)", .kind = ACTION_REWIND},
    {"restart", "Shift+R", "back to the start", ACTION_RETRY, .label = "Restart"},
    {"undo", "Ctrl+Z", "undo", ACTION_UNDO, .label = "Undo"},
    {"redo", "Ctrl+Y Ctrl+Shift+Z", "redo", ACTION_UNDO, .x = 1, .label = "Redo"},
};

static const Action view_actions[] = {
    {"zoom_in", "Z PageUp", "zoom in, out", ACTION_ZOOM, .x = 1},
    {"zoom_out", "Q PageDown", "zoom in, out", ACTION_ZOOM, .x = -1},
    {"reset_view", "0 Home", "reset the view", ACTION_RESET_VIEW, .label = "Whole view"},
    {"trails", "W", "trails", ACTION_TOGGLE, "look.trails", .label = "Trails"},
    {"theme", "T", "theme", ACTION_TOGGLE, .subject = "look.theme", .is_of_window = true},
    {"effects", "N", "motion effects", ACTION_TOGGLE, .subject = "look.effects", .is_of_window = true},
    {"mute", "M", "sound", ACTION_TOGGLE, .subject = "sound.enabled", .is_of_window = true},
};

static const Action measure_actions[] = {
    {"arrows", "V", "velocity arrows", ACTION_TOGGLE, "lab.arrows", .label = "Velocity arrows"},
    {"centre_of_mass", "X", "centre of mass", ACTION_TOGGLE, "lab.centre", .label = "Centre of mass"},
    {"plots", "P", "energy plots", ACTION_TOGGLE, "lab.plots", .label = "Energy and momentum"},
    {"histogram", "B", "speed histogram", ACTION_TOGGLE, "lab.histogram", .label = "Speeds"},
    {"make_lesson", "Shift+T", "make a lesson", ACTION_SCREEN, "make_lesson", .label = "Make a lesson",
     .is_of_window = true},
    {"hover", "I", "numbers on hover", ACTION_TOGGLE, .subject = "lab.hover"},
};

static const Action file_actions[] = {
    {"screenshot", "F12", "screenshot", ACTION_FILE, .x = FILE_SCREENSHOT, .label = "Save a screenshot",
     .is_of_window = true},
    {"video", "F10", "record a video", ACTION_FILE, .x = FILE_VIDEO, .label = "Record a video", .is_of_window = true},
    {"save", "F5", "save the scene", ACTION_FILE, .x = FILE_SCENE, .label = "Save the scene"},
    {"load", "F9", "load the last", ACTION_FILE, .x = FILE_LOAD, .label = "Load the last scene", .is_of_window = true},
    {"data", "Shift+F5", "save the data", ACTION_FILE, .x = FILE_BODIES, .label = "Save the data"},
    {"measurements", "Shift+F12", "save table and charts", ACTION_FILE, .x = FILE_MEASUREMENTS,
     .label = "Save the measurements"},
    {"link", "Ctrl+C", "copy a link", ACTION_FILE, .x = FILE_LINK, .label = "Copy a link"},
};

static const Action game_actions[] = {
    {"play", "Shift+P", "play the game", ACTION_SCREEN, "play", .label = "Play", .icon = ICON_STAR,
     .is_of_window = true},
    {"hint", "/ ?", "a hint, in a level", ACTION_HINT, .label = "Hint"},
    {"make_level", "Shift+L", "make a level", ACTION_SCREEN, "make_level", .label = "Make a level",
     .is_of_window = true},
};

static const Action lever_rows[] = {
    [LEVER_LEFT] = {"flip_left", "Left", "the flippers", ACTION_LEVER, .x = LEVER_LEFT, .label = "Left flipper"},
    [LEVER_RIGHT] = {"flip_right", "Right", "the flippers", ACTION_LEVER, .x = LEVER_RIGHT, .label = "Right flipper"},
    [LEVER_PLUNGER] = {"plunge", "Down", "plunger (hold, let go)", ACTION_LEVER, .x = LEVER_PLUNGER, .label = "Plunge"},
};

const ActionTable lever_actions = TABLE(lever_rows);

static const Action window_actions[] = {
    {"next_mode", "Tab", "next mode", .kind = ACTION_MODE},
    {"gallery", "L", "gallery", ACTION_SCREEN, "gallery", .label = "Gallery", .icon = ICON_GALLERY,
     .is_of_window = true},
    {"share", "F4", "share", ACTION_SHEET, .x = SHEET_SHARE, .label = "Share", .icon = ICON_SHARE,
     .is_of_window = true},
    {"settings", "O", "settings", ACTION_SHEET, .x = SHEET_SETTINGS, .label = "Settings", .icon = ICON_SETTINGS,
     .is_of_window = true},
    {"help", "H F1", "help", ACTION_SHEET, .x = SHEET_HELP, .label = "Help", .icon = ICON_HELP, .is_of_window = true},
    {"controls", "F6 Shift+Tab", "go to the controls", .kind = ACTION_FOCUS, .is_of_window = true},
    {"panels", "F3", "fold the panels", ACTION_TOGGLE, .subject = "hud.panels", .is_of_window = true},
    {"hud", "F2", "the world alone", ACTION_TOGGLE, .subject = "hud.visible", .is_of_window = true},
    {"fullscreen", "F11", "fullscreen", ACTION_TOGGLE, .subject = "window.fullscreen", .is_of_window = true},
    {"quit", "Esc", "close or quit", .kind = ACTION_QUIT, .is_of_window = true},
};

static const ActionGroup groups[] = {{"Time", TABLE(time_actions)},       {"View", TABLE(view_actions)},
                                     {"Measure", TABLE(measure_actions)}, {"Files", TABLE(file_actions)},
                                     {"Game", TABLE(game_actions)},       {"Pinball", TABLE(lever_rows)},
                                     {"Window", TABLE(window_actions)}};

/* Made from the tables when it is first wanted, which is before any thread starts, and never changed after. */
static struct {
    Action mode_keys[MAX_MODES];
    size_t mode_key_count;
    const Action *numbered[MAX_ACTIONS];
    size_t count;
} all;

static void number_table(ActionTable table) {
    FOR_EACH_ROW (const Action, action, &table) {
        size_t number = 0;
        while (number < all.count && strcmp(all.numbered[number]->name, action->name) != 0)
            number++;
        assert(number < MAX_ACTIONS);
        if (number == all.count)
            all.numbered[all.count++] = action;
    }
}

size_t action_count(void) {
    if (all.count > 0)
        return all.count;
    for (int i = 0; i < mode_count; i++) {
        number_table(modes[i]->tools->actions);
        if (modes[i]->key)
            all.mode_keys[all.mode_key_count++] =
                (Action){modes[i]->name,           modes[i]->key,       "choose a mode", ACTION_MODE, modes[i]->name,
                         .label = modes[i]->title, .is_of_window = true};
    }
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        number_table(groups[i].actions);
    number_table((ActionTable){all.mode_keys, all.mode_key_count});
    return all.count;
}

size_t action_group_count(void) {
    return COUNT_OF(groups) + 1;
}

ActionGroup action_group(size_t index) {
    action_count();
    return index < COUNT_OF(groups) ? groups[index] : (ActionGroup){"Modes", {all.mode_keys, all.mode_key_count}};
}

const Action *action_numbered(size_t number) {
    return number < action_count() ? all.numbered[number] : NULL;
}

size_t action_number(const char *name) {
    size_t number = 0;
    while (number + 1 < action_count() && strcmp(all.numbered[number]->name, name) != 0)
        number++;
    assert(strcmp(all.numbered[number]->name, name) == 0);
    return number;
}

const Action *action_in_table(ActionTable table, const char *name) {
    for (size_t i = 0; i < table.count; i++)
        if (strcmp(table.rows[i].name, name) == 0)
            return &table.rows[i];
    return NULL;
}

static const Action *action_in_groups(const char *name) {
    const Action *action = NULL;
    for (size_t group = 0; group < action_group_count() && !action; group++)
        action = action_in_table(action_group(group).actions, name);
    return action;
}

const Action *action_in(const Mode *mode, const char *name) {
    const Action *own = action_in_table(mode->tools->actions, name);
    return own || action_in_table(lever_actions, name) ? own : action_in_groups(name);
}

const Action *action_of_window(const char *name) {
    const Action *action = action_in_groups(name);
    return action && action->is_of_window ? action : NULL;
}

bool action_works_with_a_sheet(const Action *action) {
    if (action->kind == ACTION_TOGGLE) /* of a preference */
        return action->is_of_window && !setting_table_find(looks_table, action->subject);
    return action->kind == ACTION_SHEET || action->kind == ACTION_QUIT ||
           (action->kind == ACTION_FILE && action->x != FILE_LOAD) || strcmp(action->name, "gallery") == 0;
}

const Action *action_for_key(ActionFinder *find, const Mode *mode, const Binding *bindings, Key key) {
    const Action *found = NULL;
    for (size_t number = 0; number < action_count(); number++) {
        const Action *action = binding_has(&bindings[number], key) ? find(mode, all.numbered[number]->name) : NULL;
        Binding usual;
        Error unused;
        if (action &&
            (!found || (binding_parse(all.numbered[number]->keys, &usual, &unused) && !binding_has(&usual, key))))
            found = action;
    }
    return found;
}

int action_find_clash(const Binding *bindings, size_t number, Key *shared) {
    for (size_t other = 0; other < action_count(); other++) {
        for (int i = 0; i < KEYS_PER_ACTION && other != number; i++) {
            *shared = bindings[number].keys[i];
            for (int mode = 0; mode < mode_count && binding_has(&bindings[other], *shared); mode++)
                if (action_in(modes[mode], all.numbered[number]->name) &&
                    action_in(modes[mode], all.numbered[other]->name))
                    return (int)other;
        }
    }
    return -1;
}

size_t action_run_end(ActionTable table, size_t row) {
    size_t end = row + 1;
    while (end < table.count && strcmp(table.rows[end].help, table.rows[row].help) == 0)
        end++;
    return end;
}

const Action action_blank_link = {"blank_link", .kind = ACTION_FILE, .x = FILE_BLANK_LINK};
