/* The screen in words, for a screen reader. */
#pragma once

#include "screens/screen.h"

/* Appends what was last drawn, as JSON. platform/web/outline.js says what the members are. */
void outline_write(Bytes *json, const Shell *shell);
