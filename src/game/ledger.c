#include "game/ledger.h"

#include "base/caps.h"
#include "formats/number.h"
#include "platform/files.h"
#include "platform/output.h"
#include "platform/paths.h"

#include <strings.h>

static LedgerState read_header(const Ledger *ledger, char *line, Error *error) {
    double format = 0;
    if (strcasecmp(text_take_word(&line), "bounce") != 0 || strcasecmp(text_take_word(&line), ledger->name) != 0 ||
        !number_parse(line, &(NumberRange){"the format version", 1, 1e9, true}, &format, error)) {
        error_set(error, "expected 'bounce %s %d'", ledger->name, ledger->format);
        return LEDGER_DAMAGED;
    }
    if (format <= ledger->format)
        return LEDGER_WHOLE;
    error_set(error, "this is from a newer bounce; it is left as it is, and nothing is saved in it");
    return LEDGER_NEWER;
}

LedgerState ledger_read(const Ledger *ledger, Scanner *scanner, void *entries, Error *error) {
    LedgerState state = LEDGER_WHOLE;
    Error cause;
    bool is_first = true;
    scanner->size_limit = MAX_SMALL_FILE_BYTES;
    for (char *line; state != LEDGER_NEWER && (line = scanner_content(scanner, &cause)); is_first = false) {
        LedgerState of_line = is_first                                   ? read_header(ledger, line, &cause)
                              : ledger->read_line(line, entries, &cause) ? LEDGER_WHOLE
                                                                         : LEDGER_DAMAGED;
        if (state == LEDGER_WHOLE && (state = of_line) != LEDGER_WHOLE)
            error_at(error, scanner->name, scanner->line, "%s", cause.text);
    }
    if (state != LEDGER_WHOLE || !scanner->failed)
        return state;
    *error = cause;
    return LEDGER_DAMAGED;
}

char *ledger_path(const Ledger *ledger, const char *folder, char *path) {
    return text_format(path, MAX_PATH_BYTES, "%s/%s.txt", folder, ledger->name);
}

static LedgerState read_file(const Ledger *ledger, const char *path, void *entries, Error *error) {
    FileFacts facts = file_facts(path);
    Scanner scanner;
    if (!facts.exists)
        return LEDGER_WHOLE;
    if (!(facts.ordinary || error_at(error, path, 0, "is not a file")) || !file_scan(&scanner, path, error))
        return LEDGER_NEWER; /* what cannot be read must not be replaced either */
    LedgerState state = ledger_read(ledger, &scanner, entries, error);
    scanner_close(&scanner);
    return state;
}

bool ledger_load(const Ledger *ledger, const char *folder, void *entries, Error *error) {
    char path[MAX_PATH_BYTES];
    return !*folder || read_file(ledger, ledger_path(ledger, folder, path), entries, error) == LEDGER_WHOLE;
}

static bool copy_aside(const Ledger *ledger, const char *folder, const char *path, Error *error) {
    char ending[MAX_NAME_BYTES + 1], aside[MAX_PATH_BYTES], block[BUFSIZ];
    Scanner scanner;
    Output output;
    if (!file_scan(&scanner, path, error))
        return false;
    text_format(ending, sizeof ending, "damaged-%s.txt", ledger->name);
    bool good = output_open(&output, path_next_free(folder, ending, aside), OUTPUT_NEW_ONLY, error);
    fseek(scanner.file, 0, SEEK_SET);
    for (size_t size; good && (size = fread(block, 1, sizeof block, scanner.file)) > 0;)
        fwrite(block, 1, size, output.file);
    scanner_close(&scanner);
    return good && output_commit(&output, error);
}

bool ledger_save(const Ledger *ledger, const char *folder, void *entries, Error *error) {
    char path[MAX_PATH_BYTES];
    Output output;
    if (!*folder)
        return error_set(error, "there is no home folder to save %s in", ledger->name);
    folder_make(folder);
    LedgerState state = read_file(ledger, ledger_path(ledger, folder, path), entries, error);
    if (state == LEDGER_NEWER || (state == LEDGER_DAMAGED && !copy_aside(ledger, folder, path, error)) ||
        !output_open(&output, path, OUTPUT_REPLACE, error))
        return false;
    fprintf(output.file, "bounce %s %d\n", ledger->name, ledger->format);
    ledger->write_lines(output.file, entries);
    return output_commit(&output, error);
}
