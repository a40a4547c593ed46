#include "settings/settings_file.h"

#include "formats/ini_file.h"

#include <string.h>

typedef struct {
    Scanner *scanner;
    SettingsFile *file;
    Error *error;
} Parser;

static void warn(Parser *parser, long line, const char *cause) {
    SettingsFile *file = parser->file;
    if (file->warning_count < MAX_WARNINGS)
        error_at(&file->warnings[file->warning_count++], parser->scanner->name, line, "warning: %s", cause);
}

static void take_pair(void *context, const char *section, const char *key, const char *value) {
    Parser *parser = context;
    char name[256];
    Error cause;
    Assignment assignment;
    if (!scanner_expect_utf8(parser->scanner, key, parser->error) ||
        !scanner_expect_utf8(parser->scanner, value, parser->error))
        return;
    bool is_whole_name = !*section || strchr(key, '.');
    const SettingEntry *entry = settings_find(
        text_format(name, sizeof name, "%s%s%s", is_whole_name ? "" : section, is_whole_name ? "" : ".", key), &cause);
    if (!entry) {
        warn(parser, parser->scanner->line, cause.text);
        return;
    }
    if (!assignment_make(entry, value, &assignment, &cause)) {
        scanner_fail(parser->scanner, parser->error, "%s", cause.text);
        return;
    }
    settings_put(&parser->file->values, &assignment);
    long *line = &parser->file->lines[entry->index];
    if (*line) {
        error_set(&cause, "%s is repeated from line %ld; this one counts", name, *line);
        warn(parser, parser->scanner->line, cause.text);
    }
    *line = parser->scanner->line;
}

/* A key that the file gives to one action is taken from any other that has it only by default. */
static void settle_clashes(Parser *parser) {
    const long *lines = parser->file->lines + (settings_count() - action_count());
    Binding *keys = parser->file->values.preferences.keys;
    Key key;
    for (size_t number = 0; number < action_count(); number++)
        while (!lines[number] && action_find_clash(keys, number, &key) >= 0)
            binding_remove(&keys[number], key);
    for (size_t number = 0; number < action_count(); number++) {
        int other = action_find_clash(keys, number, &key);
        if (other >= 0 && lines[number] > lines[other]) {
            char name[KEY_TEXT_BYTES];
            Error cause;
            error_set(&cause, "the key %s is given to both %s and %s", key_format(name, key),
                      action_numbered((size_t)other)->name, action_numbered(number)->name);
            warn(parser, lines[number], cause.text);
        }
    }
}

static long last_line_of_rules(const SettingsFile *file, int mode) {
    long last = 0;
    for (size_t i = 0; i < settings_count(); i++)
        if (settings_entry(i)->mode == mode && settings_entry(i)->setting.type != SETTING_SWITCH &&
            file->lines[i] > last)
            last = file->lines[i];
    return last;
}

bool settings_file_read(Scanner *scanner, SettingsFile *file, Error *error) {
    *file = (SettingsFile){.values = settings_defaults()};
    Parser parser = {scanner, file, error};
    int mode;
    scanner->size_limit = MAX_SMALL_FILE_BYTES;
    if (!ini_file_read(scanner, take_pair, &parser, error))
        return false;
    if (!rules_check(&file->values.rules, &mode, error))
        return error_locate(error, scanner->name, last_line_of_rules(file, mode));
    settle_clashes(&parser);
    return true;
}
