/* Writing HTML. */
#pragma once

#include "base/array.h"

/* Appends it so that it stays text, in an element or in a quoted attribute. */
void html_append_text(Bytes *html, const char *text);
