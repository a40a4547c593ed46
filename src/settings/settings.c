#include "settings/settings.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

#define AT(member) offsetof(Preferences, member)
#define SIDE(name, member) WHOLE(name, AT(member), "auto", MIN_PICTURE_SIDE, MAX_PICTURE_SIDE), .choices = "auto"

static const Setting rows[] = {
    {SWITCH("sound.enabled", AT(sound.enabled), "on"), .help = "off is mute", .label = "Sound"},
    {NUMBER("sound.volume", AT(sound.volume), "0.5", 0, 1), .help = "loudness", .label = "Volume", .to = 1},

    {"hud.font", SETTING_TEXT, AT(font), "", .help = "a font file; empty for Inter, or else the system's own",
     .label = "Font"},

    {SIDE("window.width", window.width), .help = "or less, to fit the display; auto is 1280, and 1000 headless",
     .label = "Window width", .unit = "px"},
    {SIDE("window.height", window.height), .help = "or less, to fit the display; auto is 760, and 1000 headless",
     .label = "Window height", .unit = "px"},
    {SWITCH("window.fullscreen", AT(window.fullscreen), "off"), .help = "fill the display", .label = "Fullscreen"},
    {SWITCH("window.fit", AT(fits_arena), "on"),
     .help = "a new, empty arena takes the window's shape; off, it is 2 by 2", .label = "New arenas fill the window"},
    {WHOLE("window.max_height", AT(window.max_height), "2160", 100, MAX_PICTURE_SIDE),
     .help = "a taller window is drawn smaller and stretched, but with no fewer than 240",
     .label = "Most rows of pixels", .unit = "rows"},
    {CHOICE("window.renderer", AT(window.renderer), "auto", "auto gpu software"),
     .help = "how pictures reach the screen; read at start-up", .label = "Renderer"},

    {"files.folder", SETTING_TEXT, AT(files.folder), ".", .help = "where screenshots, scenes, data and videos go",
     .label = "Save files in"},
    {CHOICE("files.video", AT(files.video), "gif", "gif mp4"), .help = "what the video key records",
     .label = "Video format"},
    {"files.page", SETTING_TEXT, AT(files.page), "", .help = "where the toy is online, for links; empty for bare codes",
     .label = "Links go to"},
};

const SettingTable preferences_table = TABLE(rows);

WindowWish preferences_window(const Preferences *preferences, bool headless) {
    enum { WIDE = 1280, TALL = 760, SQUARE = 1000, FEWEST_READABLE_ROWS = 240 };
    WindowWish wish = preferences->window;
    wish.width = wish.width > 0 ? wish.width : headless ? SQUARE : WIDE;
    wish.height = wish.height > 0 ? wish.height : headless ? SQUARE : TALL;
    wish.max_height = int_greater(wish.max_height, FEWEST_READABLE_ROWS);
    return wish;
}

/* Made from the tables when it is first wanted, which is before any thread starts, and never changed after. */
static SettingEntry entries[MAX_SETTINGS];
static size_t entry_count;

static void add_entry(Setting setting, SettingKind kind, int mode, size_t row) {
    assert(entry_count < MAX_SETTINGS);
    bool is_instrument = strncmp(setting.name, "lab.", strlen("lab.")) == 0 && strcmp(setting.name, "lab.hover") != 0 &&
                         strcmp(setting.name, "lab.wait") != 0;
    entries[entry_count] = (SettingEntry){setting, kind, mode, row, entry_count, is_instrument};
    entry_count++;
}

static void add_table(SettingTable table, SettingKind kind, int mode, size_t offset) {
    for (size_t row = 0; row < table.count; row++) {
        add_entry(table.rows[row], kind, mode, row);
        entries[entry_count - 1].setting.offset += offset;
    }
}

size_t settings_count(void) {
    if (entry_count > 0)
        return entry_count;
    for (int mode = 0; mode < mode_count; mode++) {
        add_table(modes[mode]->rules, SETTING_RULE, mode, (size_t)mode * sizeof(ModeRules));
        add_table(modes[mode]->looks, SETTING_LOOK, mode, offsetof(Looks, of) + (size_t)mode * sizeof(ModeLooks));
    }
    add_table(looks_table, SETTING_LOOK, -1, 0);
    add_table(preferences_table, SETTING_PREFERENCE, -1, 0);
    for (size_t number = 0; number < action_count(); number++) {
        const Action *action = action_numbered(number);
        Setting keys = {.type = SETTING_KEYS,
                        .offset = offsetof(Preferences, keys) + number * sizeof(Binding),
                        .initial = action->keys,
                        .help = action->help};
        text_format(keys.name, sizeof keys.name, "keys.%s", action->name);
        add_entry(keys, SETTING_PREFERENCE, -1, number);
    }
    return entry_count;
}

