/* There is no inih here, and no use for it: see settings.js. */
#include "formats/ini_file.h"

bool ini_file_read(Scanner *scanner, IniHandler *handler, void *context, Error *error) {
    (void)handler, (void)context;
    return scanner_fail(scanner, error, "the page reads no settings file");
}
