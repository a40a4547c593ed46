/* There is no inih here. The page reads one INI file, which is our own, so this knows only its plain form. */
#include "formats/ini_file.h"

#include <string.h>

bool ini_file_read(Scanner *scanner, IniHandler *handler, void *context, Error *error) {
    char section[64] = "";
    for (char *line; (line = scanner_content(scanner, error));) {
        char *equals = strchr(line, '=');
        if (*line == '[') {
            text_format(section, sizeof section, "%.*s", (int)strcspn(line + 1, "]"), line + 1);
        } else if (equals) {
            *equals = '\0';
            handler(context, section, text_trim(line), text_trim(equals + 1));
        } else {
            scanner_fail(scanner, error, "expected [section] or name = value");
        }
    }
    return !scanner->failed;
}