const SettingEntry *settings_entry(size_t index) {
    assert(index < settings_count());
    return &entries[index];
}

static void respell(char *out, size_t size, const char *name) {
    static const char *const spellings[][2] = {{"color", "colour"}, {"center", "centre"}, {"-", "_"}};
    for (*out = '\0'; *name && strlen(out) + 1 < size;) {
        size_t i = 0;
        while (i < COUNT_OF(spellings) && strncasecmp(name, spellings[i][0], strlen(spellings[i][0])) != 0)
            i++;
        text_append(out, size, "%.*s", i < COUNT_OF(spellings) ? SETTING_NAME_BYTES : 1,
                    i < COUNT_OF(spellings) ? spellings[i][1] : name);
        name += i < COUNT_OF(spellings) ? strlen(spellings[i][0]) : 1;
    }
}

const SettingEntry *settings_named(const char *name) {
    for (size_t i = 0, count = settings_count(); i < count; i++)
        if (strcasecmp(name, entries[i].setting.name) == 0)
            return &entries[i];
    return NULL;
}

const SettingEntry *settings_find(const char *name, Error *error) {
    char wanted[SETTING_NAME_BYTES];
    respell(wanted, sizeof wanted, name);
    const SettingEntry *found = settings_named(wanted);
    if (found)
        return found;
    /* A right key under the wrong section, or none, is as near as a slip of two letters. */
    const char *key = strchr(wanted, '.') ? strchr(wanted, '.') + 1 : wanted, *nearest = "";
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < entry_count; i++) {
        const char *other = entries[i].setting.name;
        size_t whole = text_distance(wanted, other), moved = text_distance(key, strchr(other, '.') + 1) + 2;
        if ((whole < moved ? whole : moved) < least) {
            least = whole < moved ? whole : moved;
            nearest = other;
        }
    }
    error_set(error, "unknown setting '%.60s'; the nearest is %s", name, nearest);
    return NULL;
}

static size_t offset_of_kind(SettingKind kind) {
    return kind == SETTING_RULE   ? offsetof(Settings, rules)
           : kind == SETTING_LOOK ? offsetof(Settings, looks)
                                  : offsetof(Settings, preferences);
}

const void *settings_values(const Settings *settings, const SettingEntry *entry) {
    return (const char *)settings + offset_of_kind(entry->kind);
}

Settings settings_defaults(void) {
    Settings settings = {0};
    for (size_t i = 0; i < settings_count(); i++)
        setting_table_reset((SettingTable){&entries[i].setting, 1},
                            (char *)&settings + offset_of_kind(entries[i].kind));
    return settings;
}

bool assignment_make(const SettingEntry *entry, const char *value, Assignment *assignment, Error *error) {
    union {
        double aligned;
        char room[SETTING_TEXT_BYTES];
    } trial;
    Setting alone = entry->setting;
    alone.offset = 0;
    assignment->entry = entry;
    return setting_parse(&alone, &trial, value, error) && setting_format(&alone, &trial, assignment->value);
}

bool assignment_parse(const char *text, Assignment *assignment, Error *error) {
    char *copy = memory_copy_text(text), *name = text_trim(copy), *name_end = name + strcspn(name, " =");
    char *value = name_end + strspn(name_end, " ");
    value += *value == '=' && (value == name_end || value[1]); /* in "keys.more =", the = is the value */
    bool has_value = *name_end;
    *name_end = '\0';
    const SettingEntry *entry = settings_find(name, error);
    if (entry && !has_value)
        error_set(error, "%s needs a value", name);
    bool good = entry && has_value && assignment_make(entry, text_unquote(text_trim(value)), assignment, error);
    free(copy);
    return good;
}

void settings_put(Settings *settings, const Assignment *assignment) {
    Error unused;
    setting_parse(&assignment->entry->setting, (char *)settings + offset_of_kind(assignment->entry->kind),
                  assignment->value, &unused);
}

bool rules_change(ModeRules *rules, const Assignment *assignment, Error *error) {
    const Mode *mode = modes[assignment->entry->mode];
    ModeRules changed = *rules;
    setting_parse(&mode->rules.rows[assignment->entry->row], &changed, assignment->value, error);
    double excess_before = mode->world->excess ? mode->world->excess(rules, error) : 0;
    if (mode->world->excess && mode->world->excess(&changed, error) > excess_before)
        return false;
    *rules = changed;
    return true;
}

bool rules_check(const Rules *rules, int *mode, Error *error) {
    for (*mode = 0; *mode < mode_count; (*mode)++)
        if (modes[*mode]->world->excess && modes[*mode]->world->excess(&rules->of[*mode], error) > 0)
            return false;
    return true;
}
