/* INI text, parsed by inih. */
#pragma once

#include "formats/scanner.h"

/* Takes one `key = value`, at the scanner's line. The value has lost its comment and its quotes. After a fault it
 * calls scanner_fail. */
typedef void IniHandler(void *context, const char *section, const char *key, const char *value);

bool ini_file_read(Scanner *scanner, IniHandler *handler, void *context, Error *error);
