/* The five things to try. The help lists them, and a newcomer is shown each in turn until they have done it. */
#pragma once

#include "platform/display.h"

typedef enum { HINT_CLICK, HINT_THROW, HINT_CARRY, HINT_ZOOM, HINT_GALLERY, HINT_COUNT } Hint;

const char *hint_text_for(Hint hint, DisplayFacts display);
/* The first that is not among the bits of `followed`; HINT_COUNT if there is none. */
Hint hint_next(unsigned followed);
