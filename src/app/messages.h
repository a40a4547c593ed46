/* Bad news goes both to the screen and to standard error, once. */
#pragma once

#include "screens/notices.h"

#include <stdio.h>

static inline void message_complain(Notices *notices, const char *text) {
    if (notices_complain(notices, text))
        fprintf(stderr, "%s\n", text);
}

/* It stays on the screen until it is given again as an empty text. */
static inline void message_problem(Notices *notices, int kind, const char *text) {
    if (notices_problem(notices, kind, text))
        fprintf(stderr, "%s\n", text);
}
