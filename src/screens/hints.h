/* The things to try. The help lists them, and a newcomer is shown each in turn until they have done it. */
#pragma once

#include "platform/display.h"

/* Each is a bit of the number in a person's hints.txt, so none may change. */
typedef enum { HINT_CLICK, HINT_THROW, HINT_ZOOM = 3, HINT_GALLERY, HINT_ANGER, HINT_GAME } Hint;

enum { HINT_COUNT = 6 };

/* In the order that they are shown. */
Hint hint_in_turn(int turn);
const char *hint_text_for(Hint hint, DisplayFacts display);
/* The text of the first that is not among the bits of `followed`, or NULL. */
const char *hint_next(unsigned followed, DisplayFacts display);
