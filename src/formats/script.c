#include "formats/script.h"

#include "base/caps.h"
#include "base/version.h"
#include "formats/command.h"
#include "formats/number.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    int format;
} headers[] = {[SCRIPT_RECORDING] = {"recording", RECORDING_FORMAT},
               [SCRIPT_SCENE] = {"scene", SCENE_FORMAT},
               [SCRIPT_LEVEL] = {"level", LEVEL_FORMAT}};

/* "bounce KIND FORMAT", and VERSION for a file that holds ticks; `rest` is what follows the first word. */
static bool read_header(Scanner *scanner, char *rest, Script *script, Error *error) {
    rest[strcspn(rest, "#")] = '\0';
    const char *kind = text_take_word(&rest), *format_word = text_take_word(&rest), *version = text_take_word(&rest);
    for (ScriptKind each = SCRIPT_RECORDING; each < COUNT_OF(headers); each++)
        script->kind = strcasecmp(kind, headers[each].name) == 0 ? each : script->kind;
    double format = 0, known = headers[script->kind].format;
    Error cause;
    if (script->kind == SCRIPT_PLAIN)
        return scanner_fail(scanner, error, "expected 'bounce scene %d', 'bounce level %d' or 'bounce recording %d'",
                            SCENE_FORMAT, LEVEL_FORMAT, RECORDING_FORMAT);
    if (script->kind == SCRIPT_LEVEL && scanner->size_limit == 0)
        scanner->size_limit = MAX_LEVEL_BYTES;
    if (!number_parse(format_word, &(NumberRange){"the format version", 1, 1e9, true}, &format, &cause))
        return scanner_fail(scanner, error, "%s", cause.text);
    if (format > known)
        return scanner_fail(scanner, error,
                            "this %s has format version %.0f, from a newer bounce; bounce %s reads up to version %.0f",
                            kind, format, BOUNCE_VERSION, known);
    if ((script->kind == SCRIPT_RECORDING || (script->kind == SCRIPT_SCENE && isdigit((unsigned char)*version))) &&
        strcmp(version, BOUNCE_VERSION) != 0)
        error_at(&script->notice, scanner->name, scanner->line,
                 "notice: recorded by bounce %.20s; in bounce %s it may play out differently", version, BOUNCE_VERSION);
    return true;
}

static bool read_line(Scanner *scanner, char *line, double *time, Script *script, Error *error) {
    Error cause;
    double earlier = *time;
    ScriptLine parsed = {.line = scanner->line};
    if (script->kind < SCRIPT_SCENE &&
        !number_parse(text_take_word(&line), &(NumberRange){"the time", 0, MAX_SECONDS, false}, time, &cause))
        return scanner_fail(scanner, error, "%s", cause.text);
    if (*time < earlier)
        return scanner_fail(scanner, error, "the time %g is before the %g above it; expected commands in time order",
                            *time, earlier);
    if (script->lines.count == MAX_COMMANDS)
        return scanner_fail(scanner, error, "the file is over the limit of %d commands", MAX_COMMANDS);
    if (!command_parse(line, &parsed.command, &cause))
        return scanner_fail(scanner, error, "%s", cause.text);
    parsed.tick = lround(*time * TICKS_PER_SECOND);
    array_push(&script->lines, parsed);
    return !parsed.command.text || scanner_expect_utf8(scanner, parsed.command.text, error);
}

/* A saved scene has a state line and closes with "end", so one that has lost its tail can be told. */
static bool is_cut_short(const Script *script) {
    for (size_t i = 0; script->kind == SCRIPT_SCENE && i < script->lines.count; i++)
        if (script->lines.items[i].command.kind == COMMAND_STATE)
            return script->lines.items[script->lines.count - 1].command.kind != COMMAND_END;
    return false;
}

bool script_read(Scanner *scanner, size_t most, Script *script, Error *error) {
    *script = (Script){.name = memory_copy_text(scanner->name)};
    double time = 0;
    bool first = true;
    for (char *line; (most == 0 || script->lines.count < most) && (line = scanner_line(scanner, error));) {
        if (!*line || *line == '#' || *line == ';' || strncmp(line, "//", 2) == 0)
            continue;
        if (first && strncasecmp(line, "bounce ", strlen("bounce ")) == 0)
            read_header(scanner, line + strlen("bounce "), script, error);
        else
            read_line(scanner, line, &time, script, error);
        first = false;
    }
    script->last_line = scanner->line > 0 ? scanner->line : 1;
    if (!scanner->failed && most == 0 && is_cut_short(script))
        scanner_fail(scanner, error, "the scene is cut short; expected 'end' as its last line");
    if (scanner->failed)
        script_free(script);
    return !scanner->failed;
}

void script_free(Script *script) {
    for (size_t i = 0; i < script->lines.count; i++)
        command_free(&script->lines.items[i].command);
    array_free(&script->lines);
    free(script->name);
    *script = (Script){0};
}

void script_write_header(Bytes *text, ScriptKind kind, bool has_ticks) {
    bytes_format(text, "bounce %s %d%s\n", headers[kind].name, headers[kind].format,
                 has_ticks ? " " BOUNCE_VERSION : "");
}

void script_write_timed(Bytes *text, long tick, const Command *command) {
    char time[NUMBER_BYTES];
    text_format(time, sizeof time, "%.3f ", (double)tick / TICKS_PER_SECOND);
    bytes_append(text, time, strlen(time));
    command_write(text, command);
}
