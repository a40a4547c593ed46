/* Text that Windows has saved as "Unicode". */
#pragma once

#include "base/array.h"

#include <stdbool.h>
#include <stdio.h>

/* A temporary file that holds as UTF-8 what `start` and then `rest` hold as UTF-16, from its byte order mark on.
 * Returns NULL, with errno set, if it cannot. */
FILE *utf16_to_utf8(const Bytes *start, FILE *rest);
