#include "app/file_kind.h"

#include "formats/number.h"
#include "formats/tank_file.h"
#include "modes/modes.h"
#include "platform/files.h"

#include <strings.h>

static FileKind kind_of_text(Scanner *scanner) {
    Error unused;
    ScannerMark start = scanner_mark(scanner);
    char *line = scanner_content(scanner, &unused);
    if (!line)
        return (FileKind){.is = KIND_UNKNOWN};
    const char *first = text_take_word(&line), *second = text_take_word(&line);
    double time;
    if (strcasecmp(first, "bounce") == 0)
        return (FileKind){.is = strcasecmp(second, "recording") == 0 ? KIND_SCRIPT
                                : strcasecmp(second, "worlds") == 0  ? KIND_WORLDS
                                                                     : KIND_SCENE};
    if (number_scan(first, true, &time) && *second >= 'A' && !number_scan(second, true, &time))
        return (FileKind){.is = KIND_SCRIPT};
    TankLine numbers;
    if (scanner_return_to(scanner, start, &unused) && tank_line_read(scanner, &numbers, &unused))
        for (int i = 0; i < mode_count; i++)
            if (modes[i]->claims && modes[i]->claims(numbers.count))
                return (FileKind){KIND_OF_MODE, i};
    return (FileKind){.is = KIND_UNKNOWN};
}

FileKind file_kind(const char *path) {
    Scanner scanner;
    Error unused;
    /* A pipe cannot be read twice, so it is taken for a scene; and that reader names whatever else is wrong. */
    if (!file_facts(path).ordinary || !file_scan(&scanner, path, &unused))
        return (FileKind){.is = KIND_SCENE};
    FileKind kind = kind_of_text(&scanner);
    scanner_close(&scanner);
    return kind;
}
