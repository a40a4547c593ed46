#include "formats/utf16.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

enum { BLOCK_BYTES = 1 << 16 };

/* Takes from `pending` all but a character that is not yet whole. */
static bool convert(iconv_t converter, Bytes *pending, FILE *to) {
    char block[BLOCK_BYTES], *in = pending->items;
    for (int cause = E2BIG; cause == E2BIG;) {
        char *out = block;
        size_t room = sizeof block;
        cause = iconv(converter, &in, &pending->count, &out, &room) == SIZE_MAX ? errno : 0;
        fwrite(block, 1, sizeof block - room, to);
        if (cause == EILSEQ || ferror(to))
            return false;
    }
    memmove(pending->items, in, pending->count);
    return true;
}

FILE *utf16_to_utf8(const Bytes *start, FILE *rest) {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return NULL;
    FILE *copy = tmpfile();
    Bytes pending = {0};
    bytes_append(&pending, start->items, start->count);
    array_reserve(&pending, pending.count + BLOCK_BYTES);
    bool good = copy && convert(converter, &pending, copy);
    for (size_t size; good && (size = fread(pending.items + pending.count, 1, BLOCK_BYTES, rest)) > 0;) {
        pending.count += size;
        good = convert(converter, &pending, copy);
    }
    good = good && !ferror(rest) && fseeko(copy, 0, SEEK_SET) == 0;
    int cause = errno;
    if (copy && !good)
        fclose(copy);
    array_free(&pending);
    iconv_close(converter);
    errno = cause;
    return good ? copy : NULL;
}
