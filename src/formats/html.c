#include "formats/html.h"

#include "base/error.h"

#include <string.h>

void html_append_text(Bytes *html, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            bytes_format(html, "&#%d;", *text);
        else
            array_push(html, *text);
    }
}
