/* inih does the syntax. It is fed from our own reader, because by itself it would split long lines, join indented
 * ones to the line before, miss # comments and give no line numbers. */
#include "formats/settings_file.h"

#include <ctype.h>
#include <ini.h>
#include <string.h>

typedef struct {
    Scanner *scanner;
    SettingsFile *file;
    Error *error;
    char *value; /* of the line that inih is working on, however long it is */
} Parser;

char *settings_cut_comment(char *value) {
    value = text_trim(value);
    char *at = value;
    if (*at == '"' || *at == '\'') {
        char *closing = strchr(at + 1, *at);
        at = closing ? closing : at;
    } else if (*at == '#' && isxdigit((unsigned char)at[1])) {
        at++;
    }
    for (bool in_path = false; *at; at++) {
        in_path |= *at == '/';
        if ((*at == '#' || *at == ';') && (!in_path || at[-1] == ' '))
            break;
    }
    *at = '\0';
    return text_trim(value);
}

static void warn(Parser *parser, long line, const char *cause) {
    SettingsFile *file = parser->file;
    if (file->warning_count < MAX_WARNINGS)
        error_at(&file->warnings[file->warning_count++], parser->scanner->name, line, "warning: %s", cause);
}

static void tidy_section(char *line) {
    char *closing = strchr(line, ']');
    *closing = '\0';
    const char *name = text_trim(line + 1);
    size_t length = strlen(name);
    memmove(line + 1, name, length + 1);
    memcpy(line + 1 + length, "]", sizeof "]");
}

static char *feed_line(char *buffer, int size, void *context) {
    enum { LONGEST_NAME = 100 };
    Parser *parser = context;
    char *line = scanner_line(parser->scanner, parser->error);
    if (!line)
        return NULL;
    size_t name_length = strcspn(line, "=:#;");
    bool is_pair = *line != '[' && name_length > 0 && (line[name_length] == '=' || line[name_length] == ':');
    if (*line == '#' || *line == ';' || strncmp(line, "//", 2) == 0) {
        *line = '\0';
    } else if (*line == '[' && strcspn(line, "]") < LONGEST_NAME && strchr(line, ']')) {
        tidy_section(line);
    } else if (is_pair && name_length < LONGEST_NAME) {
        parser->value = text_unquote(settings_cut_comment(line + name_length + 1));
        return text_format(buffer, (size_t)size, "%.*s=\n", (int)name_length, line);
    } else if (*line) {
        scanner_fail(parser->scanner, parser->error, "found '%.40s'; expected [section] or name = value", line);
        return NULL;
    }
    return text_format(buffer, (size_t)size, "%s\n", line);
}

static int take_pair(void *context, const char *section, const char *key, const char *unused_value) {
    (void)unused_value;
    Parser *parser = context;
    char name[256];
    Error cause;
    bool is_whole_name = !*section || strchr(key, '.');
    int index = settings_find(
        text_format(name, sizeof name, "%s%s%s", is_whole_name ? "" : section, is_whole_name ? "" : ".", key), &cause);
    if (index < 0) {
        warn(parser, parser->scanner->line, cause.text);
        return 1;
    }
    if (!settings_parse(&parser->file->values, (size_t)index, parser->value, &cause))
        return scanner_fail(parser->scanner, parser->error, "%s", cause.text);
    long *line = &parser->file->lines[index];
    if (*line) {
        error_set(&cause, "%s is repeated from line %ld; this one counts", name, *line);
        warn(parser, parser->scanner->line, cause.text);
    }
    *line = parser->scanner->line;
    return 1;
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
    int bad_line = ini_parse_stream(feed_line, &parser, take_pair, &parser);
    if (scanner->failed)
        return false;
    if (bad_line != 0)
        return error_at(error, scanner->name, bad_line, "expected [section] or name = value");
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
