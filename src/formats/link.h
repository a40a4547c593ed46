/* Links, which carry a whole file. A code is "b1." and then the file, packed by zlib, in base64url. A link is a page's
 * address, "#", and a code. The packing itself is the platform's. */
#pragma once

#include "base/array.h"
#include "base/error.h"

enum {
    MAX_LINK_PACKED_BYTES = 700000, /* as a code, that is just under the million characters that browsers take */
    MAX_LINK_FILE_BYTES = 8000000,
};

/* Appends a link and a closing zero. With an empty `page` that is the bare code. */
void link_write(Bytes *link, const char *page, const Bytes *packed);
/* Appends the HTML of a frame that shows a link, with the permissions that the page needs, and a closing zero. */
void link_write_frame(Bytes *html, const char *link, const char *title);
/* Takes a link or a bare code as it was pasted: it may be wrapped over lines, quoted, or have a query or more words
 * after it. A word looks like the last line of a code, so each `guess` from 0 is to be tried until one unpacks. */
enum { LINK_GUESSES = 3 };
bool link_read(const char *pasted, int guess, Bytes *packed, Error *error);

/* A link can also name a scene that we ship, as "scene.NAME". A page reloads one of My worlds by "world.NAME". */
#define LINK_TO_SCENE "scene."
#define LINK_TO_WORLD "world."

/* Appends a link with this code, and a closing zero. */
void link_write_code(Bytes *link, const char *page, const char *code);
/* Whether what was pasted names a shipped scene. `name` gets that, in at most `size` bytes. */
bool link_read_name(const char *pasted, int guess, char *name, size_t size);
