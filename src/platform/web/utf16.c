/* The browser decodes a file before the program sees it: see files.js. */
#include "formats/utf16.h"

#include <errno.h>

FILE *utf16_to_utf8(const Bytes *start, FILE *rest) {
    (void)start, (void)rest;
    errno = ENOTSUP;
    return NULL;
}
