#include "formats/settings_file.h"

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
    bool is_whole_name = !*section || strchr(key, '.');
    int index = settings_find(
        text_format(name, sizeof name, "%s%s%s", is_whole_name ? "" : section, is_whole_name ? "" : ".", key), &cause);
    if (index < 0) {
        warn(parser, parser->scanner->line, cause.text);
        return;
    }
    if (!settings_parse(&parser->file->values, (size_t)index, value, &cause)) {
        scanner_fail(parser->scanner, parser->error, "%s", cause.text);
        return;
    }
    long *line = &parser->file->lines[index];
    if (*line) {
        error_set(&cause, "%s is repeated from line %ld; this one counts", name, *line);
        warn(parser, parser->scanner->line, cause.text);
    }
    *line = parser->scanner->line;
}

static void report_clashes(Parser *parser) {
    const long *lines = parser->file->lines + (settings_count() - action_count);
    for (size_t action = 0; action < action_count; action++) {
        Key key;
        int other = binding_find_clash(parser->file->values.keys, action, &key);
        if (other >= 0 && lines[action] > lines[other]) {
            char name[KEY_TEXT_BYTES];
            Error cause;
            error_set(&cause, "the key %s is given to both %s and %s", key_format(name, key), actions[other].name,
                      actions[action].name);
            warn(parser, lines[action], cause.text);
        }
    }
}

bool settings_file_read(Scanner *scanner, SettingsFile *file, Error *error) {
    *file = (SettingsFile){.values = settings_defaults()};
    Parser parser = {.scanner = scanner, .file = file, .error = error};
    scanner->size_limit = MAX_SMALL_FILE_BYTES;
    if (!ini_file_read(scanner, take_pair, &parser, error))
        return false;
    if (!settings_check(&file->values, error)) {
        Error unused;
        return error_locate(error, scanner->name, file->lines[settings_find("balls.speed", &unused)]);
    }
    report_clashes(&parser);
    return true;
}

bool settings_file_load(const char *path, SettingsFile *file, Error *error) {
    Scanner scanner;
    if (!scanner_open(&scanner, path, error))
        return false;
    bool good = settings_file_read(&scanner, file, error);
    scanner_close(&scanner);
    return good;
}
